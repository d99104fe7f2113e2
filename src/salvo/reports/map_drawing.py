"""Draws a map as text or as SVG."""

from collections.abc import Iterator, Mapping
from html import escape

from salvo.core.board import Board
from salvo.core.hexes import Hex

_CELL = 4
_KEY = (
    "Each hex shows its terrain and its level. w light woods, W heavy woods, ~ water (and its "
    "depth), : rough, # building (and its roof), = road or pavement, X impassable."
)
_SYMBOLS = {
    "impassable": "X",
    "building": "#",
    "water": "~",
    "heavy woods": "W",
    "light woods": "w",
    "rough": ":",
    "pavement": "=",
    "clear": ".",
}
_COLOURS = {
    "impassable": "#555",
    "building": "#a9a29a",
    "water": "#8fbfe0",
    "rough": "#d2bf9c",
    "heavy woods": "#5f9460",
    "light woods": "#9cc48a",
    "pavement": "#cfcfcf",
    "clear": "#e9ecd6",
}
_ACROSS, _DOWN = 36, 21
_EDGE_MIDDLES = ((0, -21), (18, -10), (18, 10), (0, 21), (-18, 10), (-18, -10))
_CORNERS = "m-12-21h24l12 21-12 21h-24l-12-21z"


def terrain_of(place: Hex) -> str:
    """Return the terrain that matters most in a hex."""
    kinds = {
        "impassable": place.impassable,
        "building": place.building,
        "water": place.depth,
        "heavy woods": place.woods == 2,
        "light woods": place.woods,
        "rough": place.rough,
        "pavement": place.paved,
    }
    return next((kind for kind, present in kinds.items() if present), "clear")


def _label(place: Hex) -> str:
    kind = terrain_of(place)
    symbol = "=" if kind == "clear" and place.roads else _SYMBOLS[kind]
    number = place.depth if kind == "water" else place.level + place.building
    return symbol + (str(number) if number else "")


def map_text(board: Board, marks: Mapping[Hex, str] | None = None, width: int = 0) -> str:
    """`marks` replace the labels of some hexes. A map wider than `width` is drawn in strips."""
    marks = marks or {}
    strip = max(2, (width - _CELL) // _CELL // 2 * 2) if width else board.width
    lines = []
    for first in range(0, board.width, strip):
        columns = range(first, min(board.width, first + strip))
        heads = "".join(f"{column + 1:02}".ljust(_CELL) for column in columns)
        lines.append(" " * _CELL + heads.rstrip())
        for down in range(2 * board.height):
            places = (board.at(c, down) if c % 2 == down % 2 else None for c in columns)
            cells = ("" if p is None else marks.get(p) or _label(p) for p in places)
            margin = "" if down % 2 else f"{down // 2 + 1:02}"
            lines.append("".join(cell.ljust(_CELL) for cell in (margin, *cells)).rstrip())
    return "\n".join([*lines, _KEY])


def _centre(place: Hex) -> tuple[int, int]:
    return 24 + _ACROSS * place.column, _DOWN * (place.down + 1)


def _svg_hexes(board: Board) -> Iterator[str]:
    for place in board.hexes:
        x, y = _centre(place)
        kind = terrain_of(place)
        yield f'<path d="M{x} {y}{_CORNERS}" fill="{_COLOURS[kind]}"/>'
        if place.level:
            shade = "#6b4a1d" if place.level > 0 else "#1d2f6b"
            opacity = min(abs(int(place.level)), 5) * 0.12
            yield f'<path d="M{x} {y}{_CORNERS}" fill="{shade}" opacity="{opacity:.2f}"/>'
        for way, (dx, dy) in enumerate(_EDGE_MIDDLES):
            if place.roads >> way & 1:
                yield f'<path class="road" d="M{x} {y}l{dx} {dy}"/>'
        yield f'<text x="{x}" y="{y - 12}" class="name">{board.name(place)}</text>'
        if _label(place) not in ".=":
            yield f'<text x="{x}" y="{y + 16}">{escape(_label(place).lstrip(".="))}</text>'


def map_svg(board: Board, line: tuple[Hex, Hex] | None = None) -> str:
    width, height = 12 + _ACROSS * board.width, _DOWN * (2 * board.height + 1)
    ends = [f"{x} {y}" for x, y in map(_centre, line or ())]
    title = "".join(letter if letter.isprintable() else " " for letter in board.title)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img">',
            f"<title>{escape(title)}</title>",
            "<style>path{stroke:#0004}.road{stroke:#8a8578;stroke-width:7;stroke-linecap:round}"
            ".line{stroke:#c22;stroke-width:3}text{font:10px sans-serif;text-anchor:middle}"
            ".name{font-size:7px;fill:#0008}</style>",
            *_svg_hexes(board),
            *([f'<path class="line" d="M{ends[0]}L{ends[1]}"/>'] if ends else []),
            "</svg>",
        ]
    )
