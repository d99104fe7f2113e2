"""A unit of the powersuit game: its body, its weapons, its pilot and its actions."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from salvo.core.hexes import Hex
from salvo.core.words import find
from salvo.powersuit.rules import LIMBS, PowersuitRules, Weapon, read_weapons

if TYPE_CHECKING:
    from salvo.powersuit.schema import SuitFile

ORDINARY_BONUS: Final = 12
SKILLS: Final = ("missiles", "gunnery", "evasion", "initiative")


class Kind(Enum):
    POWERSUIT = "powersuit"
    MECH = "mech"
    ON_FOOT = "on foot"


class Fate(Enum):
    TORSO = "torso lost"
    HEAD = "head lost"


@final
class Limb:
    """One location: its stopping power, and the kills that it can still take."""

    def __init__(self, name: str, sp: i64, kills: i64) -> None:
        self.name = name
        self.full_sp = sp
        self.full_kills = kills
        self.sp = sp
        self.kills = kills


@final
class Mount:
    """A weapon on a unit. Mounts with the same `link` can fire in one action."""

    def __init__(self, number: i64, weapon: Weapon, limb: Limb, link: str) -> None:
        self.number = number
        self.weapon = weapon
        self.limb = limb
        self.link = link
        self.left = weapon.load

    @property
    def ready(self) -> bool:
        return self.limb.kills > 0 and (self.left > 0 or self.weapon.load == 0)

    def spend(self, number: i64) -> None:
        if self.weapon.load:
            self.left -= number


@final
class Suit:
    def __init__(self, design: SuitFile, rules: PowersuitRules) -> None:
        self.design = design
        self.rules = rules
        self.name = design["name"]
        self.kind = Kind(design.get("kind", "powersuit"))
        self.move: i64 = design["move"]
        self.full_smoke: i64 = design.get("smoke", 0)
        self.gravitic_pipes = design.get("gravitic_pipes", False)
        self.forcefield = design.get("forcefield", False)
        pilot = design.get("pilot", {})
        self.missiles: i64 = pilot.get("missiles", ORDINARY_BONUS)
        self.gunnery: i64 = pilot.get("gunnery", ORDINARY_BONUS)
        self.evasion: i64 = pilot.get("evasion", ORDINARY_BONUS)
        self.initiative: i64 = pilot.get("initiative", ORDINARY_BONUS)
        body = design["body"]
        rows = [body["head"], body["torso"], body["arms"], body["arms"], body["legs"], body["legs"]]
        self.limbs = [Limb(LIMBS[i], row["sp"], row["kills"]) for i, row in enumerate(rows)]
        known = {**rules.weapons, **read_weapons(design.get("pods", {}), design.get("guns", {}))}
        self.mounts: list[Mount] = []
        links: dict[tuple[bool, str], list[Mount]] = {}
        for number, row in enumerate(design.get("weapons", []), 1):
            weapon = find(row["name"], known, "pod or gun")
            limb = self.limbs[LIMBS.index(row.get("location", "torso"))]
            mount = Mount(number, weapon, limb, row.get("link", "").strip().casefold())
            self.mounts.append(mount)
            links.setdefault((weapon.is_pod, mount.link or f"#{number}"), []).append(mount)
        # The groups that can fire in one action. A weapon with no link is a group of one.
        self.pod_links = [mounts for (is_pod, _), mounts in links.items() if is_pod]
        self.gun_links = [mounts for (is_pod, _), mounts in links.items() if not is_pod]
        self.links = self.pod_links + self.gun_links
        self.smoke = self.full_smoke
        self.out = False
        self.team: i64 = 0
        self.number: i64 = 0
        self.place: Hex | None = None
        self.actions: i64 = rules.actions
        self.reserved: i64 = 0
        self.borrowed: i64 = 0
        self.rolled: i64 = 0  # this turn's initiative
        self.dry_since: i64 = 0  # the turn in which its last missile went, once it has

    def is_armed(self, pods_only: bool) -> bool:
        for mount in self.mounts:
            if mount.ready and (mount.weapon.is_pod or not pods_only):
                return True
        return False

    def repair(self) -> None:
        """Make it as new, for another battle."""
        for limb in self.limbs:
            limb.sp, limb.kills = limb.full_sp, limb.full_kills
        for mount in self.mounts:
            mount.left = mount.weapon.load
        self.smoke, self.out = self.full_smoke, False
        self.reserved = self.borrowed = self.dry_since = 0

    def __repr__(self) -> str:
        return f"<{self.name}, {self.kind.value}>"
