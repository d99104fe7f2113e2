"""Builds a mech from what its file says."""

from collections.abc import Mapping
from typing import Final

from mypy_extensions import i64

from salvo.battletech.blueprint import Blueprint
from salvo.battletech.catalogue import Catalogue, Entry, Item
from salvo.battletech.loading import load_bins
from salvo.battletech.locations import BIPED_NAMES, INWARD, LOCATIONS, QUAD_NAMES, Location
from salvo.battletech.mech import Mech, Unmodelled
from salvo.battletech.parts import Bin, Mount, Part, Role, Section
from salvo.core.errors import InvalidError

HEAVIEST_ORDINARY: Final = 100

# Where in a row of [structure] each location's figure is.
_STRUCTURE_COLUMN: Final = [0, 1, 2, 2, 3, 3, 4, 4, 4]
_LEG_COLUMN: Final = 4
# For each line of a file, what it is called and the words that mark a kind which Salvo plays.
_ORDINARY: Final = {
    "armor": ("armour", ("standard", "ferro-fibrous", "industrial", "primitive", "patchwork")),
    "structure": ("structure", ("standard", "endo")),
    "myomer": ("myomer", ("standard", "masc")),
    "cockpit": ("cockpit", ("standard",)),
    "gyro": ("gyro", ("standard", "xl", "compact", "heavy duty", "heavy-duty")),
    "ejection": ("system", ()),
}


def assemble(
    blueprint: Blueprint, catalogue: Catalogue, loads: Mapping[str, str] | None = None
) -> Mech:
    """`loads` changes what bins hold: see `load_bins`."""
    mech = Mech(blueprint, catalogue.rules)
    _add_sections(mech, catalogue)
    _read_facts(mech, catalogue)
    _fill_slots(mech, catalogue)
    for mount in mech.mounts:
        if mount.weapon.ams:
            mech.ams.append(mount)
    _link_artemis(mech)
    load_bins(mech, loads or {})
    mech.assess()
    return mech


def _add_sections(mech: Mech, catalogue: Catalogue) -> None:
    blueprint = mech.blueprint
    structure = catalogue.tables["structure"].get(str(blueprint.tons))
    if structure is None:
        raise InvalidError(f"A mech can't weigh {blueprint.tons} tons. Give 10 to 200, in fives.")
    points = list(structure)
    without_case = blueprint.fact("clancaseoptedoutlocs").upper().replace(",", " ").split()
    names = QUAD_NAMES if mech.quad else BIPED_NAMES
    for index in range(len(blueprint.slots)):
        column = _STRUCTURE_COLUMN[index]
        column = _LEG_COLUMN if mech.quad and column == 3 else column
        armour, rear = blueprint.armour[index], blueprint.rear[index]
        leg = column == _LEG_COLUMN
        section = Section(LOCATIONS[index], names[index], armour, rear, points[column], leg)
        section.case = blueprint.clan and section.location.name not in without_case
        inward = INWARD[index]
        if inward is not None:
            section.inward = mech.section(inward)
        mech.sections.append(section)
    mech.section(Location.LT).arm = mech.section(Location.LA)
    mech.section(Location.RT).arm = mech.section(Location.RA)


def _read_facts(mech: Mech, catalogue: Catalogue) -> None:
    blueprint = mech.blueprint
    sinks = blueprint.fact("heat sinks").lower()
    mech.sink_sheds = 2 if "double" in sinks or "laser" in sinks else 1
    mech.full_shedding = mech.sink_sheds * blueprint.heat_sinks
    engine = blueprint.fact("engine").lower().replace(".", "").replace("-", " ")
    engines = catalogue.tables["engines"]
    row = engines["Fusion"]
    for name in engines:
        if name.lower() in engine:
            row = engines[name]
            break
    mech.moving_heat = list(row["heat"])
    mech.jump_heat_factor, mech.engine_leaks = row["jumping"], row["leaks"]
    if "duty" in blueprint.fact("gyro").lower():
        mech.gyro_hits_to_destroy = 3
    if blueprint.kind.lower() not in ("biped", "quad"):
        mech.unplayable = blueprint.kind
    elif blueprint.tons > HEAVIEST_ORDINARY:
        mech.unplayable = "superheavy"
    if mech.unplayable:
        _leave_out(mech, f"{mech.unplayable} chassis", False, "can't join a game")
    for key, (noun, ordinary) in _ORDINARY.items():
        for value in blueprint.fact(key).split(";"):
            lowered = value.lower()
            if value and not any(word in lowered for word in ordinary):
                name = value.partition("(")[0].strip()
                named = noun in lowered or key in lowered
                _leave_out(mech, name if named else f"{name} {noun}", False, "")


