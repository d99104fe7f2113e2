"""A shot: one weapon's declared attack, and the checks that it must pass."""

from enum import Enum
from typing import Final, final

from mypy_extensions import i64

from salvo.battletech.aim import (
    HIGHEST_ROLL,
    NO_BEARING,
    Aim,
    Working,
    base_number,
    weapon_modifier,
)
from salvo.battletech.locations import Location, facing_table
from salvo.battletech.mech import Mech
from salvo.battletech.parts import LOST, Mode, Mount
from salvo.battletech.weapons import OUT_OF_RANGE, Round

SENSOR_HITS_TO_BLIND: Final[i64] = 2


class Guidance(Enum):
    """M8: whether Artemis or a beacon helps a shot, and if not, why not."""

    NONE = ""
    ARTEMIS = "Artemis"
    BEACON = "The NARC beacon"
    ARTEMIS_JAMMED = "ECM cancels Artemis"
    BEACON_JAMMED = "ECM cancels the NARC beacon"
    INDIRECT = "Indirect fire gets no help from Artemis or NARC"
    NO_ARTEMIS_ROUNDS = "Artemis needs Artemis-capable rounds"
    NO_NARC_ROUNDS = "The NARC beacon needs Narc-capable rounds"


def guidance(aim: Aim, mount: Mount, mode: Mode) -> Guidance:
    weapon, kind = mode.weapon, mode.magazine.kind
    if not (weapon.guided or weapon.artemis) or kind is Round.THUNDER:
        return Guidance.NONE
    fitted = mount.artemis is not None and mount.artemis.working
    artemis = weapon.artemis or (fitted and kind is Round.ARTEMIS)
    beacon = aim.beacon and kind is Round.NARC
    if aim.indirect and (artemis or beacon):
        return Guidance.INDIRECT
    if artemis:
        return Guidance.ARTEMIS_JAMMED if aim.ecm_on_line else Guidance.ARTEMIS
    if beacon:
        return Guidance.BEACON_JAMMED if aim.ecm_on_target else Guidance.BEACON
    if aim.beacon:
        return Guidance.NO_NARC_ROUNDS
    return Guidance.NO_ARTEMIS_ROUNDS if fitted else Guidance.NONE


def is_guided(help_: Guidance) -> bool:
    return help_ is Guidance.ARTEMIS or help_ is Guidance.BEACON


class Obstacle(Enum):
    """Why a weapon can't fire."""

    DESTROYED = "is destroyed"
    BLIND = "can't fire with two sensor hits"
    FIRED = "has already fired this turn"
    JAMMED = "is jammed"
    DEFENSIVE = "only fires at missiles"
    NOT_MODELLED = "isn't modelled, so enter its damage and heat yourself"
    NO_AMMUNITION = "has no ammunition left"
    OUT_OF_RANGE = "is out of range"
    OUT_OF_ARC = "can't bear on the target"
    UNDER_WATER = "can't fire into or out of deep water"
    DIRECT_ONLY = "can't fire indirectly, with no line of sight"
    NO_SPOTTER = "needs a spotter, or Narc-capable rounds and a beacon"
    NEEDS_HEX = "holds Thunder rounds, which attack a hex"
    NEEDS_THUNDER = "needs Thunder rounds to attack a hex"
    CANNOT_CLEAR = "isn't the LRM that clears mines"
    LEGS_HIDDEN = "is on a leg that is under water or behind cover"
    PROPPING = "can't fire, as a prone mech props itself on one arm and needs both"
    CANNOT_HIT = "needs more than 12 to hit"


def mount_obstacle(mount: Mount) -> Obstacle | None:
    """Return what stops a weapon from firing at anything."""
    if not mount.working:
        return Obstacle.DESTROYED
    if mount.weapon.ams:
        return Obstacle.DEFENSIVE
    if not mount.weapon.modelled:
        return Obstacle.NOT_MODELLED
    if mount.jammed:
        return Obstacle.JAMMED
    return Obstacle.FIRED if mount.fired else None


def sensors_work(mech: Mech) -> bool:
    return mech.condition.sensor_hits < SENSOR_HITS_TO_BLIND


def is_loaded(mount: Mount) -> bool:
    for mode in mount.modes:
        if mode.magazine.left():
            return True
    return False


def has_missiles(mech: Mech) -> bool:
    for mount in mech.mounts:
        if mount.weapon.missile and is_loaded(mount):
            return True
    return False


def can_shoot(mech: Mech) -> bool:
    """Whether it has any weapon that it could fire, where it lies if it is prone."""
    if not sensors_work(mech) or (mech.prone and not _can_prop(mech)):
        return False
    for mount in mech.mounts:
        if mount.working and mount.weapon.modelled and not mount.weapon.ams and is_loaded(mount):
            return True
    return False


