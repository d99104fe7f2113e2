"""The to-hit number, and what a hit does to a mech."""

import pytest

import salvo


def hit(target, location, flights="LRM-20:1", damage=12, side="front", ammo=None, **rolls):
    """Land a missile on each location roll. Critical rolls that aren't scripted are 2s."""
    number = len(location)
    rolls["critical"] = [*rolls.get("critical", []), *[2] * 9]
    rolls |= {"to-hit": [8] * number, "damage": [damage] * number, "location": location}
    attack = salvo.MmcamsAttack(
        flights, target=target, to_hit=8, side=side, ams_off=True, target_ammo=ammo
    )
    result = attack.fire(seed=1, rolls=rolls)
    assert set(result.unused_rolls) <= {"critical"}
    return result


def left(result, code):
    row = next(row for row in result.target.to_dict()["locations"] if row["code"] == code)
    return row["armour"][0], row["rear"] and row["rear"][0], row["structure"][0]


def fact(result, key):
    return result.target.to_dict()[key]


@pytest.mark.parametrize(
    ("options", "needed", "term"),
    [
        ("--range 7", 4, "gunnery 4"),
        ("--range 8 --gunnery 2", 4, "gunnery 2, medium range +2"),
        ("--range 21", 8, "long range +4"),
        ("--range 6", 5, "minimum range +1"),
        ("--range 1", 10, "minimum range +6"),
        ("--range 7 --moved walk", 5, "+1"),
        ("--range 7 --moved run", 6, "+2"),
        ("--range 7 --moved jump", 7, "+3"),
        ("--range 7 --prone", 6, "attacker prone +2"),
        ("--range 7 --heat 13", 6, "heat +2"),
        ("--range 7 --target-moved 2", 4, "(gunnery 4)"),
        ("--range 7 --target-moved 10 --target-jumped", 9, "movement +4, target jumped +1"),
        ("--range 7 --target-prone", 5, "target prone +1"),
        ("--range 1 --target-prone", 8, "target prone -2"),
        ("--range 7 --target-immobile", 0, "target immobile -4"),
        ("--range 7 --secondary side", 6, "secondary target +2"),
        ("--range 7 --light-woods 1 --heavy-woods 1", 7, "woods +3"),
        ("--range 7 --partial-cover", 5, "partial cover +1"),
        ("--range 7 --indirect --spotter-moved run --spotter-attacks", 8, "spotter attacks +1"),
    ],
)
def test_the_to_hit_number_is_itemised(cli, options, needed, term):
    result = cli.json(f"mmcams fire LRM-20:1 --attacker Ballista {options}")
    assert result["missiles"][0]["to_hit"] == needed
    assert term in result["log"][0]


def test_an_attacker_fires_every_launcher_in_range(cli):
    result = cli.json("mmcams fire --attacker Bulwark --range 10")
    assert {missile["launcher"] for missile in result["missiles"]} == {"LRM-10/6"}
    assert "SRM-6/4 is out of range" in result["notes"][0]


@pytest.mark.rule("M4")
def test_damage_takes_armour_then_structure_then_passes_inward():
    result = hit("Harrier", [10])
    assert (left(result, "LA"), left(result, "LT")) == ((0, None, 0), (4, 3, 8))


def test_a_hit_from_behind_takes_rear_armour():
    assert left(hit("Ballista", [7], side="rear"), "CT") == (30, 0, 11)


@pytest.mark.parametrize(("side", "where"), [("left", "left torso"), ("right", "right torso")])
def test_the_side_struck_picks_the_table(side, where):
    assert hit("Ballista", [7], side=side).locations == {where: 20}


def test_a_lost_side_torso_takes_its_arm():
    result = hit("Harrier", [6])
    assert (left(result, "RA"), left(result, "CT")) == ((0, None, 0), (11, 4, 11))


def test_cover_stops_a_leg_hit(cli):
    line = "mmcams fire LRM-20:1 --to-hit 2 --target Ballista --partial-cover --roll location=9"
    result = cli.json(line)
    assert (result["damage"], result["target"]["armour"]) == (0, 190)


@pytest.mark.parametrize(("roll", "slots"), [(7, []), (9, [4]), (10, [1, 4]), (12, [1, 4, 11])])
def test_a_location_roll_of_2_rolls_criticals_through_armour(roll, slots):
    torso = fact(hit("Ballista", [2], critical=[roll], slot=slots), "locations")[1]
    assert [slot["slot"] for slot in torso["slots"] if slot["hit"]] == slots


