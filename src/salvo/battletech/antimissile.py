"""Which anti-missile system engages which flight, and what that costs it."""

from mypy_extensions import i64

from salvo.battletech.mech import Mech
from salvo.battletech.parts import Mount
from salvo.battletech.shots import Shot
from salvo.core.dice import Die


def covering(target: Mech, bearing: i64) -> list[Mount]:
    """Return a mech's anti-missile systems that are on and face an attack from this bearing."""
    if target.shut_down or target.out:
        return []
    return [
        ams
        for ams in target.ams
        if ams.working
        and not ams.switched_off
        and ams.covers(bearing, target.twist, target.on_arm(ams))
    ]


def has_ammunition(ams: Mount) -> bool:
    return len(ams.modes) > 0 and ams.modes[0].magazine.left() > 0


def threat(shot: Shot) -> i64:
    """The most damage that a flight could do."""
    return min(min(shot.count, shot.locks), shot.mode.magazine.left()) * shot.weapon.most_damage


def assign_one_flight_each(shots: list[Shot]) -> None:
    """M17: each AMS takes the flight with the highest maximum damage, the first on a tie."""
    threats = [shot for shot in shots if shot.defences]
    if not threats:
        return
    threats.sort(key=lambda shot: -threat(shot))
    busy: list[Mount] = []
    for shot in threats:
        free = [a for a in shot.defences or [] if not (a.fired or a in busy) and has_ammunition(a)]
        shot.defences = free[:1]
        busy += free[:1]


def engaging(shot: Shot) -> Mount | None:
    """Return the one AMS that engages a flight. One shot left is enough."""
    if shot.defences is not None:
        for ams in shot.defences:
            if has_ammunition(ams):
                return ams
    return None


def ammunition_die(shot: Shot, ams: Mount) -> Die:
    rules = shot.aim.rules
    return rules.clan_ams_dice if ams.weapon.clan else rules.ams_dice


def spend(shot: Shot, ams: Mount, shots: i64) -> None:
    """Take an engagement's heat, and as many of its shots as are left. A laser AMS takes none."""
    ams.fired = True
    shot.ams_spent = ams.modes[0].magazine.draw(shots) if ams.weapon.per_ton else i64(0)
    if shot.aim.target is not None:
        shot.aim.target.heat_made += ams.weapon.heat
