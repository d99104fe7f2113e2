"""The commands of a powersuit game."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from salvo.core.dice import Die
from salvo.core.errors import IllegalError, InvalidError
from salvo.core.hexes import Hex
from salvo.core.table import TableDice
from salvo.core.words import listing, within
from salvo.formats import muster
from salvo.formats.files import one_file
from salvo.formats.scenario import Entrant, Finder, Scenario
from salvo.game import commands, suit_overrides
from salvo.game.defending import AskedDefender
from salvo.game.play import Handlers, Play
from salvo.game.values import MOST_VALUE
from salvo.powersuit import orders
from salvo.powersuit.actions import give_up_actions, reserve
from salvo.powersuit.attack import Defender
from salvo.powersuit.battle import Battle, Zone
from salvo.powersuit.routes import path_to, reach
from salvo.powersuit.salvos import Attack
from salvo.powersuit.saving import restore_suit, save_suit
from salvo.powersuit.suit import Suit
from salvo.powersuit.tactics import Bot, Dabbler, Tactician
from salvo.referee.suit_sheet import SuitSheet

if TYPE_CHECKING:
    from salvo.game.previews import SalvoPreview

_CIRCUMSTANCES = ("range", "direct", "indirect", "partial_cover", "modifier")


class SuitPlay(Play[Suit]):
    battle: Battle

    def __init__(self, scenario: Scenario, finder: Finder = one_file) -> None:
        super().__init__(scenario, finder)
        self.battle = muster.suit_battle(scenario)
        self.units = self.battle.suits
        self._bots: dict[int, Bot] = {}

    def _bot(self, dice: TableDice, team: int) -> Bot:
        if team not in self._bots:
            random = self.players[team] == "random"
            self._bots[team] = Dabbler(self.battle, dice) if random else Tactician(self.battle)
        return self._bots[team]

    def _defenders(self, dice: TableDice) -> list[Defender]:
        return [
            self._bot(dice, team).defender if bot else self._asked
            for team, bot in enumerate(self.bot_sides)
        ]

    @cached_property
    def _asked(self) -> Defender:
        return AskedDefender(self.battle.rules, list(self.choices))

    def purposes(self) -> dict[str, list[Die]]:
        return self.battle.rules.purposes(in_game=True)

    def begin(self, dice: TableDice, swapped: bool) -> None:
        if self.battle.board:
            self.battle.deploy(dice, muster.deployment(self.scenario, self.battle.board), swapped)
        self.battle.begin_turn(dice)

    def let_bots_act(self, dice: TableDice) -> None:
        """Bots act until people have something to do. With no people, they wait for `end-turn`."""
        while not all(self.bot_sides) and (due := self.battle.due()) and self.bot_sides[due.team]:
            self._finish_move(dice, due)

    def _finish_move(self, dice: TableDice, suit: Suit) -> None:
        if self.bot_sides[suit.team]:
            self._bot(dice, suit.team).act(dice, suit, self._defenders(dice))
        else:
            give_up_actions(dice, suit)

    def handlers(self) -> Handlers:
        return {
            commands.Move: self._move,
            commands.Fire: self._fire,
            commands.Reserve: self._reserve,
            commands.Next: self._next,
            commands.EndTurn: self._end_turn,
            commands.Damage: lambda dice, command: suit_overrides.damage(self, dice, command),
        }

    def _acting(self, dice: TableDice, name: str) -> Suit:
        suit, due = self.unit(name), self.battle.due()
        if due is not None and due is not suit:
            self.log_override(dice, f"{suit.name} acts before {due.name} has finished")
        return suit

    def _move(self, dice: TableDice, command: commands.Move) -> None:
        suit = self._acting(dice, command.unit)
        if suit.place is None:
            command.only("unit", "hexes", "through", where="without a map")
            within(command.hexes or 0, 0, suit.move, f"A move of {suit.name}")
            self.battle.move(dice, suit, [])
            for kills in command.through:
                if not suit.out:
                    zone = Zone(None, within(kills, 1, MOST_VALUE, "A zone's kills"))
                    self.battle.enter_zone(dice, suit, zone)
            return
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
        self.battle.move(dice, suit, path)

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

    def declare(self, dice: TableDice, command: commands.Fire) -> Attack:
        command.only("unit", "target", "weapons", *_CIRCUMSTANCES, where="in the powersuit game")
        suit = self._acting(dice, command.unit)
        target = self.target(command.target, suit)
        attack = self.battle.aim(suit, target, [])
        if command.range is not None:
            attack.distance = within(command.range, 1, MOST_VALUE, "The range")
        elif suit.place is None:
            raise InvalidError("With no map, give the range.")
        if command.direct:
            self.grant_sight(dice, command)
            attack.indirect, attack.zone_between = False, ""
        attack.indirect |= command.indirect
        attack.cover |= command.partial_cover
        attack.extra = within(command.modifier or 0, -100, 100, "The modifier")
        stated = {k: v for k, v in command.stated().items() if suit.place or k == "modifier"}
        self.log_circumstances(dice, stated)
        attack.salvos = orders.choose_weapons(suit, command.weapons, attack.distance)
        self.battle.check(attack)
        return attack

    def _fire(self, dice: TableDice, command: commands.Fire) -> None:
        attack = self.declare(dice, command)
        assert attack.target is not None
        self.battle.fire(dice, attack, self._defenders(dice)[attack.target.team])

    def _reserve(self, dice: TableDice, command: commands.Reserve) -> None:
        actions = within(command.actions, 1, MOST_VALUE, "The actions reserved")
        reserve(dice, self._acting(dice, command.unit), actions)

    def _next(self, dice: TableDice, command: commands.Next) -> None:
        due = self.battle.due()
        if due is None:
            self.battle.end_turn(dice)
        while due is not None and self.battle.due() is due:
            self._finish_move(dice, due)

    def _end_turn(self, dice: TableDice, _: commands.EndTurn) -> None:
        while due := self.battle.due():
            self._finish_move(dice, due)
        if not self.battle.over:
            self.battle.end_turn(dice)

    def add_unit(self, entrant: Entrant, team: int) -> Suit:
        suit = muster.build_suit(self.scenario, entrant)
        self.battle.add(suit, team)
        return suit

    def place_unit(self, unit: Suit, place: Hex, facing: int) -> None:
        unit.place = place

    def override_unit(self, dice: TableDice, unit: Suit, name: str, value: str) -> str:
        return suit_overrides.override_suit(self, unit, name, value)

    def override_game(self, name: str, value: str) -> str:
        return suit_overrides.override_game(self, name, value)

    def _zones(self) -> list[dict[str, Any]]:
        return [
            {"hex": self.hex_name(zone.place), "kills": zone.kills} for zone in self.battle.zones
        ]

    def save_battle(self) -> dict[str, Any]:
        battle = self.battle
        return {
            "order": [suit.number for suit in battle.order],
            "zones": self._zones(),
            "forcefields": list(map(self.hex_name, battle.forcefields)),
            "suits": list(map(save_suit, battle.suits)),
        }

    def restore_battle(self, state: dict[str, Any]) -> None:
        battle = self.battle
        battle.order = [battle.suits[number] for number in state["order"]]
        battle.zones = [Zone(self.hex_at(zone["hex"]), zone["kills"]) for zone in state["zones"]]
        battle.forcefields = [
            self.board("A forcefield").find(name) for name in state["forcefields"]
        ]
        for suit, saved in zip(battle.suits, state["suits"], strict=True):
            restore_suit(suit, saved)

    def preview(self, dice: TableDice, command: commands.Fire) -> SalvoPreview:
        from salvo.game.previews import SalvoPreview

        return SalvoPreview(self.battle.rules, self.declare(dice, command))

    def describe(self) -> dict[str, Any]:
        battle, due = self.battle, self.battle.due()
        return {
            "phase": "actions",
            "order": [suit.name for suit in battle.order],
            "due": due and due.name,
            "zones": self._zones(),
            "forcefields": list(map(self.hex_name, battle.forcefields)),
        }

    def describe_unit(self, unit: Suit) -> dict[str, Any]:
        return {
            **SuitSheet(unit).to_dict(),
            **{name: getattr(unit, name) for name in ("actions", "reserved", "borrowed")},
            "shelter": self.battle.shelter_of(unit),
        }

    def sheet(self, unit: Suit) -> str:
        return SuitSheet(unit).text()

    def reachable(self, unit: Suit) -> list[dict[str, Any]]:
        if unit.place is None or unit.out or not unit.actions:
            return []
        places = reach(self.board("A move"), unit.place, unit.move, [])
        return [
            {"hex": self.hex_name(p), "gaits": {}} for p in places if not self.battle.occupant(p)
        ]
