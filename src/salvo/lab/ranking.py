"""Ranks the mechs of a sweep by what they gain under the first rules."""

from typing import Any, NamedTuple

from salvo.analysis.intervals import Estimate, difference, rate
from salvo.core.text import table
from salvo.core.words import count
from salvo.formats.files import Unreadable
from salvo.lab.ledger import Pairing

_SHOWN_AT_EACH_END = 15


class Standing(NamedTuple):
    """A score is the share of battles won, with a draw as half."""

    name: str
    battles: int
    first: Estimate
    second: Estimate
    gain: Estimate


class Ranking:
    """Intervals are 95%, each by itself: among many mechs, about 1 in 20 misses its true value."""

    def __init__(
        self, labels: tuple[str, str], map_: str, seed: int, total: int, round_robin: bool
    ) -> None:
        self.labels = labels
        self.map = map_
        self.seed = seed
        self.total = total
        self.round_robin = round_robin
        self.pairs = 0
        self.panel: list[str] = []
        self.left_out: list[Unreadable] = []
        self.not_modelled: list[dict[str, str]] = []
        self._scores: dict[str, list[float]] = {}

    def add(self, pairing: Pairing) -> None:
        self.pairs += 1
        for side, name in enumerate((pairing.mech, pairing.opponent)[: 1 + self.round_robin]):
            score = self._scores.setdefault(name, [0, 0, 0])
            score[0] += sum(pairing.first)
            score[1] += pairing.first[side] + pairing.first[2] / 2
            score[2] += pairing.second[side] + pairing.second[2] / 2

    def standings(self) -> list[Standing]:
        found = []
        for name, (battles, first, second) in self._scores.items():
            rates = rate(first, int(battles)), rate(second, int(battles))
            found.append(Standing(name, int(battles), *rates, difference(*rates)))
        return sorted(found, key=lambda standing: (-standing.gain.value, standing.name))

    def summary(self) -> str:
        opponents = "each other" if self.round_robin else "a panel"
        done = f"{self.pairs:,} of {self.total:,}" if self.pairs < self.total else f"{self.pairs:,}"
        rest = " Run it again to finish." if self.pairs < self.total else ""
        return (
            f"{count(len(self._scores), 'mech')} against {opponents} on {self.map}: {done} pairs, "
            f"seed {self.seed}.{rest}"
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "seed": self.seed,
            "labels": self.labels,
            "panel": self.panel,
            "pairs": self.pairs,
            "interrupted": self.pairs < self.total,
            "mechs": [
                {"name": s.name, "battles": s.battles}
                | {key: getattr(s, key)._asdict() for key in ("first", "second", "gain")}
                for s in self.standings()
            ],
            "left_out": [file._asdict() for file in self.left_out],
            "not_modelled": self.not_modelled,
        }

    def html(self) -> str:
        """Return a report with charts, as one page that needs nothing else."""
        from salvo.lab.sweep_report import report

        return report(self)

    def __repr__(self) -> str:
        rows: list[tuple[object, ...]] = [
            (rank, s.name, f"{s.first.value:.1%}", f"{s.second.value:.1%}", s.gain.points())
            for rank, s in enumerate(self.standings(), 1)
        ]
        if len(rows) > 2 * _SHOWN_AT_EACH_END:
            rows[_SHOWN_AT_EACH_END:-_SHOWN_AT_EACH_END] = [("", "...", "", "", "")]
        heads = ("#", "Mech", "A", "B", "Gain (95% interval)")
        notes = [f"Left out: {file.error}" for file in self.left_out[:_SHOWN_AT_EACH_END]]
        if len(self.left_out) > _SHOWN_AT_EACH_END:
            notes.append(f"The report lists all {len(self.left_out):,} that were left out.")
        if any(entry["name"].endswith(" only)") for entry in self.not_modelled):
            notes.append("Some equipment works under only one of A and B. The report names it.")
        if self.not_modelled:
            notes.append(f"The report lists {count(len(self.not_modelled), 'thing')} not modelled.")
        heading = f"{self.summary()}\nA: {self.labels[0]}. B: {self.labels[1]}. A draw scores half."
        return "\n\n".join(
            filter(None, [heading, table([heads, *rows], left=(1,)), "\n".join(notes)])
        )
