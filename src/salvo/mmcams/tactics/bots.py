"""The bots themselves: one that plays to win, and one that makes random legal choices."""

from typing import Final, final

from mypy_extensions import i64

from salvo.battletech.aim import HIGHEST_ROLL, Aim
from salvo.battletech.heat import heat_after
from salvo.battletech.locations import Gait
from salvo.battletech.mech import Mech
from salvo.battletech.parts import Mode, Mount
from salvo.battletech.physical import Blow, Style, limbs_for
from salvo.battletech.piloting import can_try_to_stand, piloting_number, stand
from salvo.battletech.planning import moves
from salvo.battletech.routes import Move, Router
from salvo.battletech.shots import (
    Shot,
    can_shoot,
    mode_obstacle,
    most_at_once,
    mount_obstacle,
    needed_to_hit,
    position_obstacle,
)
from salvo.battletech.standard_fire import can_unjam, unjam
from salvo.battletech.weapons import Round, Weapon
from salvo.core.dice import Dice
from salvo.core.errors import IllegalError
from salvo.core.hexes import Hex, bearing, direction_to, distance
from salvo.core.survey import Survey
from salvo.mmcams.battle import Battle
from salvo.mmcams.tactics.arsenal import THRIFT, Arsenal
from salvo.mmcams.tactics.manoeuvre import Navigator
from salvo.mmcams.tactics.reach import atlas_of
from salvo.mmcams.tactics.worth import Worth, chance
from salvo.mmcams.targeting import aim_at, best_twist, declare_shot

_PATIENCE: Final[i64] = 20  # turns, after which it stops saving ammunition
_STYLES: Final = [Style.KICK, Style.PUNCH, Style.SWING]
_HARDEST_STAND: Final[i64] = 9
_TARGETS_WEIGHED: Final[i64] = 3
_MINES_FROM: Final[i64] = 4  # hexes: any nearer, and the field would be in its own way
_COMFORTABLE_HEAT: Final[i64] = 4


class Bot:
    def __init__(self, battle: Battle) -> None:
        if battle.survey is None:
            raise IllegalError("A bot needs a map to play on.")
        self.battle = battle
        self.survey: Survey = battle.survey

    def move(self, dice: Dice, mech: Mech) -> None:
        raise NotImplementedError

    def fire(self, dice: Dice, mech: Mech, indirect: bool) -> None:
        """Declare fire. It is asked for direct fire first, so that spotters have committed."""
        raise NotImplementedError

    def blows(self, dice: Dice, mech: Mech, target: Mech) -> list[Blow]:
        raise NotImplementedError

    def nearest_enemy(self, mech: Mech, passed_over: i64 = -1) -> Mech | None:
        """`passed_over` is the `rank` of the last one, to get the next nearest."""
        nearest: Mech | None = None
        least: i64 = 1 << 40
        for other in self.battle.mechs:
            if (
                other.team != mech.team
                and not other.out
                and passed_over < rank(mech, other) < least
            ):
                nearest, least = other, rank(mech, other)
        return nearest

    def possible_blows(self, aim: Aim, mech: Mech, target: Mech, style: Style) -> list[Blow]:
        blows = [Blow(aim, mech, target, style, limb) for limb in limbs_for(mech, style)]
        return [blow for blow in blows if not blow.obstacle]


def rank(mech: Mech, other: Mech) -> i64:
    """Orders other mechs by their distance, with no ties."""
    here, there = mech.place, other.place
    hexes = distance(here, there) if here is not None and there is not None else i64(0)
    return hexes << 10 | other.number


def _can_fire(aim: Aim, mech: Mech, mount: Mount, mode: Mode) -> bool:
    if mount_obstacle(mount) or position_obstacle(aim, mech, mount) or mode_obstacle(aim, mode):
        return False
    return needed_to_hit(aim, mount, mode) <= HIGHEST_ROLL


