"""Explains a line of sight: what is in the way, and what that does to it."""

from collections.abc import Sequence

from salvo.core.board import Board
from salvo.core.errors import InvalidError
from salvo.core.hexes import Hex, distance
from salvo.core.lines import LEFT, RIGHT, between, crosses
from salvo.core.sight import BLOCKED, SIGHTS, look
from salvo.core.words import Json, count, signed
from salvo.formats.rules import default_rules


def explain_sight(
    board: Board,
    start: str,
    end: str,
    prone: tuple[bool, bool] = (False, False),
    zones: Sequence[str] = (),
    cover_counts: int | None = None,
) -> Json:
    """Say what a unit in one hex sees of a unit in another, and why. `zones` block it.

    `cover_counts` is the modifier for partial cover, if that isn't the default.
    """
    if cover_counts is None:
        cover_counts = default_rules().mmcams.base.to_hit.partial_cover
    origin, target = board.find(start), board.find(end)
    if origin is target:
        raise InvalidError(f"{start} is both ends of the line. Give two different hexes.")
    reasons: list[tuple[Hex, str]] = []
    sight = look(board, origin, target, cover_counts, not prone[0], not prone[1], reasons)
    for zone in map(board.find, zones):
        if crosses(board, origin, target, zone):
            sight = SIGHTS[BLOCKED]
            reasons.append((zone, "a Detonation Zone blocks sight"))
    left, right = between(board, origin, target, LEFT), between(board, origin, target, RIGHT)
    hexes = count(distance(origin, target), "hex")
    effects = [f"woods {signed(sight.woods)}"] * bool(sight.woods) + ["partial cover"] * sight.cover
    verdict = "blocked" if sight.blocked else " and ".join(effects) or "clear"
    lines = [f"From {board.name(origin)} to {board.name(target)}, {hexes}: {verdict}."]
    if left != right:
        lines.append(
            "  The line runs along an edge, so the side that is worse for the attacker counts."
        )
    lines += [f"  {board.name(place)}: {reason}." for place, reason in reasons]
    return {
        "to": board.name(target),
        "distance": distance(origin, target),
        "blocked": sight.blocked,
        "woods": sight.woods,
        "partial_cover": sight.cover,
        "hexes": [board.name(place) for place in dict.fromkeys(left + right)],
        "reasons": [{"hex": board.name(place), "reason": reason} for place, reason in reasons],
        "text": "\n".join(lines),
    }
