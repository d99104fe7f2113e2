"""Reads which weapons a player wants to fire, and gives the battle those orders."""

from collections.abc import Callable, Sequence
from typing import Final, final

from salvo.battletech.fire.obstacles import Obstacle, mode_obstacle, most_at_once, mount_obstacle
from salvo.battletech.fire.shots import Shot
from salvo.battletech.odds.launches import mean_damage
from salvo.battletech.turn.aiming import Aiming
from salvo.battletech.turn.battle import MechBattle
from salvo.battletech.turn.declaring import Fire, check_number, refusal, shot_for
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.parts import Mode, Mount
from salvo.battletech.unit.weapons import Round
from salvo.core.dice import Dice
from salvo.core.errors import IllegalError, InvalidError, LimitError
from salvo.core.words import listing, squash, whole_number, within

MOST_MISSILES: Final = 1000


@final
class Flight:
    """A weapon by name or number, then perhaps `:N` tubes or shots, and `:MODE`."""

    def __init__(self, text: str) -> None:
        parts = [part.strip() for part in text.split(":")]
        self.name = parts[0]
        self.number: int | None = None
        self.mode = ""
        for part in parts[1:]:
            if part[:1].isalpha() and not self.mode:
                self.mode = part
            elif self.number is None:
                self.number = whole_number(part, f"The number after {self.name}:")
            else:
                raise InvalidError(f"{text!r} isn't a flight. Write it like LRM-20 or LRM-20:2.")


def read_flights(words: Sequence[str], known: Callable[[str], object]) -> list[Flight]:
    """A name that the shell split at its spaces, such as `lrm 20`, is put together again."""
    refuse_too_many(len(words))
    flights: list[Flight] = []
    start = 0
    while start < len(words):
        ends = range(start + 1, min(start + 4, len(words)) + 1)
        end = start + 1
        for longer in ends if len(ends) > 1 and ":" not in words[start] else []:
            if known(" ".join(words[start:longer]).partition(":")[0]):
                end = longer
                break
        flights.append(Flight(" ".join(words[start:end])))
        start = end
    return flights


def refuse_too_many(missiles: int) -> None:
    if missiles > MOST_MISSILES:
        raise LimitError(
            f"{missiles:,} missiles are too many: one attack takes up to {MOST_MISSILES:,}."
        )


def matching_mounts(mech: Mech, name: str) -> list[Mount]:
    """Return the weapons that a user means by a number on the sheet, or by a name."""
    wanted = squash(name)
    if wanted.isdecimal():
        return [mount for mount in mech.design.mounts if str(mount.number + 1) == wanted]
    return [mount for mount in mech.design.mounts if mount.weapon.answers_to(wanted)]


def named_mounts(mech: Mech, name: str) -> list[Mount]:
    found = matching_mounts(mech, name)
    if not found:
        carried = listing(dict.fromkeys([mount.name for mount in mech.design.mounts]))
        raise InvalidError(f"{mech.name} has no weapon {name!r}. It carries {carried or 'none'}.")
    return found


def _modes_for(mount: Mount, flight: Flight) -> list[Mode]:
    weapon, wanted = mount.weapon, squash(flight.mode) if flight.mode else ""
    if flight.number is not None and weapon.rate == 1 and not weapon.by_tube:
        raise IllegalError(
            f"{weapon.title} fires one shot by the standard rules, so leave off the "
            f":{flight.number}."
        )
    if flight.number is not None:
        check_number(weapon, flight.number)
    if not wanted or not mount.modes:
        return mount.modes
    modes = [m for m in mount.modes if wanted in (squash(m.name), squash(m.weapon.mode))]
    if not modes:
        choices = listing([mode.name for mode in mount.modes], "or")
        raise InvalidError(
            f"{mount.name} has no {flight.mode!r} rounds or setting. Choose {choices}."
        )
    return modes


