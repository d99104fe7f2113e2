"""Piloting rolls and falls."""

from typing import Final

from mypy_extensions import i64

from salvo.battletech import events, rolls
from salvo.battletech.damage.fate import wound
from salvo.battletech.damage.hits import land_in_groups
from salvo.battletech.locations import Side, facing_table
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.speed import is_hobbling
from salvo.core.dice import D6, Dice, clamp

PILOTING_DAMAGE: Final[i64] = 20  # this much in a phase calls for a piloting roll
FALL_GROUP: Final[i64] = 5
MISSED_SWING_MODIFIER: Final[i64] = 2

RECOIL: Final = "recoil"
MISSED_SWING: Final = "a missed swing"
HEAVY_DAMAGE: Final = f"{PILOTING_DAMAGE} or more damage"

_FALL_SIDES: Final = [Side.FRONT, Side.RIGHT, Side.RIGHT, Side.REAR, Side.LEFT, Side.LEFT]


def piloting_number(mech: Mech) -> i64:
    """Piloting skill, with what the mech's lasting damage adds."""
    condition, to_destroy = mech.condition, mech.design.gyro_hits_to_destroy
    number = mech.piloting + condition.leg_actuators + 2 * condition.hips
    if condition.gyro_hits >= to_destroy:
        number += 6
    elif condition.gyro_hits:
        # A heavy-duty gyro takes its first hit lightly.
        number += 3 if condition.gyro_hits >= to_destroy - 1 else 1
    if is_hobbling(mech):
        number += 5
    return number - 2 if mech.design.quad and not condition.legs_lost else number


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


def fall(dice: Dice, mech: Mech, modifier: i64, levels: i64 = 0, helpless: bool = False) -> None:
    """A `helpless` pilot, whose mech had already shut down, is wounded with no roll."""
    dice.next_step(mech.team)
    points = (mech.design.tons + 9) // 10 * (levels + 1)
    if mech.place is not None and mech.place.depth:
        points //= 2
    roll = dice.roll(rolls.FALL, D6)
    side = _FALL_SIDES[roll - 1]
    mech.facing = (mech.facing + roll - 1) % 6
    mech.prone, mech.twist = True, 0
    if dice.log:
        where = side.name.lower()
        dice.log.add(events.FELL, unit=mech.name, side=where, points=points, levels=levels)
    table = facing_table(mech.rules.shot_tables, side)
    land_in_groups(dice, table, mech, False, points, FALL_GROUP)
    dice.next_step(mech.team)
    modifier += max(0, levels - 1)
    if mech.fate is None and (helpless or not pilot(dice, mech, "the pilot's safety", modifier)):
        wound(dice, mech, 1)
    mech.feel_damage()
    # What the fall itself broke can't topple a mech that is already down.
    mech.must_fall = False
    mech.piloting_rolls.clear()


def is_unsteady(mech: Mech) -> bool:
    """Whether this phase has so far called for a piloting roll, or for a fall."""
    battered = mech.phase_damage >= PILOTING_DAMAGE
    called_for = battered or mech.must_fall or len(mech.piloting_rolls) > 0
    return called_for and not mech.prone and mech.fate is None


def falls_outright(mech: Mech) -> bool:
    return is_unsteady(mech) and (mech.must_fall or mech.shut_down or not mech.conscious)


def rolls_owed(mech: Mech) -> list[str]:
    """Return the reason for each piloting roll that the end of this phase calls for."""
    if not is_unsteady(mech):
        return []
    return mech.piloting_rolls + ([HEAVY_DAMAGE] if mech.phase_damage >= PILOTING_DAMAGE else [])


def settle(dice: Dice, mech: Mech) -> None:
    """Let a phase's damage take effect, and make the piloting rolls that it calls for."""
    mech.feel_damage()
    if is_unsteady(mech):
        dice.next_step(mech.team)
        reasons = rolls_owed(mech)
        # These two count on every roll of the phase.
        modifier: i64 = 1 if mech.phase_damage >= PILOTING_DAMAGE else 0
        modifier += MISSED_SWING_MODIFIER if MISSED_SWING in reasons else 0
        if falls_outright(mech):
            fall(dice, mech, modifier, 0, mech.shut_down)
        for reason in reasons:
            recoil = _recoil_modifier(mech) if reason == RECOIL else i64(0)
            if not mech.prone:
                keep_footing(dice, mech, reason, modifier + recoil)
    if mech.piloting_rolls:
        mech.piloting_rolls.clear()
    mech.phase_damage, mech.must_fall = 0, False


def _recoil_modifier(mech: Mech) -> i64:
    """Light, medium, heavy and assault mechs take +2, +1, 0 and -1."""
    return 2 - clamp(mech.design.tons // 20 - 1, 0, 3)
