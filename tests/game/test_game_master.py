"""Salvo never fights the game master: miniatures, skipping, overrides, previews and bots."""

import pytest
from gaming import Table

import salvo
from salvo import commands


@pytest.fixture
def mechs(cli, tmp_path):
    return Table.set_up(cli, tmp_path, "mmcams", "Ballista 0520 N", "Bulwark 0510 S")


@pytest.fixture
def suits(cli, tmp_path):
    return Table.set_up(cli, tmp_path, "powersuit", "Lancer 0505", "Porcupine 0515")


@pytest.fixture
def miniatures(cli, tmp_path):
    return Table.set_up(cli, tmp_path, "mmcams", "Onager", "Ruffian", None)


def at(data, path):
    for key in path.split("."):
        data = data[int(key)] if isinstance(data, list) else data[key]
    return data


def test_with_no_map_moves_are_counted_and_the_players_give_the_rest(miniatures):
    miniatures.all("move 1 --hexes 5", "move 2 --hexes 3 --jump")
    assert "give the range" in miniatures.refused("fire 1 2")
    log = miniatures("fire 1 2 4:1 --range 7 --light-woods 1", to_hit=2)
    assert "needing 9 (gunnery 4, attacker ran +2, target's movement +1, target jumped +1" in log
    assert "Override" not in log + miniatures("kick 2 1 --side rear", to_hit=2)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("move 1 --jump --hexes 1", "no MP to jump"),
        ("move 2 --jump", "how many hexes"),
        ("move 1 --hexes 7", "takes 7 MP"),
        ("move 1 0507", "without a map"),
        ("fire 1 0507 --range 9", "Write hex as the target"),
        ("set game bot.Red yes", "needs a map"),
        ("reserve 1", "has no reserve"),
    ],
)
def test_with_no_map_what_cannot_be_is_still_refused(miniatures, line, reason):
    assert reason in miniatures.refused(line)


def test_with_no_map_a_mech_felled_by_mines_enters_no_more(miniatures):
    dice = {"mines": 7, "location": "1,1,4,4,7", "piloting": "2,12", "fall": 1}
    assert miniatures("move 2 --hexes 2 --through 20,5", **dice).count("goes off") == 1


def test_a_later_phases_command_skips_ahead_and_says_who_did_not_move(mechs):
    mechs("move 1 0519")
    assert "Not moved this turn: Bulwark BLW-5A." in mechs("fire 1 2 5", to_hit=2)
    assert "movement phase is over" in mechs.refused("move 2 0511")
    mechs("set game phase movement")
    assert "to 0511" in mechs("move 2 0511")


@pytest.mark.parametrize(
    ("change", "path", "value"),
    [
        ("1 heat 7", "units.0.heat", 7),
        ("1 wounds 2", "units.0.wounds", 2),
        ("1 gunnery -1", "units.0.gunnery", 3),
        ("1 piloting +1", "units.0.piloting", 6),
        ("1 hexes 5", "units.0.hexes_moved", 5),
        ("1 moved jump", "units.0.moved", "jump"),
        ("1 conscious no", "units.0.able", False),
        ("1 shutdown yes", "units.0.able", False),
        ("1 prone yes", "units.0.prone", True),
        ("1 acted yes", "due", "Red"),
        ("1 armor.ct 3", "units.0.locations.1.armour.0", 3),
        ("1 'rear.center torso' 2", "units.0.locations.1.rear.0", 2),
        ("1 structure.LT 0", "units.0.locations.4.structure.0", 0),
        ("1 slot.LL.2 hit", "units.0.walk", 3),
        ("1 ammo.2 1", "units.0.bins.1.left", 1),
        ("1 load.2 thunder", "units.0.bins.1.name", "LRM-20 Thunder"),
        ("1 jammed.1 yes", "units.0.weapons.0.notes", ["jammed"]),
        ("1 hex 0101", "units.0.hex", "0101"),
        ("1 facing south-west", "units.0.facing", "SW"),
        ("1 name 'Élan  Vital'", "units.0.name", "Élan Vital"),
        ("1 side red", "winner", "Red"),
        ("1 destroyed yes", "units.0.out", True),
        ("game turn 9", "turn", 9),
        ("game phase physical", "phase", "physical"),
        ("game mines.0101 15", "minefields.0101", 15),
    ],
)
def test_any_value_of_a_battletech_game_is_overridden_logged_and_undone(mechs, change, path, value):
    before = mechs.state
    assert mechs(f"set {change}").startswith("Override: ")
    assert at(mechs.state, path) == value
    mechs("undo")
    assert mechs.state == before


