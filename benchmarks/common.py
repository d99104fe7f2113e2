"""Timing, tables, and where the real files are."""

import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

REAL = Path(os.environ["SALVO_DATA"]) if os.environ.get("SALVO_DATA") else None
SALVO = [sys.executable, "-m", "salvo"]


def seconds(action, repeats=5):
    """Return the median time of an action."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def run(*command):
    return subprocess.run([*map(str, command)], check=True, capture_output=True, text=True).stdout


def ms(value):
    return f"{value * 1000:,.{2 if value < 0.001 else 1 if value < 0.01 else 0}f} ms"


def table(heads, rows):
    print("| " + " | ".join(heads) + " |")
    print("|" + " --- |" * len(heads))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def board_text(width, height):
    """A map of scattered woods, water, rough ground and hills, the same every time."""
    draw = random.Random(1)
    terrains = [""] * 12 + ["woods:1", "woods:1", "woods:2", "water:1", "rough:1"]
    digits = 2 if max(width, height) < 100 else 3
    hexes = [
        f'hex {x:0{digits}}{y:0{digits}} {draw.choice((0, 0, 0, 1))} "{draw.choice(terrains)}" ""'
        for y in range(1, height + 1)
        for x in range(1, width + 1)
    ]
    return "\n".join([f"size {width} {height}", *hexes, "end", ""])
