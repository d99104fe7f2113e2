"""The verbs of `salvo game`: each makes one command from its options, and plays it."""

import shlex
import sys
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import click

from salvo.cli import options as shared
from salvo.cli.options import flag, game_file, number
from salvo.cli.output import RollAsker, prompt, show, show_or_take_back, show_result
from salvo.cli.situation import situation_options
from salvo.core.errors import InvalidError
from salvo.core.table import parse_rolls, parse_values
from salvo.core.words import listing, whole_number
from salvo.referee import commands
from salvo.referee.commands import Command
from salvo.referee.game import Game

group = click.Group()

_unit = click.argument("unit")
_target = click.argument("target")
_facing = click.option("--facing", metavar="WAY", help="N, NE, SE, S, SW or NW.")
_friendly = flag("--friendly", "The target is on the same side, and that is meant.")
_side = click.option("--side", metavar="SIDE", help="The side struck: front, left, right or rear.")


def _verb(
    name: str, *options: Callable[[Any], Any], **settings: Any
) -> Callable[[Callable[..., Command]], None]:
    def register(make: Callable[..., Command]) -> None:
        @wraps(make)
        def run(file: str, roll: list[str], ask: bool, as_json: bool, **given: Any) -> None:
            preview, sure = given.pop("preview", False), given.pop("yes", True)
            request = given.pop("request")
            command, game = make(**given), Game(file)
            revision = None
            if isinstance(command, commands.Fire) and preview:
                show_result(game.preview(command), as_json)
                return
            if isinstance(command, commands.Fire) and not (sure or as_json) and sys.stdin.isatty():
                revision = game.revision()
                show(repr(game.preview(command)), err=True)
                if prompt("Fire? Enter for yes").lower() not in ("", "y", "yes"):
                    return
            asker = RollAsker() if ask else None
            rolls = parse_rolls(roll)
            done = game.play(command, rolls=rolls, ask=asker, revision=revision, request=request)
            back = partial(game.undo, revision=done.revision)
            show_or_take_back(done, as_json, None if request else back)

        decorate = shared.together(
            game_file,
            *options,
            shared.dice_options,
            shared.request_option,
            shared.json_option,
        )
        group.command(name, context_settings=settings)(decorate(run))

    return register


def as_typed(command: Command) -> str:
    """Return a command as the verb and the words that follow the game's file."""
    given, verb = command.given(), command.verb
    if isinstance(command, commands.Strike):
        verb, _ = command.style, given.pop("style", "")
    elif isinstance(command, commands.SwitchAms):
        given = {"unit": command.unit, "state": "on" if command.on else "off"}
    elif "gait" in given:
        given[given.pop("gait")] = True
    arguments = [p.name for p in group.commands[verb].params if isinstance(p, click.Argument)]
    words: list[str] = [verb]
    options: list[str] = []
    for name, value in given.items():
        values = list(map(str, value if isinstance(value, list) else [value]))
        option = [f"--{name.replace('_', '-')}"] + [",".join(values)] * (value is not True)
        (words if name in arguments else options).extend(values if name in arguments else option)
    return shlex.join(words + options)


def _words(text: str | None) -> list[str]:
    return [word.strip() for word in (text or "").split(",") if word.strip()]


@_verb(
    "move",
    _unit,
    click.argument("to", required=False),
    _facing,
    flag("--walk", "Walk."),
    flag("--run", "Run."),
    flag("--jump", "Jump."),
    click.option(
        "--steps", metavar="FFLF", help="A mech's exact path: forward, back, left, right."
    ),
    click.option("--via", metavar="HEX,HEX", help="Hexes that a powersuit passes through."),
    number("--hexes", "With no map, how far it moved."),
    click.option(
        "--through", metavar="N,N", help="With no map, the mines or zones that it entered."
    ),
)
def _move(via: str | None, through: str | None, **given: Any) -> Command:
    """Move a unit to a hex. With none, a mech stays, or turns."""
    gaits = [gait for gait in ("walk", "run", "jump") if given.pop(gait)]
    if len(gaits) > 1:
        raise InvalidError(f"A mech can't {listing(gaits)} in one move. Choose one.")
    given["gait"] = gaits[0] if gaits else None
    return commands.Move(via=_words(via), through=shared.numbers(through, "A strength"), **given)


@_verb("stand", _unit, _facing)
def _stand(**given: Any) -> Command:
    """Try to get a prone mech up."""
    return commands.Stand(**given)


@_verb(
    "fire",
    _unit,
    _target,
    click.argument("weapons", nargs=-1),
    flag("--preview", "Show the odds, heat and risks, and don't fire."),
    click.option("--yes", "-y", is_flag=True, help="At a terminal, fire without confirming."),
    flag("--declare", "Only declare it, to be rolled with the rest of the phase's fire."),
    click.option("--twist", metavar="WAY", help="Twist the torso: left, right or none."),
    click.option("--spotter", metavar="UNIT", help="Who spots, if not the best placed."),
    number("--locks", "Stop each Streak after this many locks."),
    flag("--clear", "Fire at a hex to clear its mines."),
    flag("--direct", "Override the map: the target is in sight and in every arc."),
    _friendly,
    flag("--spotting", "It will also spot for another this turn, and pays for that now."),
    situation_options,
)
def _fire(**given: Any) -> Command:
    """Attack a unit, or a hex with mines.

    A mech's weapons are names or numbers from its sheet, as in LRM-20:2 or 3. A powersuit's are
    salvo sizes or names. With none, everything that can, fires.
    """
    return commands.Fire(**given)


