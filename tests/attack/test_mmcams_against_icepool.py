"""MMCAMS odds equal an independent model's, as fractions, on seeded random attacks."""

import random
from fractions import Fraction

import oracle
import pytest

import salvo

STAND_INS = ["capped", "literal", "column"]
CODES = {"head": "HD", "centre torso": "CT", "left torso": "LT", "right torso": "RT"}
CODES |= {"left arm": "LA", "right arm": "RA", "left leg": "LL", "right leg": "RL"}


def flights(rng, names=tuple(oracle.LAUNCHERS), most=3, number=None):
    chosen = rng.choices(names, k=number or rng.randint(1, 3))
    return [(name, rng.randint(1, min(most, oracle.LAUNCHERS[name][3]))) for name in chosen]


def odds_of(volley, **options):
    names = [name if volley.standard else f"{name}:{n}" for name, n in volley.flights]
    rules = salvo.load_rules(
        stand_in=volley.stand_in, ams_flights=volley.ams_flights, standard_ams=volley.standard_ams
    )
    if "target" not in options:
        options |= {"ams": volley.ams_dice == 1, "clan_ams": volley.ams_dice == 2}
    options |= {"standard": volley.standard, "partial_cover": volley.cover, "side": volley.side}
    return salvo.MmcamsAttack(names, to_hit=volley.needed, rules=rules, **options).odds()


def assert_same(odds, volley):
    assert odds.damage.chances() == oracle.chances(volley.damage())
    assert odds.heat.chances() == oracle.chances(volley.heat())
    assert odds.ams_ammunition.chances() == oracle.chances(volley.ams_ammunition())


@pytest.mark.rule("M2", "M3", "M5", "M8", "M9", "M13", "M14", "M15", "M16", "M17")
@pytest.mark.parametrize("seed", range(54))
def test_mixed_flights_match_under_every_ruling(seed):
    rng = random.Random(seed)
    guidance = rng.choice([{}, {"artemis": True}, {"narc": True}, {"artemis": True, "narc": True}])
    ecm = rng.random() < 0.2
    volley = oracle.Volley(
        flights(rng, number=1 + seed % 2),
        rng.randint(2, 12),
        bonus=2 if guidance and not ecm else 0,
        stand_in=STAND_INS[seed % 3],
        ams_dice=seed // 3 % 3,
        ams_flights=["every", "one"][seed // 9 % 2],
        cover=rng.random() < 0.3,
        side=rng.choice(list(oracle.SIDES)),
    )
    assert_same(odds_of(volley, ecm=ecm, **guidance), volley)


@pytest.mark.rule("M6", "M10", "M12", "M15", "M16")
@pytest.mark.parametrize("seed", range(16))
def test_streaks_match_with_lock_limits_and_a_shared_bin_running_dry(seed):
    rng = random.Random(seed)
    bins = [rng.randint(1, 3), rng.randint(0, 3)]
    volley = oracle.Volley(
        flights(rng, ["SRK-2"], most=12, number=2 + seed % 2),
        rng.randint(4, 11),
        ams_dice=seed // 2 % 2,
        locks=rng.randint(1, 4),
        streak_rounds={"SRK-2": sum(bins)},
    )
    assert_same(odds_of(volley, locks=volley.locks, ammo={"SRK-2": bins}), volley)


@pytest.mark.rule("M16", "M17")
@pytest.mark.parametrize("seed", range(16))
def test_a_targets_ams_running_dry_matches(seed):
    rng = random.Random(seed)
    target, dice, bins = [("Bulwark", 1, [seed % 3, rng.randint(0, 5)]), ("Squall", 2, [seed])][
        seed % 2
    ]
    volley = oracle.Volley(
        flights(rng, most=2, number=3),
        rng.randint(4, 10),
        ams_dice=dice,
        ams_shots=sum(bins),
        stand_in=STAND_INS[seed % 3],
        ams_flights=rng.choice(["every", "every", "one"]),
    )
    assert_same(odds_of(volley, target=target, target_ammo={"AMS": bins}), volley)


@pytest.mark.parametrize("seed", range(30))
def test_standard_missiles_match_under_both_ams_rules(seed):
    rng = random.Random(seed)
    volley = oracle.Volley(
        flights(rng, [name for name in oracle.LAUNCHERS if name != "NARC"], most=1),
        rng.randint(2, 12),
        bonus=rng.choice([0, 2]),
        ams_dice=seed % 3,
        standard=True,
        standard_ams=["modern", "1990s"][seed % 2],
        cover=rng.random() < 0.3,
    )
    assert_same(odds_of(volley, artemis=volley.bonus > 0), volley)


@pytest.mark.rule("M4")
@pytest.mark.parametrize("seed", range(12))
def test_breach_and_head_off_match(seed):
    rng = random.Random(seed)
    standard = seed % 3 == 0
    volley = oracle.Volley(
        flights(rng, ["SRM-6", "SRK-4", "LRM-10", "LRM-20"], most=1 if standard else 3, number=2),
        rng.randint(3, 9),
        standard=standard,
        cover=seed % 5 == 0,
        side=list(oracle.SIDES)[seed % 4],
    )
    odds = odds_of(volley, target="Harrier")
    armour = {"HD": 8, "CT": 13, "LT": 10, "RT": 10, "LA": 8, "RA": 8, "LL": 12, "RL": 12}
    armour |= {"CT": 4, "LT": 3, "RT": 3} if volley.side == "rear" else {}
    found = {CODES[name.removesuffix(" (rear)")]: p for name, p in odds.breach.items()}
    for code, points in armour.items():
        direct = oracle.at_least(volley.damage(code), points + 1)
        # Nothing passes inward to the head or a leg.
        assert oracle.near(found[code], direct, odds.runs, or_more=code not in ("HD", "LL", "RL"))
    # A critical roll of 12 can also take it off.
    assert oracle.near(odds.head_off, oracle.at_least(volley.damage("HD"), 11), odds.runs, True)
    assert odds.head_off <= min(found["HD"], odds.kill)


@pytest.mark.rule("M2", "M10", "M13", "M14", "M16")
@pytest.mark.parametrize(
    "options",
    [
        {"flights": ["LRM-20", "SRM-6:2"], "ams": True, "artemis": True},
        {"flights": ["SRK-2:5", "SRK-2:4"], "ammo": {"SRK-2": [4]}, "locks": 3, "clan_ams": True},
        {"flights": ["LRM-15", "SRM-4"], "standard": True, "ams": True, "partial_cover": True},
    ],
)
def test_seeded_fire_converges_on_the_odds(options):
    attack = salvo.MmcamsAttack(to_hit=7, **options)
    odds, runs = attack.odds(), 900
    results = [attack.fire(seed=seed) for seed in range(runs)]
    for name, exact in [("damage", odds.damage), ("heat", odds.heat)]:
        values = [getattr(result, name) for result in results]
        assert set(values) <= set(exact.chances())
        # Kolmogorov and Smirnov's bound, at one chance in a thousand.
        for value in exact.chances():
            seen = Fraction(sum(v >= value for v in values), runs)
            assert abs(seen - exact.at_least(value)) < 1.95 / runs**0.5
