"""The odds of BattleTech shots, as people and programs read them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property

from salvo.battletech import events
from salvo.battletech.damage.piloting import PILOTING_DAMAGE
from salvo.battletech.fire.announcing import shot_facts
from salvo.battletech.fire.antimissile import assign_defences
from salvo.battletech.fire.shots import Guidance, is_guided
from salvo.battletech.odds.aftermath import harm_to
from salvo.battletech.odds.shots import ShotOdds, field_strength
from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.turn.orders import RESOLVE
from salvo.core.chances import Chances, Harm
from salvo.core.distribution import Distribution
from salvo.core.table import TableDice
from salvo.core.wording import worded
from salvo.core.words import Json
from salvo.reports.odds import Row, TargetOdds, number, refuse_long_fractions, sample_note
from salvo.reports.text import at_least_chart, figure, percent, table

_FIGURES = (
    *("ammunition_tons", "damage_per_heat", "damage_per_ton", "damage_per_launcher_ton"),
    *("chance_of_20", "cleared"),
)


class MmcamsOdds(TargetOdds):
    """The odds of a battle's last few declared shots, each worked out when first asked for.

    It prints as a chart and a table, with any `standard` figures beside its own.
    """

    def __init__(
        self,
        battle: MechBattle,
        shots: int,
        notes: list[str],
        standard: Callable[[], MmcamsOdds | None] | None = None,
    ) -> None:
        assign_defences(battle.shots, battle.firing.ams_takes_one_flight)
        self._battle = battle
        self._shots = battle.shots[-shots:]
        self._odds = ShotOdds(battle.firing, self._shots, battle.shots[:-shots])
        self._aim = self._shots[0].aim
        self._standard = standard
        self.notes = notes

    @cached_property
    def standard(self) -> MmcamsOdds | None:
        """The same launchers by standard BattleTech, one shot each, if they could fire."""
        return self._standard and self._standard()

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
        """For an attack on a hex, the strength of the field that is left there."""
        battle = self._battle
        if self._aim.place is None:
            return None
        return field_strength(battle.firing, battle.shots, battle.mines_under(self._aim))

    @property
    def cleared(self) -> Fraction | None:
        """For an attack that clears mines, the chance that it does."""
        return self.mines.chance(0) if self.mines and self._aim.clearing else None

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

    def _find_harm(self) -> Chances[Harm] | None:
        target = self._aim.target
        return (
            harm_to(self._battle, target.number) if target and not target.design.on_paper else None
        )

    def _locations(self) -> dict[int, str]:
        rear, target = self._shots[0].table.rear, self._aim.target
        layouts = (
            [section.layout for section in target.sections if not section.lost] if target else []
        )
        return {x.index: f"{x.name} (rear)" if rear and x.torso else x.name for x in layouts}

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
        for shot, faced in zip(self._shots, self._odds.may_be_engaged(), strict=True):
            line = worded(events.DECLARED.wording, shot_facts(shot))
            if not shot.can_hit:
                line += " It can't hit: 2d6 doesn't go over 12."
            if shot.guidance is not Guidance.NONE:
                line += f" {shot.guidance.value}{' helps' if is_guided(shot.guidance) else ''}."
            lines.append(line + (" An AMS faces it." if faced else ""))
        return lines

    def dice_grid(self) -> list[Json]:
        from salvo.core.asking import dice_grid

        def act(dice: TableDice) -> None:
            self._battle.copy().apply(RESOLVE, dice)

        def name(flight: int, missile: int) -> str:
            weapon = self._shots[flight - 1].weapon
            return f"{weapon.name} #{missile}" if weapon.by_tube or missile > 1 else weapon.name

        return dice_grid(act, name)

    def to_dict(self, exact: bool = False) -> Json:
        self._check(exact)
        return {
            **{name: value.to_dict(exact) for name, value in self._quantities().items()},
            **{name: number(getattr(self, name), exact) for name in _FIGURES},
            **self._harm_dict(exact),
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
        return self._rows(quantities, exact)

    def _column(self, exact: bool) -> dict[str, object]:
        chance = str if exact else percent
        column: dict[str, object]
        if self.cleared is not None:
            column = {"Chance of clearing the mines": chance(self.cleared)}
        elif self.mines:
            column = {"Mean field in the target hex": figure(self.mines.mean, exact)}
        else:
            column = {
                "Mean damage": figure(self.damage.mean, exact),
                "Spread (standard deviation)": figure(self.damage.spread),
                "Most damage": self.damage.highest,
                f"Chance of {PILOTING_DAMAGE}+ damage": chance(self.chance_of_20),
                "Damage per heat": figure(self.damage_per_heat, exact),
                "Damage per ton of ammunition": figure(self.damage_per_ton, exact),
                "Damage per ton of launcher": figure(self.damage_per_launcher_ton, exact),
            }
        costs = {"Heat": self.heat, "Ammunition": self.ammunition}
        if any(shot.defences is not None for shot in self._shots):
            costs["Target's AMS shots"] = self.ams_ammunition
        for name, cost in costs.items():
            column[f"{name}, expected"] = figure(cost.mean, exact)
            column[f"{name}, worst"] = cost.highest
        return column | self._harm_column(exact)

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
        runs = self.runs or (self.standard.runs if self.standard else 0)
        figures = "\n".join(filter(None, [table(rows), sample_note(runs)]))
        parts = ["\n".join(self.notes + heading), "" if self._aim.clearing else chart, figures]
        return "\n\n".join(filter(None, parts))

    def __repr__(self) -> str:
        return self.text()
