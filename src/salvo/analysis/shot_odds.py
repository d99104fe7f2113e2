"""Exact odds for BattleTech shots, MMCAMS or standard.

Each rule is run on every face of its dice for one missile, and the results are added up as
polynomials. Only ammunition ties one flight to the next, so only that is carried along.
"""

from collections.abc import Callable
from math import lcm
from typing import Final, final

from salvo.analysis.launches import Case, Launch, State, may_run_dry, state_of
from salvo.battletech.antimissile import engaging
from salvo.battletech.parts import Bin, Magazine
from salvo.battletech.shots import Shot
from salvo.battletech.standard_fire import damage_per_hit
from salvo.core.distribution import (
    NO_CAP,
    Distribution,
    add,
    add_all,
    certain,
    from_weights,
    mix,
    with_rest_at,
)
from salvo.core.errors import LimitError
from salvo.core.polynomials import accumulate, multiply
from salvo.mmcams.expectation import ANYWHERE, damage_weights, hit_weights, landing_weights
from salvo.mmcams.launchers import MmcamsRules, big_missiles

MOST_LINKED_MISSILES: Final = 300
MOST_LINKED_WORK: Final = 600_000_000

Term = tuple[Distribution, int]


Measure = Callable[[Shot, Case], Term]

_ONE: Final = certain(1)


@final
class ShotOdds:
    """The odds of declared shots. Working them out leaves the mechs in an arbitrary state."""

    def __init__(self, rules: MmcamsRules, shots: list[Shot]) -> None:
        self._rules = rules
        self._shots = shots
        self._missiles: dict[tuple[object, ...], Distribution] = {}
        self._linked = may_run_dry(shots)
        missiles = sum([shot.count for shot in shots])
        if _linked_work(self._linked, shots) > MOST_LINKED_WORK:
            raise LimitError(
                "These flights share so many bins that could run dry that exact odds would take "
                "too long. Fire fewer, or give them or the AMS ammunition for every flight."
            )
        if self._linked and missiles > MOST_LINKED_MISSILES:
            raise LimitError(
                f"If a bin can run dry part-way, odds take up to {MOST_LINKED_MISSILES} missiles, "
                f"not {missiles:,}. Fire fewer, or give the AMS ammunition for every flight."
            )
        self._bins: list[Bin] = [bin_ for magazine in self._linked for bin_ in magazine.bins]
        self._start = state_of(self._bins)
        self._known: list[dict[State, list[Case]]] = []

    def damage(self) -> Distribution:
        return self._total(lambda shot, case: self._damage(shot, case, ANYWHERE), NO_CAP)

    def damage_to(self, location: int, cap: int) -> Distribution:
        """The damage that lands straight on one location, counting more than `cap` as `cap`."""
        return self._total(lambda shot, case: self._damage(shot, case, location), cap)

    def heat(self) -> Distribution:
        return self._total(lambda shot, case: (_ONE, case.launched * shot.weapon.heat), NO_CAP)

    def launched(self, ammunition: list[str]) -> Distribution:
        """The rounds that are spent, of the kinds of ammunition named."""

        def measure(shot: Shot, case: Case) -> Term:
            return _ONE, case.launched if shot.weapon.ammunition in ammunition else 0

        return self._total(measure, NO_CAP)

    def ams_ammunition(self) -> Distribution:
        return self._total(lambda shot, case: (_ONE, case.spent), NO_CAP, True)

    def mines(self, cap: int) -> Distribution:
        """The strength of the field that Thunder rounds leave in the hex that they aim at."""
        laid = [
            (from_weights(hit_weights(shot)).scaled(shot.weapon.rack), int(shot.count))
            for shot in self._shots
        ]
        return add_all(laid, cap)

    def _cases(self) -> list[dict[State, list[Case]]]:
        """For each shot, the ways that it can go from each state of the bins that may run dry."""
        states = [self._start]
        for shot in self._shots[len(self._known) :]:
            cases: dict[State, list[Case]] = {}
            for state in states:
                for index, bin_ in enumerate(self._bins):
                    bin_.shots = state[index]
                cases[state] = Launch(shot, self._bins).cases()
            self._known.append(cases)
            states = list({case.after: 0 for ways in cases.values() for case in ways})
        return self._known

    def _damage(self, shot: Shot, case: Case, location: int) -> Term:
        if shot.aim.place is not None:
            return _ONE, 0
        launcher = big_missiles(shot.weapon)
        # A standard weapon's shots are rolled as one.
        times = case.launched if launcher else min(1, case.launched)
        shots = 0 if launcher else shot.count
        key = (shot.weapon, shots, shot.needed, shot.bonus, shot.aim, case.engaged, case.shot_down)
        points = self._missiles.get(key)
        if points is None:
            weights = damage_weights(self._rules, shot, case.engaged, case.shot_down)
            points = self._missiles[key] = from_weights(weights)
        if location == ANYWHERE and not shot.aim.cover:
            return points, times
        if (key, location) not in self._missiles:
            group = NO_CAP if launcher else int(shot.weapon.group or damage_per_hit(shot))
            self._missiles[key, location] = _landing(shot, points, group, location)
        return self._missiles[key, location], times

    def _total(self, measure: Measure, cap: int, counts_ams: bool = False) -> Distribution:
        if self._linked:
            return self._linked_total(measure, cap)
        terms: list[Term] = []
        for index, shot in enumerate(self._shots):
            if counts_ams or shot.weapon.streak or not big_missiles(shot.weapon):
                terms.append(_term(shot, self._cases()[index][self._start], measure, cap))
            else:
                # Every tube launches, and what the AMS spends on them changes nothing else.
                engaged = engaging(shot) is not None
                terms.append(measure(shot, Case(1, shot.count, engaged, 0, 0, self._start)))
        return add_all(terms, cap)

    def _linked_total(self, measure: Measure, cap: int) -> Distribution:
        apart: list[Term] = []
        sums = {self._start: [1]}
        total = 1
        for index, shot in enumerate(self._shots):
            cases = self._cases()[index]
            values = {measure(shot, case) for ways in cases.values() for case in ways}
            if len(values) == 1:
                apart.append(values.pop())
                sums, scale = _advance(sums, shot, cases, lambda shot, case: (_ONE, 0), cap)
            else:
                sums, scale = _advance(sums, shot, cases, measure, cap)
            total *= scale
        merged: list[int] = []
        for weights in sums.values():
            accumulate(merged, weights, 0, 1)
        return add(add_all(apart, cap), with_rest_at(cap, merged, total), cap)


