"""The commands of a powersuit game."""

from collections.abc import Sequence
from functools import partial

from salvo.bots.powersuit import turns
from salvo.core.asking import QuestionError
from salvo.core.battle import Order
from salvo.core.dice import Die
from salvo.core.errors import IllegalError, InvalidError
from salvo.core.hexes import Hex
from salvo.core.table import TableDice
from salvo.core.words import Json, listing, within
from salvo.formats import muster
from salvo.formats.scenario import Entrant, Finder, Scenario
from salvo.game.snapshot import Restorer, save_fields
from salvo.powersuit import orders
from salvo.powersuit.battle import SuitBattle
from salvo.powersuit.routes import path_to, reach
from salvo.powersuit.state import COVER_COUNTS, Zone
from salvo.powersuit.suit import Suit
from salvo.referee import commands, format_1
from salvo.referee.base import Handlers, Preview, Referee, refuse_direct_and_indirect
from salvo.referee.powersuit import defending, overrides
from salvo.referee.powersuit.weapon_choice import choose_weapons
from salvo.referee.values import MOST_VALUE
from salvo.reports.powersuit.advice import response_command
from salvo.reports.powersuit.sheet import SuitSheet
from salvo.reports.sight import explain_sight

_CIRCUMSTANCES = ("range", "direct", "indirect", "partial_cover", "modifier", "friendly")
# What the scenario gives again, and what is saved apart. A waiting attack is made again.
_BATTLE = ("survey", "board", "sides", "rules", "suits", "zones", "attack")