def _can_prop(mech: Mech) -> bool:
    arms = mech.section(Location.LA).felt | mech.section(Location.RA).felt
    return mech.quad or not arms & LOST


def position_obstacle(aim: Aim, attacker: Mech, mount: Mount) -> Obstacle | None:
    """Return what stops a weapon from pointing at this target."""
    if not sensors_work(attacker):
        return Obstacle.BLIND
    on_arm = attacker.on_arm(mount)
    if aim.bearing != NO_BEARING and not mount.covers(aim.bearing, attacker.twist, on_arm):
        return Obstacle.OUT_OF_ARC
    on_leg = attacker.section(mount.location).leg
    if aim.prone and not attacker.quad:
        left, right = attacker.section(Location.LA), attacker.section(Location.RA)
        other_arm_fired = right.fired if mount.location is Location.LA else left.fired
        if on_leg or not _can_prop(attacker) or (on_arm and other_arm_fired):
            return Obstacle.PROPPING
    return Obstacle.LEGS_HIDDEN if on_leg and aim.legs_hidden else None


def mode_obstacle(aim: Aim, mode: Mode) -> Obstacle | None:
    """Return what stops a weapon from making this attack with this ammunition."""
    weapon, magazine = mode.weapon, mode.magazine
    if aim.clearing:
        if not (weapon.takes(Round.THUNDER) and weapon.rack >= aim.rules.thunder.clearing_size):
            return Obstacle.CANNOT_CLEAR
    elif aim.place is not None and magazine.kind is not Round.THUNDER:
        return Obstacle.NEEDS_THUNDER
    if magazine.kind is Round.THUNDER and (aim.place is None or aim.clearing):
        return Obstacle.NEEDS_HEX
    if aim.under_water:
        return Obstacle.UNDER_WATER
    if aim.indirect and not weapon.indirect:
        return Obstacle.DIRECT_ONLY
    if aim.indirect and not aim.spotted and not (aim.beacon and magazine.kind is Round.NARC):
        return Obstacle.NO_SPOTTER
    if weapon.bracket(aim.distance) == OUT_OF_RANGE:
        return Obstacle.OUT_OF_RANGE
    return Obstacle.NO_AMMUNITION if magazine.left() <= magazine.claimed else None


def most_at_once(mode: Mode) -> i64:
    """Return the tubes or shots that can be declared. A Streak may try more than it can launch."""
    weapon, magazine = mode.weapon, mode.magazine
    return weapon.rate if weapon.streak else min(weapon.rate, magazine.left() - magazine.claimed)


def needed_to_hit(aim: Aim, mount: Mount, mode: Mode, working: Working | None = None) -> i64:
    if aim.given is not None:
        return aim.given
    needed = base_number(aim, working)
    needed += weapon_modifier(aim.rules, aim.attacker, mount, mode.weapon, aim.distance, working)
    return needed


@final
class Shot:
    """`count` is how many tubes or shots are declared. A Streak stops after `locks` locks."""

    def __init__(self, aim: Aim, mount: Mount, mode: Mode, count: i64, needed: i64) -> None:
        self.aim = aim
        self.mount = mount
        self.mode = mode
        self.weapon = mode.weapon
        self.count = count
        self.locks = count
        self.needed = needed
        self.guidance = guidance(aim, mount, mode)
        self.bonus = aim.rules.guidance_bonus if is_guided(self.guidance) else i64(0)
        self.table = facing_table(aim.rules.shot_tables, aim.side)
        # The anti-missile systems that may engage it, when there are any.
        self.defences: list[Mount] | None = None
        self.label: i64 = 0  # its place among the flights that a player has just ordered
        self.launched: i64 = 0
        self.damage: i64 = 0
        self.ams_spent: i64 = 0

    @property
    def can_hit(self) -> bool:
        return self.needed <= HIGHEST_ROLL

    @property
    def heat(self) -> i64:
        return self.launched * self.weapon.heat

    def claim(self) -> None:
        """Set the weapon and its ammunition aside for this shot."""
        self.mount.fired = True
        if self.aim.attacker is not None:
            self.aim.attacker.section(self.mount.location).fired = True
        if not self.weapon.streak:
            self.mode.magazine.claimed += self.count

    def release(self) -> None:
        """Free the ammunition that was set aside, as the shot is rolled."""
        if not self.weapon.streak:
            self.mode.magazine.claimed -= self.count

    def may_launch(self) -> bool:
        """M10: tries stop when the ammunition is gone, or at the locks that the player set."""
        return self.launched < self.locks and self.mode.magazine.left() > 0

    def launch(self, number: i64) -> None:
        """M5: heat and ammunition are spent on launch, hit or miss."""
        self.launched += self.mode.magazine.draw(number)
