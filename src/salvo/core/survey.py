"""Remembers what units see of each other on one map, in a table of bounded size."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from salvo.core.board import Board
from salvo.core.hexes import Hex, bearing, distance
from salvo.core.lines import lines_between
from salvo.core.sight import BLOCKED, SIGHTS, Sight, look_along

_MOST_PAIRS: Final = 1 << 22
_VIEW_BITS: Final[i64] = 24
# Hexes this near are looked between once, whatever the horizon, as they will be asked for again.
_WORTH_REMEMBERING: Final[i64] = 30


@final
class Survey:
    def __init__(self, board: Board, cover_counts: i64) -> None:
        self.board = board
        self.cover_counts = cover_counts
        self._hexes: i64 = len(board.hexes)
        self._mask: i64 = 0
        self._views = vec[i64]([0])

    def prepare(self) -> None:
        """Make room for many pairs of hexes. Without this, only the latest is remembered."""
        if not self._mask:
            size = min(_MOST_PAIRS, 1 << (2 * len(self.board.hexes) ** 2).bit_length())
            self._views = vec[i64]([0] * size)
            self._mask = size - 1

    def view(self, origin: i64, target: i64, stance: i64, horizon: i64) -> i64:
        """Return all that is known of two hexes, by index, for the functions below to read.

        Past the `horizon`, which is as far as sight matters to the caller, it may be reported as
        blocked without a look.
        """
        pair = self._pair(origin, target, stance)
        entry = self._views[pair & self._mask]
        if entry >> _VIEW_BITS == pair:
            return entry
        return self._look(pair, origin, target, stance, horizon)

    def _pair(self, origin: i64, target: i64, stance: i64) -> i64:
        return (stance * self._hexes + target) * self._hexes + origin + 1

    def _look(self, pair: i64, origin: i64, target: i64, stance: i64, horizon: i64) -> i64:
        board = self.board
        here, there = board.hexes[origin], board.hexes[target]
        hexes = distance(here, there)
        where = bearing(here, there) << 8 | hexes << 13
        if hexes > horizon and hexes > _WORTH_REMEMBERING:
            return BLOCKED | BLOCKED << 4 | where
        cover, stands, other_stands = self.cover_counts, not stance & 1, not stance & 2
        lines = lines_between(board, here, there)
        sight = back = look_along(lines, here, there, cover, stands, other_stands, None)
        if not sight.blocked:
            lines.reverse()  # left and right change places
            back = look_along(lines, there, here, cover, other_stands, stands, None)
        view = sight.code | back.code << 4 | where
        reverse = self._pair(target, origin, stance_of(other_stands, stands))
        where = bearing(there, here) << 8 | hexes << 13
        self._views[reverse & self._mask] = (
            reverse << _VIEW_BITS | back.code | sight.code << 4 | where
        )
        self._views[pair & self._mask] = pair << _VIEW_BITS | view
        return pair << _VIEW_BITS | view

    def sight(self, origin: Hex, target: Hex, origin_stands: bool, target_stands: bool) -> Sight:
        stance = stance_of(origin_stands, target_stands)
        return SIGHTS[sight_code(self.view(origin.index, target.index, stance, self._hexes))]


def survey_of(board: Board | None, cover_counts: i64) -> Survey | None:
    if board is None:
        return None
    survey = board.learned.get((Survey, cover_counts))
    if not isinstance(survey, Survey):
        survey = board.learned[Survey, cover_counts] = Survey(board, cover_counts)
    return survey


def stance_of(origin_stands: bool, target_stands: bool) -> i64:
    return (0 if origin_stands else 1) + (0 if target_stands else 2)


# Bots ask for millions of views, so each is one number, which only these functions take apart.
def sight_code(view: i64) -> i64:
    return view & 15


def return_sight_code(view: i64) -> i64:
    return (view >> 4) & 15


def view_bearing(view: i64) -> i64:
    return (view >> 8) & 31


def view_distance(view: i64) -> i64:
    return (view >> 13) & 2047
