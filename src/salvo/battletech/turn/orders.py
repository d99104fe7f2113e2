"""The orders of BattleTech other than fire, each with what forbids it and what it does."""

from collections.abc import Sequence
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from salvo.battletech import events, rolls
from salvo.battletech.fire import stating
from salvo.battletech.fire.aim import Aim
from salvo.battletech.fire.physical import Blow, Style, limbs_for, strike
from salvo.battletech.fire.situation import Situation
from salvo.battletech.fire.targeting import survey_attack
from salvo.battletech.locations import Gait, Location
from salvo.battletech.movement.moving import (
    can_ever_stand,
    can_try_to_stand,
    make_move,
    points_left,
    stand,
    trip_mines,
)
from salvo.battletech.movement.routes import Route
from salvo.battletech.turn.aiming import check_mech_target
from salvo.battletech.turn.state import BattleState, Phase
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.parts import Mount
from salvo.core.battle import Order, both, log_override
from salvo.core.dice import NOBODY, Dice
from salvo.core.errors import IllegalError
from salvo.core.words import listing

UNJAM_MODIFIER: Final[i64] = 3


@mypyc_attr(acyclic=True)
class MechOrder(Order):
    def check(self, battle: BattleState) -> str:
        """As `Battle.check`."""
        raise NotImplementedError

    def carry_out(self, battle: BattleState, dice: Dice) -> None:
        raise NotImplementedError

    def apply(self, battle: BattleState, dice: Dice) -> None:
        log_override(dice, self.check(battle))
        self.carry_out(battle, dice)


def check_mover(battle: BattleState, unit: i64) -> str:
    mech = battle.acting(unit, Phase.MOVEMENT)
    if mech.acted:
        raise IllegalError(f"{mech.name} has already moved this turn. Undo to change its move.")
    due = battle.due()
    if due is None or due.team == mech.team or mech.points_spent:
        return ""
    return f"{mech.name} moves before {battle.sides[due.team]} does"


def refuse_if_prone(mech: Mech) -> None:
    if mech.prone:
        raise IllegalError(f"{mech.name} is prone, and must stand first.")


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Move(MechOrder):
    """With no map, `through` has the strength of each minefield that the players say it entered."""

    def __init__(self, unit: i64, route: Route, through: Sequence[int] = ()) -> None:
        super().__init__(unit)
        self.route = route
        self.through = through

    def check(self, battle: BattleState) -> str:
        override, mech, route = check_mover(battle, self.unit), battle.mechs[self.unit], self.route
        if route.start is not mech.place or route.heading != mech.facing:
            raise IllegalError(f"That route doesn't start from where {mech.name} stands.")
        if route.gait is Gait.STILL and not self.through:
            return override
        refuse_if_prone(mech)
        left = points_left(mech, route.gait)
        if not left and route.gait is not Gait.STILL:
            raise IllegalError(f"{mech.name} has no MP to {route.gait.name.lower()} with.")
        if route.points > left:
            raise IllegalError(f"That takes {route.points} MP, and {mech.name} has {left}.")
        other = battle.in_the_way(mech, route.path)
        if other is not None:
            raise IllegalError(f"{other.name} is in the way. Choose another hex or path.")
        return override

    def carry_out(self, battle: BattleState, dice: Dice) -> None:
        mech = battle.mechs[self.unit]
        make_move(dice, mech, self.route, battle.mines if battle.board else None)
        if self.through:
            for strength in self.through:
                if mech.able and not mech.prone:
                    trip_mines(dice, mech, strength, "")
        battle.end_move(dice, mech)


@final
@mypyc_attr(acyclic=True)
class Stand(MechOrder):
    def __init__(self, unit: i64, facing: i64) -> None:
        super().__init__(unit)
        self.facing = facing

    def check(self, battle: BattleState) -> str:
        override, mech = check_mover(battle, self.unit), battle.mechs[self.unit]
        if not mech.prone:
            raise IllegalError(f"{mech.name} is already standing.")
        if not can_try_to_stand(mech):
            why = "has too few movement points" if can_ever_stand(mech) else "is too damaged"
            raise IllegalError(f"{mech.name} {why} to stand.")
        return override

    def carry_out(self, battle: BattleState, dice: Dice) -> None:
        mech = battle.mechs[self.unit]
        stand(dice, mech, self.facing)
        if not (can_try_to_stand(mech) or points_left(mech, Gait.RUN)):
            battle.end_move(dice, mech)


def aim_blow(battle: BattleState, mech: Mech, target: Mech) -> Aim:
    aim = Aim(mech, target)
    survey_attack(aim, battle.survey, battle.mechs, NOBODY)
    aim.distance = aim.distance or 1
    return aim


