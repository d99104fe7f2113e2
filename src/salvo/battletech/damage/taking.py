"""What a hit does: armour, structure, critical hits and explosions."""

from typing import Final

from mypy_extensions import i64

from salvo.battletech import events, rolls
from salvo.battletech.damage.fate import ENGINE_HITS_TO_DESTROY, destroy, marked, wound
from salvo.battletech.locations import Location
from salvo.battletech.unit.design import NO_SECTION
from salvo.battletech.unit.mech import Fate, Mech
from salvo.battletech.unit.parts import Bin, Part, Role
from salvo.battletech.unit.sections import LOST, WRECKED, Section
from salvo.core.dice import TWO_D6, Dice

EXPLOSION_WOUNDS: Final[i64] = 2
CASE_II_CANCELS_ON: Final[i64] = 8

# By 2d6. In a head or a limb, three blow it off.
_CRITICAL_HITS: Final = [0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3]


def take_damage(
    dice: Dice, mech: Mech, struck: Section, points: i64, rear: bool, through_armour: bool = False
) -> None:
    """Apply one hit: armour, then structure, then inward."""
    head = struck.layout.location is Location.HD and not struck.lost
    if mech.design.on_paper:
        mech.phase_damage += points
        mech.wounds += 1 if head else 0
        return
    if head:
        wound(dice, mech, 1)
    section: Section | None = struck
    while section is not None:
        if not section.lost:
            stopped = _take_armour(dice, section, points, rear)
            mech.phase_damage += stopped
            points -= stopped
            if points:
                points = _take_structure(dice, mech, section, points, False)
            if through_armour and not section.lost:
                roll_criticals(dice, mech, section, True, False)
        if not points:
            return
        # A critical through armour goes inward only from what was gone when the phase began.
        through_armour = through_armour and section.felt & LOST != 0
        section = _pass_inward(dice, mech, section, points)


def inward_of(mech: Mech, section: Section) -> Section | None:
    index = section.layout.inward
    return None if index == NO_SECTION else mech.sections[index]


def _pass_inward(dice: Dice, mech: Mech, section: Section, points: i64) -> Section | None:
    inward = inward_of(mech, section)
    if dice.log and inward:
        where = inward.layout.name
        dice.log.add(events.TRANSFERRED, points=points, several=points > 1, where=where)
    return inward


def _take_armour(dice: Dice, section: Section, points: i64, rear: bool) -> i64:
    """Return the points that the armour stops."""
    rear = rear and section.layout.torso
    before = section.rear if rear else section.armour
    stopped = min(before, points)
    if rear:
        section.rear -= stopped
    else:
        section.armour -= stopped
    if dice.log and stopped:
        dice.log.add(events.ARMOUR_LOST, rear=rear, before=before, after=before - stopped)
    return stopped


def _take_structure(dice: Dice, mech: Mech, section: Section, points: i64, blast: bool) -> i64:
    """Return the points that are left once the section is gone."""
    before = section.structure
    taken = min(before, points)
    section.structure -= taken
    mech.phase_damage += taken
    if dice.log:
        where = section.layout.name
        dice.log.add(events.STRUCTURE_LOST, where=where, before=before, after=section.structure)
    # In a section that is gone anyway, a critical hit matters only if it sets something off.
    if section.structure or _could_explode(mech, section):
        roll_criticals(dice, mech, section, False, blast and section.layout.case_ii)
    if not section.structure and not section.lost:
        lose_section(dice, mech, section, blast)
    return points - taken


def _could_explode(mech: Mech, section: Section) -> bool:
    if section.layout.inward != NO_SECTION:
        for parts in section.layout.slots:
            for part in parts:
                if mech.blast(part):
                    return True
    return False


def lose_section(dice: Dice, mech: Mech, section: Section, blast: bool = False) -> None:
    layout = section.layout
    _wreck(mech, section)
    if dice.log:
        dice.log.add(events.SECTION_LOST, where=layout.name)
    if layout.arm != NO_SECTION and not mech.sections[layout.arm].lost:
        _wreck(mech, mech.sections[layout.arm])
        if dice.log:
            dice.log.add(events.ARM_LOST, where=mech.sections[layout.arm].layout.name)
    if layout.location is Location.HD:
        destroy(dice, mech, Fate.EXPLOSION if blast else Fate.HEAD)
    elif layout.location is Location.CT:
        destroy(dice, mech, Fate.EXPLOSION if blast else Fate.CENTRE_TORSO)
    elif layout.torso and marked(mech, Role.ENGINE) >= ENGINE_HITS_TO_DESTROY:
        destroy(dice, mech, Fate.EXPLOSION if blast else Fate.ENGINE)


