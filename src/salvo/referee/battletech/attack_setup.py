"""Turns the description of an MMCAMS attack into a battle of two mechs, in its fire phase."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Final, final

from salvo.battletech.fire.shots import Shot
from salvo.battletech.locations import Location
from salvo.battletech.turn.aiming import Aiming
from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.turn.state import Phase
from salvo.battletech.unit.design import Design
from salvo.battletech.unit.loading import find_bins
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.paper import add_ammunition, add_weapon, give_ams, paper_design
from salvo.battletech.unit.parts import Mode, Mount, Part, Role
from salvo.battletech.unit.weapons import Round, Weapon
from salvo.core.dice import NOBODY, Dice
from salvo.core.errors import IllegalError, InvalidError
from salvo.core.words import count, within
from salvo.formats.rules import default_rules
from salvo.referee.battletech.weapon_choice import (
    MOST_MISSILES,
    Flight,
    Volley,
    matching_mounts,
    named_mounts,
    possible_shots,
    read_flights,
    refuse_too_many,
)

if TYPE_CHECKING:
    from salvo.referee.battletech.description import Description

_SIDES: Final = ["Attacker", "Defender"]
_NO_DICE: Final = Dice()  # declaring fire rolls none


@final
class AttackSetup:
    """An attack with mechs of its own, and no weapon chosen yet."""

    def __init__(self, attack: Description) -> None:
        self._attack = attack
        self._in_force = attack.rules or default_rules()
        self._rules = rules = self._in_force.mmcams
        self.notes: list[str] = []
        self._check_options()
        words = [attack.flights] if isinstance(attack.flights, str) else attack.flights
        if attack.attacker is None:
            self.flights = read_flights(words, rules.knows)
            self.attacker = Mech(self._paper_attacker())
        else:
            self.attacker = attacker = self._named_attacker()
            self.flights = read_flights(words, lambda name: matching_mounts(attacker, name))
        firing = self._in_force.firing(attack.standard)
        self.battle = battle = MechBattle(rules.base, firing, None, _SIDES, 0)
        battle.phase = Phase.FIRE
        battle.add(self.attacker, 0)
        battle.add(self._target(), 1)
        place = battle.minefields().board.middle if attack.thunder else None
        self.aiming = Aiming(0, NOBODY if attack.thunder else 1, place, 0)
        self.aiming.stated, self.aiming.ahead = attack, not self.flights

    def _check_options(self) -> None:
        attack = self._attack
        if attack.to_hit is None and attack.range is None:
            raise InvalidError("Give the to-hit number, or the range to work it out from.")
        if attack.thunder and attack.target is not None:
            raise InvalidError("Thunder rounds attack a hex, so leave out the target.")
        if attack.load and attack.attacker is None:
            raise InvalidError("Only an attacker has bins to load. Name one.")
        if attack.target_ammo and attack.target is None:
            raise InvalidError("Only a target has bins of its own. Name one.")
        if attack.ams_off and (attack.ams or attack.clan_ams):
            raise InvalidError("The AMS can't be both on and off. Choose one.")

    def _named_attacker(self) -> Mech:
        from salvo.referee.units import fresh_mech, reload

        attack = self._attack
        assert attack.attacker is not None
        mech = fresh_mech(attack.attacker, self._in_force, attack.standard, attack.load)
        if mech.out:
            raise IllegalError(f"{mech.name} is destroyed, so it can't fire.")
        if attack.thunder and not any(bin_.kind is Round.THUNDER for bin_ in mech.design.bins):
            reload(mech, self._in_force.catalogue(attack.standard), [("all", "thunder")])
            self.notes.append(f"The LRM bins of {mech.name} are taken to hold Thunder rounds.")
        if attack.artemis and not any(mount.artemis for mount in mech.design.mounts):
            raise InvalidError(f"{mech.name} has no Artemis, so leave that out.")
        _fill_bins(mech, attack.ammo or {})
        return mech

    def _target(self) -> Mech:
        attack = self._attack
        if attack.target is None:
            mech = Mech(paper_design(self._rules.base))
        else:
            from salvo.referee.units import fresh_mech

            mech = fresh_mech(attack.target, self._in_force, attack.standard)
            _fill_bins(mech, attack.target_ammo or {})
            mech.out = False  # a wreck can still be shot at, to see what is left of it
        mech.prone = mech.prone or attack.target_prone
        if attack.ams_off:
            mech.switched_off = sum([ams.bit for ams in mech.design.ams])
        if (attack.ams or attack.clan_ams) and attack.thunder:
            self.notes.append("An AMS doesn't engage Thunder rounds.")
        elif attack.ams or attack.clan_ams:
            give_ams(mech.design, self._rules.clan_ams if attack.clan_ams else self._rules.ams)
        return mech

    def _paper_attacker(self) -> Design:
        """With no attacker, each launcher has whatever rounds the attack calls for."""
        attack, rules = self._attack, self._rules
        if not self.flights:
            raise InvalidError("Name a launcher to fire, such as LRM-20, or an attacker.")
        ammo = {rules.launcher(name).family: bins for name, bins in (attack.ammo or {}).items()}
        design = paper_design(rules.base)
        modes: dict[str, Mode] = {}
        artemis = Part("Artemis", Role.ARTEMIS, Location.CT) if attack.artemis else None
        for flight in self.flights:
            launcher = rules.launcher(flight.name)
            if launcher.family not in modes:
                weapon = rules.standard(launcher) if attack.standard else launcher
                bins = ammo.pop(launcher.family, None)
                for rounds in bins or ():
                    within(rounds, 0, MOST_MISSILES, "A bin's rounds")
                modes[launcher.family] = add_ammunition(design, weapon, self._round(weapon), bins)
            add_weapon(design, modes[launcher.family]).artemis = artemis
        if ammo:
            raise InvalidError(f"No {next(iter(ammo))} is firing, so leave out its ammunition.")
        return design

    def _round(self, weapon: Weapon) -> Round:
        attack = self._attack
        kind = Round.ARTEMIS if attack.artemis else Round.NARC if attack.narc else Round.STANDARD
        kind = Round.THUNDER if attack.thunder else kind
        if weapon.takes(kind):
            return kind
        if attack.thunder:
            raise IllegalError(f"{weapon.title} can't fire Thunder rounds: only an LRM can.")
        self.notes.append(f"Artemis and NARC don't help {weapon.title}.")
        return Round.STANDARD

    def _launchers(self, all_weapons: bool) -> list[Mount]:
        mech = self.attacker
        mounts = [
            m for m in mech.design.mounts if not m.weapon.ams and (m.weapon.missile or all_weapons)
        ]
        if not mounts:
            raise IllegalError(f"{mech.name} has no missile launcher. Name the weapons to fire.")
        return mounts

    def declare(self, must_hit: bool) -> list[Shot]:
        """Give the battle the attack's orders. `must_hit` refuses a hopeless one."""
        self.aiming.must_hit = must_hit
        volley = Volley(self.battle, self.aiming, _NO_DICE, self._attack.locks)
        if self.attacker.design.on_paper:
            for mount in self.attacker.design.mounts:
                volley.fire(mount, self.flights[mount.number])
        elif self.flights:
            volley.fire_named(self.flights)
        else:
            volley.fire_all(self._launchers(False))
        volley.finish()
        refuse_too_many(sum([int(shot.count) for shot in volley.shots]))
        self.notes += volley.notes
        return volley.shots

    def choices(self, all_weapons: bool) -> list[list[Shot]]:
        """Return each weapon's possible shots. A flight limits the first weapon of its name."""
        mech, flights = self.attacker, self.flights
        limits: dict[Mount, Flight] = {}
        if mech.design.on_paper:
            mounts = mech.design.mounts
            limits = {mount: flights[mount.number] for mount in mounts}
        else:
            named = [named_mounts(mech, flight.name) for flight in flights]
            mounts = list(dict.fromkeys([mount for alike in named for mount in alike]))
            for index, alike in enumerate(named):
                limits.setdefault(
                    next((m for m in alike if m not in limits), alike[0]), flights[index]
                )
        mounts = mounts or self._launchers(all_weapons)
        refuse_too_many(sum([int(mount.weapon.rate) for mount in mounts]))
        self.battle.aim(self.aiming)
        return [
            possible_shots(self.battle, self.aiming, m, limits.get(m, Flight(""))) for m in mounts
        ]


def _fill_bins(mech: Mech, ammo: Mapping[str, Sequence[int]]) -> None:
    for name, rounds in ammo.items():
        bins = find_bins(mech.design, name)
        if len(rounds) != len(bins):
            raise InvalidError(
                f"{mech.name} has {count(len(bins), 'bin')} of {name}. Give a number for each."
            )
        for bin_, shots in zip(bins, rounds, strict=True):
            mech.rounds[bin_.number] = within(shots, 0, bin_.full, f"A bin of {name}")
