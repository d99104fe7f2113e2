"""Reads the values that a game master types, and sets them."""

import re
from collections.abc import Sequence
from typing import TypeVar

from librt.vecs import vec
from mypy_extensions import i64

from salvo.core.board import Board
from salvo.core.errors import InvalidError
from salvo.core.hexes import COMPASS, COMPASS_WORDS
from salvo.core.words import find, listing, squash, suggest, whole_number, within

T = TypeVar("T")

MOST_VALUE = 1000
MOST_NAME = 100

_HEX = re.compile(r"\d{4,}|[1-9]\d\d(?<!100)|\d+[,.-]\d+")
_FACINGS = {name: way for names in (COMPASS, COMPASS_WORDS) for way, name in enumerate(names)}
_SWITCHES = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_DOTTED = {
    squash(example.partition(".")[0]): example
    for example in (
        *("armour.LA", "armor.LA", "rear.CT", "structure.LA", "slot.LA.3", "ammo.1", "jammed.1"),
        *("sp.torso", "kills.torso", "mines.0507", "zone.0507", "bot.Red", "own-dice.Red"),
    )
}


def check_parts(name: str) -> None:
    """Some values belong to a location, a bin, a hex or a side, which follows a dot."""
    key, *parts = name.split(".")
    example = _DOTTED.get(squash(key))
    if example and len(list(filter(str.strip, parts))) < example.count("."):
        raise InvalidError(f"Say which {key}, like {example}.")
    if parts and not example and squash(key) not in ("load", "forcefield"):
        raise InvalidError(f"There is no value {name!r} to set. {suggest(key, _DOTTED)}")


def checked_name(text: str) -> str:
    """A name of digits alone would be taken for a unit's number or for a hex."""
    name = " ".join(text.split())
    if not any(map(str.isalpha, name)) or not name.isprintable() or len(name) > MOST_NAME:
        raise InvalidError(
            f"{name[:MOST_NAME]!r} can't be a name. Give up to {MOST_NAME} characters, "
            "with a letter among them."
        )
    return name


def names_a_hex(target: str) -> bool:
    """Whether a target is written as a hex, and not as a unit's name or number."""
    return _HEX.fullmatch(target) is not None


def needing_a_map(board: Board | None, what: str) -> Board:
    if board is None:
        raise InvalidError(f"{what} needs a map, and this game has none.")
    return board


def parse_facing(name: str) -> int:
    return find(name, _FACINGS, "facing")


def switch(value: str) -> bool:
    return find(value, _SWITCHES, "answer")


def new_number(old: int, value: str, what: str, lowest: int = 0, highest: int = MOST_VALUE) -> int:
    """Read an override's number. One with a sign is added to the old."""
    title = what[:1].upper() + what[1:]
    number = whole_number(value, title)
    relative = value.startswith(("+", "-"))
    return within(old + number if relative else number, lowest, highest, title)


def set_number(
    thing: object, attribute: str, value: str, what: str, lowest: int = 0, highest: int = MOST_VALUE
) -> str:
    old = getattr(thing, attribute)
    setattr(thing, attribute, new_number(old, value, what, lowest, highest))
    return f"{what} {old} to {getattr(thing, attribute)}"


def set_item(
    numbers: vec[i64], index: int, value: str, what: str, highest: int = MOST_VALUE
) -> str:
    old = numbers[index]
    numbers[index] = new_number(old, value, what, 0, highest)
    return f"{what} {old} to {numbers[index]}"


def set_switch(thing: object, attribute: str, value: str, what: str) -> str:
    setattr(thing, attribute, switch(value))
    return f"{what}: {'yes' if switch(value) else 'no'}"


def numbered(things: Sequence[T], number: str, what: str) -> T:
    if not things:
        raise InvalidError(f"It has no {what}.")
    place = within(whole_number(number, f"A {what}'s number"), 1, len(things), f"A {what}")
    return things[place - 1]


def unknown_value(name: str, known: Sequence[str]) -> InvalidError:
    return InvalidError(f"There is no value {name!r} to set. Choose {listing(known, 'or')}.")
