"""Fills an event's facts into its sentence.

A sentence is a format string, in which what follows a fact's colon says how to word it:

    {points:#point}         3 points, or 1 point
    {bonus:added}           " +2", or nothing for 0
    {units:list}            Ballista, Onager and Squall (or with `commas`, no "and")
    {salvos:labelled}       6 (Javelin Rack) and 4 (Hornet Swarm), from pairs
    {modifiers:working}     " (gunnery 4, medium range +2)", or nothing for none
    {passed:?does|doesn't}  the first if the fact holds; the second, which may be left out, if not
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from string import Formatter
from typing import Any

from salvo.core.words import added, count, listing


def working(modifiers: Sequence[Sequence[Any]]) -> str:
    terms = [
        f"{label} {value:+d}" if index else f"{label} {value}"
        for index, (label, value) in enumerate(modifiers)
    ]
    return f" ({', '.join(terms)})" if terms else ""


def _labelled(pairs: Sequence[Sequence[Any]]) -> str:
    return listing([f"{value} ({label})" if label else str(value) for value, label in pairs])


_STYLES: dict[str, Callable[[Any], str]] = {
    "added": added,
    "list": listing,
    "commas": ", ".join,
    "labelled": _labelled,
    "working": working,
}


@cache
def _pieces(sentence: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(sentence))


@cache
def _either(choice: str) -> tuple[str, str]:
    """Split it at the bar that isn't inside braces."""
    for at, letter in enumerate(choice):
        if letter == "|" and choice.count("{", 0, at) == choice.count("}", 0, at):
            return choice[:at], choice[at + 1 :]
    return choice, ""


def worded(sentence: str, facts: Mapping[str, Any]) -> str:
    """Only the sentence is read for braces and bars, so a name that holds them stays text."""
    text = ""
    for words, name, style, _ in _pieces(sentence):
        text += words + (_styled(facts[name], style or "", facts) if name else "")
    return text


def _styled(value: Any, style: str, facts: Mapping[str, Any]) -> str:
    if style.startswith("?"):
        yes, no = _either(style[1:])
        return worded(yes if value else no, facts)
    if style.startswith("#"):
        return count(value, worded(style[1:], facts))
    return _STYLES[style](value) if style in _STYLES else format(value, style)
