"""Heat from outside, and sinks that are out of the ordinary."""

import pytest
from gaming import LEG, rebuild, refit


@pytest.mark.parametrize(("rolls", "gained"), [("7,7", 14), ("8,7", 15), ("12,12", 15)])
def test_a_mech_takes_no_more_than_15_heat_a_turn_from_outside(game, tmp_path, rolls, gained):
    refit(tmp_path, "CLPlasmaCannon", "CLPlasmaCannon", "CLPlasmaCannonAmmo")
    table = game("Custom.mtf 0510 N")
    assert table("fire 1 2 2 3", to_hit="12,12", plasma=rolls).count("the target gains") == 2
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


@pytest.mark.parametrize(
    ("changes", "shed"), [([], 12), (["slot.LL.5 hit"], 10), (["prone yes"], 16)]
)
def test_in_shallow_water_only_the_sinks_that_are_under_it_shed_more(game, tmp_path, changes, shed):
    rebuild(tmp_path, "Harrier", {"Left Leg": [*LEG, "Heat Sink", "Heat Sink"]})
    table = game("Custom.mtf 0510 N", terrain={"0510": "water:1"})
    table.set(1, *changes, "heat 19")
    assert f"- {shed} shed" in table("end-turn")


@pytest.mark.parametrize(("hexes", "heat"), [(2, 3), (6, 3), (7, 4), (8, 4), (9, 5)])
def test_improved_jets_make_1_heat_for_two_hexes(game, tmp_path, hexes, heat):
    refit(tmp_path, *["Improved Jump Jet"] * 8)
    table = game("Custom.mtf", "Onager", None)
    table(f"move 1 --jump --hexes {hexes}")
    assert f"Custom RFN-1S: heat 0 + {heat} " in table("end-turn")


def test_a_mech_that_is_shut_down_makes_no_heat_of_its_own(game):
    table = game()
    table.set(1, "slot.CT.1 hit", "shutdown yes")
    assert "Ruffian RFN-1S: heat 0 + 0 " in table("end-turn")


@pytest.mark.parametrize(
    ("rounds", "blast"), [((2, 5, 3), 100), ((6, 1, 0), 120), ((1, 1, 1), 20), ((0, 0, 4), 80)]
)
def test_of_bins_that_hold_the_same_heat_sets_off_the_fullest(game, rounds, blast):
    table = game("Ballista 0510 N", "Onager 0505 S")
    table.set(1, *(f"ammo.{n} {left}" for n, left in enumerate((*rounds, 0, 0, 0), 1)))
    table("heat 1 43")
    assert f"explodes for {blast} points" in table("end-turn", shutdown=12, explosion=2)


def test_heat_sets_off_the_heavier_round_though_another_bin_holds_more(game):
    table = game("Bulwark 0510 N")
    table.set(1, "ammo.1 1", "ammo.2 1", "ammo.3 1")
    table("heat 1 45")
    assert "SRM-6 ammo explodes for 12 points" in table("end-turn", shutdown=12, explosion=2)


def test_an_unconscious_pilot_cannot_keep_a_hot_mech_running(game):
    table = game()
    table.set(1, "conscious no", "wounds 2")
    table("heat 1 34")
    log = table("end-turn", fall=1, location=7, consciousness=6)
    assert ("It shuts down" in log, "power holds" in log, "pilots" in log) == (True, False, False)
    assert "wakes on 7: rolls 6, and doesn't" in log


@pytest.mark.parametrize(("wounds", "needed"), [(0, 3), (1, 5), (2, 7), (3, 10), (4, 11)])
def test_each_wound_is_harder_to_stay_awake_for_and_to_wake_from(game, wounds, needed):
    table = game()
    table.set(1, f"wounds {wounds}")
    assert "knocked out" in table("damage 1 1 HD", consciousness=needed - 1)
    table("end-turn")
    assert f"wakes on {needed}: rolls {needed}, and does." in table(
        "end-turn", consciousness=needed
    )


def test_the_sixth_wound_kills(game):
    table = game()
    table.set(1, "wounds 5", "armour.LT 0")
    log = table("damage 1 1 LT", critical="8,2", slot=3)
    assert (log.count("takes wound"), "destroyed: pilot killed" in log) == (1, True)


def test_a_mech_that_has_lost_every_sink_sheds_nothing(game, tmp_path):
    rebuild(tmp_path, "Harrier", {}, heat_sinks="2 Single")
    table = game("Custom.mtf 0510 N")
    table.set(1, "slot.CT.11 hit", "slot.CT.12 hit", "heat 5")
    assert "heat 5 + 0 - 0 shed = 5" in table("end-turn")
