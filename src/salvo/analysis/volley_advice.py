"""Finds the volley with the best expected damage at each level of heat."""

from math import fsum
from typing import Final, final

from salvo.analysis.launches import Launch, State, armed, may_run_dry, safe_tries, state_of
from salvo.battletech.aim import Aim
from salvo.battletech.antimissile import ammunition_die, has_ammunition, threat
from salvo.battletech.parts import Magazine, Mount
from salvo.battletech.shots import (
    Shot,
    mode_obstacle,
    most_at_once,
    mount_obstacle,
    needed_to_hit,
    position_obstacle,
)
from salvo.battletech.weapons import Round
from salvo.core.errors import LimitError
from salvo.core.every_face import mean
from salvo.mmcams.expectation import ANYWHERE, damage_weights, landing_weights
from salvo.mmcams.launchers import MmcamsRules, big_missiles
from salvo.mmcams.orders import Order, check_number, named_modes
from salvo.mmcams.volley import face_defences

# Of the plans that reach one level of heat and leave different ammunition behind, this many go on.
MOST_RIVALS: Final = 24
MOST_STEPS: Final = 2_000_000
_CLOSE: Final = 1e-9
# More Streaks of a kind than this fill up in turn. Only an AMS running dry could make that worse.
_FREE_TWINS: Final = 2

# The chance of each state of the bins that may run dry.
Outlook = tuple[tuple[State, float], ...]
# The outlook's number; rounds claimed from each scarce magazine; and for each AMS that takes one
# flight a turn, that flight's maximum damage and what the AMS takes off its mean.
Context = tuple[int, tuple[int, ...], tuple[tuple[int, float], ...]]


@final
class Plan:
    """A volley, as its last shot and the plan that it adds to."""

    def __init__(
        self, damage: float, rounds: int, shot: Shot | None, before: "Plan | None"
    ) -> None:
        self.damage = damage
        self.rounds = rounds
        self.shot = shot
        self.before = before

    def shots(self) -> list[Shot]:
        shots: list[Shot] = []
        plan: Plan | None = self
        while plan is not None and plan.shot is not None:
            shots.append(plan.shot)
            plan = plan.before
        return shots[::-1]

    def includes(self, shot: Shot) -> bool:
        plan: Plan | None = self
        while plan is not None and plan.shot is not shot:
            plan = plan.before
        return plan is not None


def _choices(aim: Aim, mount: Mount, order: Order, defences: list[Mount] | None) -> list[Shot]:
    """Every shot that a weapon could make, up to the tubes and with the rounds that are ordered."""
    check_number(mount.weapon, order.number)
    attacker = aim.attacker
    if mount_obstacle(mount) or (attacker and position_obstacle(aim, attacker, mount)):
        return []
    shots = [
        Shot(aim, mount, mode, count, needed_to_hit(aim, mount, mode))
        for mode in named_modes(mount, order.mode)
        if mode_obstacle(aim, mode) is None
        for count in range(1, min(most_at_once(mode), order.number or mode.weapon.rate) + 1)
    ]
    for shot in shots:
        face_defences(shot)
        if defences is not None and shot.weapon.missile:
            shot.defences = defences
    return [shot for shot in shots if shot.can_hit]


def _forerunners(choices: list[list[Shot]]) -> list[Shot | None]:
    """For each weapon, the full flight of the like Streak that must fire before it may."""
    fullest = [shots[-1] for shots in choices]
    found: list[Shot | None] = []
    for shot in fullest:
        twins = [
            other
            for other in fullest
            if shot.weapon.streak
            and len(other.mount.modes) == 1
            and (other.weapon, other.needed) == (shot.weapon, shot.needed)
        ]
        place = twins.index(shot) if len(twins) > _FREE_TWINS and shot in twins else 0
        found.append(twins[place - 1] if place else None)
    return found


