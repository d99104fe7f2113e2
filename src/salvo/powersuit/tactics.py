"""Bots for the powersuit game: one that plays to win, and one that makes random legal choices."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from salvo.core.dice import Dice
from salvo.core.errors import IllegalError
from salvo.core.hexes import Hex, distance
from salvo.core.sight import BLOCKED
from salvo.core.survey import Survey, return_sight_code, sight_code, view_distance
from salvo.core.ways import BARRED, Ways
from salvo.powersuit.actions import reserve
from salvo.powersuit.attack import Defender
from salvo.powersuit.battle import Battle
from salvo.powersuit.judgement import Judgement
from salvo.powersuit.responding import CannyDefender, RandomDefender, best_guns
from salvo.powersuit.routes import path_to, reach
from salvo.powersuit.salvos import Attack, Salvo, attack_modifier, burst_from, launch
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


class Bot:
    def __init__(self, battle: Battle, defender: Defender) -> None:
        if battle.survey is None:
            raise IllegalError("A bot needs a map to play on.")
        self.battle = battle
        self.survey: Survey = battle.survey
        self.defender = defender

    def act(self, dice: Dice, suit: Suit, defenders: list[Defender]) -> None:
        """Use at least one of a unit's actions."""
        raise NotImplementedError

    def can_use(self, mount: Mount, attack: Attack, target: Suit) -> bool:
        if not mount.ready or attack.distance > mount.weapon.range:
            return False
        return not self.battle.shelter_of(target) if mount.weapon.is_pod else not attack.indirect


def _step_cost(start: Hex, end: Hex, direction: int) -> int:
    return BARRED if end.impassable else 1


@final
class _Ground:
    """The hexes in reach of one, by index, and the way to each."""

    def __init__(self, before: dict[Hex, Hex]) -> None:
        self.before = before
        self.hexes = vec[i64]([place.index for place in before if not place.building])


