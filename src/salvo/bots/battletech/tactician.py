"""The bot that plays BattleTech to win."""

from typing import Final, final

from mypy_extensions import i64

from salvo.battletech.damage.heat import heat_balance
from salvo.battletech.damage.piloting import piloting_number
from salvo.battletech.fire.aim import Aim
from salvo.battletech.fire.firing import Firing
from salvo.battletech.fire.obstacles import can_shoot, most_at_once, mount_obstacle
from salvo.battletech.fire.physical import Blow, Style, limbs_for
from salvo.battletech.fire.targeting import best_twist
from salvo.battletech.locations import Location
from salvo.battletech.movement.moving import can_try_to_stand
from salvo.battletech.rules import BaseRules
from salvo.battletech.turn.aiming import Aiming
from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.turn.declaring import Fire
from salvo.battletech.turn.orders import Move, Pass, Stand, Strike, Unjam, aim_blow
from salvo.battletech.turn.state import Phase
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.weapons import Round
from salvo.bots.battletech.arsenal import THRIFT, Arsenal
from salvo.bots.battletech.manoeuvre import Navigator, Scene
from salvo.bots.battletech.worth import Load, Worth, blow_worth
from salvo.bots.player import Player
from salvo.core.battle import Battle, Order
from salvo.core.dice import HIGHEST_ROLL, NOBODY, Dice
from salvo.core.hexes import direction_to, distance
from salvo.core.survey import Survey

_PATIENCE: Final[i64] = 20  # turns, after which it stops saving ammunition
_HARDEST_STAND: Final[i64] = 9
_TARGETS_WEIGHED: Final[i64] = 3
_MINES_FROM: Final[i64] = 4  # hexes: any nearer, and the field would be in its own way
_COMFORTABLE_HEAT: Final[i64] = 4
_STYLES: Final = [Style.KICK, Style.PUNCH, Style.SWING]


def _range(mech: Mech, other: Mech) -> i64:
    here, there = mech.place, other.place
    return distance(here, there) if here is not None and there is not None else i64(0)


def _is_nearer(mech: Mech, first: Mech, second: Mech) -> bool:
    lead = _range(mech, second) - _range(mech, first)
    return lead > 0 or (lead == 0 and first.number < second.number)


def nearest_enemy(battle: MechBattle, mech: Mech, beyond: Mech | None = None) -> Mech | None:
    nearest: Mech | None = None
    for other in battle.mechs:
        if other.team == mech.team or other.out or (beyond and not _is_nearer(mech, beyond, other)):
            continue
        if nearest is None or _is_nearer(mech, other, nearest):
            nearest = other
    return nearest


