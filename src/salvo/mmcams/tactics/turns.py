"""Runs the phases of a turn for sides that bots play. A side with no bot is played by people."""

from salvo.battletech.physical import strike
from salvo.core.dice import Dice
from salvo.mmcams.battle import Battle, Phase
from salvo.mmcams.tactics.bots import Bot, rank

Bots = list[Bot | None]


def let_bots_act(dice: Dice, battle: Battle, bots: Bots) -> None:
    """Play as much of this phase as is up to the bots."""
    if battle.phase is Phase.MOVEMENT:
        mech = battle.due()
        while mech is not None:
            bot = bots[mech.team]
            if bot is None:
                return
            bot.move(dice, mech)
            mech = battle.due()
    elif battle.phase is Phase.FIRE:
        _declare_fire(dice, battle, bots, False)
        _declare_fire(dice, battle, bots, True)
    else:
        _strike_blows(dice, battle, bots)


def _declare_fire(dice: Dice, battle: Battle, bots: Bots, indirect: bool) -> None:
    for team in battle.order:
        bot = bots[team]
        if bot is None:
            continue
        for mech in battle.mechs:
            if mech.team == team and mech.able and not (mech.acted or mech.spotted):
                bot.fire(dice, mech, indirect)
                mech.acted = indirect or mech.attacked


def _strike_blows(dice: Dice, battle: Battle, bots: Bots) -> None:
    for mech in battle.mechs:
        bot = bots[mech.team]
        if bot is None or mech.acted or mech.prone or not mech.able:
            continue
        mech.acted = True
        target = bot.nearest_enemy(mech)
        if target is not None and rank(mech, target) >> 10 == 1:
            for blow in bot.blows(dice, mech, target):
                strike(dice, blow)


def finish_phase(dice: Dice, battle: Battle, bots: Bots) -> None:
    """End the phase. Mechs of people's sides that haven't acted do nothing."""
    let_bots_act(dice, battle, bots)
    mech = battle.due()
    while mech is not None:
        battle.end_move(dice, mech)
        let_bots_act(dice, battle, bots)
        mech = battle.due()
    battle.end_phase(dice)


def finish_turn(dice: Dice, battle: Battle, bots: Bots) -> None:
    turn = battle.turn
    while battle.turn == turn and not battle.over:
        finish_phase(dice, battle, bots)
