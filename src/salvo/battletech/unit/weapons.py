"""Weapons, as rows of the rules file."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from typing import TYPE_CHECKING, Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from salvo.battletech.rules import BaseRules, Column
from salvo.core.dice import Die, parse_die
from salvo.core.errors import InvalidError
from salvo.core.words import squash

if TYPE_CHECKING:
    from salvo.battletech.schema import MeleeRow, WeaponRow

BRACKETS: Final = ["short", "medium", "long"]
OUT_OF_RANGE: Final[i64] = 3


class Round(Enum):
    """What a bin of missiles is loaded with."""

    STANDARD = "standard"
    ARTEMIS = "Artemis"
    NARC = "Narc"
    THUNDER = "Thunder"


ROUNDS: Final = {kind.value: kind for kind in Round}


def _by_range(value: int | Sequence[int]) -> list[int]:
    return [value] * 3 if isinstance(value, int) else list(value)


class Weapon:
    """A weapon with one kind of ammunition or setting. `modes` holds it and its other kinds."""

    def __init__(self, name: str, row: WeaponRow, clan: bool, rules: BaseRules) -> None:
        self.row = row
        self.clan = clan
        self.family = name
        self.mode = row.get("mode", "")
        self.name = name
        # A setting that only adds heat fires the same rounds.
        rounds = "" if self.mode == "heat" else self.mode
        self.ammunition = f"{row.get('ammunition', name)} {rounds}".strip()
        self.heat: i64 = row.get("heat", 0)
        self.damage = _by_range(row.get("damage", 0))
        self.minimum_range: i64 = row.get("minimum_range", 0)
        self.ranges = list(row.get("ranges", [0, 0, 0]))
        self.short: i64 = self.ranges[0]
        self.medium: i64 = self.ranges[1]
        self.long: i64 = self.ranges[2]
        if self.ranges != sorted(self.ranges):
            raise InvalidError(f"The ranges of {name} must go up: short, medium, long.")
        self.slots: i64 = row["slots"]
        self.tons = float(row.get("tons", 0.0))
        self.column: Column | None = rules.column(row["rack"]) if "rack" in row else None
        self.rack: i64 = row.get("rack", 1)
        self.group: i64 = row.get("group", 0)
        self.to_hit = vec[i64](_by_range(row.get("to_hit", 0)))
        self.table_bonus = _by_range(row.get("table_bonus", 0))
        self.per_ton: i64 = row.get("per_ton", 0)
        self.most_damage: i64 = max(self.damage) * (self.column.most if self.column else 1)
        self.blast: i64 = row.get("blast", int(self.most_damage))
        self.explodes: i64 = row.get("explodes", 0)
        heats = row.get("heats", 0)
        self.heats: i64 = heats if isinstance(heats, int) else 0
        self.heat_dice: Die | None = parse_die(heats) if isinstance(heats, str) else None
        self.jams = row.get("jams", [0])
        # The most that it fires at once: shots for an autocannon, tubes for an MMCAMS launcher.
        self.rate: i64 = len(self.jams)
        self.by_tube = False  # each of those is a missile that is rolled alone
        self.burst_columns = [rules.column(shots) for shots in range(2, len(self.jams) + 1)]
        self.unjams = row.get("unjams", False)
        self.missile = row.get("missile", False)
        self.guided = row.get("guided", False)
        self.artemis = row.get("artemis", False)
        self.indirect = row.get("indirect", False)
        self.streak = row.get("streak", False)
        self.beacon = row.get("beacon", False)
        self.improved_beacon = row.get("improved_beacon", False)
        self.one_shot = row.get("one_shot", False)
        self.arms_late = row.get("arms_late", False)
        halved = self.arms_late and self.column is not None
        self.near_column = rules.column((self.rack + 1) // 2) if halved else self.column
        self.recoil = row.get("recoil", False)
        self.ams = row.get("ams", False)
        self.aimed = row.get("aimed", not self.missile)
        self.modelled = row.get("modelled", True)
        self.refit = row.get("refit", "")
        self.modes: list[Weapon] = [self]
        for mode, changes in row.get("modes", {}).items():
            changed = cast("WeaponRow", {**row, **changes, "mode": mode, "modes": {}})
            self.modes.append(Weapon(name, changed, clan, rules))

    @property
    def title(self) -> str:
        return f"Clan {self.name}" if self.clan else self.name

    def bracket(self, distance: i64) -> i64:
        """Return 0 for short range, 1 for medium, 2 for long, or `OUT_OF_RANGE`."""
        if distance <= self.medium:
            return 0 if distance <= self.short else 1
        return 2 if distance <= self.long else OUT_OF_RANGE

    def answers_to(self, squashed: str) -> bool:
        """Whether a user could mean this weapon by a name that has been through `squash`."""
        names = [self.name, self.title, self.family, self.ammunition, self.refit]
        names += self.row.get("spellings", [])
        return squashed in [squash(name) for name in names if name]

    def takes(self, kind: Round) -> bool:
        if kind is Round.THUNDER:
            return self.guided and self.indirect
        return kind is Round.STANDARD or self.guided

    def __repr__(self) -> str:
        return f"<{self.title}>"


@final
class MeleeWeapon:
    def __init__(self, row: MeleeRow) -> None:
        self.tons_per_point: i64 = row.get("tons_per_point", 0)
        self.plus: i64 = row.get("plus", 0)
        self.to_hit: i64 = row.get("to_hit", 0)
        self.punches = row.get("punches", False)
        self.needs_hand = row.get("needs_hand", not self.punches)
        self.unbalances = row.get("unbalances", False)
