"""Advice on what to fire, as people and programs read it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from salvo.analysis.heat_advice import Boiler, boiler_of
from salvo.analysis.launches import launches
from salvo.analysis.volley_advice import Planner
from salvo.battletech.aim import Aim
from salvo.battletech.heat import LEAST_JUMP_HEAT
from salvo.battletech.locations import GAITS, Gait
from salvo.battletech.parts import Magazine, Mount
from salvo.battletech.shots import Shot
from salvo.core.distribution import Distribution, add_all
from salvo.core.errors import InvalidError
from salvo.core.text import figure, percent, table
from salvo.core.words import find, within
from salvo.mmcams.launchers import MmcamsRules
from salvo.mmcams.orders import Order, named_mounts
from salvo.referee.mmcams_attack import MmcamsAttack
from salvo.referee.mmcams_declaring import LinedUp, refuse_too_many

MOST_HEAT = 1000
_CERTAIN = 0.9995
_USUAL_SINKS = 10


class VolleyAdvice:
    """The best expected damage at each level of heat, with its risks and the ammunition's turns."""

    def __init__(
        self,
        rules: MmcamsRules,
        aim: Aim,
        mounts: list[Mount],
        boiler: Boiler,
        standard: bool,
        defences: list[Mount] | None = None,
        orders: Sequence[Order] = (),
    ) -> None:
        self._attacker = aim.attacker
        self._boiler = boiler
        plans = Planner(rules, aim, _ordered(aim, mounts, orders), standard, defences).plans()
        self.plans = [self._facts(heat, plan.damage, plan.shots()) for heat, plan in plans.items()]

    def _facts(self, most_heat: int, damage: float, shots: list[Shot]) -> dict[str, Any]:
        sharing: dict[tuple[Magazine, int], list[Shot]] = {}
        for shot in shots:
            sharing.setdefault((shot.mode.magazine, shot.weapon.heat), []).append(shot)
        spent: dict[Magazine, float] = {}
        heats: list[Distribution] = []
        for (magazine, each), fed in sharing.items():
            rounds = launches(fed)
            spent[magazine] = spent.get(magazine, 0) + float(rounds.mean)
            heats.append(rounds.scaled(each))
        heat = heats[0] if len(heats) == 1 else add_all((part, 1) for part in heats)
        shutdown, explosion = self._boiler.risks(heat)
        turns = [int(m.left()) / used for m, used in spent.items() if used and not m.endless]
        return {
            "heat": most_heat,
            "expected_heat": float(heat.mean),
            "damage": damage,
            "flights": [_flight(shot, shot.weapon.family) for shot in shots],
            "orders": [_flight(shot, self._number(shot)) for shot in shots],
            "heat_after": self._boiler.heat_after(heat.highest),
            "shutdown": shutdown,
            "explosion": explosion,
            "turns_of_ammunition": min(turns, default=None),
        }

    def _number(self, shot: Shot) -> str:
        mech = self._attacker
        return str(mech.mounts.index(shot.mount) + 1) if mech else shot.weapon.family

    @cached_property
    def safest(self) -> dict[str, Any] | None:
        """The strongest plan that risks neither a shutdown nor an explosion."""
        safe = [plan for plan in self.plans if not (plan["shutdown"] or plan["explosion"])]
        return safe[-1] if safe else None

    def to_dict(self) -> dict[str, Any]:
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
        key += " * The most damage with no risk." if self.safest else ""
        if doomed and most is None:
            key += f"\nShutdown is all but certain for {doomed:,} more, which --json lists."
        return f"{table([heads, *rows], left=(6,))}\n{key}"

    def __repr__(self) -> str:
        return self.text()


def advise(attack: MmcamsAttack, sinks: int | None, all_weapons: bool) -> VolleyAdvice:
    # Heat and movement matter to the risks even when the to-hit number is given.
    plain = attack if attack.to_hit is None else replace(attack, heat=None, moved=None)
    if attack.thunder or attack.locks is not None:
        raise InvalidError(
            "Advice is about damage and chooses the tries, so leave that option out."
        )
    lined_up = LinedUp(plain)
    mounts, mech = lined_up.mounts(all_weapons), lined_up.attacker
    refuse_too_many(sum(mount.weapon.rate for mount in mounts))
    gait = find(attack.moved or "still", GAITS, "way of moving")
    heat = within(attack.heat or 0, 0, MOST_HEAT, "Heat")
    shed = None if sinks is None else within(sinks, 0, MOST_HEAT, "The heat shed")
    if mech is None:
        moving = LEAST_JUMP_HEAT if gait is Gait.JUMP else int(gait)
        idle = heat + moving - (_USUAL_SINKS if shed is None else shed)
        boiler = Boiler(lined_up.rules.base.heat, idle, True)
    else:
        mech.gait, mech.hexes_moved = gait, mech.condition.jump
        mech.heat = mech.heat if attack.heat is None else heat
        boiler = boiler_of(mech, 0 if shed is None else mech.condition.shedding - shed)
    rules, defences = lined_up.rules, lined_up.given_ams()
    return VolleyAdvice(
        rules, lined_up.aim, mounts, boiler, attack.standard, defences, lined_up.orders
    )


def _ordered(aim: Aim, mounts: list[Mount], orders: Sequence[Order]) -> dict[Mount, Order]:
    """Give each order to the first weapon of its name. The other weapons are free."""
    given: dict[Mount, Order] = {}
    for order in orders:
        named = named_mounts(aim.attacker, order.name) if aim.attacker else mounts
        given.setdefault(next((mount for mount in named if mount not in given), named[0]), order)
    return {mount: given.get(mount, Order("")) for mount in mounts}


def _flight(shot: Shot, name: str) -> str:
    number = f":{shot.count}" if shot.weapon.rate > 1 else ""
    return name + number + (f":{shot.mode.name}" if len(shot.mount.modes) > 1 else "")


def _turns(turns: float | None) -> str:
    return "-" if turns is None else f"{turns:.1f}"


def _grouped(flights: list[str]) -> str:
    return ", ".join(
        f"{n} x {flight}" if n > 1 else flight for flight, n in Counter(flights).items()
    )
