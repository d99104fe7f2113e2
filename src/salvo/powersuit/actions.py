"""Actions: paying for a response with them, and borrowing them to."""

from salvo.core.dice import Dice
from salvo.powersuit import events
from salvo.powersuit.suit import Suit


def can_respond(suit: Suit, smoke: bool) -> bool:
    """P8: up to next turn's whole allowance can be borrowed, and by default only for firing."""
    if suit.out:
        return False
    may_borrow = suit.borrowed < suit.rules.actions and (suit.rules.smoke_may_borrow or not smoke)
    return suit.reserved > 0 or suit.actions > 0 or may_borrow


def can_smoke(suit: Suit) -> bool:
    return suit.smoke > 0 and can_respond(suit, True)


def pay_to_respond(dice: Dice, suit: Suit) -> None:
    """P8: a reserved action first, then one of this turn's, then one of next turn's."""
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
        dice.log.add(events.REPAID, unit=suit.name, borrowed=suit.borrowed, left=suit.actions)
    suit.borrowed = suit.reserved = 0
