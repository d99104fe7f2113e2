"""The numbered rules of MMCAMS for firing, special systems and the AMS, with scripted dice."""

import pytest

rule = pytest.mark.rule


@pytest.fixture
def fire(cli):
    def run(attack, **rolls):
        dice = [f"--roll={name.replace('_', '-')}={values}" for name, values in rolls.items()]
        number = [] if "--to-hit" in attack or "--range" in attack else ["--to-hit=8"]
        return cli.json(f"mmcams fire {attack} --seed 1", *number, *dice)

    return run


def each(result, key):
    return [missile[key] for missile in result["missiles"]]


def log(result):
    return "\n".join(result["log"])


@rule("M1")
def test_a_launcher_fires_once_a_turn(cli):
    line = "mmcams fire SRK-2 SRK-2 --attacker Ruffian --range 3 --roll to-hit=2,2,2"
    assert "once a turn" in cli.refused(line)


@rule("M1")
@pytest.mark.parametrize("name", ["LRM-20/3", "lrm20", "'LRM 20'", "' lrm-20 : 3 '"])
def test_a_launcher_answers_to_its_usual_spellings(fire, name):
    assert each(fire(name), "launcher") == ["LRM-20/3"] * 3


@rule("M10")
def test_a_streak_answers_to_its_standard_name(fire):
    assert each(fire("streak-srm-2:1"), "launcher") == ["SRK-2/12"]


@rule("M2", "M3", "M4", "M5")
def test_each_missile_rolls_alone_and_lands_whole_and_a_miss_still_costs(fire):
    result = fire("LRM-20", to_hit="8,7,12", damage="2,11", location="7,12")
    assert each(result, "damage") == [6, 0, 20]
    assert result["locations"] == {"centre torso": 6, "head": 20}
    assert (result["heat"], result["missiles_spent"]) == (18, 3)


@rule("M2")
def test_a_number_of_2_always_hits_and_13_never_does(cli, fire):
    assert each(fire("SRM-2:1 --to-hit 2", to_hit=2), "hit") == [True]
    assert "13" in cli.refused("mmcams fire SRM-2 --to-hit 13")
    assert "can't hit" in cli("mmcams odds SRM-2 --to-hit 13")
    assert cli.json("mmcams odds SRM-2 --to-hit 13")["damage"]["distribution"] == {"0": 1}


@rule("M6")
@pytest.mark.parametrize(("before", "after"), [("1,8", [0, 5]), ("8,1", [5, 0])])
def test_a_flight_draws_on_the_emptiest_bin_first(fire, before, after):
    result = fire(f"LRM-15 --attacker Squall --ammo LRM-15={before}")
    assert [bin_["left"] for bin_ in result["attacker"]["bins"][:2]] == after
    assert (result["missiles_spent"], result["heat"]) == (4, 20)


@rule("M6")
def test_ammunition_fits_one_size_and_kind(cli):
    line = "mmcams fire SRM-2 --attacker Ruffian --to-hit 8 --ammo SRM-2=0"
    assert "no ammunition" in cli.refused(line)


@rule("M6")
def test_two_launchers_cannot_fire_the_same_rounds(cli, fire):
    assert fire("LRM-20 LRM-20 --ammo LRM-20=4")["missiles_spent"] == 4
    assert "1 at most" in cli.refused("mmcams fire LRM-20:3 LRM-20:3 --ammo LRM-20=4 --to-hit 8")


@rule("M8")
@pytest.mark.parametrize(
    ("options", "damage", "said"),
    [
        ("--artemis", 16, "Artemis"),
        ("--narc", 16, "NARC"),
        ("--narc --ecm", 12, "ECM cancels the NARC"),
        ("--artemis --ecm", 12, "ECM cancels Artemis"),
        ("--artemis --indirect", 12, "Indirect"),
        ("--narc --indirect", 12, "Indirect"),
        ("--narc --attacker Ballista", 12, "Narc-capable"),
        ("--narc --attacker Ballista --load narc", 16, "NARC"),
        ("--artemis --target Harrier", 12, "ECM cancels Artemis"),
    ],
)
def test_guidance_adds_2_unless_the_log_says_why_not(fire, options, damage, said):
    result = fire(f"LRM-20:1 {options}", to_hit=8, damage=7)
    assert result["damage"] == damage
    assert said in log(result)


@rule("M8")
def test_artemis_and_narc_do_not_stack_or_pass_12(fire):
    result = fire("LRM-20:2 --artemis --narc", to_hit="8,8", damage="7,12")
    assert each(result, "damage") == [16, 20]


@rule("M8")
def test_asking_for_artemis_fires_the_launcher_that_has_it(fire):
    assert fire("LRM-15:1 --attacker Onager --artemis", to_hit=8, damage=7)["damage"] == 12


