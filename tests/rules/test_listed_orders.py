"""The orders that a game lists, against what the rules allow."""

import random

import pytest

import salvo

COMPASS = ["N", "NE", "SE", "S", "SW", "NW"]
COSTS = {"": 1, "rough:1": 2, "woods:1": 2, "woods:2": 3, "water:1": 2, "water:2": 4}


def listed(table, verb, unit="1"):
    orders = [order.to_dict() for order in salvo.Game(table.path).show().orders(unit)]
    return [order for order in orders if order["verb"] == verb]


def neighbour(place, direction):
    column, row = int(place[:2]), int(place[2:])
    up = column % 2
    across, down = [(0, -1), (1, -up), (1, 1 - up), (0, 1), (-1, 1 - up), (-1, -up)][direction % 6]
    return f"{column + across:02}{row + down:02}"


def by_trial(ground, start, points, running):
    """Return each hex and facing that some sequence of steps gets to."""

    def floor(place):
        level, kind = ground[place]
        return level - (int(kind[-1]) if "water" in kind else 0)

    found = [{(start, 0)}, *(set() for _ in range(points + 6))]
    for spent in range(points):
        for place, facing in found[spent]:
            found[spent + 1] |= {(place, (facing + 1) % 6), (place, (facing - 1) % 6)}
            for back in (False, True):
                there = neighbour(place, facing + 3 * back)
                if there not in ground:
                    continue
                climb, kind = abs(floor(there) - floor(place)), ground[there][1]
                if climb <= (0 if back else 2) and not (running and (back or "water" in kind)):
                    found[spent + climb + COSTS[kind]].add((there, facing))
    return {(place, COMPASS[facing]) for place, facing in set().union(*found[: points + 1])}


@pytest.mark.parametrize("seed", range(3))
def test_a_mech_is_offered_every_place_that_it_can_walk_or_run_to(game, seed):
    luck = random.Random(seed)
    ground = {
        f"{column:02}{row:02}": (luck.choice([0, 0, 0, 0, 1, 3]), luck.choice([*COSTS, *[""] * 9]))
        for column in range(1, 13)
        for row in range(1, 25)
    }
    ground |= dict.fromkeys(("0412", "0411", "0413", "0512"), (0, ""))
    moves = listed(game("Harrier 0412 N", "Onager 0512 S", ground), "move")
    del ground["0512"]
    for gait, points in (("walk", 6), ("run", 9)):
        offered = {(move["to"], move["facing"]) for move in moves if move.get("gait") == gait}
        assert offered == by_trial(ground, "0412", points, gait == "run") - {("0412", "N")}


def test_a_jump_is_offered_to_every_free_hex_in_reach_in_every_facing(game):
    moves = listed(game("Ruffian 0612 N", "Onager 0611 S", {"0613": "impassable:1"}), "move")
    assert len([move for move in moves if move.get("gait") == "jump"]) == 6 * (90 - 2)


def test_with_no_map_each_gait_is_offered_for_as_many_hexes_as_it_has_mp(game):
    moves = listed(game("Ruffian", "Onager", None), "move")
    assert [(move.get("gait"), move.get("hexes", 0)) for move in moves] == [
        (None, 0),
        *(("walk", hexes) for hexes in range(6)),
        *(("run", hexes) for hexes in range(9)),
        *(("jump", hexes) for hexes in range(1, 6)),
    ]


def test_a_prone_mech_is_offered_only_to_stay_or_to_stand_in_any_facing(game):
    table = game()
    assert listed(table, "stand") == []
    table.set(1, "prone yes")
    assert [order["facing"] for order in listed(table, "stand")] == COMPASS
    assert len(listed(table, "move")) == 1


def test_fire_is_offered_for_each_twist_that_bears_and_each_number_of_tubes(game):
    table = game("Ballista 0510 N, Harrier 0509 N", "Ruffian 1107 S")
    table("next")
    offered = [(o["target"], o["twist"], *o["weapons"]) for o in listed(table, "fire")]
    weapons = [f"{launcher}:{tubes}" for launcher in "34" for tubes in "123"] + ["5", "6"]
    ahead = [("3", twist, weapon) for twist in ("none", "right") for weapon in weapons]
    assert sorted(offered) == [("3", "left", "6"), *ahead]
    table("fire 1 3 3:1 --twist right", to_hit=2)
    offered = [(o["twist"], *o["weapons"]) for o in listed(table, "fire")]
    assert offered == [("right", weapon) for weapon in weapons[3:]]


