"""A command that is sent twice acts once, and dice that are undone leave a trace."""

import os
import subprocess
import sys

import pytest
from gaming import Table

import salvo
from salvo import commands as c


@pytest.fixture
def table(cli, tmp_path):
    return Table.set_up(cli, tmp_path, "mmcams", "Ballista 0517 N", "Harrier 0510 S")


@pytest.mark.parametrize("line", ["end-turn", "fire 1 2", "heat 1 5", "undo", "redo"])
def test_a_request_with_a_key_acts_once(table, line):
    table.all("end-turn", "end-turn", "end-turn", "undo")
    first = table.json(f"{line} --request abc")
    again = table.json(f"{line} --request abc")
    assert (again.pop("repeated"), "repeated" in first) == (True, False)
    assert again == first
    assert "another request" in table.refused("set 1 heat 3 --request abc")


def test_a_repeat_does_nothing_after_others_have_played_on_or_undone_it(table):
    game = salvo.Game(table.path)
    game.play(c.EndTurn(), request="one", revision=game.revision())
    game.play(c.EndTurn())
    assert game.play(c.EndTurn(), request="one", revision=0).view.turn == 3
    game.undo(2)
    outcome = game.play(c.EndTurn(), request="one")
    assert (outcome.view.turn, outcome.events) == (1, [])


def test_starting_a_game_again_with_its_key_opens_it(cli, tmp_path):
    line = ["game new --scenario mmcams-duel --request abc", tmp_path / "g"]
    assert cli(*line) == cli(*line)
    assert "another request" in cli.refused(*line, "--no-map")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("verb", ["end-turn", "undo"])
def test_a_command_whose_result_cannot_be_written_is_taken_back(table, verb):
    table("end-turn")
    with open("/dev/full", "w") as full:
        line = [sys.executable, "-m", "salvo", "game", verb, table.path]
        done = subprocess.run(line, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n"), table.state["turn"]) == (1, 1, 2)
    assert "taken back" in done.stderr
    table(verb)
    assert table.state["turn"] == (3 if verb == "end-turn" else 1)


def test_the_report_notes_dice_that_were_undone(table):
    table.all("next", "set 1 heat 1", "undo", "fire 1 2 3", "undo", "fire 1 2 4 3")
    assert table("log").count("Undone") == 1
    assert "Undone after its dice were rolled: fire 1 2." in table("log")


def test_the_same_command_again_leaves_no_note(table):
    table.all("next", "fire 1 2 3", "undo", "fire 1 2 3")
    assert "Undone" not in table("log")
