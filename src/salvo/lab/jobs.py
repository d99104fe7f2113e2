"""What a worker does: sets a fight up once, and plays any stretch of its battles."""

import pickle
import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

from salvo.analysis.battles import Arena, MechArena, SuitArena
from salvo.analysis.tally import Tally
from salvo.formats import muster
from salvo.formats.scenario import Scenario

# Each of a Dask worker's threads needs a fight of its own.
_latest = threading.local()


def arena_for(scenario: Scenario, players: Sequence[str]) -> Arena:
    assert scenario.board is not None
    deployment = muster.deployment(scenario, scenario.board)
    if scenario.rule_set == "powersuit":
        return SuitArena(muster.suit_battle(scenario), deployment, list(players))
    return MechArena(muster.mech_battle(scenario), deployment, list(players))


def unpacked(packed: bytes) -> Any:
    """Unpickle what this thread was last sent only once, so that what it has learned stays."""
    if getattr(_latest, "packed", None) != packed:
        _latest.unpacked, _latest.packed, _latest.arena = pickle.loads(packed), packed, None
    return _latest.unpacked


class Stretch(NamedTuple):
    fight: bytes
    """A scenario and its players, pickled."""
    seed: int
    first: int
    stop: int


def play_stretch(stretch: Stretch) -> Tally:
    fight = unpacked(stretch.fight)
    arena: Arena = _latest.arena or arena_for(*fight)
    # An interrupt could leave the fight half changed, so it is kept only once the stretch is done.
    _latest.arena = None
    tally = arena.play(stretch.seed, stretch.first, stretch.stop)
    _latest.arena = arena
    return tally
