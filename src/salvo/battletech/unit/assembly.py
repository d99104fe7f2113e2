"""Builds a mech's design from what its file says."""

from collections.abc import Iterable
from typing import Final

from mypy_extensions import i64

from salvo.battletech.locations import LOCATIONS, Location
from salvo.battletech.unit.blueprint import UNREAD, Blueprint
from salvo.battletech.unit.catalogue import Catalogue, Entry, Item
from salvo.battletech.unit.design import Design, Layout, Unmodelled
from salvo.battletech.unit.loading import Load, load_bins
from salvo.battletech.unit.parts import Bin, Mount, Part, Role
from salvo.core.errors import InvalidError
from salvo.core.words import count

HEAVIEST_ORDINARY: Final = 100

# Where in a row of [structure] each location's figure is.
_STRUCTURE_COLUMN: Final = [0, 1, 2, 2, 3, 3, 4, 4, 4]
_LEG_COLUMN: Final = 4
_DONOR_FACTS: Final = [f"{location.name} structure" for location in LOCATIONS]
# For each line of a file, what it is called and the words that mark a kind which Salvo plays.
_ORDINARY: Final = {
    "armor": ("armour", ("standard", "ferro-fibrous", "industrial", "primitive", "patchwork")),
    "structure": ("structure", ("standard", "endo")),
    "myomer": ("myomer", ("standard", "masc")),
    "cockpit": ("cockpit", ("standard",)),
    "gyro": ("gyro", ("standard", "xl", "compact", "heavy duty", "heavy-duty")),
    "ejection": ("system", ()),
}


def assemble(blueprint: Blueprint, catalogue: Catalogue, loads: Iterable[Load] = ()) -> Design:
    design = Design(blueprint, catalogue.rules, blueprint.quad)
    _add_layouts(design, catalogue)
    _read_facts(design, catalogue)
    _fill_slots(design, catalogue)
    _link_artemis(design)
    load_bins(design, loads)
    jets = len([part for part in design.parts if part.is_jet])
    if jets != blueprint.jump:
        _leave_out(design, f"Jump MP {blueprint.jump}", False, f"it has {count(jets, 'jump jet')}")
    for line in blueprint.fact(UNREAD).splitlines():
        design.not_modelled.append(Unmodelled(line, "equipment", ""))
    return design


def _structure(catalogue: Catalogue, tons: str) -> list[int]:
    row = catalogue.tables["structure"].get(tons)
    if row is None:
        raise InvalidError(f"A mech can't weigh {tons} tons. Give 10 to 200, in fives.")
    return row


def _add_layouts(design: Design, catalogue: Catalogue) -> None:
    blueprint = design.blueprint
    whole, clan = _structure(catalogue, str(blueprint.tons)), blueprint.clan
    without_case = blueprint.fact("clancaseoptedoutlocs").upper().replace(",", " ").split()
    for index in range(len(blueprint.slots)):
        column = _STRUCTURE_COLUMN[index]
        column = _LEG_COLUMN if design.quad and column == 3 else column
        # A FrankenMek takes some of its locations from mechs of other weights.
        donor = blueprint.fact(_DONOR_FACTS[index])
        structure = (_structure(catalogue, donor) if donor else whole)[column]
        layout = Layout(
            index, design.quad, blueprint.armour[index], blueprint.rear[index], structure
        )
        layout.case = clan and layout.location.name not in without_case
        design.layouts.append(layout)


def _sink_sheds(blueprint: Blueprint) -> i64:
    sinks = blueprint.fact("heat sinks").lower()
    return 2 if "double" in sinks or "laser" in sinks else 1


def _read_facts(design: Design, catalogue: Catalogue) -> None:
    blueprint = design.blueprint
    design.shedding = _sink_sheds(blueprint) * blueprint.heat_sinks
    design.laser_sinks = "laser" in blueprint.fact("heat sinks").lower()
    engine = blueprint.fact("engine").lower().replace(".", "").replace("-", " ")
    engines = catalogue.tables["engines"]
    row = engines["Fusion"]
    for name in engines:
        if name.lower() in engine:
            row = engines[name]
            break
    design.moving_heat = list(row["heat"])
    design.jump_heat_factor, design.engine_leaks = row["jumping"], row["leaks"]
    if "duty" in blueprint.fact("gyro").lower():
        design.gyro_hits_to_destroy = 3
    if blueprint.kind.lower() not in ("biped", "quad"):
        design.unplayable = blueprint.kind
    elif blueprint.tons > HEAVIEST_ORDINARY:
        design.unplayable = "superheavy"
    if design.unplayable:
        _leave_out(design, f"{design.unplayable} chassis", False, "can't join a game")
    for key, (noun, ordinary) in _ORDINARY.items():
        for value in blueprint.fact(key).split(";"):
            lowered = value.lower()
            if value and not any(word in lowered for word in ordinary):
                name = value.partition("(")[0].strip()
                named = noun in lowered or key in lowered
                _leave_out(design, name if named else f"{name} {noun}", False, "")


