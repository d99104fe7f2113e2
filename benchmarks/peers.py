"""The benchmark's questions, put to icepool and dyce as well as we know how.

Each answer is built from the same few operations, so both libraries get the same plan.
"""

from functools import cache, reduce
from operator import add

HITS = {
    2: (1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2),
    4: (1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4),
    5: (1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5),
    6: (2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6),
    10: (3, 3, 4, 6, 6, 6, 6, 8, 8, 10, 10),
    15: (5, 5, 6, 9, 9, 9, 9, 12, 12, 15, 15),
    20: (6, 6, 9, 12, 12, 12, 12, 16, 16, 20, 20),
}
TWO_D6 = {total: 6 - abs(total - 7) for total in range(2, 13)}
D10 = {10 * n + face: 10 ** (3 - n) for n in range(4) for face in range(1, 10)} | {40: 1}


class Icepool:
    def __init__(self):
        import icepool

        self.die = icepool.Die

    def combine(self, rule, left, right):
        return left.map(lambda a: right.map(lambda b: rule(a, b), star=False), star=False)

    def mixture(self, cases):
        return self.die([die for die, _ in cases], times=[weight for _, weight in cases])


class Dyce:
    def __init__(self):
        import dyce

        self.die = dyce.H

    def combine(self, rule, left, right):
        return left.apply(rule, right)

    def mixture(self, cases):
        from math import lcm

        total = lcm(*(die.total for die, _ in cases))
        return self.die.from_counts(
            (value, count * weight * total // die.total)
            for die, weight in cases
            for value, count in die.items()
        )


def _dealt(size, roll):
    return HITS[size][roll - 2] * (2 if size in (2, 4, 6) else 1)


def _damaged(size, ams, roll):
    left = _dealt(size, 12) - _dealt(size, ams)
    if left < 2:
        return left
    return min(_dealt(max(s for s in HITS if s <= left), roll), left, _dealt(size, roll))


def missiles(library, sizes):
    """Missiles needing 8, against an AMS."""
    dice, hit = library.die(TWO_D6), library.die({0: 7, 1: 5})
    totals = [
        number @ (hit * library.combine(lambda a, r, size=size: _damaged(size, a, r), dice, dice))
        for size, number in sizes.items()
    ]
    return reduce(add, totals)


def salvos(library, number=4, size=6, burst=4):
    """Salvos at equal bonuses, against two guns, which can only reach the two with most hits."""
    die = library.die(D10)
    both = library.combine(lambda a, d: (min(max(a - d, 0), size), a), die, die)
    attacks = {}
    for (hits, attack), weight in both.items():
        attacks.setdefault(hits, {})[attack] = weight
    hits = library.die({n: sum(totals.values()) for n, totals in attacks.items()})

    def keep_two(state, new):
        kept = [*state[:2], new]
        spare = kept.pop(min((2, 1, 0), key=kept.__getitem__))
        return (*kept, state[2] + spare)

    state = library.die({(0, 0, 0): 1})
    for _ in range(number):
        state = library.combine(keep_two, state, hits)

    @cache
    def downs(attack):
        return library.combine(
            lambda a, r: min(max(r - a, 0), burst), library.die({attack: 1}), die
        )

    @cache
    def shot(incoming):
        """Hits left after one gun, with the hits left after a second one too."""
        return library.mixture(
            [
                (
                    library.combine(
                        lambda a, b: (max(incoming - a, 0), max(incoming - a - b, 0)),
                        downs(attack),
                        downs(attack),
                    ),
                    weight,
                )
                for attack, weight in attacks[incoming].items()
            ]
        )

    def after_guns(first, second):
        most, other = max(first, second), min(first, second)

        def left(once, others):
            again = once[0] > other or (once[0] == other and first >= second)
            return once[1] + other if again else once[0] + others[0]

        return library.combine(left, shot(most), shot(other))

    rests = {}
    for (first, second, rest), weight in state.items():
        rests.setdefault((first, second), {})[rest] = weight
    return library.mixture(
        [(after_guns(*two) + library.die(rest), sum(rest.values())) for two, rest in rests.items()]
    )
