"""A mech's record sheet, as players read it."""

from typing import Any

from salvo.battletech.unit.mech import Mech
from salvo.core.words import Json
from salvo.reports.battletech import facts as mech_facts
from salvo.reports.text import table


class MechSheet:
    """Prints as the record sheet. Pass it as an `attacker` or a `target`."""

    def __init__(self, mech: Mech, file: str = "", standard: bool = False) -> None:
        self.mech = mech
        self.file = file
        self.standard = standard
        self.name = mech.name

    def summary(self) -> Json:
        return {"file": self.file, **mech_facts.summary(self.mech)}

    def to_dict(self) -> Json:
        """The summary, and everything on the sheet."""
        return {"file": self.file, **mech_facts.everything(self.mech, self.standard)}

    def text(self, slots: bool = True) -> str:
        """Return the sheet. Without `slots`, only the critical slots that are hit are listed."""
        facts, mech = self.to_dict(), self.mech
        kind = f"{mech.design.blueprint.fact('techbase')} {mech.design.blueprint.kind}".strip()
        rules = "standard missiles" if self.standard else "MMCAMS"
        lines = [
            f"{mech.name}: {mech.design.tons} tons, {kind}, {rules}",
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
                ("Quirks, an optional rule that isn't played", self.mech.design.blueprint.quirks),
            )
            if names
        ]
        return "\n".join(lines)

    def _unmodelled(self, kind: str) -> list[str]:
        return [repr(entry) for entry in self.mech.design.not_modelled if entry.kind == kind]

    def __repr__(self) -> str:
        return self.text()


def _of(pair: list[int] | None) -> str:
    return "" if pair is None else str(pair[0]) if pair[0] == pair[1] else f"{pair[0]}/{pair[1]}"


def _locations_table(locations: list[Json]) -> str:
    rows = [
        (
            f"{place['code']} {place['name']}",
            *(_of(place[layer]) for layer in ("armour", "rear", "structure")),
            place["case"] if place["structure"][0] else "destroyed",
        )
        for place in locations
    ]
    return table([("Location", "Armour", "Rear", "Structure", ""), *rows], left=(0, 4))


def _weapons_table(weapons: list[Json]) -> str:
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


def _bins_table(bins: list[Json]) -> str:
    rows = [
        (b["number"], b["name"], b["location"], _of([b["left"], b["full"]]), b["explodes_for"])
        for b in bins
    ]
    return table([("#", "Ammunition", "In", "Rounds", "Explodes for"), *rows], left=(1, 2))


def _slot_lines(locations: list[Json], every: bool) -> str:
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
