"""Rules files and rulings."""

import tomllib

import pytest

HOUSE = """\
stand_in = "literal"

[launchers.LRM-30]
kind = "LRM"
size = 30
heat = 8
per_ton = 4

[pods]
"Frelon à fumée" = { wa = 3, range = 7, kills = 4, missiles = 5 }
"""


@pytest.fixture
def rules(tmp_path):
    def write(text):
        path = tmp_path / "house.toml"
        path.write_bytes(text.encode())
        return f"--rules={path}"

    return write


def test_the_printed_rules_read_back_as_the_defaults(cli, rules):
    printed = cli("rules")
    assert tomllib.loads(printed) == cli.json("rules")
    assert "same as the defaults" in cli("rules", rules(printed))
    assert all(source in printed for source in ("(text)", "(base game)", "(ours)"))


def test_printed_changes_read_back_as_the_same_rules(cli, rules):
    changes, everything = cli("rules", rules(HOUSE)), cli.json("rules", rules(HOUSE))
    assert cli.json("rules", rules(changes)) == everything


@pytest.mark.rule("M7")
def test_a_new_launcher_serves_fire_and_odds(cli, rules):
    result = cli.json("mmcams fire lrm30 --to-hit 2 --roll damage=12,2", rules(HOUSE))
    assert (result["damage"], result["heat"]) == (40, 16)
    assert cli.json("mmcams odds LRM-30/2 --to-hit 2", rules(HOUSE))["damage"]["highest"] == 60


@pytest.mark.rule("M7")
@pytest.mark.parametrize(
    ("kind", "per_ton", "tubes"), [("SRM", 15, 4), ("SRM", 33, 8), ("LRM", 1, 1)]
)
def test_a_launcher_without_tubes_gets_the_nearest_whole_number(cli, rules, kind, per_ton, tubes):
    row = f'launchers.New = {{ kind = "{kind}", size = 3, heat = 1, per_ton = {per_ton} }}'
    assert cli.json("mmcams launchers", rules(row))[-1]["tubes"] == tubes


def test_a_new_pod_serves_fire_and_odds(cli, rules):
    attack = "5 --pod 'frelon à fumée' --skill 10 --defence 10"
    result = cli.json(f"powersuit fire {attack} --roll attack=5 --roll defence=5", rules(HOUSE))
    assert (result["hits"], result["kills"]) == (3, 12)
    assert cli.json(f"powersuit odds {attack}", rules(HOUSE))["kills"]["highest"] == 20


def test_a_changed_figure_reaches_a_refitted_mech(cli):
    line = "mmcams fire --attacker Ballista --range 10 --ruling launchers.LRM-20.heat=5"
    assert cli.json(line)["heat"] == 30


def test_a_ruling_overrides_the_file(cli, rules):
    assert cli.json("rules --ruling stand_in=column", rules(HOUSE))["stand_in"] == "column"


@pytest.mark.rule("P8")
def test_smoke_may_borrow_only_by_a_ruling(cli):
    assert cli.json("rules")["smoke_may_borrow"] is False
    assert cli.json("rules --ruling smoke_may_borrow=True")["smoke_may_borrow"] is True


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + HOUSE,
        HOUSE.replace("\n", "\r\n"),
        HOUSE.replace("\n", "  \n\n\t"),
        HOUSE.replace("stand_in", "Stand-In").replace('"literal"', '" LITERAL "'),
        HOUSE.replace("launchers", "Launchers").replace("heat", "HEAT"),
    ],
    ids=["bom", "crlf", "spaces", "values", "keys"],
)
def test_a_retyped_file_reads_alike(cli, rules, text):
    assert cli("rules", rules(text)) == cli("rules", rules(HOUSE))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('stand_on = "literal"', "Did you mean stand_in?"),
        ("[launchers.LRM-20]\nhaet = 5", "Did you mean heat?"),
        ("[launchers.LMR-20]\nheat = 5", "Did you mean LRM-20?"),
        ("[launchers.LRM-20]\nsize = 35", "35"),
        ("[launchers.LRM-20]\ntubes = 101", "100"),
        ("[launchers.LRM-20]\nranges = [9, 6, 3]", "go up"),
        ('smoke_modifier = "a lot"', "whole number"),
        ('ams_ammo_dice = "some"', "2d6"),
        ("narc = ", "TOML"),
    ],
)
def test_a_fault_is_named_with_its_file(cli, rules, text, words):
    (message,) = cli.refused("rules", rules(text)).splitlines()
    assert words in message
    assert "house.toml" in message
