"""What weapons and heat are worth to a bot, in hundredths of a point of damage.

Whole numbers keep its choices the same on every machine.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from salvo.battletech.aim import HIGHEST_ROLL, Aim
from salvo.battletech.locations import Location
from salvo.battletech.mech import Mech
from salvo.battletech.parts import Magazine, Mode, Mount
from salvo.battletech.shots import Shot
from salvo.battletech.weapons import Round, Weapon
from salvo.core.dice import clamp
from salvo.core.every_face import chance_to_reach, mean
from salvo.mmcams.expectation import damage_weights
from salvo.mmcams.launchers import MmcamsRules, big_missiles

HOTTEST: Final[i64] = 45
# What a point of heat on the enemy is worth.
_HEATING: Final = 50

_CHANCES: Final = [round(100 * chance_to_reach(needed)) for needed in range(14)]


def chance(needed: i64) -> i64:
    """The chance of a roll, as a percentage."""
    return _CHANCES[clamp(needed, 0, HIGHEST_ROLL + 1)]


@final
class Worth:
    """The mean damage of one tube of a launcher, or of a whole standard weapon."""

    def __init__(self, rules: MmcamsRules, weapon: Weapon) -> None:
        self._rules = rules
        self._weapon = weapon
        self._means = vec[i64]([-1] * 256)

    def of(self, bracket: i64, needed: i64, guided: bool, engaged: bool) -> i64:
        needed = clamp(needed, 2, HIGHEST_ROLL + 1)
        index = needed | bracket << 4 | (64 if guided else 0) | (128 if engaged else 0)
        if self._means[index] < 0:
            self._means[index] = self._work_out(bracket, needed, guided, engaged)
        return self._means[index]

    def _work_out(self, bracket: i64, needed: i64, guided: bool, engaged: bool) -> i64:
        weapon, base = self._weapon, self._rules.base
        aim = Aim(base, None, None)
        aim.distance = weapon.ranges[bracket]
        mode = Mode(weapon, Magazine(Round.STANDARD, [], True))
        shot = Shot(aim, Mount(weapon, Location.CT, False), mode, weapon.rate, needed)
        shot.bonus = base.guidance_bonus if guided else 0
        old_ams = engaged and base.old_ams and not big_missiles(weapon)
        shot_down = (base.ams_dice.highest + 1) // 2 if old_ams else 0
        points = mean(damage_weights(self._rules, shot, engaged, shot_down))
        hits = chance_to_reach(needed)
        heats = weapon.heat_dice.highest // 2 if weapon.heat_dice else int(weapon.heats)
        return round(100 * (points * hits if weapon.streak else points) + _HEATING * heats * hits)


def heat_costs(mech: Mech, firepower: i64, explosive: bool) -> vec[i64]:
    """Return the cost of ending a turn on each level of heat, read off the rules' heat scale."""
    rules = mech.rules.heat
    body = sum([s.full_armour + s.full_structure for s in mech.sections])
    cased = all(mech.section(bin_.location).case for bin_ in mech.bins)
    blast: i64 = 0 if not explosive else body // 2 if cased else body
    costs = vec[i64]([0] * (int(HOTTEST) + 1))
    for heat in range(HOTTEST + 1):
        share = heat + 15 * rules.to_hit.at(heat) + 5 * (heat // rules.per_walking_point)
        share += 3 * (100 - chance(rules.shutdown.at(heat)))
        costs[heat] = firepower * share // 100 + blast * (100 - chance(rules.explosion.at(heat)))
    return costs
