"""What a mech may fire at, and what its stance, its arms and its other targets add."""

import re

import pytest
from gaming import ARM, LEG, rebuild

THREE = ("Ballista 0510 N", "Ruffian 0508 S, Onager 0711 S")


@pytest.fixture
def prone_quad(game, tmp_path):
    """Weapon 1 is in the torso, 6 and 7 in the front legs, and 8 in a rear one."""
    legs = ("Front Left Leg", "Front Right Leg", "Rear Left Leg")
    rebuild(tmp_path, "Millipede", {leg: [*LEG, "Medium Laser"] for leg in legs})
    table = game("Custom.mtf 0510 N", "Ballista 0508 S")
    table.set(1, "prone yes")
    return table


def test_a_prone_quad_with_four_legs_and_sound_hips_fires_everything_freely(prone_quad):
    prone_quad.set(1, "slot.LL.2 hit")
    log = prone_quad("fire 1 2 1 6 7 8", to_hit="2,2,2,2")
    assert log.count("needing 4 (gunnery 4)") == 4


@pytest.mark.parametrize("damage", ["slot.RL.1 hit", "structure.RL 0"])
def test_a_lame_quad_fires_prone_at_plus_2_and_from_one_front_leg(prone_quad, damage):
    prone_quad.set(1, damage)
    assert prone_quad("fire 1 2 1 6", to_hit="2,2").count("attacker prone +2") == 2
    assert "lame quad" in prone_quad.refused("fire 1 2 7")
    assert "lame quad" in prone_quad.refused("fire 1 2 8")


@pytest.mark.parametrize(
    ("lost", "fires"), [("LA", True), ("LA LL", True), ("LA RA", False), ("LA LL RL", False)]
)
def test_a_prone_quad_needs_two_legs_and_one_of_them_in_front(prone_quad, lost, fires):
    prone_quad.set(1, *(f"structure.{leg} 0" for leg in lost.split()), "prone yes")
    prone_quad("set game phase fire")
    if fires:
        assert "attacker prone +2" in prone_quad("fire 1 2 7", to_hit=2)
    else:
        assert "lame quad" in prone_quad.refused("fire 1 2 1")


@pytest.mark.parametrize(("first", "second"), [(5, 6), (6, 5)])
def test_a_prone_biped_fires_from_one_arm_and_props_itself_on_the_other(game, first, second):
    table = game(*THREE)
    table.set(1, "prone yes")
    assert "needing 6 (gunnery 4, attacker prone +2)" in table(f"fire 1 2 {first}", to_hit=2)
    assert "props itself" in table.refused(f"fire 1 2 {second}")
    table("fire 1 2 1", to_hit=2)


def test_a_prone_biped_with_one_arm_cannot_fire(game):
    table = game(*THREE)
    table.set(1, "structure.LA 0", "prone yes")
    assert "needs both" in table.refused("fire 1 2 1")


@pytest.mark.parametrize("order", [1, -1], ids=["side first", "front first"])
def test_the_target_in_front_is_primary_whichever_is_declared_first(game, order):
    table = game(*THREE)
    table.all(*["fire 1 3 6 --twist none --declare", "fire 1 2 5 --declare"][::order])
    log = table("resolve", to_hit="2,2")
    assert "(left arm), needing 4 (gunnery 4)" in log
    assert "(right arm), needing 6 (gunnery 4, secondary target +2)" in log


def test_a_target_in_front_is_refused_once_one_to_the_side_was_rolled_as_primary(game):
    table = game(*THREE)
    assert "secondary" not in table("fire 1 3 6 --twist none", to_hit=2)
    assert "fire to the front first" in table.refused("fire 1 2 5")


def test_a_target_to_the_side_may_be_called_secondary_and_rolled_first(game):
    table = game(*THREE)
    assert "secondary target +2" in table("fire 1 3 6 --twist none --secondary side", to_hit=2)
    assert "needing 4 (gunnery 4)" in table("fire 1 2 5", to_hit=2)


