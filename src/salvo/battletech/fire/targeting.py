"""Aims an attack by what the map says: its range, arcs, sight, spotters and ECM."""

from typing import Final

from mypy_extensions import i64

from salvo.battletech.fire.aim import NO_BEARING, Aim, Priority, base_number
from salvo.battletech.locations import side_struck
from salvo.battletech.unit.mech import NO_TARGET, Mech
from salvo.battletech.unit.parts import Mount, in_forward_arc
from salvo.core.board import Board
from salvo.core.dice import NOBODY
from salvo.core.hexes import Hex, bearing, distance, turned
from salvo.core.lines import LEFT, RIGHT, between
from salvo.core.sight import Sight, is_submerged
from salvo.core.survey import Survey

TWISTS: Final = [0, 1, -1]


def survey_attack(aim: Aim, survey: Survey | None, mechs: list[Mech], spotter: i64) -> None:
    """Without sight an attack is indirect, by `spotter` or else by the best one."""
    attacker, target = aim.attacker, aim.target
    here, there = attacker.place, target.place if target is not None else aim.place
    if target is not None and target.has_beacon(attacker.team):
        aim.beacon, aim.improved_beacon = True, target.has_beacon(attacker.team, True)
    if survey is None or here is None or there is None:
        aim.ecm_on_line = aim.ecm_on_target = target is not None and _jams(target, attacker.team)
        return
    aim.distance = distance(here, there)
    aim.bearing = bearing(here, there, attacker.facing)
    stands = not aim.target_prone
    if target is not None:
        aim.bearing_from_target = bearing(there, here, target.facing)
        aim.side = side_struck(aim.bearing_from_target)
        aim.own_woods, aim.own_cover = there.woods, stands and there.depth == 1
    sight = survey.sight(here, there, not attacker.prone, stands)
    if sight.blocked:
        aim.under_water = is_submerged(here, not attacker.prone) or is_submerged(there, stands)
        aim.legs_hidden = here.depth > 0
        find_spotter(aim, survey, mechs if spotter == NOBODY else [mechs[spotter]], there)
    else:
        aim.legs_hidden = survey.sight(there, here, stands, not attacker.prone).cover
        _see(aim, sight, there)
    _add_ecm(aim, survey.board, mechs, here, there)


def _see(aim: Aim, sight: Sight, there: Hex) -> None:
    # An attack on a hex ignores that hex's own terrain, and a hex has no legs to hide.
    aim.woods = sight.woods - (there.woods if aim.target is None else i64(0))
    aim.cover = sight.cover and aim.target is not None


def can_spot(friend: Mech, aim: Aim) -> bool:
    """A mech spots one target a turn, for any number of others."""
    allied = friend is not aim.attacker and friend.team == aim.attacker.team
    free = friend.spotted_target == NO_TARGET or friend.spotted_target == aim.target_number
    return allied and free and friend.able and not friend.unjamming


def use_spotter(aim: Aim, spotter: Mech) -> None:
    aim.indirect = aim.spotted = True
    aim.spotter, aim.spotter_gait = spotter.number, spotter.gait
    aim.spotter_attacks = spotter.attacked


def find_spotter(aim: Aim, survey: Survey, friends: list[Mech], there: Hex) -> None:
    """Make an attack indirect, by whichever of these friends gives it the lowest number."""
    aim.indirect, aim.spotted = True, False
    lowest: i64 = 0
    for friend in friends:
        if friend.place is None or not can_spot(friend, aim):
            continue
        sight = survey.sight(friend.place, there, not friend.prone, not aim.target_prone)
        if sight.blocked:
            continue
        trial = Aim(aim.attacker, aim.target, aim)
        use_spotter(trial, friend)
        _see(trial, sight, there)
        number = base_number(trial)
        if not aim.spotted or number < lowest:
            lowest = number
            use_spotter(aim, friend)
            _see(aim, sight, there)


def _jams(mech: Mech, team: i64) -> bool:
    """Whether a mech's ECM is working against a team. It needs power, but not a pilot."""
    return mech.condition.ecm and mech.team != team and not (mech.out or mech.shut_down)


def _add_ecm(aim: Aim, board: Board, mechs: list[Mech], here: Hex, there: Hex) -> None:
    radius = aim.attacker.rules.ecm_radius
    for mech in mechs:
        source = mech.place
        if source is None or not _jams(mech, aim.attacker.team):
            continue
        if distance(source, there) <= radius:
            aim.ecm_on_target = aim.ecm_on_line = True
        elif not aim.ecm_on_line:
            line = [here, *between(board, here, there, LEFT), *between(board, here, there, RIGHT)]
            for place in line:
                aim.ecm_on_line = aim.ecm_on_line or distance(source, place) <= radius


def is_ahead(aim: Aim) -> bool:
    return aim.bearing == NO_BEARING or in_forward_arc(turned(aim.bearing, aim.twist), None)


def priority_of(aim: Aim) -> Priority:
    """The primary target is the first one in the front arc, or else the first of all."""
    mech = aim.attacker
    if mech.first_target == NO_TARGET or mech.first_target == aim.target_number:
        return Priority.PRIMARY
    if not is_ahead(aim):
        return Priority.ASIDE
    return Priority.PRIMARY if mech.first_target_aside else Priority.AHEAD


def can_twist(mech: Mech) -> bool:
    """A torso twists once a turn, before its first shot."""
    return not (mech.attacked or mech.design.quad or mech.prone)


def best_twist(mech: Mech, there: Hex | None, mounts: list[Mount]) -> i64:
    """Return the torso twist that brings the most of these weapons to bear on a hex."""
    if mech.place is None or there is None or not can_twist(mech):
        return mech.twist
    towards = bearing(mech.place, there, mech.facing)
    if in_forward_arc(towards, None):
        return 0
    best: i64 = 0
    most: i64 = -1
    for twist in TWISTS:
        bears: i64 = 0
        for mount in mounts:
            if not mech.condition.broken & mount.bit and mount.covers(towards, twist):
                bears += mount.weapon.most_damage * mount.weapon.rate + 1
        if bears > most:
            best, most = twist, bears
    return best
