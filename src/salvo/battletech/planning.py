"""Turns where a player wants a mech to go into a move."""

from collections.abc import Sequence
from typing import Final

from mypy_extensions import i64

from salvo.battletech.locations import Gait
from salvo.battletech.mech import Mech
from salvo.battletech.movement import points_left
from salvo.battletech.routes import Move, Router, stride_facing, stride_hex
from salvo.battletech.terrain import NO_WAY, TURN_COST, can_jump, is_open, step_cost
from salvo.core.board import Board
from salvo.core.errors import IllegalError, InvalidError
from salvo.core.hexes import COMPASS_WORDS, Hex, direction_to, distance

ANY_FACING: Final[i64] = -1

_GAITS: Final = [Gait.WALK, Gait.RUN, Gait.JUMP]


def moves(
    router: Router, mech: Mech, start: Hex, gait: Gait, closed: list[Hex], end: Hex | None = None
) -> list[Move]:
    """Return the cheapest move to each hex and facing in reach of one gait, or only to `end`."""
    board, points = router.board, points_left(mech, gait)
    if gait is Gait.JUMP:
        return [
            Move(gait, [place], facing, distance(start, place), distance(start, place))
            for place in ([end] if end else board.around(start, points))
            if place is not start and can_jump(board, start, place, points)
            for facing in range(6)
        ]
    strides = router.search(start, mech.facing, points, gait is Gait.RUN, closed)
    found = [
        router.move_to(strides, index, gait)
        for index in range(len(strides))
        if end is None or stride_hex(strides[index]) == end.index
    ]
    ahead = board.step(start, mech.facing)
    # A mech with any MP at all can always spend them all on the hex ahead, as a run.
    if gait is Gait.RUN and points and not mech.points_spent and ahead and ahead not in closed:
        cost = step_cost(start, ahead, mech.facing, False, False)
        reached = [s for s in strides if stride_hex(s) == ahead.index]
        unreached = mech.facing not in [stride_facing(stride) for stride in reached]
        if points < cost < NO_WAY and unreached and (end is None or end is ahead):
            found.append(Move(gait, [ahead], mech.facing, points, 1))
    return found


def _trouble(move: Move) -> tuple[int, int]:
    return int(move.points), len(move.path)


def plan(
    router: Router,
    mech: Mech,
    end: Hex,
    facing: i64,
    gait: Gait | None,
    enemies: list[Hex],
    mined: list[Hex],
) -> Move:
    """Return the easiest way there: a walk before a run or a jump, and round mines if it can."""
    start = mech.place
    assert start is not None
    if not is_open(end):
        why = "holds a building" if end.building else "is impassable"
        raise IllegalError(f"{router.board.name(end)} {why}, so no mech can enter it.")
    if gait is Gait.STILL:
        raise InvalidError("A mech that stands still goes nowhere. Walk, run or jump.")
    detours = [place for place in mined if place is not end]
    for option in _GAITS if gait is None else [gait]:
        for closed in [enemies + detours, enemies] if detours else [enemies]:
            wanted = facing
            if facing == ANY_FACING and option is Gait.JUMP:
                wanted = direction_to(start, end)
            found = moves(router, mech, start, option, closed, end)
            found = [move for move in found if wanted == ANY_FACING or wanted == move.facing]
            if found:
                return min(found, key=_trouble)
    points = [
        f"{points_left(mech, option)} to {option.name.lower()}"
        for option in (_GAITS if gait is None else [gait])
    ]
    way = "" if facing == ANY_FACING else f" facing {COMPASS_WORDS[facing]}"
    raise IllegalError(
        f"{mech.name} can't reach {router.board.name(end)}{way} with its MP: {', '.join(points)}."
    )


def follow(board: Board, mech: Mech, steps: Sequence[str], gait: Gait | None) -> Move:
    """Return the move of these steps: F forward, B back, L and R to turn."""
    place, facing = mech.place, mech.facing
    assert place is not None
    if not steps:
        raise InvalidError("No steps are given. Use F, B, L and R, like FFLF.")
    if gait is Gait.JUMP or gait is Gait.STILL:
        raise InvalidError("Steps are walked or run. For a jump, give the hex to land in.")
    path: list[Hex] = []
    points: i64 = 0
    hexes: i64 = 0
    backward, may_run = False, True
    for step in steps:
        if step in ("L", "R"):
            facing = (facing + (1 if step == "R" else 5)) % 6
            points += TURN_COST
            continue
        if step not in ("F", "B"):
            raise InvalidError(f"{step!r} isn't a step. Use F, B, L and R, like FFLF.")
        hexes = hexes + 1 if backward == (step == "B") else 1
        backward = step == "B"
        direction = (facing + 3) % 6 if backward else facing
        there = board.step(place, direction)
        if there is None or step_cost(place, there, direction, backward, False) == NO_WAY:
            where = board.name(there) if there else "a hex off the map"
            raise IllegalError(f"{mech.name} can't step from {board.name(place)} to {where}.")
        may_run = may_run and step_cost(place, there, direction, backward, True) != NO_WAY
        points += step_cost(place, there, direction, backward, False)
        path.append(there)
        place = there
    if gait is None:
        gait = Gait.WALK if points <= points_left(mech, Gait.WALK) else Gait.RUN
    if gait is Gait.RUN and not may_run:
        raise IllegalError(
            f"Only a walk goes backward or into water. Those steps cost {points} MP, and "
            f"{mech.name} has {points_left(mech, Gait.WALK)} to walk."
        )
    return Move(gait, path, facing, points, hexes)
