"""Maps as people type them: labels in any order, and terrain with any separator."""

import random

import pytest

import salvo
from salvo.formats.board import parse_board


def read(width, height, lines):
    return parse_board("\n".join([f"size {width} {height}", *lines, "end"]), "a.board", "a")


def level_of(column, row):
    return (column * 97 + row) % 9973


def lines_for(places, label="{:02}{:02}"):
    return [f'hex {label.format(*place)} {level_of(*place)} "" ""' for place in places]


def by_rows(width, height):
    return [(column + 1, row + 1) for row in range(height) for column in range(width)]


def misplaced(board):
    return [p for p in board.hexes if p.level != level_of(p.column + 1, p.row + 1)]


@pytest.mark.parametrize("size", [(2, 2), (3, 5), (99, 4), (4, 120), (120, 4), (112, 113)])
@pytest.mark.parametrize("order", [list, sorted], ids=["by rows", "by columns"])
def test_labels_place_the_hexes(size, order):
    board = read(*size, lines_for(order(by_rows(*size))))
    assert (misplaced(board), board.not_modelled) == ([], [])


@pytest.mark.parametrize("label", ["{:02}{:02}", "{},{}"])
def test_shuffled_lines_give_the_same_map(label):
    places = random.Random(1).sample(by_rows(12, 11), 132)
    assert misplaced(read(12, 11, lines_for(places, label))) == []


def test_a_missing_line_shifts_nothing_where_labels_collide():
    places = [place for place in by_rows(112, 113) if place != (101, 1)]
    board = read(112, 113, lines_for(places))
    assert misplaced(board) == [board.find("101,1")]


@pytest.mark.parametrize("label", ["0101", "0901", "here"])
def test_a_faulty_label_is_named_and_order_places_the_hexes(label):
    board = read(2, 2, [line.replace("0201", label) for line in lines_for(by_rows(2, 2))])
    (note,) = board.not_modelled
    assert misplaced(board) == []
    assert f"{label} is repeated or isn't on the map" in note


@pytest.mark.parametrize(
    "terrain",
    [
        '"woods:1;water:2" ""',
        '"woods:1,water:2" ""',
        '"woods:1, water:2," "snow"',
        '"woods : 1 water : 2" ""',
        "woods:1; water:2  # ford:1",
        "'woods:1;water:2' ''",
        "\u201cwoods:1;water:2\u201d \u201c\u201d",
    ],
)
def test_terrains_are_told_apart_however_they_are_separated(terrain):
    board = read(1, 1, [f"hex 0101 0 {terrain}"])
    assert (board.hexes[0].woods, board.hexes[0].depth, board.not_modelled) == (1, 2, [])


@pytest.mark.parametrize(
    ("terrain", "note"),
    [
        ('"woods" ""', "'woods' (terrain is written like woods:1;rough:1)"),
        ('"woods:heavy" ""', "'woods:heavy' (terrain is written like woods:1;rough:1)"),
        ('"rough:1" "woods:1"', "woods:1 (put all of a hex's terrain in its first quotes)"),
    ],
)
def test_terrain_that_cannot_be_read_is_named_with_the_way_to_write_it(terrain, note):
    assert read(1, 1, [f"hex 0101 0 {terrain}"]).not_modelled == [note]


def test_real_maps_are_placed_as_their_lines_run(real_files):
    for path in (real_files / "boards").glob("*.board"):
        lines = path.read_text("utf-8", "replace").splitlines()
        levels = [int(line.split()[2]) for line in lines if line.startswith("hex ")]
        if not levels:
            continue
        board = salvo.load_map(path)
        assert [place.level for place in board.hexes] == levels
        assert not [note for note in board.not_modelled if "labels" in note or "written" in note]
