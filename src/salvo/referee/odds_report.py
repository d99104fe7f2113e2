"""What the odds of both rule sets share: their figures as JSON and as CSV."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from salvo.core.distribution import Distribution, ratio
from salvo.core.errors import LimitError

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


def distribution_rows(
    quantities: Mapping[str, Distribution],
    breach: Mapping[str, Fraction],
    head_off: Fraction | None,
    exact: bool,
) -> Iterator[Row]:
    yield "quantity", "value", "chance", "at_least"
    for name, distribution in quantities.items():
        for row in distribution.rows(exact):
            yield name, *row
    for name, chance in breach.items():
        yield "breach", name, number(chance, exact), ""
    if head_off is not None:
        yield "head_off", "head", number(head_off, exact), ""
