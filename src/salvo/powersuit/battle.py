"""A battle of the powersuit game: its turn, its moves and attacks, and its Detonation Zones."""

from typing import final

from mypy_extensions import i64

from salvo.core.board import Board
from salvo.core.contest import Contest
from salvo.core.deployment import Deployment
from salvo.core.dice import Dice
from salvo.core.errors import IllegalError
from salvo.core.hexes import Hex, distance
from salvo.core.lines import along, crosses
from salvo.core.log import Log
from salvo.core.words import count, signed
from salvo.powersuit import events
from salvo.powersuit.actions import renew_actions, spend_actions
from salvo.powersuit.attack import Defender, land_hits, report_zone, roll_attack, roll_bursts
from salvo.powersuit.damage import strike
from salvo.powersuit.rules import INITIATIVE, PowersuitRules
from salvo.powersuit.salvos import (
    NO_RESPONSE,
    Attack,
    Counter,
    Salvo,
    refuse_out_of_range,
    refuse_sheltered,
    shelter,
    zone_distance,
    zone_kills,
)
from salvo.powersuit.suit import Kind, Suit


@final
class Zone:
    """With no map, `place` is None and the players mark where it is."""

    def __init__(self, place: Hex | None, kills: i64) -> None:
        self.place = place
        self.kills = kills


