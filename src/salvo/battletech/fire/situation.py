"""The circumstances of a BattleTech attack, as a player states them when there is no map."""

from dataclasses import dataclass, fields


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
