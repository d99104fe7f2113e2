"""Reads which weapons a player wants to fire, and turns that into declared shots."""

from collections.abc import Sequence
from typing import Final, final

from salvo.battletech.aim import Aim, show_working
from salvo.battletech.mech import Mech
from salvo.battletech.parts import Mode, Mount
from salvo.battletech.shots import (
    Obstacle,
    Shot,
    mode_obstacle,
    most_at_once,
    mount_obstacle,
    needed_to_hit,
    position_obstacle,
)
from salvo.battletech.weapons import Round, Weapon
from salvo.core.errors import IllegalError, InvalidError
from salvo.core.words import count, listing, squash, whole_number, within
from salvo.mmcams.expectation import mean_damage
from salvo.mmcams.launchers import Launcher, MmcamsRules
from salvo.mmcams.volley import declare
from salvo.mmcams.wording import working

MOST_MISSILES: Final = 1000


@final
class Order:
    """A weapon by name or number, then perhaps `:N` tubes or shots, and `:MODE`."""

    def __init__(self, text: str) -> None:
        parts = [part.strip() for part in text.split(":")]
        self.name = parts[0]
        self.number: int | None = None
        self.mode = ""
        for part in parts[1:]:
            if part[:1].isalpha() and not self.mode:
                self.mode = part
            elif self.number is None:
                self.number = whole_number(part, f"The number after {self.name}:")
            else:
                raise InvalidError(f"{text!r} isn't a flight. Write it like LRM-20 or LRM-20:2.")


def order_shot(rules: MmcamsRules, aim: Aim, mount: Mount, order: Order, must_hit: bool) -> Shot:
    """Declare the shot that an order asks of a mount, or say why it can't be fired."""
    return declare(_plan(rules, aim, mount, order, must_hit))


def _plan(rules: MmcamsRules, aim: Aim, mount: Mount, order: Order, must_hit: bool) -> Shot:
    obstacle = mount_obstacle(mount)
    if obstacle is None and aim.attacker is not None:
        obstacle = position_obstacle(aim, aim.attacker, mount)
    if obstacle is not None:
        raise IllegalError(_refusal(aim, mount.weapon, obstacle))
    check_number(mount.weapon, order.number)
    modes = named_modes(mount, order.mode)
    obstacles = [mode_obstacle(aim, mode) for mode in modes]
    usable = [mode for index, mode in enumerate(modes) if obstacles[index] is None]
    if not usable:
        reason = next((r for r in Obstacle if r in obstacles), Obstacle.NO_AMMUNITION)
        raise IllegalError(_refusal(aim, mount.weapon, reason))
    enough = [mode for mode in usable if most_at_once(mode) >= (order.number or 1)]
    if not enough:
        most = max([most_at_once(mode) for mode in usable])
        raise IllegalError(
            f"{mount.name} has {count(most, 'round')} of one kind left; you asked for "
            f"{order.number}. Fire {most} at most."
        )
    # Plain rounds come first, so that special ones are saved when they would add nothing.
    enough.sort(key=lambda mode: mode.magazine.kind is not Round.STANDARD)
    shots = [
        Shot(aim, mount, mode, order.number or most_at_once(mode), needed_to_hit(aim, mount, mode))
        for mode in enough
    ]
    best = shots[0] if len(shots) == 1 else max(shots, key=lambda shot: mean_damage(rules, shot))
    if must_hit and not best.can_hit:
        raise IllegalError(
            f"{mount.name} needs {best.needed}{show_working(working(best))}, and 2d6 can't roll "
            "over 12, so it holds its fire."
        )
    return best


def check_number(weapon: Weapon, number: int | None) -> None:
    if number is None:
        return
    if isinstance(weapon, Launcher):
        if not 1 <= number <= weapon.rate:
            raise IllegalError(
                f"{weapon.name} has {count(weapon.rate, 'ready tube')}; you asked for {number}. "
                f"Launch {f'1 to {weapon.rate}' if weapon.rate > 1 else '1'}."
            )
    elif weapon.rate == 1:
        raise IllegalError(
            f"{weapon.title} fires one shot by the standard rules, so leave off the :{number}."
        )
    elif not 1 <= number <= weapon.rate:
        raise IllegalError(
            f"{weapon.title} fires 1 to {weapon.rate} shots; you asked for {number}."
        )


