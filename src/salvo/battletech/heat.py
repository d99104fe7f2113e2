"""The heat phase: what a mech gains and sheds, and what its heat then does to it."""

from typing import Final

from mypy_extensions import i64

from salvo.battletech import events, rolls
from salvo.battletech.aim import HIGHEST_ROLL
from salvo.battletech.damage import explode_bin, wound
from salvo.battletech.locations import Gait
from salvo.battletech.mech import Mech
from salvo.battletech.parts import Bin, Role
from salvo.battletech.piloting import SHUTDOWN_MODIFIER, keep_footing
from salvo.core.dice import Dice
from salvo.core.sight import is_submerged

LEAST_JUMP_HEAT: Final[i64] = 3


def moving_heat(mech: Mech, gait: Gait, hexes: i64) -> i64:
    if gait is Gait.JUMP:
        hexes = (hexes + 1) // 2 if mech.improved_jets else hexes
        return max(LEAST_JUMP_HEAT, hexes) * mech.jump_heat_factor
    index: int = gait
    return mech.moving_heat[index]


def engine_heat(mech: Mech) -> i64:
    return mech.condition.engine_hits * mech.rules.heat.engine_hit if mech.engine_leaks else 0


def heat_gained(mech: Mech) -> i64:
    """This turn's heat so far."""
    outside = min(mech.heat_taken, mech.rules.heat.most_from_outside)
    if mech.shut_down:
        return mech.heat_made + outside
    moving = moving_heat(mech, mech.gait, mech.hexes_moved)
    return mech.heat_made + outside + engine_heat(mech) + moving


def heat_shed(mech: Mech) -> i64:
    shed, place = mech.condition.shedding, mech.place
    if place is None or not place.depth:
        return shed
    wet = shed
    if not is_submerged(place, not mech.prone):
        wet = 0
        for part in mech.parts:
            if part.role is Role.HEAT_SINK and part.working and mech.section(part.location).leg:
                wet += part.sheds
    return shed + min(wet, mech.rules.heat.most_from_water)


def heat_balance(mech: Mech) -> i64:
    """Return the heat that the mech would end this turn on, negative if it has sinks to spare."""
    return mech.heat + heat_gained(mech) - heat_shed(mech)


def heat_after(mech: Mech, more: i64) -> i64:
    """Return the heat that the mech would end this turn on, if it made some more."""
    return max(0, heat_balance(mech) + more)


def heat_phase(dice: Dice, mech: Mech) -> None:
    dice.next_flight()
    rules, before = mech.rules.heat, mech.heat
    mech.heat = heat_after(mech, 0)
    if dice.log:
        gained, shed = heat_gained(mech), heat_shed(mech)
        shed = min(shed, before + gained)
        dice.log.add(
            events.HEAT_SETTLED,
            unit=mech.name,
            before=before,
            gained=gained,
            shed=shed,
            after=mech.heat,
        )
    mech.heat_made = mech.heat_taken = 0
    stalled = _check_shutdown(dice, mech, rules.shutdown.at(mech.heat))
    if rules.explosion.at(mech.heat):
        _check_ammunition(dice, mech, rules.explosion.at(mech.heat))
    if mech.condition.life_support_hit and rules.life_support.at(mech.heat):
        if dice.log:
            dice.log.add(events.OVERHEATED_PILOT)
        wound(dice, mech, rules.life_support.at(mech.heat))
    if stalled and not mech.prone and mech.fate is None:
        keep_footing(dice, mech, "shutting down", SHUTDOWN_MODIFIER)


def _check_shutdown(dice: Dice, mech: Mech, needed: i64) -> bool:
    """One roll serves to avoid a shutdown or to restart. Return whether it has just shut down."""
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


def hottest_bin(mech: Mech) -> Bin | None:
    """Return the bin that heat would set off: the most damage per shot, then the fuller."""
    worst: Bin | None = None
    for bin_ in mech.bins:
        if not bin_.blast():
            continue
        harder = bin_.weapon.blast - worst.weapon.blast if worst else 1
        if worst is None or harder > 0 or (harder == 0 and bin_.shots > worst.shots):
            worst = bin_
    return worst


def _check_ammunition(dice: Dice, mech: Mech, needed: i64) -> None:
    bin_ = hottest_bin(mech)
    if bin_ is None:
        return
    holds = dice.reaches(rolls.EXPLOSION, needed)
    if dice.log:
        dice.log.add(events.AMMUNITION_HELD if holds else events.COOKED_OFF, needed=needed)
    if not holds:
        explode_bin(dice, mech, bin_)


def try_to_wake(dice: Dice, mech: Mech) -> None:
    """A pilot who was knocked out on an earlier turn rolls to come round."""
    if mech.conscious or mech.knocked_out_this_turn or mech.fate is not None:
        return
    needs = mech.rules.consciousness
    needed = needs[min(mech.wounds, len(needs)) - 1] if mech.wounds and needs else 0
    mech.conscious = mech.awake = dice.reaches(rolls.CONSCIOUSNESS, needed)
    if dice.log:
        does = "does" if mech.conscious else "doesn't"
        dice.log.add(events.WOKE, unit=mech.name, needed=needed, does=does)
