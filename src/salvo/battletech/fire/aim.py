"""The to-hit number: gunnery plus modifiers, with its working when that is wanted."""

from enum import Enum
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from salvo.battletech.locations import GAIT_WORDS, Gait, Side
from salvo.battletech.rules import ToHitRules
from salvo.battletech.unit.mech import NO_TARGET, Mech
from salvo.battletech.unit.parts import Mode, Mount, Role
from salvo.battletech.unit.weapons import BRACKETS, Round, Weapon
from salvo.core.dice import NOBODY
from salvo.core.hexes import Hex

NO_BEARING: Final[i64] = -1

Working = list[tuple[str, int]]

_ATTACKER_MOVED: Final = [f"attacker {words}" for words in GAIT_WORDS]
_SPOTTER_MOVED: Final = [f"spotter {words}" for words in GAIT_WORDS]
_RANGE_NAMES: Final = [f"{bracket} range" for bracket in BRACKETS]
# A hex as a target is told from a mech by a number that no mech has.
_HEXES_FROM: Final[i64] = 1_000_000


class Priority(Enum):
    PRIMARY = "primary"
    AHEAD = "front"
    ASIDE = "side"


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Aim:
    """Everything about an attack that doesn't depend on the weapon. A hex has no `target`."""

    def __init__(self, attacker: Mech, target: Mech | None, like: "Aim | None" = None) -> None:
        self.attacker = attacker
        self.target = target
        self.place: Hex | None = like.place if like else None
        self.distance: i64 = like.distance if like else i64(0)  # 0 when only the number is known
        self.given: int | None = like.given if like else None  # a final to-hit number
        self.gunnery: i64 = like.gunnery if like else attacker.gunnery
        self.gait: Gait = like.gait if like else attacker.gait
        self.heat: i64 = like.heat if like else attacker.heat
        self.prone: bool = like.prone if like else attacker.prone
        self.twist: i64 = like.twist if like else attacker.twist
        self.spotting: bool = like.spotting if like else attacker.spotting
        self.target_hexes: i64 = like.target_hexes if like else i64(0)
        self.target_jumped: bool = like.target_jumped if like else False
        self.target_prone: bool = like.target_prone if like else False
        self.target_immobile: bool = like.target_immobile if like else False
        self.priority: Priority = like.priority if like else Priority.PRIMARY
        # What the attacker or its spotter sees, and then what the target's own hex gives it.
        self.woods: i64 = like.woods if like else i64(0)
        self.cover: bool = like.cover if like else False
        self.own_woods: i64 = like.own_woods if like else i64(0)
        self.own_cover: bool = like.own_cover if like else False
        self.indirect: bool = like.indirect if like else False
        self.spotted: bool = like.spotted if like else True
        self.spotter: i64 = like.spotter if like else NOBODY
        self.spotter_gait: Gait = like.spotter_gait if like else Gait.STILL
        self.spotter_attacks: bool = like.spotter_attacks if like else False
        self.clearing: bool = like.clearing if like else False
        self.extra: i64 = like.extra if like else i64(0)
        self.side: Side = like.side if like else Side.FRONT
        # Bearings are in 24ths from a mech's front. With none to the target, arcs aren't checked.
        self.bearing: i64 = like.bearing if like else NO_BEARING
        self.bearing_from_target: i64 = like.bearing_from_target if like else i64(0)
        self.legs_hidden: bool = like.legs_hidden if like else False
        self.under_water: bool = like.under_water if like else False
        self.beacon: bool = like.beacon if like else False
        self.improved_beacon: bool = like.improved_beacon if like else False
        self.ecm_on_line: bool = like.ecm_on_line if like else False
        self.ecm_on_target: bool = like.ecm_on_target if like else False
        if target is not None and like is None:
            self.target_hexes, self.target_jumped = target.hexes_moved, target.gait is Gait.JUMP
            self.target_prone, self.target_immobile = target.prone, not target.able

    @property
    def target_number(self) -> i64:
        if self.target is not None:
            return self.target.number
        return _HEXES_FROM + self.place.index if self.place is not None else NO_TARGET

    @property
    def legs_covered(self) -> bool:
        """Whether hits on the legs strike cover. Indirect fire comes down behind a hill."""
        return self.own_cover or (self.cover and not self.indirect)

    def homes(self, mode: Mode) -> bool:
        """Whether these rounds can find a beacon on the target."""
        return self.beacon and mode.magazine.kind is Round.NARC and not self.ecm_on_target

    def needs_spotter(self, mode: Mode) -> bool:
        return self.indirect and not self.homes(mode)


def term(working: Working | None, label: str, value: i64) -> i64:
    if working is not None and value:
        _note(working, label, value)  # apart, so that this stays small enough to be inlined
    return value


def _note(working: Working, label: str, value: i64) -> None:
    working.append((label, value))


def own_movement(rules: ToHitRules, gait: Gait, working: Working | None = None) -> i64:
    index: int = gait
    total = rules.attacker[index]
    return total if working is None else term(working, _ATTACKER_MOVED[index], total)


