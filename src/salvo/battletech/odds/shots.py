"""Exact odds for BattleTech shots, MMCAMS or standard.

Each rule is run on every face of its dice for one missile, and the results are added up as
polynomials. Only ammunition ties one flight to the next, so only that is carried along.
"""

from collections.abc import Callable
from math import lcm
from typing import Final, final

from salvo.battletech.fire.firing import Firing
from salvo.battletech.fire.shots import Shot
from salvo.battletech.fire.volley import attack_hex
from salvo.battletech.movement.mines import Minefields
from salvo.battletech.odds.launches import Launches, State, Store, Way, bearing_on, may_run_dry
from salvo.core.dice import Dice
from salvo.core.distribution import Distribution, add, add_all, certain, from_weights, mix
from salvo.core.errors import LimitError
from salvo.core.every_face import after_step
from salvo.core.polynomials import accumulate, multiply
from salvo.core.weights import over, times

MOST_LINKED_MISSILES: Final = 300
MOST_LINKED_WORK: Final = 600_000_000

# A result, and how many times it is taken.
Term = tuple[Distribution, int]
Measure = Callable[[Shot, Way], Term]

_ONE: Final = certain(1)


@final
class ShotOdds:
    """The odds of declared shots, when some `earlier` ones are rolled before them."""

    def __init__(self, firing: Firing, shots: list[Shot], earlier: list[Shot]) -> None:
        self._earlier = bearing_on(shots, earlier) if earlier else earlier
        self._shots = self._earlier + shots
        linked = may_run_dry(self._shots)
        if linked:
            _refuse_past_limits(linked, self._shots)
        self._launches = Launches(firing, linked)
        self._known: list[dict[State, list[Way]]] = []

    def damage(self) -> Distribution:
        return self._total(self._damage)

    def _damage(self, shot: Shot, way: Way) -> Term:
        return self._launches.damage(shot, way), way.attacks

    def heat(self) -> Distribution:
        return self._total(lambda shot, way: (_ONE, way.launched * shot.weapon.heat))

    def launched(self, ammunition: list[str]) -> Distribution:
        """The rounds that are spent, of the kinds of ammunition named."""

        def measure(shot: Shot, way: Way) -> Term:
            return _ONE, way.launched if shot.weapon.ammunition in ammunition else 0

        return self._total(measure)

    def ams_ammunition(self) -> Distribution:
        return self._total(lambda shot, way: (_ONE, way.ams_spent))

    def ams_heat(self) -> Distribution:
        return self._total(lambda shot, way: (_ONE, way.ams_heat))

    def may_be_engaged(self) -> list[bool]:
        """For each shot, whether an AMS can still be there to engage it."""
        return [
            any(way.engaged for ways in by_state.values() for way in ways)
            for by_state in self._ways()[len(self._earlier) :]
        ]

    def _ways(self) -> list[dict[State, list[Way]]]:
        """For each shot, the ways that it can go from each state of the linked stores."""
        states = [self._launches.start]
        for shot in self._shots[len(self._known) :]:
            by_state = {state: self._launches.ways(shot, state) for state in states}
            self._known.append(by_state)
            if self._launches.linked:
                states = list({way.after: 0 for ways in by_state.values() for way in ways})
        return self._known

    def _total(self, measure: Measure) -> Distribution:
        if self._launches.linked:
            return self._linked_total(measure)
        # Like shots share one list of ways, and so one term.
        terms: dict[int, Term] = {}
        wanted: list[Term] = []
        for index in range(len(self._earlier), len(self._shots)):
            ways = self._ways()[index][()]
            if id(ways) not in terms:
                terms[id(ways)] = _term(self._shots[index], ways, measure)
            wanted.append(terms[id(ways)])
        return add_all(wanted)

    def _linked_total(self, measure: Measure) -> Distribution:
        apart: list[Term] = []
        sums = {self._launches.start: [1]}
        for index, shot in enumerate(self._shots):
            by_state = self._ways()[index]
            values = {measure(shot, way) for ways in by_state.values() for way in ways}
            counted = index >= len(self._earlier)
            if counted and len(values) > 1:
                sums = _advance(sums, shot, by_state, measure)
            else:
                apart += values if counted else []
                sums = _advance(sums, shot, by_state, lambda shot, way: (_ONE, 0))
        merged: list[int] = []
        for weights in sums.values():
            accumulate(merged, weights, 0, 1)
        return add(add_all(apart), from_weights(dict(enumerate(merged))))


