"""Seeded dice, physical dice, and being asked for them."""

from collections import Counter

import oracle
import pytest
from icepool import d

from salvo.core.dice import Dice, parse_die

LRM = "mmcams fire LRM-20 --to-hit 8"
SALVO = "powersuit fire 6 --attack 15 --defence 14"
DICE = {"1d6": d(6), "2d6": 2 @ d(6), "1d10": d(10), "1d12": d(12), "d10!3": oracle.D10}


def is_fair(rolls, die):
    """A chi-square test at one chance in a thousand, with totals over 20 pooled."""
    assert set(rolls) <= set(die.outcomes())
    seen = Counter(min(roll, 21) for roll in rolls)
    expected = {face: len(rolls) * p for face, p in oracle.chances(die.clip(0, 21)).items()}
    statistic = sum((seen[face] - mean) ** 2 / mean for face, mean in expected.items())
    freedom = len(expected) - 1
    # Wilson and Hilferty's approximation to the critical value.
    return statistic < freedom * (1 - 2 / (9 * freedom) + 3.09 * (2 / (9 * freedom)) ** 0.5) ** 3


@pytest.mark.parametrize("name", DICE)
def test_every_die_is_fair(name):
    dice, die = Dice(1), parse_die(name)
    assert is_fair([dice.throw(die) for _ in range(20_000)], DICE[name])


@pytest.mark.parametrize("name", DICE)
def test_the_first_rolls_of_consecutive_seeds_are_fair(name):
    die = parse_die(name)
    assert is_fair([Dice(seed).throw(die) for seed in range(6000)], DICE[name])


@pytest.mark.parametrize("line", [LRM, SALVO])
def test_the_reported_seed_repeats_a_run(cli, line):
    first = cli.json(line)
    assert cli.json(line, "--seed", first["seed"]) == first


def test_salvo_rolls_when_a_queue_runs_out_and_marks_what_was_typed(cli):
    result = cli.json(f"{LRM} --roll to-hit=3 --roll To-Hit=4")
    rolls = [roll for event in result["events"] for roll in event["rolls"]]
    assert [roll["typed"] for roll in rolls if roll["purpose"] == "to-hit"] == [True, True, False]
    assert "rolls 3 (typed)" in result["log"][1]


def test_unused_rolls_are_named(cli):
    assert "damage=7" in cli(f"{LRM} --roll to-hit=2,2,2 --roll damage=7")


def test_a_d10_that_rolled_again_is_typed_as_its_sum(cli):
    (salvo,) = cli.json(f"{SALVO} --roll attack=14 --roll defense=40")["salvos"]
    assert (salvo["attack"], salvo["defence"]) == (29, 54)
    assert "again and add" in cli.refused(f"{SALVO} --roll attack=10")


@pytest.mark.rule("M12", "M13")
def test_a_flights_rolls_are_asked_for_together_but_none_for_a_destroyed_missile(cli):
    result = cli.run(f"{LRM} --ams --ask", typed="3\n7 11 2\n9,7\n7\n8\n")
    questions = ["1 ams-ammo roll", "3 ams rolls", "2 to-hit rolls", "1 damage roll", "1 location"]
    assert sorted(questions, key=result.stderr.index) == questions
    assert "8 damage (left torso 8)" in result.stdout


def test_enter_leaves_the_rolls_to_salvo(cli):
    result = cli.json("mmcams fire LRM-20 --to-hit 2 --ask --seed 1", typed="\n\n\n")
    assert "typed" not in "".join(result["log"])
    assert result["damage"] >= 18


@pytest.mark.parametrize("wrong", ["13", "seven", "2 2 2 2"])
def test_a_wrong_answer_is_asked_for_again(cli, wrong):
    result = cli.run(f"{LRM} --ask", typed=f"{wrong}\n2 2 2\n")
    assert (result.exit_code, result.stderr.count("3 to-hit rolls")) == (0, 2)


def test_only_rolls_that_were_not_given_are_asked_for(cli):
    assert "1 to-hit roll," in cli.run(f"{LRM} --roll to-hit=2,2 --ask", typed="2\n").stderr


def test_input_that_ends_early_does_nothing(cli):
    assert "nothing was done" in cli.refused(f"{LRM} --ask", typed="8 8 8\n")


@pytest.mark.rule("M10")
def test_no_more_streak_tries_are_asked_for_than_the_lock_limit_allows(cli):
    line = "mmcams fire SRK-2 --to-hit 8 --locks 2 --ask --roll location=7,7"
    result = cli.run(line, typed="8 2\n9\n")
    assert result.stderr.index("2 to-hit rolls") < result.stderr.index("1 to-hit roll,")
    assert "8 damage" in result.stdout


@pytest.mark.rule("P7", "P11")
def test_guns_are_offered_after_both_rolls(cli):
    result = cli.run(f"{SALVO} --ask", typed="\n8\n7\n16:4\n8\n3\n")
    steps = ["smoke", "attack roll,", "defence roll,", "2 of 6 hit", "BONUS:BURST", "gun roll"]
    assert sorted(steps, key=result.stderr.index) == steps
    assert "1 hit for 1k (torso 1)" in result.stdout


@pytest.mark.rule("P6", "P7")
@pytest.mark.parametrize(("answer", "totals"), [("smoke", (29, 21)), ("6", (34, 26))])
def test_a_defender_who_responded_early_is_not_offered_guns(cli, answer, totals):
    (salvo,) = cli.json(f"{SALVO} --ask", typed=f"{answer}\n19\n7\n\n")["salvos"]
    assert (salvo["attack"], salvo["defence"], salvo["hits"]) == (*totals, 6)


@pytest.mark.rule("P7")
def test_guns_cannot_be_declared_before_the_rolls(cli):
    result = cli.run(f"{SALVO} --ask", typed="16:4\n\n1\n9\n")
    assert (result.exit_code, "after the rolls" in result.stderr) == (0, True)
