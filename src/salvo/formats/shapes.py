"""Checks what a file or a request holds against the shape that it should have."""

import re
from collections.abc import Iterable
from functools import cache
from typing import (
    Annotated,
    Any,
    Literal,
    Required,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from salvo.core.errors import InvalidError
from salvo.core.words import listing, squash, suggest
from salvo.formats.toml import refuse_unprintable

_TYPE_WORDS = {
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    "Expected": "expected",
}


def checked(data: Any, shape: Any, name: str, defaults: Any = None) -> Any:
    """Return `data` laid over `defaults`, with its keys and choices spelled as `shape` has them."""
    refuse_unprintable(data, name)
    try:
        return _check(data, shape, defaults, "")
    except InvalidError as error:
        raise InvalidError(f"{name}: {error}") from None


def _bare(shape: Any) -> Any:
    while get_origin(shape) in (Required, Annotated):
        shape = get_args(shape)[0]
    return shape


@cache
def _fields(shape: Any) -> dict[str, Any]:
    return get_type_hints(shape, include_extras=True)


def _spelled(key: str, known: Iterable[str]) -> str | None:
    wanted = squash(key)
    return next((name for name in known if squash(name) == wanted), None)


def _check(data: Any, shape: Any, defaults: Any, path: str) -> Any:
    bare = _bare(shape)
    if is_typeddict(bare) or get_origin(bare) is dict:
        if not isinstance(data, dict):
            raise InvalidError(f"{path} can't be {data!r}: it is a table of keys and values.")
        return _check_table(data, bare, defaults or {}, path)
    if get_origin(bare) is list and isinstance(data, list):
        each = get_args(bare)[0]
        data = [_check(item, each, None, f"{path}[{n}]") for n, item in enumerate(data, 1)]
    elif get_origin(bare) is Literal:
        choice = _spelled(data, get_args(bare)) if isinstance(data, str) else None
        if choice is None:
            choices = listing(get_args(bare), "or")
            raise InvalidError(f"{path} can't be {data!r}. Choose {choices}.")
        return choice
    return _check_value(data.strip() if isinstance(data, str) else data, shape, path)


def _check_value(data: Any, shape: Any, path: str) -> Any:
    import msgspec

    try:
        return msgspec.convert(data, get_args(shape)[0] if get_origin(shape) is Required else shape)
    except msgspec.ValidationError as error:
        reason = re.sub(r", got .*| - at .*", "", str(error))
        for jargon, words in _TYPE_WORDS.items():
            reason = reason.replace(jargon, words)
        shown = repr(data) if len(repr(data)) < 60 else "that"
        raise InvalidError(f"{path} can't be {shown}: {reason}.") from None


def _check_table(data: dict[str, Any], shape: Any, defaults: Any, path: str) -> dict[str, Any]:
    fields = _fields(shape) if is_typeddict(shape) else None
    table = dict(defaults)
    given: set[str] = set()
    spellings = {squash(key): key for key in reversed(table)} if fields is None else {}
    for typed, value in data.items():
        if fields is None:
            # A launcher is also known by its name with its tubes: LRM-20/3.
            family = typed.partition("/")[0]
            key = spellings.get(squash(typed)) or _spelled(family, defaults) or typed
            spellings.setdefault(squash(key), key)
            each = get_args(shape)[1]
        elif (field := _spelled(typed, fields)) is not None:
            key, each = field, fields[field]
        else:
            raise InvalidError(f"{_join(path, typed)} isn't a known key. {suggest(typed, fields)}")
        if key in given:
            raise InvalidError(f"{_join(path, key)} is given twice. Keep one.")
        given.add(key)
        try:
            table[key] = _check(value, each, defaults.get(key), _join(path, key))
        except _Incomplete as error:
            # A new row that lacks keys is as often a misspelling of an old one.
            hint = suggest(typed, defaults) if fields is None else ""
            message = f"{error} {hint}" if hint.startswith("Did") else str(error)
            raise InvalidError(message) from None
    missing = [key for key in fields or () if key in shape.__required_keys__ and key not in table]
    if missing:
        raise _Incomplete(f"{path or 'the file'} needs {listing(missing)}.")
    return table


class _Incomplete(InvalidError):
    pass


def _join(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key
