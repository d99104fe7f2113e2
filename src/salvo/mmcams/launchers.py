"""The MMCAMS launchers, and the refit that puts them in place of standard ones."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Final, cast, final

from mypy_extensions import i64

from salvo.battletech.rules import BaseRules, Column
from salvo.battletech.unit.weapons import Weapon
from salvo.core.errors import InvalidError
from salvo.core.words import find, squash, suggest

if TYPE_CHECKING:
    from salvo.battletech.schema import WeaponRow
    from salvo.mmcams.schema import KindRow, LauncherRow, MmcamsTables

MOST_TUBES: Final = 100

_AMS: Final = "Anti-Missile System"


class StandIn(Enum):
    CAPPED = "capped"
    LITERAL = "literal"
    COLUMN = "column"


@final
class Launcher(Weapon):
    """A weapon whose every tube fires one big missile. `rate` is its ready tubes."""

    def __init__(
        self, key: str, row: WeaponRow, figures: LauncherRow, clan: bool, rules: BaseRules
    ) -> None:
        super().__init__(key, row, clan, rules)
        self.figures = figures
        self.rate = figures["tubes"]
        self.name = key if self.beacon else f"{key}/{self.rate}"
        # Under `narc = "beacon"`, NARC keeps its name and fires the standard pod.
        self.by_tube = self.column is not None
        self.hits: Column = rules.column(figures["size"])
        self.points_per_hit: i64 = self.damage[0]
        self.extension = figures.get("extension", False)


def ready_tubes(row: LauncherRow, kind: KindRow) -> int:
    """M7: without a printed number, the nearest to the tons that its kind fires in a turn."""
    if "tubes" in row:
        return row["tubes"]
    return max(1, min(MOST_TUBES, int(row["per_ton"] * float(kind["tons_a_turn"]) + 0.5)))


@final
class MmcamsRules:
    def __init__(self, tables: MmcamsTables) -> None:
        self.base = BaseRules(tables)
        self.stand_in = StandIn(tables["stand_in"])
        self.ams_every_flight = tables["ams_flights"] == "every"
        self.harmless_narc = tables["narc"] == "beacon"
        self._tables = tables
        self.standard_rows = dict(tables["standard_launchers"])
        self._standard: dict[str, str] = {
            row.get("refit", ""): name for name, row in self.standard_rows.items()
        }
        self.launchers: dict[str, Launcher] = {}
        self._names: dict[str, Launcher] = {}
        for key in tables["launchers"]:
            if key not in self._standard:
                self._standard[key] = key
                self.standard_rows[key] = cast("WeaponRow", {**self._row(key), "refit": key})
            launcher = self.launchers[key] = self._launcher(key, None)
            self._names[squash(self._standard[key])] = launcher
            self._names[squash(f"{self._standard[key]}/{launcher.rate}")] = launcher
            self._names[squash(launcher.name)] = launcher
        self._names.update({squash(key): launcher for key, launcher in self.launchers.items()})
        self.ams = Weapon(_AMS, self.standard_rows[_AMS], False, self.base)
        self.clan_ams = Weapon(_AMS, self.standard_rows[_AMS], True, self.base)
        named = [find(name, self.launchers, "launcher") for name in tables["stand_ins"]]
        self.stand_ins = sorted(named, key=lambda launcher: -launcher.rack)

    def _row(self, key: str) -> WeaponRow:
        """Return a launcher's figures as those of a standard weapon."""
        figures = self._tables["launchers"][key]
        kind = find(figures["kind"], self._tables["launcher_kinds"], "kind of launcher")
        streak, beacon = figures.get("streak", False), figures.get("beacon", False)
        return {
            "heat": figures["heat"],
            "damage": kind["points_per_hit"],
            "rack": figures["size"],
            "group": 5 if kind["points_per_hit"] == 1 else kind["points_per_hit"],
            "minimum_range": figures.get("minimum_range", kind["minimum_range"]),
            "ranges": figures.get("ranges", kind["ranges"]),
            "slots": figures.get("slots", 0),
            "tons": figures.get("tons", 0.0),
            "per_ton": figures["per_ton"],
            "missile": True,
            "indirect": kind["indirect"],
            "streak": streak,
            "beacon": beacon,
            "guided": not (streak or beacon),
        }

    def _launcher(self, key: str, clan: Weapon | None) -> Launcher:
        figures = self._tables["launchers"][key].copy()
        kind = find(figures["kind"], self._tables["launcher_kinds"], "kind of launcher")
        figures["tubes"] = ready_tubes(figures, kind)
        row = self._row(key)
        if self.harmless_narc and figures.get("beacon") and self._standard[key] != key:
            row = self.standard_rows[self._standard[key]].copy()
            figures["tubes"] = 1
        row["spellings"] = [self._standard[key]]
        if clan is not None:
            row["minimum_range"], row["ranges"] = clan.minimum_range, clan.row["ranges"]
            row["slots"], row["tons"] = clan.slots, clan.tons
        return Launcher(key, row, figures, clan is not None, self.base)

    def refit(self, weapon: Weapon) -> Weapon:
        """M19: a standard launcher becomes the row of its size. A Clan one keeps its own bulk."""
        if not weapon.refit:
            return weapon
        key = find(weapon.refit, self.launchers, "launcher").family
        return self._launcher(key, weapon) if weapon.clan else self.launchers[key]

    def knows(self, name: str) -> bool:
        return name in self.launchers or squash(name.partition("/")[0]) in self._names

    def launcher(self, name: str) -> Launcher:
        """Understand `LRM-20/3`, `lrm20`, `LRM 20` and `streak-srm-2`."""
        if name in self.launchers:
            return self.launchers[name]
        launcher = self._names.get(squash(name)) or self._names.get(squash(name.partition("/")[0]))
        if launcher is None:
            raise InvalidError(f"There is no launcher {name!r}. {suggest(name, self.launchers)}")
        tubes = name.partition("/")[2].strip()
        if tubes and tubes != str(launcher.rate):
            some = tubes if tubes.isdecimal() else "1"
            raise InvalidError(
                f"There is no launcher {name!r}: it is the {launcher.name}. "
                f"To fire {some} of its tubes, write {launcher.family}:{some}."
            )
        return launcher

    def standard(self, launcher: Launcher) -> Weapon:
        """Return the standard launcher that this one replaces."""
        name = self._standard[launcher.family]
        return Weapon(name, self.standard_rows[name], False, self.base)

    def stand_in_for(self, launcher: Launcher, left: i64) -> Launcher | None:
        """M14: the largest launcher whose size number isn't above what a missile has left."""
        size = left // launcher.points_per_hit if self.stand_in is StandIn.COLUMN else left
        for substitute in self.stand_ins:
            if substitute.rack <= size:
                return substitute
        return None
