"""Games saved in every released format still open. The files are never rewritten."""

import shutil
from pathlib import Path

import pytest
from gaming import facts

import salvo
from salvo import commands

SAVES = Path(__file__).parent / "saves"


def copy_of(name, folder):
    return salvo.Game(shutil.copy(SAVES / name, folder))


@pytest.mark.parametrize(
    "name", [f"format-{n}/{name}.salvo" for n in (1, 2) for name in ("mmcams", "powersuit")]
)
def test_a_released_save_opens_whole_undoes_and_redoes(tmp_path, name):
    game = copy_of(name, tmp_path)
    opened, report = facts(game.show()), repr(game.log())
    assert opened["step"] == len(game.log().steps) - 1 > 5
    for _ in range(opened["step"]):
        assert game.scenario.name in repr(game.undo())
    assert game.show().turn == 1
    assert facts(game.redo(opened["step"])) == opened
    assert repr(game.log()) == report


def test_a_format_1_battletech_game_plays_on_from_declared_fire(tmp_path):
    game = copy_of("format-1/mmcams.salvo", tmp_path)
    state = game.show().to_dict()
    assert (state["turn"], state["phase"], state["minefields"]["0907"]) == (3, "fire", 15)
    assert state["declared"] == [
        "Ballista BAL-2M at Squall Prime: LRM-20/3 (left torso): 2 missiles"
    ]
    assert game.show().unit("Latecomer")["gunnery"] == 3
    assert "2 missiles and 12 heat; 34 left" in repr(game.play(commands.Resolve()))
    assert game.play(commands.EndTurn()).view.turn == 4


def test_a_format_1_powersuit_game_plays_on_from_a_waiting_question(tmp_path):
    game = copy_of("format-1/powersuit.salvo", tmp_path)
    view = game.show()
    assert (view.question["unit"], view.question["moment"]) == ("Player C", "after")
    assert (view.unit("Player B")["borrowed"], view.to_dict()["zones"][0]["kills"]) == (1, 1)
    assert game.redo().question is None
    game.undo()
    assert "= 25 against 24: 1 down" in repr(
        game.play(commands.Defend(guns=True), rolls={"gun": [9]})
    )
    assert game.play(commands.EndTurn()).view.turn == 3


def test_a_format_1_game_plays_on_from_the_middle_of_a_move_and_becomes_format_2(tmp_path):
    game = copy_of("format-1/mmcams-moving.salvo", tmp_path)
    before = Path(game.path).read_bytes()
    assert (game.show().unit("Harrier")["acted"], game.show().to_dict()["due"]) == (True, "Blue")
    assert Path(game.path).read_bytes() == before
    game.play(commands.Move("Onager"), request="key")
    assert game.play(commands.Move("Onager"), request="key").view.repeated
    assert game.play(commands.Move("Ballista")).view.to_dict()["phase"] == "fire"


def test_a_format_1_question_before_the_rolls_can_be_answered(tmp_path):
    game = copy_of("format-1/powersuit-before.salvo", tmp_path)
    assert (game.show().question["unit"], game.show().question["moment"]) == ("Porcupine", "before")
    assert "launches smoke" in repr(game.play(commands.Defend(smoke=True)))


@pytest.mark.parametrize(("name", "typed"), [("mmcams", 9), ("powersuit", 8)])
def test_a_format_2_game_plays_on_from_waiting_dice_and_knows_its_requests(tmp_path, name, typed):
    game = copy_of(f"format-2/{name}.salvo", tmp_path)
    assert game.show().question["kind"] == "rolls"
    assert game.play(commands.EndTurn(), request="first").view.repeated
    assert f"{typed} (typed)" in repr(game.play(commands.Roll(rest=True)))
    assert ("Undone after its dice" in repr(game.log())) == (name == "mmcams")
