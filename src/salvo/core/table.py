"""The dice on a table: physical rolls that players type in, mixed with ones that Salvo makes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Final, final

from mypy_extensions import i64

from salvo.core.dice import D12, NOBODY, Dice, Die, Purpose, clamp
from salvo.core.errors import InvalidError
from salvo.core.log import LEFT_UNUSED, Log, Roll
from salvo.core.words import find, listing, whole_number

# Purpose, flight, missile, and how many such rolls that missile has made before.
Address = tuple[str, int, int, int]
Rolls = Mapping[str, Sequence[int]]

EVERY_SIDE: Final[i64] = -1

_SPELLINGS: Final = {"defense": "defence"}
_PLACE: Final = re.compile(r"[1-9]\d{0,3}(\.\d{1,4})?")
_PLUS: Final = re.compile(r"(?<=\d)\s*\+\s*(?=\d)")


def parse_values(text: str, purpose: str) -> list[int]:
    """Read `7,9` or `7 9`. The dice of one roll may be given as a sum: `3+4`."""
    return [
        sum([whole_number(die, f"A roll for {purpose}") for die in total.split("\0")])
        for total in _PLUS.sub("\0", text).replace(",", " ").split()
    ]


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


@final
class Tray:
    """The dice of one command, which may have to run again from its start.

    `settled` holds the rolls that a rerun must repeat, and `queues` typed ones that wait for the
    rules to call for their purpose. The generator makes the rest.
    """

    def __init__(self, generator: list[int]) -> None:
        self.generator = generator
        self.queues: dict[str, list[int]] = {}
        self.settled: dict[Address, Roll] = {}
        self.lots: list[int] = []

    def add(self, rolls: Rolls, purposes: Mapping[str, Sequence[Die]]) -> None:
        """Refuse unknown purposes and impossible values, whether or not a rule would reach them."""
        names = {name: name for name in purposes}
        for typed, values in rolls.items():
            purpose, at, place = typed.partition("@")
            name = find(_SPELLINGS.get(purpose, purpose), names, "roll purpose")
            if at and not _PLACE.fullmatch(place):
                raise InvalidError(
                    f"{typed!r} isn't an address. Write PURPOSE@FLIGHT.MISSILE: to-hit@1.2."
                )
            for value in values:
                check_face(name, value, purposes[name])
            self.queues.setdefault(name + at + place, []).extend(values)

    def settle(self, address: Address, value: int, typed: bool) -> Roll:
        roll = self.settled[address] = Roll(address[0], address[1], address[2], value, typed)
        return roll

    def throw(self, die: Die) -> int:
        dice = Dice()
        dice.restore(self.generator)
        value = dice.throw(die)
        self.generator = dice.state()
        return value


class RollWantedError(Exception):
    """Stops a command at a roll that the players are to throw."""


class TableDice(Dice):
    """Dice that keep a log. `own` has a bit for each side that throws its own."""

    def __init__(self, tray: Tray, own: i64 = 0) -> None:
        super().__init__()
        self.restore(tray.generator)
        self.record = Log()
        self.log = self.record
        self.tray = tray
        self.own = own
        self.made: dict[Address, Roll] = {}
        self.flight = 0
        self.label = 0
        self.defender: i64 = NOBODY
        self.needs: int | None = None  # what the roll being made has to reach
        self._queues = {name: list(values) for name, values in tray.queues.items()}
        self._counts: dict[tuple[str, int, int], int] = {}
        self._lots: list[int] = []

    def next_flight(self, side: i64, defender: i64, label: i64, follows: bool) -> None:
        self.flight += 1
        self.missile, self.side, self.defender, self.label = 0, side, defender, int(label)

    def lot(self, limit: i64) -> i64:
        drawn, earlier = len(self._lots), self.tray.lots
        self._lots.append(earlier[drawn] if drawn < len(earlier) else int(self._below(limit)))
        return min(self._lots[drawn], int(limit) - 1)

    def margin(self, purpose: Purpose, die: Die, to_beat: i64, most: i64) -> i64:
        self.needs = int(to_beat) + 1
        self.last = self.roll(purpose, die)
        self.needs = None
        return clamp(self.last - to_beat, 0, most)

    def pick(self, half: Purpose, place: Purpose, allowed: i64) -> i64:
        """A place that is typed with no half counts from 1 to 12."""
        while self._is_typed(place) and not self._is_typed(half):
            index = self.roll(place, D12) - 1
            if (allowed >> index) & 1:
                return index
        return super().pick(half, place, allowed)

    def _is_typed(self, purpose: Purpose) -> bool:
        return self._address(purpose) in self.tray.settled or self._queue(purpose) is not None

    def _address(self, purpose: Purpose) -> Address:
        missile: int = self.missile
        before = self._counts.get((purpose.name, self.flight, missile), 0)
        return purpose.name, self.flight, missile, before

    def _queue(self, purpose: Purpose) -> list[int] | None:
        flight = f"{purpose.name}@{self.label}"
        for name in (f"{flight}.{self.missile}", flight, purpose.name):
            if self._queues.get(name):
                return self._queues[name]
        return None

    def roll(self, purpose: Purpose, die: Die) -> i64:
        address = self._address(purpose)
        name, flight, missile, before = address
        roll = self.tray.settled.get(address)
        if roll is None or not (roll.typed or roll.value in die.faces):
            queue = self._queue(purpose)
            value = queue.pop(0) if queue is not None else self.untyped(purpose, die, address)
            roll = Roll(name, flight, missile, value, queue is not None)
        check_face(name, roll.value, [die])
        self._counts[name, flight, missile] = before + 1
        self.record.waiting.append(roll)
        self.made[address] = roll
        return roll.value

    def thrower(self, purpose: Purpose) -> i64:
        return self.defender if purpose.defensive else self.side

    def is_theirs(self, purpose: Purpose) -> bool:
        """Whether the players throw this roll."""
        side = self.thrower(purpose)
        return self.own == EVERY_SIDE or (side != NOBODY and (self.own >> side) & 1 == 1)

    def untyped(self, purpose: Purpose, die: Die, address: Address) -> int:
        if self.is_theirs(purpose):
            raise RollWantedError
        return self.throw(die)

    def put_back(self) -> None:
        """Leave the tray so that a rerun repeats all that this run rolled."""
        tray = self.tray
        tray.generator, tray.lots = self.state(), self._lots + tray.lots[len(self._lots) :]
        tray.queues = {name: values for name, values in self._queues.items() if values}
        tray.settled.update(self.made)

    def unused(self) -> dict[str, list[int]]:
        """Return the typed rolls that no rule called for."""
        unused = {name: list(values) for name, values in self._queues.items() if values}
        for address, roll in self.tray.settled.items():
            if roll.typed and address not in self.made:
                unused.setdefault(roll.purpose, []).append(roll.value)
        return unused

    def report_unused(self) -> None:
        left = [f"{name}={','.join(map(str, rest))}" for name, rest in self.unused().items()]
        if left:
            self.record.add(LEFT_UNUSED, unused=left)
