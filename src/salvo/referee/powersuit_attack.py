"""The description of one powersuit attack."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING

from salvo.core.table import Ask, Rolls
from salvo.formats.rules import Rules

if TYPE_CHECKING:
    from salvo.referee.powersuit_advice import ResponseAdvice
    from salvo.referee.powersuit_fire import Choice, PowersuitResult
    from salvo.referee.powersuit_odds import PowersuitOdds
    from salvo.referee.units import UnitLike


@dataclass(frozen=True, eq=False, repr=False)
class PowersuitAttack:
    """An attack to `fire`, or to ask the `odds` of.

    >>> round(float(PowersuitAttack([6], attack=15, defence=15).odds().hits.mean), 4)
    1.697
    """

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

    def fire(
        self,
        *,
        seed: int | None = None,
        rolls: Rolls | None = None,
        ask: Ask | None = None,
        choose: Callable[[Choice], str] | None = None,
    ) -> PowersuitResult:
        """Resolve the attack. `ask` asks for rolls, and `choose` for the defender's response."""
        from salvo.referee.powersuit_fire import fire

        return fire(self, seed, rolls or {}, ask, choose)

    def odds(self) -> PowersuitOdds:
        from salvo.referee.powersuit_odds import PowersuitOdds

        return PowersuitOdds(self)

    def advise(self, *, no_smoke: bool = False) -> ResponseAdvice:
        """Rank the defender's responses.

        Without a target, `counter` is what each of its linked pods holds (a full pod for each
        salvo if not given) and `guns` are the guns that it has.
        """
        from salvo.referee.powersuit_advice import advise

        return advise(self, no_smoke)

    def __repr__(self) -> str:
        given = {
            k: v for k, v in vars(self).items() if v is not None and v is not False and v != ()
        }
        shown = (f"{key}={getattr(value, 'name', value)!r}" for key, value in given.items())
        return f"PowersuitAttack({', '.join(shown)})"
