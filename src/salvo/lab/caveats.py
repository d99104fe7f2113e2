"""What a run's figures don't show: what isn't modelled, and battles that timed out."""

from salvo.formats import muster
from salvo.formats.scenario import Scenario

TIME_OUT_ADVICE = (
    "They count as draws, so these figures say little about who would win. The bots may be unable "
    "to reach or harm each other: try another map, or watch a draw with `simulate --reopen`."
)


def too_many(time_outs: int, battles: int) -> bool:
    """Whether over a tenth timed out. On ordinary maps, under a twentieth do."""
    return 10 * time_outs > battles


def not_modelled(scenario: Scenario) -> list[dict[str, str]]:
    """Everything on the units and the map that the battles leave out."""
    found: list[dict[str, str]] = []
    mechs = scenario.rule_set != "powersuit"
    for side in scenario.sides if mechs else ():
        for entrant in side.units:
            mech = muster.build_mech(scenario, entrant)
            found += [{"unit": mech.name, **entry.to_dict()} for entry in mech.design.not_modelled]
            found += [
                {"unit": mech.name, "name": q, "kind": "quirk"}
                for q in mech.design.blueprint.quirks
            ]
    if board := scenario.board:
        terrain = list(board.not_modelled)
        if mechs and any(place.depth > 1 for place in board.hexes):
            terrain.append("firing and flooding under water")
        found += [{"unit": board.title, "name": name, "kind": "terrain"} for name in terrain]
    return found


def not_modelled_either_way(first: Scenario, second: Scenario) -> list[dict[str, str]]:
    """What rules A or B leave out. One may know a launcher that the other doesn't."""
    a, b = ({(e["unit"], e["name"]): e for e in not_modelled(s)} for s in (first, second))
    found = []
    for key, entry in (a | b).items():
        only = "" if key in a and key in b else f" (under {'A' if key in a else 'B'} only)"
        found.append({**entry, "name": entry["name"] + only})
    return found


def caveats_text(warnings: list[str], unmodelled: list[dict[str, str]]) -> str:
    owners: dict[str, list[str]] = {}
    for entry in unmodelled:
        label = f"quirk {entry['name']}" if entry["kind"] == "quirk" else entry["name"]
        owners.setdefault(entry["unit"], []).append(label)
    lines = [f"  {owner}: {', '.join(names)}" for owner, names in owners.items()]
    parts = [*warnings, "\n".join(["Not modelled", *lines])] if lines else warnings
    return "\n\n".join(parts) or "Everything here is modelled."
