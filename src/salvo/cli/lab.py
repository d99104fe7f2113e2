"""`salvo simulate`, `compare`, `sweep` and `balance`."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypedDict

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

# Starting workers takes about as long as playing this many duels.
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


class _Keywords(TypedDict):
    seed: int | None
    workers: int
    cluster: str | None


class _FightKeywords(_Keywords):
    battles: int | None
    precision: float | None
    random: Sequence[str]


@dataclass(frozen=True)
class _Options:
    """What the commands share. Each command has only some of these."""

    workers: int | None
    cluster: str | None
    rules_file: str | None
    ruling: Sequence[str]
    seed: int | None
    as_json: bool
    sides: Sequence[str] = ()
    scenario: str | None = None
    map_: str | None = None
    each: int | None = None
    standard: bool = False
    battles: int | None = None
    precision: float | None = None
    random: Sequence[str] = ()
    versus_rules: str | None = None
    versus_ruling: Sequence[str] = ()
    versus_standard: bool = False

    def changed(self, rules: Rules) -> Rules:
        return rules.with_file(self.rules_file).with_rulings(self.ruling)

    def fight(self, changes: Callable[[Rules], Rules]) -> Scenario:
        name, board, each = self.scenario, self.map_, self.each
        if len(self.sides) != (0 if name else 2) or (name and each is not None):
            raise click.UsageError(
                "Give two sides, each a unit or several with commas, or --scenario."
            )
        if name:
            scenario = load_scenario(name, changes)
            if board:
                scenario = replace(scenario.without_map(), board=load_map(board))
        else:
            rules, each = changes(default_rules()), 1 if each is None else each
            scenario = fight(*self.sides, map=board or DEFAULT_MAP, rules=rules, each=each)
        return scenario.as_standard() if self.standard else scenario

    def versus(self, base: Rules) -> Variant | None:
        if not (self.versus_rules or self.versus_ruling or self.versus_standard):
            return None
        rules = base.with_file(self.versus_rules).with_rulings(self.versus_ruling)
        return Variant(rules, self.versus_standard or self.standard)

    def keywords(self, long_run: bool = True) -> _Keywords:
        default = usable_cores() if long_run else 1
        workers = default if self.workers is None else self.workers
        return {"seed": self.seed, "workers": workers, "cluster": self.cluster}

    def keywords_for(self, scenario: Scenario) -> _FightKeywords:
        units = sum(len(side.units) for side in scenario.sides)
        duels = (self.battles or simulation.BATTLES) * units * units // 4
        long_run = bool(self.precision) or duels > _WORTH_WORKERS or not is_compiled()
        return {
            "battles": self.battles,
            "precision": self.precision,
            "random": self.random,
            **self.keywords(long_run),
        }


@contextmanager
def _progress_bar(noun: str) -> Iterator[Progress]:
    """Draw a bar on standard error, if that is a terminal."""
    bar = click.progressbar(
        length=1,
        label=noun,
        show_pos=True,
        width=0,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    )
    with ExitStack() as stack:

        def draw(done: int, total: int) -> None:
            bar.length = total
            bar.update(done - bar.pos)
            # Not before there is progress, so that a refused command shows no bar.
            if not bar.entered:
                stack.enter_context(bar)

        yield draw


@click.command()
@_fight_options
@click.option("--reopen", type=(int, str), metavar="INDEX GAME", help="Save one battle as a game.")
@_run_options
def simulate(reopen: tuple[int, str] | None, **given: Any) -> None:
    """Play many battles between bots, and count who wins.

    \b
      salvo simulate Ballista Bulwark --battles 5000
      salvo simulate Lancer,Hornet Porcupine,Colossus --map Depot
      salvo simulate Ballista Bulwark --seed 7 --reopen 12 battle.salvo
    """
    options = _Options(**given)
    scenario = simulation.with_map_and_turns(options.fight(options.changed))
    if reopen:
        if options.seed is None:
            raise click.UsageError("Give the --seed of the run that the battle was in.")
        players = simulation.players_of(scenario, options.random)
        game = simulation.Simulation(scenario, options.seed, players).reopen(*reopen)
        show_result(game.show(), options.as_json)
        return
    with _progress_bar("battles") as progress:
        result = simulation.simulate(scenario, **options.keywords_for(scenario), progress=progress)
    show_result(result, options.as_json)


@click.command()
@_fight_options
@_versus_options
@_run_options
def compare(**given: Any) -> None:
    """Play one fight under two sets of rules.

    With no --versus option, your changes meet the defaults; with no changes either, MMCAMS meets
    standard missiles.

    \b
      salvo compare Ballista Bulwark
      salvo compare Ballista Bulwark --ruling stand_in=literal
    """
    options = _Options(**given)
    scenario, unchanged = options.fight(options.changed), options.fight(lambda rules: rules).rules
    versus, changed = options.versus(unchanged), options.rules_file or options.ruling
    if versus is None and (changed or scenario.rule_set != "powersuit"):
        standard = scenario.rule_set == "standard"
        versus = Variant(unchanged, standard if changed else not standard)
    with _progress_bar("battles") as progress:
        result = comparison.compare(
            scenario, versus, **options.keywords_for(scenario), progress=progress
        )
    show_result(result, options.as_json)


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
def sweep(mechs: Sequence[str], panel: Sequence[str], out: str, battles: int, **given: Any) -> None:
    """Rank files or folders of mechs by who gains and who loses under a rule.

    Results go to the CSV file as they come, and a report with charts goes beside it as .html.
    Run the same command again to carry on after an interruption.
    """
    from salvo.lab.sweep import sweep as run_sweep
    from salvo.lab.sweep_report import is_report

    options = _Options(**given)
    page = Path(out).with_suffix(".html") if Path(out).name else Path(out)
    if page == Path(out) or (os.path.lexists(page) and not is_report(page)):
        raise InvalidError(f"The report would overwrite {page}. Give --out another name.")
    with _progress_bar("pairs") as progress:
        ranking = run_sweep(
            mechs,
            out,
            panel=panel,
            rules=options.changed(default_rules()),
            versus=options.versus(default_rules()),
            battles=battles,
            map=options.map_ or DEFAULT_MAP,
            progress=progress,
            **options.keywords(),
        )
    try:
        page.write_text(ranking.html(), "utf-8")
    except OSError as error:
        raise InvalidError(f"Can't write {page}: {error.strerror}.") from None
    show_result(ranking, options.as_json)
    show(f"Wrote {out} and {page}.", err=True)


@click.command()
@click.argument("mechs", nargs=-1, shell_complete=completion.units)
@click.option("--battles", default=400, metavar="N", help="For each fight: 400.")
@_run_options
def balance(mechs: Sequence[str], battles: int, **given: Any) -> None:
    """Test what the rules' authors claim, and print the findings as Markdown.

    The fights use mechs from these files or folders, or else the built-in ones.
    """
    from salvo.lab.balance import balance_report

    options = _Options(**given)
    text = balance_report(
        mechs, options.changed(default_rules()), battles=battles, **options.keywords()
    )
    if options.as_json:
        show_json({"markdown": text})
    else:
        show_file(text)
