"""The commands of a BattleTech game."""

from collections.abc import Sequence

from salvo.battletech import events, rolls
from salvo.battletech.fire.announcing import describe, target_name
from salvo.battletech.fire.physical import Style, limbs_for
from salvo.battletech.fire.situation import Situation
from salvo.battletech.locations import Gait
from salvo.battletech.turn import orders
from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.turn.state import Phase
from salvo.battletech.unit.mech import Mech
from salvo.bots.battletech import turns
from salvo.core.battle import OVERRIDDEN, Order
from salvo.core.dice import Die
from salvo.core.errors import IllegalError
from salvo.core.hexes import COMPASS, Hex
from salvo.core.table import EVERY_SIDE, TableDice
from salvo.core.words import Json, find
from salvo.formats import muster
from salvo.formats.scenario import Entrant, Finder, Scenario
from salvo.referee import commands, format_1
from salvo.referee.base import Handlers, Preview, Referee
from salvo.referee.battletech import overrides, saving
from salvo.referee.battletech.commanding import command_for
from salvo.referee.battletech.fire import FireCommand
from salvo.referee.battletech.moves import move_order
from salvo.referee.values import parse_facing
from salvo.reports.battletech.facts import status
from salvo.reports.battletech.sheet import MechSheet
from salvo.reports.sight import explain_sight

_PHASES = list(Phase)
_STYLES = {style.value: style for style in Style}


