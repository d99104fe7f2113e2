"""Dice, and the seeded generator that rolls them."""

import os
import re
from typing import Final, final

from mypy_extensions import i64

from salvo.core.errors import InvalidError
from salvo.core.log import Log
from salvo.core.words import within

MOST_DICE: Final = 10
MOST_SIDES: Final = 100
MOST_EXTRA_DICE: Final = 5
HIGHEST_ROLL: Final[i64] = 12  # of 2d6
NOBODY: Final[i64] = -1

_MASK: Final[i64] = 0xFFFFFFFF
_NOTATION: Final = re.compile(r"(\d{0,9})d(\d{1,9})(?:!(\d{1,9}))?")


@final
class Die:
    """`count` dice added up. A single die may roll again on its top face, `extra` times at most."""

    def __init__(self, count: i64, sides: i64, extra: i64 = 0) -> None:
        self.count = count
        self.sides = sides
        self.extra = extra
        ways = _roll_again(sides, extra) if extra else _add_up(count, sides)
        self.faces: list[int] = list(ways)
        self.weights: list[int] = list(ways.values())
        self.total: int = sum(self.weights)

    @property
    def highest(self) -> int:
        return self.faces[-1]

    def __repr__(self) -> str:
        return f"d{self.sides}!{self.extra}" if self.extra else f"{self.count}d{self.sides}"


def _add_up(count: int, sides: int) -> dict[int, int]:
    ways = {0: 1}
    for _ in range(count):
        more: dict[int, int] = {}
        for total, weight in ways.items():
            for face in range(1, sides + 1):
                more[total + face] = more.get(total + face, 0) + weight
        ways = more
    return ways


def _roll_again(sides: int, extra: int) -> dict[int, int]:
    ways = {
        again * sides + face: sides ** (extra - again)
        for again in range(extra + 1)
        for face in range(1, sides)
    }
    ways[(extra + 1) * sides] = 1
    return ways


def parse_die(text: str) -> Die:
    """Read `2d6`, or `d10!3` for a d10 whose 10 rolls again, three extra dice at most."""
    match = _NOTATION.fullmatch("".join(text.lower().split()))
    if not match:
        raise InvalidError(f"{text!r} isn't a die. Write it like 2d6, or d10!3 to roll 10s again.")
    count = within(int(match[1] or 1), 1, MOST_DICE, f"The number of dice in {text}")
    sides = within(int(match[2]), 1, MOST_SIDES, f"The number of sides in {text}")
    extra = within(int(match[3] or 0), 0, MOST_EXTRA_DICE, f"The number of extra dice in {text}")
    if extra and count > 1:
        raise InvalidError(f"Only a single die can roll again. Write {count}d{sides}, not {text}.")
    return Die(count, sides, extra)


D6: Final = Die(1, 6)
TWO_D6: Final = Die(2, 6)
D12: Final = Die(1, 12)


@final
class Purpose:
    """What a roll is for.

    Players throw a volley's rolls of one `stage` at once, or `in_turn` if each depends on the
    last. The side that is attacked throws a `defensive` roll.
    """

    def __init__(
        self, name: str, stage: str = "", defensive: bool = False, in_turn: bool = False
    ) -> None:
        self.name = name
        self.stage = stage
        self.defensive = defensive
        self.together = bool(stage) and not in_turn


def new_seed() -> int:
    return int.from_bytes(os.urandom(4), "big")


def _scramble(value: i64) -> i64:
    # Both multipliers are under 2**31, so no product overflows when compiled.
    value = ((value ^ (value >> 16)) * 0x21F0AAAD) & _MASK
    value = ((value ^ (value >> 15)) * 0x735A2D97) & _MASK
    return value ^ (value >> 15)


