"""The fire command of a BattleTech game: from what a player asks for to declared shots."""

from __future__ import annotations

from typing import TYPE_CHECKING

from salvo.battletech.aim import NO_BEARING, Aim
from salvo.battletech.mech import Mech
from salvo.battletech.parts import Mount
from salvo.battletech.shots import Shot
from salvo.core.errors import IllegalError, InvalidError
from salvo.core.hexes import Hex, bearing
from salvo.core.log import NOTED
from salvo.core.table import TableDice
from salvo.core.words import count, find, squash
from salvo.game.commands import Fire
from salvo.game.values import names_a_hex
from salvo.mmcams import events
from salvo.mmcams.battle import Phase
from salvo.mmcams.orders import Order, limit_locks, named_mounts, order_all, order_shots
from salvo.mmcams.targeting import aim_at, best_twist, commit
from salvo.mmcams.wording import target_name
from salvo.referee.aim_declaring import apply
from salvo.referee.situation import Situation

if TYPE_CHECKING:
    from salvo.game.mech_play import MechPlay

_TWISTS = {"left": -1, "none": 0, "right": 1}
# With no map, these are the players' to say. On a map, or for anything else, saying is overriding.
_TABLETOP = (
    *("range", "to_hit", "light_woods", "heavy_woods", "partial_cover", "indirect", "side"),
    *("spotter_moved", "spotter_attacks", "secondary", "ecm"),
)


def offered_mounts(mech: Mech, command: Fire) -> list[Mount]:
    if command.weapons:
        named = (named_mounts(mech, Order(text).name) for text in command.weapons)
        return list(dict.fromkeys(mount for mounts in named for mount in mounts))
    return [mount for mount in mech.mounts if not (mount.weapon.ams or mount.fired)]


def take_aim(play: MechPlay, dice: TableDice, command: Fire) -> tuple[Mech, Aim]:
    mech = play.acting(dice, command.unit, Phase.FIRE)
    target, place = _target(play, mech, command)
    if mech.spotted and not mech.attacked:
        raise IllegalError(
            f"{mech.name} spotted for an attack that counted on it not firing. Undo that and fire "
            f"{mech.name} first, or say there that the spotter attacks."
        )
    _twist(mech, target.place if target else place, command)
    spotter = play.unit(command.spotter) if command.spotter else None
    if spotter is not None and (spotter is mech or spotter.team != mech.team or not spotter.able):
        raise IllegalError(
            f"{spotter.name} can't spot for {mech.name}. Choose another mech of its side that "
            "can act."
        )
    aim = aim_at(play.battle, mech, target, place, spotter)
    aim.clearing = command.clear
    if command.direct:
        play.grant_sight(dice, command)
        if aim.indirect:  # what a spotter saw no longer counts
            aim.woods, aim.cover, aim.spotter = 0, False, None
        aim.indirect = aim.under_water = aim.legs_hidden = False
        aim.spotted, aim.bearing = True, NO_BEARING
    if mech.place is None:
        if command.range is None and command.to_hit is None:
            raise InvalidError("With no map, give the range or the final to-hit number.")
        if spotter is not None:
            aim.indirect, aim.spotter = True, spotter
            aim.spotter_gait, aim.spotter_attacks = spotter.gait, spotter.attacked
    elif spotter is not None and aim.spotter is None:
        why = f"{spotter.name} can't see" if aim.indirect else f"{mech.name} can itself see"
        raise IllegalError(f"{why} the target. Leave out the spotter.")
    if aim.indirect and (command.to_hit is not None or command.indirect):
        aim.spotted = True
    apply(command, aim)
    log_stated(play, dice, command)
    return mech, aim


def log_stated(play: MechPlay, dice: TableDice, situation: Situation) -> None:
    """Log as an override whatever the players said that Salvo would have worked out."""
    theirs = ("spotter_attacks",) if play.battle.board else _TABLETOP
    play.log_circumstances(dice, {k: v for k, v in situation.stated().items() if k not in theirs})


def _target(play: MechPlay, mech: Mech, command: Fire) -> tuple[Mech | None, Hex | None]:
    name, board = command.target.strip(), play.battle.board
    if board is None and squash(name) == "hex":
        return None, play.battle.open_ground().centre
    if board is not None and names_a_hex(name):
        if board.find(name) is mech.place:
            raise IllegalError(f"{mech.name} can't fire at its own hex.")
        return None, board.find(name)
    if board is None and names_a_hex(name):
        raise InvalidError(f"With no map there is no hex {name}. Write hex as the target.")
    if command.clear:
        raise InvalidError("Mines are cleared from a hex. Name one as the target.")
    return play.target(name, mech), None


def _twist(mech: Mech, there: Hex | None, command: Fire) -> None:
    """A torso twists once a turn, before its first shot: as told, or else as suits the weapons."""
    if command.twist is not None:
        twist = find(command.twist, _TWISTS, "twist")
        if twist != mech.twist and (mech.attacked or mech.quad or mech.prone):
            raise IllegalError(f"{mech.name} can't twist: it has fired, is prone or is a quad.")
        mech.twist = twist
    elif not mech.attacked and mech.place and there:
        towards = bearing(mech.place, there, mech.facing)
        mech.twist = best_twist(mech, towards, offered_mounts(mech, command))


def order(play: MechPlay, mech: Mech, aim: Aim, command: Fire, notes: list[str]) -> list[Shot]:
    rules = play.battle.rules
    if command.weapons:
        shots = order_shots(rules, aim, mech, [Order(text) for text in command.weapons], True)
    else:
        mounts = offered_mounts(mech, command)
        if not mounts:
            raise IllegalError(f"{mech.name} has no weapon left to fire this turn.")
        shots = order_all(rules, aim, mounts, True, notes)
    limit_locks(shots, command.locks)
    return shots


def fire(play: MechPlay, dice: TableDice, command: Fire) -> None:
    notes: list[str] = []
    mech, aim = take_aim(play, dice, command)
    shots = order(play, mech, aim, command, notes)
    for shot in shots:
        commit(play.battle, shot)
    if command.declare:
        target = target_name(aim, play.battle.board)
        weapons = count(len(shots), "weapon")
        dice.record.add(events.SHOTS_DECLARED, unit=mech.name, shots=weapons, target=target)
    else:
        play.battle.roll_shots(dice)
    if notes:
        dice.record.add(NOTED, note=f"Not fired: {' '.join(notes)}")
