"""What the slots of a mech's file come to on its sheet."""

import pytest
from gaming import ARM, rebuild, refit

import salvo


@pytest.fixture
def sheet(tmp_path):
    def read(*slots, **lines):
        if slots or lines:
            refit(tmp_path, *slots, **lines)
        return salvo.load_unit(tmp_path / "Custom.mtf").to_dict()

    return read


@pytest.mark.parametrize(
    ("slot", "rounds", "left_out"),
    [
        ("IS Ammo MG - Full", 200, []),
        ("IS Machine Gun Ammo - Half", 100, []),
        ("ISMG Ammo (150)", 150, []),
        ("IS Ammo AC/20", 5, []),
        ("IS Ammo AC/2", 45, []),
        ("IS Ammo SRM-4 Inferno", 25, ["fired as standard rounds"]),
        ("IS Ammo SRM-4 Thunder", 25, ["fired as standard rounds"]),
    ],
)
def test_a_bin_holds_what_its_name_says(sheet, slot, rounds, left_out):
    read = sheet(slot)
    assert read["bins"][-1]["left"] == rounds
    assert [entry["note"] for entry in read["not_modelled"]] == left_out


@pytest.mark.parametrize(
    ("slot", "name", "kind"),
    [
        ("Medium Laser (armored)", "Armoured components", "equipment"),
        ("Death Ray Cannon", "Death Ray Cannon", "weapon"),
        ("Death Ray Cannon Ammo", "Death Ray Cannon Ammo", "equipment"),
        ("Coffee Maker", "Coffee Maker", "equipment"),
    ],
)
def test_what_is_left_out_is_named_once_as_a_weapon_or_as_equipment(sheet, slot, name, kind):
    assert sheet(slot, slot)["not_modelled"] == [{"name": name, "kind": kind}]


@pytest.mark.parametrize(("arm", "torso", "cannon"), [(8, 2, 1), (8, 12, 2), (0, 10, 1)])
def test_a_split_weapon_is_told_from_a_whole_one_next_to_it(tmp_path, sheet, arm, torso, cannon):
    slots = {
        "Right Arm": [*ARM, *["Autocannon/20"] * arm],
        "Right Torso": ["Autocannon/20"] * torso,
    }
    rebuild(tmp_path, "Ruffian", slots)
    assert [w["name"] for w in sheet()["weapons"]].count("AC/20") == cannon


def test_an_artemis_in_the_head_serves_a_launcher_in_the_centre_torso(game, tmp_path):
    centre = [*["Fusion Engine"] * 3, *["Gyro"] * 4, *["Fusion Engine"] * 3, "LRM 5"]
    head = ["Life Support", "Sensors", "Cockpit", "ISArtemisIV", "Sensors", "Life Support"]
    rebuild(tmp_path, "Onager", {"Center Torso": centre, "Head": head})
    table = game("Custom.mtf 0512 N")
    table.set(1, "load.4 artemis")
    assert "Artemis gives +2" in table("fire 1 2 1:1:artemis", to_hit=2)
    assert "Artemis gives" not in table("fire 1 2 4:1:artemis", to_hit=2)


def test_a_rocket_launcher_fires_once(game, tmp_path):
    refit(tmp_path, "ISRocketLauncher10")
    table = game("Custom.mtf 0510 N")
    table("fire 1 2 2", to_hit=2)
    table("end-turn")
    assert "no ammunition" in table.refused("fire 1 2 2")


@pytest.mark.parametrize(
    ("load", "reason"),
    [
        ("load thunder", "has no bin that takes Thunder rounds"),
        ("load.SRK-2 narc", "has no bin among 'SRK-2' that takes Narc rounds"),
        ("load.LRM-5 narc", "Its bins hold SRM-6, SRK-2, SRM-2 and SRM-4."),
    ],
)
def test_a_bin_is_loaded_only_with_rounds_that_it_takes(game, load, reason):
    assert reason in game().refused(f"set 1 {load}")


def test_a_bin_that_is_reloaded_has_spent_as_many_rounds(game):
    table = game()
    table.set(1, "ammo.1 4", "load.1 narc")
    assert [row["left"] for row in table.unit("1")["bins"]] == [4, 50, 50, 25]


@pytest.mark.parametrize(("tons", "plays"), [(100, True), (105, False)])
def test_a_mech_of_up_to_100_tons_plays(sheet, tons, plays):
    assert (sheet(mass=tons)["not_modelled"] == []) == plays


def test_a_quad_has_a_legs_structure_on_all_four():
    locations = salvo.load_unit("Millipede").to_dict()["locations"]
    assert [row["structure"][1] for row in locations] == [3, 21, 15, 15, 15, 15, 15, 15]


def test_a_mech_that_joins_late_stands_square_and_fresh(game):
    table = game()
    table("join Harrier Red --hex 0909")
    fresh = ("twist", "heat", "heat_this_turn", "hexes_moved", "wounds")
    assert [table.unit("3")[key] for key in fresh] == [0] * len(fresh)


def test_a_mech_that_joins_late_has_all_its_mp_and_no_more(game):
    table = game("Ruffian", "Onager", None)
    table("join Harrier Red")
    assert "That takes 10 MP, and Harrier HRR-3N has 9" in table.refused("move 3 --hexes 10")


@pytest.mark.parametrize(("slot", "tons"), [("ISSRM4OS", 2.5), ("ISSRM4IOS", 1.5)])
def test_a_single_round_adds_half_a_ton_and_the_improved_kind_saves_it(tmp_path, slot, tons):
    refit(tmp_path, slot)
    odds = salvo.MmcamsAttack("SRM-4 (OS)", attacker=tmp_path / "Custom.mtf", to_hit=2).odds()
    assert odds.damage.mean / odds.damage_per_launcher_ton == tons


def test_a_superheavy_fits_a_weapon_in_half_its_slots_rounded_up(sheet):
    weapons = sheet(*["ISPPC"] * 4, mass=150)["weapons"]
    assert [weapon["name"] for weapon in weapons].count("PPC") == 2


def test_only_guided_launchers_take_special_rounds(game):
    assert "takes Narc rounds" in game("Millipede 0510 N").refused("set 1 load.4 narc")


def test_an_artemis_with_no_launcher_beside_it_does_not_serve_another_torso(game, tmp_path):
    rebuild(tmp_path, "Ballista", {"Right Arm": [*ARM, "ISArtemisIV"]})
    table = game("Custom.mtf 0512 N")
    table.set(1, "load artemis")
    assert "Artemis gives" not in table("fire 1 2 3:1 4:1", to_hit="2,2")


def test_a_slot_marked_clan_is_a_clan_weapon_on_any_mech(sheet):
    assert "Clan ER Medium Laser" in [w["name"] for w in sheet("Clan ER Medium Laser")["weapons"]]
