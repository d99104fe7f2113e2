"""What it costs a mech to cross the ground."""

from typing import Final

from mypy_extensions import i64

from salvo.core.board import Board
from salvo.core.hexes import Hex, distance
from salvo.core.lines import LEFT, RIGHT, between

NO_WAY: Final[i64] = 1000
MOST_CLIMB: Final[i64] = 2
TURN_COST: Final[i64] = 1


def is_open(place: Hex) -> bool:
    return not (place.impassable or place.building)


def step_cost(start: Hex, end: Hex, direction: i64, backward: bool, running: bool) -> i64:
    """Return the MP to enter the next hex in a direction, or `NO_WAY`."""
    climb = max(start.floor - end.floor, end.floor - start.floor)
    if not is_open(end) or climb > MOST_CLIMB or (backward and (climb or running)):
        return NO_WAY
    if end.depth:
        return NO_WAY if running else climb + (2 if end.depth == 1 else 4)
    road_in = (end.roads >> ((direction + 3) % 6)) & 1
    if road_in and ((start.roads >> direction) & 1 or start.paved):
        return climb + 1
    return climb + max(1 + end.woods, 2 if end.rough else 1)


def can_jump(board: Board, start: Hex, end: Hex, points: i64) -> bool:
    """A jump costs 1 a hex, and clears as many levels as the mech has jumping MP."""
    ceiling = start.floor + points
    if start.depth > 1 or not is_open(end) or distance(start, end) > points or end.level > ceiling:
        return False
    by_the_left = _clears(between(board, start, end, LEFT), ceiling)
    return by_the_left or _clears(between(board, start, end, RIGHT), ceiling)


def _clears(line: list[Hex], ceiling: i64) -> bool:
    for place in line:
        if place.level + place.building > ceiling:
            return False
    return True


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