def test_either_side_is_offered_its_enemies_as_targets(game):
    table = game("Ruffian 0506 N, Harrier 0605 N", "Ballista 0505 S, Onager 0507 N")
    for verb in ("fire", "strike"):
        table("next")
        assert {order["target"] for order in listed(table, verb, "3")} == {"1", "2"}


def test_with_no_map_fire_is_offered_at_every_range_that_a_weapon_has(game):
    table = game("Ballista", "Ruffian", None)
    table("next")
    orders = listed(table, "fire")
    for weapon, target, reach in (("5", "2", 9), ("3:1", "2", 21), ("3:1", "hex", 21)):
        chosen = [o for o in orders if (o["weapons"][0], o["target"]) == (weapon, target)]
        assert [order["range"] for order in chosen] == list(range(1, reach + 1))
    assert all(order.get("clear", False) == (order["target"] == "hex") for order in orders)


def test_a_hex_is_offered_to_thunder_rounds_and_a_minefield_to_an_lrm_20(game):
    table = game("Ballista 0520 N, Onager 0620 N", "Ruffian 0101 S")
    table.all("set game mines.0510 5", "next")
    assert {o["target"] for o in listed(table, "fire") if o.get("clear")} == {"0510"}
    at_hexes = [order for order in listed(table, "fire", "2") if order["target"] != "3"]
    assert {"0510", "0601"} <= {order["target"] for order in at_hexes}
    assert all("Thunder" in o["weapons"][0] and not o.get("clear") for o in at_hexes)


def test_a_punch_is_offered_with_either_arm_or_both_and_other_blows_with_one_limb(game):
    table = game("Ruffian 0506 N, Harrier 0605 N")
    table.all("next", "next")
    assert table("orders 1").splitlines() == [
        *("punch 1 3 --limb left", "punch 1 3 --limb right", "punch 1 3"),
        *("kick 1 3 --limb left", "kick 1 3 --limb right", "swing 1 3 --limb right", "pass 1"),
    ]


def test_the_table_is_offered_to_resolve_only_while_fire_is_declared(game):
    table = game()
    assert (len(listed(table, "resolve", None)), len(listed(table, "next", None))) == (0, 1)
    table("fire 1 2 5 --declare")
    assert len(listed(table, "resolve", None)) == 1


def test_a_suit_is_offered_every_free_hex_within_its_move(suits):
    table = suits("Lancer 0612", "Porcupine 0610", {"0617": "impassable:1"})
    assert len({move["to"] for move in listed(table, "move")}) == 90 - 2
    assert [order.get("actions", 1) for order in listed(table, "reserve")] == [1, 2]
    assert table("orders 2") == "No order is legal now.\n"


@pytest.mark.parametrize(("distance", "attacks"), [(5, 3), (6, 2), (8, 2), (9, 1), (11, 0)])
def test_a_suit_is_offered_each_link_that_reaches_an_enemy(suits, distance, attacks):
    table = suits("Lancer 0505, Hornet 0506", f"Porcupine 05{5 + distance:02}")
    assert [order["target"] for order in listed(table, "fire")] == ["3"] * attacks


def test_with_no_map_a_suit_is_offered_each_link_at_each_of_its_ranges(suits):
    orders = listed(suits("Lancer", "Porcupine", None), "fire")
    ranges = [hexes for reach in (10, 5, 8) for hexes in range(1, reach + 1)]
    assert [order["range"] for order in orders] == ranges
    assert [len(order["weapons"]) for order in orders] == [2] * 10 + [1] * 13


def test_a_defender_is_offered_smoke_and_pods_before_the_rolls_and_guns_after(suits):
    table = suits("Lancer 0505", "Hornet 0510")
    table.all("set 2 smoke 1", "fire 1 2 1:6")
    assert len(listed(table, "defend", "2")) == 3
    assert listed(table, "defend") == []
    table("defend", attack=9, defence=1)
    assert len(listed(table, "defend", "2")) == 2
