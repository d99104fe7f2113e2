"""Runs many battles of one fight, and says what came of them."""

from __future__ import annotations

import pickle
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from salvo.bots.player import RANDOM, TACTICIAN
from salvo.core.dice import new_seed
from salvo.core.errors import InvalidError
from salvo.core.intervals import Estimate, average, median, rate
from salvo.core.words import count, find, within
from salvo.formats.files import PathLike
from salvo.formats.maps import load_map
from salvo.formats.scenario import TURNS_FOR_BOTS, Scenario, load_scenario
from salvo.lab.caveats import TIME_OUT_ADVICE, caveats_text, not_modelled, too_many
from salvo.lab.jobs import Stretch, play_stretch
from salvo.lab.tally import Tally
from salvo.lab.workers import Workers, start_workers
from salvo.reports.text import table

if TYPE_CHECKING:
    from salvo.referee.game import Game

BATTLES = 2000
MOST_BATTLES = 100_000_000
FINEST = 0.01  # points of precision
DEFAULT_MAP = "Meadow"

# Called with the work done and the work expected. It may raise KeyboardInterrupt to stop a run.
Progress = Callable[[int, int], None]


def with_map_and_turns(scenario: Scenario | PathLike) -> Scenario:
    """Give a scenario what bots need, if it lacks them, and drop its scripted opening."""
    scenario = scenario if isinstance(scenario, Scenario) else load_scenario(scenario)
    board = scenario.board or load_map(DEFAULT_MAP)
    return replace(scenario, board=board, turns=scenario.turns or TURNS_FOR_BOTS, script=[])


def players_of(scenario: Scenario, random: Sequence[str]) -> list[str]:
    sides = {side.name: team for team, side in enumerate(scenario.sides)}
    chosen = [find(name, sides, "side") for name in random]
    return [RANDOM if team in chosen else TACTICIAN for team in sides.values()]


def check_precision(precision: float | None) -> None:
    if precision is not None and not FINEST <= precision <= 50:
        raise InvalidError(f"The precision can't be {precision}. Give {FINEST} to 50 points.")


