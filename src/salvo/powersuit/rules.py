"""The powersuit game's numbers, as the rules file gives them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from salvo.core.dice import Die, Purpose, parse_die
from salvo.core.words import find

if TYPE_CHECKING:
    from salvo.powersuit.schema import GunRow, PodRow, PowersuitTables

LIMBS: Final = ["head", "torso", "right arm", "left arm", "right leg", "left leg"]
HEAD: Final[i64] = 0
TORSO: Final[i64] = 1

ATTACK: Final = Purpose("attack", "attack")
DEFENCE: Final = Purpose("defence", "attack", defensive=True)
GUN: Final = Purpose("gun", "interception", defensive=True, in_turn=True)
LOCATION: Final = Purpose("location", "landing")
INITIATIVE: Final = Purpose("initiative", "initiative")


@final
class Weapon:
    """A missile pod, or a gun when it has a burst. `load` is 0 for one that never runs dry."""

    def __init__(
        self, name: str, wa: i64, reach: i64, kills: i64, load: i64, burst: i64, antimissile: bool
    ) -> None:
        self.name = name
        self.wa = wa
        self.range = reach
        self.kills = kills
        self.load = load
        self.burst = burst
        self.antimissile = antimissile
        self.is_pod = burst == 0

    def __repr__(self) -> str:
        return f"<{self.name}>"


def read_weapons(pods: dict[str, PodRow], guns: dict[str, GunRow]) -> dict[str, Weapon]:
    weapons = {
        name: Weapon(name, pod["wa"], pod["range"], pod["kills"], pod["missiles"], 0, False)
        for name, pod in pods.items()
    }
    for name, gun in guns.items():
        shots, antimissile = gun.get("shots", 0), gun.get("antimissile", False)
        weapons[name] = Weapon(
            name, gun["wa"], gun["range"], gun["kills"], shots, gun["burst"], antimissile
        )
    return weapons


@final
class PowersuitRules:
    def __init__(self, tables: PowersuitTables) -> None:
        host = tables["powersuit"]
        self.die = parse_die(tables["powersuit_die"])
        self.smoke_may_borrow = tables["smoke_may_borrow"]
        self.smoke_modifier: i64 = tables["smoke_modifier"]
        self.indirect_modifier: i64 = host["indirect_modifier"]
        self.missiles_per_defence: i64 = host["missiles_per_defence"]
        self.missiles_per_kill: i64 = host["missiles_per_kill"]
        self.actions: i64 = host["actions"]
        self.armour_wear: i64 = host["armour_wear"]
        self.locations = [LIMBS.index(name) for name in host["locations"]]
        self.location_die = Die(1, len(self.locations))
        self.weapons = read_weapons(tables["pods"], tables["guns"])
        self.counter_pod = self.pod(host["counter_pod"])

    def pod(self, name: str) -> Weapon:
        return find(name, {key: w for key, w in self.weapons.items() if w.is_pod}, "pod")

    def purposes(self, in_game: bool) -> dict[str, list[Die]]:
        """Return the dice that each purpose of `--roll` can use."""
        named = [ATTACK, DEFENCE, GUN, INITIATIVE] if in_game else [ATTACK, DEFENCE, GUN]
        dice = {purpose.name: [self.die] for purpose in named}
        dice[LOCATION.name] = [self.location_die]
        return dice
