"""Spotters and beacons."""

import pytest
from gaming import LEG, WALL, rebuild, refit

SPOTTED = "Ballista 0520 N, Harrier 0507 S"


def test_a_beacon_under_enemy_ecm_does_not_spot(game):
    table = game("Onager 0520 N", "Ruffian 0510 S, Harrier 0504 S", WALL)
    table.set(2, "beacon yes")
    assert "needs a spotter" in table.refused("fire 1 2 2:1:narc")


def test_ecm_over_the_firer_alone_leaves_the_beacon_spotting(game):
    table = game("Onager 0520 N", "Ruffian 0510 S, Harrier 0522 S", WALL)
    table.set(2, "beacon yes")
    assert "guided by the beacon" in table("fire 1 2 2:1:narc", to_hit=2)


def test_a_jammed_beacon_falls_back_on_a_spotter(game):
    table = game("Onager 0520 N, Ballista 0507 S", "Harrier 0510 S", WALL)
    table.set(3, "beacon yes")
    assert "guided by Ballista" in table("fire 1 3 2:1:narc", to_hit=2)


def test_narc_rounds_use_the_beacon_and_others_the_spotter_that_ran(game):
    table = game("Onager 0520 N, Harrier 0506 S", "Ruffian 0510 S", WALL | {"0509": "woods:1"})
    table.all("set 3 beacon yes", "move 2 0507 --run")
    log = table("fire 1 3 2:1:narc 3:1:artemis", to_hit="2,2")
    assert "needing 7 (gunnery 4, indirect fire +1, medium range +2)" in log
    assert "needing 10 (gunnery 4, woods +1, indirect fire +1, spotter ran +2, medium" in log


def test_fire_on_a_beacon_costs_a_possible_spotter_nothing(game):
    table = game("Onager 0520 N, Harrier 0507 S", "Ruffian 0510 S", WALL)
    table.set(3, "beacon yes")
    table("fire 1 3 2:1:narc", to_hit=2)
    assert "needing 4 (gunnery 4)" in table("fire 2 3 3", to_hit=2)


@pytest.mark.parametrize(
    ("ground", "modifier"), [("woods:2", "woods +2"), ("water:1", "partial cover +1")]
)
def test_fire_on_a_beacon_takes_the_targets_own_hex_and_no_other(game, ground, modifier):
    table = game("Onager 0520 N", "Ruffian 0510 S", WALL | {"0510": ground, "0511": "woods:1"})
    table.set(2, "beacon yes")
    assert f"(gunnery 4, {modifier}, indirect fire +1," in table("fire 1 2 2:1:narc", to_hit=2)


@pytest.mark.parametrize(
    ("terrain", "struck"),
    [({"0509": 1}, "12 points to the right leg"), ({"0510": "water:1"}, "behind cover")],
)
def test_indirect_fire_comes_down_behind_a_hill_but_not_through_water(game, terrain, struck):
    table = game(SPOTTED, "Bulwark 0510 N", WALL | terrain)
    log = table("fire 1 3 LRM-20:1", to_hit=12, damage=7, location=5)
    assert "partial cover +1" in log
    assert struck in log


def test_a_spotter_serves_any_number_of_firers_but_one_target_a_turn(game):
    table = game(f"{SPOTTED}, Onager 0620 N", "Ruffian 0510 S, Millipede 0610 S", WALL)
    table("fire Ballista Ruffian 3:1", to_hit=2)
    assert "needs a spotter" in table.refused("fire Onager Millipede 3:1")
    assert "can't spot" in table.refused("fire Onager Millipede 3:1 --spotter Harrier")
    assert "guided by Harrier" in table("fire Onager Ruffian 3:1", to_hit=2)
    table("end-turn")
    assert "guided by Harrier" in table("fire Onager Millipede 3:1", to_hit=2)


def test_a_spotter_that_fires_afterwards_adds_1(game):
    table = game(SPOTTED, "Ruffian 0510 S", WALL)
    assert "spotter attacks +1" in table("fire 1 3 3:1 --spotter-attacks", to_hit=2)
    assert "needing 5 (gunnery 4, spotting +1)" in table("fire 2 3 3", to_hit=2)
    table("end-turn")
    assert "needing 4 (gunnery 4)" in table("fire 2 3 3", to_hit=2)


