"""Names as people type them, and the wording that messages share."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Final, TypeVar

from salvo.core.errors import InvalidError

T = TypeVar("T")

# An object as JSON holds it, on its way to or from a file, a pipe or the page.
Json = dict[str, Any]

_PUNCTUATION: Final = re.compile(r"[\W_]+")
_MOST_LISTED: Final = 12


def squash(name: str) -> str:
    """Drop case, spaces and punctuation, so that `LRM-20`, `lrm20` and `LRM 20` are one name."""
    return _PUNCTUATION.sub("", name.casefold())


def count(number: int, noun: str) -> str:
    """Return `1 missile` or `3 missiles`."""
    plural = {"hex": "hexes", "try": "tries"}.get(noun, f"{noun}s")
    return f"{number:,} {noun if number == 1 else plural}"


def listing(items: Iterable[str], last: str = "and") -> str:
    """Return `a, b and c`."""
    words = list(items)
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} {last} {words[-1]}"


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else str(number)


def added(modifier: int) -> str:
    """Return ` +2` to follow a roll, or nothing for 0."""
    return f" {signed(modifier)}" if modifier else ""


def suggest(name: str, known: Iterable[str]) -> str:
    """Return a sentence that offers the known name nearest to `name`, or the choices."""
    from difflib import get_close_matches

    choices = {squash(choice): choice for choice in known}
    nearest = get_close_matches(squash(name), choices, n=1)
    if nearest:
        return f"Did you mean {choices[nearest[0]]}?"
    if not choices:
        return "There are none to choose from."
    shown = list(choices.values())
    if len(shown) > _MOST_LISTED:
        shown = [*shown[:_MOST_LISTED], f"one of {len(shown) - _MOST_LISTED} more"]
    return f"Choose {listing(shown, 'or')}."


def find(name: str, known: Mapping[str, T], what: str) -> T:
    """Look a name up, whatever its case and punctuation."""
    if name in known:
        return known[name]
    wanted = squash(name)
    for key, value in known.items():
        if squash(key) == wanted:
            return value
    raise InvalidError(f"There is no {what} {name!r}. {suggest(name, known)}")


def within(value: int, lowest: int, highest: int, what: str) -> int:
    """Return a number that a user gave, once it is known to be in range."""
    if not lowest <= value <= highest:
        raise InvalidError(f"{what} can't be {value}. Give {lowest:,} to {highest:,}.")
    return value


def whole_number(text: str, what: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise InvalidError(f"{what} must be a whole number, not {text.strip()!r}.") from None
