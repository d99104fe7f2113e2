"""Where a hit lands."""

from typing import Final

from mypy_extensions import i64

from salvo.battletech import events, rolls
from salvo.battletech.damage.taking import take_damage
from salvo.battletech.locations import HitTable
from salvo.battletech.unit.mech import Mech
from salvo.core.dice import Dice

STRUCK_COVER: Final[i64] = -1


def land(dice: Dice, table: HitTable, target: Mech, cover: bool, points: i64) -> i64:
    """Roll a location, and apply the hit there. Return its index, or `STRUCK_COVER`."""
    roll = dice.roll(rolls.LOCATION, table.die)
    location: int = table.locations[roll - table.die.count]
    section = target.sections[location]
    covered, through_armour = cover and section.layout.leg, roll == table.critical_roll
    if dice.log:
        where = section.layout.name + (" (rear)" if table.rear and section.layout.torso else "")
        kind = events.COVERED if covered else events.LOCATED
        dice.log.add(kind, where=where, damage=points, through_armour=through_armour)
    if covered:
        return STRUCK_COVER
    if points:
        take_damage(dice, target, section, points, table.rear, through_armour)
    return location


def land_in_groups(
    dice: Dice, table: HitTable, target: Mech, cover: bool, points: i64, group: i64
) -> i64:
    """Land damage in groups, each with a location of its own. Return what got past the cover."""
    dealt: i64 = 0
    several = points > group
    dice.missile = 0
    while points:
        size = min(group, points)
        points -= size
        dice.missile += 1
        if dice.log and several:
            dice.log.add(events.GROUPED, number=dice.missile)
        if land(dice, table, target, cover, size) != STRUCK_COVER:
            dealt += size
    return dealt
