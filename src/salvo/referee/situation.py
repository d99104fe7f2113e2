"""The circumstances of a BattleTech attack, as a player states them when there is no map."""

from dataclasses import dataclass, fields

from salvo.battletech.aim import Aim, Priority
from salvo.battletech.locations import GAITS, SIDES
from salvo.core.errors import InvalidError
from salvo.core.words import find, within

MOST_RANGE = 1000
MOST_MODIFIER = 100

# A bearing that stands for each side, in 24ths from the target's front.
_BEARINGS = {"FRONT": 0, "RIGHT": 8, "REAR": 12, "LEFT": 16}
_PRIORITIES = {"front": Priority.AHEAD, "side": Priority.ASIDE}
# What only matters to the to-hit number, and so has no place beside a final one.
_MODIFIERS = (
    *("gunnery", "moved", "heat", "prone", "target_moved", "target_jumped", "target_prone"),
    *("target_immobile", "secondary", "light_woods", "heavy_woods", "spotter_moved"),
    *("spotter_attacks", "modifier"),
)


@dataclass(frozen=True, kw_only=True, eq=False)
class Situation:
    """Give the final `to_hit` number, or the `range` and whatever modifies it."""

    to_hit: int | None = None
    range: int | None = None
    gunnery: int | None = None
    moved: str | None = None
    """How the attacker moved: still, walk, run or jump."""
    heat: int | None = None
    prone: bool = False
    target_moved: int | None = None
    """The hexes that the target moved."""
    target_jumped: bool = False
    target_prone: bool = False
    target_immobile: bool = False
    secondary: str | None = None
    """For a secondary target: front if it is in the front arc, and otherwise side."""
    light_woods: int | None = None
    """Hexes of light woods on the way, the target's own included."""
    heavy_woods: int | None = None
    partial_cover: bool = False
    indirect: bool = False
    spotter_moved: str | None = None
    spotter_attacks: bool = False
    modifier: int | None = None
    """Anything else, added to the to-hit number."""
    side: str | None = None
    """The side struck: front, left, right or rear."""
    narc: bool = False
    """The target carries a NARC beacon."""
    ecm: bool = False
    """Enemy ECM covers the target."""

    def stated(self) -> dict[str, object]:
        """Return the circumstances that were given."""
        values = {field.name: getattr(self, field.name) for field in fields(Situation)}
        return {name: v for name, v in values.items() if v is not None and v is not False}

    def apply(self, aim: Aim) -> None:
        """Lay what was stated over what is already known."""
        if self.to_hit is not None:
            aim.given = within(self.to_hit, -MOST_MODIFIER, MOST_MODIFIER, "The to-hit number")
            for name in _MODIFIERS:
                if getattr(self, name) not in (None, False):
                    raise InvalidError(
                        f"A to-hit number is final, so {name.replace('_', '-')} would do nothing. "
                        "Give the range in place of the number, or leave that out."
                    )
        if self.range is not None:
            aim.distance = within(self.range, 1, MOST_RANGE, "The range")
        if self.side is not None:
            aim.side = find(self.side, SIDES, "side")
            aim.bearing_from_target = _BEARINGS[aim.side.name]
        aim.cover |= self.partial_cover
        aim.indirect |= self.indirect
        aim.beacon |= self.narc
        aim.ecm_on_line |= self.ecm
        aim.ecm_on_target |= self.ecm
        if self.to_hit is None:
            self._apply_modifiers(aim)

    def _apply_modifiers(self, aim: Aim) -> None:
        if self.gunnery is not None:
            aim.gunnery = within(self.gunnery, 0, MOST_MODIFIER, "Gunnery")
        if self.moved is not None:
            aim.gait = find(self.moved, GAITS, "way of moving")
        if self.heat is not None:
            aim.heat = within(self.heat, 0, MOST_RANGE, "Heat")
        if self.target_moved is not None:
            aim.target_hexes = within(self.target_moved, 0, MOST_RANGE, "The hexes moved")
        if self.secondary is not None:
            aim.priority = find(self.secondary, _PRIORITIES, "arc")
        if self.light_woods is not None or self.heavy_woods is not None:
            aim.woods = within(self.light_woods or 0, 0, MOST_MODIFIER, "Light woods")
            aim.woods += 2 * within(self.heavy_woods or 0, 0, MOST_MODIFIER, "Heavy woods")
        if (self.spotter_moved or self.spotter_attacks) and not aim.indirect:
            raise InvalidError("Only indirect fire has a spotter. Say that it is indirect.")
        if self.spotter_moved is not None:
            aim.spotter_gait = find(self.spotter_moved, GAITS, "way of moving")
        aim.spotter_attacks |= self.spotter_attacks
        aim.prone |= self.prone
        aim.target_jumped |= self.target_jumped
        aim.target_prone |= self.target_prone
        aim.target_immobile |= self.target_immobile
        aim.extra = within(self.modifier or 0, -MOST_MODIFIER, MOST_MODIFIER, "The modifier")
