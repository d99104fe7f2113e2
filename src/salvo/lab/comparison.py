"""The same fight under two sets of rules, and whether the difference is real."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from salvo.analysis.intervals import Estimate, difference
from salvo.core.dice import new_seed
from salvo.core.errors import InvalidError
from salvo.core.text import table
from salvo.formats.files import PathLike
from salvo.formats.rules import Rules, default_rules
from salvo.formats.scenario import Scenario
from salvo.lab.simulation import (
    FINEST,
    Progress,
    Simulation,
    check_precision,
    not_modelled_either_way,
    not_modelled_text,
    ready,
    simulate,
)
from salvo.lab.workers import Workers, start_workers

# The second run's dice are another stream altogether, as the interval assumes.
OTHER_DICE = 1 << 40


class Variant(NamedTuple):
    """Rules to play a fight under: these, with standard BattleTech missiles if `standard`."""

    rules: Rules
    standard: bool = False

    def applied_to(self, scenario: Scenario) -> Scenario:
        rule_set = "mmcams" if scenario.rule_set == "standard" else scenario.rule_set
        scenario = replace(scenario, rules=self.rules, rule_set=rule_set)
        return scenario.as_standard() if self.standard else scenario


def _flat(changes: dict[str, Any], path: str = "") -> list[str]:
    return [
        line
        for key, value in changes.items()
        for line in (
            _flat(value, f"{path}{key}.") if isinstance(value, dict) else [f"{path}{key}={value}"]
        )
    ]


def label(scenario: Scenario, most: int | None = 3) -> str:
    """Name a scenario's rules by how they differ from the defaults."""
    names = {
        "mmcams": "MMCAMS",
        "standard": "standard missiles",
        "powersuit": "the powersuit rules",
    }
    changes = _flat(scenario.rules.differences())
    shown = changes[:most]
    shown += [f"{len(changes) - len(shown)} more changes"] * (shown != changes)
    return names[scenario.rule_set] + (f" with {', '.join(shown)}" if changes else "")


def _told_apart(name: str, other: str) -> str:
    return f"{name} unchanged" if other.startswith(f"{name} with") else name


def two_ways(scenario: Scenario, versus: Variant | Rules | None) -> tuple[Scenario, Scenario]:
    """With nothing to compare it with, a change meets the defaults, and MMCAMS meets standard."""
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
    runs: list[Simulation] = []

    def report(done: int, expected: int) -> None:
        before = sum(run.battles for run in runs)
        if progress:
            progress(before + done, before + expected if runs else 2 * expected)

    with start_workers(workers, cluster) as pool:
        for number, fight in enumerate(two_ways(ready(scenario), versus)):
            # After an interrupt, the other rules still get a few battles to be compared by.
            cut_short = bool(runs) and runs[0].interrupted
            runs.append(
                simulate(
                    fight,
                    min(max(1, runs[0].battles), 200) if cut_short else battles,
                    precision=precision and max(FINEST, precision / 2**0.5),
                    seed=seed + number * OTHER_DICE,
                    workers=Workers() if cut_short else pool,
                    random=random,
                    progress=None if cut_short else report,
                )
            )
    return Comparison(*runs)


class Comparison:
    """Differences are the first rules' figure less the second's, with 95% intervals."""

    def __init__(self, first: Simulation, second: Simulation) -> None:
        self.first = first
        self.second = second
        one, other = label(first.scenario), label(second.scenario)
        self.labels = _told_apart(one, other), _told_apart(other, one)
        self.differences: list[Estimate] = list(map(difference, first.rates, second.rates))
        self.not_modelled = not_modelled_either_way(first.scenario, second.scenario)
        self.turns = difference(first.turns, second.turns)

    @property
    def verdict(self) -> str:
        """What the rules do to the first side's wins."""
        gap, side = self.differences[0], self.first.scenario.sides[0].name
        if not gap.excludes_zero:
            return f"Too close to tell: {side}'s wins differ by {gap.points()} points."
        better = self.labels[0 if gap.value > 0 else 1]
        size = gap if gap.value > 0 else Estimate(-gap.value, -gap.high, -gap.low)
        return f"{side} wins more under {better}, by {size.points().replace('+', '')} points."

    def to_dict(self) -> dict[str, Any]:
        return {
            "seed": self.first.seed,
            "labels": self.labels,
            "difference": self.differences[0]._asdict(),
            "too_close_to_tell": not self.differences[0].excludes_zero,
            "verdict": self.verdict,
            "differences": [estimate._asdict() for estimate in self.differences],
            "turns_difference": self.turns._asdict(),
            "not_modelled": self.not_modelled,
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
        ending = f"{not_modelled_text(self.not_modelled)}\nSeed {first.seed}."
        return "\n\n".join(["\n".join(heading), figures, self.verdict, ending])