def _leave_out(mech: Mech, name: str, weapon: bool, note: str) -> None:
    for entry in mech.not_modelled:
        if entry.name == name:
            return
    mech.not_modelled.append(Unmodelled(name, "weapon" if weapon else "equipment", note))


class _Unfinished:
    """A part that has more slots to come."""

    def __init__(self, entry: Entry, part: Part, section: Section, wanted: i64) -> None:
        self.entry = entry
        self.part = part
        self.section = section
        self.wanted = wanted


def _fill_slots(mech: Mech, catalogue: Catalogue) -> None:
    clan = mech.blueprint.clan
    unfinished: list[_Unfinished] = []
    # Limbs first: a weapon that is split across two locations then ends in the inner one.
    for index in range(len(mech.sections) - 1, -1, -1):
        section = mech.sections[index]
        slots = [catalogue.read(text, clan) for text in mech.blueprint.slots[index]]
        for entries in slots:
            parts: list[Part] = []
            for entry in entries:
                parts.append(_part_for(mech, section, entry, slots, unfinished))
            if parts and _can_be_hit(parts[0].role):
                section.hittable |= 1 << i64(len(section.slots))
            section.slots.append(parts)
    for section in mech.sections:
        for parts in section.slots:
            for part in parts:
                _register(mech, section, part)
    mech.parts = list(dict.fromkeys(mech.parts))
    mech.mounts = [part for part in mech.parts if isinstance(part, Mount)]


def _can_be_hit(role: Role) -> bool:
    return role is not Role.FILLER and role is not Role.CASE and role is not Role.CASE_II


def _part_for(
    mech: Mech,
    section: Section,
    entry: Entry,
    slots: list[list[Entry]],
    unfinished: list[_Unfinished],
) -> Part:
    item = entry.item
    if item.role is Role.WEAPON and not item.slots:
        raise InvalidError(
            f"{mech.name} carries {item.name}, whose row in the rules file has no `slots`. "
            "Give that, so that one can be told from the next."
        )
    if entry.armoured:
        _leave_out(mech, "Armoured components", False, "")
    size = (item.slots + 1) // 2 if mech.tons > HEAVIEST_ORDINARY else item.slots
    if size > 1:
        for waiting in unfinished:
            if waiting.entry.item is item and _continues(waiting, section, entry, slots, size):
                waiting.wanted -= 1
                waiting.part.location = section.location
                if not waiting.wanted:
                    unfinished.remove(waiting)
                return waiting.part
    if item.note is not None:
        _leave_out(mech, item.name, item.deals_damage, item.note)
    if size > 1 and item.sheds > mech.sink_sheds:
        # Prototype doubles are counted among a mech's single sinks.
        mech.full_shedding += item.sheds - mech.sink_sheds
    part = _new_part(item, section.location, entry.rear)
    if size > 1:
        unfinished.append(_Unfinished(entry, part, section, size - 1))
    return part


def _continues(
    waiting: _Unfinished, section: Section, entry: Entry, slots: list[list[Entry]], size: i64
) -> bool:
    if waiting.section is section:
        return True
    if entry.item.role is not Role.WEAPON or waiting.section.inward is not section:
        return False
    # Whole weapons of the same kind next door are not the rest of this one.
    here = len([1 for entries in slots if entries and entries[0].item is entry.item])
    if here % int(size) == 0:
        return False
    waiting.section = section
    return True


def _new_part(item: Item, location: Location, rear: bool) -> Part:
    weapon = item.weapon
    if weapon is None:
        part = Part(item.name, item.role, location)
        part.sheds, part.melee = item.sheds, item.melee
        return part
    if item.role is Role.AMMUNITION:
        return Bin(weapon, item.kind, item.shots, location)
    return Mount(weapon, location, rear)


def _register(mech: Mech, section: Section, part: Part) -> None:
    role = part.role
    if role is Role.FILLER:
        return
    mech.parts.append(part)
    if isinstance(part, Bin):
        mech.bins.append(part)
    elif role is Role.CASE:
        section.case = True
    elif role is Role.CASE_II:
        section.case_ii = True
    elif role is Role.IMPROVED_JUMP_JET:
        mech.improved_jets = True


def _link_artemis(mech: Mech) -> None:
    """Each Artemis serves a launcher in its location; the head's may serve the centre torso's."""
    for part in mech.parts:
        if part.role is Role.ARTEMIS:
            free = [m for m in mech.mounts if m.weapon.guided and m.artemis is None]
            near = [m for m in free if m.location is part.location]
            near = near or [m for m in free if m.location is Location.CT]
            if near:
                near[0].artemis = part
