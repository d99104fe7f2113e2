"""The parts in a mech's critical slots. They never change: what happens to them is the mech's."""

from enum import IntEnum, auto
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from salvo.battletech.locations import Location
from salvo.battletech.unit.weapons import MeleeWeapon, Round, Weapon
from salvo.core.hexes import turned

ENDLESS: Final[i64] = 1_000_000


class Role(IntEnum):
    ENGINE = 0
    GYRO = auto()
    COCKPIT = auto()
    SENSORS = auto()
    LIFE_SUPPORT = auto()
    SHOULDER = auto()
    ARM_ACTUATOR = auto()
    HAND = auto()
    HIP = auto()
    LEG_ACTUATOR = auto()
    FOOT = auto()
    HEAT_SINK = auto()
    JUMP_JET = auto()
    IMPROVED_JUMP_JET = auto()
    CASE = auto()
    CASE_II = auto()
    ARTEMIS = auto()
    ECM = auto()
    TARGETING_COMPUTER = auto()
    WEAPON = auto()
    MELEE = auto()
    AMMUNITION = auto()
    FILLER = auto()
    OTHER = auto()


# As a rules file spells them.
ROLES: Final = {role.name.lower().replace("_", " "): role for role in Role}


class Part:
    """`slots` has a bit for each slot that it fills in its section.

    A weapon that is split over two has its `location` in the inner one, and the rest of its slots
    in the `outer`. For any other part, both are the same.
    """

    def __init__(self, name: str, role: Role, location: Location) -> None:
        index: int = location
        self.name = name
        self.role = role
        self.is_jet = role is Role.JUMP_JET or role is Role.IMPROVED_JUMP_JET
        self.location = location
        self.section: i64 = index
        self.slots: i64 = 0
        self.outer: i64 = index
        self.outer_slots: i64 = 0
        self.sheds: i64 = 0
        self.melee: MeleeWeapon | None = None

    def fill(self, location: Location, slot: i64) -> None:
        """Take one more slot. Those of the outer section come first."""
        if location is not self.location:
            index: int = location
            self.location, self.section = location, index
            self.outer_slots, self.slots = self.slots, 0
        self.slots |= 1 << slot


@final
class Bin(Part):
    def __init__(self, weapon: Weapon, kind: Round, full: i64, location: Location) -> None:
        super().__init__("", Role.AMMUNITION, location)
        self.weapon = weapon
        self.kind = kind
        self.full = full
        self.number: i64 = 0  # its place in the mech's `rounds`
        self.load(kind)

    def load(self, kind: Round) -> None:
        special = "" if kind is Round.STANDARD else f" {kind.value}"
        self.kind, self.name = kind, f"{self.weapon.ammunition}{special} ammo"


@final
class Magazine:
    """All of a mech's bins that hold one size and kind of round."""

    def __init__(self, number: i64, kind: Round, endless: bool) -> None:
        self.number = number
        self.kind = kind
        self.endless = endless
        self.bins = vec[i64]()  # their places in the mech's `rounds`


@final
class Mode:
    """One way to fire a mount: a setting of its weapon, and the magazine that feeds it."""

    def __init__(self, weapon: Weapon, magazine: Magazine) -> None:
        self.weapon = weapon
        self.magazine = magazine

    @property
    def name(self) -> str:
        kind = self.magazine.kind
        special = "" if kind is Round.STANDARD else kind.value
        return f"{self.weapon.mode} {special}".strip() or kind.value


@final
class Mount(Part):
    """A weapon on a mech. Its `bit` stands for it in sets of weapons, such as `fired`."""

    def __init__(self, weapon: Weapon, location: Location, rear: bool) -> None:
        super().__init__(weapon.title, Role.WEAPON, location)
        self.weapon = weapon
        self.rear = rear
        self.number: i64 = 0
        self.bit = 0
        self.on_arm = False
        self.all_round = False
        self.modes: list[Mode] = []
        self.artemis: Part | None = None

    def covers(self, bearing: i64, twist: i64) -> bool:
        """Whether a bearing, in 24ths from the mech's front, is in this mount's arc."""
        if twist and self.location is not Location.LL and self.location is not Location.RL:
            bearing = turned(bearing, twist)
        if self.rear:
            return 8 < bearing < 16
        return self.all_round or in_forward_arc(bearing, self.location if self.on_arm else None)


def in_forward_arc(bearing: i64, arm: Location | None) -> bool:
    """The front arc runs from 300 to 60 degrees, and an arm reaches 60 further on its own side."""
    right: i64 = 8 if arm is Location.RA else 4
    left: i64 = 16 if arm is Location.LA else 20
    return bearing <= right or bearing >= left
