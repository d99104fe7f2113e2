"""Many mechs against many, under two sets of rules: who gains and who loses."""

from __future__ import annotations

import hashlib
import json
import pickle
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from salvo.bots.player import TACTICIAN
from salvo.core.dice import new_seed
from salvo.core.errors import InvalidError, SalvoError
from salvo.core.words import squash, within
from salvo.formats import units
from salvo.formats.board import board_to_dict
from salvo.formats.files import PathLike, Unreadable, each_file
from salvo.formats.maps import load_map
from salvo.formats.rules import Rules, default_rules
from salvo.formats.scenario import TURNS_FOR_BOTS, Entrant, Scenario, Side, entrant, free_name
from salvo.lab.caveats import not_modelled_either_way
from salvo.lab.comparison import Variant, label, under_both_rules
from salvo.lab.jobs import arena_for, unpacked
from salvo.lab.ranking import Ranking
from salvo.lab.same_dice import OTHER_DICE, TRIAL_BATTLES, same_results
from salvo.lab.schedule import Pair, Schedule
from salvo.lab.simulation import DEFAULT_MAP, MOST_BATTLES, Progress
from salvo.lab.sweep_csv import PairResult, SweepCsv
from salvo.lab.workers import Workers, start_workers

BATTLES = 200
_BATTLES_A_TASK = 1000


class Batch(NamedTuple):
    scenarios: bytes
    """One for each of rules A and B, with no sides yet, pickled."""
    seed: int
    battles: int
    pairs: list[Pair]


def play_batch(batch: Batch) -> list[PairResult]:
    return [_play_pair(batch, *pair) for pair in batch.pairs]


def _play_pair(batch: Batch, mech: Entrant, opponent: Entrant) -> PairResult:
    # A pair's dice depend on its names, so its result is the same in any sweep with this seed.
    seed = batch.seed ^ zlib.crc32(f"{mech.name}\n{opponent.name}".encode())
    sides = [Side("Blue", [mech]), Side("Red", [opponent])]
    a, b = (arena_for(replace(s, sides=sides), [TACTICIAN] * 2) for s in unpacked(batch.scenarios))
    few, battles = min(TRIAL_BATTLES, batch.battles), batch.battles
    trial, rest = a.play(seed, 0, few), a.play(seed, few, battles)
    same = same_results(trial, b.play(seed, 0, few))
    same = same and same_results(rest, b.play(seed, few, battles))
    first = trial.plus(rest)
    second = first if same else b.play(seed + OTHER_DICE, 0, battles)
    time_outs = [first.time_outs, second.time_outs]
    return PairResult(mech.name, opponent.name, first.results, second.results, time_outs, same)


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

    Each pair's result is added to `csv` as it comes. The same call again plays those it lacks.
    """
    within(battles, 1, MOST_BATTLES, "The number of battles")
    rules, board = rules or default_rules(), load_map(map)
    left_out: list[Unreadable] = []
    subjects, opponents = read_mechs(mechs, rules, left_out), read_mechs(panel, rules, left_out)
    if not subjects or (not opponents if panel else len(subjects) < 2):
        reason = f" {left_out[0].error}" if left_out else ""
        raise InvalidError(f"A sweep needs a mech and an opponent for it.{reason}")
    blank = Scenario("Sweep", "mmcams", rules, board, [], turns=TURNS_FOR_BOTS)
    a, b = under_both_rules(blank, versus)
    file = SweepCsv(csv, _fingerprint((a, b), subjects, opponents, battles), battles, seed)
    seed = new_seed() if file.seed is None else file.seed
    schedule = Schedule(subjects, opponents)
    everyone = [Side("", subjects + opponents)]
    ranking = Ranking(
        (label(a, None), label(b, None)),
        board.title,
        seed,
        schedule.total,
        [opponent.name for opponent in opponents],
        left_out,
        not_modelled_either_way(replace(a, sides=everyone), replace(b, sides=everyone)),
    )
    for result in file.read():
        if not schedule.has(result.mech, result.opponent):
            stray = f"has a row for {result.mech} against {result.opponent}"
            raise file.refusal(stray, "This sweep has no such pair, so delete that row.")
        if schedule.cross_off(result.mech, result.opponent):
            ranking.add(result)
        else:
            ranking.repeated_rows += 1
    batches = _batches(pickle.dumps((a, b)), seed, battles, schedule.remaining())
    try:
        with start_workers(workers, cluster) as pool:
            for results in pool.map(play_batch, batches):
                file.append(results, seed)
                for result in results:
                    ranking.add(result)
                if progress:
                    progress(ranking.pairs, ranking.total)
    except KeyboardInterrupt:
        pass
    return ranking


def _batches(scenarios: bytes, seed: int, battles: int, pairs: Iterator[Pair]) -> Iterator[Batch]:
    while some := list(islice(pairs, max(1, min(16, _BATTLES_A_TASK // battles)))):
        yield Batch(scenarios, seed, battles, some)


def _fingerprint(
    scenarios: Sequence[Scenario], mechs: list[Entrant], panel: list[Entrant], battles: int
) -> str:
    """A short hash of everything but the seed that a sweep's results depend on."""
    rules = [(s.rule_set, s.rules.tables, s.board and board_to_dict(s.board)) for s in scenarios]
    designs = [[(unit.name, unit.design) for unit in force] for force in (mechs, panel)]
    digest = hashlib.sha256(json.dumps([rules, designs, battles], sort_keys=True).encode())
    return "s" + digest.hexdigest()[:11]
