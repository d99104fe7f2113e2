"""What a mech file says, before any rules are applied to it."""

from typing import Final, final

# The fact that has a line about each line of the file that made no sense.
UNREAD: Final = "unread"


@final
class Blueprint:
    """Armour, rear armour and slots are by `Location`. `facts` holds the file's other keys."""

    def __init__(
        self,
        name: str,
        tons: int,
        walk: int,
        jump: int,
        heat_sinks: int,
        armour: list[int],
        rear: list[int],
        slots: list[list[str]],
        facts: dict[str, str],
        quirks: list[str],
    ) -> None:
        self.name = name
        self.tons = tons
        self.walk = walk
        self.jump = jump
        self.heat_sinks = heat_sinks
        self.armour = armour
        self.rear = rear
        self.slots = slots
        self.facts = facts
        self.quirks = quirks

    def fact(self, key: str) -> str:
        return self.facts.get(key, "")

    @property
    def kind(self) -> str:
        """Biped, Quad, Tripod, LAM or QuadVee."""
        return (self.fact("config").split() or ["Biped"])[0]

    @property
    def quad(self) -> bool:
        return self.kind.lower().startswith("quad")

    @property
    def clan(self) -> bool:
        base = self.fact("techbase").lower()
        return base.startswith("clan") or "clan chassis" in base

    def to_dict(self) -> dict[str, object]:
        return {
            "name": self.name,
            "tons": self.tons,
            "walk": self.walk,
            "jump": self.jump,
            "heat_sinks": self.heat_sinks,
            "armour": self.armour,
            "rear": self.rear,
            "slots": self.slots,
            "facts": self.facts,
            "quirks": self.quirks,
        }