@final
class Tactician(Bot):
    def __init__(self, battle: Battle) -> None:
        self._judge = Judgement(battle.rules)
        super().__init__(battle, CannyDefender(self._judge))
        self._ways = Ways(self.survey.board, _step_cost)
        self._grounds: dict[int, _Ground] = {}
        self._fire = vec[i64]([0] * (3 * int(_FURTHEST + 2)))
        self._harm = vec[i64]([0] * (3 * int(_FURTHEST + 2)))
        self._promise: i64 = 0

    def act(self, dice: Dice, suit: Suit, defenders: list[Defender]) -> None:
        best: Attack | None = None
        link: list[Mount] = []
        most: i64 = 0
        enemy: Suit | None = None
        nearest: i64 = 1 << 30
        for target in self.battle.suits:
            if target.team == suit.team or target.out:
                continue
            attack = self.battle.aim(suit, target, [])
            remoteness = attack.distance + (_FURTHEST if self.battle.shelter_of(target) else i64(0))
            if remoteness < nearest:
                enemy, nearest = target, remoteness
            for group in suit.links:
                worth = self._worth(suit, target, group, attack)
                if worth > most:
                    best, link, most = attack, group, worth
        poor = most < _POOR_SHOT
        if poor and suit.actions == 1 and not suit.reserved and self._threatened(suit):
            reserve(dice, suit, 1)
            return
        # A move is weighed when the shot is poor, or a better one could still be taken after it.
        path: list[Hex] = []
        if enemy is not None and (poor or suit.actions > 1):
            path = self._best_path(suit, enemy)
        if path and (best is None or self._promise > 2 * most):
            self.battle.move(dice, suit, path)
        elif best is not None and best.target is not None:
            best.salvos = self._salvos(suit, best.target, link, best)
            self.battle.fire(dice, best, defenders[best.target.team])
        else:
            reserve(dice, suit, suit.actions)

    def _modifier(self, attack: Attack) -> i64:
        return attack_modifier(self.battle.rules, attack, False)

    def _worth(self, suit: Suit, target: Suit, link: list[Mount], attack: Attack) -> i64:
        worth: i64 = 0
        for mount in link:
            if self.can_use(mount, attack, target):
                worth += self._judge.shot(suit, target, mount, self._modifier(attack))
        return worth

    def _salvos(self, suit: Suit, target: Suit, link: list[Mount], attack: Attack) -> list[Salvo]:
        salvos: list[Salvo] = []
        for mount in link:
            if not self.can_use(mount, attack, target):
                continue
            if mount.weapon.is_pod:
                lead = self._judge.lead(suit, target, mount, self._modifier(attack))
                salvos.append(launch(suit, mount, self._judge.salvo_size(lead, mount.left)))
            else:
                salvos.append(burst_from(suit, mount))
        return salvos

    def _threatened(self, suit: Suit) -> bool:
        """Whether it has a defence, and an enemy that is yet to act has missiles in range."""
        if not (suit.smoke or suit.is_armed(True) or best_guns(suit)):
            return False
        for enemy in self.battle.suits:
            if enemy.team != suit.team and not enemy.out and enemy.actions:
                attack = self.battle.aim(enemy, suit, [])
                for link in enemy.pod_links:
                    if self._worth(enemy, suit, link, attack) >= _POOR_SHOT:
                        return True
        return False

    def _tabulate(self, table: vec[i64], suit: Suit, target: Suit) -> None:
        """Fill in the best attack at each range, for each way of seeing the target."""
        for index in range(i64(len(table))):
            table[index] = 0
        sheltered = len(self.battle.shelter_of(target)) > 0
        for link in suit.links:
            clear: i64 = 0
            covered: i64 = 0
            furthest = _FURTHEST
            for mount in link:
                if mount.ready and not (sheltered and mount.weapon.is_pod):
                    clear += self._judge.shot(suit, target, mount, 0)
                    covered += self._judge.shot(suit, target, mount, suit.rules.indirect_modifier)
                    furthest = min(furthest, mount.weapon.range)
            hidden = covered if link[0].weapon.is_pod else i64(0)
            for hexes in range(1, furthest + 1 if clear else i64(0)):
                table[3 * hexes + _CLEAR] = max(table[3 * hexes + _CLEAR], clear)
                table[3 * hexes + _COVERED] = max(table[3 * hexes + _COVERED], covered)
                table[3 * hexes + _HIDDEN] = max(table[3 * hexes + _HIDDEN], hidden)

    def _ground(self, start: Hex, allowance: i64) -> _Ground:
        zones = [zone.place for zone in self.battle.zones if zone.place is not None]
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

    def _best_path(self, suit: Suit, enemy: Suit) -> list[Hex]:
        """Return the way to the best hex in reach, and leave its attack's worth in `_promise`."""
        here, there, battle = suit.place, enemy.place, self.battle
        if here is None or there is None:
            return []
        fire, harm, hexes = self._fire, self._harm, self.survey.board.hexes
        self._tabulate(fire, suit, enemy)
        self._tabulate(harm, enemy, suit)
        field = self._ways.to(there)
        served = field.serves(here, there)
        caution = max(0, _CAUTION - _CAUTION_LOST * battle.turn)
        # With nothing to fire, it only keeps out of harm's way.
        eager: i64 = 1 if suit.is_armed(False) else 0
        caution = caution if eager else _CAUTION
        ground = self._ground(here, suit.move)
        best = here
        most: i64 = -(1 << 40)
        for at in ground.hexes:
            view = self.survey.view(at, there.index, 0, _FURTHEST)
            row = 3 * min(view_distance(view), _FURTHEST + 1)
            worth = fire[row + _seen(sight_code(view))]
            score = 64 * worth - caution * harm[row + _seen(return_sight_code(view))]
            further = field.costs[at] if served else view_distance(view)
            score -= eager * further * (64 if worth >= _POOR_SHOT else 1024)
            if score > most and (at == here.index or battle.occupant(hexes[at]) is None):
                best, most, self._promise = hexes[at], score, worth
        return path_to(ground.before, best)


def _seen(code: i64) -> i64:
    return _HIDDEN if code == BLOCKED else code & 1


@final
class Dabbler(Bot):
    """Picks any legal action and response: the yardstick that a bot has to beat."""

    def __init__(self, battle: Battle, dice: Dice) -> None:
        super().__init__(battle, RandomDefender(dice))

    def act(self, dice: Dice, suit: Suit, defenders: list[Defender]) -> None:
        choice, battle = dice.lot(3), self.battle
        if choice == 0:
            reserve(dice, suit, 1)
            return
        enemies = [other for other in battle.suits if other.team != suit.team and not other.out]
        target = enemies[dice.lot(len(enemies))]
        attack = battle.aim(suit, target, [])
        links = [[m for m in link if self.can_use(m, attack, target)] for link in suit.links]
        links = [link for link in links if link]
        if choice == 1 and links:
            attack.salvos = [
                launch(suit, m, 1 + dice.lot(m.left)) if m.weapon.is_pod else burst_from(suit, m)
                for m in links[dice.lot(len(links))]
            ]
            battle.fire(dice, attack, defenders[target.team])
        elif suit.place is not None:
            before = reach(self.survey.board, suit.place, suit.move, [])
            free = [place for place in before if battle.occupant(place) in (None, suit)]
            battle.move(dice, suit, path_to(before, free[dice.lot(len(free))]))


def finish_turn(dice: Dice, battle: Battle, bots: list[Bot], defenders: list[Defender]) -> None:
    """Play out a turn in which every side is a bot's."""
    suit = battle.due()
    while suit is not None:
        bots[suit.team].act(dice, suit, defenders)
        suit = battle.due()
    if not battle.over:
        battle.end_turn(dice)
