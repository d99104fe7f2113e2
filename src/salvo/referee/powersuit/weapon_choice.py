"""Reads what players ask of a unit's weapons, and checks it against what the unit has."""

import re
from collections.abc import Sequence
from typing import Final

from salvo.core.errors import IllegalError, InvalidError, LimitError
from salvo.core.words import count, listing, squash, whole_number, within
from salvo.powersuit.checks import refuse_out_of_range
from salvo.powersuit.salvos import (
    ANY_SALVO,
    MOST_GUNS,
    Counter,
    Gun,
    antimissile_guns,
    counter_from,
)
from salvo.powersuit.suit import Mount, Suit

# A weapon, and the missiles that it fires or its burst.
Firing = tuple[Mount, int]

MOST_MISSILES: Final = 1000
MOST_BONUS: Final = 100

_SIZES: Final = re.compile(r"\d+(, *\d+)+")
_GUN: Final = re.compile(r"([+-]?\d{1,9}):(\d{1,9})(?:@(\d{1,9}))?")


def parse_gun(text: str, salvos: int) -> Gun:
    """Read `BONUS:BURST`, with `@SALVO` to choose its salvo."""
    match = _GUN.fullmatch(text.replace(" ", ""))
    if not match:
        raise InvalidError(f"{text!r} isn't a gun. Write BONUS:BURST, like 16:4.")
    bonus = within(int(match[1]), -MOST_BONUS, MOST_BONUS, "A gun's bonus")
    burst = within(int(match[2]), 1, MOST_MISSILES, "A gun's burst")
    salvo = within(int(match[3]), 1, salvos, "A gun's salvo") - 1 if match[3] else int(ANY_SALVO)
    return Gun(bonus, burst, salvo)


def refuse_too_many_guns(guns: int) -> None:
    if guns > MOST_GUNS:
        raise LimitError(f"{guns} guns are too many. Salvo takes up to {MOST_GUNS} at once.")


def parse_counters(entries: Sequence[int | str], salvos: int) -> list[list[int]]:
    """Read one entry for each salvo: `6`, `0` for none, or `6+4` for two pods that join."""
    if len(entries) != salvos:
        raise InvalidError(
            f"The attack has {count(salvos, 'salvo')}, and the counter-missiles have "
            f"{count(len(entries), 'number')}. Give one for each salvo, 0 for none."
        )
    what = "A number of counter-missiles"
    pods = [[whole_number(part, what) for part in str(entry).split("+")] for entry in entries]
    return [[within(size, 0, MOST_MISSILES, what) for size in sizes if size] for sizes in pods]


def named_mounts(suit: Suit, name: str) -> list[Mount]:
    """Return the weapons that a user means by a number on the sheet, a link or a weapon's name."""
    wanted = squash(name)
    found = [
        mount
        for mount in suit.design.mounts
        if wanted and wanted in (str(mount.number), squash(mount.link), squash(mount.weapon.name))
    ]
    if not found:
        carried = listing([f"{m.number} {m.weapon.name}" for m in suit.design.mounts]) or "none"
        raise InvalidError(f"{suit.name} has no weapon {name!r}. It has {carried}.")
    return found


def _ready_links(suit: Suit, links: list[list[Mount]], names: Sequence[str]) -> list[list[Mount]]:
    """Return each link's weapons that can fire, among those named if any are."""
    named = [mount for name in names for mount in named_mounts(suit, name)]
    ready = [[m for m in link if suit.ready(m) and (m in named or not names)] for link in links]
    return [link for link in ready if link]


def _refuse_unlinked(suit: Suit, links: list[list[Mount]], names: Sequence[str]) -> None:
    if len(names) > 1 and len(links) > 1:
        raise IllegalError(
            f"Weapons {listing(names)} of {suit.name} aren't linked, so each takes its own action."
        )


