"""Cover and friends in the powersuit game."""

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
