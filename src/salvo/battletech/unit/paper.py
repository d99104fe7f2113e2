"""What stands in for a mech, a launcher or an AMS that an attack describes but doesn't name."""

from collections.abc import Sequence
from typing import Final

from salvo.battletech.locations import Location
from salvo.battletech.rules import BaseRules
from salvo.battletech.unit.blueprint import Blueprint
from salvo.battletech.unit.design import Design, Layout
from salvo.battletech.unit.parts import Bin, Mode, Mount
from salvo.battletech.unit.weapons import Round, Weapon

_NO_BLUEPRINT: Final = Blueprint("", 0, 0, 0, 0, [], [], [], {}, [])
_LAYOUTS: Final = [Layout(index, False, 0, 0, 1) for index in range(8)]


def paper_design(rules: BaseRules) -> Design:
    design = Design(_NO_BLUEPRINT, rules, False)
    design.on_paper, design.layouts = True, _LAYOUTS
    return design


def add_ammunition(design: Design, weapon: Weapon, kind: Round, bins: Sequence[int] | None) -> Mode:
    """With no `bins`, it never runs dry, though there is still something for heat to set off."""
    magazine = design.add_magazine(kind, bins is None)
    for rounds in [1] if bins is None else bins:
        design.bins.append(Bin(weapon, kind, rounds, Location.CT))
        design.add_rounds(design.bins[-1], magazine)
    return Mode(weapon, magazine)


def add_weapon(design: Design, mode: Mode) -> Mount:
    mount = Mount(mode.weapon, Location.CT, False)
    mount.modes = [mode]
    design.add_mount(mount)
    return mount


def give_ams(design: Design, weapon: Weapon) -> None:
    """Put an AMS that faces every way and never runs dry in place of any that it has."""
    ams = Mount(weapon, Location.CT, False)
    ams.modes = [Mode(weapon, design.add_magazine(Round.STANDARD, True))]
    ams.bit, ams.all_round = 1 << len(design.mounts), True
    design.ams = [ams]
