"""Puts a declared shot into words: its target, its to-hit number, its help and its cost."""

from salvo.battletech import events as base_events
from salvo.battletech.aim import Aim, Working, show_working
from salvo.battletech.antimissile import covering, engaging, has_ammunition
from salvo.battletech.locations import Side
from salvo.battletech.shots import Guidance, Shot, is_guided, needed_to_hit
from salvo.battletech.weapons import Round
from salvo.core.board import Board
from salvo.core.log import Log
from salvo.core.words import count, signed
from salvo.mmcams import events
from salvo.mmcams.launchers import Launcher, MmcamsRules, big_missiles


def describe(shot: Shot) -> str:
    """Return `LRM-20/3 (left torso): 2 missiles`."""
    weapon, attacker = shot.weapon, shot.aim.attacker
    text = weapon.title
    if attacker is not None:
        text += f" ({attacker.section(shot.mount.location).name})"
    if big_missiles(weapon):
        text += f": {count(shot.count, 'try' if weapon.streak else 'missile')}"
    elif shot.count > 1:
        text += f": {shot.count} shots"
    if weapon.mode or shot.mode.magazine.kind is Round.THUNDER:
        text += f", {shot.mode.name}"
    return text


def round_name(shot: Shot) -> str:
    return "missile" if big_missiles(shot.weapon) else "shot"


def working(shot: Shot) -> Working:
    terms: Working = []
    needed_to_hit(shot.aim, shot.mount, shot.mode, terms)
    return terms


def target_name(aim: Aim, board: Board | None) -> str:
    if aim.target is not None:
        return aim.target.name
    return board.name(aim.place) if board is not None and aim.place is not None else "a hex"


def announce_aim(log: Log, aim: Aim, board: Board | None) -> None:
    attacker = aim.attacker
    details = [f"range {aim.distance}"] if aim.distance else []
    if aim.target is not None and aim.side is not Side.FRONT:
        details.append(f"from the {aim.side.name.lower()}")
    if attacker is not None and attacker.twist:
        details.append(f"torso twisted {'right' if attacker.twist > 0 else 'left'}")
    if aim.indirect:
        guide = aim.spotter.name if aim.spotter else "a spotter" if aim.spotted else "the beacon"
        details.append(f"indirectly, guided by {guide}")
    log.add(
        events.TOOK_AIM,
        unit=attacker.name if attacker else "",
        target=target_name(aim, board),
        how="".join([f", {detail}" for detail in details]),
    )


def announce_shot(log: Log, rules: MmcamsRules, shot: Shot, standard: bool) -> None:
    weapon, terms = shot.weapon, working(shot)
    log.add(
        base_events.DECLARED,
        flight=describe(shot),
        needed=shot.needed,
        working=show_working(terms),
        modifiers=[list(term) for term in terms],
    )
    if is_guided(shot.guidance):
        log.add(base_events.GUIDED, system=shot.guidance.value, bonus=signed(shot.bonus))
    elif shot.guidance is not Guidance.NONE:
        log.add(base_events.UNGUIDED, reason=shot.guidance.value)
    if isinstance(weapon, Launcher) and weapon.beacon:
        how = "a harmless pod" if weapon.pod else "as an SRM, and each hit leaves a beacon"
        log.add(events.NARC_RULING, how=how, ruling="beacon" if weapon.pod else "printed")
    elif weapon.missile and not standard and not isinstance(weapon, Launcher):
        log.add(base_events.KEPT_STANDARD)
    if shot.defences is not None and engaging(shot) is None:
        log.add(base_events.AMS_IDLE, reason=_why_idle(rules, shot, standard))


def _why_idle(rules: MmcamsRules, shot: Shot, standard: bool) -> str:
    target = shot.aim.target
    if target is not None and target.ams:
        facing = covering(target, shot.aim.bearing_from_target)
        if not facing:
            on = [ams for ams in target.ams if ams.working and not ams.switched_off]
            return "the attack is outside its arc" if on and target.able else "it is off"
        if not [ams for ams in facing if has_ammunition(ams)]:
            return "it has no ammunition"
    if rules.ams_takes_one_flight(standard):
        return "it takes one flight a turn" + ("" if standard else " [ams_flights = one]")
    return "it has no ammunition"


def report_cost(log: Log, shot: Shot) -> None:
    magazine = shot.mode.magazine
    uses_ammunition = shot.weapon.per_ton > 0 or shot.weapon.one_shot
    log.add(
        events.SPENT,
        ammunition=f"{count(shot.launched, round_name(shot))} and " if uses_ammunition else "",
        heat=shot.heat,
        left="" if magazine.endless else f"; {magazine.left()} left",
    )
