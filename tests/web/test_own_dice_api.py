"""Physical dice, the defender's choices and legal orders, through the JSON API."""

import random

import pytest
from pages import MECHS, SUITS, new_game

LRM = {"flights": ["LRM-20:1"], "to_hit": 8, "own_dice": True}
SALVO = {"salvos": [6], "attack": 15, "defence": 14}


def throw(dice, roll):
    number, _, sides = roll["dice"].partition("!")[0].partition("d")
    exploding = "!" in roll["dice"]
    return sum(dice.randint(1, int(sides) - exploding) for _ in range(int(number or 1)))


def purposes(step):
    return [roll["purpose"] for roll in step["question"]["rolls"]]


def most_violent(orders):
    """Return the biggest attack or defence, or else whatever moves the game on."""
    verbs = ("defend", "fire", "strike", "next", "end-turn", "pass")
    wanted = (order for order in orders if order["verb"] in verbs and not order.get("friendly"))
    return min(wanted, key=lambda order: (verbs.index(order["verb"]), -len(str(order))))


@pytest.mark.parametrize("scenario", [MECHS, SUITS], ids=["mechs", "powersuits"])
def test_a_whole_game_is_played_with_the_players_own_dice(server, scenario):
    name, _ = new_game(server, scenario, own_dice=["Blue", "2"])
    dice, thrown, view = random.Random(1), [], server.get(f"games/{name}")
    while not view["over"] or view["question"]:
        assert view["step"] < 1000
        if view["question"] and view["question"]["kind"] == "rolls":
            values = [throw(dice, roll) for roll in view["question"]["rolls"]]
            thrown += zip(purposes(view), values, strict=True)
            command = {"verb": "roll", "values": values}
        else:
            command = most_violent(server.get(f"games/{name}/orders")["orders"])
        view = server.post(f"games/{name}/commands", command=command, revision=view["revision"])
    steps = server.get(f"games/{name}/log")["steps"]
    logged = [roll for step in steps for event in step["events"] for roll in event["rolls"]]
    assert sorted((roll["purpose"], roll["value"]) for roll in logged) == sorted(thrown)
    assert {"initiative", "location"} < {purpose for purpose, _ in thrown}


def test_only_a_side_that_throws_its_own_dice_is_asked_and_that_can_be_switched(server):
    name, _ = new_game(server, MECHS, own_dice=["Red"])
    commands = f"games/{name}/commands"
    (roll,) = server.get(f"games/{name}")["question"]["rolls"]
    assert (roll["side"], roll["dice"], roll["lowest"], roll["highest"]) == ("Red", "2d6", 2, 12)
    assert "13" in server.refused(commands, command={"verb": "roll", "values": [13]})
    assert "waiting" in server.refused(commands, command={"verb": "next"})
    assert server.post(commands, command={"verb": "roll", "rest": True})["question"] is None
    assert "No roll" in server.refused(commands, command={"verb": "roll", "values": [7]})
    for side, value in (("Red", "no"), ("Blue", "yes")):
        switch = {"verb": "set", "unit": "game", "name": f"own_dice.{side}", "value": value}
        server.post(commands, command=switch)
    waiting = server.post(commands, command={"verb": "end-turn"})
    assert [roll["side"] for roll in waiting["question"]["rolls"]] == ["Blue"]
    assert "Green" in server.refused("games", scenario=MECHS, own_dice=["Green"])


def test_one_attack_asks_only_for_the_rolls_that_it_needs(server):
    first = server.post("mmcams/fire", **LRM)
    assert [(roll["purpose"], roll["needs"]) for roll in first["question"]["rolls"]] == [
        ("to-hit", 8)
    ]

    def answered(*answers):
        return server.post("mmcams/fire", **LRM, seed=first["seed"], answers=answers)

    assert (answered([7])["question"], answered([7])["damage"]) == (None, 0)
    assert purposes(answered([8])) == ["damage", "location"]
    assert answered([8], [12, 7])["damage"] == 20
    assert answered([8], "rest") == answered([8], [None, None])


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"answers": [[8]]}, "seed"),
        ({"answers": [[13]], "seed": 1}, "13"),
        ({"answers": [[8, 8]], "seed": 1}, "2 values for 1 roll"),
        ({"answers": ["smoke"], "seed": 1}, "list of totals"),
        ({"answers": [[2], [7]], "seed": 1}, "over after 1 answer"),
    ],
)
def test_an_answer_that_does_not_fit_is_refused(server, more, words):
    assert words in server.refused("mmcams/fire", **LRM, **more)


def test_the_defender_of_one_attack_chooses_guns_after_the_rolls(server):
    def answered(*answers):
        return server.post("powersuit/fire", **SALVO, own_dice=True, seed=1, answers=answers)

    assert answered()["question"]["moment"] == "before"
    assert purposes(answered("none")) == ["attack", "defence"]
    late = answered("none", [8, 7])["question"]
    assert (late["moment"], late["salvos"][0]["hits"]) == ("after", 2)
    assert purposes(answered("none", [8, 7], "16:4")) == ["gun"]
    assert answered("none", [8, 7], "16:4", [8], "rest")["hits"] == 1
    assert answered("none", [8, 7], "none", "rest")["hits"] == 2


def test_the_defender_is_asked_though_salvo_rolls(server):
    attack = {"attacker": "Lancer", "target": "Porcupine", "seed": 1}
    attack["rolls"] = {"attack": [9, 9], "defence": [1, 1]}
    late = server.post("powersuit/fire", **attack, answers=["none"])
    assert late["question"]["moment"] == "after"
    guns = server.post("powersuit/fire", **attack, answers=["none", "16:4"])
    assert "gun fired" in [event["event"] for event in guns["events"]]


@pytest.mark.parametrize("scenario", [MECHS, SUITS], ids=["mechs", "powersuits"])
def test_listed_orders_pass_the_check_and_neither_changes_the_game(server, scenario):
    name, _ = new_game(server, scenario)
    before, orders = server.get(f"games/{name}"), server.get(f"games/{name}/orders")["orders"]
    for order in {order["verb"]: order for order in orders}.values():
        assert server.post(f"games/{name}/check", command=order) == {"legal": True, "why_not": ""}
    mover = next(order["unit"] for order in orders if order["verb"] == "move")
    own = server.get(f"games/{name}/orders", unit=mover)["orders"]
    assert own == [order for order in orders if order.get("unit") == mover]
    far = server.post(f"games/{name}/check", command={"verb": "move", "unit": mover, "to": "1617"})
    assert not far["legal"]
    assert "1617" in far["why_not"]
    assert server.client.get(f"/api/games/{name}/orders?unit=nobody").status_code == 422
    assert server.get(f"games/{name}") == before