@final
@mypyc_attr(acyclic=True)
class Strike(MechOrder):
    """A mech's physical attack. Only a punch may use two limbs."""

    def __init__(self, unit: i64, target: i64, style: Style, limbs: list[Location]) -> None:
        super().__init__(unit)
        self.target = target
        self.style = style
        self.limbs = limbs
        self.friendly = False
        self.stated: Situation | None = None

    def blows(self, battle: BattleState) -> list[Blow]:
        """Return a blow for each limb, whether or not it can be struck."""
        target = battle.mechs[self.target]
        aim = aim_blow(battle, battle.mechs[self.unit], target)
        if self.stated is not None:
            stating.apply(self.stated, aim)
        here, there = aim.attacker.place, target.place
        return [Blow(aim, target, self.style, limb, here, there) for limb in self.limbs]

    def check(self, battle: BattleState) -> str:
        mech, target = battle.acting(self.unit, Phase.PHYSICAL), battle.mechs[self.target]
        if mech.acted:
            raise IllegalError(f"{mech.name} has already made its physical attack this turn.")
        override = check_mech_target(mech, target, self.friendly)
        reasons = [blow.obstacle for blow in self.blows(battle) if blow.obstacle]
        suited = [limb for limb in limbs_for(mech, self.style) if limb in self.limbs]
        most = 2 if self.style is Style.PUNCH else 1
        if not reasons and not 0 < len(suited) == len(self.limbs) <= most:
            reasons = ["those aren't the limbs for it"]
        if reasons:
            why = listing(dict.fromkeys(reasons))
            raise IllegalError(f"{mech.name} can't {self.style.value} at {target.name}: {why}.")
        if self.stated is not None:
            return both(override, stating.overrides(self.stated, battle.board is not None))
        return override

    def carry_out(self, battle: BattleState, dice: Dice) -> None:
        for index, blow in enumerate(self.blows(battle)):
            strike(dice, blow, index > 0)
        battle.mechs[self.unit].acted = True


@final
@mypyc_attr(acyclic=True)
class SwitchAms(MechOrder):
    def __init__(self, unit: i64, on: bool) -> None:
        super().__init__(unit)
        self.on = on

    def check(self, battle: BattleState) -> str:
        battle.refuse_if_over()
        mech = battle.mechs[self.unit]
        if not mech.design.ams or mech.out:
            raise IllegalError(f"{mech.name} {'is out' if mech.out else 'has no AMS'}.")
        return ""

    def carry_out(self, battle: BattleState, dice: Dice) -> None:
        mech = battle.mechs[self.unit]
        mech.switched_off = 0 if self.on else sum([ams.bit for ams in mech.design.ams])
        if dice.log:
            dice.log.add(events.AMS_SWITCHED, unit=mech.name, on=self.on)


def clearable_jams(mech: Mech) -> list[Mount]:
    """Clearing a jam takes the place of a turn's attacks and spotting, at no more than a walk."""
    steady = mech.gait is Gait.STILL or mech.gait is Gait.WALK
    if not steady or mech.attacked or mech.spotting or mech.unjamming:
        return []
    return [m for m in mech.design.mounts if mech.jammed & m.bit and m.weapon.unjams]


@final
@mypyc_attr(acyclic=True)
class Unjam(MechOrder):
    def check(self, battle: BattleState) -> str:
        mech = battle.acting(self.unit, Phase.FIRE)
        if not clearable_jams(mech):
            raise IllegalError(
                f"{mech.name} has no jam that it can clear: that takes a rotary autocannon, "
                "and a turn of no fire at no more than a walk."
            )
        return ""

    def carry_out(self, battle: BattleState, dice: Dice) -> None:
        mech = battle.mechs[self.unit]
        needed = mech.gunnery + UNJAM_MODIFIER
        for mount in clearable_jams(mech):
            dice.next_step(mech.team)
            passed = dice.reaches(rolls.UNJAM, needed)
            mech.jammed -= mount.bit if passed else 0
            if dice.log:
                dice.log.add(
                    events.UNJAMMED, unit=mech.name, weapon=mount.name, needed=needed, passed=passed
                )
        mech.unjamming = True


@final
@mypyc_attr(acyclic=True)
class Pass(MechOrder):
    """A mech does no more in this phase."""

    def check(self, battle: BattleState) -> str:
        if battle.phase is Phase.MOVEMENT:
            return check_mover(battle, self.unit)
        mech = battle.acting(self.unit, battle.phase)
        if mech.acted:
            raise IllegalError(f"{mech.name} has already finished this phase.")
        return ""

    def carry_out(self, battle: BattleState, dice: Dice) -> None:
        if battle.phase is Phase.MOVEMENT:
            battle.end_move(dice, battle.mechs[self.unit])
        battle.mechs[self.unit].acted = True


@final
@mypyc_attr(acyclic=True)
class Resolve(MechOrder):
    """Roll all the fire that has been declared."""

    def check(self, battle: BattleState) -> str:
        battle.refuse_if_over()
        if not battle.shots:
            raise IllegalError("No fire is waiting to be rolled.")
        return ""

    def carry_out(self, battle: BattleState, dice: Dice) -> None:
        battle.roll_shots(dice)


@final
@mypyc_attr(acyclic=True)
class EndPhase(MechOrder):
    """Mechs that haven't acted do nothing."""

    def check(self, battle: BattleState) -> str:
        battle.refuse_if_over()
        return ""

    def carry_out(self, battle: BattleState, dice: Dice) -> None:
        while (mech := battle.due()) is not None:
            battle.end_move(dice, mech)
        battle.end_phase(dice)


RESOLVE: Final = Resolve()
END_PHASE: Final = EndPhase()
