"""The examples of both rule texts, and figures worked out independently, on the command line."""

import pytest

ONE = "mmcams fire LRM-20:1 --to-hit 8 --ams --roll ams-ammo=3"
TWO_PODS = "powersuit fire 6 6 --attack 15 --defence 14 --counter 6,6 --counter-wa 2"
SIZES = ["SRM-2", "SRM-4", "SRM-6", "LRM-5", "LRM-10", "LRM-15", "LRM-20"]
MEANS = {
    "": "17/6 95/18 8 19/6 227/36 19/2 457/36",
    "--artemis": "31/9 56/9 86/9 23/6 23/3 23/2 553/36",
    "--ams": "7/6 289/108 629/162 2213/1296 1135/324 1051/216 211/36",
    "--ams --ruling stand_in=literal": "119/72 299/81 3317/648 187/81 3121/648 99/16 2113/324",
    "--ams --ruling stand_in=column": "7/6 157/72 95/36 811/648 3121/1296 725/216 4907/1296",
}


@pytest.mark.rule("M3")
def test_an_srm_2_that_rolls_9_does_4(cli):
    result = cli.json("mmcams fire SRM-2:1 --to-hit 8 --roll to-hit=8 --roll damage=9")
    assert result["damage"] == 4
    assert "2 table hits, 4 points" in result["log"][1]


@pytest.mark.rule("M1", "M5", "M7")
def test_an_srm_6_launches_four_missiles_at_4_heat_each(cli):
    result = cli.json("mmcams fire SRM-6/4 --to-hit 8 --seed 1")
    assert (result["missiles_spent"], result["heat"]) == (4, 16)
    assert "Launch 1 to 4" in cli.refused("mmcams fire SRM-6/4:5 --to-hit 8")


@pytest.mark.rule("M10")
def test_a_streak_2_has_twelve_tries(cli):
    result = cli.json("mmcams fire SRK-2/12 --to-hit 8 --roll to-hit=2,2,2,2,2,2,2,2,2,2,2,8")
    assert [missile["damage"] for missile in result["missiles"]] == [0] * 11 + [4]


@pytest.mark.rule("M13", "M14")
def test_an_ams_roll_of_7_leaves_an_lrm_20_eight_points_as_an_srm_6(cli):
    (missile,) = cli.json(ONE, "--roll=ams=7", "--roll=to-hit=9", "--roll=damage=7")["missiles"]
    assert (missile["points_left"], missile["stand_in"], missile["damage"]) == (8, "SRM-6", 8)


@pytest.mark.rule("M13")
@pytest.mark.parametrize("roll", [11, 12])
def test_an_ams_roll_of_11_or_more_destroys_an_lrm_20(cli, roll):
    (missile,) = cli.json(ONE, f"--roll=ams={roll}")["missiles"]
    assert (missile["points_left"], missile["stand_in"], missile["damage"]) == (0, None, 0)


@pytest.mark.rule("P5", "P14")
def test_six_counter_missiles_of_wa_2_add_5_to_each_defence(cli):
    salvos = cli.json(TWO_PODS, "--roll=defence=1,7")["salvos"]
    assert [salvo["defence"] for salvo in salvos] == [1 + 14 + 5, 7 + 14 + 5]


@pytest.mark.rule("P4", "P11")
@pytest.mark.parametrize(("total", "down"), [(23, 0), (24, 1), (25, 2)])
def test_a_gun_downs_one_of_two_hits_for_each_point_over_23(cli, total, down):
    line = "powersuit fire 6 --attack 15 --defence 14 --gun 16:4 --roll attack=8 --roll defence=7"
    assert cli.json(line, f"--roll=gun={total - 16}")["salvos"] == [
        {"size": 6, "attack": 23, "defence": 21, "shot_down": down, "hits": 2 - down}
    ]


@pytest.mark.rule("P17", "P18")
def test_twelve_counter_missiles_leave_a_3k_zone_three_hexes_out(cli):
    assert cli.json(TWO_PODS, "--counter-range=3", "--range=10")["zone"] == {
        "kills": 3,
        "distance": 3,
    }


@pytest.mark.rule("M3", "M8", "M13", "M14")
@pytest.mark.parametrize("options", MEANS)
def test_mean_damage_of_one_missile_that_hits(cli, options):
    odds = [cli.json(f"mmcams odds {name}:1 --to-hit 2 --exact {options}") for name in SIZES]
    assert [each["damage"]["mean"] for each in odds] == MEANS[options].split()


@pytest.mark.rule("M2", "M15")
@pytest.mark.parametrize(
    ("attack", "mean"),
    [
        ("LRM-20 --to-hit 8", "2285/144"),
        ("LRM-20 --to-hit 8 --ams", "1055/144"),
        ("LRM-20 --to-hit 8 --standard", "2285/432"),
        ("SRK-2:1 --to-hit 2 --ams", "7/6"),
    ],
)
def test_mean_damage_of_a_flight(cli, attack, mean):
    assert cli.json(f"mmcams odds {attack} --exact")["damage"]["mean"] == mean


def test_three_lrm_20s_needing_8_all_miss_343_times_in_1728(cli):
    odds = cli.json("mmcams odds LRM-20 --to-hit 8 --exact")
    assert odds["damage"]["distribution"]["0"] == "343/1728"


@pytest.mark.rule("P1", "P4", "P11", "P13", "P14")
@pytest.mark.parametrize(
    ("defence", "mean", "any_hit"),
    [
        ("", 1.69696955, 0.45454545),
        ("--counter 6 --counter-wa 2", 0.4898987, 0.1414141),
        ("--indirect", 0.4898987, 0.1414141),
        ("--gun 12:4", 1.45664201934, 0.37850941397),
        ("--gun 12:4 --gun 12:4", 1.2870939891, 0.3300850986),
    ],
)
def test_six_missiles_at_equal_bonuses(cli, defence, mean, any_hit):
    hits = cli.json(f"powersuit odds 6 --attack 12 --defence 12 {defence}")["hits"]
    assert hits["mean"] == pytest.approx(mean, abs=1e-10)
    assert 1 - hits["distribution"]["0"] == pytest.approx(any_hit, abs=1e-10)


@pytest.mark.rule("M1", "M7")
def test_the_launcher_table_is_as_printed(cli):
    short, long = [0, [3, 6, 9]], [6, [7, 14, 21]]
    rows = [
        list(row.values())[1:-2] for row in cli.json("mmcams launchers") if not row["extension"]
    ]
    assert rows == [
        ["SRM-2/12", 4, 2, 12, *short, 1, 1, 50, 10_000, 27_000],
        ["SRK-2/12", 4, 2, 12, *short, 1, 1, 50, 15_000, 54_000],
        ["SRM-4/6", 8, 3, 6, *short, 1, 2, 25, 60_000, 27_000],
        ["SRM-6/4", 12, 4, 4, *short, 2, 3, 15, 80_000, 27_000],
        ["NARC", 12, 4, 4, *short, 2, 3, 15, 100_000, 6_000],
        ["LRM-5/12", 5, 2, 12, *long, 1, 2, 24, 30_000, 30_000],
        ["LRM-10/6", 10, 4, 6, *long, 2, 5, 12, 100_000, 30_000],
        ["LRM-15/4", 15, 5, 4, *long, 3, 7, 8, 175_000, 30_000],
        ["LRM-20/3", 20, 6, 3, *long, 5, 10, 6, 250_000, 30_000],
    ]
