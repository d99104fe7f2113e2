"""Fire on a map: arcs, sight, spotters, beacons, ECM, mines and anti-missile systems."""

import pytest
from gaming import WALL, Table

import salvo

rule = pytest.mark.rule


@pytest.fixture
def game(cli, tmp_path):
    def start(blue="Ballista 0520 N", red="Ruffian 0510 S", terrain=(), options=""):
        return Table.set_up(cli, tmp_path, "mmcams", blue, red, terrain, options)

    return start


def rounds(table, name):
    return [row["left"] for row in table.unit(name)["bins"]]


def test_the_to_hit_number_comes_from_the_map_and_both_moves(game):
    table = game(terrain={"0514": "woods:1", "0507": "woods:2"})
    table.all("move 1 0518", "move 2 0507 --jump")
    assert (
        "needing 12 (gunnery 4, attacker walked +1, target's movement +1, target jumped +1, "
        "woods +3, medium range +2)"
    ) in table("fire 1 2 LRM-20:1", to_hit=2)


@pytest.mark.parametrize(
    ("place", "bear"),
    [
        ("0508", "1356"),  # dead ahead
        ("0709", "1356"),  # at 60 degrees, the edge of the front arc
        ("0710", "6"),
        ("0711", "6"),  # at 120, the edge of the right arm's
        ("0311", "5"),
        ("0611", "2"),
        ("0512", "2"),
    ],
)
def test_a_weapon_bears_only_within_its_arc(game, place, bear):
    table = game("Ballista 0510 N", f"Ruffian {place} S")
    line = f"game fire '{table.path}' 1 2 --twist none --preview"
    assert "".join(n for n in "12356" if not table.cli.run(line, n).exit_code) == bear


def test_a_torso_twists_one_hexside_once_a_turn(game):
    table = game("Ballista 0510 N", "Ruffian 0711 S, Harrier 0309 S")
    assert "torso twisted right" in table("fire 1 2 1", to_hit=2)
    assert "can't twist" in table.refused("fire 1 3 3 --twist left")
    assert "can't bear" in table.refused("fire 1 3 3")


def test_a_quad_cannot_twist(game):
    table = game("Millipede 0510 N", "Ruffian 0711 S")
    assert "can't bear" in table.refused("fire 1 2 1")
    assert "can't twist" in table.refused("fire 1 2 1 --twist right")


def test_a_second_target_adds_1_in_front_and_2_elsewhere(game):
    table = game("Ballista 0510 N", "Ruffian 0508 S, Harrier 0609 S, Onager 0512 N")
    assert "secondary" not in table("fire 1 2 5", to_hit=2)
    assert "secondary target +1" in table("fire 1 3 6", to_hit=2)
    assert "secondary target +2" in table("fire 1 4 2", to_hit=2)


@pytest.mark.parametrize(
    ("facing", "where"),
    [("S", "centre torso. Armour"), ("N", "centre torso (rear)"), ("NE", "right torso")],
)
def test_the_targets_facing_picks_the_side_struck(game, facing, where):
    table = game(red=f"Ruffian 0517 {facing}")
    assert where in table("fire 1 2 5", to_hit=12, location=7)


def test_a_mech_destroyed_in_the_fire_phase_still_fires_and_both_can_lose(game):
    table = game(red="Ruffian 0517 S")
    table.all("set 1 armour.HD 0", "set 2 armour.HD 0")
    assert "is destroyed" in table("fire 1 2 5", to_hit=12, location=12, consciousness=12)
    assert "is destroyed" in table("fire 2 1 5", to_hit=12, location=12, consciousness=12)
    assert "a draw" in table("next")


def test_a_bin_that_explodes_this_phase_still_feeds_this_phases_fire(game):
    table = game(red="Ruffian 0517 S")
    table("set 2 armour.LT 0")
    dice = {"location": 8, "critical": "8,2", "slot": 3, "consciousness": "12,12"}
    assert "explodes for 180" in table("fire 1 2 5", to_hit=12, **dice)
    assert "2 missiles and 8 heat" in table("fire 2 1 SRM-6:2", to_hit="2,2")
    table("next")
    assert rounds(table, "2")[0] == 0


def test_partial_cover_adds_1_and_takes_leg_hits(game):
    log = game(terrain={"0511": 1})("fire 1 2 LRM-20:1", to_hit=7, damage=7, location=5)
    assert "partial cover +1" in log
    assert "behind cover" in log


def test_prone_and_immobile_targets_and_damaged_attackers_change_the_number(game):
    table = game(red="Ruffian 0517 S")
    table.all("set 2 prone yes", "set 2 shutdown yes", "set 1 slot.HD.2 hit", "set 1 slot.LA.1 hit")
    log = table("fire 1 2 5", to_hit=2)
    assert "target prone +1, target immobile -4, sensor hit +2, shoulder hit +4" in log
    table("set 1 slot.HD.5 hit")
    assert "two sensor hits" in table.refused("fire 1 2 6")


