"""Heat from outside, and sinks that are out of the ordinary."""

import pytest
from gaming import refit


@pytest.mark.parametrize(("rolls", "gained"), [("7,7", 14), ("8,7", 15), ("12,12", 15)])
def test_a_mech_takes_no_more_than_15_heat_a_turn_from_outside(game, tmp_path, rolls, gained):
    refit(tmp_path, "CLPlasmaCannon", "CLPlasmaCannon", "CLPlasmaCannonAmmo")
    table = game("Custom.mtf 0510 N")
    table("fire 1 2 2 3", to_hit="12,12", plasma=rolls)
    table("fire 2 1 5", to_hit=2)
    assert f"Ballista BAL-2M: heat 0 + {gained + 3} " in table("end-turn")


def test_laser_sinks_gain_nothing_from_water(game, tmp_path):
    refit(tmp_path, heat_sinks="10 Laser")
    table = game("Custom.mtf 0510 N", terrain={"0510": "water:2"})
    table("heat 1 30")
    assert "heat 0 + 30 - 20 shed = 10" in table("end-turn")


def test_laser_sinks_make_an_explosion_1_easier_to_avoid(game, tmp_path):
    refit(tmp_path, heat_sinks="10 Laser")
    table = game("Custom.mtf 0510 N")
    table("heat 1 39")
    assert "holds on 3: rolls 3, and does." in table("end-turn", shutdown=12, explosion=3)
