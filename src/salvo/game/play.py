"""What playing either rule set involves: naming things, overrides, late arrivals and saving."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from typing import Any, Generic, Protocol, TypeVar

from salvo.core.board import Board
from salvo.core.contest import DRAW, OVERRIDDEN, UNDECIDED, Contest
from salvo.core.dice import Die
from salvo.core.errors import IllegalError, InvalidError, LimitError
from salvo.core.hexes import Hex
from salvo.core.table import TableDice
from salvo.core.words import find, listing, squash, suggest, within
from salvo.formats import muster, units
from salvo.formats.files import one_file
from salvo.formats.scenario import MOST_UNITS, SKILLS, Entrant, Finder, Scenario, entrant, free_name
from salvo.game.commands import Command, Damage, Defend, Fire, Heat, Join, Set
from salvo.game.values import (
    check_parts,
    checked_name,
    parse_facing,
    set_number,
    switch,
)


class Unit(Protocol):
    name: str
    out: bool
    place: Hex | None

    @property
    def team(self) -> int: ...
    @property
    def number(self) -> int: ...


Handlers = Mapping[type[Command], Callable[[TableDice, Any], None]]
U = TypeVar("U", bound=Unit)


class Question(Exception):
    """Raised to stop a command until the players have answered."""

    def __init__(self, facts: dict[str, Any]) -> None:
        self.facts = facts


class Play(Generic[U]):
    """A battle that takes commands. One is built from the saved state for each run of a command."""

    battle: Contest
    units: list[U]

    def __init__(self, scenario: Scenario, finder: Finder = one_file) -> None:
        self.scenario = scenario
        self.finder = finder
        self.bot_sides = [side.bot for side in scenario.sides]
        self.players = ["tactician"] * len(scenario.sides)
        self.joined: list[dict[str, Any]] = []
        self.choices: list[Defend] = []

    # What each rule set provides.

    def purposes(self) -> dict[str, list[Die]]:
        raise NotImplementedError

    def begin(self, dice: TableDice, swapped: bool) -> None:
        raise NotImplementedError

    def let_bots_act(self, dice: TableDice) -> None:
        raise NotImplementedError

    def reopen(self, dice: TableDice) -> None:
        """Play on, after an override has put a finished game back in doubt."""

    def add_unit(self, entrant: Entrant, team: int) -> U:
        raise NotImplementedError

    def place_unit(self, unit: U, place: Hex, facing: int) -> None:
        raise NotImplementedError

    def save_battle(self) -> dict[str, Any]:
        raise NotImplementedError

    def restore_battle(self, state: dict[str, Any]) -> None:
        raise NotImplementedError

    def handlers(self) -> Handlers:
        raise NotImplementedError

    def override_unit(self, dice: TableDice, unit: U, name: str, value: str) -> str:
        raise NotImplementedError

    def override_game(self, name: str, value: str) -> str:
        raise NotImplementedError

    def describe(self) -> dict[str, Any]:
        raise NotImplementedError

    def describe_unit(self, unit: U) -> dict[str, Any]:
        raise NotImplementedError

    def sheet(self, unit: U) -> str:
        raise NotImplementedError

    def preview(self, dice: TableDice, command: Fire) -> Any:
        raise NotImplementedError

    def reachable(self, unit: U) -> list[dict[str, Any]]:
        raise NotImplementedError

    # Commands.

    def apply(self, dice: TableDice, command: Command) -> None:
        handlers: Handlers = {Set: self._set, Join: self._join, **self.handlers()}
        handler = handlers.get(type(command))
        if handler is None:
            if isinstance(command, Defend):
                raise IllegalError("No question is waiting for a defender.")
            raise IllegalError(f"This rule set has no {command.verb}.")
        overriding = isinstance(command, Set | Join | Damage | Heat)
        if not overriding:
            self.refuse_if_over()
        bots = list(self.bot_sides)
        handler(dice, command)
        # Overrides often come in a row, so bots wait, unless one has just been handed a side.
        if not overriding or self.bot_sides != bots:
            self.let_bots_act(dice)

    def refuse_if_over(self) -> None:
        if self.battle.over:
            raise IllegalError(f"The game is over. {self.result()} Undo or override to play on.")

    def result(self) -> str:
        winner = self.battle.winner
        if winner == UNDECIDED:
            return ""
        return "It is a draw." if winner == DRAW else f"{self.battle.sides[winner]} has won."

    def log_override(self, dice: TableDice, change: str) -> None:
        dice.record.add(OVERRIDDEN, change=change)

    def grant_sight(self, dice: TableDice, command: Fire) -> None:
        if command.indirect or command.spotter:
            raise InvalidError("An attack can't be both direct and indirect. Choose one.")
        if self.battle.board:
            self.log_override(dice, "the target is in plain sight")

    def log_circumstances(self, dice: TableDice, stated: Mapping[str, object]) -> None:
        words = [k.replace("_", "-") + ("" if v is True else f" {v}") for k, v in stated.items()]
        if words:
            self.log_override(dice, f"this attack has {listing(words)}")

    def _set(self, dice: TableDice, command: Set) -> None:
        name, value = command.name.strip(), str(command.value).strip()
        check_parts(name)
        marker = len(dice.record.events)
        if squash(command.unit) in ("game", "map"):
            change = self._override_game(name, value)
        else:
            unit = self.unit(command.unit)
            change = f"{unit.name}: {self._override_unit(dice, unit, name, value)}"
        self.log_override(dice, change)
        dice.record.events.insert(marker, dice.record.events.pop())
        self._judge_again(dice)

    def _override_game(self, name: str, value: str) -> str:
        key, _, which = name.partition(".")
        if squash(key) in ("turn", "turns"):
            attribute = "turn" if squash(key) == "turn" else "last_turn"
            return set_number(self.battle, attribute, value, squash(key), int(attribute == "turn"))
        if squash(key) == "bot":
            self.board("A bot")
            team = self.side(which)
            self.bot_sides[team] = switch(value)
            player = "a bot" if self.bot_sides[team] else "people"
            return f"{self.battle.sides[team]} is played by {player}"
        return self.override_game(name, value)

    def _override_unit(self, dice: TableDice, unit: U, name: str, value: str) -> str:
        if squash(name) == "name":
            if squash(value) in [squash(u.name) for u in self.units if u is not unit]:
                raise InvalidError(f"{value!r} can't be its name. Choose one that no unit has.")
            unit.name = checked_name(value)
            return f"renamed {unit.name}"
        if squash(name) == "side":
            setattr(unit, "team", self.side(value))  # noqa: B010 (the protocol only reads it)
            return f"joins {self.battle.sides[unit.team]}"
        if squash(name) == "hex":
            self.place_unit(unit, self.free_hex(value, unit), -1)
            return f"placed in {self.hex_name(unit.place)}"
        return self.override_unit(dice, unit, name, value)

    def _judge_again(self, dice: TableDice) -> None:
        battle, was_over = self.battle, self.battle.over
        fighting = battle.sides_fighting()
        time_left = not battle.timed_out or not 0 < battle.last_turn <= battle.turn
        if fighting & (fighting - 1) and time_left:
            battle.winner, battle.timed_out = UNDECIDED, False
        elif not battle.timed_out and fighting != (1 << battle.winner if battle.winner >= 0 else 0):
            battle.winner = UNDECIDED
        battle.judge(dice)
        if was_over and not battle.over:
            self.reopen(dice)

    def _join(self, dice: TableDice, command: Join) -> None:
        scenario, team = self.scenario, self.side(command.side)
        if len(self.units) >= MOST_UNITS:
            raise LimitError(f"A game can have up to {MOST_UNITS} units.")
        found = self.finder(command.file, units.SUFFIXES, units.SHELF)
        row = {"load": dict(command.load)} | {
            find(skill, SKILLS, "skill"): within(value, -100, 100, skill)
            for skill, value in command.skills.items()
        }
        arrival = entrant(found, row, scenario.rule_set, scenario.rules)
        name = arrival.name if command.name is None else checked_name(command.name)
        taken = {squash(unit.name) for unit in self.units}
        if command.facing and scenario.rule_set == "powersuit":
            raise InvalidError("The powersuit game has no facing. Leave it out.")
        name = free_name(name, taken, 2) if squash(name) in taken else name
        arrival = replace(arrival, name=name)
        unit = self.add_unit(arrival, team)
        self.joined.append({"team": team, "entrant": asdict(arrival)})
        if self.battle.board or command.hex or command.facing:
            self._arrive(dice, unit, command)
        where = f" in {self.hex_name(unit.place)}" if unit.place else ""
        self.log_override(dice, f"{unit.name} joins {self.battle.sides[team]}{where}")
        self._judge_again(dice)

    def _arrive(self, dice: TableDice, unit: U, command: Join) -> None:
        """Place a latecomer where the command says, or else on its side's edge."""
        board = self.board("A hex or a facing")
        ground = muster.deployment(self.scenario, board)
        if command.hex:
            place = self.free_hex(command.hex, unit)
        else:
            others = [other.place for other in self.units if other.place and not other.out]
            place = ground.choose(dice, muster.edge_of(self.scenario, board, unit.team), others)
        inward = ground.facing(MOST_UNITS, place)  # no scenario gives this unit a facing
        self.place_unit(unit, place, parse_facing(command.facing) if command.facing else inward)

    # Names.

    def unit(self, name: str) -> U:
        wanted = squash(name)
        tests: list[Callable[[U], bool]] = [
            lambda unit: wanted == str(unit.number + 1),
            lambda unit: wanted == squash(unit.name),
            lambda unit: all(
                squash(word) in map(squash, unit.name.split()) for word in name.split()
            ),
            lambda unit: wanted in squash(unit.name),
        ]
        for test in tests[:2] if wanted.isdecimal() else tests if wanted else []:
            found = list(filter(test, self.units))
            if len(found) == 1:
                return found[0]
            if found:
                choices = listing([f"{unit.number + 1} for {unit.name}" for unit in found], "or")
                raise InvalidError(f"{name!r} fits more than one unit. Write {choices}.")
        raise InvalidError(
            f"There is no unit {name!r}. {suggest(name, [u.name for u in self.units])}"
        )

    def target(self, name: str, attacker: U) -> U:
        target = self.unit(name)
        if target is attacker or target.out:
            raise IllegalError(
                f"{attacker.name} can't attack {target.name}. Choose another target."
            )
        return target

    def side(self, name: str) -> int:
        return find(name, {side: team for team, side in enumerate(self.battle.sides)}, "side")

    def board(self, what: str) -> Board:
        if self.battle.board is None:
            raise InvalidError(f"{what} needs a map, and this game has none.")
        return self.battle.board

    def hex_name(self, place: Hex | None) -> str | None:
        return self.battle.board.name(place) if self.battle.board and place else None

    def hex_at(self, name: str | None) -> Hex | None:
        return self.battle.board.find(name) if self.battle.board and name else None

    def free_hex(self, name: str, unit: U) -> Hex:
        place = self.board("A hex").find(name)
        for other in self.units:
            if other is not unit and other.place is place and not other.out:
                raise IllegalError(f"{other.name} is in {name}. Choose another hex.")
        return place

    # State.

    def save(self) -> dict[str, Any]:
        battle = self.battle
        return {
            **{name: getattr(battle, name) for name in _CONTEST},
            "bots": self.bot_sides,
            "players": self.players,
            "joined": self.joined,
            "hexes": [self.hex_name(unit.place) for unit in self.units],
            **self.save_battle(),
        }

    def restore(self, state: dict[str, Any]) -> None:
        for name in _CONTEST:
            setattr(self.battle, name, state[name])
        self.bot_sides, self.players = list(state["bots"]), list(state["players"])
        self.joined = list(state["joined"])
        for arrival in self.joined:
            self.add_unit(Entrant(**arrival["entrant"]), arrival["team"])
        for unit, name in zip(self.units, state["hexes"], strict=True):
            unit.place = self.hex_at(name)
        self.restore_battle(state)

    def view(self) -> dict[str, Any]:
        battle, board = self.battle, self.battle.board
        return {
            "name": self.scenario.name,
            "rule_set": self.scenario.rule_set,
            "turn": battle.turn,
            "over": battle.over,
            "winner": battle.sides[battle.winner] if battle.winner >= 0 else None,
            "result": self.result(),
            "map": board and {key: getattr(board, key) for key in _BOARD},
            "sides": [{"name": n, "bot": self.bot_sides[t]} for t, n in enumerate(battle.sides)],
            **self.describe(),
            "units": [
                {
                    **self.describe_unit(unit),
                    "number": unit.number + 1,
                    "side": battle.sides[unit.team],
                    "team": unit.team,
                    "hex": self.hex_name(unit.place),
                    "out": unit.out,
                }
                for unit in self.units
            ],
        }


_CONTEST = ("turn", "last_turn", "winner", "timed_out")
_BOARD = ("title", "width", "height", "not_modelled")
