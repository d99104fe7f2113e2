"""What a mech's weapons are pointed at, and whether they may be."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from salvo.battletech.fire import stating
from salvo.battletech.fire.aim import NO_BEARING, Aim, Priority
from salvo.battletech.fire.situation import Situation
from salvo.battletech.fire.targeting import (
    can_spot,
    can_twist,
    priority_of,
    survey_attack,
    use_spotter,
)
from salvo.battletech.turn.state import BattleState, Phase
from salvo.battletech.unit.mech import NO_TARGET, Mech
from salvo.core.battle import both, check_target
from salvo.core.dice import NOBODY
from salvo.core.errors import IllegalError, InvalidError
from salvo.core.hexes import Hex


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Aiming:
    """A target for any number of one mech's weapons: another mech, or `NOBODY` and a `place`."""

    def __init__(self, unit: i64, target: i64, place: Hex | None, twist: i64) -> None:
        self.unit = unit
        self.target = target
        self.place = place
        self.twist = twist
        self.spotter = NOBODY  # the best placed, unless one is named
        self.clearing = False
        self.spotting = False  # it will also spot, and takes that modifier now
        self.friendly = False
        self.direct = False  # whatever the map says, the target is in sight and in every arc
        self.ahead = False  # with no map, the target is straight ahead
        self.must_hit = True
        self.stated: Situation | None = None


def take_aim(battle: BattleState, aiming: Aiming) -> Aim:
    mech = battle.acting(aiming.unit, Phase.FIRE)
    _check_attacker(mech, aiming)
    target = None
    if aiming.target != NOBODY:
        target = battle.mechs[aiming.target]
        check_mech_target(mech, target, aiming.friendly)
    elif aiming.place is None or aiming.place is mech.place:
        raise IllegalError(f"{mech.name} can't fire at its own hex.")
    aim = Aim(mech, target)
    aim.place, aim.twist, aim.clearing = aiming.place, aiming.twist, aiming.clearing
    aim.spotting |= aiming.spotting
    survey_attack(aim, battle.survey, battle.mechs, aiming.spotter)
    if aiming.spotter != NOBODY:
        _use_named_spotter(battle, aim, battle.mechs[aiming.spotter])
    if aiming.direct:
        _put_in_sight(aim)
    aim.bearing = 0 if aiming.ahead else aim.bearing
    aim.priority = priority_of(aim)
    if aiming.stated is not None:
        stating.apply(aiming.stated, aim)
    if not aim.distance and aim.given is None:
        raise InvalidError("With no map, give the range or the final to-hit number.")
    if aim.clearing and battle.board and aim.place and not battle.minefields().strength(aim.place):
        raise IllegalError(f"{battle.board.name(aim.place)} has no mines to clear.")
    if takes_over_as_primary(aim) and mech.fire_rolled:
        raise IllegalError(
            f"A target in front of {mech.name} is its primary one, but its fire to the side was "
            "rolled as that. Undo, and fire to the front first or call the other secondary."
        )
    return aim


def check_mech_target(mech: Mech, target: Mech, friendly: bool) -> str:
    gone, friend = target is mech or target.out, target.team == mech.team
    return check_target(mech.name, target.name, gone, friend, friendly)


def overrides_of(aiming: Aiming, aim: Aim, on_map: bool) -> str:
    """Return what an aim would be logged as, if it overrides the rules."""
    friend = check_mech_target(aim.attacker, aim.target, aiming.friendly) if aim.target else ""
    sight = "the target is in plain sight" if aiming.direct and on_map else ""
    stated = stating.overrides(aiming.stated, on_map) if aiming.stated is not None else ""
    return both(both(friend, sight), stated)


def takes_over_as_primary(aim: Aim) -> bool:
    first = aim.attacker.first_target
    return aim.priority is Priority.PRIMARY and first != NO_TARGET and first != aim.target_number


def _check_attacker(mech: Mech, aiming: Aiming) -> None:
    if mech.acted or mech.unjamming:
        why = "is clearing a jam" if mech.unjamming else "has finished firing"
        raise IllegalError(f"{mech.name} {why} this turn.")
    if mech.spotted and not mech.attacked:
        raise IllegalError(
            f"{mech.name} spotted for an attack that counted on it not firing. Undo that and fire "
            f"{mech.name} first, or say there that the spotter attacks."
        )
    if aiming.twist != mech.twist and not (can_twist(mech) and -1 <= aiming.twist <= 1):
        raise IllegalError(f"{mech.name} can't twist: it has fired, is prone or is a quad.")


def _use_named_spotter(battle: BattleState, aim: Aim, spotter: Mech) -> None:
    mech = aim.attacker
    if not can_spot(spotter, aim):
        raise IllegalError(
            f"{spotter.name} can't spot for {mech.name}. Choose another mech of its side that "
            "can act, and hasn't spotted another target this turn."
        )
    if battle.board is None:
        use_spotter(aim, spotter)
    elif aim.spotter == NOBODY:
        why = f"{spotter.name} can't see" if aim.indirect else f"{mech.name} can itself see"
        raise IllegalError(f"{why} the target. Leave out the spotter.")


def _put_in_sight(aim: Aim) -> None:
    if aim.indirect:  # what a spotter saw no longer counts
        aim.woods, aim.cover, aim.own_cover, aim.spotter = 0, False, False, NOBODY
    aim.indirect = aim.under_water = aim.legs_hidden = False
    aim.spotted, aim.bearing = True, NO_BEARING
