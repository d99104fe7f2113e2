"""The state of a BattleTech game as plain data, and back."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from salvo.battletech.aim import Aim, Priority
from salvo.battletech.loading import load_bins
from salvo.battletech.locations import Gait, Side
from salvo.battletech.saving import restore_mech, save_mech, saved_loads
from salvo.battletech.shots import Shot
from salvo.mmcams.battle import Phase
from salvo.mmcams.volley import declare, face_defences

if TYPE_CHECKING:
    from salvo.game.mech_play import MechPlay

_AIM = (
    *("distance", "given", "gunnery", "heat", "prone", "target_hexes", "target_jumped"),
    *("target_prone", "target_immobile", "woods", "cover", "indirect", "spotter_attacks"),
    *("clearing", "extra", "bearing", "bearing_from_target", "legs_hidden", "spotted", "beacon"),
    *("ecm_on_line", "ecm_on_target"),
)
_AIM_CHOICES = {"gait": Gait, "spotter_gait": Gait, "priority": Priority, "side": Side}


def save(play: MechPlay) -> dict[str, Any]:
    battle = play.battle
    volleys: list[dict[str, Any]] = []
    for index, shot in enumerate(battle.shots):
        if not index or battle.shots[index - 1].aim is not shot.aim:
            volleys.append({"aim": _save_aim(play, shot.aim), "shots": []})
        assert shot.aim.attacker is not None
        mount, mode = shot.aim.attacker.mounts.index(shot.mount), shot.mount.modes.index(shot.mode)
        volleys[-1]["shots"].append([mount, mode, shot.count, shot.needed, shot.locks])
    return {
        "phase": battle.phase.value,
        "heat_settled": play.heat_settled,
        "order": list(battle.order),
        "next_in_order": battle.next_in_order,
        "minefields": battle.mines.by_name() if battle.mines else {},
        "mechs": [save_mech(mech) for mech in battle.mechs],
        "declared": volleys,
    }


def _save_aim(play: MechPlay, aim: Aim) -> dict[str, Any]:
    mechs = {"attacker": aim.attacker, "target": aim.target, "spotter": aim.spotter}
    return {
        **{name: getattr(aim, name) for name in _AIM},
        **{name: getattr(aim, name).name for name in _AIM_CHOICES},
        **{name: mech and mech.number for name, mech in mechs.items()},
        "hex": play.hex_name(aim.place),
    }


def restore(play: MechPlay, state: dict[str, Any]) -> None:
    battle = play.battle
    battle.phase, battle.order = Phase(state["phase"]), list(state["order"])
    battle.next_in_order, play.heat_settled = state["next_in_order"], state["heat_settled"]
    if battle.mines:
        board = battle.mines.board
        battle.mines.fields = {
            board.find(n).index: mines for n, mines in state["minefields"].items()
        }
    for mech, saved in zip(battle.mechs, state["mechs"], strict=True):
        if saved["rounds"] != [bin_.kind.value for bin_ in mech.bins]:
            load_bins(mech, saved_loads(saved))
        restore_mech(mech, saved)
    for volley in state["declared"]:
        aim = _restore_aim(play, volley["aim"])
        for mount_number, mode, count, needed, locks in volley["shots"]:
            mount = battle.mechs[volley["aim"]["attacker"]].mounts[mount_number]
            shot = Shot(aim, mount, mount.modes[mode], count, needed)
            shot.locks = locks
            battle.shots.append(declare(shot))


def _restore_aim(play: MechPlay, saved: dict[str, Any]) -> Aim:
    attacker, target, spotter = (
        None if saved[name] is None else play.battle.mechs[saved[name]]
        for name in ("attacker", "target", "spotter")
    )
    aim = Aim(play.battle.rules.base, attacker, target)
    aim.spotter = spotter
    if target is None:
        aim.place = play.hex_at(saved["hex"]) or play.battle.open_ground().centre
    for name in _AIM:
        setattr(aim, name, saved[name])
    for name, choices in _AIM_CHOICES.items():
        setattr(aim, name, choices[saved[name]])
    return aim


def redeclare(play: MechPlay) -> None:
    """Find again which anti-missile systems face the shots that are waiting."""
    for shot in play.battle.shots:
        face_defences(shot)
