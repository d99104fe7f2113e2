"""Punches, kicks and swung weapons."""

from enum import Enum
from typing import Final, final

from mypy_extensions import i64

from salvo.battletech import events, rolls
from salvo.battletech.aim import (
    HIGHEST_ROLL,
    NO_BEARING,
    Aim,
    Working,
    movement_and_terrain,
    show_working,
    term,
)
from salvo.battletech.hits import land
from salvo.battletech.locations import HitTable, Location, facing_table
from salvo.battletech.mech import Mech
from salvo.battletech.parts import LOST, Role, Section, in_forward_arc
from salvo.battletech.weapons import MeleeWeapon
from salvo.core.dice import Dice
from salvo.core.hexes import turned

KICK_MODIFIER: Final[i64] = -2


class Style(Enum):
    PUNCH = "punch"
    KICK = "kick"
    SWING = "swing"


@final
class Blow:
    """`obstacle` says why it can't be struck, and is empty if it can."""

    def __init__(self, aim: Aim, attacker: Mech, target: Mech, style: Style, limb: Section) -> None:
        self.aim = aim
        self.attacker = attacker
        self.target = target
        self.style = style
        self.limb = limb
        self.weapon = _melee_weapon(limb) if style is Style.SWING else None
        here, there = attacker.place, target.place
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
        if limb.fired:
            return "that limb has already been used this turn"
        if self.style is Style.KICK:
            sound = not (attacker.condition.hips or attacker.condition.legs_lost)
            return "" if sound else "it has a damaged hip or a lost leg"
        if attacker.quad:
            return "a quad has no arms"
        if limb.felt & LOST or limb.count(Role.SHOULDER, limb.felt):
            return "that arm or its shoulder is destroyed"
        if self.style is Style.SWING and (self.weapon is None or limb.count(Role.HAND, limb.felt)):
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
        arm = None if kick else self.limb.location
        return "" if in_forward_arc(bearing, arm) else "the target is out of its arc"

    def _clubs(self) -> bool:
        return self.weapon is not None and not self.weapon.punches

    def _weak_joints(self) -> i64:
        limb = self.limb
        if self.style is Style.KICK:
            return limb.count(Role.LEG_ACTUATOR, limb.felt)
        return 2 - limb.count(Role.ARM_ACTUATOR, ~limb.felt)

    def to_hit(self, working: Working | None) -> i64:
        if self.aim.given is not None:
            return self.aim.given
        limb = self.limb
        if working is not None:
            working.append(("piloting", self.attacker.piloting))
        total = self.attacker.piloting + movement_and_terrain(self.aim, working)
        total += term(working, "actuators", 2 * self._weak_joints())
        if self.style is Style.KICK:
            total += term(working, "kick", KICK_MODIFIER)
            return total + term(working, "foot hit", limb.count(Role.FOOT, limb.felt))
        if self.weapon is not None:
            return total + term(working, "weapon", self.weapon.to_hit)
        # An arm that was built without its forearm isn't charged for the hand as well.
        handless = limb.count(Role.ARM_ACTUATOR, -1) > 1 and not limb.count(Role.HAND, ~limb.felt)
        return total + term(working, "no hand", 1 if handless else 0)

    def _damage(self) -> i64:
        tons, weapon = self.attacker.tons, self.weapon
        points = kick_damage(self.attacker) if self.style is Style.KICK else (tons + 9) // 10
        if weapon is not None:
            each = weapon.tons_per_point
            points = weapon.plus + ((tons + each - 1) // each if each else i64(0))
        halvings = i64(0) if self._clubs() else max(0, self._weak_joints())
        place = self.attacker.place
        if place is not None and place.depth > (0 if self.style is Style.KICK else 1):
            halvings += 1
        return max(1, points >> halvings)

    def table(self) -> HitTable:
        """A blow lands on the half of the target that it is level with."""
        rules = self.attacker.rules
        if self.target.prone or (self._clubs() and not self.rise):
            tables = rules.shot_tables
        elif self.rise < (0 if self.style is Style.KICK else 1):
            tables = rules.quad_punch_tables if self.target.quad else rules.punch_tables
        else:
            tables = rules.quad_kick_tables if self.target.quad else rules.kick_tables
        return facing_table(tables, self.aim.side)


def kick_damage(mech: Mech) -> i64:
    return mech.tons // 5


def _melee_weapon(limb: Section) -> MeleeWeapon | None:
    for parts in limb.slots:
        for part in parts:
            if part.melee is not None and part.working:
                return part.melee
    return None


def limbs_for(mech: Mech, style: Style) -> list[Section]:
    """Return the left and the right limb. A quad kicks with its front legs."""
    if style is Style.KICK and not mech.quad:
        return [mech.section(Location.LL), mech.section(Location.RL)]
    return [mech.section(Location.LA), mech.section(Location.RA)]


def strike(dice: Dice, blow: Blow) -> None:
    attacker, target, kick = blow.attacker, blow.target, blow.style is Style.KICK
    dice.next_flight()
    blow.limb.fired = True
    if dice.log:
        working: Working = []
        blow.to_hit(working)
        verb = "punches" if blow.style is Style.PUNCH else f"{blow.style.value}s"
        dice.log.add(
            events.STRUCK_AT,
            unit=attacker.name,
            blow=f"{verb} with its {blow.limb.name}",
            target=target.name,
            needed=blow.needed,
            working=show_working(working),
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
        attacker.piloting_rolls.append("a missed swing")
