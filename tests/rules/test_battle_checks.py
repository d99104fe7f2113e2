"""Orders that no command would put together, given straight to a battle as a bot gives them."""

import pytest

import salvo
from salvo.battletech.fire.physical import Style
from salvo.battletech.locations import Location
from salvo.battletech.turn import orders as mech_orders
from salvo.battletech.turn.aiming import Aiming
from salvo.battletech.turn.declaring import Fire
from salvo.core.dice import Dice
from salvo.formats import muster
from salvo.powersuit import orders
from salvo.powersuit.salvos import NO_RESPONSE, Gun, Response, best_guns, counter_from


def begun(table):
    """Return the battle of a table's scenario as it starts, with the first unit due."""
    scenario = salvo.Game(table.path).scenario
    powersuit = scenario.rule_set == "powersuit"
    battle = (muster.suit_battle if powersuit else muster.mech_battle)(scenario)
    battle.begin(Dice(1), muster.deployment(scenario, scenario.board), False)
    battle.order.sort()
    return battle


@pytest.fixture
def mechs(game):
    battle = begun(game("Millipede 0510 N, Ruffian 0506 N"))
    battle.apply(mech_orders.END_PHASE, Dice(1))
    return battle


@pytest.fixture
def duel(suits):
    return begun(suits(red="Hornet 0510", terrain={"0504": "impassable:1"}))


def shot(battle, weapon, count, owner=0):
    mount = battle.mechs[owner].design.mounts[weapon - 1]
    return Fire(Aiming(0, 2, None, 0), mount, mount.modes[0], count)


@pytest.mark.parametrize(
    ("weapon", "count", "owner", "reason"),
    [
        (1, 2, 0, "Medium Laser fires one shot by the standard rules; you asked for 2."),
        (4, 3, 0, "Ultra AC/5 fires 1 to 2 shots; you asked for 3."),
        (2, 0, 0, "LRM-10/6 has 6 ready tubes; you asked for 0. Launch 1 to 6."),
        (2, -1, 0, "LRM-10/6 has 6 ready tubes; you asked for -1. Launch 1 to 6."),
        (5, 1, 1, "That Medium Laser isn't one of the weapons of Millipede MLP-6Q."),
    ],
)
def test_a_mech_fires_its_own_weapons_at_their_own_rates(mechs, weapon, count, owner, reason):
    assert mechs.why_not(shot(mechs, weapon, count, owner)) == reason


def test_a_weapon_fires_once_whatever_else_is_jammed(mechs):
    mechs.mechs[0].jammed = mechs.mechs[0].design.mounts[3].bit
    mechs.apply(shot(mechs, 1, 1), Dice(1))
    assert mechs.why_not(shot(mechs, 1, 1)) == "Medium Laser has already fired this turn."


@pytest.mark.parametrize(
    ("style", "limbs"),
    [("kick", "LL RL"), ("kick", "LA"), ("punch", ""), ("punch", "LA LA"), ("punch", "LA RA LA")],
)
def test_a_blow_takes_the_right_limbs_and_the_right_phase(mechs, style, limbs):
    order = mech_orders.Strike(1, 2, Style(style), [Location[limb] for limb in limbs.split()])
    assert mechs.why_not(order) == "It is the fire phase, not the physical phase."
    mechs.apply(mech_orders.END_PHASE, Dice(1))
    assert "aren't the limbs for it" in mechs.why_not(order)


def test_a_route_serves_only_from_where_it_was_planned(game):
    battle = begun(game())
    move = battle.legal_orders(0, True)[1]
    battle.mechs[0].facing = 1
    assert "doesn't start from where" in battle.why_not(move)


def test_neither_game_takes_the_others_orders(mechs, duel):
    assert mechs.why_not(orders.END_TURN) == "That order belongs to another game."
    assert duel.why_not(mech_orders.END_PHASE) == "That order belongs to another game."


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("0506 0507 0508 0509 0609", ""),
        ("0506 0507 0508 0509 0609 0610", "Lancer moves 5 hexes an action, not 6."),
        ("0507", "Lancer can't go that way."),
        ("0505 0506", "Lancer can't go that way."),
        ("0504", "Lancer can't go that way."),
        ("", "Lancer is already there. Choose another hex."),
    ],
)
def test_a_suit_moves_hex_by_hex(duel, path, reason):
    assert duel.why_not(orders.Move(0, list(map(duel.board.find, path.split())))) == reason


