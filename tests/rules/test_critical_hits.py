"""Where critical hits land, and what a mech is built of."""

from gaming import rebuild, refit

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
