"""The heat phase, with engines and heat sinks, and how a game is won."""

import pytest
from gaming import Table, refit


@pytest.fixture
def game(cli, tmp_path):
    def start(blue="Ruffian 0510 N", terrain=(), more=""):
        return Table.set_up(cli, tmp_path, "mmcams", blue, "Bulwark 0507 S", terrain, more=more)

    return start


def ending_on(table, heat, **rolls):
    """End the turn of a mech that sheds 20, at this heat."""
    table(f"heat 1 {heat + 20}")
    return table("end-turn", **rolls)


@pytest.mark.rule("M5")
def test_heat_is_movement_and_missiles_less_what_the_sinks_shed(game):
    table = game()
    table("move 1 0509")
    table("fire 1 2 SRM-6 SRM-4:3", to_hit="2,2,2,2,2,2,2")
    assert "heat 0 + 26 - 20 shed = 6" in table("end-turn")


@pytest.mark.parametrize(("heat", "number"), [(7, 4), (8, 5), (13, 6), (17, 7), (24, 8)])
def test_heat_spoils_the_aim(game, heat, number):
    table = game()
    table(f"set 1 heat {heat}")
    assert f"needing {number} " in table("fire 1 2 5", to_hit=2)


@pytest.mark.parametrize(
    ("heat", "shutdown", "explosion"),
    [(13, 0, 0), (14, 4, 0), (18, 6, 0), (19, 6, 4), (22, 8, 4), (23, 8, 6), (28, 10, 8)],
)
def test_shutdown_and_explosion_are_avoided_on_the_scales_numbers(game, heat, shutdown, explosion):
    rolls = {name: n for name, n in (("shutdown", shutdown), ("explosion", explosion)) if n}
    log = ending_on(game(), heat, **rolls)
    assert (f"Its power holds on {shutdown}: rolls {shutdown}, and does" in log) == bool(shutdown)
    assert (f"holds on {explosion}: rolls {explosion}, and does." in log) == bool(explosion)
    assert (log.count("power holds"), log.count("ammunition holds")) == (
        bool(shutdown),
        bool(explosion),
    )


def test_shutdown_is_certain_at_30_and_a_restart_is_certain_under_14(game):
    table = game()
    assert "shutting down: needs 8" in ending_on(table, 30, explosion=8, piloting=8)
    assert "is shut down" in table.refused("move 1 0511")
    assert "= 10. It restarts." in table("end-turn")


def test_a_restart_uses_the_same_numbers(game):
    table = game()
    ending_on(table, 14, shutdown=3, piloting=12)
    assert "restarts" not in ending_on(table, 1, shutdown=3)
    assert "restarts" in ending_on(table, 1, shutdown=4)


@pytest.mark.rule("M18")
def test_heat_sets_off_the_bin_with_the_most_damage_a_shot(game):
    table = game()
    table("set 1 ammo.1 7")
    log = ending_on(table, 19, shutdown=12, explosion=3, consciousness="12,12")
    assert "SRM-6 ammo explodes for 84 points" in log
    assert "wound 2" in log


@pytest.mark.parametrize(("heat", "wounds"), [(14, 0), (15, 1), (25, 2)])
def test_with_life_support_hit_heat_wounds_the_pilot(game, heat, wounds):
    table = game()
    table.all("set 1 slot.HD.1 hit", *(f"set 1 ammo.{n} 0" for n in range(1, 5)))
    assert ending_on(table, heat, shutdown=12).count("takes wound") == wounds


def test_a_pilot_who_is_knocked_out_rolls_to_wake_from_the_next_turn(game):
    table = game()
    table("damage 1 1 HD", consciousness=2)
    assert "wakes" not in table("end-turn")
    assert "no pilot awake" in table.refused("move 1")
    assert "wakes on 3: rolls 3, and does" in table("end-turn", consciousness=3)


@pytest.mark.parametrize(
    ("lines", "move", "hit", "gained", "shed"),
    [
        ({}, "", "CT.1", 5, 20),
        ({"engine": "250 XXL Engine"}, "", "", 2, 20),
        ({"engine": "250 XXL Engine"}, "0512 --jump", "", 6, 20),
        ({"engine": "250 ICE"}, "--facing S", "CT.1", 0, 20),
        ({"heat_sinks": "12 Single"}, "", "", 0, 12),
        ({"heat_sinks": "11 Double"}, "", "RT.2", 0, 20),
    ],
)
def test_engines_and_sinks_make_and_shed_heat_by_type(
    game, tmp_path, lines, move, hit, gained, shed
):
    refit(tmp_path, *["ISDoubleHeatSink"] * 3 * (hit == "RT.2"), **lines)
    table = game("Custom.mtf 0510 N")
    table.all(*[f"set 1 slot.{hit} hit"] * bool(hit), f"move 1 {move}", "set 1 heat 25")
    assert f"heat 25 + {gained} - {shed} shed" in table("end-turn")


def test_a_submerged_mech_sheds_up_to_6_more(game):
    table = game(terrain={"0510": "water:2"})
    assert "- 26 shed = 4" in ending_on(table, 10)


def test_losing_an_xl_side_torso_is_two_engine_hits_for_a_clan_mech(game):
    table = game("Squall 0510 N")
    table("set 1 structure.RT 0")
    assert "Squall Prime: heat 0 + 10 " in table("end-turn")
    assert "Red wins" in table("set 1 slot.CT.1 hit")


def test_the_last_side_with_a_mech_wins_and_play_stops(game):
    table = game()
    table("damage 1 99 CT")
    assert "Red wins" in table("next")
    assert (table.state["over"], table.state["winner"]) == (True, "Red")
    assert "Red has won" in table.refused("end-turn")
    assert "Red has won" in table.refused("fire 2 1 --preview")


def test_a_mech_that_can_neither_move_nor_shoot_is_out(game):
    table = game()
    table.all(*(f"set 1 slot.{slot} hit" for slot in ("LL.1", "RL.1", "HD.2", "HD.5")))
    assert "can no longer fight" in table("next")
    assert table.state["winner"] == "Red"


def test_a_game_given_more_turns_does_not_settle_its_last_heat_twice(game):
    table = game(more="turns = 1")
    assert "a draw" in ending_on(table, 12)
    assert "Turn 2, movement phase" in table("set game turns 5")
    assert table.unit("1")["heat"] == 12
