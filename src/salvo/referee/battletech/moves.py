"""The move command of a BattleTech game: from where a player wants a mech to go to an order."""

from salvo.battletech.locations import GAITS, Gait
from salvo.battletech.movement.moving import points_left
from salvo.battletech.movement.planning import ANY_FACING, follow, measured, plan, staying
from salvo.battletech.movement.routes import Route, router_of
from salvo.battletech.turn import orders
from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.unit.mech import Mech
from salvo.core.errors import InvalidError
from salvo.core.words import find, within
from salvo.referee.base import Referee
from salvo.referee.commands import Move
from salvo.referee.values import MOST_VALUE, parse_facing


def move_order(
    referee: Referee[Mech], battle: MechBattle, mech: Mech, command: Move
) -> orders.Move:
    orders.check_mover(battle, mech.number)
    gait = None if command.gait is None else find(command.gait, GAITS, "way of moving")
    if mech.place is not None:
        command.only("unit", "to", "facing", "gait", "steps", where="for a mech on a map")
        return orders.Move(mech.number, _route(referee, battle, mech, command, gait))
    command.only("unit", "gait", "hexes", "through", where="without a map")
    hexes = within(command.hexes or 0, 0, MOST_VALUE, "The hexes moved")
    easiest = Gait.WALK if hexes <= points_left(mech, Gait.WALK) else Gait.RUN
    gait = gait if gait is not None else easiest if hexes else Gait.STILL
    if gait is Gait.STILL and hexes:
        raise InvalidError("A mech that stands still moves no hexes. Walk, run or jump.")
    if gait is Gait.JUMP and not hexes:
        raise InvalidError("Say how many hexes it jumped.")
    fields = [within(strength, 1, MOST_VALUE, "A minefield") for strength in command.through]
    return orders.Move(mech.number, measured(mech, gait, hexes), fields)


def _route(
    referee: Referee[Mech], battle: MechBattle, mech: Mech, command: Move, gait: Gait | None
) -> Route:
    board = referee.board("A move")
    if command.steps is None and command.to is None and command.facing is None:
        if gait not in (None, Gait.STILL):
            raise InvalidError(f"Say where {mech.name} goes: a hex, a facing or its steps.")
        return staying(mech)
    orders.refuse_if_prone(mech)
    if command.steps is not None:
        command.only("unit", "gait", "steps", where="beside exact steps")
        return follow(board, mech, [*"".join(command.steps.upper().split())], gait)
    end = mech.place if command.to is None else referee.free_hex(command.to, mech)
    assert end is not None
    facing = ANY_FACING if command.facing is None else parse_facing(command.facing)
    if end is mech.place and facing in (ANY_FACING, mech.facing) and gait is not Gait.JUMP:
        return staying(mech)
    mined = [board.hexes[index] for index in battle.minefields().fields]
    return plan(router_of(board), mech, end, facing, gait, battle.enemy_hexes(mech), mined)
