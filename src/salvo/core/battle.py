"""What any battle offers: a copy, the legal orders, why another isn't, and applying one."""

from collections.abc import Mapping
from typing import Final

from mypy_extensions import i64, mypyc_attr

from salvo.core.board import Board
from salvo.core.deployment import Deployment
from salvo.core.dice import NOBODY, Dice
from salvo.core.errors import IllegalError, SalvoError
from salvo.core.log import EventKind, Place
from salvo.core.survey import Survey
from salvo.core.words import listing

UNDECIDED: Final[i64] = -2
DRAW: Final[i64] = -1

TURN_BEGAN: Final = EventKind("turn began", "Turn {turn}", place=Place.TITLE)
WON: Final = EventKind("won", "{side} wins.", place=Place.HEADING)
DRAWN: Final = EventKind("drawn", "The game is a draw: {reason}.", place=Place.HEADING)
OVERRIDDEN: Final = EventKind("overridden", "Override: {change}.", place=Place.HEADING)


@mypyc_attr(acyclic=True)
class Order:
    """Something for a unit to do, or with `NOBODY` for the whole table.

    It names units by number, so it serves any copy of the battle.
    """

    def __init__(self, unit: i64 = NOBODY) -> None:
        self.unit = unit

    def at_random(self, dice: Dice) -> "Order":
        """Where one listed order stands for many, such as any smaller salvo, choose among them."""
        return self


@mypyc_attr(acyclic=True)
class Battle:
    """`survey` is None for a game with miniatures. `last_turn` is 0 for one with no limit.

    Here and in each unit, `__init__` is the one list of what changes in play. Given something to
    be `like`, it makes a copy, and a saved game holds whatever it sets.
    """

    def __init__(
        self, survey: Survey | None, sides: list[str], last_turn: i64, like: "Battle | None"
    ) -> None:
        self.survey = survey
        self.board: Board | None = survey.board if survey else None
        self.sides = sides
        self.last_turn = last_turn
        self.turn: i64 = like.turn if like is not None else 0
        self.winner: i64 = like.winner if like is not None else UNDECIDED
        self.timed_out: bool = like.timed_out if like is not None else False

    def copy(self) -> "Battle":
        raise NotImplementedError

    def begin(self, dice: Dice, deployment: Deployment | None, swapped: bool) -> None:
        """Set the units out, and start the first turn."""
        raise NotImplementedError

    def sides_fighting(self) -> i64:
        """Return a bit for each side that has a unit left that can fight."""
        raise NotImplementedError

    def conceivable_orders(self, unit: i64) -> list[Order]:
        """Return every order that could be legal for one unit, or for the table, and some more."""
        raise NotImplementedError

    def check(self, order: Order) -> str:
        """Raise `IllegalError` for what the rules forbid, and change nothing.

        Return what the order would be logged as if it overrides them, and otherwise nothing.
        """
        raise NotImplementedError

    def apply(self, order: Order, dice: Dice) -> None:
        """Carry an order out, unless `check` refuses it."""
        raise NotImplementedError

    def why_not(self, order: Order, overrides: bool = False) -> str:
        """Return why an order isn't legal, or nothing. `overrides` counts those as legal."""
        try:
            override = self.check(order)
        except SalvoError as refusal:
            return str(refusal)
        return f"It would be an override: {override}." if override and not overrides else ""

    def legal_orders(self, unit: i64 = NOBODY, overrides: bool = False) -> list[Order]:
        """Return what a unit can be ordered to do now. With no unit, the table's own orders."""
        return [o for o in self.conceivable_orders(unit) if not self.why_not(o, overrides)]

    @property
    def over(self) -> bool:
        return self.winner != UNDECIDED

    def result(self) -> str:
        if not self.over:
            return ""
        return "It is a draw." if self.winner == DRAW else f"{self.sides[self.winner]} has won."

    def refuse_if_over(self) -> None:
        if self.winner != UNDECIDED:
            raise IllegalError(f"The game is over. {self.result()} Undo or override to play on.")

    def judge(self, dice: Dice) -> None:
        """End the game if no more than one side can fight on."""
        fighting = self.sides_fighting()
        if self.over or fighting & (fighting - 1):
            return
        if not fighting:
            self.draw(dice, "no side can fight on")
            return
        self.winner = 0
        while fighting >> (self.winner + 1):
            self.winner += 1
        if dice.log:
            dice.log.add(WON, side=self.sides[self.winner])

    def draw(self, dice: Dice, reason: str) -> None:
        self.winner = DRAW
        if dice.log:
            dice.log.add(DRAWN, reason=reason)

    def next_turn(self, dice: Dice) -> bool:
        """Count a new turn, unless the game is over or its time is up."""
        if not self.over and 0 < self.last_turn <= self.turn:
            self.timed_out = True
            self.draw(dice, f"its {self.turn} turns are up")
        if self.over:
            return False
        self.turn += 1
        dice.next_step(NOBODY)
        if dice.log:
            dice.log.add(TURN_BEGAN, turn=self.turn)
        return True


def log_override(dice: Dice, change: str) -> None:
    if dice.log and change:
        dice.log.add(OVERRIDDEN, change=change)


def check_target(attacker: str, target: str, gone: bool, friend: bool, meant: bool) -> str:
    """A friend is a target only for an order that says so, and that is an override."""
    if gone:
        raise IllegalError(f"{attacker} can't attack {target}. Choose another target.")
    if friend and not meant:
        raise IllegalError(
            f"{target} is on the same side as {attacker}. Choose another target, or add friendly "
            "if you mean it."
        )
    return f"{attacker} attacks {target}, which is on its own side" if friend else ""


def both(first: str, second: str) -> str:
    """Join what two overrides would be logged as."""
    return f"{first}, and {second}" if first and second else first or second


def stated_text(stated: Mapping[str, object]) -> str:
    words = [k.replace("_", "-") + ("" if v is True else f" {v}") for k, v in stated.items()]
    return f"this attack has {listing(words)}" if words else ""
