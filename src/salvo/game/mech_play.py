"""The commands of a BattleTech game."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from salvo.battletech import rolls
from salvo.battletech.aim import Aim
from salvo.battletech.locations import GAITS, Gait
from salvo.battletech.mech import Mech
from salvo.battletech.movement import points_left, trip_mines
from salvo.battletech.physical import Blow, Style, limbs_for, strike
from salvo.battletech.piloting import can_try_to_stand, stand
from salvo.battletech.planning import ANY_FACING, follow, moves, plan
from salvo.battletech.routes import Move as Path
from salvo.battletech.routes import Router
from salvo.battletech.standard_fire import can_unjam, unjam
from salvo.core.contest import OVERRIDDEN, TURN_BEGAN
from salvo.core.dice import Die
from salvo.core.errors import IllegalError, InvalidError
from salvo.core.hexes import COMPASS, Hex, distance
from salvo.core.log import Happening, Place
from salvo.core.table import TableDice
from salvo.core.words import find, listing, within
from salvo.formats import muster
from salvo.formats.files import one_file
from salvo.formats.scenario import Entrant, Finder, Scenario
from salvo.game import commands, mech_fire, mech_overrides, mech_state
from salvo.game.play import Handlers, Play
from salvo.game.values import MOST_VALUE, parse_facing
from salvo.mmcams import events
from salvo.mmcams.battle import Battle, Phase
from salvo.mmcams.tactics import turns
from salvo.mmcams.tactics.bots import Dabbler, Tactician
from salvo.mmcams.targeting import aim_at
from salvo.mmcams.wording import describe, target_name
from salvo.referee.aim_declaring import apply
from salvo.referee.mech_sheet import MechSheet
from salvo.referee.situation import Situation

if TYPE_CHECKING:
    from salvo.game.previews import VolleyPreview

SKIPPED = Happening("skipped", "Not moved this turn: {units}.", place=Place.HEADING)

_PHASES = list(Phase)
_STYLES = {style.value: style for style in Style}


class MechPlay(Play[Mech]):
    battle: Battle

    def __init__(self, scenario: Scenario, finder: Finder = one_file) -> None:
        super().__init__(scenario, finder)
        self.battle = muster.mech_battle(scenario)
        self.units = self.battle.mechs
        self.heat_settled = False  # the game ended in this turn's heat phase, or just after it

    @cached_property
    def _bots(self) -> turns.Bots:
        kinds = [Dabbler if player == "random" else Tactician for player in self.players]
        sides = zip(self.bot_sides, kinds, strict=True)
        return [kind(self.battle) if bot else None for bot, kind in sides]

    def purposes(self) -> dict[str, list[Die]]:
        return rolls.purposes(self.battle.rules.base, in_game=True)

    def begin(self, dice: TableDice, swapped: bool) -> None:
        if self.battle.board:
            self.battle.deploy(dice, muster.deployment(self.scenario, self.battle.board), swapped)
        self.battle.begin_turn(dice)

    def let_bots_act(self, dice: TableDice) -> None:
        """Bots act until people have something to do. With no people, they wait for `end-turn`."""
        battle = self.battle
        if battle.over or all(self.bot_sides):
            return
        turns.let_bots_act(dice, battle, self._bots)
        if battle.phase is Phase.MOVEMENT and battle.due() is None:
            battle.end_phase(dice)
            if not battle.over:
                turns.let_bots_act(dice, battle, self._bots)

    def apply(self, dice: TableDice, command: commands.Command) -> None:
        phase = self.battle.phase
        try:
            super().apply(dice, command)
        except IllegalError as error:
            # The players haven't seen the fall, or the bot's move, that is behind this refusal.
            unseen = [e for e in dice.record.events if e.kind not in (SKIPPED, OVERRIDDEN)]
            if unseen and self.battle.phase is not phase and not self.battle.over:
                raise IllegalError(
                    f"{error} That is once the {phase.value} phase has ended: use next to see how."
                ) from None
            raise
        for event in dice.record.events:
            if event.kind is events.PHASE_BEGAN or event.kind is TURN_BEGAN:
                self.heat_settled = event.kind is events.PHASE_BEGAN

    def reopen(self, dice: TableDice) -> None:
        if self.heat_settled:
            self.battle.begin_turn(dice)

    def _finish_phase(self, dice: TableDice) -> None:
        idle = [m.name for m in self.units if m.able and not (m.acted or self.bot_sides[m.team])]
        if idle and self.battle.phase is Phase.MOVEMENT:
            dice.record.add(SKIPPED, units=listing(idle))
        turns.finish_phase(dice, self.battle, self._bots)

    def handlers(self) -> Handlers:
        return {
            commands.Move: self._move,
            commands.Stand: self._stand,
            commands.Fire: lambda dice, command: mech_fire.fire(self, dice, command),
            commands.Resolve: self._resolve,
            commands.Strike: self._strike,
            commands.SwitchAms: self._switch_ams,
            commands.Unjam: self._unjam,
            commands.Next: self._next,
            commands.EndTurn: lambda dice, _: turns.finish_turn(dice, self.battle, self._bots),
            commands.Damage: lambda dice, command: mech_overrides.damage(self, dice, command),
            commands.Heat: lambda dice, command: mech_overrides.heat(self, dice, command),
        }

    def acting(self, dice: TableDice, name: str, phase: Phase) -> Mech:
        """Return a mech that can act in a phase, skipping ahead to that phase if need be."""
        battle, mech = self.battle, self.unit(name)
        if _PHASES.index(phase) < _PHASES.index(battle.phase):
            raise IllegalError(
                f"This turn's {phase.value} phase is over. End the turn, undo, or set the phase."
            )
        while battle.phase is not phase and mech.able and not battle.over:
            self._finish_phase(dice)
        if battle.over:
            raise IllegalError(
                f"The game ends before the {phase.value} phase. Use next to see how."
            )
        if not mech.able:
            idle = "is shut down" if mech.shut_down else "has no pilot awake"
            why = "is out" if mech.out else idle
            raise IllegalError(f"{mech.name} {why}, so it can't act.")
        return mech

    def _mover(self, dice: TableDice, name: str) -> Mech:
        mech = self.acting(dice, name, Phase.MOVEMENT)
        if mech.acted:
            raise IllegalError(f"{mech.name} has already moved this turn. Undo to change its move.")
        due = self.battle.due()
        if due is not None and due.team != mech.team and not mech.points_spent:
            self.log_override(dice, f"{mech.name} moves before {self.battle.sides[due.team]} does")
        return mech

    def _move(self, dice: TableDice, command: commands.Move) -> None:
        mech = self._mover(dice, command.unit)
        gait = None if command.gait is None else find(command.gait, GAITS, "way of moving")
        if mech.place is None:
            command.only("unit", "gait", "hexes", "through", where="without a map")
            hexes = within(command.hexes or 0, 0, MOST_VALUE, "The hexes moved")
            easiest = Gait.WALK if hexes <= points_left(mech, Gait.WALK) else Gait.RUN
            gait = gait if gait is not None else easiest if hexes else Gait.STILL
            if gait is Gait.STILL and hexes:
                raise InvalidError("A mech that stands still moves no hexes. Walk, run or jump.")
            if gait is Gait.JUMP and not hexes:
                raise InvalidError("Say how many hexes it jumped.")
            if gait is not Gait.STILL and not mech.prone and not points_left(mech, gait):
                raise IllegalError(f"{mech.name} has no MP to {gait.name.lower()} with.")
            path = Path(gait, [], mech.facing, hexes, hexes)
        else:
            command.only("unit", "to", "facing", "gait", "steps", where="for a mech on a map")
            path = self._path(mech, mech.place, command, gait)
        if mech.prone and (path.gait is not Gait.STILL or command.through):
            raise IllegalError(f"{mech.name} is prone, and must stand first.")
        fields = [within(strength, 1, MOST_VALUE, "A minefield") for strength in command.through]
        self.battle.move(dice, mech, path)
        for strength in fields:
            trip_mines(dice, mech, strength, "")
            if mech.prone or not mech.able:
                break

    def _path(self, mech: Mech, start: Hex, command: commands.Move, gait: Gait | None) -> Path:
        board, mines = self.board("A move"), self.battle.mines
        if command.steps is None and command.to is None and command.facing is None:
            if gait not in (None, Gait.STILL):
                raise InvalidError(f"Say where {mech.name} goes: a hex, a facing or its steps.")
            return Path(Gait.STILL, [], mech.facing, 0, 0)
        if mech.prone:
            raise IllegalError(f"{mech.name} is prone, and must stand first.")
        if command.steps is not None:
            command.only("unit", "gait", "steps", where="beside exact steps")
            return follow(board, mech, [*"".join(command.steps.upper().split())], gait)
        end = start if command.to is None else self.free_hex(command.to, mech)
        facing = ANY_FACING if command.facing is None else parse_facing(command.facing)
        if end is start and facing in (ANY_FACING, mech.facing) and gait is not Gait.JUMP:
            return Path(Gait.STILL, [], mech.facing, 0, 0)
        mined = [board.hexes[index] for index in mines.fields] if mines else []
        return plan(Router(board), mech, end, facing, gait, self._enemy_hexes(mech), mined)

    def _enemy_hexes(self, mech: Mech) -> list[Hex]:
        return [m.place for m in self.units if m.place and m.team != mech.team and not m.out]

    def _stand(self, dice: TableDice, command: commands.Stand) -> None:
        mech = self._mover(dice, command.unit)
        stand(dice, mech, mech.facing if command.facing is None else parse_facing(command.facing))
        if not (can_try_to_stand(mech) or points_left(mech, Gait.RUN)):
            self.battle.end_move(dice, mech)

    def _resolve(self, dice: TableDice, _: commands.Resolve) -> None:
        if not self.battle.shots:
            raise IllegalError("No fire is waiting to be rolled.")
        self.battle.roll_shots(dice)

    def _strike(self, dice: TableDice, command: commands.Strike) -> None:
        mech = self.acting(dice, command.unit, Phase.PHYSICAL)
        style = find(command.style, _STYLES, "physical attack")
        if mech.acted:
            raise IllegalError(f"{mech.name} has already made its physical attack this turn.")
        target = self.target(command.target, mech)
        aim = aim_at(self.battle, mech, target, None, None)
        aim.distance = aim.distance or 1
        situation = Situation(side=command.side, to_hit=command.to_hit, modifier=command.modifier)
        apply(situation, aim)
        mech_fire.log_stated(self, dice, situation)
        for blow in self._blows(aim, mech, target, style, command.limb):
            strike(dice, blow)
        mech.acted = True

    def _blows(
        self, aim: Aim, mech: Mech, target: Mech, style: Style, limb: str | None
    ) -> list[Blow]:
        limbs = dict(zip(("left", "right"), limbs_for(mech, style), strict=True))
        chosen = [find(limb, limbs, "limb")] if limb else limbs.values()
        blows = [Blow(aim, mech, target, style, section) for section in chosen]
        possible = [blow for blow in blows if not blow.obstacle]
        if not possible:
            reasons = listing(dict.fromkeys(blow.obstacle for blow in blows))
            raise IllegalError(f"{mech.name} can't {style.value} at {target.name}: {reasons}.")
        return possible if style is Style.PUNCH else [min(possible, key=lambda blow: blow.needed)]

    def _switch_ams(self, dice: TableDice, command: commands.SwitchAms) -> None:
        mech = self.unit(command.unit)
        if not mech.ams:
            raise InvalidError(f"{mech.name} has no AMS.")
        for ams in mech.ams:
            ams.switched_off = not command.on
        mech_state.redeclare(self)
        dice.record.add(events.AMS_SWITCHED, unit=mech.name, state="on" if command.on else "off")

    def _unjam(self, dice: TableDice, command: commands.Unjam) -> None:
        mech = self.acting(dice, command.unit, Phase.FIRE)
        jammed = [mount for mount in mech.mounts if can_unjam(mech, mount) and not mount.fired]
        if not jammed:
            raise IllegalError(
                f"{mech.name} has no jam that it can clear: that takes a rotary autocannon, "
                "and a turn of no fire at no more than a walk."
            )
        for mount in jammed:
            unjam(dice, mech, mount)

    def _next(self, dice: TableDice, _: commands.Next) -> None:
        battle, due = self.battle, self.battle.due()
        if due is not None and self.bot_sides[due.team] and not all(self.bot_sides):
            return  # an override left a bot due: it moves now, and people keep their own moves
        self._finish_phase(dice)
        if battle.phase is Phase.PHYSICAL and not battle.over and not self._anyone_in_reach():
            turns.finish_phase(dice, battle, self._bots)

    def _anyone_in_reach(self) -> bool:
        return any(
            mech.place is None or any(distance(mech.place, e) == 1 for e in self._enemy_hexes(mech))
            for mech in self.units
            if mech.able
        )

    def add_unit(self, entrant: Entrant, team: int) -> Mech:
        mech = muster.build_mech(self.scenario, entrant)
        self.battle.add(mech, team)
        return mech

    def place_unit(self, unit: Mech, place: Hex, facing: int) -> None:
        unit.place, unit.facing = place, facing if facing >= 0 else unit.facing

    def override_unit(self, dice: TableDice, unit: Mech, name: str, value: str) -> str:
        return mech_overrides.override_mech(self, dice, unit, name, value)

    def override_game(self, name: str, value: str) -> str:
        return mech_overrides.override_game(self, name, value)

    def save_battle(self) -> dict[str, Any]:
        return mech_state.save(self)

    def restore_battle(self, state: dict[str, Any]) -> None:
        mech_state.restore(self, state)

    def preview(self, dice: TableDice, command: commands.Fire) -> VolleyPreview:
        from salvo.game.previews import VolleyPreview

        return VolleyPreview(self, dice, command)

    def describe(self) -> dict[str, Any]:
        battle, due = self.battle, self.battle.due()
        return {
            "phase": battle.phase.value,
            "order": [battle.sides[team] for team in battle.order],
            "due": due and battle.sides[due.team],
            "minefields": battle.mines.by_name() if battle.mines else {},
            "declared": [
                f"{s.aim.attacker.name} at {target_name(s.aim, battle.board)}: {describe(s)}"
                for s in battle.shots
                if s.aim.attacker
            ],
        }

    def describe_unit(self, unit: Mech) -> dict[str, Any]:
        return {
            **MechSheet(unit, standard=self.battle.standard).to_dict(),
            "facing": COMPASS[unit.facing] if unit.place else None,
            "twist": unit.twist,
            "prone": unit.prone,
            "able": unit.able,
            "moved": unit.gait.name.lower(),
            "hexes_moved": unit.hexes_moved,
            "acted": unit.acted or (self.battle.phase is Phase.FIRE and unit.attacked),
        }

    def sheet(self, unit: Mech) -> str:
        return MechSheet(unit, standard=self.battle.standard).text()

    def reachable(self, unit: Mech) -> list[dict[str, Any]]:
        """Return, for each hex in reach, the easiest gait to each facing there."""
        if unit.place is None or unit.acted or self.battle.phase is not Phase.MOVEMENT:
            return []
        router = Router(self.board("A move"))
        found: dict[str | None, dict[str, Any]] = {}
        for gait in (Gait.WALK, Gait.RUN, Gait.JUMP):
            for path in moves(router, unit, unit.place, gait, self._enemy_hexes(unit)):
                if self.battle.in_the_way(unit, path.path) is None and points_left(unit, gait):
                    name = self.hex_name(path.path[-1] if path.path else unit.place)
                    entry = found.setdefault(name, {"hex": name, "gaits": {}})
                    entry["gaits"].setdefault(gait.name.lower(), []).append(COMPASS[path.facing])
        return list(found.values())
