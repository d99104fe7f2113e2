"""Claws, hands and water in physical attacks, and what else uses up a mech's turn."""

import pytest
from gaming import ARM, WALL, rebuild, refit


@pytest.mark.parametrize(
    ("blow", "depth", "points"),
    [("kick", 1, 9), ("punch --limb left", 1, 9), ("punch --limb left", 2, 5)],
)
def test_water_halves_a_blow_from_a_limb_under_it_rounding_up(game, blow, depth, points):
    water = dict.fromkeys(("0505", "0506"), f"water:{depth}")
    table = game("Bulwark 0506 N", terrain=water)
    verb, _, limb = blow.partition(" ")
    assert f": {points} points to" in table(f"{verb} 1 2 {limb}", to_hit=12, location=3)


def test_a_weapon_swung_under_water_rounds_down(game, tmp_path):
    rebuild(tmp_path, "Ruffian", {}, mass=55)
    table = game("Custom.mtf 0506 N", terrain=dict.fromkeys(("0505", "0506"), "water:2"))
    assert ": 5 points to" in table("swing 1 2", to_hit=12, location=7)


@pytest.mark.parametrize(("left", "needed", "points"), [("ISClaw", 6, 8), ("Hand Actuator", 5, 5)])
def test_a_claw_is_a_punch_so_both_arms_strike(game, tmp_path, left, needed, points):
    arms = {"Left Arm": [*ARM[:3], left], "Right Arm": [*ARM[:3], *["ISClaw"] * 4]}
    rebuild(tmp_path, "Ruffian", arms)
    log = game("Custom.mtf 0506 N")("punch 1 2", to_hit="12,12", location="2,4")
    assert f"left arm at Ballista BAL-2M, needing {needed} " in log
    assert "right arm at Ballista BAL-2M, needing 6 (piloting 5, weapon +1)" in log
    assert f"{points} points to the left torso" in log
    assert "8 points to the right torso" in log


@pytest.mark.parametrize("weapon", ["Hatchet", "Sword", "Mace", "Retractable Blade"])
def test_a_swung_weapon_needs_a_hand_that_is_there(game, tmp_path, weapon):
    rebuild(tmp_path, "Ruffian", {"Right Arm": [*ARM[:3], *[weapon] * 4]})
    assert "no weapon that it can swing" in game("Custom.mtf 0506 N").refused("swing 1 2")


def test_a_swung_weapon_needs_a_hand_that_works(game):
    table = game("Ruffian 0506 N")
    table.set(1, "slot.RA.4 hit")
    assert "no weapon that it can swing" in table.refused("swing 1 2")


def test_a_chainsaw_needs_no_hand(game, tmp_path):
    rebuild(tmp_path, "Ruffian", {"Right Arm": [*ARM[:3], *["Chainsaw"] * 5]})
    assert ": 5 points to" in game("Custom.mtf 0506 N")("swing 1 2", to_hit=5, location=7)


def test_clearing_a_jam_gives_up_blows_and_spotting_for_the_turn(game, tmp_path):
    refit(tmp_path, *["ISRotaryAC5"] * 6, "ISRotaryAC5 Ammo")
    table = game("Custom.mtf 0506 N, Onager 0520 N", terrain=WALL)
    table.set(1, "jammed.2 yes")
    table("unjam 1", unjam=7)
    assert "needs a spotter" in table.refused("fire 2 3 3:1")
    assert "clearing a jam" in table.refused("kick 1 3")
    table("end-turn")
    assert "kicks" in table("kick 1 3", to_hit=2)
