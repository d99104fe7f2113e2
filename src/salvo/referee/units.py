"""Loads units as sheets, one at a time or by the folder."""

from collections.abc import Iterable, Iterator, Mapping

from salvo.battletech.unit.assembly import assemble
from salvo.battletech.unit.catalogue import Catalogue
from salvo.battletech.unit.loading import Load, loads_of
from salvo.battletech.unit.mech import Mech
from salvo.core.errors import InvalidError, SalvoError
from salvo.formats.files import Found, PathLike, Unreadable, each_file
from salvo.formats.rules import Rules, default_rules
from salvo.formats.units import SHELF, SUFFIXES, find_unit, read_unit
from salvo.powersuit.suit import Suit
from salvo.reports.battletech.sheet import MechSheet
from salvo.reports.powersuit.sheet import SuitSheet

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
    mech = sheet.mech.copy()
    if sheet is unit or load:
        reload(mech, rules.catalogue(standard), (load or {}).items())
    mech.begin_turn()
    mech.phase_damage, mech.piloting_rolls, mech.must_fall = 0, [], False
    return mech


def reload(mech: Mech, catalogue: Catalogue, loads: Iterable[Load]) -> None:
    """Build a mech anew from a catalogue, with these changes to what its bins hold."""
    mech.refit(assemble(mech.design.blueprint, catalogue, [*loads_of(mech.design), *loads]))


def fresh_suit(unit: UnitLike, rules: Rules) -> Suit:
    sheet = unit if isinstance(unit, Sheet) else load_unit(unit, rules)
    if not isinstance(sheet, SuitSheet):
        raise InvalidError(f"{sheet.name} is a BattleTech mech. Name a .toml powersuit unit.")
    return sheet.suit.under(rules.powersuit)