@pytest.fixture
def split(game, tmp_path):
    """An AC/20, weapon 2, that lies across the right arm and torso."""
    arm, torso = [*ARM, *["Autocannon/20"] * 8], [*["Autocannon/20"] * 2, "IS Ammo AC/20"]
    rebuild(tmp_path, "Ruffian", {"Right Arm": arm, "Right Torso": torso})
    return game("Custom.mtf 0510 N", "Ballista 0509 S, Onager 0711 S")


@pytest.mark.parametrize(
    ("slots", "working"),
    [("RA.2 RA.3", ", arm actuators +2"), ("RA.1 RA.2", ", shoulder hit +4"), ("LA.1", "")],
)
def test_a_split_weapon_takes_the_hits_to_its_arm(split, slots, working):
    split.set(1, *(f"slot.{slot} hit" for slot in slots.split()))
    assert f"(gunnery 4{working})" in split("fire 1 2 AC/20", to_hit=2)


def test_a_split_weapon_has_the_torsos_arc_and_uses_up_its_arm(split):
    assert "can't bear" in split.refused("fire 1 3 AC/20 --twist none")
    split("fire 1 2 AC/20", to_hit=2)
    assert "already been used" in split.refused("punch 1 2 --limb right")


@pytest.mark.parametrize("attack", ["fire 1 2 5", "kick 1 2", "punch 1 2 --limb left"])
def test_an_attack_on_a_friend_has_to_say_so_and_is_logged(game, attack):
    table = game("Ballista 0510 N, Onager 0509 N", "Ruffian 0101 S")
    assert "on the same side" in table.refused(attack)
    logged = "Override: Ballista BAL-2M attacks Onager ONG-4T, which is on its own side."
    assert logged in table(f"{attack} --friendly", to_hit=2)
    assert logged in table("log")


def test_saying_friendly_of_an_enemy_overrides_nothing(game):
    assert "Override" not in game(*THREE)("fire 1 2 5 --friendly", to_hit=2)


@pytest.mark.parametrize(("hill", "wood"), [("0609", "0610"), ("0610", "0609")])
@pytest.mark.parametrize(("cover", "working"), [(3, "partial cover +3"), (1, "woods +2")])
def test_along_a_hex_edge_the_rules_in_force_say_which_side_is_worse(
    game, hill, wood, cover, working
):
    ruling = f"--ruling to_hit.partial_cover={cover}"
    table = game("Ballista 0510 NE", "Ruffian 0710 S", {hill: 1, wood: "woods:2"}, ruling)
    assert f"(gunnery 4, {working})" in table("fire 1 2 5", to_hit=2)


@pytest.mark.rule("M8")
def test_declared_fire_is_still_under_ecm_when_it_is_rolled(game):
    table = game("Onager 0520 N", "Harrier 0510 S")
    table.all("set 2 beacon yes", "fire 1 2 2:1:narc 3:1:artemis --declare")
    log = table("resolve", to_hit="2,2")
    assert "ECM cancels Artemis" in log
    assert "ECM cancels the NARC beacon" in log


