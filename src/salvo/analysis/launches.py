"""The ways that a flight can go before its missiles are rolled: locks, and ammunition spent."""

from bisect import bisect_left
from typing import Final, final

from salvo.battletech.antimissile import ammunition_die, engaging
from salvo.battletech.parts import Bin, Magazine, Mount
from salvo.battletech.shots import Shot
from salvo.battletech.standard_fire import engage_standard
from salvo.core.dice import Dice
from salvo.core.distribution import Distribution, add_all, certain, from_weights
from salvo.core.every_face import outcomes
from salvo.mmcams.expectation import hit_weights
from salvo.mmcams.flight import engage_flight
from salvo.mmcams.launchers import big_missiles

# A volley that makes this much heat on average is far past any that a mech could stand.
AMPLE_HEAT: Final = 50
_NEVER: Final = 1e-13

# The rounds in each of the bins that may run dry.
State = tuple[int, ...]


@final
class Case:
    """One of those ways, and the state that it leaves the bins in."""

    def __init__(
        self, weight: int, launched: int, engaged: bool, shot_down: int, spent: int, after: State
    ) -> None:
        self.weight = weight
        self.launched = launched
        self.engaged = engaged
        self.shot_down = shot_down
        self.spent = spent
        self.after = after


@final
class Launch:
    """Launches a shot over and over from the same bins, to find each way that it can go."""

    def __init__(self, shot: Shot, linked: list[Bin]) -> None:
        self._shot = shot
        self._linked = linked
        self._number = 0
        self._held = [(bin_, bin_.shots) for bin_ in shot.mode.magazine.bins]
        for ams in armed(shot):
            self._held += [(bin_, bin_.shots) for bin_ in ams.modes[0].magazine.bins]

    def cases(self) -> list[Case]:
        cases: list[Case] = []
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
                cases.append(Case(weight * part * total, number, engaged, shot_down, spent, after))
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
        return add_all([(from_weights(hit_weights(shot)), shot.count)], shot.launched).items()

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
        return ams is not None, shot_down, shot.ams_spent, state_of(self._linked)


def state_of(bins: list[Bin]) -> State:
    return tuple([bin_.shots for bin_ in bins])


def armed(shot: Shot) -> list[Mount]:
    return [ams for ams in shot.defences or [] if ams.modes]


def launches(shots: list[Shot]) -> Distribution:
    """Return how many rounds leave the one magazine that these shots share."""
    if not shots[0].weapon.streak:
        return certain(sum([shot.count for shot in shots]))
    tries: dict[int, tuple[Shot, int]] = {}
    for shot in shots:
        tries[shot.needed] = (shot, tries.get(shot.needed, (shot, 0))[1] + shot.count)
    locks = [(from_weights(hit_weights(shot)), count) for shot, count in tries.values()]
    return add_all(locks, shots[0].mode.magazine.left())


def safe_tries(magazine: Magazine, shots: list[Shot]) -> int:
    """Return how many Streak tries can't empty a magazine, if that is all that anyone could want.

    Otherwise return 0, and the rounds left have to be followed from flight to flight.
    """
    drawing = [shot for shot in shots if shot.mode.magazine is magazine and shot.weapon.streak]
    if not drawing:
        return 0
    lock = from_weights(hit_weights(min(drawing, key=lambda shot: shot.needed)))
    rounds, wanted = int(magazine.left()), sum([int(shot.count) for shot in drawing])

    def may_empty(tries: int) -> bool:
        return float(add_all([(lock, tries)], rounds + 1).chance(rounds + 1)) > _NEVER

    tries = bisect_left(range(wanted + 1), True, key=may_empty) - 1
    heat = tries * lock.mean * int(drawing[0].weapon.heat)
    return tries if tries == wanted or heat >= AMPLE_HEAT else 0


def may_run_dry(shots: list[Shot]) -> list[Magazine]:
    """Return the magazines whose state one flight hands on to another."""
    demands: dict[Magazine, list[int]] = {}
    for shot in shots:
        if shot.weapon.streak:
            demands.setdefault(shot.mode.magazine, []).append(shot.count)
        for ams in armed(shot):
            most = ammunition_die(shot, ams).highest
            demands.setdefault(ams.modes[0].magazine, []).append(most)
    return [m for m, wanted in demands.items() if len(wanted) > 1 and sum(wanted) > m.left()]
