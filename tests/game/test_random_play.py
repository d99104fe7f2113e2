"""Seeded random play: nothing crashes or goes negative, and saving and rewinding change nothing."""

import random
import shutil
from dataclasses import replace

import pytest
from gaming import facts, negatives

import salvo
from salvo import commands as c

COMPILED = salvo.is_compiled()
SCENARIOS = ["mmcams-ridge", "mmcams-duel", "powersuit-skirmish", "powersuit-duel"]
SIGNED = ("twist", "wa", "to_hit")
FACINGS = ["N", "NE", "SE", "S", "SW", "NW"]
PARTS = ["HD", "CT", "LT", "RT", "LA", "RA", "LL", "RL"]
LIMBS = ["head", "torso", "left arm", "right leg"]


def check(view):
    shown = {key: value for key, value in view.to_dict().items() if key != "question"}
    assert [path for path in negatives(shown) if not set(path.split(".")) & {*SIGNED}] == []
    assert view.prompt() in repr(view)


def any_hex(luck, state):
    size = state["map"] or {"width": 9, "height": 9}
    return f"{luck.randint(1, size['width']):02}{luck.randint(1, size['height']):02}"


def any_override(luck, state, unit):
    number, switch = luck.randint(0, 12), luck.choice(["yes", "no"])
    side, place = luck.choice(["Blue", "Red"]), any_hex(luck, state)
    values = {"hex": place, "side": side, "destroyed": luck.choice(["no", "no", "yes"])}
    game = {"turns": luck.choice([0, 0, state["turn"]]), f"bot.{side}": switch}
    if state["rule_set"] == "powersuit":
        limb = luck.choice(LIMBS)
        values |= dict.fromkeys(["smoke", "move", f"sp.{limb}", f"kills.{limb}", "ammo.1"], number)
        values |= dict.fromkeys(["actions", "reserved", "borrowed"], number % 3)
        game |= {f"zone.{place}": number, f"forcefield.{place}": switch}
        others = [c.Join(luck.choice(["Scout", "Warden", "Hornet"]), side), c.Damage(unit, 3)]
    else:
        part, slot = luck.choice(PARTS), luck.randint(1, 8)
        values |= dict.fromkeys(
            [f"armour.{part}", f"structure.{part}", f"ammo.{slot}"], number // 3
        )
        values |= dict.fromkeys(["prone", "shutdown", "conscious", "beacon", "acted"], switch)
        values |= {"heat": 3 * number, "wounds": number // 2, "load": "thunder"}
        values |= {f"slot.{part}.{slot}": luck.choice(["hit", "ok"])}
        game |= {f"mines.{place}": number, "phase": luck.choice(["movement", "fire", "physical"])}
        others = [c.Join("Harrier", side), c.Damage(unit, 25, group=5), c.Heat(unit, 10)]
    of_unit, of_game = luck.choice(list(values.items())), luck.choice(list(game.items()))
    return luck.choice([*[c.Set(unit, *of_unit)] * 6, *[c.Set("game", *of_game)] * 2, *others])


def any_command(luck, view):
    """A command that is often legal. The rest must be refused cleanly."""
    state = view.to_dict()
    if view.question:
        counter = [luck.choice([0, 2, 6]) for _ in view.question["salvos"]]
        answers = [{}, {"smoke": True}, {"counter": counter}, {"guns": True}]
        return c.Defend(**luck.choice(answers))
    due = [u for u in state["units"] if state["due"] in (u["name"], u["side"])]
    unit = str(luck.choice(due if due and luck.random() < 0.8 else state["units"])["number"])
    target = str(luck.choice(state["units"])["number"])
    if state["over"] or luck.random() < 0.15:
        return any_override(luck, state, unit)
    far = None if state["map"] and luck.random() < 0.6 else luck.randint(1, 9)
    reach = [row["hex"] for row in view.reachable(unit)] if state["phase"] != "fire" else []
    move = c.Move(unit, luck.choice(reach)) if reach else c.Move(unit, hexes=2, through=[5])
    if state["phase"] == "actions":
        fire = c.Fire(unit, target, luck.choice([[], [2], [3, 2]]), range=far)
        return luck.choice([move, move, fire, fire, fire, c.Reserve(unit), c.Next(), c.EndTurn()])
    if state["phase"] == "movement":
        steps = "".join(luck.choices("FFFBLR", k=3))
        turn = c.Move(unit, facing=luck.choice(FACINGS))
        return luck.choice([move, move, c.Move(unit, steps=steps), turn, c.Stand(unit), c.Next()])
    weapons = luck.choice([[], [luck.randint(1, 6)]])
    fire = c.Fire(unit, target, weapons, range=far, declare=luck.random() < 0.3)
    mines = c.Fire(unit, any_hex(luck, state) if state["map"] else "hex", range=far)
    blow = c.Strike(unit, target, luck.choice(["punch", "kick", "swing"]))
    switch = c.SwitchAms(unit, luck.random() < 0.5)
    return luck.choice([*[fire] * 6, mines, blow, switch, c.Resolve(), c.Next(), c.EndTurn()])


def play_at_random(folder, scenario, seed, tries):
    """Return how many commands were legal, and how many of them stopped with a question."""
    luck, path = random.Random(seed), folder / f"{seed}.salvo"
    game = salvo.Game.new(path, scenario, seed=seed)
    view = game.show()
    history, questions = [facts(view)], 0
    for _ in range(tries):
        command = any_command(luck, view)
        try:
            if isinstance(command, c.Fire) and luck.random() < 0.05:
                assert repr(game.preview(command))
            outcome = game.play(c.command_from(command.to_dict()))
        except salvo.SalvoError:
            assert game.revision() == view.revision
            continue
        view = outcome.view
        check(view)
        history.append(facts(view))
        questions += bool(view.question)
        if luck.random() < (0.5 if view.question else 0.15):
            game, back = salvo.Game(path), luck.randint(1, len(history) - 1)
            assert facts(game.undo(back)) == history[-1 - back]
            assert facts(game.redo(back)) == history[-1]
            game.undo()
            again = game.play(command)
            view = again.view
            assert (again.events, facts(view)) == (outcome.events, history[-1])
    assert game.log().markdown()
    return len(history) - 1, questions


@pytest.mark.parametrize("with_map", [True, False], ids=["map", "miniatures"])
@pytest.mark.parametrize("name", ["mmcams-ridge", "standard", "powersuit-skirmish"])
def test_any_commands_keep_a_game_whole_through_reopening_undo_and_redo(tmp_path, name, with_map):
    scenario = salvo.load_scenario("mmcams-ridge" if name == "standard" else name)
    scenario = scenario.as_standard() if name == "standard" else scenario
    scenario = scenario if with_map else scenario.without_map()
    seeds = range(3 if COMPILED else 1)
    results = [play_at_random(tmp_path, scenario, seed, 150) for seed in seeds]
    assert all(legal > 30 for legal, _ in results)
    assert any(questions for _, questions in results) == (scenario.rule_set == "powersuit")


@pytest.mark.parametrize("name", SCENARIOS)
def test_bots_that_choose_at_random_play_turn_after_turn(tmp_path, name):
    scenario = replace(salvo.load_scenario(name), turns=50 if COMPILED else 15)
    turns = index = 0
    while turns < (1000 if COMPILED else 30):
        path = tmp_path / f"{index}.salvo"
        game = salvo.Game.replay(path, scenario, 7, index, ["random", "random"])
        end = game.show()
        check(end)
        assert end.over
        back = 1 + index % end.to_dict()["step"]
        copy = salvo.Game(shutil.copy(path, tmp_path / "copy.salvo"))
        check(copy.undo(back))
        if index % 8 == 0:
            for _ in range(back):
                check(copy.play(c.EndTurn()).view)
            assert [e for e in copy.log().events if e["event"] != "undone"] == game.log().events
        else:
            copy.redo(back)
        assert facts(copy.show()) == facts(end)
        turns, index = turns + end.turn, index + 1
