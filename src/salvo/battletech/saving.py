"""A mech's state as plain data, and back."""

from typing import Any, Final

from salvo.battletech.assembly import assemble
from salvo.battletech.catalogue import Catalogue
from salvo.battletech.locations import Gait
from salvo.battletech.mech import Fate, Mech

_MECH: Final = (
    *("name", "gunnery", "piloting", "team", "facing", "heat", "wounds", "conscious", "awake"),
    *("knocked_out_this_turn", "shut_down", "prone", "out", "shaken", "phase_damage", "must_fall"),
    *("hexes_moved", "twist", "heat_made", "heat_taken", "acted", "first_target", "attacked"),
    *("spotted", "points_spent", "shutdowns", "dry_since"),
)
_SECTION: Final = ("armour", "rear", "structure", "hits", "felt", "beacons", "new_beacons", "fired")
_MOUNT: Final = ("fired", "jammed", "switched_off")


def save_mech(mech: Mech) -> dict[str, Any]:
    """Everything but its design and its hex."""
    return {
        **{name: getattr(mech, name) for name in _MECH},
        "fate": mech.fate.name if mech.fate else None,
        "gait": mech.gait.name,
        "piloting_rolls": list(mech.piloting_rolls),
        "sections": {name: [getattr(s, name) for s in mech.sections] for name in _SECTION},
        "mounts": {name: [getattr(m, name) for m in mech.mounts] for name in _MOUNT},
        "rounds": [bin_.kind.value for bin_ in mech.bins],
        "spent": [bin_.full - bin_.shots for bin_ in mech.all_bins()],
    }


def saved_loads(state: dict[str, Any]) -> dict[str, str]:
    return {str(number): kind for number, kind in enumerate(state["rounds"], 1)}


def restore_mech(mech: Mech, state: dict[str, Any]) -> None:
    """`mech` must have been assembled from the same blueprint, with `saved_loads`."""
    for name in _MECH:
        setattr(mech, name, state[name])
    mech.fate = Fate[state["fate"]] if state["fate"] else None
    mech.gait = Gait[state["gait"]]
    mech.piloting_rolls = list(state["piloting_rolls"])
    for name in _SECTION:
        for index, section in enumerate(mech.sections):
            setattr(section, name, state["sections"][name][index])
    for name in _MOUNT:
        for index, mount in enumerate(mech.mounts):
            setattr(mount, name, state["mounts"][name][index])
    for index, bin_ in enumerate(mech.all_bins()):
        bin_.shots = max(0, int(bin_.full) - state["spent"][index])
    mech.mark_parts()
    mech.assess()


def copy_mech(mech: Mech, catalogue: Catalogue) -> Mech:
    """Return a mech in the same state, built under a catalogue that may be another's."""
    state = save_mech(mech)
    copy = assemble(mech.blueprint, catalogue, saved_loads(state))
    restore_mech(copy, state)
    return copy
