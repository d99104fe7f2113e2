"""Exact odds for BattleTech shots, MMCAMS or standard.

Each rule is run on every face of its dice for one missile, and the results are added up as
polynomials. Only ammunition ties one flight to the next, so only that is carried along.
"""

from collections.abc import Callable
from math import lcm
from typing import Final, final

from salvo.battletech.antimissile import ammunition_die, engaging
from salvo.battletech.hits import STRUCK_COVER, location_for
from salvo.battletech.parts import Bin, Magazine, Mount
from salvo.battletech.rolls import LOCATION
from salvo.battletech.shots import Shot
from salvo.battletech.standard_fire import damage_per_hit, engage_standard
from salvo.core.dice import Dice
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
from salvo.core.every_face import outcomes
from salvo.core.polynomials import accumulate, multiply
from salvo.mmcams.expectation import damage_weights, hit_weights
from salvo.mmcams.flight import engage_flight
from salvo.mmcams.launchers import MmcamsRules
from salvo.mmcams.volley import big_missiles

MOST_LINKED_MISSILES: Final = 300
ANYWHERE: Final = -2

State = tuple[int, ...]
Term = tuple[Distribution, int]


@final
class _Case:
    """One way that a flight can go, before its missiles are rolled."""

    def __init__(
        self, weight: int, launched: int, engaged: bool, shot_down: int, spent: int, after: State
    ) -> None:
        self.weight = weight
        self.launched = launched
        self.engaged = engaged
        self.shot_down = shot_down
        self.spent = spent
        self.after = after


Measure = Callable[[Shot, _Case], Term]

_ONE: Final = certain(1)


@final
class ShotOdds:
    """The odds of declared shots. Working them out leaves the mechs in an arbitrary state."""

    def __init__(self, rules: MmcamsRules, shots: list[Shot]) -> None:
        self._rules = rules
        self._shots = shots
        self._missiles: dict[tuple[object, ...], Distribution] = {}
        self._linked = _may_run_dry(shots)
        missiles = sum([shot.count for shot in shots])
        if self._linked and missiles > MOST_LINKED_MISSILES:
            raise LimitError(
                f"If a bin can run dry part-way, odds take up to {MOST_LINKED_MISSILES} missiles, "
                f"not {missiles:,}. Fire fewer, or give the AMS ammunition for every flight."
            )
        self._bins: list[Bin] = [bin_ for magazine in self._linked for bin_ in magazine.bins]
        self._start = _state(self._bins)
        self._known: list[dict[State, list[_Case]]] = []

    def damage(self) -> Distribution:
        return self._total(lambda shot, case: self._damage(shot, case, ANYWHERE), NO_CAP)

    def damage_to(self, location: int, cap: int) -> Distribution:
        """The damage that lands straight on one location, counting more than `cap` as `cap`."""
        return self._total(lambda shot, case: self._damage(shot, case, location), cap)

    def heat(self) -> Distribution:
        return self._total(lambda shot, case: (_ONE, case.launched * shot.weapon.heat), NO_CAP)

    def launched(self, ammunition: list[str]) -> Distribution:
        """The rounds that are spent, of the kinds of ammunition named."""

        def measure(shot: Shot, case: _Case) -> Term:
            return _ONE, case.launched if shot.weapon.ammunition in ammunition else 0

        return self._total(measure, NO_CAP)

    def ams_ammunition(self) -> Distribution:
        return self._total(lambda shot, case: (_ONE, case.spent), NO_CAP, True)

    def mines(self, cap: int) -> Distribution:
        """The strength of the field that Thunder rounds leave in the hex that they aim at."""
        laid = [(_hit(shot).scaled(shot.weapon.rack), int(shot.count)) for shot in self._shots]
        return add_all(laid, cap)

    def _cases(self) -> list[dict[State, list[_Case]]]:
        """For each shot, the ways that it can go from each state of the bins that may run dry."""
        states = [self._start]
        for shot in self._shots[len(self._known) :]:
            cases: dict[State, list[_Case]] = {}
            for state in states:
                for index, bin_ in enumerate(self._bins):
                    bin_.shots = state[index]
                cases[state] = _Launch(shot, self._bins).cases()
            self._known.append(cases)
            states = list({case.after: 0 for ways in cases.values() for case in ways})
        return self._known

    def _damage(self, shot: Shot, case: _Case, location: int) -> Term:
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
                terms.append(measure(shot, _Case(1, shot.count, engaged, 0, 0, self._start)))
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


