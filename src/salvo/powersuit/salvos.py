"""The things that make up a missile attack and its answer, and the arithmetic between them."""

from enum import Enum
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from salvo.core.errors import IllegalError
from salvo.core.hexes import Hex
from salvo.powersuit.rules import PowersuitRules, Weapon
from salvo.powersuit.suit import Mount, Suit

MOST_SALVOS: Final = 20
MOST_GUNS: Final = 8
ANY_SALVO: Final[i64] = -1


@final
@mypyc_attr(acyclic=True)
class Salvo:
    """One pod's missiles. `bonus` is the attacker's, WA included."""

    def __init__(
        self,
        size: i64,
        bonus: i64,
        kills: i64,
        mount: Mount | None = None,
        like: "Salvo | None" = None,
    ) -> None:
        self.size = size
        self.bonus = bonus
        self.kills = kills
        self.mount = mount
        self.attack: i64 = like.attack if like else 0
        self.defence: i64 = like.defence if like else 0
        self.hits: i64 = like.hits if like else 0
        self.shot_down: i64 = like.shot_down if like else 0


def attack_bonus(attacker: Suit, weapon: Weapon) -> i64:
    return (attacker.missiles if weapon.is_pod else attacker.gunnery) + weapon.wa


def salvo_from(attacker: Suit, mount: Mount, size: i64) -> Salvo:
    """A gun's burst is rolled as a salvo of that many shots is."""
    return Salvo(size, attack_bonus(attacker, mount.weapon), mount.weapon.kills, mount)


@final
@mypyc_attr(acyclic=True)
class Counter:
    """One pod's counter-missiles, and the salvo that they answer, counted from 0."""

    def __init__(
        self, salvo: i64, missiles: i64, wa: i64, reach: i64, mount: Mount | None = None
    ) -> None:
        self.salvo = salvo
        self.missiles = missiles
        self.wa = wa
        self.range = reach
        self.mount = mount


def counter_from(mount: Mount, salvo: i64, missiles: i64) -> Counter:
    return Counter(salvo, missiles, mount.weapon.wa, mount.weapon.range, mount)


@final
@mypyc_attr(acyclic=True)
class Gun:
    """An antimissile gun, and the salvo that the defender chose for it."""

    def __init__(
        self, bonus: i64, burst: i64, salvo: i64 = ANY_SALVO, mount: Mount | None = None
    ) -> None:
        self.bonus = bonus
        self.burst = burst
        self.salvo = salvo
        self.mount = mount


def antimissile_guns(suit: Suit, link: list[Mount]) -> list[Gun]:
    return [
        Gun(attack_bonus(suit, mount.weapon), mount.weapon.burst, ANY_SALVO, mount)
        for mount in link
        if mount.weapon.antimissile and suit.ready(mount)
    ]


def best_guns(suit: Suit) -> list[Gun]:
    """Return the linked antimissile guns with the most burst between them."""
    best: list[Gun] = []
    most: i64 = 0
    for link in suit.design.gun_links:
        guns = antimissile_guns(suit, link)
        burst: i64 = 0
        for gun in guns:
            burst += gun.burst
        if burst > most:
            best, most = guns, burst
    return best


@final
@mypyc_attr(acyclic=True)
class Response:
    """P6: smoke, counter-missiles or guns, and never two of them."""

    def __init__(self, smoke: bool, counters: list[Counter], guns: list[Gun]) -> None:
        if int(smoke) + int(bool(counters)) + int(bool(guns)) > 1:
            raise IllegalError(
                "A defender responds in one way only. Choose smoke, counter-missiles or guns."
            )
        self.smoke = smoke
        self.counters = counters
        self.guns = guns

    @property
    def early(self) -> bool:
        """Whether it is made before any roll (P7)."""
        return self.smoke or len(self.counters) > 0


NO_RESPONSE: Final = Response(False, [], [])
SMOKE: Final = Response(True, [], [])


def responses(suit: Suit) -> list[Response]:
    """Return each way that a unit is equipped to respond, with as much as it has."""
    found = [NO_RESPONSE, SMOKE]
    for link in suit.design.links:
        pods = [counter_from(m, 0, suit.left(m)) for m in link if m.weapon.is_pod and suit.ready(m)]
        guns = antimissile_guns(suit, link)
        found += [Response(False, pods, guns)] if pods or guns else []
    return found


class Stage(Enum):
    DECLARED = "before"
    ROLLED = "after"
    LANDED = "landed"


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Attack:
    """Linked pods fired as one action. Either unit may be absent, and `distance` 0 if unknown."""

    def __init__(
        self,
        salvos: list[Salvo],
        evasion: i64,
        attacker: Suit | None,
        target: Suit | None,
        like: "Attack | None" = None,
    ) -> None:
        self.salvos = salvos
        self.evasion = evasion
        self.attacker = attacker
        self.target = target
        self.distance: i64 = like.distance if like else 0
        self.indirect: bool = like.indirect if like else False
        self.cover: bool = like.cover if like else False
        self.extra: i64 = like.extra if like else 0
        self.costs_actions: bool = like.costs_actions if like else False  # only in a game
        self.zone_between: Hex | None = like.zone_between if like else None
        self.stage: Stage = like.stage if like else Stage.DECLARED
        self.response: Response = like.response if like else NO_RESPONSE

    def between(self, attacker: Suit | None, target: Suit | None) -> "Attack":
        """Return a copy, for copies of its units."""
        salvos = [Salvo(s.size, s.bonus, s.kills, s.mount, s) for s in self.salvos]
        return Attack(salvos, self.evasion, attacker, target, self)

    def among(self, suits: list[Suit]) -> "Attack":
        attacker = suits[self.attacker.number] if self.attacker else None
        return self.between(attacker, suits[self.target.number] if self.target else None)

    @property
    def is_missiles(self) -> bool:
        """Whether these are salvos of missiles, and not bursts from guns."""
        mount = self.salvos[0].mount
        return mount is None or mount.weapon.is_pod

    @property
    def noun(self) -> str:
        return "salvo" if self.is_missiles else "burst"


def attack_modifier(rules: PowersuitRules, attack: Attack, smoke: bool) -> i64:
    """P1 is the partial cover modifier, so it counts once. Smoke comes on top (P10)."""
    hidden = rules.indirect_modifier if attack.indirect or attack.cover else i64(0)
    return hidden + (rules.smoke_modifier if smoke else i64(0)) + attack.extra


def counter_bonus(rules: PowersuitRules, counters: list[Counter], salvo: i64) -> i64:
    """P14 to P16: half the missiles aimed at this salvo, rounded up, and their lowest WA."""
    missiles: i64 = 0
    wa: i64 = 0
    for counter in counters:
        if counter.salvo == salvo:
            wa = min(wa, counter.wa) if missiles else counter.wa
            missiles += counter.missiles
    return (missiles + rules.missiles_per_defence - 1) // rules.missiles_per_defence + wa


def launched(counters: list[Counter]) -> i64:
    missiles: i64 = 0
    for counter in counters:
        missiles += counter.missiles
    return missiles


def zone_kills(rules: PowersuitRules, counters: list[Counter]) -> i64:
    # Pool before dividing: two salvos of six make 3k, not 2k.
    return launched(counters) // rules.missiles_per_kill


def zone_distance(counters: list[Counter], distance: i64) -> i64:
    """P18: from the defender, half way or the shortest range, whichever is less."""
    hexes = distance // 2
    for counter in counters:
        hexes = min(hexes, counter.range)
    return hexes
