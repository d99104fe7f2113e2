"""The battle report: each command with its events and dice."""

import re

from salvo.core.log import Event, EventKind, Place, paragraphs, report
from salvo.core.words import Json
from salvo.game.command import named

UNDONE = EventKind("undone", "Undone after its dice were rolled: {command}.", place=Place.HEADING)

_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|&~!$]|^[-+]")
_NUMBERED = re.compile(r"^(\d+)([.)])")


class Report:
    """`undone` has each command that rolled dice and was taken back, by the step before it."""

    def __init__(self, title: str, steps: list[Json], undone: list[tuple[int, Json]]) -> None:
        self.title = title
        self.steps = steps
        by_number = {step["step"]: step for step in steps}
        for number, command in undone:
            note = Event(UNDONE, {"command": named(command)}, [])
            by_number[number]["events"].append(note.to_dict())
        self.events = [event for step in steps for event in step["events"]]

    def to_dict(self) -> Json:
        return {"name": self.title, "steps": self.steps}

    def markdown(self) -> str:
        lines = ["# " + _escaped(self.title)]
        before = Place.TITLE
        for place, text in paragraphs(self.events):
            marks = {Place.TITLE: "## ", Place.LINE: "- "}.get(place, "")
            lines += [] if place is before is Place.LINE else [""]
            lines.append(marks + _escaped(text))
            before = place
        return "\n".join(lines)

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def __repr__(self) -> str:
        return report(self.events)


def _escaped(text: str) -> str:
    """Keep names as text, whatever Markdown would make of them."""
    return _NUMBERED.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split())))
