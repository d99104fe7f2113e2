"""On seeded random states of both rule sets: the lists, copies and previews are the referee's."""

import json
import random
from collections import Counter
from statistics import fmean, pstdev

import pytest

import salvo
from salvo import commands as c
from salvo.battletech.turn import orders
from salvo.bots.lineup import players_for
from salvo.core.dice import NOBODY, Dice
from salvo.core.table import TableDice, Tray
from salvo.formats.files import one_file
from salvo.powersuit.orders import Respond
from salvo.powersuit.salvos import NO_RESPONSE
from salvo.referee.commands import New
from salvo.referee.game import referee_for

SEEDS = range(3 if salvo.is_compiled() else 1)
RUNS = 2000 if salvo.is_compiled() else 250
FACINGS = ["N", "NE", "SE", "S", "SW", "NW"]


def scenario_of(name):
    base, *changes = name.split()
    scenario = salvo.load_scenario(base)
    scenario = scenario.as_standard() if "standard" in changes else scenario
    return scenario.without_map() if "miniatures" in changes else scenario


every_game = pytest.mark.parametrize(
    "name",
    [
        *("mmcams-ridge", "mmcams-ridge miniatures", "mmcams-ridge standard", "mmcams-duel"),
        *("powersuit-skirmish", "powersuit-skirmish miniatures", "powersuit-duel"),
    ],
)


def logged(seed):
    return TableDice(Tray(Dice(seed).state()))


def saved(referee, battle=None):
    """The whole state as a file would hold it: the referee's own, or that of another battle."""
    own, referee.battle = referee.battle, battle or referee.battle
    state, referee.battle = json.dumps(referee.save()), own
    return json.loads(state)


def reopened(referee):
    return referee_for(referee.scenario, one_file, saved(referee))


def any_order(battle, luck):
    """A legal order. The table's own come seldom, so that phases fill up with declared fire."""
    units = list(range(len(battle.mechs if hasattr(battle, "mechs") else battle.suits)))
    luck.shuffle(units)
    for unit in [NOBODY, *units] if luck.random() < 0.08 else [*units, NOBODY]:
        found = battle.conceivable_orders(unit)
        for order in luck.sample(found, len(found)):
            if not battle.why_not(order):
                return order
    raise AssertionError("Nothing is legal, though the game isn't over.")


def states(name, seed, steps):
    """Yield a referee again and again, as random orders and good moves take its game on."""
    luck, dice = random.Random(seed), Dice(seed)
    referee = referee_for(scenario_of(name), one_file)
    referee.apply(logged(seed), New(), [])
    battle = referee.battle
    bot = battle.board and players_for(battle, ["tactician"] * 2)[0]
    for _ in range(steps):
        if not battle.over:
            yield referee, luck
        if battle.over:
            return
        due = None if getattr(battle, "attack", None) else battle.due()
        if bot and due and luck.random() < 0.7:
            bot.act(battle, due.number, dice)
        else:
            battle.apply(any_order(battle, luck), dice)


def at_rest(referee):
    """A powersuit attack that waits for its defender is in the middle of a command."""
    return getattr(referee.battle, "attack", None) is None


def is_override(dice):
    return any(event["event"] == "overridden" for event in dice.record.to_list())


@every_game
@pytest.mark.parametrize("seed", SEEDS)
def test_a_listed_order_is_accepted_and_any_other_is_refused_or_logged(name, seed):
    seen, stale = Counter(), []
    for referee, luck in states(name, seed, 120):
        battle, unit = referee.battle, luck.randrange(-1, len(referee.units))
        before, found = saved(referee), battle.conceivable_orders(unit)
        tried = luck.sample(found, min(4, len(found)))
        # Orders that were made for earlier states must be judged by this one.
        for order in tried + luck.sample(stale, min(2, len(stale))):
            spare, dice, legal = battle.copy(), logged(1), not battle.why_not(order)
            try:
                spare.apply(order, dice)
            except salvo.SalvoError:
                assert saved(referee, spare) == before
                result = "refused"
            else:
                result = "override" if is_override(dice) else "accepted"
            assert (result == "accepted") == legal
            seen[result] += 1
        assert saved(referee) == before
        stale += tried
    assert min(seen["accepted"], seen["refused"]) > 10
    assert seen["override"] or "duel" in name


