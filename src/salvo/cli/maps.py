"""`salvo map`: draw maps, and explain a line of sight."""

from itertools import islice
from typing import Any

import click

from salvo.cli import completion
from salvo.cli import options as shared
from salvo.cli.output import finish, report_unreadable, show, show_json
from salvo.core.board import Board
from salvo.core.errors import InvalidError, SalvoError
from salvo.formats.files import Unreadable, built_in
from salvo.formats.maps import load_maps
from salvo.reports.map_drawing import map_svg, map_text
from salvo.reports.sight import explain_sight
from salvo.reports.text import SCREEN


@click.command("map")
@click.argument("paths", nargs=-1, shell_complete=completion.maps)
@click.option("--sight", nargs=2, metavar="FROM TO", help="Explain what one hex sees of another.")
@shared.flag("--svg", "Print one map as SVG.")
@shared.json_option
def map_(paths: list[str], sight: tuple[str, str] | None, svg: bool, as_json: bool) -> None:
    """Draw maps, from .board files, folders or zip archives.

    With no path, list the built-in maps.
    """
    skipped: list[str] = []
    failed = False
    maps = load_maps(paths or list(built_in("maps")), skipped)
    if svg:
        found = list(islice(maps, 2))
        if len(found) > 1 or as_json:
            raise InvalidError("--svg prints one map and nothing else. Name just one.")
        maps = iter(found)
    for entry in maps:
        try:
            if isinstance(entry, Unreadable):
                raise InvalidError(entry.error)
            _show_map(*entry, sight, svg, as_json, bool(paths))
        except SalvoError as error:
            failed = True
            report_unreadable(entry[0], str(error), as_json)
    finish(skipped, failed)


def _show_map(
    file: str, board: Board, ends: tuple[str, str] | None, svg: bool, as_json: bool, draw: bool
) -> None:
    sight = explain_sight(board, *ends) if ends else None
    line = (board.find(ends[0]), board.find(ends[1])) if ends else None
    if as_json:
        facts: dict[str, Any] = {"file": file, "width": board.width, "height": board.height}
        show_json(
            facts | {"not_modelled": board.not_modelled} | ({"sight": sight} if sight else {})
        )
    elif svg:
        click.echo(map_svg(board, line).encode("ascii", "xmlcharrefreplace").decode())
    else:
        parts = [f"{board.title}: {board.width} by {board.height}"]
        if draw:
            parts.append(map_text(board, dict(zip(line or (), "AB", strict=False)), SCREEN.get()))
        if board.not_modelled:
            parts.append(f"Not modelled: {'; '.join(board.not_modelled)}.")
        show("\n".join(parts + ([sight["text"]] if sight else [])))
