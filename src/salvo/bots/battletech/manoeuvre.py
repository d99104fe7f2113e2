"""Where a bot moves: it weighs what it could deal from each hex against what it could be dealt."""

from functools import cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from salvo.battletech.damage.heat import heat_gained
from salvo.battletech.damage.piloting import piloting_number
from salvo.battletech.fire.aim import Aim, base_number, own_movement, terrain
from salvo.battletech.fire.antimissile import is_defended
from salvo.battletech.fire.physical import Blow, Style, limbs_for
from salvo.battletech.fire.targeting import find_spotter
from salvo.battletech.locations import Gait, Side, side_struck
from salvo.battletech.movement.moving import is_risky, points_left
from salvo.battletech.movement.planning import MOVING_GAITS
from salvo.battletech.movement.routes import Route
from salvo.battletech.rules import BaseRules
from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.unit.mech import Mech
from salvo.bots.battletech.arsenal import Arsenal
from salvo.bots.battletech.choices import (
    choice_evasion,
    choice_facings,
    choice_hex,
    choice_slippery,
)
from salvo.bots.battletech.reach import Choices, atlas_of
from salvo.bots.battletech.worth import chance
from salvo.core.hexes import Hex, turned
from salvo.core.sight import BLOCKED, SIGHTS
from salvo.core.survey import (
    Survey,
    return_sight_code,
    sight_code,
    stance_of,
    view_bearing,
    view_distance,
)

# Shares are in 64ths. Caution fades turn by turn, so that two bots can't both hide for ever.
_CAUTION: Final[i64] = 48
_CAUTION_LOST: Final[i64] = 2
_WORST: Final[i64] = -(1 << 40)


@cache
def _turns_to_face() -> tuple[list[int], list[int]]:
    """By the facings allowed and the enemy's bearing: the best, and how many hexsides it is off."""
    best, off = [0] * (64 * 24), [0] * (64 * 24)
    for facings in range(1, 64):
        for bearing in range(24):
            wanted = (bearing + 2) // 4 % 6
            off[facings * 24 + bearing], best[facings * 24 + bearing] = min(
                [(min((f - wanted) % 6, (wanted - f) % 6), f) for f in range(6) if facings >> f & 1]
            )
    return best, off


def _rear_bearings(facing: i64) -> i64:
    """Return a bit for each bearing to a mech from which attacks strike its rear."""
    bearings: i64 = 0
    for bearing in range(i64(24)):
        if side_struck(turned(bearing + 12, facing)) is Side.REAR:
            bearings |= 1 << bearing
    return bearings


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Brawl:
    """What an aim comes to in the next hex. The referee is asked again when the ground differs."""

    def __init__(self, aim: Aim) -> None:
        self._aim = aim
        self._kick: Blow | None = None
        aim.distance = 1
        self.number = base_number(aim)
        aim.distance = 0

    def mean_kick(self, modifier: i64, here: Hex, there: Hex) -> i64:
        """Return the mean damage of a kick, in hundredths of a point."""
        aim, kick = self._aim, self._kick
        if kick is None or kick.depth != here.depth or kick.rise != there.floor - here.floor:
            assert aim.target is not None
            aim.distance, leg = 1, limbs_for(aim.attacker, Style.KICK)[0]
            kick = self._kick = Blow(aim, aim.target, Style.KICK, leg, here, there)
            aim.distance = 0
        return i64(0) if kick.obstacle else kick.points * chance(kick.needed + modifier)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Scene:
    """What is the same for every move that a mech weighs against one enemy."""

    def __init__(
        self,
        battle: MechBattle,
        mech: Mech,
        enemy: Mech,
        mine: Arsenal,
        theirs: Arsenal,
        there: Hex,
    ) -> None:
        self.battle = battle
        self.mech = mech
        self.enemy = enemy
        self.mine = mine
        self.theirs = theirs
        self.there = there
        self.best = _WORST
        self.choice: i64 = 0
        self.facing: i64 = 0
        self.way = vec[i64]()
        self.readiness = mine.readiness(mech)
        self.engaged = is_defended(enemy, 0)
        # Each choice adds its own movement, terrain and evasion to these two aims.
        self.aim = aim = Aim(mech, enemy)
        aim.gait = Gait.STILL
        self.reply = reply = Aim(enemy, mech)
        reply.target_hexes, reply.target_jumped = 0, False
        self.lobs = False
        # An enemy that has yet to move is expected to walk, and to turn to face this way.
        self.settled = settled = enemy.acted or not enemy.able
        if not settled:
            reply.gait, reply.prone = Gait.WALK, False
            aim.target_hexes, aim.target_prone = enemy.design.walk, False
        self.number, self.reply_number = base_number(aim), base_number(reply)
        self.lobbed_number: i64 = 0
        self.brawl: Brawl | None = None
        self.their_brawl: Brawl | None = None
        spare = _spare_heat(enemy, reply.gait, enemy.hexes_moved)
        self.threat = theirs.firepower(theirs.readiness(enemy), spare, is_defended(mech, 0), False)
        self.caution: i64 = max(0, _CAUTION - _CAUTION_LOST * battle.turn) if enemy.able else 0
        self.closing: i64 = mine.best_volley * (12 + battle.turn) // 64 + 1
        fall_cost = 20 * mech.design.tons + mine.best_volley
        self.fall: i64 = 64 * fall_cost * (100 - chance(piloting_number(mech))) // 100


def _spare_heat(mech: Mech, gait: Gait, hexes: i64) -> i64:
    return mech.heat + heat_gained(mech, gait, hexes) - mech.condition.shedding


