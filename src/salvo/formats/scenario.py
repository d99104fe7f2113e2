"""Scenarios: who fights, where, and under which rules."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from salvo.battletech.unit.mech import Mech
from salvo.core.board import Board
from salvo.core.errors import InvalidError, LimitError, SalvoError
from salvo.core.words import listing, squash
from salvo.formats import maps, units
from salvo.formats.board import board_from_dict, board_to_dict
from salvo.formats.files import Found, Kind, PathLike, one_file, title_of
from salvo.formats.rules import Rules, default_rules
from salvo.formats.shapes import checked
from salvo.formats.toml import read_toml

MOST_SIDES = 4
MOST_UNITS = 100
TURNS_FOR_BOTS = 50  # bots that can't reach each other would otherwise play for ever
SHELF = "scenarios"
SIDE_NAMES = ("Blue", "Red", "Green", "Gold")

_MECHS_ONLY = ("load", "refit", "facing")
_SKILLS = {
    "mech": ("gunnery", "piloting"),
    "suit": ("gunnery", "missiles", "evasion", "initiative"),
}

SKILLS = {skill: skill for skills in _SKILLS.values() for skill in skills}

# Finds a file that a scenario names, given the kinds of file wanted and the shelf of built-in ones.
Finder = Callable[[str, tuple[str, ...], str], Found]


@dataclass(frozen=True)
class Entrant:
    """A unit as a scenario fields it. `design` is plain data: a blueprint, or a unit file."""

    name: str
    design: dict[str, Any]
    hex: str = ""
    facing: str = ""
    skills: dict[str, int] = field(default_factory=dict)
    load: dict[str, str] = field(default_factory=dict)
    refit: bool = True


@dataclass(frozen=True)
class Side:
    name: str
    units: list[Entrant]
    bot: bool = False
    edge: str = ""
    own_dice: bool = False


@dataclass(frozen=True, repr=False)
class Scenario:
    """`rule_set` is mmcams, standard or powersuit. With no `board`, the game uses miniatures."""

    name: str
    rule_set: str
    rules: Rules
    board: Board | None
    sides: list[Side]
    about: str = ""
    turns: int = 0
    forcefields: list[str] = field(default_factory=list)
    script: list[dict[str, Any]] = field(default_factory=list)

    def with_bots(self, names: Sequence[str]) -> Scenario:
        """Hand these sides to bots as well."""
        sides = [replace(s, bot=s.bot or s.name in self._named(names)) for s in self.sides]
        return replace(self, sides=sides)

    def with_own_dice(self, names: Sequence[str]) -> Scenario:
        """Have these sides throw their own dice as well."""
        sides = [
            replace(s, own_dice=s.own_dice or s.name in self._named(names)) for s in self.sides
        ]
        return replace(self, sides=sides)

    def _named(self, names: Sequence[str]) -> list[str]:
        """Return the sides that some names mean. `all` means every one."""
        sides = [side.name for side in self.sides]
        for name in [names] if isinstance(names, str) else names:
            if squash(name) not in [*map(squash, sides), "all"]:
                raise InvalidError(f"There is no side {name!r}. Choose {listing(sides, 'or')}.")
        chosen = set(map(squash, [names] if isinstance(names, str) else names))
        return [side for side in sides if {squash(side), "all"} & chosen]

    def without_map(self) -> Scenario:
        sides = [
            replace(side, units=[replace(unit, hex="", facing="") for unit in side.units])
            for side in self.sides
        ]
        return replace(self, board=None, sides=sides, forcefields=[], script=[])

    def as_standard(self) -> Scenario:
        """The same fight with standard BattleTech missiles."""
        if self.rule_set == "powersuit":
            raise InvalidError(
                "Standard missiles belong to BattleTech, and this is the powersuit game."
            )
        return replace(self, rule_set="standard")

    def __reduce__(self) -> tuple[Any, ...]:
        board = self.board and board_to_dict(self.board)
        return _unpickle, ({**vars(self), "board": board},)

    def __repr__(self) -> str:
        sides = " against ".join(listing(unit.name for unit in side.units) for side in self.sides)
        return f"<{self.name}: {sides}, on {self.board.title if self.board else 'no map'}>"


def _unpickle(fields: dict[str, Any]) -> Scenario:
    return Scenario(**{**fields, "board": fields["board"] and board_from_dict(fields["board"])})


def load_scenario(name: PathLike, adjust: Callable[[Rules], Rules] | None = None) -> Scenario:
    """Read a scenario file, or one of Salvo's own by name. `adjust` changes its rules further."""
    found = one_file(name, (".toml",), SHELF)
    folder = Path(name).parent if os.path.exists(name) else None

    def find(path: str, suffixes: tuple[str, ...], shelf: str) -> Found:
        """A scenario's paths start from its own folder, and may use either kind of slash."""
        path = path.replace("\\", "/")
        nearby = folder is not None and ((folder / path).exists() or "/" in path or "." in path)
        return one_file(folder / path if folder and nearby else path, suffixes, shelf)

    return build_scenario(read_toml(found, Kind.SCENARIO), found.name, find, adjust)


