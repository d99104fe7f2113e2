"""Rolls a list of declared shots, each by the rules of its weapon."""

from salvo.battletech.antimissile import assign_one_flight_each, covering
from salvo.battletech.mines import Minefields
from salvo.battletech.shots import Shot
from salvo.battletech.standard_fire import fire_weapon, roll_to_hit
from salvo.core.dice import Dice
from salvo.core.hexes import Hex
from salvo.mmcams.flight import begin_missile, fire_flight
from salvo.mmcams.launchers import MmcamsRules, big_missiles
from salvo.mmcams.wording import announce_shot, report_cost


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
        announce_shot(dice.log, rules, shot, standard)
    if shot.aim.place is not None and mines is not None:
        _attack_hex(dice, shot, shot.aim.place, mines)
    elif launcher is not None:
        fire_flight(dice, rules, shot, launcher)
    else:
        fire_weapon(dice, shot)
    if shot.aim.attacker is not None:
        shot.aim.attacker.heat_made += shot.heat
    if dice.log:
        report_cost(dice.log, shot)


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
