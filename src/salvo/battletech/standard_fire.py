"""Weapon fire by the standard rules: one to-hit roll, and at most one roll on the table."""

from typing import Final

from mypy_extensions import i64

from salvo.battletech import events, rolls
from salvo.battletech.antimissile import ammunition_die, engaging, spend
from salvo.battletech.hits import STRUCK_COVER, land, land_in_groups
from salvo.battletech.locations import Gait
from salvo.battletech.mech import Mech
from salvo.battletech.parts import Mount
from salvo.battletech.piloting import RECOIL
from salvo.battletech.shots import Shot
from salvo.core.dice import D6, TWO_D6, Dice
from salvo.core.words import added, count

UNJAM_MODIFIER: Final[i64] = 3
STREAK_ROLL: Final[i64] = 11
SINGLE_MISSILE_DIES_ON: Final[i64] = 3


def fire_weapon(dice: Dice, shot: Shot) -> None:
    weapon = shot.weapon
    if dice.log:
        dice.log.add(events.FIRED)
    if weapon.streak and not lock_on(dice, shot):
        return
    shot.launch(shot.count)
    attacker = shot.aim.attacker
    if weapon.recoil and attacker is not None and attacker.gait is not Gait.STILL:
        attacker.piloting_rolls.append(RECOIL)
    ams = engaging(shot)
    shot_down = 0 if ams is None else engage_standard(dice, shot, ams)
    if not (weapon.streak or roll_to_hit(dice, shot)):
        return
    hits = count_hits(dice, shot, ams is not None, shot_down)
    if not hits:
        return
    aim = shot.aim
    if weapon.beacon:
        attach_beacon(dice, shot, land(dice, shot.table, aim.target, aim.cover, 0))
    each = damage_per_hit(shot)
    group = weapon.group or each
    shot.damage = land_in_groups(dice, shot.table, aim.target, aim.cover, hits * each, group)
    if (weapon.heats or weapon.heat_dice is not None) and _past_cover(dice, shot, each):
        _heat_target(dice, shot)


def _past_cover(dice: Dice, shot: Shot, points: i64) -> bool:
    """A weapon that does only heat needs a location only if the target's legs are covered."""
    aim = shot.aim
    if points or not aim.cover:
        return shot.damage > 0 or not aim.cover
    return land(dice, shot.table, aim.target, True, 0) != STRUCK_COVER


def lock_on(dice: Dice, shot: Shot) -> bool:
    if shot.may_launch():
        return roll_to_hit(dice, shot)
    if dice.log:
        enough = shot.launched >= shot.locks
        reason = "the limit on locks is reached" if enough else "the ammunition is gone"
        dice.log.add(events.HELD, reason=reason)
    return False


def roll_to_hit(dice: Dice, shot: Shot) -> bool:
    """For a Streak, this is its try for a lock."""
    weapon = shot.weapon
    hit = dice.reaches(rolls.TO_HIT, shot.needed)
    if dice.log:
        if weapon.streak:
            dice.log.add(events.LOCKED if hit else events.NOT_LOCKED, needed=shot.needed)
        else:
            dice.log.add(events.HIT if hit else events.MISSED, needed=shot.needed)
    if weapon.burst_columns and 0 < dice.last <= weapon.jams[shot.count - 1]:
        shot.mount.jammed = True
        if dice.log:
            dice.log.add(events.JAMMED)
    return hit


def can_unjam(mech: Mech, mount: Mount) -> bool:
    """Clearing a jam takes the place of a turn's fire, at no more than a walk."""
    steady = mech.gait is Gait.STILL or mech.gait is Gait.WALK
    return mount.jammed and mount.weapon.unjams and mech.able and steady and not mech.attacked


