"""What stops a weapon from making an attack."""

from enum import Enum
from typing import Final

from mypy_extensions import i64

from salvo.battletech.fire.aim import NO_BEARING, Aim, lies_steady
from salvo.battletech.locations import Location
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.parts import Mode, Mount
from salvo.battletech.unit.sections import LOST
from salvo.battletech.unit.weapons import Round

SENSOR_HITS_TO_BLIND: Final[i64] = 2


class Obstacle(Enum):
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
    NO_SPOTTER = "needs a spotter, or Narc-capable rounds and a beacon that no ECM covers"
    NEEDS_HEX = "holds Thunder rounds, which attack a hex"
    NEEDS_THUNDER = "needs Thunder rounds to attack a hex"
    CANNOT_CLEAR = "isn't the LRM that clears mines"
    LEGS_HIDDEN = "is on a leg that is under water or behind cover"
    PROPPING = "can't fire, as a prone mech props itself on one arm and needs both"
    PROPPING_QUAD = "can't fire, as a lame quad props itself on its other legs"


def sensors_work(mech: Mech) -> bool:
    return mech.condition.sensor_hits < SENSOR_HITS_TO_BLIND


def is_loaded(mech: Mech, mount: Mount) -> bool:
    for mode in mount.modes:
        if mech.left(mode.magazine):
            return True
    return False


def has_missiles(mech: Mech) -> bool:
    for mount in mech.design.mounts:
        if mount.weapon.missile and is_loaded(mech, mount):
            return True
    return False


def can_shoot(mech: Mech) -> bool:
    """Whether it has any weapon that it could fire, where it lies if it is prone."""
    if not sensors_work(mech) or (mech.prone and not _can_prop(mech)):
        return False
    for mount in mech.design.mounts:
        works = not mech.condition.broken & mount.bit
        if works and mount.weapon.modelled and not mount.weapon.ams and is_loaded(mech, mount):
            return True
    return False


def _can_prop(mech: Mech) -> bool:
    left, right = mech.section(Location.LA).felt, mech.section(Location.RA).felt
    if mech.design.quad:
        return not left & right & LOST and mech.condition.legs_lost < 3
    return not (left | right) & LOST


def _props_with(mech: Mech, mount: Mount) -> bool:
    """A prone mech fires nothing from its hind limbs, and from only one of its front ones."""
    limb = mech.design.layouts[mount.outer].location
    if limb is Location.LA or limb is Location.RA:
        return mech.section(Location.RA if limb is Location.LA else Location.LA).fired
    return mech.design.layouts[mount.outer].leg


def mount_obstacle(aim: Aim, mount: Mount) -> Obstacle | None:
    """Return what stops a weapon from pointing at this target, whatever it is loaded with."""
    mech, weapon = aim.attacker, mount.weapon
    if mech.condition.broken & mount.bit:
        return Obstacle.DESTROYED
    if weapon.ams or not weapon.modelled:
        return Obstacle.DEFENSIVE if weapon.ams else Obstacle.NOT_MODELLED
    if (mech.jammed | mech.fired) & mount.bit:
        return Obstacle.JAMMED if mech.jammed & mount.bit else Obstacle.FIRED
    if not sensors_work(mech):
        return Obstacle.BLIND
    if aim.bearing != NO_BEARING and not mount.covers(aim.bearing, aim.twist):
        return Obstacle.OUT_OF_ARC
    if aim.prone and not lies_steady(mech) and (not _can_prop(mech) or _props_with(mech, mount)):
        return Obstacle.PROPPING_QUAD if mech.design.quad else Obstacle.PROPPING
    hidden = aim.legs_hidden and mech.design.layouts[mount.section].leg
    return Obstacle.LEGS_HIDDEN if hidden else None


def mode_obstacle(aim: Aim, mode: Mode) -> Obstacle | None:
    """Return what stops a weapon from making this attack with this ammunition."""
    weapon, magazine = mode.weapon, mode.magazine
    if aim.clearing:
        clearing_size = aim.attacker.rules.thunder.clearing_size
        if not (weapon.takes(Round.THUNDER) and weapon.rack >= clearing_size):
            return Obstacle.CANNOT_CLEAR
    elif aim.place is not None and magazine.kind is not Round.THUNDER:
        return Obstacle.NEEDS_THUNDER
    if magazine.kind is Round.THUNDER and (aim.place is None or aim.clearing):
        return Obstacle.NEEDS_HEX
    if aim.under_water:
        return Obstacle.UNDER_WATER
    if aim.indirect and not weapon.indirect:
        return Obstacle.DIRECT_ONLY
    if not aim.spotted and aim.needs_spotter(mode):
        return Obstacle.NO_SPOTTER
    if aim.distance > weapon.long:
        return Obstacle.OUT_OF_RANGE
    return None if aim.attacker.unclaimed(magazine) > 0 else Obstacle.NO_AMMUNITION


def most_at_once(mech: Mech, mode: Mode) -> i64:
    """Return the tubes or shots that can be declared. A Streak may try more than it can launch."""
    weapon = mode.weapon
    return weapon.rate if weapon.streak else min(weapon.rate, mech.unclaimed(mode.magazine))
