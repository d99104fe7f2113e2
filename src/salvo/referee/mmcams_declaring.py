"""Turns the description of an MMCAMS attack into declared shots."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from salvo.battletech.aim import Aim
from salvo.battletech.loading import find_bins, load_bins
from salvo.battletech.locations import Location
from salvo.battletech.mech import Mech
from salvo.battletech.mines import Minefields, open_ground
from salvo.battletech.parts import Bin, Magazine, Mode, Mount, Part, Role
from salvo.battletech.shots import Shot
from salvo.battletech.weapons import Round, Weapon
from salvo.core.errors import IllegalError, InvalidError, LimitError
from salvo.core.words import count, within
from salvo.formats.rules import default_rules
from salvo.mmcams.orders import (
    MOST_MISSILES,
    Order,
    labelled,
    limit_locks,
    named_mounts,
    order_all,
    order_shot,
    order_shots,
)
from salvo.mmcams.volley import assign_ams
from salvo.referee.aim_declaring import apply

if TYPE_CHECKING:
    from salvo.referee.mmcams_attack import MmcamsAttack


class LinedUp:
    """An attack with mechs of its own and its aim taken, and no weapon chosen yet."""

    def __init__(self, attack: MmcamsAttack) -> None:
        self._attack = attack
        rules = attack.rules or default_rules()
        self.rules = rules.mmcams
        self.standard = attack.standard
        self.notes: list[str] = []
        self.attacker: Mech | None = None
        self.target: Mech | None = None
        if attack.attacker is not None or attack.target is not None:
            from salvo.referee.units import fresh_mech

            if attack.attacker is not None:
                self.attacker = fresh_mech(attack.attacker, rules, attack.standard, attack.load)
            if attack.target is not None:
                self.target = fresh_mech(attack.target, rules, attack.standard)
        self._check_options()
        self._prepare_mechs()
        self.mines: Minefields | None = None
        self.aim = self._aim()
        flights = [attack.flights] if isinstance(attack.flights, str) else attack.flights
        refuse_too_many(len(flights))
        self.orders = [Order(flight) for flight in flights]

    def _check_options(self) -> None:
        attack = self._attack
        if attack.to_hit is None and attack.range is None:
            raise InvalidError("Give the to-hit number, or the range to work it out from.")
        if attack.thunder and self.target is not None:
            raise InvalidError("Thunder rounds attack a hex, so leave out the target.")
        if attack.load and self.attacker is None:
            raise InvalidError("Only an attacker has bins to load. Name one.")
        if attack.target_ammo and self.target is None:
            raise InvalidError("Only a target has bins of its own. Name one.")
        if attack.ams_off and (attack.ams or attack.clan_ams):
            raise InvalidError("The AMS can't be both on and off. Choose one.")

    def _prepare_mechs(self) -> None:
        attack, attacker, target = self._attack, self.attacker, self.target
        for mech, ammo in ((attacker, attack.ammo), (target, attack.target_ammo)):
            if mech is not None:
                mech.begin_turn()
                mech.phase_damage, mech.piloting_rolls, mech.must_fall = 0, [], False
                fill_bins(mech, ammo or {})
        if target is not None and attack.ams_off:
            for ams in target.ams:
                ams.switched_off = True
        if attacker is None:
            return
        if attacker.out:
            raise IllegalError(f"{attacker.name} is destroyed, so it can't fire.")
        if attack.thunder and not any(bin_.kind is Round.THUNDER for bin_ in attacker.bins):
            load_bins(attacker, {"all": "thunder"})
            self.notes.append(f"The LRM bins of {attacker.name} are taken to hold Thunder rounds.")
        if attack.artemis and not any(mount.artemis for mount in attacker.mounts):
            raise InvalidError(f"{attacker.name} has no Artemis, so leave that out.")

    def _aim(self) -> Aim:
        aim = Aim(self.rules.base, self.attacker, self.target)
        if self.target is not None:
            aim.beacon = self.target.has_beacon(0)
            aim.ecm_on_line = aim.ecm_on_target = self.target.condition.ecm
        if self._attack.thunder:
            ground = open_ground(self.rules.base.thunder)
            self.mines = Minefields(ground, self.rules.base.thunder)
            aim.place = ground.centre
        apply(self._attack, aim)
        return aim

    def mounts(self, all_weapons: bool = False) -> list[Mount]:
        """Return a weapon for each flight that was named, or else the attacker's launchers."""
        attacker = self.attacker
        if attacker is None:
            if not self.orders:
                raise InvalidError("Name a launcher to fire, such as LRM-20, or an attacker.")
            return self._bare_mounts(self.orders)
        if self.orders:
            named = [mount for order in self.orders for mount in named_mounts(attacker, order.name)]
            return list(dict.fromkeys(named))
        mounts = [
            m for m in attacker.mounts if m.weapon.missile or (all_weapons and not m.weapon.ams)
        ]
        if not mounts:
            raise IllegalError(
                f"{attacker.name} has no missile launcher. Name the weapons to fire."
            )
        self.aim.bearing = 0
        return mounts

    def _bare_mounts(self, orders: list[Order]) -> list[Mount]:
        """With no attacker, each launcher has whatever rounds the attack calls for."""
        attack, rules = self._attack, self.rules
        ammo = {rules.launcher(name).family: bins for name, bins in (attack.ammo or {}).items()}
        modes: dict[str, Mode] = {}
        artemis = Part("Artemis", Role.ARTEMIS, Location.CT) if attack.artemis else None
        mounts = []
        for order in orders:
            launcher = rules.launcher(order.name)
            if launcher.family not in modes:
                weapon = rules.standard(launcher) if self.standard else launcher
                modes[launcher.family] = self._bare_mode(weapon, ammo.pop(launcher.family, None))
            mode = modes[launcher.family]
            mount = Mount(mode.weapon, Location.CT, False)
            mount.modes, mount.artemis = [mode], artemis
            mounts.append(mount)
        if ammo:
            raise InvalidError(f"No {next(iter(ammo))} is firing, so leave out its ammunition.")
        return mounts

    def _bare_mode(self, weapon: Weapon, rounds: Sequence[int] | None) -> Mode:
        attack = self._attack
        kind = Round.ARTEMIS if attack.artemis else Round.NARC if attack.narc else Round.STANDARD
        kind = Round.THUNDER if attack.thunder else kind
        if not weapon.takes(kind):
            if attack.thunder:
                raise IllegalError(f"{weapon.title} can't fire Thunder rounds: only an LRM can.")
            self.notes.append(f"Artemis and NARC don't help {weapon.title}.")
            kind = Round.STANDARD
        bins = [
            Bin(weapon, kind, within(shots, 0, MOST_MISSILES, "A bin's rounds"), Location.CT)
            for shots in rounds or ()
        ]
        return Mode(weapon, Magazine(kind, bins, rounds is None))

    def given_ams(self) -> list[Mount] | None:
        """Return the AMS that the description gives the target in place of any of its own."""
        attack = self._attack
        if not (attack.ams or attack.clan_ams):
            return None
        if attack.thunder:
            self.notes.append("An AMS doesn't engage Thunder rounds.")
            return None
        weapon = self.rules.clan_ams if attack.clan_ams else self.rules.ams
        ams = Mount(weapon, Location.CT, False)
        ams.modes = [Mode(weapon, Magazine(Round.STANDARD, [], True))]
        return [ams]


