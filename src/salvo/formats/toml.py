"""Reads and writes TOML, within limits on its size, its depth and its numbers."""

import re
import tomllib
from typing import Any

from salvo.core.errors import InvalidError, LimitError, SalvoError
from salvo.core.words import squash
from salvo.formats.files import Found, Kind, other_format, printable

FORMAT = 1
MOST_TOML_BYTES = 2**20
MOST_DEPTH = 16
MOST_DIGITS = 100

# tomllib needs memory that grows with the square of a key's dots, so they are counted first.
_DEEP_KEY = (
    rb"""(?<![\w\\-])(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){%d}"""
    % MOST_DEPTH
)
# Keys that only one kind of file has. Any other TOML file is taken for rules.
_MARKS = {Kind.UNIT: {"body", "move"}, Kind.SCENARIO: {"sides", "ruleset"}}
_SHARED = {"format", "weapons", "pods", "guns"}
_LOOKALIKES = {
    **dict.fromkeys("\u201c\u201d\u2018", "curly quotes, where TOML needs straight ones"),
    **dict.fromkeys("\u2013\u2212", "a long dash, where a number needs a hyphen"),
    "\xa0": "a no-break space, where TOML needs a plain one",
}


def read_toml(found: Found, wanted: Kind) -> dict[str, Any]:
    """Read a unit, rules file or scenario. Any other kind of file is refused as what it is."""
    data = found.contents()
    try:
        tables = parse_toml(data, found.name)
    except SalvoError as error:
        raise other_format(found.name, wanted) or error from None
    kind = kind_of(tables)
    if kind is not wanted and not _has_marks(tables, wanted) and _has_marks(tables, kind):
        raise InvalidError(
            f"{found.name} is {kind.value}, which can't be read as {wanted.value}. "
            "Name another file."
        )
    return tables


def kind_of(tables: dict[str, Any]) -> Kind:
    return next((kind for kind in _MARKS if _has_marks(tables, kind)), Kind.RULES)


def _has_marks(tables: dict[str, Any], kind: Kind) -> bool:
    keys = set(map(squash, tables))
    if kind in _MARKS:
        return bool(keys & _MARKS[kind])
    from salvo.formats.schema import RulesFile

    return bool(keys & set(map(squash, RulesFile.__annotations__)) - _SHARED)


def parse_toml(data: bytes, name: str) -> dict[str, Any]:
    if len(data) > MOST_TOML_BYTES:
        raise LimitError(
            f"{name} is over {MOST_TOML_BYTES // 2**20} MB, the most that Salvo reads of TOML."
        )
    if re.search(_DEEP_KEY, data):
        raise _too_deep(name)
    try:
        tables = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InvalidError(f"{name}, line {line}: this isn't UTF-8, so save it as that.") from None
    except RecursionError:
        raise _too_deep(name) from None
    except ValueError as error:
        raise InvalidError(f"{name} isn't valid TOML: {error}.{_typography(data)}") from None
    refuse_unprintable(tables, name)
    version = tables.get("format", FORMAT)
    if isinstance(version, int) and version > FORMAT:
        raise InvalidError(f"{name} has format {version}, which needs a newer Salvo.")
    return printable_tables(tables)


def printable_tables(tables: dict[str, Any]) -> dict[str, Any]:
    """Return tables with keys and text that are safe to show. Only prose keeps its lines."""
    shown: dict[str, Any] = {}
    for key, value in tables.items():
        if printable(key) in shown:
            raise InvalidError(f"{printable(key)} is given twice. Keep one.")
        if isinstance(value, str) and key.lower() == "about":
            shown[key] = "\n".join(map(printable, value.split("\n")))
        else:
            shown[printable(key)] = _printable_value(value)
    return shown


def _printable_value(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_printable_value, value))
    if isinstance(value, dict):
        return printable_tables(value)
    return printable(value) if isinstance(value, str) else value


def _typography(data: bytes) -> str:
    """Point out what a word processor or a web page puts in, as it looks right on the screen."""
    for number, line in enumerate(data.split(b"\n"), 1):
        for mark, advice in _LOOKALIKES.items():
            if mark.encode() in line.partition(b"#")[0]:
                return f" Line {number} has {advice}."
    return ""


def _too_deep(name: str) -> LimitError:
    return LimitError(f"{name} nests tables or lists over {MOST_DEPTH} deep, so flatten it.")


def refuse_unprintable(data: Any, name: str, depth: int = 0) -> None:
    """Messages quote values and saves hold them, so refuse what can't be written out."""
    if isinstance(data, dict | list):
        if depth == MOST_DEPTH:
            raise _too_deep(name)
        for item in [*data, *data.values()] if isinstance(data, dict) else data:
            refuse_unprintable(item, name, depth + 1)
    elif isinstance(data, int) and abs(data) >= 10**MOST_DIGITS:
        raise LimitError(f"{name} has a number of over {MOST_DIGITS} digits, so shorten it.")
    elif isinstance(data, str) and not data.isascii() and re.search("[\ud800-\udfff]", data):
        raise InvalidError(f"{name}: {data!r} has bytes that aren't text, so type it again.")


def toml_text(tables: dict[str, Any]) -> str:
    import tomli_w

    return tomli_w.dumps(tables)