def _wreck(mech: Mech, section: Section) -> None:
    section.armour = section.rear = section.structure = 0
    section.hits = WRECKED
    mech.shaken = True
    mech.must_fall = mech.must_fall or section.layout.leg


def roll_criticals(
    dice: Dice, mech: Mech, section: Section, through_armour: bool, vented: bool
) -> None:
    hits = dice.look_up(rolls.CRITICAL, TWO_D6, _CRITICAL_HITS)
    blown_off = hits == 3 and not section.layout.torso
    if dice.log:
        dice.log.add(
            events.BLOWN_OFF if blown_off else events.CRITICAL_ROLLED,
            unit=mech.name,
            where=section.layout.name,
            through_armour=through_armour,
            hits=0 if blown_off else hits,
        )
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
    """It passes inward only from a location that had nothing left to hit when the phase began."""
    while not section.layout.hittable & ~section.hits:
        if dice.log:
            dice.log.add(events.CRITICAL_PASSED, where=section.layout.name)
        inward = inward_of(mech, section)
        if inward is None or not section.structure or section.layout.hittable & ~section.felt:
            return
        section = inward
    layout = section.layout
    slot = dice.pick(rolls.HALF, rolls.SLOT, layout.hittable & ~section.hits)
    if dice.log:
        names = [part.name for part in layout.slots[slot]]
        dice.log.add(
            events.CRITICAL_HIT, unit=mech.name, parts=names, where=layout.name, slot=slot + 1
        )
    hit_slot(dice, mech, section, slot)


def hit_slot(dice: Dice, mech: Mech, section: Section, slot: i64) -> None:
    parts = section.layout.slots[slot]
    blasts = [mech.blast(part) for part in parts]
    section.hits |= 1 << slot
    mech.shaken = True
    for index, part in enumerate(parts):
        role = part.role
        if blasts[index]:
            _explode(dice, mech, section, part, blasts[index])
        elif isinstance(part, Bin) and not mech.rounds[part.number] and dice.log:
            dice.log.add(events.BIN_EMPTY)
        if role is Role.COCKPIT:
            destroy(dice, mech, Fate.COCKPIT)
        elif role is Role.ENGINE and marked(mech, role) >= ENGINE_HITS_TO_DESTROY:
            destroy(dice, mech, Fate.ENGINE)
        elif role is Role.GYRO:
            # A heavy-duty gyro takes its first hit with no roll.
            to_spare = mech.design.gyro_hits_to_destroy - marked(mech, role)
            mech.must_fall = mech.must_fall or to_spare <= 0
            if to_spare == 1:
                mech.piloting_rolls.append(part.name)
        elif role is Role.HIP or role is Role.LEG_ACTUATOR or role is Role.FOOT:
            mech.piloting_rolls.append(part.name)


def explode_bin(dice: Dice, mech: Mech, bin_: Bin) -> None:
    hit_slot(dice, mech, mech.sections[bin_.section], int(bin_.slots).bit_length() - 1)


def _explode(dice: Dice, mech: Mech, start: Section, part: Part, points: i64) -> None:
    """An explosion starts on the structure and moves inward on structure, until CASE stops it."""
    if dice.log:
        rounds = mech.rounds[part.number] if isinstance(part, Bin) else i64(0)
        each = points // rounds if rounds else points
        dice.log.add(events.EXPLODED, part=part.name, points=points, rounds=rounds, each=each)
    section: Section | None = start
    while section is not None and points:
        if section.layout.case_ii:
            _vent(dice, mech, section, points)
            break
        if section.structure:
            points = _take_structure(dice, mech, section, points, True)
        elif not section.lost:
            lose_section(dice, mech, section, True)
        if points and section.layout.case:
            if dice.log:
                dice.log.add(events.VENTED, case="CASE", points=points)
            break
        if points:
            section = _pass_inward(dice, mech, section, points)
    wound(dice, mech, EXPLOSION_WOUNDS)


def _vent(dice: Dice, mech: Mech, section: Section, points: i64) -> None:
    """CASE II: one point to the structure, and the rest to the armour behind it."""
    layout = section.layout
    outward = points - 1 if layout.torso else min(points - 1, (layout.armour + 1) // 2)
    lost = points - 1 - _take_armour(dice, section, outward, True)
    if dice.log and lost:
        dice.log.add(events.VENTED, case="CASE II", points=lost)
    if section.structure:
        _take_structure(dice, mech, section, 1, True)
