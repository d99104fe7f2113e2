"""Each kind of file gives the same result however an editor, or its owner, has saved it."""

from pathlib import Path

import pytest

import salvo
from salvo.formats.board import board_to_dict
from salvo.referee.setup import setup_of

DATA = Path(salvo.__file__).parent / "data"
HOUSE = """stand_in = "literal"
[launchers."Hydra"]
kind = "LRM"
size = 5
heat = 1
per_ton = 9
"""
AMBUSH = """name = "Hydra"
rule_set = "mmcams"
map = "Meadow"
[[sides]]
units = [{ unit = "Harrier", hex = "0101", facing = "SE" }]
[[sides]]
units = [{ unit = "Bulwark", name = "Hydra" }]
"""


def own(path, name):
    return (DATA / path).read_text("utf-8").replace(name, "Hydra")


def sheet(path):
    return salvo.load_unit(path).to_dict() | {"file": ""}


def board(path):
    return board_to_dict(salvo.load_map(path))


# The suffix, a clean text that is named Hydra, and how to read all that it says.
KINDS = {
    "mech": (".mtf", own("units/Ballista BAL-2M.mtf", "Ballista"), sheet),
    "suit": (".toml", own("units/Lancer.toml", "Lancer"), sheet),
    "map": (".board", own("maps/Depot.board", "Depot"), board),
    "rules": (".toml", HOUSE, lambda path: salvo.load_rules(path).differences()),
    "scenario": (".toml", AMBUSH, lambda path: setup_of(salvo.load_scenario(path), 1)),
}
RETYPED = {
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "spaces": lambda text: "".join(f" \t{line} \t\n" for line in text.splitlines()),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n\n"),
    "capitals": str.upper,
    "small letters": str.lower,
}


def saved(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize("change", RETYPED)
@pytest.mark.parametrize("kind", KINDS)
def test_a_retyped_file_in_a_folder_with_spaces_reads_alike(tmp_path, kind, change):
    suffix, text, read = KINDS[kind]
    clean = read(saved(tmp_path / f"Hydra{suffix}", text))
    path = saved(tmp_path / "My Games (été)" / f"Hydra{suffix.upper()}", RETYPED[change](text))
    assert str(read(path)).lower() == str(clean).lower()


@pytest.mark.parametrize("name", ["Hÿdré", "Hydre\u0301", "Гидра", "ヒドラ", "هيدرا", "जलव्याल"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_name_in_any_script_is_kept(tmp_path, kind, name):
    suffix, text, read = KINDS[kind]
    clean = str(read(saved(tmp_path / f"Hydra{suffix}", text)))
    renamed = read(saved(tmp_path / f"{name}{suffix}", text.replace("Hydra", name)))
    assert name in str(renamed)
    assert str(renamed) == clean.replace("Hydra", name)


def test_a_ruling_with_bytes_that_are_not_text_is_refused():
    with pytest.raises(salvo.InvalidError, match="aren't text"):
        salvo.load_rules().with_rulings(["smoke_modifier=\udcff"])
