"""Punches, kicks and swung weapons."""

import pytest
from gaming import Table


@pytest.fixture
def game(cli, tmp_path):
    def start(blue="Bulwark 0510 N", red="Ballista 0509 S", terrain=()):
        return Table.set_up(cli, tmp_path, "mmcams", blue, red, terrain)

    return start


def test_each_arm_punches_for_a_tenth_of_the_tons_rounded_up(game):
    table = game()
    log = table("punch 1 2", to_hit="5,4", location=2)
    assert log.count("needing 5 (piloting 5)") == 2
    assert "9 points to the left torso" in log
    assert "already made" in table.refused("kick 1 2")


def test_a_kick_does_a_fifth_and_the_kicked_mech_pilots(game):
    table = game()
    assert "17 points to the left leg" in table("kick 1 2", to_hit=3, location=4)
    assert "Ballista BAL-2M pilots for being kicked: needs 5" in table("next", piloting=5)


@pytest.mark.parametrize(
    ("facing", "blow", "roll", "struck"),
    [
        ("S", "kick", 4, "front left leg"),
        ("N", "kick", 4, "rear left leg"),
        ("N", "punch", 1, "rear left leg"),
        ("NW", "punch", 4, "front left leg"),
        ("NW", "punch", 5, "rear left leg"),
        ("NE", "kick", 3, "front right leg"),
        ("NE", "kick", 4, "rear right leg"),
    ],
)
def test_a_blow_strikes_the_legs_of_a_quad_that_are_nearest(game, facing, blow, roll, struck):
    table = game(red=f"Millipede 0509 {facing}")
    assert f"to the {struck}" in table(f"{blow} 1 2 --limb left", to_hit=12, location=roll)


def test_a_missed_kick_makes_the_kicker_pilot(game):
    table = game()
    table("kick 1 2", to_hit=2)
    assert "Bulwark BLW-5A pilots for a missed kick" in table("next", piloting=5)


def test_a_blow_takes_movement_and_terrain_but_not_heat(game):
    table = game("Bulwark 0511 N", terrain={"0509": "woods:1"})
    table.all("set 1 heat 9", "move 1 0510")
    assert "(piloting 5, attacker walked +1, woods +1, kick -2)" in table("kick 1 2", to_hit=2)


def test_an_arm_whose_weapon_fired_cannot_punch(game):
    table = game()
    table("fire 1 2 PPC", to_hit=2)
    assert "already been used" in table.refused("punch 1 2 --limb left")
    assert "left arm" not in table("punch 1 2", to_hit=2)


def test_a_hit_actuator_adds_2_and_halves_the_damage(game):
    table = game()
    table("set 1 slot.LA.2 hit")
    assert "4 points" in table("punch 1 2 --limb left", to_hit=7, location=3)


def test_a_kick_from_a_level_up_lands_on_the_punch_table(game):
    assert "centre torso" in game(terrain={"0510": 1})("kick 1 2", to_hit=9, location=3)


def test_a_hatchet_swings_at_minus_1_on_the_full_table(game):
    assert "10 points to the centre" in game("Ruffian 0510 N")("swing 1 2", to_hit=4, location=7)


def test_a_quad_kicks_with_a_front_leg(game):
    assert "front left leg" in game("Millipede 0510 N")("kick 1 2", to_hit=2)


@pytest.mark.parametrize(
    ("blue", "terrain", "blow", "reason"),
    [
        ("Bulwark 0511 N", {}, "kick", "isn't in the next hex"),
        ("Bulwark 0510 S", {}, "punch", "out of its arc"),
        ("Bulwark 0510 N", {"0509": 1}, "kick", "too high or too low"),
        ("Bulwark 0510 N", {}, "swing", "no weapon that it can swing"),
        ("Millipede 0510 N", {}, "punch", "a quad has no arms"),
    ],
)
def test_a_blow_that_cannot_land_is_refused(game, blue, terrain, blow, reason):
    assert reason in game(blue, terrain=terrain).refused(f"{blow} 1 2")


def test_a_number_given_for_a_blow_on_a_map_is_logged_as_an_override(game):
    assert "Override: this attack has to-hit 9" in game()("kick 1 2 --to-hit 9", to_hit=2)


def test_next_passes_over_the_physical_phase_when_nobody_is_in_reach(game):
    assert "physical phase" in game().all("next", "next")
    assert "Turn 2, movement" in game("Bulwark 0512 N").all("next", "next")
