"""What the shell offers for a value: Salvo's own names if one fits, or else files."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from salvo.formats.files import built_in
from salvo.formats.rules import default_rules

if TYPE_CHECKING:
    import click
    from click.shell_completion import CompletionItem

    Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]


def _offering(names: Callable[[], Iterable[str]]) -> Completer:
    def complete(_: click.Context, __: click.Parameter, typed: str) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem

        # A built-in unit answers to its first word, which needs no quotes.
        fitting = [n.split()[0] for n in names() if typed and n.lower().startswith(typed.lower())]
        return list(map(CompletionItem, fitting)) or [CompletionItem(typed, type="file")]

    return complete


files = _offering(tuple)
units = _offering(lambda: built_in("units"))
maps = _offering(lambda: built_in("maps"))
scenarios = _offering(lambda: built_in("scenarios"))
launchers = _offering(lambda: default_rules().mmcams.launchers)
