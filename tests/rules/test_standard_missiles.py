"""Missiles by the standard rules, and what an anti-missile system does to them."""

import re

import pytest
from gaming import refit


@pytest.fixture
def standard(game):
    return lambda blue, red="Bulwark", more="": game(blue, red, None, f"--standard {more}")


def test_an_ams_takes_4_off_the_strongest_flight_of_a_turn(standard):
    table = standard("Ruffian")
    log = table("fire 1 2 2 1 --range 3", to_hit="12,12", damage="7,7")
    weaker, stronger = log.split("SRM-6")[:2]
    assert ("7: 3 of 4" in weaker, "7 -4: 2 of 6" in stronger) == (True, True)
    assert "one flight a turn" in table("fire 1 2 3 --range 3", to_hit=2)
    assert (table.unit("2")["heat_this_turn"], table.unit("2")["bins"][3]["left"]) == (1, 11)


@pytest.mark.parametrize(("target", "hits"), [("Ballista", 6), ("Bulwark", 4)])
def test_a_streak_hits_with_all_its_missiles_or_as_a_roll_of_11_less_the_ams(
    standard, target, hits
):
    table = standard("Squall", target)
    assert "no lock" in table("fire 1 2 7 --range 3", to_hit=2)
    assert table.unit("1")["heat_this_turn"] == table.unit("2")["heat_this_turn"] == 0
    log = table("fire 1 2 6 --range 3", to_hit=12, location=",".join("7" * hits))
    assert log.count("2 points to") == hits


@pytest.mark.parametrize(("roll", "sticks"), [(3, False), (4, True)])
def test_an_ams_downs_a_narc_pod_on_1_to_3(standard, roll, sticks):
    log = standard("Harrier")("fire 1 2 2 --range 3", to_hit=12, ams=roll)
    assert f"AMS rolls {roll}: {'it gets through' if sticks else 'destroyed'}." in log
    assert ("It leaves a beacon" in log) == sticks


@pytest.mark.parametrize(("rounds", "hits"), [(12, 7), (2, 10)])
def test_a_1990s_ams_downs_a_missile_for_each_shot_that_it_spends(standard, rounds, hits):
    table = standard("Ballista", more="--ruling standard_ams=1990s")
    table.set(2, "ammo.4 0", f"ammo.5 {rounds}")
    assert f"{hits} of 20" in table("fire 1 2 3 --range 7", to_hit=12, ams_ammo=5, damage=7)
    assert table.unit("2")["bins"][4]["left"] == max(0, rounds - 5)


def test_an_ams_that_is_dry_or_destroyed_does_nothing(standard):
    table = standard("Ballista")
    table.set(2, "ammo.4 0", "ammo.5 0")
    assert "it has no ammunition" in table("fire 1 2 3 --range 7", to_hit=2)
    table.set(2, "ammo.4 1", "slot.RT.1 hit")
    assert "7: 12 of 20" in table("fire 1 2 4 --range 7", to_hit=12, damage=7)


def test_an_ams_that_is_switched_on_again_engages(standard):
    table = standard("Ballista")
    table.all("ams 2 off", "ams 2 on")
    assert "7 -4: 6 of 20" in table("fire 1 2 3 --range 7", to_hit=12, damage=7)


def test_two_ams_take_a_flight_each(standard, tmp_path):
    refit(tmp_path, "ISAntiMissileSystem", "ISAntiMissileSystem", "ISAMS Ammo")
    log = standard("Onager", "Custom.mtf")("fire 1 2 2 3 4 --range 7", to_hit="2,2,2")
    assert (log.count("The AMS engages"), log.count("one flight a turn")) == (2, 1)


def test_a_standard_thunder_flight_lays_its_whole_rack_with_one_roll(game):
    table = game("Onager 0520 N", options="--standard")
    table("fire 1 0512 2:thunder", to_hit=12)
    table("fire 1 0511 4:thunder 6:thunder", to_hit="12,12")
    assert table.state["minefields"] == {"0512": 15, "0511": 10}


@pytest.mark.parametrize(("shots", "jams_on"), [(2, 2), (3, 2), (4, 3), (5, 3), (6, 4)])
def test_a_rotary_jams_more_easily_the_faster_it_fires(standard, tmp_path, shots, jams_on):
    refit(tmp_path, *["ISRotaryAC5"] * 6, "ISRotaryAC5 Ammo")
    table = standard("Custom.mtf")
    assert "jams" not in table(f"fire 1 2 2:{shots} --range 9", to_hit=jams_on + 1)
    table("undo")
    assert "jams" in table(f"fire 1 2 2:{shots} --range 9", to_hit=jams_on)
    assert table.unit("1")["bins"][2]["left"] == 20 - shots


@pytest.mark.parametrize(("kind", "groups"), [("LRM", ["5", "3"]), ("SRM", ["2"] * 8)])
def test_a_launcher_that_players_invent_lands_as_its_kind_does_by_the_standard_rules(
    cli, tmp_path, kind, groups
):
    row = f'X-12 = {{ kind = "{kind}", size = 12, heat = 4, tubes = 4, per_ton = 10 }}'
    (tmp_path / "house.toml").write_text(f"[launchers]\n{row}\n")
    line = "mmcams fire X-12 --standard --to-hit 2 --roll damage=7 --rules"
    assert re.findall(r"(\d+) points to the", cli(line, tmp_path / "house.toml")) == groups


@pytest.mark.parametrize(("roll", "hits"), [(11, 7), (12, 8)])
def test_a_table_roll_of_12_is_read_from_its_own_row(standard, roll, hits):
    column = "missile_hits.20=[1,1,1,1,1,1,1,1,1,7,8]"
    table = standard("Ballista", "Onager", f"--ruling {column}")
    assert f"{hits} of 20" in table("fire 1 2 3 --range 7", to_hit=12, damage=roll)
