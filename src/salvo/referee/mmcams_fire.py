"""Fires one MMCAMS attack, and says what came of it."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

from salvo.battletech import events as base_events
from salvo.battletech.damage import PILOTING_DAMAGE
from salvo.battletech.piloting import HEAVY_DAMAGE
from salvo.battletech.rolls import purposes
from salvo.battletech.shots import Shot
from salvo.core.table import Ask, Rolls, TableDice
from salvo.core.words import count, listing
from salvo.formats.rules import default_rules
from salvo.mmcams import events
from salvo.mmcams.volley import fire_shot
from salvo.mmcams.wording import round_name
from salvo.referee.mmcams_declaring import Declared
from salvo.referee.report import Rolled, roll_out

if TYPE_CHECKING:
    from salvo.referee.mech_sheet import MechSheet
    from salvo.referee.mmcams_attack import MmcamsAttack


def fire(attack: MmcamsAttack, seed: int | None, rolls: Rolls, ask: Ask | None) -> MmcamsResult:
    def action(dice: TableDice) -> Declared:
        declared = Declared(attack, must_hit=True)
        for shot in declared.shots:
            fire_shot(dice, declared.rules, shot, declared.mines, declared.standard)
        return declared

    base = (attack.rules or default_rules()).mmcams.base
    return MmcamsResult(*roll_out(action, purposes(base, in_game=False), seed, rolls, ask))


class MmcamsResult(Rolled):
    """Prints as the log, what to mark, and the target's sheet."""

    def __init__(self, declared: Declared, dice: TableDice, seed: int) -> None:
        super().__init__(dice, seed)
        shots = self._shots = declared.shots
        self.notes = declared.notes
        self.damage: int = sum(shot.damage for shot in shots)
        self.heat: int = sum(shot.heat for shot in shots)
        self.missiles_spent: int = sum(shot.launched for shot in shots if shot.weapon.missile)
        self.ams_ammo_spent: int = sum(shot.ams_spent for shot in shots)
        self.minefields = declared.mines.by_name() if declared.mines else {}
        self.missiles = self._missiles()
        self.attacker: MechSheet | None = None
        self.target: MechSheet | None = None
        if declared.attacker or declared.target:
            from salvo.referee.mech_sheet import MechSheet

            if declared.attacker:
                self.attacker = MechSheet(declared.attacker, standard=declared.standard)
            if declared.target:
                declared.target.feel_damage()
                self.target = MechSheet(declared.target, standard=declared.standard)

    def _missiles(self) -> list[dict[str, Any]]:
        """One entry for each declared missile, or each weapon that fires by the standard rules."""
        entries: list[dict[str, Any]] = []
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

    @property
    def target_heat(self) -> int:
        return sum(event.facts["heat"] for event in self.events if event.kind in _TARGET_HEAT)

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
        return [*lines, f"Target: {listing(marks)}.", *self._owed()]

    def _owed(self) -> list[str]:
        """What the players still have to do."""
        hits = [event.facts for event in self.events if event.kind is base_events.LOCATED]
        lines = []
        if self.target is None:
            lines += [
                f"Roll for a critical hit through the armour of the {hit['where']}."
                for hit in hits
                if hit["through_armour"] and hit["damage"]
            ]
            wounds = sum(hit["where"] == "head" and hit["damage"] > 0 for hit in hits)
            if wounds:
                lines.append(f"The pilot takes {count(wounds, 'wound')}.")
        if any(event.kind is base_events.BEACON_LEFT for event in self.events):
            lines.append("The target carries a NARC beacon from next turn.")
        mech = self.target.mech if self.target else None
        if mech and mech.fate:
            return [*lines, f"The target is destroyed: {mech.fate.value}."]
        if mech and mech.must_fall:
            return [*lines, "The target falls when the phase ends."]
        reasons = list(mech.piloting_rolls) if mech else []
        if (mech.phase_damage if mech else self.damage) >= PILOTING_DAMAGE:
            reasons.append(HEAVY_DAMAGE)
        if reasons:
            lines.append(
                f"The target owes {count(len(reasons), 'piloting roll')}: {listing(reasons)}."
            )
        return lines

    def to_dict(self) -> dict[str, Any]:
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


_TARGET_HEAT = (
    events.AMS_ENGAGED,
    events.LASER_AMS_ENGAGED,
    base_events.AMS_FIRED,
    base_events.AMS_SHOT_DOWN,
    base_events.HEATED,
    base_events.HEAT_ROLLED,
)


def _entry(shot: Shot) -> dict[str, Any]:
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
