"""A file of the wrong kind is refused as what it is."""

import zipfile

import pytest

import salvo
from salvo.formats.files import DATA
from salvo.web.library import Library

MECH = (DATA / "units" / "Harrier HRR-3N.mtf").read_bytes()
FILES = {
    "a.blk": (b"<UnitType>\nTank\n</UnitType>\n", "MegaMek vehicle"),
    "a.MUL": (b'<?xml version="1.0"?>\n<unit></unit>\n', "force list"),
    "a.mms": (b"MMSVersion=1\nName=A raid\n", "MegaMek scenario"),
    "a.hmp": (b"V5.22\0\0", "HeavyMetal Pro"),
    "a.ssw": (b'<mech name="A"></mech>', "Skunk Werks"),
    "a.mep": (b"1.0\nA mech\n", "MechEngineer"),
    "a.salvo": (b"SQLite format 3\0", "saved game"),
    "a.sav.gz": (b"\x1f\x8b\x08\0", "MegaMek saved game"),
}
OWN = {
    "mech": (DATA / "units" / "Harrier HRR-3N.mtf", "unit", "MegaMek mech"),
    "suit": (DATA / "units" / "Lancer.toml", "unit", "is a unit|TOML file"),
    "map": (DATA / "maps" / "Meadow.board", "map", "MegaMek map"),
    "rules": (DATA / "rules.toml", "rules", "is a rules file|TOML file"),
    "scenario": (DATA / "scenarios" / "mmcams-duel.toml", "scenario", "is a scenario|TOML file"),
}
READERS = {
    "unit": salvo.load_unit,
    "map": salvo.load_map,
    "rules": salvo.load_rules,
    "scenario": salvo.load_scenario,
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("reader", READERS)
def test_every_reader_names_a_foreign_format(tmp_path, reader, name):
    data, words = FILES[name]
    (tmp_path / name).write_bytes(data)
    with pytest.raises(salvo.InvalidError, match=words):
        READERS[reader](tmp_path / name)


@pytest.mark.parametrize("name", FILES)
def test_an_upload_names_a_foreign_format(tmp_path, name):
    data, words = FILES[name]
    (result,) = Library(tmp_path).add(name, data)
    assert words in result["error"]


@pytest.mark.parametrize(
    ("kind", "reader"), [(k, r) for k in OWN for r in READERS if OWN[k][1] != r]
)
def test_one_of_salvos_kinds_is_named_in_place_of_another(kind, reader):
    path, _, words = OWN[kind]
    with pytest.raises(salvo.InvalidError, match=words):
        READERS[reader](path)


def test_a_foreign_member_of_an_archive_is_named(cli, tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("tanks/a.blk", FILES["a.blk"][0])
    assert "MegaMek vehicle" in cli.refused("unit", tmp_path / "all.zip" / "a.blk")


def test_a_misnamed_file_that_holds_a_mech_opens(tmp_path):
    (tmp_path / "a.blk").write_bytes(MECH)
    assert salvo.load_unit(tmp_path / "a.blk").name == "Harrier HRR-3N"
