"""What a hit does to a unit: stopping power, kills and lost limbs."""

from mypy_extensions import i64

from salvo.core.dice import Dice
from salvo.powersuit import events
from salvo.powersuit.rules import HEAD, LIMBS, LOCATION, TORSO, PowersuitRules
from salvo.powersuit.suit import Fate, Kind, Suit


def strike(
    dice: Dice, rules: PowersuitRules, target: Suit | None, kills: i64, source: str, salvo: i64 = 0
) -> None:
    """Land one hit on a random location. With no target it is only reported."""
    limb = dice.look_up(LOCATION, rules.location_die, rules.locations)
    if dice.log:
        where, number = LIMBS[limb], dice.missile
        dice.log.add(
            events.STRUCK, source=source, salvo=salvo, number=number, kills=kills, where=where
        )
    if target is not None:
        take_hit(dice, target, limb, kills)


def take_hit(dice: Dice, suit: Suit, limb: i64, kills: i64) -> None:
    """SP comes off the hit, which then wears it down. What a limb can't take goes to the torso."""
    sp, before = suit.sp[limb], suit.kills[limb]
    if before:
        kills = max(0, kills - sp)
        taken = min(kills, before)
        kills -= taken
        suit.sp[limb], suit.kills[limb] = max(0, sp - suit.rules.armour_wear), before - taken
        if dice.log:
            dice.log.add(
                events.ABSORBED,
                sp=sp,
                sp_after=suit.sp[limb],
                kills=before,
                kills_after=suit.kills[limb],
            )
        if taken == before:
            _lose(dice, suit, limb)
    if kills and limb != TORSO:
        if dice.log:
            dice.log.add(events.PASSED_ON, kills=kills)
        take_hit(dice, suit, TORSO, kills)


def fate_of(suit: Suit) -> Fate | None:
    """Return what on its sheet puts a unit out."""
    if not suit.kills[TORSO]:
        return Fate.TORSO
    return Fate.HEAD if suit.design.kind is not Kind.MECH and not suit.kills[HEAD] else None


def _lose(dice: Dice, suit: Suit, limb: i64) -> None:
    suit.sp[limb] = 0
    if dice.log:
        dice.log.add(events.LIMB_LOST, where=LIMBS[limb])
    if not suit.out and fate_of(suit) is not None:
        suit.out = True
        if dice.log:
            dice.log.add(events.PUT_OUT, unit=suit.name)
