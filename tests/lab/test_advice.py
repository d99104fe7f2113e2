"""Advice agrees with trying every choice through the exact odds."""

from itertools import product

import pytest

import salvo

CASES = {
    "plain": (["LRM-20", "LRM-10"], {"to_hit": 8}),
    "an AMS": (["LRM-20", "SRM-6", "LRM-15"], {"to_hit": 7, "ams": True}),
    "one flight a turn": (
        ["LRM-20", "SRM-6", "LRM-15"],
        {"to_hit": 7, "ams": True, "ruling": "one"},
    ),
    "an AMS running dry": (
        ["LRM-20", "SRM-6", "LRM-15"],
        {"to_hit": 6, "target": "Bulwark", "target_ammo": {"AMS": [5, 0]}},
    ),
    "Streaks and a dry AMS": (
        ["SRK-6", "SRK-6", "LRM-20"],
        {"to_hit": 9, "target": "Bulwark", "target_ammo": {"AMS": [3, 0]}, "ammo": {"SRK-6": [5]}},
    ),
    "three like Streaks": (
        ["SRK-6"] * 3 + ["LRM-20"],
        {"to_hit": 7, "ammo": {"SRK-6": [6]}},
    ),
    "shared rounds": (["LRM-15", "LRM-15", "SRM-4"], {"to_hit": 8, "ammo": {"LRM-15": [5]}}),
    "range and cover": (["LRM-20", "SRM-6"], {"range": 5, "partial_cover": True, "artemis": True}),
}


def every_volley(launchers, options):
    """Return the best mean damage at each worst-case heat, by brute force."""
    table = options["rules"].mmcams.launchers
    best = {}
    for counts in product(*(range(table[name].rate + 1) for name in launchers)):
        firing = [(name, n) for name, n in zip(launchers, counts, strict=True) if n]
        ammo = {k: v for k, v in options.get("ammo", {}).items() if k in dict(firing)}
        try:
            attack = salvo.MmcamsAttack([f"{k}:{n}" for k, n in firing], **options | {"ammo": ammo})
            damage = float(attack.odds().damage.mean)
        except salvo.SalvoError:
            continue
        heat = sum(table[name].heat * n for name, n in firing)
        best[heat] = max(best.get(heat, 0), damage)
    return best


@pytest.mark.parametrize("case", CASES)
def test_volley_advice_equals_brute_force(case):
    launchers, options = CASES[case]
    options = dict(options)
    options["rules"] = salvo.load_rules(ams_flights=options.pop("ruling", "every"))
    best = every_volley(launchers, options)
    worthwhile = {
        heat: damage
        for heat, damage in best.items()
        if all(damage > other + 1e-9 for cooler, other in best.items() if cooler < heat)
    }
    plans = salvo.MmcamsAttack(launchers, **options).advise().plans
    assert {plan["heat"]: plan["damage"] for plan in plans} == pytest.approx(worthwhile)


def test_standard_advice_lets_the_ams_take_only_the_largest_flight():
    options = {"to_hit": 8, "ams": True, "standard": True}
    both = salvo.MmcamsAttack(["SRM-6", "LRM-20"], **options)
    assert both.advise().plans[-1]["damage"] == pytest.approx(float(both.odds().damage.mean))


def test_advice_gives_the_risks_and_turns_of_ammunition(cli):
    advice = cli.json("mmcams advise --attacker Ballista --range 10 --heat 6 --moved run")
    hottest = advice["plans"][-1]
    # 6 + 2 for running + 36, less 24 shed, is 20: shutdown is avoided on 6+, explosion on 4+.
    assert (hottest["heat"], hottest["heat_after"], hottest["turns_of_ammunition"]) == (36, 20, 6)
    assert (hottest["shutdown"], hottest["explosion"]) == pytest.approx((10 / 36, 3 / 36))
    assert advice["safest"]["heat"] == 24


def test_a_streaks_risk_follows_its_locks(cli):
    plan = cli.json("mmcams advise SRK-2 --to-hit 8 --sinks 10")["plans"][-1]
    assert (plan["heat"], plan["expected_heat"]) == (24, 10)
    assert plan["shutdown"] == pytest.approx((5 / 12) ** 12 * 3 / 36)