@final
class Tactician(Bot):
    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        atlas = atlas_of(self.survey.board, battle.rules.base)
        self._navigator = Navigator(battle, self.survey, atlas)
        self._worths: dict[Weapon, Worth] = {}
        self._arsenals: list[Arsenal | None] = [None] * len(battle.mechs)

    def _arsenal(self, mech: Mech) -> Arsenal:
        arsenal = self._arsenals[mech.number]
        if arsenal is None:
            arsenal = self._arsenals[mech.number] = Arsenal(self.battle.rules, mech, self._worths)
        return arsenal

    def move(self, dice: Dice, mech: Mech) -> None:
        enemy = self.nearest_enemy(mech)
        if enemy is None or mech.place is None or enemy.place is None:
            self.battle.end_move(dice, mech)
            return
        while can_try_to_stand(mech) and _worth_standing(mech, distance(mech.place, enemy.place)):
            stand(dice, mech, direction_to(mech.place, enemy.place))
        if mech.prone or not mech.able:
            self.battle.end_move(dice, mech)
        else:
            move = self._navigator.choose(self._arsenal(mech), self._arsenal(enemy))
            self.battle.move(dice, mech, move)

    def fire(self, dice: Dice, mech: Mech, indirect: bool) -> None:
        arsenal = self._arsenal(mech)
        thrift = THRIFT if self.battle.turn <= _PATIENCE else i64(0)
        best: Aim | None = None
        latest: Aim | None = None
        most: i64 = 0
        twist: i64 = 0
        nearest = target = self.nearest_enemy(mech)
        for _ in range(_TARGETS_WEIGHED):
            if target is None:
                break
            aim = self._aim(mech, target)
            if aim.indirect == indirect:
                latest = aim
                worth = arsenal.plan(aim, thrift, self._wants_beacon(mech, aim))
                if worth and len(self.battle.mechs) > 2:
                    worth = worth * _frailty(target) >> 6
                if worth > most:
                    best, most, twist = aim, worth, mech.twist
            target = self.nearest_enemy(mech, rank(mech, target))
        mech.twist = twist
        if best is not None:
            if best is not latest:
                arsenal.plan(best, thrift, self._wants_beacon(mech, best))
            self._declare(arsenal, best)
        if (best is not None or indirect) and arsenal.mine_layers and nearest is not None:
            self._lay_mines(arsenal, nearest)
        if indirect and not mech.attacked:
            for mount in mech.mounts:
                if mount.jammed and can_unjam(mech, mount):
                    unjam(dice, mech, mount)

    def _aim(self, mech: Mech, target: Mech) -> Aim:
        if mech.place is not None and target.place is not None:
            towards = bearing(mech.place, target.place, mech.facing)
            mech.twist = best_twist(mech, towards, mech.mounts)
        return aim_at(self.battle, mech, target, None, None)

    def _declare(self, arsenal: Arsenal, aim: Aim) -> None:
        for option in arsenal.picked:
            mount, mode = option.mount, option.mode
            most = most_at_once(mode)
            count = min(option.chosen, most) if option.by_tube else most
            # An earlier weapon of this volley may have taken the rounds, or the free arm.
            blocked = aim.prone and position_obstacle(aim, arsenal.mech, mount) is not None
            if option.chosen and count > 0 and not blocked:
                declare_shot(self.battle, Shot(aim, mount, mode, count, option.needed))

    def _wants_beacon(self, mech: Mech, aim: Aim) -> bool:
        if aim.beacon or not self._arsenal(mech).plants_beacons:
            return False
        for friend in self.battle.mechs:
            if friend.team == mech.team and not friend.out:
                for magazine in friend.magazines:
                    if magazine.kind is Round.NARC and magazine.left():
                        return True
        return False

    def _lay_mines(self, arsenal: Arsenal, enemy: Mech) -> None:
        """With heat to spare, mine the hex that the enemy would enter to come this way."""
        mech, mines = arsenal.mech, self.battle.mines
        here, there = mech.place, enemy.place
        if here is None or there is None or mines is None or distance(here, there) <= _MINES_FROM:
            return
        place = self.survey.board.step(there, direction_to(there, here))
        if place is None:
            return
        wanted = mines.rules.strongest - mines.strength(place)
        heat: i64 = 0
        for shot in self.battle.shots:
            heat += shot.count * shot.weapon.heat if shot.aim.attacker is mech else i64(0)
        for option in arsenal.mine_layers:
            mount, mode, weapon = option.mount, option.mode, option.weapon
            aim = aim_at(self.battle, mech, None, place, None)
            if wanted <= 0 or not _can_fire(aim, mech, mount, mode):
                continue
            count = min(most_at_once(mode), (wanted + weapon.rack - 1) // weapon.rack)
            while count and heat_after(mech, heat + count * weapon.heat) > _COMFORTABLE_HEAT:
                count -= 1
            if count:
                needed = needed_to_hit(aim, mount, mode)
                declare_shot(self.battle, Shot(aim, mount, mode, count, needed))
                wanted -= count * weapon.rack
                heat += count * weapon.heat

    def blows(self, dice: Dice, mech: Mech, target: Mech) -> list[Blow]:
        best: list[Blow] = []
        most: i64 = 0
        aim = aim_at(self.battle, mech, target, None, None)
        for style in _STYLES:
            blows = self.possible_blows(aim, mech, target, style)
            blows = blows if style is Style.PUNCH else blows[:1]
            worth: i64 = 0
            for blow in blows:
                worth += blow.points * chance(blow.needed)
                if style is Style.KICK:
                    # A miss risks a fall.
                    missed = (100 - chance(blow.needed)) * (100 - chance(piloting_number(mech)))
                    worth -= missed * mech.tons // 400
            if worth > most:
                best, most = blows, worth
        return best


def _worth_standing(mech: Mech, range_: i64) -> bool:
    needed = piloting_number(mech)
    useless = not can_shoot(mech) or range_ > 9
    last_resort = needed <= HIGHEST_ROLL and useless and not mech.points_spent
    return needed <= _HARDEST_STAND or last_resort


def _frailty(mech: Mech) -> i64:
    """From 64 for an unhurt mech up to 128, so that a side finishes off what it has started on."""
    left: i64 = 0
    full: i64 = 0
    for section in mech.sections:
        left += section.armour + section.structure
        full += section.full_armour + section.full_structure
    return 128 - 64 * min(left, full) // full


@final
class Dabbler(Bot):
    """Picks any legal move, target and weapons: the yardstick that a bot has to beat."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._router = Router(self.survey.board)

    def move(self, dice: Dice, mech: Mech) -> None:
        if can_try_to_stand(mech) and dice.lot(4):
            stand(dice, mech, dice.lot(6))
        legal = [Move(Gait.STILL, [], mech.facing, 0, 0)]
        gait = (Gait.WALK, Gait.RUN, Gait.JUMP)[dice.lot(3)]
        if mech.place is not None:
            legal += moves(self._router, mech, mech.place, gait, [])
        legal = [move for move in legal if self.battle.in_the_way(mech, move.path) is None]
        self.battle.move(dice, mech, legal[dice.lot(len(legal))])

    def fire(self, dice: Dice, mech: Mech, indirect: bool) -> None:
        enemies = [
            other for other in self.battle.mechs if other.team != mech.team and not other.out
        ]
        if not indirect:
            return
        target = enemies[dice.lot(len(enemies))]
        if not (mech.quad or mech.prone):
            mech.twist = dice.lot(3) - 1
        aim = aim_at(self.battle, mech, target, None, None)
        place: Hex | None = target.place
        if not dice.lot(8) and place is not None:
            aim = aim_at(self.battle, mech, None, place, None)
        for mount in mech.mounts:
            modes = [mode for mode in mount.modes if _can_fire(aim, mech, mount, mode)]
            if modes and dice.lot(2):
                mode = modes[dice.lot(len(modes))]
                count = 1 + dice.lot(most_at_once(mode))
                needed = needed_to_hit(aim, mount, mode)
                declare_shot(self.battle, Shot(aim, mount, mode, count, needed))

    def blows(self, dice: Dice, mech: Mech, target: Mech) -> list[Blow]:
        style = _STYLES[dice.lot(3)]
        aim = aim_at(self.battle, mech, target, None, None)
        return self.possible_blows(aim, mech, target, style)[:1]
