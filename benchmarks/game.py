"""A game command from a cold start, early and late in a game of 24 units."""

import statistics
import tempfile
from pathlib import Path

import salvo
from benchmarks.common import REAL, SALVO, ms, run, seconds, table
from salvo import commands
from salvo.formats.scenario import build_scenario

LENGTHS = (50, 5000)
ARMIES = {
    "mmcams": ["Ballista", "Bulwark", "Onager", "Squall"],
    "powersuit": ["Lancer", "Hornet", "Porcupine", "Colossus"],
}
# An attack that is legal wherever the units stand. In the powersuit game it stops with a question,
# so its time includes the defender's advice.
ATTACKS = {
    "mmcams": "fire 1 14 LRM-20 --range 9 --to-hit 8",
    "powersuit": "fire 1 21 6 6 --range 9",
}


def new_game(path, rule_set, board):
    side = {"units": [{"unit": name, "count": 3} for name in ARMIES[rule_set]]}
    scenario = build_scenario({"rule_set": rule_set, "map": board, "sides": [side, side]}, "24")
    return salvo.Game.new(path, scenario, seed=1)


def play_to(game, length):
    """Every unit rolls initiative or settles heat in each of these commands."""
    for _ in range(length - game.show().to_dict()["step"]):
        game.play(commands.EndTurn())


def timed(game, line):
    verb, *words = line.split()
    times = []
    for _ in range(9):
        before = game.revision()
        times.append(seconds(lambda: run(*SALVO, "game", verb, game.path, *words), 1))
        if game.revision() != before:
            game.undo()
    return ms(statistics.median(times))


def rows(folder):
    boards = ["Ridgeline"]
    if REAL:
        sizes = {}
        for path in (REAL / "boards").glob("*.board"):
            sizes[path] = path.read_bytes().count(b"\nhex ")
        boards.append(str(max(sizes, key=sizes.get)))
    for number, board in enumerate(boards):
        for rule_set, attack in ATTACKS.items():
            game = new_game(Path(folder) / f"{rule_set}{number}.salvo", rule_set, board)
            size = f"{game.scenario.board.width} by {game.scenario.board.height}"
            for length in LENGTHS:
                play_to(game, length)
                times = [timed(game, line) for line in ("show", attack, "end-turn")]
                megabytes = f"{game.path.stat().st_size / 1e6:.1f} MB"
                yield rule_set, size, f"{length:,}", *times, megabytes


def main():
    with tempfile.TemporaryDirectory() as folder:
        heads = ("Rule set", "Map", "Commands before", "`show`", "`fire`", "`end-turn`", "File")
        table(heads, rows(folder))