def evasion(rules: ToHitRules, hexes: i64, jumped: bool, working: Working | None = None) -> i64:
    """What the target's move adds."""
    total = term(working, "target's movement", rules.target_hexes.at(hexes))
    return total + term(working, "target jumped", rules.target_jumped) if jumped else total


def terrain(rules: ToHitRules, woods: i64, cover: bool, working: Working | None = None) -> i64:
    total = term(working, "woods", woods)
    return total + term(working, "partial cover", rules.partial_cover) if cover else total


def shared_modifiers(aim: Aim, by_beacon: bool, working: Working | None) -> i64:
    """The modifiers that shots and blows share."""
    rules = aim.attacker.rules.to_hit
    total = own_movement(rules, aim.gait, working)
    total += evasion(rules, aim.target_hexes, aim.target_jumped, working)
    if aim.target_prone:
        prone = rules.target_prone_adjacent if aim.distance == 1 else rules.target_prone
        total += term(working, "target prone", prone)
    if aim.target_immobile:
        total += term(working, "target immobile", rules.target_immobile)
    if by_beacon:
        total += terrain(rules, aim.own_woods, aim.own_cover, working)
    else:
        total += terrain(rules, aim.woods, aim.cover, working)
    if aim.spotting:
        total += term(working, "spotting", rules.spotting)
    return total + term(working, "other", aim.extra)


def lies_steady(mech: Mech) -> bool:
    """A quad with four legs and sound hips fires as well prone as it does standing."""
    return mech.design.quad and not (mech.condition.legs_lost or mech.condition.hips)


def base_number(aim: Aim, by_beacon: bool = False, working: Working | None = None) -> i64:
    """The part of the to-hit number that is the same for every weapon."""
    attacker = aim.attacker
    rules = attacker.rules.to_hit
    if working is not None:
        working.append(("gunnery", aim.gunnery))
    total = aim.gunnery + shared_modifiers(aim, by_beacon, working)
    total += term(working, "heat", attacker.rules.heat.to_hit.at(aim.heat))
    if aim.prone and not lies_steady(attacker):
        total += term(working, "attacker prone", rules.attacker_prone)
    if attacker.condition.sensor_hits:
        total += term(working, "sensor hit", rules.sensor_hit)
    if aim.priority is not Priority.PRIMARY:
        ahead = aim.priority is Priority.AHEAD
        secondary = rules.secondary_ahead if ahead else rules.secondary_aside
        total += term(working, "secondary target", secondary)
    if aim.indirect:
        total += term(working, "indirect fire", rules.indirect)
    if aim.indirect and not by_beacon:
        spotter: int = aim.spotter_gait
        total += term(working, _SPOTTER_MOVED[spotter], rules.attacker[spotter])
        if aim.spotter_attacks:
            total += term(working, "spotter attacks", rules.spotter_attacks)
    if aim.clearing:
        total += term(working, "clearing mines", attacker.rules.thunder.clearing_modifier)
    return total


def weapon_modifier(
    attacker: Mech, mount: Mount, weapon: Weapon, distance: i64, working: Working | None = None
) -> i64:
    """The rest of the to-hit number, for a weapon that is within its long range."""
    bracket = weapon.bracket(distance)
    total = attacker.rules.to_hit.range[bracket]
    if working is not None:
        term(working, _RANGE_NAMES[bracket], total)
    if distance <= weapon.minimum_range:
        total += term(working, "minimum range", weapon.minimum_range - distance + 1)
    total += term(working, "weapon", weapon.to_hit[bracket])
    return total + mount_modifier(attacker, mount, weapon, working)


def mount_modifier(
    attacker: Mech, mount: Mount, weapon: Weapon, working: Working | None = None
) -> i64:
    """What the mech's own equipment and damage do to one weapon."""
    rules = attacker.rules.to_hit
    total: i64 = 0
    if weapon.aimed and attacker.condition.targeting_computer:
        total += term(working, "targeting computer", rules.targeting_computer)
    if attacker.condition.arm_hits:
        arm = attacker.sections[mount.outer]
        if arm.layout.count(Role.SHOULDER, arm.felt):
            return total + term(working, "shoulder hit", rules.shoulder_hit)
        actuators = arm.layout.count(Role.ARM_ACTUATOR, arm.felt)
        total += term(working, "arm actuators", actuators * rules.arm_actuator_hit)
    return total


def needed_to_hit(aim: Aim, mount: Mount, mode: Mode, working: Working | None = None) -> i64:
    if aim.given is not None:
        return aim.given
    homes = aim.homes(mode)
    needed = base_number(aim, homes and aim.indirect, working)
    needed += weapon_modifier(aim.attacker, mount, mode.weapon, aim.distance, working)
    if homes and aim.improved_beacon:
        needed += term(working, "iNarc", aim.attacker.rules.to_hit.improved_beacon)
    return needed