@final
class Tactician(Player):
    def __init__(self, survey: Survey, rules: BaseRules, firing: Firing) -> None:
        self._survey = survey
        self._firing = firing
        self._navigator = Navigator(survey, rules)
        self._worths: dict[Load, Worth] = {}
        self._arsenals: list[Arsenal | None] = []

    def _arsenal(self, mech: Mech) -> Arsenal:
        while len(self._arsenals) <= mech.number:
            self._arsenals.append(None)
        arsenal = self._arsenals[mech.number]
        if arsenal is None or arsenal.design is not mech.design:
            arsenal = self._arsenals[mech.number] = Arsenal(mech.design, self._firing, self._worths)
        return arsenal

    def act(self, battle: Battle, unit: i64, dice: Dice) -> None:
        assert isinstance(battle, MechBattle)
        mech = battle.mechs[unit]
        if battle.phase is Phase.MOVEMENT:
            battle.apply(self._move(battle, mech), dice)
        elif battle.phase is Phase.PHYSICAL:
            battle.apply(_blow(battle, mech), dice)
        else:
            self._fire(battle, mech, dice, True)
            if mech.jammed and not battle.why_not(Unjam(unit)):
                battle.apply(Unjam(unit), dice)
            battle.apply(Pass(unit), dice)

    def act_first(self, battle: Battle, unit: i64, dice: Dice) -> None:
        """Direct fire comes first, so that indirect fire knows which spotters have attacked."""
        assert isinstance(battle, MechBattle)
        self._fire(battle, battle.mechs[unit], dice, False)
        if battle.mechs[unit].attacked:
            battle.apply(Pass(unit), dice)

    def _move(self, battle: MechBattle, mech: Mech) -> Order:
        enemy, here = nearest_enemy(battle, mech), mech.place
        if enemy is None or here is None or enemy.place is None:
            return Pass(mech.number)
        if mech.prone:
            rises = can_try_to_stand(mech) and _worth_standing(mech, _range(mech, enemy))
            return (
                Stand(mech.number, direction_to(here, enemy.place)) if rises else Pass(mech.number)
            )
        scene = Scene(battle, mech, enemy, self._arsenal(mech), self._arsenal(enemy), enemy.place)
        return Move(mech.number, self._navigator.choose(scene, here))

    def _fire(self, battle: MechBattle, mech: Mech, dice: Dice, indirect: bool) -> None:
        # People may have begun this mech's fire before they handed it over.
        if mech.attacked or mech.spotted or mech.unjamming:
            return
        arsenal = self._arsenal(mech)
        thrift = THRIFT if battle.turn <= _PATIENCE else i64(0)
        best: Aiming | None = None
        latest: Aiming | None = None
        most: i64 = 0
        nearest = target = nearest_enemy(battle, mech)
        for _ in range(_TARGETS_WEIGHED):
            if target is None:
                break
            twist = best_twist(mech, target.place, mech.design.mounts)
            aiming = Aiming(mech.number, target.number, None, twist)
            aim = battle.aim(aiming)
            if aim.indirect == indirect:
                latest = aiming
                worth = arsenal.plan(aim, thrift, _wants_beacon(battle, arsenal, aim))
                if worth and len(battle.mechs) > 2:
                    worth = worth * _frailty(target) >> 6
                if worth > most:
                    best, most = aiming, worth
            target = nearest_enemy(battle, mech, target)
        if best is not None:
            aim = battle.aim(best)
            if best is not latest:
                arsenal.plan(aim, thrift, _wants_beacon(battle, arsenal, aim))
            for choice in arsenal.picked:
                # An earlier weapon of this volley may have taken the rounds, or the free arm.
                count = most_at_once(mech, choice.mode) if choice.chosen else i64(0)
                count = min(choice.chosen, count) if choice.weapon.by_tube else count
                if count > 0 and not (aim.prone and mount_obstacle(aim, choice.mount)):
                    battle.apply(Fire(best, choice.mount, choice.mode, count), dice)
        if (best is not None or indirect) and arsenal.mine_layers and nearest is not None:
            self._lay_mines(battle, mech, nearest, dice)

    def _lay_mines(self, battle: MechBattle, mech: Mech, enemy: Mech, dice: Dice) -> None:
        """With heat to spare, mine the hex that the enemy would enter to come this way."""
        here, there, mines = mech.place, enemy.place, battle.minefields()
        if here is None or there is None or distance(here, there) <= _MINES_FROM:
            return
        place = self._survey.board.step(there, direction_to(there, here))
        if place is None:
            return
        wanted = mines.rules.strongest - mines.strength(place)
        heat = heat_balance(mech)
        for shot in battle.shots:
            heat += shot.count * shot.weapon.heat if shot.aim.attacker is mech else i64(0)
        aiming = Aiming(mech.number, NOBODY, place, mech.twist)
        for choice in self._arsenal(mech).mine_layers:
            weapon = choice.weapon
            count = min(most_at_once(mech, choice.mode), (wanted + weapon.rack - 1) // weapon.rack)
            while count > 0 and heat + count * weapon.heat > _COMFORTABLE_HEAT:
                count -= 1
            order = Fire(aiming, choice.mount, choice.mode, count)
            if count > 0 and not battle.why_not(order):
                battle.apply(order, dice)
                wanted -= count * weapon.rack
                heat += count * weapon.heat


def _wants_beacon(battle: MechBattle, arsenal: Arsenal, aim: Aim) -> bool:
    if aim.beacon or not arsenal.plants_beacons:
        return False
    for friend in battle.mechs:
        if friend.team == aim.attacker.team and not friend.out:
            for magazine in friend.design.magazines:
                if magazine.kind is Round.NARC and friend.left(magazine):
                    return True
    return False


def _blow(battle: MechBattle, mech: Mech) -> Order:
    best: Order = Pass(mech.number)
    most: i64 = 0
    target = nearest_enemy(battle, mech)
    if target is None or mech.prone:
        return best
    aim = aim_blow(battle, mech, target)
    for style in _STYLES:
        limbs: list[Location] = []
        worth: i64 = 0
        for limb in limbs_for(mech, style):
            if style is Style.PUNCH or not limbs:
                blow = Blow(aim, target, style, limb, mech.place, target.place)
                if not blow.obstacle:
                    limbs.append(limb)
                    worth += blow_worth(blow)
        if worth > most:
            best, most = Strike(mech.number, target.number, style, limbs), worth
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
        full += section.layout.armour + section.layout.structure
    return 128 - 64 * min(left, full) // full
