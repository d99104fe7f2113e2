"""The ways that a shot can go, found by running its own `launch` and `fly` on every face."""

from typing import Final, final

from mypy_extensions import i64

from salvo.battletech.damage.hits import STRUCK_COVER, land
from salvo.battletech.fire.aim import Aim
from salvo.battletech.fire.antimissile import ammunition_die
from salvo.battletech.fire.firing import Firing
from salvo.battletech.fire.shots import Shot
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.parts import Magazine
from salvo.core.dice import Dice
from salvo.core.distribution import Distribution, add, add_all, certain, from_weights, mix
from salvo.core.every_face import after_step, outcomes

# One mech's magazine, and the rounds in each of several of those.
Store = tuple[Mech, Magazine]
State = tuple[int, ...]
# A `Way` so far, in the order of its fields, and then the rounds left in the shot's own stores.
_Progress = tuple[int, int, bool, int, int, int, State]

_NOTHING: Final = certain(0)


@final
class Way:
    """One way that a shot's launches can go, and the state that it leaves the linked stores in."""

    def __init__(self, weight: int, progress: _Progress, after: State) -> None:
        self.weight = weight
        self.attacks, self.launched, self.engaged, self.shot_down = progress[:4]
        self.ams_spent, self.ams_heat = progress[4], progress[5]
        self.after = after


def _not_begun(start: State) -> _Progress:
    return 0, 0, False, 0, 0, 0, start


def demands(shot: Shot) -> dict[Store, int]:
    """Return each store that a shot may draw on, with the most that its weapon could take."""
    aim = shot.aim
    found: dict[Store, int] = {(aim.attacker, shot.mode.magazine): shot.weapon.rate}
    if aim.target is not None and shot.defences is not None:
        for ams in shot.defences:
            for mode in ams.modes[:1]:
                most = ammunition_die(shot, ams).highest
                found[aim.target, mode.magazine] = max(
                    most, found.get((aim.target, mode.magazine), 0)
                )
    return {store: most for store, most in found.items() if not store[1].endless}


def may_run_dry(shots: list[Shot]) -> list[Store]:
    """Return the stores whose state one flight hands on to another."""
    wanted: dict[Store, list[int]] = {}
    for shot in shots:
        for store, most in demands(shot).items():
            own = store[0] is shot.aim.attacker
            wanted.setdefault(store, []).append(int(shot.count) if own else most)
    return [s for s, each in wanted.items() if len(each) > 1 and sum(each) > s[0].left(s[1])]


def bearing_on(shots: list[Shot], earlier: list[Shot]) -> list[Shot]:
    """Return the earlier shots that draw on a store that these do, or that those others do."""
    stores = {store for shot in shots for store in demands(shot)}
    found: list[Shot] = []
    for shot in reversed(earlier):
        if stores & demands(shot).keys():
            stores.update(demands(shot))
            found.insert(0, shot)
    return found


