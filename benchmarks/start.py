"""Whole commands from a cold start, against a bare `import icepool`."""

import statistics
import sys

from benchmarks.common import SALVO, ms, run, seconds, table

COMMANDS = [
    "mmcams fire LRM-20 --to-hit 8 --ams",
    "mmcams odds LRM-20 SRM-6:2 --to-hit 8 --ams",
    "mmcams odds LRM-20 --to-hit 8 --ams --json --ruling stand_in=literal",
    "powersuit fire 6 6 --attack 15 --defence 14 --counter 6,6",
    "powersuit odds 6 --attack 15 --defence 14 --gun 16:4",
    "mmcams fire --attacker Ballista --target Bulwark --range 10",
    "mmcams odds --attacker Ballista --target Bulwark --range 10",
]


def row(command):
    ours, theirs = [], []
    for _ in range(15):
        ours.append(seconds(lambda: run(*SALVO, *command.split()), 1))
        theirs.append(seconds(lambda: run(sys.executable, "-c", "import icepool"), 1))
    salvo, icepool = statistics.median(ours), statistics.median(theirs)
    return f"`{command}`", ms(salvo), ms(icepool), f"{salvo / icepool:.2f}x"


def main():
    table(("Command", "Salvo", "`import icepool`", "Ratio"), map(row, COMMANDS))
