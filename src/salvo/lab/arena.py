"""Plays whole battles between bots, each on a copy of one that is set up once."""

from typing import final

from mypy_extensions import i64

from salvo.battletech.turn.battle import MechBattle
from salvo.bots.battletech import turns as mech_turns
from salvo.bots.player import Players
from salvo.bots.powersuit import turns as suit_turns
from salvo.core.battle import Battle
from salvo.core.deployment import Deployment
from salvo.core.dice import Dice
from salvo.lab.tally import Tally
from salvo.powersuit.battle import SuitBattle
from salvo.powersuit.damage import fate_of


@final
class Arena:
    def __init__(self, start: Battle, deployment: Deployment, players: Players) -> None:
        self.start = start
        self._deployment = deployment
        self._players = players
        if start.survey is not None:
            start.survey.prepare()

    def play(self, seed: int, first: i64, stop: i64) -> Tally:
        """Each battle's dice come from the seed and its index alone."""
        tally, dice = Tally(len(self.start.sides), first), Dice()
        for index in range(first, stop):
            dice.reseed(seed, index)
            battle = self.start.copy()
            battle.begin(dice, self._deployment, index & 1 == 1)
            if isinstance(battle, MechBattle):
                while not battle.over:
                    mech_turns.finish_phase(dice, battle, self._players)
                for mech in battle.mechs:
                    tally.add_unit(mech.team, mech.fate, mech.dry_since, mech.shutdowns)
            elif isinstance(battle, SuitBattle):
                while not battle.over:
                    suit_turns.finish_turn(dice, battle, self._players)
                for suit in battle.suits:
                    tally.add_unit(suit.team, fate_of(suit), suit.dry_since, 0)
            tally.add_battle(battle.winner, battle.turn, battle.timed_out)
        return tally
