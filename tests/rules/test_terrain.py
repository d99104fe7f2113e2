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


@pytest.mark.parametrize(
    ("damage", "walk", "run"),
    [
        ("slot.LA.1", 4, 6),
        ("slot.LA.1 slot.RA.1", 2, 3),
        ("slot.LA.1 slot.RA.1 slot.LL.1", 1, 2),
        ("slot.LA.1 slot.RA.1 slot.LL.1 slot.RL.1", 0, 0),
        ("slot.LA.1 slot.LA.2 slot.RA.2", 3, 5),
        ("structure.LA slot.RA.4", 5, 8),
        ("structure.LA structure.RL", 1, 1),
        ("structure.LA structure.RL structure.LL", 0, 0),
    ],
)
def test_each_hip_halves_a_quads_speed_and_its_first_lost_leg_costs_1(
    game, tmp_path, damage, walk, run
):
    rebuild(tmp_path, "Millipede", {}, walk_mp=7)
    table = game("Custom.mtf 0510 N")
    table.set(1, *(f"{part} {'hit' if 'slot' in part else 0}" for part in damage.split()))
    assert (table.unit("1")["walk"], table.unit("1")["run"]) == (walk, run)


@pytest.mark.parametrize(
    ("steps", "hexes", "place", "facing"),
    [
        ("FFB", 1, "0509", "N"),
        ("BBFFF", 3, "0509", "N"),
        ("BB", 2, "0512", "N"),
        ("RBB", 2, "0311", "NE"),
        ("LLBRF", 1, "0509", "NW"),
    ],
)
def test_a_mech_that_reverses_counts_only_the_hexes_since(game, steps, hexes, place, facing):
    table = game()
    table(f"move 1 --steps {steps}")
    assert [table.unit("1")[key] for key in ("hexes_moved", "hex", "facing")] == [
        *(hexes, place, facing)
    ]


def test_a_mech_does_not_back_up_a_slope(game):
    assert "can't step" in game(terrain={"0511": 1}).refused("move 1 --steps B")


@pytest.mark.parametrize("way", range(6))
def test_a_road_is_followed_in_any_direction(game, way):
    there = ["0509", "0609", "0610", "0511", "0410", "0409"][way]
    facing = ["N", "NE", "SE", "S", "SW", "NW"][way]
    roads = {"0510": f"road:1:{1 << way}", there: f"woods:2;road:1:{1 << (way + 3) % 6}"}
    assert "for 1 MP" in game(f"Ruffian 0510 {facing}", terrain=roads)("move 1 --steps F")
    roads["0510"] = f"road:1:{63 - (1 << way)}"
    assert "for 3 MP" in game(f"Ruffian 0510 {facing}", terrain=roads)("move 1 --steps F")


@pytest.mark.parametrize("rise", [1, 2])
def test_a_road_does_not_level_a_slope(game, rise):
    roads = {"0510": "road:1:9", "0509": (rise, "woods:1;road:1:63")}
    assert f"for {1 + rise} MP" in game(terrain=roads)("move 1 --steps F")


@pytest.mark.parametrize(
    ("terrain", "jumps"),
    [
        ({"0508": 5}, True),
        ({"0508": 6}, False),
        ({"0510": 2, "0509": 7, "0508": 7}, True),
        ({"0509": (2, "building:1;bldg_elev:3")}, True),
        ({"0509": (3, "building:1;bldg_elev:3")}, False),
    ],
)
def test_a_jump_rises_from_its_start_by_its_mp(game, terrain, jumps):
    assert ("jump" in game(terrain=terrain).reach("1").get("0508", {})) == jumps


@pytest.mark.parametrize(("depth", "jumps"), [(1, True), (2, False)])
def test_torso_jets_lift_a_mech_out_of_shallow_water_only(game, depth, jumps):
    reach = game("Harrier 0510 N", terrain={"0510": f"water:{depth}"}).reach("1")
    assert ["jump" in reach.get(place, {}) for place in ("0508", "0507")] == [jumps, False]


def test_a_jump_faces_the_way_that_it_went_and_loses_a_hex_with_each_jet(game):
    table = game()
    table.set(1, "slot.LL.5 hit")
    assert "4 to jump" in table.refused("move 1 0515 --jump")
    assert "facing south," in table("move 1 0514 --jump")


@pytest.mark.parametrize(("rubble", "rough"), [("0410", "0610"), ("0610", "0410")])
def test_of_two_ways_that_cost_the_same_a_mech_takes_the_one_with_no_roll(game, rubble, rough):
    ground = {"0510": "impassable:1", rubble: "rubble:1", rough: "rough:1"}
    log = game("Harrier 0511 N", terrain=ground)("move 1 0509 --facing N")
    assert (f"by way of {rough}" in log, "pilots" in log) == (True, False)


def test_the_least_move_spends_every_mp_on_one_hex(game, tmp_path):
    rebuild(tmp_path, "Ballista", {}, walk_mp=2)
    table = game("Custom.mtf 0510 NE", terrain={"0609": (2, "woods:2")})
    assert table.reach("1")["0609"] == {"run": ["NE"]}
    assert "runs 1 hex from 0510 to 0609, facing north-east, for 3 MP" in table("move 1 0609")


@pytest.mark.parametrize(("end", "facing", "hexes"), [("0512", "N", 2), ("0412", "NE", 3)])
def test_a_planned_move_may_go_backward_and_counts_its_hexes(game, end, facing, hexes):
    assert f"walks {hexes} hexes" in game()(f"move 1 {end} --facing {facing}")


def test_a_prone_mech_has_no_mp_until_it_stands(game):
    table = game("Ruffian", "Onager", None)
    table.set(1, "prone yes")
    assert "must stand first" in table.refused("move 1 --hexes 1")
    table("stand 1", piloting=12)
    assert "no MP to jump" in table.refused("move 1 --hexes 1 --jump")
    assert "That takes 7 MP, and Ruffian RFN-1S has 6" in table.refused("move 1 --hexes 7")


@pytest.mark.parametrize("facing", ["N", "NE", "SE", "S", "SW", "NW"])
@pytest.mark.parametrize("gait", ["--walk", "--jump"])
def test_a_move_ends_in_the_facing_that_is_asked_for(game, facing, gait):
    table = game()
    table(f"move 1 0509 {gait} --facing {facing}")
    assert table.unit("1")["facing"] == facing


@pytest.mark.parametrize(("cliff", "rows"), [(4, range(5, 25)), (21, range(1, 21))])
def test_mechs_are_set_out_in_the_largest_area_that_they_can_walk_around(game, cliff, rows):
    table = game("Ruffian", "Onager", {f"{column:02}{cliff:02}": 5 for column in range(1, 13)})
    assert all(int(table.unit(number)["hex"][2:]) in rows for number in "12")


@pytest.mark.parametrize(
    ("facing", "asked"), [("", "0501 with"), ("--facing N", "0501 facing north with")]
)
def test_a_hex_out_of_reach_is_refused_with_the_facing_that_was_asked_for(game, facing, asked):
    assert f"can't reach {asked}" in game().refused(f"move 1 0501 {facing}")
