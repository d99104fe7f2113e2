"""What it costs a mech to cross the ground."""

from typing import Final

from mypy_extensions import i64

from salvo.core.board import Board
from salvo.core.hexes import Hex, direction_to, distance

NO_WAY: Final[i64] = 1000
MOST_CLIMB: Final[i64] = 2
TURN_COST: Final[i64] = 1


def is_open(place: Hex) -> bool:
    return not (place.impassable or place.building)


def step_cost(start: Hex, end: Hex, direction: i64, backward: bool, running: bool) -> i64:
    """Return the MP to enter the next hex in a direction, or `NO_WAY`."""
    climb = max(start.floor - end.floor, end.floor - start.floor)
    if not is_open(end) or climb > MOST_CLIMB or (backward and (climb > 0 or running)):
        return NO_WAY
    if _is_paved(start, end, direction):
        return climb + 1
    if end.depth and running:
        return NO_WAY
    water: i64 = 0 if not end.depth else 1 if end.depth == 1 else 3
    return climb + 1 + water + end.woods + (1 if end.rough else 0)


def _is_paved(start: Hex, end: Hex, direction: i64) -> bool:
    """Whether a step is from road or pavement to road or pavement."""
    if not (end.roads or end.paved):
        return False
    arrives = end.paved or (end.roads >> ((direction + 3) % 6)) & 1 == 1
    return arrives and (start.paved or (start.roads >> direction) & 1 == 1)


def is_slippery(start: Hex | None, end: Hex) -> bool:
    """Whether entering a hex takes a piloting roll. A mech that lands there has no `start`."""
    if not (end.depth or end.rubble):
        return False
    return start is None or not _is_paved(start, end, direction_to(start, end))


def can_jump(board: Board, start: Hex, end: Hex, points: i64) -> bool:
    """A jump costs 1 a hex, by any shortest way, and clears as many levels as it has MP."""
    ceiling = start.floor + points
    if start.depth > 1 or not is_open(end) or distance(start, end) > points or end.level > ceiling:
        return False
    return _clears(board, start, end, ceiling, [])


def _clears(board: Board, place: Hex, end: Hex, ceiling: i64, dead_ends: list[Hex]) -> bool:
    hexes = distance(place, end)
    if hexes <= 1:
        return True
    for direction in range(i64(6)):
        over = board.step(place, direction)
        if over is None or distance(over, end) >= hexes or over.level + over.building > ceiling:
            continue
        if over not in dead_ends and _clears(board, over, end, ceiling, dead_ends):
            return True
    dead_ends.append(place)
    return False


def starting_ground(board: Board) -> list[Hex]:
    """Return the dry hexes of the largest area that a mech can walk around, in the map's order."""
    area = [-1] * len(board.hexes)
    best = most_dry = -1
    for seed in board.hexes:
        if area[seed.index] >= 0 or not is_open(seed):
            continue
        area[seed.index] = seed.index
        found = [seed]
        for place in found:
            for direction in range(i64(6)):
                other = board.step(place, direction)
                if other is None or area[other.index] >= 0:
                    continue
                if step_cost(place, other, direction, False, False) != NO_WAY:
                    area[other.index] = seed.index
                    found.append(other)
        dry = len([place for place in found if not place.depth])
        if dry > most_dry:
            best, most_dry = seed.index, dry
    ground = [place for place in board.hexes if best >= 0 and area[place.index] == best]
    return [place for place in ground if not place.depth] or ground