@final
class Battle(Contest):
    def __init__(
        self, rules: PowersuitRules, board: Board | None, sides: list[str], last_turn: i64
    ) -> None:
        super().__init__(board, sides, last_turn)
        self.rules = rules
        self.suits: list[Suit] = []
        self.order: list[Suit] = []
        self.zones: list[Zone] = []
        self.forcefields: list[Hex] = []

    def add(self, suit: Suit, team: i64) -> None:
        suit.team, suit.number = team, len(self.suits)
        self.suits.append(suit)
        self.order.append(suit)

    def restart(self) -> None:
        super().restart()
        self.zones.clear()
        for suit in self.suits:
            suit.repair()

    def deploy(self, dice: Dice, deployment: Deployment, swapped: bool) -> None:
        places = deployment.places(dice, swapped)
        for suit in self.suits:
            suit.place = places[suit.number]

    def sides_fighting(self) -> i64:
        fighting: i64 = 0
        for suit in self.suits:
            if not suit.out:
                fighting |= 1 << suit.team
        return fighting

    def occupant(self, place: Hex) -> Suit | None:
        for suit in self.suits:
            if suit.place is place and not suit.out:
                return suit
        return None

    def begin_turn(self, dice: Dice) -> None:
        if not self.next_turn(dice):
            return
        self.order.clear()
        for suit in self.suits:
            if suit.out:
                continue
            suit.rolled = dice.roll(INITIATIVE, self.rules.die) + suit.initiative
            if dice.log:
                bonus = signed(suit.initiative)
                dice.log.add(
                    events.INITIATIVE_ROLLED, unit=suit.name, bonus=bonus, total=suit.rolled
                )
            self._take_place(dice, suit)
        if dice.log:
            dice.log.add(events.ORDER_SETTLED, order=", ".join([s.name for s in self.order]))
        for suit in self.order:
            renew_actions(dice, suit)

    def _take_place(self, dice: Dice, suit: Suit) -> None:
        """The highest total goes first, and lots are drawn among those that tie."""
        ahead: i64 = 0
        level: i64 = 0
        for other in self.order:
            ahead += 1 if other.rolled > suit.rolled else 0
            level += 1 if other.rolled == suit.rolled else 0
        self.order.insert(ahead + (dice.lot(level + 1) if level else i64(0)), suit)

    def due(self) -> Suit | None:
        """Return the unit whose move it is, or None when all have had theirs."""
        if not self.over:
            for suit in self.order:
                if suit.actions and not suit.out:
                    return suit
        return None

    def end_turn(self, dice: Dice) -> None:
        if dice.log:
            for suit in self.order:
                if suit.reserved and not suit.out:
                    lost = count(suit.reserved, "action")
                    dice.log.add(events.RESERVE_LOST, unit=suit.name, actions=lost)
            if self.zones:
                dice.log.add(events.ZONES_FADED)
        self.zones.clear()
        armed = False
        for suit in self.order:
            armed = armed or (not suit.out and suit.is_armed(False))
            if not suit.dry_since and suit.pod_links and not suit.is_armed(True):
                suit.dry_since = self.turn
        if not armed:
            self.draw(dice, "no unit has a weapon left")
        self.begin_turn(dice)

    def move(self, dice: Dice, suit: Suit, path: list[Hex]) -> None:
        """Spend an action to enter these hexes in turn. With no map there are none."""
        board = self.board
        if len(path) > suit.move:
            raise IllegalError(f"{suit.name} moves {suit.move} hexes an action, not {len(path)}.")
        other = self.occupant(path[-1]) if path else None
        if other is not None and other is not suit:
            raise IllegalError(f"{other.name} is already there. Choose another hex.")
        spend_actions(suit)
        dice.next_flight()
        if dice.log:
            names = [board.name(p) for p in [suit.place, *path] if p] if board else []
            how = f" from {names[0]} to {names[-1]}" if names else ""
            dice.log.add(events.MOVED, unit=suit.name, how=how, path=names)
        for place in path:
            suit.place = place
            for zone in self.zones:
                if zone.place is place and not suit.out:
                    self.enter_zone(dice, suit, zone)
            if suit.out:
                return

    def enter_zone(self, dice: Dice, suit: Suit, zone: Zone) -> None:
        """P19: the zone's damage lands on a random location, with no roll to hit."""
        if dice.log:
            where = f" in {self.board.name(zone.place)}" if self.board and zone.place else ""
            dice.log.add(events.ENTERED_ZONE, kills=zone.kills, where=where)
        if suit.kind is Kind.ON_FOOT:
            if dice.log:
                dice.log.add(events.IMMUNE)
            return
        dice.next_flight()
        strike(dice, self.rules, suit, zone.kills, "The zone")
        self.judge(dice)

    def zone_between(self, here: Hex, there: Hex) -> Hex | None:
        for zone in self.zones:
            if zone.place and self.board and crosses(self.board, here, there, zone.place):
                return zone.place
        return None

    def shelter_of(self, suit: Suit) -> str:
        place = suit.place
        if place is None:
            return shelter(suit, False, False)
        shielded = len(self.forcefields) > 0 and place in self.forcefields
        return shelter(suit, place.building > 0, shielded)

    def aim(self, attacker: Suit, target: Suit, salvos: list[Salvo]) -> Attack:
        """Return an attack, with the range and sight that the map gives it."""
        attack = Attack(salvos, target.evasion, attacker, target)
        attack.costs_actions = True
        here, there = attacker.place, target.place
        if self.survey is not None and here is not None and there is not None:
            attack.distance = distance(here, there)
            sight = self.survey.sight(here, there, True, True)
            # P20: gravitic pipes see through zones, though not through the ground.
            zone = self.zone_between(here, there)
            attack.zone_between = self.survey.board.name(zone) if zone else ""
            attack.indirect = sight.blocked or (zone is not None and not attacker.gravitic_pipes)
            attack.cover = sight.cover or there.building > 0
        return attack

    def check(self, attack: Attack) -> None:
        """Refuse an attack that can't be made: missiles need a way in, and guns need sight."""
        attacker, target = attack.attacker, attack.target
        assert attacker is not None
        assert target is not None
        if attack.is_missiles:
            refuse_sheltered(target.name, self.shelter_of(target))
        elif attack.indirect:
            raise IllegalError(f"{attacker.name} can't see {target.name}, and guns need sight.")
        for salvo in attack.salvos:
            if salvo.mount is not None:
                refuse_out_of_range(salvo.mount.weapon, attack.distance)

    def fire(self, dice: Dice, attack: Attack, defender: Defender) -> None:
        attacker, target = attack.attacker, attack.target
        assert attacker is not None
        assert target is not None
        self.check(attack)
        spend_actions(attacker)
        response = NO_RESPONSE
        if attack.is_missiles:
            response = roll_attack(dice, self.rules, attack, defender)
        else:
            roll_bursts(dice, self.rules, attack)
        land_hits(dice, self.rules, attack)
        if response.counters:
            self._leave_zone(dice.log, attack, response.counters, attacker.place, target.place)
        self.judge(dice)

    def _leave_zone(
        self,
        log: Log | None,
        attack: Attack,
        counters: list[Counter],
        here: Hex | None,
        there: Hex | None,
    ) -> None:
        kills, board = zone_kills(self.rules, counters), self.board
        place: Hex | None = None
        if kills and board is not None and here is not None and there is not None:
            place = along(board, there, here, zone_distance(counters, attack.distance))
        if kills:
            self.zones.append(Zone(place, kills))
        if log:
            name = board.name(place) if board and place else ""
            report_zone(log, self.rules, counters, attack.distance, name)
