"""A saved game, and everything that can be done with one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from salvo.core.dice import new_seed
from salvo.core.errors import IllegalError, InvalidError, SalvoError
from salvo.core.table import Ask, Rolls, Settled, TableDice
from salvo.core.words import count, within
from salvo.formats.files import PathLike, one_file
from salvo.formats.scenario import TURNS_FOR_BOTS, Finder, Scenario, load_scenario
from salvo.formats.shapes import checked
from salvo.game.commands import Command, EndTurn, Fire, command_from
from salvo.game.engine import Engine
from salvo.game.play import Play
from salvo.game.reports import Outcome, Report, View
from salvo.game.setup import scenario_from, setup_of
from salvo.game.store import Position, Step, Store, Transaction

if TYPE_CHECKING:
    from salvo.game.previews import Preview


class StaleError(SalvoError):
    """A command was made from a view of the game that another command has outdated."""


class Game:
    """A game in a file. Every command is saved before it returns, so there is nothing to close."""

    def __init__(self, path: PathLike, finder: Finder = one_file) -> None:
        self._store = Store(path)
        self.path = self._store.path
        self._finder = finder
        with self._store.transaction() as saved:
            self._set_up(saved)

    def _set_up(self, saved: Transaction) -> None:
        setup = saved.setup()
        self.seed: int = setup["seed"]
        self.scenario = scenario_from(setup)
        self._engine = Engine(self.scenario, self._finder)
        self._mark = saved.mark()

    @contextmanager
    def _opened(self, writing: bool = False) -> Iterator[Transaction]:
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
        finder: Finder = one_file,
    ) -> Game:
        """Start a game, and play its scenario's script if it has one. No file is overwritten."""
        Store(path).refuse_to_overwrite()
        scenario = scenario if isinstance(scenario, Scenario) else load_scenario(scenario)
        seed = new_seed() if seed is None else seed
        engine = Engine(scenario, finder)
        steps = [engine.begin(seed, 0, rolls or {}, ask)]
        for number, line in enumerate(scenario.script, 1):
            try:
                command = command_from({key: v for key, v in line.items() if key != "rolls"})
                steps.append(engine.step(steps[-1].state, command, rolls_from(line), None))
            except SalvoError as error:
                raise InvalidError(f"{scenario.name}, script[{number}]: {error}") from None
        Store(path).create(setup_of(scenario, seed), steps)
        return cls(path, finder)

    @classmethod
    def replay(
        cls, path: PathLike, scenario: Scenario, seed: int, index: int, players: Sequence[str]
    ) -> Game:
        """Save one battle of a simulation as a game, with a step for each turn."""
        Store(path).refuse_to_overwrite()
        scenario = replace(scenario.with_bots(["all"]), turns=scenario.turns or TURNS_FOR_BOTS)
        engine = Engine(scenario)
        steps = [engine.begin(seed, index, {}, None, players)]
        while not engine.to_show(steps[-1].state["battle"]).battle.over:
            steps.append(engine.step(steps[-1].state, EndTurn(), {}, None))
        Store(path).create(setup_of(scenario, seed), steps)
        return cls(path)

    def play(
        self,
        command: Command,
        *,
        rolls: Rolls | None = None,
        ask: Ask | None = None,
        revision: int | None = None,
    ) -> Outcome:
        """Carry out a command. With `revision`, refuse it if the game has changed since."""
        step: Step | None = None
        if ask is not None:
            # People take their time, so the file isn't held while they are asked.
            position, current = self._current(revision)
            step = self._engine.step(current.state, command, rolls or {}, ask)
            revision = position.revision
        with self._opened(writing=True) as saved:
            position = _fresh(saved.position(), revision)
            if step is None:
                state = saved.step(position.head).state
                step = self._engine.step(state, command, rolls or {}, None)
            saved.append(position.head + 1, step)
            position = saved.position()
        return Outcome(step.events, self._view(position, step))

    def undo(self, steps: int = 1, *, revision: int | None = None) -> View:
        """Take commands back, dice and all."""
        return self._travel(-within(steps, 1, 10**9, "The steps to undo"), revision)

    def redo(self, steps: int = 1, *, revision: int | None = None) -> View:
        return self._travel(within(steps, 1, 10**9, "The steps to redo"), revision)

    def _travel(self, steps: int, revision: int | None) -> View:
        with self._opened(writing=True) as saved:
            head, _, last = _fresh(saved.position(), revision)
            if not 0 <= head + steps <= last:
                verb, most = ("undo", head) if steps < 0 else ("redo", last - head)
                left = f"only {count(most, 'command')}" if most else "nothing"
                raise IllegalError(f"The game has {left} to {verb}.")
            step = saved.step(head + steps)
            latest = saved.command(head) if steps < 0 else step.command
            saved.go_to(head + steps)
            position = saved.position()
        view = self._view(position, step)
        what = " ".join(latest[key] for key in ("verb", "unit", "target") if key in latest)
        more = f", and {count(abs(steps) - 1, 'command')} before it" if abs(steps) > 1 else ""
        view.note = f"{'Undone' if steps < 0 else 'Redone'}: {what}{more}."
        return view

    def show(self) -> View:
        return self._view(*self._current(None))

    def revision(self) -> int:
        """A number that goes up whenever the game changes."""
        with self._opened() as saved:
            return saved.position().revision

    def log(self, last: int | None = None) -> Report:
        """Return the battle report: all of it, or that of the last few commands."""
        with self._opened() as saved:
            head = saved.position().head
            first = 0 if last is None else head - within(last, 1, 10**9, "The commands shown") + 1
            return Report(self.scenario.name, saved.history(first, head))

    def preview(self, command: Fire) -> Preview:
        """Return an attack's odds and costs, changing nothing."""
        state = self._current(None)[1].state
        if state["pending"]:
            raise IllegalError("A question is waiting. Defend, or undo.")
        play = self._engine.restored(state["battle"])
        play.refuse_if_over()
        dice = TableDice(state["dice"], {}, Settled())
        preview: Preview = play.preview(dice, command)
        return preview

    def _current(self, revision: int | None) -> tuple[Position, Step]:
        with self._opened() as saved:
            position = _fresh(saved.position(), revision)
            return position, saved.step(position.head)

    def _view(self, position: Position, step: Step) -> View:
        engine = self._engine

        def restore() -> Play[Any]:
            return engine.to_show(step.state["battle"])

        pending = step.state["pending"]
        return View(restore, position, pending and pending["question"], self.seed)

    def __repr__(self) -> str:
        return repr(self.show())


def _fresh(position: Position, revision: int | None) -> Position:
    if revision is not None and revision != position.revision:
        raise StaleError("The game has moved on since that view, so nothing was done. Look again.")
    return position


def rolls_from(line: dict[str, Any]) -> Rolls:
    given = {"rolls": line.get("rolls", {})}
    rolls: Rolls = checked(given, dict[str, dict[str, list[int]]], "Dice")["rolls"]
    return rolls
