"""Text from a file never brings a control character to a terminal or a CSV file."""

import json
import os
import re
import sys
import zipfile

import pytest

import salvo
from salvo.formats.files import DATA
from salvo.formats.spreadsheet import csv_text

MECH = (DATA / "units" / "Harrier HRR-3N.mtf").read_text("utf-8")
SUIT = (DATA / "units" / "Lancer.toml").read_text("utf-8")
RAW = "\x1b[2j\x07\x08\x7f\x9b\u202e\u2066"
SHOWN = "\ufffd[2j" + "\ufffd" * 6
IN_TOML = "".join(f"\\u{ord(letter):04x}" for letter in RAW)
FIGHT = """name = "Raid{0}"
about = "First{0}\\nSecond"
rule_set = "mmcams"
map = "{1}"
[[sides]]
name = "Blue{0}"
units = [{{ unit = "Harrier", name = "Ace\\r{0}" }}]
[[sides]]
units = [{{ unit = "Bulwark" }}]
"""
any_file_name = pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse the name")


def saved(path, text):
    path.write_bytes(text.encode())
    return path


def assert_shown_safely(result):
    assert not re.search("[\0-\t\v-\x1f\x7f-\x9f\u202e\u2066]", result.output)
    assert SHOWN in result.output


@pytest.mark.parametrize(
    ("command", "name", "text", "status"),
    [
        ("unit", "a.mtf", MECH.replace("Harrier", f"Harrier{RAW}"), 0),
        ("unit", "a.mtf", MECH.replace("-Empty-", f"Urn{RAW}", 1), 0),
        ("unit", "a.mtf", MECH.replace("Inner Sphere", f"Inner Sphere{RAW}"), 0),
        ("unit", "a.toml", SUIT.replace('"Lancer"', f'"Lancer{IN_TOML}"'), 0),
        ("unit", "a.toml", f'"odd{IN_TOML}" = 1\n{SUIT}', 1),
        ("map", "a.board", f'size 1 1\nhex 0101 0 "ice{RAW}" ""', 0),
        ("rules --rules", "a.toml", f'[pods."Pod{IN_TOML}"]\nwa = 1', 1),
    ],
    ids=["name", "slot", "fact", "suit", "key", "terrain", "row"],
)
def test_a_files_text_is_shown_without_its_controls(cli, tmp_path, command, name, text, status):
    result = cli.run(command, saved(tmp_path / name, text))
    assert result.exit_code == status
    assert_shown_safely(result)


def test_a_quirk_is_cleaned_and_a_slot_still_names_its_weapon(tmp_path):
    text = f"quirk:odd{RAW}\n" + MECH.replace("Medium Laser", "Medium\tLaser\u202e")
    sheet = salvo.load_unit(saved(tmp_path / "a.mtf", text)).summary()
    assert (sheet["quirks"], sheet["not_modelled"]) == ([f"odd{SHOWN}"], [])


def test_a_scenario_keeps_the_lines_of_its_prose_alone(cli, tmp_path):
    path = saved(tmp_path / "a.toml", FIGHT.format(IN_TOML, "Meadow"))
    scenario = salvo.load_scenario(path)
    assert scenario.about == f"First{SHOWN}\nSecond"
    assert scenario.sides[0].units[0].name == f"Ace {SHOWN}"
    assert_shown_safely(cli.run("game new", tmp_path / "game", "--scenario", path))


@pytest.mark.parametrize("member", [f"a{RAW}.mtf", f"a{RAW}.txt"])
def test_an_archives_names_are_shown_without_their_controls(cli, tmp_path, member):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr(member, "")
    assert_shown_safely(cli.run("unit", tmp_path / "all.zip"))


@any_file_name
def test_a_file_with_controls_in_its_name_opens_under_a_clean_title(cli, tmp_path):
    saved(tmp_path / f"Ford{RAW}.board", (DATA / "maps" / "Meadow.board").read_text("utf-8"))
    assert_shown_safely(cli.run("map", tmp_path))
    path = saved(tmp_path / "a.toml", FIGHT.format("", f"Ford{IN_TOML}.board"))
    assert salvo.load_scenario(path).board.title == f"Ford{SHOWN}"


@any_file_name
def test_a_file_name_that_is_not_utf8_gives_a_title_that_can_be_saved(cli, tmp_path):
    path = saved(tmp_path / os.fsdecode(b"For\xeat.board"), 'size 1 1\nhex 0101 0 "" ""')
    assert salvo.load_map(path).title == "For?t"
    assert json.loads(cli("map --json", path))["file"] == str(path)


def test_joiners_and_direction_marks_stay_in_a_name(tmp_path):
    name = "\u0645\u06cc\u200c\u0631\u200f"
    path = saved(tmp_path / "a.mtf", MECH.replace("Harrier", name))
    assert salvo.load_unit(path).name == f"{name} HRR-3N"


def test_a_csv_cell_holds_no_controls_and_no_formula():
    assert csv_text([[f"A{RAW}", "\t=1", "two\nlines", 3]]) == f"A{SHOWN},' =1,two lines,3\n"
