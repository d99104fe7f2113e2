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
    from salvo.game.records import StaleError as StaleError
    from salvo.game.store import StorageError as StorageError
    from salvo.lab.comparison import Variant as Variant
    from salvo.lab.comparison import compare as compare
    from salvo.lab.fights import fight as fight
    from salvo.lab.simulation import Simulation as Simulation
    from salvo.lab.simulation import simulate as simulate
    from salvo.lab.sweep import sweep as sweep
    from salvo.referee import commands as commands
    from salvo.referee.battletech.attack import MmcamsAttack as MmcamsAttack
    from salvo.referee.game import Game as Game
    from salvo.referee.powersuit.attack import PowersuitAttack as PowersuitAttack
    from salvo.referee.units import load_unit as load_unit
    from salvo.referee.units import load_units as load_units
    from salvo.referee.waiting import Waiting as Waiting
    from salvo.reports.battletech.odds import MmcamsOdds as MmcamsOdds
    from salvo.reports.battletech.result import MmcamsResult as MmcamsResult
    from salvo.reports.battletech.sheet import MechSheet as MechSheet
    from salvo.reports.powersuit.odds import PowersuitOdds as PowersuitOdds
    from salvo.reports.powersuit.result import PowersuitResult as PowersuitResult
    from salvo.reports.powersuit.sheet import SuitSheet as SuitSheet
    from salvo.reports.sight import explain_sight as explain_sight

__version__ = "0.1.0"

# Each name is imported when it is first used, so that a command loads only what it needs.
_MODULES = {
    "core.distribution": ["Distribution"],
    "core.errors": ["IllegalError", "InvalidError", "LimitError", "SalvoError"],
    "formats.files": ["Unreadable"],
    "formats.rules": ["Rules", "load_rules"],
    "formats.maps": ["load_map"],
    "formats.scenario": ["Scenario", "load_scenario"],
    "referee.commands": ["commands"],
    "referee.game": ["Game"],
    "game.records": ["StaleError"],
    "game.store": ["StorageError"],
    "lab.comparison": ["Variant", "compare"],
    "lab.fights": ["fight"],
    "lab.simulation": ["Simulation", "simulate"],
    "lab.sweep": ["sweep"],
    "reports.sight": ["explain_sight"],
    "reports.battletech.sheet": ["MechSheet"],
    "referee.battletech.attack": ["MmcamsAttack"],
    "reports.battletech.result": ["MmcamsResult"],
    "reports.battletech.odds": ["MmcamsOdds"],
    "referee.powersuit.attack": ["PowersuitAttack"],
    "reports.powersuit.result": ["PowersuitResult"],
    "reports.powersuit.odds": ["PowersuitOdds"],
    "reports.powersuit.sheet": ["SuitSheet"],
    "referee.waiting": ["Waiting"],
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
