"""Which anti-missile system engages which flight, and what that costs it."""

from mypy_extensions import i64

from salvo.battletech.fire.obstacles import is_loaded
from salvo.battletech.fire.shots import Shot
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.parts import Mount
from salvo.core.dice import Die


def switched_on(mech: Mech) -> list[Mount]:
    off = mech.condition.broken | mech.switched_off
    return [] if mech.shut_down or mech.out else [a for a in mech.design.ams if not off & a.bit]


def covering(target: Mech, bearing: i64) -> list[Mount]:
    """Return a mech's anti-missile systems that are on and face an attack from this bearing."""
    return [ams for ams in switched_on(target) if ams.covers(bearing, target.twist)]


def is_defended(target: Mech, bearing: i64) -> bool:
    if target.design.ams:
        for ams in covering(target, bearing):
            if is_loaded(target, ams):
                return True
    return False


def threat(shot: Shot) -> i64:
    """The most damage that a flight could do."""
    rounds = shot.aim.attacker.left(shot.mode.magazine)
    return min(min(shot.count, shot.locks), rounds) * shot.weapon.most_damage


def assign_defences(shots: list[Shot], one_flight_each: bool) -> None:
    """M17: with one flight each, an AMS takes the highest maximum damage, the first on a tie."""
    defended = False
    for shot in shots:
        target = shot.aim.target
        if target is not None and target.design.ams and shot.weapon.missile:
            shot.defences = covering(target, shot.aim.bearing_from_target)
            defended = True
    if not (defended and one_flight_each):
        return
    busy: list[tuple[Mech, Mount]] = []
    for shot in sorted(shots, key=lambda shot: -threat(shot)):
        target = shot.aim.target
        if target is not None and shot.defences:
            ready = [a for a in shot.defences if is_loaded(target, a) and not target.fired & a.bit]
            shot.defences = [ams for ams in ready if (target, ams) not in busy][:1]
            busy += [(target, ams) for ams in shot.defences]


def engaging(shot: Shot) -> Mount | None:
    """Return the one AMS that engages a flight. One shot left is enough."""
    if shot.defences is not None and shot.aim.target is not None:
        for ams in shot.defences:
            if is_loaded(shot.aim.target, ams):
                return ams
    return None


def ammunition_die(shot: Shot, ams: Mount) -> Die:
    rules = shot.aim.attacker.rules
    return rules.clan_ams_dice if ams.weapon.clan else rules.ams_dice


def engage(shot: Shot, ams: Mount, rounds: i64) -> None:
    """Take an engagement's heat, and as many of its shots as are left. A laser AMS takes none."""
    target = shot.aim.target
    assert target is not None
    shot.engaged, shot.ams_heat = True, ams.weapon.heat
    shot.ams_spent = target.draw(ams.modes[0].magazine, rounds) if ams.weapon.per_ton else i64(0)
    target.fired |= ams.bit
    target.heat_made += ams.weapon.heat
