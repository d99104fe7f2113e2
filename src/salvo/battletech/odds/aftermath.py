"""What the declared fire may do to a whole record sheet: the referee, run on copies."""

from mypy_extensions import i64

from salvo.battletech.damage.piloting import is_unsteady
from salvo.battletech.odds.heat import Ending, HeatOdds, HeatRisk, ending
from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.turn.orders import END_PHASE, RESOLVE
from salvo.core.chances import Chances, Harm
from salvo.core.dice import Dice


def _size(battle: MechBattle) -> int:
    shots = [int(shot.count) * max(1, int(shot.weapon.rack) // 8) for shot in battle.shots]
    return 4 + 3 * len(battle.mechs) + len(shots) + sum(shots)


def harm_to(battle: MechBattle, unit: int) -> Chances[Harm]:
    """Roll all the fire that is declared, and see what it has done to one mech."""
    before = battle.mechs[unit].sections

    def trial(dice: Dice) -> Harm:
        spare = battle.copy()
        spare.apply(RESOLVE, dice)
        mech = spare.mechs[unit]
        breached: i64 = 0
        for section in mech.sections:
            if section.structure < before[section.layout.index].structure:
                breached |= 1 << section.layout.index
        return breached, mech.sections[0].lost, mech.fate is not None

    return Chances(trial, _size(battle))


def is_in_danger(battle: MechBattle, unit: int) -> bool:
    """Whether hits or a fall could change a mech's sheet before its heat is settled."""
    mech = battle.mechs[unit]
    for shot in battle.shots:
        if shot.aim.target is mech or (shot.aim.attacker is mech and shot.weapon.recoil):
            return True
    return is_unsteady(mech)


def heat_in_danger(battle: MechBattle, unit: int) -> tuple[HeatRisk, int]:
    """End the phase and settle one mech's heat, if it is still there to have any.

    Also return the runs that it lasted through, if they were sampled.
    """

    def trial(dice: Dice) -> Ending | None:
        spare = battle.copy()
        spare.apply(END_PHASE, dice)
        mech = spare.mechs[unit]
        return None if mech.out else ending(dice, mech)

    chances = Chances(trial, 2 * _size(battle))
    lasted = {end: times for end, times in chances.counts.items() if end is not None}
    if not lasted:
        return HeatOdds(battle, unit).risk([]), 0
    total = sum(lasted.values())
    risk = HeatRisk({end: times / total for end, times in lasted.items()})
    return risk, total if chances.runs else 0
