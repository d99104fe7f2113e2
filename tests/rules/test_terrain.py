"""What the ground costs, and what jets get a mech over."""

import pytest
from gaming import LEG, rebuild, refit

import salvo


@pytest.mark.parametrize(
    ("here", "there", "points", "rolls"),
    [
        ("", "rough:1;woods:1", 3, False),
        ("water:1", "rough:1;water:1", 3, True),
        ("pavement:1", "rough:1;pavement:1", 1, False),
        ("road:1:9", "rough:1;pavement:1", 1, False),
        ("", "rough:1;pavement:1", 2, False),
        ("water:1;road:1:9", "water:1;road:1:9", 1, False),
    ],
)
def test_the_costs_of_one_hex_add_up_and_paving_cancels_them(game, here, there, points, rolls):
    table = game(terrain={"0510": here, "0509": there})
    log = table("move 1 --steps F", **({"piloting": 12} if rolls else {}))
    assert (f"for {points} MP" in log, "pilots" in log) == (True, rolls)


@pytest.mark.parametrize("move", ["0509", "--steps F"])
@pytest.mark.parametrize(("walk", "depth"), [(1, 1), (2, 1), (4, 2), (5, 2)])
def test_a_mech_too_slow_to_wade_in_still_enters_the_water_ahead_as_a_run(
    game, tmp_path, walk, depth, move
):
    rebuild(tmp_path, "Ballista", {}, walk_mp=walk)
    table = game("Custom.mtf 0510 N", terrain={"0509": f"water:{depth}"})
    table(f"move 1 {move}", piloting=12)
    assert (table.unit("1")["hex"], table.unit("1")["moved"]) == ("0509", "run")


def test_a_jump_may_take_any_of_the_shortest_ways(game):
    assert "jumps 3 hexes" in game(terrain={"0509": 9})("move 1 0607 --jump")
    assert "jumps 3 hexes" in game(terrain={"0609": 9})("move 1 0607 --jump")
    assert "can't reach" in game(terrain={"0509": 9, "0609": 9}).refused("move 1 0607 --jump")
    assert "can't reach" in game(terrain={"0508": 9, "0608": 9}).refused("move 1 0607 --jump")


@pytest.mark.parametrize(
    ("slots", "header", "jump"),
    [([], 8, 5), (["Jump Jet"], 0, 6), (["Improved Jump Jet"] * 4, 5, 7)],
)
def test_jumping_mp_come_from_the_jets_and_not_the_header(tmp_path, slots, header, jump):
    refit(tmp_path, *slots, jump_mp=header)
    assert salvo.load_unit(tmp_path / "Custom.mtf").to_dict()["jump"] == jump


def test_umus_give_no_jump(tmp_path):
    legs = {leg: [*LEG, "UMU", "UMU"] for leg in ("Left Leg", "Right Leg")}
    rebuild(tmp_path, "Ballista", legs, jump_mp=4)
    assert salvo.load_unit(tmp_path / "Custom.mtf").to_dict()["jump"] == 0
