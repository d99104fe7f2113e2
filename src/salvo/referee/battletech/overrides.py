"""What a game master can change by hand in a BattleTech game."""

from salvo.battletech import events
from salvo.battletech.damage.fate import fate_from_damage
from salvo.battletech.damage.hits import land_in_groups
from salvo.battletech.damage.taking import inward_of, lose_section, take_damage
from salvo.battletech.locations import GAITS, SIDES, Location, Side, facing_table
from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.turn.initiative import moving_order
from salvo.battletech.turn.state import Phase
from salvo.battletech.unit.catalogue import Catalogue
from salvo.battletech.unit.design import NO_SECTION
from salvo.battletech.unit.mech import Fate, Mech
from salvo.battletech.unit.sections import Section, beacon_bit, is_hit
from salvo.core.battle import log_override
from salvo.core.errors import IllegalError, InvalidError
from salvo.core.hexes import COMPASS
from salvo.core.table import TableDice
from salvo.core.words import count, find, squash, within
from salvo.referee.commands import Damage, Heat
from salvo.referee.units import reload
from salvo.referee.values import (
    MOST_VALUE,
    needing_a_map,
    new_number,
    numbered,
    parse_facing,
    set_item,
    set_number,
    set_switch,
    switch,
    unknown_value,
)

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
    sections = {key: s for s in mech.sections for key in (s.layout.location.name, s.layout.name)}
    return find(name.lower().replace("center", "centre"), sections, "location")


def override_mech(
    battle: MechBattle, dice: TableDice, mech: Mech, catalogue: Catalogue, name: str, value: str
) -> str:
    key, _, which = name.partition(".")
    key = squash(key)
    if key in ("ammo", "load") and any(shot.aim.attacker is mech for shot in battle.shots):
        raise IllegalError(f"{mech.name} has fire declared. Resolve that before changing its bins.")
    if key == "destroyed":
        return _set_destroyed(mech, switch(value))
    if key == "load":
        reload(mech, catalogue, [(which or "all", value)])
        return f"{value} rounds in " + (f"bin {which}" if which else "every bin that takes them")
    doomed = fate_from_damage(mech)
    change = _change(battle, dice, mech, key, which, value)
    mech.assess()
    if key in ("conscious", "wounds"):
        mech.awake = mech.conscious
    if key == "prone":
        mech.twist, mech.must_fall = 0 if mech.prone else mech.twist, False
    if fate_from_damage(mech) is not doomed:
        mech.fate = fate_from_damage(mech)
        mech.out = mech.fate is not None
    return change


def _change(
    battle: MechBattle, dice: TableDice, mech: Mech, key: str, which: str, value: str
) -> str:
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
        bin_ = numbered(mech.design.bins, which, "bin")
        if is_hit(mech.sections, bin_):
            raise IllegalError(f"Bin {which} is destroyed. Set its slot to ok first.")
        return set_item(mech.rounds, bin_.number, value, bin_.name, bin_.full)
    if key == "jammed":
        mount = numbered(mech.design.mounts, which, "weapon")
        mech.jammed = mech.jammed & ~mount.bit | (mount.bit if switch(value) else 0)
        return f"{mount.name} jammed: {'yes' if switch(value) else 'no'}"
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
            enemies = [team for team in range(len(battle.sides)) if team != mech.team]
            mech.section(Location.CT).beacons = sum(beacon_bit(team, False) for team in enemies)
        return f"NARC beacon: {'yes' if switch(value) else 'no'}"
    raise unknown_value(key, [*_NUMBERS, *_SWITCHES, *_OTHERS])


def _set_destroyed(mech: Mech, destroyed: bool) -> str:
    cause = fate_from_damage(mech)
    if cause and not destroyed:
        raise IllegalError(f"{mech.name} is destroyed ({cause.value}). Repair that instead.")
    mech.fate, mech.out = (mech.fate or Fate.REMOVED) if destroyed else None, destroyed
    return "taken out of the game" if destroyed else "back in the game"


