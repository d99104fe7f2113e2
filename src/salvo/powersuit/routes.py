"""Where a unit of the powersuit game can move: any hex that isn't impassable costs 1."""

from mypy_extensions import i64

from salvo.core.board import Board
from salvo.core.hexes import Hex


def reach(board: Board, start: Hex, allowance: i64, closed: list[Hex]) -> dict[Hex, Hex]:
    """Return each hex in reach, nearest first, with the one before it on a shortest path."""
    before = {start: start}
    frontier = [start]
    for _ in range(allowance):
        further: list[Hex] = []
        for place in frontier:
            for direction in range(i64(6)):
                other = board.step(place, direction)
                if other is None or other.impassable or other in before or other in closed:
                    continue
                before[other] = place
                further.append(other)
        frontier = further
    return before


def path_to(before: dict[Hex, Hex], end: Hex) -> list[Hex]:
    """Return the hexes entered on the way to one that `reach` found."""
    path: list[Hex] = []
    while before[end] is not end:
        path.append(end)
        end = before[end]
    path.reverse()
    return path
