"""Exact distributions of whole numbers, kept as integer weights over one total."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import gcd, lcm, sqrt
from typing import Final, final

from salvo.core.errors import LimitError
from salvo.core.polynomials import multiply, product_of_powers
from salvo.core.weights import over, times
from salvo.core.words import Json

MOST_EXACT_DIGITS: Final = 4000


@final
class Distribution:
    """The chance of `lowest + i` is `weights[i] / total`. The first and last weights aren't 0."""

    def __init__(self, lowest: int, weights: list[int], total: int) -> None:
        self.lowest = lowest
        self.weights = weights
        self.total = total

    @property
    def highest(self) -> int:
        return self.lowest + len(self.weights) - 1

    @property
    def mean(self) -> Fraction:
        return Fraction(self._moment(1), self.total)

    @property
    def average(self) -> float:
        """The mean, for where a fraction isn't needed."""
        return self._moment(1) / self.total

    @property
    def spread(self) -> float:
        """The standard deviation."""
        variance = times(self._moment(2), self.total) - self._moment(1) ** 2
        return sqrt(variance / times(self.total, self.total))

    def _moment(self, power: int) -> int:
        moment = 0
        for value, weight in self.items():
            moment += times(weight, value**power)
        return moment

    def items(self) -> list[tuple[int, int]]:
        """Each possible value with its weight."""
        return [(self.lowest + i, weight) for i, weight in enumerate(self.weights) if weight]

    def __contains__(self, value: int) -> bool:
        return self.lowest <= value <= self.highest and self.weights[value - self.lowest] > 0

    def chance(self, value: int) -> Fraction:
        return Fraction(self.weights[value - self.lowest] if value in self else 0, self.total)

    def at_least(self, value: int) -> Fraction:
        return Fraction(sum(self.weights[max(0, value - self.lowest) :]), self.total)

    def scaled(self, factor: int) -> "Distribution":
        """Return the distribution of this result times a number that isn't negative."""
        if not factor:
            return certain(0)
        weights = [0] * ((len(self.weights) - 1) * factor + 1)
        weights[::factor] = self.weights
        return Distribution(self.lowest * factor, weights, self.total)

    def chances(self) -> dict[int, Fraction]:
        return {value: Fraction(weight, self.total) for value, weight in self.items()}

    def rows(self, exact: bool = False) -> list[tuple[int, float | str, float | str]]:
        """Each possible value, its chance, and the chance of at least that much."""
        rows: list[tuple[int, float | str, float | str]] = []
        rest = self.total
        for value, weight in self.items():
            rows.append((value, ratio(weight, self.total, exact), ratio(rest, self.total, exact)))
            rest -= weight
        return rows

    def to_dict(self, exact: bool = False) -> Json:
        return {
            "mean": ratio(self._moment(1), self.total, exact),
            "spread": self.spread,
            "lowest": self.lowest,
            "highest": self.highest,
            "distribution": {str(v): ratio(w, self.total, exact) for v, w in self.items()},
        }

    def __repr__(self) -> str:
        return (
            f"<{self.lowest} to {self.highest}, mean {float(self.mean):.4g}, "
            f"spread {self.spread:.3g}>"
        )


def ratio(part: int, whole: int, exact: bool) -> float | str:
    """Return a chance or mean as JSON gives it: a number, or when exact a text like `343/1728`."""
    if not exact:
        return part / whole
    if whole.bit_length() * 3 > MOST_EXACT_DIGITS * 10:
        raise LimitError(
            f"These fractions run past {MOST_EXACT_DIGITS:,} digits. Ask for decimals instead."
        )
    return str(Fraction(part, whole))


def certain(value: int) -> Distribution:
    return Distribution(value, [1], 1)


def from_weights(weights: Mapping[int, int]) -> Distribution:
    """Build a distribution in lowest terms from each value's share of the sum."""
    possible = [value for value, weight in weights.items() if weight]
    common = gcd(*weights.values())
    lowest = min(possible)
    dense = [over(weights.get(value, 0), common) for value in range(lowest, max(possible) + 1)]
    return Distribution(lowest, dense, sum(dense))


def add(left: Distribution, right: Distribution) -> Distribution:
    """Return the sum of two independent results."""
    weights = multiply(left.weights, right.weights)
    return Distribution(left.lowest + right.lowest, weights, times(left.total, right.total))


def add_all(terms: Iterable[tuple[Distribution, int]]) -> Distribution:
    """Return the sum of independent results, each taken a number of times."""
    powers: dict[tuple[int, ...], int] = {}
    lowest = 0
    total = 1
    for term, repeats in terms:
        lowest += term.lowest * repeats
        if repeats and len(term.weights) > 1:
            key = tuple(term.weights)
            powers[key] = powers.get(key, 0) + repeats
            total = times(total, term.total**repeats)
    factors = [(list(weights), power) for weights, power in powers.items()]
    return Distribution(lowest, product_of_powers(factors), total)


def mix(cases: list[tuple[int, Distribution]]) -> Distribution:
    """Return the result when exactly one case happens, each by its share of the cases' weights."""
    if len(cases) == 1:
        return cases[0][1]
    total = lcm(*[case.total for _, case in cases])
    weights: dict[int, int] = {}
    for share, case in cases:
        scale = times(share, over(total, case.total))
        for value, weight in case.items():
            weights[value] = weights.get(value, 0) + times(weight, scale)
    return from_weights(weights)
