"""What can be said of one MMCAMS attack."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING

from salvo.battletech.fire.situation import Situation
from salvo.formats.rules import Rules

if TYPE_CHECKING:
    from salvo.referee.units import UnitLike


@dataclass(frozen=True, eq=False, repr=False)
class Description(Situation):
    flights: str | Sequence[str] = ()
    """Launchers, such as `LRM-20` or `SRM-6:2`. With an attacker, every one in range if none."""
    _: KW_ONLY
    attacker: UnitLike | None = None
    target: UnitLike | None = None
    standard: bool = False
    """Play the same launchers by standard BattleTech."""
    ams: bool = False
    """The target has an AMS with ammunition for every flight, in place of any of its own."""
    clan_ams: bool = False
    ams_off: bool = False
    """The target's owner has switched its AMS off."""
    artemis: bool = False
    thunder: bool = False
    locks: int | None = None
    """Each Streak stops trying after this many locks."""
    load: Mapping[str, str] | None = None
    """What the attacker's bins hold, as in `{"LRM-20": "narc"}`."""
    ammo: Mapping[str, Sequence[int]] | None = None
    """The rounds left in each of the attacker's bins, as in `{"LRM-15": [1, 8]}`."""
    target_ammo: Mapping[str, Sequence[int]] | None = None
    rules: Rules | None = None
