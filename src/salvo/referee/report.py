"""What the results of both rule sets share: the log of an attack, and the seed that repeats it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from salvo.core.dice import Dice, Die, new_seed
from salvo.core.log import Event, report
from salvo.core.table import Ask, Rolls, TableDice, checked_queues, play

T = TypeVar("T")


class Rolled:
    """The rolls and events of one attack."""

    def __init__(self, dice: TableDice, seed: int) -> None:
        self.seed = seed
        self.events: list[Event] = dice.record.events
        self.unused_rolls = dice.unused()
        self._log = dice.record

    def log_text(self) -> str:
        return report(self._log.to_list())

    def to_dict(self) -> dict[str, Any]:
        return {
            "seed": self.seed,
            "unused_rolls": self.unused_rolls,
            "log": self.log_text().splitlines(),
            "events": self._log.to_list(),
        }


def roll_out(
    action: Callable[[TableDice], T],
    purposes: Mapping[str, Sequence[Die]],
    seed: int | None,
    rolls: Rolls,
    ask: Ask | None,
) -> tuple[T, TableDice, int]:
    seed = new_seed() if seed is None else seed
    result, dice = play(action, Dice(seed).state(), checked_queues(rolls, purposes), ask)
    dice.report_unused()
    return result, dice, seed
