"""A missile attack from declaration to damage: responses, opposed rolls and guns."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from salvo.core.dice import Dice, clamp
from salvo.core.log import Log
from salvo.core.words import added, count, listing, signed
from salvo.powersuit import events
from salvo.powersuit.actions import pay_to_respond
from salvo.powersuit.damage import strike
from salvo.powersuit.rules import ATTACK, DEFENCE, GUN, PowersuitRules
from salvo.powersuit.salvos import (
    ANY_SALVO,
    NO_RESPONSE,
    Attack,
    Counter,
    Gun,
    Response,
    Salvo,
    attack_modifier,
    counter_bonus,
    launched,
    zone_distance,
    zone_kills,
)

# How players address physical dice: attack@1.2 is for the second salvo, location@2.3 the third hit.
SALVOS: Final[i64] = 1
HITS: Final[i64] = 2


@mypyc_attr(allow_interpreted_subclasses=True)
class Defender:
    """Whoever makes the defender's choices, each at the moment when the rules give it (P7)."""

    def before_rolls(self, attack: Attack) -> Response:
        """Choose smoke, counter-missiles or neither."""
        raise NotImplementedError

    def after_rolls(self, attack: Attack) -> Response:
        """Choose guns or nothing. Only a defender who hasn't responded is asked."""
        raise NotImplementedError


def roll_attack(dice: Dice, rules: PowersuitRules, attack: Attack, defender: Defender) -> Response:
    """Play an attack as far as its hits. Return how the defender responded."""
    dice.next_flight(SALVOS)
    if dice.log:
        _announce(dice.log, rules, attack)
    response = defender.before_rolls(attack)
    if response.early:
        _respond_early(dice, rules, attack, response)
        _pay(dice, attack, response)
    any_hit = False
    for index in range(i64(len(attack.salvos))):
        salvo = attack.salvos[index]
        if salvo.mount is not None:
            salvo.mount.spend(salvo.size)
        dice.missile = index + 1
        any_hit = roll_salvo(dice, rules, attack, index, response) > 0 or any_hit
    if any_hit and not response.early:
        response = defender.after_rolls(attack)
        if response.guns:
            if dice.log:
                dice.log.add(events.GUNS_DECLARED, guns=count(len(response.guns), "gun"))
            _pay(dice, attack, response)
            fire_at_salvos(dice, rules, attack, response.guns)
    return response


def roll_bursts(dice: Dice, rules: PowersuitRules, attack: Attack) -> None:
    """Guns fired as weapons, which draw no response."""
    dice.next_flight(SALVOS)
    if dice.log:
        _announce(dice.log, rules, attack)
    for index in range(i64(len(attack.salvos))):
        mount = attack.salvos[index].mount
        if mount is not None:
            mount.spend(1)
        dice.missile = index + 1
        roll_salvo(dice, rules, attack, index, NO_RESPONSE)


def _pay(dice: Dice, attack: Attack, response: Response) -> None:
    if dice.log:
        dice.log.add(events.RESPONDED)
    if attack.costs_actions and attack.target is not None:
        pay_to_respond(dice, attack.target, response.smoke)


def _respond_early(dice: Dice, rules: PowersuitRules, attack: Attack, response: Response) -> None:
    """P7: smoke and counter-missiles are spent before any roll, whatever comes of it."""
    if response.smoke and attack.target is not None:
        attack.target.smoke -= 1
    for counter in response.counters:
        if counter.mount is not None:
            counter.mount.spend(counter.missiles)
    if not dice.log:
        return
    if response.smoke:
        dice.log.add(events.SMOKED, modifier=rules.smoke_modifier)
    for index in range(len(attack.salvos)):
        pods = [counter for counter in response.counters if counter.salvo == index]
        if pods:
            missiles = count(launched(pods), "counter-missile")
            dice.log.add(events.COUNTERED, missiles=missiles, salvo=index + 1)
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
        working = f" {signed(salvo.bonus)}{added(modifier)}"
        dice.log.add(
            events.SALVO_ROLLED,
            what=attack.noun.title(),
            number=index + 1,
            working=working,
            total=salvo.attack,
        )
    countered = counter_bonus(rules, response.counters, index)
    salvo.defence = dice.roll(DEFENCE, rules.die) + attack.evasion + countered
    salvo.hits = clamp(salvo.attack - salvo.defence, 0, salvo.size)
    if dice.log:
        _report_defence(dice.log, attack, salvo, countered)
    return salvo.hits


