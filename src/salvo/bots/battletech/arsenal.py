"""Which of a mech's weapons a bot fires, and what it could expect from any range."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from salvo.battletech.damage.heat import heat_balance
from salvo.battletech.fire.aim import (
    Aim,
    base_number,
    mount_modifier,
    needed_to_hit,
    weapon_modifier,
)
from salvo.battletech.fire.antimissile import is_defended
from salvo.battletech.fire.firing import Firing
from salvo.battletech.fire.obstacles import (
    mode_obstacle,
    most_at_once,
    mount_obstacle,
    sensors_work,
)
from salvo.battletech.fire.shots import guidance, is_guided
from salvo.battletech.unit.design import Design
from salvo.battletech.unit.mech import Mech
from salvo.battletech.unit.parts import Mode, Mount
from salvo.battletech.unit.weapons import Round
from salvo.bots.battletech.worth import HOTTEST, Load, Worth, chance, heat_costs
from salvo.core.dice import HIGHEST_ROLL, clamp

# A round is kept for a better shot unless this one has this chance, as a percentage.
THRIFT: Final[i64] = 12
BEACON_WORTH: Final[i64] = 6
_MOST_STATES: Final = 1000
_COOLEST: Final[i64] = 60  # the most heat that a mech is thought of as having to spare
_ORDINARY_NUMBER: Final[i64] = 6


@final
class WeaponChoice:
    """One way to fire one weapon. `value` and `heat` are for each step: a tube, or all of it."""

    def __init__(self, mount: Mount, mode: Mode, worth: Worth) -> None:
        self.mount = mount
        self.mode = mode
        self.weapon = mode.weapon
        self.worth = worth
        # A Streak spends nothing on a miss, so there is no reason to hold it back.
        self.thrifty = not (mode.magazine.endless or mode.weapon.streak)
        self.needed: i64 = 0
        self.value: i64 = 0
        self.heat: i64 = 0
        self.steps: i64 = 0
        self.chosen: i64 = 0

    def weigh(
        self, bracket: i64, needed: i64, guided: bool, engaged: bool, most: i64, thrift: i64
    ) -> None:
        weapon = self.weapon
        self.needed = needed
        self.value = self.worth.of(bracket, needed, guided, engaged and weapon.missile)
        if self.thrifty and thrift:
            self.value -= self.worth.of(bracket, 2, guided, False) * thrift // 100
        self.steps = most if weapon.by_tube else i64(1)
        self.heat = 100 * weapon.heat * (i64(1) if weapon.by_tube else most)
        if weapon.streak:
            self.heat = self.heat * (chance(needed) + 100) // 200


@final
class Firepower:
    """What a mech in one state can expect to do, by range and to-hit number. Filled in as asked."""

    def __init__(self, mech: Mech, usable: list[WeaponChoice], spare: i64, engaged: bool) -> None:
        self.mech = mech
        self.usable = usable
        self.reach: i64 = 1
        for option in usable:
            self.reach = max(self.reach, option.weapon.long)
        self.spare = spare
        self.engaged = engaged
        # By number and then by range, as one move asks about many ranges and few numbers.
        self.values = vec[i64]([-1] * (16 * int(self.reach)))


@final
class Readiness:
    """The weapons that a mech can still use, and its `Firepower` with them in each state so far."""

    def __init__(self, mech: Mech, usable: list[WeaponChoice]) -> None:
        self.mech = mech.copy()  # it stands for every mech that shares these tables
        self.usable = usable
        self.known: list[Firepower | None] = [None] * (4 * int(_COOLEST + HOTTEST + 1))


@final
class Arsenal:
    def __init__(self, design: Design, firing: Firing, worths: dict[Load, Worth]) -> None:
        self.design = design
        self.options: list[WeaponChoice] = []
        self.mine_layers: list[WeaponChoice] = []
        for mount in design.mounts:
            for mode in mount.modes if mount.weapon.modelled and not mount.weapon.ams else []:
                load = mode.weapon, mode.magazine.kind
                if load not in worths:
                    worths[load] = Worth(design.rules, firing, *load)
                laying = mode.magazine.kind is Round.THUNDER
                options = self.mine_layers if laying else self.options
                options.append(WeaponChoice(mount, mode, worths[load]))
        self.plants_beacons = any(option.weapon.beacon for option in self.options)
        feeds = dict.fromkeys([option.mode.magazine for option in self.options])
        self._magazines = [magazine for magazine in feeds if not magazine.endless]
        self.picked: list[WeaponChoice] = []
        self._readiness: dict[int, Readiness] = {}
        self._alike: dict[tuple[object, ...], Readiness] = {}
        # The best volley is first measured with heat kept to what the mech sheds.
        self._costs = self._cool_costs = vec[i64]([0] + [1 << 20] * int(HOTTEST))
        mech = Mech(design)
        fresh = Firepower(mech, self.readiness(mech).usable, -design.shedding, False)
        self.best_volley: i64 = 100
        for distance in range(1, fresh.reach + 1):
            worth = self.expected(fresh, distance, _ORDINARY_NUMBER)
            self.best_volley = max(self.best_volley, worth)
        self._costs = heat_costs(design, self.best_volley, True)
        self._cool_costs = heat_costs(design, self.best_volley, False)

    def readiness(self, mech: Mech) -> Readiness:
        # A number that differs whenever a mech's usable weapons or their modifiers might.
        key = 3 if mech.condition.targeting_computer else 2
        key = key + key + (1 if sensors_work(mech) else 0)
        for magazine in self._magazines:
            key = key + key + (1 if mech.left(magazine) else 0)
        key = (key << len(mech.design.mounts)) + (mech.condition.broken | mech.jammed)
        if mech.condition.arm_hits:
            for option in self.options:
                key = (key << 10) + 500 + int(mount_modifier(mech, option.mount, option.weapon))
        readiness = self._readiness.get(key)
        if readiness is None:
            if len(self._readiness) > _MOST_STATES:
                self._readiness.clear()
                self._alike.clear()
            usable = [option for option in self.options if _is_usable(mech, option)]
            # Many states leave a mech with weapons that are just as good, and share their tables.
            figures = tuple([_figures(mech, option) for option in usable])
            readiness = self._alike.get(figures) or Readiness(mech, usable)
            self._readiness[key] = self._alike[figures] = readiness
        return readiness

    def firepower(self, ready: Readiness, spare: i64, engaged: bool, indirect: bool) -> Firepower:
        """`spare` is the heat that the mech would end on without firing, which may be negative."""
        spare = clamp(spare, -_COOLEST, HOTTEST)
        index = 4 * (spare + _COOLEST) + (2 if engaged else 0) + (1 if indirect else 0)
        firepower = ready.known[index]
        if firepower is None:
            usable = [option for option in ready.usable if option.weapon.indirect or not indirect]
            firepower = ready.known[index] = Firepower(ready.mech, usable, spare, engaged)
        return firepower

    def expected(self, firepower: Firepower, distance: i64, number: i64) -> i64:
        """The worth of a turn's fire from a range, at a to-hit number before range."""
        if not 0 < distance <= firepower.reach or number > HIGHEST_ROLL + 2:
            return 0
        number = max(number, 0)
        value = firepower.values[number * firepower.reach + distance - 1]
        return value if value >= 0 else self._work_out(firepower, distance, number)

    def _work_out(self, firepower: Firepower, distance: i64, number: i64) -> i64:
        """This reads only the firepower, so remembering it changes no choice."""
        self.picked.clear()
        explosive = False
        for option in firepower.usable:
            weapon, mount = option.weapon, option.mount
            explosive = explosive or (weapon.blast > 0 and weapon.per_ton > 0)
            if distance <= weapon.long:
                needed = number + weapon_modifier(firepower.mech, mount, weapon, distance)
                guided = mount.artemis is not None and option.mode.magazine.kind is Round.ARTEMIS
                bracket = weapon.bracket(distance)
                option.weigh(bracket, needed, guided, firepower.engaged, weapon.rate, THRIFT)
                self._consider(option)
        value = self._choose(firepower.spare, explosive)
        firepower.values[number * firepower.reach + distance - 1] = value
        return value

    def plan(self, aim: Aim, thrift: i64, wants_beacon: bool) -> i64:
        """Choose a volley at a target, leaving it in `picked`, and return its worth."""
        mech, target = aim.attacker, aim.target
        engaged = target is not None and is_defended(target, aim.bearing_from_target)
        self.picked.clear()
        explosive, number = False, base_number(aim)
        for option in self.options:
            mount, mode, weapon = option.mount, option.mode, option.weapon
            if option.thrifty and not explosive:
                explosive = weapon.blast > 0 and mech.left(mode.magazine) > 0
            if aim.distance > weapon.long or mount_obstacle(aim, mount) or mode_obstacle(aim, mode):
                continue
            if aim.homes(mode):
                needed = needed_to_hit(aim, mount, mode)
            else:
                needed = number + weapon_modifier(mech, mount, weapon, aim.distance)
            guided = is_guided(guidance(aim, mount, mode))
            bracket = weapon.bracket(aim.distance)
            option.weigh(bracket, needed, guided, engaged, most_at_once(mech, mode), thrift)
            if weapon.beacon and wants_beacon:
                option.value += BEACON_WORTH * chance(needed)
            self._consider(option)
        worth = self._choose(heat_balance(mech), explosive)
        if engaged:
            self._spread()
        return worth

    def _spread(self) -> None:
        """Share tubes evenly between like launchers.

        More flights drain an AMS sooner, and one that takes a single flight gets a smaller one.
        """
        for full in self.picked:
            for spare in self.picked:
                alike = spare.weapon is full.weapon and spare.value == full.value
                if alike and full.weapon.by_tube:
                    while full.chosen > spare.chosen + 1 and spare.chosen < spare.steps:
                        full.chosen -= 1
                        spare.chosen += 1

    def _consider(self, option: WeaponChoice) -> None:
        """Keep each mount's best option, in order of damage for heat."""
        if option.value <= 0 or option.needed > HIGHEST_ROLL:
            return
        picked = self.picked
        if len(option.mount.modes) > 1:
            for rival in picked:
                if rival.mount is option.mount:
                    if rival.value * rival.steps >= option.value * option.steps:
                        return
                    picked.remove(rival)
                    break
        index: i64 = len(picked)
        picked.append(option)
        while (
            index and picked[index - 1].value * option.heat < option.value * picked[index - 1].heat
        ):
            picked[index] = picked[index - 1]
            index -= 1
        picked[index] = option

    def _choose(self, spare: i64, explosive: bool) -> i64:
        """Add tubes and weapons while each is worth more than its heat costs."""
        costs = self._costs if explosive else self._cool_costs
        heat = 100 * spare
        cost = costs[clamp(spare, 0, HOTTEST)]
        total: i64 = 0
        for option in self.picked:
            option.chosen = 0
            while option.chosen < option.steps:
                hotter = (heat + option.heat + 99) // 100
                dearer = costs[clamp(hotter, 0, HOTTEST)]
                if dearer - cost >= option.value or (hotter > HOTTEST and option.heat):
                    break
                total += option.value - (dearer - cost)
                heat, cost = heat + option.heat, dearer
                option.chosen += 1
        return total


def _figures(mech: Mech, option: WeaponChoice) -> object:
    """All that tells one usable weapon from another when a move is weighed."""
    mount = option.mount
    modifier = mount_modifier(mech, mount, option.weapon)
    return option.worth, modifier, mount.artemis is None, mount if len(mount.modes) > 1 else None


def _is_usable(mech: Mech, option: WeaponChoice) -> bool:
    mount = option.mount
    if mount.rear or (mech.condition.broken | mech.jammed) & mount.bit or not sensors_work(mech):
        return False
    return mech.left(option.mode.magazine) > 0