@pytest.mark.parametrize(
    ("change", "path", "value"),
    [
        *((f"1 {key} 1", f"units.0.{key}", 1) for key in ("actions", "reserved", "borrowed")),
        *((f"1 {key} 7", f"units.0.{key}", 7) for key in ("smoke", "move")),
        *((f"1 {key} 3", f"units.0.pilot.{key}", 3) for key in ("missiles", "gunnery", "evasion")),
        ("1 initiative +1", "units.0.pilot.initiative", 13),
        ("1 sp.torso 5", "units.0.locations.1.sp.0", 5),
        ("1 kills.head 0", "winner", "Red"),
        ("1 ammo.1 -5", "units.0.weapons.0.left", 7),
        ("1 sheltered yes", "units.0.forcefield", True),
        ("1 out yes", "units.0.out", True),
        ("game zone.0101 4", "zones.0.kills", 4),
        ("game forcefield.0101 yes", "forcefields", ["0101"]),
    ],
)
def test_any_value_of_a_powersuit_game_is_overridden_logged_and_undone(suits, change, path, value):
    before = suits.state
    assert suits(f"set {change}").startswith("Override: ")
    assert at(suits.state, path) == value
    suits("undo")
    assert suits.state == before


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("set 1 heat -1", "can't be -1"),
        ("set 1 heat lots", "whole number"),
        ("set 1 colour red", "no value 'colour'"),
        ("set 1 armour 3", "like armour.LA"),
        ("set 1 slot.LA hit", "like slot.LA.3"),
        ("set game mines 3", "like mines.0507"),
        ("set 1 heat.LA 3", "no value 'heat.LA'"),
        ("heat 1 -3", "can't be -3"),
        ("move 1 0519 --walk --run", "Choose one"),
        ("move 1 --run", "Say where"),
        ("fire 1 2 --direct --indirect", "Choose one"),
        ("set 1 rear.LA 3", "Only a torso"),
        ("set 1 ammo.1 7", "0 to 6"),
        ("set 1 hex 0510", "is in 0510"),
        ("set 1 name 2", "can't be a name"),
        ("set 1 name 'bulwark blw-5a'", "no unit has"),
        ("join Harrier Red --name '!'", "can't be a name"),
        ("join Lancer Red", "other rule set"),
        ("join Harrier Pink", "no side"),
        ("damage 1 0", "can't be 0"),
        ("move B", "1 for Ballista BAL-2M or 2 for Bulwark"),
        ("move Balista", "no unit"),
    ],
)
def test_a_bad_override_or_name_is_refused(mechs, line, reason):
    assert reason in mechs.refused(line)


def test_what_the_map_says_of_sight_and_arcs_can_be_overridden(mechs, suits):
    mechs("set 1 facing S")
    assert "can't bear" in mechs.refused("fire 1 2 3:1 --range 7")
    assert "in plain sight" in mechs("fire 1 2 3:1 --range 7 --direct --declare")
    assert "needing 4" in mechs("resolve", ams=12)
    suits("set game zone.0510 1")
    assert "no line of sight" not in suits("fire 1 2 6 --direct")


def test_a_repair_reopens_a_finished_game(mechs):
    assert "Red wins" in mechs("set 1 structure.CT 0")
    assert "Repair that" in mechs.refused("set 1 destroyed no")
    mechs("set 1 structure.CT 5")
    assert "to 0519" in mechs("move 1 0519")


def test_a_leg_that_is_given_back_does_not_bring_the_mech_down(mechs):
    mechs.all("set 1 structure.LL 0", "set 1 structure.LL 15")
    assert "falls" not in mechs("end-turn")


def test_an_arm_needs_its_torso_back_first(mechs):
    mechs("set 1 structure.LT 0")
    assert "left torso is destroyed" in mechs.refused("set 1 structure.LA 5")


def test_plain_damage_and_heat_are_logged_as_overrides(mechs, suits):
    assert "Rear armour 9 to 5" in mechs("damage 1 4 CT --side rear")
    assert mechs("damage 1 12 --group 5", location="7,8,6").count("Location roll") == 3
    mechs("heat 1 30")
    assert mechs("log").count("Override") == 3
    assert "= 6" in mechs("end-turn")
    assert "Override: Lancer takes 5k" in suits("damage 1 5", location=2)
    assert suits.unit("1")["locations"][1]["kills"] == [6, 9]


