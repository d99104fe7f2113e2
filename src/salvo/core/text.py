"""Plain-text tables and charts, for terminals and notebooks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fractions import Fraction

    from salvo.core.distribution import Distribution

BAR = "█"
_BAR_LENGTH = 24
_MOST_CHART_ROWS = 24


def table(rows: Iterable[Sequence[object]], left: Sequence[int] = (0,)) -> str:
    """Lay rows out in columns. Those named in `left` are flush left, and the rest flush right."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(widths[index]) if index in left else cell.rjust(widths[index])
            for index, cell in enumerate(row)
        ).rstrip()
        for row in cells
    )


def percent(chance: float | Fraction) -> str:
    """Return a chance that never rounds to impossible or certain unless it is."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    return "<0.1%" if chance < 0.0005 else ">99.9%" if chance >= 0.9995 else f"{float(chance):.1%}"


def figure(value: float | Fraction | None, exact: bool = False) -> str:
    if value is None:
        return "-"
    return str(value) if exact else f"{float(value):.2f}"


def at_least_chart(distribution: Distribution, label: str, exact: bool = False) -> str:
    """Chart the chance of at least each value. A wide spread is charted in bands."""
    rows = distribution.rows()
    likely = [value for value, _, at_least in rows if float(at_least) >= 0.0005]
    start = max([value for value, _, at_least in rows if float(at_least) >= 0.9995])
    step = 1 if len(likely) <= _MOST_CHART_ROWS else (likely[-1] - start) // _MOST_CHART_ROWS + 1
    edges = [value for value, _, _ in rows]
    if len(edges) > _MOST_CHART_ROWS and not exact:
        bands = range(start, likely[-1] + 1, step) if step > 1 else likely[likely.index(start) :]
        edges = sorted({distribution.lowest, *bands})
    lines = [(label, "Chance", "At least", "")]
    tails = [*map(distribution.at_least, [*edges, distribution.highest + 1])]
    for index, low in enumerate(edges):
        high = edges[index + 1] - 1 if index + 1 < len(edges) else distribution.highest
        high = max(value for value in range(low, high + 1) if value == low or value in distribution)
        show = str if exact else percent
        lines.append(
            (
                str(low) if high == low else f"{low}-{high}",
                show(tails[index] - tails[index + 1]),
                show(tails[index]),
                BAR * round(tails[index] * _BAR_LENGTH),
            )
        )
    return table(lines, left=(3,))
