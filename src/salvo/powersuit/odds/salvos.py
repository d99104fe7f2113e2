"""Exact odds for a powersuit attack.

Salvos are independent until guns fire, and guns only ever reach the few salvos with the most
hits. So those few are carried along whole, and all the others as one sum.
"""

from collections.abc import Sequence
from math import comb, gcd, prod
from typing import Final, final

from salvo.core.dice import Dice
from salvo.core.distribution import Distribution, add_all, from_weights
from salvo.core.errors import LimitError
from salvo.core.every_face import outcomes
from salvo.core.weights import times
from salvo.powersuit.attack import aim_gun, intercept, roll_salvo
from salvo.powersuit.rules import PowersuitRules
from salvo.powersuit.salvos import ANY_SALVO, Attack, Gun, Response, counter_bonus

MOST_CASES: Final = 200_000_000
MOST_ROLLS: Final = 5_000_000


@final
class _Incoming:
    """A salvo with so many hits left, and the weight of each attack total that leads there."""

    def __init__(self, hits: int, value: int, salvo: int, attacks: dict[int, int]) -> None:
        self.hits = hits
        self.value = value
        self.salvo = salvo  # its place in the attack, if a gun was told to fire at it
        self.attacks = attacks
        self.weight: int = sum(attacks.values())
        self.after_gun: dict[int, list[_Incoming]] = {}


