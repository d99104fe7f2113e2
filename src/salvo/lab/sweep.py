"""Many mechs against many, under two sets of rules: who gains and who loses."""

from __future__ import annotations

import hashlib
import json
import pickle
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, product
from typing import NamedTuple

from salvo.analysis.battles import TACTICIAN
from salvo.core.dice import new_seed
from salvo.core.errors import InvalidError, SalvoError
from salvo.core.words import squash, within
from salvo.formats import units
from salvo.formats.board import board_to_dict
from salvo.formats.files import PathLike, Unreadable, each_file
from salvo.formats.maps import load_map
from salvo.formats.rules import Rules, default_rules
from salvo.formats.scenario import TURNS_FOR_BOTS, Entrant, Scenario, Side, entrant, free_name
from salvo.lab.comparison import OTHER_DICE, Variant, label, two_ways
from salvo.lab.jobs import arena_for, unpacked
from salvo.lab.ledger import Ledger, Pairing
from salvo.lab.ranking import Ranking
from salvo.lab.simulation import DEFAULT_MAP, MOST_BATTLES, Progress, not_modelled_either_way
from salvo.lab.workers import Workers, start_workers

BATTLES = 200
_BATTLES_A_TASK = 1000


class Batch(NamedTuple):
    study: bytes
    """The two scenarios, with no sides yet, pickled."""
    seed: int
    battles: int
    pairs: list[tuple[Entrant, Entrant]]


def play_batch(batch: Batch) -> list[Pairing]:
    pairings = []
    for mech, opponent in batch.pairs:
        # A pair's dice depend on its names, so its result is the same in any sweep with this seed.
        seed = batch.seed ^ zlib.crc32(f"{mech.name}\n{opponent.name}".encode())
        sides = [Side("Blue", [mech]), Side("Red", [opponent])]
        results = [
            arena_for(replace(scenario, sides=sides), [TACTICIAN] * 2)
            .play(seed + number * OTHER_DICE, 0, batch.battles)
            .results
            for number, scenario in enumerate(unpacked(batch.study))
        ]
        pairings.append(Pairing(mech.name, opponent.name, *results))
    return pairings


def read_mechs(
    paths: Iterable[PathLike], rules: Rules, left_out: list[Unreadable]
) -> list[Entrant]:
    """Return every mech that can play, each with a name of its own. The rest go in `left_out`."""
    mechs: list[Entrant] = []
    taken: set[str] = set()
    for found in each_file(paths, (".mtf",), units.SHELF, []):
        try:
            mech = entrant(found, {}, "mmcams", rules)
        except SalvoError as error:
            left_out.append(Unreadable(found.name, str(error)))
            continue
        name = free_name(mech.name, taken, 2) if squash(mech.name) in taken else mech.name
        taken.add(squash(name))
        mechs.append(replace(mech, name=name))
    return mechs


def sweep(
    mechs: Sequence[PathLike],
    csv: PathLike,
    *,
    panel: Sequence[PathLike] = (),
    rules: Rules | None = None,
    versus: Variant | Rules | None = None,
    battles: int = BATTLES,
    map: PathLike = DEFAULT_MAP,
    seed: int | None = None,
    workers: int | Workers = 1,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> Ranking:
    """Play each mech against a panel, or with none against each of the others.

    Each pair's result is added to `csv` as it comes, and the same call again carries on from there.
    """
    within(battles, 1, MOST_BATTLES, "The number of battles")
    rules, board = rules or default_rules(), load_map(map)
    left_out: list[Unreadable] = []
    subjects, opponents = read_mechs(mechs, rules, left_out), read_mechs(panel, rules, left_out)
    if not subjects or (not opponents if panel else len(subjects) < 2):
        reason = f" {left_out[0].error}" if left_out else ""
        raise InvalidError(f"A sweep needs a mech and an opponent for it.{reason}")
    study = two_ways(Scenario("Sweep", "mmcams", rules, board, [], turns=TURNS_FOR_BOTS), versus)
    ledger = Ledger(csv, _fingerprint(study, subjects, opponents, battles), seed)
    seed = new_seed() if ledger.seed is None else ledger.seed
    total = len(subjects) * len(opponents) if panel else len(subjects) * (len(subjects) - 1) // 2
    labels = label(study[0], None), label(study[1], None)
    ranking = Ranking(labels, board.title, seed, total, not panel)
    ranking.left_out = left_out
    everyone = [replace(way, sides=[Side("", subjects + opponents)]) for way in study]
    ranking.not_modelled = not_modelled_either_way(*everyone)
    ranking.panel = [opponent.name for opponent in opponents]
    for pairing in ledger.read():
        ranking.add(pairing)
    pairs = product(subjects, opponents) if panel else combinations(subjects, 2)
    batches = _batches(pickle.dumps(study), seed, battles, islice(pairs, ranking.pairs, None))
    try:
        with start_workers(workers, cluster) as pool:
            for pairings in pool.map(play_batch, batches):
                ledger.append(pairings, seed)
                for pairing in pairings:
                    ranking.add(pairing)
                if progress:
                    progress(ranking.pairs, total)
    except KeyboardInterrupt:
        pass
    return ranking


def _batches(
    study: bytes, seed: int, battles: int, pairs: Iterator[tuple[Entrant, Entrant]]
) -> Iterator[Batch]:
    while some := list(islice(pairs, max(1, min(16, _BATTLES_A_TASK // battles)))):
        yield Batch(study, seed, battles, some)


def _fingerprint(
    study: Sequence[Scenario], mechs: list[Entrant], panel: list[Entrant], battles: int
) -> str:
    """A short mark of everything but the seed that a sweep's results depend on."""
    rules = [(s.rule_set, s.rules.tables, s.board and board_to_dict(s.board)) for s in study]
    designs = [[(unit.name, unit.design) for unit in force] for force in (mechs, panel)]
    digest = hashlib.sha256(json.dumps([rules, designs, battles], sort_keys=True).encode())
    return "s" + digest.hexdigest()[:11]