def _linked_work(linked: list[Magazine], shots: list[Shot]) -> int:
    """Return a bound on the work of carrying bins from flight to flight, before doing any."""
    if not linked:
        return 0
    states = 1
    for magazine in linked:
        states *= magazine.left() + 1
    damage = sum([shot.count * shot.weapon.most_damage for shot in shots])
    tries = [shot.count + 1 if shot.weapon.streak else 1 for shot in shots]
    return states * damage * sum(tries) * 30


def _term(shot: Shot, cases: list[Case], measure: Measure, cap: int) -> Term:
    weights: dict[Term, int] = {}
    for case in cases:
        term = measure(shot, case)
        weights[term] = weights.get(term, 0) + case.weight
    if len(weights) == 1:
        return next(iter(weights))
    return mix([(weight, add_all([term], cap)) for term, weight in weights.items()]), 1


def _advance(
    sums: dict[State, list[int]],
    shot: Shot,
    cases: dict[State, list[Case]],
    measure: Measure,
    cap: int,
) -> tuple[dict[State, list[int]], int]:
    """Add a flight to the weights of each sum so far. Return them, and what they were scaled by."""
    values = {measure(shot, case): _ONE for ways in cases.values() for case in ways}
    values = {term: add_all([term], cap) for term in values}
    value_total = lcm(*[value.total for value in values.values()])
    case_total = lcm(*[sum([case.weight for case in ways]) for ways in cases.values()])
    after: dict[State, list[int]] = {}
    for state, ways in cases.items():
        scale = case_total // sum([case.weight for case in ways])
        products: dict[Term, list[int]] = {}
        for case in ways:
            term = measure(shot, case)
            value = values[term]
            if term not in products:
                products[term] = multiply(sums[state], value.weights, max(0, cap - value.lowest))
            weight = case.weight * scale * (value_total // value.total)
            accumulate(after.setdefault(case.after, []), products[term], value.lowest, weight)
    return after, case_total * value_total


def _landing(shot: Shot, points: Distribution, group: int, location: int) -> Distribution:
    """Return how much of some damage lands on a location, when each group rolls for its own."""
    lands = from_weights(landing_weights(shot, location))
    cases: list[tuple[int, Distribution]] = []
    for damage, weight in points.items():
        whole, rest = divmod(damage, group) if damage else (0, 0)
        groups = add_all([(lands, whole)]).scaled(group if whole else 0)
        cases.append((weight, add(groups, lands.scaled(rest))))
    return mix(cases)
