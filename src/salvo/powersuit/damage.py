"""What a hit does to a unit: stopping power, kills and lost limbs."""

from mypy_extensions import i64

from salvo.core.dice import Dice
from salvo.powersuit import events
from salvo.powersuit.rules import HEAD, LIMBS, LOCATION, TORSO, PowersuitRules
from salvo.powersuit.suit import Fate, Kind, Limb, Suit


def roll_location(dice: Dice, rules: PowersuitRules) -> i64:
    return rules.locations[dice.roll(LOCATION, rules.location_die) - 1]


def strike(dice: Dice, rules: PowersuitRules, target: Suit | None, kills: i64, what: str) -> None:
    """Land one hit on a random location. With no target it is only reported."""
    location = roll_location(dice, rules)
    if dice.log:
        dice.log.add(events.STRUCK, what=what, kills=kills, where=LIMBS[location])
    if target is not None:
        take_hit(dice, target, location, kills)


def absorb(limb: Limb, kills: i64, wear: i64) -> i64:
    """SP comes off the hit, which then wears it down. Return what the limb couldn't take."""
    through = max(0, kills - limb.sp)
    limb.sp = max(0, limb.sp - wear)
    taken = min(through, limb.kills)
    limb.kills -= taken
    return through - taken


def take_hit(dice: Dice, suit: Suit, location: i64, kills: i64) -> None:
    limb = suit.limbs[location]
    if limb.kills:
        sp, before = limb.sp, limb.kills
        kills = absorb(limb, kills, suit.rules.armour_wear)
        if dice.log:
            dice.log.add(
                events.ABSORBED, sp=sp, sp_after=limb.sp, kills=before, kills_after=limb.kills
            )
        if not limb.kills:
            _lose(dice, suit, limb)
    if kills and location != TORSO:
        if dice.log:
            dice.log.add(events.PASSED_ON, kills=kills)
        take_hit(dice, suit, TORSO, kills)


def is_wrecked(suit: Suit) -> bool:
    beheaded = suit.kind is not Kind.MECH and not suit.limbs[HEAD].kills
    return beheaded or not suit.limbs[TORSO].kills


def fate_of(suit: Suit) -> Fate | None:
    if not is_wrecked(suit):
        return None
    return Fate.HEAD if suit.limbs[TORSO].kills else Fate.TORSO


def _lose(dice: Dice, suit: Suit, limb: Limb) -> None:
    limb.sp = 0
    if dice.log:
        dice.log.add(events.LIMB_LOST, where=limb.name)
    if not suit.out and is_wrecked(suit):
        suit.out = True
        if dice.log:
            dice.log.add(events.PUT_OUT, unit=suit.name)