class Dice:
    """What every rule gets its rolls from. These are xoshiro128**, and keep no log.

    The generator is masked to 32 bits, so that a seed gives the same rolls compiled or not.
    """

    def __init__(self, seed: int = 0, stream: i64 = 0) -> None:
        self.log: Log | None = None
        self.side = NOBODY  # whose roll comes next
        self.missile: i64 = 0
        self.last: i64 = 0
        self._a: i64 = 0
        self._b: i64 = 0
        self._c: i64 = 0
        self._d: i64 = 0
        self.reseed(seed, stream)

    def reseed(self, seed: int, stream: i64 = 0) -> None:
        """Start the stream of rolls that belongs to this seed and number."""
        low: i64 = seed & 0xFFFFFFFF
        high: i64 = (seed >> 32) & 0xFFFFFFFF
        self._a = _scramble(low ^ 0x1E3779B9)
        self._c = _scramble(self._a ^ high ^ 0x3C6EF372)
        self._d = _scramble(self._c ^ (stream & _MASK) ^ 0x5AA66D2B)
        self._b = _scramble(self._d ^ 0x78DDE6E4)
        for _round in range(i64(4)):
            self._below(1)

    def state(self) -> list[int]:
        return [self._a, self._b, self._c, self._d]

    def restore(self, state: list[int]) -> None:
        self._a, self._b, self._c, self._d = state[0], state[1], state[2], state[3]

    def lot(self, limit: i64) -> i64:
        """Return a number from 0 to `limit - 1`, for a chance that isn't a roll at the table."""
        return self._below(limit)

    def _below(self, limit: i64) -> i64:
        a, b = self._a, self._b
        mixed = (b * 5) & _MASK
        bits = (((mixed << 7) | (mixed >> 25)) * 9) & _MASK
        c = self._c ^ a
        d = self._d ^ b
        self._a = a ^ d
        self._b = b ^ c
        self._c = c ^ ((b << 9) & _MASK)
        self._d = ((d << 11) | (d >> 21)) & _MASK
        return (bits * limit) >> 32

    def throw(self, die: Die) -> i64:
        total = die.count
        for _die in range(die.count):
            total += self._below(die.sides)
        again: i64 = 0
        while again < die.extra and total == (again + 1) * die.sides:
            total += self._below(die.sides) + 1
            again += 1
        return total

    def roll(self, purpose: Purpose, die: Die) -> i64:
        return self.throw(die)

    def margin(self, purpose: Purpose, die: Die, to_beat: i64, most: i64) -> i64:
        """Roll, and return by how much that beats a number: from 0 up to `most`."""
        self.last = self.roll(purpose, die)
        return clamp(self.last - to_beat, 0, most)

    def shortfall(self, purpose: Purpose, die: Die, to_match: i64, most: i64) -> i64:
        """Roll, and return by how much that falls short of a number: from 0 up to `most`."""
        self.last = self.roll(purpose, die)
        return clamp(to_match - self.last, 0, most)

    def look_up(self, purpose: Purpose, die: Die, table: list[int]) -> i64:
        """Roll, and return the entry for that face in a table that starts at the lowest."""
        return table[self.roll(purpose, die) - die.count]

    def reaches(self, purpose: Purpose, needed: i64) -> bool:
        """Roll 2d6 for `needed` or more."""
        return self.margin(purpose, TWO_D6, needed - 1, 1) == 1

    def pick(self, half: Purpose, place: Purpose, allowed: i64) -> i64:
        """Choose among twelve places by two d6, again until that place's bit is in `allowed`.

        The first die gives the upper six on 1 to 3. It isn't rolled if only those will do.
        """
        while True:
            below = allowed >> 6 != 0 and self.roll(half, D6) > 3
            index = self.roll(place, D6) + (5 if below else -1)
            if (allowed >> index) & 1:
                return index

    def next_flight(self, side: i64, defender: i64, label: i64, follows: bool) -> None:
        """Tell dice on a table that the next rolls are a new flight's, by one side at another.

        Players know it by its `label`, if that isn't 0. It `follows` in the last one's volley.
        """

    def next_step(self, side: i64) -> None:
        """The same, for any other step of play, in which one side throws every roll."""
        if self.log:
            self.next_flight(side, side, 0, False)


def clamp(value: i64, lowest: i64, highest: i64) -> i64:
    return lowest if value < lowest else highest if value > highest else value