class Declared(LinedUp):
    """An attack that is ready to roll. `must_hit` refuses a hopeless one."""

    def __init__(self, attack: MmcamsAttack, must_hit: bool) -> None:
        super().__init__(attack)
        rules, aim, orders = self.rules, self.aim, self.orders
        self.shots: list[Shot]
        if self.attacker is None:
            mounts = self.mounts()
            self.shots = [
                order_shot(rules, aim, m, orders[i], must_hit) for i, m in enumerate(mounts)
            ]
            labelled(self.shots)
        elif orders:
            self.shots = order_shots(rules, aim, self.attacker, orders, must_hit)
        else:
            self.shots = order_all(rules, aim, self.mounts(), must_hit, self.notes)
        refuse_too_many(sum(shot.count for shot in self.shots))
        limit_locks(self.shots, attack.locks)
        defences = self.given_ams()
        for shot in self.shots:
            if defences is not None and shot.weapon.missile:
                shot.defences = defences
        assign_ams(rules, self.shots, self.standard)


def refuse_too_many(missiles: int) -> None:
    if missiles > MOST_MISSILES:
        raise LimitError(
            f"{missiles:,} missiles are too many: one attack takes up to {MOST_MISSILES:,}."
        )


def fill_bins(mech: Mech, ammo: Mapping[str, Sequence[int]]) -> None:
    for name, rounds in ammo.items():
        bins = find_bins(mech, name)
        if len(rounds) != len(bins):
            raise InvalidError(
                f"{mech.name} has {count(len(bins), 'bin')} of {name}. Give a number for each."
            )
        for bin_, shots in zip(bins, rounds, strict=True):
            bin_.shots = within(shots, 0, bin_.full, f"A bin of {name}")
