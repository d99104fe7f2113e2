"""What happened, as events that hold their dice and their facts. `wording` puts them into words."""

from enum import Enum
from typing import Final, final

from salvo.core.wording import worded
from salvo.core.words import Json


class Place(Enum):
    """Where an event's sentence goes in a report."""

    TITLE = "title"
    HEADING = "heading"
    LINE = "line"
    SAME_LINE = "same line"


@final
class EventKind:
    """A kind of event. Its wording names facts in braces; `{roll}` is the dice behind it.

    `about` tells someone who is asked for a roll what it belongs to, so it names only facts that
    are known before the roll.
    """

    def __init__(
        self,
        name: str,
        wording: str,
        rule: str = "",
        place: Place = Place.SAME_LINE,
        about: str = "",
    ) -> None:
        self.name = name
        self.wording = wording
        self.rule = rule
        self.place = place
        self.about = about


@final
class Roll:
    """One roll, and the flight and missile (or salvo) that it was for. 0 stands for none."""

    def __init__(self, purpose: str, flight: int, missile: int, value: int, typed: bool) -> None:
        self.purpose = purpose
        self.flight = flight
        self.missile = missile
        self.value = value
        self.typed = typed

    def __str__(self) -> str:
        return f"{self.value} (typed)" if self.typed else str(self.value)

    def __repr__(self) -> str:
        return f"<{self.purpose} roll {self}>"

    def to_dict(self) -> Json:
        return {
            "purpose": self.purpose,
            "flight": self.flight,
            "missile": self.missile,
            "value": self.value,
            "typed": self.typed,
        }


@final
class Event:
    def __init__(self, kind: EventKind, facts: Json, rolls: list[Roll]) -> None:
        self.kind = kind
        self.facts = facts
        self.rolls = rolls

    @property
    def text(self) -> str:
        rolled = ", then ".join([str(roll) for roll in self.rolls])
        return worded(self.kind.wording, {"roll": rolled, **self.facts})

    @property
    def about(self) -> str:
        return worded(self.kind.about, self.facts)

    def __repr__(self) -> str:
        return f"<{self.kind.name}: {self.text}>"

    def to_dict(self) -> Json:
        return {
            "event": self.kind.name,
            "rule": self.kind.rule,
            "place": self.kind.place.value,
            "text": self.text,
            "facts": self.facts,
            "rolls": [roll.to_dict() for roll in self.rolls],
        }


@final
class Log:
    """The events of one command. Each takes the rolls made since the one before."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.waiting: list[Roll] = []

    def add(self, kind: EventKind, **facts: object) -> None:
        self.events.append(Event(kind, facts, self.waiting))
        self.waiting = []

    def to_list(self) -> list[Json]:
        return [event.to_dict() for event in self.events]


NOTED: Final = EventKind("noted", "{note}", place=Place.LINE)
LEFT_UNUSED: Final = EventKind(
    "left unused", "Typed but not used: {unused:list}.", place=Place.HEADING
)


def paragraphs(events: list[Json]) -> list[tuple[Place, str]]:
    """Join the sentences of `Log.to_list` into the lines of a report."""
    joined: list[tuple[Place, str]] = []
    for event in events:
        place = Place(event["place"])
        if place is Place.SAME_LINE and joined:
            joined[-1] = (joined[-1][0], f"{joined[-1][1]} {event['text']}")
        else:
            joined.append((place, event["text"]))
    return joined


def report(events: list[Json]) -> str:
    """Return the events as plain text, with each line indented under its heading."""
    lines: list[str] = []
    for place, text in paragraphs(events):
        if place is Place.TITLE:
            lines.append(f"== {text} ==")
        else:
            lines.append(f"  {text}" if place is Place.LINE else text)
    return "\n".join(lines)