@pytest.mark.parametrize("actions", [-1, 0, 3])
def test_a_suit_reserves_only_actions_that_it_has(duel, actions):
    assert "has 2 actions left" in duel.why_not(orders.Reserve(0, actions))


def salvos(battle, *weapons):
    return orders.Fire(0, 1, [(battle.suits[0].design.mounts[n - 1], size) for n, size in weapons])


@pytest.mark.parametrize(
    ("weapons", "reason"),
    [
        ([], "Choose a weapon"),
        ([(1, 0)], "has 12, and can't fire 0"),
        ([(1, 13)], "has 12, and can't fire 13"),
        ([(4, 2)], "has 1, and can't fire 2"),
        ([(1, 1), (1, 1)], "can't fire."),
        ([(1, 1), (3, 1)], "aren't linked"),
        ([(3, 1), (4, 1)], "aren't linked"),
    ],
)
def test_a_suit_fires_linked_weapons_once_each_with_what_they_hold(duel, weapons, reason):
    assert reason in duel.why_not(salvos(duel, *weapons))


def test_a_turn_does_not_end_while_a_unit_is_due_or_a_defender_has_to_answer(duel):
    assert duel.why_not(orders.END_TURN) == "Lancer has yet to act."
    assert "No question" in duel.why_not(orders.Respond(1, NO_RESPONSE))
    duel.apply(salvos(duel, (1, 6)), Dice(1))
    assert "Hornet has yet to choose" in duel.why_not(orders.END_TURN)


@pytest.mark.parametrize(("salvo", "legal"), [(-2, 0), (-1, 0), (0, 1), (1, 1), (2, 0), (3, 0)])
def test_a_response_answers_one_of_the_salvos_that_were_fired(duel, salvo, legal):
    duel.suits[0].missiles = 99
    duel.apply(salvos(duel, (1, 6), (2, 6)), Dice(1))
    sting, _, swarm, rifle = duel.suits[1].design.mounts

    def allows(counters, guns):
        return not duel.why_not(orders.Respond(1, Response(False, counters, guns)))

    assert allows([counter_from(swarm, salvo, 4)], []) == legal
    assert not allows([counter_from(sting, salvo, 4)], [])
    duel.apply(orders.Respond(1, NO_RESPONSE), Dice(1))
    assert allows([], [Gun(16, 4, salvo, sting)]) == (legal or salvo == -1)
    assert not allows([], [Gun(16, 3, salvo, rifle)])


def test_the_best_guns_are_the_antimissile_ones_that_can_fire(duel):
    lancer, hornet = duel.suits
    assert (best_guns(lancer), [gun.burst for gun in best_guns(hornet)]) == ([], [4, 4])


def test_a_random_attack_or_response_may_be_any_that_the_listed_one_stands_for(duel):
    dice, fire = Dice(1), salvos(duel, (1, 3), (2, 3))
    assert {fire.at_random(dice).weapons[0][1] for _ in range(50)} == {1, 2, 3}
    duel.apply(fire, dice)
    listed = next(order for order in duel.legal_orders(1) if order.response.counters)
    counters = [listed.at_random(dice).response.counters[0] for _ in range(300)]
    assert {counter.missiles for counter in counters} == set(range(1, 21))
    assert {counter.salvo for counter in counters} == {0, 1}


def test_a_mech_has_run_dry_from_the_turn_in_which_its_last_missile_goes(mechs):
    mech, dice = mechs.mechs[0], Dice(1)
    for number in range(len(mech.design.bins)):
        mech.rounds[number] = {0: 2, 3: 20}.get(number, 0)
    for launcher, dry_since in ((2, 0), (3, 1)):
        mechs.apply(shot(mechs, launcher, 1), dice)
        mechs.apply(mech_orders.RESOLVE, dice)
        assert mech.dry_since == dry_since
