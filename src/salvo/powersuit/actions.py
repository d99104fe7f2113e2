"""Actions: spending them, reserving them, and borrowing them to defend."""

from mypy_extensions import i64

from salvo.core.dice import Dice
from salvo.core.errors import IllegalError
from salvo.core.words import count
from salvo.powersuit import events
from salvo.powersuit.suit import Suit


def spend_actions(suit: Suit, number: i64 = 1) -> None:
    if suit.out:
        raise IllegalError(f"{suit.name} is out.")
    if suit.actions < number:
        raise IllegalError(f"{suit.name} has {count(suit.actions, 'action')} left this turn.")
    suit.actions -= number


def reserve(dice: Dice, suit: Suit, number: i64) -> None:
    """P9: reserved actions serve only the unit's own missile defence."""
    spend_actions(suit, number)
    suit.reserved += number
    if dice.log:
        dice.log.add(events.RESERVED, unit=suit.name, actions=count(number, "action"))


def give_up_actions(dice: Dice, suit: Suit) -> None:
    if dice.log and suit.actions:
        dice.log.add(events.PASSED, unit=suit.name, actions=count(suit.actions, "action"))
    suit.actions = 0


def can_respond(suit: Suit, smoke: bool) -> bool:
    """P8: up to next turn's whole allowance can be borrowed, and by default only for firing."""
    if suit.out:
        return False
    may_borrow = suit.borrowed < suit.rules.actions and (suit.rules.smoke_may_borrow or not smoke)
    return suit.reserved > 0 or suit.actions > 0 or may_borrow


def can_smoke(suit: Suit) -> bool:
    return suit.smoke > 0 and can_respond(suit, True)


def pay_to_respond(dice: Dice, suit: Suit, smoke: bool) -> None:
    """P8: a reserved action first, then one of this turn's, then one of next turn's."""
    if not can_respond(suit, smoke):
        why = "smoke can't borrow one [smoke_may_borrow = false]"
        why = why if can_respond(suit, False) else "has borrowed all of next turn's"
        raise IllegalError(f"{suit.name} has no action left, and {why}.")
    if dice.log:
        dice.log.add(events.PAID, unit=suit.name, action=response_cost(suit))
    if suit.reserved:
        suit.reserved -= 1
    elif suit.actions:
        suit.actions -= 1
    else:
        suit.borrowed += 1


def response_cost(suit: Suit) -> str:
    if suit.reserved:
        return "a reserved action"
    return "one of this turn's actions" if suit.actions else "an action borrowed from next turn"


def renew_actions(dice: Dice, suit: Suit) -> None:
    suit.actions = max(0, suit.rules.actions - suit.borrowed)
    if dice.log and suit.borrowed:
        borrowed = count(suit.borrowed, "action")
        dice.log.add(events.REPAID, unit=suit.name, borrowed=borrowed, left=suit.actions)
    suit.borrowed = suit.reserved = 0