def unjam(dice: Dice, mech: Mech, mount: Mount) -> None:
    dice.next_flight()
    needed = mech.gunnery + UNJAM_MODIFIER
    mount.jammed = not dice.reaches(rolls.UNJAM, needed)
    for other in mech.mounts:
        other.fired = other.fired or not other.weapon.ams
    if dice.log:
        does = "doesn't" if mount.jammed else "does"
        dice.log.add(events.UNJAMMED, unit=mech.name, weapon=mount.name, needed=needed, does=does)


def engage_standard(dice: Dice, shot: Shot, ams: Mount) -> i64:
    """Fire an AMS at standard missiles. Return how many it shoots down, under the 1990s rule."""
    if not shot.aim.rules.old_ams or shot.weapon.column is None:
        spend(shot, ams, 1)
        if dice.log:
            dice.log.add(
                events.AMS_FIRED, shots=count(shot.ams_spent, "shot"), heat=ams.weapon.heat
            )
        return 0
    roll = dice.roll(rolls.AMS_AMMO, ammunition_die(shot, ams))
    spend(shot, ams, roll)
    down = shot.ams_spent if ams.weapon.per_ton else roll
    if dice.log:
        spent = count(shot.ams_spent, "shot")
        dice.log.add(events.AMS_SHOT_DOWN, down=down, shots=spent, heat=ams.weapon.heat)
    return down


def count_hits(dice: Dice, shot: Shot, engaged: bool, shot_down: i64) -> i64:
    """Return how many missiles, pellets or shells of a successful attack strike."""
    weapon, rules = shot.weapon, shot.aim.rules
    column = weapon.near_column if _too_close(shot) else weapon.column
    if shot.count > 1:
        column = weapon.burst_columns[shot.count - 2]
    if column is None:
        return 0 if engaged and _single_missile_dies(dice) else 1
    modifier = shot.bonus + weapon.table_bonus[weapon.bracket(shot.aim.distance)]
    if engaged and not rules.old_ams:
        modifier += rules.ams_modifier
    if weapon.streak and not modifier:
        return max(0, column.most - shot_down)
    roll = STREAK_ROLL if weapon.streak else dice.roll(rolls.DAMAGE, TWO_D6)
    hits = max(0, column.hits(roll + modifier) - shot_down)
    if dice.log:
        kind = events.STREAKED if weapon.streak else events.CLUSTERED
        dice.log.add(kind, modifier=added(modifier), hits=hits, size=column.size)
    return hits


def _single_missile_dies(dice: Dice) -> bool:
    dies = dice.roll(rolls.AMS, D6) <= SINGLE_MISSILE_DIES_ON
    if dice.log:
        dice.log.add(events.SINGLE_STOPPED if dies else events.SINGLE_PASSED)
    return dies


def _too_close(shot: Shot) -> bool:
    return shot.weapon.arms_late and 0 < shot.aim.distance <= shot.weapon.minimum_range


def damage_per_hit(shot: Shot) -> i64:
    weapon = shot.weapon
    points: i64 = weapon.damage[weapon.bracket(shot.aim.distance)]
    return points // 2 if weapon.column is None and _too_close(shot) else points


def attach_beacon(dice: Dice, shot: Shot, location: i64) -> None:
    """Leave a beacon where a missile struck, or as far inward as there is something to hold it."""
    if location == STRUCK_COVER:
        return
    attacker, target = shot.aim.attacker, shot.aim.target
    if target is not None:
        section = target.sections[location]
        while section.lost and section.inward is not None:
            section = section.inward
        section.new_beacons |= 1 << (attacker.team if attacker else 0)
    if dice.log:
        dice.log.add(events.BEACON_LEFT)


def _heat_target(dice: Dice, shot: Shot) -> None:
    die = shot.weapon.heat_dice
    heat = shot.weapon.heats if die is None else dice.roll(rolls.PLASMA, die)
    if shot.aim.target is not None:
        shot.aim.target.heat_taken += heat
    if dice.log:
        dice.log.add(events.HEATED if die is None else events.HEAT_ROLLED, heat=heat)
