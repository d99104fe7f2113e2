"""The fire command of a BattleTech game: from what a player asks for to the battle's orders."""

from __future__ import annotations

from typing import TYPE_CHECKING

from salvo.battletech import events
from salvo.battletech.fire.announcing import target_name
from salvo.battletech.fire.targeting import best_twist
from salvo.battletech.turn.aiming import Aiming
from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.turn.declaring import spotter_of
from salvo.battletech.turn.orders import RESOLVE
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.parts import Mount
from salvo.core.dice import NOBODY
from salvo.core.errors import IllegalError, InvalidError, LimitError
from salvo.core.hexes import Hex
from salvo.core.log import NOTED
from salvo.core.table import TableDice
from salvo.core.words import find, squash
from salvo.referee.base import Referee, refuse_direct_and_indirect
from salvo.referee.battletech.weapon_choice import (
    Flight,
    Volley,
    matching_mounts,
    named_mounts,
    possible_shots,
    read_flights,
)
from salvo.referee.commands import Fire
from salvo.referee.values import names_a_hex

if TYPE_CHECKING:
    from salvo.reports.battletech.preview import VolleyPreview

TWISTS = {"left": -1, "none": 0, "right": 1}


class FireCommand:
    def __init__(
        self, referee: Referee[Mech], battle: MechBattle, mech: Mech, command: Fire
    ) -> None:
        refuse_direct_and_indirect(command)
        self._battle = battle
        self._mech = mech
        self._command = command
        self._flights = read_flights(command.weapons, lambda name: matching_mounts(mech, name))
        target, place = self._target(referee)
        if command.twist is None:
            twist = best_twist(mech, target.place if target else place, self._offered())
        else:
            twist = find(command.twist, TWISTS, "twist")
        self._aiming = aiming = Aiming(
            mech.number, target.number if target else NOBODY, place, twist
        )
        aiming.spotter = referee.unit(command.spotter).number if command.spotter else NOBODY
        aiming.clearing, aiming.direct, aiming.stated = command.clear, command.direct, command
        aiming.friendly, aiming.spotting = command.friendly, command.spotting

    def _target(self, referee: Referee[Mech]) -> tuple[Mech | None, Hex | None]:
        name, board = self._command.target.strip(), self._battle.board
        if board is None and squash(name) == "hex":
            return None, self._battle.minefields().board.middle
        if names_a_hex(name):
            if board is None:
                raise InvalidError(f"With no map there is no hex {name}. Write hex as the target.")
            return None, board.find(name)
        if self._command.clear:
            raise InvalidError("Mines are cleared from a hex. Name one as the target.")
        return referee.unit(name), None

    def _offered(self) -> list[Mount]:
        """Return the weapons that are named, or else all that haven't fired."""
        mech = self._mech
        named = [mount for flight in self._flights for mount in named_mounts(mech, flight.name)]
        idle = [m for m in mech.design.mounts if not (m.weapon.ams or mech.fired & m.bit)]
        return list(dict.fromkeys(named)) or idle

    def _declare(self, dice: TableDice) -> Volley:
        volley = Volley(self._battle, self._aiming, dice, self._command.locks)
        if self._flights:
            volley.fire_named(self._flights)
        elif self._offered():
            volley.fire_all(self._offered())
        else:
            raise IllegalError(f"{self._mech.name} has no weapon left to fire this turn.")
        volley.finish()
        return volley

    def carry_out(self, dice: TableDice) -> None:
        volley = self._declare(dice)
        if self._command.declare:
            target, shots = target_name(volley.shots[0].aim, self._battle.board), len(volley.shots)
            dice.record.add(events.SHOTS_DECLARED, unit=self._mech.name, shots=shots, target=target)
        else:
            self._battle.apply(RESOLVE, dice)
        if volley.notes:
            dice.record.add(NOTED, note=f"Not fired: {' '.join(volley.notes)}")

    def preview(self, dice: TableDice) -> VolleyPreview:
        from salvo.reports.battletech.advice import VolleyAdvice
        from salvo.reports.battletech.preview import VolleyPreview

        before, aiming, offered = self._battle.copy(), self._aiming, self._offered()
        volley, advice = self._declare(dice), None
        if aiming.place is None:
            choices = [possible_shots(before, aiming, mount, Flight("")) for mount in offered]
            try:
                advice = VolleyAdvice(before, before.mechs[aiming.unit], choices)
            except LimitError as error:
                volley.notes.append(f"There is no advice. {error}")
        spotters = {spotter_of(self._battle, shot) for shot in volley.shots}
        for spotter in filter(None, spotters):
            if spotter.spotted:
                volley.notes.append(
                    f"{spotter.name} spots, so can't fire unless you say that it attacks."
                )
        return VolleyPreview(self._battle, len(volley.shots), volley.notes, advice)
