"""Finds the bot for each side of a battle."""

from collections.abc import Sequence

from salvo.battletech.turn.battle import MechBattle
from salvo.bots.battletech.tactician import Tactician as MechTactician
from salvo.bots.player import RANDOM, Player, Players, RandomPlayer
from salvo.bots.powersuit.tactician import Tactician as SuitTactician
from salvo.core.battle import Battle
from salvo.core.errors import IllegalError
from salvo.powersuit.battle import SuitBattle


def players_for(battle: Battle, kinds: Sequence[str | None]) -> Players:
    """`kinds` names each side's bot, or has None where people play."""
    if not any(kinds):
        return [None] * len(kinds)
    if battle.survey is None:
        raise IllegalError("A bot needs a map to play on.")
    tactician: Player
    if isinstance(battle, MechBattle):
        tactician = MechTactician(battle.survey, battle.rules, battle.firing)
    else:
        assert isinstance(battle, SuitBattle)
        tactician = SuitTactician(battle.survey, battle.rules)
    return [RandomPlayer() if kind == RANDOM else tactician if kind else None for kind in kinds]