def test_without_sight_an_lrm_needs_a_spotter_whose_move_and_terrain_count(game):
    assert "needs a spotter" in game(terrain=WALL).refused("fire 1 2 LRM-20")
    table = game("Ballista 0520 N, Harrier 0505 S", terrain=WALL | {"0508": "woods:1"})
    table("move Harrier 0506")
    log = table("fire Ballista Ruffian LRM-20:1", to_hit=2)
    assert "guided by Harrier" in log
    assert "woods +1, indirect fire +1, spotter walked +1, medium range +2" in log
    assert "spotted" in table.refused("fire Harrier Ruffian")
    table.all("undo", "fire Harrier Ruffian 3 --declare")
    assert "spotter attacks +1" in table("fire Ballista Ruffian LRM-20:1", to_hit="2,2")


@pytest.mark.parametrize("terrain", [WALL, None], ids=["map", "miniatures"])
@pytest.mark.parametrize("spotter", ["Ballista", "Ruffian"])
def test_a_spotter_is_another_mech_of_the_same_side(game, terrain, spotter):
    table = game("Ballista", "Ruffian", terrain)
    assert "can't spot" in table.refused(f"fire 1 2 --range 9 --spotter {spotter}")


def test_no_fire_passes_into_deep_water(game):
    assert "deep water" in game(terrain={"0510": "water:2"}).refused("fire 1 2 LRM-20")


@rule("M8", "M9")
def test_a_beacon_serves_the_team_from_next_turn_and_goes_with_its_location(game):
    table = game("Onager 0520 N, Harrier 0508 S")
    assert "beacon" in table("fire Harrier Ruffian NARC:1", to_hit=12, damage=2, location=3)
    assert "+2 on the damage" not in table("fire Onager Ruffian 2:1", to_hit=2)
    table("end-turn")
    assert "NARC beacon gives +2" in table("fire Onager Ruffian 2:1", to_hit=2)
    table.all("set Ruffian structure.RA 0", "end-turn")
    assert "beacon" not in table("fire Onager Ruffian 2:1", to_hit=2)


@rule("M8")
def test_narc_rounds_need_no_spotter_against_a_beacon_and_get_no_bonus(game):
    table = game("Onager 0520 N", terrain=WALL)
    table("set 2 beacon yes")
    log = table("fire 1 2 2:1", to_hit=2)
    assert "guided by the beacon" in log
    assert "Indirect fire gets no help" in log


@rule("M8")
@pytest.mark.parametrize(
    ("ecm", "artemis", "narc"),
    [("0504", True, True), ("0503", False, False), ("1119", True, False)],
)
def test_ecm_cancels_artemis_along_the_line_and_narc_at_the_target(game, ecm, artemis, narc):
    table = game("Onager 0520 N", f"Ruffian 0510 S, Harrier {ecm} S")
    table("set 2 beacon yes")
    log = table("fire 1 2 2:1:narc 3:1:artemis", to_hit="2,2")
    assert ("ECM cancels Artemis" in log, "ECM cancels the NARC" in log) == (artemis, narc)


@rule("M11")
def test_two_thunder_lrm_10s_make_one_field_of_20_with_one_roll(game):
    table = game("Millipede 0520 N", "Bulwark 0510 S", {"0511": "woods:2"})
    table("set 1 load.LRM-10 thunder")
    log = table("fire 1 0511 LRM-10:2", to_hit="6,6")
    assert "AMS" not in log
    assert table.state["minefields"] == {"0511": 20}
    table("end-turn")
    log = table("move 2 0511", mines=7, location="1,1,4,4", piloting=12)
    assert (log.count("goes off"), log.count("5 points to the")) == (1, 4)
    assert table.state["minefields"] == {"0511": 20}


@rule("M11")
def test_the_log_the_map_and_the_save_name_the_same_hex_after_a_scatter(game):
    table = game("Onager 0520 N")
    log = table("fire 1 5,11 4:2", to_hit="2,2", scatter_direction="3,5", scatter_distance="2,6")
    assert "Lays 5 mines in 0712" in log
    assert "lost off the map" in log
    assert table.state["minefields"] == {"0712": 5}
    row = next(line for line in table("show --map").splitlines() if line.startswith("12 "))
    assert row[4 * 7 :].startswith("*5")


@rule("M11")
def test_mines_strike_their_owner_and_a_jumper_only_where_it_lands(game):
    table = game("Harrier 0520 N")
    table.all("set game mines.0519 10", "set game mines.0518 5")
    log = table("move 1 0518 --jump", mines=6)
    assert (log.count("goes off"), "field of 5" in log) == (1, True)
    table("undo")
    assert table("move 1 --steps FFF", mines="6,6").count("goes off") == 2


