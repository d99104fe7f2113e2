"""Hexes, and the geometry of a printed map: columns run down, and even ones sit half a hex lower.

Directions and facings count clockwise from 0, north.
"""

from typing import Final, final

from mypy_extensions import i64

COMPASS: Final = ("N", "NE", "SE", "S", "SW", "NW")
COMPASS_WORDS: Final = ("north", "north-east", "south-east", "south", "south-west", "north-west")


@final
class Hex:
    """A place on a map and what is in it. Columns and rows count from 0."""

    def __init__(self, column: i64, row: i64, index: i64) -> None:
        self.column = column
        self.row = row
        self.index = index
        # Half-hexes down the page, in which the six neighbours are always the same steps away.
        self.down: i64 = 2 * row + (column & 1)
        self.level: i64 = 0
        self.woods: i64 = 0
        self.depth: i64 = 0
        self.building: i64 = 0
        self.rough = False
        self.rubble = False  # rough, and it takes a piloting roll
        self.paved = False
        self.impassable = False
        self.roads: i64 = 0  # one bit for each direction in which a road leaves

    @property
    def floor(self) -> i64:
        """The level that a unit stands on."""
        return self.level - self.depth


def step_across(direction: i64) -> i64:
    return 0 if direction in (0, 3) else 1 if direction < 3 else -1


def step_down(direction: i64) -> i64:
    if direction in (0, 3):
        return -2 if direction == 0 else 2
    return -1 if direction in (1, 5) else 1


def distance(a: Hex, b: Hex) -> i64:
    across = a.column - b.column
    down = a.down - b.down
    across = -across if across < 0 else across
    down = -down if down < 0 else down
    return across if across >= down else (across + down) >> 1


def bearing(origin: Hex, other: Hex, facing: i64 = 0) -> i64:
    """Return the direction of `other` in 24ths of a circle, clockwise from a facing.

    Even results are exact multiples of 30 degrees, and odd ones lie strictly between two. That
    is all that arcs need to know, and it takes no rounding.
    """
    across = other.column - origin.column
    up = origin.down - other.down
    half: i64 = 0
    if across < 0 or (across == 0 and up < 0):
        across, up, half = -across, -up, 12
    if across:
        # The lines at 30, 60, 90, 120 and 150 degrees have slopes 3, 1, 0, -1 and -3.
        half += 1 + _passed(3 * across, up) + _passed(across, up) + _passed(0, up)
        half += _passed(-across, up) + _passed(-3 * across, up)
    return turned(half, facing)


def turned(bearing_: i64, hexsides: i64) -> i64:
    """Return what a bearing becomes for someone who turns clockwise by so many hexsides."""
    return (bearing_ + 24 - 4 * hexsides) % 24


def _passed(line: i64, up: i64) -> i64:
    return 2 if up < line else 1 if up == line else 0


def direction_to(origin: Hex, other: Hex) -> i64:
    """Return the facing that points most nearly at `other`."""
    return (bearing(origin, other) + 2) // 4 % 6
