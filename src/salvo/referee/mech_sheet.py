"""A mech's record sheet, as text and as data."""

from collections import Counter
from typing import Any

from salvo.battletech.mech import Mech
from salvo.battletech.parts import Bin, Mount, Role, Section
from salvo.battletech.speed import running_points, walking_points
from salvo.battletech.weapons import Weapon
from salvo.core.text import table
from salvo.core.words import count
from salvo.mmcams.launchers import Launcher


class MechSheet:
    """Prints as the record sheet. Pass it as an `attacker` or a `target`."""

    def __init__(self, mech: Mech, file: str = "", standard: bool = False) -> None:
        self.mech = mech
        self.file = file
        self.standard = standard
        self.name = mech.name

    def summary(self) -> dict[str, Any]:
        mech = self.mech
        missiles: Counter[str] = Counter()
        for bin_ in mech.bins:
            if isinstance(bin_.weapon, Launcher) or bin_.weapon.refit:
                missiles[bin_.weapon.ammunition] += _shots(bin_)
        weapons = [mount.weapon for mount in mech.mounts]
        return {
            "file": self.file,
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

    def to_dict(self) -> dict[str, Any]:
        """The summary, and everything on the sheet."""
        mech = self.mech
        return {
            **self.summary(),
            "gunnery": mech.gunnery,
            "piloting": mech.piloting,
            "heat": mech.heat,
            "heat_this_turn": mech.heat_made + mech.heat_taken,
            "heat_sinks": mech.condition.shedding,
            "wounds": mech.wounds,
            "status": self.status(),
            "destroyed": mech.fate.value if mech.fate else None,
            "locations": [_section_facts(section) for section in mech.sections],
            "weapons": [self._weapon_facts(n, mount) for n, mount in enumerate(mech.mounts, 1)],
            "bins": [_bin_facts(number, bin_) for number, bin_ in enumerate(mech.bins, 1)],
        }

    def status(self) -> list[str]:
        mech = self.mech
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

    def _weapon_facts(self, number: int, mount: Mount) -> dict[str, Any]:
        weapon = mount.weapon
        notes = {
            "destroyed": mount.hit,
            "jammed": mount.jammed,
            "off": mount.switched_off,
            "fired": mount.fired and not weapon.ams,
            "Artemis": mount.artemis is not None and not mount.artemis.hit,
            "our extension": isinstance(weapon, Launcher) and weapon.extension,
            "standard rules": weapon.missile
            and not (self.standard or isinstance(weapon, Launcher)),
            "not modelled": not weapon.modelled,
            "no ammunition": weapon.modelled and not any(m.magazine.left() for m in mount.modes),
        }
        return {
            "number": number,
            "name": mount.name,
            "location": mount.location.name + (" rear" if mount.rear else ""),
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

    def text(self, slots: bool = True) -> str:
        """Return the sheet. Without `slots`, only the critical slots that are hit are listed."""
        facts, mech = self.to_dict(), self.mech
        kind = f"{mech.blueprint.fact('techbase')} {mech.blueprint.kind}".strip()
        rules = "standard missiles" if self.standard else "MMCAMS"
        lines = [
            f"{mech.name}: {mech.tons} tons, {kind}, {rules}",
            f"Walk {facts['walk']}, run {facts['run']}, jump {facts['jump']}. "
            f"Gunnery {mech.gunnery}, piloting {mech.piloting}. "
            f"Heat {mech.heat}; sinks shed {facts['heat_sinks']}.",
        ]
        if facts["status"]:
            lines.append(f"Status: {'; '.join(facts['status'])}.")
        parts = ["\n".join(lines), _locations_table(facts["locations"])]
        if facts["weapons"]:
            parts.append(_weapons_table(facts["weapons"]))
        if facts["bins"]:
            parts.append(_bins_table(facts["bins"]))
        parts += filter(None, [_slot_lines(facts["locations"], slots), self._left_out()])
        return "\n\n".join(parts)

    def _left_out(self) -> str:
        lines = [
            f"{label}: {', '.join(names)}."
            for label, names in (
                ("Weapons not modelled", self._unmodelled("weapon")),
                ("Equipment not modelled", self._unmodelled("equipment")),
                ("Quirks, an optional rule that isn't played", self.mech.blueprint.quirks),
            )
            if names
        ]
        return "\n".join(lines)

    def _unmodelled(self, kind: str) -> list[str]:
        return [repr(entry) for entry in self.mech.not_modelled if entry.kind == kind]

    def __repr__(self) -> str:
        return self.text()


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
        "code": section.location.name,
        "name": section.name,
        "armour": [section.armour, section.full_armour],
        "rear": [section.rear, section.full_rear] if section.torso else None,
        "structure": [section.structure, section.full_structure],
        "case": "CASE II" if section.case_ii else "CASE" if section.case else "",
        "slots": [
            {
                "slot": index + 1,
                "name": " and ".join(part.name for part in parts),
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
        "location": bin_.location.name,
        "left": _shots(bin_),
        "full": bin_.full,
        "explodes_for": bin_.blast(),
    }


def _of(pair: list[int] | None) -> str:
    return "" if pair is None else str(pair[0]) if pair[0] == pair[1] else f"{pair[0]}/{pair[1]}"


def _locations_table(locations: list[dict[str, Any]]) -> str:
    rows = [
        (
            f"{place['code']} {place['name']}",
            *(_of(place[layer]) for layer in ("armour", "rear", "structure")),
            place["case"] if place["structure"][0] else "destroyed",
        )
        for place in locations
    ]
    return table([("Location", "Armour", "Rear", "Structure", ""), *rows], left=(0, 4))


def _weapons_table(weapons: list[dict[str, Any]]) -> str:
    rows = [
        (
            *(weapon[key] for key in ("number", "name", "location", "heat", "damage")),
            weapon["minimum_range"] or "",
            "/".join(map(str, weapon["ranges"])) if any(weapon["ranges"]) else "",
            ", ".join(weapon["notes"]),
        )
        for weapon in weapons
    ]
    heads = ("#", "Weapon", "In", "Heat", "Damage", "Min", "Ranges", "")
    return table([heads, *rows], left=(1, 2, 7))


def _bins_table(bins: list[dict[str, Any]]) -> str:
    rows = [
        (b["number"], b["name"], b["location"], _of([b["left"], b["full"]]), b["explodes_for"])
        for b in bins
    ]
    return table([("#", "Ammunition", "In", "Rounds", "Explodes for"), *rows], left=(1, 2))


def _slot_lines(locations: list[dict[str, Any]], every: bool) -> str:
    lines = []
    for place in locations:
        if not place["structure"][0]:
            continue
        runs: list[list[Any]] = []
        for slot in place["slots"]:
            if not (every or slot["hit"]):
                continue
            name = slot["name"] + (" (HIT)" if slot["hit"] and every else "")
            if runs and runs[-1][2] == name and runs[-1][1] == slot["slot"] - 1:
                runs[-1][1] += 1
            else:
                runs.append([slot["slot"], slot["slot"], name])
        spans = [f"{a}-{b} {name}" if b > a else f"{a} {name}" for a, b, name in runs]
        if spans:
            lines.append(f"  {place['code']}: {', '.join(spans)}")
    return "\n".join(["Critical slots" if every else "Critical hits", *lines]) if lines else ""
