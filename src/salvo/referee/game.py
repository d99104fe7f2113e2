"""A saved game, and everything that can be done with one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from salvo.core.asking import Ask
from salvo.core.battle import OVERRIDDEN
from salvo.core.dice import Dice, new_seed
from salvo.core.errors import IllegalError, InvalidError, SalvoError
from salvo.core.table import Rolls, TableDice, Tray
from salvo.core.words import Json, count, within
from salvo.formats.files import PathLike, one_file
from salvo.formats.scenario import TURNS_FOR_BOTS, Finder, Scenario, load_scenario
from salvo.formats.shapes import checked
from salvo.game.command import named
from salvo.game.records import Position, Records, Step
from salvo.game.report import Report
from salvo.game.running import Runner, waiting_error
from salvo.game.store import Store
from salvo.referee.base import Preview, Referee
from salvo.referee.commands import Command, EndTurn, Fire, New, command_from, saved_command
from salvo.referee.setup import scenario_from, setup_of
from salvo.referee.view import Outcome, View


def referee_for(scenario: Scenario, finder: Finder, state: Json | None = None) -> Referee[Any]:
    referee: Referee[Any]
    if scenario.rule_set == "powersuit":
        from salvo.referee.powersuit.referee import SuitReferee

        referee = SuitReferee(scenario, finder)
    else:
        from salvo.referee.battletech.referee import MechReferee

        referee = MechReferee(scenario, finder)
    if state is not None:
        referee.restore(state)
    return referee


def _runner(scenario: Scenario, finder: Finder) -> Runner[Referee[Any]]:
    return Runner(partial(referee_for, scenario, finder), saved_command)


def _before_play(scenario: Scenario, dice: Dice, players: Sequence[str] = ()) -> Json:
    referee = referee_for(scenario, one_file)
    referee.players = list(players) or referee.players
    return {"dice": dice.state(), "battle": referee.save(), "pending": None}


class Game:
    """A game in a file. Every command is saved before it returns, so there is nothing to close.

    Whatever changes a game takes a `request`: any text that names this one attempt. Sent again
    with the same text, it changes nothing more.
    """

    def __init__(self, path: PathLike, finder: Finder = one_file) -> None:
        self._store = Store(path)
        self.path = self._store.path
        self._finder = finder
        with self._store.transaction() as saved:
            self._set_up(saved)

    def _set_up(self, saved: Records) -> None:
        setup = saved.setup()
        self.seed: int = setup["seed"]
        self.scenario = scenario_from(setup)
        self._runner = _runner(self.scenario, self._finder)
        self._mark = saved.mark()

    @contextmanager
    def _opened(self, writing: bool = False) -> Iterator[Records]:
        """Another game may have taken this one's file, and then that is the one to play."""
        with self._store.transaction(writing) as saved:
            if saved.mark() != self._mark:
                self._set_up(saved)
            yield saved

    @classmethod
    def new(
        cls,
        path: PathLike,
        scenario: Scenario | PathLike,
        *,
        seed: int | None = None,
        rolls: Rolls | None = None,
        ask: Ask | None = None,
        own_dice: Sequence[str] = (),
        request: str | None = None,
        finder: Finder = one_file,
    ) -> "Game":
        """Start a game, and play its scenario's script if it has one. No file is overwritten."""
        scenario = scenario if isinstance(scenario, Scenario) else load_scenario(scenario)
        scenario, store = scenario.with_own_dice(own_dice), Store(path)
        asked = [New.verb, repr(scenario), seed, rolls or {}]
        if store.knows(request):
            with store.transaction() as saved:
                saved.earlier(request, asked)  # refuses a key that was used for something else
            return cls(path, finder)
        store.refuse_to_overwrite()
        seed = new_seed() if seed is None else seed
        runner, start = _runner(scenario, finder), _before_play(scenario, Dice(seed))
        steps = [runner.step(start, New(), rolls or {}, ask, throwing=not scenario.script)]
        for number, line in enumerate(scenario.script, 1):
            try:
                command = command_from({key: v for key, v in line.items() if key != "rolls"})
                steps.append(runner.step(steps[-1].state, command, _rolls(line), None, False))
            except SalvoError as error:
                raise InvalidError(f"{scenario.name}, script[{number}]: {error}") from None
        store.create(setup_of(scenario, seed), steps, request, asked)
        return cls(path, finder)

    @classmethod
    def replay(
        cls, path: PathLike, scenario: Scenario, seed: int, index: int, players: Sequence[str]
    ) -> "Game":
        """Save one battle of a simulation as a game, with a step for each turn."""
        Store(path).refuse_to_overwrite()
        scenario = replace(scenario.with_bots(["all"]), turns=scenario.turns or TURNS_FOR_BOTS)
        runner, start = (
            _runner(scenario, one_file),
            _before_play(scenario, Dice(seed, index), players),
        )
        steps = [runner.step(start, New(swapped=index % 2 == 1), {}, None, throwing=False)]
        while not runner.to_show(steps[-1].state["battle"]).battle.over:
            steps.append(runner.step(steps[-1].state, EndTurn(), {}, None, throwing=False))
        Store(path).create(setup_of(scenario, seed), steps, None, None)
        return cls(path)

    def play(
        self,
        command: Command,
        *,
        rolls: Rolls | None = None,
        ask: Ask | None = None,
        revision: int | None = None,
        request: str | None = None,
    ) -> Outcome:
        """Carry out a command. With `revision`, refuse it if the game has changed since."""
        asked, step = [command.to_dict(), rolls or {}], None
        if ask is not None:
            # People take their time, so the file isn't held while they are asked.
            with self._opened() as saved:
                repeated, position = saved.earlier(request, asked) is not None, saved.position()
                state = saved.step(position.head).state
            if not repeated:
                revision = position.fresh(revision).revision
                step = self._runner.step(state, command, rolls or {}, ask)
        with self._opened(writing=True) as saved:
            events = saved.earlier(request, asked)
            if events is not None:
                return Outcome(events, self._repeated(saved))
            head = saved.position().fresh(revision).head
            step = step or self._runner.step(saved.step(head).state, command, rolls or {}, None)
            saved.append(head + 1, step)
            saved.remember(request, asked, head + 1)
            position = saved.position()
        return Outcome(step.events, self._view(position, step))

    def undo(
        self, steps: int = 1, *, revision: int | None = None, request: str | None = None
    ) -> View:
        """Take commands back, dice and all."""
        return self._travel(-within(steps, 1, 10**9, "The steps to undo"), revision, request)

    def redo(
        self, steps: int = 1, *, revision: int | None = None, request: str | None = None
    ) -> View:
        return self._travel(within(steps, 1, 10**9, "The steps to redo"), revision, request)

    def _travel(self, steps: int, revision: int | None, request: str | None) -> View:
        with self._opened(writing=True) as saved:
            if saved.earlier(request, steps) is not None:
                return self._repeated(saved)
            head, _, last = saved.position().fresh(revision)
            if not 0 <= head + steps <= last:
                verb, most = ("undo", head) if steps < 0 else ("redo", last - head)
                left = f"only {count(most, 'command')}" if most else "nothing"
                raise IllegalError(f"The game has {left} to {verb}.")
            step, latest = saved.step(head + steps), saved.step(max(head, head + steps)).command
            saved.go_to(head + steps)
            saved.remember(request, steps, None)
            position = saved.position()
        view = self._view(position, step)
        more = f", and {count(abs(steps) - 1, 'command')} before it" if abs(steps) > 1 else ""
        view.note = f"{'Undone' if steps < 0 else 'Redone'}: {named(latest)}{more}."
        return view

    def _repeated(self, saved: Records) -> View:
        position = saved.position()
        view = self._view(position, saved.step(position.head))
        view.repeated, view.note = True, "That request was carried out before, and not again."
        return view

    def show(self) -> View:
        return self._view(*self._current())

    def revision(self) -> int:
        """A number that goes up whenever the game changes."""
        with self._opened() as saved:
            return saved.position().revision

    def log(self, last: int | None = None) -> Report:
        """Return the battle report: all of it, or that of the last few commands."""
        with self._opened() as saved:
            head = saved.position().head
            first = 0 if last is None else head - within(last, 1, 10**9, "The commands shown") + 1
            return Report(self.scenario.name, saved.history(first, head), saved.undone(first))

    def preview(self, command: Fire) -> Preview:
        """Return an attack's odds and costs, changing nothing."""
        state = self._current()[1].state
        if state["pending"]:
            raise waiting_error(state["pending"]["question"])
        referee = referee_for(self.scenario, self._finder, state["battle"])
        referee.battle.refuse_if_over()
        return referee.preview(TableDice(Tray(state["dice"])), command)

    def why_not(self, command: Command) -> str:
        """Return why a command would be refused or logged as an override, or else nothing."""
        try:
            step = self._runner.step(self._current()[1].state, command, {}, None)
        except SalvoError as refusal:
            return str(refusal)
        changes = [e["facts"]["change"] for e in step.events if e["event"] == OVERRIDDEN.name]
        return f"It would be an override: {changes[0]}." if changes else ""

    def _current(self) -> tuple[Position, Step]:
        with self._opened() as saved:
            position = saved.position()
            return position, saved.step(position.head)

    def _view(self, position: Position, step: Step) -> View:
        return View(self._runner, step.state, position, self.seed)

    def __repr__(self) -> str:
        return repr(self.show())


def _rolls(line: Json) -> Rolls:
    given = {"rolls": line.get("rolls", {})}
    rolls: Rolls = checked(given, dict[str, dict[str, list[int]]], "Dice")["rolls"]
    return rolls
