"""Lists a defender's legal responses, each with the exact damage to expect after it."""

from fractions import Fraction
from typing import Final, final

from salvo.core.dice import Dice
from salvo.core.errors import LimitError
from salvo.core.every_face import after_step, outcomes
from salvo.core.weights import times
from salvo.powersuit.attack import fire_at_salvos, roll_salvo
from salvo.powersuit.odds.salvos import SalvoOdds, refuse_many_rolls
from salvo.powersuit.rules import PowersuitRules
from salvo.powersuit.salvos import (
    NO_RESPONSE,
    SMOKE,
    Attack,
    Counter,
    Gun,
    Response,
    counter_bonus,
)

MOST_SPLITS: Final = 50_000
MOST_GUN_ROLLS: Final = 100_000

# For each salvo: its counter-missiles and their lowest WA. Then the shortest range among them all.
Split = tuple[tuple[tuple[int, int], ...], int]


@final
class ResponseOdds:
    """A response, with the hits and kills that still get through on average."""

    def __init__(self, response: Response, hits: Fraction, kills: Fraction) -> None:
        self.response = response
        self.hits = hits
        self.kills = kills


def before_rolls(
    rules: PowersuitRules,
    attack: Attack,
    smoke: bool,
    links: list[list[Counter]],
    guns: list[list[Gun]],
) -> list[ResponseOdds]:
    """`links` holds each set of linked pods, as counters that fire all that they have."""
    attack = attack.between(None, None)
    responses = [NO_RESPONSE, SMOKE] if smoke else [NO_RESPONSE]
    for pods in links:
        responses += [Response(False, split, []) for split in _splits(pods, len(attack.salvos))]
    salvos = range(len(attack.salvos))
    keys = [tuple([_contest(rules, attack, i, response) for i in salvos]) for response in responses]
    examples = dict(zip(keys, responses, strict=True))
    contests = {alike[i]: (i, response) for alike, response in examples.items() for i in salvos}
    refuse_many_rolls(rules, len(contests))
    means = {
        key: _mean_hits(rules, attack, index, response)
        for key, (index, response) in contests.items()
    }
    figures: dict[object, tuple[Fraction, Fraction]] = {}
    for alike in examples:
        hits = kills = 0
        total = 1
        for index, salvo in enumerate(attack.salvos):
            key = alike[index]
            hits += means[key][0]
            kills += times(means[key][0], salvo.kills)
            total = means[key][1]
        figures[alike] = Fraction(hits, total), Fraction(kills, total)
    options = [ResponseOdds(response, *figures[keys[n]]) for n, response in enumerate(responses)]
    for link in guns:
        held = Response(False, [], link)
        odds = SalvoOdds(rules, attack, held)
        options.append(ResponseOdds(held, odds.hits().mean, odds.kills().mean))
    return options


def _contest(
    rules: PowersuitRules, attack: Attack, index: int, response: Response
) -> tuple[int, int, bool, int]:
    """Return all that a salvo's hits depend on, besides the dice."""
    salvo = attack.salvos[index]
    bonus = counter_bonus(rules, response.counters, index)
    return int(salvo.size), int(salvo.bonus), response.smoke, int(bonus)


def _mean_hits(
    rules: PowersuitRules, attack: Attack, index: int, response: Response
) -> tuple[int, int]:
    weights = outcomes(lambda dice: int(roll_salvo(dice, rules, attack, index, response)))
    return sum([times(hits, weight) for hits, weight in weights.items()]), sum(weights.values())


def _splits(pods: list[Counter], salvos: int) -> list[list[Counter]]:
    """Every different way to aim linked pods, each firing any number at one salvo, or nothing."""
    nothing: Split = (((0, 0),) * salvos, 0)
    found: dict[Split, list[Counter]] = {nothing: []}
    for pod in pods:
        if len(found) * salvos * pod.missiles > 20 * MOST_SPLITS:
            raise _too_many()
        for (aimed, reach), counters in list(found.items()):
            for salvo in range(salvos):
                missiles, wa = aimed[salvo]
                for number in range(1, pod.missiles + 1):
                    pooled = (missiles + number, min(wa, pod.wa) if missiles else int(pod.wa))
                    shortest = min(reach, pod.range) if reach else int(pod.range)
                    split = ((*aimed[:salvo], pooled, *aimed[salvo + 1 :]), shortest)
                    if split not in found:
                        counter = Counter(salvo, number, pod.wa, pod.range, pod.mount)
                        found[split] = [*counters, counter]
        if len(found) > MOST_SPLITS:
            raise _too_many()
    return list(found.values())[1:]


def _too_many() -> LimitError:
    return LimitError(
        f"The counter-missiles can be split in over {MOST_SPLITS:,} ways, too many to rank."
    )


def after_rolls(rules: PowersuitRules, attack: Attack, guns: list[list[Gun]]) -> list[ResponseOdds]:
    """With the rolls known, the choice is whether to fire guns."""
    return [_after_guns(rules, attack, link) for link in [[], *guns]]


def _after_guns(rules: PowersuitRules, attack: Attack, guns: list[Gun]) -> ResponseOdds:
    # The guns fire in turn, so the weight of each set of hits left is carried from one to the next.
    weights = {tuple([int(salvo.hits) for salvo in attack.salvos]): 1}
    for gun in guns:
        if len(weights) * min(len(rules.die.faces), int(gun.burst) + 1) > MOST_GUN_ROLLS:
            raise LimitError(f"These guns make over {MOST_GUN_ROLLS:,} rolls, too many to rank.")
        weights = _after_gun(rules, attack.between(None, None), weights, gun)
    hits = kills = 0
    for left, weight in weights.items():
        hits += times(weight, sum(left))
        kills += times(weight, sum([left[i] * int(s.kills) for i, s in enumerate(attack.salvos)]))
    total = sum(weights.values())
    return ResponseOdds(Response(False, [], guns), Fraction(hits, total), Fraction(kills, total))


def _after_gun(
    rules: PowersuitRules, attack: Attack, weights: dict[tuple[int, ...], int], gun: Gun
) -> dict[tuple[int, ...], int]:
    def fire(dice: Dice, hits: tuple[int, ...]) -> tuple[int, ...]:
        for index, salvo in enumerate(attack.salvos):
            salvo.hits = hits[index]
        fire_at_salvos(dice, rules, attack, [gun])
        return tuple([int(salvo.hits) for salvo in attack.salvos])

    return after_step(weights, fire)
