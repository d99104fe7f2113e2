"""The fights behind the balance report: sets of duels, pooled."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from salvo.battletech.unit.mech import Mech
from salvo.core.intervals import Estimate, rate
from salvo.core.words import squash
from salvo.formats import muster
from salvo.formats.maps import load_map
from salvo.formats.rules import Rules
from salvo.formats.scenario import TURNS_FOR_BOTS, Entrant, Scenario, Side
from salvo.lab.simulation import DEFAULT_MAP, simulate
from salvo.lab.workers import Workers

Duel = tuple[Entrant, Entrant]


class DuelResults(NamedTuple):
    """For the first unit of each duel: its score, with a draw as half, and how often it ran dry."""

    score: Estimate
    ran_dry: float
    turns: float


class Trials:
    def __init__(self, rules: Rules, battles: int, seed: int, workers: Workers) -> None:
        self.rules = rules
        self.battles = battles
        self.board = load_map(DEFAULT_MAP)
        self.played = self.time_outs = 0
        self._seed = seed
        self._workers = workers

    def scenario(
        self, duel: Duel, rule_set: str = "mmcams", rules: Rules | None = None
    ) -> Scenario:
        sides = [Side("Blue", [duel[0]]), Side("Red", [duel[1]])]
        return Scenario(
            "Trial", rule_set, rules or self.rules, self.board, sides, turns=TURNS_FOR_BOTS
        )

    def run(
        self, duels: Iterable[Duel], rule_set: str = "mmcams", rules: Rules | None = None
    ) -> DuelResults:
        battles = dry = turns = 0
        score = 0.0
        for duel in duels:
            self._seed += 1
            scenario = self.scenario(duel, rule_set, rules)
            result = simulate(scenario, self.battles, seed=self._seed, workers=self._workers)
            if result.interrupted:
                raise KeyboardInterrupt
            self.played += result.battles
            self.time_outs += result.tally.time_outs
            battles += result.battles
            score += result.wins[0] + result.draws / 2
            dry += sum(result.tally.ran_dry[0])
            turns += sum(turn * number for turn, number in enumerate(result.tally.lengths))
        return DuelResults(rate(score, battles), dry / max(1, battles), turns / max(1, battles))

    def chosen(
        self, mechs: Sequence[Entrant], test: Callable[[Mech], bool], most: int
    ) -> list[Entrant]:
        """Return up to so many of the mechs that pass a test, spread evenly over their weights."""
        built = ((muster.build_mech(self.scenario((m, m)), m), m) for m in mechs)
        fit = [m for mech, m in built if test(mech) and _fully_armed(mech)]
        fit.sort(key=lambda m: (m.design["tons"], m.name))
        return fit if len(fit) <= most else [fit[n * len(fit) // most] for n in range(most)]


def _fully_armed(mech: Mech) -> bool:
    return not any(entry.kind == "weapon" for entry in mech.design.not_modelled)


def nearest_in_weight(mech: Entrant, others: Sequence[Entrant]) -> Entrant:
    return min(others, key=lambda other: abs(other.design["tons"] - mech.design["tons"]))


def _with_slots_changed(mech: Entrant, change: Callable[[str], str]) -> Entrant:
    slots = [[change(slot) for slot in section] for section in mech.design["slots"]]
    return replace(mech, design={**mech.design, "slots": slots})


def without_ams(mech: Entrant) -> Entrant:
    """Take out the system and its ammunition, which could explode."""

    def change(slot: str) -> str:
        name = squash(slot)
        return "-Empty-" if "antimissile" in name or "amsammo" in name else slot

    return _with_slots_changed(mech, change)


def with_small_launchers(mech: Entrant, more_sinks: int) -> Entrant:
    """Put an LRM-5 in place of each Inner Sphere LRM-20, with the same tons of ammunition."""
    seen = 0

    def change(slot: str) -> str:
        nonlocal seen
        if slot != "LRM 20":
            return slot.replace("LRM-20", "LRM-5")
        seen += 1
        return "LRM 5" if seen % 5 == 1 else "-Empty-"

    swapped = _with_slots_changed(mech, change)
    return replace(
        swapped, design={**swapped.design, "heat_sinks": mech.design["heat_sinks"] + more_sinks}
    )
