"""Where critical hits land, and what a mech is built of."""

import pytest
from gaming import ARM, rebuild, refit

import salvo


def slots_hit(table, code):
    return [slot["slot"] for slot in table.location("1", code)["slots"] if slot["hit"]]


def test_a_slot_is_one_d6_for_the_half_and_one_for_the_place_in_it(game):
    table = game()
    table("damage 1 23 CT", critical=10, half="3,4", slot="2,5")
    assert slots_hit(table, "CT") == [2, 11]


def test_an_empty_slot_is_rolled_again_with_both_dice(game):
    table = game()
    table("damage 1 23 CT", critical=8, half="6,1", slot="6,1")
    assert slots_hit(table, "CT") == [1]


def test_a_location_with_only_its_upper_slots_filled_takes_no_roll_for_the_half(game):
    events = game().json("damage 1 15 LA", critical=8)["events"]
    rolls = [roll for event in events for roll in event["rolls"] if not roll["typed"]]
    assert [(roll["purpose"], roll["value"] <= 6) for roll in rolls] == [("slot", True)]


def test_criticals_beyond_the_last_slot_of_a_location_are_lost(game, tmp_path):
    refit(tmp_path, "Medium Laser")
    table = game("Custom.mtf 0510 N")
    table("damage 1 17 RT", critical=12, slot=1)
    table("damage 1 1 RT", critical=8)
    assert (slots_hit(table, "RT"), slots_hit(table, "CT")) == ([1], [])


def test_criticals_pass_inward_from_a_location_emptied_in_an_earlier_phase(game, tmp_path):
    refit(tmp_path, "Medium Laser")
    table = game("Custom.mtf 0510 N")
    table("damage 1 17 RT", critical=8, slot=1)
    table("next")
    table("damage 1 1 RT", critical=8, half=4, slot=5)
    assert slots_hit(table, "CT") == [11]


def test_a_torso_that_was_built_empty_passes_all_three_criticals_inward(game, tmp_path):
    refit(tmp_path, "ISCASE")
    table = game("Custom.mtf 0510 N")
    table("damage 1 17 RT", critical=12, half="1,1,4", slot="1,2,5")
    assert slots_hit(table, "CT") == [1, 2, 11]


def test_a_critical_through_armour_is_lost_with_a_torso_destroyed_in_this_phase(game, tmp_path):
    refit(tmp_path)
    table = game("Custom.mtf 0510 N")
    table.all("set 1 armour.RT 0", "damage 1 12 RT")
    log = table("damage 1 5 --side right", location=2)
    assert "5 points pass on to the centre torso" in log
    assert "Critical" not in log


def test_a_critical_through_armour_goes_inward_from_a_torso_lost_earlier(game):
    table = game()
    table("set 1 structure.RT 0")
    table("damage 1 5 --side right", location=2, critical=8, half=4, slot=5)
    assert slots_hit(table, "CT") == [11]


def test_armour_that_case_ii_blows_out_does_not_count_towards_twenty_damage(game):
    table = game("Bulwark 0510 N")
    table.set(1, "armour.RT 10")
    log = table("damage 1 11 RT", critical="8,2", half=1, slot=2, consciousness="12,12")
    assert "Rear armour 9 to 0" in log
    assert "pilots" not in table("next")


def test_a_frankenmek_takes_a_locations_structure_from_its_donor(tmp_path):
    rebuild(tmp_path, "Ruffian", {}, config="Biped FrankenMek", LA_structure=20, RL_structure=100)
    locations = salvo.load_unit(tmp_path / "Custom.mtf").to_dict()["locations"]
    structure = {row["code"]: row["structure"][1] for row in locations}
    assert [structure[code] for code in ("LA", "RA", "LL", "RL")] == [3, 8, 12, 21]


@pytest.mark.parametrize(("roll", "hits"), [(7, 0), (8, 1), (9, 1), (10, 2), (11, 2), (12, 3)])
def test_a_critical_roll_gives_up_to_three_hits(game, roll, hits):
    table = game()
    slots = {"slot": ",".join(["1", "2", "11"][:hits])} if hits else {}
    table("damage 1 23 CT", critical=roll, **slots)
    assert len(slots_hit(table, "CT")) == hits


@pytest.mark.parametrize(("armour", "left"), [(14, 7), (15, 7), (3, 1)])
def test_case_ii_in_a_limb_blows_out_half_its_armour(game, tmp_path, armour, left):
    arm = [*ARM, "IS Ammo SRM-6", "ISCASEII"]
    rebuild(tmp_path, "Ruffian", {"Right Arm": arm}, ra_armor=armour)
    table = game("Custom.mtf 0510 N")
    table.set(1, "ammo.1 0", "ammo.3 0", "ammo.4 0", "ammo.2 0")
    table("heat 1 39")
    log = table("end-turn", shutdown=12, explosion=2, critical=2, consciousness="12,12")
    assert f"CASE II vents the other {179 - armour + left} points" in log
    arm = table.location("1", "RA")
    assert (arm["armour"][0], arm["structure"][0]) == (left, 7)


