"""A flight of big missiles, each intercepted, aimed and detonated alone."""

from typing import final

from mypy_extensions import i64

from salvo.battletech import rolls
from salvo.battletech.damage.hits import STRUCK_COVER, land
from salvo.battletech.fire.antimissile import ammunition_die, engage, engaging
from salvo.battletech.fire.firing import (
    MISSED,
    STANDARD_FIRING,
    Firing,
    attach_beacon,
    lock_on,
    roll_to_hit,
)
from salvo.battletech.fire.shots import Shot
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.parts import ENDLESS
from salvo.core.dice import TWO_D6, Dice
from salvo.core.log import Log
from salvo.mmcams import events
from salvo.mmcams.launchers import Launcher, MmcamsRules, StandIn


@final
class Flights(Firing):
    """MMCAMS's way to fire. Every weapon but its launchers keeps the standard one (M20)."""

    def __init__(self, rules: MmcamsRules) -> None:
        super().__init__(not rules.ams_every_flight, "one")
        self.rules = rules

    def rules_for(self, shot: Shot) -> Firing:
        return self if shot.weapon.by_tube else STANDARD_FIRING

    def explain(self, log: Log, shot: Shot) -> None:
        weapon = shot.weapon
        if isinstance(weapon, Launcher) and weapon.beacon:
            pod = not weapon.by_tube
            log.add(events.NARC_RULING, pod=pod, ruling="beacon" if pod else "printed")
        elif weapon.missile and not isinstance(weapon, Launcher):
            log.add(events.KEPT_STANDARD)

    def attacks(self, shot: Shot) -> i64:
        return shot.count

    def launch(self, dice: Dice, shot: Shot) -> bool:
        """M12: the AMS engages the flight as its first missile leaves, after a Streak's lock."""
        streak = shot.weapon.streak
        if not (streak or shot.launched):
            _engage_flight(dice, shot)
        dice.missile += 1
        if dice.log:
            dice.log.add(events.MISSILE, number=dice.missile)
        if streak and not lock_on(dice, shot):
            return False
        if streak and not shot.launched:
            _engage_flight(dice, shot)
        shot.launch(1)
        return True

    def fly(self, dice: Dice, shot: Shot) -> i64:
        """A Streak that launches has its lock, and hits."""
        launcher = shot.weapon
        assert isinstance(launcher, Launcher)
        left = _intercept(dice, self.rules, launcher) if shot.engaged else launcher.most_damage
        if not left:
            return MISSED
        if launcher.streak:
            if dice.log:
                kind = events.DAMAGED_STREAK if shot.engaged else events.STREAK_STRUCK
                dice.log.add(kind, points=left)
            return left
        if not roll_to_hit(dice, shot):
            return MISSED
        if shot.engaged:
            return _detonate_damaged(dice, self.rules, launcher, shot.bonus, left)
        hits = launcher.hits.hits(dice.roll(rolls.DAMAGE, TWO_D6) + shot.bonus)
        points = hits * launcher.points_per_hit
        if dice.log:
            dice.log.add(events.DETONATED, bonus=shot.bonus, hits=hits, points=points)
        return points

    def group(self, shot: Shot) -> i64:
        """M4: all of a missile's damage goes to one location."""
        return ENDLESS

    def land(self, dice: Dice, shot: Shot, target: Mech, points: i64) -> None:
        location = land(dice, shot.table, target, shot.aim.legs_covered, points)
        if location != STRUCK_COVER:
            shot.damage += points
        if shot.weapon.beacon:
            attach_beacon(dice, shot, target, location)


def _engage_flight(dice: Dice, shot: Shot) -> None:
    """M16: an AMS rolls its ammunition once for the whole flight."""
    ams = engaging(shot)
    if ams is None:
        return
    uses_rounds = ams.weapon.per_ton > 0
    engage(shot, ams, dice.roll(rolls.AMS_AMMO, ammunition_die(shot, ams)) if uses_rounds else 0)
    if dice.log:
        kind = events.AMS_ENGAGED if uses_rounds else events.LASER_AMS_ENGAGED
        dice.log.add(kind, shots=shot.ams_spent, heat=shot.ams_heat)


def _intercept(dice: Dice, rules: MmcamsRules, launcher: Launcher) -> i64:
    """M13: the missile loses what a roll on its own column would deal. Return its points left."""
    removed = dice.look_up(rolls.AMS, TWO_D6, launcher.hits.by_roll) * launcher.points_per_hit
    left = launcher.most_damage - removed
    if dice.log:
        substitute = None if launcher.streak else rules.stand_in_for(launcher, left)
        dice.log.add(
            events.INTERCEPTED if left else events.SHOT_DOWN,
            removed=removed,
            left=left,
            stand_in=substitute.family if substitute else None,
            by_column=rules.stand_in is StandIn.COLUMN,
        )
    return left


def _detonate_damaged(
    dice: Dice, rules: MmcamsRules, launcher: Launcher, bonus: i64, left: i64
) -> i64:
    """M14: a damaged missile rolls its damage as a smaller one."""
    substitute = rules.stand_in_for(launcher, left)
    if substitute is None:
        if dice.log:
            dice.log.add(events.LAST_POINTS, points=left)
        return left
    roll = dice.roll(rolls.DAMAGE, TWO_D6) + bonus
    each = launcher if rules.stand_in is StandIn.COLUMN else substitute
    points = rolled = substitute.hits.hits(roll) * each.points_per_hit
    if rules.stand_in is StandIn.CAPPED:
        intact = launcher.hits.hits(roll) * launcher.points_per_hit
        points = min(rolled, min(left, intact))
    if dice.log:
        uncapped = int(rolled) if points < rolled else None
        ruling = rules.stand_in.value
        dice.log.add(events.STOOD_IN, bonus=bonus, points=points, uncapped=uncapped, ruling=ruling)
    return points
