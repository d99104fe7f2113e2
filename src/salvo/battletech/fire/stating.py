"""Lays the circumstances that a player states over what is known of an attack."""

from typing import Final

from salvo.battletech.fire.aim import Aim, Priority
from salvo.battletech.fire.situation import Situation
from salvo.battletech.locations import GAITS, SIDES
from salvo.core.battle import stated_text
from salvo.core.errors import IllegalError, InvalidError
from salvo.core.sight import WOODS_THAT_BLOCK
from salvo.core.words import find, within

MOST_RANGE: Final = 1000
MOST_MODIFIER: Final = 100

# A bearing that stands for each side, in 24ths from the target's front.
_BEARINGS = {"FRONT": 0, "RIGHT": 8, "REAR": 12, "LEFT": 16}
_PRIORITIES = {"front": Priority.AHEAD, "side": Priority.ASIDE}
# What only matters to the to-hit number, and so has no place beside a final one.
_MODIFIERS: Final = (
    *("gunnery", "moved", "heat", "prone", "target_moved", "target_jumped", "target_prone"),
    *("target_immobile", "secondary", "light_woods", "heavy_woods", "spotter_moved"),
    *("spotter_attacks", "modifier"),
)
_THEIRS_ON_A_MAP = ("spotter_attacks", "secondary")
_THEIRS_WITH_NO_MAP = (
    *("range", "to_hit", "light_woods", "heavy_woods", "partial_cover", "indirect", "side"),
    *("spotter_moved", "spotter_attacks", "secondary", "ecm"),
)


def overrides(stated: Situation, on_map: bool) -> str:
    """Return what the players have said that Salvo would have worked out, as it is logged."""
    theirs = _THEIRS_ON_A_MAP if on_map else _THEIRS_WITH_NO_MAP
    return stated_text({name: v for name, v in stated.stated().items() if name not in theirs})


def apply(stated: Situation, aim: Aim) -> None:
    if stated.to_hit is not None:
        aim.given = within(stated.to_hit, -MOST_MODIFIER, MOST_MODIFIER, "The to-hit number")
        given = vars(stated)
        for name in _MODIFIERS:
            value = given[name]
            if value is not None and value is not False:
                raise InvalidError(
                    f"A to-hit number is final, so {name.replace('_', '-')} would do nothing. "
                    "Give the range in place of the number, or leave that out."
                )
    if stated.range is not None:
        aim.distance = within(stated.range, 1, MOST_RANGE, "The range")
    if stated.side is not None:
        aim.side = find(stated.side, SIDES, "side")
        aim.bearing_from_target = _BEARINGS[aim.side.name]
    aim.cover |= stated.partial_cover
    aim.own_cover |= stated.partial_cover
    aim.indirect |= stated.indirect
    aim.beacon |= stated.narc
    aim.ecm_on_line |= stated.ecm
    aim.ecm_on_target |= stated.ecm
    aim.spotted |= stated.indirect or stated.to_hit is not None
    if stated.to_hit is None:
        _apply_modifiers(stated, aim)


def _apply_modifiers(stated: Situation, aim: Aim) -> None:
    if aim.place is not None:
        for name in ("target_moved", "target_jumped", "target_prone", "target_immobile"):
            if getattr(stated, name):
                raise InvalidError(
                    f"This attack is on a hex, so leave out {name.replace('_', '-')}."
                )
    if stated.gunnery is not None:
        aim.gunnery = within(stated.gunnery, 0, MOST_MODIFIER, "Gunnery")
    if stated.moved is not None:
        aim.gait = find(stated.moved, GAITS, "way of moving")
    if stated.heat is not None:
        aim.heat = within(stated.heat, 0, MOST_RANGE, "Heat")
    if stated.target_moved is not None:
        aim.target_hexes = within(stated.target_moved, 0, MOST_RANGE, "The hexes moved")
    if stated.secondary is not None:
        aim.priority = find(stated.secondary, _PRIORITIES, "arc")
    if stated.light_woods is not None or stated.heavy_woods is not None:
        aim.woods = within(stated.light_woods or 0, 0, MOST_MODIFIER, "Light woods")
        aim.woods += 2 * within(stated.heavy_woods or 0, 0, MOST_MODIFIER, "Heavy woods")
        aim.own_woods = aim.woods
        # Two points may lie on the way, and the target's own hex may add a heavy wood's two.
        if aim.woods > WOODS_THAT_BLOCK + 1:
            raise IllegalError("So much woodland blocks sight. Fire indirectly, or from elsewhere.")
    if (stated.spotter_moved or stated.spotter_attacks) and not aim.indirect:
        raise InvalidError("Only indirect fire has a spotter. Say that it is indirect.")
    if stated.spotter_moved is not None:
        aim.spotter_gait = find(stated.spotter_moved, GAITS, "way of moving")
    aim.spotter_attacks |= stated.spotter_attacks
    aim.prone |= stated.prone
    aim.target_jumped |= stated.target_jumped
    aim.target_prone |= stated.target_prone
    aim.target_immobile |= stated.target_immobile
    aim.extra = within(stated.modifier or 0, -MOST_MODIFIER, MOST_MODIFIER, "The modifier")
