"""What is on a mech's record sheet, as plain data."""

from typing import Final

from salvo.battletech.fire.obstacles import is_loaded
from salvo.battletech.locations import Location
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.parts import Bin, Mount, Role
from salvo.battletech.unit.sections import Section, is_hit
from salvo.battletech.unit.speed import running_points, walking_points
from salvo.battletech.unit.weapons import Weapon
from salvo.core.words import Json, count
from salvo.mmcams.launchers import Launcher

# Asking an enum for its name is slow enough to show in the server's times.
_CODES: Final = [location.name for location in Location]


def summary(mech: Mech) -> Json:
    missiles: dict[str, int] = {}
    for bin_ in mech.design.bins:
        if isinstance(bin_.weapon, Launcher) or bin_.weapon.refit:
            name = bin_.weapon.ammunition
            missiles[name] = missiles.get(name, 0) + _shots(mech, bin_)
    weapons = [mount.weapon for mount in mech.design.mounts]
    return {
        "name": mech.name,
        "kind": mech.design.blueprint.kind,
        "tons": mech.design.tons,
        "walk": walking_points(mech),
        "run": running_points(mech),
        "jump": mech.condition.jump,
        "armour": sum(section.armour + section.rear for section in mech.sections),
        "structure": sum(section.structure for section in mech.sections),
        "launchers": sorted(w.name for w in weapons if isinstance(w, Launcher) or w.refit),
        "missiles": dict(sorted(missiles.items())),
        "not_modelled": [entry.to_dict() for entry in mech.design.not_modelled],
        "quirks": mech.design.blueprint.quirks,
    }


def everything(mech: Mech, standard: bool) -> Json:
    """The summary, and everything on the sheet."""
    return {
        **summary(mech),
        "gunnery": mech.gunnery,
        "piloting": mech.piloting,
        "heat": mech.heat,
        "heat_this_turn": mech.heat_made + mech.heat_taken,
        "heat_sinks": mech.condition.shedding,
        "wounds": mech.wounds,
        "status": status(mech),
        "destroyed": mech.fate.value if mech.fate else None,
        "locations": [_section_facts(section) for section in mech.sections],
        "weapons": [_weapon_facts(mech, mount, standard) for mount in mech.design.mounts],
        "bins": [_bin_facts(mech, bin_) for bin_ in mech.design.bins],
    }


def status(mech: Mech) -> list[str]:
    beacons = [s.layout.name for s in mech.sections if s.beacons | s.new_beacons and not s.lost]
    states = {
        f"destroyed: {mech.fate.value if mech.fate else ''}": mech.fate is not None,
        "shut down": mech.shut_down,
        "prone": mech.prone,
        count(mech.wounds, "wound"): mech.wounds > 0,
        "pilot unconscious": not mech.conscious and mech.fate is None,
        f"NARC beacon on the {', '.join(beacons)}": bool(beacons),
    }
    return [state for state, holds in states.items() if holds]


def _weapon_facts(mech: Mech, mount: Mount, standard: bool) -> Json:
    weapon = mount.weapon
    notes = {
        "destroyed": is_hit(mech.sections, mount),
        "jammed": mech.jammed & mount.bit != 0,
        "off": mech.switched_off & mount.bit != 0,
        "fired": mech.fired & mount.bit != 0 and not weapon.ams,
        "Artemis": mount.artemis is not None and not is_hit(mech.sections, mount.artemis),
        "our extension": isinstance(weapon, Launcher) and weapon.extension,
        "standard rules": weapon.missile and not (standard or isinstance(weapon, Launcher)),
        "not modelled": not weapon.modelled,
        "no ammunition": weapon.modelled and not is_loaded(mech, mount),
    }
    return {
        "number": mount.number + 1,
        "name": mount.name,
        "location": _CODES[mount.location] + (" rear" if mount.rear else ""),
        "heat": weapon.heat,
        "damage": _damage(weapon),
        "rate": weapon.rate,
        "minimum_range": weapon.minimum_range,
        "ranges": weapon.ranges,
        "column": weapon.rack if weapon.column and not isinstance(weapon, Launcher) else None,
        "missile": weapon.missile,
        "ams": weapon.ams,
        "modes": [mode.name for mode in mount.modes],
        "notes": [note for note, holds in notes.items() if holds],
    }


def _shots(mech: Mech, bin_: Bin) -> int:
    return 0 if is_hit(mech.sections, bin_) else mech.rounds[bin_.number]


def _damage(weapon: Weapon) -> str:
    if weapon.ams or not weapon.modelled:
        return "-"
    if isinstance(weapon, Launcher):
        return f"{weapon.most_damage} max"
    points = "/".join(map(str, dict.fromkeys(weapon.damage)))
    return f"{weapon.rack} x {points}" if weapon.column else points


def _section_facts(section: Section) -> Json:
    layout = section.layout
    return {
        "code": _CODES[layout.location],
        "name": layout.name,
        "armour": [section.armour, layout.armour],
        "rear": [section.rear, layout.rear] if layout.torso else None,
        "structure": [section.structure, layout.structure],
        "case": "CASE II" if layout.case_ii else "CASE" if layout.case else "",
        "slots": [
            {
                "slot": index + 1,
                "name": parts[0].name if len(parts) == 1 else " and ".join([p.name for p in parts]),
                "hit": bool(section.hits >> index & 1) and parts[0].role is not Role.FILLER,
            }
            for index, parts in enumerate(layout.slots)
            if parts
        ],
    }


def _bin_facts(mech: Mech, bin_: Bin) -> Json:
    return {
        "number": bin_.number + 1,
        "name": bin_.name.removesuffix(" ammo"),
        "location": _CODES[bin_.location],
        "left": _shots(mech, bin_),
        "full": bin_.full,
        "explodes_for": mech.blast(bin_),
    }
