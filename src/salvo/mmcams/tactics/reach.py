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
from salvo.battletech.terrain import can_jump
from salvo.core.board import Board
from salvo.core.dice import clamp
from salvo.core.hexes import Hex, distance

_MOST_REMEMBERED: Final[i64] = 3_000_000
_ALL_FACINGS: Final[i64] = 63


# A choice is one number: a hex, how hard the move makes the mech to hit, whether it wades, and
# a bit for each facing that it can end in.
def _choice(place: i64, evasion: i64, wet: i64, facings: i64) -> i64:
    return facings | min(wet, 3) << 6 | clamp(evasion, 0, 15) << 8 | place << 12


def choice_facings(choice: i64) -> i64:
    return choice & 63


def choice_wet(choice: i64) -> i64:
    return (choice >> 6) & 3


def choice_evasion(choice: i64) -> i64:
    return (choice >> 8) & 15


def choice_hex(choice: i64) -> i64:
    return choice >> 12


@final
class Choices:
    """The choices of one gait, and for walking and running the strides that lead to them."""

    def __init__(self, gait: Gait, start: Hex, choices: vec[i64], strides: vec[i64]) -> None:
        self.gait = gait
        self.start = start
        self.choices = choices
        self.strides = strides


@final
class Reach:
    def __init__(self, board: Board, rules: BaseRules) -> None:
        self.board = board
        self.router = Router(board)
        self._rules = rules
        self._known: dict[int, Choices] = {}
        self._size: i64 = 0
        self._slots = vec[i64]([0] * len(board.hexes))

    def staying(self, start: Hex, facing: i64) -> Choices:
        return Choices(
            Gait.STILL, start, vec[i64]([_choice(start.index, 0, 0, 1 << facing)]), vec[i64]()
        )

    def choices(self, start: Hex, facing: i64, gait: Gait, points: i64, walking: i64) -> Choices:
        """A run leaves out whatever `walking` MP would do as well."""
        kind: int = gait
        if gait is Gait.JUMP:
            facing = walking = 0
        key = (((start.index * 6 + facing) * 64 + min(points, 63)) * 64 + min(walking, 63)) * 4
        known = self._known.get(key + kind)
        if known is None:
            if self._size > _MOST_REMEMBERED:
                self._known.clear()
                self._size = 0
            if gait is Gait.JUMP:
                known = self._jumps(start, points)
            else:
                known = self._strides(start, facing, gait, points, walking)
            self._known[key + kind] = known
            self._size += len(known.choices) + len(known.strides) + 20
        return known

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
        for stride in strides:
            if stride_points(stride) <= (walking if gait is Gait.RUN else 0):
                continue
            choice = self._choice_of(stride)
            slot = slots[stride_hex(stride)]
            if slot < len(choices) and choices[slot] >> 6 == choice >> 6:
                choices[slot] |= choice
            else:
                slots[stride_hex(stride)] = len(choices)
                choices = append(choices, choice)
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
        index: i64 = len(strides) - 1
        while stride_hex(strides[index]) != place.index or stride_facing(strides[index]) != facing:
            index -= 1
        return self.router.move_to(strides, index, choices.gait)