def field_strength(firing: Firing, shots: list[Shot], mines: Minefields) -> Distribution:
    """Return the strength of the field that these shots leave in the hex that the last aims at."""
    place = shots[-1].aim.place
    assert place is not None
    strengths: dict[int, int] = {mines.strength(place): 1}
    for shot in shots:
        for _ in range(firing.rules_for(shot).attacks(shot) if shot.aim.place else 0):
            strengths = _after_missile(strengths, shot, mines, place.index)
    return from_weights(strengths)


def _after_missile(
    strengths: dict[int, int], shot: Shot, mines: Minefields, at: int
) -> dict[int, int]:
    def missile(dice: Dice, strength: int) -> int:
        spare = Minefields(mines.board, mines.rules)
        spare.fields[at] = strength
        attack_hex(dice, shot, spare)
        return spare.fields.get(at, 0)

    return after_step(strengths, missile)


def _refuse_past_limits(linked: list[Store], shots: list[Shot]) -> None:
    """Bound the work of carrying bins from flight to flight, before doing any."""
    states = 1
    for mech, magazine in linked:
        states = times(states, int(mech.left(magazine)) + 1)
    damage = sum([int(shot.count * shot.weapon.most_damage) for shot in shots])
    tries = sum([int(shot.count) + 1 if shot.weapon.streak else 1 for shot in shots])
    if times(states, damage * tries * 30) > MOST_LINKED_WORK:
        raise LimitError(
            "These flights share so many bins that could run dry that exact odds would take "
            "too long. Fire fewer, or give them or the AMS ammunition for every flight."
        )
    missiles = sum([int(shot.count) for shot in shots])
    if missiles > MOST_LINKED_MISSILES:
        raise LimitError(
            f"If a bin can run dry part-way, odds take up to {MOST_LINKED_MISSILES} missiles, "
            f"not {missiles:,}. Fire fewer, or give the AMS ammunition for every flight."
        )


def _term(shot: Shot, ways: list[Way], measure: Measure) -> Term:
    weights: dict[Term, int] = {}
    for way in ways:
        term = measure(shot, way)
        weights[term] = weights.get(term, 0) + way.weight
    if len(weights) == 1:
        return next(iter(weights))
    return mix([(weight, add_all([term])) for term, weight in weights.items()]), 1


def _advance(
    sums: dict[State, list[int]], shot: Shot, by_state: dict[State, list[Way]], measure: Measure
) -> dict[State, list[int]]:
    """Add a flight to the weights of each sum so far."""
    values = {measure(shot, way): _ONE for ways in by_state.values() for way in ways}
    values = {term: add_all([term]) for term in values}
    value_total = lcm(*[value.total for value in values.values()])
    way_total = lcm(*[sum([way.weight for way in ways]) for ways in by_state.values()])
    after: dict[State, list[int]] = {}
    for state, ways in by_state.items():
        scale = over(way_total, sum([way.weight for way in ways]))
        products: dict[Term, list[int]] = {}
        for way in ways:
            term = measure(shot, way)
            value = values[term]
            if term not in products:
                products[term] = multiply(sums[state], value.weights)
            weight = times(times(way.weight, scale), over(value_total, value.total))
            accumulate(after.setdefault(way.after, []), products[term], value.lowest, weight)
    return after
