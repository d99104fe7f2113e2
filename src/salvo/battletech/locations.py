"""The parts of a mech's body, and the tables that say which one a hit strikes."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Final, final

from mypy_extensions import i64

from salvo.core.dice import Die


class Location(IntEnum):
    """A quad's front legs are its LA and RA. Only a tripod has a CL."""

    HD = 0
    CT = 1
    LT = 2
    RT = 3
    LA = 4
    RA = 5
    LL = 6
    RL = 7
    CL = 8


class Side(IntEnum):
    FRONT = 0
    REAR = 1
    LEFT = 2
    RIGHT = 3


class Gait(IntEnum):
    STILL = 0
    WALK = 1
    RUN = 2
    JUMP = 3


LOCATIONS: Final = list(Location)
SIDES: Final = {side.name.lower(): side for side in Side}
GAITS: Final = {gait.name.lower(): gait for gait in Gait}
GAIT_WORDS: Final = ["stood still", "walked", "ran", "jumped"]

_LIMBS: Final = ["left arm", "right arm", "left leg", "right leg", "centre leg"]
_QUAD_LIMBS: Final = ["front left leg", "front right leg", "rear left leg", "rear right leg"]
_BODY: Final = ["head", "centre torso", "left torso", "right torso"]
BIPED_NAMES: Final = _BODY + _LIMBS
QUAD_NAMES: Final = _BODY + _QUAD_LIMBS

# Where damage goes once a location is gone.
INWARD: Final[list[Location | None]] = [
    None,
    None,
    Location.CT,
    Location.CT,
    Location.LT,
    Location.RT,
    Location.LT,
    Location.RT,
    Location.CT,
]


def is_torso(location: Location) -> bool:
    return location is Location.CT or location is Location.LT or location is Location.RT


def side_struck(bearing: i64) -> Side:
    """Return the side that faces an attacker on this bearing, in 24ths from the target's front."""
    if bearing <= 6 or bearing >= 18:
        return Side.FRONT
    if bearing <= 10:
        return Side.RIGHT
    return Side.REAR if bearing < 14 else Side.LEFT


@final
class HitTable:
    def __init__(self, die: Die, codes: Sequence[str], rear: bool) -> None:
        self.die = die
        self.rear = rear
        self.locations = [Location[code] for code in codes]
        # Only the 2d6 table has a result that goes through armour.
        self.critical_roll: i64 = 2 if die.count == 2 else 0


def tables_by_side(
    die: Die, front: Sequence[str], left: Sequence[str], right: Sequence[str]
) -> list[HitTable]:
    return [
        HitTable(die, front, False),
        HitTable(die, front, True),
        HitTable(die, left, False),
        HitTable(die, right, False),
    ]


def for_a_quad(tables: list[HitTable]) -> list[HitTable]:
    """A blow to a limb strikes the legs nearest to it: from a side, front and rear alike."""
    front = {"LL": "LA", "RL": "RA"}
    rear = {"LA": "LL", "RA": "RL"}
    found: list[HitTable] = []
    for side in Side:
        table = facing_table(tables, side)
        codes = [location.name for location in table.locations]
        limbs = [index for index, code in enumerate(codes) if code in front or code in rear]
        for place, index in enumerate(limbs):
            ahead = side is Side.FRONT or (side is not Side.REAR and 2 * place < len(limbs))
            codes[index] = (front if ahead else rear).get(codes[index], codes[index])
        found.append(HitTable(table.die, codes, table.rear))
    return found


def facing_table(tables: list[HitTable], side: Side) -> HitTable:
    index: int = side
    return tables[index]
