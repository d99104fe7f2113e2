"""Checks what a file or a request holds against the shape that it should have."""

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

    shape = get_args(shape)[0] if get_origin(shape) is Required else shape
    try:
        value = msgspec.convert(data, shape)
    except msgspec.ValidationError:
        expected = _described(msgspec.inspect.type_info(shape))
        raise _unexpected(data, path, expected) from None
    for limits in get_args(shape)[1:] if get_origin(shape) is Annotated else ():
        smallest = (limits.extra or {}).get("smallest")
        if smallest and 0 < value < smallest:
            raise _unexpected(data, path, f"0, or at least {smallest}")
    return value


def _unexpected(data: Any, path: str, expected: str) -> InvalidError:
    shown = repr(data) if len(repr(data)) < 60 else "that"
    return InvalidError(f"{path} can't be {shown}: expected {expected}.")


def _described(kind: Any, plural: bool = False) -> str:
    """Say what a type holds, like `a list of 3 whole numbers from 1 to 1,000`."""
    from msgspec import inspect

    def noun(name: str) -> str:
        return f"{name}s" if plural else f"a {name}"

    match kind:
        case inspect.Metadata():
            return _described(kind.type, plural)
        case inspect.UnionType():
            return ", or ".join(_described(each, plural) for each in kind.types)
        case inspect.IntType() | inspect.FloatType():
            number = noun("whole number" if isinstance(kind, inspect.IntType) else "number")
            span = _span(kind.ge, kind.le)
            return f"{number} {'from' if ' to ' in span else 'of'} {span}" if span else number
        case inspect.StrType():
            if kind.max_length:
                return f"text of {_span(kind.min_length, kind.max_length)} characters"
            return "text that isn't empty" if kind.min_length else "text"
        case inspect.BoolType():
            return "true or false"
        case inspect.LiteralType():
            return f"{noun('choice')} of {listing(map(str, kind.values), 'or')}"
        case inspect.ListType():
            parts = [_span(kind.min_length, kind.max_length), _described(kind.item_type, True)]
            return f"{noun('list')} of {' '.join(filter(None, parts))}"
    return noun("table")


def _span(least: float | None, most: float | None) -> str:
    if least is None:
        return "" if most is None else f"at most {most:,}"
    if most is None:
        return f"at least {least:,}"
    return f"{most:,}" if least == most else f"{least:,} to {most:,}"


def _check_table(data: dict[str, Any], shape: Any, defaults: Any, path: str) -> dict[str, Any]:
    fields = _fields(shape) if is_typeddict(shape) else None
    table = dict(defaults)
    given: set[str] = set()
    spellings = {squash(key): key for key in reversed(table)} if fields is None else {}
    for name, value in data.items():
        typed = str(name)  # from Python, a size or a tonnage may come as a number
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