@pytest.mark.parametrize(
    ("place", "side"),
    [
        ("0710", None),
        ("0310", None),
        ("0910", None),
        ("0810", "right"),
        ("0611", "right"),
        ("0612", "rear"),
        ("0412", "rear"),
        ("0411", "left"),
        ("0210", "left"),
    ],
)
def test_the_side_struck_changes_past_90_degrees_and_past_150(game, place, side):
    table = game("Ruffian 0510 N", f"Ballista {place} N")
    log = table("fire 2 1 3:1 --direct", to_hit=2)
    assert re.findall(r"from the (\w+)", log) == ([side] if side else [])


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("fire 1 1", "can't attack"),
        ("fire 1 0510 3", "its own hex"),
        ("fire 1 0507 3:1 --clear", "has no mines to clear"),
        ("fire 1 0506 5 --clear", "isn't the LRM that clears mines"),
        ("fire 1 0506 5", "only LRMs lay mines"),
        ("fire 1 0506 3", "needs Thunder rounds"),
        ("fire 1 4 1", "Small Laser (weapon 1, head) is out of range at 5 hexes: it reaches 3"),
        ("fire 1 4 2 --twist none", "Small Laser (weapon 2, centre torso, rear) can't bear"),
        ("fire 1 4 3:4", "has 3 ready tubes; you asked for 4. Launch 1 to 3."),
        ("fire 1 4 5 --modifier 7", "needs 13"),
        ("fire 1 4 3 --spotter 2", "can itself see"),
        ("fire 1 4 3 --spotter-moved run", "Only indirect fire has a spotter"),
        ("fire 1 4 3 --to-hit 8 --gunnery 0", "would do nothing"),
        ("fire 1 4 3 --light-woods 1 --heavy-woods 2", "blocks sight"),
        ("fire 1 4 3 --modifier -101", "-100 to 100"),
        ("fire 2 4 5", "only fires at missiles"),
        ("fire 3 0506 2:1:thunder --target-moved 3", "on a hex"),
        ("fire 3 4 2:1:thunder", "attack a hex"),
        ("fire 3 0506 2:1 --clear", "isn't the LRM that clears mines"),
        ("ams 1 off", "has no AMS"),
        ("move 1 --steps F", "phase is over"),
    ],
)
def test_an_order_that_the_rules_forbid_is_refused_with_its_reason(game, order, reason):
    table = game("Ballista 0510 N, Bulwark 0610 N, Onager 0410 N", "Ruffian 0505 S")
    table.all("set game mines.0506 5", "next")
    assert reason in table.refused(order)


def test_a_weapon_that_has_fired_is_not_called_jammed_for_anothers_jam(game):
    table = game("Millipede 0510 N")
    table.set(1, "jammed.4 yes")
    table("fire 1 2 1", to_hit=2)
    assert "each fires once a turn" in table.refused("fire 1 2 1")
    assert "is jammed" in table.refused("fire 1 2 4")


def test_a_shot_is_announced_with_its_number_and_its_rounds_if_there_is_a_choice(game):
    table = game("Millipede 0510 N")
    table("fire 1 2 1 2:1 4:2 5:srm --declare")
    assert [line.partition(": ")[2] for line in table.state["declared"]] == [
        "Medium Laser (centre torso)",
        "LRM-10/6 (left torso): 1 missile",
        "Ultra AC/5 (right torso): 2 shots",
        "MML-5 (right torso), SRM",
    ]


def test_declared_fire_keeps_its_rounds_from_another_launcher(game):
    table = game("Ballista 0510 N", "Ruffian 0502 S")
    table.set(1, *(f"ammo.{n} {4 * (n == 1)}" for n in range(1, 7)))
    table("fire 1 2 3:3 --declare")
    assert "you asked for 2" in table.refused("fire 1 2 4:2")
    table("resolve", to_hit="2,2,2")
    assert "0 left" in table("fire 1 2 4:1", to_hit=2)


def test_missiles_come_from_the_emptiest_bin_first(game):
    table = game("Ballista 0510 N", "Ruffian 0502 S")
    table.set(1, "ammo.2 4", "ammo.3 0", "ammo.5 2")
    table("fire 1 2 3:3", to_hit="2,2,2")
    assert [row["left"] for row in table.unit("1")["bins"]] == [6, 3, 0, 6, 0, 6]


def test_weapons_in_the_legs_neither_twist_nor_fire_over_cover(game, tmp_path):
    rebuild(tmp_path, "Ballista", {"Right Leg": [*LEG, "Medium Laser"]})
    table = game("Custom.mtf 0510 N", "Ruffian 0711 S, Onager 0507 S", {"0509": 1})
    assert "can't bear" in table.refused("fire 1 2 7 --twist right")
    assert "behind cover" in table.refused("fire 1 3 7")


