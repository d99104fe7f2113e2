"""The bot that plays the powersuit game to win."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from salvo.bots.player import Player
from salvo.bots.powersuit.responding import Defender
from salvo.bots.powersuit.worth import Worth
from salvo.bots.ways import BARRED, Ways
from salvo.core.battle import Battle, Order
from salvo.core.dice import Dice
from salvo.core.hexes import Hex, distance
from salvo.core.sight import BLOCKED, SIGHTS
from salvo.core.survey import Survey, return_sight_code, sight_code, view_distance
from salvo.powersuit.battle import SuitBattle
from salvo.powersuit.checks import can_use
from salvo.powersuit.orders import Fire, Move, Reserve, Respond
from salvo.powersuit.routes import path_to, reach
from salvo.powersuit.rules import PowersuitRules
from salvo.powersuit.salvos import Attack, Stage, attack_modifier, best_guns
from salvo.powersuit.suit import Mount, Suit

# Shares are in 64ths. Caution fades turn by turn, so that two bots can't both hide for ever.
_CAUTION: Final[i64] = 32
_CAUTION_LOST: Final[i64] = 3
_POOR_SHOT: Final[i64] = 25
_FURTHEST: Final[i64] = 40
_MOST_REMEMBERED: Final = 4000
# How a target is seen.
_CLEAR: Final[i64] = 0
_COVERED: Final[i64] = 1
_HIDDEN: Final[i64] = 2


def _step_cost(start: Hex, end: Hex, direction: int) -> int:
    return BARRED if end.impassable else 1


@final
class _Ground:
    """The hexes in reach of one, by index, and the way to each."""

    def __init__(self, before: dict[Hex, Hex]) -> None:
        self.before = before
        self.hexes = vec[i64]([place.index for place in before if not place.building])


@final
class Tactician(Player):
    def __init__(self, survey: Survey, rules: PowersuitRules) -> None:
        self.survey = survey
        self._worth = Worth(rules)
        self._defender = Defender(self._worth)
        self._ways = Ways(survey.board, _step_cost)
        self._grounds: dict[int, _Ground] = {}
        self._fire = vec[i64]([0] * (3 * int(_FURTHEST + 2)))
        self._harm = vec[i64]([0] * (3 * int(_FURTHEST + 2)))
        self._seen = vec[i64](
            [_HIDDEN if s.code == BLOCKED else _COVERED if s.cover else _CLEAR for s in SIGHTS]
        )
        self._promise: i64 = 0

    def act(self, battle: Battle, unit: i64, dice: Dice) -> None:
        assert isinstance(battle, SuitBattle)
        suit, attack = battle.suits[unit], battle.attack
        if attack is None:
            battle.apply(self._action(battle, suit), dice)
        elif attack.stage is Stage.DECLARED:
            battle.apply(Respond(unit, self._defender.before_rolls(suit, attack)), dice)
        else:
            battle.apply(Respond(unit, self._defender.after_rolls(suit, attack)), dice)

    def _action(self, battle: SuitBattle, suit: Suit) -> Order:
        best: Attack | None = None
        link: list[Mount] | None = None
        most: i64 = 0
        enemy: Suit | None = None
        nearest: i64 = 1 << 30
        for target in battle.suits:
            if target.team == suit.team or target.out:
                continue
            attack, sheltered = battle.aim(suit, target), len(battle.shelter_of(target)) > 0
            remoteness = attack.distance + (_FURTHEST if sheltered else i64(0))
            if remoteness < nearest:
                enemy, nearest = target, remoteness
            for group in suit.design.links:
                worth = self._link_worth(suit, target, group, attack, sheltered)
                if worth > most:
                    best, link, most = attack, group, worth
        poor = most < _POOR_SHOT
        if poor and suit.actions == 1 and not suit.reserved and self._threatened(battle, suit):
            return Reserve(suit.number, 1)
        # A move is weighed when the shot is poor, or a better one could still be taken after it.
        if enemy is not None and (poor or suit.actions > 1):
            path = self._best_path(battle, suit, enemy)
            if path and (best is None or self._promise > 2 * most):
                return Move(suit.number, path)
        if best is None or best.target is None or link is None:
            return Reserve(suit.number, suit.actions)
        return self._attack(suit, best.target, link, best)

    def _link_worth(
        self, suit: Suit, target: Suit, link: list[Mount], attack: Attack, sheltered: bool
    ) -> i64:
        worth: i64 = 0
        for mount in link:
            if can_use(suit, mount, attack, sheltered):
                modifier = attack_modifier(suit.rules, attack, False)
                worth += self._worth.shot(suit, target, mount, modifier)
        return worth

    def _attack(self, suit: Suit, target: Suit, link: list[Mount], attack: Attack) -> Fire:
        weapons: list[tuple[Mount, int]] = []
        for mount in link:
            if can_use(suit, mount, attack, False):
                size = mount.weapon.burst
                if mount.weapon.is_pod:
                    modifier = attack_modifier(suit.rules, attack, False)
                    lead = self._worth.lead(suit, target, mount, modifier)
                    size = self._worth.salvo_size(lead, suit.left(mount))
                weapons.append((mount, size))
        return Fire(suit.number, target.number, weapons)

    def _threatened(self, battle: SuitBattle, suit: Suit) -> bool:
        """Whether it has a defence, and an enemy that is yet to act has missiles in range."""
        if not (suit.smoke or suit.is_armed(True) or best_guns(suit)):
            return False
        sheltered = len(battle.shelter_of(suit)) > 0
        for enemy in battle.suits:
            if enemy.team != suit.team and not enemy.out and enemy.actions:
                attack = battle.aim(enemy, suit)
                for link in enemy.design.pod_links:
                    if self._link_worth(enemy, suit, link, attack, sheltered) >= _POOR_SHOT:
                        return True
        return False

    def _tabulate(self, battle: SuitBattle, table: vec[i64], suit: Suit, target: Suit) -> None:
        """Fill in the best attack at each range, for each way of seeing the target."""
        row: i64 = 3
        while table[row + _CLEAR]:  # the last use filled it from range 1, with no gap
            table[row + _CLEAR] = table[row + _COVERED] = table[row + _HIDDEN] = 0
            row += 3
        sheltered = len(battle.shelter_of(target)) > 0
        for link in suit.design.links:
            clear: i64 = 0
            covered: i64 = 0
            furthest = _FURTHEST
            for mount in link:
                if suit.ready(mount) and not (sheltered and mount.weapon.is_pod):
                    clear += self._worth.shot(suit, target, mount, 0)
                    covered += self._worth.shot(suit, target, mount, suit.rules.indirect_modifier)
                    furthest = min(furthest, mount.weapon.range)
            hidden = covered if link[0].weapon.is_pod else i64(0)
            for hexes in range(1, furthest + 1 if clear > 0 else i64(0)):
                table[3 * hexes + _CLEAR] = max(table[3 * hexes + _CLEAR], clear)
                table[3 * hexes + _COVERED] = max(table[3 * hexes + _COVERED], covered)
                table[3 * hexes + _HIDDEN] = max(table[3 * hexes + _HIDDEN], hidden)

    def _ground(self, battle: SuitBattle, start: Hex, allowance: i64) -> _Ground:
        zones = [zone.place for zone in battle.zones if zone.place is not None]
        zones = [place for place in zones if distance(start, place) <= allowance]
        if zones:
            return _Ground(reach(self.survey.board, start, allowance, zones))
        key = start.index * 32 + allowance
        ground = self._grounds.get(key)
        if ground is None:
            if len(self._grounds) > _MOST_REMEMBERED:
                self._grounds.clear()
            ground = self._grounds[key] = _Ground(reach(self.survey.board, start, allowance, []))
        return ground

    def _best_path(self, battle: SuitBattle, suit: Suit, enemy: Suit) -> list[Hex]:
        """Return the way to the best hex in reach, and leave its attack's worth in `_promise`."""
        here, there = suit.place, enemy.place
        if here is None or there is None:
            return []
        fire, harm, hexes = self._fire, self._harm, self.survey.board.hexes
        self._tabulate(battle, fire, suit, enemy)
        self._tabulate(battle, harm, enemy, suit)
        field = self._ways.to(there)
        served = field.serves(here, there)
        caution = max(0, _CAUTION - _CAUTION_LOST * battle.turn)
        # With nothing to fire, it only keeps out of harm's way.
        eager: i64 = 1 if suit.is_armed(False) else 0
        caution = caution if eager else _CAUTION
        ground = self._ground(battle, here, suit.move)
        best = here
        most: i64 = -(1 << 40)
        survey, seen, costs, target = self.survey, self._seen, field.costs, there.index
        for at in ground.hexes:
            view = survey.view(at, target, 0, _FURTHEST)
            row = 3 * min(view_distance(view), _FURTHEST + 1)
            worth = fire[row + seen[sight_code(view)]]
            further = costs[at] if served else view_distance(view)
            score = 64 * worth - eager * further * (64 if worth >= _POOR_SHOT else 1024)
            if score <= most:
                continue
            score -= caution * harm[row + seen[return_sight_code(view)]]
            if score > most and (at == here.index or battle.occupant(hexes[at]) is None):
                best, most, self._promise = hexes[at], score, worth
        return path_to(ground.before, best)
