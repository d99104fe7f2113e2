"""A side that throws its own dice is asked for each roll that it needs, and for no other."""

import random

import pytest
from gaming import Table, facts

import salvo
from salvo import commands as c


@pytest.fixture
def table(cli, tmp_path):
    table = Table.set_up(cli, tmp_path, "mmcams", "Ballista 0517 N", "Harrier 0510 S")
    table.all("next", "set game own_dice.Blue yes")
    return table


def waiting(table):
    question = table.state["question"]
    return [(roll["purpose"], roll["needs"]) for roll in question["rolls"]] if question else []


def test_an_attack_stops_at_each_batch_that_it_needs(table):
    assert "to-hit" in table("fire 1 2 3")
    assert waiting(table) == [("to-hit", 4)] * 3
    table("roll 9 3 2+2")
    assert waiting(table) == [("damage", None), ("location", None)] * 2
    table("roll 7 7 2 7")
    assert waiting(table) == [("critical", None)]
    table("roll 8")
    assert [purpose for purpose, _ in waiting(table)] == ["half", "slot"]
    table("roll 1 4")
    assert waiting(table) == []
    assert "gyro" in table("log").lower()


def test_totals_may_come_one_at_a_time(table):
    table.all("fire 1 2 3", "roll 9")
    assert waiting(table) == [("to-hit", 4)] * 2
    table.all("roll 2", "roll 3")
    assert waiting(table) == [("damage", None), ("location", None)]


def test_salvo_throws_the_rest_or_a_blank(table):
    table.all("fire 1 2 3", "roll 2 - 3")
    table("undo")
    log = table.cli("game roll", table.path, 12, "--rest")
    assert (waiting(table), log.count("(typed)")) == ([], 1)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("roll 13", "can't be 13"),
        ("roll 7 7 7 7", "4 values for 3 rolls"),
        ("roll seven", "whole number"),
        ("roll", "Give the total"),
        ("end-turn", "Dice are waiting"),
        ("defend", "Dice are waiting"),
    ],
)
def test_a_wrong_answer_changes_nothing(table, line, words):
    table("fire 1 2 3")
    assert words in table.refused(line)


def test_the_other_side_is_not_asked(table):
    assert "No roll is waiting" in table.refused("roll 7")
    table("fire 2 1")
    assert waiting(table) == []


def test_a_fall_is_asked_for_when_the_phase_ends(table):
    table.all("damage 1 20 CT", "next")
    assert waiting(table) == [("piloting", 6)]
    table("roll 2")
    assert waiting(table)[0] == ("fall", None)


@pytest.mark.parametrize("name", ["mmcams-ridge", "powersuit-skirmish"])
def test_every_die_that_is_thrown_is_used_and_no_other_is(tmp_path, name):
    scenario, luck, thrown = salvo.load_scenario(name).with_bots(["Red"]), random.Random(1), []
    game = salvo.Game.new(tmp_path / "g", scenario, seed=1, own_dice=["all"])
    view = game.show()
    while not view.over and (len(thrown) < 120 or view.question):
        if view.question and view.question["kind"] == "rolls":
            rolls = view.question["rolls"]
            values = [luck.randint(r["lowest"], min(r["highest"], 9)) for r in rolls]
            thrown += zip([roll["purpose"] for roll in rolls], values, strict=True)
            command = c.Roll(values)
        else:
            legal = view.orders(None if view.question else str(luck.randint(1, 2)))
            attacks = [x for x in legal if isinstance(x, c.Fire) and len(x.target) == 1]
            command = luck.choice(attacks or legal) if legal and luck.random() < 0.7 else c.Next()
            command = luck.choice(legal) if view.question else command
        view = salvo.Game(game.path).play(command).view
        assert facts(game.show()) == facts(view)
    used = [roll for event in game.log().events for roll in event["rolls"]]
    assert all(roll["typed"] for roll in used)
    assert sorted((roll["purpose"], roll["value"]) for roll in used) == sorted(thrown)


def test_a_lone_attack_asks_for_guns_after_the_rolls():
    attack = salvo.PowersuitAttack([6], attacker="Lancer", target="Hornet", range=3)
    answers = ["none"]
    assert [r["purpose"] for r in attack.step(answers, seed=1).question["rolls"]] == [
        *("attack", "defence")
    ]
    answers += [[9], [1]]
    assert "guns" in attack.step(answers, seed=1).question["prompt"]
    answers += ["guns"]
    assert attack.step(answers, seed=1).question["rolls"][0]["purpose"] == "gun"
    assert "fires" in repr(attack.step([*answers, "rest"], seed=1))


@pytest.mark.parametrize("answers", [[3], [["3"]], ["guns"], [[2, 2, 2], [7]]])
def test_a_lone_attack_refuses_what_does_not_answer_it(answers):
    with pytest.raises(salvo.SalvoError, match=r"(?i)answer"):
        salvo.MmcamsAttack("LRM-20", to_hit=8).step(answers, seed=1)
