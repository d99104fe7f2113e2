"""A scenario as a saved game carries it: whole, with its own rules, map and units."""

from dataclasses import asdict
from typing import Any

from salvo.formats.board import board_from_dict, board_to_dict
from salvo.formats.rules import Rules
from salvo.formats.scenario import Entrant, Scenario, Side


def setup_of(scenario: Scenario, seed: int) -> dict[str, Any]:
    return {
        "name": scenario.name,
        "about": scenario.about,
        "rule_set": scenario.rule_set,
        "rules": scenario.rules.tables,
        "board": scenario.board and board_to_dict(scenario.board),
        "sides": [asdict(side) for side in scenario.sides],
        "turns": scenario.turns,
        "forcefields": scenario.forcefields,
        "seed": seed,
    }


def scenario_from(setup: dict[str, Any]) -> Scenario:
    return Scenario(
        setup["name"],
        setup["rule_set"],
        Rules(setup["rules"]),
        setup["board"] and board_from_dict(setup["board"]),
        [
            Side(**{**side, "units": [Entrant(**unit) for unit in side["units"]]})
            for side in setup["sides"]
        ],
        setup["about"],
        setup["turns"],
        setup["forcefields"],
    )