@_verb("resolve")
def _resolve() -> Command:
    """Roll all the fire that has been declared."""
    return commands.Resolve()


@_verb(
    "defend",
    flag("--smoke", "Launch smoke."),
    click.option(
        "--counter", metavar="N,N", help="Counter-missiles for each salvo; 6+4 pools two."
    ),
    flag("--guns", "Fire antimissile guns."),
    click.option("--at", metavar="N,N", help="The salvo that each gun fires at."),
    click.option("--using", metavar="NAME,NAME", help="The pods or guns to use, if not the best."),
)
def _defend(counter: str | None, at: str | None, using: str | None, **given: Any) -> Command:
    """Answer the waiting question. With no option, don't respond."""
    salvos = shared.numbers(at, "A salvo")
    return commands.Defend(counter=_words(counter), at=salvos, using=_words(using), **given)


@_verb("roll", click.argument("totals", nargs=-1), flag("--rest", "Have Salvo roll the rest."))
def _roll(totals: list[str], rest: bool) -> Command:
    """Give the totals of the rolls that are waiting, in order. Salvo rolls any given as -."""
    words = " ".join(totals).replace(",", " ").replace(" + ", "+").split()
    values = [None if word == "-" else parse_values(word, "the waiting dice")[0] for word in words]
    return commands.Roll(values, rest=rest)


@_verb("pass", _unit)
def _pass(**given: Any) -> Command:
    """Have a unit do no more in this phase, or a powersuit in this turn."""
    return commands.Pass(**given)


@_verb("reserve", _unit, click.argument("actions", default=1))
def _reserve(**given: Any) -> Command:
    """Set a unit's actions aside for missile defence."""
    return commands.Reserve(**given)


def _strike(style: str, help_: str) -> None:
    def make(**given: Any) -> Command:
        return commands.Strike(style=style, **given)

    make.__doc__ = help_
    limb = click.option("--limb", metavar="WHICH", help="left or right.")
    numbers = (
        shared.to_hit_option("The final number."),
        number("--modifier", "Added to the number."),
    )
    _verb(style, _unit, _target, limb, _side, *numbers, _friendly)(make)


_strike("punch", "Punch, with both arms unless told otherwise.")
_strike("kick", "Kick.")
_strike("swing", "Swing a hatchet, a sword or the like.")


@_verb(
    "ams", _unit, click.argument("state", type=click.Choice(["on", "off"], case_sensitive=False))
)
def _ams(unit: str, state: str) -> Command:
    """Switch a mech's anti-missile systems on or off."""
    return commands.SwitchAms(unit, state == "on")


@_verb("unjam", _unit)
def _unjam(**given: Any) -> Command:
    """Try to clear a rotary autocannon, in place of firing."""
    return commands.Unjam(**given)


@_verb("next")
def _next() -> Command:
    """End this phase, or the move of the powersuit that is due."""
    return commands.Next()


@_verb("end-turn")
def _end_turn() -> Command:
    """Skip what is left of the turn."""
    return commands.EndTurn()


@_verb("set", _unit, click.argument("name"), click.argument("value"), ignore_unknown_options=True)
def _set(**given: Any) -> Command:
    """Override any value of a unit, or of the game.

    \b
      salvo game set GAME Ballista armour.LA 12
      salvo game set GAME Ballista heat -3
      salvo game set GAME game mines.0507 10
    """
    return commands.Set(**given)


@_verb(
    "damage",
    _unit,
    click.argument("points", type=int),
    click.argument("location", required=False),
    _side,
    number("--group", "Land it in groups of this size."),
)
def _damage(**given: Any) -> Command:
    """Apply plain damage. With no location, it is rolled."""
    return commands.Damage(**given)


@_verb("heat", _unit, click.argument("points", type=int), ignore_unknown_options=True)
def _heat(**given: Any) -> Command:
    """Add plain heat to a mech's turn."""
    return commands.Heat(**given)


@_verb(
    "join",
    click.argument("unit"),
    click.argument("side"),
    click.option("--name", help="What to call it."),
    click.option("--hex", metavar="HEX", help="Where it arrives, if not on its side's edge."),
    _facing,
    click.option("--skill", multiple=True, metavar="NAME=N", help="A pilot's skill."),
    shared.load_option,
)
def _join(unit: str, skill: list[str], load: list[str], **given: Any) -> Command:
    """Bring a unit in late, from a file or built in."""
    skills = {k: whole_number(v, k) for k, v in shared.pairs(skill, "gunnery=3").items()}
    return commands.Join(unit, skills=skills, load=shared.loads(load), **given)