class MechReferee(Referee[Mech]):
    battle: MechBattle

    def __init__(self, scenario: Scenario, finder: Finder) -> None:
        super().__init__(scenario, finder)
        self.battle = muster.mech_battle(scenario)
        self.units = self.battle.mechs

    def purposes(self) -> dict[str, list[Die]]:
        return rolls.purposes(self.battle.rules, in_game=True)

    def handlers(self) -> Handlers:
        battle, unit = self.battle, self.unit
        return {
            commands.Move: self._move,
            commands.Stand: self._stand,
            commands.Fire: lambda dice, command: self._fire(dice, command).carry_out(dice),
            commands.Strike: self._strike,
            commands.Unjam: self._unjam,
            commands.Next: self._next,
            commands.Resolve: lambda dice, _: battle.apply(orders.RESOLVE, dice),
            commands.Pass: self._pass,
            commands.SwitchAms: self._switch_ams,
            commands.EndTurn: lambda dice, _: turns.finish_turn(dice, battle, self.bots),
            commands.Damage: lambda dice, c: overrides.damage(dice, unit(c.unit), c),
            commands.Heat: lambda dice, c: overrides.heat(dice, unit(c.unit), c),
        }

    def command_for(self, order: Order) -> commands.Command:
        return command_for(self.battle, order)

    def let_bots_act(self, dice: TableDice) -> None:
        battle = self.battle
        if not battle.over:
            turns.let_bots_act(dice, battle, self.bots)
        if not battle.over and battle.phase is Phase.MOVEMENT and battle.due() is None:
            battle.apply(orders.END_PHASE, dice)
            self.let_bots_act(dice)

    def apply(
        self, dice: TableDice, command: commands.Command, answers: list[commands.Command]
    ) -> None:
        phase = self.battle.phase
        try:
            super().apply(dice, command, answers)
        except IllegalError as error:
            # The players haven't seen the fall, or the bot's move, that is behind this refusal.
            unseen = [e for e in dice.record.events if e.kind not in (events.SKIPPED, OVERRIDDEN)]
            if unseen and self.battle.phase is not phase and not self.battle.over:
                raise IllegalError(
                    f"{error} That is once the {phase.value} phase has ended: use next to see how."
                ) from None
            raise

    def reopen(self, dice: TableDice) -> None:
        if self.battle.heat_settled:
            self.battle.begin_turn(dice)

    def _finish_phase(self, dice: TableDice) -> None:
        idle = [m.name for m in self.units if m.able and not (m.acted or self.bot_sides[m.team])]
        if idle and self.battle.phase is Phase.MOVEMENT:
            dice.record.add(events.SKIPPED, units=idle)
        turns.finish_phase(dice, self.battle, self.bots)

    def _acting(self, dice: TableDice, name: str, phase: Phase) -> Mech:
        """Return a mech that can act in a phase, skipping ahead to that phase if need be."""
        battle, mech = self.battle, self.unit(name)
        if _PHASES.index(phase) < _PHASES.index(battle.phase):
            raise IllegalError(
                f"This turn's {phase.value} phase is over. End the turn, undo, or set the phase."
            )
        if battle.phase is not phase and dice.own not in (0, EVERY_SIDE):
            # Dice thrown on the way would be lost if the command were then refused.
            raise IllegalError(
                f"End the {battle.phase.value} phase with next first. Salvo doesn't skip ahead "
                "when a side throws its own dice."
            )
        while battle.phase is not phase and mech.able and not battle.over:
            self._finish_phase(dice)
        if battle.over:
            raise IllegalError(
                f"The game ends before the {phase.value} phase. Use next to see how."
            )
        return battle.acting(mech.number, phase)

    def _move(self, dice: TableDice, command: commands.Move) -> None:
        mech = self._acting(dice, command.unit, Phase.MOVEMENT)
        self.battle.apply(move_order(self, self.battle, mech, command), dice)

    def _stand(self, dice: TableDice, command: commands.Stand) -> None:
        mech = self._acting(dice, command.unit, Phase.MOVEMENT)
        facing = mech.facing if command.facing is None else parse_facing(command.facing)
        self.battle.apply(orders.Stand(mech.number, facing), dice)

    def _fire(self, dice: TableDice, command: commands.Fire) -> FireCommand:
        return FireCommand(self, self.battle, self._acting(dice, command.unit, Phase.FIRE), command)

    def preview(self, dice: TableDice, command: commands.Fire) -> Preview:
        return self._fire(dice, command).preview(dice)

    def _strike(self, dice: TableDice, command: commands.Strike) -> None:
        """Unless a limb is named, a punch uses every able arm, and another blow the best limb."""
        mech = self._acting(dice, command.unit, Phase.PHYSICAL)
        style = find(command.style, _STYLES, "physical attack")
        limbs = dict(zip(("left", "right"), limbs_for(mech, style), strict=True))
        chosen = [find(command.limb, limbs, "limb")] if command.limb else list(limbs.values())
        order = orders.Strike(mech.number, self.unit(command.target).number, style, chosen)
        order.stated = Situation(
            side=command.side, to_hit=command.to_hit, modifier=command.modifier
        )
        order.friendly = command.friendly
        blows = [blow for blow in order.blows(self.battle) if not blow.obstacle]
        if blows:
            blows = blows if style is Style.PUNCH else [min(blows, key=lambda blow: blow.needed)]
            order.limbs = [blow.limb.layout.location for blow in blows]
        self.battle.apply(order, dice)

    def _pass(self, dice: TableDice, command: commands.Pass) -> None:
        mech = self.unit(command.unit)
        self.battle.apply(orders.Pass(mech.number), dice)
        dice.record.add(events.PASSED, unit=mech.name, phase=self.battle.phase.value)

    def _switch_ams(self, dice: TableDice, command: commands.SwitchAms) -> None:
        self.battle.apply(orders.SwitchAms(self.unit(command.unit).number, command.on), dice)

    def _unjam(self, dice: TableDice, command: commands.Unjam) -> None:
        self.battle.apply(orders.Unjam(self._acting(dice, command.unit, Phase.FIRE).number), dice)

    def _next(self, dice: TableDice, _: commands.Next) -> None:
        battle, due = self.battle, self.battle.due()
        if due is not None and self.bot_sides[due.team] and not all(self.bot_sides):
            return  # an override left a bot due: it moves now, and people keep their own moves
        self._finish_phase(dice)
        engaged = any(mech.able and battle.is_engaged(mech) for mech in self.units)
        if battle.phase is Phase.PHYSICAL and not battle.over and not engaged:
            turns.finish_phase(dice, battle, self.bots)

    def add_unit(self, entrant: Entrant, team: int) -> Mech:
        mech = muster.build_mech(self.scenario, entrant)
        self.battle.add(mech, team)
        return mech

    def place_unit(self, unit: Mech, place: Hex, facing: int) -> None:
        unit.place, unit.facing = place, facing if facing >= 0 else unit.facing

    def override_unit(self, dice: TableDice, unit: Mech, name: str, value: str) -> str:
        catalogue = muster.catalogue_for(self.scenario, self.entrants[unit.number])
        return overrides.override_mech(self.battle, dice, unit, catalogue, name, value)

    def override_game(self, name: str, value: str) -> str:
        return overrides.override_game(self.battle, name, value)

    def save_battle(self) -> Json:
        return saving.save(self.battle)

    def restore_battle(self, state: Json) -> None:
        state = format_1.mech_state(self.battle, state) if format_1.is_format_1(state) else state
        catalogues = [muster.catalogue_for(self.scenario, entrant) for entrant in self.entrants]
        saving.restore(self.battle, catalogues, state)

    def _minefields(self) -> dict[str, int]:
        return self.battle.minefields().by_name() if self.battle.board else {}

    def describe(self) -> Json:
        battle, due = self.battle, self.battle.due()
        return {
            "phase": battle.phase.value,
            "order": [battle.sides[team] for team in battle.order],
            "due": due and battle.sides[due.team],
            "minefields": self._minefields(),
            "declared": [
                f"{s.aim.attacker.name} at {target_name(s.aim, battle.board)}: {describe(s)}"
                for s in battle.shots
            ],
        }

    def _sheet(self, mech: Mech) -> MechSheet:
        return MechSheet(mech, standard=self.scenario.rule_set == "standard")

    def _has_acted(self, mech: Mech) -> bool:
        return mech.acted or (self.battle.phase is Phase.FIRE and mech.attacked)

    def describe_unit(self, unit: Mech) -> Json:
        return {
            **self._sheet(unit).to_dict(),
            "facing": COMPASS[unit.facing] if unit.place else None,
            "twist": unit.twist,
            "prone": unit.prone,
            "able": unit.able,
            "moved": unit.gait.name.lower(),
            "hexes_moved": unit.hexes_moved,
            "acted": self._has_acted(unit),
        }

    def sheet(self, unit: Mech) -> str:
        return self._sheet(unit).text()

    def whose_go(self) -> str:
        battle, due = self.battle, self.battle.due()
        return f", {battle.phase.value} phase" + (
            f": {battle.sides[due.team]} to move" if due else ""
        )

    def summary(self) -> tuple[Sequence[str], list[Sequence[object]], dict[str, list[str]]]:
        mines = [f"{strength} in {place}" for place, strength in self._minefields().items()]
        return ("Armour", "Heat"), list(map(self._cells, self.units)), {"Minefields": mines}

    def _cells(self, mech: Mech) -> Sequence[object]:
        armour = sum(section.armour + section.rear for section in mech.sections)
        full = sum(layout.armour + layout.rear for layout in mech.design.layouts)
        phase, gained = self.battle.phase, mech.heat_made + mech.heat_taken
        moved = [] if mech.gait is Gait.STILL else [f"{mech.gait.name.lower()} {mech.hexes_moved}"]
        if self._has_acted(mech) and not mech.out and (phase is not Phase.MOVEMENT or not moved):
            moved.append(f"{phase.value} done")
        place = f"{self.hex_name(mech.place)} {COMPASS[mech.facing]}" if mech.place else ""
        heat = f"{mech.heat}+{gained}" if gained else str(mech.heat)
        return place, f"{armour}/{full}", heat, ", ".join(status(mech) + moved)

    def sight(self, unit: Mech, place: Hex, other: Mech | None) -> Json:
        board, prone = self.board("A line of sight"), (unit.prone, bool(other and other.prone))
        ends = self.hex_name(unit.place) or "", board.name(place)
        return explain_sight(board, *ends, prone, (), self.battle.rules.to_hit.partial_cover)
