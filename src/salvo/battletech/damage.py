"""What a hit does: armour, structure, critical hits, explosions and the pilot."""

from typing import Final

from mypy_extensions import i64

from salvo.battletech import events, rolls
from salvo.battletech.locations import Location
from salvo.battletech.mech import Fate, Mech
from salvo.battletech.parts import WRECKED, Bin, Part, Role, Section
from salvo.core.dice import D6, TWO_D6, Dice
from salvo.core.words import count

ENGINE_HITS_TO_DESTROY: Final[i64] = 3
EXPLOSION_WOUNDS: Final[i64] = 2
PILOTING_DAMAGE: Final[i64] = 20  # this much in a phase calls for a piloting roll
CASE_II_CANCELS_ON: Final[i64] = 8

_CRITICAL_RESULTS: Final = ["none", "one critical hit", "two critical hits", "three critical hits"]


def take_damage(
    dice: Dice, mech: Mech, struck: Section, points: i64, rear: bool, through_armour: bool = False
) -> None:
    """Apply one hit: armour, then structure, then inward."""
    if struck.location is Location.HD and not struck.lost:
        wound(dice, mech, 1)
    section: Section | None = struck
    while section is not None:
        if not section.lost:
            points = _take_armour(dice, mech, section, points, rear)
            if points:
                points = _take_structure(dice, mech, section, points, False)
            if through_armour and not section.lost:
                roll_criticals(dice, mech, section, " through armour")
            through_armour = False
        if not points:
            return
        section = _pass_inward(dice, section, points)


def _pass_inward(dice: Dice, section: Section, points: i64) -> Section | None:
    inward = section.inward
    if dice.log and inward:
        passes = "1 point passes" if points == 1 else f"{points} points pass"
        dice.log.add(events.TRANSFERRED, points=passes, where=inward.name)
    return inward


def _take_armour(dice: Dice, mech: Mech, section: Section, points: i64, rear: bool) -> i64:
    """Return the points that the armour couldn't stop."""
    rear = rear and section.torso
    before = section.rear if rear else section.armour
    stopped = min(before, points)
    mech.phase_damage += stopped
    if rear:
        section.rear -= stopped
    else:
        section.armour -= stopped
    if dice.log and stopped:
        layer = "Rear armour" if rear else "Armour"
        dice.log.add(events.ARMOUR_LOST, layer=layer, before=before, after=before - stopped)
    return points - stopped


def _take_structure(dice: Dice, mech: Mech, section: Section, points: i64, blast: bool) -> i64:
    """Return the points that are left once the section is gone."""
    before = section.structure
    taken = min(before, points)
    section.structure -= taken
    mech.phase_damage += taken
    if dice.log:
        dice.log.add(events.STRUCTURE_LOST, before=before, after=section.structure)
    # In a section that is gone anyway, a critical hit matters only if it sets something off.
    if section.structure or _could_explode(section):
        roll_criticals(dice, mech, section, "", blast and section.case_ii)
    if not section.structure and not section.lost:
        lose_section(dice, mech, section, blast)
    return points - taken


def _could_explode(section: Section) -> bool:
    if section.inward is None:
        return False
    for parts in section.slots:
        for part in parts:
            if part.blast():
                return True
    return False


def lose_section(dice: Dice, mech: Mech, section: Section, blast: bool = False) -> None:
    _wreck(mech, section)
    if dice.log:
        dice.log.add(events.SECTION_LOST, where=section.name)
    arm = section.arm
    if arm is not None and not arm.lost:
        _wreck(mech, arm)
        if dice.log:
            dice.log.add(events.ARM_LOST, where=arm.name)
    if section.location is Location.HD:
        destroy(dice, mech, Fate.EXPLOSION if blast else Fate.HEAD)
    elif section.location is Location.CT:
        destroy(dice, mech, Fate.EXPLOSION if blast else Fate.CENTRE_TORSO)
    elif section.torso and marked(mech, Role.ENGINE) >= ENGINE_HITS_TO_DESTROY:
        destroy(dice, mech, Fate.EXPLOSION if blast else Fate.ENGINE)


def _wreck(mech: Mech, section: Section) -> None:
    section.armour = section.rear = section.structure = 0
    section.hits = WRECKED
    for parts in section.slots:
        for part in parts:
            part.hit = True
    mech.shaken = True
    mech.must_fall = mech.must_fall or section.leg


def marked(mech: Mech, role: Role) -> i64:
    """Count the slots of one role that have been hit or lost, this phase included."""
    hits: i64 = 0
    for section in mech.sections:
        hits += section.count(role, section.hits)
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
    if mech.destroy(fate) and dice.log:
        dice.log.add(events.DESTROYED, unit=mech.name, fate=fate.value)


