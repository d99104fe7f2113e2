"""What weapons and heat are worth to a bot, in hundredths of a point of damage.

Whole numbers keep its choices the same on every machine.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from salvo.battletech.damage.piloting import piloting_number
from salvo.battletech.fire.aim import Aim
from salvo.battletech.fire.firing import Firing
from salvo.battletech.fire.physical import Blow, Style
from salvo.battletech.fire.shots import Shot
from salvo.battletech.odds.launches import mean_damage
from salvo.battletech.rules import BaseRules
from salvo.battletech.unit.design import Design
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.paper import add_ammunition, add_weapon, give_ams, paper_design
from salvo.battletech.unit.speed import points_lost
from salvo.battletech.unit.weapons import Round, Weapon
from salvo.core.dice import HIGHEST_ROLL, clamp
from salvo.core.every_face import chance_to_reach

HOTTEST: Final[i64] = 45
# What a point of heat on the enemy is worth.
_HEATING: Final = 50

_CHANCES: Final = [round(100 * chance_to_reach(needed)) for needed in range(14)]


def chance(needed: i64) -> i64:
    """The chance of a roll, as a percentage."""
    return _CHANCES[clamp(needed, 0, HIGHEST_ROLL + 1)]


Load = tuple[Weapon, Round]


@final
class Worth:
    """The mean damage of one tube of a launcher, or of a whole standard weapon."""

    def __init__(self, rules: BaseRules, firing: Firing, weapon: Weapon, kind: Round) -> None:
        design = paper_design(rules)
        self._mount = add_weapon(design, add_ammunition(design, weapon, kind, None))
        give_ams(design, Weapon("AMS", {"slots": 1, "per_ton": 1, "ams": True}, False, rules))
        self._mech = Mech(design)
        self._firing = firing
        self._means = vec[i64]([-1] * 256)

    def of(self, bracket: i64, needed: i64, guided: bool, engaged: bool) -> i64:
        needed = clamp(needed, 2, HIGHEST_ROLL + 1)
        index = 64 * bracket + 4 * needed + (2 if guided else 0) + (1 if engaged else 0)
        if self._means[index] < 0:
            self._means[index] = self._work_out(bracket, needed, guided, engaged)
        return self._means[index]

    def _work_out(self, bracket: i64, needed: i64, guided: bool, engaged: bool) -> i64:
        mech, mount, weapon = self._mech, self._mount, self._mount.weapon
        aim = Aim(mech, mech)
        aim.distance = weapon.ranges[bracket]
        shot = Shot(aim, mount, mount.modes[0], 1 if weapon.by_tube else weapon.rate, needed)
        shot.bonus = mech.rules.guidance_bonus if guided else 0
        shot.defences = mech.design.ams if engaged else None
        heats = weapon.heat_dice.highest // 2 if weapon.heat_dice else int(weapon.heats)
        return (
            round(100 * mean_damage(self._firing, shot)) + _HEATING * heats * chance(needed) // 100
        )


def blow_worth(blow: Blow) -> i64:
    """Its mean damage, and for a kick less the risk of falling after a miss."""
    if blow.obstacle:
        return 0
    worth = blow.points * chance(blow.needed)
    if blow.style is Style.KICK:
        falls = (100 - chance(blow.needed)) * (100 - chance(piloting_number(blow.attacker)))
        worth -= falls * blow.attacker.design.tons // 400
    return worth


def heat_costs(design: Design, best_volley: i64, explosive: bool) -> vec[i64]:
    """Return the cost of ending a turn on each level of heat, read off the rules' heat scale."""
    rules = design.rules.heat
    body = sum([layout.armour + layout.structure for layout in design.layouts])
    cased = all(design.layouts[bin_.section].case for bin_ in design.bins)
    blast: i64 = 0 if not explosive else body // 2 if cased else body
    costs = vec[i64]([0] * (int(HOTTEST) + 1))
    for heat in range(HOTTEST + 1):
        share = heat + 15 * rules.to_hit.at(heat) + 5 * points_lost(rules, heat)
        share += 3 * (100 - chance(rules.shutdown.at(heat)))
        costs[heat] = best_volley * share // 100 + blast * (100 - chance(rules.explosion.at(heat)))
    return costs
