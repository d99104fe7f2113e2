"""Reads maps: MegaMek's .board files, and the plain data that saved games hold."""

import re
from typing import Any, Final

from mypy_extensions import i64

from salvo.core.board import Board
from salvo.core.errors import InvalidError, LimitError
from salvo.core.hexes import Hex

MOST_SIDE: Final = 500
MOST_LEVEL: Final = 10_000

_SIZE: Final = re.compile(r"size\s+(\d{1,9})\s+(\d{1,9})")
_HEX: Final = re.compile(r'hex\s+(\S+)(?:\s+(-?\d{1,9})(?:\s+("[^"]*"|[^"\s][^"]*)(.*))?)?')
_LABEL: Final = re.compile(r"(\d{1,3})[,.-](\d{1,3})|\d{4,6}")
_TERRAIN: Final = re.compile(r"([a-z_]+):(-?\d{1,9})(?::(\d{1,9}))?")
# MegaMek writes semicolons. People also type commas or spaces, and editors curl the quotes.
_BETWEEN_TERRAINS: Final = re.compile("[;,'\"\u2018\u2019\u201c\u201d]|(?<=\\d)\\s+(?=[a-z])")
_LONGEST_THEME: Final = 100
_ALL_WAYS: Final[i64] = -1
# Pictures, and details of what is listed under its own name.
_DETAILS: Final = re.compile(r".*fluff|bldg_.*|fuel_tank_.*|bridge_.*|incline_.*|cliff_bottom")
_PARTLY: Final = {
    "building": "buildings (they block sight and mechs, and take no damage)",
    "fuel_tank": "fuel tanks (played as buildings)",
    "jungle": "jungle (played as woods)",
}
_FIELDS: Final = ("level", "woods", "depth", "building", "rough", "paved", "impassable", "roads")


def parse_board(text: str, file: str, title: str) -> Board:
    board: Board | None = None
    left_out: dict[str, None] = {}
    patterns: dict[str, Hex] = {}
    labels: list[str] = []
    levels: list[int] = []
    terrains: list[Hex] = []
    ended, to_pavement = False, True
    for number, raw in enumerate(text.splitlines(), 1):
        line = raw.strip().lower()
        if line.startswith("size") and board is None:
            board = _sized(line, f"{file}, line {number}", title)
        elif line.startswith("option") and line.split()[1:] == ["exit_roads_to_pavement", "false"]:
            to_pavement = False
        elif line == "end":
            ended = True
            break
        elif line.startswith("hex") and line[3:4].isspace():
            match = _HEX.fullmatch(line)
            if board is None or match is None or len(labels) == len(board.hexes):
                raise InvalidError(f"{file}, line {number}: {_why_not(board, match is not None)}.")
            terrain, theme = match[3] or "", match[4] or ""
            if ":" in theme and (
                astray := _TERRAIN.search(theme[:_LONGEST_THEME].partition("#")[0])
            ):
                left_out[f"{astray[0]} (put all of a hex's terrain in its first quotes)"] = None
            if terrain not in patterns:
                patterns[terrain] = _pattern(terrain, left_out, f"{file}, line {number}")
            labels.append(match[1])
            levels.append(_level(match[2] or "0", file))
            terrains.append(patterns[terrain])
    if board is None:
        raise InvalidError(f"{file} has no size line, so it isn't a map.")
    placed = len(labels)
    if placed < len(board.hexes):
        listed = f"lists {placed:,} of its {len(board.hexes):,} hexes"
        if not (ended and placed):
            raise InvalidError(f"{file} {listed}, so it is cut short.")
        left_out[f"missing hexes (the file {listed}; the rest are clear)"] = None
    places = _labelled(board, labels)
    if len(places) < placed:
        fault = f"{labels[len(places)][:20]} is repeated or isn't on the map"
        left_out[f"hex labels ({fault}, so the hexes are placed row by row)"] = None
        places = board.hexes
    for index in range(placed):
        _fill(places[index], terrains[index], levels[index])
    _join_roads(board, to_pavement)
    board.not_modelled = sorted(left_out)
    return board


def _labelled(board: Board, labels: list[str]) -> list[Hex]:
    """Return the hex of each label, stopping at one that is repeated or isn't on the map."""
    places: list[Hex] = []
    taken = [False] * len(board.hexes)
    following = 0
    for label in labels:
        place = board.hexes[following % len(taken)]
        if label != _label(place) or taken[place.index]:
            free = [meant for meant in _meanings(board, label) if not taken[meant.index]]
            if not free:
                break
            # Past 99, 10101 is both 101,01 and 10,101. It is whichever comes next.
            place = ([meant for meant in free if meant.index >= following] or free)[0]
        places.append(place)
        taken[place.index] = True
        following = place.index + 1
    return places


def _label(place: Hex) -> str:
    """Return a hex's label as MegaMek writes it, with two digits or more for each part."""
    return str(place.column + 1).zfill(2) + str(place.row + 1).zfill(2)


