"""`salvo simulate`, `compare`, `sweep` and `balance`."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from salvo import is_compiled
from salvo.cli import completion
from salvo.cli import options as shared
from salvo.cli.options import flag, number, together
from salvo.cli.output import show, show_file, show_json, show_result
from salvo.core.errors import InvalidError
from salvo.formats.maps import load_map
from salvo.formats.rules import Rules, default_rules
from salvo.formats.scenario import Scenario, load_scenario
from salvo.lab import comparison, simulation
from salvo.lab.comparison import Variant
from salvo.lab.fights import fight
from salvo.lab.simulation import DEFAULT_MAP, Progress
from salvo.lab.workers import usable_cores

# Starting workers costs about as much as this many duels.
_WORTH_WORKERS = 4000

_run_options: Callable[[Any], Any] = together(
    number("--workers", "Processes to use: every core, if the run is long enough to gain by it."),
    click.option("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler instead."),
    shared.rules_options,
    shared.seed_option,
    shared.json_option,
)
_map_option = click.option(
    "--map",
    "map_",
    metavar="FILE",
    shell_complete=completion.maps,
    help="A .board file, or a built-in map.",
)
_fight_options: Callable[[Any], Any] = together(
    click.argument("sides", nargs=-1, shell_complete=completion.units, metavar="[A B]"),
    click.option(
        "--scenario",
        shell_complete=completion.scenarios,
        metavar="NAME_OR_FILE",
        help="Take the fight from a scenario.",
    ),
    _map_option,
    number("--each", "Field this many of every unit."),
    flag("--standard", "Play with standard BattleTech missiles."),
    number("--battles", f"How many to play: {simulation.BATTLES:,} unless told."),
    click.option("--precision", type=float, metavar="POINTS", help="Play until within this."),
    click.option("--random", multiple=True, metavar="SIDE", help="This side plays at random."),
)
_versus_options: Callable[[Any], Any] = together(
    click.option("--versus-rules", metavar="FILE", help="The other rules, from a file."),
    click.option("--versus-ruling", multiple=True, metavar="NAME=VALUE", help="Or as rulings."),
    flag("--versus-standard", "The other rules have standard missiles."),
)


def _scenario(options: dict[str, Any], changes: Callable[[Rules], Rules]) -> Scenario:
    sides, name, board, each = (options[key] for key in ("sides", "scenario", "map_", "each"))
    if len(sides) != (0 if name else 2) or (name and each is not None):
        raise click.UsageError("Give two sides, each a unit or several with commas, or --scenario.")
    if name:
        scenario = load_scenario(name, changes)
        if board:
            scenario = replace(scenario.without_map(), board=load_map(board))
    else:
        rules = changes(default_rules())
        scenario = fight(
            *sides, map=board or DEFAULT_MAP, rules=rules, each=1 if each is None else each
        )
    return scenario.as_standard() if options["standard"] else scenario


def _versus(options: dict[str, Any], base: Callable[[], Rules]) -> Variant | None:
    file, rulings = options["versus_rules"], options["versus_ruling"]
    if not (file or rulings or options["versus_standard"]):
        return None
    standard = options["versus_standard"] or options.get("standard", False)
    return Variant(base().with_file(file).with_rulings(rulings), standard)


def _run(options: dict[str, Any], scenario: Scenario) -> dict[str, Any]:
    units = sum(len(side.units) for side in scenario.sides)
    work = (options["battles"] or simulation.BATTLES) * units * units // 4
    long = options["precision"] or work > _WORTH_WORKERS or not is_compiled()
    workers = options["workers"]
    given = {key: options[key] for key in ("battles", "precision", "seed", "cluster", "random")}
    return {**given, "workers": workers if workers is not None else usable_cores() if long else 1}


@contextmanager
def _progress_bar(noun: str) -> Iterator[Progress | None]:
    """Draw a bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    started = drawn = time.monotonic()

    def draw(done: int, total: int) -> None:
        nonlocal drawn
        if time.monotonic() - drawn > 0.1:
            drawn = time.monotonic()
            left = (drawn - started) * (total - done) / done
            bar = ("#" * (20 * done // total)).ljust(20, "-")
            click.echo(
                f"\r[{bar}] {done:,} {noun}, {left:.0f} s left ".ljust(58), nl=False, err=True
            )

    try:
        yield draw
    finally:
        click.echo("\r" + " " * 58 + "\r", nl=False, err=True)


@click.command()
@_fight_options
@click.option("--reopen", type=(int, str), metavar="INDEX GAME", help="Save one battle as a game.")
@_run_options
def simulate(reopen: tuple[int, str] | None, as_json: bool, **options: Any) -> None:
    """Play many battles between bots, and count who wins.

    \b
      salvo simulate Ballista Bulwark --battles 5000
      salvo simulate Lancer,Hornet Porcupine,Colossus --map Depot
      salvo simulate Ballista Bulwark --seed 7 --reopen 12 battle.salvo
    """
    scenario = simulation.ready(_scenario(options, shared.rule_changes(options)))
    if reopen:
        if options["seed"] is None:
            raise click.UsageError("Give the --seed of the run that the battle was in.")
        players = simulation.players_of(scenario, options["random"])
        game = simulation.Simulation(scenario, options["seed"], players).reopen(*reopen)
        show_result(game.show(), as_json)
        return
    with _progress_bar("battles") as progress:
        result = simulation.simulate(scenario, **_run(options, scenario), progress=progress)
    show_result(result, as_json)


@click.command()
@_fight_options
@_versus_options
@_run_options
def compare(as_json: bool, **options: Any) -> None:
    """Play one fight under two sets of rules.

    With no --versus option, your changes meet the defaults; with no changes either, MMCAMS meets
    standard missiles.

    \b
      salvo compare Ballista Bulwark
      salvo compare Ballista Bulwark --ruling stand_in=literal
    """
    changed = options["rules_file"] or options["ruling"]
    scenario = _scenario(options, shared.rule_changes(options))

    def unchanged() -> Rules:
        return _scenario(options, lambda rules: rules).rules

    versus = _versus(options, unchanged)
    if versus is None and (changed or scenario.rule_set != "powersuit"):
        standard = scenario.rule_set == "standard"
        versus = Variant(unchanged(), standard if changed else not standard)
    with _progress_bar("battles") as progress:
        result = comparison.compare(scenario, versus, **_run(options, scenario), progress=progress)
    show_result(result, as_json)


@click.command()
@click.argument("mechs", nargs=-1, shell_complete=completion.units, required=True)
@click.option(
    "--panel",
    shell_complete=completion.units,
    multiple=True,
    metavar="PATH",
    help="Opponents; without, each other.",
)
@click.option(
    "--out",
    shell_complete=completion.files,
    default="sweep.csv",
    metavar="FILE",
    help="The CSV file: sweep.csv.",
)
@click.option("--battles", default=200, metavar="N", help="For each pair and set of rules: 200.")
@_map_option
@_versus_options
@_run_options
def sweep(mechs: list[str], out: str, map_: str | None, as_json: bool, **options: Any) -> None:
    """Rank files or folders of mechs by who gains and who loses under a rule.

    Results go to the CSV file as they come, and a report with charts goes beside it as .html.
    Run the same command again to carry on after an interruption.
    """
    from salvo.lab.sweep import sweep as run_sweep
    from salvo.lab.sweep_report import is_report

    page = Path(out).with_suffix(".html") if Path(out).name else Path(out)
    if page == Path(out) or (os.path.lexists(page) and not is_report(page)):
        raise InvalidError(f"The report would overwrite {page}. Give --out another name.")
    with _progress_bar("pairs") as progress:
        ranking = run_sweep(
            mechs,
            out,
            rules=shared.take_rules(options),
            versus=_versus(options, default_rules),
            map=map_ or DEFAULT_MAP,
            workers=usable_cores() if options["workers"] is None else options["workers"],
            progress=progress,
            **{key: options[key] for key in ("panel", "battles", "seed", "cluster")},
        )
    try:
        page.write_text(ranking.html(), "utf-8")
    except OSError as error:
        raise InvalidError(f"Can't write {page}: {error.strerror}.") from None
    show_result(ranking, as_json)
    show(f"Wrote {out} and {page}.", err=True)


@click.command()
@click.argument("mechs", nargs=-1, shell_complete=completion.units)
@click.option("--battles", default=400, metavar="N", help="For each fight: 400.")
@_run_options
def balance(mechs: list[str], as_json: bool, **options: Any) -> None:
    """Test what the rules' authors claim, and print the findings as Markdown.

    The fights use mechs from these files or folders, or else the built-in ones.
    """
    from salvo.lab.balance import balance_report

    workers = usable_cores() if options["workers"] is None else options["workers"]
    given = {key: options[key] for key in ("battles", "seed", "cluster")}
    text = balance_report(mechs, shared.take_rules(options), workers=workers, **given)
    if as_json:
        show_json({"markdown": text})
    else:
        show_file(text)
