"""The rules in force: Salvo's defaults, with a user's changes laid over them."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, cast

from salvo.core.errors import InvalidError, SalvoError
from salvo.core.words import find, squash
from salvo.formats.files import DATA, Found, Kind, PathLike, read_bytes
from salvo.formats.shapes import checked
from salvo.formats.toml import read_toml

if TYPE_CHECKING:
    from salvo.battletech.fire.firing import Firing
    from salvo.battletech.unit.catalogue import Catalogue
    from salvo.formats.schema import RulesFile
    from salvo.mmcams.flight import Flights
    from salvo.mmcams.launchers import MmcamsRules
    from salvo.powersuit.rules import PowersuitRules

_FILES = ("rules.toml", "equipment.toml")
_EQUIPMENT_TABLES = ("weapons", "clan_weapons", "melee", "equipment", "engines", "structure")


@cache
def _defaults(file: str) -> dict[str, Any]:
    return tomllib.loads((DATA / file).read_text("utf-8"))


def default_text() -> str:
    """Return every setting with its default, as a commented rules file."""
    return "\n".join((DATA / file).read_text("utf-8") for file in _FILES)


class Rules:
    """One set of rules, which drives the referee, the odds and the simulator alike."""

    def __init__(self, tables: dict[str, Any]) -> None:
        # The equipment tables are long, and only mech files need them, so they may be absent.
        self._tables = tables
        self._catalogues: dict[bool, Catalogue] = {}

    @cached_property
    def tables(self) -> dict[str, Any]:
        """Every setting, defaults included."""
        if all(name in self._tables for name in _EQUIPMENT_TABLES):
            return self._tables
        return {**self._tables, **_defaults("equipment.toml")}

    @cached_property
    def mmcams(self) -> MmcamsRules:
        return self._flights.rules

    @cached_property
    def powersuit(self) -> PowersuitRules:
        from salvo.powersuit.rules import PowersuitRules

        return PowersuitRules(cast("RulesFile", self._tables))

    @cached_property
    def _flights(self) -> Flights:
        from salvo.mmcams.flight import Flights
        from salvo.mmcams.launchers import MmcamsRules

        return Flights(MmcamsRules(cast("RulesFile", self._tables)))

    def firing(self, standard: bool = False) -> Firing:
        """Return how weapons fire: by MMCAMS, unless `standard`."""
        if not standard:
            return self._flights
        from salvo.battletech.fire.firing import STANDARD_FIRING

        return STANDARD_FIRING

    def catalogue(self, standard: bool = False) -> Catalogue:
        """Return the equipment that mechs are built from: refitted to MMCAMS, unless `standard`."""
        from salvo.battletech.unit.catalogue import Catalogue

        if standard not in self._catalogues:
            rules, tables = self.mmcams, cast("RulesFile", self.tables)
            refit = (lambda weapon: weapon) if standard else rules.refit
            self._catalogues[standard] = Catalogue(rules.base, tables, rules.standard_rows, refit)
        return self._catalogues[standard]

    def changed(self, changes: Mapping[str, Any], source: str = "Rulings") -> Rules:
        """Return these rules with more changes, which are shaped like a rules file."""
        if not changes:
            return self
        from salvo.formats.schema import RulesFile

        equipment = any(squash(key) in map(squash, _EQUIPMENT_TABLES) for key in changes)
        absent = dict.fromkeys(_EQUIPMENT_TABLES)
        before = self.tables if equipment else absent | self._tables
        tables = checked(dict(changes), RulesFile, source, before)
        rules = Rules({key: table for key, table in tables.items() if table is not None})
        try:
            # Build them now, so that a fault is reported against its file.
            _ = rules.mmcams, rules.powersuit
            if equipment or "standardlaunchers" in map(squash, changes):
                rules.catalogue().weapons()
                _check_names(rules.tables)
        except SalvoError as error:
            raise InvalidError(f"{source}: {error}") from None
        return rules

    def with_file(self, path: PathLike | None) -> Rules:
        if path is None:
            return self
        found = Found(os.fspath(path), read_bytes(path))
        return self.changed(read_toml(found, Kind.RULES), found.name)

    def with_rulings(self, rulings: Iterable[str]) -> Rules:
        """Apply texts like `stand_in=literal` or `launchers.LRM-20.heat=5`."""
        rules = self
        for ruling in rulings:
            name, equals, text = ruling.partition("=")
            if not equals or not name.strip():
                raise InvalidError(
                    f"{ruling!r} isn't a ruling. Write NAME=VALUE, like narc=beacon."
                )
            change = parse_value(text)
            for key in reversed(name.split(".")):
                change = {key.strip().strip('"'): change}
            rules = rules.changed(change, f"Ruling {ruling}")
        return rules

    def differences(self) -> dict[str, Any]:
        """Return what differs from the defaults, shaped like a rules file."""
        return _differences(self.tables, default_rules().tables)

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules, (self._tables,)

    def __repr__(self) -> str:
        changes = self.differences()
        return f"<rules: {changes}>" if changes else "<default rules>"


def _check_names(tables: dict[str, Any]) -> None:
    """Refuse the rows that would load without a fault, and then never be used."""
    for row in tables["standard_launchers"].values():
        if row.get("refit"):
            find(row["refit"], tables["launchers"], "launcher")
    for key in tables["structure"]:
        if not key.isdecimal() or key.startswith("0"):
            raise InvalidError(f"[structure] can't have a row {key!r}. Name it by tons, like 55.")


def _differences(tables: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    found = {}
    for key, value in tables.items():
        old = defaults.get(key)
        if isinstance(value, dict) and isinstance(old, dict):
            if inner := _differences(value, old):
                found[key] = inner
        elif value != old:
            found[key] = value
    return found


def parse_value(text: str) -> Any:
    """Read a value typed on a command line: as TOML if it is that, and otherwise as text."""
    text = text.strip()
    try:
        return tomllib.loads(f"v = {text.lower() if text.isalpha() else text}")["v"]
    except (ValueError, RecursionError):
        return text


@cache
def default_rules() -> Rules:
    return Rules(_defaults("rules.toml"))


def load_rules(path: PathLike | None = None, **rulings: Any) -> Rules:
    """Return the default rules, changed by a rules file and then by rulings.

    >>> load_rules(stand_in="literal")
    <rules: {'stand_in': 'literal'}>
    """
    return default_rules().with_file(path).changed(rulings)