def _meanings(board: Board, label: str) -> list[Hex]:
    """Return the hexes that a label could stand for, in the map's order."""
    match = _LABEL.fullmatch(label)
    if match is None:
        return []
    splits = [(match[1], match[2])] if match[1] else [(label[:n], label[n:]) for n in (3, 2)]
    places: list[Hex] = []
    for column, row in splits:
        if 1 <= int(column) <= board.width and 1 <= int(row) <= board.height:
            place = board.hexes[(int(row) - 1) * board.width + int(column) - 1]
            if match[1] or label in (_label(place), board.name(place)):
                places.append(place)
    return places


def _why_not(board: Board | None, well_formed: bool) -> str:
    if board is None:
        return "a hex comes before the size line"
    if not well_formed:
        return 'a hex is written like hex 0101 0 "woods:1" ""'
    return f"there are more hexes than a size of {board.width} by {board.height} holds"


def _sized(line: str, where: str, title: str) -> Board:
    match = _SIZE.match(line)
    if not match:
        raise InvalidError(f"{where}: the size is written like size 16 17.")
    width, height = int(match[1]), int(match[2])
    if not width or not height:
        raise InvalidError(f"{where}: the size is {width} by {height}, so the map has no hexes.")
    if max(width, height) > MOST_SIDE:
        raise LimitError(f"{where}: a map can be up to {MOST_SIDE} hexes a side.")
    return Board(title, width, height)


def _level(text: str, where: str) -> i64:
    if abs(int(text)) > MOST_LEVEL:
        raise LimitError(f"{where}: levels go up to {MOST_LEVEL:,}, not {text}.")
    return int(text)


def _pattern(terrain: str, left_out: dict[str, None], where: str) -> Hex:
    place = Hex(0, 0, 0)
    listed = terrain if terrain.startswith('"') else terrain.partition("#")[0]
    for spaced in _BETWEEN_TERRAINS.split(listed):
        part = "".join(spaced.split())
        match = _TERRAIN.fullmatch(part)
        if match is None:
            if part:
                left_out[f"{spaced.strip()!r} (terrain is written like woods:1;rough:1)"] = None
            continue
        name = match[1]
        if name in _PARTLY:
            left_out[_PARTLY[name]] = None
        if not _apply(place, name, match, where, left_out) and not _DETAILS.fullmatch(name):
            left_out[name.replace("_", " ")] = None
    return place


def _apply(
    place: Hex, name: str, match: re.Match[str], where: str, left_out: dict[str, None]
) -> bool:
    """Put one terrain in a hex. Return whether it is one that Salvo plays."""
    level = int(match[2])
    if name in ("woods", "jungle"):
        place.woods = max(0, min(level, 2))
        if level > 2:
            left_out["ultra-heavy woods (played as heavy)"] = None
    elif name == "water":
        place.depth = max(0, _level(match[2], where))
    elif name in ("rough", "rubble"):
        place.rough, place.rubble = True, place.rubble or name == "rubble"
        if level >= (6 if name == "rubble" else 2):
            left_out[f"ultra {name} (played as {name})"] = None
    elif name == "pavement":
        place.paved = True
    elif name == "road":
        place.roads = int(match[3]) & 63 if match[3] else _ALL_WAYS
    elif name in ("building", "fuel_tank"):
        place.building = max(place.building, 1)
    elif name in ("bldg_elev", "fuel_tank_elev"):
        place.building = max(1, _level(match[2], where))
    elif name == "impassable":
        place.impassable = True
    else:
        return name == "foliage_elev" and level == 2
    return True


def _fill(place: Hex, pattern: Hex, level: i64) -> None:
    place.level = level
    place.woods, place.depth, place.building = pattern.woods, pattern.depth, pattern.building
    place.rough, place.paved, place.impassable = pattern.rough, pattern.paved, pattern.impassable
    place.roads, place.rubble = pattern.roads, pattern.rubble


def _join_roads(board: Board, to_pavement: bool) -> None:
    """A road with no exits of its own joins the roads around it, and perhaps pavement."""
    unjoined = [place for place in board.hexes if place.roads == _ALL_WAYS]
    exits: list[int] = []
    for place in unjoined:
        ways: i64 = 0
        for direction in range(i64(6)):
            other = board.step(place, direction)
            if other is not None and (other.roads or (other.paved and to_pavement)):
                ways |= 1 << direction
        exits.append(ways)
    for index, place in enumerate(unjoined):
        place.roads = exits[index]


def board_to_dict(board: Board) -> dict[str, Any]:
    """Return a map as saved games hold it: a list for each field of a hex, row by row."""
    return {
        "title": board.title,
        "width": board.width,
        "height": board.height,
        "not_modelled": board.not_modelled,
        **{name: [int(getattr(place, name)) for place in board.hexes] for name in _FIELDS},
        "rough": [2 if place.rubble else int(place.rough) for place in board.hexes],
    }


def board_from_dict(data: dict[str, Any]) -> Board:
    board = Board(data["title"], data["width"], data["height"])
    board.not_modelled = data["not_modelled"]
    columns: list[list[int]] = [data[name] for name in _FIELDS]
    level, woods, depth, building, rough, paved, impassable, roads = columns
    for place in board.hexes:
        at = place.index
        place.level, place.woods, place.depth = level[at], woods[at], depth[at]
        place.building, place.roads = building[at], roads[at]
        place.rough, place.paved = rough[at] > 0, paved[at] > 0
        place.impassable, place.rubble = impassable[at] > 0, rough[at] == 2
    return board
