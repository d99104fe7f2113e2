"""Every table is checked as the rules load, and a refusal says what is expected."""

import pytest

import salvo


@pytest.mark.parametrize(
    ("ruling", "words"),
    [
        ("standard_launchers.LRM-5.ranges=[21,14,7]", "ranges of LRM-5 must go up"),
        ("Standard-Launchers.Narc.ranges=[9,6,3]", "must go up"),
        ("standard_launchers.SRM-6.rack=35", "no column 35"),
        ("standard_launchers.SRM-6.heats=lots", "isn't a die"),
        ("standard_launchers.LRM-5.refit=LMR-5", "Did you mean LRM-5?"),
        ("weapons.PPC.ranges=[18,12,6]", "must go up"),
        ("structure.7O=[3,22,15,11,15]", "Name it by tons"),
        ("launchers.LRM-20.tons=1e-320", "expected 0, or at least 0.001."),
        ("standard_launchers.LRM-20.tons=1e-320", "expected 0, or at least 0.001."),
        ("launchers.LRM-20.tons=nan", "expected a number from 0 to 1,000."),
        ("launcher_kinds.LRM.tons_a_turn=inf", "expected a number from 0 to 1,000."),
        ("launchers.LRM-20.cost=-1", "expected a whole number of at least 0."),
        ("launchers.LRM-20.streak=1", "expected true or false."),
        ("launchers.LRM-20.ranges=[1,2]", "expected a list of 3 whole numbers from 1 to 1,000."),
        ("weapons.PPC.damage=lots", "a whole number from 0 to 1,000, or a list of 3 whole"),
        ("to_hit.target_hexes=3", "expected a list of lists of 2 whole numbers"),
        ("powersuit_die=6", "expected text."),
    ],
)
def test_a_fault_is_laid_at_its_ruling(cli, ruling, words):
    error = cli.refused("rules --ruling", ruling)
    assert error.startswith(f"Error: Ruling {ruling}: ")
    assert words in error


@pytest.mark.parametrize("tons", ["0", "0.001", "1000"])
def test_every_weight_that_is_allowed_gives_odds(cli, tons):
    assert cli.json(f"mmcams odds LRM-20 --to-hit 8 --ruling launchers.LRM-20.tons={tons}")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("narc = \u201cbeacon\u201d", "Line 2 has curly quotes"),
        ("smoke_modifier = \u20134", "Line 2 has a long dash"),
        ("smoke_modifier =\xa0-4", "Line 2 has a no-break space"),
    ],
)
def test_a_lookalike_character_is_pointed_out(cli, tmp_path, line, words):
    (tmp_path / "house.toml").write_text(f"# \u201cOurs\u201d\n{line}", "utf-8")
    assert words in cli.refused("rules --rules", tmp_path / "house.toml")


def test_a_column_may_be_keyed_by_a_number_from_python():
    rules = salvo.load_rules(missile_hits={35: [20] * 11})
    assert rules.differences() == {"missile_hits": {"35": [20] * 11}}
