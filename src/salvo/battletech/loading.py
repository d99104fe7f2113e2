"""Loads a mech's bins, and connects each weapon to those that feed it."""

from collections.abc import Mapping

from salvo.battletech.mech import Mech
from salvo.battletech.parts import Bin, Magazine, Mode, Mount
from salvo.battletech.weapons import ROUNDS, Round, Weapon
from salvo.core.errors import InvalidError
from salvo.core.words import find, listing, squash


def load_bins(mech: Mech, loads: Mapping[str, str]) -> None:
    """Change the rounds in bins, and connect each weapon to the bins that feed it.

    Each key is an ammunition name such as `LRM-20`, a bin's number on the sheet, or `all`.
    """
    for key, name in loads.items():
        kind = find(squash(name).removesuffix("capable"), ROUNDS, "kind of round")
        chosen = mech.bins if squash(key) == "all" else find_bins(mech, key)
        fitting = [bin_ for bin_ in chosen if bin_.weapon.takes(kind)]
        if not fitting:
            which = "bin" if chosen is mech.bins else f"bin among {key!r}"
            raise InvalidError(f"{mech.name} has no {which} that takes {kind.value} rounds.")
        for bin_ in fitting:
            bin_.load(kind)
    magazines: dict[tuple[str, Round], Magazine] = {}
    for bin_ in mech.bins:
        key_ = (bin_.weapon.ammunition, bin_.kind)
        if key_ not in magazines:
            magazines[key_] = Magazine(bin_.kind, [])
        magazines[key_].bins.append(bin_)
    mech.magazines = list(magazines.values())
    for mount in mech.mounts:
        mount.modes = []
        for weapon in mount.weapon.modes:
            _connect(mech, mount, weapon)


def _connect(mech: Mech, mount: Mount, weapon: Weapon) -> None:
    if weapon.one_shot:
        magazine = Magazine(Round.STANDARD, [mount.own_round()])
        mech.magazines.append(magazine)
        mount.modes.append(Mode(weapon, magazine))
    elif not weapon.per_ton:
        mount.modes.append(Mode(weapon, Magazine(Round.STANDARD, [], True)))
    else:
        for magazine in mech.magazines:
            if magazine.bins[0].weapon.ammunition == weapon.ammunition:
                mount.modes.append(Mode(weapon, magazine))


def find_bins(mech: Mech, name: str) -> list[Bin]:
    """Return the bins that a user means by a number on the sheet, or by an ammunition name."""
    wanted = squash(name)
    if wanted.isdecimal():
        found = [bin_ for number, bin_ in enumerate(mech.bins, 1) if str(number) == wanted]
    else:
        found = [bin_ for bin_ in mech.bins if bin_.weapon.answers_to(wanted)]
    if not found:
        held = listing(dict.fromkeys([bin_.weapon.ammunition for bin_ in mech.bins])) or "nothing"
        raise InvalidError(f"{mech.name} has no bin {name!r}. Its bins hold {held}.")
    return found
