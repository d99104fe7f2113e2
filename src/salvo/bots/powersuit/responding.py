"""How bots answer missiles."""

from typing import Final, final

from mypy_extensions import i64

from salvo.bots.powersuit.worth import Worth, harm
from salvo.powersuit.actions import can_smoke
from salvo.powersuit.attack import aim_gun
from salvo.powersuit.salvos import (
    ANY_SALVO,
    NO_RESPONSE,
    SMOKE,
    Attack,
    Counter,
    Response,
    attack_modifier,
    best_guns,
    counter_bonus,
    counter_from,
)
from salvo.powersuit.suit import Mount, Suit

# Shares are in 64ths: of the unit's own best shot for an action, and of a hit for a missile.
_ACTION_COST: Final[i64] = 40
_MISSILE_COST: Final[i64] = 6
_SMOKE_COST: Final[i64] = 20


@final
class Defender:
    """Responds when the harm that it expects to avoid is worth the action and the ammunition."""

    def __init__(self, worth: Worth) -> None:
        self._worth = worth

    def before_rolls(self, suit: Suit, attack: Attack) -> Response:
        best, most = NO_RESPONSE, self._action_cost(suit, attack)
        plain = self._expected(suit, attack, False, [])
        if plain <= most:
            return best
        if can_smoke(suit):
            saved = plain - self._expected(suit, attack, True, []) - _SMOKE_COST
            if saved > most:
                best, most = SMOKE, saved
        for link in suit.design.pod_links:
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
        for mount in suit.design.mounts:
            if suit.ready(mount) and mount.weapon.range + suit.move >= attack.distance:
                best = max(best, self._worth.shot(suit, enemy, mount, 0))
        return best * _ACTION_COST >> 6

    def _expected(self, suit: Suit, attack: Attack, smoke: bool, counters: list[Counter]) -> i64:
        total: i64 = 0
        for index in range(i64(len(attack.salvos))):
            total += self._salvo_harm(suit, attack, index, smoke, counters)
        return total

    def _salvo_harm(
        self, suit: Suit, attack: Attack, index: i64, smoke: bool, counters: list[Counter]
    ) -> i64:
        rules, salvo = self._worth.rules, attack.salvos[index]
        lead = salvo.bonus + attack_modifier(rules, attack, smoke) - attack.evasion
        lead -= counter_bonus(rules, counters, index)
        return self._worth.hits(lead, salvo.size) * harm(suit, salvo.kills) >> 2

    def _counters(self, suit: Suit, attack: Attack, link: list[Mount]) -> list[Counter]:
        """Give each salvo a pod, firing for as long as the next missiles pay for themselves."""
        counters: list[Counter] = []
        step = self._worth.rules.missiles_per_defence
        for mount in link:
            index: i64 = len(counters)
            if index == len(attack.salvos) or not suit.ready(mount):
                continue
            # A single missile earns a whole point, as the bonus rounds up.
            counter = counter_from(mount, index, 1)
            counters.append(counter)
            left = self._salvo_harm(suit, attack, index, False, counters)
            while counter.missiles + step <= suit.left(mount):
                counter.missiles += step
                less = self._salvo_harm(suit, attack, index, False, counters)
                if left - less <= step * _price(mount):
                    counter.missiles -= step
                    break
                left = less
        return counters

    def after_rolls(self, suit: Suit, attack: Attack) -> Response:
        guns = best_guns(suit)
        hits: list[int] = [salvo.hits for salvo in attack.salvos]
        saved: i64 = 0
        for gun in guns:
            index = aim_gun(ANY_SALVO, hits)
            if index != ANY_SALVO:
                salvo = attack.salvos[index]
                downs = self._worth.downs(gun, salvo.attack, hits[index])
                saved += downs * harm(suit, salvo.kills) >> 2
                hits[index] -= int(downs // 100)
        worthwhile = saved > 0 and saved > self._action_cost(suit, attack)
        return Response(False, [], guns) if worthwhile else NO_RESPONSE


def _price(mount: Mount | None) -> i64:
    kills = mount.weapon.kills if mount is not None else i64(0)
    return 100 * kills * kills * _MISSILE_COST // 128
