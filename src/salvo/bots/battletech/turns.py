"""Runs the phases of a turn for the sides that bots play."""

from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.turn.orders import END_PHASE, Pass
from salvo.battletech.turn.state import Phase
from salvo.bots.player import Players
from salvo.core.dice import Dice


def let_bots_act(dice: Dice, battle: MechBattle, players: Players) -> None:
    """Play as much of this phase as is up to the bots."""
    if battle.phase is Phase.MOVEMENT:
        while (due := battle.due()) is not None and (bot := players[due.team]) is not None:
            bot.act(battle, due.number, dice)
    elif battle.phase is Phase.FIRE:
        _declare_fire(dice, battle, players, True)
        _declare_fire(dice, battle, players, False)
    else:
        for mech in battle.mechs:
            bot = players[mech.team]
            while bot is not None and mech.able and not mech.acted and battle.is_engaged(mech):
                bot.act(battle, mech.number, dice)


def _declare_fire(dice: Dice, battle: MechBattle, players: Players, first: bool) -> None:
    for team in battle.order:
        bot = players[team]
        for mech in battle.mechs:
            if bot is None or mech.team != team or not mech.able or mech.acted:
                continue
            if first:
                bot.act_first(battle, mech.number, dice)
            while not (first or mech.acted):
                bot.act(battle, mech.number, dice)


def finish_phase(dice: Dice, battle: MechBattle, players: Players) -> None:
    """End the phase. Mechs of people's sides that haven't acted do nothing."""
    let_bots_act(dice, battle, players)
    while (due := battle.due()) is not None:
        battle.apply(Pass(due.number), dice)
        let_bots_act(dice, battle, players)
    battle.apply(END_PHASE, dice)


def finish_turn(dice: Dice, battle: MechBattle, players: Players) -> None:
    turn = battle.turn
    while battle.turn == turn and not battle.over:
        finish_phase(dice, battle, players)
