"""What came of one powersuit attack."""

from collections import Counter

from salvo.core.table import TableDice
from salvo.core.words import Json, count, listing
from salvo.powersuit import events
from salvo.powersuit.damage import fate_of
from salvo.powersuit.rules import LIMBS, PowersuitRules
from salvo.powersuit.salvos import Attack, launched
from salvo.powersuit.suit import Suit
from salvo.reports.attack import Rolled, change
from salvo.reports.powersuit.odds import zone_of
from salvo.reports.powersuit.sheet import SuitSheet


class PowersuitResult(Rolled):
    """Prints as the log, what to mark, and the target's sheet. `before` is the target as it was."""

    def __init__(
        self, rules: PowersuitRules, before: Suit | None, attack: Attack, dice: TableDice, seed: int
    ) -> None:
        super().__init__(dice, seed)
        self._response = attack.response
        self._changes = _sheet_changes(before, attack.target) if before and attack.target else []
        self.salvos = [
            {key: getattr(salvo, key) for key in ("size", "attack", "defence", "shot_down", "hits")}
            for salvo in attack.salvos
        ]
        self.hits: int = sum(salvo.hits for salvo in attack.salvos)
        self.kills: int = sum(salvo.hits * salvo.kills for salvo in attack.salvos)
        self.zone = zone_of(rules, attack.response.counters, attack.distance)
        self.attacker = attack.attacker and SuitSheet(attack.attacker)
        self.target = attack.target and SuitSheet(attack.target)

    def to_mark(self) -> list[str]:
        """Say what to write on the paper sheets."""
        fired = count(sum(salvo["size"] for salvo in self.salvos), "missile")
        struck = Counter(e.facts["where"] for e in self.events if e.kind is events.STRUCK)
        where = ", ".join(f"{name} {hits}" for name, hits in struck.items())
        marks = [count(self.hits, "hit") + (f" for {self.kills}k ({where})" if where else "")]
        bursts = sum(event.kind is events.GUN_FIRED for event in self.events)
        spent = {
            "smoke pod": int(self._response.smoke),
            "counter-missile": launched(self._response.counters),
            "gun burst": bursts,
        }
        costs = [count(number, name) for name, number in spent.items() if number]
        marks += [*costs, "one action"] if costs else []
        lines = [f"Attacker: {fired} and one action.", f"Defender: {listing(marks)}."]
        lines += self._changes
        if self.zone:
            hexes = self.zone["distance"]
            place = "" if hexes is None else f" at {hexes} from the defender"
            lines.append(
                f"Map: a {self.zone['kills']}k Detonation Zone{place}, until the turn ends."
            )
        return lines

    def to_dict(self) -> Json:
        return {
            "hits": self.hits,
            "kills": self.kills,
            "salvos": self.salvos,
            "zone": self.zone,
            "to_mark": self.to_mark(),
            "attacker": self.attacker and self.attacker.to_dict(),
            "target": self.target and self.target.to_dict(),
            **super().to_dict(),
        }

    def __repr__(self) -> str:
        parts = [self.log_text(), "\n".join(["To mark", *(f"  {x}" for x in self.to_mark())])]
        if self.target:
            parts.append(self.target.text())
        return "\n\n".join([*parts, f"Seed {self.seed}."])


def _sheet_changes(before: Suit, after: Suit) -> list[str]:
    lines = []
    for limb, name in enumerate(LIMBS):
        marks = change("SP", before.sp[limb], after.sp[limb])
        marks += change("kills", before.kills[limb], after.kills[limb])
        if marks:
            lines.append(f"Its {name}: {', '.join(marks) if after.kills[limb] else 'destroyed'}.")
    fate = fate_of(after)
    return lines + ([f"{after.name} is out: {fate.value}."] if fate else [])
