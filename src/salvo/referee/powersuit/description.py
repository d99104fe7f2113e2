"""What can be said of one powersuit attack."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING

from salvo.formats.rules import Rules

if TYPE_CHECKING:
    from salvo.referee.units import UnitLike


@dataclass(frozen=True, eq=False, repr=False)
class Description:
    salvos: Sequence[int] = ()
    """The missiles in each linked pod's salvo. With an attacker, all that it holds if none."""
    _: KW_ONLY
    attack: int | None = None
    """The attacker's whole bonus, WA included."""
    skill: int | None = None
    """The pilot's missile bonus alone, to which the pod's WA is added."""
    defence: int | None = None
    """Evasion alone."""
    attacker: UnitLike | None = None
    target: UnitLike | None = None
    pod: str | None = None
    """The attacking pods: a name from the rules, or an attacker's weapon, link or number."""
    kills: int | None = None
    """The damage of each missile. Without a pod to give it, 1."""
    range: int | None = None
    indirect: bool = False
    partial_cover: bool = False
    modifier: int | None = None
    on_foot: bool = False
    sheltered: bool = False
    """The target is inside a building or behind a forcefield."""
    smoke: bool = False
    counter: Sequence[int | str] = ()
    """Counter-missiles for each salvo: 0 for none, or `"6+4"` for pods that join."""
    counter_pod: str | None = None
    counter_wa: Sequence[int] | int | None = None
    """One WA for all the counter-missiles, or one for each pod."""
    counter_range: Sequence[int] | int | None = None
    guns: Sequence[str] = ()
    """Antimissile guns, each `BONUS:BURST`, with `@SALVO` to choose its salvo."""
    target_guns: bool = False
    """The target fires its own antimissile guns."""
    rules: Rules | None = None
