"""Timing, tables, and where the real files are."""

import os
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
    return f"{value * 1000:,.{2 if value < 0.01 else 0}f} ms"


def table(heads, rows):
    print("| " + " | ".join(heads) + " |")
    print("|" + " --- |" * len(heads))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
