"""Prints results and asks questions at a terminal."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, TextIO

import click

from salvo.core.asking import WantedRolls
from salvo.core.errors import InvalidError, SalvoError
from salvo.core.table import parse_values
from salvo.core.words import count
from salvo.reports.text import BAR, wrapped


def screen_width(stream: TextIO) -> int:
    """Return the columns to fit: the terminal's or COLUMNS, and 0 for a file or a pipe."""
    if not (stream.isatty() or "COLUMNS" in os.environ):
        return 0
    import shutil

    return max(20, shutil.get_terminal_size().columns)


def show(text: str, err: bool = False) -> None:
    """Print text, with long sentences wrapped if it is going to a terminal."""
    stream = sys.stderr if err else sys.stdout
    if width := screen_width(stream):
        text = "\n".join(_wrap(line, width) for line in text.split("\n"))
    if "utf" not in (stream.encoding or "").lower():
        text = text.replace(BAR, "#")
    click.echo(text, err=err)


def _wrap(line: str, width: int) -> str:
    indent = " " * min(len(line) - len(line.lstrip()) + 2, width // 2)
    return "\n".join(wrapped(line, width, indent))


def show_file(text: str) -> None:
    """Print a file's contents: unwrapped, and in UTF-8 whatever the console's encoding is."""
    click.echo((text.removesuffix("\n") + "\n").encode(errors="backslashreplace"), nl=False)


def show_json(data: object) -> None:
    import json

    click.echo(json.dumps(data))


def show_csv(rows: Iterable[Sequence[object]]) -> None:
    from salvo.formats.spreadsheet import csv_text

    show_file(csv_text(rows))


class Odds(Protocol):
    def text(self, exact: bool) -> str: ...
    def to_dict(self, exact: bool) -> dict[str, Any]: ...
    def rows(self, exact: bool) -> Iterable[Sequence[object]]: ...


def show_odds(odds: Odds, exact: bool, as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise InvalidError("--json and --csv can't be printed together. Choose one.")
    if as_json:
        show_json(odds.to_dict(exact))
    elif as_csv:
        show_csv(odds.rows(exact))
    else:
        show(odds.text(exact))


class Result(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


def show_result(result: Result, as_json: bool) -> None:
    if as_json:
        show_json(result.to_dict())
    else:
        show(repr(result))


def show_or_take_back(
    result: Result, as_json: bool, take_back: Callable[[], object] | None
) -> None:
    """Show a saved change. One that nobody can be told of is undone, so that a retry is safe."""
    try:
        show_result(result, as_json)
    except BrokenPipeError:
        raise  # the reader has seen all that it wants
    except OSError as error:
        if take_back is None:
            raise
        take_back()
        raise OSError(error.errno, f"{error.strerror}. The command was taken back") from None


def report_unreadable(file: str, error: str, as_json: bool) -> None:
    if as_json:
        show_json({"file": file, "error": error})
    else:
        show(f"Error: {error}", err=True)


def finish(skipped: list[str], failed: bool) -> None:
    if skipped:
        show(
            f"Passed over {count(len(skipped), 'file')} of other kinds, like {skipped[0]}.",
            err=True,
        )
    if failed:
        raise SystemExit(1)


def prompt(question: str) -> str:
    """Ask on standard error, so that standard output holds only the result."""
    click.echo(f"{question}: ", nl=False, err=True)
    answer = sys.stdin.readline()
    if not answer:
        raise InvalidError("The input ended with a question unanswered, so nothing was done.")
    return answer.strip()


class RollAsker:
    """Asks for each batch of rolls until it gets values that the dice can show."""

    def __init__(self) -> None:
        self._subject = ""

    def __call__(self, wanted: WantedRolls) -> list[int]:
        if wanted.subject != self._subject:
            self._subject = wanted.subject
            show(wanted.subject, err=True)
        while True:
            answer = prompt(wanted.prompt)
            try:
                values = parse_values(answer, wanted.rolls[0].purpose)
                wanted.check(values)
            except SalvoError as error:
                show(str(error), err=True)
            else:
                return values
