"""Where a battle of the powersuit game stands: its turn, its waiting attack and its zones."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from salvo.core.battle import Battle
from salvo.core.deployment import Deployment
from salvo.core.dice import Dice
from salvo.core.errors import IllegalError
from salvo.core.hexes import Hex, distance
from salvo.core.lines import along, crosses
from salvo.core.survey import Survey
from salvo.powersuit import events
from salvo.powersuit.actions import can_respond, can_smoke, renew_actions
from salvo.powersuit.attack import answer, report_zone
from salvo.powersuit.checks import shelter
from salvo.powersuit.damage import strike
from salvo.powersuit.rules import INITIATIVE, PowersuitRules
from salvo.powersuit.salvos import NO_RESPONSE, Attack, Response, Stage, zone_distance, zone_kills
from salvo.powersuit.suit import Kind, Suit

# Woods add nothing in this game, so along a hex edge cover is worse than any that can be seen past.
COVER_COUNTS: Final[i64] = 10


@final
class Zone:
    """With no map, `place` is None and the players mark where it is."""

    def __init__(self, place: Hex | None, kills: i64) -> None:
        self.place = place
        self.kills = kills


@mypyc_attr(acyclic=True)
class BattleState(Battle):
    """`attack` is one that waits for its defender to respond."""

    def __init__(
        self,
        rules: PowersuitRules,
        survey: Survey | None,
        sides: list[str],
        last_turn: i64,
        like: "BattleState | None" = None,
    ) -> None:
        super().__init__(survey, sides, last_turn, like)
        self.rules = rules
        suits: list[Suit] = [Suit(s.design, s) for s in like.suits] if like is not None else []
        self.suits: list[Suit] = suits
        self.order: list[int] = like.order[:] if like is not None else []
        self.zones: list[Zone] = like.zones[:] if like is not None else []
        self.forcefields: list[Hex] = like.forcefields[:] if like is not None else []
        self.attack: Attack | None = None
        if like is not None and like.attack is not None:
            self.attack = like.attack.among(suits)

    def add(self, suit: Suit, team: i64) -> None:
        suit.team, suit.number = team, len(self.suits)
        self.suits.append(suit)
        self.order.append(suit.number)

    def begin(self, dice: Dice, deployment: Deployment | None, swapped: bool) -> None:
        if deployment is not None:
            places = deployment.places(dice, swapped)
            for suit in self.suits:
                suit.place = places[suit.number]
        self.begin_turn(dice)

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
            dice.side, dice.missile = suit.team, suit.number + 1
            suit.rolled = dice.roll(INITIATIVE, self.rules.die) + suit.initiative
            if dice.log:
                bonus, total = suit.initiative, suit.rolled
                dice.log.add(events.INITIATIVE_ROLLED, unit=suit.name, bonus=bonus, total=total)
            self._take_place(dice, suit)
        if dice.log:
            dice.log.add(events.ORDER_SETTLED, order=[self.suits[n].name for n in self.order])
        for number in self.order:
            renew_actions(dice, self.suits[number])

    def _take_place(self, dice: Dice, suit: Suit) -> None:
        """The highest total goes first, and lots are drawn among those that tie."""
        ahead: i64 = 0
        level: i64 = 0
        for number in self.order:
            ahead += 1 if self.suits[number].rolled > suit.rolled else 0
            level += 1 if self.suits[number].rolled == suit.rolled else 0
        self.order.insert(ahead + (dice.lot(level + 1) if level else i64(0)), suit.number)

    def due(self) -> Suit | None:
        """Return the unit whose move it is, or None when all have had theirs."""
        if not self.over:
            for number in self.order:
                suit = self.suits[number]
                if suit.actions and not suit.out:
                    return suit
        return None

    def to_act(self) -> Suit | None:
        """Return the unit that is waited for: a defender, or else the one that is due."""
        return self.attack.target if self.attack is not None else self.due()

    def refuse_if_busy(self) -> None:
        self.refuse_if_over()
        if self.attack is not None and self.attack.target is not None:
            name = self.attack.target.name
            raise IllegalError(f"{name} has yet to choose its response. Defend, or undo.")

    def end_turn(self, dice: Dice) -> None:
        armed = False
        for number in self.order:
            suit = self.suits[number]
            if dice.log and suit.reserved and not suit.out:
                dice.log.add(events.RESERVE_LOST, unit=suit.name, actions=suit.reserved)
            armed = armed or (not suit.out and suit.is_armed(False))
            if not suit.dry_since and suit.design.pod_links and not suit.is_armed(True):
                suit.dry_since = self.turn
        if dice.log and self.zones:
            dice.log.add(events.ZONES_FADED)
        self.zones.clear()
        if not armed:
            self.draw(dice, "no unit has a weapon left")
        self.begin_turn(dice)

    def enter_zone(self, dice: Dice, suit: Suit, zone: Zone) -> None:
        """P19: the zone's damage lands on a random location, with no roll to hit."""
        if suit.out:
            return
        if dice.log:
            where = self.board.name(zone.place) if self.board and zone.place else None
            dice.log.add(events.ENTERED_ZONE, kills=zone.kills, where=where)
        if suit.design.kind is Kind.ON_FOOT:
            if dice.log:
                dice.log.add(events.IMMUNE)
            return
        dice.next_step(suit.team)
        strike(dice, self.rules, suit, zone.kills, "zone")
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

    def aim(self, attacker: Suit, target: Suit) -> Attack:
        """Return an attack with no salvos yet, at the range and sight that the map gives it."""
        attack = Attack([], target.evasion, attacker, target)
        attack.costs_actions = True
        here, there = attacker.place, target.place
        if self.survey is not None and here is not None and there is not None:
            attack.distance = distance(here, there)
            sight = self.survey.sight(here, there, True, True)
            # P20: gravitic pipes see through zones, though not through the ground.
            zone = attack.zone_between = self.zone_between(here, there)
            attack.indirect = sight.blocked or (zone is not None and not attacker.gravitic_pipes)
            attack.cover = sight.cover or there.building > 0
        return attack

    def press_attack(self, dice: Dice, attack: Attack) -> None:
        """Play on, unless the defender has a choice to make."""
        if not _has_a_choice(attack):
            self.answer(dice, attack, NO_RESPONSE)

    def answer(self, dice: Dice, attack: Attack, response: Response) -> None:
        answer(dice, self.rules, attack, response)
        if attack.stage is not Stage.LANDED:
            self.press_attack(dice, attack)
            return
        self.attack = None
        if response.counters:
            self._leave_zone(dice, attack)
        self.judge(dice)

    def _leave_zone(self, dice: Dice, attack: Attack) -> None:
        counters, board = attack.response.counters, self.board
        kills = zone_kills(self.rules, counters)
        here = attack.attacker.place if attack.attacker else None
        there = attack.target.place if attack.target else None
        place: Hex | None = None
        if kills and board is not None and here is not None and there is not None:
            place = along(board, there, here, zone_distance(counters, attack.distance))
        if kills:
            self.zones.append(Zone(place, kills))
        if dice.log:
            report_zone(dice.log, self.rules, attack, board.name(place) if board and place else "")


def _has_a_choice(attack: Attack) -> bool:
    suit = attack.target
    if suit is None or not attack.is_missiles or not can_respond(suit, False):
        return False
    if attack.stage is Stage.DECLARED:
        return can_smoke(suit) or suit.is_armed(True)
    for mount in suit.design.mounts:
        if mount.weapon.antimissile and suit.ready(mount):
            return True
    return False
