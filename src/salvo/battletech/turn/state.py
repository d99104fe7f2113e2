"""Where a BattleTech battle stands, and how its phases follow one another."""

from enum import Enum

from librt.vecs import pop, vec
from mypy_extensions import i64, mypyc_attr

from salvo.battletech import events
from salvo.battletech.damage.fate import try_to_wake
from salvo.battletech.damage.heat import heat_phase
from salvo.battletech.damage.piloting import settle
from salvo.battletech.fire.aim import Aim
from salvo.battletech.fire.announcing import announce_aim
from salvo.battletech.fire.antimissile import assign_defences
from salvo.battletech.fire.firing import Firing
from salvo.battletech.fire.obstacles import can_shoot, has_missiles
from salvo.battletech.fire.shots import Shot
from salvo.battletech.fire.volley import fire_shot
from salvo.battletech.movement.mines import Minefields, open_ground
from salvo.battletech.movement.moving import can_ever_stand, finish_move
from salvo.battletech.rules import BaseRules
from salvo.battletech.turn.initiative import moving_order, roll_initiative
from salvo.battletech.unit.mech import Fate, Mech
from salvo.battletech.unit.speed import walking_points_when_cool
from salvo.core.battle import Battle
from salvo.core.deployment import Deployment
from salvo.core.dice import Dice
from salvo.core.errors import IllegalError
from salvo.core.hexes import Hex, distance
from salvo.core.survey import Survey


class Phase(Enum):
    MOVEMENT = "movement"
    FIRE = "fire"
    PHYSICAL = "physical"


