"""What came of one MMCAMS attack."""

from collections import Counter

from salvo.battletech import events as base_events
from salvo.battletech.damage.piloting import falls_outright, rolls_owed
from salvo.battletech.fire.announcing import round_name
from salvo.battletech.fire.shots import Shot
from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.unit.mech import Mech
from salvo.core.table import TableDice
from salvo.core.words import Json, count, listing
from salvo.mmcams import events
from salvo.reports.attack import Rolled, change
from salvo.reports.battletech.sheet import MechSheet


class MmcamsResult(Rolled):
    """Prints as the log, what to mark, and the target's sheet."""

    def __init__(
        self,
        before: MechBattle,
        after: MechBattle,
        shots: list[Shot],
        notes: list[str],
        standard: bool,
        dice: TableDice,
        seed: int,
    ) -> None:
        super().__init__(dice, seed)
        self._shots = shots
        self._before = before.mechs[1]
        attacker, self._after = after.mechs
        self.notes = notes
        self.damage: int = sum(shot.damage for shot in shots)
        self.heat: int = attacker.heat_made
        self.target_heat: int = self._after.heat_made + self._after.heat_taken
        self.missiles_spent: int = sum(shot.launched for shot in shots if shot.weapon.missile)
        self.ams_ammo_spent: int = sum(shot.ams_spent for shot in shots)
        self.minefields = after.mines.by_name() if after.mines else {}
        self.missiles = self._missiles()
        self._after.feel_damage()
        self.attacker, self.target = (
            None if mech.design.on_paper else MechSheet(mech, standard=standard)
            for mech in after.mechs
        )

    def _missiles(self) -> list[Json]:
        """One entry for each declared missile, or each weapon that fires by the standard rules."""
        entries: list[Json] = []
        shots = iter(self._shots)
        shot = self._shots[0]
        for event in self.events:
            kind, facts = event.kind, event.facts
            if kind is base_events.DECLARED:
                shot = next(shots)
            elif kind is events.MISSILE or kind is base_events.FIRED:
                entries.append(_entry(shot))
            elif kind is events.INTERCEPTED or kind is events.SHOT_DOWN:
                entries[-1].update(points_left=facts["left"], stand_in=facts["stand_in"])
            elif kind is base_events.HIT or kind is base_events.LOCKED:
                entries[-1].update(hit=True, launched=True)
            elif kind is base_events.LOCATED:
                entries[-1]["damage"] += facts["damage"]
                entries[-1]["locations"].append(facts["where"])
        return entries

    @property
    def locations(self) -> dict[str, int]:
        """The damage that landed on each location, before any passed inward."""
        marks: Counter[str] = Counter()
        for event in self.events:
            if event.kind is base_events.LOCATED and event.facts["damage"]:
                marks[event.facts["where"]] += event.facts["damage"]
        return dict(marks)

    def to_mark(self) -> list[str]:
        """Say what to write on the paper sheets."""
        spent: Counter[str] = Counter()
        for shot in self._shots:
            if shot.weapon.per_ton:
                spent[f"{shot.weapon.ammunition} {round_name(shot)}"] += shot.launched
        rounds = [count(number, name) for name, number in spent.items()]
        lines = [f"Attacker: {listing([f'{self.heat} heat', *rounds])}."]
        if self._shots[0].aim.place is not None:
            return lines + [
                f"Map: a field of {n} in {hex_}." for hex_, n in self.minefields.items()
            ]
        where = ", ".join(f"{name} {points}" for name, points in self.locations.items())
        marks = [f"{self.damage} damage" + (f" ({where})" if where else "")]
        if self.ams_ammo_spent:
            marks.append(count(self.ams_ammo_spent, "AMS shot"))
        if self.target_heat:
            marks.append(f"{self.target_heat} heat")
        lines.append(f"Target: {listing(marks)}.")
        return lines + _sheet_changes(self._before, self._after) + self._owed()

    def _owed(self) -> list[str]:
        """What the players still have to do."""
        mech, lines = self._after, []
        for event in self.events if mech.design.on_paper else []:
            hit = event.facts
            if event.kind is base_events.LOCATED and hit["through_armour"] and hit["damage"]:
                lines.append(f"Roll for a critical hit through the armour of the {hit['where']}.")
        if wounds := mech.wounds - self._before.wounds:
            knocked_out = ", and is knocked out" if mech.knocked_out_this_turn else ""
            lines.append(f"The pilot takes {count(wounds, 'wound')}{knocked_out}.")
        if any(section.new_beacons for section in mech.sections):
            lines.append("The target carries a NARC beacon from next turn.")
        if mech.fate:
            lines.append(f"The target is destroyed: {mech.fate.value}.")
        elif falls_outright(mech):
            lines.append("The target falls when the phase ends.")
        elif reasons := rolls_owed(mech):
            owed = count(len(reasons), "piloting roll")
            lines.append(f"The target owes {owed}: {listing(reasons)}.")
        return lines

    def to_dict(self) -> Json:
        return {
            "damage": self.damage,
            "heat": self.heat,
            "missiles_spent": self.missiles_spent,
            "ams_ammo_spent": self.ams_ammo_spent,
            "target_heat": self.target_heat,
            "missiles": self.missiles,
            "locations": self.locations,
            "minefields": self.minefields,
            "to_mark": self.to_mark(),
            "notes": self.notes,
            "attacker": self.attacker and self.attacker.to_dict(),
            "target": self.target and self.target.to_dict(),
            **super().to_dict(),
        }

    def __repr__(self) -> str:
        marks = "\n".join(["To mark", *(f"  {line}" for line in self.to_mark())])
        parts = ["\n".join([*self.notes, self.log_text()]), marks]
        if self.target:
            parts.append(self.target.text(slots=False))
        return "\n\n".join([*parts, f"Seed {self.seed}."])


def _sheet_changes(before: Mech, after: Mech) -> list[str]:
    lines = []
    for old, new in zip(before.sections, after.sections, strict=True):
        marks = change("armour", old.armour, new.armour) + change("rear armour", old.rear, new.rear)
        marks += change("structure", old.structure, new.structure)
        marks += [
            f"slot {index + 1} hit ({listing(part.name for part in parts)})"
            for index, parts in enumerate(new.layout.slots)
            if (new.hits & ~old.hits) >> index & 1
        ]
        if marks:
            lines.append(f"Its {new.layout.name}: {'destroyed' if new.lost else ', '.join(marks)}.")
    return lines


def _entry(shot: Shot) -> Json:
    return {
        "launcher": shot.weapon.name,
        "to_hit": shot.needed,
        "launched": not shot.weapon.streak,
        "hit": False,
        "damage": 0,
        "locations": [],
        "points_left": None,
        "stand_in": None,
    }
