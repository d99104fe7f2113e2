"""A unit's state as plain data, and back."""

from typing import Any, Final

from salvo.powersuit.rules import PowersuitRules
from salvo.powersuit.suit import Suit

_SUIT: Final = (
    *("name", "move", "missiles", "gunnery", "evasion", "initiative", "smoke", "forcefield"),
    *("gravitic_pipes", "out", "team", "actions", "reserved", "borrowed", "rolled", "dry_since"),
)


def save_suit(suit: Suit) -> dict[str, Any]:
    """Everything but its design and its hex."""
    return {
        **{name: getattr(suit, name) for name in _SUIT},
        "sp": [limb.sp for limb in suit.limbs],
        "kills": [limb.kills for limb in suit.limbs],
        "spent": [mount.weapon.load - mount.left for mount in suit.mounts],
    }


def restore_suit(suit: Suit, state: dict[str, Any]) -> None:
    for name in _SUIT:
        setattr(suit, name, state[name])
    for index, limb in enumerate(suit.limbs):
        limb.sp, limb.kills = state["sp"][index], state["kills"][index]
    for index, mount in enumerate(suit.mounts):
        mount.left = max(0, int(mount.weapon.load) - state["spent"][index])


def copy_suit(suit: Suit, rules: PowersuitRules) -> Suit:
    copy = Suit(suit.design, rules)
    restore_suit(copy, save_suit(suit))
    return copy
