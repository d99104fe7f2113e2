"""Counts what happened in a run of battles. Its size doesn't depend on how many there were."""

from enum import Enum
from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

_EXAMPLES_KEPT: Final = 3


def _count(counts: list[int], index: i64, number: int = 1) -> None:
    while len(counts) <= index:
        counts.append(0)
    counts[index] += number


@final
@mypyc_attr(serializable=True)
class Tally:
    """Results are counted by side, with draws last. Turns are counted by their number."""

    def __init__(self, sides: int, first: int = 0) -> None:
        self.first = first
        self.battles = 0
        self.results = [0] * (sides + 1)
        self.examples: list[list[int]] = [[] for _ in range(sides + 1)]
        self.time_outs = 0
        self.lengths: list[int] = []
        self.units = [0] * sides
        self.deaths: list[dict[Any, int]] = [{} for _ in range(sides)]
        self.ran_dry: list[list[int]] = [[] for _ in range(sides)]
        self.shutdowns = [0] * sides

    def add_unit(self, team: i64, fate: Enum | None, dry_since: i64, shutdowns: i64) -> None:
        self.units[team] += 1
        if fate is not None:
            # An enum's own hash is slow.
            name = fate._value_
            self.deaths[team][name] = self.deaths[team].get(name, 0) + 1
        if dry_since:
            _count(self.ran_dry[team], dry_since)
        self.shutdowns[team] += int(shutdowns)

    def add_battle(self, winner: i64, turns: i64, timed_out: bool) -> None:
        self.results[winner] += 1
        if len(self.examples[winner]) < _EXAMPLES_KEPT:
            self.examples[winner].append(self.first + self.battles)
        self.battles += 1
        self.time_outs += 1 if timed_out else 0
        _count(self.lengths, turns)

    def plus(self, later: "Tally") -> "Tally":
        """Return a new tally of these battles and those that follow them."""
        both = Tally(len(self.units), self.first)
        both._absorb(self)
        both._absorb(later)
        return both

    def _absorb(self, later: "Tally") -> None:
        self.battles += later.battles
        self.time_outs += later.time_outs
        for result, number in enumerate(later.results):
            self.results[result] += number
            examples = self.examples[result] + later.examples[result]
            self.examples[result] = examples[:_EXAMPLES_KEPT]
        for turn, number in enumerate(later.lengths):
            _count(self.lengths, turn, number)
        for team, units in enumerate(later.units):
            self.units[team] += units
            self.shutdowns[team] += later.shutdowns[team]
            for fate, number in later.deaths[team].items():
                self.deaths[team][fate] = self.deaths[team].get(fate, 0) + number
            for turn, number in enumerate(later.ran_dry[team]):
                _count(self.ran_dry[team], turn, number)
