"""Which of a mech's weapons a bot fires, and what it could hope for from any range."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from salvo.battletech.aim import HIGHEST_ROLL, Aim, base_number, weapon_modifier
from salvo.battletech.antimissile import covering, has_ammunition
from salvo.battletech.heat import heat_balance
from salvo.battletech.mech import Mech
from salvo.battletech.parts import Mode, Mount
from salvo.battletech.physical import KICK_MODIFIER, kick_damage
from salvo.battletech.shots import (
    guidance,
    is_guided,
    mode_obstacle,
    most_at_once,
    mount_obstacle,
    position_obstacle,
    sensors_work,
)
from salvo.battletech.weapons import Round, Weapon
from salvo.core.dice import clamp
from salvo.mmcams.launchers import MmcamsRules, big_missiles
from salvo.mmcams.tactics.worth import HOTTEST, Worth, chance, heat_costs

# A round is kept for a better shot unless this one has this chance, as a percentage.
THRIFT: Final[i64] = 12
BEACON_WORTH: Final[i64] = 6
_MOST_STATES: Final = 100
_ORDINARY_NUMBER: Final[i64] = 6


@final
class Option:
    """One way to fire one weapon. `value` and `heat` are for each step: a tube, or all of it."""

    def __init__(self, mount: Mount, mode: Mode, worth: Worth) -> None:
        self.mount = mount
        self.mode = mode
        self.weapon = mode.weapon
        self.worth = worth
        self.by_tube = big_missiles(mode.weapon) is not None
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
        self.steps = most if self.by_tube else i64(1)
        self.heat = 100 * weapon.heat * (i64(1) if self.by_tube else most)
        if weapon.streak:
            self.heat = self.heat * (chance(needed) + 100) // 200


@final
class Outlook:
    """What a mech in one state can hope to do, by range and to-hit number. Filled in as asked."""

    def __init__(self, usable: list[Option], reach: i64, spare: i64, engaged: bool) -> None:
        self.usable = usable
        self.reach = reach
        self.spare = spare
        self.engaged = engaged
        self.values = vec[i64]([-1] * (16 * (int(reach) + 1)))


@final
class Arsenal:
    def __init__(self, rules: MmcamsRules, mech: Mech, worths: dict[Weapon, Worth]) -> None:
        self.mech = mech
        self.options: list[Option] = []
        self.mine_layers: list[Option] = []
        for mount in mech.mounts:
            for mode in mount.modes if mount.weapon.modelled and not mount.weapon.ams else []:
                if mode.weapon not in worths:
                    worths[mode.weapon] = Worth(rules, mode.weapon)
                laying = mode.magazine.kind is Round.THUNDER
                options = self.mine_layers if laying else self.options
                options.append(Option(mount, mode, worths[mode.weapon]))
        self.plants_beacons = any(option.weapon.beacon for option in self.options)
        self.picked: list[Option] = []
        # Outlooks, by which options are usable and then by the rest.
        self._shelves: dict[int, list[Outlook | None]] = {}
        self._shelf: list[Outlook | None] = []
        self._mask = -1
        # Firepower is first measured with heat kept to what the mech sheds.
        self._costs = self._cool_costs = vec[i64]([0] + [1 << 20] * int(HOTTEST))
        fresh = self._new_outlook(-1, -mech.full_shedding, False, False)
        self.firepower: i64 = 100
        for distance in range(1, fresh.reach + 1):
            self.firepower = max(self.firepower, self.hope(fresh, distance, _ORDINARY_NUMBER))
        self._costs = heat_costs(mech, self.firepower, True)
        self._cool_costs = heat_costs(mech, self.firepower, False)

    def usable_mask(self) -> int:
        """A bit for each option that works and has ammunition."""
        mask = 0
        if sensors_work(self.mech):
            for option in self.options:
                mount = option.mount
                mask *= 2
                if mount.working and not mount.jammed and option.mode.magazine.left():
                    mask += 1
        return mask

    def outlook(self, mask: int, spare: i64, engaged: bool, indirect: bool) -> Outlook:
        """`spare` is the heat that the mech would end on without firing, which may be negative."""
        spare = clamp(spare, -60, HOTTEST)
        if mask != self._mask:
            if mask not in self._shelves:
                if len(self._shelves) > _MOST_STATES:
                    self._shelves.clear()
                self._shelves[mask] = [None] * (4 * (61 + int(HOTTEST)))
            self._mask, self._shelf = mask, self._shelves[mask]
        index = 4 * (spare + 60) + (2 if engaged else 0) + (1 if indirect else 0)
        outlook = self._shelf[index]
        if outlook is None:
            outlook = self._shelf[index] = self._new_outlook(mask, spare, engaged, indirect)
        return outlook

    def _new_outlook(self, mask: int, spare: i64, engaged: bool, indirect: bool) -> Outlook:
        usable = [
            option
            for index, option in enumerate(self.options)
            if (mask >> (len(self.options) - 1 - index)) & 1
            and not option.mount.rear
            and (option.weapon.indirect or not indirect)
        ]
        return Outlook(usable, max([o.weapon.long for o in usable], default=1), spare, engaged)

    def hope(self, outlook: Outlook, distance: i64, number: i64) -> i64:
        """The worth of a turn's attacks from a range, at a to-hit number before range."""
        if distance > outlook.reach or number > HIGHEST_ROLL + 2:
            return 0
        index = 16 * distance + (number if number > 0 else i64(0))
        value = outlook.values[index]
        return value if value >= 0 else self._imagine(outlook, distance, index & 15)

    def _imagine(self, outlook: Outlook, distance: i64, number: i64) -> i64:
        """This depends on the outlook alone, so that what is remembered can't change a choice."""
        mech = self.mech
        self.picked.clear()
        explosive = False
        for option in outlook.usable:
            weapon, mount = option.weapon, option.mount
            explosive = explosive or (weapon.blast > 0 and weapon.per_ton > 0)
            if distance <= weapon.long:
                needed = number + weapon_modifier(mech.rules, None, mount, weapon, distance)
                guided = mount.artemis is not None and option.mode.magazine.kind is Round.ARTEMIS
                bracket = weapon.bracket(distance)
                option.weigh(bracket, needed, guided, outlook.engaged, weapon.rate, THRIFT)
                self._consider(option)
        value = self._choose(outlook.spare, explosive)
        if distance == 1:
            needed = number - mech.rules.gunnery + mech.rules.piloting + KICK_MODIFIER
            value += kick_damage(mech) * chance(needed)
        outlook.values[16 * distance + number] = value
        return value

    def plan(self, aim: Aim, thrift: i64, wants_beacon: bool) -> i64:
        """Choose a volley at a target, leaving it in `picked`, and return its worth."""
        mech, target = self.mech, aim.target
        number = base_number(aim)
        engaged = target is not None and len(target.ams) > 0 and _defended(target, aim)
        self.picked.clear()
        explosive = False
        for option in self.options:
            mount, mode, weapon = option.mount, option.mode, option.weapon
            explosive = explosive or (
                option.thrifty and weapon.blast > 0 and mode.magazine.left() > 0
            )
            if aim.distance > weapon.long or mount_obstacle(mount) is not None:
                continue
            if (
                mode_obstacle(aim, mode) is not None
                or position_obstacle(aim, mech, mount) is not None
            ):
                continue
            needed = number + weapon_modifier(aim.rules, mech, mount, weapon, aim.distance)
            guided = is_guided(guidance(aim, mount, mode))
            bracket = weapon.bracket(aim.distance)
            option.weigh(bracket, needed, guided, engaged, most_at_once(mode), thrift)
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
                if full.by_tube and spare.weapon is full.weapon and spare.value == full.value:
                    while full.chosen > spare.chosen + 1 and spare.chosen < spare.steps:
                        full.chosen -= 1
                        spare.chosen += 1

    def _consider(self, option: Option) -> None:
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


def _defended(target: Mech, aim: Aim) -> bool:
    for ams in covering(target, aim.bearing_from_target):
        if has_ammunition(ams):
            return True
    return False
