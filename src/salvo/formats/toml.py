"""Reads and writes TOML, within limits on its size, its depth and its numbers."""

import re
import tomllib
from typing import (
    Any,
)

from salvo.core.errors import InvalidError, LimitError

FORMAT = 1
MOST_TOML_BYTES = 2**20
MOST_DEPTH = 16
MOST_DIGITS = 100

# tomllib needs memory that grows with the square of a key's dots, so they are counted first.
_DEEP_KEY = (
    rb"""(?<![\w\\-])(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){%d}"""
    % MOST_DEPTH
)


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
        raise InvalidError(f"{name} isn't valid TOML: {error}.") from None
    refuse_unprintable(tables, name)
    version = tables.get("format", FORMAT)
    if isinstance(version, int) and version > FORMAT:
        raise InvalidError(f"{name} has format {version}, which needs a newer Salvo.")
    return tables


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
