"""Carries out a move: standing up, and the mines, water and piloting rolls on the way."""

from typing import Final

from mypy_extensions import i64

from salvo.battletech import events, rolls
from salvo.battletech.damage.hits import land_in_groups
from salvo.battletech.damage.piloting import fall, is_unsteady, keep_footing, pilot, settle
from salvo.battletech.locations import Gait, Location, Side, facing_table
from salvo.battletech.movement.mines import Minefields
from salvo.battletech.movement.routes import Route
from salvo.battletech.movement.terrain import is_slippery
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.sections import LOST, works
from salvo.battletech.unit.speed import running_points, walking_points
from salvo.core.board import Board
from salvo.core.dice import Dice
from salvo.core.hexes import COMPASS_WORDS, Hex, distance
from salvo.core.log import Log

STANDING_COST: Final[i64] = 2


def points_left(mech: Mech, gait: Gait) -> i64:
    if not mech.able or mech.prone or gait is Gait.STILL:
        return 0
    if gait is Gait.JUMP:
        return i64(0) if mech.points_spent else _jumping_points(mech)
    points = walking_points(mech) if gait is Gait.WALK else running_points(mech)
    return max(0, points - mech.points_spent)


def _jumping_points(mech: Mech) -> i64:
    """Jets in the legs don't work under water."""
    points, design = mech.condition.jump, mech.design
    if points and mech.place is not None and mech.place.depth:
        for part in design.parts:
            if part.is_jet and design.layouts[part.section].leg and works(mech.sections, part):
                points -= 1
    return points


def make_move(dice: Dice, mech: Mech, route: Route, mines: Minefields | None) -> None:
    dice.next_step(mech.team)
    if dice.log:
        _announce(dice.log, mech, route, mines.board if mines else None)
    # Getting up may already have made it a run.
    if route.gait is not Gait.STILL and mech.gait is not Gait.RUN:
        mech.gait = route.gait
    mech.points_spent += route.points
    mech.facing, mech.hexes_moved = route.facing, route.hexes
    for entered, place in enumerate(route.path, 1):
        _enter(dice, mech, place, route.gait is Gait.JUMP)
        if mines is not None and mech.place is place and mines.strength(place):
            trip_mines(dice, mech, mines.strength(place), mines.board.name(place))
        if mech.prone or not mech.able:
            reached = entered if mech.place is place else entered - 1
            if reached < len(route.path):
                mech.hexes_moved = min(route.hexes, reached)
                if dice.log and mines is not None and mech.place is not None:
                    dice.log.add(events.HALTED, where=mines.board.name(mech.place))
            return


def _enter(dice: Dice, mech: Mech, place: Hex, landing: bool) -> None:
    """A mech that slips falls between the two hexes' floors, and lies in the lower."""
    before, mech.place = None if landing else mech.place, place
    if not is_slippery(before, place):
        return
    modifier = min(place.depth, 3) - 2 if place.depth else i64(0)
    if not pilot(dice, mech, "entering water" if place.depth else "entering rubble", modifier):
        drop = before.floor - place.floor if before is not None else place.depth
        mech.place = before if drop < 0 else place
        fall(dice, mech, modifier, max(drop, -drop))


def finish_move(dice: Dice, mech: Mech) -> None:
    if mech.able and is_risky(mech, mech.gait):
        reason = "running damaged" if mech.gait is Gait.RUN else "landing damaged"
        keep_footing(dice, mech, reason, 0)
    settle(dice, mech)


def is_risky(mech: Mech, gait: Gait) -> bool:
    """Whether a damaged mech needs a piloting roll for moving this way."""
    condition = mech.condition
    if mech.prone or not (gait is Gait.JUMP or gait is Gait.RUN):
        return False
    if gait is Gait.JUMP and (condition.leg_actuators or condition.legs_lost):
        return True
    return condition.hips > 0 or condition.gyro_hits >= mech.design.gyro_hits_to_destroy - 1


def trip_mines(dice: Dice, mech: Mech, strength: i64, where: str) -> None:
    """One roll for the whole field, which strikes the legs and stays."""
    rules = mech.rules
    dice.next_step(mech.team)
    needed = rules.thunder.trigger
    triggered = dice.reaches(rolls.MINES, needed)
    if dice.log:
        kind = events.MINES_TRIGGERED if triggered else events.MINES_PASSED
        dice.log.add(kind, unit=mech.name, strength=strength, where=where, needed=needed)
    if triggered:
        tables = rules.quad_kick_tables if mech.design.quad else rules.kick_tables
        table = facing_table(tables, Side.FRONT)
        land_in_groups(dice, table, mech, False, strength, rules.thunder.group)
        mech.feel_damage()
        # Until it calls for a roll, the damage of one move adds up.
        if is_unsteady(mech):
            settle(dice, mech)


def can_ever_stand(mech: Mech) -> bool:
    condition, design = mech.condition, mech.design
    if condition.gyro_hits >= design.gyro_hits_to_destroy:
        return False
    if design.quad or condition.legs_lost != 1:
        return condition.legs_lost <= (2 if design.quad else 0)
    # On one leg, it needs an arm to push up with.
    return not mech.section(Location.LA).felt & mech.section(Location.RA).felt & LOST


def can_try_to_stand(mech: Mech) -> bool:
    """A mech with a single MP may still try once."""
    if not mech.prone:
        return False
    points = running_points(mech)
    first_try = points > 0 and not mech.points_spent
    affordable = first_try or mech.points_spent + STANDING_COST <= points
    return mech.able and affordable and can_ever_stand(mech)


def stand(dice: Dice, mech: Mech, facing: i64) -> None:
    dice.next_step(mech.team)
    if dice.log:
        dice.log.add(events.ROSE, unit=mech.name)
    mech.points_spent += STANDING_COST
    mech.heat_made += 1
    mech.gait = Gait.WALK if mech.points_spent <= walking_points(mech) else Gait.RUN
    sure_footed = mech.design.quad and not (mech.condition.legs_lost or mech.condition.gyro_hits)
    if sure_footed or keep_footing(dice, mech, "standing up", 0):
        mech.prone, mech.facing = False, facing
        if dice.log:
            dice.log.add(events.STOOD, facing=COMPASS_WORDS[facing] if mech.place else None)


def _announce(log: Log, mech: Mech, route: Route, board: Board | None) -> None:
    gait, start = route.gait.name.lower(), mech.place
    if route.gait is Gait.STILL:
        log.add(events.STAYED, unit=mech.name, path=[])
    elif board is None or start is None:
        log.add(events.WENT, unit=mech.name, gait=gait, hexes=route.hexes, path=[])
    else:
        path = [board.name(place) for place in [start, *route.path]]
        roundabout = len(route.path) > 0 and len(route.path) > distance(start, route.path[-1])
        log.add(
            events.MOVED,
            unit=mech.name,
            gait=gait,
            hexes=route.hexes,
            path=path,
            start=path[0],
            end=path[-1] if route.path else None,
            detour=path[1:-1] if roundabout else [],
            facing=COMPASS_WORDS[route.facing],
            points=route.points,
        )
