"""The powersuit game over time and on a map: questions, actions, zones and shelter."""

import pytest
from gaming import OWN, Table

rule = pytest.mark.rule
MISS = {"attack": "1,1", "defence": "9,9"}


@pytest.fixture
def game(cli, tmp_path):
    def start(blue="Lancer 0505", red="Porcupine 0515", terrain=(), options="", more=""):
        return Table.set_up(cli, tmp_path, "powersuit", blue, red, terrain, options, more)

    return start


def actions(table, name):
    return [table.unit(name)[key] for key in ("reserved", "actions", "borrowed")]


def screen(table, target="Porcupine"):
    table(f"fire Lancer {target} 6 6")
    return table("defend --counter 6,6", **MISS)


def test_the_highest_initiative_acts_first_with_two_actions(game):
    table = game(options="--roll initiative=1,9")
    assert table.state["order"] == ["Porcupine", "Lancer"]
    assert "Porcupine is due" in table("move Porcupine 0511")
    assert "its 4 hexes" in table.refused("move Porcupine 0516")
    assert "already in" in table.refused("move Porcupine 0511")
    assert "Lancer is due" in table("move Porcupine 0512")
    assert "0 actions left" in table.refused("move Porcupine 0513")


@rule("P1")
def test_missiles_fire_blind_at_minus_5_and_guns_cannot(game):
    table = game(red="Porcupine 0511", terrain={"0508": 3})
    assert "guns need sight" in table.refused("fire 1 2 'Beam Carbine'")
    table("fire 1 2 6")
    assert "-5" in table("defend", attack=1, defence=9)


@rule("P2")
@pytest.mark.parametrize(
    ("red", "terrain", "more", "reason"),
    [
        ("Porcupine 0516", {}, "", "range"),
        ("Porcupine 0515", {"0515": "building:1;bldg_elev:2"}, "", "building"),
        ("Porcupine 0515", {}, 'forcefields = ["0515"]', "forcefield"),
        ("Warden 0515", {}, "", "forcefield"),
    ],
)
def test_missiles_need_range_and_a_way_in(game, red, terrain, more, reason):
    assert reason in game(red=red, terrain=terrain, more=more).refused("fire 1 2 6")


@rule("P3", "P19")
def test_people_on_foot_are_immune_to_missiles_and_zones_but_not_to_guns(game):
    table = game(red="Scout 0509")
    assert "on foot" in table.refused("fire 1 2 6")
    table.all("set game zone.0508 9", "move Scout 0508")
    assert all(left == full for left, full in (x["kills"] for x in table.unit("2")["locations"]))
    assert "Blue wins" in table("fire 1 2 'Beam Carbine'", attack=9, defence=1, location=2)


@rule("P6", "P7")
def test_an_attack_stops_before_the_rolls_and_again_for_guns(game):
    table = game(red="Hornet 0515")
    first = table.json("fire 1 2 6")
    assert first["question"]["moment"] == "before"
    assert not any(event["rolls"] for event in first["events"])
    assert "after the rolls" in table.refused("defend --guns")
    assert "has yet to choose" in table.refused("next")
    second = table.json("defend", attack=8, defence=7)["question"]
    assert (second["moment"], second["salvos"][0]["hits"]) == ("after", 2)
    assert "Only guns are left" in table.refused("defend --counter 4")
    assert table.json("defend --guns", gun=9)["question"] is None
    assert table("log").count("Lancer fires") == 1
    assert "No question" in table.refused("defend")


@rule("P6")
def test_a_response_is_of_one_kind_and_says_all_that_it_needs(game):
    table = game()
    table("fire 1 2 6 6")
    assert "one way" in table.refused("defend --smoke --counter 6,6")
    assert "one for each salvo" in table.refused("defend --counter 6")
    assert "Say how many" in table.refused("defend --using screen")


def test_dice_typed_with_an_attack_wait_for_the_answer(game):
    table = game()
    table("fire 1 2 6", attack=1, defence=9)
    rolls = [roll for event in table.json("defend")["events"] for roll in event["rolls"]]
    assert [(roll["value"], roll["typed"]) for roll in rolls] == [(1, True), (9, True)]


@rule("P8", "P9")
def test_a_response_costs_a_reserved_action_then_this_turns_then_next_turns(game):
    table = game()
    table.all("set 1 actions 9", "reserve 2")
    for left in ([0, 1, 0], [0, 0, 0], [0, 0, 1], [0, 0, 2]):
        table("fire 1 2 1")
        table("defend --counter 1", attack=1, defence=9)
        assert actions(table, "2") == left
    assert table.json("fire 1 2 1", attack=1, defence=9)["question"] is None
    table("end-turn")
    assert actions(table, "2") == [0, 0, 0]
    table("end-turn")
    assert actions(table, "2") == [0, 2, 0]


