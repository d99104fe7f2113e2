"""Makes a scenario from nothing but units."""

import os
from collections.abc import Sequence

from salvo.formats.files import PathLike
from salvo.formats.rules import Rules
from salvo.formats.scenario import Scenario, build_scenario
from salvo.formats.units import find_unit
from salvo.lab.simulation import DEFAULT_MAP

Force = PathLike | Sequence[PathLike]


def _names(force: Force) -> list[str]:
    if isinstance(force, str) and not os.path.exists(force):
        return [name.strip() for name in force.split(",") if name.strip()]
    return [
        os.fspath(unit) for unit in ([force] if isinstance(force, str | os.PathLike) else force)
    ]


def fight(
    first: Force,
    second: Force,
    *,
    map: PathLike = DEFAULT_MAP,
    rules: Rules | None = None,
    standard: bool = False,
    each: int = 1,
) -> Scenario:
    """Set two forces against each other: units by file or name, with `each` of every one."""
    forces = [_names(first), _names(second)]
    suits = any(find_unit(name).name.lower().endswith(".toml") for name in forces[0][:1])
    sides = [{"units": [{"unit": name, "count": each} for name in names]} for names in forces]
    data = {"rule_set": "powersuit" if suits else "mmcams", "map": os.fspath(map), "sides": sides}
    scenario = build_scenario(data, "The fight", adjust=lambda default: rules or default)
    return scenario.as_standard() if standard else scenario
