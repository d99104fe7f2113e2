"""`salvo game`: start, look at and rewind a saved game. The verbs of play are in `verbs`."""

from typing import Any

import click

from salvo.cli import completion, verbs
from salvo.cli import options as shared
from salvo.cli.options import flag, game_file, number
from salvo.cli.output import RollAsker, show, show_file, show_json, show_result
from salvo.core.log import report
from salvo.core.table import parse_rolls
from salvo.core.text import SCREEN
from salvo.formats.files import built_in
from salvo.formats.scenario import load_scenario
from salvo.game.game import Game
from salvo.game.reports import View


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
@flag("--no-map", "Play with miniatures: you give ranges and modifiers.")
@flag("--standard", "Play with standard BattleTech missiles.")
@shared.rules_options
@shared.dice_options
@shared.seed_option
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
    )
    if as_json:
        show_json(started.show().to_dict())
    else:
        show(f"{report(started.log().events)}\n\n{started.show()}\nSeed {started.seed}.")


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
    from salvo.referee.map_drawing import map_text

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
@click.argument("steps", default=1)
@shared.json_option
def undo(file: str, steps: int, as_json: bool) -> None:
    """Take back the last command, or several."""
    show_result(Game(file).undo(steps), as_json)


@game.command()
@game_file
@click.argument("steps", default=1)
@shared.json_option
def redo(file: str, steps: int, as_json: bool) -> None:
    """Put back what was undone."""
    show_result(Game(file).redo(steps), as_json)


for verb in verbs.group.commands.values():
    game.add_command(verb)
