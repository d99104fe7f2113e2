"""Scenario files: the built-in ones, retyped ones and faulty ones."""

import copy
import tempfile
import tomllib
from pathlib import Path

import pytest
from gaming import OWN, Table, board_text, facts
from hypothesis import given, settings
from hypothesis import strategies as st

import salvo
from salvo.formats.scenario import build_scenario

NAMES = sorted(path.stem for path in (OWN / "scenarios").glob("*.toml"))
SAMPLE = """
name = "Forêt"
rule_set = "mmcams"
map = "Meadow"
turns = 9
rulings = { narc = "beacon" }

[[sides]]
name = "Blue"
units = [{ unit = "Ballista", hex = "0101", facing = "SE", gunnery = 3, load = { 1 = "thunder" } }]

[[sides]]
name = "Red"
edge = "east"
units = [{ unit = "Harrier", count = 2 }]
"""


def start(folder, text, name="a"):
    (folder / f"{name}.toml").write_bytes(text.encode())
    return facts(salvo.Game.new(folder / f"{name}.salvo", folder / f"{name}.toml", seed=1).show())


@pytest.mark.parametrize("name", NAMES)
def test_each_built_in_scenario_is_listed_starts_and_plays(cli, tmp_path, name):
    table = Table(cli, tmp_path / "g.salvo")
    table(f"new --scenario {name} --seed 1")
    assert table.json("end-turn")["turn"] == 2
    assert name in cli("game scenarios")


def test_a_scenario_gives_places_pilots_loads_and_rulings(tmp_path):
    ballista, *harriers = start(tmp_path, SAMPLE)["units"]
    assert [ballista[key] for key in ("hex", "facing", "gunnery")] == ["0101", "SE", 3]
    assert ballista["bins"][0]["name"] == "LRM-20 Thunder"
    assert [(unit["name"][-2:], unit["hex"][:2]) for unit in harriers] == [
        (" 1", "16"),
        (" 2", "16"),
    ]
    assert harriers[0]["bins"][0]["left"] == 6


def test_sides_start_on_the_opposite_short_edges(cli, tmp_path):
    units = Table(cli, tmp_path / "g").json("new --scenario mmcams-ridge")["units"]
    assert [unit["hex"][2:] for unit in units] == ["01"] * 3 + ["19"] * 3


@pytest.mark.parametrize(
    "retyped",
    [
        "\ufeff" + SAMPLE,
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.upper().replace("FORÊT", "Forêt").replace("BLUE", "Blue").replace("RED", "Red"),
        SAMPLE.replace('"SE"', '"se"').replace("rule_set", "Rule-Set"),
        SAMPLE.replace('= "', '=  " ').replace('"\n', ' " \n'),
    ],
    ids=["BOM", "CRLF", "capitals", "spellings", "spaces"],
)
def test_a_retyped_scenario_starts_the_same_game(tmp_path, retyped):
    assert start(tmp_path, retyped) == start(tmp_path, SAMPLE, "b")


def test_paths_start_from_the_scenarios_folder_with_either_slash(tmp_path):
    folder = tmp_path / "mes scénarios"
    (folder / "my maps").mkdir(parents=True)
    (folder / "my maps" / "île.board").write_text(board_text(4, 5))
    state = start(folder, SAMPLE.replace('"Meadow"', r"'my maps\île.board'"))
    assert (state["map"]["title"], state["map"]["width"]) == ("île", 4)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('{ unit = "Harrier", count = 2 }', "", "has no units"),
        ("Harrier", "Lancer", "other rule set"),
        ("Harrier", "Harier", "Harrier"),
        ("gunnery", "gunery", "Did you mean gunnery"),
        ("gunnery", "evasion", "no use for evasion"),
        ('"0101"', '"9901"', "off the map"),
        ('"0101"', "101", "expected text"),
        ('map = "Meadow"', "", "there is no map"),
        ('"Red"', '"blue"', "Two sides"),
        ("count = 2", 'count = 2, hex = "0202"', "Two units"),
        ("count = 2", "count = 100", "up to 100 units"),
        ("turns = 9", "format = 2", "newer Salvo"),
        ("turns = 9", "turns = ", "line 5"),
        ('"beacon"', '"bacon"', "narc"),
    ],
)
def test_a_fault_is_named_with_its_file_and_no_game_is_made(cli, tmp_path, old, new, reason):
    (tmp_path / "bad.toml").write_text(SAMPLE.replace(old, new), "utf-8")
    error = cli.refused("game new", tmp_path / "g", "--scenario", tmp_path / "bad.toml")
    assert "bad.toml" in error
    assert reason in error
    assert not (tmp_path / "g").exists()


def test_a_script_names_the_step_that_fails(tmp_path):
    with pytest.raises(salvo.InvalidError, match=r"script\[2\].*takes no 'too'"):
        start(tmp_path, SAMPLE + '[[script]]\nverb = "next"\n[[script]]\nverb = "move"\ntoo = 1')


def slots(data):
    """Yield each container in some TOML, with each of its keys."""
    if isinstance(data, dict | list):
        for key in list(data) if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from slots(data[key])


SOURCES = [
    tomllib.loads(SAMPLE),
    tomllib.loads((OWN / "scenarios" / "powersuit-examples.toml").read_text("utf-8")),
]
WORDS = ["", " ", "0101", "Scout", "Depot", "all", "standard", "\x00", "a" * 300, "set", "é/.."]
VALUES = st.recursive(
    st.one_of(st.integers(), st.booleans(), st.floats(), st.dates(), st.sampled_from(WORDS)),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(WORDS), inner),
    max_leaves=3,
)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.sampled_from(SOURCES), st.data(), st.none() | VALUES)
def test_any_value_anywhere_gives_a_game_or_a_refusal(source, data, value):
    tables = copy.deepcopy(source)
    places = list(slots(tables))
    container, key = places[data.draw(st.integers(0, len(places) - 1))]
    if value is None:
        del container[key]
    else:
        container[key] = value
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "g"
        try:
            game = salvo.Game.new(path, build_scenario(tables, "a.toml"), seed=1)
        except salvo.SalvoError:
            assert not path.exists()
        else:
            assert "Turn 1" in repr(game.log())
