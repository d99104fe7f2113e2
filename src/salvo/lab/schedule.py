"""The pairs of mechs that a sweep plays, and which of them are done."""

from collections.abc import Iterator
from itertools import combinations, product

from salvo.formats.scenario import Entrant

Pair = tuple[Entrant, Entrant]


class Schedule:
    """Each mech meets each of the panel, or with no panel each later mech."""

    def __init__(self, mechs: list[Entrant], panel: list[Entrant]) -> None:
        self._mechs, self._panel = mechs, panel
        self._rows = {mech.name: row for row, mech in enumerate(mechs)}
        self._columns = {mech.name: column for column, mech in enumerate(panel or mechs)}
        # A byte for each pair, since there may be millions.
        self._played = {name: bytearray(len(self._columns)) for name in self._rows}
        self.total = len(mechs) * len(panel) if panel else len(mechs) * (len(mechs) - 1) // 2

    def has(self, mech: str, opponent: str) -> bool:
        known = mech in self._rows and opponent in self._columns
        return known and (bool(self._panel) or self._rows[mech] < self._columns[opponent])

    def cross_off(self, mech: str, opponent: str) -> bool:
        """Mark a pair as played. Return False if it already was."""
        played, column = self._played[mech], self._columns[opponent]
        new, played[column] = not played[column], True
        return new

    def remaining(self) -> Iterator[Pair]:
        pairs = product(self._mechs, self._panel) if self._panel else combinations(self._mechs, 2)
        return ((a, b) for a, b in pairs if not self._played[a.name][self._columns[b.name]])
