"""The hexes that a straight line between two centres passes through."""

from typing import Final

from mypy_extensions import i64

from salvo.core.board import Board
from salvo.core.hexes import Hex, distance, step_across, step_down

# A line that runs along an edge, or through a corner, is taken to pass just to one side of it.
LEFT: Final[i64] = 0
RIGHT: Final[i64] = 1


def _corner_across(corner: i64) -> i64:
    """Corners count clockwise from the top left, in thirds of a column and half-hexes down."""
    if corner == 2 or corner == 5:
        return 2 if corner == 2 else -2
    return 1 if corner == 1 or corner == 3 else -1


def _corner_down(corner: i64) -> i64:
    return -1 if corner < 2 else 1 if corner == 3 or corner == 4 else 0


def between(board: Board, start: Hex, end: Hex, side: i64) -> list[Hex]:
    """Return the hexes that the line crosses, without its ends or any that are off the map."""
    across, down = 3 * (end.column - start.column), end.down - start.down
    hexes: list[Hex] = []
    column: i64 = 0
    row: i64 = 0
    way: i64 = 0
    while 3 * column != across or row != down:
        # The line leaves by the edge whose first corner is on its left and second on its right.
        while True:
            following = way + 1 if way < 5 else i64(0)
            first = across * (row + _corner_down(way)) - down * (3 * column + _corner_across(way))
            second = across * (row + _corner_down(following))
            second -= down * (3 * column + _corner_across(following))
            if first < side <= second:
                break
            way = following
        column += step_across(way)
        row += step_down(way)
        way = way - 1 if way else i64(5)
        place = board.at(start.column + column, start.down + row)
        if place is not None and place is not end:
            hexes.append(place)
    return hexes


def lines_between(board: Board, start: Hex, end: Hex) -> list[list[Hex]]:
    """Return the hexes crossed to the left of the line, and to its right if those could differ."""
    across, down = end.column - start.column, end.down - start.down
    while across and across % 3 == 0 and down % 3 == 0:
        across, down = across // 3, down // 3
    # Corners lie on thirds of a column, which only such a slope can meet on a whole half-hex.
    if down % 3 == 0 and across:
        return [between(board, start, end, LEFT), between(board, start, end, RIGHT)]
    return [between(board, start, end, LEFT)]


def crosses(board: Board, start: Hex, end: Hex, place: Hex) -> bool:
    """Whether a hex is on the line, to either side of any edge that it runs along."""
    if distance(start, place) + distance(place, end) > distance(start, end) + 1:
        return False
    return any(place in line for line in lines_between(board, start, end))


def along(board: Board, start: Hex, end: Hex, steps: i64) -> Hex:
    """Return the hex on the line that is so many from its start. On a tie, the first on the map."""
    length = distance(start, end)
    best = start if steps < length else end
    nearest: i64 = -1
    for place in between(board, start, end, LEFT) + between(board, start, end, RIGHT):
        if distance(start, place) == steps:
            across = (place.column - start.column) * length - (end.column - start.column) * steps
            down = (place.down - start.down) * length - (end.down - start.down) * steps
            miss = 3 * across * across + down * down
            if nearest < 0 or miss < nearest or (miss == nearest and place.index < best.index):
                best, nearest = place, miss
    return best
