"""Aims an attack in a battle, by its range, arcs, sight, spotters and ECM, and commits to it."""

from typing import Final

from mypy_extensions import i64

from salvo.battletech.aim import NO_BEARING, Aim, Priority, gait_modifier
from salvo.battletech.locations import side_struck
from salvo.battletech.mech import Mech
from salvo.battletech.parts import Mount, in_forward_arc
from salvo.battletech.shots import Shot
from salvo.core.board import Board
from salvo.core.hexes import Hex, bearing, distance, turned
from salvo.core.lines import LEFT, RIGHT, between
from salvo.core.sight import Sight, is_submerged
from salvo.core.survey import Survey
from salvo.mmcams.battle import Battle
from salvo.mmcams.volley import declare

# A hex as a target is told from a mech by a number that no mech has.
_HEXES_FROM: Final[i64] = 1_000_000
_TWISTS: Final = [0, 1, -1]


def target_number(aim: Aim) -> i64:
    if aim.target is not None:
        return aim.target.number
    return _HEXES_FROM + (aim.place.index if aim.place is not None else i64(0))


def aim_at(
    battle: Battle, attacker: Mech, target: Mech | None, place: Hex | None, spotter: Mech | None
) -> Aim:
    """Aim at a mech or else a hex. Without sight it is indirect, by `spotter` or the best one."""
    aim = Aim(battle.rules.base, attacker, target)
    aim.place = place
    here, there = attacker.place, target.place if target is not None else place
    if target is not None:
        aim.beacon = target.has_beacon(attacker.team)
    survey = battle.survey
    if survey is not None and here is not None and there is not None:
        aim.distance = distance(here, there)
        aim.bearing = bearing(here, there, attacker.facing)
        if target is not None:
            aim.bearing_from_target = bearing(there, here, target.facing)
            aim.side = side_struck(aim.bearing_from_target)
        _add_sight(battle, survey, aim, attacker, here, there, spotter)
        _add_ecm(battle, survey.board, aim, attacker.team, here, there)
    elif target is not None:
        aim.ecm_on_line = aim.ecm_on_target = _jams(target, attacker.team)
    if attacker.attacked and attacker.first_target != target_number(aim):
        unknown = aim.bearing == NO_BEARING
        ahead = unknown or in_forward_arc(turned(aim.bearing, attacker.twist), None)
        aim.priority = Priority.AHEAD if ahead else Priority.ASIDE
    return aim


def _add_sight(
    battle: Battle,
    survey: Survey,
    aim: Aim,
    attacker: Mech,
    here: Hex,
    there: Hex,
    spotter: Mech | None,
) -> None:
    stands = not aim.target_prone
    sight = survey.sight(here, there, not attacker.prone, stands)
    if sight.blocked:
        aim.indirect, aim.spotted = True, False
        aim.under_water = is_submerged(here, not attacker.prone) or is_submerged(there, stands)
        best: i64 = 1000
        for friend in battle.mechs if spotter is None else [spotter]:
            seen = _spotted_by(survey, friend, attacker, there, stands)
            if seen is not None:
                penalty = gait_modifier(aim.rules, friend.gait) + seen.hindrance
                penalty += aim.rules.to_hit.spotter_attacks if friend.attacked else i64(0)
                if penalty < best:
                    best, sight = penalty, seen
                    aim.spotter, aim.spotted = friend, True
                    aim.spotter_gait, aim.spotter_attacks = friend.gait, friend.attacked
    else:
        aim.legs_hidden = survey.sight(there, here, stands, not attacker.prone).cover
    # An attack on a hex ignores that hex's own terrain, and a hex has no legs to hide.
    if aim.target is None:
        aim.woods = max(0, sight.woods - there.woods)
    elif not sight.blocked:
        aim.woods, aim.cover = sight.woods, sight.cover


def _spotted_by(
    survey: Survey, friend: Mech, attacker: Mech, there: Hex, stands: bool
) -> Sight | None:
    allied = friend is not attacker and friend.team == attacker.team
    if not allied or not friend.able or friend.place is None:
        return None
    sight = survey.sight(friend.place, there, not friend.prone, stands)
    return None if sight.blocked else sight


def _jams(mech: Mech, team: i64) -> bool:
    """Whether a mech's ECM is working against a team. It needs power, but not a pilot."""
    return mech.condition.ecm and mech.team != team and not (mech.out or mech.shut_down)


def _add_ecm(battle: Battle, board: Board, aim: Aim, team: i64, here: Hex, there: Hex) -> None:
    radius = aim.rules.ecm_radius
    for mech in battle.mechs:
        source = mech.place
        if source is None or not _jams(mech, team):
            continue
        if distance(source, there) <= radius:
            aim.ecm_on_target = aim.ecm_on_line = True
        elif not aim.ecm_on_line:
            line = [here, *between(board, here, there, LEFT), *between(board, here, there, RIGHT)]
            for place in line:
                aim.ecm_on_line = aim.ecm_on_line or distance(source, place) <= radius


def best_twist(mech: Mech, bearing_: i64, mounts: list[Mount]) -> i64:
    """Return the torso twist that brings the most of these weapons to bear. A quad can't twist."""
    if mech.quad or mech.prone or bearing_ <= 4 or bearing_ >= 20:
        return 0
    best: i64 = 0
    most: i64 = -1
    for twist in _TWISTS:
        bears: i64 = 0
        for mount in mounts:
            if mount.working and mount.covers(bearing_, twist, mech.on_arm(mount)):
                bears += mount.weapon.most_damage * mount.weapon.rate + 1
        if bears > most:
            best, most = twist, bears
    return best


def commit(battle: Battle, shot: Shot) -> None:
    """Add a declared shot to those waiting to be rolled."""
    aim, attacker = shot.aim, shot.aim.attacker
    if attacker is not None and not attacker.attacked:
        attacker.attacked, attacker.first_target = True, target_number(aim)
    if aim.spotter is not None and not aim.spotter_attacks:
        aim.spotter.spotted = True
    battle.shots.append(shot)


def declare_shot(battle: Battle, shot: Shot) -> None:
    commit(battle, declare(shot))
