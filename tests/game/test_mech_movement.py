"""Initiative, what moving costs, piloting rolls and falls."""

import pytest
from gaming import Table, refit


@pytest.fixture
def game(cli, tmp_path):
    def start(terrain=(), blue="Ruffian 0510 N", red="Bulwark 1224 N", options=""):
        return Table.set_up(cli, tmp_path, "mmcams", blue, red, terrain, options)

    return start


def test_the_loser_of_the_initiative_moves_first_and_a_tie_is_rolled_again(game):
    assert game(options="--roll initiative=7,7,9,4").state["order"] == ["Red", "Blue"]


def test_sides_alternate_and_fire_follows_the_last_move(game):
    table = game(blue="Ruffian 0510 N, Harrier 0610 N", red="Bulwark 1224 N, Onager 1124 N")
    assert "Red to move" in table("move Harrier")
    assert "Blue to move" in table("move Bulwark")
    assert "Red to move" in table("move Ruffian")
    assert "fire phase" in table("move Onager")


def test_moving_out_of_turn_is_an_override_and_moving_twice_is_refused(game):
    table = game()
    assert "Override: Bulwark BLW-5A moves before Blue does" in table("move Bulwark")
    assert "already moved" in table.refused("move Bulwark 1223")


@pytest.mark.parametrize(
    ("terrain", "points"),
    [
        ("", 1),
        ("rough:1", 2),
        ("rubble:2", 2),
        ("woods:1", 2),
        ("woods:2", 3),
        (1, 2),
        (-2, 3),
        ((1, "woods:2"), 4),
        ("woods:2;road:1:9", 1),
        ("woods:2;road:1:18", 3),
    ],
)
def test_a_hex_costs_its_terrain_and_its_levels_unless_a_road_leads_in(game, terrain, points):
    table = game({"0509": terrain, "0510": "road:1:9"})
    assert f"for {points} MP" in table("move Ruffian --steps F")


@pytest.mark.parametrize(("depth", "points", "needed"), [(1, 3, 4), (2, 6, 5)])
def test_water_costs_more_and_takes_a_piloting_roll(game, depth, points, needed):
    log = game({"0509": f"water:{depth}"}, "Harrier 0510 N")("move Harrier --steps F", piloting=9)
    assert f"for {points} MP" in log
    assert f"entering water: needs {needed}" in log


@pytest.mark.parametrize(
    ("terrain", "move", "reason"),
    [
        (3, "--steps F", "can't step from 0510 to 0509"),
        ("building:1;bldg_elev:1", "0509", "holds a building"),
        ("impassable:1", "0509 --jump", "is impassable"),
        ("water:1", "--steps F --run", "Only a walk"),
        ("", "--steps BBBBBB", "cost 6 MP, and Ruffian RFN-1S has 5 to walk"),
        ("", "--steps FF --jump", "give the hex to land in"),
        ("", "--steps ''", "No steps"),
        ("", "--steps FX", "'X' isn't a step"),
        ("", "0501", "5 to walk, 8 to run, 5 to jump"),
        ("", "1224", "Bulwark BLW-5A is in 1224"),
        ("", "1325", "off the map"),
        ("", "--hexes 3", "no use for a mech on a map"),
    ],
)
def test_an_impossible_move_is_refused_with_its_reason(game, terrain, move, reason):
    assert reason in game({"0509": terrain}).refused(f"move Ruffian {move}")


@pytest.mark.parametrize(
    ("move", "gait", "heat"),
    [
        ("0510", "still", 0),
        ("--facing N", "still", 0),
        ("--facing S", "walk", 1),
        ("0505", "walk", 1),
        ("0502", "run", 2),
        ("0509 --jump", "jump", 3),
        ("0505 --jump", "jump", 5),
    ],
)
def test_a_move_takes_the_easiest_gait_and_makes_its_heat(game, move, gait, heat):
    table = game()
    table(f"move Ruffian {move}")
    assert table.unit("Ruffian")["moved"] == gait
    assert f"Ruffian RFN-1S: heat 0 + {heat} " in table("end-turn")


def test_each_change_of_facing_costs_one(game):
    assert "facing south, for 4 MP" in game()("move Ruffian --steps FRRR")


def test_a_jump_clears_as_many_levels_as_the_mech_has_jumping_mp(game):
    assert "jumps 2 hexes" in game({"0509": 5})("move Ruffian 0508 --jump")
    assert "can't reach" in game({"0509": 6}).refused("move Ruffian 0508 --jump")


def test_a_mech_passes_through_a_friend_but_not_an_enemy(game):
    table = game(blue="Ruffian 0510 N, Harrier 0509 N", red="Bulwark 0507 S")
    assert "in the way" in table.refused("move Ruffian --steps FFFF")
    assert "to 0508" in table("move Ruffian --steps FF")


@pytest.mark.parametrize(
    ("changes", "walk", "run"),
    [
        (["heat 9"], 4, 6),
        (["heat 10"], 3, 5),
        (["slot.LL.2 hit", "slot.RL.4 hit"], 3, 5),
        (["slot.LL.1 hit"], 3, 5),
        (["slot.LL.1 hit", "slot.RL.1 hit"], 0, 0),
        (["structure.LL 0"], 1, 1),
    ],
)
def test_heat_and_leg_damage_slow_a_mech(game, changes, walk, run):
    table = game()
    table.all(*(f"set Ruffian {change}" for change in changes))
    assert (table.unit("Ruffian")["walk"], table.unit("Ruffian")["run"]) == (walk, run)


