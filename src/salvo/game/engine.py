"""Runs one command from a saved state, and returns the step that results.

A command that needs an answer stops with a question. Once that is answered, it runs again from
where it began, repeating the rolls that it had made.
"""

from collections.abc import Callable, Sequence
from typing import Any

from salvo.core.dice import Dice
from salvo.core.errors import IllegalError, SalvoError
from salvo.core.table import Ask, Rolls, Settled, TableDice, checked_queues, play, settled_from
from salvo.formats.files import one_file
from salvo.formats.scenario import Finder, Scenario
from salvo.game.commands import Command, Defend, command_from
from salvo.game.play import Play, Question
from salvo.game.store import Step

State = dict[str, Any]


class Engine:
    def __init__(self, scenario: Scenario, finder: Finder = one_file) -> None:
        self.scenario = scenario
        self._finder = finder
        self._last_run: list[tuple[State, Play[Any]]] = []

    def to_show(self, battle: State) -> Play[Any]:
        """Return a battle to look at: the one that has just run, if it is that."""
        if self._last_run and self._last_run[0][0] is battle:
            return self._last_run.pop()[1]
        return self.restored(battle)

    def restored(self, battle: State | None) -> Play[Any]:
        game: Play[Any]
        if self.scenario.rule_set == "powersuit":
            from salvo.game.suit_play import SuitPlay

            game = SuitPlay(self.scenario, self._finder)
        else:
            from salvo.game.mech_play import MechPlay

            game = MechPlay(self.scenario, self._finder)
        if battle is not None:
            game.restore(battle)
        return game

    def begin(
        self, seed: int, stream: int, rolls: Rolls, ask: Ask | None, players: Sequence[str] = ()
    ) -> Step:
        """Deploy and roll initiative. `stream` is the index of a simulated battle, or 0."""
        game = self.restored(None)
        if any(game.bot_sides):
            game.board("A bot")
        game.players = list(players) or game.players
        state = {"dice": Dice(seed, stream).state(), "battle": game.save(), "pending": None}
        opening = {"verb": "new", "swapped": stream % 2 == 1}
        return self._run(state, opening, opening, [], Settled(), rolls, ask, 0)

    def step(self, state: State, command: Command, rolls: Rolls, ask: Ask | None) -> Step:
        pending = state["pending"]
        if pending is None:
            return self._run(state, command.to_dict(), command, [], Settled(), rolls, ask, 0)
        if not isinstance(command, Defend):
            raise IllegalError(
                f"{pending['question']['unit']} has yet to choose its response. Defend, or undo."
            )
        queues = {name: list(values) for name, values in pending["queues"].items()}
        for name, values in rolls.items():
            queues.setdefault(name, []).extend(values)
        return self._run(
            {**state, "battle": pending["start"]},
            command.to_dict(),
            pending["command"],
            [*pending["choices"], command.to_dict()],
            settled_from(pending["settled"]),
            queues,
            ask,
            pending["events"],
        )

    def _run(
        self,
        state: State,
        given: dict[str, Any],
        original: Command | dict[str, Any],
        choices: list[dict[str, Any]],
        settled: Settled,
        rolls: Rolls,
        ask: Ask | None,
        seen: int,
    ) -> Step:
        """`given` is what is recorded. `original` runs: the same, unless that is an answer."""
        fresh = [self.restored(state["battle"])]
        queues = checked_queues(rolls, fresh[0].purposes())
        act = _action(original)

        def run(dice: TableDice) -> tuple[Play[Any], dict[str, Any] | None]:
            game = fresh.pop() if fresh else self.restored(state["battle"])
            game.choices = [c for c in map(command_from, choices) if isinstance(c, Defend)]
            try:
                act(game, dice)
            except Question as question:
                return game, question.facts
            except SalvoError:
                # Past a roll that has yet to be asked for, the dice are guesses, and so is this.
                if dice.wanted is None:
                    raise
            return game, None

        (game, question), dice = play(run, state["dice"], queues, ask, settled)
        pending = question and {
            "question": question,
            "start": state["battle"],
            "command": original if isinstance(original, dict) else original.to_dict(),
            "choices": choices,
            "settled": dice.made.to_dict(),
            "queues": dice.unused(),
            "events": len(dice.record.events),
        }
        if not question:
            dice.report_unused()
        battle = game.save()
        self._last_run = [(battle, game)]
        after = {"dice": dice.state(), "battle": battle, "pending": pending}
        return Step(given, dice.record.to_list()[seen:], after)


def _action(original: Command | dict[str, Any]) -> Callable[[Play[Any], TableDice], None]:
    if isinstance(original, dict) and original["verb"] == "new":

        def begin(game: Play[Any], dice: TableDice) -> None:
            game.begin(dice, original["swapped"])
            game.let_bots_act(dice)

        return begin
    command = command_from(original) if isinstance(original, dict) else original
    return lambda game, dice: game.apply(dice, command)
