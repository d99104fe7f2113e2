"""Line of sight: what the ground, buildings and woods between two units do to it."""

from typing import Final, final

from mypy_extensions import i64

from salvo.core.board import Board
from salvo.core.hexes import Hex, distance
from salvo.core.lines import lines_between

WOODS_HEIGHT: Final[i64] = 2
WOODS_THAT_BLOCK: Final[i64] = 3

_WOODS: Final = ["", "light woods", "heavy woods"]


@final
class Sight:
    """What one unit sees of another. `woods` includes the target's own hex."""

    def __init__(self, code: i64) -> None:
        self.code = code
        self.blocked = code == BLOCKED
        self.woods: i64 = 0 if self.blocked else code >> 1
        self.cover = not self.blocked and code & 1 == 1

    def hindrance(self, cover_counts: i64) -> i64:
        """Return what it adds to a to-hit number, when partial cover adds so much."""
        return self.woods + (cover_counts if self.cover else 0)


# Sights are few, so each is made once, and a cache needs to hold only its code.
BLOCKED: Final[i64] = 15
SIGHTS: Final = [Sight(code) for code in range(16)]


def top(place: Hex, standing: bool) -> i64:
    return place.floor + 1 if standing else place.floor


def is_submerged(place: Hex, standing: bool) -> bool:
    return top(place, standing) < place.level


def look(
    board: Board,
    origin: Hex,
    target: Hex,
    cover_counts: i64,
    origin_stands: bool = True,
    target_stands: bool = True,
    reasons: list[tuple[Hex, str]] | None = None,
) -> Sight:
    """Along hex edges, take the side that is worse for the attacker. `reasons` gets the working.

    `cover_counts` is how many light woods partial cover is as bad as.
    """
    lines = lines_between(board, origin, target)
    return look_along(lines, origin, target, cover_counts, origin_stands, target_stands, reasons)


def look_along(
    lines: list[list[Hex]],
    origin: Hex,
    target: Hex,
    cover_counts: i64,
    origin_stands: bool,
    target_stands: bool,
    reasons: list[tuple[Hex, str]] | None,
) -> Sight:
    """Only the order of the `reasons` depends on which end the lines are listed from."""
    sunk = is_submerged(origin, origin_stands)
    if sunk or is_submerged(target, target_stands):
        if reasons is not None:
            why = "no fire passes into or out of water this deep"
            reasons.append((origin if sunk else target, why))
        return SIGHTS[BLOCKED]
    mine, theirs = top(origin, origin_stands), top(target, target_stands)
    line = lines[0]
    sight = _trace(line, origin, target, mine, theirs, target_stands, None)
    if len(lines) > 1 and not sight.blocked:
        other_line = lines[1]
        other = _trace(other_line, origin, target, mine, theirs, target_stands, None)
        lead = other.hindrance(cover_counts) - sight.hindrance(cover_counts)
        # Of two that add the same, cover is the worse, as it also takes the hits on the legs.
        if other.blocked or lead > 0 or (lead == 0 and other.cover and not sight.cover):
            line, sight = other_line, other
    if reasons is not None:
        _trace(line, origin, target, mine, theirs, target_stands, reasons)
    return sight


def _trace(
    line: list[Hex],
    origin: Hex,
    target: Hex,
    mine: i64,
    theirs: i64,
    target_stands: bool,
    reasons: list[tuple[Hex, str]] | None,
) -> Sight:
    woods: i64 = 0
    cover = False
    for place in line:
        next_to_target = distance(place, target) == 1
        # A hex counts if it is higher than both units, or than one that it is next to.
        bar = max(mine, theirs)
        if next_to_target:
            bar = theirs
        if distance(place, origin) == 1:
            bar = min(bar, mine)
        height = place.level + place.building
        if height > bar:
            if reasons is not None:
                what = "a building" if place.building else "the ground"
                reasons.append((place, f"{what} reaches level {height}, which blocks sight"))
            return SIGHTS[BLOCKED]
        if place.woods and place.level + WOODS_HEIGHT > bar:
            woods += place.woods
            if reasons is not None:
                enough = woods >= WOODS_THAT_BLOCK
                blocks = f", making {woods}, which blocks sight" if enough else ""
                reasons.append((place, f"{_WOODS[place.woods]}, +{place.woods}{blocks}"))
            if woods >= WOODS_THAT_BLOCK:
                return SIGHTS[BLOCKED]
        if target_stands and next_to_target and height == theirs and mine <= theirs and not cover:
            cover = True
            if reasons is not None:
                reasons.append((place, f"level {height} gives the target partial cover"))
    if target_stands and target.depth == 1 and not cover:
        cover = True
        if reasons is not None:
            reasons.append((target, "the target stands in water, which is partial cover"))
    if reasons is not None and target.woods:
        reasons.append((target, f"the target is in {_WOODS[target.woods]}, +{target.woods}"))
    return SIGHTS[2 * (woods + target.woods) + (1 if cover else 0)]
