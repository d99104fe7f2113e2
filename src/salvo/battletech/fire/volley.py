"""Rolls declared shots, each by the rules of its weapon."""

from salvo.battletech.fire.announcing import announce_shot, report_cost
from salvo.battletech.fire.firing import MISSED, Firing, roll_to_hit
from salvo.battletech.fire.shots import Shot
from salvo.battletech.movement.mines import Minefields
from salvo.core.dice import Dice


def fire_shot(
    dice: Dice, in_force: Firing, shot: Shot, mines: Minefields | None, follows: bool
) -> None:
    attacker, target = shot.aim.attacker, shot.aim.target
    if dice.log:
        dice.next_flight(attacker.team, (target or attacker).team, shot.label, follows)
        announce_shot(dice.log, in_force, shot)
    shot.set_aside(-shot.count)
    firing = in_force.rules_for(shot)
    for _attack in range(firing.attacks(shot)):
        if not firing.launch(dice, shot):
            continue
        if target is not None:
            points = firing.fly(dice, shot)
            if points != MISSED:
                firing.land(dice, shot, target, points)
        elif mines is not None:
            attack_hex(dice, shot, mines)
    attacker.heat_made += shot.heat
    attacker.fire_rolled = True
    if dice.log:
        report_cost(dice.log, shot)


def attack_hex(dice: Dice, shot: Shot, mines: Minefields) -> None:
    """M11: each missile lays mines as strong as its size, unless it is sent to clear them."""
    place = shot.aim.place
    assert place is not None
    hit = roll_to_hit(dice, shot)
    if not shot.aim.clearing:
        mines.lay(dice, place, hit, shot.weapon.rack)
    elif hit:
        mines.clear(dice, place)
