"""The heat phase: what a mech gains and sheds, and what its heat then does to it."""

from typing import Final

from mypy_extensions import i64

from salvo.battletech import events, rolls
from salvo.battletech.damage.fate import wound
from salvo.battletech.damage.piloting import keep_footing
from salvo.battletech.damage.taking import explode_bin
from salvo.battletech.locations import Gait
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.parts import Bin, Role
from salvo.battletech.unit.sections import works
from salvo.core.dice import HIGHEST_ROLL, Dice
from salvo.core.sight import is_submerged

LEAST_JUMP_HEAT: Final[i64] = 3
SHUTDOWN_MODIFIER: Final[i64] = 3


def moving_heat(mech: Mech, gait: Gait, hexes: i64) -> i64:
    design = mech.design
    if gait is Gait.JUMP:
        hexes = (hexes + 1) // 2 if design.improved_jets else hexes
        return max(LEAST_JUMP_HEAT, hexes) * design.jump_heat_factor
    index: int = gait
    return design.moving_heat[index]


def heat_gained(mech: Mech, gait: Gait, hexes: i64) -> i64:
    """This turn's heat so far, if that is how it moved."""
    rules = mech.rules.heat
    gained = mech.heat_made + min(mech.heat_taken, rules.most_from_outside)
    if mech.shut_down:
        return gained
    leaked = mech.condition.engine_hits * rules.engine_hit if mech.design.engine_leaks else i64(0)
    return gained + leaked + moving_heat(mech, gait, hexes)


def heat_shed(mech: Mech) -> i64:
    shed, place = mech.condition.shedding, mech.place
    if place is None or not place.depth or mech.design.laser_sinks:
        return shed
    wet = shed
    if not is_submerged(place, not mech.prone):
        wet = 0
        for part in mech.design.parts:
            on_leg = mech.design.layouts[part.section].leg
            if part.role is Role.HEAT_SINK and on_leg and works(mech.sections, part):
                wet += part.sheds
    return shed + min(wet, mech.rules.heat.most_from_water)


def heat_balance(mech: Mech) -> i64:
    """Return the heat that the mech would end this turn on, negative if it has sinks to spare."""
    return mech.heat + heat_gained(mech, mech.gait, mech.hexes_moved) - heat_shed(mech)


def heat_phase(dice: Dice, mech: Mech) -> None:
    stalled, bin_ = settle_heat(dice, mech)
    if bin_ is not None:
        explode_bin(dice, mech, bin_)
    wounds = mech.rules.heat.life_support.at(mech.heat)
    if wounds and mech.condition.life_support_hit:
        if dice.log:
            dice.log.add(events.OVERHEATED_PILOT)
        wound(dice, mech, wounds)
    if stalled and not mech.prone and mech.fate is None:
        keep_footing(dice, mech, "shutting down", SHUTDOWN_MODIFIER)


def settle_heat(dice: Dice, mech: Mech) -> tuple[bool, Bin | None]:
    """Find the mech's new heat. Return whether it has just shut down, and any bin that goes off."""
    dice.next_step(mech.team)
    before, gained = mech.heat, heat_gained(mech, mech.gait, mech.hexes_moved)
    mech.heat = max(0, heat_balance(mech))
    if dice.log:
        dice.log.add(
            events.HEAT_SETTLED,
            unit=mech.name,
            before=before,
            gained=gained,
            shed=before + gained - mech.heat,
            after=mech.heat,
        )
    mech.heat_made = mech.heat_taken = 0
    stalled = _check_shutdown(dice, mech)
    return stalled, _check_ammunition(dice, mech)


def _check_shutdown(dice: Dice, mech: Mech) -> bool:
    """One roll serves to avoid a shutdown or to restart. Return whether it has just shut down."""
    needed = mech.rules.heat.shutdown.at(mech.heat)
    runs = needed == 0
    if 0 < needed <= HIGHEST_ROLL and mech.conscious:
        runs = dice.reaches(rolls.SHUTDOWN, needed)
        if dice.log:
            dice.log.add(events.SHUTDOWN_AVOIDED if runs else events.SHUTDOWN_ROLLED, needed=needed)
    if runs != mech.shut_down:
        return False
    mech.shut_down = not runs
    mech.shutdowns += 0 if runs else 1
    if dice.log:
        dice.log.add(events.RESTARTED if runs else events.SHUT_DOWN)
    return not runs


def _hottest_bin(mech: Mech) -> Bin | None:
    """Return the bin that heat would set off: the most damage per shot, then the fuller."""
    worst: Bin | None = None
    for bin_ in mech.design.bins:
        if not mech.blast(bin_):
            continue
        harder = bin_.weapon.blast - worst.weapon.blast if worst else 1
        if worst is None or harder > 0 or (harder == 0 and mech.blast(bin_) > mech.blast(worst)):
            worst = bin_
    return worst


def _check_ammunition(dice: Dice, mech: Mech) -> Bin | None:
    needed = mech.rules.heat.explosion.at(mech.heat)
    bin_ = _hottest_bin(mech) if needed else None
    if bin_ is None:
        return None
    needed -= 1 if mech.design.laser_sinks else 0
    holds = dice.reaches(rolls.EXPLOSION, needed)
    if dice.log:
        dice.log.add(events.AMMUNITION_HELD if holds else events.COOKED_OFF, needed=needed)
    return None if holds else bin_
