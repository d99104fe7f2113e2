"""The routes that a mech can take, and the one that a player means."""

from collections.abc import Sequence
from typing import Final

from mypy_extensions import i64

from salvo.battletech.locations import Gait
from salvo.battletech.movement.moving import points_left
from salvo.battletech.movement.routes import Route, Router, hexes_after
from salvo.battletech.movement.strides import stride_hex
from salvo.battletech.movement.terrain import (
    NO_WAY,
    TURN_COST,
    can_jump,
    is_open,
    is_slippery,
    step_cost,
)
from salvo.battletech.unit.mech import Mech
from salvo.core.board import Board
from salvo.core.errors import IllegalError, InvalidError
from salvo.core.hexes import COMPASS_WORDS, Hex, direction_to, distance

ANY_FACING: Final[i64] = -1
MOVING_GAITS: Final = [Gait.WALK, Gait.RUN, Gait.JUMP]


def staying(mech: Mech) -> Route:
    return Route(Gait.STILL, mech.place, mech.facing)


def jump(mech: Mech, start: Hex, end: Hex, facing: i64) -> Route:
    hexes = distance(start, end)
    return Route(Gait.JUMP, start, mech.facing).to([end], facing, hexes, hexes)


def measured(mech: Mech, gait: Gait, hexes: i64) -> Route:
    """With no map, the players measure a move, and only its hexes are counted."""
    return Route(gait, None, mech.facing).to([], mech.facing, hexes, hexes)


def routes(
    router: Router, mech: Mech, start: Hex, gait: Gait, closed: list[Hex], end: Hex | None = None
) -> list[Route]:
    """Return the cheapest route to each hex and facing in reach of one gait, or only to `end`."""
    board, points = router.board, points_left(mech, gait)
    if gait is Gait.JUMP:
        return [
            jump(mech, start, place, facing)
            for place in ([end] if end else board.around(start, points))
            if place is not start and can_jump(board, start, place, points)
            for facing in range(6)
        ]
    strides = router.search(start, mech.facing, points, gait is Gait.RUN, closed)
    found = [
        router.route_to(strides, index, gait)
        for index in range(1, len(strides))
        if end is None or stride_hex(strides[index]) == end.index
    ]
    least = _least_move(board, mech, start) if gait is Gait.RUN else None
    if least is None or least.end in closed or (end is not None and end is not least.end):
        return found
    return [r for r in found if r.end is not least.end or r.facing != least.facing] + [least]


def _least_move(board: Board, mech: Mech, start: Hex) -> Route | None:
    """A mech with any MP can always spend them all on the hex ahead, as a run."""
    ahead, points = board.step(start, mech.facing), points_left(mech, Gait.RUN)
    if ahead is None or not points or mech.points_spent:
        return None
    walking = step_cost(start, ahead, mech.facing, False, False)
    running = step_cost(start, ahead, mech.facing, False, True)
    if walking == NO_WAY or walking <= points_left(mech, Gait.WALK) or running <= points:
        return None
    return Route(Gait.RUN, start, mech.facing).to([ahead], mech.facing, points, 1)


def _trouble(route: Route) -> tuple[int, int, int]:
    steps = zip([route.start, *route.path], route.path, strict=False)
    return int(route.points), sum([is_slippery(*step) for step in steps]), len(route.path)


def plan(
    router: Router,
    mech: Mech,
    end: Hex,
    facing: i64,
    gait: Gait | None,
    enemies: list[Hex],
    mined: list[Hex],
) -> Route:
    """Return the easiest way there: a walk before a run or a jump, and round mines if it can."""
    start = mech.place
    assert start is not None
    if not is_open(end):
        why = "holds a building" if end.building else "is impassable"
        raise IllegalError(f"{router.board.name(end)} {why}, so no mech can enter it.")
    if gait is Gait.STILL:
        raise InvalidError("A mech that stands still goes nowhere. Walk, run or jump.")
    detours = [place for place in mined if place is not end]
    for option in MOVING_GAITS if gait is None else [gait]:
        for closed in [enemies + detours, enemies] if detours else [enemies]:
            wanted = facing
            if facing == ANY_FACING and option is Gait.JUMP:
                wanted = direction_to(start, end)
            found = routes(router, mech, start, option, closed, end)
            found = [route for route in found if wanted == ANY_FACING or wanted == route.facing]
            if found:
                return min(found, key=_trouble)
    points = [
        f"{points_left(mech, option)} to {option.name.lower()}"
        for option in (MOVING_GAITS if gait is None else [gait])
    ]
    way = "" if facing == ANY_FACING else f" facing {COMPASS_WORDS[facing]}"
    raise IllegalError(
        f"{mech.name} can't reach {router.board.name(end)}{way} with its MP: {', '.join(points)}."
    )


def follow(board: Board, mech: Mech, steps: Sequence[str], gait: Gait | None) -> Route:
    """Return the route of these steps: F forward, B back, L and R to turn."""
    place, facing = mech.place, mech.facing
    assert place is not None
    if not steps:
        raise InvalidError("No steps are given. Use F, B, L and R, like FFLF.")
    if gait is Gait.JUMP or gait is Gait.STILL:
        raise InvalidError("Steps are walked or run. For a jump, give the hex to land in.")
    least = _least_move(board, mech, place)
    if least is not None and list(steps) == ["F"] and gait is not Gait.WALK:
        return least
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
        hexes = hexes_after(hexes, backward != (step == "B"))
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
    return Route(gait, mech.place, mech.facing).to(path, facing, points, hexes)
