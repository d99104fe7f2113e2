"""Reads a battle that was saved in format 1 as one of today's format."""

from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.unit.mech import Mech
from salvo.core.battle import Battle
from salvo.core.dice import NOBODY
from salvo.core.words import Json
from salvo.powersuit.battle import SuitBattle


def is_format_1(state: Json) -> bool:
    return "fields" not in state


def _without(saved: Json, *names: str) -> Json:
    return {name: value for name, value in saved.items() if name not in names}


def _hex(battle: Battle, name: str | None) -> Json | None:
    return {"Hex": battle.board.find(name).index} if battle.board and name else None


def _turn(state: Json) -> Json:
    return {name: state[name] for name in ("turn", "last_turn", "winner", "timed_out", "order")}


def _left(full: list[int], spent: list[int]) -> Json:
    return {"Numbers": [max(0, most - gone) for most, gone in zip(full, spent, strict=True)]}


def mech_state(battle: MechBattle, state: Json) -> Json:
    # Sides took turns, one mech at a time, and go on so until this phase ends.
    first = state["next_in_order"] % len(state["order"])
    to_move = (state["order"][first:] + state["order"][:first]) * len(battle.mechs)
    phase = {"phase": {"Phase": state["phase"].upper()}, "heat_settled": state["heat_settled"]}
    declaring = {volley["aim"]["attacker"] for volley in state["declared"]}
    return {
        "fields": {**_turn(state), **phase, "to_move": {"Numbers": to_move}},
        "minefields": state["minefields"],
        "mechs": [
            _mech(mech, saved, _hex(battle, place), mech.number in declaring)
            for mech, saved, place in zip(battle.mechs, state["mechs"], state["hexes"], strict=True)
        ],
        "declared": [_volley(battle, state, volley) for volley in state["declared"]],
    }


def _mech(mech: Mech, saved: Json, place: Json | None, declaring: bool) -> Json:
    sections = saved["sections"]
    fields = {
        **_without(saved, "sections", "mounts", "spent"),
        **{key: sum(on << n for n, on in enumerate(each)) for key, each in saved["mounts"].items()},
        "place": place,
        "fate": saved["fate"] and {"Fate": saved["fate"]},
        "gait": {"Gait": saved["gait"]},
        "rounds": _left(mech.design.full_rounds, saved["spent"]),
        "spotting": saved["spotted"],
        "fire_rolled": saved["attacked"] and not declaring,
    }
    by_section = [
        dict(zip(sections, row, strict=True)) for row in zip(*sections.values(), strict=True)
    ]
    return {"fields": fields, "sections": by_section, "loads": saved["rounds"]}


def _volley(battle: MechBattle, state: Json, volley: Json) -> Json:
    aim = volley["aim"]
    kinds = {"gait": "Gait", "spotter_gait": "Gait", "priority": "Priority", "side": "Side"}
    open_ground = {"Hex": battle.minefields().board.middle.index} if aim["target"] is None else None
    fields = {
        **_without(aim, "attacker", "target", "hex"),
        **{name: {kind: aim[name]} for name, kind in kinds.items()},
        "place": _hex(battle, aim["hex"]) or open_ground,
        "twist": state["mechs"][aim["attacker"]]["twist"],
        "spotter": NOBODY if aim["spotter"] is None else aim["spotter"],
        "spotting": False,
        "own_woods": aim["woods"],
        "own_cover": aim["cover"],
    }
    return {"attacker": aim["attacker"], "target": aim["target"], "fields": fields, **volley}


def suit_state(battle: SuitBattle, state: Json) -> Json:
    suits = zip(battle.suits, state["suits"], state["hexes"], strict=True)
    forcefields = [_hex(battle, name) for name in state["forcefields"]]
    return {
        "fields": {**_turn(state), "forcefields": forcefields},
        "zones": [{"place": _hex(battle, z["hex"]), "kills": z["kills"]} for z in state["zones"]],
        "suits": [
            {
                **_without(saved, "spent"),
                **{name: {"Numbers": saved[name]} for name in ("sp", "kills")},
                "rounds": _left(suit.design.loads, saved["spent"]),
                "place": _hex(battle, place),
            }
            for suit, saved, place in suits
        ],
    }
