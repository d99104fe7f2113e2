"""The moves that a bot weighs from a hex, kept for the next time that a mech stands there."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from salvo.battletech.locations import Gait
from salvo.battletech.routes import (
    Move,
    Router,
    stride_facing,
    stride_hex,
    stride_hexes,
    stride_points,
    stride_wet,
)
from salvo.battletech.rules import BaseRules
from salvo.battletech.terrain import can_jump, step_cost
from salvo.core.board import Board
from salvo.core.dice import clamp
from salvo.core.hexes import Hex, distance
from salvo.core.ways import Ways

_MOST_REMEMBERED: Final[i64] = 10_000_000
_ALL_FACINGS: Final[i64] = 63


# A choice is one number: a hex, how hard the move makes the mech to hit, whether it wades, a bit
# for each facing that it can end in, and the first stride that gets there.
def _choice(place: i64, evasion: i64, wet: i64, facings: i64) -> i64:
    return facings | min(wet, 3) << 6 | clamp(evasion, 0, 15) << 8 | place << 12


def choice_facings(choice: i64) -> i64:
    return choice & 63


def choice_wet(choice: i64) -> i64:
    return (choice >> 6) & 3


def choice_evasion(choice: i64) -> i64:
    return (choice >> 8) & 15


def choice_hex(choice: i64) -> i64:
    return (choice >> 12) & 0x3FFFF


def choice_first_stride(choice: i64) -> i64:
    return choice >> 30


@final
class Choices:
    """The choices of one gait, and for walking and running the strides that lead to them."""

    def __init__(self, gait: Gait, start: Hex, choices: vec[i64], strides: vec[i64]) -> None:
        self.gait = gait
        self.start = start
        self.choices = choices
        self.strides = strides
        # Those of one hex, facing and gait are chained together, and told apart by their MP.
        self.key: i64 = 0
        self.next: Choices | None = None


@final
class Atlas:
    def __init__(self, board: Board, rules: BaseRules) -> None:
        self.board = board
        self.router = Router(board)
        self.ways = Ways(board, _walking_cost)
        self._rules = rules
        self._still = Choices(Gait.STILL, board.hexes[0], vec[i64]([0]), vec[i64]())
        self._shelves: list[Choices | None] = [None] * (18 * len(board.hexes))
        self._size: i64 = 0
        self._slots = vec[i64]([0] * len(board.hexes))

    def staying(self, start: Hex, facing: i64) -> Choices:
        self._still.choices[0] = _choice(start.index, 0, 0, 1 << facing)
        return self._still

    def choices(self, start: Hex, facing: i64, gait: Gait, points: i64, walking: i64) -> Choices:
        """A run leaves out whatever `walking` MP would do as well."""
        kind: i64 = 1 if gait is Gait.RUN else 2 if gait is Gait.JUMP else 0
        facing = i64(0) if gait is Gait.JUMP else facing
        key, index = min(points, 63) * 64 + min(walking, 63), (6 * start.index + facing) * 3 + kind
        shelf = self._shelves[index]
        while shelf is not None:
            if shelf.key == key:
                return shelf
            shelf = shelf.next
        if self._size > _MOST_REMEMBERED:
            self._shelves, self._size = [None] * len(self._shelves), 0
        if gait is Gait.JUMP:
            found = self._jumps(start, points)
        else:
            found = self._strides(start, facing, gait, points, walking)
        found.key, found.next = key, self._shelves[index]
        self._shelves[index] = found
        self._size += len(found.choices) + len(found.strides) + 20
        return found

    def _jumps(self, start: Hex, points: i64) -> Choices:
        to_hit = self._rules.to_hit
        choices = vec[i64]()
        for place in self.board.around(start, points):
            if (
                place is not start
                and place.depth < 2
                and can_jump(self.board, start, place, points)
            ):
                evasion = to_hit.target_hexes.at(distance(start, place)) + to_hit.target_jumped
                choices = append(choices, _choice(place.index, evasion, place.depth, _ALL_FACINGS))
        return Choices(Gait.JUMP, start, choices[:], vec[i64]())

    def _strides(self, start: Hex, facing: i64, gait: Gait, points: i64, walking: i64) -> Choices:
        strides = self.router.search(start, facing, points, gait is Gait.RUN, [])
        choices = vec[i64]()
        slots = self._slots
        for index in range(i64(len(strides))):
            stride = strides[index]
            if stride_points(stride) <= (walking if gait is Gait.RUN else i64(0)):
                continue
            choice = self._choice_of(stride)
            slot = slots[stride_hex(stride)]
            if slot < len(choices) and (choices[slot] >> 6) & 0xFFFFFF == choice >> 6:
                choices[slot] |= choice
            else:
                slots[stride_hex(stride)] = len(choices)
                choices = append(choices, choice | index << 30)
        return Choices(gait, start, choices[:], strides[:])

    def _choice_of(self, stride: i64) -> i64:
        evasion = self._rules.to_hit.target_hexes.at(stride_hexes(stride))
        return _choice(stride_hex(stride), evasion, stride_wet(stride), 1 << stride_facing(stride))

    def move(self, choices: Choices, choice: i64, facing: i64) -> Move:
        place = self.board.hexes[choice_hex(choice)]
        if choices.gait is Gait.STILL:
            return Move(Gait.STILL, [], facing, 0, 0)
        if choices.gait is Gait.JUMP:
            hexes = distance(choices.start, place)
            return Move(Gait.JUMP, [place], facing, hexes, hexes)
        strides = choices.strides
        index = choice_first_stride(choice)
        while stride_hex(strides[index]) != place.index or stride_facing(strides[index]) != facing:
            index += 1
        return self.router.move_to(strides, index, choices.gait)


def _walking_cost(start: Hex, end: Hex, direction: int) -> int:
    return step_cost(start, end, direction, False, False)


def atlas_of(board: Board, rules: BaseRules) -> Atlas:
    atlas = board.learned.get(rules)
    if not isinstance(atlas, Atlas):
        atlas = board.learned[rules] = Atlas(board, rules)
    return atlas