@mypyc_attr(acyclic=True)
class BattleState(Battle):
    def __init__(
        self,
        rules: BaseRules,
        firing: Firing,
        survey: Survey | None,
        sides: list[str],
        last_turn: i64,
        like: "BattleState | None" = None,
    ) -> None:
        super().__init__(survey, sides, last_turn, like)
        self.rules = rules
        self.firing = firing
        mechs: list[Mech] = [mech.copy() for mech in like.mechs] if like is not None else []
        self.mechs: list[Mech] = mechs
        self.phase: Phase = like.phase if like is not None else Phase.MOVEMENT
        # The sides, from the loser of the initiative up, and then the side of each move to come.
        self.order: list[int] = like.order[:] if like is not None else list(range(len(sides)))
        self.to_move: vec[i64] = like.to_move[:] if like is not None else vec[i64]()
        self.heat_settled: bool = like.heat_settled if like is not None else False
        self.shots: list[Shot] = _copied(like.shots, mechs) if like is not None else []
        # With no map, mines lie around the target hex until the players have marked them.
        self.mines: Minefields | None = None
        if like is not None and like.mines is not None:
            self.mines = like.mines.copy()
        elif survey is not None:
            self.mines = Minefields(survey.board, rules.thunder)

    def add(self, mech: Mech, team: i64) -> None:
        mech.team, mech.number = team, len(self.mechs)
        self.mechs.append(mech)

    def begin(self, dice: Dice, deployment: Deployment | None, swapped: bool) -> None:
        if deployment is not None:
            places = deployment.places(dice, swapped)
            for mech in self.mechs:
                place = mech.place = places[mech.number]
                mech.facing = deployment.facing(mech.number, place)
        self.begin_turn(dice)

    def sides_fighting(self) -> i64:
        fighting: i64 = 0
        for mech in self.mechs:
            if not mech.out:
                fighting |= 1 << mech.team
        return fighting

    def begin_turn(self, dice: Dice) -> None:
        if not self.next_turn(dice):
            return
        self.phase, self.heat_settled = Phase.MOVEMENT, False
        for mech in self.mechs:
            mech.begin_turn()
        roll_initiative(dice, self.sides, self.order)
        self.to_move = moving_order(self.order, self.mechs)

    def due(self) -> Mech | None:
        """Return a mech of the side that moves next, or None when all have moved."""
        if self.phase is not Phase.MOVEMENT or self.over:
            return None
        for team in self.to_move:
            for mech in self.mechs:
                if mech.team == team and not mech.acted and mech.able:
                    return mech
        # An override may have added a mech since the order was set.
        for mech in self.mechs:
            if not mech.acted and mech.able:
                return mech
        return None

    def acting(self, unit: i64, phase: Phase) -> Mech:
        """Return a mech, unless it can't act now in that phase."""
        self.refuse_if_over()
        mech = self.mechs[unit]
        if not mech.able:
            idle = "is shut down" if mech.shut_down else "has no pilot awake"
            raise IllegalError(f"{mech.name} {'is out' if mech.out else idle}, so it can't act.")
        if phase is not self.phase:
            raise IllegalError(f"It is the {self.phase.value} phase, not the {phase.value} phase.")
        return mech

    def enemy_hexes(self, mech: Mech) -> list[Hex]:
        return [m.place for m in self.mechs if m.place and m.team != mech.team and not m.out]

    def is_engaged(self, mech: Mech) -> bool:
        """Whether an enemy is in the next hex. With no map, the players say."""
        for other in self.mechs:
            if other.team != mech.team and not other.out:
                here, there = mech.place, other.place
                if here is None or there is None or distance(here, there) == 1:
                    return True
        return False

    def in_the_way(self, mech: Mech, path: list[Hex]) -> Mech | None:
        """A mech may pass through its friends, but not stop in their hex or enter an enemy's."""
        for other in self.mechs:
            if other is not mech and not other.out:
                for place in path:
                    if other.place is place and (other.team != mech.team or place is path[-1]):
                        return other
        return None

    def end_move(self, dice: Dice, mech: Mech) -> None:
        mech.acted = True
        finish_move(dice, mech)
        for index in range(i64(len(self.to_move))):
            if self.to_move[index] == mech.team:
                self.to_move, _ = pop(self.to_move, index)
                return

    def minefields(self) -> Minefields:
        if self.mines is None:
            self.mines = Minefields(open_ground(self.rules.thunder), self.rules.thunder)
        return self.mines

    def mines_under(self, aim: Aim) -> Minefields:
        """With no map, the players' word that a hex has mines to clear is enough."""
        mines = self.minefields()
        if self.board is None and aim.clearing and aim.place is not None:
            mines.fields[aim.place.index] = 1
        return mines

    def roll_shots(self, dice: Dice) -> None:
        """Roll all that has been declared. Its damage takes effect when the phase ends."""
        shots = self.shots
        self.mines = self.mines if self.board else None
        assign_defences(shots, self.firing.ams_takes_one_flight)
        last: Aim | None = None
        for shot in shots:
            aim, attacker = shot.aim, shot.aim.attacker
            # A lone attack, which is in no turn, needs no introduction.
            if dice.log and aim is not last and self.turn:
                announce_aim(dice.log, [s for s in shots if s.aim is aim], self.mechs, self.board)
            mines = self.mines_under(aim) if aim.place is not None else None
            fire_shot(dice, self.firing, shot, mines, last is not None)
            last = aim
            if shot.weapon.missile and not attacker.dry_since and not has_missiles(attacker):
                attacker.dry_since = self.turn
        shots.clear()

    def end_phase(self, dice: Dice) -> None:
        """Go on to the next phase. After physical attacks come heat and a new turn."""
        if self.shots:
            self.roll_shots(dice)
        self._take_stock(dice)
        if self.over:
            return
        if self.phase is not Phase.PHYSICAL:
            self.phase = Phase.FIRE if self.phase is Phase.MOVEMENT else Phase.PHYSICAL
            return
        if dice.log:
            dice.log.add(events.PHASE_BEGAN, phase="Heat")
        for mech in self.mechs:
            if not mech.out:
                heat_phase(dice, mech)
                try_to_wake(dice, mech)
        self.heat_settled = True
        self._take_stock(dice)
        self.begin_turn(dice)

    def _take_stock(self, dice: Dice) -> None:
        """Let damage take effect, and see who is still fighting."""
        for mech in self.mechs:
            mech.acted = False
            if not mech.out:
                settle(dice, mech)
                if not mech.out and not _can_fight(mech):
                    mech.fate, mech.out = Fate.CRIPPLED, True
                    if dice.log:
                        dice.log.add(events.CRIPPLED, unit=mech.name)
        self.judge(dice)


def _copied(shots: list[Shot], mechs: list[Mech]) -> list[Shot]:
    copies: list[Shot] = []
    last: Aim | None = None
    for shot in shots:
        aim, target = shot.aim, shot.aim.target
        if aim is last:
            copies.append(shot.copy(copies[-1].aim))
        else:
            target = mechs[target.number] if target is not None else None
            copies.append(shot.copy(Aim(mechs[aim.attacker.number], target, aim)))
        last = aim
    return copies


def _can_fight(mech: Mech) -> bool:
    """A mech fights on while it can shoot, or can get to an enemy to kick or punch it."""
    mobile = walking_points_when_cool(mech) > 0 and (not mech.prone or can_ever_stand(mech))
    return mobile or can_shoot(mech)
