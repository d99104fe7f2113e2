"""How far it is to a hex by the way that a unit would really go, for bots that can't yet see it."""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from salvo.core.board import Board
from salvo.core.hexes import Hex, distance

_MOST_REMEMBERED: Final = 2_000_000
_EXACT_UP_TO: Final = 1400
_BLOCKS_A_SIDE: Final = 8
# A step that can't be taken counts for this much, so that a way is always found to head for.
BARRED: Final[i64] = 40


@final
class Ways:
    """`cost` gives the price of a step from one hex to the next in a direction."""

    def __init__(self, board: Board, cost: Callable[[Hex, Hex, int], int]) -> None:
        self._board = board
        self._cost = cost
        self._steps = vec[i64]()
        self._fields: list[Field | None] = [None] * len(board.hexes)
        self._size: i64 = 0
        # On a large map, all the hexes of a block share the way to its middle.
        large = len(board.hexes) > _EXACT_UP_TO
        self.block: i64 = max(board.width, board.height) // _BLOCKS_A_SIDE if large else 1

    def to(self, goal: Hex) -> "Field":
        board, block = self._board, self.block
        if block > 1:
            column = min(board.width - 1, goal.column // block * block + block // 2)
            row = min(board.height - 1, goal.row // block * block + block // 2)
            goal = board.hexes[row * board.width + column]
        field = self._fields[goal.index]
        if field is None:
            if self._size > _MOST_REMEMBERED:
                self._fields, self._size = [None] * len(board.hexes), 0
            self._size += len(board.hexes)
            field = self._fields[goal.index] = Field(goal, self._flood(goal))
        return field

    def _list_steps(self) -> None:
        """For each hex and direction: the neighbour there, and the price of coming from it."""
        steps = vec[i64]()
        for place in self._board.hexes:
            for direction in range(6):
                other = self._board.step(place, direction)
                price = self._cost(other, place, (direction + 3) % 6) if other else 0
                steps = append(steps, other.index << 6 | min(i64(price), BARRED) if other else -1)
        self._steps = steps

    def _flood(self, goal: Hex) -> vec[i64]:
        if not len(self._steps):
            self._list_steps()
        steps = self._steps
        costs = vec[i64]([1 << 30] * len(self._board.hexes))
        costs[goal.index] = 0
        queue = vec[i64]([goal.index])
        head: i64 = 0
        while head < len(queue):
            at = queue[head]
            head += 1
            for direction in range(i64(6)):
                step = steps[6 * at + direction]
                if step >= 0 and costs[at] + (step & 63) < costs[step >> 6]:
                    costs[step >> 6] = costs[at] + (step & 63)
                    queue = append(queue, step >> 6)
        return costs


@final
class Field:
    """The price of getting to one hex from each of the others, by index."""

    def __init__(self, goal: Hex, costs: vec[i64]) -> None:
        self.goal = goal
        self.costs = costs

    def serves(self, start: Hex, target: Hex) -> bool:
        """Whether its goal is still on the way to a target that is only near that goal."""
        return (
            self.goal is target or distance(start, self.goal) > 2 * distance(self.goal, target) + 4
        )
