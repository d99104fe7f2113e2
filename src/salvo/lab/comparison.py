"""The same fight under two sets of rules, and whether the difference is real."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from salvo.core.dice import new_seed
from salvo.core.errors import InvalidError
from salvo.core.intervals import Estimate, difference
from salvo.core.words import count
from salvo.formats.files import PathLike
from salvo.formats.rules import Rules, default_rules
from salvo.formats.scenario import Scenario
from salvo.lab.caveats import TIME_OUT_ADVICE, caveats_text, not_modelled_either_way
from salvo.lab.same_dice import OTHER_DICE, TRIAL_BATTLES, no_difference_in, same_results
from salvo.lab.simulation import (
    FINEST,
    Progress,
    Simulation,
    check_precision,
    simulate,
    with_map_and_turns,
)
from salvo.lab.workers import Workers, start_workers
from salvo.reports.text import table

_BATTLES_AFTER_INTERRUPT = 200


class Variant(NamedTuple):
    """Rules to play a fight under: these, with standard BattleTech missiles if `standard`."""

    rules: Rules
    standard: bool = False

    def applied_to(self, scenario: Scenario) -> Scenario:
        rule_set = "mmcams" if scenario.rule_set == "standard" else scenario.rule_set
        scenario = replace(scenario, rules=self.rules, rule_set=rule_set)
        return scenario.as_standard() if self.standard else scenario


def _as_rulings(changes: Mapping[str, object], path: str = "") -> list[str]:
    return [
        line
        for key, value in changes.items()
        for line in (
            _as_rulings(value, f"{path}{key}.")
            if isinstance(value, dict)
            else [f"{path}{key}={value}"]
        )
    ]


def label(scenario: Scenario, most: int | None = 3) -> str:
    """Name a scenario's rules by how they differ from the defaults."""
    names = {
        "mmcams": "MMCAMS",
        "standard": "standard missiles",
        "powersuit": "the powersuit rules",
    }
    changes = _as_rulings(scenario.rules.differences())
    shown = changes[:most]
    shown += [f"{len(changes) - len(shown)} more changes"] * (shown != changes)
    return names[scenario.rule_set] + (f" with {', '.join(shown)}" if changes else "")


def _label_beside(name: str, other: str) -> str:
    return f"{name} unchanged" if other.startswith(f"{name} with") else name


def under_both_rules(
    scenario: Scenario, versus: Variant | Rules | None
) -> tuple[Scenario, Scenario]:
    """With no `versus`, B is the defaults if A has changes, and otherwise the other missiles."""
    if versus is None and scenario.rules.differences():
        versus = Variant(default_rules(), scenario.rule_set == "standard")
    elif versus is None and scenario.rule_set == "powersuit":
        raise InvalidError("Give a rules file or a ruling to compare with the defaults.")
    elif versus is None:
        versus = Variant(scenario.rules, scenario.rule_set == "mmcams")
    elif isinstance(versus, Rules):
        versus = Variant(versus, scenario.rule_set == "standard")
    return scenario, versus.applied_to(scenario)


def compare(
    scenario: Scenario | PathLike,
    versus: Variant | Rules | None = None,
    battles: int | None = None,
    *,
    precision: float | None = None,
    seed: int | None = None,
    workers: int | Workers = 1,
    cluster: str | None = None,
    random: Sequence[str] = (),
    progress: Progress | None = None,
) -> Comparison:
    """Play a fight under its own rules and under others, `battles` times each.

    `precision` is how near the difference is wanted, in points either way.
    """
    check_precision(precision)
    seed = new_seed() if seed is None else seed
    a, b = under_both_rules(with_map_and_turns(scenario), versus)
    each = precision and max(FINEST, precision / 2**0.5)

    def report(before: int, runs_left: int) -> Progress | None:
        if progress is None:
            return None
        return lambda done, expected: progress(before + done, before + runs_left * expected)

    with start_workers(workers, cluster) as pool:
        play = partial(simulate, seed=seed, workers=pool, random=random)
        few = min(TRIAL_BATTLES, battles or TRIAL_BATTLES)
        # A goes last, so that its fight is still set up for the full run.
        trial_b = play(b, few)
        trial_a = play(a, few, workers=1 if trial_b.interrupted else pool)
        if trial_a.interrupted or trial_b.interrupted:
            return Comparison(trial_a, trial_b)
        first = play(a, battles, precision=each, progress=report(0, 2))
        played, other_seed = first.battles, seed + OTHER_DICE
        if first.interrupted:
            # B still gets a few battles to be compared by. Ctrl-C may have ended the workers.
            few = min(max(1, played), _BATTLES_AFTER_INTERRUPT)
            return Comparison(first, simulate(b, few, seed=other_seed, random=random))
        if same_results(trial_a.tally, trial_b.tally):
            second = play(b, first.battles, progress=report(played, 1))
            if second.interrupted or same_results(first.tally, second.tally):
                return Comparison(first, second)
            played += second.battles
        second = play(b, battles, precision=each, seed=other_seed, progress=report(played, 1))
    return Comparison(first, second)