def possible_shots(battle: MechBattle, aiming: Aiming, mount: Mount, flight: Flight) -> list[Shot]:
    """Every shot that a weapon could make, up to the tubes and with the rounds that are named."""
    orders = [
        Fire(aiming, mount, mode, count)
        for mode in _modes_for(mount, flight)
        for count in range(1, (flight.number or mode.weapon.rate) + 1)
    ]
    return [shot_for(battle.aim(aiming), o) for o in orders if not battle.why_not(o, True)]


@final
class Volley:
    """One mech's orders to fire at one target, numbered so that dice can be addressed to them."""

    def __init__(self, battle: MechBattle, aiming: Aiming, dice: Dice, locks: int | None) -> None:
        self._battle = battle
        self._aiming = aiming
        self._dice = dice
        self._locks = 0 if locks is None else within(locks, 1, MOST_MISSILES, "The limit on locks")
        self.shots: list[Shot] = []
        self.notes: list[str] = []
        for earlier in battle.shots:
            earlier.label = 0

    def fire(self, mount: Mount, flight: Flight) -> None:
        order = self._best_order(mount, flight)
        order.label = len(self.shots) + 1
        if self._locks and mount.weapon.streak:
            order.locks = self._locks
        self._battle.apply(order, self._dice)
        self.shots.append(self._battle.shots[-1])

    def _best_order(self, mount: Mount, flight: Flight) -> Fire:
        battle, aim = self._battle, self._battle.aim(self._aiming)
        obstacle = mount_obstacle(aim, mount)
        if obstacle is not None:
            raise refusal(aim, mount, obstacle)
        modes = _modes_for(mount, flight)
        orders = [
            Fire(self._aiming, mount, mode, flight.number or most_at_once(aim.attacker, mode))
            for mode in modes
            if mode_obstacle(aim, mode) is None
        ]
        if not orders:
            obstacles = [mode_obstacle(aim, mode) for mode in modes]
            raise refusal(
                aim, mount, next((o for o in Obstacle if o in obstacles), Obstacle.NO_AMMUNITION)
            )
        legal = [o for o in orders if not battle.why_not(o, True)] if len(orders) > 1 else []
        if not legal:
            return orders[0]
        # Plain rounds come first, so that special ones are saved when they would add nothing.
        legal.sort(key=lambda order: order.mode.magazine.kind is not Round.STANDARD)
        return max(legal, key=lambda order: mean_damage(battle.firing, shot_for(aim, order)))

    def fire_named(self, flights: Sequence[Flight]) -> None:
        """Give each flight to the first weapon of its name that can fire it."""
        mech = self._battle.aim(self._aiming).attacker
        for flight in flights:
            mounts = named_mounts(mech, flight.name)
            idle = [mount for mount in mounts if not mech.fired & mount.bit]
            if not idle:
                raise IllegalError(
                    f"{mech.name} has no {mounts[0].name} left to fire: it has {len(mounts)}, "
                    "and each fires once a turn."
                )
            refusals: list[IllegalError] = []
            for mount in sorted(idle, key=lambda m: (m.rear, m.artemis is None)):
                try:
                    self.fire(mount, flight)
                    break
                except IllegalError as refused:
                    refusals.append(refused)
            else:
                raise refusals[0]

    def fire_all(self, mounts: Sequence[Mount]) -> None:
        """Fire every one of these weapons that can hit, and note why each other one doesn't.

        When none can, and they needn't, declare those that are in range all the same.
        """
        self._battle.aim(self._aiming)  # what is wrong with that is no one weapon's fault
        refusals: dict[str, None] = {}
        for must_hit in [True, self._aiming.must_hit]:
            self._aiming.must_hit, refusals = must_hit, {}
            for mount in mounts:
                try:
                    self.fire(mount, Flight(""))
                except IllegalError as refused:
                    refusals[str(refused)] = None
            if self.shots:
                self.notes.extend(refusals)
                return
        raise IllegalError(f"Nothing can fire: {' '.join(refusals)}")

    def finish(self) -> None:
        if self._locks and not any(shot.weapon.streak for shot in self.shots):
            raise InvalidError("No Streak is firing, so leave out the limit on locks.")