def test_streaks_that_share_a_bin_risk_no_more_heat_than_it_holds(cli):
    line = "mmcams advise SRK-2 SRK-2 --to-hit 5 --sinks 0 --ammo SRK-2=6"
    plan = cli.json(line)["plans"][-1]
    assert (plan["heat_after"], plan["shutdown"]) == (12, 0)


@pytest.mark.parametrize("target", [{}, {"ams": True}, {"target": "Bulwark"}])
def test_sixteen_streaks_get_advice_with_the_exact_figures(target):
    options = {"to_hit": 8, "ammo": {"SRK-2": [50, 50]}, **target}
    plan = salvo.MmcamsAttack(["SRK-2"] * 16, **options).advise().plans[110]
    odds = salvo.MmcamsAttack(plan["flights"], **options | {"ammo": {}}).odds()
    assert plan["damage"] == pytest.approx(float(odds.damage.mean))
    assert plan["expected_heat"] == pytest.approx(float(odds.heat.mean))


def test_advice_says_when_nothing_can_hit(cli):
    assert "Nothing can hit" in cli("mmcams advise LRM-20 --to-hit 13")


@pytest.mark.rule("P6", "P14", "P16", "P17")
def test_response_advice_lists_every_legal_response_by_its_exact_damage(cli):
    attack = "6 4 --attack 15 --defence 14 --range 10"
    responses = cli.json(f"powersuit advise {attack} --counter 3,2 --gun 16:4")["responses"]
    pods = product(product(range(2), range(4)), product(range(2), range(3)))
    splits = {tuple(sum(n for at, n in aims if at == salvo_) for salvo_ in (0, 1)) for aims in pods}
    options = {"none": [""], "smoke": ["--smoke"], "guns": ["--gun 16:4"]}
    options["counter"] = [f"--counter {a},{b}" for a, b in splits - {(0, 0)}]
    expected = []
    for kind, flags in options.items():
        for odds in (cli.json(f"powersuit odds {attack} {flag}") for flag in flags):
            expected.append(
                (round(odds["kills"]["mean"], 9), kind, odds["counter_missiles"], str(odds["zone"]))
            )
    found = [(round(r["kills"], 9), r["kind"], r["missiles"], str(r["zone"])) for r in responses]
    assert sorted(found) == sorted(expected)
    assert [kills for kills, *_ in found] == sorted(kills for kills, *_ in found)
    assert {r["kind"]: r["actions"] for r in responses} == {
        "none": 0,
        "smoke": 1,
        "guns": 1,
        "counter": 1,
    }


def test_response_advice_offers_only_what_the_target_has(cli):
    responses = cli.json("powersuit advise 6 --attack 15 --target Lancer")["responses"]
    assert {response["kind"] for response in responses} == {"none", "smoke", "counter"}


def test_too_many_splits_are_refused(cli):
    assert "50,000" in cli.refused("powersuit advise 6 6 6 6 6 6 --attack 15 --defence 14")


def test_a_games_preview_gives_the_same_advice(tmp_path):
    game = salvo.Game.new(tmp_path / "game", "mmcams-tabletop", seed=1)
    preview = game.preview(salvo.commands.Fire("Onager", "Squall", ["LRM-15", "LRM-5"], range=10))
    alone = salvo.MmcamsAttack(["LRM-15", "LRM-5"], attacker="Onager", target="Squall", range=10)
    assert preview.to_dict()["advice"] == alone.advise().plans


def test_advice_keeps_special_rounds_that_would_add_nothing():
    attack = salvo.MmcamsAttack(attacker="Ballista", range=10, load={"1": "narc"})
    assert attack.advise().plans[-1]["flights"] == ["LRM-20:3:standard"] * 2


def test_a_number_of_tubes_is_the_most_that_advice_fires(cli):
    plans = cli.json("mmcams advise LRM-20:1 SRM-6:2 --to-hit 8")["plans"]
    assert plans[-1]["flights"] == ["LRM-20:1", "SRM-6:2"]
    assert "Launch 1 to 3" in cli.refused("mmcams advise LRM-20:4 --to-hit 8")