@final
class _Trial:
    """A shot between spare copies of its mechs, which can be launched from any point."""

    def __init__(self, firing: Firing, shot: Shot) -> None:
        aim = shot.aim
        attacker = aim.attacker.copy()
        target = aim.target.copy() if aim.target is not None else None
        self.firing = firing
        self.shot = shot.copy(Aim(attacker, target, aim))
        self.stores = list(demands(self.shot))
        # From each start: the weight of each progress after no attack, one attack, and so on.
        self._chains: dict[State, list[dict[_Progress, int]]] = {}
        self._damage: dict[tuple[bool, int], Distribution] = {}

    def after(self, start: State, attacks: i64) -> dict[_Progress, int]:
        if not self.shot.weapon.streak:
            # Only locks take a die for each attack, so other flights have few ways to go.
            return outcomes(lambda dice: self._launch(dice, _not_begun(start), attacks))
        chain = self._chains.get(start)
        if chain is None:
            chain = self._chains[start] = [{_not_begun(start): 1}]
        while len(chain) <= attacks:
            chain.append(after_step(chain[-1], self._launch))
        return chain[attacks]

    def _launch(self, dice: Dice, progress: _Progress, tries: i64 = 1) -> _Progress:
        shot = self.shot
        attacks, shot.launched, shot.engaged, shot.shot_down, spent, heat, left = progress
        shot.ams_spent, shot.ams_heat = spent, heat
        for index, (mech, magazine) in enumerate(self.stores):
            for bin_ in magazine.bins:
                mech.rounds[bin_] = left[index] if bin_ == magazine.bins[0] else 0
        for _ in range(tries):
            attacks += 1 if self.firing.launch(dice, shot) else 0
        left = tuple([int(mech.left(magazine)) for mech, magazine in self.stores])
        spent, heat = shot.ams_spent, shot.ams_heat
        return attacks, shot.launched, shot.engaged, shot.shot_down, spent, heat, left

    def damage(self, way: Way) -> Distribution:
        """Return the damage of one attack that is launched, less what strikes cover."""
        shot, target = self.shot, self.shot.aim.target
        points = self._damage.get((way.engaged, way.shot_down))
        if target is None:
            return _NOTHING
        if points is None:
            shot.engaged, shot.shot_down = way.engaged, way.shot_down
            points = from_weights(outcomes(self._fly))
            if shot.aim.legs_covered:
                points = self._past_cover(points, target)
            self._damage[way.engaged, way.shot_down] = points
        return points

    def _fly(self, dice: Dice) -> int:
        return max(0, self.firing.fly(dice, self.shot))

    def _past_cover(self, points: Distribution, target: Mech) -> Distribution:
        table, group = self.shot.table, int(self.firing.group(self.shot))
        lands = outcomes(lambda dice: int(land(dice, table, target, True, 0) != STRUCK_COVER))
        each = from_weights(lands)
        cases: list[tuple[int, Distribution]] = []
        for damage, weight in points.items():
            whole, rest = divmod(damage, group) if damage else (0, 0)
            groups = add_all([(each, whole)]).scaled(group if whole else 0)
            cases.append((weight, add(groups, each.scaled(rest))))
        return mix(cases)


@final
class Launches:
    """Remembers how shots can go. It follows the `linked` stores from one shot to the next."""

    def __init__(self, firing: Firing, linked: list[Store]) -> None:
        self.firing = firing
        self.linked = linked
        self.start: State = tuple([int(mech.left(magazine)) for mech, magazine in linked])
        self._trials: dict[tuple[object, ...], _Trial] = {}
        self._ways: dict[tuple[_Trial, int, State], list[Way]] = {}

    def following(self, linked: list[Store]) -> "Launches":
        """Return these launches with other stores linked, and nothing to work out again."""
        launches = Launches(self.firing, linked)
        launches._trials = self._trials
        return launches

    def _trial(self, shot: Shot) -> _Trial:
        firing = self.firing.rules_for(shot)
        each, defences = shot.count // firing.attacks(shot), tuple(shot.defences or ())
        magazine, locks = shot.mode.magazine, shot.locks
        kind = (shot.aim, shot.weapon, magazine, each, shot.needed, shot.bonus, locks, defences)
        trial = self._trials.get(kind)
        if trial is None:
            trial = self._trials[kind] = _Trial(firing, shot)
        return trial

    def ways(self, shot: Shot, state: State) -> list[Way]:
        trial = self._trial(shot)
        attacks = trial.firing.attacks(shot)
        ways = self._ways.get((trial, attacks, state))
        if ways is None:
            held, wanted = dict(zip(self.linked, state)), demands(shot)  # noqa: B905
            # Rounds past the most that it could take make no difference to a shot.
            start = tuple([min(held.get(s, int(s[0].left(s[1]))), n) for s, n in wanted.items()])
            ways = self._ways[trial, attacks, state] = []
            for progress, weight in trial.after(start, attacks).items():
                spent = {store: start[n] - progress[6][n] for n, store in enumerate(wanted)}
                after = tuple([rounds - spent.get(store, 0) for store, rounds in held.items()])
                ways.append(Way(weight, progress, after))
        return ways

    def damage(self, shot: Shot, way: Way) -> Distribution:
        return self._trial(shot).damage(way)

    def mean_damage(self, shot: Shot, ways: list[Way]) -> float:
        """Return the mean over some of a shot's ways."""
        trial = self._trial(shot)
        total = sum([way.weight for way in ways])
        points = 0.0
        for way in ways:
            if way.attacks:
                points += way.weight / total * way.attacks * trial.damage(way).average
        return points


def mean_damage(firing: Firing, shot: Shot) -> float:
    """Return the mean damage of a shot that is fired alone."""
    launches = Launches(firing, [])
    return launches.mean_damage(shot, launches.ways(shot, ()))