def named_modes(mount: Mount, name: str) -> list[Mode]:
    if not name or not mount.modes:
        return mount.modes
    modes = [
        mode
        for mode in mount.modes
        if squash(name) in (squash(mode.name), squash(mode.weapon.mode))
    ]
    if not modes:
        choices = listing([mode.name for mode in mount.modes], "or")
        raise InvalidError(f"{mount.name} has no {name!r} rounds or setting. Choose {choices}.")
    return modes


def _refusal(aim: Aim, weapon: Weapon, obstacle: Obstacle) -> str:
    if obstacle is Obstacle.OUT_OF_RANGE:
        reach = max([mode.long for mode in weapon.modes])
        return f"{weapon.title} is out of range at {aim.distance} hexes: it reaches {reach}."
    if obstacle is Obstacle.NEEDS_THUNDER and not weapon.indirect:
        return f"{weapon.title} can't attack a hex, as only LRMs lay mines."
    return f"{weapon.title} {obstacle.value}."


def named_mounts(mech: Mech, name: str) -> list[Mount]:
    """Return the weapons that a user means by a number on the sheet, or by a name."""
    wanted = squash(name)
    if wanted.isdecimal():
        found = [mount for number, mount in enumerate(mech.mounts, 1) if str(number) == wanted]
    else:
        found = [mount for mount in mech.mounts if mount.weapon.answers_to(wanted)]
    if not found:
        carried = listing(dict.fromkeys([mount.name for mount in mech.mounts])) or "no weapons"
        raise InvalidError(f"{mech.name} has no weapon {name!r}. It carries {carried}.")
    return found


def labelled(shots: list[Shot]) -> list[Shot]:
    """Number the flights, so that physical dice can be addressed to them."""
    for index, shot in enumerate(shots):
        shot.label = index + 1
    return shots


def order_shots(
    rules: MmcamsRules, aim: Aim, mech: Mech, orders: Sequence[Order], must_hit: bool
) -> list[Shot]:
    """Give each order to the first weapon of its name that can carry it out."""
    shots: list[Shot] = []
    for order in orders:
        mounts = named_mounts(mech, order.name)
        idle = sorted([m for m in mounts if not m.fired], key=lambda m: (m.rear, m.artemis is None))
        if not idle:
            raise IllegalError(
                f"{mech.name} has no {mounts[0].name} left to fire: it has {len(mounts)}, "
                "and each fires once a turn."
            )
        refusals: list[IllegalError] = []
        for mount in idle:
            try:
                shots.append(order_shot(rules, aim, mount, order, must_hit))
                break
            except IllegalError as refusal:
                refusals.append(refusal)
        else:
            raise refusals[0]
    return labelled(shots)


def order_all(
    rules: MmcamsRules, aim: Aim, mounts: Sequence[Mount], must_hit: bool, notes: list[str]
) -> list[Shot]:
    """Fire every one of these weapons that can hit, and note why each other one doesn't.

    When none can, and they needn't, declare those that are in range all the same.
    """
    refusals: dict[str, None] = {}
    for hopeful in (True, must_hit):
        shots: list[Shot] = []
        refusals = {}
        for mount in mounts:
            try:
                shots.append(order_shot(rules, aim, mount, Order(""), hopeful))
            except IllegalError as refusal:
                refusals[str(refusal)] = None
        if shots:
            notes.extend(refusals)
            return labelled(shots)
    raise IllegalError(f"Nothing can fire: {' '.join(refusals)}")


def limit_locks(shots: list[Shot], locks: int | None) -> None:
    """M10: the player may set beforehand how many locks each Streak stops at."""
    if locks is None:
        return
    streaks = [shot for shot in shots if shot.weapon.streak]
    if not streaks:
        raise InvalidError("No Streak is firing, so leave out the limit on locks.")
    for shot in streaks:
        shot.locks = within(locks, 1, MOST_MISSILES, "The limit on locks")
