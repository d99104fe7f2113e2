"""What forbids an attack or a response, in a game or out of one."""

from mypy_extensions import i64

from salvo.core.errors import IllegalError
from salvo.powersuit.actions import can_respond
from salvo.powersuit.rules import Weapon
from salvo.powersuit.salvos import ANY_SALVO, Attack, Response, Stage
from salvo.powersuit.suit import Kind, Mount, Suit


def shelter(target: Suit, in_building: bool, behind_forcefield: bool) -> str:
    """P2 and P3: return why missiles can't reach a unit, or nothing if they can."""
    if target.design.kind is Kind.ON_FOOT:
        return "on foot"
    if in_building:
        return "inside a building"
    return "behind a forcefield" if behind_forcefield or target.forcefield else ""


def refuse_sheltered(name: str, reason: str) -> None:
    if reason:
        rule = "P3" if reason == "on foot" else "P2"
        raise IllegalError(
            f"Missiles can't reach {name}, which is {reason} ({rule}); choose another target."
        )


def refuse_out_of_range(weapon: Weapon, distance: i64) -> None:
    if distance > weapon.range:
        raise IllegalError(
            f"{weapon.name} reaches {weapon.range} hexes, and the target is out of range at "
            f"{distance}."
        )


def _check_weapon(suit: Suit, mount: Mount | None, size: i64, earlier: list[Mount]) -> None:
    """P5, P13 and P16: the weapons of one action are linked, and each fires once."""
    if mount is None:
        return
    weapon = mount.weapon
    if mount not in suit.design.mounts or not suit.ready(mount) or mount in earlier:
        raise IllegalError(f"The {weapon.name} of {suit.name} can't fire.")
    most = suit.left(mount) if weapon.is_pod else weapon.burst
    if size > most or size < (1 if weapon.is_pod else most):
        raise IllegalError(f"The {weapon.name} of {suit.name} has {most}, and can't fire {size}.")
    first = earlier[0] if earlier else None
    if first and not (
        mount.link and mount.link == first.link and weapon.is_pod == first.weapon.is_pod
    ):
        raise IllegalError(
            f"Weapons {first.number} and {mount.number} of {suit.name} aren't linked, so each "
            "takes its own action."
        )
    earlier.append(mount)


def can_use(suit: Suit, mount: Mount, attack: Attack, sheltered: bool) -> bool:
    """Missiles need a way in, and guns need sight."""
    if not suit.ready(mount) or attack.distance > mount.weapon.range:
        return False
    return not (sheltered if mount.weapon.is_pod else attack.indirect)


def check_attack(suit: Suit, target: Suit, attack: Attack, sheltered: str) -> None:
    if not attack.salvos:
        raise IllegalError(f"Choose a weapon for {suit.name} to fire.")
    firing: list[Mount] = []
    for salvo in attack.salvos:
        _check_weapon(suit, salvo.mount, salvo.size, firing)
        if salvo.mount is not None and not can_use(suit, salvo.mount, attack, len(sheltered) > 0):
            refuse_sheltered(target.name, sheltered if attack.is_missiles else "")
            refuse_out_of_range(salvo.mount.weapon, attack.distance)
            raise IllegalError(f"{suit.name} can't see {target.name}, and guns need sight.")


def check_response(attack: Attack, response: Response) -> None:
    """P7: smoke and counter-missiles come before the rolls, and guns after them."""
    if response.guns and attack.stage is Stage.DECLARED:
        raise IllegalError("Guns are declared after the rolls. Defend with nothing for now.")
    if response.early and attack.stage is not Stage.DECLARED:
        raise IllegalError("Smoke and counter-missiles come before the rolls. Only guns are left.")
    suit, salvos = attack.target, len(attack.salvos)
    if suit is None or not (response.early or response.guns):
        return
    if response.smoke and suit.smoke < 1:
        raise IllegalError(f"{suit.name} has no smoke left. Choose another response.")
    if attack.costs_actions and not can_respond(suit, response.smoke):
        why = "smoke can't borrow one [smoke_may_borrow = false]"
        why = why if can_respond(suit, False) else "has borrowed all of next turn's"
        raise IllegalError(f"{suit.name} has no action left, and {why}.")
    firing: list[Mount] = []
    for counter in response.counters:
        _check_weapon(suit, counter.mount, counter.missiles, firing)
        if not 0 <= counter.salvo < salvos or (firing and not firing[-1].weapon.is_pod):
            raise IllegalError("Counter-missiles come from pods, and answer one of the salvos.")
    for gun in response.guns:
        _check_weapon(suit, gun.mount, gun.burst, firing)
        if not ANY_SALVO <= gun.salvo < salvos or (firing and not firing[-1].weapon.antimissile):
            raise IllegalError("Only antimissile guns fire at missiles, and at one of the salvos.")
