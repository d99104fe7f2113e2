"""Where a bot moves: it weighs what it could deal from each hex against what it could be dealt."""

from functools import cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from salvo.battletech.aim import gait_modifier
from salvo.battletech.antimissile import has_ammunition
from salvo.battletech.heat import engine_heat, moving_heat
from salvo.battletech.locations import Gait
from salvo.battletech.mech import Mech
from salvo.battletech.movement import is_risky, points_left
from salvo.battletech.piloting import piloting_number
from salvo.battletech.routes import Move
from salvo.core.hexes import Hex
from salvo.core.sight import BLOCKED
from salvo.core.survey import Survey, return_sight_code, sight_code, view_bearing, view_distance
from salvo.mmcams.battle import Battle
from salvo.mmcams.tactics.arsenal import Arsenal, Outlook
from salvo.mmcams.tactics.reach import (
    Atlas,
    Choices,
    choice_evasion,
    choice_facings,
    choice_hex,
    choice_wet,
)
from salvo.mmcams.tactics.worth import chance

# Shares are in 64ths. Caution fades turn by turn, so that two bots can't both hide for ever.
_CAUTION: Final[i64] = 48
_CAUTION_LOST: Final[i64] = 2
_NO_SPOTTER: Final[i64] = 99
_WORST: Final[i64] = -(1 << 40)
_GAITS: Final = [Gait.WALK, Gait.RUN, Gait.JUMP]


@cache
def _best_facings() -> list[int]:
    """By facings allowed and bearing of the enemy: hexsides off, times 8, plus the facing."""
    table = [0] * (64 * 24)
    for facings in range(1, 64):
        for bearing in range(24):
            wanted = (bearing + 2) // 4 % 6
            offs = [
                (min((f - wanted) % 6, (wanted - f) % 6), f) for f in range(6) if facings >> f & 1
            ]
            table[facings * 24 + bearing] = 8 * min(offs)[0] + min(offs)[1]
    return table


@final
class Navigator:
    def __init__(self, battle: Battle, survey: Survey, atlas: Atlas) -> None:
        self._battle = battle
        self._survey = survey
        self._atlas = atlas
        self._facings = vec[i64](_best_facings())
        # By hexsides turned away from the enemy: the share of its own fire, and of the enemy's.
        self._fire_share = vec[i64]([64, 60, 16, 0])
        self._harm_share = vec[i64]([64, 66, 80, 100])
        to_hit = battle.rules.base.to_hit
        self._hindrance = vec[i64]([(c >> 1) + (c & 1) * to_hit.partial_cover for c in range(16)])

    def choose(self, mine: Arsenal, theirs: Arsenal) -> Move:
        """Return the best move against one enemy."""
        mech, enemy = mine.mech, theirs.mech
        here, there = mech.place, enemy.place
        assert here is not None
        assert there is not None
        scene = Scene(self._battle, self._survey, mine, theirs, here, there)
        field = self._atlas.ways.to(there)
        if field.serves(here, there):
            scene.way = field.costs
        # Looking along every path is slow, and only matters if the best one has something on it.
        move = self._best_move(scene, here, False)
        return self._best_move(scene, here, True) if self._hazard(mech, move) else move

    def _best_move(self, scene: "Scene", here: Hex, careful: bool) -> Move:
        mech, atlas = scene.mine.mech, self._atlas
        walking, running = points_left(mech, Gait.WALK), points_left(mech, Gait.RUN)
        jumping = points_left(mech, Gait.JUMP)
        best = atlas.staying(here, mech.facing)
        scene.best = _WORST
        self._weigh(scene, best, careful)
        for gait in _GAITS:
            points = walking if gait is Gait.WALK else running if gait is Gait.RUN else jumping
            slower = walking if gait is Gait.RUN else i64(0)
            if points > slower:
                options = atlas.choices(here, mech.facing, gait, points, slower)
                if self._weigh(scene, options, careful):
                    best = options
        return atlas.move(best, scene.choice, scene.facing)

    def _weigh(self, scene: "Scene", options: Choices, careful: bool) -> bool:
        """Leave the best choice so far in the scene. Return whether it is one of these."""
        mine, theirs, mech, gait = scene.mine, scene.theirs, scene.mine.mech, options.gait
        spare = scene.spare + moving_heat(mech, gait, mech.condition.jump)
        direct = mine.outlook(scene.mask, spare, scene.engaged, False)
        lobbing = scene.spotter < _NO_SPOTTER
        lobbed = mine.outlook(scene.mask, spare, scene.engaged, True) if lobbing else direct
        number = scene.number + gait_modifier(mech.rules, gait)
        risk = scene.fall if is_risky(mech, gait) else i64(0)
        survey, hindrance, way, threat = self._survey, self._hindrance, scene.way, scene.threat
        target, enemy_back, closing = scene.target, scene.enemy_back, scene.closing
        best, horizon = scene.best, max(direct.reach, threat.reach)
        for choice in options.choices:
            at = choice_hex(choice)
            view = survey.view(at, target, 0, horizon)
            hexes, code, bearing = view_distance(view), sight_code(view), view_bearing(view)
            behind = False
            if code != BLOCKED:
                fire = mine.hope(direct, hexes, number + hindrance[code])
                behind = (enemy_back >> bearing) & 1 == 1
                fire += fire >> 2 if behind else i64(0)
            else:
                fire = mine.hope(lobbed, hexes, number + scene.spotter) if lobbing else i64(0)
            pull = closing if fire else 3 * closing
            score = -risk - 4 * pull * (way[at] if len(way) else hexes)
            if score + 64 * fire <= best:
                continue
            turned = self._facings[24 * choice_facings(choice) + bearing]
            score += fire * self._fire_share[turned >> 3] - pull * (turned >> 3)
            score -= choice_wet(choice) * scene.fall
            if code != BLOCKED:
                shelter = choice_evasion(choice) + hindrance[return_sight_code(view)]
                harm = theirs.hope(threat, hexes, scene.enemy_number + shelter)
                harm *= self._harm_share[turned >> 3] * scene.caution
                score -= harm >> (7 if behind else 6)
            if score > best and careful:
                score -= self._hazard(mech, self._atlas.move(options, choice, turned & 7))
            if score > best:
                best, scene.choice, scene.facing = score, choice, turned & 7
        improved = best > scene.best
        scene.best = best
        return improved

    def _hazard(self, mech: Mech, move: Move) -> i64:
        """What the mines on a path would cost, or more than anything if a mech is in the way."""
        battle = self._battle
        if battle.in_the_way(mech, move.path) is not None:
            return -2 * _WORST
        cost: i64 = 0
        if battle.mines is not None and battle.mines.fields:
            for place in move.path:
                cost += 64 * battle.mines.strength(place) * chance(mech.rules.thunder.trigger)
        return cost


