"""A BattleTech battle with MMCAMS or standard missiles: its turn, phase by phase."""

from enum import Enum
from typing import final

from mypy_extensions import i64

from salvo.battletech import events as base_events
from salvo.battletech import rolls
from salvo.battletech.heat import heat_phase, try_to_wake
from salvo.battletech.mech import Fate, Mech
from salvo.battletech.mines import Minefields, open_ground
from salvo.battletech.movement import make_move
from salvo.battletech.piloting import can_ever_stand, settle
from salvo.battletech.routes import Move
from salvo.battletech.shots import Shot, can_shoot, has_missiles
from salvo.battletech.speed import walking_points_when_cool
from salvo.core.board import Board, Surroundings
from salvo.core.contest import Contest
from salvo.core.deployment import Deployment
from salvo.core.dice import TWO_D6, Dice
from salvo.core.errors import IllegalError
from salvo.core.hexes import Hex
from salvo.mmcams import events
from salvo.mmcams.launchers import MmcamsRules
from salvo.mmcams.volley import assign_ams, fire_shot
from salvo.mmcams.wording import announce_aim


class Phase(Enum):
    MOVEMENT = "movement"
    FIRE = "fire"
    PHYSICAL = "physical"


@final
class Battle(Contest):
    def __init__(
        self,
        rules: MmcamsRules,
        standard: bool,
        board: Board | None,
        sides: list[str],
        last_turn: i64,
    ) -> None:
        super().__init__(board, sides, last_turn)
        self.rules = rules
        self.standard = standard
        self.mines = Minefields(board, rules.base.thunder) if board else None
        self.mechs: list[Mech] = []
        self.phase = Phase.MOVEMENT
        self.order: list[int] = list(range(len(sides)))  # the loser of the initiative first
        self.next_in_order: i64 = 0
        self.shots: list[Shot] = []  # declared, and not yet rolled

    def add(self, mech: Mech, team: i64) -> None:
        mech.team, mech.number = team, len(self.mechs)
        self.mechs.append(mech)

    def restart(self) -> None:
        super().restart()
        self.shots.clear()
        if self.mines is not None:
            self.mines.fields.clear()
        for mech in self.mechs:
            mech.repair()

    def deploy(self, dice: Dice, deployment: Deployment, swapped: bool) -> None:
        places = deployment.places(dice, swapped)
        for mech in self.mechs:
            place = mech.place = places[mech.number]
            mech.facing = deployment.facing(mech.number, place)

    def sides_fighting(self) -> i64:
        fighting: i64 = 0
        for mech in self.mechs:
            if not mech.out:
                fighting |= 1 << mech.team
        return fighting

    def occupant(self, place: Hex) -> Mech | None:
        for mech in self.mechs:
            if mech.place is place and not mech.out:
                return mech
        return None

    def begin_turn(self, dice: Dice) -> None:
        if not self.next_turn(dice):
            return
        self.phase, self.next_in_order = Phase.MOVEMENT, 0
        for mech in self.mechs:
            mech.begin_turn()
        self._roll_initiative(dice)

    def _roll_initiative(self, dice: Dice) -> None:
        """Each side rolls 2d6. Sides that tie roll again, to order themselves."""
        sides: i64 = len(self.sides)
        scores = [0] * sides
        tied: i64 = (1 << sides) - 1
        while tied:
            for side in range(sides):
                scores[side] = scores[side] * 16
                if (tied >> side) & 1:
                    roll: int = dice.roll(rolls.INITIATIVE, TWO_D6)
                    scores[side] = scores[side] + roll
                    if dice.log:
                        dice.log.add(events.INITIATIVE_ROLLED, side=self.sides[side])
            tied = 0
            for side in range(sides):
                rank: i64 = 0
                for other in range(sides):
                    rank += 1 if scores[other] < scores[side] else 0
                    if other != side and scores[other] == scores[side]:
                        tied |= 1 << side
                self.order[rank] = side
        if dice.log:
            dice.log.add(events.INITIATIVE_SETTLED, side=self.sides[self.order[0]])

    def due(self) -> Mech | None:
        """Return a mech of the side that moves next, or None when all have moved."""
        if self.phase is not Phase.MOVEMENT or self.over:
            return None
        sides: i64 = len(self.order)
        for step in range(sides):
            team: i64 = self.order[(self.next_in_order + step) % sides]
            for mech in self.mechs:
                if mech.team == team and mech.able and not mech.acted:
                    return mech
        return None

    def in_the_way(self, mech: Mech, path: list[Hex]) -> Mech | None:
        """A mech may pass through its friends, but not stop in their hex or enter an enemy's."""
        for other in self.mechs:
            if other is not mech and not other.out:
                for place in path:
                    if other.place is place and (other.team != mech.team or place is path[-1]):
                        return other
        return None

    def move(self, dice: Dice, mech: Mech, move: Move) -> None:
        other = self.in_the_way(mech, move.path)
        if other is not None:
            raise IllegalError(f"{other.name} is in the way. Choose another hex or path.")
        make_move(dice, mech, move, self.mines)
        self.end_move(dice, mech)

    def end_move(self, dice: Dice, mech: Mech) -> None:
        mech.acted = True
        settle(dice, mech)
        self.next_in_order = 1
        while self.order[self.next_in_order - 1] != mech.team:
            self.next_in_order += 1

    def roll_shots(self, dice: Dice) -> None:
        """Roll all that has been declared. Its damage takes effect when the phase ends."""
        shots = self.shots
        assign_ams(self.rules, shots, self.standard)
        mines = self.mines
        for index in range(len(shots)):
            shot = shots[index]
            if mines is None and shot.aim.place is not None:
                # With no map, mines are laid around the target hex, for the players to mark.
                mines = Minefields(self.open_ground(), self.rules.base.thunder)
            if self.mines is None and mines is not None and shot.aim.place and shot.aim.clearing:
                mines.fields[shot.aim.place.index] = 1
            if dice.log and (index == 0 or shots[index - 1].aim is not shot.aim):
                announce_aim(dice.log, shot.aim, self.board)
            fire_shot(dice, self.rules, shot, mines, self.standard)
            attacker = shot.aim.attacker
            if attacker is not None and not attacker.dry_since and shot.weapon.missile:
                attacker.dry_since = i64(0) if has_missiles(attacker) else self.turn
        shots.clear()

    def open_ground(self) -> Surroundings:
        return open_ground(self.rules.base.thunder)

    def end_phase(self, dice: Dice) -> None:
        """Go on to the next phase. After physical attacks come heat and a new turn."""
        if self.shots:
            self.roll_shots(dice)
        self.take_stock(dice)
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
        self.take_stock(dice)
        self.begin_turn(dice)

    def take_stock(self, dice: Dice) -> None:
        """Let damage take effect, and see who is still fighting."""
        for mech in self.mechs:
            mech.acted = False
            if not mech.out:
                settle(dice, mech)
                if not mech.out and not _can_fight(mech):
                    mech.fate, mech.out = Fate.CRIPPLED, True
                    if dice.log:
                        dice.log.add(base_events.CRIPPLED, unit=mech.name)
        self.judge(dice)


def _can_fight(mech: Mech) -> bool:
    """A mech fights on while it can shoot, or can get to an enemy to kick or punch it."""
    mobile = walking_points_when_cool(mech) > 0 and (not mech.prone or can_ever_stand(mech))
    return mobile or can_shoot(mech)
