"""Turns the text of a critical slot into the thing that it names."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Final, cast, final

from mypy_extensions import i64

from salvo.battletech.rules import BaseRules
from salvo.battletech.unit.parts import ROLES, Role
from salvo.battletech.unit.weapons import MeleeWeapon, Round, Weapon
from salvo.core.words import find, squash

if TYPE_CHECKING:
    from salvo.battletech.schema import EquipmentTables, WeaponRow

_MARKS: Final = re.compile(r"\((?:r|t|split|omnipod|armored)\)|:size:[\d.]*", re.IGNORECASE)
_TECH: Final = (("clan", True), ("cl", True), ("is", False))
_ONE_SHOT: Final = re.compile(r"(.+?)i?os")
_AMMUNITION: Final = re.compile(r"ammo|pods?$|(?<=narc)pods", re.IGNORECASE)
_HALF: Final = re.compile(r"\bhalf\b", re.IGNORECASE)
_SHOTS: Final = re.compile(r"\((\d{1,4})\)")
_ASIDES: Final = re.compile(r"\(clan\)|\bfull\b|\bhalf\b|\(\d+\)", re.IGNORECASE)
_SPECIAL_ROUNDS: Final = {
    "": Round.STANDARD,
    "artemiscapable": Round.ARTEMIS,
    "artemisvcapable": Round.ARTEMIS,
    "narccapable": Round.NARC,
    "thunder": Round.THUNDER,
}
# What marks an unknown name as a weapon, unless it is one of the things that serve a weapon.
_WEAPON_WORDS: Final = re.compile(
    r"laser|ppc|cannon|gauss|rifle|gun|flamer|mortar|launcher|missile|torpedo|[lsm]r[mt]\d|a?tm\d"
    r"|ac\d|narc|arrow|longtom|sniper|thumper|taser|tsemp|blade|saw|claw|mace|flail|whip|lance"
    r"|talons|drill|cutter|combine|backhoe|piledriver|wreckingball|welder|hatchet|sword"
)
_NOT_WEAPONS: Final = re.compile(r"ammo|array|capacitor|insulator|module|heatsink|sensor|fcs")
_MOST_REMEMBERED: Final = 20_000


@final
class Item:
    """What a slot holds. `note` is set when Salvo doesn't model all of it."""

    def __init__(self, name: str, role: Role, slots: i64 = 1, note: str | None = None) -> None:
        self.name = name
        self.role = role
        self.slots = slots
        self.note = note
        self.deals_damage = False
        self.weapon: Weapon | None = None
        self.melee: MeleeWeapon | None = None
        self.sheds: i64 = 0
        self.kind = Round.STANDARD
        self.shots: i64 = 0


@final
class Entry:
    """One item in a slot, with the marks that the file puts after its name."""

    def __init__(self, item: Item, rear: bool, armoured: bool) -> None:
        self.item = item
        self.rear = rear
        self.armoured = armoured


