"""Plain-text tables and charts, for terminals and notebooks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fractions import Fraction

    from salvo.core.distribution import Distribution

BAR = "█"
_BAR_LENGTH = 24
_MOST_CHART_ROWS = 24
_GAP = 2
_NARROWEST = 12

# The width that tables and maps must fit, or 0 for any.
SCREEN = ContextVar("SCREEN", default=0)


def width_of(text: str) -> int:
    """Return the columns that text takes: two for a Chinese character, and none for an accent."""
    if text.isascii():
        return len(text)
    from unicodedata import category, east_asian_width

    return sum(1 + (east_asian_width(c) in "WF") for c in text if category(c) not in ("Mn", "Cf"))


def table(rows: Iterable[Sequence[object]], left: Sequence[int] = (0,)) -> str:
    """Lay rows out in columns. Those named in `left` are flush left, and the rest flush right."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = {n: max(map(width_of, column)) for n, column in enumerate(zip(*cells, strict=True))}
    if not 0 < SCREEN.get() < _span(widths):
        return _draw(cells, widths, left)
    # On a narrow screen, words wrap within their column, and then columns move to a strip below.
    least = dict(widths)
    for n in widths.keys() & left:
        words = [width_of(word) for row in cells for word in row[n].split()]
        least[n] = max([min(widths[n], _NARROWEST), *words])
    keys = 2 if 1 in left and 0 not in left else 1  # a row's name, and any number before it
    parts: list[str] = []
    for strip in _strips(least, keys):
        for n in strip:
            strip[n] = min(widths[n], strip[n] + max(0, SCREEN.get() - _span(strip)))
        shown = [row for row in cells if not parts or any(row[n] for n in strip if n >= keys)]
        parts.append(_draw(shown, strip, left))
    return "\n\n".join(filter(None, parts))


def _span(widths: dict[int, int]) -> int:
    return sum(widths.values()) + _GAP * (len(widths) - 1)


def _strips(widths: dict[int, int], keys: int) -> list[dict[int, int]]:
    """Share columns among strips that fit the screen. Each starts with the first `keys` of them."""
    columns = list(widths.items())
    strips = [dict(columns[:keys])]
    for n, width in columns[keys:]:
        if len(strips[-1]) > keys and _span(strips[-1] | {n: width}) > SCREEN.get():
            strips.append(dict(columns[:keys]))
        strips[-1][n] = width
    return strips


def _draw(rows: list[list[str]], widths: dict[int, int], left: Sequence[int]) -> str:
    """Draw the columns that `widths` names."""
    from texttable import Texttable  # type: ignore[import-untyped]

    if not rows:
        return ""
    cells = [[wrapped(row[n], width) for n, width in widths.items()] for row in rows]
    # Texttable splits a line by its length, even if accents make it narrower than that.
    lengths = [
        max(len(line) for cell in column for line in cell) for column in zip(*cells, strict=True)
    ]
    grid = Texttable().set_deco(Texttable.VLINES).set_chars([""] * 4)
    grid.set_cols_width([max(1, *pair) for pair in zip(widths.values(), lengths, strict=True)])
    grid.set_cols_dtype(["t"] * len(widths))
    grid.set_cols_align(["l" if n in left else "r" for n in widths])
    grid.add_rows([["\n".join(cell) for cell in row] for row in cells], header=False)
    return "\n".join(line.rstrip() for line in grid.draw().split("\n"))


def wrapped(text: str, width: int, indent: str = "") -> list[str]:
    """Break a line at its spaces. A path or a fraction stays whole, so that it can be copied."""
    first, *words = text.split(" ")
    lines = [first]
    for word in words:
        if lines[-1].strip() and width_of(f"{lines[-1]} {word}") > width:
            lines.append(indent + word)
        else:
            lines[-1] += f" {word}"
    return lines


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
