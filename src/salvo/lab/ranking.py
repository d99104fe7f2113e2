"""Ranks the mechs of a sweep by what they gain under the first rules."""

from dataclasses import dataclass, field

from salvo.core.words import count, listing
from salvo.formats.files import Unreadable
from salvo.lab.caveats import TIME_OUT_ADVICE, caveats_text
from salvo.lab.standings import Standing, ranked_rows
from salvo.lab.sweep_csv import PairResult
from salvo.lab.sweep_report import report
from salvo.reports.text import table

_SHOWN_AT_EACH_END = 15


@dataclass(repr=False)
class Ranking:
    """Intervals are 95%, each by itself: among many mechs, about 1 in 20 misses its true value."""

    labels: tuple[str, str]
    map: str
    seed: int
    total: int
    panel: list[str]
    """Empty in a round robin."""
    left_out: list[Unreadable]
    not_modelled: list[dict[str, str]]
    pairs: int = 0
    repeated_rows: int = 0
    _standings: dict[str, Standing] = field(default_factory=dict)

    def add(self, result: PairResult) -> None:
        self.pairs += 1
        for side, name in enumerate([result.mech] + [result.opponent] * (not self.panel)):
            self._standings.setdefault(name, Standing(name)).add(result, side)

    def standings(self) -> list[Standing]:
        return sorted(self._standings.values(), key=lambda s: (-s.gain.value, s.name))

    def summary(self) -> str:
        opponents = "a panel" if self.panel else "each other"
        done = f"{self.pairs:,} of {self.total:,}" if self.pairs < self.total else f"{self.pairs:,}"
        rest = " Run it again to finish." if self.pairs < self.total else ""
        return (
            f"{count(len(self._standings), 'mech')} against {opponents} on {self.map}: "
            f"{done} pairs, seed {self.seed}.{rest}"
        )

    @property
    def warnings(self) -> list[str]:
        mechs, found = self._standings.values(), []
        if stalled := sum(s.often_timed_out for s in mechs):
            found.append(
                f"Over a tenth of the battles timed out, under A or B, for "
                f"{count(stalled, 'mech')} (marked *). {TIME_OUT_ADVICE}"
            )
        if unaffected := sum(s.no_difference for s in mechs):
            found.append(
                f"The rules made no difference to {count(unaffected, 'mech')}: with the same dice, "
                "A and B gave the same results against every opponent."
            )
        if self.repeated_rows:
            found.append(
                f"Passed over {count(self.repeated_rows, 'row')} of the CSV file for a pair that "
                "an earlier row has."
            )
        return found

    def to_dict(self) -> dict[str, object]:
        return {
            "seed": self.seed,
            "labels": self.labels,
            "panel": self.panel,
            "pairs": self.pairs,
            "interrupted": self.pairs < self.total,
            "mechs": [standing.to_dict() for standing in self.standings()],
            "left_out": [file._asdict() for file in self.left_out],
            "not_modelled": self.not_modelled,
            "warnings": self.warnings,
        }

    def html(self) -> str:
        """Return a report with charts, as one page that needs nothing else."""
        panel = [f"The panel is {listing(self.panel)}."] if self.panel else []
        omissions = ["\n".join(file.error for file in self.left_out) or "No file was left out."]
        if self.not_modelled or not self.warnings:
            omissions.append(caveats_text([], self.not_modelled))
        introduction = [*self._heading(), *panel, *self.warnings]
        return report(introduction, self.standings(), "\n\n".join(omissions))

    def _heading(self) -> list[str]:
        return [self.summary(), f"A: {self.labels[0]}. B: {self.labels[1]}. A draw scores half."]

    def __repr__(self) -> str:
        rows = ranked_rows(self.standings())
        if len(rows) > 2 * _SHOWN_AT_EACH_END:
            rows[_SHOWN_AT_EACH_END:-_SHOWN_AT_EACH_END] = [("", "...", "", "", "")]
        heads = ("#", "Mech", "A", "B", "Gain (95% interval)")
        notes = self.warnings
        notes += [f"Left out: {file.error}" for file in self.left_out[:_SHOWN_AT_EACH_END]]
        if len(self.left_out) > _SHOWN_AT_EACH_END:
            notes.append(f"The report lists all {len(self.left_out):,} that were left out.")
        if any(entry["name"].endswith(" only)") for entry in self.not_modelled):
            notes.append("Some equipment works under only one of A and B. The report names it.")
        if self.not_modelled:
            notes.append(f"The report lists {count(len(self.not_modelled), 'thing')} not modelled.")
        parts = ["\n".join(self._heading()), table([heads, *rows], left=(1,)), "\n".join(notes)]
        return "\n\n".join(filter(None, parts))
