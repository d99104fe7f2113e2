"""Writes CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Iterable, Sequence

from salvo.formats.files import printable

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    # A spreadsheet would run a name like "=cmd()" as a formula; an apostrophe keeps it text.
    return printable(f"'{value}" if value.startswith(_FORMULA_STARTS) else value)


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue()


def plain_cell(cell: str) -> str:
    """Undo what `csv_text` did to keep a cell as text."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS) else cell
