"""How bots answer missiles."""

from typing import Final, final

from mypy_extensions import i64

from salvo.core.dice import Dice
from salvo.powersuit.actions import can_respond, can_smoke
from salvo.powersuit.attack import Defender, aim_gun
from salvo.powersuit.judgement import Judgement, harm
from salvo.powersuit.salvos import (
    ANY_SALVO,
    NO_RESPONSE,
    SMOKE,
    Attack,
    Counter,
    Gun,
    Response,
    antimissile_guns,
    attack_modifier,
    counter_bonus,
    counter_from,
)
from salvo.powersuit.suit import Mount, Suit

# Shares are in 64ths: of the unit's own best shot for an action, and of a hit for a missile.
_ACTION_COST: Final[i64] = 40
_MISSILE_COST: Final[i64] = 6
_SMOKE_COST: Final[i64] = 20


def best_guns(suit: Suit) -> list[Gun]:
    """Return the linked antimissile guns with the most burst between them."""
    best: list[Gun] = []
    most: i64 = 0
    for link in suit.gun_links:
        guns = antimissile_guns(suit, link)
        burst: i64 = 0
        for gun in guns:
            burst += gun.burst
        if burst > most:
            best, most = guns, burst
    return best


@final
class CannyDefender(Defender):
    """Responds when the harm that it expects to avoid is worth the action and the ammunition."""

    def __init__(self, judge: Judgement) -> None:
        self._judge = judge

    def before_rolls(self, attack: Attack) -> Response:
        suit = attack.target
        if suit is None or not can_respond(suit, False):
            return NO_RESPONSE
        best, most = NO_RESPONSE, self._action_cost(suit, attack)
        plain = self._expected(suit, attack, False, [])
        if plain <= most:
            return best
        if can_smoke(suit):
            saved = plain - self._expected(suit, attack, True, []) - _SMOKE_COST
            if saved > most:
                best, most = SMOKE, saved
        for link in suit.pod_links:
            counters = self._counters(suit, attack, link)
            saved = plain - self._expected(suit, attack, False, counters)
            for counter in counters:
                saved -= counter.missiles * _price(counter.mount)
            if counters and saved > most:
                best, most = Response(False, counters, []), saved
        return best

    def _action_cost(self, suit: Suit, attack: Attack) -> i64:
        enemy = attack.attacker
        best: i64 = 0
        if suit.reserved or enemy is None:
            return best
        for mount in suit.mounts:
            if mount.ready and mount.weapon.range + suit.move >= attack.distance:
                best = max(best, self._judge.shot(suit, enemy, mount, 0))
        return best * _ACTION_COST >> 6

    def _expected(self, suit: Suit, attack: Attack, smoke: bool, counters: list[Counter]) -> i64:
        total: i64 = 0
        for index in range(i64(len(attack.salvos))):
            total += self._salvo_harm(suit, attack, index, smoke, counters)
        return total

    def _salvo_harm(
        self, suit: Suit, attack: Attack, index: i64, smoke: bool, counters: list[Counter]
    ) -> i64:
        rules, salvo = self._judge.rules, attack.salvos[index]
        lead = salvo.bonus + attack_modifier(rules, attack, smoke) - attack.evasion
        lead -= counter_bonus(rules, counters, index)
        return self._judge.hits(lead, salvo.size) * harm(suit, salvo.kills) >> 2

    def _counters(self, suit: Suit, attack: Attack, link: list[Mount]) -> list[Counter]:
        """Give each salvo a pod, firing for as long as the next missiles pay for themselves."""
        counters: list[Counter] = []
        step = self._judge.rules.missiles_per_defence
        for mount in link:
            index: i64 = len(counters)
            if index == len(attack.salvos) or not mount.ready:
                continue
            # A single missile earns a whole point, as the bonus rounds up.
            counter = counter_from(mount, index, 1)
            counters.append(counter)
            left = self._salvo_harm(suit, attack, index, False, counters)
            while counter.missiles + step <= mount.left:
                counter.missiles += step
                less = self._salvo_harm(suit, attack, index, False, counters)
                if left - less <= step * _price(mount):
                    counter.missiles -= step
                    break
                left = less
        return counters

    def after_rolls(self, attack: Attack) -> Response:
        suit = attack.target
        if suit is None or not can_respond(suit, False):
            return NO_RESPONSE
        guns = best_guns(suit)
        hits: list[int] = [salvo.hits for salvo in attack.salvos]
        saved: i64 = 0
        for gun in guns:
            index = aim_gun(ANY_SALVO, hits)
            if index != ANY_SALVO:
                salvo = attack.salvos[index]
                downs = self._judge.downs(gun, salvo.attack, hits[index])
                saved += downs * harm(suit, salvo.kills) >> 2
                hits[index] -= int(downs // 100)
        worthwhile = saved > 0 and saved > self._action_cost(suit, attack)
        return Response(False, [], guns) if worthwhile else NO_RESPONSE


def _price(mount: Mount | None) -> i64:
    kills = mount.weapon.kills if mount is not None else i64(0)
    return 100 * kills * kills * _MISSILE_COST // 128


@final
class RandomDefender(Defender):
    def __init__(self, dice: Dice) -> None:
        self._dice = dice

    def before_rolls(self, attack: Attack) -> Response:
        suit, dice = attack.target, self._dice
        choice = dice.lot(3)
        if suit is None or not can_respond(suit, choice == 0):
            return NO_RESPONSE
        if choice == 0 and suit.smoke:
            return SMOKE
        if choice != 1 or not suit.pod_links:
            return NO_RESPONSE
        counters = [
            counter_from(mount, dice.lot(len(attack.salvos)), 1 + dice.lot(mount.left))
            for mount in suit.pod_links[dice.lot(len(suit.pod_links))]
            if mount.ready
        ]
        return Response(False, counters, [])

    def after_rolls(self, attack: Attack) -> Response:
        suit = attack.target
        if suit is None or not can_respond(suit, False) or self._dice.lot(2):
            return NO_RESPONSE
        return Response(False, [], best_guns(suit))
