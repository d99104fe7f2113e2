"""What a command is, and the one that answers a wait for dice."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, fields
from typing import ClassVar

from salvo.core.errors import InvalidError
from salvo.core.words import Json


@dataclass(frozen=True, eq=False)
class Command:
    verb: ClassVar[str]
    answers_a_question: ClassVar[bool] = False

    def __post_init__(self) -> None:
        """Take a number where a name is wanted, and one word where several may be given."""
        for each in fields(self):
            value = getattr(self, each.name)
            if each.name in ("unit", "target", "spotter") and isinstance(value, int):
                object.__setattr__(self, each.name, str(value))
            elif each.default == ():
                words = [value] if isinstance(value, str | int) else list(value)
                words = list(map(str, words)) if each.type == Sequence[str] else words
                object.__setattr__(self, each.name, words)

    def given(self) -> Json:
        """Return the fields that aren't at their defaults."""
        values = ((f, getattr(self, f.name)) for f in fields(self))
        return {
            f.name: value
            for f, value in values
            if value is not f.default and value != f.default and value not in ((), [], {})
        }

    def to_dict(self) -> Json:
        return {"verb": self.verb, **self.given()}

    def only(self, *allowed: str, where: str) -> None:
        """Refuse any field that has no meaning here, as ignoring it would hide a mistake."""
        for name in self.given():
            if name not in allowed:
                raise InvalidError(f"{name.replace('_', '-')} has no use {where}. Leave it out.")


@dataclass(frozen=True, eq=False)
class Roll(Command):
    """Give the totals of the rolls that are waiting, in their order. Salvo throws any None."""

    verb = "roll"
    values: Sequence[int | None] = ()
    _: KW_ONLY
    rest: bool = False
    """Have Salvo throw all the other rolls that the waiting command needs."""


def named(command: Json) -> str:
    """Return a command in a few words: `fire Ballista Bulwark`."""
    words = [command[key] for key in ("verb", "unit", "target") if key in command]
    return " ".join(words + [str(value or "-") for value in command.get("values", [])])
