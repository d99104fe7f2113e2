"""The description of one MMCAMS attack."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING

from salvo.core.table import Ask, Rolls
from salvo.formats.rules import Rules
from salvo.referee.mmcams_odds import MmcamsOdds
from salvo.referee.situation import Situation

if TYPE_CHECKING:
    from salvo.referee.mmcams_advice import VolleyAdvice
    from salvo.referee.mmcams_fire import MmcamsResult
    from salvo.referee.units import UnitLike


@dataclass(frozen=True, eq=False, repr=False)
class MmcamsAttack(Situation):
    """An attack to `fire`, or to ask the `odds` of. It also takes every field of `Situation`.

    >>> MmcamsAttack("LRM-20", to_hit=8).odds().damage.mean
    Fraction(2285, 144)
    """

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

    def fire(
        self, *, seed: int | None = None, rolls: Rolls | None = None, ask: Ask | None = None
    ) -> MmcamsResult:
        """Resolve the attack. `rolls` holds physical dice by purpose, and `ask` asks for more."""
        from salvo.referee.mmcams_fire import fire

        return fire(self, seed, rolls or {}, ask)

    def odds(self) -> MmcamsOdds:
        return MmcamsOdds(self)

    def advise(self, *, sinks: int | None = None, all_weapons: bool = False) -> VolleyAdvice:
        """Say how many tubes of these launchers to fire, at each level of heat.

        `sinks` is the heat shed in a turn: the attacker's own, or else 10.
        """
        from salvo.referee.mmcams_advice import advise

        return advise(self, sinks, all_weapons)

    def __repr__(self) -> str:
        given = {k: v for k, v in vars(self).items() if v is not None and v is not False}
        shown = (f"{key}={getattr(value, 'name', value)!r}" for key, value in given.items())
        return f"MmcamsAttack({', '.join(shown)})"