def build_scenario(
    data: Mapping[str, Any],
    source: str,
    find: Finder = one_file,
    adjust: Callable[[Rules], Rules] | None = None,
) -> Scenario:
    """Make a scenario from data that is shaped like a scenario file."""
    from salvo.formats.schema import ScenarioFile

    tables = checked(dict(data), ScenarioFile, source)
    try:
        rules = default_rules()
        if "rules" in tables:
            found = find(tables["rules"], (".toml",), SHELF)
            rules = rules.changed(read_toml(found, Kind.RULES), found.name)
        rules = rules.changed(tables.get("rulings", {}), "rulings")
        rules = adjust(rules) if adjust else rules
        board = None
        if "map" in tables:
            board = maps.read_map(find(tables["map"], maps.SUFFIXES, maps.SHELF))
        scenario = Scenario(
            tables.get("name", title_of(source)),
            tables["rule_set"],
            rules,
            board,
            _sides(tables, rules, find),
            tables.get("about", ""),
            tables.get("turns", 0),
            tables.get("forcefields", []),
            tables.get("script", []),
        )
        _check_places(scenario)
    except SalvoError as error:
        raise type(error)(f"{source}: {error}") from None
    return scenario


def _sides(tables: Mapping[str, Any], rules: Rules, find: Finder) -> list[Side]:
    rows = tables["sides"]
    if not 2 <= len(rows) <= MOST_SIDES:
        raise InvalidError(f"A fight has 2 to {MOST_SIDES} sides, not {len(rows)}.")
    if sum(unit.get("count", 1) for row in rows for unit in row["units"]) > MOST_UNITS:
        raise LimitError(f"A fight can have up to {MOST_UNITS} units.")
    sides: list[Side] = []
    for row, default_name in zip(rows, SIDE_NAMES, strict=False):
        name = row.get("name", default_name)
        if not row["units"]:
            raise InvalidError(f"The side {name} has no units. Give it at least one.")
        if squash(name) in [squash(side.name) for side in sides]:
            raise InvalidError(f"Two sides are called {name}. Rename one.")
        entrants = [
            entrant(
                find(unit["unit"], units.SUFFIXES, units.SHELF), unit, tables["rule_set"], rules
            )
            for unit in row["units"]
            for _ in range(unit.get("count", 1))
        ]
        given = {key: row[key] for key in ("bot", "edge", "own_dice") if key in row}
        sides.append(Side(name, entrants, **given))
    return named_apart(sides)


def entrant(found: Found, row: Mapping[str, Any], rule_set: str, rules: Rules) -> Entrant:
    """Check that a unit can play under a rule set, with the skills and loads that a row gives."""
    load = row.get("load", {})
    unit = units.read_unit(found, rules, rule_set == "standard", load)
    kind = "mech" if isinstance(unit, Mech) else "suit"
    if (kind == "suit") != (rule_set == "powersuit"):
        raise InvalidError(f"{unit.name} belongs to the other rule set, not to {rule_set}.")
    skills = {key: row[key] for key in SKILLS if key in row}
    for_mechs = [key for key in _MECHS_ONLY if kind == "suit" and row.get(key, {}) != {}]
    for key in [*skills, *for_mechs]:
        if key not in _SKILLS[kind]:
            raise InvalidError(f"{unit.name} has no use for {key}, so leave that out.")
    if isinstance(unit, Mech) and unit.design.unplayable:
        raise InvalidError(
            f"{unit.name} is a {unit.design.unplayable}, "
            "and only bipeds and quads of up to 100 tons play."
        )
    design = unit.design.blueprint.to_dict() if isinstance(unit, Mech) else dict(unit.design.file)
    name = row.get("name", unit.name)
    return Entrant(
        name,
        design,
        row.get("hex", ""),
        row.get("facing", ""),
        skills,
        load,
        row.get("refit", True),
    )


def named_apart(sides: list[Side]) -> list[Side]:
    """Number the units that share a name: Lancer 1 and Lancer 2."""
    totals = Counter(squash(unit.name) for side in sides for unit in side.units)
    taken = set(totals)

    def renamed(unit: Entrant) -> Entrant:
        if totals[squash(unit.name)] == 1:
            return unit
        name = free_name(unit.name, taken, 1)
        taken.add(squash(name))
        return replace(unit, name=name)

    return [replace(side, units=list(map(renamed, side.units))) for side in sides]


def free_name(name: str, taken: set[str], number: int) -> str:
    while squash(f"{name} {number}") in taken:
        number += 1
    return f"{name} {number}"


def _check_places(scenario: Scenario) -> None:
    hexes = [unit.hex for side in scenario.sides for unit in side.units if unit.hex]
    if scenario.forcefields and scenario.rule_set != "powersuit":
        raise InvalidError("Only the powersuit game has forcefields.")
    if scenario.board is None:
        if hexes or scenario.forcefields:
            raise InvalidError("Hexes are named, but there is no map. Add one.")
        return
    for name in scenario.forcefields:
        scenario.board.find(name)
    places = [scenario.board.find(name) for name in hexes]
    for name, place in zip(hexes, places, strict=True):
        if places.count(place) > 1:
            raise InvalidError(f"Two units start in {name}. Move one.")
        if place.impassable or (place.building and scenario.rule_set != "powersuit"):
            raise InvalidError(f"No unit can stand in {name}. Choose another hex.")