@final
class Navigator:
    def __init__(self, survey: Survey, rules: BaseRules) -> None:
        self._survey = survey
        self._atlas = atlas_of(survey.board, rules)
        self._best_facing = vec[i64](_turns_to_face()[0])
        self._hexsides_off = vec[i64](_turns_to_face()[1])
        self._rear = vec[i64]([_rear_bearings(facing) for facing in range(6)])
        # By hexsides turned away from the enemy: the share of its own fire, and of the enemy's.
        self._fire_share = vec[i64]([64, 60, 16, 0])
        self._harm_share = vec[i64]([64, 66, 80, 100])
        self._standing_still = own_movement(rules.to_hit, Gait.STILL)
        self._terrain = vec[i64]([terrain(rules.to_hit, s.woods, s.cover) for s in SIGHTS])

    def choose(self, scene: Scene, here: Hex) -> Route:
        """Return the best move against one enemy."""
        mech, battle = scene.mech, scene.battle
        field = self._atlas.ways.to(scene.there)
        if field.serves(here, scene.there):
            scene.way = field.costs
        if len(battle.mechs) > 2:
            lobbed = Aim(mech, scene.enemy, scene.aim)
            find_spotter(lobbed, self._survey, [m for m in battle.mechs if m.acted], scene.there)
            lobbed.spotter_attacks = True
            if lobbed.spotted:
                scene.lobs, scene.lobbed_number = True, base_number(lobbed)
        # Looking along every path is slow, and only matters if the best one has something on it.
        route = self._best_route(scene, here, False)
        return self._best_route(scene, here, True) if _hazard(battle, mech, route) else route

    def _best_route(self, scene: Scene, here: Hex, careful: bool) -> Route:
        mech, atlas = scene.mech, self._atlas
        walking = points_left(mech, Gait.WALK)
        best = atlas.staying(here, mech.facing)
        scene.best = _WORST
        self._weigh(scene, best, careful)
        for gait in MOVING_GAITS:
            points = walking if gait is Gait.WALK else points_left(mech, gait)
            slower = walking if gait is Gait.RUN else i64(0)
            if points > slower:
                options = atlas.choices(here, mech.facing, gait, points, slower)
                if self._weigh(scene, options, careful):
                    best = options
        return atlas.route(mech, best, scene.choice, scene.facing)

    def _weigh(self, scene: Scene, options: Choices, careful: bool) -> bool:
        """Leave the best choice so far in the scene. Return whether it is one of these."""
        mine, theirs, mech, enemy = scene.mine, scene.theirs, scene.mech, scene.enemy
        aim, lobs, threat, there = scene.aim, scene.lobs, scene.threat, scene.there
        spare = _spare_heat(mech, options.gait, mech.condition.jump)
        direct = indirect = mine.firepower(scene.readiness, spare, scene.engaged, False)
        if lobs:
            indirect = mine.firepower(scene.readiness, spare, scene.engaged, True)
        moved = own_movement(mech.rules.to_hit, options.gait) - self._standing_still
        number, lobbed_number = scene.number + moved, scene.lobbed_number + moved
        reply_number = scene.reply_number
        risk = scene.fall if is_risky(mech, options.gait) else i64(0)
        survey, ground, way, closing = self._survey, self._terrain, scene.way, scene.closing
        rear = self._rear[enemy.facing] if scene.settled else i64(0)
        target, stance = there.index, stance_of(True, not aim.target_prone)
        best, horizon = scene.best, max(direct.reach, threat.reach)
        for choice in options.choices:
            at = choice_hex(choice)
            if at == target:
                continue
            view = survey.view(at, target, stance, horizon)
            hexes, code, bearing = view_distance(view), sight_code(view), view_bearing(view)
            behind = False
            fire: i64 = 0
            if code != BLOCKED:
                if hexes == 1:
                    brawl = scene.brawl = scene.brawl or Brawl(aim)
                    fire = mine.expected(direct, 1, brawl.number + moved + ground[code])
                    fire += brawl.mean_kick(moved + ground[code], survey.board.hexes[at], there)
                else:
                    fire = mine.expected(direct, hexes, number + ground[code])
                behind = (rear >> bearing) & 1 == 1
                fire += fire >> 2 if behind else i64(0)
            elif lobs:
                fire = mine.expected(indirect, hexes, lobbed_number)
            pull = closing if fire else 3 * closing
            score = -risk - 4 * pull * (way[at] if len(way) else hexes)
            if score + 64 * fire <= best:
                continue
            stance_index = 24 * choice_facings(choice) + bearing
            off, facing = self._hexsides_off[stance_index], self._best_facing[stance_index]
            score += (
                fire * self._fire_share[off] - pull * off - choice_slippery(choice) * scene.fall
            )
            if score <= best:
                continue
            if code != BLOCKED:
                shelter = choice_evasion(choice) + ground[return_sight_code(view)]
                harm = theirs.expected(threat, hexes, reply_number + shelter)
                if hexes == 1:
                    answer = scene.their_brawl = scene.their_brawl or Brawl(scene.reply)
                    harm += answer.mean_kick(shelter, there, survey.board.hexes[at])
                score -= harm * self._harm_share[off] * scene.caution >> (7 if behind else 6)
            if score > best and careful:
                score -= _hazard(
                    scene.battle, mech, self._atlas.route(mech, options, choice, facing)
                )
            if score > best:
                best, scene.choice, scene.facing = score, choice, facing
        improved = best > scene.best
        scene.best = best
        return improved


def _hazard(battle: MechBattle, mech: Mech, route: Route) -> i64:
    """What the mines on a path would cost, or more than anything if a mech is in the way."""
    if battle.in_the_way(mech, route.path) is not None:
        return -2 * _WORST
    cost: i64 = 0
    if battle.mines is not None and battle.mines.fields:
        for place in route.path:
            cost += 64 * battle.mines.strength(place) * chance(mech.rules.thunder.trigger)
    return cost
