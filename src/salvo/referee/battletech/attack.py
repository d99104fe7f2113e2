"""One MMCAMS attack: firing it, its odds, and advice on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from salvo.battletech.fire.shots import Shot
from salvo.battletech.locations import GAITS
from salvo.battletech.turn.battle import MechBattle
from salvo.core.errors import InvalidError, SalvoError
from salvo.core.table import Rolls, TableDice
from salvo.core.words import find, within
from salvo.referee.battletech.attack_setup import AttackSetup
from salvo.referee.battletech.description import Description
from salvo.referee.battletech.weapon_choice import Flight
from salvo.reports.battletech.odds import MmcamsOdds

if TYPE_CHECKING:
    from salvo.core.asking import Ask
    from salvo.referee.waiting import Answer, Rolling, Waiting
    from salvo.reports.battletech.advice import VolleyAdvice
    from salvo.reports.battletech.result import MmcamsResult

MOST_HEAT = 1000
_USUAL_SINKS = 10


class MmcamsAttack(Description):
    """An attack to `fire`, or to ask the `odds` of. It takes every field of `Description`.

    >>> MmcamsAttack("LRM-20", to_hit=8).odds().damage.mean
    Fraction(2285, 144)
    """

    def fire(
        self, *, seed: int | None = None, rolls: Rolls | None = None, ask: Ask | None = None
    ) -> MmcamsResult:
        """Resolve the attack. `rolls` holds physical dice by purpose, and `ask` asks for more."""
        return self._rolling(seed, rolls).to_the_end(ask, None)

    def step(
        self,
        answers: Sequence[Answer] = (),
        *,
        seed: int | None = None,
        rolls: Rolls | None = None,
        own_dice: bool = True,
    ) -> MmcamsResult | Waiting:
        """Resolve the attack with physical dice, up to the first rolls that `answers` lacks."""
        return self._rolling(seed, rolls).as_far_as(answers, own_dice)

    def _rolling(
        self, seed: int | None, rolls: Rolls | None
    ) -> Rolling[tuple[MechBattle, list[Shot]], MmcamsResult]:
        from salvo.battletech.rolls import purposes
        from salvo.battletech.turn.orders import RESOLVE
        from salvo.referee.waiting import LoneAttack, Rolling
        from salvo.reports.battletech.result import MmcamsResult

        setup = AttackSetup(self)
        setup.declare(must_hit=True)

        def fresh() -> tuple[MechBattle, list[Shot]]:
            battle = setup.battle.copy()
            return battle, list(battle.shots)

        def result(
            rolled: tuple[MechBattle, list[Shot]], dice: TableDice, seed: int
        ) -> MmcamsResult:
            return MmcamsResult(setup.battle, *rolled, setup.notes, self.standard, dice, seed)

        dice = purposes(setup.battle.rules, in_game=False)
        attack = LoneAttack(
            fresh, lambda state, dice, _: state[0].apply(RESOLVE, dice), result, dice
        )
        return Rolling(attack, seed, rolls)

    def odds(self) -> MmcamsOdds:
        setup = AttackSetup(self)
        shots = setup.declare(must_hit=False)

        def standard() -> MmcamsOdds | None:
            flights = list(map(_one_shot, setup.flights, shots))
            try:
                return (
                    None if self.standard else replace(self, flights=flights, standard=True).odds()
                )
            except SalvoError as error:
                setup.notes.append(f"There is no standard figure: {error}")
                return None

        return MmcamsOdds(setup.battle, len(shots), setup.notes, standard)

    def advise(self, *, sinks: int | None = None, all_weapons: bool = False) -> VolleyAdvice:
        """Say how many tubes of these launchers to fire, at each level of heat.

        `sinks` is the heat shed in a turn: the attacker's own, or else 10.
        """
        from salvo.reports.battletech.advice import VolleyAdvice

        if self.thunder or self.locks is not None:
            raise InvalidError(
                "Advice is about damage and chooses the tries, so leave that option out."
            )
        # Heat and movement matter to the risks even when the to-hit number is given.
        setup = AttackSetup(self if self.to_hit is None else replace(self, heat=None, moved=None))
        mech = setup.attacker
        mech.gait = find(self.moved or "still", GAITS, "way of moving")
        mech.hexes_moved = mech.condition.jump
        mech.heat = mech.heat if self.heat is None else within(self.heat, 0, MOST_HEAT, "Heat")
        if sinks is not None or mech.design.on_paper:
            shed = within(_USUAL_SINKS if sinks is None else sinks, 0, MOST_HEAT, "The heat shed")
            mech.design.shedding += shed - mech.condition.shedding
            mech.assess()
        return VolleyAdvice(setup.battle, mech, setup.choices(all_weapons))

    def __repr__(self) -> str:
        given = {k: v for k, v in vars(self).items() if v is not None and v is not False}
        shown = (f"{key}={getattr(value, 'name', value)!r}" for key, value in given.items())
        return f"MmcamsAttack({', '.join(shown)})"


def _one_shot(flight: Flight, shot: Shot) -> str:
    """Return a flight as standard BattleTech would fire it."""
    name = (
        flight.name if flight.name.isdecimal() or shot.weapon.burst_columns else shot.weapon.family
    )
    shots = str(flight.number) if flight.number and shot.weapon.burst_columns else ""
    return ":".join(filter(None, [name, shots, flight.mode]))
