"""Reading .mtf and .toml units, alone, in folders and in archives."""

import json
import zipfile
from pathlib import Path

import pytest

import salvo

UNITS = Path(salvo.__file__).parent / "data" / "units"
MECH = (UNITS / "Ballista BAL-2M.mtf").read_text("utf-8")
SUIT = (UNITS / "Lancer.toml").read_text("utf-8")
RETYPED = {
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "spaces": lambda text: "".join(f"  {line} \t\n" for line in text.splitlines()),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "capitals": str.upper,
    "small letters": str.lower,
    "comments": lambda text: "# Gepäck\n" + text.replace("\n", "\n# x\n"),
    "no last newline": str.rstrip,
}


@pytest.fixture
def read(cli, tmp_path):
    def run(text, suffix=".mtf", *options):
        path = tmp_path / f"unit{suffix}"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return json.loads(cli.run("unit --json", path, *options).stdout)

    return run


def refitted(read, *slots):
    """Read the Ballista with other things in its left arm's free slots."""
    return read(MECH.replace("-Empty-\n" * len(slots), "\n".join([*slots, ""]), 1))


def test_the_built_in_units_are_fully_modelled(cli):
    sheets = [json.loads(line) for line in cli("unit --json").splitlines()]
    assert sum("tons" in sheet for sheet in sheets) >= 6
    assert sum("tons" not in sheet for sheet in sheets) >= 4
    assert [sheet["name"] for sheet in sheets if sheet["not_modelled"]] == []


@pytest.mark.rule("M19")
def test_launchers_become_their_rows_and_bins_hold_missiles(cli):
    sheet = cli.json("unit Ruffian")
    assert sheet["launchers"] == ["SRK-2/12", "SRM-2/12", "SRM-4/6", "SRM-6/4"]
    assert sheet["missiles"] == {"SRK-2": 50, "SRM-2": 50, "SRM-4": 25, "SRM-6": 15}
    assert sheet["tons"] == 50


@pytest.mark.rule("M19")
def test_clan_launchers_keep_their_ranges_and_large_streaks_are_marked(cli):
    weapons = {weapon["name"]: weapon for weapon in cli.json("unit Squall --full")["weapons"]}
    assert weapons["Clan LRM-15/4"]["minimum_range"] == 0
    assert weapons["Clan SRK-6/4"]["ranges"] == [4, 8, 12]
    assert "our extension" in weapons["Clan SRK-4/6"]["notes"]


@pytest.mark.rule("M19")
def test_half_a_ton_rounds_down(read):
    assert refitted(read, "IS Ammo SRM-6 - Half")["missiles"]["SRM-6"] == 7


@pytest.mark.rule("M20")
def test_a_one_shot_launcher_is_not_refitted(read):
    assert refitted(read, "ISSRM2 (OS)")["launchers"] == ["LRM-20/3"] * 2


def test_adjacent_launchers_and_marked_slots_are_told_apart(read):
    sheet = refitted(read, "SRM 6", "SRM 6", "SRM 6 (R) (omnipod)", "SRM 6 (R) (OMNIPOD)")
    assert sheet["launchers"].count("SRM-6/4") == 2


def test_what_is_not_modelled_is_named(read):
    assert refitted(read, "Moon Laser", "Tea Urn:SIZE:2.0")["not_modelled"] == [
        {"name": "Moon Laser", "kind": "weapon"},
        {"name": "Tea Urn", "kind": "equipment"},
    ]


@pytest.mark.parametrize(
    "header",
    [
        "Version:1.0\nBallista\nBAL-2M\n",
        "# Terms\nuuid:1\nchassis:Ballista\nmodel:BAL-2M\nnew:<p>\n",
    ],
)
def test_every_generation_of_file_reads_alike(read, header):
    assert read(header + MECH.split("\n", 2)[2]) == read(MECH)


