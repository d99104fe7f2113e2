"""What a game master can change by hand in a powersuit game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from salvo.core.errors import IllegalError, InvalidError
from salvo.core.table import TableDice
from salvo.core.words import find, squash, within
from salvo.game.commands import Damage
from salvo.game.values import (
    MOST_VALUE,
    new_number,
    numbered,
    set_number,
    set_switch,
    switch,
    unknown_value,
)
from salvo.powersuit.battle import Zone
from salvo.powersuit.damage import is_wrecked, strike, take_hit
from salvo.powersuit.suit import SKILLS, Limb, Suit

if TYPE_CHECKING:
    from salvo.game.suit_play import SuitPlay

_AMOUNTS = {"actions": 10, "reserved": 10, "borrowed": 10, "smoke": MOST_VALUE, "move": 30}
_SWITCHES = {
    "forcefield": "forcefield",
    "sheltered": "forcefield",
    "graviticpipes": "gravitic_pipes",
}
_OTHERS = ("sp.torso", "kills.torso", "ammo.1", "sheltered", "gravitic-pipes", "out", "hex", "name")


def _limb(suit: Suit, name: str) -> Limb:
    return find(name, {limb.name: limb for limb in suit.limbs}, "location")


def override_suit(play: SuitPlay, suit: Suit, name: str, value: str) -> str:
    key, _, which = name.partition(".")
    key = squash(key)
    if key in _AMOUNTS:
        return set_number(suit, key, value, key, 0, _AMOUNTS[key])
    if key in SKILLS:
        return set_number(suit, key, value, key, 0, 100)
    if key in _SWITCHES:
        return set_switch(suit, _SWITCHES[key], value, name)
    if key == "ammo":
        mount = numbered(suit.mounts, which, "weapon")
        if not mount.weapon.load:
            raise InvalidError(f"{mount.weapon.name} needs no ammunition.")
        return set_number(mount, "left", value, f"{mount.weapon.name} rounds", 0, mount.weapon.load)
    if key in ("sp", "kills"):
        wrecked, limb = is_wrecked(suit), _limb(suit, which)
        change = set_number(limb, key, value, f"{limb.name} {key}")
        if is_wrecked(suit) != wrecked:
            _set_out(play, suit, not wrecked)
        return change
    if key in ("out", "destroyed"):
        if is_wrecked(suit) and not switch(value):
            raise IllegalError(
                f"{suit.name} has lost its torso or head. Give that some kills instead."
            )
        _set_out(play, suit, switch(value))
        return "taken out of the game" if suit.out else "back in the game"
    raise unknown_value(name, [*_AMOUNTS, *SKILLS, *_OTHERS, "side"])


def _set_out(play: SuitPlay, suit: Suit, out: bool) -> None:
    suit.out = out
    if not out and suit not in play.battle.order:
        play.battle.order.append(suit)


def override_game(play: SuitPlay, name: str, value: str) -> str:
    battle = play.battle
    key, _, which = name.partition(".")
    if squash(key) == "zone":
        place = play.board("A zone").find(which)
        kills = new_number(sum(z.kills for z in battle.zones if z.place is place), value, "a zone")
        battle.zones = [zone for zone in battle.zones if zone.place is not place]
        if kills:
            battle.zones.append(Zone(place, kills))
        return f"the Detonation Zone in {play.hex_name(place)} is {kills}k"
    if squash(key) == "forcefield":
        place = play.board("A forcefield").find(which)
        others = [other for other in battle.forcefields if other is not place]
        battle.forcefields = [*others, place] if switch(value) else others
        return f"{play.hex_name(place)} has {'a' if switch(value) else 'no'} forcefield"
    raise unknown_value(name, ["turn", "turns", "zone.0507", "forcefield.0507", "bot.SIDE"])


def damage(play: SuitPlay, dice: TableDice, command: Damage) -> None:
    command.only("unit", "points", "location", where="in the powersuit game")
    suit, kills = play.unit(command.unit), within(command.points, 1, MOST_VALUE, "Damage")
    limb = None if command.location is None else _limb(suit, command.location)
    play.log_override(
        dice, f"{suit.name} takes {kills}k" + (f" to the {limb.name}" if limb else "")
    )
    dice.next_flight()
    if limb:
        take_hit(dice, suit, suit.limbs.index(limb), kills)
    else:
        strike(dice, suit.rules, suit, kills, "The hit")
    play.battle.judge(dice)
