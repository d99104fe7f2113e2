"""Plays whole battles between bots, through the functions that referee a game."""

from typing import Final, final

from mypy_extensions import i64

from salvo.analysis.tally import Tally
from salvo.core.contest import Contest
from salvo.core.deployment import Deployment
from salvo.core.dice import Dice
from salvo.mmcams.battle import Battle as MechBattle
from salvo.mmcams.tactics import bots as mech_bots
from salvo.mmcams.tactics import turns
from salvo.powersuit import tactics as suit_bots
from salvo.powersuit.battle import Battle as SuitBattle
from salvo.powersuit.damage import fate_of

TACTICIAN: Final = "tactician"
RANDOM: Final = "random"


class Arena:
    """One fight, set up once and played over and over."""

    def __init__(self, contest: Contest, deployment: Deployment) -> None:
        self.contest = contest
        self.deployment = deployment
        self.dice = Dice()
        if contest.survey is not None:
            contest.survey.prepare()

    def play(self, seed: int, first: i64, stop: i64) -> Tally:
        """Each battle's dice come from the seed and its index alone."""
        tally = Tally(len(self.contest.sides), first)
        for index in range(first, stop):
            self.dice.reseed(seed, index)
            self.contest.restart()
            self._fight(index & 1 == 1, tally)
            tally.add_battle(self.contest.winner, self.contest.turn, self.contest.timed_out)
        return tally

    def _fight(self, swapped: bool, tally: Tally) -> None:
        raise NotImplementedError


@final
class MechArena(Arena):
    def __init__(self, battle: MechBattle, deployment: Deployment, players: list[str]) -> None:
        super().__init__(battle, deployment)
        self._battle = battle
        tactician = mech_bots.Tactician(battle)
        self._bots: turns.Bots = [
            mech_bots.Dabbler(battle) if player == RANDOM else tactician for player in players
        ]

    def _fight(self, swapped: bool, tally: Tally) -> None:
        battle, dice = self._battle, self.dice
        battle.deploy(dice, self.deployment, swapped)
        battle.begin_turn(dice)
        while not battle.over:
            turns.finish_phase(dice, battle, self._bots)
        for mech in battle.mechs:
            tally.add_unit(mech.team, mech.fate, mech.dry_since, mech.shutdowns)


@final
class SuitArena(Arena):
    def __init__(self, battle: SuitBattle, deployment: Deployment, players: list[str]) -> None:
        super().__init__(battle, deployment)
        self._battle = battle
        tactician = suit_bots.Tactician(battle)
        self._bots: list[suit_bots.Bot] = [
            suit_bots.Dabbler(battle, self.dice) if player == RANDOM else tactician
            for player in players
        ]
        self._defenders = [bot.defender for bot in self._bots]

    def _fight(self, swapped: bool, tally: Tally) -> None:
        battle, dice = self._battle, self.dice
        battle.deploy(dice, self.deployment, swapped)
        battle.begin_turn(dice)
        while not battle.over:
            suit_bots.finish_turn(dice, battle, self._bots, self._defenders)
        for suit in battle.suits:
            tally.add_unit(suit.team, fate_of(suit), suit.dry_since, 0)
