"""What is on a mech's record sheet, as plain data."""

from typing import Any, Final

from salvo.battletech.locations import Location
from salvo.battletech.mech import Mech
from salvo.battletech.parts import Bin, Mount, Role, Section
from salvo.battletech.speed import running_points, walking_points
from salvo.battletech.weapons import Weapon
from salvo.core.words import count
from salvo.mmcams.launchers import Launcher

# Asking an enum for its name is slow enough to show in the server's times.
_CODES: Final = [location.name for location in Location]


def summary(mech: Mech) -> dict[str, Any]:
    missiles: dict[str, int] = {}
    for bin_ in mech.bins:
        if isinstance(bin_.weapon, Launcher) or bin_.weapon.refit:
            name = bin_.weapon.ammunition
            missiles[name] = missiles.get(name, 0) + _shots(bin_)
    weapons = [mount.weapon for mount in mech.mounts]
    return {
        "name": mech.name,
        "kind": mech.blueprint.kind,
        "tons": mech.tons,
        "walk": walking_points(mech),
        "run": running_points(mech),
        "jump": mech.condition.jump,
        "armour": sum(section.armour + section.rear for section in mech.sections),
        "structure": sum(section.structure for section in mech.sections),
        "launchers": sorted(w.name for w in weapons if isinstance(w, Launcher) or w.refit),
        "missiles": dict(sorted(missiles.items())),
        "not_modelled": [entry.to_dict() for entry in mech.not_modelled],
        "quirks": mech.blueprint.quirks,
    }


def everything(mech: Mech, standard: bool) -> dict[str, Any]:
    """The summary, and everything on the sheet."""
    return {
        **summary(mech),
        "gunnery": mech.gunnery,
        "piloting": mech.piloting,
        "heat": mech.heat,
        "heat_this_turn": mech.heat_made + mech.heat_taken,
        "heat_sinks": mech.condition.shedding,
        "wounds": mech.wounds,
        "status": _status(mech),
        "destroyed": mech.fate.value if mech.fate else None,
        "locations": [_section_facts(section) for section in mech.sections],
        "weapons": [_weapon_facts(n, mount, standard) for n, mount in enumerate(mech.mounts, 1)],
        "bins": [_bin_facts(number, bin_) for number, bin_ in enumerate(mech.bins, 1)],
    }


def _status(mech: Mech) -> list[str]:
    beacons = [s.name for s in mech.sections if s.beacons | s.new_beacons and not s.lost]
    states = {
        f"destroyed: {mech.fate.value if mech.fate else ''}": mech.fate is not None,
        "shut down": mech.shut_down,
        "prone": mech.prone,
        count(mech.wounds, "wound"): mech.wounds > 0,
        "pilot unconscious": not mech.conscious and mech.fate is None,
        f"NARC beacon on the {', '.join(beacons)}": bool(beacons),
    }
    return [state for state, holds in states.items() if holds]


def _weapon_facts(number: int, mount: Mount, standard: bool) -> dict[str, Any]:
    weapon = mount.weapon
    notes = {
        "destroyed": mount.hit,
        "jammed": mount.jammed,
        "off": mount.switched_off,
        "fired": mount.fired and not weapon.ams,
        "Artemis": mount.artemis is not None and not mount.artemis.hit,
        "our extension": isinstance(weapon, Launcher) and weapon.extension,
        "standard rules": weapon.missile and not (standard or isinstance(weapon, Launcher)),
        "not modelled": not weapon.modelled,
        "no ammunition": weapon.modelled and not any(m.magazine.left() for m in mount.modes),
    }
    return {
        "number": number,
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


def _shots(bin_: Bin) -> int:
    return 0 if bin_.hit else bin_.shots


def _damage(weapon: Weapon) -> str:
    if weapon.ams or not weapon.modelled:
        return "-"
    if isinstance(weapon, Launcher):
        return f"{weapon.most_damage} max"
    points = "/".join(map(str, dict.fromkeys(weapon.damage)))
    return f"{weapon.rack} x {points}" if weapon.column else points


def _section_facts(section: Section) -> dict[str, Any]:
    return {
        "code": _CODES[section.location],
        "name": section.name,
        "armour": [section.armour, section.full_armour],
        "rear": [section.rear, section.full_rear] if section.torso else None,
        "structure": [section.structure, section.full_structure],
        "case": "CASE II" if section.case_ii else "CASE" if section.case else "",
        "slots": [
            {
                "slot": index + 1,
                "name": parts[0].name if len(parts) == 1 else " and ".join([p.name for p in parts]),
                "hit": bool(section.hits >> index & 1) and parts[0].role is not Role.FILLER,
            }
            for index, parts in enumerate(section.slots)
            if parts
        ],
    }


def _bin_facts(number: int, bin_: Bin) -> dict[str, Any]:
    return {
        "number": number,
        "name": bin_.name.removesuffix(" ammo"),
        "location": _CODES[bin_.location],
        "left": _shots(bin_),
        "full": bin_.full,
        "explodes_for": bin_.blast(),
    }
