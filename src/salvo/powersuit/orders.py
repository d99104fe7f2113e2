"""The orders of the powersuit game, each with what forbids it and what it does."""

from collections.abc import Sequence
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from salvo.core.battle import Order, both, check_target, log_override, stated_text
from salvo.core.dice import Dice
from salvo.core.errors import IllegalError, InvalidError
from salvo.core.hexes import Hex, distance
from salvo.core.words import count
from salvo.powersuit import events
from salvo.powersuit.attack import announce
from salvo.powersuit.checks import check_attack, check_response
from salvo.powersuit.salvos import Attack, Counter, Gun, Response, Salvo, salvo_from
from salvo.powersuit.state import BattleState, Zone
from salvo.powersuit.suit import Mount


@mypyc_attr(acyclic=True)
class SuitOrder(Order):
    def check(self, battle: BattleState) -> str:
        """As `Battle.check`."""
        raise NotImplementedError

    def carry_out(self, battle: BattleState, dice: Dice) -> None:
        raise NotImplementedError

    def apply(self, battle: BattleState, dice: Dice) -> None:
        log_override(dice, self.check(battle))
        self.carry_out(battle, dice)


def _check_actor(battle: BattleState, unit: i64, actions: i64) -> str:
    battle.refuse_if_busy()
    suit, due = battle.suits[unit], battle.due()
    if suit.out:
        raise IllegalError(f"{suit.name} is out.")
    if not 0 < actions <= suit.actions:
        raise IllegalError(f"{suit.name} has {count(suit.actions, 'action')} left this turn.")
    return "" if due is None or due is suit else f"{suit.name} acts before {due.name} has finished"


@final
@mypyc_attr(acyclic=True)
class Move(SuitOrder):
    """With no map the path is empty, and `through` has the kills of each zone that it entered."""

    def __init__(self, unit: i64, path: list[Hex], through: Sequence[int] = ()) -> None:
        super().__init__(unit)
        self.path = path
        self.through = through

    def check(self, battle: BattleState) -> str:
        override, suit, path = (
            _check_actor(battle, self.unit, 1),
            battle.suits[self.unit],
            self.path,
        )
        if len(path) > suit.move:
            raise IllegalError(f"{suit.name} moves {suit.move} hexes an action, not {len(path)}.")
        place = suit.place
        for step in path:
            if place is None or distance(place, step) != 1 or step.impassable:
                raise IllegalError(f"{suit.name} can't go that way.")
            place = step
        if place is not None and not path:
            raise IllegalError(f"{suit.name} is already there. Choose another hex.")
        other = battle.occupant(place) if place is not None else None
        if other is not None and other is not suit:
            raise IllegalError(f"{other.name} is already there. Choose another hex.")
        return override

    def carry_out(self, battle: BattleState, dice: Dice) -> None:
        suit, board = battle.suits[self.unit], battle.board
        suit.actions -= 1
        dice.next_step(suit.team)
        if dice.log:
            names = [board.name(p) for p in [suit.place, *self.path] if p] if board else []
            start, end = (names[0], names[-1]) if names else ("", "")
            dice.log.add(events.MOVED, unit=suit.name, start=start, end=end, path=names)
        for place in self.path:
            if not suit.out:
                suit.place = place
                for zone in battle.zones:
                    if zone.place is place:
                        battle.enter_zone(dice, suit, zone)
        if self.through:
            for kills in self.through:
                battle.enter_zone(dice, suit, Zone(None, kills))


@final
class Stated:
    """What players say of an attack. On a map, saying any of it overrides the map."""

    def __init__(
        self, range_: int | None, direct: bool, indirect: bool, cover: bool, modifier: int | None
    ) -> None:
        self.range = range_
        self.direct = direct
        self.indirect = indirect
        self.cover = cover
        self.modifier = modifier

    def apply(self, attack: Attack) -> None:
        if self.direct:
            attack.indirect, attack.zone_between = False, None
        attack.distance = self.range or attack.distance
        attack.indirect |= self.indirect
        attack.cover |= self.cover
        attack.extra = self.modifier or 0

    def overrides(self, on_map: bool) -> str:
        said: dict[str, object] = {
            "range": self.range,
            "partial_cover": self.cover,
            "indirect": self.indirect,
        }
        said = {**(said if on_map else {}), "modifier": self.modifier}
        text = stated_text(
            {name: v for name, v in said.items() if v is not None and v is not False}
        )
        return both("the target is in plain sight" if self.direct and on_map else "", text)


