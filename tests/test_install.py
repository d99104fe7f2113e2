"""The installed command, as a shell runs it."""

import os
import subprocess

import pytest
import smoke

import salvo


def test_fire_game_simulate_and_serve_run_outside_the_checkout(tmp_path):
    assert salvo.__version__ in smoke.check(tmp_path, salvo.is_compiled())


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("salvo sim", "simulate"),
        ("salvo game un", "undo"),
        ("salvo mmcams fire --to", "--to-hit"),
        ("salvo mmcams fire LRM-1", "LRM-15"),
        ("salvo mmcams fire --attacker Bal", "Ballista"),
        ("salvo simulate Ballista On", "Onager"),
        ("salvo game new a.salvo --scenario mmcams-d", "mmcams-duel"),
        ("salvo game show ", "file,"),
    ],
)
def test_the_shell_completes_commands_options_and_names(typed, offered):
    asked = {
        "_SALVO_COMPLETE": "bash_complete",
        "COMP_WORDS": typed,
        "COMP_CWORD": str(typed.count(" ")),
    }
    done = subprocess.run([smoke.SALVO], env=os.environ | asked, capture_output=True, text=True)
    assert offered in done.stdout
