"""Puts a battle's order as the command that a player would give for it."""

from salvo.battletech.locations import Gait
from salvo.battletech.turn import orders
from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.turn.declaring import Fire
from salvo.core.battle import Order
from salvo.core.hexes import COMPASS
from salvo.referee import commands
from salvo.referee.battletech.fire import TWISTS


def command_for(battle: MechBattle, order: Order) -> commands.Command:
    unit, board = str(order.unit + 1), battle.board
    match order:
        case orders.Move(route=route) if route.gait is Gait.STILL:
            return commands.Move(unit)
        case orders.Move(route=route) if board and route.end:
            gait, facing = route.gait.name.lower(), COMPASS[route.facing]
            return commands.Move(unit, board.name(route.end), facing=facing, gait=gait)
        case orders.Move(route=route):
            return commands.Move(unit, gait=route.gait.name.lower(), hexes=route.hexes)
        case orders.Stand():
            return commands.Stand(unit, facing=COMPASS[order.facing] if board else None)
        case Fire():
            return _fire(battle, unit, order)
        case orders.Strike(limbs=limbs):
            limb = None if len(limbs) > 1 else "left" if limbs[0].name[0] == "L" else "right"
            return commands.Strike(unit, str(order.target + 1), order.style.value, limb=limb)
        case orders.SwitchAms():
            return commands.SwitchAms(unit, order.on)
        case orders.Unjam():
            return commands.Unjam(unit)
        case orders.Pass():
            return commands.Pass(unit)
    return commands.Resolve() if order is orders.RESOLVE else commands.Next()


def _fire(battle: MechBattle, unit: str, order: Fire) -> commands.Fire:
    aiming, mount, board = order.aiming, order.mount, battle.board
    target = str(aiming.target + 1)
    if aiming.place is not None:
        target = board.name(aiming.place) if board else "hex"
    count = f":{order.count}" if mount.weapon.rate > 1 else ""
    flight = f"{mount.number + 1}{count}" + (f":{order.mode.name}" if len(mount.modes) > 1 else "")
    twist = next(name for name, way in TWISTS.items() if way == aiming.twist) if board else None
    distance = aiming.stated.range if aiming.stated else None
    return commands.Fire(unit, target, [flight], twist=twist, clear=aiming.clearing, range=distance)
