"""Previews, advice and handouts in the cases where an estimate and the referee could differ."""

from fractions import Fraction

import pytest
from gaming import Table

import salvo
from salvo.battletech.fire.aim import Aim
from salvo.bots.battletech.manoeuvre import Brawl
from salvo.formats import muster


@pytest.fixture
def game(cli, tmp_path):
    def start(blue, red, *commands):
        table = Table.set_up(cli, tmp_path, "mmcams", blue, red)
        table.all("next", *commands)
        return table

    return start


def test_an_ams_that_declared_fire_will_empty_is_not_counted(game):
    table = game("Ballista 0517 N", "Bulwark 0510 S")
    bins = [bin_["number"] for bin_ in table.unit("2")["bins"] if "Anti" in bin_["name"]]
    table.all(f"set 2 ammo.{bins[0]} 1", f"set 2 ammo.{bins[1]} 0")
    faced = table.json("fire 1 2 4 --preview")["odds"]
    table("fire 1 2 3:1 --declare")
    odds = table.json("fire 1 2 4 --preview")["odds"]
    assert ("An AMS faces it" in faced["flights"][0], "AMS" in odds["flights"][0]) == (True, False)
    # Three missiles that need 4, each of 457/36 points.
    assert odds["damage"]["mean"] == pytest.approx(3 * 33 / 36 * 457 / 36)


def test_a_declared_streak_costs_heat_only_when_it_locks(game):
    table = game("Ruffian 0513 N", "Harrier 0510 S", "set 1 heat 12")
    table("fire 1 2 SRK-2 --to-hit 10 --declare")
    preview = table.json("fire 1 2 'Medium Laser' --preview")
    assert preview["shutdown"] < 0.001
    assert preview["heat_after"]["least"] == 0 < preview["heat_after"]["mean"] < 2


def test_bins_that_the_volley_empties_cannot_explode(game, cli):
    table = game("Ballista 0517 N", "Harrier 0510 S", "set 1 heat 12")
    table.all(*(f"set 1 ammo.{bin_['number']} 0" for bin_ in table.unit("1")["bins"]))
    table("set 1 ammo.1 6")
    last = table.json("fire 1 2 3 4 --preview")
    assert (last["explosion"], last["heat_after"]["most"]) == (0, 24)
    assert last["advice"][-1]["explosion"] == 0
    table("set 1 ammo.2 1")
    assert table.json("fire 1 2 3 4 --preview")["explosion"] == pytest.approx(10 / 36)


def test_a_breach_counts_damage_that_passes_inward():
    odds = salvo.MmcamsAttack(["LRM-20"] * 2, to_hit=4, target="Harrier").odds()
    low, high = odds.to_dict()["intervals"]["breach"]["centre torso"]
    assert low < odds.breach["centre torso"] < high < low + 0.03
    assert odds.breach["centre torso"] == pytest.approx(0.707, abs=0.025)
    assert odds.head_off < odds.kill < odds.breach["centre torso"]


def test_a_few_rolls_are_enumerated():
    odds = salvo.PowersuitAttack([1], attack=100, target="Porcupine", kills=100).odds()
    assert (odds.runs, odds.head_off) == (0, Fraction(1, 10))
    assert odds.to_dict()["intervals"] is None


def test_clearing_mines_has_its_own_chance_and_dice(game):
    table = game("Ballista 0517 N", "Harrier 0505 S", "set game mines.0510 10")
    odds = table.json("fire 1 0510 3:1 --clear --to-hit 7 --preview")["odds"]
    assert odds["cleared"] == pytest.approx(21 / 36 * 30 / 36)
    assert [list(row["cells"]) for row in odds["dice_grid"]] == [["to-hit", "mines"]]


def test_a_prone_target_owes_no_piloting_roll(cli):
    line = "mmcams fire LRM-20:2 --range 7 --roll to-hit=12,12 --roll damage=12,12"
    assert "piloting roll" in cli(line)
    assert "piloting roll" not in cli(line, "--target-prone")


def test_what_to_mark_names_what_a_sheet_has_lost(cli):
    rolls = "--roll to-hit=9,9,9 --roll damage=12,12,2 --roll location=3,3,12 --seed 1"
    marks = cli(f"mmcams fire LRM-20 --to-hit 8 --target Harrier {rolls}").split("To mark")[1]
    assert all(words in marks for words in ("right arm", "right torso", "wound"))
    out = cli("powersuit fire 6 --attack 40 --kills 50 --target Hornet --seed 1").split("To mark")[
        1
    ]
    assert "is out" in out


def test_the_starred_volley_says_what_its_heat_costs(cli):
    assert "-2 MP and +1 to hit" in cli("mmcams advise LRM-20 --to-hit 4 --sinks 8")


@pytest.mark.parametrize(("piloting", "mean"), [(0, 700), (7, 581), (11, 196)])
def test_a_bot_weighs_a_kick_by_the_referees_number(piloting, mean):
    battle = muster.mech_battle(salvo.load_scenario("mmcams-ridge"))
    harrier, other = battle.mechs[0], battle.mechs[3]
    harrier.piloting, ground = piloting, battle.board.hexes[0]
    assert Brawl(Aim(harrier, other)).mean_kick(0, ground, ground) == mean
