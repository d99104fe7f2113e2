"""Finds the rolls that a command is waiting for, by running it on past them with guesses."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from mypy_extensions import i64

from salvo.core.dice import Die, Purpose
from salvo.core.errors import InvalidError, SalvoError
from salvo.core.log import Event, Place, report
from salvo.core.table import EVERY_SIDE, Address, RollWantedError, TableDice, Tray, check_face
from salvo.core.words import Json, count

S = TypeVar("S")


class WantedRoll(NamedTuple):
    address: Address
    die: Die
    side: int = 0
    needs: int | None = None
    about: str = ""

    @property
    def purpose(self) -> str:
        return self.address[0]


class WantedRolls:
    """Rolls that the players can throw together, as each is needed whatever the others show."""

    def __init__(self, rolls: list[WantedRoll], subject: str = "") -> None:
        self.rolls = rolls
        self.subject = subject

    @property
    def prompt(self) -> str:
        """Ask for them in a line, if they are all of one purpose."""
        first, number = self.rolls[0], len(self.rolls)
        rolls = count(number, f"{first.purpose} roll")
        return f"{rolls}, Enter to roll {'it' if number == 1 else 'them'} ({first.die!r})"

    def first_kind(self) -> "WantedRolls":
        """Return those of the first one's purpose and flight."""
        kind = self.rolls[0].address[:2]
        return WantedRolls([roll for roll in self.rolls if roll.address[:2] == kind], self.subject)

    def check(self, values: Sequence[int | None]) -> None:
        if len(values) > len(self.rolls):
            raise InvalidError(
                f"That is {count(len(values), 'value')} for {count(len(self.rolls), 'roll')}. "
                "Give one total for each roll."
            )
        for roll, value in zip(self.rolls, values, strict=False):
            if value is not None:
                check_face(roll.purpose, value, [roll.die])

    def answer(self, tray: Tray, values: Sequence[int | None]) -> "WantedRolls":
        """Settle the first rolls with these totals, and return the rest. Salvo throws any None."""
        self.check(values)
        for roll, value in zip(self.rolls, values, strict=False):
            total = tray.throw(roll.die) if value is None else value
            tray.settle(roll.address, total, typed=value is not None)
        return WantedRolls(self.rolls[len(values) :], self.subject)

    def to_list(self, sides: Sequence[str]) -> list[Json]:
        return [
            {
                "purpose": roll.purpose,
                "for": roll.about,
                "dice": repr(roll.die),
                "lowest": roll.die.faces[0],
                "highest": roll.die.highest,
                "needs": roll.needs,
                "side": sides[roll.side],
            }
            for roll in self.rolls
        ]


Ask = Callable[[WantedRolls], Sequence[int]]


class _Guesses(TableDice):
    """Runs on to the end of the volley, with each roll that isn't known at its highest or lowest.

    It finds the rolls of the first one's stage that don't follow an unknown roll of their missile.
    """

    def __init__(self, tray: Tray, own: int, high: bool) -> None:
        super().__init__(tray, own)
        self.found: list[tuple[Address, Die, int, int | None, slice]] = []
        self._high = high
        self._first: Purpose | None = None
        self._guessed: dict[tuple[int, int], list[Purpose]] = {}
        self._first_event = 0

    def next_flight(self, side: i64, defender: i64, label: i64, follows: bool) -> None:
        if self._first and not follows:
            raise RollWantedError
        super().next_flight(side, defender, label, follows)
        self._first_event = len(self.record.events)

    def untyped(self, purpose: Purpose, die: Die, address: Address) -> int:
        _, flight, missile, _ = address
        first = self._first = self._first or purpose
        earlier = {*self._guessed.get((flight, missile), ()), *self._guessed.get((flight, 0), ())}
        certain = all(other.stage == purpose.stage != "" for other in earlier - {purpose})
        certain = certain and purpose not in self._guessed.get((flight, missile), ())
        if not self.is_theirs(purpose):
            if certain and purpose.stage:
                # Salvo's own roll is made now, so that the players' rolls after it are known.
                return self.tray.settle(address, self.tray.throw(die), typed=False).value
        elif not self.found or (certain and first.together and purpose.stage == first.stage):
            events = slice(self._first_event, len(self.record.events) + 1)
            self.found.append((address, die, self.thrower(purpose), self.needs, events))
        self._guessed.setdefault((flight, missile), []).append(purpose)
        # A roll that is made again until it suits would never end on one face.
        return self.throw(die) if address[3] else die.highest if self._high else die.faces[0]


