"""A scenario as a saved game carries it: whole, with its own rules, map and units."""

from dataclasses import asdict

from salvo.core.words import Json
from salvo.formats.board import board_from_dict, board_to_dict
from salvo.formats.rules import Rules, default_rules
from salvo.formats.scenario import Entrant, Scenario, Side
from salvo.formats.toml import printable_tables


def setup_of(scenario: Scenario, seed: int) -> Json:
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


def scenario_from(setup: Json) -> Scenario:
    setup = printable_tables(setup)
    return Scenario(
        setup["name"],
        setup["rule_set"],
        Rules(_with_new_settings(setup["rules"], default_rules().tables)),
        setup["board"] and board_from_dict(setup["board"]),
        [
            Side(**{**side, "units": [Entrant(**unit) for unit in side["units"]]})
            for side in setup["sides"]
        ],
        setup["about"],
        setup["turns"],
        setup["forcefields"],
    )


def _with_new_settings(saved: Json, defaults: Json) -> Json:
    """Give a saved game's rules the settings that came later, though no new weapon or other row."""
    tables = {key: value for key, value in defaults.items() if not isinstance(value, dict)}
    for key, value in saved.items():
        is_table = isinstance(value, dict) and isinstance(defaults.get(key), dict)
        tables[key] = _with_new_settings(value, defaults[key]) if is_table else value
    return tables
