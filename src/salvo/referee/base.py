"""What refereeing either rule set involves: naming things, overrides, late arrivals and saving."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar

from salvo.bots.player import TACTICIAN, Players
from salvo.core.battle import UNDECIDED, Battle, Order, log_override
from salvo.core.board import Board
from salvo.core.dice import NOBODY, Die
from salvo.core.errors import IllegalError, InvalidError, LimitError
from salvo.core.hexes import Hex
from salvo.core.table import TableDice
from salvo.core.words import Json, find, listing, squash, suggest, within
from salvo.formats import muster, units
from salvo.formats.scenario import MOST_UNITS, SKILLS, Entrant, Finder, Scenario, entrant, free_name
from salvo.referee.commands import Command, Damage, Defend, Fire, Heat, Join, New, Set
from salvo.referee.values import (
    check_parts,
    checked_name,
    needing_a_map,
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


class Preview(Protocol):
    def to_dict(self) -> Json: ...


Handlers = Mapping[type[Command], Callable[[TableDice, Any], None]]
U = TypeVar("U", bound=Unit)


class Referee(Generic[U]):
    """Turns commands into a battle's orders. Only a game master's overrides change it directly."""

    battle: Battle
    units: list[U]

    def __init__(self, scenario: Scenario, finder: Finder) -> None:
        self.scenario = scenario
        self.finder = finder
        self.entrants = [unit for side in scenario.sides for unit in side.units]
        self.bot_sides = [side.bot for side in scenario.sides]
        self.own_dice = [side.own_dice for side in scenario.sides]
        self.players = [TACTICIAN] * len(scenario.sides)
        self.joined: list[Json] = []
        self.answers: list[Command] = []

    # What each rule set provides.

    def purposes(self) -> dict[str, list[Die]]:
        raise NotImplementedError

    def handlers(self) -> Handlers:
        raise NotImplementedError

    def command_for(self, order: Order) -> Command:
        raise NotImplementedError

    def let_bots_act(self, dice: TableDice) -> None:
        """Bots act until people have something to do. With no people, they wait for `end-turn`."""
        raise NotImplementedError

    def reopen(self, dice: TableDice) -> None:
        """Play on, after an override has put a finished game back in doubt."""

    def add_unit(self, entrant: Entrant, team: int) -> U:
        raise NotImplementedError

    def place_unit(self, unit: U, place: Hex, facing: int) -> None:
        unit.place = place

    def save_battle(self) -> Json:
        raise NotImplementedError

    def restore_battle(self, state: Json) -> None:
        raise NotImplementedError

    def override_unit(self, dice: TableDice, unit: U, name: str, value: str) -> str:
        raise NotImplementedError

    def override_game(self, name: str, value: str) -> str:
        raise NotImplementedError

    def describe(self) -> Json:
        raise NotImplementedError

    def describe_unit(self, unit: U) -> Json:
        raise NotImplementedError

    def whose_go(self) -> str:
        raise NotImplementedError

    def summary(self) -> tuple[Sequence[str], list[Sequence[object]], dict[str, list[str]]]:
        """Return the headings and each unit's cells for the table of a game, and notes below it."""
        raise NotImplementedError

    def sheet(self, unit: U) -> str:
        raise NotImplementedError

    def sight(self, unit: U, place: Hex, other: U | None) -> Json:
        raise NotImplementedError

    def preview(self, dice: TableDice, command: Fire) -> Preview:
        raise NotImplementedError

    # Commands.

    def apply(self, dice: TableDice, command: Command, answers: list[Command]) -> None:
        self.answers = answers
        handlers: Handlers = {New: self._begin, Set: self._set, Join: self._join, **self.handlers()}
        handler = handlers.get(type(command))
        if handler is None:
            if isinstance(command, Defend):
                raise IllegalError("No question is waiting for a defender.")
            raise IllegalError(f"This rule set has no {command.verb}.")
        overriding = isinstance(command, Set | Join | Damage | Heat)
        if not overriding:
            self.battle.refuse_if_over()
        bots = list(self.bot_sides)
        handler(dice, command)
        # Overrides often come in a row, so bots wait, unless one has just been handed a side.
        if (not overriding or self.bot_sides != bots) and not all(self.bot_sides):
            self.let_bots_act(dice)

    @cached_property
    def bots(self) -> Players:
        if not any(self.bot_sides):
            return [None] * len(self.bot_sides)
        from salvo.bots.lineup import players_for

        sides = zip(self.bot_sides, self.players, strict=True)
        return players_for(self.battle, [player if bot else None for bot, player in sides])

    def orders(self, name: str | None, overrides: bool = False) -> list[Command]:
        """Return a command for each legal order: of one unit, or of all and then the table."""
        numbers = [self.unit(name).number] if name else [*range(len(self.units)), NOBODY]
        orders = [order for n in numbers for order in self.battle.legal_orders(n, overrides)]
        return list(map(self.command_for, orders))

    def _begin(self, dice: TableDice, command: New) -> None:
        board = self.board("A bot") if any(self.bot_sides) else self.battle.board
        self.battle.begin(
            dice, muster.deployment(self.scenario, board) if board else None, command.swapped
        )

    def _set(self, dice: TableDice, command: Set) -> None:
        name, value = command.name.strip(), str(command.value).strip()
        check_parts(name)
        marker = len(dice.record.events)
        if squash(command.unit) in ("game", "map"):
            change = self._override_game(name, value)
        else:
            unit = self.unit(command.unit)
            change = f"{unit.name}: {self._override_unit(dice, unit, name, value)}"
        log_override(dice, change)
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
        if squash(key) == "owndice":
            every = squash(which) == "all"
            for team in range(len(self.own_dice)) if every else [self.side(which)]:
                self.own_dice[team] = switch(value)
            dice = "throws its own dice" if switch(value) else "has Salvo roll its dice"
            return f"{'every side' if every else self.battle.sides[self.side(which)]} {dice}"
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
        unit = self._field(replace(arrival, name=name), team)
        if self.battle.board or command.hex or command.facing:
            self._arrive(dice, unit, command)
        where = f" in {self.hex_name(unit.place)}" if unit.place else ""
        log_override(dice, f"{unit.name} joins {self.battle.sides[team]}{where}")
        self._judge_again(dice)

    def _field(self, arrival: Entrant, team: int) -> U:
        self.entrants.append(arrival)
        self.joined.append({"team": team, "entrant": asdict(arrival)})
        return self.add_unit(arrival, team)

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

    def side(self, name: str) -> int:
        return find(name, {side: team for team, side in enumerate(self.battle.sides)}, "side")

    def board(self, what: str) -> Board:
        return needing_a_map(self.battle.board, what)

    def hex_name(self, place: Hex | None) -> str | None:
        return self.battle.board.name(place) if self.battle.board and place else None

    def free_hex(self, name: str, unit: U) -> Hex:
        place = self.board("A hex").find(name)
        for other in self.units:
            if other is not unit and other.place is place and not other.out:
                raise IllegalError(f"{other.name} is in {name}. Choose another hex.")
        return place

    # State.

    def save(self) -> Json:
        table = {"bots": self.bot_sides, "own_dice": self.own_dice, "players": self.players}
        return {**table, "joined": self.joined, **self.save_battle()}

    def restore(self, state: Json) -> None:
        self.bot_sides, self.players = list(state["bots"]), list(state["players"])
        self.own_dice = list(state.get("own_dice", self.own_dice))
        for arrival in state["joined"]:
            self._field(Entrant(**arrival["entrant"]), arrival["team"])
        self.restore_battle(state)


def refuse_direct_and_indirect(command: Fire) -> None:
    if command.direct and (command.indirect or command.spotter):
        raise InvalidError("An attack can't be both direct and indirect. Choose one.")
