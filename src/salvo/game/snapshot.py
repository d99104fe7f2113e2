"""Saves whatever fields an object has, so that none is listed by hand."""

from collections.abc import Collection, Iterable
from enum import Enum
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from salvo.core.board import Board
from salvo.core.hexes import Hex
from salvo.core.words import Json

_PLAIN = (int, bool, str, type(None))


def save_fields(thing: object, but: Collection[str] = ()) -> Json:
    """`but` names the fields that hold other objects. Any more of those is an error."""
    state: Any = thing.__getstate__()
    return {
        name: value if type(value) in _PLAIN else _saved(value)
        for name, value in state.items()
        if name not in but and name[0] != "_"
    }


def _saved(value: object) -> object:
    if type(value) in _PLAIN:
        return value
    if isinstance(value, Enum):
        return {type(value).__name__: value.name}
    if isinstance(value, Hex):
        return {"Hex": value.index}
    if isinstance(value, list):
        return [_saved(item) for item in value]
    if isinstance(value, vec):
        return {"Numbers": list(value)}
    raise TypeError(f"A save can't hold a {type(value).__name__}.")


class Restorer:
    """Puts saved fields back. One that an older save lacks keeps the value of a new object."""

    def __init__(self, board: Board | None, enums: Iterable[type[Enum]] = ()) -> None:
        self._board = board
        self._enums = {kind.__name__: kind for kind in enums}

    def restore(self, thing: object, fields: Json) -> None:
        for name, value in fields.items():
            setattr(thing, name, value if type(value) in _PLAIN else self._restored(value))

    def _restored(self, saved: object) -> object:
        if isinstance(saved, list):
            return [self._restored(item) for item in saved]
        if not isinstance(saved, dict):
            return saved
        [(kind, value)] = saved.items()
        if kind == "Hex":
            return self._board and self._board.hexes[value]
        return vec[i64](value) if kind == "Numbers" else self._enums[kind][value]
