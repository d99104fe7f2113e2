"""Logs a shot: its target, its to-hit number, its help and its cost."""

from salvo.battletech import events
from salvo.battletech.fire.aim import Aim, Working, needed_to_hit
from salvo.battletech.fire.antimissile import covering, engaging, is_defended, switched_on
from salvo.battletech.fire.firing import Firing
from salvo.battletech.fire.shots import Guidance, Shot, is_guided
from salvo.battletech.locations import Side
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.weapons import Round
from salvo.core.board import Board
from salvo.core.dice import NOBODY
from salvo.core.log import Log
from salvo.core.wording import worded
from salvo.core.words import Json


def shot_facts(shot: Shot) -> Json:
    weapon, attacker = shot.weapon, shot.aim.attacker
    on_paper = attacker.design.on_paper
    modifiers: Working = []
    needed_to_hit(shot.aim, shot.mount, shot.mode, modifiers)
    return {
        "unit": None if on_paper else attacker.name,
        "weapon": weapon.title,
        "mounted": None if on_paper else attacker.design.layouts[shot.mount.section].name,
        "number": shot.count if weapon.by_tube or shot.count > 1 else None,
        "noun": "try" if weapon.by_tube and weapon.streak else round_name(shot),
        "rounds": shot.mode.name
        if weapon.mode or shot.mode.magazine.kind is Round.THUNDER
        else None,
        "needed": shot.needed,
        "modifiers": [list(modifier) for modifier in modifiers],
    }


def describe(shot: Shot) -> str:
    """Return `LRM-20/3 (left torso): 2 missiles`."""
    return worded(events.FLIGHT, shot_facts(shot))


def round_name(shot: Shot) -> str:
    return "missile" if shot.weapon.by_tube else "shot"


def target_name(aim: Aim, board: Board | None) -> str:
    if aim.target is not None:
        return aim.target.name
    return board.name(aim.place) if board is not None and aim.place is not None else "a hex"


def announce_aim(log: Log, shots: list[Shot], mechs: list[Mech], board: Board | None) -> None:
    """Introduce the shots of one aim."""
    aim, guides = shots[0].aim, set[str]()
    spotter = "a spotter" if aim.spotter == NOBODY else mechs[aim.spotter].name
    for shot in shots if aim.indirect else []:
        guides.add(spotter if aim.needs_spotter(shot.mode) else "the beacon")
    log.add(
        events.TOOK_AIM,
        unit=aim.attacker.name,
        target=target_name(aim, board),
        distance=aim.distance,
        side=aim.side.name.lower() if aim.target and aim.side is not Side.FRONT else None,
        twist=("right" if aim.twist > 0 else "left") if aim.twist else None,
        guide=" and ".join(sorted(guides)) or None,
    )


def announce_shot(log: Log, firing: Firing, shot: Shot) -> None:
    log.add(events.DECLARED, **shot_facts(shot))
    if is_guided(shot.guidance):
        log.add(events.GUIDED, system=shot.guidance.value, bonus=shot.bonus)
    elif shot.guidance is not Guidance.NONE:
        log.add(events.UNGUIDED, reason=shot.guidance.value)
    firing.explain(log, shot)
    target, bearing = shot.aim.target, shot.aim.bearing_from_target
    if target is None or shot.defences is None or engaging(shot) is not None:
        return
    if is_defended(target, bearing):
        log.add(events.AMS_IDLE, reason="it takes one flight a turn", ruling=firing.ams_ruling)
    elif covering(target, bearing):
        log.add(events.AMS_IDLE, reason="it has no ammunition", ruling="")
    else:
        reason = "the attack is outside its arc" if switched_on(target) else "it is off"
        log.add(events.AMS_IDLE, reason=reason, ruling="")


def report_cost(log: Log, shot: Shot) -> None:
    magazine = shot.mode.magazine
    log.add(
        events.SPENT,
        rounds=shot.launched,
        noun=round_name(shot) if shot.weapon.per_ton > 0 or shot.weapon.one_shot else None,
        heat=shot.heat,
        counted=not magazine.endless,
        left=None if magazine.endless else shot.aim.attacker.left(magazine),
    )
