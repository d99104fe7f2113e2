"""Reads units: mechs from .mtf files, and the powersuit game's units from TOML."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from salvo.battletech.unit.assembly import assemble
from salvo.battletech.unit.mech import Mech
from salvo.core.errors import InvalidError, SalvoError
from salvo.formats.files import Found, Kind, PathLike, megamek_text, one_file, other_format
from salvo.formats.mtf import parse_mtf
from salvo.formats.rules import Rules
from salvo.formats.shapes import checked
from salvo.formats.toml import read_toml
from salvo.powersuit.suit import Suit, SuitDesign

SUFFIXES = (".mtf", ".toml")
SHELF = "units"


def read_unit(
    found: Found, rules: Rules, standard: bool = False, loads: Mapping[str, str] | None = None
) -> Mech | Suit:
    data = found.contents()
    if found.name.lower().endswith(".toml"):
        return build_suit(read_toml(found, Kind.UNIT), rules, found.name)
    try:
        blueprint = parse_mtf(megamek_text(data, found.name), found.name)
    except SalvoError as error:
        raise other_format(found.name, Kind.UNIT) or error from None
    try:
        return Mech(assemble(blueprint, rules.catalogue(standard), (loads or {}).items()))
    except SalvoError as error:
        raise InvalidError(f"{found.name}: {error}") from None


def build_suit(tables: dict[str, Any], rules: Rules, name: str) -> Suit:
    from salvo.powersuit.schema import SuitFile

    design = checked(tables, SuitFile, name)
    try:
        return Suit(SuitDesign(design, rules.powersuit))
    except SalvoError as error:
        raise InvalidError(f"{name}: {error}") from None


def find_unit(name: PathLike) -> Found:
    return one_file(name, SUFFIXES, SHELF)