@pytest.mark.parametrize(
    ("place", "weapon", "twist"), [("0311", 1, -1), ("0711", 1, 1), ("0711", 6, 0), ("0512", 5, -1)]
)
def test_a_torso_twists_only_as_far_as_the_weapons_named_need(game, place, weapon, twist):
    table = game("Ballista 0510 N", f"Ruffian {place} S")
    table(f"fire 1 2 {weapon}", to_hit=2)
    assert table.unit("1")["twist"] == twist


@pytest.mark.parametrize(("place", "modifier"), [("0509", "-2"), ("0508", "+1")])
def test_a_prone_target_is_easier_to_hit_only_from_the_next_hex(game, place, modifier):
    table = game("Ballista 0510 N", f"Ruffian {place} S")
    table.set(2, "prone yes")
    assert f"(gunnery 4, target prone {modifier})" in table("fire 1 2 5", to_hit=2)


def test_a_hex_is_a_target_of_its_own_whose_terrain_does_not_count(game):
    table = game("Onager 0520 N", "Ruffian 0513 S", {"0515": "woods:1", "0513": "woods:2"})
    assert "(gunnery 4, woods +1)" in table("fire 1 0513 2:1:thunder", to_hit=12)
    assert "secondary" not in table("fire 1 0513 4:1:thunder", to_hit=12)
    assert "secondary target +1" in table("fire 1 0514 6:1:thunder", to_hit=12)
    assert "woods +3, secondary target +1" in table("fire 1 2 3:1", to_hit=2)


def test_a_new_primary_target_demotes_only_that_mechs_earlier_fire(game):
    table = game("Ballista 0510 N, Bulwark 0509 S", "Ruffian 0508 S, Onager 0711 S")
    table.all("fire 2 4 1 --declare", "fire 1 4 6 --twist none --declare", "fire 1 3 5 --declare")
    assert table("resolve", to_hit="2,2,2").count("secondary") == 1


def test_a_second_target_is_secondary_whichever_of_them_is_listed_first(game):
    table = game("Ballista 0510 N", "Ruffian 0508 S, Onager 0609 S")
    table("fire 1 3 5", to_hit=2)
    assert "secondary target +1" in table("fire 1 2 6", to_hit=2)
    assert "secondary" not in table("fire 1 3 1", to_hit=2)


def test_a_targeting_computer_helps_a_laser_and_not_a_launcher(game):
    table = game("Squall 0510 N")
    assert "(gunnery 4, targeting computer -1)" in table("fire 1 2 3", to_hit=2)
    assert "(gunnery 4)" in table("fire 1 2 1:1", to_hit=2)


def test_each_arm_actuator_adds_what_the_rules_in_force_say(game):
    table = game(*THREE, options="--ruling to_hit.arm_actuator_hit=3")
    table.set(1, "slot.LA.2 hit", "slot.LA.3 hit")
    assert "(gunnery 4, arm actuators +6)" in table("fire 1 2 5", to_hit=2)


@pytest.mark.parametrize(("hill", "woods"), [(1, ", woods +1"), (2, "")])
def test_woods_stand_two_levels_above_their_ground(game, hill, woods):
    terrain = {"0510": hill, "0507": hill, "0509": (1, "woods:1")}
    table = game("Ballista 0510 N", "Ruffian 0507 S", terrain)
    assert f"(gunnery 4{woods})" in table("fire 1 2 5", to_hit=2)


def test_a_shoulder_hit_and_a_targeting_computer_both_count(game):
    table = game("Squall 0510 N")
    table.set(1, "slot.LA.1 hit")
    log = table("fire 1 2 4", to_hit=2)
    assert "needing 7 (gunnery 4, targeting computer -1, shoulder hit +4)" in log
