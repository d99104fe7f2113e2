"""The exact odds of an MMCAMS attack, as people and programs read them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from salvo.analysis.shot_odds import ShotOdds
from salvo.battletech.aim import show_working
from salvo.battletech.antimissile import engaging
from salvo.battletech.damage import PILOTING_DAMAGE
from salvo.battletech.locations import Location
from salvo.battletech.shots import Guidance, Shot, is_guided
from salvo.core.distribution import Distribution
from salvo.core.errors import SalvoError
from salvo.core.text import at_least_chart, figure, percent, table
from salvo.mmcams.launchers import MmcamsRules, big_missiles
from salvo.mmcams.wording import describe, working
from salvo.referee.mmcams_declaring import Declared
from salvo.referee.odds_report import Row, distribution_rows, number, refuse_long_fractions

if TYPE_CHECKING:
    from salvo.referee.mmcams_attack import MmcamsAttack


_FIGURES = (
    *("ammunition_tons", "damage_per_heat", "damage_per_ton", "damage_per_launcher_ton"),
    *("chance_of_20", "head_off"),
)


class VolleyOdds:
    """The odds of some declared shots. Each figure is worked out when it is first asked for."""

    def __init__(self, rules: MmcamsRules, shots: list[Shot], notes: list[str]) -> None:
        self._shots = shots
        self._faced = [engaging(shot) is not None for shot in shots]
        self._odds = ShotOdds(rules, shots)
        self._aim = shots[0].aim
        self.notes = notes

    @property
    def standard(self) -> VolleyOdds | None:
        return None

    @cached_property
    def damage(self) -> Distribution:
        return self._odds.damage()

    @cached_property
    def heat(self) -> Distribution:
        return self._odds.heat()

    @cached_property
    def ammunition(self) -> Distribution:
        """The missiles, or standard shots, that are spent."""
        return self._odds.launched(list(self._per_ton))

    @cached_property
    def ams_ammunition(self) -> Distribution:
        return self._odds.ams_ammunition()

    @cached_property
    def mines(self) -> Distribution | None:
        """For Thunder rounds, the strength of the field that they add to the target hex."""
        laying = self._aim.place is not None and not self._aim.clearing
        return self._odds.mines(self._aim.rules.thunder.strongest) if laying else None

    @property
    def _per_ton(self) -> dict[str, int]:
        return {s.weapon.ammunition: s.weapon.per_ton for s in self._shots if s.weapon.per_ton}

    @cached_property
    def ammunition_tons(self) -> Fraction:
        """The mean weight of what is spent."""
        tons = (self._odds.launched([name]).mean / each for name, each in self._per_ton.items())
        return sum(tons, Fraction(0))

    @property
    def damage_per_heat(self) -> Fraction | None:
        return self._damage_per(self.heat.mean)

    @property
    def damage_per_ton(self) -> Fraction | None:
        """Mean damage for each ton of ammunition."""
        return self._damage_per(self.ammunition_tons)

    @property
    def damage_per_launcher_ton(self) -> Fraction | None:
        tons = (Fraction(str(shot.weapon.tons)) for shot in self._shots)
        return self._damage_per(sum(tons, Fraction(0)))

    def _damage_per(self, cost: Fraction) -> Fraction | None:
        return self.damage.mean / cost if cost else None

    @property
    def chance_of_20(self) -> Fraction:
        """The chance of enough damage to force a piloting roll."""
        return self.damage.at_least(PILOTING_DAMAGE)

    @cached_property
    def breach(self) -> dict[str, Fraction]:
        """For each location of the target, the chance that direct hits get past its armour."""
        target = self._aim.target
        chances = {}
        for section in target.sections if target else ():
            rear = self._shots[0].table.rear and section.torso
            name = f"{section.name} (rear)" if rear else section.name
            if not section.lost:
                armour = section.rear if rear else section.armour
                chances[name] = self._reaches(section.location, armour + 1)
        return chances

    @cached_property
    def head_off(self) -> Fraction | None:
        """The chance that direct hits take all of the head's armour and structure."""
        if self._aim.target is None:
            return None
        head = self._aim.target.section(Location.HD)
        return self._reaches(Location.HD, max(1, head.armour + head.structure))

    def _reaches(self, location: Location, points: int) -> Fraction:
        return self._odds.damage_to(int(location), points).at_least(points)

    def _check(self, exact: bool) -> None:
        refuse_long_fractions(sum(shot.count for shot in self._shots), exact)

    def _quantities(self) -> dict[str, Distribution]:
        quantities = {
            "damage": self.damage,
            "heat": self.heat,
            "ammunition": self.ammunition,
            "ams_ammunition": self.ams_ammunition,
        }
        return quantities | ({"mines": self.mines} if self.mines else {})

    def flights(self) -> list[str]:
        lines = []
        for shot, faced in zip(self._shots, self._faced, strict=True):
            line = f"{describe(shot)}, needing {shot.needed}{show_working(working(shot))}."
            if not shot.can_hit:
                line += " It can't hit: 2d6 doesn't go over 12."
            if shot.guidance is not Guidance.NONE:
                line += f" {shot.guidance.value}{' helps' if is_guided(shot.guidance) else ''}."
            lines.append(line + (" An AMS faces it." if faced else ""))
        return lines

    def dice_grid(self) -> list[dict[str, Any]]:
        """A row for each missile, with the address of each roll that it could make."""
        rows: list[dict[str, Any]] = []
        for shot, faced in zip(self._shots, self._faced, strict=True):
            name, flight, big = shot.weapon.name, shot.label, big_missiles(shot.weapon) is not None
            if shot.aim.place is not None:
                purposes = ["to-hit", "scatter-direction", "scatter-distance"]
            else:
                rolls_damage = not shot.weapon.streak and (shot.weapon.column or shot.count > 1)
                purposes = ["ams"] * (faced and big) + ["to-hit"] + ["damage"] * bool(rolls_damage)
                purposes.append("location")
            for missile in range(1, shot.count + 1) if big else [0]:
                place = f"{flight}.{missile}" if big else flight
                cells = {purpose: f"{purpose}@{place}" for purpose in purposes}
                if faced and big and missile == 1:
                    cells["ams-ammo"] = f"ams-ammo@{flight}"
                rows.append({"label": f"{name} #{missile}" if big else name, "cells": cells})
        return rows

    def to_dict(self, exact: bool = False) -> dict[str, Any]:
        self._check(exact)
        return {
            **{name: value.to_dict(exact) for name, value in self._quantities().items()},
            **{name: number(getattr(self, name), exact) for name in _FIGURES},
            "breach": {name: number(chance, exact) for name, chance in self.breach.items()},
            "can_hit": any(shot.can_hit for shot in self._shots),
            "flights": self.flights(),
            "notes": self.notes,
            "dice_grid": self.dice_grid(),
            "standard": self.standard and self.standard.to_dict(exact),
        }

    def rows(self, exact: bool = False) -> Iterator[Row]:
        """The rows of a CSV file: each distribution, and then the chances by location."""
        self._check(exact)
        quantities = self._quantities()
        if self.standard:
            quantities |= {f"standard_{k}": v for k, v in self.standard._quantities().items()}
        return distribution_rows(quantities, self.breach, self.head_off, exact)

    def _column(self, exact: bool) -> dict[str, object]:
        chance = str if exact else percent
        column: dict[str, object] = {
            "Mean damage": figure(self.damage.mean, exact),
            "Spread (standard deviation)": figure(self.damage.spread),
            "Most damage": self.damage.highest,
            f"Chance of {PILOTING_DAMAGE}+ damage": chance(self.chance_of_20),
            "Damage per heat": figure(self.damage_per_heat, exact),
            "Damage per ton of ammunition": figure(self.damage_per_ton, exact),
            "Damage per ton of launcher": figure(self.damage_per_launcher_ton, exact),
        }
        if self.mines:
            column = {"Mean field in the target hex": figure(self.mines.mean, exact)}
        costs = {"Heat": self.heat, "Ammunition": self.ammunition}
        if any(shot.defences is not None for shot in self._shots):
            costs["Target's AMS shots"] = self.ams_ammunition
        for name, cost in costs.items():
            column[f"{name}, expected"] = figure(cost.mean, exact)
            column[f"{name}, worst"] = cost.highest
        for name, value in self.breach.items():
            column[f"Breaches the {name}"] = chance(value)
        if self.head_off is not None:
            column["Takes the head off"] = chance(self.head_off)
        return column

    def text(self, exact: bool = False) -> str:
        self._check(exact)
        ours = self._column(exact)
        rows: list[Row] = list(ours.items())
        if self.standard:
            theirs = self.standard._column(exact)
            rows = [("", "MMCAMS", "Standard"), *((k, ours[k], theirs.get(k, "-")) for k in ours)]
        repeats = Counter(self.flights())
        heading = [line if n == 1 else f"{n} x {line}" for line, n in repeats.items()]
        chart = at_least_chart(
            self.mines or self.damage, "Mines" if self.mines else "Damage", exact
        )
        return "\n\n".join(["\n".join(self.notes + heading), chart, table(rows)])

    def __repr__(self) -> str:
        return self.text()


class MmcamsOdds(VolleyOdds):
    """Prints as a chart and a table, with the standard figures beside those of MMCAMS."""

    def __init__(self, attack: MmcamsAttack) -> None:
        declared = Declared(attack, must_hit=False)
        super().__init__(declared.rules, declared.shots, declared.notes)
        self._attack = attack

    @cached_property
    def standard(self) -> VolleyOdds | None:
        """The same launchers by standard BattleTech, one shot each, if they could fire."""
        attack = self._attack
        if attack.standard:
            return None
        flights = [attack.flights] if isinstance(attack.flights, str) else attack.flights
        flights = [_one_shot(flight, self._shots[index]) for index, flight in enumerate(flights)]
        try:
            return MmcamsOdds(replace(attack, flights=flights, standard=True))
        except SalvoError as error:
            self.notes.append(f"There is no standard figure: {error}")
            return None


def _one_shot(flight: str, shot: Shot) -> str:
    if shot.weapon.burst_columns:
        return flight
    name, *rest = flight.split(":")
    name = name if name.strip().isdecimal() else shot.weapon.family
    return ":".join([name, *(part for part in rest if part.strip()[:1].isalpha())])
