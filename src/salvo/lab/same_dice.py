"""Finds a change of rules that does nothing, by giving both sets of rules the same dice.

Rules A and B normally get independent dice, as the interval of their difference assumes. But then
a change that does nothing still shows a gap, made of luck alone.
"""

from operator import attrgetter

from salvo.core.intervals import Estimate, rate
from salvo.lab.tally import Tally

# Added to A's seed to make B's independent.
OTHER_DICE = 1 << 40
# Most changes show within this many battles, which saves playing all of B on A's dice.
TRIAL_BATTLES = 8

_figures = attrgetter(
    "results", "examples", "time_outs", "lengths", "deaths", "ran_dry", "shutdowns"
)


def same_results(first: Tally, second: Tally) -> bool:
    return bool(_figures(first) == _figures(second))


def no_difference_in(battles: int) -> Estimate:
    """Zero, give or take a change too rare to have shown in so many battles."""
    unseen = rate(0, battles).high
    return Estimate(0.0, -unseen, unseen)
