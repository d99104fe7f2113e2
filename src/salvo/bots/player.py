"""What a bot is, and the one that plays any rule set at random."""

from typing import Final, final

from mypy_extensions import i64

from salvo.core.battle import Battle
from salvo.core.dice import Dice

TACTICIAN: Final = "tactician"
RANDOM: Final = "random"


class Player:
    """It keeps nothing of any one battle, so it can play on copies."""

    def act(self, battle: Battle, unit: i64, dice: Dice) -> None:
        """Give a unit at least one order."""
        raise NotImplementedError

    def act_first(self, battle: Battle, unit: i64, dice: Dice) -> None:
        """Where units act at once, give any orders that its friends should know of."""


# By side. People play one that has none.
Players = list[Player | None]


@final
class RandomPlayer(Player):
    """Picks any legal order: the yardstick that a bot has to beat."""

    def act(self, battle: Battle, unit: i64, dice: Dice) -> None:
        # Trying orders in a random sequence finds a legal one without checking them all.
        orders = battle.conceivable_orders(unit)
        order = orders.pop(dice.lot(len(orders)))
        while battle.why_not(order):
            order = orders.pop(dice.lot(len(orders)))
        battle.apply(order.at_random(dice), dice)
