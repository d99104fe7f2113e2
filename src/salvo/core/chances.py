"""Chances that depend on a whole record sheet: enumerated if they can be, or else sampled."""

from collections.abc import Callable
from fractions import Fraction
from typing import Final, Generic, TypeVar

from salvo.core.dice import Dice
from salvo.core.every_face import outcomes_within
from salvo.core.intervals import Estimate, rate

T = TypeVar("T")
# What an attack did to a unit: a bit for each location whose armour it got past, whether the
# head is gone, and whether the unit is.
Harm = tuple[int, bool, bool]

# The work of one sample, in about the time that a missile takes.
_EFFORT: Final = 120_000
MOST_RUNS: Final = 20_000
_FEWEST_RUNS: Final = 200


class Chances(Generic[T]):
    """How often a trial gives each result. `runs` is 0 when every roll was enumerated.

    `size` is about how many missiles' work one trial is. A sample always has the same dice, so a
    question always gets the same answer.
    """

    def __init__(self, trial: Callable[[Dice], T], size: int) -> None:
        runs = max(_FEWEST_RUNS, min(MOST_RUNS, _EFFORT // size))
        exact = outcomes_within(trial, runs // 2)
        self.runs: int = runs if exact is None else 0
        self.counts: dict[T, int] = exact or {}
        dice = Dice()
        for _ in range(self.runs):
            result = trial(dice)
            self.counts[result] = self.counts.get(result, 0) + 1

    def of(self, happens: Callable[[T], object]) -> Fraction:
        times = sum([number for result, number in self.counts.items() if happens(result)])
        return Fraction(times, sum(self.counts.values()))


def interval(chance: Fraction, runs: int) -> Estimate:
    value = float(chance)
    return rate(round(chance * runs), runs) if runs else Estimate(value, value, value)
