"""The things that make up a missile attack and its answer, and the arithmetic between them."""

from typing import Final, final

from mypy_extensions import i64

from salvo.core.errors import IllegalError
from salvo.powersuit.rules import PowersuitRules, Weapon
from salvo.powersuit.suit import Kind, Mount, Suit

MOST_SALVOS: Final = 20
MOST_GUNS: Final = 8
ANY_SALVO: Final[i64] = -1


@final
class Salvo:
    """One pod's missiles. `bonus` is the attacker's, WA included."""

    def __init__(self, size: i64, bonus: i64, kills: i64, mount: Mount | None = None) -> None:
        self.size = size
        self.bonus = bonus
        self.kills = kills
        self.mount = mount
        self.attack: i64 = 0
        self.defence: i64 = 0
        self.hits: i64 = 0
        self.shot_down: i64 = 0


def attack_bonus(attacker: Suit, weapon: Weapon) -> i64:
    return (attacker.missiles if weapon.is_pod else attacker.gunnery) + weapon.wa


def burst_from(attacker: Suit, mount: Mount) -> Salvo:
    """A gun's burst is rolled as a salvo of that many shots is."""
    weapon = mount.weapon
    return Salvo(weapon.burst, attack_bonus(attacker, weapon), weapon.kills, mount)


def launch(attacker: Suit, mount: Mount, size: i64) -> Salvo:
    return Salvo(size, attack_bonus(attacker, mount.weapon), mount.weapon.kills, mount)


@final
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
        if mount.weapon.antimissile and mount.ready
    ]


@final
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


@final
class Attack:
    """Linked pods fired as one action. Either unit may be absent, and `distance` 0 if unknown."""

    def __init__(
        self, salvos: list[Salvo], evasion: i64, attacker: Suit | None, target: Suit | None
    ) -> None:
        self.salvos = salvos
        self.evasion = evasion
        self.attacker = attacker
        self.target = target
        self.distance: i64 = 0
        self.indirect = False
        self.cover = False
        self.extra: i64 = 0
        self.costs_actions = False  # only in a game, where they are counted
        self.zone_between = ""

    @property
    def is_missiles(self) -> bool:
        """Whether these are salvos of missiles, and not bursts from guns."""
        mount = self.salvos[0].mount
        return mount is None or mount.weapon.is_pod

    @property
    def noun(self) -> str:
        return "salvo" if self.is_missiles else "burst"


def shelter(target: Suit, in_building: bool, behind_forcefield: bool) -> str:
    """P2 and P3: return why missiles can't reach a unit, or nothing if they can."""
    if target.kind is Kind.ON_FOOT:
        return "on foot"
    if in_building:
        return "inside a building"
    return "behind a forcefield" if behind_forcefield or target.forcefield else ""


def refuse_sheltered(name: str, reason: str) -> None:
    if reason:
        rule = "P3" if reason == "on foot" else "P2"
        raise IllegalError(
            f"Missiles can't reach {name}, which is {reason} ({rule}); choose another target."
        )


def refuse_out_of_range(weapon: Weapon, distance: i64) -> None:
    if distance > weapon.range:
        raise IllegalError(
            f"{weapon.name} reaches {weapon.range} hexes, and the target is out of range at "
            f"{distance}."
        )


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


def zone_of(
    rules: PowersuitRules, counters: list[Counter], distance: i64
) -> dict[str, int | None] | None:
    """Return the zone that counter-missiles leave, as JSON gives it."""
    kills = zone_kills(rules, counters)
    hexes = int(zone_distance(counters, distance)) if distance else None
    return {"kills": kills, "distance": hexes} if kills else None
