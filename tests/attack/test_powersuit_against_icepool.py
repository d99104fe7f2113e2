"""Powersuit odds equal an independent model's, as fractions, on seeded random attacks."""

import random
from fractions import Fraction

import oracle
import pytest
from icepool import d

import salvo


@pytest.mark.rule("P1", "P4", "P5", "P10")
@pytest.mark.parametrize("seed", range(16))
def test_salvos_match_with_smoke_and_without_sight(seed):
    rng = random.Random(seed)
    sizes = [rng.randint(1, 9) for _ in range(rng.randint(1, 3))]
    attack, defence = rng.randint(8, 20), rng.randint(8, 16)
    smoke, indirect, cover = seed & 1 > 0, seed & 2 > 0, seed & 4 > 0
    odds = salvo.PowersuitAttack(
        sizes, attack=attack, defence=defence, smoke=smoke, indirect=indirect, partial_cover=cover
    ).odds()
    bonus = attack - 5 * smoke - 5 * (indirect or cover)
    model = oracle.salvo_hits(sizes, bonus, [defence] * len(sizes))
    assert odds.hits.chances() == oracle.chances(model)


@pytest.mark.rule("P14", "P15", "P16")
@pytest.mark.parametrize("seed", range(12))
def test_counter_missiles_match(seed):
    rng = random.Random(seed)
    sizes = [rng.randint(1, 8) for _ in range(rng.randint(1, 3))]
    pods = [
        [(rng.randint(1, 7), rng.randint(-2, 2)) for _ in range(rng.randrange(3))] for _ in sizes
    ]
    odds = salvo.PowersuitAttack(
        sizes,
        attack=17,
        defence=13,
        counter=["+".join(str(n) for n, _ in joined) or "0" for joined in pods],
        counter_wa=[wa for joined in pods for _, wa in joined],
    ).odds()
    model = oracle.salvo_hits(sizes, 17, [13 + oracle.counter_bonus(joined) for joined in pods])
    assert odds.hits.chances() == oracle.chances(model)


@pytest.mark.rule("P11", "P12", "P13")
@pytest.mark.parametrize("seed", range(24))
def test_guns_over_unequal_and_chosen_salvos_match(seed):
    rng = random.Random(seed)
    # The model lists every combination of rolls, so more salvos get a smaller die.
    number, name, die = [
        (1, "d10!3", oracle.D10),
        (2, "2d4", 2 @ d(4)),
        (2, "d4!1", d(4).explode(depth=1)),
        (3, "d4", d(4)),
    ][seed % 4]
    sizes = [rng.randint(1, 4) for _ in range(number)]
    guns = [
        (rng.randint(13, 18), rng.randint(1, 4), rng.choice([None, rng.randrange(number)]))
        for _ in range(rng.randint(1, 3))
    ]
    odds = salvo.PowersuitAttack(
        sizes,
        attack=15,
        defence=13,
        guns=[f"{b}:{burst}" + ("" if at is None else f"@{at + 1}") for b, burst, at in guns],
        rules=salvo.load_rules(powersuit_die=name),
    ).odds()
    model = oracle.salvo_hits(sizes, 15, [13] * number, guns, die)
    assert odds.hits.chances() == oracle.chances(model)


@pytest.mark.parametrize(("kills", "guns"), [(1, []), (2, []), (3, [(15, 2, None)]), (6, [])])
def test_a_suits_breach_and_head_off_match(kills, guns):
    sizes = [5] if guns else [4, 3]
    odds = salvo.PowersuitAttack(
        sizes, attack=16, target="Porcupine", kills=kills, guns=["15:2"] * len(guns)
    ).odds()
    hits = oracle.salvo_hits(sizes, 16, [14] * len(sizes), guns)
    body = {"head": (1, 2), "torso": (3, 3), "right arm": (1, 2), "left arm": (1, 2)}
    body |= {"right leg": (2, 2), "left leg": (2, 2)}
    past = {name: oracle.through_armour(hits, *figures, kills) for name, figures in body.items()}
    for name, die in past.items():
        # Hits on a limb that is gone land on the torso.
        assert oracle.near(odds.breach[name], oracle.at_least(die, 1), odds.runs, name == "torso")
    assert oracle.near(odds.head_off, oracle.at_least(past["head"], 4), odds.runs)
    assert odds.kills.chances() == oracle.chances(hits * kills)


@pytest.mark.rule("P4", "P13", "P14")
@pytest.mark.parametrize(
    "response", [{"guns": ["16:4", "14:2@2"]}, {"counter": [3, 0]}, {"smoke": True}]
)
def test_seeded_fire_converges_on_the_odds(response):
    attack = salvo.PowersuitAttack([6, 4], attack=16, defence=13, **response)
    exact, runs = attack.odds().hits, 900
    hits = [attack.fire(seed=seed).hits for seed in range(runs)]
    for value in exact.chances():
        seen = Fraction(sum(n >= value for n in hits), runs)
        assert abs(seen - exact.at_least(value)) < 1.95 / runs**0.5