def test_a_spotter_that_declared_its_fire_first_adds_1_too(game):
    table = game(SPOTTED, "Ruffian 0510 S", WALL)
    table("fire 2 3 3 --declare")
    log = table("fire 1 3 3:1", to_hit="4,2")
    assert "needing 5 (gunnery 4, spotting +1)" in log
    assert "Needs 5, rolls 4: miss" in log
    assert (log.count("spotting"), "Override" in log) == (1, False)


def test_a_spotter_adds_1_to_its_blows_which_cost_the_firer_nothing(game):
    table = game("Ballista 0520 N, Harrier 0509 S", "Ruffian 0510 S", WALL)
    assert "spotter attacks" not in table("fire 1 3 3:1", to_hit=2)
    assert "needing 4 (piloting 5, spotting +1, kick -2)" in table("kick 2 3", to_hit=2)


def test_a_mech_that_means_to_spot_pays_when_it_fires(game):
    table = game(SPOTTED, "Ruffian 0510 S", WALL)
    assert "needing 5 (gunnery 4, spotting +1)" in table("fire 2 3 3 --spotting", to_hit=2)
    log = table("fire 1 3 3:1", to_hit=2)
    assert ("spotter attacks +1" in log, "Override" in log) == (True, False)


def test_spotting_after_fire_that_was_rolled_without_the_modifier_is_an_override(game):
    table = game(SPOTTED, "Ruffian 0510 S", WALL)
    table("fire 2 3 3", to_hit=2)
    log = table("fire 1 3 3:1 4:1", to_hit="2,2")
    assert log.count("Override: Harrier HRR-3N spots, though its own fire was rolled") == 1


@pytest.mark.parametrize(("unit", "pod", "needed"), [("Custom.mtf", "2", 5), ("Harrier", "2:1", 6)])
def test_narc_rounds_at_an_inarc_pod_are_at_minus_1_from_next_turn(
    game, tmp_path, unit, pod, needed
):
    refit(tmp_path, *["ISImprovedNarc"] * 3, "ISiNarc Pods")
    table = game(f"Onager 0520 N, {unit} 0508 S", "Ballista 0510 S")
    assert "It leaves a beacon" in table(f"fire 2 3 {pod}", to_hit=12, location=7)
    assert "needing 6 " in table("fire 1 3 2:1:narc", to_hit=2)
    table("end-turn")
    assert f"needing {needed} " in table("fire 1 3 2:1:narc", to_hit=2)
    assert "needing 6 " in table("fire 1 3 3:1:artemis", to_hit=2)


@pytest.mark.parametrize(
    ("red", "terrain", "working"),
    [
        ("Ballista 0510 S", WALL, "6 (gunnery 4, indirect fire +1, medium range +2, iNarc -1)"),
        ("Harrier 0510 S", {}, "6 (gunnery 4, medium range +2)"),
    ],
)
def test_an_inarc_pod_helps_indirect_fire_but_not_under_ecm(game, tmp_path, red, terrain, working):
    refit(tmp_path, *["ISImprovedNarc"] * 3, "ISiNarc Pods")
    table = game("Onager 0520 N, Custom.mtf 0508 S", red, terrain)
    table("fire 2 3 2", to_hit=12, location=7)
    table("end-turn")
    assert f"needing {working}" in table("fire 1 3 2:1:narc", to_hit=2)


def test_a_launcher_on_a_leg_in_water_cannot_fire_indirectly(game, tmp_path):
    rebuild(tmp_path, "Onager", {"Left Leg": [*LEG, "LRM 5"]})
    blue = "Custom.mtf 0520 N, Harrier 0507 S"
    assert "(left leg)" in game(blue, "Ruffian 0510 S", WALL)("fire 1 3 8:1", to_hit=2)
    table = game(blue, "Ruffian 0510 S", WALL | {"0520": "water:1"})
    assert "on a leg that is under water" in table.refused("fire 1 3 8:1")


