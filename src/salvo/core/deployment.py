"""Where units start when a scenario doesn't say: at random along an edge of the map."""

from typing import Final, final

from mypy_extensions import i64

from salvo.core.board import Board
from salvo.core.dice import Dice
from salvo.core.errors import InvalidError
from salvo.core.hexes import Hex, direction_to

EDGES: Final = ["north", "south", "west", "east"]


def default_edges(board: Board) -> list[int]:
    """The two short edges come first."""
    return [0, 1, 2, 3] if board.width <= board.height else [2, 3, 0, 1]


@final
class Start:
    """A unit's hex if it has one, its facing or -1, its side's edge, and whether that may swap."""

    def __init__(self, place: Hex | None, facing: i64, edge: i64, swaps: bool) -> None:
        self.place = place
        self.facing = facing
        self.edge = edge
        self.swaps = swaps


@final
class Deployment:
    """The hexes that units may start in, by edge and then by how far in from it they are."""

    def __init__(self, board: Board, usable: list[Hex], starts: list[Start]) -> None:
        self._starts = starts
        self._board = board
        self._ranks: list[list[list[Hex]]] = []
        for edge in range(len(EDGES)):
            ranks: dict[int, list[Hex]] = {}
            for place in usable:
                line = place.row if edge < 2 else place.column
                ranks.setdefault(-line if edge % 2 else line, []).append(place)
            self._ranks.append([ranks[depth] for depth in sorted(ranks)])

    def places(self, dice: Dice, swapped: bool) -> list[Hex]:
        """Return a hex for each unit. When `swapped`, sides start from the opposite edge."""
        taken = [start.place for start in self._starts if start.place is not None]
        places: list[Hex] = []
        for start in self._starts:
            place = start.place
            if place is None:
                edge = start.edge ^ 1 if swapped and start.swaps else start.edge
                place = self.choose(dice, edge, taken)
                taken.append(place)
            places.append(place)
        return places

    def choose(self, dice: Dice, edge: i64, taken: list[Hex]) -> Hex:
        """Return a free hex, as near the edge as there is one."""
        for rank in self._ranks[edge]:
            place = rank[dice.lot(len(rank))]
            if place not in taken:
                return place
            free = [place for place in rank if place not in taken]
            if free:
                return free[dice.lot(len(free))]
        raise InvalidError(f"{self._board.title} has too little open ground for so many units.")

    def facing(self, unit: i64, place: Hex) -> i64:
        given = self._starts[unit].facing if unit < len(self._starts) else -1
        return given if given >= 0 else direction_to(place, self._board.middle)