def test_a_location_that_a_hit_destroys_rolls_criticals_only_if_something_could_explode(game):
    table = game()
    assert "Critical" not in table("damage 1 22 LA")
    assert "explodes for 180" in table("damage 1 28 LT", critical=8, slot=3)


def test_a_rotary_autocannon_explodes_only_while_it_is_jammed(game, tmp_path):
    refit(tmp_path, *["ISRotaryAC5"] * 6)
    table = game("Custom.mtf 0510 N")
    assert "explodes" not in table("damage 1 17 RT", critical=8, slot=1)
    table.all("undo", "set 1 jammed.2 yes")
    assert "explodes for 5" in table("damage 1 17 RT", critical="8,2", slot=1)


def test_a_gauss_rifle_explodes_once(game, tmp_path):
    refit(tmp_path, *["ISGaussRifle"] * 7)
    table = game("Custom.mtf 0510 N")
    table.set(1, "slot.RT.1 hit")
    assert "explodes" not in table("damage 1 17 RT", critical=8, slot=2)


@pytest.mark.parametrize(
    ("unit", "earlier", "hit", "rolls", "fate"),
    [
        ("Ruffian", "armour.HD 0", "1 HD", {"critical": 8, "slot": 3}, "cockpit hit"),
        ("Ruffian", "armour.HD 0", "1 HD", {"critical": 12}, "head lost"),
        ("Ruffian", "armour.CT 0", "16 CT", {}, "centre torso lost"),
        ("Squall", "slot.CT.1 hit", "32 RT", {"critical": 2}, "engine wrecked"),
        ("Harrier", "armour.LT 0", "1 LT", {"critical": 8, "slot": 3}, "ammunition explosion"),
    ],
)
def test_a_mech_is_destroyed_by_the_first_thing_that_ends_it(game, unit, earlier, hit, rolls, fate):
    table = game(f"{unit} 0510 N")
    table.set(1, earlier)
    assert f"is destroyed: {fate}." in table(f"damage 1 {hit}", **rolls)


def test_a_weapon_that_is_hit_fires_until_the_phase_ends(game):
    table = game()
    table("next")
    table("damage 1 15 LA", critical=8, slot=6)
    table("fire 1 2 5", to_hit=2)
    table("end-turn")
    assert "is destroyed" in table.refused("fire 1 2 5")
    table("fire 1 2 4:1", to_hit=2)


@pytest.mark.parametrize("slot", ["RT.1", "RA.12"])
def test_a_split_weapon_is_destroyed_by_a_hit_to_either_part(game, tmp_path, slot):
    arm, torso = [*ARM, *["Autocannon/20"] * 8], [*["Autocannon/20"] * 2, "IS Ammo AC/20"]
    rebuild(tmp_path, "Ruffian", {"Right Arm": arm, "Right Torso": torso})
    table = game("Custom.mtf 0510 N")
    table.set(1, f"slot.{slot} hit")
    assert "is destroyed" in table.refused("fire 1 2 AC/20")


@pytest.mark.parametrize(
    ("changes", "out"),
    [
        ([], False),
        (["slot.RA.5 hit", "slot.HD.4 hit"], False),
        (["slot.RA.5 hit", "slot.HD.4 hit", "ammo.1 0"], True),
        (["slot.RA.5 hit", "slot.HD.4 hit", "slot.LT.1 hit"], True),
        (["structure.LA 0"], False),
        (["structure.LA 0", "prone yes"], True),
    ],
)
def test_a_mech_that_cannot_move_fights_on_while_it_can_fire(game, changes, out):
    table = game("Harrier 0510 N")
    table.set(1, "slot.LL.1 hit", "slot.RL.1 hit", *changes)
    assert ("can no longer fight" in table("next")) == out


@pytest.mark.parametrize(("gyro_hits", "out"), [("4", False), ("45", True)])
def test_a_blind_mech_fights_on_while_it_can_get_up(game, gyro_hits, out):
    table = game()
    table.set(1, *(f"slot.CT.{n} hit" for n in gyro_hits), "slot.HD.2 hit", "slot.HD.5 hit")
    table.set(1, "prone yes")
    assert ("can no longer fight" in table("next")) == out


@pytest.mark.parametrize(("wounds", "fate"), [(5, None), (6, "pilot killed")])
def test_a_pilot_lives_through_five_wounds(game, wounds, fate):
    table = game()
    table.set(1, f"wounds {wounds}")
    assert table.unit("1")["destroyed"] == fate


@pytest.mark.parametrize("roll", range(2, 8))
def test_a_critical_roll_under_8_does_nothing(game, roll):
    assert f"Critical roll {roll}: none." in game()("damage 1 23 CT", critical=roll)


def test_case_ii_in_a_torso_sends_all_but_one_point_to_the_rear_armour(game):
    table = game("Bulwark 0510 N")
    table.set(1, "armour.RT 0", "ammo.4 3")
    assert "Rear armour 9 to 4" in table("damage 1 1 RT", critical="8,2", slot=2)


def test_an_explosion_in_a_torso_that_the_hit_had_already_gutted_is_what_ends_the_mech(game):
    table = game("Squall 0510 N")
    table.set(1, "slot.CT.1 hit")
    assert "destroyed: ammunition explosion" in table("damage 1 32 LT", critical=8, slot=5)