def roll_criticals(
    dice: Dice, mech: Mech, section: Section, why: str, vented: bool = False
) -> None:
    roll = dice.roll(rolls.CRITICAL, TWO_D6)
    hits = 0 if roll < 8 else (roll - 6) // 2
    blown_off = hits == 3 and not section.torso
    if dice.log:
        result = f"the {section.name} is blown off" if blown_off else _CRITICAL_RESULTS[hits]
        dice.log.add(events.CRITICAL_ROLLED, why=why, result=result)
    for _ in range(1 if blown_off else hits):
        if section.lost or (vented and _case_ii_cancels(dice)):
            continue
        if blown_off:
            lose_section(dice, mech, section)
        else:
            _critical_hit(dice, mech, section)


def _case_ii_cancels(dice: Dice) -> bool:
    cancelled = dice.reaches(rolls.CASE, CASE_II_CANCELS_ON)
    if dice.log:
        dice.log.add(events.CRITICAL_CANCELLED if cancelled else events.CRITICAL_STANDS)
    return cancelled


def _critical_hit(dice: Dice, mech: Mech, section: Section) -> None:
    while not section.hittable & ~section.hits:
        if dice.log:
            dice.log.add(events.CRITICAL_PASSED, where=section.name)
        if section.inward is None or not section.structure:
            return
        section = section.inward
    open_slots = section.hittable & ~section.hits
    die = rolls.D12 if section.hittable >> 6 else D6
    slot = dice.roll(rolls.SLOT, die) - 1
    while not (open_slots >> slot) & 1:
        slot = dice.roll(rolls.SLOT, die) - 1
    if dice.log:
        names = " and ".join([part.name for part in section.slots[slot]])
        dice.log.add(events.CRITICAL_HIT, part=names, where=section.name, slot=slot + 1)
    hit_slot(dice, mech, section, slot)


def hit_slot(dice: Dice, mech: Mech, section: Section, slot: i64) -> None:
    section.hits |= 1 << slot
    mech.shaken = True
    for part in section.slots[slot]:
        role = part.role
        if part.blast():
            _explode(dice, mech, section, part)
        elif isinstance(part, Bin) and not part.shots and dice.log:
            dice.log.add(events.BIN_EMPTY)
        part.hit = True
        if role is Role.COCKPIT:
            destroy(dice, mech, Fate.COCKPIT)
        elif role is Role.ENGINE and marked(mech, role) >= ENGINE_HITS_TO_DESTROY:
            destroy(dice, mech, Fate.ENGINE)
        elif role is Role.GYRO:
            # A heavy-duty gyro takes its first hit with no roll.
            to_spare = mech.gyro_hits_to_destroy - marked(mech, role)
            mech.must_fall = mech.must_fall or to_spare <= 0
            if to_spare == 1:
                mech.piloting_rolls.append(part.name)
        elif role is Role.HIP or role is Role.LEG_ACTUATOR or role is Role.FOOT:
            mech.piloting_rolls.append(part.name)


def explode_bin(dice: Dice, mech: Mech, bin_: Bin) -> None:
    section = mech.section(bin_.location)
    for slot in range(i64(len(section.slots))):
        if bin_ in section.slots[slot]:
            hit_slot(dice, mech, section, slot)


def _explode(dice: Dice, mech: Mech, start: Section, part: Part) -> None:
    """An explosion starts on the structure and moves inward on structure, until CASE stops it."""
    points = part.blast()
    part.hit = True
    if dice.log:
        each = f" ({part.shots} x {part.weapon.blast})" if isinstance(part, Bin) else ""
        dice.log.add(events.EXPLODED, part=part.name, points=count(points, "point"), working=each)
    section: Section | None = start
    while section is not None and points:
        if section.case_ii:
            _vent(dice, mech, section, points)
            break
        if section.structure:
            points = _take_structure(dice, mech, section, points, True)
        elif not section.lost:
            lose_section(dice, mech, section, True)
        if points and section.case:
            if dice.log:
                dice.log.add(events.VENTED, case="CASE", points=count(points, "point"))
            break
        if points:
            section = _pass_inward(dice, section, points)
    wound(dice, mech, EXPLOSION_WOUNDS)


def _vent(dice: Dice, mech: Mech, section: Section, points: i64) -> None:
    """CASE II: one point to the structure, and the rest to the armour behind it."""
    outward = points - 1 if section.torso else min(points - 1, (section.full_armour + 1) // 2)
    lost = points - 1 - outward + _take_armour(dice, mech, section, outward, True)
    if dice.log and lost:
        dice.log.add(events.VENTED, case="CASE II", points=count(lost, "point"))
    if section.structure:
        _take_structure(dice, mech, section, 1, True)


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
                dice.log.add(result, needed=needed)