def test_a_move_goes_round_mines_if_its_gait_has_the_mp(game):
    table = game("Harrier 0520 N")
    table("set game mines.0519 10")
    assert "walks 3 hexes from 0520 to 0518" in table("move 1 0518")


@rule("M11")
@pytest.mark.parametrize(("roll", "left"), [(4, {"0511": 20}), (5, {})])
def test_an_lrm_20_clears_a_field_on_5(game, roll, left):
    table = game()
    table("set game mines.0511 20")
    assert "clearing mines -4" in table("fire 1 0511 LRM-20:1 --clear", to_hit=2, mines=roll)
    assert table.state["minefields"] == left


@rule("M11")
def test_with_no_map_a_hit_that_clears_mines_still_takes_its_roll(game):
    table = game("Ballista", "Ruffian", None)
    assert "is clear" in table("fire 1 hex LRM-20:1 --clear --range 9", to_hit=9, mines=5)


@rule("M12", "M17")
def test_an_ams_engages_only_in_its_arc_and_while_it_is_on(game):
    assert "outside its arc" in game(red="Bulwark 0510 N")("fire 1 2 3:1", to_hit=2)
    for change in ("ams 2 off", "set 2 shutdown yes"):
        table = game(red="Bulwark 0510 S")
        table(change)
        assert "it is off" in table("fire 1 2 3:1 --modifier 4", to_hit=2)


@rule("M16", "M17")
def test_an_ams_that_takes_one_flight_takes_the_strongest_of_all_declared(game):
    table = game("Onager 0519 N, Ballista 0520 N", "Bulwark 0510 S", (), "--ruling ams_flights=one")
    table.all("fire Onager Bulwark 4:1 --declare", "fire Ballista Bulwark 3:1 --declare")
    first, second = table("resolve", to_hit=2, ams=11, ams_ammo=4).split("Ballista")
    assert ("one flight a turn" in first, "AMS rolls 11" in second) == (True, True)
    assert rounds(table, "Bulwark")[3:5] == [8, 12]
    assert "Bulwark BLW-5A: heat 0 + 1 " in table("end-turn")


@rule("M1", "M10")
def test_a_streak_with_no_locks_cannot_try_again_until_next_turn(game):
    table = game(red="Ruffian 0517 S")
    table("fire 2 1 SRK-2:2", to_hit="2,2")
    assert "once a turn" in table.refused("fire 2 1 SRK-2")
    table("end-turn")
    log = table("fire 2 1 SRK-2", to_hit="9,2,9,2,9,2,9,2,9,2,2,2", location="7,7,7,8,8")
    assert "5 missiles and 10 heat; 45 left" in log


@rule("M6")
def test_a_launcher_runs_dry(game):
    table = game()
    table.all(*(f"set 1 ammo.{n} {int(n < 3)}" for n in range(1, 7)))
    assert "2 missiles" in table("fire 1 2", to_hit="2,2")
    table("end-turn")
    assert "no ammunition" in table.refused("fire 1 2 LRM-20")


@pytest.mark.parametrize("twist", ["left", "right"])
def test_with_no_map_a_twist_leaves_a_second_target_in_front(game, twist):
    table = game("Ballista", "Ruffian, Onager", terrain=None)
    table(f"fire 1 2 LRM-20:1 --range 7 --twist {twist}", to_hit=2)
    assert "secondary target +1" in table("fire 1 3 LRM-20:1 --range 7", to_hit=2)


@rule("M8")
@pytest.mark.parametrize("on_a_map", [True, False])
def test_ecm_works_while_its_pilot_is_unconscious(game, on_a_map):
    if on_a_map:
        table, where = game("Onager 0520 N", "Harrier 0510 S"), ""
    else:
        table, where = game("Onager", "Harrier", terrain=None), "--range 10"
    table("set 2 conscious no")
    assert "ECM cancels Artemis" in table(f"fire 1 2 3:1:artemis {where}")


def test_sight_reads_a_hex_as_fire_does(game):
    view = salvo.Game(game().path).show()
    assert view.sight("1", "5,12") == view.sight("1", "0512")


@pytest.mark.parametrize(("target", "flights"), [("Bulwark", [2, 2]), ("Onager", [4])])
def test_a_bot_spreads_its_tubes_over_like_launchers_only_against_an_ams(game, target, flights):
    table = game(red=f"{target} 0507 S", options="--ruling launchers.LRM-20.tubes=6")
    table.all("set 1 heat 4", "next", "set game bot.Blue yes")
    declared = [line for line in table.state["declared"] if "LRM-20" in line]
    assert [int(line.split(": ")[-1].split()[0]) for line in declared] == flights