def test_a_slot_that_is_empty_or_already_hit_is_rolled_again():
    torso = fact(hit("Ballista", [2], critical=[10], slot=[12, 1, 1, 2]), "locations")[1]
    assert [slot["slot"] for slot in torso["slots"] if slot["hit"]] == [1, 2]


def test_a_critical_roll_of_12_blows_a_limb_off():
    result = hit("Ballista", [10], critical=[12])
    assert (left(result, "LA"), left(result, "LT")) == ((0, None, 0), (21, 7, 15))


def test_three_engine_hits_destroy_a_mech():
    assert (
        fact(hit("Ballista", [2], critical=[12], slot=[1, 2, 3]), "destroyed") == "engine wrecked"
    )


def test_two_gyro_hits_bring_it_down():
    assert "falls" in hit("Ballista", [2], critical=[10], slot=[4, 5]).to_mark()[-1]


def test_losing_the_head_destroys_a_mech():
    assert fact(hit("Ballista", [12]), "destroyed") == "head lost"


@pytest.mark.parametrize(("roll", "awake"), [(5, True), (4, False)])
def test_each_head_hit_wounds_the_pilot(roll, awake):
    result = hit("Ballista", [12, 12], "LRM-5:2", damage=2, consciousness=[3, roll])
    assert (fact(result, "wounds"), "unconscious" not in str(fact(result, "status"))) == (2, awake)


@pytest.mark.rule("M18")
@pytest.mark.parametrize(
    ("side", "slot", "ammo", "points"), [("left", 3, {"SRM-6": [7]}, 84), ("right", 3, None, 200)]
)
def test_a_bin_explodes_for_its_missiles_times_their_maximum(side, slot, ammo, points):
    result = hit("Ruffian", [2], "LRM-5:1", side=side, ammo=ammo, critical=[8], slot=[slot])
    assert f"{points} points" in result.log_text()
    assert fact(result, "wounds") == 2


@pytest.mark.rule("M18")
def test_an_empty_bin_does_nothing():
    result = hit("Harrier", [2], "LRM-5:1", side="left", ammo={"NARC": [0]}, critical=[8], slot=[3])
    assert (left(result, "LT"), fact(result, "wounds")) == ((5, 3, 8), 0)


@pytest.mark.rule("M18")
def test_without_case_an_explosion_moves_inward_on_structure():
    result = hit("Harrier", [2], "LRM-5:1", side="left", ammo={"NARC": [1]}, critical=[8], slot=[3])
    assert (left(result, "LT"), left(result, "CT")) == ((0, 0, 0), (13, 4, 7))


@pytest.mark.rule("M18")
@pytest.mark.parametrize(("target", "slot", "centre"), [("Ballista", 6, 22), ("Squall", 5, 18)])
def test_case_keeps_an_explosion_in_its_location(target, slot, centre):
    result = hit(target, [2], "LRM-5:1", side="left", critical=[8], slot=[slot])
    assert (left(result, "LT")[2], left(result, "CT")[2]) == (0, centre)
    assert fact(result, "destroyed") is None


@pytest.mark.rule("M18")
def test_case_ii_takes_one_structure_and_the_rear_armour_and_cancels_criticals():
    result = hit("Bulwark", [2], "LRM-5:1", side="right", critical=[8, 8], slot=[4], case=[8])
    assert left(result, "RT") == (22, 0, 17)
    assert sum(slot["hit"] for slot in fact(result, "locations")[3]["slots"]) == 1


def test_a_sheet_carries_its_damage_into_the_next_attack_and_is_left_unchanged():
    first = hit("Ballista", [7])
    assert left(hit(first.target, [7]), "CT") == (0, 9, 12)
    assert left(first, "CT") == (10, 9, 22)


@pytest.mark.rule("M8", "M9")
def test_a_beacon_on_a_sheet_guides_the_next_attack():
    marked = hit("Ballista", [7], "NARC:1").target
    attack = salvo.MmcamsAttack(
        "LRM-20:1", attacker="Ballista", load={"all": "narc"}, target=marked, to_hit=2
    )
    assert str(attack.odds().damage.mean) == "553/36"
