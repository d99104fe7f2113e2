"""A mech as it was built. Play never changes a design, so all copies of a mech share one."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from salvo.battletech.locations import (
    BIPED_NAMES,
    INWARD,
    LOCATIONS,
    QUAD_NAMES,
    Location,
    is_torso,
)
from salvo.battletech.rules import BaseRules
from salvo.battletech.unit.blueprint import Blueprint
from salvo.battletech.unit.parts import ROLES, Bin, Magazine, Mount, Part, Role
from salvo.battletech.unit.weapons import Round

NO_SECTION: Final[i64] = -1


@final
class Layout:
    """One location of a design: its armour and structure when whole, and its slots."""

    def __init__(self, index: i64, quad: bool, armour: i64, rear: i64, structure: i64) -> None:
        location, inward = LOCATIONS[index], INWARD[index]
        self.index = index
        self.location = location
        self.name = (QUAD_NAMES if quad else BIPED_NAMES)[index]
        self.torso = is_torso(location)
        self.leg = location >= (Location.LA if quad else Location.LL)
        self.armour = armour
        self.rear = rear
        self.structure = structure
        self.inward: i64 = NO_SECTION if inward is None else int(inward)
        # A side torso takes its arm with it.
        self.arm: i64 = index + 2 if self.torso and inward is not None else NO_SECTION
        self.slots: list[list[Part]] = []  # a superheavy's slot can hold two parts
        self.hittable: i64 = 0
        self.melee: list[Part] = []
        self.roles = vec[i64]([0] * len(ROLES))  # for each, a bit for each slot that has it
        self.case = False
        self.case_ii = False

    def count(self, role: Role, among: i64) -> i64:
        """Count the slots of one role, among those whose bits are set."""
        if not among:
            return 0
        index: int = role
        slots = self.roles[index] & among
        found: i64 = 0
        while slots:
            found, slots = found + 1, slots & (slots - 1)
        return found


@final
class Unmodelled:
    """Something that a unit carries and Salvo doesn't play. `kind` is weapon or equipment."""

    def __init__(self, name: str, kind: str, note: str = "") -> None:
        self.name = name
        self.kind = kind
        self.note = note

    def __repr__(self) -> str:
        return f"{self.name} ({self.note})" if self.note else self.name

    def to_dict(self) -> dict[str, str]:
        return {"name": self.name, "kind": self.kind, **({"note": self.note} if self.note else {})}


@final
class Design:
    """Filled in by `assemble`."""

    def __init__(self, blueprint: Blueprint, rules: BaseRules, quad: bool) -> None:
        self.blueprint = blueprint
        self.rules = rules
        self.tons: i64 = blueprint.tons
        self.quad = quad
        self.on_paper = False  # the players keep its sheet, so Salvo knows nothing of its body
        self.layouts: list[Layout] = []
        self.parts: list[Part] = []
        self.mounts: list[Mount] = []
        self.ams: list[Mount] = []
        self.bins: list[Bin] = []
        self.full_rounds: list[int] = []  # in each bin, and then in each one-shot launcher
        self.magazines: list[Magazine] = []
        self.not_modelled: list[Unmodelled] = []
        self.unplayable = ""  # the kind of mech that it is, if games don't take that kind
        self.walk: i64 = blueprint.walk
        self.shedding: i64 = 0
        self.laser_sinks = False
        self.moving_heat = [0, 1, 2]
        self.jump_heat_factor: i64 = 1
        self.improved_jets = False
        self.engine_leaks = True
        self.gyro_hits_to_destroy: i64 = 2

    def add_mount(self, mount: Mount) -> None:
        mount.number, mount.bit = len(self.mounts), 1 << len(self.mounts)
        mount.on_arm = not self.quad and mount.location in (Location.LA, Location.RA)
        self.mounts.append(mount)
        if mount.weapon.ams:
            self.ams.append(mount)

    def add_rounds(self, bin_: Bin, magazine: Magazine) -> None:
        bin_.number = len(self.full_rounds)
        magazine.bins = append(magazine.bins, bin_.number)
        self.full_rounds.append(bin_.full)

    def add_magazine(self, kind: Round, endless: bool) -> Magazine:
        self.magazines.append(Magazine(len(self.magazines), kind, endless))
        return self.magazines[-1]
