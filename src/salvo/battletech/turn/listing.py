"""Everything that a mech might be ordered to do. Each order's own check says which are legal."""

from mypy_extensions import i64

from salvo.battletech.fire.physical import Style, limbs_for
from salvo.battletech.fire.situation import Situation
from salvo.battletech.fire.targeting import TWISTS, can_twist
from salvo.battletech.locations import Gait
from salvo.battletech.movement.moving import points_left
from salvo.battletech.movement.planning import MOVING_GAITS, measured, routes, staying
from salvo.battletech.movement.routes import Route, router_of
from salvo.battletech.turn.aiming import Aiming
from salvo.battletech.turn.declaring import Fire
from salvo.battletech.turn.orders import (
    END_PHASE,
    RESOLVE,
    Move,
    Pass,
    Stand,
    Strike,
    SwitchAms,
    Unjam,
)
from salvo.battletech.turn.state import BattleState, Phase
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.weapons import Round
from salvo.core.battle import Order
from salvo.core.dice import NOBODY
from salvo.core.hexes import Hex


def conceivable_orders(battle: BattleState, unit: i64) -> list[Order]:
    if unit == NOBODY:
        return [RESOLVE, END_PHASE]
    mech = battle.mechs[unit]
    orders: list[Order] = []
    if battle.phase is Phase.MOVEMENT:
        orders += [Move(unit, route) for route in possible_routes(battle, mech)]
        facings = range(6) if battle.board else [mech.facing]
        orders += [Stand(unit, facing) for facing in facings if mech.prone]
    elif battle.phase is Phase.FIRE:
        orders += [*_fire(battle, mech), Unjam(unit)]
    else:
        orders += _blows(battle, mech)
    return [*orders, Pass(unit), SwitchAms(unit, True), SwitchAms(unit, False)]


def possible_routes(battle: BattleState, mech: Mech) -> list[Route]:
    """On a map, the cheapest way for each gait to end in each hex and facing."""
    found, closed = [staying(mech)], battle.enemy_hexes(mech)
    for gait in MOVING_GAITS:
        if battle.board is not None and mech.place is not None:
            found += routes(router_of(battle.board), mech, mech.place, gait, closed)
        else:
            # A mech may walk or run on the spot, by turning.
            fewest = 1 if gait is Gait.JUMP else 0
            found += [measured(mech, gait, n) for n in range(fewest, points_left(mech, gait) + 1)]
    return found


def _fire(battle: BattleState, mech: Mech) -> list[Fire]:
    return [
        Fire(aiming, mount, mode, count)
        for aiming in _aimings(battle, mech)
        for mount in mech.design.mounts
        if not (mount.weapon.ams or mech.fired & mount.bit)
        for mode in mount.modes
        if (mode.magazine.kind is Round.THUNDER or aiming.clearing) == (aiming.place is not None)
        for count in range(1, mode.weapon.rate + 1)
    ]


def _aimings(battle: BattleState, mech: Mech) -> list[Aiming]:
    """With no map, there is one for each range that the players might measure."""
    modes = [mode for mount in mech.design.mounts for mode in mount.modes]
    reach: i64 = max([0] + [int(mode.weapon.long) for mode in modes])
    targets: list[tuple[int, Hex | None, bool]] = [
        (other.number, None, False) for other in battle.mechs if other.team != mech.team
    ]
    if any(mode.weapon.takes(Round.THUNDER) for mode in modes):
        mines, laying = battle.minefields(), any(m.magazine.kind is Round.THUNDER for m in modes)
        hexes = mines.board.around(mech.place, reach) if mech.place else [mines.board.middle]
        targets += [(NOBODY, place, False) for place in hexes if laying]
        targets += [
            (NOBODY, place, True) for place in hexes if mines.strength(place) or not mech.place
        ]
    aimings: list[Aiming] = []
    for target, place, clearing in targets:
        for twist in TWISTS if mech.place and can_twist(mech) else [mech.twist]:
            for distance in [0] if mech.place else range(1, reach + 1):
                aiming = Aiming(mech.number, target, place, twist)
                aiming.clearing = clearing
                aiming.stated = Situation(range=distance) if distance else None
                aimings.append(aiming)
    return aimings


def _blows(battle: BattleState, mech: Mech) -> list[Strike]:
    strikes: list[Strike] = []
    for other in battle.mechs:
        for style in Style if other.team != mech.team else []:
            limbs = limbs_for(mech, style)
            for chosen in (limbs[:1], limbs[1:], limbs):
                strikes.append(Strike(mech.number, other.number, style, chosen))
    return strikes
