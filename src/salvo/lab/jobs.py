"""What a worker does: sets a fight up once, and plays any stretch of its battles."""

import pickle
import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

from salvo.bots.lineup import players_for
from salvo.formats import muster
from salvo.formats.scenario import Scenario
from salvo.lab.arena import Arena
from salvo.lab.tally import Tally

# Each of a Dask worker's threads needs a fight of its own.
_latest = threading.local()


def arena_for(scenario: Scenario, players: Sequence[str]) -> Arena:
    assert scenario.board is not None
    suits = scenario.rule_set == "powersuit"
    battle = muster.suit_battle(scenario) if suits else muster.mech_battle(scenario)
    return Arena(battle, muster.deployment(scenario, scenario.board), players_for(battle, players))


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
