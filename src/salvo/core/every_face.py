"""Dice that show every face in turn, which turns any rule into its exact odds."""

from collections.abc import Callable
from math import lcm
from typing import Final, TypeVar, final

from mypy_extensions import i64

from salvo.core.dice import Dice, Die, Purpose, clamp
from salvo.core.weights import over, times

T = TypeVar("T")
S = TypeVar("S")

_ANY: Final = Purpose("any")
# One path this many times too broad shows that the rest aren't worth trying.
_HOPELESS: Final = 200.0


@final
class _Fork:
    """One roll on the current path: its possible results, and the one being followed."""

    def __init__(self, results: list[int], weights: list[int], total: int) -> None:
        self.results = results
        self.weights = weights
        self.total = total
        self.taken: i64 = 0


def _merged(die: Die, by_face: list[int]) -> _Fork:
    """Neighbouring faces with the same result share one branch."""
    results: list[int] = []
    weights: list[int] = []
    weight = 0
    for index in range(len(by_face)):
        weight += die.weights[index]
        if index + 1 == len(by_face) or by_face[index + 1] != by_face[index]:
            results.append(by_face[index])
            weights.append(weight)
            weight = 0
    return _Fork(results, weights, die.total)


@final
class EveryFace(Dice):
    def __init__(self) -> None:
        super().__init__()
        self._path: list[_Fork] = []
        self._depth: i64 = 0
        self.weight = 1
        self.total = 1

    def roll(self, purpose: Purpose, die: Die) -> i64:
        if self._depth == len(self._path):
            self._path.append(_Fork(die.faces, die.weights, die.total))
        return self._follow()

    def margin(self, purpose: Purpose, die: Die, to_beat: i64, most: i64) -> i64:
        if self._depth == len(self._path):
            margins: list[int] = [clamp(face - to_beat, 0, most) for face in die.faces]
            self._path.append(_merged(die, margins))
        return self._follow()

    def shortfall(self, purpose: Purpose, die: Die, to_match: i64, most: i64) -> i64:
        if self._depth == len(self._path):
            margins: list[int] = [clamp(to_match - face, 0, most) for face in die.faces]
            self._path.append(_merged(die, margins))
        return self._follow()

    def pick(self, half: Purpose, place: Purpose, allowed: i64) -> i64:
        if self._depth == len(self._path):
            places = [index for index in range(12) if (allowed >> index) & 1]
            self._path.append(_Fork(places, [1] * len(places), len(places)))
        return self._follow()

    def look_up(self, purpose: Purpose, die: Die, table: list[int]) -> i64:
        if self._depth == len(self._path):
            self._path.append(_merged(die, table))
        return self._follow()

    def _follow(self) -> i64:
        fork = self._path[self._depth]
        self._depth += 1
        self.weight = times(self.weight, fork.weights[fork.taken])
        self.total = times(self.total, fork.total)
        return fork.results[fork.taken]

    def breadth(self) -> float:
        """Return how many combinations there would be, if each had as many rolls as this one."""
        combinations = 1.0
        for fork in self._path:
            combinations *= len(fork.results)
        return combinations

    def next_path(self) -> bool:
        """Move on to the next combination of faces, if there is one."""
        self._depth, self.weight, self.total = 0, 1, 1
        while self._path:
            fork = self._path[-1]
            fork.taken += 1
            if fork.taken < len(fork.results):
                return True
            self._path.pop()
        return False


def chance_to_reach(needed: int) -> float:
    """Return the chance that 2d6 rolls a number or more."""
    weights = outcomes(lambda dice: dice.reaches(_ANY, needed))
    return weights.get(True, 0) / sum(weights.values())


def mean(weights: dict[int, int]) -> float:
    return sum([times(value, weight) for value, weight in weights.items()]) / sum(weights.values())


def outcomes(rule: Callable[[Dice], T]) -> dict[T, int]:
    """Run a rule on every combination of its dice. Each result's chance is its share of the sum."""
    return outcomes_within(rule, 0) or {}


def outcomes_within(rule: Callable[[Dice], T], most: i64) -> dict[T, int] | None:
    """The same, giving up past `most` combinations, unless that is 0."""
    dice = EveryFace()
    weights: dict[T, int] = {}
    total = 1
    tried: i64 = 0
    while True:
        result = rule(dice)
        tried += 1
        if most and (tried > most or dice.breadth() > _HOPELESS * float(most)):
            return None
        if times(over(total, dice.total), dice.total) != total:
            scale = over(lcm(total, dice.total), total)
            total = times(total, scale)
            weights = {known: times(weight, scale) for known, weight in weights.items()}
        weights[result] = weights.get(result, 0) + times(dice.weight, over(total, dice.total))
        if not dice.next_path():
            return weights


def after_step(states: dict[S, int], step: Callable[[Dice, S], S]) -> dict[S, int]:
    """Run one more step of a rule from each weighted state, and weigh the states that follow."""
    results = [(weight, _from(state, step)) for state, weight in states.items()]
    if len(results) == 1:
        return results[0][1]
    common = lcm(*[sum(ways.values()) for _, ways in results])
    after: dict[S, int] = {}
    for weight, ways in results:
        scale = times(weight, over(common, sum(ways.values())))
        for state, part in ways.items():
            after[state] = after.get(state, 0) + times(part, scale)
    return after


def _from(state: S, step: Callable[[Dice, S], S]) -> dict[S, int]:
    return outcomes(lambda dice: step(dice, state))
