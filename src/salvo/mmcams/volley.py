"""Rolls a list of declared shots, each by the rules of its weapon."""

from salvo.battletech import events as base_events
from salvo.battletech.aim import Aim, Working, show_working
from salvo.battletech.antimissile import assign_one_flight_each, covering, engaging, has_ammunition
from salvo.battletech.locations import Side
from salvo.battletech.mines import Minefields
from salvo.battletech.shots import Guidance, Shot, is_guided, needed_to_hit
from salvo.battletech.standard_fire import fire_weapon, roll_to_hit
from salvo.battletech.weapons import Round, Weapon
from salvo.core.board import Board
from salvo.core.dice import Dice
from salvo.core.hexes import Hex
from salvo.core.log import Log
from salvo.core.words import count, signed
from salvo.mmcams import events
from salvo.mmcams.flight import begin_missile, fire_flight
from salvo.mmcams.launchers import Launcher, MmcamsRules


def big_missiles(weapon: Weapon) -> Launcher | None:
    """Return the weapon as a launcher if it fires by MMCAMS's rules."""
    return weapon if isinstance(weapon, Launcher) and not weapon.pod else None


def declare(shot: Shot) -> Shot:
    """Commit a shot, and find the target's anti-missile systems that face it."""
    shot.claim()
    face_defences(shot)
    return shot


def face_defences(shot: Shot) -> None:
    target = shot.aim.target
    if target is not None and target.ams and shot.weapon.missile:
        shot.defences = covering(target, shot.aim.bearing_from_target)


def assign_ams(rules: MmcamsRules, shots: list[Shot], standard: bool) -> None:
    if rules.ams_takes_one_flight(standard):
        assign_one_flight_each(shots)


def fire_shot(
    dice: Dice, rules: MmcamsRules, shot: Shot, mines: Minefields | None, standard: bool
) -> None:
    dice.next_flight(shot.label)
    shot.release()
    launcher = big_missiles(shot.weapon)
    if dice.log:
        _announce(dice.log, rules, shot, standard)
    if shot.aim.place is not None and mines is not None:
        _attack_hex(dice, shot, shot.aim.place, mines)
    elif launcher is not None:
        fire_flight(dice, rules, shot, launcher)
    else:
        fire_weapon(dice, shot)
    if shot.aim.attacker is not None:
        shot.aim.attacker.heat_made += shot.heat
    if dice.log:
        _report_cost(dice.log, shot)


def _attack_hex(dice: Dice, shot: Shot, place: Hex, mines: Minefields) -> None:
    """M11: each missile lays mines as strong as its size, and no AMS engages it."""
    for number in range(1, shot.count + 1):
        begin_missile(dice, number)
        shot.launch(1)
        hit = roll_to_hit(dice, shot)
        if not shot.aim.clearing:
            mines.lay(dice, place, hit, shot.weapon.rack)
        elif hit:
            mines.clear(dice, place)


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


def _announce(log: Log, rules: MmcamsRules, shot: Shot, standard: bool) -> None:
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


def _report_cost(log: Log, shot: Shot) -> None:
    magazine = shot.mode.magazine
    uses_ammunition = shot.weapon.per_ton > 0 or shot.weapon.one_shot
    log.add(
        events.SPENT,
        ammunition=f"{count(shot.launched, round_name(shot))} and " if uses_ammunition else "",
        heat=shot.heat,
        left="" if magazine.endless else f"; {magazine.left()} left",
    )
