"""What attacks and responses are worth to a bot, in hundredths of a kill."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from salvo.core.dice import clamp
from salvo.core.every_face import mean, outcomes
from salvo.powersuit.attack import intercept, roll_salvo
from salvo.powersuit.rules import TORSO, PowersuitRules
from salvo.powersuit.salvos import NO_RESPONSE, Attack, Gun, Salvo, attack_bonus
from salvo.powersuit.suit import Mount, Suit

_MOST: Final[i64] = 63
# A missile joins a salvo if it adds this many hundredths of a hit.
_WORTH_A_MISSILE: Final[i64] = 18


@final
class Worth:
    """Means are found by running the rules on every face of the dice, once each."""

    def __init__(self, rules: PowersuitRules) -> None:
        self.rules = rules
        self._hits = vec[i64]([-1] * (128 * 64))
        self._downs = vec[i64]([-1] * (128 * 64))

    def hits(self, lead: i64, size: i64) -> i64:
        """Mean hits of a salvo whose bonus leads the defence's by so much."""
        lead, size = clamp(lead, -_MOST, _MOST), min(size, _MOST)
        index = (lead + 64) * 64 + size
        if self._hits[index] < 0:
            self._hits[index] = self._mean_hits(lead, size)
        return self._hits[index]

    def _mean_hits(self, lead: i64, size: i64) -> i64:
        attack = Attack([Salvo(size, lead, 1)], 0, None, None)
        rule = outcomes(lambda dice: int(roll_salvo(dice, self.rules, attack, 0, NO_RESPONSE)))
        return round(100 * mean(rule))

    def downs(self, gun: Gun, attack: i64, incoming: i64) -> i64:
        lead, most = clamp(gun.bonus - attack, -_MOST, _MOST), min(min(gun.burst, incoming), _MOST)
        index = (lead + 64) * 64 + most
        if self._downs[index] < 0:
            self._downs[index] = self._mean_downs(Gun(lead, most), most)
        return self._downs[index]

    def _mean_downs(self, gun: Gun, incoming: i64) -> i64:
        rule = outcomes(lambda dice: int(intercept(dice, self.rules, gun, 0, incoming)))
        return round(100 * mean(rule))

    def salvo_size(self, lead: i64, left: i64) -> i64:
        """Missiles are added while each still has a fair chance of being one that hits."""
        size: i64 = 1
        while size < left and self.hits(lead, size + 1) - self.hits(lead, size) >= _WORTH_A_MISSILE:
            size += 1
        return size

    def lead(self, attacker: Suit, target: Suit, mount: Mount, modifier: i64) -> i64:
        return attack_bonus(attacker, mount.weapon) + modifier - target.evasion

    def shot(self, attacker: Suit, target: Suit, mount: Mount, modifier: i64) -> i64:
        """The worth of firing one pod or gun."""
        weapon, lead = mount.weapon, self.lead(attacker, target, mount, modifier)
        if not weapon.is_pod:
            return self.hits(lead, weapon.burst) * harm(target, weapon.kills) >> 2
        # Missiles are few, so each that is fired now is one that can't be at better odds.
        size = self.salvo_size(lead, attacker.left(mount))
        hits = self.hits(lead, size)
        net = max(min(hits, 4), hits - size * _WORTH_A_MISSILE * 2 // 3)
        return net * harm(target, weapon.kills) >> 2


def harm(target: Suit, kills: i64) -> i64:
    """What one hit does, in quarters of a kill. Even one that is stopped wears the armour."""
    return max(0, 4 * kills - 3 * target.sp[TORSO]) + (1 if kills else 0)
