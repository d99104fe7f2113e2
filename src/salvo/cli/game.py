"""`salvo game`: start, look at and rewind a saved game. The verbs of play are in `verbs`."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import click

from salvo.cli import completion, verbs
from salvo.cli import options as shared
from salvo.cli.options import flag, game_file, number
from salvo.cli.output import RollAsker, show, show_file, show_json, show_or_take_back, show_result
from salvo.core.log import report
from salvo.core.table import parse_rolls
from salvo.formats.files import built_in
from salvo.formats.scenario import load_scenario
from salvo.referee.game import Game
from salvo.referee.view import View
from salvo.reports.text import SCREEN


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_InOrder)
def game() -> None:
    """Play a whole game, saved in one file at every command."""


@game.command()
@game_file
@click.option(
    "--scenario",
    shell_complete=completion.scenarios,
    required=True,
    metavar="NAME_OR_FILE",
    help="What to play.",
)
@click.option("--bot", "bots", multiple=True, metavar="SIDE", help="Let a bot play a side.")
@click.option("--own-dice", multiple=True, metavar="SIDE", help="Let a side throw its own dice.")
@flag("--no-map", "Play with miniatures: you give ranges and modifiers.")
@flag("--standard", "Play with standard BattleTech missiles.")
@shared.rules_options
@shared.dice_options
@shared.seed_option
@shared.request_option
@shared.json_option
def new(
    file: str,
    scenario: str,
    bots: list[str],
    no_map: bool,
    standard: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Start a game from a scenario. No file is ever overwritten."""
    chosen = load_scenario(scenario, shared.rule_changes(options)).with_bots(bots)
    chosen = chosen.without_map() if no_map else chosen
    started = Game.new(
        file,
        chosen.as_standard() if standard else chosen,
        seed=options["seed"],
        rolls=parse_rolls(options["roll"]),
        ask=RollAsker() if options["ask"] else None,
        own_dice=options["own_dice"],
        request=options["request"],
    )
    try:
        if as_json:
            show_json(started.show().to_dict())
        else:
            show(f"{report(started.log().events)}\n\n{started.show()}\nSeed {started.seed}.")
    except OSError as error:
        raise OSError(error.errno, f"{error.strerror}. The game has been started") from None


@game.command()
@shared.json_option
def scenarios(as_json: bool) -> None:
    """List the built-in scenarios."""
    found = {name: load_scenario(name) for name in built_in("scenarios")}
    if as_json:
        show_json([{"name": n, "rule_set": s.rule_set, "about": s.about} for n, s in found.items()])
    else:
        show("\n".join(f"{name}\n  {scenario.about}" for name, scenario in found.items()))


@game.command("show")
@game_file
@click.argument("units", nargs=-1)
@click.option("--map", "draw", is_flag=True, help="Draw the map, with units, mines and zones.")
@shared.json_option
def show_game(file: str, units: list[str], draw: bool, as_json: bool) -> None:
    """Show where the game stands, or the sheets of some units."""
    opened = Game(file)
    view = opened.show()
    if as_json:
        chosen = {"units": [view.unit(name) for name in units]} if units else {}
        show_json(view.to_dict() | chosen)
    else:
        drawn = [_drawing(opened, view)] if draw else []
        show("\n\n".join(drawn + ([view.sheet(name) for name in units] or [repr(view)])))


def _drawing(opened: Game, view: View) -> str:
    from salvo.reports.map_drawing import map_text

    board, facts = opened.scenario.board, view.to_dict()
    if board is None:
        return "This game has no map."
    marks = {name: f"*{strength}" for name, strength in facts.get("minefields", {}).items()}
    marks |= dict.fromkeys(facts.get("forcefields", []), "( )")
    marks |= {zone["hex"]: f"!{zone['kills']}" for zone in facts.get("zones", [])}
    marks |= {unit["hex"]: f"@{unit['number']}" for unit in facts["units"] if not unit["out"]}
    drawing = map_text(board, {board.find(n): mark for n, mark in marks.items()}, SCREEN.get())
    return f"{drawing} @ a unit, * mines, ! a Detonation Zone, ( ) a forcefield."


@game.command()
@game_file
@number("--last", "Only the last few commands.")
@flag("--markdown", "Print it as Markdown.")
@shared.json_option
def log(file: str, last: int | None, markdown: bool, as_json: bool) -> None:
    """Print the battle report."""
    battle_report = Game(file).log(last)
    if markdown and not as_json:
        show_file(battle_report.markdown())
    else:
        show_result(battle_report, as_json)


@game.command()
@game_file
@click.argument("unit", required=False)
@shared.json_option
def orders(file: str, unit: str | None, as_json: bool) -> None:
    """List the commands that are legal now, for one unit or for all."""
    legal = Game(file).show().orders(unit)
    if as_json:
        show_json([command.to_dict() for command in legal])
    else:
        show("\n".join(_folded(map(verbs.as_typed, legal))) or "No order is legal now.")


def _folded(lines: Iterable[str]) -> Iterator[str]:
    """Give lines that differ only in their facing or their range as one."""
    values: dict[tuple[str, ...], list[str]] = {}
    for line in lines:
        start, *varied = re.split(r"(--(?:facing|range|hexes) )(\S+)", line, maxsplit=1)
        values.setdefault((start, *varied[::2]), []).extend(varied[1:2])
    for (start, *rest), each in values.items():
        numbers = sorted(int(value) for value in each if value.isdecimal())
        unbroken = len(numbers) > 2 and numbers == list(range(numbers[0], numbers[-1] + 1))
        yield start + (f"{numbers[0]}..{numbers[-1]}" if unbroken else "|".join(each)).join(rest)


def _travel(name: str, opposite: str, help_: str) -> None:
    @game.command(name, help=help_)
    @game_file
    @click.argument("steps", default=1)
    @shared.request_option
    @shared.json_option
    def travel(file: str, steps: int, request: str | None, as_json: bool) -> None:
        opened = Game(file)
        view = getattr(opened, name)(steps, request=request)
        back = partial(getattr(opened, opposite), steps, revision=view.revision)
        show_or_take_back(view, as_json, None if request else back)


_travel("undo", "redo", "Take back the last command, or several.")
_travel("redo", "undo", "Put back what was undone.")

for verb in verbs.group.commands.values():
    game.add_command(verb)