@final
class Catalogue:
    """Knows every weapon and piece of equipment. `refit` may replace a weapon as it is mounted."""

    def __init__(
        self,
        rules: BaseRules,
        tables: EquipmentTables,
        launchers: dict[str, WeaponRow],
        refit: Callable[[Weapon], Weapon],
    ) -> None:
        self.rules = rules
        self.tables = tables
        self._refit = refit
        self._rows: dict[tuple[bool, str], tuple[str, WeaponRow]] = {}
        self._weapons: dict[tuple[bool, str], Weapon] = {}
        self._items: dict[tuple[bool, str], Item] = {}
        self._entries: list[dict[str, list[Entry]]] = [{}, {}]
        for clan, rows in (
            (False, launchers),
            (False, tables["weapons"]),
            (True, tables["clan_weapons"]),
        ):
            for name, row in rows.items():
                for spelling in [name, *row.get("spellings", [])]:
                    self._rows[clan, squash(spelling)] = (name, row)
        for name, gear in tables["equipment"].items():
            role = find(gear["role"], ROLES, "equipment role")
            for clan in (False, True):
                slots = gear.get("slots", 1)
                slots = gear.get("clan_slots", slots) if clan else slots
                for spelling in [name, *gear.get("spellings", [])]:
                    item = Item(spelling if role is Role.FILLER else name, role, slots)
                    item.note, item.sheds = gear.get("note"), gear.get("sheds", 0)
                    self._items[clan, squash(spelling)] = item
        for name, melee in tables["melee"].items():
            item = Item(name, Role.MELEE, 12)
            item.melee = MeleeWeapon(melee)
            self._items[False, squash(name)] = self._items[True, squash(name)] = item

    def weapons(self) -> list[Weapon]:
        return list(dict.fromkeys([self._weapon(clan, key) for clan, key in self._rows]))

    def read(self, slot: str, clan_mech: bool) -> list[Entry]:
        """Return what a slot holds: nothing, one item, or for a superheavy two."""
        known = self._entries[1 if clan_mech else 0]
        entries = known.get(slot)
        if entries is None:
            if len(known) > _MOST_REMEMBERED:
                known.clear()
            entries = known[slot] = []
            for text in slot.split("|"):
                name = _MARKS.sub("", text).strip()
                if squash(name) not in ("", "empty"):
                    marks = text.lower()
                    item = self._item(name, clan_mech)
                    entries.append(Entry(item, "(r)" in marks, "(armored)" in marks))
        return entries

    def _item(self, name: str, clan_mech: bool) -> Item:
        readings = self._readings(squash(name), clan_mech)
        for reading in readings:
            item = self._items.get(reading) or self._weapon_item(reading[0], reading[1])
            if item is not None:
                self._items[reading] = item
                return item
        if _AMMUNITION.search(name):
            item = self._ammunition(name, clan_mech)
            if item is not None:
                return item
        item = Item(name, Role.OTHER, 1, "")
        key = squash(name)
        item.deals_damage = bool(_WEAPON_WORDS.search(key)) and not _NOT_WEAPONS.search(key)
        return item

    def _readings(self, key: str, clan_mech: bool) -> list[tuple[bool, str]]:
        """Every way to split a name into a technology and the rest, the likeliest first."""
        inner_sphere = self._rows.get((False, key))
        clan = clan_mech and not (inner_sphere and inner_sphere[1].get("plain_name"))
        readings = [(clan, key), (not clan, key)]
        for prefix, tech in _TECH:
            if key.startswith(prefix):
                readings += [(tech, key[len(prefix) :]), (not tech, key[len(prefix) :])]
        return readings

    def _weapon(self, clan: bool, key: str) -> Weapon:
        name, row = self._rows[clan, key]
        if (clan, name) not in self._weapons:
            self._weapons[clan, name] = self._refit(Weapon(name, row, clan, self.rules))
        return self._weapons[clan, name]

    def _weapon_item(self, clan: bool, key: str) -> Item | None:
        single = _ONE_SHOT.fullmatch(key)
        if (clan, key) in self._rows:
            weapon = self._weapon(clan, key)
            row = self._rows[clan, key][1]
        elif single and (clan, single[1]) in self._rows:
            name, row = self._rows[clan, single[1]]
            row = cast("WeaponRow", {**row, "one_shot": True, "refit": "", "modes": {}})
            # The single round adds half a ton, and the improved kind saves as much.
            tons = float(row.get("tons", 0.0))
            row["tons"] = max(0.25, tons - 0.5) if key.endswith("ios") else tons + 0.5
            weapon = Weapon(f"{name} (OS)", row, clan, self.rules)
        else:
            return None
        # The file was laid out for the standard weapon's slots, whatever replaces it.
        item = Item(weapon.title, Role.WEAPON, row["slots"], None if weapon.modelled else "")
        item.weapon, item.deals_damage = weapon, True
        return item

    def _ammunition(self, name: str, clan_mech: bool) -> Item | None:
        key = squash(_AMMUNITION.sub("", _ASIDES.sub("", name).strip()))
        readings = self._readings(key, clan_mech)
        # The weapon's name comes first, and is the longest name that fits.
        for cut in range(len(key)):
            for clan, text in readings:
                end = max(0, len(text) - cut)
                if (clan, text[:end]) in self._rows and not text[end : end + 1].isdigit():
                    weapon = self._weapon(clan, text[:end])
                    if weapon.per_ton:
                        return _bin_item(name, weapon, text[end:])
        return None


def _bin_item(name: str, weapon: Weapon, rest: str) -> Item:
    """`rest` is what follows the weapon's name: a mode such as `SRM`, then a special round."""
    rest = "cluster" if rest == "cl" else rest.removeprefix("ac")
    for mode in weapon.modes:
        if mode.mode and rest.startswith(squash(mode.mode)):
            weapon, rest = mode, rest[len(squash(mode.mode)) :]
            break
    item = Item(name, Role.AMMUNITION)
    item.weapon = weapon
    kind = _SPECIAL_ROUNDS.get(rest)
    if kind is not None and weapon.takes(kind):
        item.kind = kind
    elif weapon.modelled:
        item.note = "fired as standard rounds"
    counted = _SHOTS.search(name)
    item.shots = weapon.per_ton // 2 if _HALF.search(name) else weapon.per_ton
    if counted:
        item.shots = int(counted[1])
    return item
