"""Maps: reading .board files, drawing them, and lines of sight."""

import json
import random
from itertools import combinations
from xml.etree import ElementTree

import pytest
from gaming import board_text
from hypothesis import given, settings
from hypothesis import strategies as st

import salvo
from salvo.core.lines import LEFT, RIGHT, between, crosses
from salvo.core.sight import look
from salvo.formats.board import board_from_dict, board_to_dict, parse_board
from salvo.reports.map_drawing import map_svg

SAMPLE = board_text(3, 2, {"0201": (1, "woods:2"), "0102": "water:1;ice:1", "0302": -1})


def read(text):
    return parse_board(text, "a.board", "a")


def test_every_real_map_loads_or_has_no_hexes(cli, real_files):
    lines = map(json.loads, cli.run("map --json", real_files / "boards").stdout.splitlines())
    found = {line["file"]: line.get("error") for line in lines}
    assert len(found) == len(list((real_files / "boards").glob("*.board"))) > 0
    for file, error in found.items():
        assert error is None or (file in error and "has no hexes" in error)


def test_sight_is_the_same_both_ways_on_real_maps(real_files):
    luck = random.Random(1)
    for name in ("16x17 City Ruins", "16x17 Mountain Lake", "35x35 Vunkin"):
        board = salvo.load_map(real_files / "boards" / f"{name}.board")
        for a, b in (luck.sample(board.hexes, 2) for _ in range(1500)):
            there, back = look(board, a, b, 1), look(board, b, a, 1)
            assert there.blocked == back.blocked, (name, a.index, b.index)


@pytest.mark.rule("P20")
@pytest.mark.parametrize("seed", range(3))
def test_sight_is_the_same_both_ways_for_every_pair_stance_and_zone(seed):
    luck = random.Random(seed)
    kinds = ["", "", "", "woods:1", "woods:2", "water:1", "water:2", "building:1;bldg_elev:1"]
    names = [f"{column:02}{row:02}" for column in range(1, 9) for row in range(1, 8)]
    board = read(
        board_text(8, 7, {n: (luck.choice([0, 0, 1, 2]), luck.choice(kinds)) for n in names})
    )
    for a, b in combinations(board.hexes, 2):
        up, also_up, zone = luck.random() < 0.7, luck.random() < 0.7, luck.choice(board.hexes)
        there, back = look(board, a, b, 1, up, also_up), look(board, b, a, 1, also_up, up)
        assert there.blocked == back.blocked
        assert between(board, a, b, LEFT) == between(board, b, a, RIGHT)[::-1]
        assert crosses(board, a, b, zone) == crosses(board, b, a, zone)


@pytest.mark.parametrize(
    ("terrain", "blocked", "woods", "cover"),
    [
        ({"0103": 1}, False, 0, False),
        ({"0103": 2}, True, 0, False),
        ({"0103": "building:1;bldg_elev:2"}, True, 0, False),
        ({"0102": "woods:2", "0106": "woods:2"}, False, 4, False),
        ({"0102": "woods:2", "0104": "woods:1"}, True, 0, False),
        ({"0101": 2, "0103": "woods:2"}, False, 0, False),
        ({"0101": 2, "0105": "woods:2"}, False, 2, False),
        ({"0105": 1}, False, 0, True),
        ({"0101": 1, "0105": 1}, False, 0, False),
        ({"0106": "water:1"}, False, 0, True),
        ({"0106": "water:2"}, True, 0, False),
    ],
)
def test_what_lies_between_blocks_hinders_or_covers(terrain, blocked, woods, cover):
    sight = salvo.explain_sight(read(board_text(1, 6, terrain)), "0101", "0106")
    assert (sight["blocked"], sight["woods"], sight["partial_cover"]) == (blocked, woods, cover)


@pytest.mark.parametrize("wooded", ["0201", "0202"])
def test_a_line_along_an_edge_takes_the_worse_side(wooded):
    sight = salvo.explain_sight(read(board_text(3, 3, {wooded: "woods:1"})), "0102", "0302")
    assert (sight["woods"], sight["reasons"][0]["hex"]) == (1, wooded)


def test_a_line_along_the_maps_edge_looks_at_no_hex_outside_it():
    sight = salvo.explain_sight(read(board_text(5, 3, {"0203": 9, "0403": 9})), "0101", "0501")
    assert (sight["blocked"], sorted(sight["hexes"])) == (False, ["0201", "0301", "0401"])


