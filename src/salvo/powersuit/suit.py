"""A unit of the powersuit game: its design, which play never changes, and its state."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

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
class Mount:
    """A weapon on a unit, numbered from 1. Mounts with the same `link` can fire in one action."""

    def __init__(self, number: i64, weapon: Weapon, limb: i64, link: str) -> None:
        self.number = number
        self.weapon = weapon
        self.limb = limb
        self.link = link


@final
class SuitDesign:
    """`sp` and `kills` are by limb, in the order of `LIMBS`."""

    def __init__(self, file: SuitFile, rules: PowersuitRules) -> None:
        self.file = file
        self.rules = rules
        self.kind = Kind(file.get("kind", "powersuit"))
        body = file["body"]
        rows = [body["head"], body["torso"], body["arms"], body["arms"], body["legs"], body["legs"]]
        self.sp = [row["sp"] for row in rows]
        self.kills = [row["kills"] for row in rows]
        known = {**rules.weapons, **read_weapons(file.get("pods", {}), file.get("guns", {}))}
        self.mounts: list[Mount] = []
        links: dict[tuple[bool, str], list[Mount]] = {}
        for number, row in enumerate(file.get("weapons", []), 1):
            weapon = find(row["name"], known, "pod or gun")
            limb = LIMBS.index(row.get("location", "torso"))
            mount = Mount(number, weapon, limb, row.get("link", "").strip().casefold())
            self.mounts.append(mount)
            links.setdefault((weapon.is_pod, mount.link or f"#{number}"), []).append(mount)
        self.loads: list[int] = [mount.weapon.load for mount in self.mounts]
        # The groups that can fire in one action. A weapon with no link is a group of one.
        self.pod_links = [mounts for (is_pod, _), mounts in links.items() if is_pod]
        self.gun_links = [mounts for (is_pod, _), mounts in links.items() if not is_pod]
        self.links = self.pod_links + self.gun_links

    def skill(self, name: str) -> int:
        pilot: dict[str, object] = dict(self.file.get("pilot", {}))
        bonus = pilot.get(name, ORDINARY_BONUS)
        assert isinstance(bonus, int)
        return bonus


@final
@mypyc_attr(acyclic=True)
class Suit:
    """A new unit of a design, or one in the same state as the unit that it is `like`."""

    def __init__(self, design: SuitDesign, like: Suit | None = None) -> None:
        file = design.file
        self.design = design
        self.rules = design.rules
        self.name: str = like.name if like else file["name"]
        self.team: i64 = like.team if like else 0
        self.number: i64 = like.number if like else 0
        self.place: Hex | None = like.place if like else None
        self.move: i64 = like.move if like else file["move"]
        self.missiles: i64 = like.missiles if like else design.skill("missiles")
        self.gunnery: i64 = like.gunnery if like else design.skill("gunnery")
        self.evasion: i64 = like.evasion if like else design.skill("evasion")
        self.initiative: i64 = like.initiative if like else design.skill("initiative")
        self.gravitic_pipes: bool = (
            like.gravitic_pipes if like else bool(file.get("gravitic_pipes"))
        )
        self.forcefield: bool = like.forcefield if like else bool(file.get("forcefield"))
        self.smoke: i64 = like.smoke if like else file.get("smoke", 0)
        self.sp: vec[i64] = like.sp[:] if like else vec[i64](design.sp)
        self.kills: vec[i64] = like.kills[:] if like else vec[i64](design.kills)
        self.rounds: vec[i64] = like.rounds[:] if like else vec[i64](design.loads)
        self.out: bool = like.out if like else False
        self.actions: i64 = like.actions if like else design.rules.actions
        self.reserved: i64 = like.reserved if like else 0
        self.borrowed: i64 = like.borrowed if like else 0
        self.rolled: i64 = like.rolled if like else 0  # this turn's initiative
        self.dry_since: i64 = like.dry_since if like else 0  # the turn its last missile went

    def under(self, rules: PowersuitRules) -> Suit:
        """Return a copy that plays by other rules, with as many rounds spent."""
        suit = Suit(SuitDesign(self.design.file, rules), self)
        for index, full in enumerate(suit.design.loads):
            suit.rounds[index] = max(0, full - self.design.loads[index] + self.rounds[index])
        return suit

    def left(self, mount: Mount) -> i64:
        return self.rounds[mount.number - 1]

    def ready(self, mount: Mount) -> bool:
        return self.kills[mount.limb] > 0 and (self.left(mount) > 0 or mount.weapon.load == 0)

    def is_armed(self, pods_only: bool) -> bool:
        for mount in self.design.mounts:
            if self.ready(mount) and (mount.weapon.is_pod or not pods_only):
                return True
        return False

    def __repr__(self) -> str:
        return f"<{self.name}, {self.design.kind.value}>"


def spend(suit: Suit | None, mount: Mount | None, rounds: i64) -> None:
    """A lone attack may have weapons that belong to no unit."""
    if suit is not None and mount is not None and mount.weapon.load:
        suit.rounds[mount.number - 1] -= rounds
