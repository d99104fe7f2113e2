"""The options that many commands share."""

import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from salvo.cli import completion
from salvo.cli.output import screen_width
from salvo.core.errors import InvalidError
from salvo.core.words import whole_number
from salvo.formats.rules import Rules, default_rules
from salvo.reports.text import SCREEN

F = TypeVar("F", bound=Callable[..., Any])


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def flag(name: str, help_: str) -> Callable[[F], F]:
    return click.option(name, is_flag=True, help=help_)


def number(name: str, help_: str) -> Callable[[F], F]:
    return click.option(name, type=int, metavar="N", help=help_)


def to_hit_option(help_: str) -> Callable[[F], F]:
    def read(_: click.Context, __: click.Parameter, text: str | None) -> int | None:
        return None if text is None else whole_number(text.removesuffix("+"), "--to-hit")

    return click.option("--to-hit", metavar="N", callback=read, help=help_)


def unit_option(name: str, help_: str) -> Callable[[F], F]:
    return click.option(name, shell_complete=completion.units, metavar="UNIT", help=help_)


def _fit_unless_json(ctx: click.Context, option: click.Parameter, as_json: bool) -> bool:
    SCREEN.set(0 if as_json else screen_width(sys.stdout))
    return as_json


json_option = click.option(
    "--json",
    "as_json",
    is_flag=True,
    callback=_fit_unless_json,
    help="Print JSON and nothing else.",
)
game_file = click.argument("file", metavar="GAME", shell_complete=completion.files)
seed_option = click.option("--seed", type=int, metavar="N", help="Make the run repeatable.")
request_option = click.option(
    "--request", metavar="KEY", help="Name this attempt: repeated with the same key, it acts once."
)
rules_options: Callable[[Any], Any] = together(
    click.option(
        "--rules",
        "rules_file",
        shell_complete=completion.files,
        metavar="FILE",
        help="Apply a rules file.",
    ),
    click.option("--ruling", multiple=True, metavar="NAME=VALUE", help="Apply one ruling."),
)
dice_options: Callable[[Any], Any] = together(
    click.option("--roll", multiple=True, metavar="PURPOSE=V,V", help="Supply physical dice."),
    flag("--ask", "Ask for each roll and choice as the rules reach it."),
)
odds_options: Callable[[Any], Any] = together(
    flag("--exact", "Give fractions."),
    click.option("--csv", "as_csv", is_flag=True, help="Print CSV and nothing else."),
    json_option,
    click.option("--seed", type=int, hidden=True, expose_value=False),
)


def take_rules(options: dict[str, Any]) -> Rules:
    """Remove `--rules` and `--ruling` from a command's options, and return what they make."""
    return rule_changes(options)(default_rules())


def rule_changes(options: dict[str, Any]) -> Callable[[Rules], Rules]:
    """Remove the same options, and return what lays them over a scenario's own rules."""
    file, rulings = options.pop("rules_file"), options.pop("ruling")
    return lambda rules: rules.with_file(file).with_rulings(rulings)


def pairs(texts: Iterable[str], example: str) -> dict[str, str]:
    """Read texts like `NAME=VALUE`."""
    found = {}
    for text in texts:
        name, equals, value = text.partition("=")
        if not equals or name.strip() in found:
            raise InvalidError(f"{text!r} won't do. Write it once, like {example}.")
        found[name.strip()] = value.strip()
    return found


def numbers(text: str | None, what: str) -> list[int]:
    return [whole_number(part, what) for part in (text or "").replace(",", " ").split()]


def loads(texts: Iterable[str]) -> dict[str, str]:
    """Read `--load`, where a kind of round by itself goes in every bin that takes it."""
    return pairs((text if "=" in text else f"all={text}" for text in texts), "LRM-20=thunder")


load_option = click.option(
    "--load",
    multiple=True,
    metavar="[BIN=]ROUND",
    help="Load bins with a kind of round, such as narc or thunder.",
)
