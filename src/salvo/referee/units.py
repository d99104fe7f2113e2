"""Loads units as sheets, one at a time or by the folder."""

from collections.abc import Iterable, Iterator, Mapping

from salvo.battletech.loading import load_bins
from salvo.battletech.mech import Mech
from salvo.battletech.saving import copy_mech
from salvo.core.errors import InvalidError, SalvoError
from salvo.formats.files import Found, PathLike, Unreadable, each_file
from salvo.formats.rules import Rules, default_rules
from salvo.formats.units import SHELF, SUFFIXES, find_unit, read_unit
from salvo.powersuit.saving import copy_suit
from salvo.powersuit.suit import Suit
from salvo.referee.mech_sheet import MechSheet
from salvo.referee.suit_sheet import SuitSheet

Sheet = MechSheet | SuitSheet
UnitLike = PathLike | Sheet


def sheet_of(
    found: Found, rules: Rules, standard: bool = False, load: Mapping[str, str] | None = None
) -> Sheet:
    unit = read_unit(found, rules, standard, load)
    if isinstance(unit, Mech):
        return MechSheet(unit, found.name, standard)
    return SuitSheet(unit, found.name)


def load_unit(
    name: PathLike,
    rules: Rules | None = None,
    *,
    standard: bool = False,
    load: Mapping[str, str] | None = None,
) -> Sheet:
    """Read a unit from a file, from `ARCHIVE.zip/NAME`, or one of Salvo's own by name.

    A mech is refitted to MMCAMS unless `standard`. `load` changes what its bins hold, as in
    `{"LRM-20": "thunder"}`.
    """
    return sheet_of(find_unit(name), rules or default_rules(), standard, load)


def load_units(
    paths: Iterable[PathLike],
    rules: Rules | None = None,
    *,
    standard: bool = False,
    load: Mapping[str, str] | None = None,
    skipped: list[str] | None = None,
) -> Iterator[Sheet | Unreadable]:
    """Read files, folders and zip archives. The names of files of other kinds go in `skipped`."""
    for found in each_file(paths, SUFFIXES, SHELF, [] if skipped is None else skipped):
        try:
            yield sheet_of(found, rules or default_rules(), standard, load)
        except SalvoError as error:
            yield Unreadable(found.name, str(error))


def fresh_mech(
    unit: UnitLike, rules: Rules, standard: bool, load: Mapping[str, str] | None = None
) -> Mech:
    """Return a mech that can be played with, leaving any sheet that it came from as it is."""
    sheet = unit if isinstance(unit, Sheet) else load_unit(unit, rules, standard=standard)
    if not isinstance(sheet, MechSheet):
        raise InvalidError(f"{sheet.name} belongs to the powersuit game. Name a .mtf mech.")
    mech = copy_mech(sheet.mech, rules.catalogue(standard)) if sheet is unit else sheet.mech
    if load:
        load_bins(mech, load)
    return mech


def fresh_suit(unit: UnitLike, rules: Rules) -> Suit:
    sheet = unit if isinstance(unit, Sheet) else load_unit(unit, rules)
    if not isinstance(sheet, SuitSheet):
        raise InvalidError(f"{sheet.name} is a BattleTech mech. Name a .toml powersuit unit.")
    return copy_suit(sheet.suit, rules.powersuit)