@rule("M8", "M13")
def test_guidance_never_alters_the_ams_roll(fire):
    assert each(fire("LRM-20:1 --artemis --ams", ams=7), "points_left") == [8]


@rule("M9")
def test_narc_fires_as_an_unguided_srm_6_and_leaves_a_beacon(fire):
    result = fire("NARC:1 --narc", to_hit=8, damage=7)
    assert (result["damage"], result["heat"]) == (8, 4)
    assert "beacon from next turn" in " ".join(result["to_mark"])
    assert "beacon" not in " ".join(fire("NARC:1", to_hit=7)["to_mark"])


@rule("M9")
def test_a_beacon_does_not_help_the_attack_that_left_it(fire):
    assert each(fire("NARC:1 LRM-20:1", to_hit="8,8", damage="7,7"), "damage") == [8, 12]


@rule("M9")
def test_the_beacon_ruling_fires_one_harmless_pod(cli, fire):
    result = fire("NARC --ruling narc=beacon", to_hit=8)
    assert (result["damage"], result["heat"], result["missiles_spent"]) == (0, 0, 1)
    assert cli.json("unit Harrier --ruling narc=beacon")["missiles"] == {"NARC": 6}


@rule("M10")
def test_a_streak_pays_only_for_its_locks(fire):
    result = fire("SRK-2", to_hit="8,2,9,2,10,2,11,2,12,2,2,7")
    assert (result["missiles_spent"], result["heat"]) == (5, 10)
    assert [damage for damage in each(result, "damage") if damage] == [4] * 5


@rule("M10")
@pytest.mark.parametrize("limit", ["--locks 2", "--ammo SRK-2=2"])
def test_streak_tries_stop_at_the_limit(cli, limit):
    result = cli.run(f"mmcams fire SRK-2 --to-hit 8 --roll to-hit=8,2,8,11 {limit}")
    assert "to-hit=11" in result.stdout
    assert "Spends 2 missiles and 4 heat" in result.stdout


@rule("M10")
def test_streak_heat_is_labelled_expected_and_worst(cli):
    lines = [line.split() for line in cli("mmcams odds SRK-2 --to-hit 8 --exact").splitlines()]
    assert ["Heat,", "expected", "10", "5/6"] in lines
    assert ["Heat,", "worst", "24", "2"] in lines


@rule("M11")
@pytest.mark.parametrize(("missiles", "field"), [(1, 10), (2, 20), (3, 20)])
def test_thunder_fields_in_one_hex_add_up_to_20(fire, missiles, field):
    result = fire(f"LRM-10:{missiles} --thunder --to-hit 2 --ams")
    assert list(result["minefields"].values()) == [field]
    assert (result["damage"], result["ams_ammo_spent"]) == (0, 0)


@rule("M11")
def test_log_and_result_name_the_same_hex_after_a_scatter(fire):
    result = fire("LRM-15:2 --thunder", to_hit="8,7", scatter_direction=2, scatter_distance=3)
    assert list(result["minefields"].values()) == [15, 15]
    for place in result["minefields"]:
        assert place in log(result)
        assert place in " ".join(result["to_mark"])


@rule("M11")
def test_only_an_lrm_fires_thunder(cli):
    assert "only an LRM" in cli.refused("mmcams fire SRM-6 --thunder --to-hit 8")


@rule("M11")
@pytest.mark.parametrize("option", ["--target-moved=7", "--target-jumped", "--target-prone"])
def test_a_hex_does_not_move_or_lie_down(cli, option):
    assert "hex" in cli.refused("mmcams fire LRM-10 --thunder --range 10", option)


@rule("M12", "M16")
def test_the_ams_spends_once_a_flight_even_when_all_miss(fire):
    result = fire("LRM-20 --ams", ams="7,7,7", to_hit="2,2,2", ams_ammo=3)
    assert each(result, "points_left") == [8, 8, 8]
    assert (result["ams_ammo_spent"], result["target_heat"], result["damage"]) == (3, 1, 0)


@rule("M13")
def test_a_destroyed_missile_takes_no_to_hit_roll(fire):
    result = fire("LRM-20:2 --ams", ams="11,7", to_hit=9, damage=7)
    assert each(result, "damage") == [0, 8]


@rule("M14")
@pytest.mark.parametrize(
    ("ruling", "flight", "ams", "roll", "damage"),
    [
        ("capped", "LRM-20", 7, 12, 8),
        ("literal", "LRM-20", 7, 12, 12),
        ("column", "LRM-20", 7, 12, 6),
        ("capped", "LRM-10", 2, 2, 3),
        ("literal", "LRM-10", 2, 2, 4),
        ("column", "SRM-6", 2, 12, 8),
    ],
)
def test_a_damaged_missile_rolls_as_its_stand_in(fire, ruling, flight, ams, roll, damage):
    result = fire(f"{flight}:1 --ams --ruling stand_in={ruling}", ams=ams, to_hit=8, damage=roll)
    assert result["damage"] == damage
    assert f"stand_in = {ruling}" in log(result)


