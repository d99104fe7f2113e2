"""Finds and loads maps."""

from collections.abc import Iterable, Iterator

from salvo.core.board import Board
from salvo.core.errors import SalvoError
from salvo.formats.board import parse_board
from salvo.formats.files import (
    Found,
    Kind,
    PathLike,
    Unreadable,
    each_file,
    megamek_text,
    one_file,
    other_format,
    title_of,
)

SUFFIXES = (".board",)
SHELF = "maps"


def read_map(found: Found) -> Board:
    data = found.contents()
    try:
        return parse_board(megamek_text(data, found.name), found.name, title_of(found.name))
    except SalvoError as error:
        raise other_format(found.name, Kind.MAP) or error from None


def load_map(name: PathLike) -> Board:
    """Read a MegaMek .board file, `ARCHIVE.zip/NAME`, or one of Salvo's own maps by name."""
    return read_map(one_file(name, SUFFIXES, SHELF))


def load_maps(
    paths: Iterable[PathLike], skipped: list[str]
) -> Iterator[tuple[str, Board] | Unreadable]:
    for found in each_file(paths, SUFFIXES, SHELF, skipped):
        try:
            yield found.name, read_map(found)
        except SalvoError as error:
            yield Unreadable(found.name, str(error))
