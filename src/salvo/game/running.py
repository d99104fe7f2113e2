"""Runs one command from a saved state, and returns the step that results.

A command that needs a choice or a physical roll stops with a question. Once that is answered, it
runs again from where it began, repeating the rolls that it had made.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from salvo.core.asking import Ask, Run, WantedRoll, WantedRolls, run_asking
from salvo.core.battle import Battle
from salvo.core.dice import Die, parse_die
from salvo.core.errors import IllegalError, InvalidError
from salvo.core.table import Rolls, TableDice, Tray
from salvo.core.words import Json
from salvo.game.command import Command, Roll
from salvo.game.records import Step


class Playable(Protocol):
    """A battle that takes commands. One is built from the saved state for each run of a command."""

    @property
    def battle(self) -> Battle: ...
    @property
    def own_dice(self) -> list[bool]: ...
    def purposes(self) -> Mapping[str, Sequence[Die]]: ...
    def apply(self, dice: TableDice, command: Command, answers: list[Command]) -> None: ...
    def save(self) -> Json: ...


P = TypeVar("P", bound=Playable)


@dataclass
class _Unfinished:
    """A command, the battle that it starts from, and how far it has got."""

    start: Json
    command: Command
    tray: Tray
    choices: list[Command] = field(default_factory=list)
    events_shown: int = 0


class Runner(Generic[P]):
    def __init__(self, restore: Callable[[Json], P], read: Callable[[Json], Command]) -> None:
        self._restore = restore
        self._read = read
        self._last_run: list[tuple[Json, P]] = []

    def to_show(self, battle: Json) -> P:
        """Return a battle to look at: the one that has just run, if it is that."""
        if self._last_run and self._last_run[0][0] is battle:
            return self._last_run.pop()[1]
        return self._restore(battle)

    def at_question(self, state: Json) -> Run[P]:
        """Run a waiting command up to its question, which may be in the middle of an attack."""
        return self._run(self._resumed(state), {}, None, throwing=True)

    def step(
        self, state: Json, command: Command, rolls: Rolls, ask: Ask | None, throwing: bool = True
    ) -> Step:
        """Unless `throwing`, Salvo makes the rolls of sides that throw their own."""
        rest = isinstance(command, Roll) and command.rest
        if state["pending"] is None:
            if isinstance(command, Roll):
                raise IllegalError(
                    "No roll is waiting. Give dice with the command that needs them."
                )
            unfinished = _Unfinished(state["battle"], command, Tray(state["dice"]))
        else:
            unfinished = self._resumed(state)
            left = _answer(unfinished, state["pending"], command, bool(rolls or ask))
            if left.rolls and not (rest or rolls or ask):
                return Step(command.to_dict(), [], _still_waiting(state, unfinished, left))
        ran = self._run(unfinished, rolls, ask, throwing and not rest)
        question = ran.question(ran.state.battle.sides)
        if question is None:
            ran.dice.report_unused()
        events = ran.dice.record.to_list()[unfinished.events_shown :]
        pending = None
        if question is not None:
            shown = max(unfinished.events_shown, ran.finished_events)
            events, unfinished.events_shown = events[: shown - unfinished.events_shown], shown
            pending = {"question": question, **_saved(unfinished, ran.wanted)}
        battle = ran.state.save()
        self._last_run = [(battle, ran.state)]
        after = {"dice": unfinished.tray.generator, "battle": battle, "pending": pending}
        return Step(command.to_dict(), events, after)

    def _run(
        self, unfinished: _Unfinished, rolls: Rolls, ask: Ask | None, throwing: bool
    ) -> Run[P]:
        first = [self._restore(unfinished.start)]
        unfinished.tray.add(rolls, first[0].purposes())
        own = sum(1 << team for team, throws in enumerate(first[0].own_dice) if throws and throwing)
        return run_asking(
            lambda: first.pop() if first else self._restore(unfinished.start),
            lambda play, dice: play.apply(dice, unfinished.command, list(unfinished.choices)),
            unfinished.tray,
            own,
            ask,
        )

    def _resumed(self, state: Json) -> _Unfinished:
        pending, tray = state["pending"], Tray(state["dice"])
        tray.queues = {name: list(values) for name, values in pending["queues"].items()}
        tray.lots = list(pending["settled"]["lots"])
        for purpose, flight, missile, before, value, typed in pending["settled"]["rolls"]:
            tray.settle((purpose, flight, missile, before), value, typed)
        command, choices = self._read(pending["command"]), list(map(self._read, pending["choices"]))
        return _Unfinished(pending["start"], command, tray, choices, pending["events"])


def _saved(unfinished: _Unfinished, wanted: WantedRolls | None) -> Json:
    tray = unfinished.tray
    rolls = [[*address, roll.value, roll.typed] for address, roll in tray.settled.items()]
    return {
        "start": unfinished.start,
        "command": unfinished.command.to_dict(),
        "choices": [choice.to_dict() for choice in unfinished.choices],
        "settled": {"rolls": rolls, "lots": tray.lots},
        "queues": tray.queues,
        "events": unfinished.events_shown,
        "wanted": [[*roll.address, repr(roll.die)] for roll in wanted.rolls] if wanted else [],
    }


def _still_waiting(state: Json, unfinished: _Unfinished, left: WantedRolls) -> Json:
    """The rest of a batch is asked for before anything else, as its dice are on the table."""
    asked = state["pending"]["question"]
    question = {**asked, "rolls": asked["rolls"][-len(left.rolls) :]}
    pending = {"question": question, **_saved(unfinished, left)}
    return {**state, "dice": unfinished.tray.generator, "pending": pending}


def _answer(
    unfinished: _Unfinished, pending: Json, command: Command, has_dice: bool
) -> WantedRolls:
    """Return the waiting rolls that the answer doesn't reach."""
    wanted = [
        WantedRoll((purpose, flight, missile, before), parse_die(die))
        for purpose, flight, missile, before, die in pending.get("wanted", [])
    ]
    if wanted and isinstance(command, Roll):
        if not (command.values or command.rest or has_dice):
            raise InvalidError("Give the total of each roll, or have Salvo roll the rest.")
        return WantedRolls(wanted).answer(unfinished.tray, command.values)
    if wanted or not command.answers_a_question:
        raise waiting_error(pending["question"])
    unfinished.choices.append(command)
    return WantedRolls([])


def waiting_error(question: Json) -> IllegalError:
    if "rolls" in question:
        return IllegalError("Dice are waiting to be thrown. Roll them, or undo.")
    return IllegalError(f"{question['unit']} has yet to choose its response. Defend, or undo.")
