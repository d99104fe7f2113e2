"""A defender played by people: what it is asked, what its answer orders, and what it could do."""

from salvo.core.errors import IllegalError
from salvo.core.words import Json
from salvo.powersuit.actions import response_cost
from salvo.powersuit.battle import SuitBattle
from salvo.powersuit.orders import Fire, Respond
from salvo.powersuit.salvos import NO_RESPONSE, Attack, Response, Stage
from salvo.powersuit.suit import Suit
from salvo.referee.commands import Command, Defend
from salvo.referee.powersuit.weapon_choice import choose_counters, choose_guns, parse_counters
from salvo.reports.powersuit.advice import SalvoPreview, advice_in_a_game, incoming, kind_of
from salvo.reports.powersuit.odds import PowersuitOdds, salvo_grid


def _legal_responses(battle: SuitBattle, attack: Attack, stage: Stage) -> list[Response]:
    assert attack.target is not None
    spare = battle.copy()
    spare.attack = attack.among(spare.suits)
    spare.attack.stage = stage
    legal = spare.legal_orders(attack.target.number)
    return [order.response for order in legal if isinstance(order, Respond)]


def _advice(battle: SuitBattle, attack: Attack) -> list[Json]:
    """Before the rolls, holding back for the guns is a choice too."""
    stages = dict.fromkeys([attack.stage, Stage.ROLLED])
    choices = [choice for stage in stages for choice in _legal_responses(battle, attack, stage)]
    return advice_in_a_game(battle.rules, attack, choices)


def question(battle: SuitBattle, suit: Suit, attack: Attack) -> Json:
    choices = _legal_responses(battle, attack, attack.stage)
    most_dice = max(choices, key=lambda choice: len(choice.guns))
    return {
        **incoming(attack),
        "unit": suit.name,
        "attacker": attack.attacker and attack.attacker.name,
        "options": list(dict.fromkeys(kind_of(c) for c in choices if c is not NO_RESPONSE)),
        "cost": response_cost(suit),
        "advice": _advice(battle, attack),
        "dice_grid": salvo_grid(battle.rules, attack, most_dice),
    }


def order(suit: Suit, attack: Attack, choice: Command) -> Respond:
    assert isinstance(choice, Defend)
    salvos, late = len(attack.salvos), attack.stage is Stage.ROLLED
    wanted = parse_counters(choice.counter, salvos) if choice.counter else []
    if choice.guns or choice.at or (late and choice.using and not wanted):
        guns = choose_guns(suit, choice.using, choice.at, salvos)
        return Respond(suit.number, Response(choice.smoke, choose_counters(suit, wanted, []), guns))
    if choice.using and not wanted:
        raise IllegalError("Pods are named, but no counter-missiles. Say how many they fire.")
    return Respond(
        suit.number, Response(choice.smoke, choose_counters(suit, wanted, choice.using), [])
    )


def preview(battle: SuitBattle, fire: Fire) -> SalvoPreview:
    battle.check(fire)
    attack = fire.attack(battle)
    advice = _advice(battle, attack) if attack.is_missiles else []
    return SalvoPreview(PowersuitOdds(battle.rules, attack, NO_RESPONSE), advice)