@pytest.mark.parametrize("change", RETYPED)
@pytest.mark.parametrize(("text", "suffix"), [(MECH, ".mtf"), (SUIT, ".toml")], ids=["mtf", "toml"])
def test_a_retyped_file_reads_alike(read, text, suffix, change):
    changed = read(RETYPED[change](text), suffix, "--full")
    assert str(changed).lower() == str(read(text, suffix, "--full")).lower()


def test_accents_are_kept_and_a_stray_byte_in_prose_is_harmless(read):
    assert read(MECH.replace("Ballista", "Balliśtä"))["name"] == "Balliśtä BAL-2M"
    assert read(SUIT.replace("Lancer", "Lançer"), ".toml")["name"] == "Lançer"
    assert read(MECH.encode() + b"history:caf\xe9\n") == read(MECH)


def test_a_mech_file_cut_short_at_any_line_is_refused(read):
    lines = MECH.partition("\n\noverview")[0].splitlines()
    assert [n for n in range(len(lines)) if "error" not in read("\n".join(lines[:n]))] == []


@pytest.mark.parametrize(
    ("text", "suffix", "words"),
    [
        (bytes(range(256)), ".mtf", "binary"),
        (MECH.encode("utf-16"), ".mtf", "UTF-8"),
        (MECH.replace("mass:70", "mass:72"), ".mtf", "72 tons"),
        (MECH.replace("LA armor:19", "LA armor:lots"), ".mtf", "line 18"),
        (MECH + MECH, ".mtf", "one mech to a file"),
        (bytes(range(256)), ".toml", "UTF-8"),
        (SUIT.replace("smoke", "smok"), ".toml", "Did you mean smoke?"),
        (SUIT.replace("Hornet Swarm", "Hornet Swam"), ".toml", "Did you mean Hornet Swarm?"),
        (SUIT.replace("format = 1", "format = 2"), ".toml", "newer"),
        (SUIT + '[[weapons]]\nname = "Autorifle"\n' * 17, ".toml", "20"),
        (b"PK, but no more", ".zip", "zip"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_named_with_its_fault(read, text, suffix, words):
    error = read(text, suffix)["error"]
    assert words in error
    assert f"unit{suffix}" in error


def test_a_file_over_the_size_limit_is_refused(read):
    assert "16 MB" in read(b" " * (16 * 2**20 + 1))["error"]


@pytest.fixture
def shelf(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "a.mtf").write_text("chassis:Broken")
    (tmp_path / "inner" / "b.MTF").write_text(MECH)
    (tmp_path / "notes.txt").write_text("not a unit")
    with zipfile.ZipFile(tmp_path / "more.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("suits/Pike.toml", SUIT)
        archive.writestr("__MACOSX/._Pike.toml", b"\0")
    return tmp_path


def test_folders_and_archives_are_read_past_a_bad_file(cli, shelf):
    result = cli.run("unit --json", shelf)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [line.get("name") for line in lines] == [None, "Lancer", "Ballista BAL-2M"]
    assert (set(lines[0]), result.exit_code) == ({"file", "error"}, 1)
    assert "Passed over 2 files" in result.stderr


def test_a_unit_is_named_inside_an_archive(cli, shelf):
    assert cli.json("unit", f"{shelf}/more.zip/pike")["name"] == "Lancer"


@pytest.mark.parametrize("missing", ["gone.mtf", "gone.zip", "gone.zip/Pike", "more.zip/Spear"])
def test_the_rest_go_on_after_a_missing_file(cli, shelf, missing):
    result = cli.run("unit --json", f"{shelf}/{missing}", "Hornet")
    assert [json.loads(line).get("name") for line in result.stdout.splitlines()] == [None, "Hornet"]
    assert result.exit_code == 1


@pytest.mark.parametrize("path", ["../lancer.toml", "./Lancer.toml"])
def test_a_path_that_is_missing_is_not_taken_for_a_built_in_unit(cli, shelf, monkeypatch, path):
    monkeypatch.chdir(shelf / "inner")
    assert "Can't read" in cli.refused("unit", path)
