"""A game as people and programs read it: where it stands, and what a command did."""

from functools import cached_property
from typing import Any

from salvo.core.log import report
from salvo.core.words import Json
from salvo.game.records import Position
from salvo.game.running import Runner
from salvo.referee.base import Referee
from salvo.referee.commands import Command, Move, Roll
from salvo.referee.values import names_a_hex
from salvo.reports.questions import question_text
from salvo.reports.text import table

_MAP_FACTS = ("title", "width", "height", "not_modelled")


class View:
    """Where a game stands. It prints as a summary; `to_dict` has every unit's whole sheet."""

    def __init__(
        self, runner: Runner[Referee[Any]], state: Json, position: Position, seed: int
    ) -> None:
        self._runner = runner
        self._state = state
        self._position = position
        self._seed = seed
        self.revision = position.revision
        self.repeated = False  # the request that led here had been carried out before
        self.note = ""  # what an undo or a redo has just done

    @cached_property
    def _referee(self) -> Referee[Any]:
        return self._runner.to_show(self._state["battle"])

    @cached_property
    def question(self) -> Json | None:
        asked: Json | None = self._state["pending"] and self._state["pending"]["question"]
        if asked is None or "kind" in asked:
            return asked
        # Format 1 kept less of a question, so it is asked again.
        return self._runner.at_question(self._state).question([])

    @cached_property
    def _facts(self) -> Json:
        referee, (head, revision, last) = self._referee, self._position
        battle = referee.battle
        sides = zip(battle.sides, referee.bot_sides, referee.own_dice, strict=True)
        return {
            "name": referee.scenario.name,
            "rule_set": referee.scenario.rule_set,
            "turn": battle.turn,
            "over": battle.over,
            "winner": battle.sides[battle.winner] if battle.winner >= 0 else None,
            "result": battle.result(),
            "map": battle.board and {key: getattr(battle.board, key) for key in _MAP_FACTS},
            "sides": [{"name": name, "bot": bot, "own_dice": own} for name, bot, own in sides],
            **referee.describe(),
            "units": [
                {
                    **referee.describe_unit(unit),
                    "number": unit.number + 1,
                    "side": battle.sides[unit.team],
                    "team": unit.team,
                    "hex": referee.hex_name(unit.place),
                    "out": unit.out,
                }
                for unit in referee.units
            ],
            "prompt": self._whose_go(),
            "question": self.question,
            "seed": self._seed,
            "step": head,
            "revision": revision,
            "can_undo": head > 0,
            "can_redo": head < last,
        }

    def to_dict(self) -> Json:
        return {**self._facts, "repeated": True} if self.repeated else self._facts

    @property
    def turn(self) -> int:
        return self._referee.battle.turn

    @property
    def over(self) -> bool:
        return self._referee.battle.over

    def unit(self, name: str) -> Json:
        facts: Json = self._facts["units"][self._referee.unit(name).number]
        return facts

    def sheet(self, name: str) -> str:
        return self._referee.sheet(self._referee.unit(name))

    def orders(self, unit: str | None = None) -> list[Command]:
        """Return the commands that are legal now: those of one unit, or all."""
        if self.question is None:
            return self._referee.orders(unit)
        if self.question["kind"] == "rolls":
            return [Roll(rest=True)]
        return self._runner.at_question(self._state).state.orders(unit)

    def reachable(self, name: str) -> list[Json]:
        """Return the hexes that a unit could move to, in its turn or out of it."""
        referee = self._referee
        hexes: dict[str, dict[str, list[str | None]]] = {}
        for move in [] if self.question else referee.orders(name, overrides=True):
            if isinstance(move, Move) and move.to:
                gaits = hexes.setdefault(move.to, {})
                if move.gait:
                    gaits.setdefault(move.gait, []).append(move.facing)
        return [{"hex": place, "gaits": gaits} for place, gaits in hexes.items()]

    def sight(self, name: str, target: str) -> Json:
        """Explain what a unit sees of another, or of a hex."""
        referee = self._referee
        board, unit = referee.board("A line of sight"), referee.unit(name)
        other = None if names_a_hex(target) else referee.unit(target)
        return referee.sight(unit, other.place if other else board.find(target), other)

    def prompt(self) -> str:
        """Say whose go it is, or ask the question that is waiting."""
        return question_text(self.question) if self.question else self._whose_go()

    def _whose_go(self) -> str:
        battle, question = self._referee.battle, self.question
        if question and question["kind"] == "rolls":
            return f"Turn {battle.turn}: {question['rolls'][0]['side']} to roll."
        if question:
            return f"Turn {battle.turn}: {question['unit']} is under fire."
        if battle.over:
            return f"Turn {battle.turn}. The game is over. {battle.result()}"
        return f"Turn {battle.turn}{self._referee.whose_go()}."

    def __repr__(self) -> str:
        referee, battle = self._referee, self._referee.battle
        heads, cells, notes = referee.summary()
        rows = [
            (unit.number + 1, unit.name, battle.sides[unit.team], *own)
            for unit, own in zip(referee.units, cells, strict=True)
        ]
        lines = [table([("#", "Unit", "Side", "Hex", *heads, ""), *rows], left=(1, 2, 3, 6))]
        notes["Terrain not modelled"] = battle.board.not_modelled if battle.board else []
        lines += [f"{label}: {'; '.join(items)}." for label, items in notes.items() if items]
        lines += [f"Declared: {shot}." for shot in referee.describe().get("declared", [])]
        where = f"on {battle.board.title}" if battle.board else "with no map"
        parts = [self.note, f"{referee.scenario.name}, {where}", "\n".join(lines), self.prompt()]
        return "\n\n".join(filter(None, parts))


class Outcome:
    """What one command did, and where it left the game."""

    def __init__(self, events: list[Json], view: View) -> None:
        self.events = events
        self.view = view
        self.question = view.question
        self.revision = view.revision

    def to_dict(self) -> Json:
        return {
            "log": report(self.events).splitlines(),
            "events": self.events,
            **self.view.to_dict(),
        }

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, [self.view.note, report(self.events), self.view.prompt()]))
