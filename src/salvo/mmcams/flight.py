"""A flight of big missiles, each intercepted, aimed and detonated alone."""

from mypy_extensions import i64

from salvo.battletech import rolls
from salvo.battletech.antimissile import ammunition_die, engaging, spend
from salvo.battletech.hits import STRUCK_COVER, land
from salvo.battletech.parts import Mount
from salvo.battletech.shots import Shot
from salvo.battletech.standard_fire import attach_beacon, lock_on, roll_to_hit
from salvo.core.dice import TWO_D6, Dice
from salvo.core.words import added, count
from salvo.mmcams import events
from salvo.mmcams.launchers import Launcher, MmcamsRules, StandIn


def fire_flight(dice: Dice, rules: MmcamsRules, shot: Shot, launcher: Launcher) -> None:
    aim = shot.aim
    ams = engaging(shot)
    if ams is not None and not launcher.streak:
        engage_flight(dice, shot, ams)
    for number in range(1, shot.count + 1):
        begin_missile(dice, number)
        if launcher.streak:
            if not lock_on(dice, shot):
                continue
            if ams is not None and not shot.launched:
                engage_flight(dice, shot, ams)
        shot.launch(1)
        points = fly(dice, rules, shot, launcher, ams is not None)
        if points:
            location = land(dice, shot.table, aim.target, aim.cover, points)
            if location != STRUCK_COVER:
                shot.damage += points
            if launcher.beacon:
                attach_beacon(dice, shot, location)


def begin_missile(dice: Dice, number: i64) -> None:
    dice.missile = number
    if dice.log:
        dice.log.add(events.MISSILE, number=number)


def engage_flight(dice: Dice, shot: Shot, ams: Mount) -> None:
    """M16: an AMS rolls its ammunition once for the whole flight."""
    uses_ammunition = ams.weapon.per_ton > 0
    spend(shot, ams, dice.roll(rolls.AMS_AMMO, ammunition_die(shot, ams)) if uses_ammunition else 0)
    if dice.log:
        kind = events.AMS_ENGAGED if uses_ammunition else events.LASER_AMS_ENGAGED
        dice.log.add(kind, shots=count(shot.ams_spent, "shot"), heat=ams.weapon.heat)


def fly(dice: Dice, rules: MmcamsRules, shot: Shot, launcher: Launcher, engaged: bool) -> i64:
    """Return the damage of one launched missile. A Streak that launches has its lock, and hits."""
    left = intercept(dice, rules, launcher) if engaged else launcher.most_damage
    if not left:
        return 0
    if launcher.streak:
        if dice.log:
            kind = events.DAMAGED_STREAK if engaged else events.STREAK_STRUCK
            dice.log.add(kind, points=count(left, "point"))
        return left
    if not roll_to_hit(dice, shot):
        return 0
    if engaged:
        return _detonate_damaged(dice, rules, launcher, shot.bonus, left)
    hits = launcher.hits.hits(dice.roll(rolls.DAMAGE, TWO_D6) + shot.bonus)
    points = hits * launcher.points_per_hit
    if dice.log:
        dice.log.add(
            events.DETONATED,
            bonus=added(shot.bonus),
            hits=count(hits, "table hit"),
            points=count(points, "point"),
        )
    return points


def intercept(dice: Dice, rules: MmcamsRules, launcher: Launcher) -> i64:
    """M13: the missile loses what a roll on its own column would deal. Return its points left."""
    removed = dice.look_up(rolls.AMS, TWO_D6, launcher.hits.by_roll) * launcher.points_per_hit
    left = launcher.most_damage - removed
    if dice.log:
        substitute = stand_in(rules, launcher, left)
        name = substitute.family if substitute and not launcher.streak else None
        becomes = f", so it counts as an {name}" if name else ""
        if name and rules.stand_in is StandIn.COLUMN:
            becomes = f", so it rolls on the {name} column"
        kind = events.INTERCEPTED if left else events.SHOT_DOWN
        dice.log.add(
            kind, removed=count(removed, "point"), left=left, stand_in=name, becomes=becomes
        )
    return left


def stand_in(rules: MmcamsRules, launcher: Launcher, left: i64) -> Launcher | None:
    by_hits = rules.stand_in is StandIn.COLUMN
    return rules.stand_in_for(left // launcher.points_per_hit if by_hits else left)


def _detonate_damaged(
    dice: Dice, rules: MmcamsRules, launcher: Launcher, bonus: i64, left: i64
) -> i64:
    """M14: a damaged missile rolls its damage as a smaller one."""
    substitute = stand_in(rules, launcher, left)
    if substitute is None:
        if dice.log:
            dice.log.add(events.LAST_POINTS, points=count(left, "point"))
        return left
    roll = dice.roll(rolls.DAMAGE, TWO_D6) + bonus
    each = launcher if rules.stand_in is StandIn.COLUMN else substitute
    points = rolled = substitute.hits.hits(roll) * each.points_per_hit
    if rules.stand_in is StandIn.CAPPED:
        intact = launcher.hits.hits(roll) * launcher.points_per_hit
        points = min(rolled, min(left, intact))
    if dice.log:
        dice.log.add(
            events.STOOD_IN,
            bonus=added(bonus),
            points=count(points, "point"),
            capped=f", down from {rolled}" if points < rolled else "",
            ruling=rules.stand_in.value,
        )
    return points
