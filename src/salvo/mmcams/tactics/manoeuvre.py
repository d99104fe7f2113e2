"""Where a bot moves: it weighs what it could deal from each hex against what it could be dealt."""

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
from salvo.battletech.terrain import step_cost
from salvo.core.hexes import Hex, distance
from salvo.core.sight import BLOCKED
from salvo.core.survey import Survey, return_sight_code, sight_code, view_bearing, view_distance
from salvo.core.ways import Ways
from salvo.mmcams.battle import Battle
from salvo.mmcams.tactics.arsenal import Arsenal, Outlook
from salvo.mmcams.tactics.reach import (
    Choices,
    Reach,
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


def _best_facings() -> vec[i64]:
    """By facings allowed and the way to the enemy: hexsides off, times 8, plus the facing."""
    table = vec[i64]([0] * (64 * 6))
    for facings in range(1, 64):
        for wanted in range(6):
            offs = [
                (min((f - wanted) % 6, (wanted - f) % 6), f) for f in range(6) if facings >> f & 1
            ]
            table[facings * 6 + wanted] = 8 * min(offs)[0] + min(offs)[1]
    return table


def _walking_cost(start: Hex, end: Hex, direction: int) -> int:
    return step_cost(start, end, direction, False, False)


@final
class Navigator:
    def __init__(self, battle: Battle, survey: Survey) -> None:
        self._battle = battle
        self._survey = survey
        self._reach = Reach(survey.board, battle.rules.base)
        self._ways = Ways(survey.board, _walking_cost)
        self._facings = _best_facings()
        # By hexsides turned away from the enemy: the share of its own fire, and of the enemy's.
        self._fire_share = vec[i64]([64, 60, 16, 0])
        self._harm_share = vec[i64]([64, 66, 80, 100])
        to_hit = battle.rules.base.to_hit
        self._hindrance = vec[i64]([(c >> 1) + (c & 1) * to_hit.partial_cover for c in range(16)])
        self._best = _WORST
        self._move = Move(Gait.STILL, [], 0, 0, 0)
        self._crowded = False

    def choose(self, mine: Arsenal, theirs: Arsenal) -> Move:
        """Return the best move against one enemy."""
        mech, enemy = mine.mech, theirs.mech
        here, there = mech.place, enemy.place
        assert here is not None
        assert there is not None
        walking, running = points_left(mech, Gait.WALK), points_left(mech, Gait.RUN)
        jumping = points_left(mech, Gait.JUMP)
        self._crowded = self._is_crowded(mech, here, max(running, jumping))
        scene = Scene(self._battle, self._survey, mine, theirs, here, there)
        field = self._ways.to(there)
        if field.serves(here, there):
            scene.way = field.costs
        self._best = _WORST
        self._weigh(scene, self._reach.staying(here, mech.facing))
        if walking:
            self._weigh(scene, self._reach.choices(here, mech.facing, Gait.WALK, walking, 0))
        if running > walking:
            self._weigh(scene, self._reach.choices(here, mech.facing, Gait.RUN, running, walking))
        if jumping:
            self._weigh(scene, self._reach.choices(here, 0, Gait.JUMP, jumping, 0))
        return self._move

    def _is_crowded(self, mech: Mech, here: Hex, reach: i64) -> bool:
        mines = self._battle.mines
        if mines is not None and mines.fields:
            return True
        for other in self._battle.mechs:
            if (
                other is not mech
                and other.place is not None
                and distance(here, other.place) <= reach
            ):
                return True
        return False

    def _weigh(self, scene: "Scene", options: Choices) -> None:
        mine, theirs, mech, gait = scene.mine, scene.theirs, scene.mine.mech, options.gait
        spare = scene.spare + moving_heat(mech, gait, mech.condition.jump)
        direct = mine.outlook(scene.mask, spare, scene.engaged, False)
        lobbing = scene.spotter < _NO_SPOTTER
        lobbed = mine.outlook(scene.mask, spare, scene.engaged, True) if lobbing else direct
        number = scene.number + gait_modifier(mech.rules, gait)
        risk = scene.fall if is_risky(mech, gait) else 0
        survey, hindrance, way = self._survey, self._hindrance, scene.way
        target, enemy_back = scene.target, scene.enemy_back
        best, best_choice, best_facing = self._best, i64(-1), i64(0)
        for choice in options.choices:
            at = choice_hex(choice)
            view = survey.view(at, target)
            hexes, code, bearing = view_distance(view), sight_code(view), view_bearing(view)
            if not hexes and gait is not Gait.STILL:
                continue
            turned = self._facings[6 * choice_facings(choice) + ((bearing + 2) >> 2) % 6]
            harm: i64 = 0
            if code != BLOCKED:
                fire = mine.hope(direct, hexes, number + hindrance[code])
                shelter = choice_evasion(choice) + hindrance[return_sight_code(view)]
                harm = theirs.hope(scene.threat, hexes, scene.enemy_number + shelter)
                if enemy_back >= 0 and (bearing + 27 - enemy_back) % 24 < 7:
                    fire, harm = fire + (fire >> 2), harm >> 1
            else:
                fire = mine.hope(lobbed, hexes, number + scene.spotter) if lobbing else 0
            score = fire * self._fire_share[turned >> 3]
            score -= (harm * self._harm_share[turned >> 3] * scene.caution) >> 6
            further = way[at] if len(way) else hexes
            score -= (4 * further + (turned >> 3)) * (scene.closing if fire else 3 * scene.closing)
            score -= risk + choice_wet(choice) * scene.fall
            if score > best:
                if self._crowded:
                    score -= self._hazard(mech, self._reach.move(options, choice, turned & 7))
                if score > best:
                    best, best_choice, best_facing = score, choice, turned & 7
        if best_choice >= 0:
            self._best, self._move = best, self._reach.move(options, best_choice, best_facing)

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
        self.way = vec[i64]()
        self.mask = mine.usable_mask()
        self.spare = mech.heat + mech.heat_made + engine_heat(mech) - mech.condition.shedding
        self.engaged = _has_ams(enemy)
        # An enemy that has yet to move is expected to walk, and to turn to face this way.
        settled = enemy.acted or not enemy.able
        gait = enemy.gait if settled else Gait.WALK
        evasion = to_hit.target_hexes.at(enemy.hexes_moved if settled else enemy.full_walk)
        evasion += to_hit.target_jumped if gait is Gait.JUMP else 0
        evasion += 0 if enemy.able else to_hit.target_immobile
        self.number = mech.gunnery + rules.heat.to_hit.at(mech.heat) + evasion
        self.enemy_back: i64 = 4 * enemy.facing if settled else -1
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
