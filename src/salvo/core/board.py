"""A map: a rectangle of hexes, named as they are printed."""

import re
from typing import Final

from mypy_extensions import i64

from salvo.core.errors import InvalidError
from salvo.core.hexes import COMPASS_WORDS, Hex, direction_to, distance, step_across, step_down

_NAME: Final = re.compile(r"(\d\d?)(\d\d)|(\d\d\d?)(\d\d\d)|(\d{1,3})[,.-](\d{1,3})")


class Board:
    def __init__(self, title: str, width: i64, height: i64) -> None:
        self.title = title
        self.width = width
        self.height = height
        self.hexes: list[Hex] = []
        for index in range(width * height):
            self.hexes.append(Hex(index % width, index // width, index))
        self.not_modelled: list[str] = []
        # What has been worked out about this map, for the next fight on it to start with.
        self.learned: dict[object, object] = {}

    @property
    def middle(self) -> Hex:
        return self.hexes[self.height // 2 * self.width + self.width // 2]

    def at(self, column: i64, down: i64) -> Hex | None:
        """Return the hex in a column, so many half-hexes down, or None if that is off the map."""
        row = down >> 1
        if 0 <= column < self.width and 0 <= row < self.height:
            return self.hexes[row * self.width + column]
        return None

    def step(self, start: Hex, direction: i64, steps: i64 = 1) -> Hex | None:
        return self.at(
            start.column + steps * step_across(direction), start.down + steps * step_down(direction)
        )

    def around(self, centre: Hex, reach: i64) -> list[Hex]:
        """Return the hexes within a distance of one, itself included, in the map's order."""
        found: list[Hex] = []
        for row in range(max(0, centre.row - reach), min(self.height, centre.row + reach + 1)):
            first, last = max(0, centre.column - reach), min(self.width, centre.column + reach + 1)
            for column in range(first, last):
                place = self.hexes[row * self.width + column]
                if distance(centre, place) <= reach:
                    found.append(place)
        return found

    def name(self, place: Hex) -> str:
        """Return `0507`: column, then row. Past 99, both take three digits."""
        digits = 2 if place.column < 99 and place.row < 99 else 3
        return str(place.column + 1).zfill(digits) + str(place.row + 1).zfill(digits)

    def find(self, name: str) -> Hex:
        """Read a hex's name, whose first 0 may be left off, or its column and row: `5,7`."""
        match = _NAME.fullmatch(name.strip())
        if not match:
            raise InvalidError(f"{name!r} isn't a hex. Give its column and row, like 0507.")
        column, row = [int(part) - 1 for part in match.groups() if part]
        if not (0 <= column < self.width and 0 <= row < self.height):
            last = self.name(self.hexes[-1])
            raise InvalidError(f"Hex {name} is off the map, which runs from 0101 to {last}.")
        return self.hexes[row * self.width + column]

    def __repr__(self) -> str:
        return f"<map {self.title}, {self.width} by {self.height}>"


class Surroundings(Board):
    """The ground around a target hex when there is no map. Hexes are named from that one."""

    def __init__(self, reach: i64) -> None:
        super().__init__("no map", 2 * reach + 1, 2 * reach + 3)

    def name(self, place: Hex) -> str:
        steps = distance(self.middle, place)
        if steps == 0:
            return "the target hex"
        way = COMPASS_WORDS[direction_to(self.middle, place)]
        return f"the hex {steps} to the {way}"
