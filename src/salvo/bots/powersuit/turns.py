"""Runs a turn for the sides that bots play."""

from salvo.bots.player import Players
from salvo.core.dice import Dice
from salvo.powersuit.battle import SuitBattle
from salvo.powersuit.orders import END_TURN


def let_bots_act(dice: Dice, battle: SuitBattle, players: Players) -> None:
    """Play on until people have something to do, or every unit has had its move."""
    while (suit := battle.to_act()) is not None and (bot := players[suit.team]) is not None:
        bot.act(battle, suit.number, dice)


def finish_turn(dice: Dice, battle: SuitBattle, players: Players) -> None:
    """Play out a turn in which every side is a bot's."""
    let_bots_act(dice, battle, players)
    if not battle.over:
        battle.apply(END_TURN, dice)
