"""Advice on what to fire, as people and programs read it."""

from collections import Counter
from typing import TypedDict

from salvo.battletech.fire.shots import Shot
from salvo.battletech.odds.advice import Planner
from salvo.battletech.odds.heat import HeatOdds
from salvo.battletech.rules import HeatRules
from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.speed import points_lost
from salvo.core.words import Json, listing
from salvo.reports.text import figure, percent, table

_CERTAIN = 0.9995


class Volley(TypedDict):
    """`heat` and `heat_after` are the worst case, and the two penalties are those of that."""

    heat: int
    expected_heat: float
    damage: float
    flights: list[str]
    orders: list[str]
    heat_after: int
    mp_lost: int
    to_hit_penalty: int
    shutdown: float
    explosion: float
    turns_of_ammunition: float | None


def heat_effects(rules: HeatRules, heat: int) -> str:
    """Say what ending a turn on some heat costs in the next."""
    lost, penalty = points_lost(rules, heat), rules.to_hit.at(heat)
    costs = [f"-{lost} MP"] * bool(lost) + [f"{penalty:+d} to hit"] * bool(penalty)
    return f"Heat {heat} costs {listing(costs)} next turn." if costs else ""


class VolleyAdvice:
    """The best expected damage at each level of heat, with its risks and the ammunition's turns.

    `battle` is a spare one, and `choices` has the shots that each of the mech's weapons could make.
    """

    def __init__(self, battle: MechBattle, mech: Mech, choices: list[list[Shot]]) -> None:
        self._mech = mech
        self._heat = HeatOdds(battle, mech.number)
        plans = Planner(battle.firing, [shots for shots in choices if shots], battle.shots).plans()
        self.plans = [self._volley(heat, plan.damage, plan.shots()) for heat, plan in plans.items()]
        safe = [plan for plan in self.plans if not (plan["shutdown"] or plan["explosion"])]
        self.safest = safe[-1] if safe else None

    def _volley(self, most_heat: int, damage: float, shots: list[Shot]) -> Volley:
        mech, risk = self._mech, self._heat.risk(shots)
        spent = self._heat.mean_spending(shots)
        turns = [
            int(mech.unclaimed(m)) / used
            for m, (used, _) in spent.items()
            if used and not m.endless
        ]
        sheet = not mech.design.on_paper
        return Volley(
            heat=most_heat,
            expected_heat=round(sum(heat for _, heat in spent.values()), 9),
            damage=damage,
            flights=[_flight(shot, shot.weapon.family) for shot in shots],
            orders=[
                _flight(s, str(s.mount.number + 1) if sheet else s.weapon.family) for s in shots
            ],
            heat_after=risk.most,
            mp_lost=points_lost(mech.rules.heat, risk.most),
            to_hit_penalty=mech.rules.heat.to_hit.at(risk.most),
            shutdown=risk.shutdown,
            explosion=risk.explosion,
            turns_of_ammunition=min(turns, default=None),
        )

    def to_dict(self) -> Json:
        return {"plans": self.plans, "safest": self.safest}

    def text(self, most: int | None = None) -> str:
        """Lay the plans out. With `most`, only that many, around the strongest safe one."""
        if not self.plans:
            return "Nothing can hit from here."
        # One volley that is sure to shut the mech down says all that the hotter ones would.
        doomed = max(0, sum(plan["shutdown"] > _CERTAIN for plan in self.plans) - 1)
        plans = self.plans[: len(self.plans) - doomed]
        if most is not None and len(plans) > most:
            pivot = plans.index(self.safest) if self.safest else 0
            stride = max(1, min(3, len(plans) // most))
            plans = plans[pivot % stride :: stride]
            first = max(0, min(pivot // stride - most * 2 // 3, len(plans) - most))
            plans = plans[first : first + most]
        heads = ("Heat", "Damage", "Ends on", "Shutdown", "Explosion", "Turns", "Fire")
        rows = [
            (
                f"{'* ' if plan is self.safest else ''}{plan['heat']}",
                figure(plan["damage"]),
                plan["heat_after"],
                percent(plan["shutdown"]),
                percent(plan["explosion"]),
                _turns(plan["turns_of_ammunition"]),
                _grouped(plan["flights"]),
            )
            for plan in plans
        ]
        key = "Heat is the worst case. Turns is how long the ammunition lasts at that rate."
        if self.safest:
            effects = heat_effects(self._mech.rules.heat, self.safest["heat_after"])
            key += (
                f"\n* The most damage with no risk of a shutdown or explosion. {effects}".rstrip()
            )
        if doomed and most is None:
            key += f"\nShutdown is all but certain for {doomed:,} more, which --json lists."
        return f"{table([heads, *rows], left=(6,))}\n{key}"

    def __repr__(self) -> str:
        return self.text()


def _flight(shot: Shot, name: str) -> str:
    number = f":{shot.count}" if shot.weapon.rate > 1 else ""
    return name + number + (f":{shot.mode.name}" if len(shot.mount.modes) > 1 else "")


def _turns(turns: float | None) -> str:
    return "-" if turns is None else f"{turns:.1f}"


def _grouped(flights: list[str]) -> str:
    return ", ".join(
        f"{n} x {flight}" if n > 1 else flight for flight, n in Counter(flights).items()
    )