class Comparison:
    """Differences are the first rules' figure less the second's, with 95% intervals."""

    def __init__(self, first: Simulation, second: Simulation) -> None:
        self.first = first
        self.second = second
        one, other = label(first.scenario), label(second.scenario)
        self.labels = _label_beside(one, other), _label_beside(other, one)
        self.not_modelled = not_modelled_either_way(first.scenario, second.scenario)
        self.differences: list[Estimate] = list(map(difference, first.rates, second.rates))
        self.turns = difference(first.turns, second.turns)
        same_dice = first.battles > 0 and first.seed == second.seed
        self.no_difference = same_dice and same_results(first.tally, second.tally)
        if self.no_difference:
            self.differences = [no_difference_in(first.battles)] * len(first.rates)
            self.turns = Estimate(0.0, 0.0, 0.0)

    @property
    def warnings(self) -> list[str]:
        runs = self.first, self.second
        if not any(run.warnings for run in runs):
            return []
        a, b = (f"{run.tally.time_outs:,} of {count(run.battles, 'battle')}" for run in runs)
        turns = count(self.first.scenario.turns, "turn")
        return [f"{a} under A and {b} under B timed out after {turns}. {TIME_OUT_ADVICE}"]

    @property
    def too_close_to_tell(self) -> bool:
        """Whether luck could explain the gap in wins, or many unfinished battles could close it."""
        gap = self.differences[0]
        if not self.warnings:
            return not gap.excludes_zero
        a, b = (run.tally.time_outs / max(1, run.battles) for run in (self.first, self.second))
        return gap.low - b <= 0 <= gap.high + a

    @property
    def verdict(self) -> str:
        """What the rules do to the first side's wins."""
        gap, side = self.differences[0], self.first.scenario.sides[0].name
        if self.too_close_to_tell and self.warnings:
            return "No verdict: too many battles timed out."
        if self.no_difference:
            return (
                f"No difference in {count(self.first.battles, 'battle')}: with the same dice, A "
                "and B gave the same results. A weapon's weight or cost can't change a battle, "
                "and nor can a rule for something that isn't in the fight."
            )
        if self.too_close_to_tell:
            return f"Too close to tell: {side}'s wins differ by {gap.points()} points."
        better = self.labels[0 if gap.value > 0 else 1]
        size = gap if gap.value > 0 else Estimate(-gap.value, -gap.high, -gap.low)
        return f"{side} wins more under {better}, by {size.points().replace('+', '')} points."

    def to_dict(self) -> dict[str, object]:
        return {
            "seed": self.first.seed,
            "labels": self.labels,
            "difference": self.differences[0]._asdict(),
            "too_close_to_tell": self.too_close_to_tell,
            "no_difference": self.no_difference,
            "verdict": self.verdict,
            "differences": [estimate._asdict() for estimate in self.differences],
            "turns_difference": self.turns._asdict(),
            "not_modelled": self.not_modelled,
            "warnings": self.warnings,
            "first": self.first.to_dict(),
            "second": self.second.to_dict(),
        }

    def __repr__(self) -> str:
        first, second = self.first, self.second
        scenario = first.scenario
        stopped = "Interrupted. " if first.interrupted or second.interrupted else ""
        heading = [
            f"{stopped}A: {self.labels[0]}, {first.battles:,} battles.",
            f"B: {self.labels[1]}, {second.battles:,} battles.",
            *(f"{s.name}: {', '.join(unit.name for unit in s.units)}" for s in scenario.sides),
        ]
        labels = [f"{side.name} wins" for side in scenario.sides] + ["Draws"]
        rows = [
            (name, f"{a.value:.1%}", f"{b.value:.1%}", gap.points())
            for name, a, b, gap in zip(
                labels, first.rates, second.rates, self.differences, strict=True
            )
        ]
        rows.append(
            (
                "Turns",
                f"{first.turns.value:.2f}",
                f"{second.turns.value:.2f}",
                self.turns.plain("+"),
            )
        )
        figures = table([("", "A", "B", "A - B (95% interval)"), *rows])
        ending = f"{caveats_text(self.warnings, self.not_modelled)}\nSeed {first.seed}."
        return "\n\n".join(["\n".join(heading), figures, self.verdict, ending])
