"""Finds the volley with the best expected damage at each level of heat."""

from bisect import bisect_left
from math import fsum
from typing import Final, final

from salvo.battletech.fire.antimissile import assign_defences, threat
from salvo.battletech.fire.firing import Firing
from salvo.battletech.fire.shots import Shot
from salvo.battletech.odds.launches import Launches, State, Store, Way, bearing_on, may_run_dry
from salvo.battletech.unit.parts import Magazine
from salvo.battletech.unit.weapons import Round
from salvo.core.distribution import add_all, from_weights
from salvo.core.errors import LimitError

# Of the plans that reach one level of heat and leave different ammunition behind, this many go on.
MOST_RIVALS: Final = 24
MOST_STEPS: Final = 2_000_000
# A volley that makes this much heat on average is far past any that a mech could stand.
AMPLE_HEAT: Final = 50
_NEVER: Final = 1e-13
_CLOSE: Final = 1e-9
# More Streaks of a kind than this fill up in turn. Only an AMS running dry could make that worse.
_FREE_TWINS: Final = 2

# The chance of each state of the stores that may run dry.
Stocks = tuple[tuple[State, float], ...]
# What a plan leaves for the next weapon: the number of its stocks; the rounds claimed from each
# scarce magazine; and for each AMS that takes one flight a turn, that flight's maximum damage and
# what the AMS takes off its mean.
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


def _safe_tries(firing: Firing, store: Store, shots: list[Shot]) -> int:
    """Return how many Streak tries can't empty a magazine, if that is all that anyone could want.

    Otherwise return 0, and the rounds left have to be followed from flight to flight.
    """
    drawing = [s for s in shots if (s.aim.attacker, s.mode.magazine) == store and s.weapon.streak]
    if not drawing:
        return 0
    best = min(drawing, key=lambda shot: shot.needed)
    one_try = Shot(best.aim, best.mount, best.mode, 1, best.needed)
    lock = from_weights({w.launched: w.weight for w in Launches(firing, []).ways(one_try, ())})
    rounds, wanted = int(store[0].left(store[1])), sum([int(shot.count) for shot in drawing])

    def may_empty(tries: int) -> bool:
        return float(add_all([(lock, tries)]).at_least(rounds + 1)) > _NEVER

    tries = bisect_left(range(wanted + 1), True, key=may_empty) - 1
    return (
        tries
        if tries == wanted or tries * lock.average * int(best.weapon.heat) >= AMPLE_HEAT
        else 0
    )