@final
class SalvoOdds:
    def __init__(self, rules: PowersuitRules, attack: Attack, response: Response) -> None:
        self._rules = rules
        self._attack = attack.between(None, None)
        self._response = response
        self._guns = response.guns
        self._rolled: dict[tuple[int, int, int], dict[int, dict[int, int]]] = {}
        self._downed: dict[tuple[int, int, int], dict[int, int]] = {}
        self._sums: dict[tuple[int, ...], Distribution] = {}
        refuse_many_rolls(rules, len({self._kind(i) for i in range(len(attack.salvos))}))
        # Guns with the same figures share their working.
        figures = [(gun.bonus, gun.burst) for gun in self._guns]
        self._gun_kinds = [figures.index(pair) for pair in figures]

    def hits(self) -> Distribution:
        return self._sum([1] * len(self._attack.salvos))

    def kills(self) -> Distribution:
        """The damage that arrives, before armour."""
        kills = [int(salvo.kills) for salvo in self._attack.salvos]
        common = gcd(*kills)
        return self._sum([each // (common or 1) for each in kills]).scaled(common)

    def _kind(self, index: int) -> tuple[int, int, int]:
        salvo = self._attack.salvos[index]
        return salvo.size, salvo.bonus, counter_bonus(self._rules, self._response.counters, index)

    def _by_hits(self, index: int) -> dict[int, dict[int, int]]:
        """For each number of hits that a salvo can score, the weight of each attack total."""
        kind = self._kind(index)
        if kind not in self._rolled:
            salvo = self._attack.salvos[index]

            def rule(dice: Dice) -> tuple[int, int]:
                hits = roll_salvo(dice, self._rules, self._attack, index, self._response)
                return hits, salvo.attack

            found: dict[int, dict[int, int]] = {}
            for (hits, total), weight in outcomes(rule).items():
                found.setdefault(hits, {})[total] = weight
            self._rolled[kind] = found
        return self._rolled[kind]

    def _sum(self, values: list[int]) -> Distribution:
        """Return the sum of the hits that get through, where each salvo's count for its value."""
        key = tuple(values)
        if key not in self._sums:
            salvos = self._possible(values)
            if self._guns and any(values):
                self._sums[key] = self._under_fire(salvos)
            else:
                self._sums[key] = add_all([(_alone(options), 1) for options in salvos])
        return self._sums[key]

    def _possible(self, values: list[int]) -> list[list[_Incoming]]:
        """Return what each salvo can come to. Salvos that are alike share one list."""
        chosen = [gun.salvo for gun in self._guns]
        shared: dict[tuple[object, ...], list[_Incoming]] = {}
        salvos: list[list[_Incoming]] = []
        for index, value in enumerate(values):
            place = index if index in chosen else int(ANY_SALVO)
            key = (self._kind(index), value, place)
            if key not in shared:
                results = self._by_hits(index).items()
                shared[key] = [_Incoming(hits, value, place, totals) for hits, totals in results]
            salvos.append(shared[key])
        return salvos

    def _under_fire(self, salvos: list[list[_Incoming]]) -> Distribution:
        # A sum of dropped salvos is a polynomial packed into one integer, `width` bytes a term.
        die_total = self._rules.die.total
        width = (die_total ** (2 * len(salvos) + len(self._guns))).bit_length() // 8 + 1
        terms = sum([max([o.hits * o.value for o in options]) for options in salvos]) + 1
        _refuse_past_limit(_cases(salvos, self._guns, width * terms))
        states: dict[tuple[_Incoming, ...], int] = {(): 1}
        for options in salvos:
            after: dict[tuple[_Incoming, ...], int] = {}
            for kept, rest in states.items():
                for option in options:
                    within_reach = [*kept, option]
                    safe = _out_of_reach(within_reach, len(self._guns))
                    packed = rest
                    if safe >= 0:
                        dropped = within_reach.pop(safe)
                        shift = 8 * width * dropped.hits * dropped.value
                        packed = times(rest, dropped.weight) << shift
                    key = tuple(within_reach)
                    after[key] = after.get(key, 0) + packed
            states = after
        packed = 0
        for kept, rest in states.items():
            left: dict[int, int] = {}
            self._fire(list(kept), [salvo.hits for salvo in kept], 0, left)
            for value, weight in left.items():
                packed += times(rest, weight) << (8 * width * value)
        data = packed.to_bytes(width * terms, "little")
        return from_weights(
            {n: int.from_bytes(data[n * width : (n + 1) * width], "little") for n in range(terms)}
        )

    def _fire(
        self, kept: list[_Incoming], hits: list[int], turn: int, left: dict[int, int]
    ) -> None:
        """Add to `left` the weight of each sum that these salvos can end on, from this gun on."""
        aimed = -1
        if turn < len(self._guns):
            aimed = aim_gun(_place_of(self._guns[turn], kept), hits)
        if aimed < 0:
            weight = 1
            for _ in range(turn, len(self._guns)):
                weight = times(weight, self._rules.die.total)
            value = 0
            for salvo in kept:
                weight = times(weight, salvo.weight)
                value += salvo.hits * salvo.value
            left[value] = left.get(value, 0) + weight
            return
        before = kept[aimed]
        for result in self._shot_at(before, turn):
            kept[aimed], hits[aimed] = result, result.hits
            self._fire(kept, hits, turn + 1, left)
        kept[aimed], hits[aimed] = before, before.hits

    def _shot_at(self, salvo: _Incoming, turn: int) -> list[_Incoming]:
        kind = self._gun_kinds[turn]
        results = salvo.after_gun.get(kind)
        if results is None:
            by_downed: dict[int, dict[int, int]] = {}
            for attack, weight in salvo.attacks.items():
                for down, part in self._downs(kind, attack, salvo.hits).items():
                    by_downed.setdefault(down, {})[attack] = times(weight, part)
            results = salvo.after_gun[kind] = [
                _Incoming(salvo.hits - down, salvo.value, salvo.salvo, attacks)
                for down, attacks in by_downed.items()
            ]
        return results

    def _downs(self, kind: int, attack: int, incoming: int) -> dict[int, int]:
        key = (kind, attack, incoming)
        downs = self._downed.get(key)
        if downs is None:
            rules, gun = self._rules, self._guns[kind]
            downs = outcomes(lambda dice: int(intercept(dice, rules, gun, attack, incoming)))
            self._downed[key] = downs
        return downs


def _alone(options: list[_Incoming]) -> Distribution:
    return from_weights({o.hits: o.weight for o in options}).scaled(options[0].value)


def _place_of(gun: Gun, kept: list[_Incoming]) -> int:
    if gun.salvo != ANY_SALVO:
        for index, salvo in enumerate(kept):
            if salvo.salvo == gun.salvo:
                return index
    return ANY_SALVO


def _out_of_reach(salvos: list[_Incoming], guns: int) -> int:
    """Return a salvo that no gun would reach even if each wiped one out, or -1 if none."""
    if not salvos[-1].hits:
        return len(salvos) - 1
    hits = [salvo.hits if salvo.salvo == ANY_SALVO else 0 for salvo in salvos]
    for _ in range(guns):
        aimed = aim_gun(ANY_SALVO, hits)
        if aimed == ANY_SALVO:
            return -1
        hits[aimed] = 0
    return aim_gun(ANY_SALVO, hits)


def _cases(salvos: list[list[_Incoming]], guns: Sequence[Gun], packed_bytes: int) -> int:
    """Return a bound on the work of `_under_fire`, before any of it is done."""
    chosen = len({gun.salvo for gun in guns if gun.salvo != ANY_SALVO})
    kept = min(len(salvos), len(guns) + chosen)
    counts = sorted([len(options) for options in salvos], reverse=True)
    kinds = len({id(options) for options in salvos})
    states = times(min(comb(len(salvos), kept), kinds**kept), prod(counts[:kept]))
    paths = prod([min(int(gun.burst) + 1, counts[0]) for gun in guns])
    sums = sum(counts) + min(paths, sum([int(gun.burst) for gun in guns]))
    histories = kinds * counts[0] * max([len(o.attacks) for o in salvos[0]])
    each_state = paths + sums * (2 + packed_bytes // 200)
    return times(histories, 20 * len(guns) + paths) + times(states, each_state)


def refuse_many_rolls(rules: PowersuitRules, contests: int) -> None:
    """Each different contest tries every attack roll against every defence roll."""
    if contests * len(rules.die.faces) ** 2 > MOST_ROLLS:
        raise LimitError(
            f"With a die of {rules.die!r} that makes over {MOST_ROLLS:,} rolls to try, so use a "
            "smaller die, or fewer salvos and counter-missiles."
        )


def _refuse_past_limit(cases: int) -> None:
    if cases > MOST_CASES:
        raise LimitError(
            f"These salvos and guns make over {MOST_CASES:,} cases, the most that odds take. "
            "Ask about fewer guns, or about fewer or more alike salvos."
        )
