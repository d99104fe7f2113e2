"""What `fire` and `odds` give to people and programs."""

import csv
from fractions import Fraction

import pytest

import salvo

ODDS = {
    "damage": "mmcams odds LRM-20 SRK-2:3 --to-hit 8 --target Bulwark",
    "hits": "powersuit odds 6 3 --attack 15 --target Hornet --target-guns",
}


@pytest.mark.parametrize("quantity", ODDS)
def test_decimals_fractions_and_csv_agree(cli, quantity):
    line = ODDS[quantity]
    exact, plain = cli.json(line, "--exact")[quantity], cli.json(line)[quantity]
    chances = {value: Fraction(text) for value, text in exact["distribution"].items()}
    assert sum(chances.values()) == 1
    assert Fraction(exact["mean"]) == sum(int(value) * p for value, p in chances.items())
    assert plain["distribution"] == {value: float(p) for value, p in chances.items()}
    rows = list(csv.DictReader(cli(line, "--csv", "--exact").splitlines()))
    assert {r["value"]: Fraction(r["chance"]) for r in rows if r["quantity"] == quantity} == chances
    assert rows[0]["at_least"] == "1"
    assert {"breach", "head_off"} <= {row["quantity"] for row in rows}


def test_odds_give_efficiency_and_the_standard_figure(cli):
    odds = cli.json("mmcams odds LRM-20 --to-hit 8 --exact")
    assert Fraction(odds["damage_per_heat"]) == Fraction(2285, 144) / 18
    assert Fraction(odds["damage_per_ton"]) == Fraction(2285, 144) * 2
    assert odds["standard"]["damage"]["mean"] == "2285/432"
    assert odds["standard"]["chance_of_20"] == "5/144"
    assert odds["heat"]["distribution"] == {"18": "1"}


@pytest.mark.rule("M11")
def test_thunder_odds_are_of_the_field_in_the_target_hex(cli):
    odds = cli.json("mmcams odds LRM-15:2 --thunder --to-hit 8 --exact")
    assert odds["mines"]["distribution"] == {"0": "49/144", "15": "35/72", "20": "25/144"}


def test_the_summary_says_what_to_mark(cli):
    dice = "--roll to-hit=8,8,2 --roll damage=7,7 --roll location=2,12"
    marks = "\n".join(cli.json(f"mmcams fire LRM-20 --to-hit 8 {dice}")["to_mark"])
    for words in ("18 heat", "centre torso 12, head 12", "critical", "1 wound", "piloting roll"):
        assert words in marks


def test_a_standard_streak_says_that_its_ammunition_is_gone(cli):
    line = "mmcams fire SRK-2 SRK-2 --to-hit 2 --standard --ammo SRK-2=1"
    assert "ammunition" in cli.json(line)["log"][-2]


def test_odds_do_not_promise_an_ams_that_is_dry(cli):
    odds = cli.json("mmcams odds LRM-20 --to-hit 8 --target Bulwark --target-ammo AMS=0,0")
    assert "An AMS faces it." not in odds["flights"][0]


@pytest.mark.rule("P18")
def test_a_zone_one_hex_away_is_put_in_the_singular(cli):
    line = "powersuit fire 6 --attack 15 --defence 14 --counter 6 --counter-range 1"
    assert "1 hex from" in cli(line)


def test_an_attack_can_be_fired_again_and_again():
    attack = salvo.MmcamsAttack(attacker=salvo.load_unit("Ballista"), target="Bulwark", range=10)
    first = attack.fire(seed=4).to_dict()
    assert attack.odds().damage.highest > 0
    assert attack.fire(seed=4).to_dict() == first


def test_an_attack_prints_a_bonus_of_zero():
    assert "attack=0, defence=0" in repr(salvo.PowersuitAttack([6], attack=0, defence=0))


def test_every_public_name_can_be_imported():
    assert all(getattr(salvo, name) for name in salvo.__all__)


def test_the_version_says_how_it_was_built(cli):
    assert ("compiled" if salvo.is_compiled() else "pure Python") in cli("--version")
