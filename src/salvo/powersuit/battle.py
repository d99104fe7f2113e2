"""A powersuit battle as people and bots meet it: something to copy, to ask and to give orders."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from salvo.core.battle import Order
from salvo.core.dice import NOBODY, Dice
from salvo.core.errors import IllegalError
from salvo.powersuit.orders import (
    END_TURN,
    Fire,
    Move,
    Pass,
    Reserve,
    Respond,
    Stated,
    SuitOrder,
)
from salvo.powersuit.routes import path_to, reach
from salvo.powersuit.salvos import responses
from salvo.powersuit.state import BattleState
from salvo.powersuit.suit import Suit


@final
@mypyc_attr(acyclic=True)
class SuitBattle(BattleState):
    def copy(self) -> "SuitBattle":
        return SuitBattle(self.rules, self.survey, self.sides, self.last_turn, self)

    def check(self, order: Order) -> str:
        return _own(order).check(self)

    def apply(self, order: Order, dice: Dice) -> None:
        _own(order).apply(self, dice)

    def conceivable_orders(self, unit: i64) -> list[Order]:
        if unit == NOBODY:
            return [END_TURN]
        suit = self.suits[unit]
        if self.attack is not None:
            return [Respond(unit, r, len(self.attack.salvos)) for r in responses(suit)]
        orders: list[Order] = [Move(unit, [])]
        if self.board is not None and suit.place is not None:
            before = reach(self.board, suit.place, suit.move, [])
            orders += [Move(unit, path_to(before, end)) for end in before if end is not suit.place]
        for other in self.suits:
            orders += self._attacks(suit, other) if other.team != suit.team else []
        return [*orders, *[Reserve(unit, n) for n in range(1, suit.actions + 1)], Pass(unit)]

    def _attacks(self, suit: Suit, target: Suit) -> list[Fire]:
        """With no map, there is one for each range that the players might measure."""
        attacks: list[Fire] = []
        known = self.aim(suit, target).distance
        for link in suit.design.links:
            furthest = max([mount.weapon.range for mount in link])
            for hexes in [int(known)] if known else range(1, furthest + 1):
                weapons = [
                    (mount, int(suit.left(mount) if mount.weapon.is_pod else mount.weapon.burst))
                    for mount in link
                    if suit.ready(mount) and hexes <= mount.weapon.range
                ]
                attacks.append(Fire(suit.number, target.number, weapons))
                attacks[-1].stated = None if known else Stated(hexes, False, False, False, None)
        return attacks


def _own(order: Order) -> SuitOrder:
    if not isinstance(order, SuitOrder):
        raise IllegalError("That order belongs to another game.")
    return order