def _about(events: list[Event]) -> str:
    """Say what a roll is for, given its flight's events up to the one that tells of it."""
    own, lines = events[-1], [e for e in events[:-1] if e.kind.place is not Place.SAME_LINE]
    earlier = [event for event in lines if event.kind.about]
    context = earlier[:1] + earlier[1:][-1:] if own.kind.place is Place.SAME_LINE else []
    return ", ".join(event.about for event in [*context, own] if event.kind.about)


class QuestionError(Exception):
    """Stops a command until the players have made a choice. `facts` says what they are asked."""

    def __init__(self, facts: Callable[[], Json]) -> None:
        self.facts = facts


class Run(NamedTuple, Generic[S]):
    """A command, as far as it could go. `finished_events` leaves out a line that a roll cut off."""

    state: S
    dice: TableDice
    finished_events: int
    wanted: WantedRolls | None = None
    choice: Callable[[], Json] | None = None

    def question(self, sides: Sequence[str]) -> Json | None:
        if self.wanted is None:
            return self.choice and self.choice()
        so_far = report(self.dice.record.to_list()[self.finished_events :]).strip()
        return {"kind": "rolls", "so_far": so_far, "rolls": self.wanted.to_list(sides)}


def run(
    fresh: Callable[[], S], act: Callable[[S, TableDice], None], tray: Tray, own: int
) -> Run[S]:
    """Act on a fresh state, up to a choice or to a roll that a side in `own` has yet to throw."""
    state, dice = fresh(), TableDice(tray, own)
    try:
        act(state, dice)
    except RollWantedError:
        pass
    except QuestionError as question:
        return Run(state, dice, len(dice.record.events), choice=question.facts)
    else:
        return Run(state, dice, len(dice.record.events))
    finally:
        dice.put_back()
    high, low = _Guesses(tray, own, high=True), _Guesses(tray, own, high=False)
    for guesses in (high, low):
        try:
            act(fresh(), guesses)
        except (RollWantedError, QuestionError, SalvoError):
            pass  # whatever follows a guess is itself only a guess
    needs = {(address, die): needed for address, die, _, needed, _ in low.found}
    told = high.record.events
    rolls = [
        WantedRoll(
            at, die, side, needed if needs[at, die] == needed else None, _about(told[events])
        )
        for at, die, side, needed, events in high.found
        if (at, die) in needs
    ]
    finished = len(dice.record.events)
    while finished and told[finished].kind.place is Place.SAME_LINE:
        finished -= 1
    headings = [event for event in dice.record.events if event.kind.place is Place.HEADING]
    return Run(state, dice, finished, WantedRolls(rolls, headings[-1].text if headings else ""))


def run_asking(
    fresh: Callable[[], S],
    act: Callable[[S, TableDice], None],
    tray: Tray,
    own: int,
    ask: Ask | None,
) -> Run[S]:
    """With `ask`, every roll is put to that, and Salvo throws whatever an answer leaves out."""
    while True:
        ran = run(fresh, act, tray, own if ask is None else EVERY_SIDE)
        if ask is None or ran.wanted is None:
            return ran
        wanted = ran.wanted.first_kind()
        values = ask(wanted)
        wanted.answer(tray, [*values, *[None] * (len(wanted.rolls) - len(values))])


class _Sweep(TableDice):
    """Lets every attack through, or none, and notes where each of its rolls falls."""

    def __init__(self, rows: dict[tuple[int, int], dict[str, str]], lucky: bool) -> None:
        super().__init__(Tray([1, 2, 3, 4]))
        self._rows = rows
        self._lucky = lucky

    def untyped(self, purpose: Purpose, die: Die, address: Address) -> int:
        name, _, missile, _ = address
        if purpose.stage and self.label:
            place = f"{self.label}.{missile}" if missile else self.label
            self._rows.setdefault((self.label, max(1, missile)), {})[name] = f"{name}@{place}"
        wins = self._lucky and purpose.stage and not purpose.defensive
        return die.highest if wins else die.faces[0]


def dice_grid(act: Callable[[TableDice], None], name: Callable[[int, int], str]) -> list[Json]:
    """Return a row for each missile of an attack, with the address of each roll it may make."""
    rows: dict[tuple[int, int], dict[str, str]] = {}
    for lucky in (True, False):
        act(_Sweep(rows, lucky))
    return [{"label": name(*place), "cells": cells} for place, cells in sorted(rows.items())]
