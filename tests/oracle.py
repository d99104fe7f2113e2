"""Both rule sets again, in icepool, to check Salvo's odds by. It shares no code or data with it."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

from icepool import Die, d

TWO_D6 = 2 @ d(6)
NOTHING = Die([0])
COLUMNS = {
    2: [1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2],
    4: [1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4],
    5: [1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5],
    6: [2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6],
    10: [3, 3, 4, 6, 6, 6, 6, 8, 8, 10, 10],
    15: [5, 5, 6, 9, 9, 9, 9, 12, 12, 15, 15],
    20: [6, 6, 9, 12, 12, 12, 12, 16, 16, 20, 20],
}
# Size, points for each table hit, heat and ready tubes.
LAUNCHERS = {
    "SRM-2": (2, 2, 2, 12),
    "SRK-2": (2, 2, 2, 12),
    "SRM-4": (4, 2, 3, 6),
    "SRK-4": (4, 2, 3, 6),
    "SRM-6": (6, 2, 4, 4),
    "SRK-6": (6, 2, 4, 4),
    "NARC": (6, 2, 4, 4),
    "LRM-5": (5, 1, 2, 12),
    "LRM-10": (10, 1, 4, 6),
    "LRM-15": (15, 1, 5, 4),
    "LRM-20": (20, 1, 6, 3),
}
SIDES = {
    "front": ["CT", "RA", "RA", "RL", "RT", "CT", "LT", "LL", "LA", "LA", "HD"],
    "left": ["LT", "LL", "LA", "LA", "LL", "LT", "CT", "RT", "RA", "RL", "HD"],
    "right": ["RT", "RL", "RA", "RA", "RL", "RT", "CT", "LT", "LA", "LL", "HD"],
}
SIDES["rear"] = SIDES["front"]


def chances(die):
    return {value: Fraction(ways, die.denominator()) for value, ways in die.items() if ways}


def at_least(die, value):
    return sum(chance for outcome, chance in chances(die).items() if outcome >= value)


def table(size, roll):
    return COLUMNS[size][max(2, min(12, roll)) - 2]


def damaged(size, each, left, roll, stand_in):
    """M14."""
    measure = left // each if stand_in == "column" else left
    column = max((number for number in COLUMNS if number <= measure), default=None)
    if column is None:
        return left
    if stand_in == "column":
        return table(column, roll) * each
    points = table(column, roll) * (2 if column in (2, 4, 6) else 1)
    return points if stand_in == "literal" else min(points, left, table(size, roll) * each)


@cache
def big_missile(name, bonus, engaged, stand_in):
    """The damage of one MMCAMS missile that hits."""
    size, each, _, _ = LAUNCHERS[name]
    left = TWO_D6.map(lambda roll: (size - table(size, roll)) * each)
    if name.startswith("SRK"):
        return left if engaged else Die([size * each])
    if not engaged:
        return TWO_D6.map(lambda roll: table(size, roll + bonus) * each)
    return left.map(
        lambda points: TWO_D6.map(lambda roll: damaged(size, each, points, roll + bonus, stand_in))
    )


@dataclass
class Volley:
    """A BattleTech attack. `flights` holds pairs of a launcher and its declared tubes."""

    flights: list
    needed: int
    bonus: int = 0
    ams_dice: int = 0
    ams_shots: int = 999
    stand_in: str = "capped"
    ams_flights: str = "every"
    locks: int = 99
    streak_rounds: dict = field(default_factory=dict)
    standard: bool = False
    standard_ams: str = "modern"
    cover: bool = False
    side: str = "front"

    def _faced(self, index):
        if self.ams_flights == "every" and not self.standard:
            return self.ams_dice > 0
        most = [n * LAUNCHERS[name][0] * LAUNCHERS[name][1] for name, n in self.flights]
        return self.ams_dice > 0 and index == most.index(max(most))

    def _launch(self, past):
        """Extend a history, which holds the missiles launched and AMS shots of each flight."""
        name, tubes = self.flights[len(past)]
        launched = Die([tubes])
        if name.startswith("SRK"):
            used = sum(
                n for (n, _), flight in zip(past, self.flights, strict=False) if name in flight
            )
            most = min(self.locks, self.streak_rounds.get(name, 999) - used)
            launched = (tubes @ self._hits()).map(lambda locks: min(locks, most))
        shots = self.ams_shots - sum(spent for _, spent in past)
        modern = self.standard and self.standard_ams == "modern"
        spending = Die([1]) if modern else self.ams_dice @ d(6)

        def engage(number):
            rolls = spending if number and self._faced(len(past)) else NOTHING
            return rolls.map(lambda roll: (*past, (number, min(roll, shots))))

        return launched.map(engage)

    def _hits(self):
        return TWO_D6.map(lambda roll: int(roll >= self.needed))

    def _summed(self, measure):
        histories = Die([()])
        for _ in self.flights:
            histories = histories.map(self._launch, star=False)
        return histories.map(measure, star=False)

    def heat(self):
        heats = [LAUNCHERS[name][2] for name, _ in self.flights]
        return self._summed(lambda past: sum(heats[i] * n for i, (n, _) in enumerate(past)))

    def ams_ammunition(self):
        return self._summed(lambda past: sum(spent for _, spent in past))

    def damage(self, where=None):
        lands = TWO_D6.map(lambda roll: int(self._counts(SIDES[self.side][roll - 2], where)))

        @cache
        def total(past):
            if not past:
                return NOTHING
            launched, spent = past[-1]
            name = self.flights[len(past) - 1][0]
            return total(past[:-1]) + launched @ self._one(name, spent, lands.simplify())

        # Only the 1990s AMS cares how many shots it spent.
        most = 99 if self.standard else 1
        return self._summed(lambda past: total(tuple((n, min(s, most)) for n, s in past)))

    def _counts(self, location, where):
        return where in (None, location) and not (self.cover and location in ("LL", "RL"))

    def _one(self, name, spent, lands):
        bonus = self.bonus if name[:3] in ("SRM", "LRM") else 0
        if self.standard:
            points = self._standard(name, bonus, spent, lands)
        else:
            points = big_missile(name, bonus, spent > 0, self.stand_in) * lands
        return points if name.startswith("SRK") else points * self._hits()

    def _standard(self, name, bonus, spent, lands):
        size, each, _, _ = LAUNCHERS[name]
        old = self.standard_ams == "1990s"
        modifier = bonus - (4 if spent and not old else 0)
        rolls = Die([11]) if name.startswith("SRK") else TWO_D6
        hits = rolls.map(lambda roll: max(0, table(size, roll + modifier) - (spent if old else 0)))
        if each == 2:
            return (hits @ lands) * 2
        return hits.map(lambda points: (points // 5 @ lands) * 5 + lands * (points % 5))


D10 = d(10).explode(depth=3)


def counter_bonus(pods):
    """P14 and P16, for pairs of missiles and WA."""
    return -(-sum(n for n, _ in pods) // 2) + min(wa for _, wa in pods) if pods else 0


def salvo_hits(sizes, attack, defences, guns=(), die=D10):
    """The hits of linked salvos. A gun is its bonus, its burst, and a salvo's index or None."""
    states = Die([()])
    for size, defence in zip(sizes, defences, strict=True):

        def oppose(roll, size=size, defence=defence):
            hits = (roll + attack - defence - die).clip(0, size)
            return hits.map(lambda n: (n, roll + attack if n and guns else 0))

        salvo = die.map(oppose)
        states = states.map(
            lambda past, salvo=salvo: salvo.map(lambda new: (*past, new), star=False), star=False
        )
    for gun in guns:
        states = states.map(lambda state, gun=gun: _shoot(state, *gun, die), star=False)
    return states.map(lambda state: sum(hits for hits, _ in state), star=False)


@cache
def _downed(margin, most, die):
    return (die + margin).clip(0, most)


def _shoot(state, bonus, burst, chosen, die):
    left = [hits for hits, _ in state]
    index = chosen if chosen is not None and left[chosen] else left.index(max(left))
    hits, total = state[index]
    return _downed(bonus - total, min(burst, hits), die).map(
        lambda down: (*state[:index], (hits - down, total), *state[index + 1 :])
    )


def through_armour(hits, faces, sp, kills):
    """The kills that get past the SP of a location which takes `faces` of the d10."""
    here = hits @ d(10).map(lambda roll: int(roll <= faces))
    return here.map(lambda n: sum(max(0, kills - max(0, sp - worn)) for worn in range(n)))


def near(found, chance, runs, or_more=False):
    """Whether a share of so many runs is within four standard errors of a chance. 0 is exact."""
    error = 4 * (chance * (1 - chance) / runs) ** 0.5 + 1 / runs if runs else 0
    return chance - error <= found and (or_more or found <= chance + error)
