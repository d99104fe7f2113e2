"""What the battles of both rule sets share: turns, sides, a map, and who won."""

from typing import Final

from mypy_extensions import i64

from salvo.core.board import Board
from salvo.core.dice import Dice
from salvo.core.log import Happening, Place
from salvo.core.survey import survey_of

UNDECIDED: Final[i64] = -2
DRAW: Final[i64] = -1

TURN_BEGAN: Final = Happening("turn began", "Turn {turn}", place=Place.TITLE)
WON: Final = Happening("won", "{side} wins.", place=Place.HEADING)
DRAWN: Final = Happening("drawn", "The game is a draw: {reason}.", place=Place.HEADING)
OVERRIDDEN: Final = Happening("overridden", "Override: {change}.", place=Place.HEADING)


class Contest:
    """`board` is None for a game with miniatures. `last_turn` is 0 for one with no limit."""

    def __init__(self, board: Board | None, sides: list[str], last_turn: i64) -> None:
        self.board = board
        self.survey = survey_of(board) if board else None
        self.sides = sides
        self.last_turn = last_turn
        self.turn: i64 = 0
        self.winner = UNDECIDED
        self.timed_out = False

    @property
    def over(self) -> bool:
        return self.winner != UNDECIDED

    def restart(self) -> None:
        """Go back to before the first turn, with every unit as new."""
        self.turn, self.winner, self.timed_out = 0, UNDECIDED, False

    def sides_fighting(self) -> i64:
        """Return a bit for each side that has a unit left that can fight."""
        raise NotImplementedError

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
        dice.next_flight()
        if dice.log:
            dice.log.add(TURN_BEGAN, turn=self.turn)
        return True
