"""What a mech may fire at, and what its stance, its arms and its other targets add."""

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