def choose_salvos(
    suit: Suit, sizes: Sequence[int], names: Sequence[str], distance: int
) -> list[Firing]:
    """P5: find linked pods for these salvos. With no sizes, they fire all that they hold."""
    links = _ready_links(suit, suit.design.pod_links, names)
    if not links:
        raise IllegalError(f"{suit.name} has no {'such ' if names else ''}pod with missiles left.")
    _refuse_unlinked(suit, links, names)
    in_range = [[m for m in link if distance <= m.weapon.range] for link in links]
    if not any(in_range):
        longest = max([m for link in links for m in link], key=lambda m: m.weapon.range)
        refuse_out_of_range(longest.weapon, distance)
    for link in in_range:
        if link and not sizes:
            return [(mount, int(suit.left(mount))) for mount in link]
        mounts = _one_pod_each(suit, link, sizes)
        if mounts:
            return [(mount, sizes[index]) for index, mount in enumerate(mounts)]
    raise IllegalError(
        f"{suit.name} can't fire {listing([str(size) for size in sizes])} in one action: "
        f"in range it has {_holdings(suit, in_range)}."
    )


def choose_weapons(suit: Suit, words: Sequence[str], distance: int) -> list[Firing]:
    """Read salvo sizes, names and `NAME:N`. With none, fire the first pods in range, or guns."""
    sizes: list[int] = []
    names: list[str] = []
    paired = 0
    words = [
        size for word in words for size in (word.split(",") if _SIZES.fullmatch(word) else [word])
    ]
    for word in words:
        name, colon, size = ("", ":", word) if word.strip().isdecimal() else word.partition(":")
        names += [name] if name else []
        if size or (colon and not name):
            sizes.append(within(whole_number(size, "A salvo"), 1, MOST_MISSILES, "A salvo"))
            paired += bool(name)
    named = [mount for name in names for mount in named_mounts(suit, name)] or suit.design.mounts
    pods = [mount for mount in named if mount.weapon.is_pod]
    if names and 0 < len(pods) < len(named):
        raise IllegalError("Pods and guns can't fire in one action. Choose one kind.")
    if pods and paired and len({squash(name) for name in names}) > 1:
        if paired < len(words):
            raise InvalidError("Several pods are named. Write NAME:N for each of them.")
        return _salvos_by_name(suit, sizes, names, distance)
    in_range = [pod for pod in pods if suit.ready(pod) and distance <= pod.weapon.range]
    if pods and (words or in_range or not suit.design.gun_links):
        return choose_salvos(suit, sizes, names, distance)
    if sizes:
        raise InvalidError(
            "Only pods fire salvos, and a gun fires its burst. Leave out the number."
        )
    return _choose_bursts(suit, names, distance)


def _salvos_by_name(suit: Suit, sizes: list[int], names: list[str], distance: int) -> list[Firing]:
    """Fire each salvo from the pod that was named for it."""
    links = _ready_links(suit, suit.design.pod_links, names)
    _refuse_unlinked(suit, links, names)
    free = [mount for link in links for mount in link]
    salvos: list[Firing] = []
    for name, size in zip(names, sizes, strict=True):
        able = [
            mount
            for mount in named_mounts(suit, name)
            if mount in free and suit.left(mount) >= size
        ]
        if not able:
            raise IllegalError(
                f"{suit.name} can't fire {size} from pod {name}: it has {_holdings(suit, links)}."
            )
        refuse_out_of_range(able[0].weapon, distance)
        free.remove(able[0])
        salvos.append((able[0], size))
    return salvos


def _choose_bursts(suit: Suit, names: Sequence[str], distance: int) -> list[Firing]:
    links = _ready_links(suit, suit.design.gun_links, names)
    _refuse_unlinked(suit, links, names)
    for link in links:
        bursts = [
            (mount, int(mount.weapon.burst)) for mount in link if distance <= mount.weapon.range
        ]
        if bursts:
            return bursts
    if links and names:
        refuse_out_of_range(links[0][0].weapon, distance)
    raise IllegalError(f"{suit.name} has no weapon that is loaded and reaches {distance} hexes.")


