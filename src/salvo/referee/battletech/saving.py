"""A BattleTech battle as plain data, and back."""

from collections.abc import Sequence

from salvo.battletech.fire.aim import Aim, Priority
from salvo.battletech.fire.shots import Shot
from salvo.battletech.locations import Gait, Side
from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.turn.state import Phase
from salvo.battletech.unit.catalogue import Catalogue
from salvo.battletech.unit.loading import loads_of
from salvo.battletech.unit.mech import Fate, Mech
from salvo.core.words import Json
from salvo.game.snapshot import Restorer, save_fields
from salvo.referee.units import reload

# What the scenario gives again, what is worked out from the rest, and what is saved apart.
_BATTLE = ("survey", "board", "sides", "rules", "firing", "mechs", "shots", "mines")
_MECH = ("design", "rules", "condition", "claimed", "sections")


def save(battle: MechBattle) -> Json:
    volleys: dict[Aim, list[list[int]]] = {}
    for shot in battle.shots:
        saved = [shot.mount.number, shot.mount.modes.index(shot.mode), shot.count, shot.needed]
        volleys.setdefault(shot.aim, []).append([*saved, shot.locks])
    return {
        "fields": save_fields(battle, but=_BATTLE),
        "minefields": battle.mines.by_name() if battle.board and battle.mines else {},
        "mechs": list(map(_save_mech, battle.mechs)),
        "declared": [
            {
                "attacker": aim.attacker.number,
                "target": aim.target and aim.target.number,
                "fields": save_fields(aim, but=("attacker", "target")),
                "shots": shots,
            }
            for aim, shots in volleys.items()
        ],
    }


def _save_mech(mech: Mech) -> Json:
    return {
        "fields": save_fields(mech, but=_MECH),
        "sections": [save_fields(section, but=("layout",)) for section in mech.sections],
        "loads": [kind for _, kind in loads_of(mech.design)],
    }


def restore(battle: MechBattle, catalogues: Sequence[Catalogue], state: Json) -> None:
    """`battle` is a new one of the same scenario, and its mechs are built from `catalogues`."""
    ground = battle.minefields().board if battle.board or state["declared"] else None
    restorer = Restorer(ground, (Phase, Fate, Gait, Priority, Side))
    restorer.restore(battle, state["fields"])
    for name, strength in state["minefields"].items():
        battle.minefields().fields[battle.minefields().board.find(name).index] = strength
    for mech, catalogue, saved in zip(battle.mechs, catalogues, state["mechs"], strict=True):
        loads = [(str(number), kind) for number, kind in enumerate(saved["loads"], 1)]
        if loads != loads_of(mech.design):
            reload(mech, catalogue, loads)
        restorer.restore(mech, saved["fields"])
        for section, fields in zip(mech.sections, saved["sections"], strict=True):
            restorer.restore(section, fields)
        mech.assess()
    for volley in state["declared"]:
        mech, target = battle.mechs[volley["attacker"]], volley["target"]
        aim = Aim(mech, None if target is None else battle.mechs[target])
        restorer.restore(aim, volley["fields"])
        for number, mode, count, needed, locks in volley["shots"]:
            mount = mech.design.mounts[number]
            shot = Shot(aim, mount, mount.modes[mode], count, needed)
            shot.locks = locks
            shot.set_aside(count)
            battle.shots.append(shot)
