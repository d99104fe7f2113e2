"""What an attack in a game is likely to do and cost, before it is confirmed."""

from fractions import Fraction

from salvo.battletech.odds.aftermath import heat_in_danger, is_in_danger
from salvo.battletech.odds.heat import HeatOdds
from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.unit.speed import points_lost
from salvo.core.chances import interval
from salvo.core.words import Json
from salvo.reports.battletech.advice import VolleyAdvice, heat_effects
from salvo.reports.battletech.odds import MmcamsOdds
from salvo.reports.odds import sampled

_MOST_ADVICE = 8


class VolleyPreview:
    """`battle` is a spare one, in which the attack's `shots` are the last to have been declared."""

    def __init__(
        self, battle: MechBattle, shots: int, notes: list[str], advice: VolleyAdvice | None
    ) -> None:
        self._mech = mech = battle.shots[-1].aim.attacker
        self.advice = advice
        self.ammunition = {
            shot.weapon.ammunition: mech.left(shot.mode.magazine)
            for shot in battle.shots[-shots:]
            if not shot.mode.magazine.endless
        }
        self.odds = MmcamsOdds(battle, shots, notes)
        if is_in_danger(battle, mech.number):
            self.heat, self.runs = heat_in_danger(battle, mech.number)
        else:
            self.heat, self.runs = HeatOdds(battle, mech.number).risk([]), 0

    def to_dict(self) -> Json:
        heat, advice = self.heat, self.advice.to_dict() if self.advice else {}
        rules = self._mech.rules.heat
        risks = {"shutdown": heat.shutdown, "explosion": heat.explosion}
        intervals = {name: interval(Fraction(p), self.runs)[1:] for name, p in risks.items()}
        return {
            "odds": self.odds.to_dict(),
            "heat_after": {
                "least": heat.least,
                "most": heat.most,
                "mean": heat.mean,
                "mp_lost": points_lost(rules, heat.most),
                "to_hit_penalty": rules.to_hit.at(heat.most),
            },
            **risks,
            "heat_intervals": intervals if self.runs else None,
            "heat_runs": self.runs,
            "ammunition": self.ammunition,
            "safest": advice.get("safest"),
            "advice": advice.get("plans", []),
        }

    def __repr__(self) -> str:
        heat = self.heat
        ends_on = " to ".join(map(str, dict.fromkeys((heat.least, heat.most))))
        lines = [
            f"The turn would end on heat {ends_on}: shutdown {sampled(heat.shutdown, self.runs)}, "
            f"ammunition explosion {sampled(heat.explosion, self.runs)}.",
            heat_effects(self._mech.rules.heat, heat.most),
            "That counts what this phase's other fire may do to it, short of destroying it."
            if self.runs
            else "",
        ]
        if self.ammunition:
            held = ", ".join(f"{name} {left}" for name, left in self.ammunition.items())
            lines.append(f"Ammunition now: {held}.")
        advice = [self.advice.text(_MOST_ADVICE)] if self.advice else []
        return "\n\n".join([self.odds.text(), "\n".join(filter(None, lines)), *advice])
