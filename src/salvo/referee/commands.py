"""The commands of a game. A unit is named by its number, its name, or a part of its name."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Any

from salvo.battletech.fire.situation import Situation
from salvo.core.errors import InvalidError
from salvo.core.words import find, suggest
from salvo.formats.toml import refuse_unprintable
from salvo.game.command import Command as Command
from salvo.game.command import Roll as Roll


@dataclass(frozen=True, eq=False)
class Move(Command):
    """Move a unit. With no destination, a mech stands still or turns where it is."""

    verb = "move"
    unit: str
    to: str | None = None
    _: KW_ONLY
    facing: str | None = None
    gait: str | None = None
    """walk, run or jump. Without it, the easiest that gets there."""
    steps: str | None = None
    """A mech's exact path, such as FFLF: forward, back, left and right."""
    via: Sequence[str] = ()
    """Hexes that a powersuit passes through."""
    hexes: int | None = None
    """With no map, how many hexes it moved."""
    through: Sequence[int] = ()
    """With no map, the strength of each minefield or Detonation Zone that it entered."""


@dataclass(frozen=True, eq=False)
class Stand(Command):
    """Try to get a prone mech up."""

    verb = "stand"
    unit: str
    _: KW_ONLY
    facing: str | None = None


@dataclass(frozen=True, eq=False)
class Fire(Command, Situation):
    """Attack a unit, or a hex with mines. With no weapons named, everything that can, fires."""

    verb = "fire"
    unit: str
    target: str
    weapons: Sequence[str] = ()
    """For a mech, flights like `LRM-20:2`. For a powersuit, salvo sizes, or `NAME` or `NAME:N`."""
    _: KW_ONLY
    twist: str | None = None
    spotter: str | None = None
    locks: int | None = None
    clear: bool = False
    """Fire at a hex to clear its mines."""
    direct: bool = False
    """Override the map: the target is in plain sight, and every weapon bears on it."""
    friendly: bool = False
    """The target is on the attacker's own side, and that is meant."""
    spotting: bool = False
    """This mech will also spot for another this turn, and takes the modifier for that now."""
    declare: bool = False
    """Only declare it: it is rolled with the next attack, by Resolve, or when the phase ends."""


@dataclass(frozen=True, eq=False)
class Resolve(Command):
    """Roll all the fire that has been declared."""

    verb = "resolve"


@dataclass(frozen=True, eq=False)
class Strike(Command):
    """Make a physical attack: a punch, a kick, or a swing of a hatchet or the like."""

    verb = "strike"
    unit: str
    target: str
    style: str = "kick"
    _: KW_ONLY
    limb: str | None = None
    """left or right. Without it, a punch uses both arms, and anything else the better limb."""
    side: str | None = None
    to_hit: int | None = None
    modifier: int | None = None
    friendly: bool = False


@dataclass(frozen=True, eq=False)
class SwitchAms(Command):
    """Switch a mech's anti-missile systems on or off."""

    verb = "ams"
    unit: str
    on: bool


@dataclass(frozen=True, eq=False)
class Unjam(Command):
    """Try to clear a rotary autocannon, in place of firing."""

    verb = "unjam"
    unit: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Defend(Command):
    """Answer the question that is waiting. With nothing given, the defender doesn't respond."""

    verb = "defend"
    answers_a_question = True
    smoke: bool = False
    counter: Sequence[int | str] = ()
    """Counter-missiles for each salvo: 0 for none, or `"6+4"` for pods that join."""
    guns: bool = False
    at: Sequence[int] = ()
    """The salvo that each gun fires at."""
    using: Sequence[str] = ()
    """The pods or guns to use, if not the best."""


@dataclass(frozen=True, eq=False)
class Reserve(Command):
    """Set actions aside for missile defence."""

    verb = "reserve"
    unit: str
    actions: int = 1


@dataclass(frozen=True, eq=False)
class Pass(Command):
    """Have a unit do no more in this phase, or in the powersuit game this turn."""

    verb = "pass"
    unit: str


@dataclass(frozen=True, eq=False)
class Next(Command):
    """End this phase, or in the powersuit game the move of the unit that is due."""

    verb = "next"


@dataclass(frozen=True, eq=False)
class EndTurn(Command):
    """Skip what is left of the turn."""

    verb = "end-turn"


@dataclass(frozen=True, eq=False)
class Set(Command):
    """Override any value of a unit, or of the `game`. A number with a sign is added."""

    verb = "set"
    unit: str
    name: str
    value: str | int | bool


@dataclass(frozen=True, eq=False)
class Damage(Command):
    """Apply damage from something that Salvo doesn't model."""

    verb = "damage"
    unit: str
    points: int
    _: KW_ONLY
    location: str | None = None
    """Without one, it is rolled."""
    side: str | None = None
    group: int | None = None
    """Land it in groups of this size."""


@dataclass(frozen=True, eq=False)
class Heat(Command):
    """Add heat to a mech's turn, to be settled in the heat phase."""

    verb = "heat"
    unit: str
    points: int


@dataclass(frozen=True, eq=False)
class Join(Command):
    """Bring a unit in late, from a file or built in."""

    verb = "join"
    file: str
    side: str
    _: KW_ONLY
    name: str | None = None
    hex: str | None = None
    facing: str | None = None
    skills: Mapping[str, int] = field(default_factory=dict)
    load: Mapping[str, str] = field(default_factory=dict)


VERBS: dict[str, type[Command]] = {kind.verb: kind for kind in Command.__subclasses__()}


@dataclass(frozen=True, eq=False)
class New(Command):
    """Set the units out and roll initiative. Only a new game gives this."""

    verb = "new"
    swapped: bool = False


def command_from(data: Mapping[str, Any]) -> Command:
    """Make a command from data like that of `to_dict`, checking its keys and their types."""
    import msgspec

    refuse_unprintable(dict(data), "The command")
    kind = find(str(data.get("verb", "")), VERBS, "command")
    given = {key.replace("-", "_"): value for key, value in data.items() if key != "verb"}
    known = [f.name for f in fields(kind)]
    for key in given:
        if key not in known:
            raise InvalidError(f"{kind.verb} takes no {key!r}. {suggest(key, known)}")
    try:
        return msgspec.convert(given, kind)
    except msgspec.ValidationError as error:
        raise InvalidError(f"{kind.verb}: {str(error).replace('$.', '')}.") from None


def saved_command(data: Mapping[str, Any]) -> Command:
    """Make a command from one that Salvo wrote, which needs no checking."""
    kind: type[Any] = New if data["verb"] == New.verb else VERBS[data["verb"]]
    command: Command = kind(**{key: value for key, value in data.items() if key != "verb"})
    return command
