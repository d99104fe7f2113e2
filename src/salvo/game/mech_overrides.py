"""What a game master can change by hand in a BattleTech game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from salvo.battletech import events
from salvo.battletech.damage import fate_from_damage, lose_section, take_damage
from salvo.battletech.hits import land_in_groups
from salvo.battletech.loading import load_bins
from salvo.battletech.locations import GAITS, SIDES, Location, Side, facing_table
from salvo.battletech.mech import Fate, Mech
from salvo.battletech.parts import Bin, Section
from salvo.core.errors import IllegalError, InvalidError
from salvo.core.hexes import COMPASS
from salvo.core.table import TableDice
from salvo.core.words import count, find, squash, within
from salvo.game.commands import Damage, Heat
from salvo.game.values import (
    MOST_VALUE,
    new_number,
    numbered,
    parse_facing,
    set_number,
    set_switch,
    switch,
    unknown_value,
)
from salvo.mmcams.battle import Phase

if TYPE_CHECKING:
    from salvo.game.mech_play import MechPlay

_NUMBERS = {
    "heat": "heat",
    "wounds": "wounds",
    "gunnery": "gunnery",
    "piloting": "piloting",
    "hexes": "hexes_moved",
}
_SWITCHES = {name: name for name in ("conscious", "prone", "acted", "spotted")}
_SWITCHES["shutdown"] = "shut_down"
_LAYERS = {"armour": "armour", "armor": "armour", "rear": "rear", "structure": "structure"}
_OTHERS = (
    *("armour.LA", "rear.CT", "structure.LA", "slot.LA.3", "ammo.1", "load.1", "jammed.1"),
    *("hex", "facing", "moved", "beacon", "destroyed", "name", "side"),
)


def section_of(mech: Mech, name: str) -> Section:
    sections = {key: s for s in mech.sections for key in (s.location.name, s.name)}
    return find(name.lower().replace("center", "centre"), sections, "location")


def override_mech(play: MechPlay, dice: TableDice, mech: Mech, name: str, value: str) -> str:
    key, _, which = name.partition(".")
    key = squash(key)
    if key in ("ammo", "load") and any(shot.aim.attacker is mech for shot in play.battle.shots):
        raise IllegalError(f"{mech.name} has fire declared. Resolve that before changing its bins.")
    if key == "destroyed":
        return _set_destroyed(mech, switch(value))
    doomed = fate_from_damage(mech)
    change = _change(play, dice, mech, key, which, value)
    mech.mark_parts()
    mech.assess()
    if key in ("conscious", "wounds"):
        mech.awake = mech.conscious
    if key == "prone":
        mech.twist, mech.must_fall = 0 if mech.prone else mech.twist, False
    if fate_from_damage(mech) is not doomed:
        mech.fate = fate_from_damage(mech)
        mech.out = mech.fate is not None
    return change


def _change(play: MechPlay, dice: TableDice, mech: Mech, key: str, which: str, value: str) -> str:
    if key in _NUMBERS:
        most = len(mech.rules.consciousness) + 1 if key == "wounds" else MOST_VALUE
        return set_number(mech, _NUMBERS[key], value, key, 0, most)
    if key in _SWITCHES:
        return set_switch(mech, _SWITCHES[key], value, key)
    if key in _LAYERS:
        return _set_layer(dice, mech, section_of(mech, which), _LAYERS[key], value)
    if key == "slot":
        return _set_slot(mech, which, value)
    if key == "ammo":
        bin_: Bin = numbered(mech.bins, which, "bin")
        if bin_.hit:
            raise IllegalError(f"Bin {which} is destroyed. Set its slot to ok first.")
        return set_number(bin_, "shots", value, bin_.name, 0, bin_.full)
    if key == "load":
        load_bins(mech, {which or "all": value})
        return f"{value} rounds in " + (f"bin {which}" if which else "every bin that takes them")
    if key == "jammed":
        mount = numbered(mech.mounts, which, "weapon")
        return set_switch(mount, "jammed", value, f"{mount.name} jammed")
    if key == "facing":
        mech.facing = parse_facing(value)
        return f"faces {COMPASS[mech.facing]}"
    if key == "moved":
        mech.gait = find(value, GAITS, "way of moving")
        return f"its move counts as {mech.gait.name.lower()}"
    if key == "beacon":
        for section in mech.sections:
            section.beacons = section.new_beacons = 0
        if switch(value):
            every_side = (1 << len(play.battle.sides)) - 1
            mech.section(Location.CT).beacons = every_side & ~(1 << mech.team)
        return f"NARC beacon: {'yes' if switch(value) else 'no'}"
    raise unknown_value(key, [*_NUMBERS, *_SWITCHES, *_OTHERS])


def _set_destroyed(mech: Mech, destroyed: bool) -> str:
    cause = fate_from_damage(mech)
    if cause and not destroyed:
        raise IllegalError(f"{mech.name} is destroyed ({cause.value}). Repair that instead.")
    mech.fate, mech.out = (mech.fate or Fate.REMOVED) if destroyed else None, destroyed
    return "taken out of the game" if destroyed else "back in the game"


def _set_layer(dice: TableDice, mech: Mech, section: Section, layer: str, value: str) -> str:
    if layer == "rear" and not section.torso:
        raise InvalidError("Only a torso has rear armour.")
    if section.inward is not None and section.inward.arm is section and section.inward.lost:
        raise IllegalError(f"The {section.inward.name} is destroyed. Give it structure first.")
    if layer != "structure" and section.lost:
        raise IllegalError(f"The {section.name} is destroyed. Give it structure first.")
    change = set_number(section, layer, value, f"{section.name} {layer}")
    if section.structure and section.lost:
        section.hits = 0
        mech.must_fall = mech.must_fall and not section.leg
    elif not section.structure and not section.lost:
        lose_section(dice, mech, section)
    for part in (section, section.arm) if layer == "structure" else ():
        if part is not None:
            part.felt = part.hits
    return change


def _set_slot(mech: Mech, which: str, value: str) -> str:
    where, _, number = which.partition(".")
    section = section_of(mech, where)
    parts = numbered(section.slots, number, "slot")
    bit = 1 << int(number) - 1
    if not section.hittable & bit or section.lost:
        raise InvalidError(f"Slot {number} of the {section.name} holds nothing that can be hit.")
    hit = find(value, {"hit": True, "ok": False}, "state of a slot")
    section.hits = section.hits | bit if hit else section.hits & ~bit
    section.felt = section.felt | bit if hit else section.felt & ~bit
    return f"{parts[0].name} in the {section.name} is {'hit' if hit else 'ok'}"


def override_game(play: MechPlay, name: str, value: str) -> str:
    battle = play.battle
    key, _, which = name.partition(".")
    if squash(key) == "phase":
        if battle.shots:
            raise IllegalError("Fire has been declared. Resolve it before changing the phase.")
        battle.phase = find(value, {phase.value: phase for phase in Phase}, "phase")
        battle.next_in_order = 0
        for mech in battle.mechs:
            mech.acted = False
        return f"it is the {battle.phase.value} phase"
    if squash(key) == "mines":
        place = play.board("A minefield").find(which)
        assert battle.mines is not None
        strength = new_number(battle.mines.fields.pop(place.index, 0), value, "a minefield")
        if strength:
            battle.mines.fields[place.index] = strength
        return f"the minefield in {play.hex_name(place)} is {strength}"
    raise unknown_value(name, ["turn", "turns", "phase", "mines.0507", "bot.SIDE"])


def damage(play: MechPlay, dice: TableDice, command: Damage) -> None:
    mech, points = play.unit(command.unit), within(command.points, 1, MOST_VALUE, "Damage")
    side = Side.FRONT if command.side is None else find(command.side, SIDES, "side")
    section = None if command.location is None else section_of(mech, command.location)
    where = f" to the {section.name}" if section else ""
    play.log_override(dice, f"{mech.name} takes {count(points, 'point')}{where}")
    dice.next_flight()
    dice.record.add(events.DAMAGE_ENTERED)
    if section:
        command.only("unit", "points", "location", "side", where="when the location is given")
        take_damage(dice, mech, section, points, side is Side.REAR)
    else:
        group = points if command.group is None else within(command.group, 1, MOST_VALUE, "A group")
        land_in_groups(dice, facing_table(mech.rules.shot_tables, side), mech, False, points, group)


def heat(play: MechPlay, dice: TableDice, command: Heat) -> None:
    mech = play.unit(command.unit)
    mech.heat_made += within(command.points, 1, MOST_VALUE, "Heat")
    play.log_override(dice, f"{mech.name} gains {command.points} heat this turn")
