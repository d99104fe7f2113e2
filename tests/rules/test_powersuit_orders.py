"""Cover, targets and the order of play in the powersuit game."""

import re
from itertools import permutations

import pytest

CARBINE = "fire 1 2 'Beam Carbine'"


@pytest.mark.parametrize(
    ("terrain", "covered"),
    [
        ({}, False),
        ({"0507": "woods:2"}, False),
        ({"0509": 1}, True),
        ({"0510": "water:1"}, True),
        ({"0509": "building:1;bldg_elev:1"}, True),
        ({"0510": "building:1;bldg_elev:2"}, True),
    ],
)
def test_the_map_and_its_buildings_give_partial_cover(suits, terrain, covered):
    assert ("-5" in suits(terrain=terrain)(CARBINE, attack=1, defence=9)) == covered


@pytest.mark.parametrize(("hill", "wood"), [("0609", "0610"), ("0610", "0609")])
def test_along_a_hex_edge_cover_is_worse_than_woods(suits, hill, wood):
    table = suits("Lancer 0510", "Porcupine 0710", {hill: 1, wood: "woods:2"})
    assert "-5" in table(CARBINE, attack=1, defence=9)


def test_fire_at_a_friend_has_to_say_so_and_is_logged(suits):
    table = suits("Lancer 0505, Hornet 0507")
    assert "on the same side" in table.refused(CARBINE)
    log = table(f"{CARBINE} --friendly", attack=1, defence=9)
    assert "Override: Lancer attacks Hornet, which is on its own side." in log


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("fire 1 1", "can't attack"),
        ("fire 1 2 1:6 3:6", "aren't linked"),
        ("fire 1 2 1:13", "13"),
        ("move 1 0510", "Porcupine is already there"),
        ("move 1 0511", "its 5 hexes"),
        ("reserve 1 3", "has 2 actions left"),
    ],
)
def test_an_order_that_the_rules_forbid_is_refused_with_its_reason(suits, order, reason):
    assert reason in suits().refused(order)


def test_a_unit_that_is_out_neither_acts_nor_blocks_nor_rolls_initiative(suits):
    table = suits("Lancer 0505, Hornet 0507")
    table.set(2, "out yes")
    assert "Hornet is out" in table.refused("move 2 0508")
    table("move 1 0507")
    assert "Hornet" not in table("end-turn", initiative="1,9")
    assert table.state["order"] == ["Porcupine", "Lancer"]


def test_acting_out_of_turn_is_an_override(suits):
    assert "Override: Porcupine acts before Lancer has finished" in suits()("reserve 2")


def test_units_that_tie_for_initiative_draw_lots_for_their_own_places(suits):
    rolls = "--roll initiative=3,9,1,1"
    units = ("Lancer 0505, Scout 0101", "Hornet 0510, Porcupine 0909")
    orders = {tuple(suits(*units, options=f"{rolls} --seed {n}").state["order"]) for n in range(8)}
    assert orders == {("Scout", *pair, "Porcupine") for pair in permutations(["Lancer", "Hornet"])}


def test_a_unit_that_a_zone_puts_out_stops_there(suits):
    table = suits("Lancer 0505, Hornet 0101")
    table("set game zone.0507 11")
    table("move 1 0509 --via 0507", location=2)
    assert (table.unit("1")["hex"], table.state["over"]) == ("0507", False)


def test_a_gun_spends_one_shot_a_burst_and_hits_up_to_its_burst(suits):
    table = suits("Hornet 0508")
    table.set(1, "kills.left-arm 0")
    assert "4 of 4" in table("fire 1 2 'Wasp Sting'", attack=9, defence=1, location="2,2,2,2")
    assert [weapon["left"] for weapon in table.unit("1")["weapons"][:2]] == [11, 12]


def test_a_defender_with_nothing_to_answer_with_is_not_asked(suits):
    table = suits(red="Hornet 0510")
    table.set(2, "ammo.3 0")
    assert table.json("fire 1 2 1:1", attack=9, defence=1)["question"]["moment"] == "after"
    table.all("undo", "set 2 ammo.1 0", "set 2 ammo.2 0")
    assert table.json("fire 1 2 1:1", attack=9, defence=1, location=2)["question"] is None


def test_too_few_counter_missiles_leave_no_zone(suits):
    table = suits()
    table("fire 1 2 1:6")
    table("defend --counter 3", attack=1, defence=9)
    assert table.state["zones"] == []


@pytest.mark.parametrize(
    ("terrain", "stated", "logged"),
    [
        (None, "--range 5 --partial-cover", ""),
        (None, "--range 5 --modifier -5", "this attack has modifier -5"),
        ({}, "--partial-cover --range 2", "this attack has range 2 and partial-cover"),
        ({"0507": 3}, "--direct --modifier -5", "the target is in plain sight, and this attack"),
    ],
)
def test_what_players_state_is_an_override_where_the_map_would_have_said(
    suits, terrain, stated, logged
):
    log = suits("Lancer", "Porcupine", None) if terrain is None else suits(terrain=terrain)
    log = log(f"{CARBINE} {stated}", attack=1, defence=9)
    assert (f"Override: {logged}" in log, "-5 = 10" in log) == (bool(logged), True)


def test_the_log_names_the_salvo_that_each_gun_fires_at(suits):
    table = suits(red="Hornet 0510")
    table("fire 1 2 1:6 2:6")
    table("defend", attack="9,9", defence="1,1")
    log = table("defend --guns --at 2,1", gun="1,1")
    assert re.findall(r"Gun (\d)\D+(\d)", log) == [("1", "2"), ("2", "1")]
