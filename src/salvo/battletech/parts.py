"""What a mech is made of: its sections, and the parts in their critical slots."""

from enum import Enum
from typing import Final, final

from mypy_extensions import i64

from salvo.battletech.locations import Location, is_torso
from salvo.battletech.weapons import MeleeWeapon, Round, Weapon
from salvo.core.hexes import turned

ENDLESS: Final[i64] = 1_000_000
# A section's damage is a bit for each slot that has been hit, and one more for its loss.
LOST: Final[i64] = 1 << 12
WRECKED: Final[i64] = (1 << 13) - 1


class Role(Enum):
    ENGINE = "engine"
    GYRO = "gyro"
    COCKPIT = "cockpit"
    SENSORS = "sensors"
    LIFE_SUPPORT = "life support"
    SHOULDER = "shoulder"
    ARM_ACTUATOR = "arm actuator"
    HAND = "hand"
    HIP = "hip"
    LEG_ACTUATOR = "leg actuator"
    FOOT = "foot"
    HEAT_SINK = "heat sink"
    JUMP_JET = "jump jet"
    IMPROVED_JUMP_JET = "improved jump jet"
    CASE = "CASE"
    CASE_II = "CASE II"
    ARTEMIS = "Artemis"
    ECM = "ECM"
    TARGETING_COMPUTER = "targeting computer"
    WEAPON = "weapon"
    MELEE = "melee"
    AMMUNITION = "ammunition"
    FILLER = "filler"
    OTHER = "other"


class Part:
    """`hit` is marked at once; `working` follows when the phase ends, as fire is simultaneous."""

    def __init__(self, name: str, role: Role, location: Location) -> None:
        self.name = name
        self.role = role
        self.location = location
        self.hit = False
        self.working = True
        self.sheds: i64 = 0
        self.melee: MeleeWeapon | None = None

    def blast(self) -> i64:
        """Return the damage that it would do if it exploded now."""
        return 0


@final
class Bin(Part):
    def __init__(self, weapon: Weapon, kind: Round, full: i64, location: Location) -> None:
        super().__init__(f"{ammunition_name(weapon, kind)} ammo", Role.AMMUNITION, location)
        self.weapon = weapon
        self.kind = kind
        self.full = full
        self.shots = full

    def load(self, kind: Round) -> None:
        self.kind = kind
        self.name = f"{ammunition_name(self.weapon, kind)} ammo"

    def blast(self) -> i64:
        return i64(0) if self.hit else self.shots * self.weapon.blast


def ammunition_name(weapon: Weapon, kind: Round) -> str:
    return weapon.ammunition if kind is Round.STANDARD else f"{weapon.ammunition} {kind.value}"


@final
class Magazine:
    """All of a mech's bins that hold one size and kind of round."""

    def __init__(self, kind: Round, bins: list[Bin], endless: bool = False) -> None:
        self.kind = kind
        self.bins = bins
        self.endless = endless
        self.claimed: i64 = 0  # by shots that are declared and not yet rolled

    def left(self) -> i64:
        if self.endless:
            return ENDLESS
        shots: i64 = 0
        for bin_ in self.bins:
            shots += bin_.shots
        return shots

    def draw(self, wanted: i64) -> i64:
        """Take shots from as many bins as that needs, the emptiest first. Return how many."""
        if self.endless:
            return wanted
        drawn: i64 = 0
        while drawn < wanted:
            emptiest: Bin | None = None
            for bin_ in self.bins:
                if bin_.shots and (emptiest is None or bin_.shots < emptiest.shots):
                    emptiest = bin_
            if emptiest is None:
                break
            taken = min(emptiest.shots, wanted - drawn)
            emptiest.shots -= taken
            drawn += taken
        return drawn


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
    """A weapon on a mech."""

    def __init__(self, weapon: Weapon, location: Location, rear: bool) -> None:
        super().__init__(weapon.title, Role.WEAPON, location)
        self.weapon = weapon
        self.rear = rear
        self.modes: list[Mode] = []
        self.artemis: Part | None = None
        self.fired = False
        self.jammed = False
        self.switched_off = False
        self._round: Bin | None = None

    def own_round(self) -> Bin:
        """Return the single round of a one-shot launcher, which has no slot and can't explode."""
        if self._round is None:
            self._round = Bin(self.weapon, Round.STANDARD, 1, self.location)
        return self._round

    def blast(self) -> i64:
        if self.hit:
            return 0
        # A jammed rotary autocannon has a live round in it.
        return self.weapon.blast if self.jammed and self.weapon.unjams else self.weapon.explodes

    def covers(self, bearing: i64, twist: i64, on_arm: bool) -> bool:
        """Whether a bearing, in 24ths from the mech's front, is in this mount's arc."""
        if self.location is not Location.LL and self.location is not Location.RL:
            bearing = turned(bearing, twist)
        if self.rear:
            return 8 < bearing < 16
        return in_forward_arc(bearing, self.location if on_arm else None)


def in_forward_arc(bearing: i64, arm: Location | None) -> bool:
    """The front arc runs from 300 to 60 degrees, and an arm reaches 60 further on its own side."""
    right: i64 = 8 if arm is Location.RA else 4
    left: i64 = 16 if arm is Location.LA else 20
    return bearing <= right or bearing >= left


@final
class Section:
    """One location of one mech."""

    def __init__(
        self, location: Location, name: str, armour: i64, rear: i64, structure: i64, leg: bool
    ) -> None:
        self.location = location
        self.name = name
        self.torso = is_torso(location)
        self.leg = leg
        self.full_armour = armour
        self.full_rear = rear
        self.full_structure = structure
        self.armour = armour
        self.rear = rear
        self.structure = structure
        self.slots: list[list[Part]] = []  # a superheavy's slot can hold two parts
        self.hittable: i64 = 0
        self.hits: i64 = 0
        self.felt: i64 = 0  # `hits` as it stood when the phase began
        self.case = False
        self.case_ii = False
        self.inward: Section | None = None
        self.arm: Section | None = None
        # A bit for each team whose NARC beacon is here: counting now, or from the next turn.
        self.beacons: i64 = 0
        self.new_beacons: i64 = 0
        self.fired = False

    @property
    def lost(self) -> bool:
        return self.hits & LOST != 0

    def count(self, role: Role, among: i64) -> i64:
        """Count the slots of one role, among those whose bits are set."""
        found: i64 = 0
        index: i64 = 0
        among &= self.hittable
        while among >> index:
            if (among >> index) & 1 and self.slots[index][0].role is role:
                found += 1
            index += 1
        return found
