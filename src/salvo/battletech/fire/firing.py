"""Weapon fire by the standard rules: one to-hit roll, and at most one roll on the table."""

from typing import Final

from mypy_extensions import i64

from salvo.battletech import events, rolls
from salvo.battletech.damage.hits import STRUCK_COVER, land, land_in_groups
from salvo.battletech.damage.piloting import RECOIL
from salvo.battletech.damage.taking import inward_of
from salvo.battletech.fire.antimissile import ammunition_die, engage, engaging
from salvo.battletech.fire.shots import Shot
from salvo.battletech.locations import Gait
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.parts import Mount
from salvo.battletech.unit.sections import beacon_bit
from salvo.core.dice import D6, TWO_D6, Dice
from salvo.core.log import Log

MISSED: Final[i64] = -1
STREAK_ROLL: Final[i64] = 11
SINGLE_MISSILE_DIES_ON: Final[i64] = 3


class Firing:
    """How weapons fire. A house rule extends this, and a battle is given the one in force.

    Each attack of a shot goes in three steps: `launch`, `fly` and `land`. The referee rolls them,
    and the odds and the bots enumerate them.
    """

    def __init__(self, ams_takes_one_flight: bool, ams_ruling: str) -> None:
        self.ams_takes_one_flight = ams_takes_one_flight
        self.ams_ruling = ams_ruling

    def rules_for(self, shot: Shot) -> "Firing":
        return self

    def explain(self, log: Log, shot: Shot) -> None:
        """Say how the rules in force treat this weapon, if players might not expect it."""

    def attacks(self, shot: Shot) -> i64:
        return 1

    def launch(self, dice: Dice, shot: Shot) -> bool:
        """Spend all that one attack costs both mechs. Return whether anything was fired."""
        if dice.log:
            dice.log.add(events.FIRED)
        if shot.weapon.streak and not lock_on(dice, shot):
            return False
        shot.launch(shot.count)
        attacker = shot.aim.attacker
        if shot.weapon.recoil and attacker.gait is not Gait.STILL:
            attacker.piloting_rolls.append(RECOIL)
        ams = engaging(shot)
        if ams is not None:
            _engage(dice, shot, ams)
        return True

    def fly(self, dice: Dice, shot: Shot) -> i64:
        """Return the damage that one attack brings to the target, or `MISSED`."""
        if not (shot.weapon.streak or roll_to_hit(dice, shot)):
            return MISSED
        hits = _count_hits(dice, shot)
        return hits * _damage_per_hit(shot) if hits else MISSED

    def group(self, shot: Shot) -> i64:
        """Return the most damage that lands in one location."""
        return shot.weapon.group or _damage_per_hit(shot)

    def land(self, dice: Dice, shot: Shot, target: Mech, points: i64) -> None:
        weapon, covered = shot.weapon, shot.aim.legs_covered
        if weapon.beacon:
            attach_beacon(dice, shot, target, land(dice, shot.table, target, covered, 0))
        shot.damage = land_in_groups(dice, shot.table, target, covered, points, self.group(shot))
        if not weapon.heats and weapon.heat_dice is None:
            return
        # A weapon that does only heat needs a location only if the target's legs are covered.
        if covered and not points and land(dice, shot.table, target, True, 0) == STRUCK_COVER:
            return
        if shot.damage or not points:
            _heat_target(dice, shot, target)


STANDARD_FIRING: Final = Firing(True, "")


def lock_on(dice: Dice, shot: Shot) -> bool:
    if shot.may_launch():
        return roll_to_hit(dice, shot)
    if dice.log:
        dice.log.add(events.HELD, enough=shot.launched >= shot.locks)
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
        shot.aim.attacker.jammed |= shot.mount.bit
        if dice.log:
            dice.log.add(events.JAMMED)
    return hit


def _engage(dice: Dice, shot: Shot, ams: Mount) -> None:
    """Under the 1990s rule, one roll is both the missiles shot down and the shots spent."""
    old_rule = shot.aim.attacker.rules.old_ams and shot.weapon.column is not None
    roll = dice.roll(rolls.AMS_AMMO, ammunition_die(shot, ams)) if old_rule else i64(1)
    engage(shot, ams, roll)
    if old_rule:
        shot.shot_down = shot.ams_spent if ams.weapon.per_ton else roll
    if dice.log:
        kind = events.AMS_SHOT_DOWN if old_rule else events.AMS_FIRED
        dice.log.add(kind, down=shot.shot_down, shots=shot.ams_spent, heat=shot.ams_heat)


def _count_hits(dice: Dice, shot: Shot) -> i64:
    """Return how many missiles, pellets or shells of a successful attack strike."""
    weapon, rules = shot.weapon, shot.aim.attacker.rules
    column = weapon.near_column if _too_close(shot) else weapon.column
    if shot.count > 1:
        column = weapon.burst_columns[shot.count - 2]
    if column is None:
        return 0 if shot.engaged and _single_missile_dies(dice) else 1
    modifier = shot.bonus + weapon.table_bonus[weapon.bracket(shot.aim.distance)]
    if shot.engaged and not rules.old_ams:
        modifier += rules.ams_modifier
    if weapon.streak and not modifier:
        return max(0, column.most - shot.shot_down)
    roll = STREAK_ROLL if weapon.streak else dice.roll(rolls.DAMAGE, TWO_D6)
    hits = max(0, column.hits(roll + modifier) - shot.shot_down)
    if dice.log:
        kind = events.STREAKED if weapon.streak else events.CLUSTERED
        dice.log.add(kind, modifier=modifier, hits=hits, size=column.size)
    return hits


def _single_missile_dies(dice: Dice) -> bool:
    dies = dice.roll(rolls.AMS, D6) <= SINGLE_MISSILE_DIES_ON
    if dice.log:
        dice.log.add(events.SINGLE_STOPPED if dies else events.SINGLE_PASSED)
    return dies


def _too_close(shot: Shot) -> bool:
    return shot.weapon.arms_late and 0 < shot.aim.distance <= shot.weapon.minimum_range


def _damage_per_hit(shot: Shot) -> i64:
    weapon = shot.weapon
    points: i64 = weapon.damage[weapon.bracket(shot.aim.distance)]
    return points // 2 if weapon.column is None and _too_close(shot) else points


def attach_beacon(dice: Dice, shot: Shot, target: Mech, location: i64) -> None:
    """Leave a beacon where a missile struck, or as far inward as there is something to hold it."""
    if location == STRUCK_COVER:
        return
    section = target.sections[location]
    while section.lost and (inward := inward_of(target, section)) is not None:
        section = inward
    team = shot.aim.attacker.team
    section.new_beacons |= beacon_bit(team, False) | beacon_bit(team, shot.weapon.improved_beacon)
    if dice.log:
        dice.log.add(events.BEACON_LEFT)


def _heat_target(dice: Dice, shot: Shot, target: Mech) -> None:
    die = shot.weapon.heat_dice
    heat = shot.weapon.heats if die is None else dice.roll(rolls.PLASMA, die)
    target.heat_taken += heat
    if dice.log:
        dice.log.add(events.HEATED if die is None else events.HEAT_ROLLED, heat=heat)
