"""Every family of weapon that MMCAMS leaves alone, fired in a game."""

import re

import pytest
from gaming import Table, refit


@pytest.fixture
def armed(cli, tmp_path):
    def start(weapon, slots, *more, target="Ballista"):
        refit(tmp_path, *[weapon] * slots, *more)
        return Table.set_up(cli, tmp_path, "mmcams", "Custom.mtf", target, None)

    return start


def groups(log):
    return [int(points) for points in re.findall(r"(\d+) points? to the", log)]


@pytest.mark.parametrize(
    ("weapon", "slots", "ammunition", "mode", "distance", "needed", "heat", "hits"),
    [
        ("Large Laser", 2, "", "", 6, 6, 8, [8]),
        ("ISERLargeLaser", 2, "", "", 19, 8, 12, [8]),
        ("ISMediumPulseLaser", 1, "", "", 2, 2, 4, [6]),
        ("CLHeavyMediumLaser", 2, "", "", 3, 5, 7, [10]),
        ("ISPPC", 3, "", "", 2, 6, 10, [10]),
        ("ISSNPPC", 2, "", "", 14, 8, 10, [5]),
        ("Autocannon/20", 10, "IS Ammo AC/20", "", 3, 4, 7, [20]),
        ("Light AC/5", 2, "IS Ammo LAC/5", "", 5, 4, 1, [5]),
        ("ISLBXAC10", 6, "IS LB 10-X AC Ammo", "", 6, 4, 2, [10]),
        ("ISLBXAC10", 6, "IS LB 10-X Cluster Ammo", "", 6, 3, 2, [1] * 6),
        ("ISUltraAC5", 5, "IS Ultra AC/5 Ammo", ":2", 6, 4, 2, [5]),
        ("ISRotaryAC5", 6, "ISRotaryAC5 Ammo", ":6", 5, 4, 6, [5] * 4),
        ("ISGaussRifle", 7, "IS Gauss Ammo", "", 22, 8, 1, [15]),
        ("ISHeavyGaussRifle", 11, "ISHeavyGauss Ammo", "", 13, 6, 2, [20]),
        ("Machine Gun", 1, "IS Ammo MG - Full", "", 1, 4, 0, [2]),
        ("Flamer", 1, "", "", 1, 4, 3, [2]),
        ("ISMRM20", 3, "IS MRM 20 Ammo", "", 3, 5, 6, [5, 5, 2]),
        ("ISMML5", 3, "IS Ammo MML-5 LRM", "", 7, 4, 3, [3]),
        ("ISMML5", 3, "IS Ammo MML-5 SRM", "", 3, 4, 3, [2, 2, 2]),
        ("CLATM6", 3, "Clan Ammo ATM-6", "", 5, 4, 4, [5, 5]),
        ("CLATM6", 3, "Clan Ammo ATM-6 HE", "", 3, 4, 4, [5, 5, 5]),
        ("CLATM6", 3, "Clan Ammo ATM-6 ER", "", 27, 8, 4, [5]),
        ("CLHAG20", 6, "HAG/20 Ammo", "", 8, 4, 4, [5, 5, 5, 1]),
        ("CLHAG20", 6, "HAG/20 Ammo", "", 24, 8, 4, [5, 5, 2]),
        ("ISRocketLauncher10", 1, "", "", 5, 5, 3, [5, 1]),
        ("CLStreakLRM10", 2, "Clan Streak LRM 10 Ammo", "", 7, 4, 4, [5, 5]),
        ("ISThunderbolt10", 2, "ISThunderbolt10 Ammo", "", 6, 4, 5, [10]),
        ("ISThunderbolt10", 2, "ISThunderbolt10 Ammo", "", 5, 5, 5, [5]),
    ],
)
def test_a_weapon_has_its_number_its_heat_and_its_groups_on_a_table_roll_of_7(
    armed, weapon, slots, ammunition, mode, distance, needed, heat, hits
):
    table = armed(weapon, slots, *[ammunition] * bool(ammunition))
    dice = ["--roll=to-hit=11", "--roll=damage=7", "--roll=location=7,7,7,8,8,8"]
    log = table.cli("game fire", table.path, 1, 2, f"2{mode}", f"--range={distance}", *dice)
    assert f"needing {needed} " in log
    assert groups(log) == hits
    assert table.unit("1")["heat_this_turn"] == heat


def test_an_ultra_jams_for_good_on_a_2_at_double_rate(armed):
    table = armed("ISUltraAC5", 5, "IS Ultra AC/5 Ammo")
    assert "jams" not in table("fire 1 2 2:1 --range 6", to_hit=2)
    table("end-turn")
    assert "jams" in table("fire 1 2 2:2 --range 6", to_hit=2)
    table("end-turn")
    assert "is jammed" in table.refused("fire 1 2 2 --range 6")
    assert "no jam that it can clear" in table.refused("unjam 1")


def test_a_rotary_is_cleared_in_place_of_a_turns_fire(armed):
    table = armed("ISRotaryAC5", 6, "ISRotaryAC5 Ammo")
    assert "jams" in table("fire 1 2 2:6 --range 9", to_hit=4)
    table("end-turn")
    assert "on 7: rolls 7, and does" in table("unjam 1", unjam=7)
    assert "is clearing a jam" in table.refused("fire 1 2 --range 3")


def test_plasma_and_flamers_heat_the_target(armed):
    table = armed("ISPlasmaRifle", 2, "ISPlasmaRifleAmmo", "Flamer")
    table("fire 1 2 2 3:heat --range 1", to_hit="9,9", location=7, plasma=5)
    assert "Ballista BAL-2M: heat 0 + 7 " in table("end-turn")


@pytest.mark.rule("M20")
def test_a_one_shot_launcher_fires_once_by_the_standard_rules(armed):
    table = armed("ISSRM4OS", 1)
    assert "keeps its standard rules" in table("fire 1 2 2 --range 3", to_hit=2)
    table("end-turn")
    assert "no ammunition" in table.refused("fire 1 2 2 --range 3")


def test_a_laser_ams_spends_heat_and_no_ammunition(armed):
    table = armed("ISLaserAntiMissileSystem", 2)
    table("fire 2 1 LRM-20:1 --range 7", ams=12)
    assert table.unit("1")["heat_this_turn"] == 7


def test_a_gauss_rifle_explodes_for_20(armed):
    table = armed("ISGaussRifle", 7, "IS Gauss Ammo")
    assert "explodes for 20" in table("damage 1 17 RT", critical=8, slot=1)


def test_a_targeting_computer_helps_direct_fire_until_it_is_hit(armed):
    table = armed("Flamer", 1, target="Squall")
    log = table("fire 2 1 3 1:1 --range 5", to_hit="2,2")
    assert log.count("targeting computer -1") == 1
    table("set 2 slot.LT.7 hit")
    assert "targeting" not in table("fire 2 1 5 --range 5", to_hit=2)


def test_a_standard_game_fires_one_shot_a_launcher(cli, tmp_path):
    table = Table.set_up(cli, tmp_path, "mmcams", "Ballista", "Bulwark", None, "--standard")
    log = table("fire 1 2 LRM-20 --range 7", to_hit=4, damage=11, location="7,7,7")
    assert groups(log) == [5, 5, 2]
