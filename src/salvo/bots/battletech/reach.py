"""The moves that a bot weighs from a hex, kept for the next time that a mech stands there."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from salvo.battletech.fire.aim import evasion
from salvo.battletech.locations import Gait
from salvo.battletech.movement.planning import jump, staying
from salvo.battletech.movement.routes import Route, router_of
from salvo.battletech.movement.strides import (
    stride_facing,
    stride_hex,
    stride_hexes,
    stride_points,
    stride_slippery,
)
from salvo.battletech.movement.terrain import can_jump, is_slippery, step_cost
from salvo.battletech.rules import BaseRules
from salvo.battletech.unit.mech import Mech
from salvo.bots.battletech.choices import (
    choice_first_stride,
    choice_hex,
    differ_only_in_facing,
    new_choice,
    with_facings_of,
)
from salvo.bots.ways import Ways
from salvo.core.board import Board
from salvo.core.hexes import Hex, distance

_MOST_REMEMBERED: Final[i64] = 10_000_000
_ALL_FACINGS: Final[i64] = 63


@final
@mypyc_attr(acyclic=True)
class Choices:
    """The choices of one gait, and for walking and running the strides that lead to them."""

    def __init__(self, gait: Gait, choices: vec[i64], strides: vec[i64]) -> None:
        self.gait = gait
        self.choices = choices
        self.strides = strides
        # Mechs with different MP get different choices from one start. They form a linked list.
        self.points: i64 = 0
        self.walking: i64 = 0
        self.next: Choices | None = None


@final
class Atlas:
    def __init__(self, board: Board, rules: BaseRules) -> None:
        self.board = board
        self.router = router_of(board)
        self.ways = Ways(board, _walking_cost)
        self._to_hit = rules.to_hit
        self._still = Choices(Gait.STILL, vec[i64]([0]), vec[i64]())
        self._shelves: list[Choices | None] = [None] * (18 * len(board.hexes))
        self._size: i64 = 0
        self._slots = vec[i64]([0] * len(board.hexes))

    def staying(self, start: Hex, facing: i64) -> Choices:
        evades = evasion(self._to_hit, 0, False)
        self._still.choices[0] = new_choice(start.index, evades, 0, 1 << facing, 0)
        return self._still

    def choices(self, start: Hex, facing: i64, gait: Gait, points: i64, walking: i64) -> Choices:
        """A run leaves out whatever `walking` MP would do as well."""
        kind: i64 = 1 if gait is Gait.RUN else 2 if gait is Gait.JUMP else 0
        facing = i64(0) if gait is Gait.JUMP else facing
        index = (6 * start.index + facing) * 3 + kind
        shelf = self._shelves[index]
        while shelf is not None:
            if shelf.points == points and shelf.walking == walking:
                return shelf
            shelf = shelf.next
        if self._size > _MOST_REMEMBERED:
            self._shelves, self._size = [None] * len(self._shelves), 0
        if gait is Gait.JUMP:
            found = self._jumps(start, points)
        else:
            found = self._strides(start, facing, gait, points, walking)
        found.points, found.walking, found.next = points, walking, self._shelves[index]
        self._shelves[index] = found
        self._size += len(found.choices) + len(found.strides) + 20
        return found

    def _jumps(self, start: Hex, points: i64) -> Choices:
        choices = vec[i64]()
        for place in self.board.around(start, points):
            if place is start or place.depth > 1 or not can_jump(self.board, start, place, points):
                continue
            evades = evasion(self._to_hit, distance(start, place), True)
            slippery: i64 = 1 if is_slippery(None, place) else 0
            choices = append(choices, new_choice(place.index, evades, slippery, _ALL_FACINGS, 0))
        return Choices(Gait.JUMP, choices[:], vec[i64]())

    def _strides(self, start: Hex, facing: i64, gait: Gait, points: i64, walking: i64) -> Choices:
        strides = self.router.search(start, facing, points, gait is Gait.RUN, [])
        choices = vec[i64]()
        slots = self._slots  # by hex, where its latest choice is
        for index in range(i64(len(strides))):
            stride = strides[index]
            if stride_points(stride) <= walking:
                continue
            at, evades = stride_hex(stride), evasion(self._to_hit, stride_hexes(stride), False)
            facings = 1 << stride_facing(stride)
            choice = new_choice(at, evades, stride_slippery(stride), facings, index)
            if slots[at] < len(choices) and differ_only_in_facing(choices[slots[at]], choice):
                choices[slots[at]] = with_facings_of(choices[slots[at]], choice)
            else:
                slots[at] = len(choices)
                choices = append(choices, choice)
        return Choices(gait, choices[:], strides[:])

    def route(self, mech: Mech, choices: Choices, choice: i64, facing: i64) -> Route:
        if choices.gait is Gait.STILL or mech.place is None:
            return staying(mech)
        at, strides = choice_hex(choice), choices.strides
        if choices.gait is Gait.JUMP:
            return jump(mech, mech.place, self.board.hexes[at], facing)
        index = choice_first_stride(choice)
        while stride_hex(strides[index]) != at or stride_facing(strides[index]) != facing:
            index += 1
        return self.router.route_to(strides, index, choices.gait)


def _walking_cost(start: Hex, end: Hex, direction: int) -> int:
    return step_cost(start, end, direction, False, False)


def atlas_of(board: Board, rules: BaseRules) -> Atlas:
    atlas = board.learned.get(rules)
    if not isinstance(atlas, Atlas):
        atlas = board.learned[rules] = Atlas(board, rules)
    return atlas