class SuitReferee(Referee[Suit]):
    battle: SuitBattle

    def __init__(self, scenario: Scenario, finder: Finder) -> None:
        super().__init__(scenario, finder)
        self.battle = muster.suit_battle(scenario)
        self.units = self.battle.suits

    def purposes(self) -> dict[str, list[Die]]:
        return self.battle.rules.purposes(in_game=True)

    def handlers(self) -> Handlers:
        battle, unit = self.battle, self.unit
        return {
            commands.Move: lambda dice, command: self._give(dice, self._move(command)),
            commands.Fire: lambda dice, command: self._give(dice, self._fire(command)),
            commands.Reserve: lambda dice, command: self._give(dice, self._reserve(command)),
            commands.Pass: lambda dice, c: self._give(dice, orders.Pass(unit(c.unit).number)),
            commands.Next: self._next,
            commands.EndTurn: self._end_turn,
            commands.Damage: lambda dice, c: overrides.damage(battle, dice, unit(c.unit), c),
        }

    def _give(self, dice: TableDice, order: Order) -> None:
        self.battle.apply(order, dice)
        self._see_attack_through(dice)

    def _see_attack_through(self, dice: TableDice) -> None:
        """Give a waiting attack its defender's responses, or stop to ask people for one."""
        battle = self.battle
        while (attack := battle.attack) and (suit := attack.target):
            if bot := self.bots[suit.team]:
                bot.act(battle, suit.number, dice)
            elif self.answers:
                battle.apply(defending.order(suit, attack, self.answers.pop(0)), dice)
            else:
                raise QuestionError(partial(defending.question, battle, suit, attack))

    def let_bots_act(self, dice: TableDice) -> None:
        turns.let_bots_act(dice, self.battle, self.bots)
        while self.battle.attack:
            self._see_attack_through(dice)
            turns.let_bots_act(dice, self.battle, self.bots)

    def _finish_move(self, dice: TableDice, suit: Suit) -> None:
        while self.battle.due() is suit:
            if bot := self.bots[suit.team]:
                bot.act(self.battle, suit.number, dice)
                self._see_attack_through(dice)
            else:
                self.battle.apply(orders.Pass(suit.number), dice)

    def _next(self, dice: TableDice, _: commands.Next) -> None:
        if due := self.battle.due():
            self._finish_move(dice, due)
        else:
            self.battle.apply(orders.END_TURN, dice)

    def _end_turn(self, dice: TableDice, _: commands.EndTurn) -> None:
        while due := self.battle.due():
            self._finish_move(dice, due)
        if not self.battle.over:
            self.battle.apply(orders.END_TURN, dice)

    def _move(self, command: commands.Move) -> orders.Move:
        suit = self.unit(command.unit)
        if suit.place is None:
            command.only("unit", "hexes", "through", where="without a map")
            within(command.hexes or 0, 0, suit.move, f"A move of {suit.name}")
            zones = [within(kills, 1, MOST_VALUE, "A zone's kills") for kills in command.through]
            return orders.Move(suit.number, [], zones)
        command.only("unit", "to", "via", where="for a powersuit on a map")
        if command.to is None:
            raise InvalidError(f"Say which hex {suit.name} moves to.")
        stops = [self.board("A move").find(name) for name in (*command.via, command.to)]
        if all(stop is suit.place for stop in stops):
            raise IllegalError(f"{suit.name} is already in {command.to}. Choose another hex.")
        safe = self._route(suit, suit.place, stops, careful=True)
        path = safe or self._route(suit, suit.place, stops, careful=False)
        if not path:
            there = listing([*command.via, command.to])
            raise IllegalError(f"{suit.name} can't move to {there} with its {suit.move} hexes.")
        return orders.Move(suit.number, path)

    def _route(self, suit: Suit, start: Hex, stops: list[Hex], careful: bool) -> list[Hex]:
        """Return the shortest path through these hexes, or none. If `careful`, it avoids zones."""
        path: list[Hex] = []
        for stop in stops:
            zones = [
                z.place for z in self.battle.zones if careful and z.place and z.place is not stop
            ]
            before = reach(self.board("A move"), start, suit.move - len(path), zones)
            if stop not in before:
                return []
            path += path_to(before, stop)
            start = stop
        return path

    def _fire(self, command: commands.Fire) -> orders.Fire:
        command.only("unit", "target", "weapons", *_CIRCUMSTANCES, where="in the powersuit game")
        refuse_direct_and_indirect(command)
        suit = self.unit(command.unit)
        order = orders.Fire(suit.number, self.unit(command.target).number, [])
        order.friendly = command.friendly
        order.stated = orders.Stated(
            None if command.range is None else within(command.range, 1, MOST_VALUE, "The range"),
            command.direct,
            command.indirect,
            command.partial_cover,
            command.modifier and within(command.modifier, -100, 100, "The modifier"),
        )
        order.check_target(self.battle)
        order.weapons = choose_weapons(suit, command.weapons, order.attack(self.battle).distance)
        return order

    def _reserve(self, command: commands.Reserve) -> orders.Reserve:
        actions = within(command.actions, 1, MOST_VALUE, "The actions reserved")
        return orders.Reserve(self.unit(command.unit).number, actions)

    def preview(self, dice: TableDice, command: commands.Fire) -> Preview:
        return defending.preview(self.battle, self._fire(command))

    def command_for(self, order: Order) -> commands.Command:
        unit, attack = str(order.unit + 1), self.battle.attack
        match order:
            case orders.Move():
                return commands.Move(unit, self.hex_name(order.path[-1]) if order.path else None)
            case orders.Fire():
                names = [f"{m.number}:{n if m.weapon.is_pod else ''}" for m, n in order.weapons]
                distance = order.stated and order.stated.range
                return commands.Fire(unit, str(order.target + 1), names, range=distance)
            case orders.Respond() if attack:
                return commands.Defend(**response_command(order.response, len(attack.salvos)))
            case orders.Reserve():
                return commands.Reserve(unit, order.actions)
        return commands.EndTurn() if order is orders.END_TURN else commands.Pass(unit)

    def add_unit(self, entrant: Entrant, team: int) -> Suit:
        suit = muster.build_suit(self.scenario, entrant)
        self.battle.add(suit, team)
        return suit

    def override_unit(self, dice: TableDice, unit: Suit, name: str, value: str) -> str:
        return overrides.override_suit(self.battle, unit, name, value)

    def override_game(self, name: str, value: str) -> str:
        return overrides.override_game(self.battle, name, value)

    def save_battle(self) -> Json:
        return {
            "fields": save_fields(self.battle, but=_BATTLE),
            "zones": [save_fields(zone) for zone in self.battle.zones],
            "suits": [save_fields(suit, but=("design", "rules")) for suit in self.battle.suits],
        }

    def restore_battle(self, state: Json) -> None:
        battle, restorer = self.battle, Restorer(self.battle.board)
        state = format_1.suit_state(battle, state) if format_1.is_format_1(state) else state
        restorer.restore(battle, state["fields"])
        battle.zones = [Zone(None, 0) for _ in state["zones"]]
        saved = [*state["suits"], *state["zones"]]
        for thing, fields in zip([*battle.suits, *battle.zones], saved, strict=True):
            restorer.restore(thing, fields)

    def describe(self) -> Json:
        battle, due = self.battle, self.battle.due()
        return {
            "phase": "actions",
            "order": [self.units[number].name for number in battle.order],
            "due": due and due.name,
            "zones": [{"hex": self.hex_name(z.place), "kills": z.kills} for z in battle.zones],
            "forcefields": list(map(self.hex_name, battle.forcefields)),
        }

    def describe_unit(self, unit: Suit) -> Json:
        return {
            **SuitSheet(unit).to_dict(),
            **{name: getattr(unit, name) for name in ("actions", "reserved", "borrowed")},
            "shelter": self.battle.shelter_of(unit),
        }

    def sheet(self, unit: Suit) -> str:
        return SuitSheet(unit).text()

    def whose_go(self) -> str:
        due = self.battle.due()
        return f": {due.name} is due" if due else ": all have acted, so end the turn"

    def summary(self) -> tuple[Sequence[str], list[Sequence[object]], dict[str, list[str]]]:
        battle = self.battle
        zones = [
            f"{z.kills}k" + (f" in {self.hex_name(z.place)}" if z.place else "")
            for z in battle.zones
        ]
        notes = {"Detonation Zones": zones, "Forcefields": self.describe()["forcefields"]}
        return ("Kills", "Actions"), list(map(self._cells, self.units)), notes

    def _cells(self, suit: Suit) -> Sequence[object]:
        held = {"reserved": suit.reserved, "borrowed": suit.borrowed}
        states = [f"{n} {how}" for how, n in held.items() if n] + [self.battle.shelter_of(suit)]
        kills = f"{sum(suit.kills)}/{sum(suit.design.kills)}"
        note = "out" if suit.out else ", ".join(filter(None, states))
        return self.hex_name(suit.place) or "", kills, suit.actions, note

    def sight(self, unit: Suit, place: Hex, other: Suit | None) -> Json:
        board = self.board("A line of sight")
        zones = [
            board.name(z.place) for z in self.battle.zones if z.place and not unit.gravitic_pipes
        ]
        ends = self.hex_name(unit.place) or "", board.name(place)
        return explain_sight(board, *ends, (False, False), zones, COVER_COUNTS)
