"""What the results of both rule sets share: the log of an attack, and the seed that repeats it."""

from salvo.core.log import Event, report
from salvo.core.table import TableDice
from salvo.core.words import Json


class Rolled:
    """The rolls and events of one attack that has come to its end."""

    question = None

    def __init__(self, dice: TableDice, seed: int) -> None:
        dice.report_unused()
        self.seed = seed
        self.events: list[Event] = dice.record.events
        self.unused_rolls = dice.unused()
        self._log = dice.record

    def log_text(self) -> str:
        return report(self._log.to_list())

    def to_dict(self) -> Json:
        return {
            "seed": self.seed,
            "unused_rolls": self.unused_rolls,
            "log": self.log_text().splitlines(),
            "events": self._log.to_list(),
            "question": None,
        }


def change(name: str, before: int, after: int) -> list[str]:
    """Return `armour 12 to 7` as the only item, or no item if nothing changed."""
    return [f"{name} {before} to {after}"] if after != before else []
