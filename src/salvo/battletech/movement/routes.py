"""Finds every hex and facing that a mech can walk or run to, and the cheapest way there."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from salvo.battletech.locations import Gait
from salvo.battletech.movement.strides import (
    new_stride,
    stride_back,
    stride_before,
    stride_facing,
    stride_hex,
    stride_hexes,
    stride_points,
    stride_slippery,
)
from salvo.battletech.movement.terrain import NO_WAY, TURN_COST, is_slippery, step_cost
from salvo.core.board import Board
from salvo.core.hexes import Hex

MOST_POINTS: Final[i64] = 63


@final
@mypyc_attr(acyclic=True)
class Route:
    """A way that the terrain allows from `start`, for a mech that sets out facing `heading`.

    `path` holds the hexes entered: for a jump only the last, and with no map none. `hexes` is
    what shooters count.
    """

    def __init__(self, gait: Gait, start: Hex | None, heading: i64) -> None:
        self.gait = gait
        self.start = start
        self.heading = heading
        self.path: list[Hex] = []
        self.facing = heading
        self.points: i64 = 0
        self.hexes: i64 = 0

    def to(self, path: list[Hex], facing: i64, points: i64, hexes: i64) -> "Route":
        self.path, self.facing, self.points, self.hexes = path, facing, points, hexes
        return self

    @property
    def end(self) -> Hex | None:
        return self.path[-1] if self.path else self.start


def hexes_after(hexes: i64, reversed_: bool) -> i64:
    """A mech that reverses counts only the hexes since it did."""
    return i64(1) if reversed_ else hexes + 1


@final
class Router:
    """Searches one map. It keeps its scratch tables, so that a search costs only what it visits."""

    def __init__(self, board: Board) -> None:
        self.board = board
        # For each hex and facing: the search that last got there, and the index of its stride.
        self._seen = vec[i64]([0] * (6 * len(board.hexes)))
        self._found_at = vec[i64]([0] * (6 * len(board.hexes)))
        self._searches: i64 = 0

    def search(
        self, start: Hex, facing: i64, points: i64, running: bool, closed: list[Hex]
    ) -> vec[i64]:
        """Return a stride for each hex and facing in reach, cheapest first, avoiding `closed`."""
        self._searches += 1
        points = min(points, MOST_POINTS)
        strides = vec[i64]()
        # Strides wait in a linked list for each cost: `heads` has the first, and `chain` the next.
        waiting = vec[i64]([new_stride(start.index, facing, 0, 0, 0, 0, 0)])
        chain = vec[i64]([-1])
        heads = vec[i64]([-1] * (int(points) + 1))
        heads[0] = 0
        for cost in range(points + 1):
            first: i64 = len(strides)
            link = heads[cost]
            while link >= 0:
                strides = self._settle(strides, waiting[link], first)
                link = chain[link]
            for index in range(first, len(strides)):
                for option in range(i64(4)):
                    following = self._follow(strides[index], index, option, points, running, closed)
                    if following >= 0:
                        chain = append(chain, heads[stride_points(following)])
                        heads[stride_points(following)] = len(waiting)
                        waiting = append(waiting, following)
        return strides

    def _settle(self, strides: vec[i64], stride: i64, first: i64) -> vec[i64]:
        """Keep a stride if it is the first to its hex and facing, or as cheap and better."""
        state = 6 * stride_hex(stride) + stride_facing(stride)
        if self._seen[state] != self._searches:
            self._seen[state], self._found_at[state] = self._searches, len(strides)
            return append(strides, stride)
        index = self._found_at[state]
        if index >= first and _merit(stride) > _merit(strides[index]):
            strides[index] = stride
        return strides

    def _follow(
        self, stride: i64, index: i64, option: i64, most: i64, running: bool, closed: list[Hex]
    ) -> i64:
        """Return the stride after turning left or right, or stepping forward or back, or -1."""
        at, facing, points = stride_hex(stride), stride_facing(stride), stride_points(stride)
        back, slippery, hexes = stride_back(stride), stride_slippery(stride), stride_hexes(stride)
        if points == most:
            return -1
        if option < 2:
            facing = (facing + 5 - 4 * option) % 6
            points += TURN_COST
        else:
            back = option - 2
            here, direction = self.board.hexes[at], (facing + 3 * back) % 6
            there = self.board.step(here, direction)
            if there is None or (closed and there in closed):
                return -1
            cost = step_cost(here, there, direction, back == 1, running)
            if cost == NO_WAY:
                return -1
            at, points = there.index, points + cost
            hexes = hexes_after(hexes, back != stride_back(stride))
            slippery += 1 if is_slippery(here, there) else 0
        if points > most or self._seen[6 * at + facing] == self._searches:
            return -1
        return new_stride(at, facing, points, hexes, back, slippery, index)

    def route_to(self, strides: vec[i64], index: i64, gait: Gait) -> Route:
        """Return the route that ends with one of a search's strides."""
        end = strides[index]
        path: list[Hex] = []
        while index:
            stride = strides[index]
            index = stride_before(stride)
            if stride_hex(stride) != stride_hex(strides[index]):
                path.append(self.board.hexes[stride_hex(stride)])
        path.reverse()
        gait = gait if stride_points(end) else Gait.STILL
        route = Route(gait, self.board.hexes[stride_hex(strides[0])], stride_facing(strides[0]))
        return route.to(path, stride_facing(end), stride_points(end), stride_hexes(end))


def _merit(stride: i64) -> i64:
    return stride_hexes(stride) - 64 * stride_slippery(stride)


def router_of(board: Board) -> Router:
    router = board.learned.get(Router)
    if not isinstance(router, Router):
        router = board.learned[Router] = Router(board)
    return router