def test_woods_in_row_100_of_a_30_by_150_map_stay_there():
    board = read(board_text(30, 150, {"01100": "woods:1"}))
    assert [board.name(place) for place in board.hexes if place.woods] == ["001100"]
    assert board.find("1,100").woods == 1


def test_a_missing_line_does_not_shift_the_hexes_after_it():
    board = read(SAMPLE.replace('hex 0101 0 "" ""\n', ""))
    assert (board.find("0201").woods, board.find("0302").level) == (2, -1)
    assert "lists 5 of its 6" in board.not_modelled[-1]


@pytest.mark.parametrize(
    "retyped",
    [
        "\ufeff" + SAMPLE,
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.upper(),
        SAMPLE.replace(" ", " \t ").replace("\n", " \n\n  ").replace(";", " ; "),
        '# Forêt\ndescription "The end; size 9 9"\noption exit_roads_to_pavement false\n' + SAMPLE,
        SAMPLE.removesuffix("end\n"),
    ],
    ids=["BOM", "CRLF", "capitals", "spaces", "prose", "no end"],
)
def test_a_retyped_map_reads_alike(tmp_path, retyped):
    path = tmp_path / "mes cartes" / "Forêt noire.BOARD"
    path.parent.mkdir()
    path.write_bytes(retyped.encode())
    assert board_to_dict(salvo.load_map(path)) == board_to_dict(read(SAMPLE)) | {"title": path.stem}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no size line"),
        ("size 0 0\nend", "has no hexes"),
        ("size 9999 2", "up to 500"),
        (SAMPLE[:60].rpartition("\n")[0], "cut short"),
        (SAMPLE.replace("3 2", "2 2"), "line 6: there are more hexes"),
        (SAMPLE.replace("0201 1", "0201 one"), "line 3: a hex is written like"),
    ],
)
def test_a_bad_map_is_refused_by_name_and_the_rest_go_on(cli, tmp_path, text, reason):
    (tmp_path / "bad.board").write_text(text)
    result = cli.run("map --json", tmp_path / "bad.board", "Meadow")
    bad, good = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, good["width"], good["height"]) == (1, 16, 17)
    assert "bad.board" in bad["error"]
    assert reason in bad["error"]


NUMBER = st.one_of(st.integers(-3, 6), st.integers(-(10**20), 10**20)).map(str)
KIND = st.sampled_from(["woods", "water", "road", "building", "bldg_elev", "ice", "", "é"])
TERRAIN = st.lists(st.tuples(KIND, NUMBER, NUMBER).map(":".join), max_size=3).map(";".join)
LINE = st.one_of(
    st.builds('hex 0101 {} "{}" ""'.format, NUMBER, TERRAIN),
    st.builds("size {} {}".format, NUMBER, NUMBER),
    st.text(max_size=20),
)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.dictionaries(st.integers(0, 7), LINE, max_size=3))
def test_any_lines_give_a_map_that_saves_or_a_refusal(changes):
    text = "\n".join(changes.get(n, line) for n, line in enumerate(SAMPLE.splitlines()))
    try:
        board = read(text)
    except salvo.SalvoError as error:
        refusal = str(error)
    else:
        assert board_to_dict(board_from_dict(board_to_dict(board))) == board_to_dict(board)
        return
    assert "a.board" in refusal


def test_terrain_that_is_not_modelled_is_listed():
    assert read(SAMPLE).not_modelled == ["ice"]


def test_a_map_is_drawn_with_its_line_of_sight(cli):
    drawing = cli("map Meadow --sight 0301 0305")
    assert "0303: heavy woods, +2, making 3, which blocks sight" in drawing
    assert drawing.splitlines()[2].split()[:3] == ["01", ".", "A"]


def test_svg_names_every_hex_and_keeps_a_title_as_text(cli):
    names = [node.text for node in ElementTree.fromstring(cli("map Depot --svg")).iter()]
    assert {"0101", "1516"} <= set(names)
    drawn = ElementTree.fromstring(map_svg(parse_board(SAMPLE, "a", "<script>é & \x01</script>")))
    assert (drawn[0].text, len(drawn[0])) == ("<script>é &  </script>", 0)


@pytest.mark.parametrize(("hill", "wood"), [("0201", "0202"), ("0202", "0201")])
def test_along_a_hex_edge_cover_is_worse_than_woods_that_add_as_much(hill, wood):
    board = read(board_text(3, 3, {hill: 1, wood: "woods:1"}))
    sight = look(board, board.find("0102"), board.find("0302"), 1)
    assert (sight.cover, sight.woods) == (True, 0)