@final
class Planner:
    """Adds one weapon at a time, keeping the best plan for each heat and what it leaves behind.

    `choices` has each weapon's possible shots, and `declared` those that will be rolled first.
    """

    def __init__(self, firing: Firing, choices: list[list[Shot]], declared: list[Shot]) -> None:
        self._firing = firing
        self._work = 0
        self._choices = choices
        every = [shot for shots in choices for shot in shots]
        assign_defences(every + declared, False)
        fullest = list({(shot.mount, shot.mode): shot for shot in every}.values())
        target = every[0].aim.target if every else None
        sharing = bearing_on(fullest, declared)
        self._declared = [s for s in declared if s.aim.target is target or s in sharing]
        self._guards = 0
        if firing.ams_takes_one_flight:
            rivals = [shot.copy(shot.aim) for shot in self._declared + fullest]
            assign_defences(rivals, True)
            self._guards = len([shot for shot in rivals if shot.defences])
        # A magazine that plain shots would overdraw is shared out. Others may run dry by chance.
        wanted: dict[Store, int] = {}
        for shot in fullest:
            store = (shot.aim.attacker, shot.mode.magazine)
            wanted[store] = wanted.get(store, 0) + (0 if shot.weapon.streak else int(shot.count))
        self._limits: dict[Magazine, int] = {
            held: mech.unclaimed(held)
            for (mech, held), n in wanted.items()
            if n > mech.unclaimed(held)
        }
        linked: list[Store] = []
        for store in may_run_dry(self._declared + fullest):
            tries = 0 if sharing else _safe_tries(firing, store, fullest)
            if tries:
                self._limits[store[1]] = tries
            elif not wanted.get(store):
                linked.append(store)
        self._scarce = list(self._limits)
        self._launches = Launches(firing, linked)
        self._stocks: list[Stocks] = [((self._launches.start, 1.0),)]
        self._numbers = {self._stocks[0]: 0}
        self._steps: dict[tuple[object, ...], tuple[float, int]] = {}
        self._spreads: dict[int, tuple[float, dict[State, float]]] = {}

    def plans(self) -> dict[int, Plan]:
        """Return the best plan at each level of heat that does more damage than any cooler one."""
        start: Context = (0, (0,) * len(self._scarce), ())
        for shot in self._declared:
            stocks, claimed, engaged = self._roll(shot, start)[1]
            start = (stocks, claimed, tuple([(most, 0.0) for most, _ in engaged]))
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
        best: dict[int, Plan] = {}
        most = 0.0
        for heat in sorted(levels):
            plan = max(levels[heat].values(), key=_merit)
            if self._guards:
                plan.damage = self._as_refereed(plan.shots())
            if plan.damage > most + _CLOSE:
                best[heat], most = plan, plan.damage
        return best

    def _as_refereed(self, shots: list[Shot]) -> float:
        """The search foresees which flights an AMS would choose. This has the referee choose."""
        volley = [shot.copy(shot.aim) for shot in self._declared + shots]
        assign_defences(volley, True)
        damage, stocks = 0.0, 0
        for index, shot in enumerate(volley):
            points, stocks = self._step(shot, stocks)
            damage += points if index >= len(self._declared) else 0.0
        return damage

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
        stocks, claimed, engaged = context
        if shot.mode.magazine in self._limits:
            index = self._scarce.index(shot.mode.magazine)
            if claimed[index] + shot.count > self._limits[shot.mode.magazine]:
                return None
            claimed = (*claimed[:index], claimed[index] + shot.count, *claimed[index + 1 :])
        return self._roll(shot, (stocks, claimed, engaged))

    def _roll(self, shot: Shot, context: Context) -> tuple[float, Context]:
        stocks, claimed, engaged = context
        if not (self._firing.ams_takes_one_flight and shot.defences):
            damage, following = self._step(shot, stocks)
            return damage, (following, claimed, engaged)
        unopposed = shot.copy(shot.aim)
        unopposed.defences = None
        damage, following = self._step(unopposed, stocks)
        lost = damage - self._step(shot, stocks)[0]
        taken = sorted([*engaged, (int(threat(shot)), lost)], key=lambda pair: -pair[0])
        taken = taken[: self._guards]
        damage += fsum([loss for _, loss in engaged]) - fsum([loss for _, loss in taken])
        return damage, (following, claimed, tuple(taken))

    def _step(self, shot: Shot, stocks: int) -> tuple[float, int]:
        """Return a shot's mean damage from some stocks, and the number of those that it leaves."""
        kind = id(self._launches.ways(shot, self._launches.start))  # which like shots share
        step = self._steps.get((kind, stocks))
        if step is None:
            damage = 0.0
            chances: dict[State, float] = {}
            for state, chance in self._stocks[stocks]:
                points, afters = self._spread(shot, self._launches.ways(shot, state))
                self._spend(len(afters))
                damage += chance * points
                for left, part in afters.items():
                    chances[left] = chances.get(left, 0.0) + chance * part
            following = tuple(sorted([(left, round(part, 13)) for left, part in chances.items()]))
            if following not in self._numbers:
                self._numbers[following] = len(self._stocks)
                self._stocks.append(following)
            step = self._steps[kind, stocks] = (damage, self._numbers[following])
        return step

    def _spread(self, shot: Shot, ways: list[Way]) -> tuple[float, dict[State, float]]:
        spread = self._spreads.get(id(ways))
        if spread is None:
            self._spend(len(ways))
            total = sum([way.weight for way in ways])
            afters: dict[State, float] = {}
            for way in ways:
                afters[way.after] = afters.get(way.after, 0.0) + way.weight / total
            spread = self._spreads[id(ways)] = (self._launches.mean_damage(shot, ways), afters)
        return spread


def _merit(plan: Plan) -> tuple[float, int]:
    return round(plan.damage, 9), -plan.rounds


def _strongest(plans: dict[Context, Plan]) -> dict[Context, Plan]:
    if len(plans) <= MOST_RIVALS:
        return plans
    return dict(sorted(plans.items(), key=lambda item: -item[1].damage)[:MOST_RIVALS])
