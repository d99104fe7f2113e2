"""Every command's output survives old encodings, narrow screens, NO_COLOR and closed pipes."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import salvo
from salvo.cli.main import main
from salvo.reports.text import table, width_of

DATA = Path(salvo.__file__).parent / "data"
NAME = "Łucznik 弓兵"
MECHS = "--attacker mech.mtf --target mech.mtf --range 10"
SUITS = "--attacker suit.toml --target suit.toml --range 3"
FIGHT = "mech.mtf Harrier --battles 2 --workers 1 --seed 1"
COMMANDS = [
    f"mmcams fire {MECHS} --seed 1",
    f"mmcams odds {MECHS}",
    f"mmcams advise {MECHS}",
    "mmcams launchers --rules house.toml",
    f"powersuit fire {SUITS} --seed 1",
    f"powersuit odds {SUITS}",
    f"powersuit advise {SUITS}",
    "unit mech.mtf suit.toml",
    f"map '{NAME}.board' --sight 0101 0510",
    "game show game.salvo --map",
    "game log game.salvo",
    "game fire game.salvo 1 2 --preview",
    "game fire game.salvo 1 2",
    f"simulate {FIGHT}",
    f"compare {FIGHT}",
    f"sweep {FIGHT}",
]
RULES = "rules --rules house.toml"
FILES = [
    RULES,
    "rules",
    f"mmcams odds {MECHS} --csv",
    f"powersuit odds {SUITS} --csv",
    f"map '{NAME}.board' --svg",
    "game log game.salvo --markdown",
]
AS_JSON = [f"{line} --json" for line in [*COMMANDS, RULES]]


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("output")
    mech = (DATA / "units/Ballista BAL-2M.mtf").read_text("utf-8")
    texts = {
        "mech.mtf": mech.replace("Ballista", NAME),
        "suit.toml": (DATA / "units/Lancer.toml").read_text("utf-8").replace("Lancer", NAME),
        f"{NAME}.board": (DATA / "maps/Meadow.board").read_text("utf-8"),
        "house.toml": f'[launchers."{NAME}"]\nkind = "LRM"\nsize = 5\nheat = 1\nper_ton = 9',
        "duel.toml": 'rule_set = "mmcams"\nmap = "Meadow"\nscript = [{ verb = "next" }]\n'
        '[[sides]]\nunits = [{ unit = "mech.mtf", hex = "0101", facing = "S" }]\n'
        '[[sides]]\nunits = [{ unit = "Bulwark", hex = "0109" }]\n',
    }
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")
    game = salvo.Game.new(folder / "game.salvo", folder / "duel.toml", seed=1)
    game.play(salvo.commands.Heat(1, 1))
    return folder


@pytest.fixture
def run(originals, tmp_path, monkeypatch):
    """Runs a command on fresh copies of the files, and returns the bytes that it prints."""
    monkeypatch.chdir(tmp_path)

    def run(line, encoding="utf-8", **env):
        shutil.copytree(originals, tmp_path, dirs_exist_ok=True)
        runner = CliRunner(encoding, env, catch_exceptions=False)
        result = runner.invoke(main, shlex.split(line), color=True)
        assert result.exit_code == 0, result.output
        timeless = rb'in [\d.]+ s\b|"seconds": [\d.e-]+'
        printed = result.stdout_bytes.replace(b"\r\n", b"\n")
        return re.sub(timeless, lambda found: re.sub(rb"\d[\d.e-]*", b"0", found[0]), printed)

    return run


@pytest.mark.parametrize("line", COMMANDS)
def test_an_old_encoding_shows_what_it_lacks_as_escapes(run, line):
    text = run(line).decode().replace("█", "#")
    for encoding in ("cp1252", "cp437"):
        assert run(line, encoding) == text.encode(encoding, "backslashreplace")


@pytest.mark.parametrize("line", FILES + AS_JSON)
def test_a_file_is_the_same_whatever_the_console(run, line):
    assert run(line, "cp1252", COLUMNS="60") == run(line, "cp437", NO_COLOR="1") == run(line)


def test_files_keep_names_in_any_script(run):
    assert NAME in tomllib.loads(run(RULES, "cp437").decode())["launchers"]
    assert NAME in run("game log game.salvo --markdown", "cp437").decode()
    assert NAME in json.loads(run("unit mech.mtf --json", "cp437"))["name"]
    assert ElementTree.fromstring(run(f"map '{NAME}.board' --svg", "cp437"))[0].text == NAME
    run(f"sweep {FIGHT}", "cp437")
    assert NAME in Path("sweep.csv").read_text("utf-8-sig")
    assert NAME in Path("sweep.html").read_text("utf-8")


@pytest.mark.parametrize("line", COMMANDS)
def test_sixty_plain_columns_hold_every_word(run, line):
    narrow = run(line, COLUMNS="60", NO_COLOR="1").decode()
    assert [row for row in narrow.splitlines() if width_of(row) > 60] == []
    assert set(narrow.split()) == set(run(line).decode().split())
    assert "\x1b" not in narrow


def test_a_wide_table_is_cut_into_strips_that_name_their_rows(run):
    first, second, _ = run("mmcams launchers", COLUMNS="60").decode().split("\n\n")
    assert first.splitlines()[1] == "SRM-2/12    4     2     12         3/6/9      1     1"
    assert second.splitlines()[:2] == [
        "Launcher  Per ton  C-bills    Ammo",
        "SRM-2/12       50   10,000  27,000",
    ]


def test_words_wrap_within_their_column(run):
    assert (
        "1  Javelin Rack  +0     10      3    12  right arm, link\n"
        "                                         racks\n"
    ) in run("unit Lancer", COLUMNS="60").decode()


@pytest.mark.parametrize("line", ["map Meadow", "game show game.salvo --map"])
def test_a_wide_map_is_cut_into_strips(run, line):
    rows = run(line, COLUMNS="60").decode().splitlines()
    assert rows[rows.index("    15  16") + 1] == "01  ."


def test_wide_characters_and_accents_keep_columns_in_line():
    assert table([("弓兵", 1), ("e\u0301", 2), ("abcd", 3)]) == "弓兵  1\ne\u0301     2\nabcd  3"


def test_a_cell_is_shown_as_it_was_given():
    cells = ["007", "1e5", "0.10", "nan", "[b]x", "  inset", "Zoe\u0308 Zoe\u0308"]
    assert table([(cell,) for cell in cells]).split("\n") == cells


@pytest.mark.parametrize("line", ["mmcams launchers", "unit mech.mtf", f"compare {FIGHT}"])
def test_forty_columns_hold_every_word(run, line):
    narrow = run(line, COLUMNS="40").decode()
    assert [row for row in narrow.splitlines() if width_of(row) > 40] == []
    assert set(narrow.split()) == set(run(line).decode().split())


def test_a_refusal_names_a_file_that_the_console_cannot_spell():
    result = CliRunner("cp437").invoke(main, ["unit", "弓.mtf"])
    assert result.exit_code == 1
    assert "\\u5f13.mtf" in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe in another way")
@pytest.mark.parametrize("line", [*COMMANDS, *FILES, "unit --json", "--help"])
def test_a_closed_pipe_ends_a_command_quietly(originals, tmp_path, line):
    shutil.copytree(originals, tmp_path, dirs_exist_ok=True)
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        words = [sys.executable, "-m", "salvo", *shlex.split(line)]
        result = subprocess.run(words, cwd=tmp_path, stdout=pipe, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (1, b"")
