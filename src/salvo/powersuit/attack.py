"""A missile attack from declaration to damage: responses, opposed rolls and guns."""

from typing import Final

from mypy_extensions import i64

from salvo.core.board import Board
from salvo.core.dice import Dice
from salvo.core.log import Log
from salvo.powersuit import events
from salvo.powersuit.actions import pay_to_respond
from salvo.powersuit.damage import strike
from salvo.powersuit.rules import ATTACK, DEFENCE, GUN, PowersuitRules
from salvo.powersuit.salvos import (
    ANY_SALVO,
    NO_RESPONSE,
    Attack,
    Gun,
    Response,
    Stage,
    attack_modifier,
    counter_bonus,
    launched,
    zone_distance,
    zone_kills,
)
from salvo.powersuit.suit import spend

# How players address physical dice: attack@1.2 is for the second salvo, location@2.3 the third hit.
SALVOS: Final[i64] = 1
HITS: Final[i64] = 2


def _next_flight(dice: Dice, attack: Attack, label: i64) -> None:
    side = attack.attacker.team if attack.attacker and attack.costs_actions else i64(0)
    defender = attack.target.team if attack.target and attack.costs_actions else i64(1)
    dice.next_flight(side, defender, label, False)


def announce(dice: Dice, rules: PowersuitRules, attack: Attack, board: Board | None) -> None:
    log, attacker, salvos = dice.log, attack.attacker, attack.salvos
    if log is None:
        return
    _next_flight(dice, attack, SALVOS)
    log.add(
        events.ATTACKED,
        unit=attacker.name if attacker else "",
        target=attack.target.name if attack.target else "",
        noun=attack.noun,
        linked=len(salvos) > 1,
        salvos=[[s.size, s.mount.weapon.name if s.mount else None] for s in salvos],
        distance=attack.distance,
    )
    if attack.zone_between and board:
        kind = events.SAW_THROUGH if attacker and attacker.gravitic_pipes else events.SIGHT_BLOCKED
        log.add(kind, where=board.name(attack.zone_between))
    if attack.indirect or attack.cover:
        log.add(events.FIRED_BLIND, indirect=attack.indirect, modifier=rules.indirect_modifier)


def answer(dice: Dice, rules: PowersuitRules, attack: Attack, response: Response) -> None:
    """Take the defender's response, and play on to its next choice or until the hits have landed.

    P7: a defender who lets the rolls go by has a second choice, if any missile hits.
    """
    attack.response = response
    if attack.stage is Stage.DECLARED:
        if response.early:
            _respond_early(dice, rules, attack, response)
            _pay(dice, attack)
        any_hit = False
        for index in range(i64(len(attack.salvos))):
            salvo = attack.salvos[index]
            spend(attack.attacker, salvo.mount, salvo.size if attack.is_missiles else 1)
            dice.missile = index + 1
            any_hit = roll_salvo(dice, rules, attack, index, response) > 0 or any_hit
        attack.stage = Stage.ROLLED
        if any_hit and attack.is_missiles and not response.early:
            return
    elif response.guns:
        if dice.log:
            dice.log.add(events.GUNS_DECLARED, guns=len(response.guns))
        _pay(dice, attack)
        fire_at_salvos(dice, rules, attack, response.guns)
    _land_hits(dice, rules, attack)
    attack.stage = Stage.LANDED


def see_through(dice: Dice, rules: PowersuitRules, attack: Attack, response: Response) -> None:
    """Play an attack to its end, with a response that the defender has already settled on."""
    while attack.stage is not Stage.LANDED:
        due = response.early == (attack.stage is Stage.DECLARED)
        answer(dice, rules, attack, response if due else NO_RESPONSE)


def _pay(dice: Dice, attack: Attack) -> None:
    if dice.log:
        dice.log.add(events.RESPONDED)
    if attack.costs_actions and attack.target is not None:
        pay_to_respond(dice, attack.target)


def _respond_early(dice: Dice, rules: PowersuitRules, attack: Attack, response: Response) -> None:
    """P7: smoke and counter-missiles are spent before any roll, whatever comes of it."""
    if response.smoke and attack.target is not None:
        attack.target.smoke -= 1
    for counter in response.counters:
        spend(attack.target, counter.mount, counter.missiles)
    if not dice.log:
        return
    if response.smoke:
        dice.log.add(events.SMOKED, modifier=rules.smoke_modifier)
    for index in range(len(attack.salvos)):
        pods = [counter for counter in response.counters if counter.salvo == index]
        if pods:
            dice.log.add(events.COUNTERED, missiles=launched(pods), salvo=index + 1)
        if len(pods) > 1:
            dice.log.add(events.POOLED)