def any_plain_command(referee, luck, listed):
    """A listed command with one thing changed, which keeps the form that lists have."""
    verb, board = luck.choice(sorted({each.verb for each in listed})), referee.battle.board
    command = luck.choice([each for each in listed if each.verb == verb]).to_dict()
    units = [str(unit.number + 1) for unit in referee.units]
    changes = {
        "target": luck.choice(units),
        "facing": luck.choice(FACINGS),
        "gait": luck.choice(["walk", "run", "jump"]),
        "twist": luck.choice(["left", "none", "right"]),
        "hexes": luck.randint(1, 12),
        "range": luck.randint(1, 25),
        "actions": luck.randint(2, 4),
    }
    if "to" in command:
        changes["to"] = board.name(luck.choice(board.around(board.find(command["to"]), 3)))
    if command["verb"] != "fire":
        changes["unit"] = luck.choice(units)
    elif referee.scenario.rule_set == "powersuit":
        changes = {}  # its list gives only the largest salvos of each link
    keys = [key for key in changes if key in command]
    return c.command_from(command | {key: changes[key] for key in luck.sample(keys, bool(keys))})


@every_game
@pytest.mark.parametrize("seed", SEEDS)
def test_a_command_is_plainly_accepted_exactly_when_it_is_listed(name, seed):
    seen = Counter()
    for referee, luck in states(name, seed, 100):
        if luck.random() > 0.15 or not at_rest(referee):
            continue
        listed = referee.orders(None)
        forms = [command.to_dict() for command in listed]
        for _ in range(12):
            command = any_plain_command(referee, luck, listed)
            dice, fresh = logged(1), reopened(referee)
            fresh.bot_sides[:] = [False, False]
            try:
                fresh.apply(dice, command, [c.Defend(), c.Defend()])
                accepted = not is_override(dice)
            except salvo.SalvoError:
                accepted = False
            assert accepted == (command.to_dict() in forms), command.to_dict()
            seen[accepted] += 1
    assert min(seen[True], seen[False]) > 2


def play_on(referee, battle, seed):
    luck, dice = random.Random(seed), logged(seed)
    for _ in range(12):
        if not battle.over:
            battle.apply(any_order(battle, luck), dice)
    return dice.record.to_list(), saved(referee, battle)


@every_game
@pytest.mark.parametrize("seed", SEEDS)
def test_a_copy_and_a_save_play_on_exactly_as_their_original_does(name, seed):
    events = 0
    for referee, luck in states(name, seed, 14):
        before, chance = saved(referee), luck.getrandbits(30)
        again = reopened(referee) if at_rest(referee) else None
        copied = play_on(referee, referee.battle.copy(), chance)
        assert saved(referee) == before
        assert again is None or play_on(again, again.battle, chance) == copied
        assert play_on(referee, referee.battle, chance) == copied
        events += len(copied[0])
    assert events > 50


def agrees(figure, samples, runs=0):
    """Whether a mean is within four and a half standard errors, its own sample's counted."""
    count = len(samples)
    spread = max(pstdev(samples), (abs(figure) * max(0, 1 - figure)) ** 0.5)
    error = 4.5 * spread * (1 / count + (1 / runs if runs else 0)) ** 0.5
    return abs(fmean(samples) - figure) <= error + 3 / count


def check_distribution(shown, samples):
    assert {str(value) for value in samples} <= set(shown["distribution"])
    assert agrees(shown["mean"], samples)


def previews(name, seed, number):
    """Yield some attacks, each with its preview and with a referee that has yet to see it."""
    for referee, luck in states(name, seed, 400):
        if not at_rest(referee) or referee.battle.turn < 2 or luck.random() > 0.2:
            continue
        listed = referee.orders(luck.choice(referee.units).name)
        attacks = [x for x in listed if isinstance(x, c.Fire) and len(x.target) == 1]
        if attacks and number:
            number, command = number - 1, luck.choice(attacks).to_dict()
            if "weapons" in command and luck.random() < 0.6 and "mmcams" in name:
                del command["weapons"]
            preview = reopened(referee).preview(logged(1), c.command_from(command)).to_dict()
            yield command, preview, reopened(referee)