@final
class Scene:
    """What is the same for every move that a mech weighs."""

    def __init__(
        self, battle: Battle, survey: Survey, mine: Arsenal, theirs: Arsenal, here: Hex, there: Hex
    ) -> None:
        mech, enemy = mine.mech, theirs.mech
        rules = mech.rules
        to_hit = rules.to_hit
        self.mine = mine
        self.theirs = theirs
        self.target = there.index
        self.best = _WORST
        self.choice: i64 = 0
        self.facing: i64 = 0
        self.way = vec[i64]()
        self.mask = mine.usable_mask()
        self.spare = mech.heat + mech.heat_made + engine_heat(mech) - mech.condition.shedding
        self.engaged = _has_ams(enemy)
        # An enemy that has yet to move is expected to walk, and to turn to face this way.
        settled = enemy.acted or not enemy.able
        gait = enemy.gait if settled else Gait.WALK
        evasion = to_hit.target_hexes.at(enemy.hexes_moved if settled else enemy.full_walk)
        evasion += to_hit.target_jumped if gait is Gait.JUMP else i64(0)
        evasion += i64(0) if enemy.able else to_hit.target_immobile
        self.number = mech.gunnery + rules.heat.to_hit.at(mech.heat) + evasion
        # A bit for each bearing to the enemy from which this mech would be at its back.
        back = 127 << ((4 * enemy.facing + 21) % 24)
        self.enemy_back: i64 = (back | back >> 24) & 0xFFFFFF if settled else i64(0)
        self.enemy_number = enemy.gunnery + rules.heat.to_hit.at(enemy.heat)
        self.enemy_number += gait_modifier(rules, gait) if enemy.able else _NO_SPOTTER
        spare = enemy.heat + moving_heat(enemy, gait, enemy.hexes_moved) - enemy.condition.shedding
        self.threat: Outlook = theirs.outlook(theirs.usable_mask(), spare, _has_ams(mech), False)
        self.caution: i64 = max(0, _CAUTION - _CAUTION_LOST * battle.turn)
        self.closing: i64 = mine.firepower * (12 + battle.turn) // 64 + 1
        fall_cost = 20 * mech.tons + mine.firepower
        self.fall: i64 = 64 * fall_cost * (100 - chance(piloting_number(mech))) // 100
        self.spotter = _NO_SPOTTER
        for friend in battle.mechs:
            place = friend.place
            if (
                friend.team == mech.team
                and friend is not mech
                and friend.acted
                and place is not None
            ):
                sight = survey.sight(place, there, True, True)
                if friend.able and not sight.blocked:
                    penalty = to_hit.indirect + to_hit.spotter_attacks + sight.hindrance
                    self.spotter = min(self.spotter, penalty + gait_modifier(rules, friend.gait))


def _has_ams(mech: Mech) -> bool:
    for ams in mech.ams:
        if ams.working and has_ammunition(ams):
            return True
    return False
