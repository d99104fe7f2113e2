"""Where a hit lands. With no target, it is only reported, for marking on a paper sheet."""

from typing import Final

from mypy_extensions import i64

from salvo.battletech import events, rolls
from salvo.battletech.damage import take_damage
from salvo.battletech.locations import BIPED_NAMES, HitTable, Location
from salvo.battletech.mech import Mech
from salvo.core.dice import Dice
from salvo.core.words import count

STRUCK_COVER: Final[i64] = -1


def location_for(table: HitTable, roll: i64, target: Mech | None, cover: bool) -> i64:
    """Return the `Location` that a roll gives, or `STRUCK_COVER` for a leg behind cover."""
    location = table.locations[roll - table.die.count]
    index: int = location
    if cover:
        leg = target.sections[index].leg if target else location >= Location.LL
        if leg:
            return STRUCK_COVER
    return index


def land(dice: Dice, table: HitTable, target: Mech | None, cover: bool, points: i64) -> i64:
    """Roll a location, and apply the hit there. Return what `location_for` did."""
    roll = dice.roll(rolls.LOCATION, table.die)
    location = location_for(table, roll, target, cover)
    through_armour = roll == table.critical_roll
    if dice.log:
        index = location_for(table, roll, target, False)
        where = target.sections[index].name if target else BIPED_NAMES[index]
        if table.rear and where.endswith("torso"):
            where += " (rear)"
        dice.log.add(
            events.COVERED if location == STRUCK_COVER else events.LOCATED,
            where=where,
            points=count(points, "point"),
            damage=points,
            through_armour=through_armour,
        )
    if target is not None and location != STRUCK_COVER and points:
        take_damage(dice, target, target.sections[location], points, table.rear, through_armour)
    return location


def land_in_groups(
    dice: Dice, table: HitTable, target: Mech | None, cover: bool, points: i64, group: i64
) -> i64:
    """Land damage in groups, each with a location of its own. Return what got past the cover."""
    dealt: i64 = 0
    several = points > group
    first = dice.missile
    while points:
        size = min(group, points)
        points -= size
        if several:
            dice.missile += 1
            if dice.log:
                dice.log.add(events.GROUPED, number=dice.missile - first)
        if land(dice, table, target, cover, size) != STRUCK_COVER:
            dealt += size
    return dealt
