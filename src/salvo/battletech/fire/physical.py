"""Punches, kicks and swung weapons."""

from enum import Enum
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from salvo.battletech import events, rolls
from salvo.battletech.damage.hits import land
from salvo.battletech.damage.piloting import MISSED_SWING
from salvo.battletech.fire.aim import NO_BEARING, Aim, Working, shared_modifiers, term
from salvo.battletech.locations import HitTable, Location, facing_table
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.parts import Role, in_forward_arc
from salvo.battletech.unit.sections import LOST, Section, works
from salvo.battletech.unit.weapons import MeleeWeapon
from salvo.core.dice import HIGHEST_ROLL, Dice
from salvo.core.hexes import Hex, turned

KICK_MODIFIER: Final[i64] = -2

_ARMS: Final = [Location.LA, Location.RA]
_LEGS: Final = [Location.LL, Location.RL]


class Style(Enum):
    PUNCH = "punch"
    KICK = "kick"
    SWING = "swing"


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Blow:
    """`obstacle` says why it can't be struck, and is empty if it can."""

    def __init__(
        self,
        aim: Aim,
        target: Mech,
        style: Style,
        limb: Location,
        here: Hex | None,
        there: Hex | None,
    ) -> None:
        attacker = aim.attacker
        self.aim = aim
        self.attacker = attacker
        self.target = target
        self.style = style
        self.limb = attacker.section(limb)
        self.weapon = None if style is Style.KICK else _melee_weapon(attacker, self.limb, style)
        self.depth: i64 = here.depth if here is not None else 0
        self.rise: i64 = there.floor - here.floor if here is not None and there is not None else 0
        self.obstacle = self._body_obstacle() or self._reach_obstacle()
        self.needed: i64 = 0
        self.points: i64 = 0
        if not self.obstacle:
            self.needed = self.to_hit(None)
            self.points = self._damage()
            if self.needed > HIGHEST_ROLL:
                self.obstacle = "it would need more than 12"

    def _body_obstacle(self) -> str:
        attacker, limb = self.attacker, self.limb
        if attacker.prone or not attacker.able:
            return "it isn't standing and able to fight"
        if attacker.unjamming:
            return "it is clearing a jam this turn"
        if limb.fired:
            return "that limb has already been used this turn"
        if self.style is Style.KICK:
            sound = not (attacker.condition.hips or attacker.condition.legs_lost)
            return "" if sound else "it has a damaged hip or a lost leg"
        if attacker.design.quad:
            return "a quad has no arms"
        if limb.felt & LOST or limb.layout.count(Role.SHOULDER, limb.felt):
            return "that arm or its shoulder is destroyed"
        weapon, has_hand = self.weapon, limb.layout.count(Role.HAND, ~limb.felt) > 0
        if self.style is Style.SWING and (weapon is None or (weapon.needs_hand and not has_hand)):
            return "that arm has no weapon that it can swing"
        return ""

    def _reach_obstacle(self) -> str:
        aim, kick = self.aim, self.style is Style.KICK
        if aim.distance > 1:
            return "the target isn't in the next hex"
        # A fist reaches the level above the attacker's feet, a foot its own, and a club both.
        lowest, highest = self.rise, self.rise if self.target.prone else self.rise + 1
        if lowest > (0 if kick else 1) or highest < (0 if kick or self._clubs() else 1):
            return "the target is too high or too low"
        if aim.bearing == NO_BEARING:
            return ""
        twist = 0 if kick else self.attacker.twist
        bearing = turned(aim.bearing, twist)
        arm = None if kick else self.limb.layout.location
        return "" if in_forward_arc(bearing, arm) else "the target is out of its arc"

    def _clubs(self) -> bool:
        return self.weapon is not None and not self.weapon.punches

    def _weak_joints(self) -> i64:
        limb = self.limb
        if self.style is Style.KICK:
            return limb.layout.count(Role.LEG_ACTUATOR, limb.felt)
        return 2 - limb.layout.count(Role.ARM_ACTUATOR, ~limb.felt)

    def to_hit(self, working: Working | None) -> i64:
        if self.aim.given is not None:
            return self.aim.given
        limb = self.limb
        if working is not None:
            working.append(("piloting", self.attacker.piloting))
        total = self.attacker.piloting + shared_modifiers(self.aim, False, working)
        total += term(working, "actuators", 2 * self._weak_joints())
        if self.style is Style.KICK:
            total += term(working, "kick", KICK_MODIFIER)
            return total + term(working, "foot hit", limb.layout.count(Role.FOOT, limb.felt))
        if self.weapon is not None:
            return total + term(working, "weapon", self.weapon.to_hit)
        # An arm that was built without its forearm isn't charged for the hand as well.
        handless = limb.layout.count(Role.ARM_ACTUATOR, -1) > 1 and not limb.layout.count(
            Role.HAND, ~limb.felt
        )
        return total + term(working, "no hand", 1 if handless else 0)

    def _damage(self) -> i64:
        tons, weapon = self.attacker.design.tons, self.weapon
        points = tons // 5 if self.style is Style.KICK else (tons + 9) // 10
        if weapon is not None:
            each = weapon.tons_per_point
            points = weapon.plus + ((tons + each - 1) // each if each else i64(0))
        points >>= i64(0) if self._clubs() else max(0, self._weak_joints())
        if self.depth > (0 if self.style is Style.KICK else 1):
            points = points // 2 if self._clubs() else (points + 1) // 2
        return max(1, points)

    def table(self) -> HitTable:
        """A blow lands on the half of the target that it is level with."""
        rules = self.attacker.rules
        if self.target.prone or (self._clubs() and not self.rise):
            tables = rules.shot_tables
        elif self.rise < (0 if self.style is Style.KICK else 1):
            tables = rules.quad_punch_tables if self.target.design.quad else rules.punch_tables
        else:
            tables = rules.quad_kick_tables if self.target.design.quad else rules.kick_tables
        return facing_table(tables, self.aim.side)


def _melee_weapon(mech: Mech, limb: Section, style: Style) -> MeleeWeapon | None:
    """An arm with a claw punches with that."""
    for part in limb.layout.melee:
        weapon = part.melee
        if weapon and (weapon.punches or style is Style.SWING) and works(mech.sections, part):
            return weapon
    return None


def limbs_for(mech: Mech, style: Style) -> list[Location]:
    """Return the left and the right limb. A quad kicks with its front legs."""
    return _LEGS if style is Style.KICK and not mech.design.quad else _ARMS


def strike(dice: Dice, blow: Blow, follows: bool) -> None:
    attacker, target, kick = blow.attacker, blow.target, blow.style is Style.KICK
    blow.limb.fired = True
    if dice.log:
        dice.next_flight(attacker.team, target.team, 0, follows)
        modifiers: Working = []
        blow.to_hit(modifiers)
        dice.log.add(
            events.STRUCK_AT,
            unit=attacker.name,
            style=blow.style.value,
            verb="punches" if blow.style is Style.PUNCH else f"{blow.style.value}s",
            limb=blow.limb.layout.name,
            target=target.name,
            needed=blow.needed,
            modifiers=[list(modifier) for modifier in modifiers],
        )
        dice.log.add(events.BLOW)
    hit = dice.reaches(rolls.TO_HIT, blow.needed)
    if dice.log:
        dice.log.add(events.HIT if hit else events.MISSED, needed=blow.needed)
    if hit:
        land(dice, blow.table(), target, False, blow.points)
    if kick and hit:
        target.piloting_rolls.append("being kicked")
    elif kick:
        attacker.piloting_rolls.append("a missed kick")
    elif not hit and blow.weapon is not None and blow.weapon.unbalances:
        attacker.piloting_rolls.append(MISSED_SWING)