@rule("P8", "P10")
@pytest.mark.parametrize("may_borrow", ["false", "true"])
def test_smoke_borrows_only_by_the_ruling(game, may_borrow):
    table = game(options=f"--ruling smoke_may_borrow={may_borrow}")
    table("set 2 actions 0")
    assert ("smoke" in table.json("fire 1 2 6")["question"]["options"]) == (may_borrow == "true")
    if may_borrow == "true":
        table("defend --smoke", attack=5, defence=1)
        assert (actions(table, "2"), table.unit("2")["smoke"]) == ([0, 0, 1], 0)
    else:
        assert "smoke_may_borrow = false" in table.refused("defend --smoke")


@rule("P9")
def test_reserved_actions_serve_nothing_else_and_are_lost_with_the_turn(game):
    table = game()
    table("reserve 1 2")
    assert "0 actions left" in table.refused("fire 1 2")
    assert "reserved" in table("end-turn")
    assert actions(table, "1") == [0, 2, 0]


@rule("P17", "P18", "P21")
@pytest.mark.parametrize(("place", "zone"), [("0515", "0512"), ("0510", "0508"), ("0506", "0506")])
def test_a_zone_lies_on_the_line_until_the_turn_ends(game, place, zone):
    table = game(red=f"Porcupine {place}")
    assert zone in screen(table)
    assert table.state["zones"] == [{"hex": zone, "kills": 3}]
    assert [x["kills"][0] for x in table.unit("2")["locations"]] == [4, 10, 4, 4, 5, 5]
    table("end-turn")
    assert table.state["zones"] == []


@rule("P19")
def test_each_zone_strikes_whoever_passes_through_and_armour_applies(game):
    table = game()
    screen(table)
    screen(table)
    table("set Porcupine actions 1")
    table("move Porcupine 0511", location="2,2")
    torso = table.unit("2")["locations"][1]
    assert (torso["sp"][0], torso["kills"][0]) == (1, 9)


@rule("P19")
def test_a_move_goes_round_a_zone_if_it_can_unless_told_to_pass_through(game):
    table = game()
    table("set game zone.0506 3")
    assert "Zone" not in table("move 1 0508")
    assert "Zone" in table("move 1 0505 --via 0506", location=2)


@rule("P20")
def test_a_zone_blocks_sight_both_ways_except_for_gravitic_pipes(game):
    table = game(red="Hornet 0510")
    table("set game zone.0507 1")
    assert "can't see" in table.refused("fire 1 2 'Beam Carbine'")
    assert "-5" not in table("fire 2 1 Autorifle", attack=1, defence=9)
    table("set 2 gravitic-pipes no")
    assert "can't see" in table.refused("fire 2 1 Autorifle")


@rule("P20")
def test_a_zone_does_not_hinder_the_attack_that_made_it_but_does_the_next(game):
    table = game()
    assert "-5" not in screen(table)
    assert "-5" in screen(table)


def test_it_is_a_draw_once_nobody_has_anything_left_to_fire(game, tmp_path):
    lines = (OWN / "units" / "Lancer.toml").read_text("utf-8").partition("[[weapons]]")[0]
    (tmp_path / "Thrower.toml").write_text(lines + '[[weapons]]\nname = "Javelin Rack"\n')
    table = game("Thrower.toml", "Thrower.toml", None)
    assert "Turn 2" in table.all("set 2 ammo.1 0", "end-turn")
    assert "no unit has a weapon left" in table.all("set 1 ammo.1 0", "end-turn")


def test_with_no_map_the_players_give_the_range_and_the_zones_entered(game):
    table = game("Lancer", "Porcupine", None)
    assert "give the range" in table.refused("fire 1 2 6 6")
    assert "Override" not in table("fire 1 2 6 6 --range 10 --indirect")
    assert "3 hexes" in table("defend --counter 6,6", **MISS)
    assert "3k" in table("move 1 --hexes 4 --through 3", location=2)


@rule("P5", "P11", "P14", "P17", "P18", "P19")
def test_the_examples_scenario_comes_out_as_the_text_prints_it(cli, tmp_path):
    table = Table(cli, tmp_path / "examples.salvo")
    log = table("new --scenario powersuit-examples --seed 1")
    assert log.count("+5") >= 2
    assert all(f"= {total}" in log for total in (23, 21, 24, 25))
    assert table.state["zones"] == [{"hex": "0610", "kills": 3}]
    assert table.unit("Player C")["locations"][1]["kills"] == [7, 8]
    table("undo 2")
    assert table.state["question"]["salvos"][0]["hits"] == 2


@rule("P5")
def test_a_named_pod_fires_the_salvo_that_is_given_for_it(game):
    table = game()
    table("fire Lancer Porcupine 2:1 1:5")
    table("defend", **MISS)
    assert [pod["left"] for pod in table.unit("Lancer")["weapons"][:2]] == [7, 11]


def test_a_named_pod_that_holds_too_few_is_not_swapped_for_another(game):
    table = game()
    table("set Lancer ammo.1 2")
    assert "can't fire 5 from pod 1" in table.refused("fire Lancer Porcupine 1:5 2:1")


def test_a_named_pod_needs_a_size_if_the_others_have_one(game):
    table = game(red="Porcupine 0510")
    assert "for each" in table.refused("fire Lancer Porcupine 1: 2:3")