@pytest.mark.parametrize(("slot", "needed"), [("LL.1", 7), ("CT.4", 8)])
def test_running_on_a_damaged_hip_or_gyro_takes_a_roll(game, slot, needed):
    table = game()
    table(f"set Ruffian slot.{slot} hit")
    assert f"running damaged: needs {needed}" in table("move Ruffian 0509 --run", piloting=12)


def test_twenty_damage_in_a_phase_takes_a_roll_and_nineteen_does_not(game):
    table = game()
    table.all("next", "damage Ruffian 19 CT", "damage Bulwark 20 CT")
    log = table("next", piloting=6)
    assert "Bulwark BLW-5A pilots for 20 or more damage: needs 6" in log
    assert log.count("pilots for") == 1


@pytest.mark.parametrize(
    ("roll", "side", "facing"),
    [(1, "front", "N"), (2, "right", "NE"), (4, "rear", "S"), (6, "left", "NW")],
)
def test_a_fall_turns_the_mech_and_lands_in_fives(game, roll, side, facing):
    table = game()
    table("damage Bulwark 20 CT")
    log = table("next", piloting="5,5", fall=roll, location="7,7", consciousness=3)
    assert f"on its {side}, for 9 points" in log
    assert ("5 points to" in log, "4 points to" in log, "takes wound 1" in log) == (True,) * 3
    assert (table.unit("Bulwark")["facing"], table.unit("Bulwark")["prone"]) == (facing, True)


def test_a_fall_in_water_does_half_and_ends_the_move(game):
    table = game({"0510": "water:1", "0509": "water:1"})
    log = table("move Ruffian --steps FF", piloting="2,12", fall=1, location=7)
    assert "for 2 points" in log
    assert table.unit("Ruffian")["hex"] == "0509"


def test_a_lost_leg_is_a_fall_and_then_adds_5(game):
    table = game()
    table.all("set Ruffian armour.LL 0", "damage Ruffian 12 LL")
    assert "the pilot's safety: needs 10" in table("next", fall=1, location=7, piloting=12)


def test_standing_up_costs_2_mp_and_a_roll_and_may_be_tried_again(game):
    table = game()
    table("set Ruffian prone yes")
    assert "must stand first" in table.refused("move Ruffian --steps F")
    assert "falls" in table("stand Ruffian", piloting="4,12", fall=1, location=7)
    assert "stands, facing south" in table("stand Ruffian --facing S", piloting=5)
    assert "1 to walk, 4 to run, 0 to jump" in table.refused("move Ruffian 0515")
    assert "already standing" in table.refused("stand Ruffian")


def test_what_a_fall_breaks_does_not_topple_the_mech_once_it_is_up(game):
    table = game()
    table.all("set Ruffian prone yes", "set Ruffian armour.LL 0")
    table("stand Ruffian", piloting="2,12", fall=1, location=9, critical=8, slot=2)
    table("stand Ruffian", piloting=12)
    assert "pilots" not in table("move Ruffian")


def test_a_mech_with_a_destroyed_gyro_cannot_stand(game):
    table = game()
    table.all("set 1 slot.CT.4 hit", "set 1 slot.CT.5 hit", "set 1 prone yes")
    assert "too damaged to stand" in table.refused("stand 1")


def test_a_quad_stands_without_a_roll_and_walks_on_three_legs(game):
    table = game(blue="Millipede 0510 N")
    table("set 1 prone yes")
    assert "pilots" not in table("stand 1")
    table("set 1 structure.LA 0")
    assert table.unit("1")["walk"] == 3


def test_a_move_goes_the_short_way_on_a_tie_and_names_a_long_one(game):
    table = game(blue="Ballista 0609 S", terrain={"0608": 1, "0509": 1})
    assert "1 hex from 0609 to 0509, facing north-west" in table("move 1 0509")
    table("undo")
    assert "to 0610, by way of 0510, facing" in table("move 1 --steps RFLLF --run")


def test_a_heavy_duty_gyro_takes_its_first_hit_lightly(game, tmp_path):
    refit(tmp_path, gyro="Heavy Duty Gyro")
    table = game(blue="Custom.mtf 0510 N")
    table("set 1 slot.CT.4 hit")
    assert "iloting" not in table("move 1 0509 --run")
    table.all("undo", "set 1 slot.CT.5 hit")
    assert "needs 8" in table("move 1 0509 --run", piloting=12)


@pytest.mark.parametrize(
    ("lines", "kind"),
    [({"config": "LAM"}, "LAM"), ({"mass": 150}, "superheavy")],
)
def test_another_kind_of_mech_loads_and_is_refused_by_name(game, cli, tmp_path, lines, kind):
    refit(tmp_path, **lines)
    assert cli.json("unit", tmp_path / "Custom.mtf")["name"] == "Custom RFN-1S"
    assert f"Custom RFN-1S is a {kind}" in game().refused(f"join '{tmp_path}/Custom.mtf' Red")
