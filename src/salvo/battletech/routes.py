"""Finds every hex and facing that a mech can walk or run to, and the cheapest way there."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from salvo.battletech.locations import Gait
from salvo.battletech.terrain import NO_WAY, TURN_COST, step_cost
from salvo.core.board import Board
from salvo.core.hexes import Hex

MOST_POINTS: Final[i64] = 63


@final
class Move:
    """`path` holds the hexes entered: for a jump, only the last. `hexes` is what shooters count."""

    def __init__(self, gait: Gait, path: list[Hex], facing: i64, points: i64, hexes: i64) -> None:
        self.gait = gait
        self.path = path
        self.facing = facing
        self.points = points
        self.hexes = hexes


# Thousands of strides are kept for every hex that a bot starts from, so each is one number: its
# hex, facing, MP so far, hexes counted, direction of travel, slippery steps, and the stride before.
def _stride(
    place: i64, facing: i64, points: i64, hexes: i64, back: i64, wet: i64, last: i64
) -> i64:
    return place | facing << 18 | points << 21 | hexes << 27 | back << 33 | wet << 34 | last << 40


def stride_hex(stride: i64) -> i64:
    return stride & 0x3FFFF


def stride_facing(stride: i64) -> i64:
    return (stride >> 18) & 7


def stride_points(stride: i64) -> i64:
    return (stride >> 21) & 63


def stride_hexes(stride: i64) -> i64:
    return (stride >> 27) & 63


def stride_wet(stride: i64) -> i64:
    return (stride >> 34) & 63


def stride_before(stride: i64) -> i64:
    return stride >> 40


def hexes_after(stride: i64, back: i64) -> i64:
    """A mech that reverses counts only the hexes since it did."""
    return stride_hexes(stride) + 1 if (stride >> 33) & 1 == back else i64(1)


@final
class Router:
    """Searches one map. It keeps its scratch tables, so that a search costs only what it visits."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._seen = vec[i64]([0] * (6 * len(board.hexes)))
        self._searches: i64 = 0

    def search(
        self, start: Hex, facing: i64, points: i64, running: bool, closed: list[Hex]
    ) -> vec[i64]:
        """Return a stride for each hex and facing in reach, cheapest first, avoiding `closed`."""
        self._searches += 1
        points = min(points, MOST_POINTS)
        strides = vec[i64]()
        # Strides that wait their turn, in a chain for each cost.
        waiting = vec[i64]([_stride(start.index, facing, 0, 0, 0, 0, 0)])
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
        mark = self._seen[state]
        if mark >> 24 != self._searches:
            self._seen[state] = self._searches << 24 | len(strides)
            return append(strides, stride)
        index = mark & 0xFFFFFF
        if index >= first and _merit(stride) > _merit(strides[index]):
            strides[index] = stride
        return strides

    def _follow(
        self, stride: i64, index: i64, option: i64, most: i64, running: bool, closed: list[Hex]
    ) -> i64:
        """Return the stride after turning left or right, or stepping forward or back, or -1."""
        at, facing, points = stride_hex(stride), stride_facing(stride), stride_points(stride)
        back, wet, hexes = (stride >> 33) & 1, stride_wet(stride), stride_hexes(stride)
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
            at, points, hexes = there.index, points + cost, hexes_after(stride, back)
            wet += 1 if there.depth or there.rubble else 0
        if points > most or self._seen[6 * at + facing] >> 24 == self._searches:
            return -1
        return _stride(at, facing, points, hexes, back, wet, index)

    def move_to(self, strides: vec[i64], index: i64, gait: Gait) -> Move:
        """Return the move that ends with one of a search's strides."""
        end = strides[index]
        path: list[Hex] = []
        while index:
            stride = strides[index]
            index = stride_before(stride)
            if stride_hex(stride) != stride_hex(strides[index]):
                path.append(self.board.hexes[stride_hex(stride)])
        path.reverse()
        gait = gait if stride_points(end) else Gait.STILL
        return Move(gait, path, stride_facing(end), stride_points(end), stride_hexes(end))


def _merit(stride: i64) -> i64:
    return stride_hexes(stride) - 64 * stride_wet(stride)
