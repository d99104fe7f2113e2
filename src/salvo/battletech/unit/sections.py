"""The damage to one location of a mech."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from salvo.battletech.unit.design import Layout
from salvo.battletech.unit.parts import Part

# A section's damage is a bit for each slot that has been hit, and one more for its loss.
LOST: Final[i64] = 1 << 12
WRECKED: Final[i64] = (1 << 13) - 1


@final
@mypyc_attr(acyclic=True)
class Section:
    """`hits` are marked at once. As fire is simultaneous, they are `felt` when the phase ends."""

    def __init__(self, layout: Layout, like: "Section | None") -> None:
        self.layout = layout
        self.armour: i64 = like.armour if like else layout.armour
        self.rear: i64 = like.rear if like else layout.rear
        self.structure: i64 = like.structure if like else layout.structure
        self.hits: i64 = like.hits if like else i64(0)
        self.felt: i64 = like.felt if like else i64(0)
        # The beacons here, as `beacon_bit`s: those that count now, and from the next turn.
        self.beacons: i64 = like.beacons if like else i64(0)
        self.new_beacons: i64 = like.new_beacons if like else i64(0)
        self.fired: bool = like.fired if like else False

    @property
    def lost(self) -> bool:
        return self.hits & LOST != 0


def beacon_bit(team: i64, improved: bool) -> i64:
    return 1 << (team + 4 if improved else team)


def is_hit(sections: list[Section], part: Part) -> bool:
    inner, outer = sections[part.section], sections[part.outer]
    return inner.hits & part.slots != 0 or outer.hits & part.outer_slots != 0


def works(sections: list[Section], part: Part) -> bool:
    inner, outer = sections[part.section], sections[part.outer]
    return inner.felt & part.slots == 0 and outer.felt & part.outer_slots == 0
