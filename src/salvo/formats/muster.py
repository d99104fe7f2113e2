"""Sets a scenario's units out for battle."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from salvo.battletech.movement.terrain import starting_ground
from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.unit.assembly import assemble
from salvo.battletech.unit.blueprint import Blueprint
from salvo.battletech.unit.catalogue import Catalogue
from salvo.battletech.unit.mech import Mech
from salvo.core.board import Board
from salvo.core.deployment import EDGES, Deployment, Start, default_edges
from salvo.core.hexes import COMPASS, Hex
from salvo.core.survey import survey_of
from salvo.formats.scenario import Entrant, Scenario
from salvo.powersuit.battle import SuitBattle
from salvo.powersuit.state import COVER_COUNTS
from salvo.powersuit.suit import Suit, SuitDesign

if TYPE_CHECKING:
    from salvo.powersuit.schema import SuitFile


def _pilot(unit: Mech | Suit, entrant: Entrant) -> None:
    unit.name = entrant.name
    for skill, value in entrant.skills.items():
        setattr(unit, skill, value)


def catalogue_for(scenario: Scenario, entrant: Entrant) -> Catalogue:
    return scenario.rules.catalogue(scenario.rule_set == "standard" or not entrant.refit)


def build_mech(scenario: Scenario, entrant: Entrant) -> Mech:
    catalogue = catalogue_for(scenario, entrant)
    mech = Mech(assemble(Blueprint(**entrant.design), catalogue, entrant.load.items()))
    _pilot(mech, entrant)
    return mech


def build_suit(scenario: Scenario, entrant: Entrant) -> Suit:
    suit = Suit(SuitDesign(cast("SuitFile", entrant.design), scenario.rules.powersuit))
    _pilot(suit, entrant)
    return suit


def mech_battle(scenario: Scenario) -> MechBattle:
    rules, firing = (
        scenario.rules.mmcams.base,
        scenario.rules.firing(scenario.rule_set == "standard"),
    )
    survey = survey_of(scenario.board, rules.to_hit.partial_cover)
    battle = MechBattle(rules, firing, survey, [s.name for s in scenario.sides], scenario.turns)
    for team, side in enumerate(scenario.sides):
        for entrant in side.units:
            battle.add(build_mech(scenario, entrant), team)
    return battle


def suit_battle(scenario: Scenario) -> SuitBattle:
    sides, board = [side.name for side in scenario.sides], scenario.board
    survey = survey_of(board, COVER_COUNTS)
    battle = SuitBattle(scenario.rules.powersuit, survey, sides, scenario.turns)
    battle.forcefields = [board.find(name) for name in scenario.forcefields] if board else []
    for team, side in enumerate(scenario.sides):
        for entrant in side.units:
            battle.add(build_suit(scenario, entrant), team)
    return battle


def open_ground(scenario: Scenario, board: Board) -> list[Hex]:
    if scenario.rule_set != "powersuit":
        return starting_ground(board)
    return [p for p in board.hexes if not (p.impassable or p.building or p.depth > 1)]


def edge_of(scenario: Scenario, board: Board, team: int) -> int:
    """Return the edge that a side names, or else the next that no side has."""
    named = [EDGES.index(side.edge) for side in scenario.sides if side.edge]
    if scenario.sides[team].edge:
        return EDGES.index(scenario.sides[team].edge)
    free = [edge for edge in [e ^ 1 for e in named] + default_edges(board) if edge not in named]
    return list(dict.fromkeys(free))[sum(not side.edge for side in scenario.sides[:team])]


def deployment(scenario: Scenario, board: Board) -> Deployment:
    starts = [
        Start(
            board.find(unit.hex) if unit.hex else None,
            COMPASS.index(unit.facing) if unit.facing else -1,
            edge_of(scenario, board, team),
            not any(other.edge for other in scenario.sides),
        )
        for team, side in enumerate(scenario.sides)
        for unit in side.units
    ]
    return Deployment(board, open_ground(scenario, board), starts)