@pytest.mark.parametrize(
    "name", ["mmcams-ridge", "mmcams-ridge standard", "mmcams-duel miniatures"]
)
@pytest.mark.parametrize("seed", SEEDS)
def test_each_figure_of_a_mechs_preview_is_what_the_referee_averages(name, seed):
    tested = 0
    for command, preview, referee in previews(name, seed, 4 if salvo.is_compiled() else 2):
        battle, odds = referee.battle, preview["odds"]
        earlier, unit, target = len(battle.shots), int(command["unit"]), int(command["target"])
        referee.apply(logged(1), c.command_from(command | {"declare": True}), [])
        whole, seen = battle.mechs[target - 1].sections, []
        for run in range(RUNS):
            spare, dice = battle.copy(), Dice(7, run)
            shots, mech, other = (
                spare.shots[earlier:],
                spare.mechs[unit - 1],
                spare.mechs[target - 1],
            )
            spare.apply(orders.RESOLVE, dice)
            row = {
                "damage": sum(shot.damage for shot in shots),
                "heat": sum(shot.heat for shot in shots),
                "ammunition": sum(shot.launched for shot in shots if shot.weapon.per_ton),
                "ams_ammunition": sum(shot.ams_spent for shot in shots),
                "head_off": other.sections[0].lost,
                "kill": other.fate is not None,
            }
            for then, now in zip(whole, other.sections, strict=True):
                row[then.layout.name] = now.structure < then.structure
            spare.apply(orders.END_PHASE, dice)
            if not (spare.over or mech.out):
                dice = logged(run)
                spare.apply(orders.END_PHASE, dice)
                row |= heat_phase_of(mech, dice)
            seen.append(row)
        column = {key: [row[key] for row in seen if key in row] for key in set().union(*seen)}
        for key in ("damage", "heat", "ammunition", "ams_ammunition"):
            check_distribution(odds[key], column[key])
        assert agrees(odds["chance_of_20"], [points >= 20 for points in column["damage"]])
        chances = odds["breach"] | {key: odds[key] for key in ("head_off", "kill")}
        for key, chance in chances.items():
            assert agrees(chance, column[key.removesuffix(" (rear)")], odds["runs"]), key
        if len(column.get("ends_on", [])) > RUNS * 0.9:
            after, runs = preview["heat_after"], preview["heat_runs"]
            assert runs or after["least"] <= min(column["ends_on"]) <= after["most"]
            assert agrees(after["mean"], column["ends_on"], runs)
            for key in ("shutdown", "explosion"):
                assert agrees(preview[key], column[key], runs), key
        tested += 1
    assert tested


def heat_phase_of(mech, dice):
    """Read what the log says of one mech's heat."""
    events = dice.record.to_list()
    starts = [n for n, event in enumerate(events) if event["event"] == "heat settled"]
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        if events[start]["facts"]["unit"] == mech.name:
            return {
                "ends_on": events[start]["facts"]["after"],
                "shutdown": mech.shut_down,
                "explosion": any(event["event"] == "exploded" for event in events[start:end]),
            }
    return {}


@pytest.mark.parametrize("name", ["powersuit-skirmish", "powersuit-skirmish miniatures"])
@pytest.mark.parametrize("seed", SEEDS)
def test_each_figure_of_a_suits_preview_is_what_the_referee_averages(name, seed):
    tested = 0
    for command, preview, referee in previews(name, seed, 3):
        battle, odds, target = referee.battle, preview["odds"], int(command["target"]) - 1
        order = next(
            order
            for order in battle.legal_orders(int(command["unit"]) - 1)
            if referee.command_for(order).to_dict() == command
        )
        whole, seen = list(battle.suits[target].kills), []
        for run in range(RUNS):
            spare, dice = battle.copy(), logged(run)
            spare.apply(order, dice)
            while spare.attack:
                spare.apply(Respond(target, NO_RESPONSE), dice)
            hits = [e["facts"]["kills"] for e in dice.record.to_list() if "location" in rolled(e)]
            suit = spare.suits[target]
            lost = [now < then for now, then in zip(suit.kills, whole, strict=True) if then]
            seen.append((len(hits), sum(hits), not suit.kills[0], suit.out, *lost))
        hits, kills, *columns = zip(*seen, strict=True)
        check_distribution(odds["hits"], hits)
        check_distribution(odds["kills"], kills)
        chances = [odds["head_off"], odds["kill"], *odds["breach"].values()]
        for chance, column in zip(chances, columns, strict=True):
            assert agrees(chance, column, odds["runs"])
        tested += 1
    assert tested


def rolled(event):
    return [roll["purpose"] for roll in event["rolls"]]
