"""The dice on a table: physical rolls that players type in, mixed with ones that Salvo makes."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Final, TypeVar, final

from mypy_extensions import i64

from salvo.core.dice import Dice, Die, Purpose
from salvo.core.errors import InvalidError
from salvo.core.log import LEFT_UNUSED, Log, Place, Roll
from salvo.core.words import count, find, listing, whole_number

T = TypeVar("T")

# Purpose, flight, missile, and how many such rolls that missile has made before.
Address = tuple[str, int, int, int]
Rolls = Mapping[str, Sequence[int]]

_SPELLINGS: Final = {"defense": "defence"}
_PLACE: Final = re.compile(r"[1-9]\d{0,3}(\.\d{1,4})?")


def parse_values(text: str, purpose: str) -> list[int]:
    """Read `7,9` or `7 9`."""
    return [whole_number(part, f"A roll for {purpose}") for part in text.replace(",", " ").split()]


def parse_rolls(options: Iterable[str]) -> dict[str, list[int]]:
    """Read texts like `to-hit=7,9` into a queue for each purpose."""
    queues: dict[str, list[int]] = {}
    for option in options:
        purpose, _, text = option.partition("=")
        values = parse_values(text, purpose)
        if not values:
            raise InvalidError(f"{option!r} gives no dice. Write PURPOSE=V,V, like to-hit=7,9.")
        queues.setdefault(purpose.strip().lower(), []).extend(values)
    return queues


def check_face(purpose: str, value: int, dice: Sequence[Die]) -> None:
    """Refuse a value that none of these dice can show."""
    if any(value in die.faces for die in dice):
        return
    for die in dice:
        if die.extra and 0 < value < die.highest:
            raise InvalidError(
                f"The {purpose} roll can't stop at {value}: a {die.sides} rolls again. "
                f"Roll again and add, then give the sum, such as {value + 1}."
            )
    lowest = min([die.faces[0] for die in dice])
    highest = max([die.highest for die in dice])
    names = listing([repr(die) for die in dice], "or")
    raise InvalidError(f"The {purpose} roll can't be {value}: {names} gives {lowest} to {highest}.")


def checked_queues(rolls: Rolls, purposes: Mapping[str, Sequence[Die]]) -> dict[str, list[int]]:
    """Refuse unknown purposes and impossible values, whether or not the rules would reach them."""
    names = {name: name for name in purposes}
    queues: dict[str, list[int]] = {}
    for typed, values in rolls.items():
        purpose, at, place = typed.partition("@")
        name = find(_SPELLINGS.get(purpose, purpose), names, "roll purpose")
        if at and not _PLACE.fullmatch(place):
            raise InvalidError(
                f"{typed!r} isn't an address. Write PURPOSE@FLIGHT.MISSILE: to-hit@1.2."
            )
        for value in values:
            check_face(name, value, purposes[name])
        queues.setdefault(name + at + place, []).extend(values)
    return queues


@final
class WantedRolls:
    """Rolls that the players can make now, all for one purpose."""

    def __init__(self, purpose: Purpose, die: Die, address: Address, subject: str) -> None:
        self.purpose = purpose
        self.die = die
        self.addresses = [address]
        self.subject = subject

    @property
    def prompt(self) -> str:
        number = len(self.addresses)
        rolls = count(number, f"{self.purpose.name} roll")
        return f"{rolls}, Enter to roll {'it' if number == 1 else 'them'} ({self.die!r})"

    def check(self, values: Sequence[int]) -> None:
        if len(values) > len(self.addresses):
            raise InvalidError(
                f"That is {count(len(values), 'value')} for {count(len(self.addresses), 'roll')}. "
                "Give one total for each roll."
            )
        for value in values:
            check_face(self.purpose.name, value, [self.die])


@final
class Settled:
    """The rolls and lots of an earlier run of the same command, which a rerun must repeat."""

    def __init__(self) -> None:
        self.rolls: dict[Address, Roll] = {}
        self.lots: list[int] = []

    def to_dict(self) -> dict[str, Any]:
        rolls = [[*address, roll.value, roll.typed] for address, roll in self.rolls.items()]
        return {"rolls": rolls, "lots": self.lots}


def settled_from(data: dict[str, Any]) -> Settled:
    settled = Settled()
    for purpose, flight, missile, before, value, typed in data["rolls"]:
        address = (purpose, flight, missile, before)
        settled.rolls[address] = Roll(purpose, flight, missile, value, typed)
    settled.lots = list(data["lots"])
    return settled


@final
class TableDice(Dice):
    """Dice that keep a log, and take each roll from an answer, a queue or the generator."""

    def __init__(
        self, state: list[int], queues: Rolls, settled: Settled, asking: bool = False
    ) -> None:
        super().__init__()
        self.restore(state)
        self.record = Log()
        self.log = self.record
        self.wanted: WantedRolls | None = None
        self.made = Settled()
        self._queues = {name: list(values) for name, values in queues.items()}
        self._settled = settled
        self._asking = asking
        self._counts: dict[tuple[str, int, int], int] = {}
        self._guessed: set[tuple[int, int]] = set()

    def lot(self, limit: i64) -> i64:
        drawn, earlier = len(self.made.lots), self._settled.lots
        value = earlier[drawn] if drawn < len(earlier) else int(self._below(limit))
        if self.wanted is None:
            self.made.lots.append(value)
        return min(value, int(limit) - 1)

    def roll(self, purpose: Purpose, die: Die) -> i64:
        flight: int = self.flight
        missile: int = self.missile
        before = self._counts.get((purpose.name, flight, missile), 0)
        self._counts[purpose.name, flight, missile] = before + 1
        address = (purpose.name, flight, missile, before)
        roll = self._settled.rolls.get(address)
        if roll is None:
            queues, flight_label = self._queues, f"{purpose.name}@{self.labelled}"
            queue = queues.get(f"{flight_label}.{missile}") or queues.get(flight_label)
            queue = queue or queues.get(purpose.name)
            typed = bool(queue)
            value = queue.pop(0) if queue else self._unanswered(purpose, die, address)
            roll = Roll(purpose.name, flight, missile, value, typed)
        if roll.typed and self.wanted is None:
            check_face(purpose.name, roll.value, [die])
        self.record.waiting.append(roll)
        self.made.rolls[address] = roll
        return roll.value if roll.value in die.faces else die.highest

    def _unanswered(self, purpose: Purpose, die: Die, address: Address) -> int:
        """Roll; when asking, note the roll and guess it, to find the rest of its batch."""
        if not self._asking:
            return self.throw(die)
        _, flight, missile, _ = address
        wanted = self.wanted
        if wanted is None:
            self.wanted = WantedRolls(purpose, die, address, self._subject())
        elif (
            purpose.together
            and purpose is wanted.purpose
            and flight == wanted.addresses[0][1]
            and (flight, missile) not in self._guessed
            and (flight, 0) not in self._guessed
        ):
            wanted.addresses.append(address)
        self._guessed.add((flight, missile))
        # Guessing success asks for no more Streak tries than a limit on locks is sure to allow.
        return die.highest if purpose.together else self.throw(die)

    def _subject(self) -> str:
        for event in reversed(self.record.events):
            if event.kind.place is Place.HEADING:
                return event.text
        return ""

    def unused(self) -> dict[str, list[int]]:
        return {name: values for name, values in self._queues.items() if values}

    def report_unused(self) -> None:
        left = [f"{name}={','.join(map(str, rest))}" for name, rest in self.unused().items()]
        if left:
            self.record.add(LEFT_UNUSED, unused=listing(left))


Ask = Callable[[WantedRolls], Sequence[int]]


def play(
    action: Callable[[TableDice], T],
    state: list[int],
    queues: Mapping[str, Sequence[int]],
    ask: Ask | None = None,
    earlier: Settled | None = None,
) -> tuple[T, TableDice]:
    """Run `action`, which must start afresh each time that it is called.

    With `ask`, it runs again after each batch of rolls, until it needs no more. Salvo rolls
    whatever an answer leaves out.
    """
    settled = earlier or Settled()
    while True:
        dice = TableDice(state, queues, settled, ask is not None)
        result = action(dice)
        wanted = dice.wanted
        if ask is None or wanted is None:
            break
        values = ask(wanted)
        wanted.check(values)
        dice.restore(state)
        for index, address in enumerate(wanted.addresses):
            typed = index < len(values)
            value: int = values[index] if typed else int(dice.throw(wanted.die))
            settled.rolls[address] = Roll(address[0], address[1], address[2], value, typed)
        state, settled.lots = dice.state(), dice.made.lots
    return result, dice
