"""What the odds of both rule sets share: the chances of harming a unit, and JSON and CSV."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property

from salvo.core.chances import Chances, Harm, interval
from salvo.core.distribution import Distribution, ratio
from salvo.core.errors import LimitError
from salvo.core.words import Json
from salvo.reports.text import percent

MOST_EXACT_MISSILES = 300

Row = tuple[object, ...]


def number(value: Fraction | None, exact: bool) -> float | str | None:
    return None if value is None else ratio(value.numerator, value.denominator, exact)


def refuse_long_fractions(missiles: int, exact: bool) -> None:
    if exact and missiles > MOST_EXACT_MISSILES:
        raise LimitError(
            f"Exact fractions are given for up to {MOST_EXACT_MISSILES} missiles, not "
            f"{missiles:,}, so ask for decimals or fire fewer."
        )


def sampled(chance: Fraction | float, runs: int) -> str:
    """Return a chance, with its interval if it comes from a sample."""
    if not runs:
        return percent(chance)
    _, low, high = interval(Fraction(chance), runs)
    style = ".2%" if high < 0.01 or low > 0.99 else ".1%"
    return f"{float(chance):{style}} ({low:{style}} to {high:{style}})"


class TargetOdds:
    """The figures that need a target's sheet. They count transfer, criticals and explosions."""

    def _find_harm(self) -> Chances[Harm] | None:
        raise NotImplementedError

    def _locations(self) -> dict[int, str]:
        """The target's locations that are still there, by their index."""
        raise NotImplementedError

    @cached_property
    def _harm(self) -> Chances[Harm] | None:
        return self._find_harm()

    @property
    def runs(self) -> int:
        """How many times the referee was run for these figures, or 0 if they are exact."""
        return self._harm.runs if self._harm else 0

    @cached_property
    def breach(self) -> dict[str, Fraction]:
        """For each location of the target, the chance that damage gets past its armour."""
        harm = self._harm

        def chance(index: int) -> Fraction:
            return harm.of(lambda result: result[0] >> index & 1) if harm else Fraction(0)

        return {name: chance(index) for index, name in self._locations().items()} if harm else {}

    @property
    def head_off(self) -> Fraction | None:
        return self._harm.of(lambda result: result[1]) if self._harm else None

    @property
    def kill(self) -> Fraction | None:
        """The chance that the target is destroyed."""
        return self._harm.of(lambda result: result[2]) if self._harm else None

    def _harm_figures(self) -> list[tuple[str, str, str, Fraction]]:
        """Each figure's key, location, label and chance."""
        if self.head_off is None or self.kill is None:
            return []
        return [
            *(("breach", name, f"Breaches the {name}", p) for name, p in self.breach.items()),
            ("head_off", "head", "Takes the head off", self.head_off),
            ("kill", "", "Destroys the target", self.kill),
        ]

    def _harm_dict(self, exact: bool) -> Json:
        exact = exact and not self.runs
        intervals: Json = {"breach": {}}
        for key, name, _, chance in self._harm_figures():
            within, under = (intervals[key], name) if key == "breach" else (intervals, key)
            within[under] = list(interval(chance, self.runs)[1:])
        return {
            "breach": {name: number(chance, exact) for name, chance in self.breach.items()},
            "head_off": number(self.head_off, exact),
            "kill": number(self.kill, exact),
            "runs": self.runs,
            "intervals": intervals if self.runs else None,
        }

    def _harm_column(self, exact: bool) -> dict[str, object]:
        return {
            label: str(chance) if exact and not self.runs else sampled(chance, self.runs)
            for _, _, label, chance in self._harm_figures()
        }

    def _rows(self, quantities: Mapping[str, Distribution], exact: bool) -> Iterator[Row]:
        yield "quantity", "value", "chance", "at_least"
        for name, distribution in quantities.items():
            for row in distribution.rows(exact):
                yield name, *row
        for key, name, _, chance in self._harm_figures():
            yield key, name, number(chance, exact and not self.runs), ""
        for key, name, _, chance in self._harm_figures() if self.runs else []:
            _, low, high = interval(chance, self.runs)
            yield from ((f"{key}_low", name, low, ""), (f"{key}_high", name, high, ""))


def sample_note(runs: int) -> str:
    return f"A chance with a 95% interval comes from {runs:,} runs of the referee." if runs else ""