def roll_salvo(
    dice: Dice, rules: PowersuitRules, attack: Attack, index: i64, response: Response
) -> i64:
    """P4: one missile hits for each point by which the attack wins, up to the number fired."""
    salvo = attack.salvos[index]
    modifier = attack_modifier(rules, attack, response.smoke)
    salvo.attack = dice.roll(ATTACK, rules.die) + salvo.bonus + modifier
    if dice.log:
        dice.log.add(
            events.SALVO_ROLLED,
            missiles=attack.is_missiles,
            number=index + 1,
            bonus=salvo.bonus,
            modifier=modifier,
            total=salvo.attack,
        )
    countered = counter_bonus(rules, response.counters, index)
    bonus = attack.evasion + countered
    salvo.hits = dice.shortfall(DEFENCE, rules.die, salvo.attack - bonus, salvo.size)
    salvo.defence = dice.last + bonus
    if dice.log:
        kind = events.SALVO_COUNTERED if countered else events.SALVO_EVADED
        dice.log.add(kind, evasion=attack.evasion, countered=countered, total=salvo.defence)
        tie = salvo.attack == salvo.defence
        dice.log.add(events.SALVO_HIT, hits=salvo.hits, size=salvo.size, tie=tie)
    return salvo.hits


def aim_gun(chosen: i64, hits_left: list[int]) -> i64:
    """P13: the salvo chosen, or else the one with the most hits left, the first on a tie.

    Return `ANY_SALVO` when nothing is left to shoot.
    """
    if chosen != ANY_SALVO and hits_left[chosen]:
        return chosen
    best = ANY_SALVO
    most = 0
    for index in range(i64(len(hits_left))):
        if hits_left[index] > most:
            best, most = index, hits_left[index]
    return best


def intercept(dice: Dice, rules: PowersuitRules, gun: Gun, attack: i64, incoming: i64) -> i64:
    """P11: the gun downs one missile per point over the attack, up to its burst."""
    return dice.margin(GUN, rules.die, attack - gun.bonus, min(gun.burst, incoming))


def fire_at_salvos(dice: Dice, rules: PowersuitRules, attack: Attack, guns: list[Gun]) -> None:
    number = 0
    for gun in guns:
        number += 1
        index = aim_gun(gun.salvo, [salvo.hits for salvo in attack.salvos])
        if index == ANY_SALVO:
            if dice.log:
                dice.log.add(events.GUN_HELD, number=number)
            continue
        salvo = attack.salvos[index]
        dice.missile = index + 1
        spend(attack.target, gun.mount, 1)
        down = intercept(dice, rules, gun, salvo.attack, salvo.hits)
        salvo.hits -= down
        salvo.shot_down += down
        if dice.log:
            dice.log.add(
                events.GUN_FIRED,
                number=number,
                salvo=index + 1,
                bonus=gun.bonus,
                total=dice.last + gun.bonus,
                attack=salvo.attack,
                down=down,
            )
            dice.log.add(events.HITS_LEFT, left=salvo.hits)


def _land_hits(dice: Dice, rules: PowersuitRules, attack: Attack) -> None:
    if dice.log:
        _next_flight(dice, attack, HITS)
    for index in range(i64(len(attack.salvos))):
        salvo = attack.salvos[index]
        for _ in range(salvo.hits):
            dice.missile += 1
            strike(dice, rules, attack.target, salvo.kills, attack.noun, index + 1)


def report_zone(log: Log, rules: PowersuitRules, attack: Attack, where: str) -> None:
    counters = attack.response.counters
    kills = zone_kills(rules, counters)
    if not kills:
        log.add(events.NO_ZONE)
        return
    log.add(events.ZONE_MADE, missiles=launched(counters), kills=kills)
    if attack.distance:
        log.add(events.ZONE_PLACED, hexes=zone_distance(counters, attack.distance), where=where)
    else:
        log.add(events.ZONE_UNPLACED, most=min([counter.range for counter in counters]))
