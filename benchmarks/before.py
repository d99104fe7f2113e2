"""This Salvo beside an earlier one, whose Python SALVO_BEFORE names. They take turns."""

import json
import os
import random
import sys
import time

from benchmarks import odds
from benchmarks.common import REAL, run, table

ROUNDS = 7


def fights():
    """Return each fight's two units, its map, how many a side, and the battles to play."""
    found = {
        "Ballista against Onager": (["Ballista", "Onager"], None, 1, 6000),
        "Lancer against Porcupine": (["Lancer", "Porcupine"], None, 1, 10_000),
        "Lancer against Porcupine, 4 a side": (["Lancer", "Porcupine"], None, 4, 1500),
    }
    if not REAL:
        return found
    board = REAL / "boards" / "16x17 BattleTech.board"
    duel = [next(REAL.rglob(f"{name}.mtf")) for name in ("Archer ARC-2R", "Catapult CPLT-C1")]
    found["Archer against Catapult"] = (duel, board, 1, 10_000)
    found["The same, 4 a side"] = (duel, board, 4, 1000)
    draw, files = random.Random(9), sorted((REAL / "mechs-2025").rglob("*.mtf"))
    for _ in range(3):
        pair = draw.sample(files, 2)
        found[" against ".join(path.stem for path in pair)] = (pair, board, 1, 4000)
    return found


def play(fight):
    from salvo.cli.main import main

    units, board, each, battles = fights()[fight]
    options = ["--each", each, "--battles", battles, "--workers", 1, "--seed", 1, "--json"]
    line = ["simulate", *map(str, [*units, *options, *(["--map", board] if board else [])])]
    main([*line, "--battles", "1"], standalone_mode=False)
    start = time.process_time()
    main(line, standalone_mode=False)
    print(time.process_time() - start)


def battle(python, fight):
    *_, result, taken = run(python, "-m", "benchmarks.before", fight).splitlines()
    return float(taken), json.loads(result)["turns"]["value"]


def question(python, name):
    return float(run(python, "-m", "benchmarks.odds", "salvo", name).split()[0]), 0


def row(measure, name, rounds):
    pythons = os.environ["SALVO_BEFORE"], sys.executable
    runs = [[measure(python, name) for python in pythons] for _ in range(rounds)]
    (before, old_turns), (now, turns) = (min(times) for times in zip(*runs, strict=True))
    lengths = f"{old_turns:.1f} / {turns:.1f}" if turns else ""
    return name, f"{before * 1000:,.2f}", f"{now * 1000:,.2f}", f"{now / before:.2f}x", lengths


def rows():
    yield from (row(battle, name, ROUNDS) for name in fights())
    for name in odds.QUESTIONS:
        yield row(question, name, ROUNDS if name[0] in "26" else 3 * ROUNDS)


def main():
    if os.environ.get("SALVO_BEFORE"):
        table(("Best time", "Before, ms", "Now, ms", "Ratio", "Turns"), rows())
    else:
        print("Set SALVO_BEFORE to the Python of another installation to compare with it.")


if __name__ == "__main__":
    play(sys.argv[1])