def test_a_unit_joins_late_with_its_pilot_and_load_and_plays(mechs, suits):
    log = mechs("join Ballista Red --hex 0610 --facing S --skill gunnery=2 --load thunder")
    assert "Override: Ballista BAL-2M 2 joins Red in 0610" in log
    assert "Lays 20 mines" in mechs("fire 3 0617 3:1", to_hit=2)
    assert "no facing" in suits.refused("join Hornet Blue --facing N")
    suits("join Hornet Blue")
    assert suits.unit("Hornet")["hex"].endswith("01")
    assert suits.state["order"][-1] == "Hornet"


def test_a_preview_shows_odds_heat_ammunition_and_risks_and_changes_nothing(mechs):
    mechs.all("ams 2 off", "set 1 heat 7")
    before = mechs.path.read_bytes()
    preview = mechs.json("fire 1 2 3 4 --to-hit 8 --preview")
    assert preview["odds"]["damage"]["mean"] == pytest.approx(2 * 2285 / 144)
    assert preview["heat_after"] == {
        "least": 19,
        "most": 19,
        "mean": 19,
        "mp_lost": 3,
        "to_hit_penalty": 3,
    }
    assert (preview["shutdown"], preview["explosion"]) == pytest.approx((10 / 36, 3 / 36))
    assert preview["ammunition"] == {"LRM-20": 36}
    assert "shutdown 27.8%" in mechs("fire 1 2 3 4 --preview")
    assert mechs.path.read_bytes() == before


def test_a_powersuit_preview_shows_the_odds_and_the_defenders_choices(suits):
    preview = suits.json("fire 1 2 6 --modifier -1 --preview")
    assert preview["odds"]["hits"]["mean"] == pytest.approx(1.69696955)
    assert len(preview["advice"]) > 1
    assert suits.state["step"] == 0


def test_a_bot_moves_and_fires_for_its_side(cli, tmp_path):
    table = Table.set_up(
        cli, tmp_path, "mmcams", "Ballista 0520 N", "Bulwark 0510 S", (), "--bot red"
    )
    assert "Bulwark" in table("move 1")
    assert "Bulwark BLW-5A fires at Ballista" in table("next")


def test_a_bot_that_is_handed_the_side_that_is_due_moves_at_once(mechs):
    assert "Red to move" in mechs("set game bot.Blue yes")


def test_next_costs_people_no_move_when_an_override_left_a_bot_due(mechs):
    mechs.all("set game bot.Blue yes", "set game phase movement")
    assert mechs.state["due"] == "Blue"
    assert "Red to move" in mechs("next")


def test_a_bot_defends_without_a_question_and_its_attack_asks_people(suits):
    suits("set game bot.Red yes")
    assert suits.json("fire 1 2 1", attack=1, defence=9)["question"] is None
    assert suits.json("next")["question"]["unit"] == "Lancer"


def test_rolls_can_be_asked_for_one_batch_at_a_time(mechs):
    mechs("ams 2 off")
    result = mechs.cli.run("game fire", mechs.path, 1, 2, "3:2", "--ask", typed="2 3\n")
    assert "2 to-hit rolls" in result.stderr
    assert result.stdout.count("(typed): miss") == 2


def test_a_refusal_says_when_it_rests_on_a_phase_that_people_have_not_seen_end(miniatures):
    miniatures.all("next", "damage 1 20 CT")
    assert "use next" in miniatures.refused("kick 1 2", piloting=2)


def test_a_refusal_does_not_blame_a_skipped_phase_for_what_was_already_so(mechs):
    mechs.all("set 1 shutdown yes", "damage 2 20 CT")
    assert mechs.refused("fire 1 2").endswith("is shut down, so it can't act.\n")


def test_a_roll_is_asked_for_before_anything_is_refused_because_of_it(miniatures):
    miniatures.all("next", "set 1 piloting 11", "damage 1 20 CT")
    outcome = salvo.Game(miniatures.path).play(
        commands.Strike(1, 2), ask=lambda wanted: [12 if "piloting" in wanted.prompt else 2]
    )
    assert "kicks with" in repr(outcome)


def test_the_summary_says_who_has_acted_in_this_phase(mechs):
    mechs("move 1")
    assert mechs("show").count("movement done") == 1


def test_python_commands_take_numbers_and_single_words(mechs, suits):
    assert "Small Laser" not in repr(salvo.Game(mechs.path).play(commands.Fire(1, 2, "LRM-20:1")))
    question = salvo.Game(suits.path).play(commands.Fire(1, 2, [6, 4])).question
    assert [salvo_["size"] for salvo_ in question["salvos"]] == [6, 4]


def test_names_stay_text_in_markdown(mechs):
    mechs("set 1 name '1. <b>*x*</b> [a](b) `c`'")
    mechs("move 1")
    assert r"1\. \<b\>\*x\*\</b\> \[a\](b) \`c\` stays" in mechs("log --markdown")
