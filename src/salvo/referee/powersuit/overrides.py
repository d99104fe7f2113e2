"""What a game master can change by hand in a powersuit game."""

from salvo.core.battle import log_override
from salvo.core.errors import IllegalError, InvalidError
from salvo.core.table import TableDice
from salvo.core.words import find, squash, within
from salvo.powersuit.battle import SuitBattle
from salvo.powersuit.damage import fate_of, strike, take_hit
from salvo.powersuit.rules import LIMBS
from salvo.powersuit.state import Zone
from salvo.powersuit.suit import SKILLS, Suit
from salvo.referee.commands import Damage
from salvo.referee.values import (
    MOST_VALUE,
    needing_a_map,
    new_number,
    numbered,
    set_item,
    set_number,
    set_switch,
    switch,
    unknown_value,
)

_AMOUNTS = {"actions": 10, "reserved": 10, "borrowed": 10, "smoke": MOST_VALUE, "move": 30}
_SWITCHES = {
    "forcefield": "forcefield",
    "sheltered": "forcefield",
    "graviticpipes": "gravitic_pipes",
}
_OTHERS = ("sp.torso", "kills.torso", "ammo.1", "sheltered", "gravitic-pipes", "out", "hex", "name")


def _limb(name: str) -> int:
    return find(name, {limb: index for index, limb in enumerate(LIMBS)}, "location")


def override_suit(battle: SuitBattle, suit: Suit, name: str, value: str) -> str:
    key, _, which = name.partition(".")
    key = squash(key)
    if key in _AMOUNTS:
        return set_number(suit, key, value, key, 0, _AMOUNTS[key])
    if key in SKILLS:
        return set_number(suit, key, value, key, 0, 100)
    if key in _SWITCHES:
        return set_switch(suit, _SWITCHES[key], value, name)
    if key == "ammo":
        mount = numbered(suit.design.mounts, which, "weapon")
        if not mount.weapon.load:
            raise InvalidError(f"{mount.weapon.name} needs no ammunition.")
        return set_item(
            suit.rounds, mount.number - 1, value, f"{mount.weapon.name} rounds", mount.weapon.load
        )
    if key in ("sp", "kills"):
        wrecked, limb = fate_of(suit) is not None, _limb(which)
        change = set_item(getattr(suit, key), limb, value, f"{LIMBS[limb]} {key}")
        if (fate_of(suit) is not None) != wrecked:
            _set_out(battle, suit, not wrecked)
        return change
    if key in ("out", "destroyed"):
        if fate_of(suit) and not switch(value):
            raise IllegalError(
                f"{suit.name} has lost its torso or head. Give that some kills instead."
            )
        _set_out(battle, suit, switch(value))
        return "taken out of the game" if suit.out else "back in the game"
    raise unknown_value(name, [*_AMOUNTS, *SKILLS, *_OTHERS, "side"])


def _set_out(battle: SuitBattle, suit: Suit, out: bool) -> None:
    suit.out = out
    if not out and suit.number not in battle.order:
        battle.order.append(suit.number)


def override_game(battle: SuitBattle, name: str, value: str) -> str:
    key, _, which = name.partition(".")
    if squash(key) == "zone":
        board = needing_a_map(battle.board, "A zone")
        place = board.find(which)
        kills = new_number(sum(z.kills for z in battle.zones if z.place is place), value, "a zone")
        battle.zones = [zone for zone in battle.zones if zone.place is not place]
        if kills:
            battle.zones.append(Zone(place, kills))
        return f"the Detonation Zone in {board.name(place)} is {kills}k"
    if squash(key) == "forcefield":
        board = needing_a_map(battle.board, "A forcefield")
        place = board.find(which)
        others = [other for other in battle.forcefields if other is not place]
        battle.forcefields = [*others, place] if switch(value) else others
        return f"{board.name(place)} has {'a' if switch(value) else 'no'} forcefield"
    raise unknown_value(
        name, ["turn", "turns", "zone.0507", "forcefield.0507", "bot.SIDE", "own-dice.SIDE"]
    )


def damage(battle: SuitBattle, dice: TableDice, suit: Suit, command: Damage) -> None:
    command.only("unit", "points", "location", where="in the powersuit game")
    kills = within(command.points, 1, MOST_VALUE, "Damage")
    limb = None if command.location is None else _limb(command.location)
    log_override(
        dice, f"{suit.name} takes {kills}k" + ("" if limb is None else f" to the {LIMBS[limb]}")
    )
    dice.next_step(suit.team)
    if limb is not None:
        take_hit(dice, suit, limb, kills)
    else:
        strike(dice, suit.rules, suit, kills, "hit")
    battle.judge(dice)
