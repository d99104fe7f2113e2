"""What ends a mech, and what wounds its pilot."""

from typing import Final

from mypy_extensions import i64

from salvo.battletech import events, rolls
from salvo.battletech.locations import Location
from salvo.battletech.unit.mech import Fate, Mech
from salvo.battletech.unit.parts import Role
from salvo.core.dice import Dice

ENGINE_HITS_TO_DESTROY: Final[i64] = 3


def marked(mech: Mech, role: Role) -> i64:
    """Count the slots of one role that have been hit or lost, this phase included."""
    hits: i64 = 0
    for section in mech.sections:
        hits += section.layout.count(role, section.hits)
    return hits


def fate_from_damage(mech: Mech) -> Fate | None:
    """Return what on its sheet says that a mech is destroyed, however it came to be there."""
    signs = [
        (Fate.CENTRE_TORSO, mech.section(Location.CT).lost),
        (Fate.HEAD, mech.section(Location.HD).lost),
        (Fate.ENGINE, marked(mech, Role.ENGINE) >= ENGINE_HITS_TO_DESTROY),
        (Fate.COCKPIT, marked(mech, Role.COCKPIT) > 0),
        (Fate.PILOT, mech.wounds > len(mech.rules.consciousness)),
    ]
    return next((fate for fate, shown in signs if shown), None)


def destroy(dice: Dice, mech: Mech, fate: Fate) -> None:
    if mech.fate is None:
        mech.fate = fate
        if dice.log:
            dice.log.add(events.DESTROYED, unit=mech.name, fate=fate.value)


def wound(dice: Dice, mech: Mech, wounds: i64) -> None:
    needs = mech.rules.consciousness
    for _ in range(wounds):
        if mech.wounds > len(needs):
            return
        mech.wounds += 1
        if dice.log:
            dice.log.add(events.WOUNDED, wounds=mech.wounds)
        if mech.wounds > len(needs):
            mech.conscious = False
            destroy(dice, mech, Fate.PILOT)
        elif mech.conscious and mech.fate is None:
            needed = needs[mech.wounds - 1]
            mech.conscious = dice.reaches(rolls.CONSCIOUSNESS, needed)
            mech.knocked_out_this_turn = not mech.conscious
            if dice.log:
                result = events.STAYED_AWAKE if mech.conscious else events.KNOCKED_OUT
                dice.log.add(result, unit=mech.name, needed=needed)


def try_to_wake(dice: Dice, mech: Mech) -> None:
    """A pilot who was knocked out on an earlier turn rolls to come round."""
    if mech.conscious or mech.knocked_out_this_turn or mech.fate is not None:
        return
    needs = mech.rules.consciousness
    needed = needs[min(mech.wounds, len(needs)) - 1] if mech.wounds and needs else 0
    mech.conscious = mech.awake = dice.reaches(rolls.CONSCIOUSNESS, needed)
    if dice.log:
        dice.log.add(events.WOKE, unit=mech.name, needed=needed, passed=mech.conscious)