@rule("M14")
def test_one_point_left_does_one(fire):
    result = fire("LRM-5:1 --ams", ams=9, to_hit=8)
    assert (result["damage"], each(result, "stand_in")) == (1, [None])


@rule("M14")
def test_the_list_of_stand_ins_is_a_setting(fire):
    result = fire("""LRM-20:1 --ams --ruling 'stand_ins=["LRM-5"]'""", ams=7)
    assert each(result, "stand_in") == ["LRM-5"]


@rule("M12", "M15")
def test_a_damaged_streak_does_its_points_left(fire):
    result = fire("SRK-2:3 --ams", to_hit="2,8,8", ams="7,8")
    assert each(result, "points_left") == [None, 2, 0]
    assert each(result, "damage") == [0, 2, 0]


@rule("M16")
def test_an_ams_spends_nothing_when_nothing_launches(fire):
    result = fire("SRK-2:2 --ams", to_hit="2,2")
    assert (result["ams_ammo_spent"], result["target_heat"]) == (0, 0)


@rule("M16", "M17")
def test_one_shot_is_enough_for_a_flight_and_then_the_ams_is_dry(fire):
    result = fire("LRM-20:2 LRM-20:1 --target Bulwark --target-ammo AMS=1,0", ams="7,7", ams_ammo=6)
    assert (each(result, "points_left"), result["ams_ammo_spent"]) == ([8, 8, None], 1)


@rule("M16")
@pytest.mark.parametrize(
    ("options", "mean"),
    [
        ("--ams", "7/2"),
        ("--clan-ams", "7"),
        ("--ams --ruling ams_ammo_dice=1d4", "5/2"),
        ("--clan-ams --ruling clan_ams_ammo_dice=3d6", "21/2"),
        ("--ams --standard", "1"),
        ("--ams --standard --ruling standard_ams=1990s", "7/2"),
    ],
)
def test_ams_ammunition_dice_are_settings(cli, options, mean):
    odds = cli.json(f"mmcams odds LRM-20 --to-hit 8 --exact {options}")
    assert odds["ams_ammunition"]["mean"] == mean


@rule("M17")
@pytest.mark.parametrize(
    ("attack", "engaged"),
    [
        ("LRM-5:1 LRM-20:1 --ams", [True, True]),
        ("LRM-5:1 LRM-20:1 --ams --ruling ams_flights=one", [False, True]),
        ("LRM-5:2 LRM-10:1 --ams --ruling ams_flights=one", [True, True, False]),
        ("LRM-5:1 --target Bulwark", [True]),
        ("LRM-5:1 --target Bulwark --side rear", [False]),
        ("LRM-5:1 --target Bulwark --ams-off", [False]),
    ],
)
def test_which_flights_an_ams_engages(fire, attack, engaged):
    assert [left is not None for left in each(fire(attack), "points_left")] == engaged


@rule("M10", "M17")
@pytest.mark.parametrize("limit", ["--locks 1", "--ammo SRK-2=1"])
def test_a_streak_that_can_launch_one_missile_threatens_only_that_one(fire, limit):
    result = fire(f"SRK-2 LRM-20:1 --ams --ruling ams_flights=one {limit}")
    assert each(result, "points_left")[-1] is not None


@rule("M20")
def test_another_missile_weapon_keeps_the_standard_rules(cli, fire):
    result = fire("MML-5 --attacker Millipede --range 10", to_hit=12, damage=12)
    assert (result["damage"], result["heat"], len(result["missiles"])) == (5, 3, 1)
    assert "standard rules" in cli("unit Millipede")


def test_standard_lrms_land_in_fives_and_srms_in_twos(fire):
    lrm = fire("LRM-20 --standard", to_hit=8, damage=7, location="7,8,6")
    assert lrm["locations"] == {"centre torso": 5, "left torso": 5, "right torso": 2}
    srm = fire("SRM-4 --standard", to_hit=8, damage=3, location="7,8")
    assert (srm["locations"], srm["heat"]) == ({"centre torso": 2, "left torso": 2}, 3)


@pytest.mark.parametrize(("roll", "stopped"), [(3, True), (4, False)])
def test_an_ams_kills_a_standard_narc_pod_on_1_to_3(fire, roll, stopped):
    result = fire("NARC --standard --ams", to_hit=8, ams=roll)
    assert ("beacon" not in " ".join(result["to_mark"])) == stopped
