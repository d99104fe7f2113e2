"""A BattleTech battle as people and bots meet it: something to copy, to ask and to give orders."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from salvo.battletech.fire.aim import Aim
from salvo.battletech.turn.aiming import Aiming, overrides_of, take_aim
from salvo.battletech.turn.declaring import Fire, declare, shot_for, unpaid_spotting
from salvo.battletech.turn.listing import conceivable_orders
from salvo.battletech.turn.orders import MechOrder
from salvo.battletech.turn.state import BattleState
from salvo.core.battle import Order, both, log_override
from salvo.core.dice import Dice
from salvo.core.errors import IllegalError


@final
@mypyc_attr(acyclic=True)
class MechBattle(BattleState):
    # The weapons of a volley are ordered one by one, and share the aim that the first one took.
    _aiming: Aiming | None = None
    _aim: Aim | None = None

    def copy(self) -> "MechBattle":
        return MechBattle(self.rules, self.firing, self.survey, self.sides, self.last_turn, self)

    def conceivable_orders(self, unit: i64) -> list[Order]:
        return conceivable_orders(self, unit)

    def aim(self, aiming: Aiming) -> Aim:
        """Return how a mech would aim, unless it may not."""
        aim = self._aim
        if aim is None or aiming is not self._aiming:
            aim = take_aim(self, aiming)
            self._aiming, self._aim = aiming, aim
        return aim

    def check(self, order: Order) -> str:
        if isinstance(order, Fire):
            shot = shot_for(self.aim(order.aiming), order)
            override = overrides_of(order.aiming, shot.aim, self.board is not None)
            return both(override, unpaid_spotting(self, shot))
        return _own(order).check(self)

    def apply(self, order: Order, dice: Dice) -> None:
        if isinstance(order, Fire):
            shot = shot_for(self.aim(order.aiming), order)
            if dice.log:
                first = not self.shots or self.shots[-1].aim is not shot.aim
                log_override(dice, self.check(order) if first else unpaid_spotting(self, shot))
            declare(self, shot)
        else:
            self._aim = None
            _own(order).apply(self, dice)


def _own(order: Order) -> MechOrder:
    if not isinstance(order, MechOrder):
        raise IllegalError("That order belongs to another game.")
    return order
