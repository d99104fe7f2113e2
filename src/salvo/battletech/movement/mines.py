"""Thunder minefields: laying them, with scatter, and clearing them."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from salvo.battletech import events, rolls
from salvo.battletech.rules import ThunderRules
from salvo.core.board import Board, Surroundings
from salvo.core.dice import D6, Dice
from salvo.core.hexes import COMPASS_WORDS, Hex


def open_ground(rules: ThunderRules) -> Surroundings:
    """Return the hexes that mines could scatter to, for an attack with no map."""
    return Surroundings(rules.scatter.highest)


@final
@mypyc_attr(acyclic=True)
class Minefields:
    """The strength of the field in each mined hex of a board, by the hex's index."""

    def __init__(self, board: Board, rules: ThunderRules) -> None:
        self.board = board
        self.rules = rules
        self.fields: dict[int, int] = {}

    def copy(self) -> "Minefields":
        copy = Minefields(self.board, self.rules)
        if self.fields:
            copy.fields = self.fields.copy()
        return copy

    def strength(self, place: Hex) -> i64:
        return self.fields.get(place.index, 0) if self.fields else 0

    def by_name(self) -> dict[str, int]:
        return {self.board.name(self.board.hexes[i]): mines for i, mines in self.fields.items()}

    def lay(self, dice: Dice, aimed_at: Hex, hit: bool, mines: i64) -> None:
        place = aimed_at if hit else self._scatter(dice, aimed_at)
        if place is None:
            if dice.log:
                dice.log.add(events.MINES_LOST)
            return
        strength = min(self.strength(place) + mines, self.rules.strongest)
        self.fields[place.index] = strength
        if dice.log:
            where = self.board.name(place)
            dice.log.add(events.MINES_LAID, laid=mines, where=where, strength=strength)

    def _scatter(self, dice: Dice, aimed_at: Hex) -> Hex | None:
        direction = dice.roll(rolls.DIRECTION, D6) - 1
        steps = dice.roll(rolls.DISTANCE, self.rules.scatter)
        if dice.log:
            dice.log.add(events.SCATTERED, steps=steps, way=COMPASS_WORDS[direction])
        return self.board.step(aimed_at, direction, steps)

    def clear(self, dice: Dice, place: Hex) -> None:
        """Roll for a missile that has hit a hex to clear it."""
        if not self.strength(place):
            return
        cleared = dice.reaches(rolls.MINES, self.rules.clearing_roll)
        if cleared:
            del self.fields[place.index]
        if dice.log:
            kind = events.MINES_CLEARED if cleared else events.MINES_STAYED
            dice.log.add(kind, needed=self.rules.clearing_roll, where=self.board.name(place))