def _report_defence(log: Log, attack: Attack, salvo: Salvo, countered: i64) -> None:
    working = f" {signed(attack.evasion)}"
    if countered:
        working += f" {signed(countered)} for counter-missiles"
    kind = events.SALVO_COUNTERED if countered else events.SALVO_EVADED
    log.add(kind, working=working, total=salvo.defence)
    note = ", as a tie is a miss" if salvo.attack == salvo.defence else ""
    log.add(events.SALVO_HIT, hits=salvo.hits, size=salvo.size, note=note)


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
        if gun.mount is not None:
            gun.mount.spend(1)
        down = intercept(dice, rules, gun, salvo.attack, salvo.hits)
        salvo.hits -= down
        salvo.shot_down += down
        if dice.log:
            dice.log.add(
                events.GUN_FIRED,
                number=number,
                salvo=index + 1,
                bonus=signed(gun.bonus),
                total=dice.last + gun.bonus,
                attack=salvo.attack,
                down=down,
            )
            dice.log.add(events.HITS_LEFT, left=salvo.hits)


def land_hits(dice: Dice, rules: PowersuitRules, attack: Attack) -> None:
    dice.next_flight(HITS)
    for index, salvo in enumerate(attack.salvos):
        for _ in range(salvo.hits):
            dice.missile += 1
            what = f"Hit {dice.missile} ({attack.noun} {index + 1})" if dice.log else ""
            strike(dice, rules, attack.target, salvo.kills, what)


def report_zone(
    log: Log, rules: PowersuitRules, counters: list[Counter], distance: i64, hex_name: str = ""
) -> None:
    kills = zone_kills(rules, counters)
    if not kills:
        log.add(events.NO_ZONE)
        return
    log.add(events.ZONE_MADE, missiles=count(launched(counters), "counter-missile"), kills=kills)
    if distance:
        hexes = zone_distance(counters, distance)
        where = f"{count(hexes, 'hex')} from the defender towards the attacker"
        where = where if hexes else "in the defender's own hex"
    else:
        shortest = min([counter.range for counter in counters])
        where = f"half way to the attacker, but at most {count(shortest, 'hex')} from the defender"
    log.add(events.ZONE_PLACED, where=f"{where} ({hex_name})" if hex_name else where)


def _announce(log: Log, rules: PowersuitRules, attack: Attack) -> None:
    sizes = listing(
        [
            f"{salvo.size} ({salvo.mount.weapon.name})" if salvo.mount else str(salvo.size)
            for salvo in attack.salvos
        ]
    )
    at = f" at {attack.target.name}" if attack.target else ""
    noun = attack.noun
    log.add(
        events.ATTACKED,
        attacker=attack.attacker.name if attack.attacker else "The attacker",
        salvos=f"a {noun} of {sizes}" if len(attack.salvos) == 1 else f"linked {noun}s of {sizes}",
        unit=attack.attacker.name if attack.attacker else "",
        target=attack.target.name if attack.target else "",
        at=f"{at}, range {attack.distance}" if attack.distance else at,
    )
    if attack.zone_between:
        pipes = attack.attacker is not None and attack.attacker.gravitic_pipes
        log.add(events.SAW_THROUGH if pipes else events.SIGHT_BLOCKED, where=attack.zone_between)
    if attack.indirect or attack.cover:
        reason = "no line of sight" if attack.indirect else "the target in partial cover"
        log.add(events.FIRED_BLIND, reason=reason, modifier=signed(rules.indirect_modifier))