@final
class _Launch:
    """Launches a shot over and over from the same bins, to find each way that it can go."""

    def __init__(self, shot: Shot, linked: list[Bin]) -> None:
        self._shot = shot
        self._linked = linked
        self._number = 0
        self._held = [(bin_, bin_.shots) for bin_ in shot.mode.magazine.bins]
        for ams in _armed(shot):
            self._held += [(bin_, bin_.shots) for bin_ in ams.modes[0].magazine.bins]

    def cases(self) -> list[_Case]:
        cases: list[_Case] = []
        total = 1
        for number, weight in self._numbers():
            self._number = number
            results = outcomes(self._launch)
            ways = 0
            for part in results.values():
                ways += part
            for case in cases:
                case.weight *= ways
            for (engaged, shot_down, spent, after), part in results.items():
                cases.append(_Case(weight * part * total, number, engaged, shot_down, spent, after))
            total *= ways
        self._rewind()
        return cases

    def _numbers(self) -> list[tuple[int, int]]:
        """Return the weight of each number that may launch."""
        shot = self._shot
        if not shot.weapon.streak:
            return [(shot.count, 1)]
        self._rewind()
        while shot.launched < shot.count and shot.may_launch():
            shot.launch(1)
        return add_all([(_hit(shot), shot.count)], shot.launched).items()

    def _rewind(self) -> None:
        self._shot.launched = self._shot.ams_spent = 0
        for bin_, shots in self._held:
            bin_.shots = shots

    def _launch(self, dice: Dice) -> tuple[bool, int, int, State]:
        shot = self._shot
        self._rewind()
        shot.launch(self._number)
        ams = engaging(shot) if self._number else None
        shot_down = 0
        if ams is not None and big_missiles(shot.weapon):
            engage_flight(dice, shot, ams)
        elif ams is not None:
            shot_down = engage_standard(dice, shot, ams)
        return ams is not None, shot_down, shot.ams_spent, _state(self._linked)


def _state(bins: list[Bin]) -> State:
    return tuple([bin_.shots for bin_ in bins])


def _term(shot: Shot, cases: list[_Case], measure: Measure, cap: int) -> Term:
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
    cases: dict[State, list[_Case]],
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


def _armed(shot: Shot) -> list[Mount]:
    return [ams for ams in shot.defences or [] if ams.modes]


def _may_run_dry(shots: list[Shot]) -> list[Magazine]:
    """Return the magazines whose state one flight hands on to another."""
    demands: dict[Magazine, list[int]] = {}
    for shot in shots:
        if shot.weapon.streak:
            demands.setdefault(shot.mode.magazine, []).append(shot.count)
        for ams in _armed(shot):
            most = ammunition_die(shot, ams).highest
            demands.setdefault(ams.modes[0].magazine, []).append(most)
    return [m for m, wanted in demands.items() if len(wanted) > 1 and sum(wanted) > m.left()]


def _hit(shot: Shot) -> Distribution:
    return from_weights(hit_weights(shot))


def _landing(shot: Shot, points: Distribution, group: int, location: int) -> Distribution:
    """Return how much of some damage lands on a location, when each group rolls for its own."""
    aim = shot.aim

    def lands_there(dice: Dice) -> int:
        struck = location_for(
            shot.table, dice.roll(LOCATION, shot.table.die), aim.target, aim.cover
        )
        return int(struck != STRUCK_COVER and (location == ANYWHERE or struck == location))

    lands = from_weights(outcomes(lands_there))
    cases: list[tuple[int, Distribution]] = []
    for damage, weight in points.items():
        whole, rest = divmod(damage, group) if damage else (0, 0)
        groups = add_all([(lands, whole)]).scaled(group if whole else 0)
        cases.append((weight, add(groups, lands.scaled(rest))))
    return mix(cases)
