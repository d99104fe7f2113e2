"""95% confidence intervals."""

from collections.abc import Sequence
from math import hypot, sqrt
from typing import NamedTuple

Z = 1.959963984540054


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0

    def percent(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"

    def points(self) -> str:
        """A difference of two rates, in percentage points."""
        return f"{100 * self.value:+z.1f} ({100 * self.low:+z.1f} to {100 * self.high:+z.1f})"

    def plain(self, sign: str = "") -> str:
        return f"{self.value:{sign}z.2f} ({self.low:{sign}z.2f} to {self.high:{sign}z.2f})"


def rate(successes: float, trials: int) -> Estimate:
    """Wilson's score interval, which holds up near 0 and 1 and for few trials."""
    if not trials:
        return Estimate(0.0, 0.0, 1.0)
    share, stretch = successes / trials, Z * Z / trials
    centre = (share + stretch / 2) / (1 + stretch)
    reach = Z * sqrt(share * (1 - share) / trials + stretch / (4 * trials)) / (1 + stretch)
    low = 0.0 if successes == 0 else centre - reach
    return Estimate(share, low, 1.0 if successes == trials else centre + reach)


def average(counts: Sequence[int]) -> Estimate:
    """The mean of a whole number, given how often each value came up."""
    trials = sum(counts)
    if not trials:
        return Estimate(0.0, 0.0, 0.0)
    mean = sum(value * number for value, number in enumerate(counts)) / trials
    squares = sum(number * (value - mean) ** 2 for value, number in enumerate(counts))
    reach = Z * sqrt(squares / max(1, trials - 1) / trials)
    return Estimate(mean, mean - reach, mean + reach)


def difference(first: Estimate, second: Estimate) -> Estimate:
    """The first less the second, for independent runs. For rates this is Newcombe's interval."""
    gap = first.value - second.value
    below = hypot(first.value - first.low, second.high - second.value)
    above = hypot(first.high - first.value, second.value - second.low)
    return Estimate(gap, gap - below, gap + above)


def median(counts: Sequence[int]) -> int | None:
    seen, total = 0, sum(counts)
    for value, number in enumerate(counts):
        seen += number
        if number and 2 * seen >= total:
            return value
    return None