def simulate(
    scenario: Scenario | PathLike,
    battles: int | None = None,
    *,
    precision: float | None = None,
    seed: int | None = None,
    workers: int | Workers = 1,
    cluster: str | None = None,
    random: Sequence[str] = (),
    progress: Progress | None = None,
) -> Simulation:
    """Play a fight between bots. The same seed gives the same result however it is spread out.

    With `precision`, stop once each result's interval is within that many points either way, or at
    `battles`. The sides named in `random` make random legal choices. Ctrl-C returns what is done.
    """
    started = time.perf_counter()
    scenario = with_map_and_turns(scenario)
    most = within(battles, 1, MOST_BATTLES, "The number of battles") if battles is not None else 0
    check_precision(precision)
    most = most or (MOST_BATTLES if precision else BATTLES)
    result = Simulation(
        scenario, new_seed() if seed is None else seed, players_of(scenario, random)
    )
    fight = pickle.dumps((scenario, result.players))
    # A task's size mustn't depend on the workers, or `precision` would stop at different battles.
    size = 2 * max(1, 500 // sum(len(side.units) for side in scenario.sides) ** 2)
    stretches = (Stretch(fight, result.seed, n, min(most, n + size)) for n in range(0, most, size))
    try:
        with start_workers(workers, cluster) as pool:
            for tally in pool.map(play_stretch, stretches):
                result.tally = result.tally.plus(tally)
                widest = 100 * max(estimate.half_width for estimate in result.rates)
                if progress:
                    needed = result.battles * (widest / precision) ** 2 if precision else most
                    progress(result.battles, max(result.battles, min(most, int(needed))))
                if precision and widest <= precision:
                    break
    except KeyboardInterrupt:
        result.interrupted = True
    result.seconds = time.perf_counter() - started
    return result


class SideResult(NamedTuple):
    name: str
    units: list[str]
    player: str
    wins: Estimate
    losses: Estimate
    causes_of_death: dict[str, int]
    ran_dry: float
    ran_dry_on_turn: int | None
    shutdowns_per_battle: float
    example_wins: list[int]

    def to_dict(self) -> dict[str, object]:
        return self._asdict() | {"wins": self.wins._asdict(), "losses": self.losses._asdict()}


class Simulation:
    """The result of a run. Every interval is a 95% one."""

    def __init__(self, scenario: Scenario, seed: int, players: list[str]) -> None:
        self.scenario = scenario
        self.seed = seed
        self.players = players
        self.tally = Tally(len(scenario.sides))
        self.seconds = 0.0
        self.interrupted = False

    @property
    def battles(self) -> int:
        return self.tally.battles

    @property
    def wins(self) -> list[int]:
        return self.tally.results[:-1]

    @property
    def draws(self) -> int:
        return self.tally.results[-1]

    @property
    def rates(self) -> list[Estimate]:
        """Each side's share of wins, and last the share of draws."""
        return [rate(number, self.battles) for number in self.tally.results]

    @property
    def turns(self) -> Estimate:
        return average(self.tally.lengths)

    def reopen(self, index: int, path: PathLike) -> Game:
        """Save one battle, counted from 0, as a game with a step for each turn."""
        from salvo.referee.game import Game

        within(index, 0, MOST_BATTLES - 1, "A battle's index")
        return Game.replay(path, self.scenario, self.seed, index, self.players)

    @property
    def sides(self) -> list[SideResult]:
        tally = self.tally
        return [
            SideResult(
                side.name,
                [unit.name for unit in side.units],
                self.players[team],
                wins=self.rates[team],
                losses=rate(sum(self.wins) - self.wins[team], self.battles),
                causes_of_death=dict(
                    sorted(tally.deaths[team].items(), key=lambda c: (-c[1], c[0]))
                ),
                ran_dry=sum(tally.ran_dry[team]) / max(1, tally.units[team]),
                ran_dry_on_turn=median(tally.ran_dry[team]),
                shutdowns_per_battle=tally.shutdowns[team] / max(1, self.battles),
                example_wins=tally.examples[team],
            )
            for team, side in enumerate(self.scenario.sides)
        ]

    @property
    def warnings(self) -> list[str]:
        if not too_many(self.tally.time_outs, self.battles):
            return []
        return [
            f"{self.tally.time_outs:,} of {count(self.battles, 'battle')} timed out after "
            f"{count(self.scenario.turns, 'turn')}. {TIME_OUT_ADVICE}"
        ]

    def to_dict(self) -> dict[str, object]:
        scenario = self.scenario
        return {
            "battles": self.battles,
            "wins": self.wins,
            "draws": self.draws,
            "seconds": self.seconds,
            "not_modelled": not_modelled(scenario),
            "warnings": self.warnings,
            "seed": self.seed,
            "rule_set": scenario.rule_set,
            "map": scenario.board and scenario.board.title,
            "interrupted": self.interrupted,
            "draw_rate": self.rates[-1]._asdict(),
            "time_outs": self.tally.time_outs,
            "example_draws": self.tally.examples[-1],
            "turns": self.turns._asdict(),
            "battles_by_turns": {str(n): c for n, c in enumerate(self.tally.lengths) if c},
            "sides": [side.to_dict() for side in self.sides],
        }

    def __repr__(self) -> str:
        scenario, board, sides = self.scenario, self.scenario.board, self.sides
        stopped = "Interrupted after " if self.interrupted else ""
        heading = [
            f"{stopped}{count(self.battles, 'battle')} on {board and board.title}, "
            f"{scenario.rule_set} rules, in {self.seconds:.1f} s. Seed {self.seed}.",
            *(f"{side.name}: {', '.join(side.units)}" for side in sides),
        ]
        labels = [f"{side.name} wins" for side in sides] + ["Draws"]
        results = zip(labels, self.tally.results, self.rates, self.tally.examples, strict=True)
        rows = [
            (label, f"{n:,}", r.percent(), ", ".join(map(str, e))) for label, n, r, e in results
        ]
        outcome = table([("", "Battles", "Share (95% interval)", "Such as"), *rows], left=(0, 3))
        length = f"Turns: {self.turns.plain()}. Draws by time-out: {self.tally.time_outs:,}."
        details = table([("", *(side.name for side in sides)), *self._details(sides)])
        caveats = caveats_text(self.warnings, not_modelled(scenario))
        return "\n\n".join(["\n".join(heading), f"{outcome}\n{length}", details, caveats])

    def _details(self, sides: list[SideResult]) -> list[tuple[object, ...]]:
        causes = dict.fromkeys(cause for side in sides for cause in side.causes_of_death)
        rows: list[tuple[object, ...]] = [
            (f"Units lost: {cause}", *(f"{s.causes_of_death.get(cause, 0):,}" for s in sides))
            for cause in causes
        ]
        rows.append(("Units that ran out of missiles", *(f"{s.ran_dry:.1%}" for s in sides)))
        rows.append(("  on turn (median)", *(s.ran_dry_on_turn or "-" for s in sides)))
        if self.scenario.rule_set != "powersuit":
            rows.append(("Shutdowns a battle", *(f"{s.shutdowns_per_battle:.2f}" for s in sides)))
        return rows
