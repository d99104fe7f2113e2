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


@pytest.mark.parametrize(
    ("blow", "rise", "prone", "struck"),
    [
        ("punch", -1, "no", ""),
        ("punch", 0, "no", "centre torso"),
        ("punch", 1, "no", "right leg"),
        ("punch", 1, "yes", "right arm"),
        ("punch", 2, "no", ""),
        ("kick", -2, "no", ""),
        ("kick", -1, "no", "centre torso"),
        ("kick", -1, "yes", ""),
        ("kick", 0, "no", "right leg"),
        ("kick", 0, "yes", "right arm"),
        ("swing", -2, "no", ""),
        ("swing", -1, "no", "centre torso"),
        ("swing", 0, "no", "right arm"),
        ("swing", 1, "no", "right leg"),
        ("swing", 2, "no", ""),
    ],
)
def test_a_blow_lands_on_the_part_of_its_target_that_it_reaches(game, blow, rise, prone, struck):
    table = game("Ruffian 0506 N", terrain={"0506": 3, "0505": 3 + rise})
    table.set(2, f"prone {prone}")
    if struck:
        assert f"to the {struck}" in table(f"{blow} 1 2 --limb right", to_hit=12, location=3)
    else:
        assert "too high or too low" in table.refused(f"{blow} 1 2")


@pytest.mark.parametrize(
    ("blow", "slots", "working", "points"),
    [
        ("kick", "RL.2", "5 (piloting 5, actuators +2, kick -2)", 5),
        ("kick", "RL.2 RL.3", "7 (piloting 5, actuators +4, kick -2)", 2),
        ("kick", "RL.4 LL.2", "4 (piloting 5, kick -2, foot hit +1)", 10),
        ("punch", "RA.4", "6 (piloting 5, no hand +1)", 5),
        ("punch", "RA.2 RA.3", "9 (piloting 5, actuators +4)", 1),
        ("punch", "RA.3 RA.4", "8 (piloting 5, actuators +2, no hand +1)", 2),
        ("swing", "RA.2", "6 (piloting 5, actuators +2, weapon -1)", 10),
    ],
)
def test_hits_to_a_limb_spoil_its_blows(game, blow, slots, working, points):
    table = game("Ruffian 0506 N")
    table.set(1, *(f"slot.{slot} hit" for slot in slots.split()))
    log = table(f"{blow} 1 2 --limb right", to_hit=12, location=3)
    assert f"needing {working}" in log
    assert f": {points} point" in log


@pytest.mark.parametrize(
    ("blow", "change", "reason"),
    [
        ("kick", "slot.LL.1 hit", "a damaged hip"),
        ("punch", "slot.RA.1 hit", "its shoulder is destroyed"),
        ("punch", "structure.RA 0", "its shoulder is destroyed"),
        ("swing", "slot.RA.5 hit", "no weapon that it can swing"),
        ("punch", "prone yes", "isn't standing"),
        ("punch", "piloting 13", "more than 12"),
    ],
)
def test_a_damaged_mech_may_have_no_blow_to_strike(game, blow, change, reason):
    table = game("Ruffian 0506 N")
    table.set(1, change)
    assert reason in table.refused(f"{blow} 1 2 --limb right")


def test_a_blow_that_needs_12_may_be_tried(game):
    assert "hit" in game("Ruffian 0506 N")("kick 1 2 --to-hit 12", to_hit=12, location=1)


@pytest.mark.parametrize(
    ("facing", "arms"), [("NE", "left right"), ("SE", "left"), ("SW", "right"), ("S", "")]
)
def test_an_arm_reaches_further_round_on_its_own_side(game, facing, arms):
    table = game(f"Ballista 0506 {facing}", "Onager 0505 S")
    table.all("next", "next")
    orders = table("orders 1")
    assert [arm for arm in ("left", "right") if f"punch 1 2 --limb {arm}" in orders] == arms.split()
    assert ("kick" in orders) == (facing == "NE")


def test_a_twisted_torso_turns_the_arms_and_not_the_legs(game):
    table = game("Ballista 0506 SE", "Onager 0505 S")
    table("fire 1 2 1 --twist left", to_hit=2)
    assert "out of its arc" in table.refused("kick 1 2")
    assert "right arm" in table("punch 1 2 --limb right", to_hit=2)


@pytest.mark.parametrize(
    ("weapon", "tons", "needed", "points"),
    [
        ("Sword", 55, 3, 7),
        ("Sword", 50, 3, 6),
        ("Retractable Blade", 55, 3, 6),
        ("Mace", 60, 6, 15),
    ],
)
def test_a_swung_weapon_has_its_own_number_and_damage(game, tmp_path, weapon, tons, needed, points):
    rebuild(tmp_path, "Ruffian", {"Right Arm": [*ARM, *[weapon] * 4]}, mass=tons)
    log = game("Custom.mtf 0506 N")("swing 1 2", to_hit=needed, location=7)
    assert (f"needing {needed} " in log, f": {points} points" in log) == (True, True)


@pytest.mark.parametrize("blow", ["punch 1 2 --limb left", "swing 1 2"])
def test_a_missed_punch_or_hatchet_takes_no_roll(game, blow):
    table = game("Ruffian 0506 N")
    table(blow, to_hit=2)
    assert "pilots" not in table("next")


@pytest.mark.parametrize("before", ["move 1 0508 --run", "move 1 0508 --jump", "fire 1 2 4"])
def test_a_jam_is_cleared_only_at_a_walk_and_before_any_fire(game, tmp_path, before):
    refit(tmp_path, *["ISRotaryAC5"] * 6, "ISRotaryAC5 Ammo")
    table = game("Custom.mtf 0510 N")
    table.all("set 1 jammed.2 yes", before)
    assert "no jam that it can clear" in table.refused("unjam 1")
    table.all("undo", "move 1 0508")
    assert "on 7: rolls 6, and doesn't" in table("unjam 1", unjam=6)
    assert "no jam that it can clear" in table.refused("unjam 1")
    table("end-turn")
    assert "is jammed" in table.refused("fire 1 2 2")
    table("unjam 1", unjam=7)
    table("end-turn")
    table("fire 1 2 2:1", to_hit=3)


def test_with_no_map_a_kick_does_its_whole_damage(game):
    assert ": 17 points" in game("Bulwark", "Onager", None)("kick 1 2", to_hit=3, location=1)


def test_clearing_a_jam_needs_gunnery_plus_3(game, tmp_path):
    refit(tmp_path, *["ISRotaryAC5"] * 6, "ISRotaryAC5 Ammo")
    table = game("Custom.mtf 0510 N")
    table.set(1, "jammed.2 yes", "gunnery 3")
    assert "on 6: rolls 6, and does." in table("unjam 1", unjam=6)


@pytest.mark.parametrize("idle", ["1", "3"])
def test_the_physical_phase_is_played_for_an_enemy_in_reach_and_not_for_a_friend(game, idle):
    friends = game("Ruffian 0510 N, Harrier 0509 N", "Ballista 0505 S, Onager 0504 S")
    assert "Turn 2, movement" in friends.all("next", "next")
    enemies = game("Ruffian 0506 N, Harrier 0101 N")
    enemies.set(idle, "shutdown yes")
    assert "physical phase" in enemies.all("next", "next")


def test_a_rotary_that_is_not_jammed_has_nothing_to_clear(game, tmp_path):
    refit(tmp_path, *["ISRotaryAC5"] * 6, "ISRotaryAC5 Ammo")
    assert "no jam that it can clear" in game("Custom.mtf 0510 N").refused("unjam 1")
