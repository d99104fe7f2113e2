"""What a volley's heat risks, found by running the heat phase on copies of the mech."""

from typing import final

from salvo.battletech.damage.heat import settle_heat
from salvo.battletech.fire.antimissile import assign_defences
from salvo.battletech.fire.shots import Shot
from salvo.battletech.odds.launches import Launches
from salvo.battletech.odds.shots import ShotOdds
from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.parts import Magazine
from salvo.core.dice import Dice
from salvo.core.every_face import outcomes

# The heat that a mech ends its turn on, whether it shuts down, and whether a bin explodes.
Ending = tuple[int, bool, bool]
# The chance of each number of rounds that leave one magazine, with the heat that they make.
_Spending = dict[tuple[int, int], float]


def ending(dice: Dice, mech: Mech) -> Ending:
    stalled, bin_ = settle_heat(dice, mech)
    return mech.heat, stalled, bin_ is not None


@final
class HeatRisk:
    """How a turn may end, from the weight of each `Ending`."""

    def __init__(self, endings: dict[Ending, float]) -> None:
        total = sum(endings.values())
        heats = [heat for heat, _, _ in endings]
        self.least = min(heats)
        self.most = max(heats)
        self.mean: float = sum([end[0] * weight for end, weight in endings.items()]) / total
        self.shutdown: float = sum([weight for end, weight in endings.items() if end[1]]) / total
        self.explosion: float = sum([weight for end, weight in endings.items() if end[2]]) / total


@final
class HeatOdds:
    """For one mech, with the fire that it has declared and the heat of its AMS, but no new hits."""

    def __init__(self, battle: MechBattle, unit: int) -> None:
        spare = battle.copy()
        assign_defences(spare.shots, battle.firing.ams_takes_one_flight)
        self._mech = mech = spare.mechs[unit]
        incoming = [shot for shot in spare.shots if shot.aim.target is mech and shot.defences]
        ams_heat = ShotOdds(battle.firing, incoming, []).ams_heat()
        self._ams_heat = {heat: weight / ams_heat.total for heat, weight in ams_heat.items()}
        mech.feel_damage()
        self._declared = [shot for shot in battle.shots if shot.aim.attacker.number == unit]
        self._launches = Launches(battle.firing, [])
        self._by_magazine: dict[Magazine, Launches] = {}
        self._spendings: dict[tuple[Shot, ...], _Spending] = {(): {(0, 0): 1.0}}
        self._endings: dict[tuple[int, tuple[Magazine, ...]], dict[Ending, int]] = {}

    def mean_spending(self, shots: list[Shot]) -> dict[Magazine, tuple[float, float]]:
        """Return the rounds that these shots take from each magazine, and the heat of those."""
        before = self._by_feed(self._declared)
        means: dict[Magazine, tuple[float, float]] = {}
        for magazine, spending in self._by_feed(self._declared + shots).items():
            rounds = heat = 0.0
            for sign, part in ((1.0, spending), (-1.0, before.get(magazine, {}))):
                for spent, chance in part.items():
                    rounds, heat = (
                        rounds + sign * chance * spent[0],
                        heat + sign * chance * spent[1],
                    )
            means[magazine] = (rounds, heat)
        return means

    def _by_feed(self, shots: list[Shot]) -> dict[Magazine, _Spending]:
        fed: dict[Magazine, list[Shot]] = {}
        for shot in shots:
            fed.setdefault(shot.mode.magazine, []).append(shot)
        return {magazine: self._spending(tuple(shots)) for magazine, shots in fed.items()}

    def _spending(self, shots: tuple[Shot, ...]) -> _Spending:
        spending = self._spendings.get(shots)
        if spending is None:
            shot = shots[-1].copy(shots[-1].aim)
            shot.defences, magazine = None, shot.mode.magazine
            if magazine not in self._by_magazine:
                stores = [] if magazine.endless else [(shot.aim.attacker, magazine)]
                self._by_magazine[magazine] = self._launches.following(stores)
            launches = self._by_magazine[magazine]
            spending = self._spendings[shots] = {}
            for (rounds, heat), chance in self._spending(shots[:-1]).items():
                left = [min(full - rounds, int(shot.weapon.rate)) for full in launches.start]
                ways = launches.ways(shot, tuple(left))
                total = sum([way.weight for way in ways])
                for way in ways:
                    more = (rounds + way.launched, heat + way.launched * int(shot.weapon.heat))
                    spending[more] = spending.get(more, 0.0) + chance * (way.weight / total)
        return spending

    def risk(self, shots: list[Shot]) -> HeatRisk:
        """Return how the turn may end, if the mech fires these as well."""
        turns: dict[tuple[int, tuple[Magazine, ...]], float] = {
            (heat, ()): chance for heat, chance in self._ams_heat.items()
        }
        for magazine, spending in self._by_feed(self._declared + shots).items():
            before, turns = turns, {}
            for (rounds, heat), chance in spending.items():
                emptied = (magazine,) if rounds >= self._mech.left(magazine) else ()
                for (so_far, empty), part in before.items():
                    turn = (so_far + heat, empty + emptied)
                    turns[turn] = turns.get(turn, 0.0) + chance * part
        endings: dict[Ending, float] = {}
        for turn, chance in turns.items():
            if turn not in self._endings:
                self._endings[turn] = self._end_turn(turn[0], turn[1])
            total = sum(self._endings[turn].values())
            for end, weight in self._endings[turn].items():
                endings[end] = endings.get(end, 0.0) + chance * weight / total
        return HeatRisk(endings)

    def _end_turn(self, heat: int, emptied: tuple[Magazine, ...]) -> dict[Ending, int]:
        mech = self._mech.copy()
        mech.heat_made += heat
        for magazine in emptied:
            mech.draw(magazine, mech.left(magazine))
        return outcomes(lambda dice: ending(dice, mech.copy()))
