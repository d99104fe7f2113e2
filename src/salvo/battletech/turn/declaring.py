"""The order to fire one weapon, which declares a shot to be rolled with the others."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from salvo.battletech.fire.aim import Aim, Priority, Working, needed_to_hit
from salvo.battletech.fire.obstacles import Obstacle, mode_obstacle, most_at_once, mount_obstacle
from salvo.battletech.fire.shots import Shot
from salvo.battletech.fire.targeting import is_ahead
from salvo.battletech.turn.aiming import Aiming, takes_over_as_primary
from salvo.battletech.turn.state import BattleState
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.parts import ENDLESS, Mode, Mount
from salvo.battletech.unit.weapons import Weapon
from salvo.core.battle import Order
from salvo.core.dice import NOBODY
from salvo.core.errors import IllegalError
from salvo.core.wording import working
from salvo.core.words import count


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Fire(Order):
    """`count` is how many tubes or shots. The other values are those of its `Shot`."""

    def __init__(self, aiming: Aiming, mount: Mount, mode: Mode, count: i64) -> None:
        super().__init__(aiming.unit)
        self.aiming = aiming
        self.mount = mount
        self.mode = mode
        self.count = count
        self.locks = ENDLESS
        self.label: i64 = 0


def shot_for(aim: Aim, order: Fire) -> Shot:
    """Return the shot that an order would declare, unless it can't be fired."""
    mech, mount, mode = aim.attacker, order.mount, order.mode
    mounts = mech.design.mounts
    if mount.number >= len(mounts) or mounts[mount.number] is not mount:
        raise IllegalError(f"That {mount.name} isn't one of the weapons of {mech.name}.")
    obstacle = mount_obstacle(aim, mount) or mode_obstacle(aim, mode)
    if obstacle is not None:
        raise refusal(aim, mount, obstacle)
    most = most_at_once(mech, mode)
    if not 0 < order.count <= most:
        check_number(mode.weapon, order.count)
        raise IllegalError(
            f"{which(mech, mount)} has {count(most, 'round')} of one kind left; you asked for "
            f"{order.count}. Fire {most} at most."
        )
    shot = Shot(aim, mount, mode, order.count, needed_to_hit(aim, mount, mode))
    if order.aiming.must_hit and not shot.can_hit:
        modifiers: Working = []
        needed_to_hit(aim, mount, mode, modifiers)
        raise IllegalError(
            f"{which(mech, mount)} needs {shot.needed}{working(modifiers)}, and 2d6 can't roll "
            "over 12, so it holds its fire."
        )
    shot.locks, shot.label = order.locks, order.label
    return shot


def which(mech: Mech, mount: Mount) -> str:
    """Name a weapon so that it can be told from the mech's others of its kind."""
    design = mech.design
    if design.on_paper or len([m for m in design.mounts if m.name == mount.name]) == 1:
        return mount.name
    where = design.layouts[mount.section].name + (", rear" if mount.rear else "")
    return f"{mount.name} (weapon {mount.number + 1}, {where})"


def refusal(aim: Aim, mount: Mount, obstacle: Obstacle) -> IllegalError:
    name, why = which(aim.attacker, mount), obstacle.value
    if obstacle is Obstacle.OUT_OF_RANGE:
        reach = max([mode.long for mode in mount.weapon.modes])
        why = f"is out of range at {aim.distance} hexes: it reaches {reach}"
    elif obstacle is Obstacle.NEEDS_THUNDER and not mount.weapon.indirect:
        why = "can't attack a hex, as only LRMs lay mines"
    return IllegalError(f"{name} {why}.")


def check_number(weapon: Weapon, number: int) -> None:
    if 1 <= number <= weapon.rate:
        return
    if weapon.by_tube:
        raise IllegalError(
            f"{weapon.name} has {count(weapon.rate, 'ready tube')}; you asked for {number}. "
            f"Launch {f'1 to {weapon.rate}' if weapon.rate > 1 else '1'}."
        )
    shots = f"1 to {weapon.rate} shots" if weapon.rate > 1 else "one shot by the standard rules"
    raise IllegalError(f"{weapon.title} fires {shots}; you asked for {number}.")


def spotter_of(battle: BattleState, shot: Shot) -> Mech | None:
    aim = shot.aim
    spotted = aim.spotter != NOBODY and aim.needs_spotter(shot.mode)
    return battle.mechs[aim.spotter] if spotted else None


def unpaid_spotting(battle: BattleState, shot: Shot) -> str:
    """A spotter's own attacks are harder, which is too late for any that have been rolled."""
    spotter = spotter_of(battle, shot)
    if spotter is None or spotter.spotting or not spotter.fire_rolled:
        return ""
    return f"{spotter.name} spots, though its own fire was rolled without the modifier for that"


def declare(battle: BattleState, shot: Shot) -> None:
    """Set the weapon and its ammunition aside, and add the shot to those waiting to be rolled."""
    aim, mech = shot.aim, shot.aim.attacker
    if takes_over_as_primary(aim):
        for earlier in battle.shots:
            if earlier.aim.attacker is mech and earlier.aim.priority is Priority.PRIMARY:
                earlier.aim.priority = Priority.ASIDE
        _renumber(battle, mech)
    if aim.priority is Priority.PRIMARY and mech.first_target != aim.target_number:
        mech.first_target, mech.first_target_aside = aim.target_number, not is_ahead(aim)
    if aim.spotting:
        _begin_spotting(battle, mech)
    spotter = spotter_of(battle, shot)
    if spotter is not None:
        _begin_spotting(battle, spotter)
        spotter.spotted_target = aim.target_number
        spotter.spotted |= not aim.spotter_attacks
    mech.attacked, mech.twist = True, aim.twist
    mech.fired |= shot.mount.bit
    mech.sections[shot.mount.outer].fired = True
    shot.set_aside(shot.count)
    battle.shots.append(shot)


def _begin_spotting(battle: BattleState, mech: Mech) -> None:
    if not mech.spotting:
        mech.spotting = True
        for shot in battle.shots:
            shot.aim.spotting |= shot.aim.attacker is mech
        _renumber(battle, mech)


def _renumber(battle: BattleState, mech: Mech) -> None:
    for shot in battle.shots:
        if shot.aim.attacker is mech:
            shot.needed = needed_to_hit(shot.aim, shot.mount, shot.mode)