def _leave_out(design: Design, name: str, weapon: bool, note: str) -> None:
    for entry in design.not_modelled:
        if entry.name == name:
            return
    design.not_modelled.append(Unmodelled(name, "weapon" if weapon else "equipment", note))


class _Unfinished:
    """A part that has more slots to come."""

    def __init__(self, entry: Entry, part: Part, layout: Layout, wanted: i64) -> None:
        self.entry = entry
        self.part = part
        self.layout = layout
        self.wanted = wanted


def _fill_slots(design: Design, catalogue: Catalogue) -> None:
    clan = design.blueprint.clan
    unfinished: list[_Unfinished] = []
    # Limbs first: a weapon that is split across two locations then ends in the inner one.
    for index in range(len(design.layouts) - 1, -1, -1):
        layout = design.layouts[index]
        slots = [catalogue.read(text, clan) for text in design.blueprint.slots[index]]
        for entries in slots:
            parts: list[Part] = []
            for entry in entries:
                parts.append(_part_for(design, layout, entry, slots, unfinished))
                parts[-1].fill(layout.location, len(layout.slots))
            if parts and _can_be_hit(parts[0].role):
                role: int = parts[0].role
                layout.roles[role] |= 1 << i64(len(layout.slots))
                layout.hittable |= layout.roles[role]
            layout.slots.append(parts)
    for layout in design.layouts:
        for parts in layout.slots:
            for part in parts:
                _register(design, layout, part)
                layout.melee += [part] if part.melee else []
    design.parts = list(dict.fromkeys(design.parts))
    for part in design.parts:
        if isinstance(part, Mount):
            design.add_mount(part)


def _can_be_hit(role: Role) -> bool:
    return role is not Role.FILLER and role is not Role.CASE and role is not Role.CASE_II


def _part_for(
    design: Design,
    layout: Layout,
    entry: Entry,
    slots: list[list[Entry]],
    unfinished: list[_Unfinished],
) -> Part:
    item = entry.item
    if item.role is Role.WEAPON and not item.slots:
        raise InvalidError(
            f"{design.blueprint.name} carries {item.name}, whose row in the rules has no `slots`. "
            "Give that, so that one can be told from the next."
        )
    if entry.armoured:
        _leave_out(design, "Armoured components", False, "")
    size = (item.slots + 1) // 2 if design.tons > HEAVIEST_ORDINARY else item.slots
    if size > 1:
        for waiting in unfinished:
            if waiting.entry.item is item and _continues(waiting, layout, entry, slots, size):
                waiting.wanted -= 1
                if not waiting.wanted:
                    unfinished.remove(waiting)
                return waiting.part
    if item.note is not None:
        _leave_out(design, item.name, item.deals_damage, item.note)
    if size > 1 and item.sheds > 1:
        # Prototype doubles are counted among a mech's single sinks.
        design.shedding += max(0, item.sheds - _sink_sheds(design.blueprint))
    part = _new_part(item, layout.location, entry.rear)
    if size > 1:
        unfinished.append(_Unfinished(entry, part, layout, size - 1))
    return part


def _continues(
    waiting: _Unfinished, layout: Layout, entry: Entry, slots: list[list[Entry]], size: i64
) -> bool:
    if waiting.layout is layout:
        return True
    if entry.item.role is not Role.WEAPON or waiting.layout.inward != layout.index:
        return False
    # Whole weapons of the same kind next door are not the rest of this one.
    here = len([1 for entries in slots if entries and entries[0].item is entry.item])
    if here % int(size) == 0:
        return False
    waiting.layout = layout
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


def _register(design: Design, layout: Layout, part: Part) -> None:
    role = part.role
    if role is Role.FILLER:
        return
    design.parts.append(part)
    if isinstance(part, Bin):
        design.bins.append(part)
    elif role is Role.CASE:
        layout.case = True
    elif role is Role.CASE_II:
        layout.case_ii = True
    elif role is Role.IMPROVED_JUMP_JET:
        design.improved_jets = True


def _link_artemis(design: Design) -> None:
    """Each Artemis serves a launcher in its location; the head's may serve the centre torso's."""
    for part in design.parts:
        if part.role is Role.ARTEMIS:
            free = [m for m in design.mounts if m.weapon.guided and m.artemis is None]
            near = [m for m in free if m.location is part.location]
            near = near or [m for m in free if m.location is Location.CT]
            if near:
                near[0].artemis = part