@final
class Planner:
    """Adds one weapon at a time, keeping the best plan for each heat and what it leaves behind."""

    def __init__(
        self,
        rules: MmcamsRules,
        aim: Aim,
        orders: dict[Mount, Order],
        standard: bool,
        defences: list[Mount] | None,
    ) -> None:
        self._rules = rules
        self._work = 0
        choices = [_choices(aim, mount, order, defences) for mount, order in orders.items()]
        self._choices = [shots for shots in choices if shots]
        fullest = [
            shot
            for shots in self._choices
            for index, shot in enumerate(shots)
            if index + 1 == len(shots) or shots[index + 1].mode is not shot.mode
        ]
        self._guards = 0
        if rules.ams_takes_one_flight(standard):
            guards = [
                [a for a in armed(shot) if has_ammunition(a) and not a.fired] for shot in fullest
            ]
            self._guards = max([len(ams) for ams in guards], default=0)
        safe = {magazine: safe_tries(magazine, fullest) for magazine in may_run_dry(fullest)}
        self._bins = [bin_ for magazine in safe if not safe[magazine] for bin_ in magazine.bins]
        wanted: dict[Magazine, int] = {}
        for shot in fullest:
            if not shot.weapon.streak:
                wanted[shot.mode.magazine] = wanted.get(shot.mode.magazine, 0) + shot.count
        self._scarce = [m for m, rounds in wanted.items() if rounds > m.left() - m.claimed]
        self._limits = [int(magazine.left() - magazine.claimed) for magazine in self._scarce]
        self._scarce += [magazine for magazine in safe if safe[magazine]]
        self._limits += [tries for tries in safe.values() if tries]
        self._start = state_of(self._bins)
        self._outlooks: list[Outlook] = [((self._start, 1.0),)]
        self._numbers = {self._outlooks[0]: 0}
        self._means: dict[tuple[object, ...], float] = {}
        self._ways: dict[tuple[object, ...], list[tuple[float, float, State]]] = {}
        self._steps: dict[tuple[object, ...], tuple[float, int]] = {}

    def plans(self) -> dict[int, Plan]:
        """Return the best plan at each level of heat that does more damage than any cooler one."""
        start: Context = (0, (0,) * len(self._scarce), ())
        levels = {0: {start: Plan(0.0, 0, None, None)}}
        for shots, forerunner in zip(self._choices, _forerunners(self._choices), strict=True):
            after = {heat: dict(plans) for heat, plans in levels.items()}
            if forerunner is not None:
                levels = {
                    heat: {c: plan for c, plan in plans.items() if plan.includes(forerunner)}
                    for heat, plans in levels.items()
                }
            for shot in shots:
                self._try(shot, levels, after)
            levels = {heat: _strongest(plans) for heat, plans in after.items()}
        self._set_bins(self._start)
        best: dict[int, Plan] = {}
        most = 0.0
        for heat in sorted(levels):
            plan = max(levels[heat].values(), key=_merit)
            if plan.damage > most + _CLOSE:
                best[heat], most = plan, plan.damage
        return best

    def _spend(self, steps: int) -> None:
        """How many plans survive each weapon isn't known beforehand, so work is counted as done."""
        self._work += steps
        if self._work > MOST_STEPS:
            raise LimitError(
                f"Advice on these weapons takes over {MOST_STEPS:,} steps, so name fewer of them."
            )

    def _try(
        self,
        shot: Shot,
        levels: dict[int, dict[Context, Plan]],
        after: dict[int, dict[Context, Plan]],
    ) -> None:
        outcomes: dict[Context, tuple[float, Context] | None] = {}
        # Of plans that tie, the one that spends least wins, and special rounds count double.
        spent = int(shot.count) * (1 if shot.mode.magazine.kind is Round.STANDARD else 2)
        for heat, plans in levels.items():
            self._spend(len(plans))
            for context, plan in plans.items():
                if context not in outcomes:
                    outcomes[context] = self._fire(shot, context)
                outcome = outcomes[context]
                if outcome is None:
                    continue
                damage, rounds = plan.damage + outcome[0], plan.rounds + spent
                rivals = after.setdefault(heat + shot.count * shot.weapon.heat, {})
                rival = rivals.get(outcome[1])
                lead = damage - rival.damage if rival else 1.0
                if rival is None or lead > _CLOSE or (lead > -_CLOSE and rounds < rival.rounds):
                    rivals[outcome[1]] = Plan(damage, rounds, shot, plan)

    def _fire(self, shot: Shot, context: Context) -> tuple[float, Context] | None:
        """Return the mean damage that a shot adds and what it leaves, if it has the rounds."""
        outlook, claimed, engaged = context
        if shot.mode.magazine in self._scarce:
            index = self._scarce.index(shot.mode.magazine)
            if claimed[index] + shot.count > self._limits[index]:
                return None
            claimed = (*claimed[:index], claimed[index] + shot.count, *claimed[index + 1 :])
        if not (self._guards and shot.defences):
            damage, following = self._step(shot, outlook, self._guards == 0)
            return damage, (following, claimed, engaged)
        damage, following = self._step(shot, outlook, False)
        lost = damage - self._step(shot, outlook, True)[0]
        self._set_bins(self._start)
        taken = sorted([*engaged, (int(threat(shot)), lost)], key=lambda pair: -pair[0])
        taken = taken[: self._guards]
        damage += fsum([loss for _, loss in engaged]) - fsum([loss for _, loss in taken])
        return damage, (following, claimed, tuple(taken))

    def _step(self, shot: Shot, outlook: int, defended: bool) -> tuple[float, int]:
        kind = (shot.mode.magazine, shot.weapon, shot.count, shot.needed, shot.bonus, defended)
        step = self._steps.get((kind, outlook))
        if step is None:
            damage = 0.0
            chances: dict[State, float] = {}
            for state, chance in self._outlooks[outlook]:
                if (kind, state) not in self._ways:
                    self._ways[kind, state] = self._ways_from(shot, state, defended)
                self._spend(len(self._ways[kind, state]))
                for part, points, left in self._ways[kind, state]:
                    damage += chance * points
                    chances[left] = chances.get(left, 0.0) + chance * part
            following = tuple(sorted([(left, round(part, 13)) for left, part in chances.items()]))
            if following not in self._numbers:
                self._numbers[following] = len(self._outlooks)
                self._outlooks.append(following)
            step = self._steps[kind, outlook] = (damage, self._numbers[following])
        return step

    def _ways_from(
        self, shot: Shot, state: State, defended: bool
    ) -> list[tuple[float, float, State]]:
        """For each state that a shot can leave the bins in: its chance and its share of damage."""
        self._set_bins(state)
        defences = shot.defences
        shot.defences = defences if defended else None
        cases = Launch(shot, self._bins).cases()
        shot.defences = defences
        rolls = max([len(ammunition_die(shot, ams).faces) for ams in armed(shot)], default=1)
        self._spend(rolls * len({case.launched for case in cases}))
        total = sum([case.weight for case in cases])
        by_tube = big_missiles(shot.weapon) is not None
        ways: dict[State, tuple[float, float]] = {}
        for case in cases:
            shots = 0 if by_tube else shot.count
            key = (shot.weapon, shots, shot.needed, shot.bonus, case.engaged, case.shot_down)
            if key not in self._means:
                weights = damage_weights(self._rules, shot, case.engaged, case.shot_down)
                self._means[key] = mean(weights) * uncovered(shot)
            times = case.launched if by_tube else min(1, case.launched)
            chance, points = ways.get(case.after, (0.0, 0.0))
            part = case.weight / total
            ways[case.after] = (chance + part, points + part * times * self._means[key])
        return [(chance, points, after) for after, (chance, points) in ways.items()]

    def _set_bins(self, state: State) -> None:
        for index, bin_ in enumerate(self._bins):
            bin_.shots = state[index]


def uncovered(shot: Shot) -> float:
    return mean(landing_weights(shot, ANYWHERE)) if shot.aim.cover else 1.0


def _merit(plan: Plan) -> tuple[float, int]:
    return round(plan.damage, 9), -plan.rounds


def _strongest(plans: dict[Context, Plan]) -> dict[Context, Plan]:
    if len(plans) <= MOST_RIVALS:
        return plans
    return dict(sorted(plans.items(), key=lambda item: -item[1].damage)[:MOST_RIVALS])