@pytest.mark.parametrize("order", [1, -1])
def test_the_spotter_that_gives_the_lowest_number_is_used_unless_one_is_named(game, order):
    spotters = ["Harrier 0507 S", "Onager 0513 N"][::order]
    terrain = WALL | {"0508": "woods:1"}
    table = game(", ".join(["Ballista 0520 N", *spotters]), "Ruffian 0510 S", terrain)
    assert "guided by Onager" in table("fire 1 4 3:1", to_hit=2)
    assert "guided by Harrier" in table("fire 1 4 4:1 --spotter Harrier", to_hit=2)


def test_a_spotter_has_to_be_awake_and_to_see_the_target(game):
    table = game(f"{SPOTTED}, Onager 0521 N", "Ruffian 0510 S", WALL)
    assert "Onager ONG-4T can't see" in table.refused("fire 1 4 3:1 --spotter Onager")
    table.set(2, "shutdown yes")
    assert "needs a spotter" in table.refused("fire 1 4 3:1")


def test_only_lrms_fire_indirectly(game):
    table = game("Ballista 0517 N, Harrier 0507 S", "Ruffian 0510 S", WALL)
    assert "can't fire indirectly" in table.refused("fire 1 3 5")


def test_a_target_put_in_plain_sight_has_nothing_of_what_a_spotter_saw(game):
    table = game(
        "Ballista 0517 N, Harrier 0507 S", "Ruffian 0510 S", WALL | {"0509": (1, "woods:1")}
    )
    log = table("fire 1 3 3:1 --direct", to_hit=12, damage=7, location=5)
    assert "Override: the target is in plain sight" in log
    assert ("(gunnery 4)" in log, "points to the right leg" in log) == (True, True)


def test_with_no_map_a_named_spotter_brings_its_move(game):
    table = game("Ballista, Harrier", "Ruffian", None)
    table("move 2 --jump --hexes 2")
    log = table("fire 1 3 3:1 --range 7 --spotter 2", to_hit=2)
    assert "(gunnery 4, indirect fire +1, spotter jumped +3)" in log


def test_a_beacon_that_strikes_a_lost_arm_stays_on_the_torso(game):
    table = game("Onager 0520 N, Harrier 0508 S", "Ruffian 0510 S")
    table.set(3, "structure.RA 0")
    table("fire 2 3 2:1", to_hit=12, damage=2, location=3)
    table.all("damage 3 15 LA", "end-turn")
    assert "beacon gives +2" in table("fire 1 3 2:1:narc", to_hit=2)
    table.all("set 3 structure.RT 0", "end-turn")
    assert "beacon" not in table("fire 1 3 2:1:narc", to_hit=2)


def test_cover_stops_a_beacon(game):
    table = game("Harrier 0508 S", "Ruffian 0510 S", {"0510": "water:1"})
    assert "It leaves a beacon" not in table("fire 1 2 2:1", to_hit=12, damage=2, location=5)


@pytest.mark.parametrize(
    ("side", "change"), [(0, "prone no"), (1, "shutdown yes"), (1, "slot.RT.1 hit")]
)
def test_ecm_has_to_be_an_enemys_and_working(game, side, change):
    sides = ["Onager 0520 N", "Ruffian 0510 S"]
    sides[side] += ", Harrier 0610 S"
    table = game(*sides)
    table.set("Harrier", change)
    assert "Artemis gives +2" in table("fire 1 Ruffian 3:1:artemis", to_hit=2)


def test_a_launcher_whose_artemis_is_hit_gets_no_bonus(game):
    table = game("Onager 0520 N", "Ruffian 0510 S")
    table.set(1, "slot.RT.4 hit")
    assert "gives +2" not in table("fire 1 2 3:1:artemis", to_hit=2)


@pytest.mark.parametrize(("place", "jams"), [("0613", True), ("1113", True), ("1213", False)])
def test_ecm_anywhere_within_6_hexes_of_the_line_cancels_artemis(game, place, jams):
    table = game("Onager 0522 N", f"Ruffian 0504 S, Harrier {place} S")
    assert ("ECM cancels Artemis" in table("fire 1 2 3:1:artemis", to_hit=2)) == jams
