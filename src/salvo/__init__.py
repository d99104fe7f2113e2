"""Salvo: referee, exact odds and battle simulator for MMCAMS and the powersuit game.

>>> import salvo
>>> salvo.MmcamsAttack("SRM-2:1", to_hit=8).fire(rolls={"to-hit": [8], "damage": [9]}).damage
4
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from salvo.core.distribution import Distribution as Distribution
    from salvo.core.errors import IllegalError as IllegalError
    from salvo.core.errors import InvalidError as InvalidError
    from salvo.core.errors import LimitError as LimitError
    from salvo.core.errors import SalvoError as SalvoError
    from salvo.formats.files import Unreadable as Unreadable
    from salvo.formats.maps import load_map as load_map
    from salvo.formats.rules import Rules as Rules
    from salvo.formats.rules import load_rules as load_rules
    from salvo.formats.scenario import Scenario as Scenario
    from salvo.formats.scenario import load_scenario as load_scenario
    from salvo.game import commands as commands
    from salvo.game.game import Game as Game
    from salvo.game.game import StaleError as StaleError
    from salvo.game.store import StorageError as StorageError
    from salvo.lab.comparison import Variant as Variant
    from salvo.lab.comparison import compare as compare
    from salvo.lab.fights import fight as fight
    from salvo.lab.simulation import Simulation as Simulation
    from salvo.lab.simulation import simulate as simulate
    from salvo.lab.sweep import sweep as sweep
    from salvo.referee.mech_sheet import MechSheet as MechSheet
    from salvo.referee.mmcams_attack import MmcamsAttack as MmcamsAttack
    from salvo.referee.mmcams_fire import MmcamsResult as MmcamsResult
    from salvo.referee.mmcams_odds import MmcamsOdds as MmcamsOdds
    from salvo.referee.powersuit_attack import PowersuitAttack as PowersuitAttack
    from salvo.referee.powersuit_fire import PowersuitResult as PowersuitResult
    from salvo.referee.powersuit_odds import PowersuitOdds as PowersuitOdds
    from salvo.referee.sight_report import explain_sight as explain_sight
    from salvo.referee.suit_sheet import SuitSheet as SuitSheet
    from salvo.referee.units import load_unit as load_unit
    from salvo.referee.units import load_units as load_units

__version__ = "0.1.0"

# Each name is imported when it is first used, so that a command loads only what it needs.
_MODULES = {
    "core.distribution": ["Distribution"],
    "core.errors": ["IllegalError", "InvalidError", "LimitError", "SalvoError"],
    "formats.files": ["Unreadable"],
    "formats.rules": ["Rules", "load_rules"],
    "formats.maps": ["load_map"],
    "formats.scenario": ["Scenario", "load_scenario"],
    "game.commands": ["commands"],
    "game.game": ["Game", "StaleError"],
    "game.store": ["StorageError"],
    "lab.comparison": ["Variant", "compare"],
    "lab.fights": ["fight"],
    "lab.simulation": ["Simulation", "simulate"],
    "lab.sweep": ["sweep"],
    "referee.sight_report": ["explain_sight"],
    "referee.mech_sheet": ["MechSheet"],
    "referee.mmcams_attack": ["MmcamsAttack"],
    "referee.mmcams_fire": ["MmcamsResult"],
    "referee.mmcams_odds": ["MmcamsOdds"],
    "referee.powersuit_attack": ["PowersuitAttack"],
    "referee.powersuit_fire": ["PowersuitResult"],
    "referee.powersuit_odds": ["PowersuitOdds"],
    "referee.suit_sheet": ["SuitSheet"],
    "referee.units": ["load_unit", "load_units"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}


def is_compiled() -> bool:
    """Whether the rules were compiled by mypyc when Salvo was installed."""
    return not (import_module("salvo.core.dice").__file__ or "").endswith(".py")


if not TYPE_CHECKING:
    __all__ = [*_HOMES, "is_compiled"]

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'salvo' has no attribute {name!r}")
        module = import_module(f"salvo.{_HOMES[name]}")
        globals()[name] = module if name == "commands" else getattr(module, name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