def _set_layer(dice: TableDice, mech: Mech, section: Section, layer: str, value: str) -> str:
    layout, inward = section.layout, inward_of(mech, section)
    if layer == "rear" and not layout.torso:
        raise InvalidError("Only a torso has rear armour.")
    if inward is not None and inward.layout.arm == layout.index and inward.lost:
        raise IllegalError(f"The {inward.layout.name} is destroyed. Give it structure first.")
    if layer != "structure" and section.lost:
        raise IllegalError(f"The {layout.name} is destroyed. Give it structure first.")
    change = set_number(section, layer, value, f"{layout.name} {layer}")
    if section.structure and section.lost:
        section.hits = 0
        mech.must_fall = mech.must_fall and not layout.leg
    elif not section.structure and not section.lost:
        lose_section(dice, mech, section)
    for index in {layout.index, layout.arm} - {NO_SECTION} if layer == "structure" else ():
        mech.sections[index].felt = mech.sections[index].hits
    return change


def _set_slot(mech: Mech, which: str, value: str) -> str:
    where, _, number = which.partition(".")
    section = section_of(mech, where)
    parts = numbered(section.layout.slots, number, "slot")
    bit = 1 << int(number) - 1
    if not section.layout.hittable & bit or section.lost:
        raise InvalidError(
            f"Slot {number} of the {section.layout.name} holds nothing that can be hit."
        )
    hit = find(value, {"hit": True, "ok": False}, "state of a slot")
    section.hits = section.hits | bit if hit else section.hits & ~bit
    section.felt = section.felt | bit if hit else section.felt & ~bit
    return f"{parts[0].name} in the {section.layout.name} is {'hit' if hit else 'ok'}"


def override_game(battle: MechBattle, name: str, value: str) -> str:
    key, _, which = name.partition(".")
    if squash(key) == "phase":
        if battle.shots:
            raise IllegalError("Fire has been declared. Resolve it before changing the phase.")
        battle.phase = find(value, {phase.value: phase for phase in Phase}, "phase")
        for mech in battle.mechs:
            mech.acted = False
        battle.to_move = moving_order(battle.order, battle.mechs)
        return f"it is the {battle.phase.value} phase"
    if squash(key) == "mines":
        board = needing_a_map(battle.board, "A minefield")
        place = board.find(which)
        assert battle.mines is not None
        strength = new_number(battle.mines.fields.pop(place.index, 0), value, "a minefield")
        if strength:
            battle.mines.fields[place.index] = strength
        return f"the minefield in {board.name(place)} is {strength}"
    raise unknown_value(name, ["turn", "turns", "phase", "mines.0507", "bot.SIDE", "own-dice.SIDE"])


def damage(dice: TableDice, mech: Mech, command: Damage) -> None:
    points = within(command.points, 1, MOST_VALUE, "Damage")
    side = Side.FRONT if command.side is None else find(command.side, SIDES, "side")
    section = None if command.location is None else section_of(mech, command.location)
    where = f" to the {section.layout.name}" if section else ""
    log_override(dice, f"{mech.name} takes {count(points, 'point')}{where}")
    dice.next_step(mech.team)
    dice.record.add(events.DAMAGE_ENTERED, unit=mech.name)
    if section:
        command.only("unit", "points", "location", "side", where="when the location is given")
        take_damage(dice, mech, section, points, side is Side.REAR)
    else:
        group = points if command.group is None else within(command.group, 1, MOST_VALUE, "A group")
        land_in_groups(dice, facing_table(mech.rules.shot_tables, side), mech, False, points, group)


def heat(dice: TableDice, mech: Mech, command: Heat) -> None:
    mech.heat_made += within(command.points, 1, MOST_VALUE, "Heat")
    log_override(dice, f"{mech.name} gains {command.points} heat this turn")
