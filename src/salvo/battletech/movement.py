"""Carries out a move: mines, water and the piloting rolls on the way."""

from mypy_extensions import i64

from salvo.battletech import events, rolls
from salvo.battletech.hits import land_in_groups
from salvo.battletech.locations import Gait, Side, facing_table
from salvo.battletech.mech import Mech
from salvo.battletech.mines import Minefields
from salvo.battletech.parts import Role
from salvo.battletech.piloting import keep_footing, settle
from salvo.battletech.routes import Move
from salvo.battletech.speed import is_hobbling, running_points, walking_points
from salvo.core.dice import Dice
from salvo.core.errors import IllegalError
from salvo.core.hexes import COMPASS_WORDS, distance
from salvo.core.log import Log
from salvo.core.words import count, listing


def points_left(mech: Mech, gait: Gait) -> i64:
    if not mech.able or mech.prone or gait is Gait.STILL:
        return 0
    if gait is Gait.JUMP:
        return i64(0) if mech.points_spent else _jumping_points(mech)
    points = walking_points(mech) if gait is Gait.WALK else running_points(mech)
    return max(0, points - mech.points_spent)


def _jumping_points(mech: Mech) -> i64:
    """Jets in the legs don't work under water."""
    points = mech.condition.jump
    if points and mech.place is not None and mech.place.depth:
        for part in mech.parts:
            jet = part.role is Role.JUMP_JET or part.role is Role.IMPROVED_JUMP_JET
            if jet and part.working and mech.section(part.location).leg:
                points -= 1
    return max(0, points)


def make_move(dice: Dice, mech: Mech, move: Move, mines: Minefields | None) -> None:
    """With no map, the path is empty and only the hexes are counted."""
    if move.points > points_left(mech, move.gait):
        left = points_left(mech, move.gait)
        state = "is prone, and must stand first" if mech.prone else f"has {left}"
        raise IllegalError(f"That takes {move.points} MP, and {mech.name} {state}.")
    dice.next_flight()
    if dice.log:
        _announce(dice.log, mech, move, mines)
    # Getting up may already have made it a run.
    if move.gait is not Gait.STILL and mech.gait is not Gait.RUN:
        mech.gait = move.gait
    mech.points_spent += move.points
    mech.facing, mech.hexes_moved = move.facing, move.hexes
    for entered in range(1, i64(len(move.path)) + 1):
        place = mech.place = move.path[entered - 1]
        if place.depth:
            keep_footing(dice, mech, "entering water", min(place.depth, 3) - 2)
        elif place.rubble and move.gait is not Gait.JUMP:
            keep_footing(dice, mech, "entering rubble", 0)
        if mines is not None and mines.strength(place):
            name = f" in {mines.board.name(place)}" if dice.log else ""
            trip_mines(dice, mech, mines.strength(place), name)
        if mech.prone or not mech.able:
            if entered < len(move.path):
                mech.hexes_moved = min(move.hexes, entered)
                if dice.log and mines is not None:
                    dice.log.add(events.HALTED, where=f" in {mines.board.name(place)}")
            return
    if is_risky(mech, mech.gait):
        reason = "running damaged" if mech.gait is Gait.RUN else "landing damaged"
        keep_footing(dice, mech, reason, 0)


def is_risky(mech: Mech, gait: Gait) -> bool:
    """Whether a damaged mech needs a piloting roll for moving this way."""
    condition = mech.condition
    if gait is Gait.JUMP and (condition.leg_actuators or condition.legs_lost):
        return True
    hard = gait is Gait.JUMP or (gait is Gait.RUN and not is_hobbling(mech))
    unsteady = condition.hips > 0 or condition.gyro_hits >= mech.gyro_hits_to_destroy - 1
    return hard and unsteady and not mech.prone


def trip_mines(dice: Dice, mech: Mech, strength: i64, where: str) -> None:
    """One roll for the whole field, which strikes the legs and stays."""
    rules = mech.rules
    dice.next_flight()
    triggered = dice.reaches(rolls.MINES, rules.thunder.trigger)
    if dice.log:
        kind = events.MINES_TRIGGERED if triggered else events.MINES_PASSED
        dice.log.add(kind, strength=strength, where=where, needed=rules.thunder.trigger)
    if triggered:
        table = facing_table(rules.quad_kick_tables if mech.quad else rules.kick_tables, Side.FRONT)
        land_in_groups(dice, table, mech, False, strength, rules.thunder.group)
        settle(dice, mech)


def _announce(log: Log, mech: Mech, move: Move, mines: Minefields | None) -> None:
    if move.gait is Gait.STILL:
        log.add(events.MOVED, unit=mech.name, how="stays where it is", path=[])
        return
    how = f"{move.gait.name.lower()}s {count(move.hexes, 'hex')}"
    path: list[str] = []
    if mines is not None and mech.place is not None:
        path = [mines.board.name(place) for place in [mech.place, *move.path]]
        how = f"{how} from {path[0]} to {path[-1]}," if move.path else f"turns in {path[0]},"
        if move.path and len(move.path) > distance(mech.place, move.path[-1]):
            how += f" by way of {listing(path[1:-1])},"
        how += f" facing {COMPASS_WORDS[move.facing]}, for {move.points} MP"
    log.add(events.MOVED, unit=mech.name, how=how, path=path)