@final
@mypyc_attr(acyclic=True)
class Fire(SuitOrder):
    """Linked weapons, each with its missiles or its burst. The list gives the most."""

    def __init__(self, unit: i64, target: i64, weapons: list[tuple[Mount, int]]) -> None:
        super().__init__(unit)
        self.target = target
        self.weapons = weapons
        self.friendly = False
        self.stated: Stated | None = None

    def attack(self, battle: BattleState) -> Attack:
        suit = battle.suits[self.unit]
        attack = battle.aim(suit, battle.suits[self.target])
        salvos: list[Salvo] = [salvo_from(suit, mount, size) for mount, size in self.weapons]
        attack.salvos = salvos
        if self.stated is not None:
            self.stated.apply(attack)
        return attack

    def check_target(self, battle: BattleState) -> str:
        """Check all but the weapons."""
        override = _check_actor(battle, self.unit, 1)
        suit, target, stated = battle.suits[self.unit], battle.suits[self.target], self.stated
        gone, friend = target is suit or target.out, target.team == suit.team
        override = both(override, check_target(suit.name, target.name, gone, friend, self.friendly))
        if battle.board is None and (stated is None or stated.range is None):
            raise InvalidError("With no map, give the range.")
        return both(override, stated.overrides(battle.board is not None)) if stated else override

    def _checked_attack(self, battle: BattleState) -> Attack:
        attack, target = self.attack(battle), battle.suits[self.target]
        check_attack(battle.suits[self.unit], target, attack, battle.shelter_of(target))
        return attack

    def check(self, battle: BattleState) -> str:
        override = self.check_target(battle)
        self._checked_attack(battle)
        return override

    def apply(self, battle: BattleState, dice: Dice) -> None:
        override = self.check_target(battle)
        attack = battle.attack = self._checked_attack(battle)
        log_override(dice, override)
        battle.suits[self.unit].actions -= 1
        announce(dice, battle.rules, attack, battle.board)
        battle.press_attack(dice, attack)

    def at_random(self, dice: Dice) -> "Fire":
        sizes = [(m, int(1 + dice.lot(n)) if m.weapon.is_pod else n) for m, n in self.weapons]
        order = Fire(self.unit, self.target, sizes)
        order.stated = self.stated
        return order


@final
@mypyc_attr(acyclic=True)
class Respond(SuitOrder):
    """The defender's answer to an attack that waits for one.

    The list gives the most counter-missiles, all against the first salvo, and guns that aim
    themselves. Any pod may fire fewer, and any pod or gun may choose its salvo.
    """

    def __init__(self, unit: i64, response: Response, salvos: i64 = 1) -> None:
        super().__init__(unit)
        self.response = response
        self._salvos = salvos

    def check(self, battle: BattleState) -> str:
        attack, suit = battle.attack, battle.suits[self.unit]
        if attack is None or attack.target is not suit:
            raise IllegalError("No question is waiting for a defender.")
        check_response(attack, self.response)
        return ""

    def carry_out(self, battle: BattleState, dice: Dice) -> None:
        assert battle.attack is not None
        battle.answer(dice, battle.attack, self.response)

    def at_random(self, dice: Dice) -> "Respond":
        counters = [
            Counter(dice.lot(self._salvos), 1 + dice.lot(c.missiles), c.wa, c.range, c.mount)
            for c in self.response.counters
        ]
        guns = [Gun(g.bonus, g.burst, dice.lot(self._salvos), g.mount) for g in self.response.guns]
        return Respond(self.unit, Response(self.response.smoke, counters, guns))


@final
@mypyc_attr(acyclic=True)
class Reserve(SuitOrder):
    """P9: reserved actions serve only the unit's own missile defence."""

    def __init__(self, unit: i64, actions: i64) -> None:
        super().__init__(unit)
        self.actions = actions

    def check(self, battle: BattleState) -> str:
        return _check_actor(battle, self.unit, self.actions)

    def carry_out(self, battle: BattleState, dice: Dice) -> None:
        suit = battle.suits[self.unit]
        suit.actions -= self.actions
        suit.reserved += self.actions
        if dice.log:
            dice.log.add(events.RESERVED, unit=suit.name, actions=self.actions)


@final
@mypyc_attr(acyclic=True)
class Pass(SuitOrder):
    """A unit gives up the actions that it has left."""

    def check(self, battle: BattleState) -> str:
        return _check_actor(battle, self.unit, 1)

    def carry_out(self, battle: BattleState, dice: Dice) -> None:
        suit = battle.suits[self.unit]
        if dice.log:
            dice.log.add(events.PASSED, unit=suit.name, actions=suit.actions)
        suit.actions = 0


@final
@mypyc_attr(acyclic=True)
class EndTurn(SuitOrder):
    def check(self, battle: BattleState) -> str:
        battle.refuse_if_busy()
        due = battle.due()
        if due is not None:
            raise IllegalError(f"{due.name} has yet to act.")
        return ""

    def carry_out(self, battle: BattleState, dice: Dice) -> None:
        battle.end_turn(dice)


END_TURN: Final = EndTurn()
