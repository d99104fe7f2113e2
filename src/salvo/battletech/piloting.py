"""Piloting rolls, falls and getting up again."""

from typing import Final

from mypy_extensions import i64

from salvo.battletech import events, rolls
from salvo.battletech.damage import PILOTING_DAMAGE, wound
from salvo.battletech.hits import land_in_groups
from salvo.battletech.locations import Gait, Side, facing_table
from salvo.battletech.mech import Mech
from salvo.battletech.speed import is_hobbling, running_points, walking_points
from salvo.core.dice import D6, Dice, clamp
from salvo.core.errors import IllegalError
from salvo.core.hexes import COMPASS_WORDS
from salvo.core.words import count

STANDING_COST: Final[i64] = 2
FALL_GROUP: Final[i64] = 5
SHUTDOWN_MODIFIER: Final[i64] = 3
RECOIL: Final = "recoil"

_FALL_SIDES: Final = [Side.FRONT, Side.RIGHT, Side.RIGHT, Side.REAR, Side.LEFT, Side.LEFT]
HEAVY_DAMAGE: Final = f"{PILOTING_DAMAGE} or more damage"


def piloting_number(mech: Mech) -> i64:
    """Piloting skill, with what the mech's lasting damage adds."""
    condition = mech.condition
    number = mech.piloting + condition.leg_actuators + 2 * condition.hips
    if condition.gyro_hits >= mech.gyro_hits_to_destroy:
        number += 6
    elif condition.gyro_hits:
        # A heavy-duty gyro takes its first hit lightly.
        number += 3 if condition.gyro_hits >= mech.gyro_hits_to_destroy - 1 else 1
    if is_hobbling(mech):
        number += 5
    return number - 2 if mech.quad and not condition.legs_lost else number


def pilot(dice: Dice, mech: Mech, reason: str, modifier: i64) -> bool:
    """Make a piloting roll. An unconscious pilot fails it."""
    if not mech.conscious:
        return False
    needed = piloting_number(mech) + modifier
    passed = dice.reaches(rolls.PILOTING, needed)
    if dice.log:
        kind = events.KEPT_FOOTING if passed else events.LOST_FOOTING
        dice.log.add(kind, unit=mech.name, reason=reason, needed=needed)
    return passed


def keep_footing(dice: Dice, mech: Mech, reason: str, modifier: i64) -> bool:
    """Make a piloting roll, and fall if it fails."""
    if pilot(dice, mech, reason, modifier):
        return True
    fall(dice, mech, modifier)
    return False


def fall(dice: Dice, mech: Mech, modifier: i64 = 0, levels: i64 = 0) -> None:
    dice.next_flight()
    points = (mech.tons + 9) // 10 * (levels + 1)
    if mech.place is not None and mech.place.depth:
        points //= 2
    roll = dice.roll(rolls.FALL, D6)
    side = _FALL_SIDES[roll - 1]
    mech.facing = (mech.facing + roll - 1) % 6
    mech.prone, mech.twist = True, 0
    if dice.log:
        where = side.name.lower()
        dice.log.add(events.FELL, unit=mech.name, side=where, points=count(points, "point"))
    table = facing_table(mech.rules.shot_tables, side)
    land_in_groups(dice, table, mech, False, points, FALL_GROUP)
    dice.next_flight()
    if mech.fate is None and not pilot(dice, mech, "the pilot's safety", modifier + levels):
        wound(dice, mech, 1)
    mech.feel_damage()
    # What the fall itself broke can't topple a mech that is already down.
    mech.must_fall = False
    mech.piloting_rolls.clear()


def settle(dice: Dice, mech: Mech) -> None:
    """Let a phase's damage take effect, and make the piloting rolls that it calls for."""
    mech.feel_damage()
    reasons = mech.piloting_rolls
    battered = mech.phase_damage >= PILOTING_DAMAGE
    if battered:
        reasons.append(HEAVY_DAMAGE)
    if (reasons or mech.must_fall) and not (mech.out or mech.prone):
        dice.next_flight()
        if mech.must_fall or mech.shut_down:
            fall(dice, mech, SHUTDOWN_MODIFIER if mech.shut_down else i64(0))
        else:
            for index in range(len(reasons)):
                modifier: i64 = 1 if battered else 0
                if reasons[index] == RECOIL:
                    modifier += _recoil_modifier(mech)
                if not keep_footing(dice, mech, reasons[index], modifier):
                    break
    if reasons:
        reasons.clear()
    mech.phase_damage, mech.must_fall = 0, False


def _recoil_modifier(mech: Mech) -> i64:
    """Light, medium, heavy and assault mechs take +2, +1, 0 and -1."""
    return 2 - clamp(mech.tons // 20 - 1, 0, 3)


def can_ever_stand(mech: Mech) -> bool:
    condition = mech.condition
    legs = 4 if mech.quad else 2
    return condition.gyro_hits < mech.gyro_hits_to_destroy and condition.legs_lost * 2 <= legs


def can_try_to_stand(mech: Mech) -> bool:
    """A mech with a single MP may still try once."""
    points = running_points(mech)
    first_try = points > 0 and not mech.points_spent
    affordable = first_try or mech.points_spent + STANDING_COST <= points
    return mech.prone and mech.able and affordable and can_ever_stand(mech)


def stand(dice: Dice, mech: Mech, facing: i64) -> None:
    if not can_try_to_stand(mech):
        why = "has too few movement points" if can_ever_stand(mech) else "is too damaged"
        why = f"{why} to stand" if mech.prone else "is already standing"
        raise IllegalError(f"{mech.name} {why}.")
    dice.next_flight()
    if dice.log:
        dice.log.add(events.ROSE, unit=mech.name)
    mech.points_spent += STANDING_COST
    mech.heat_made += 1
    mech.gait = Gait.WALK if mech.points_spent <= walking_points(mech) else Gait.RUN
    sure_footed = mech.quad and not mech.condition.legs_lost and not mech.condition.gyro_hits
    if sure_footed or keep_footing(dice, mech, "standing up", 0):
        mech.prone, mech.facing = False, facing
        if dice.log:
            way = f", facing {COMPASS_WORDS[facing]}" if mech.place else ""
            dice.log.add(events.STOOD, facing=way)