def _one_pod_each(suit: Suit, link: list[Mount], sizes: Sequence[int]) -> list[Mount]:
    """Return a different pod for each size, in the sheet's order if that works, or none at all."""
    if len(sizes) > len(link):
        return []
    if all(suit.left(link[index]) >= size for index, size in enumerate(sizes)):
        return link[: len(sizes)]
    fullest = sorted(link, key=lambda mount: -suit.left(mount))
    largest = sorted(range(len(sizes)), key=lambda index: -sizes[index])
    chosen = [fullest[largest.index(index)] for index in range(len(sizes))]
    return (
        chosen if all(suit.left(chosen[index]) >= size for index, size in enumerate(sizes)) else []
    )


def _holdings(suit: Suit, links: list[list[Mount]]) -> str:
    groups = [
        " + ".join([f"{suit.left(m)} in {m.weapon.name}" for m in link]) for link in links if link
    ]
    return listing(groups, "or") or "no missiles"


def choose_counters(suit: Suit, wanted: list[list[int]], names: Sequence[str]) -> list[Counter]:
    """P16: find linked pods for these counter-missiles, those with the best WA first."""
    asked = [(salvo, size) for salvo, sizes in enumerate(wanted) for size in sizes]
    if not asked:
        return []
    links = _ready_links(suit, suit.design.pod_links, names)
    _refuse_unlinked(suit, links, names)
    if all(name.strip().isdecimal() for name in names):
        # Pods named by number fire in the order given.
        numbers = [int(name) for name in names]
        links = [sorted(link, key=lambda m: [*numbers, m.number].index(m.number)) for link in links]
    for link in sorted(links, key=lambda link: (-link[0].weapon.wa, link[0].weapon.kills)):
        mounts = _one_pod_each(suit, link, [size for _, size in asked])
        counters = [counter_from(m, asked[i][0], asked[i][1]) for i, m in enumerate(mounts)]
        counters = counters or _joined(suit, link, asked)
        if counters:
            return counters
    raise IllegalError(
        f"{suit.name} can't fire {listing([str(size) for _, size in asked])} counter-missiles in "
        f"one action, as a pod can't split its fire: it has {_holdings(suit, links)}."
    )


def _joined(suit: Suit, link: list[Mount], asked: list[tuple[int, int]]) -> list[Counter]:
    """Let pods join against a salvo when no single one holds enough."""
    free = sorted(link, key=lambda mount: -suit.left(mount))
    counters: list[Counter] = []
    for salvo, size in sorted(asked, key=lambda pair: -pair[1]):
        while size:
            if not free:
                return []
            enough = [mount for mount in free if suit.left(mount) >= size]
            mount = enough[-1] if enough else free[0]
            free.remove(mount)
            missiles = min(size, int(suit.left(mount)))
            counters.append(counter_from(mount, salvo, missiles))
            size -= missiles
    return counters


def choose_guns(suit: Suit, names: Sequence[str], at: Sequence[int], salvos: int) -> list[Gun]:
    """P13: return the linked antimissile guns with the most burst. `at` chooses their salvos."""
    links = _ready_links(suit, suit.design.gun_links, names)
    _refuse_unlinked(suit, links, names)
    choices = [antimissile_guns(suit, link) for link in links]
    guns = max(choices, key=lambda guns: sum([gun.burst for gun in guns]), default=[])
    if not guns:
        raise IllegalError(f"{suit.name} has no antimissile gun that can fire.")
    if len(at) > len(guns):
        raise InvalidError(f"{suit.name} fires {count(len(guns), 'gun')}. Give a salvo for each.")
    for index, salvo in enumerate(at):
        guns[index].salvo = within(salvo, 1, salvos, "A gun's salvo") - 1
    return guns
