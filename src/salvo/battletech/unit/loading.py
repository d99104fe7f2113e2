"""Loads a design's bins, and connects each weapon to those that feed it."""

from collections.abc import Iterable

from salvo.battletech.unit.design import Design
from salvo.battletech.unit.parts import Bin, Magazine, Mode, Mount
from salvo.battletech.unit.weapons import ROUNDS, Round, Weapon
from salvo.core.errors import InvalidError
from salvo.core.words import find, listing, squash

# Which bins, and the kind of round to put in them.
Load = tuple[str, str]


def load_bins(design: Design, loads: Iterable[Load]) -> None:
    """A load names its bins by their ammunition, such as `LRM-20`, by number, or as `all`."""
    for key, name in loads:
        kind = find(squash(name).removesuffix("capable"), ROUNDS, "kind of round")
        chosen = design.bins if squash(key) == "all" else find_bins(design, key)
        fitting = [bin_ for bin_ in chosen if bin_.weapon.takes(kind)]
        if not fitting:
            which = "bin" if chosen is design.bins else f"bin among {key!r}"
            mech = design.blueprint.name
            raise InvalidError(f"{mech} has no {which} that takes {kind.value} rounds.")
        for bin_ in fitting:
            bin_.load(kind)
    magazines: dict[tuple[str, Round], Magazine] = {}
    for bin_ in design.bins:
        held = (bin_.weapon.ammunition, bin_.kind)
        if held not in magazines:
            magazines[held] = design.add_magazine(bin_.kind, False)
        design.add_rounds(bin_, magazines[held])
    for mount in design.mounts:
        for weapon in mount.weapon.modes:
            _connect(design, mount, weapon, magazines)


def _connect(
    design: Design, mount: Mount, weapon: Weapon, shared: dict[tuple[str, Round], Magazine]
) -> None:
    if weapon.per_ton and not weapon.one_shot:
        for (ammunition, _), magazine in shared.items():
            if ammunition == weapon.ammunition:
                mount.modes.append(Mode(weapon, magazine))
    elif mount.modes and mount.weapon.one_shot:
        mount.modes.append(Mode(weapon, mount.modes[0].magazine))
    else:
        magazine = design.add_magazine(Round.STANDARD, not weapon.one_shot)
        mount.modes.append(Mode(weapon, magazine))
        if weapon.one_shot:
            # Its single round has no slot, and can't explode.
            design.add_rounds(Bin(weapon, Round.STANDARD, 1, mount.location), magazine)


def loads_of(design: Design) -> list[Load]:
    return [(str(bin_.number + 1), bin_.kind.value) for bin_ in design.bins]


def find_bins(design: Design, name: str) -> list[Bin]:
    """Return the bins that a user means by a number on the sheet, or by an ammunition name."""
    wanted, bins = squash(name), design.bins
    if wanted.isdecimal():
        found = [bin_ for number, bin_ in enumerate(bins, 1) if str(number) == wanted]
    else:
        found = [bin_ for bin_ in bins if bin_.weapon.answers_to(wanted)]
    if not found:
        held = listing(dict.fromkeys([bin_.weapon.ammunition for bin_ in bins])) or "nothing"
        raise InvalidError(f"{design.blueprint.name} has no bin {name!r}. Its bins hold {held}.")
    return found
