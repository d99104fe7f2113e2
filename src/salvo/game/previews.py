"""What an attack in a game is likely to do and cost, before it is confirmed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from salvo.analysis.heat_advice import Boiler, boiler_of
from salvo.battletech.aim import Aim
from salvo.battletech.mech import Mech
from salvo.core.errors import LimitError
from salvo.core.table import TableDice
from salvo.core.text import percent
from salvo.game import mech_fire
from salvo.game.commands import Fire
from salvo.mmcams.volley import assign_ams
from salvo.powersuit.rules import PowersuitRules
from salvo.powersuit.salvos import NO_RESPONSE, Attack
from salvo.referee.mmcams_advice import VolleyAdvice
from salvo.referee.mmcams_odds import VolleyOdds
from salvo.referee.powersuit_advice import advice_for, advice_table
from salvo.referee.powersuit_odds import AttackOdds

if TYPE_CHECKING:
    from salvo.game.mech_play import MechPlay

_MOST_ADVICE = 8


class VolleyPreview:
    def __init__(self, play: MechPlay, dice: TableDice, command: Fire) -> None:
        battle = play.battle
        mech, aim = mech_fire.take_aim(play, dice, command)
        waiting = [shot for shot in battle.shots if shot.aim.attacker is mech]
        boiler = boiler_of(mech, sum(shot.count * shot.weapon.heat for shot in waiting))
        self.advice = self._advice(play, mech, aim, command, boiler)
        notes: list[str] = []
        shots = mech_fire.order(play, mech, aim, command, notes)
        if aim.spotter is not None and not aim.spotter_attacks:
            notes.append(f"{aim.spotter.name} spots, so can't fire unless you say that it attacks.")
        assign_ams(battle.rules, battle.shots + shots, battle.standard)
        self.ammunition = {
            shot.weapon.ammunition: shot.mode.magazine.left()
            for shot in shots
            if not shot.mode.magazine.endless
        }
        self.odds = VolleyOdds(battle.rules, shots, notes)
        heat = self.odds.heat
        self.heat_after = (boiler.heat_after(heat.lowest), boiler.heat_after(heat.highest))
        self.shutdown, self.explosion = boiler.risks(heat)

    @staticmethod
    def _advice(
        play: MechPlay, mech: Mech, aim: Aim, command: Fire, boiler: Boiler
    ) -> VolleyAdvice | None:
        if aim.target is None:
            return None
        mounts = mech_fire.offered_mounts(mech, command)
        try:
            return VolleyAdvice(play.battle.rules, aim, mounts, boiler, play.battle.standard)
        except LimitError:
            return None  # the odds of the attack itself are still worth having

    def to_dict(self) -> dict[str, Any]:
        return {
            "odds": self.odds.to_dict(),
            "heat_after": {"least": self.heat_after[0], "most": self.heat_after[1]},
            "shutdown": self.shutdown,
            "explosion": self.explosion,
            "ammunition": self.ammunition,
            "safest": self.advice and self.advice.safest,
            "advice": self.advice.to_dict()["plans"] if self.advice else [],
        }

    def __repr__(self) -> str:
        heat = " to ".join(map(str, dict.fromkeys(self.heat_after)))
        lines = [
            f"The turn would end on heat {heat}: shutdown {percent(self.shutdown)}, "
            f"ammunition explosion {percent(self.explosion)}."
        ]
        if self.ammunition:
            held = ", ".join(f"{name} {left}" for name, left in self.ammunition.items())
            lines.append(f"Ammunition now: {held}.")
        advice = [self.advice.text(_MOST_ADVICE)] if self.advice else []
        return "\n\n".join([self.odds.text(), "\n".join(lines), *advice])


class SalvoPreview:
    """The odds if the defender does nothing, and what it could do instead."""

    def __init__(self, rules: PowersuitRules, attack: Attack) -> None:
        self.odds = AttackOdds(rules, attack, NO_RESPONSE)
        missiles = attack.is_missiles
        options = (
            advice_for(rules, attack, rolled=False).shortlist(_MOST_ADVICE) if missiles else []
        )
        self.advice = [option.to_dict() for option in options]

    def to_dict(self) -> dict[str, Any]:
        return {"odds": self.odds.to_dict(), "advice": self.advice}

    def __repr__(self) -> str:
        answers = [f"The defender's choices:\n{advice_table(self.advice)}"] if self.advice else []
        return "\n\n".join([self.odds.text(), *answers])


Preview = VolleyPreview | SalvoPreview
