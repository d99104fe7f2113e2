"""The to-hit number: gunnery plus modifiers, with its working when that is wanted."""

from enum import Enum
from typing import Final, final

from mypy_extensions import i64

from salvo.battletech.locations import GAIT_WORDS, Gait, Side
from salvo.battletech.mech import Mech
from salvo.battletech.parts import Mount, Role
from salvo.battletech.rules import BaseRules
from salvo.battletech.weapons import BRACKETS, Weapon
from salvo.core.hexes import Hex

HIGHEST_ROLL: Final[i64] = 12
NO_BEARING: Final[i64] = -1

Working = list[tuple[str, int]]

_ATTACKER_MOVED: Final = [f"attacker {words}" for words in GAIT_WORDS]
_SPOTTER_MOVED: Final = [f"spotter {words}" for words in GAIT_WORDS]
_RANGE_NAMES: Final = [f"{bracket} range" for bracket in BRACKETS]


class Priority(Enum):
    PRIMARY = "primary"
    AHEAD = "front"
    ASIDE = "side"


@final
class Aim:
    """Everything about an attack that doesn't depend on the weapon. Either mech may be absent."""

    def __init__(self, rules: BaseRules, attacker: Mech | None, target: Mech | None) -> None:
        self.rules = rules
        self.attacker = attacker
        self.target = target
        self.place: Hex | None = None  # the hex that is attacked, when no unit is
        self.distance: i64 = 0  # 0 when only the final number is known
        self.given: int | None = None  # a final to-hit number, in place of all the rest
        self.gunnery = rules.gunnery
        self.gait = Gait.STILL
        self.heat: i64 = 0
        self.prone = False
        self.target_hexes: i64 = 0
        self.target_jumped = False
        self.target_prone = False
        self.target_immobile = False
        self.priority = Priority.PRIMARY
        self.woods: i64 = 0
        self.cover = False
        self.indirect = False
        self.spotter_gait = Gait.STILL
        self.spotter_attacks = False
        self.clearing = False
        self.extra: i64 = 0
        self.side = Side.FRONT
        # Bearings are in 24ths from a mech's front. With none to the target, arcs aren't checked.
        self.bearing: i64 = NO_BEARING
        self.bearing_from_target: i64 = 0
        self.legs_hidden = False
        self.under_water = False
        self.spotted = True
        self.spotter: Mech | None = None
        self.beacon = False
        self.ecm_on_line = False
        self.ecm_on_target = False
        if attacker is not None:
            self.gunnery, self.gait = attacker.gunnery, attacker.gait
            self.heat, self.prone = attacker.heat, attacker.prone
        if target is not None:
            self.target_hexes, self.target_jumped = target.hexes_moved, target.gait is Gait.JUMP
            self.target_prone, self.target_immobile = target.prone, not target.able


def term(working: Working | None, label: str, value: i64) -> i64:
    if working is not None and value:
        working.append((label, value))
    return value


def gait_modifier(rules: BaseRules, gait: Gait) -> i64:
    index: int = gait
    return rules.to_hit.attacker[index]


def movement_and_terrain(aim: Aim, working: Working | None) -> i64:
    """The modifiers that shots and blows share."""
    rules = aim.rules.to_hit
    gait: int = aim.gait
    total = term(working, _ATTACKER_MOVED[gait], rules.attacker[gait])
    total += term(working, "target's movement", rules.target_hexes.at(aim.target_hexes))
    if aim.target_jumped:
        total += term(working, "target jumped", rules.target_jumped)
    if aim.target_prone:
        adjacent = aim.distance == 1
        prone = rules.target_prone_adjacent if adjacent else rules.target_prone
        total += term(working, "target prone", prone)
    if aim.target_immobile:
        total += term(working, "target immobile", rules.target_immobile)
    total += term(working, "woods", aim.woods)
    if aim.cover:
        total += term(working, "partial cover", rules.partial_cover)
    return total + term(working, "other", aim.extra)


def base_number(aim: Aim, working: Working | None = None) -> i64:
    """The part of the to-hit number that is the same for every weapon."""
    rules = aim.rules.to_hit
    if working is not None:
        working.append(("gunnery", aim.gunnery))
    total = aim.gunnery + movement_and_terrain(aim, working)
    total += term(working, "heat", aim.rules.heat.to_hit.at(aim.heat))
    if aim.prone:
        total += term(working, "attacker prone", rules.attacker_prone)
    if aim.attacker is not None and aim.attacker.condition.sensor_hits:
        total += term(working, "sensor hit", rules.sensor_hit)
    if aim.priority is not Priority.PRIMARY:
        ahead = aim.priority is Priority.AHEAD
        secondary = rules.secondary_ahead if ahead else rules.secondary_aside
        total += term(working, "secondary target", secondary)
    if aim.indirect:
        spotter: int = aim.spotter_gait
        total += term(working, "indirect fire", rules.indirect)
        total += term(working, _SPOTTER_MOVED[spotter], rules.attacker[spotter])
        if aim.spotter_attacks:
            total += term(working, "spotter attacks", rules.spotter_attacks)
    if aim.clearing:
        total += term(working, "clearing mines", aim.rules.thunder.clearing_modifier)
    return total


def weapon_modifier(
    rules: BaseRules,
    attacker: Mech | None,
    mount: Mount,
    weapon: Weapon,
    distance: i64,
    working: Working | None = None,
) -> i64:
    """The rest of the to-hit number, for a weapon that is within its long range."""
    bracket = weapon.bracket(distance)
    total = term(working, _RANGE_NAMES[bracket], rules.to_hit.range[bracket])
    if distance <= weapon.minimum_range:
        total += term(working, "minimum range", weapon.minimum_range - distance + 1)
    total += term(working, "weapon", weapon.to_hit[bracket])
    if attacker is None:
        return total
    if weapon.aimed and attacker.condition.targeting_computer:
        total += term(working, "targeting computer", rules.to_hit.targeting_computer)
    section = attacker.section(mount.location)
    if section.felt:
        if section.count(Role.SHOULDER, section.felt):
            total += term(working, "shoulder hit", rules.to_hit.shoulder_hit)
        else:
            actuators = section.count(Role.ARM_ACTUATOR, section.felt)
            total += term(working, "arm actuators", actuators * rules.to_hit.arm_actuator_hit)
    return total


def show_working(working: Working) -> str:
    """Return ` (gunnery 4, medium range +2)`, or nothing when the number was given."""
    terms = [
        f"{label} {value:+d}" if index else f"{label} {value}"
        for index, (label, value) in enumerate(working)
    ]
    return f" ({', '.join(terms)})" if terms else ""
