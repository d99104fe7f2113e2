"""One mech's place in a sweep: its scores under rules A and B, and what it gains."""

from collections.abc import Sequence
from dataclasses import dataclass

from salvo.core.intervals import Estimate, difference, rate
from salvo.lab.caveats import too_many
from salvo.lab.same_dice import no_difference_in
from salvo.lab.sweep_csv import PairResult


@dataclass
class Standing:
    """A win is worth a point and a draw half, and a score is the points for each battle."""

    name: str
    battles: int = 0
    points: tuple[float, float] = (0, 0)
    time_outs: tuple[int, int] = (0, 0)
    # The part of the above from pairs in which the rules made no difference.
    same_battles: int = 0
    same_points: float = 0

    def add(self, result: PairResult, side: int) -> None:
        first, second = (r[side] + r[2] / 2 for r in (result.first, result.second))
        under_a, under_b = result.time_outs
        self.battles += sum(result.first)
        self.points = self.points[0] + first, self.points[1] + second
        self.time_outs = self.time_outs[0] + under_a, self.time_outs[1] + under_b
        if result.no_difference:
            self.same_battles += sum(result.first)
            self.same_points += first

    @property
    def first(self) -> Estimate:
        return rate(self.points[0], self.battles)

    @property
    def second(self) -> Estimate:
        return rate(self.points[1], self.battles)

    @property
    def no_difference(self) -> bool:
        return self.same_battles == self.battles

    @property
    def often_timed_out(self) -> bool:
        return too_many(max(self.time_outs), self.battles)

    @property
    def gain(self) -> Estimate:
        """The score under A less that under B. Only pairs with independent dice add their luck."""
        others = self.battles - self.same_battles
        gap = difference(*(rate(points - self.same_points, others) for points in self.points))
        unseen = no_difference_in(self.same_battles)
        return difference(self._weighted(gap, others), self._weighted(unseen, self.same_battles))

    def _weighted(self, estimate: Estimate, battles: int) -> Estimate:
        return Estimate(*(figure * (battles / self.battles) for figure in estimate))

    def to_dict(self) -> dict[str, object]:
        return {
            "name": self.name,
            "battles": self.battles,
            "first": self.first._asdict(),
            "second": self.second._asdict(),
            "gain": self.gain._asdict(),
            "no_difference": self.no_difference,
            "time_outs": list(self.time_outs),
        }


def ranked_rows(standings: Sequence[Standing]) -> list[tuple[str, ...]]:
    """Each mech's rank, name, scores and gain. One that the rules don't affect gets no rank."""
    rows: list[tuple[str, ...]] = []
    rank = 0
    for s in standings:
        rank += not s.no_difference
        place, gain = ("-", "no difference") if s.no_difference else (str(rank), s.gain.points())
        name = f"{s.name} *" if s.often_timed_out else s.name
        rows.append((place, name, f"{s.first.value:.1%}", f"{s.second.value:.1%}", gain))
    return rows
