"""Whole battles a second through `salvo simulate`, with set-up counted."""

import json
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import salvo
from benchmarks.common import REAL, SALVO, ms, run, seconds, table

MEASURED = (
    "import sys; from salvo.cli.main import main;"
    "main(sys.argv[1:], standalone_mode=False);"
    "print(int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) // 1024)"
)


def simulate(fight, battles, workers=1, folder=None):
    """Return battles a second, the result, and the megabytes used."""
    options = ["--battles", battles, "--workers", workers, "--seed", 1, "--json"]
    command = [sys.executable, "-c", MEASURED, "simulate", *map(str, [*fight, *options])]
    done = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
    result, megabytes = map(json.loads, done.stdout.splitlines())
    return battles / result["seconds"], result, megabytes


def row(name, fight, battles, workers=1, folder=None):
    rate, result, megabytes = simulate(fight, battles, workers, folder)
    turns, time_outs = result["turns"]["value"], result["time_outs"] / battles
    return name, f"{battles:,}", f"{rate:,.0f}", f"{turns:.1f}", f"{time_outs:.1%}", megabytes


def headline_fight():
    if not REAL:
        return ["Ballista", "Onager"]
    archer, catapult = (
        next(REAL.rglob(f"{name}.mtf")) for name in ("Archer ARC-2R", "Catapult CPLT-C1")
    )
    return [archer, catapult, "--map", REAL / "boards" / "16x17 BattleTech.board"]


def headline():
    duel = headline_fight()
    name = "Archer against Catapult" if REAL else "Ballista against Onager"
    for battles in (2000, 20_000, 200_000):
        yield row(name, duel, battles)
    yield row("The same, two workers", duel, 200_000, 2)
    with tempfile.TemporaryDirectory() as folder:
        compiled = shutil.ignore_patterns("*.so", "*.pyd")
        shutil.copytree(Path(salvo.__file__).parent, Path(folder, "salvo"), ignore=compiled)
        yield row("The same, uncompiled", duel, 2000, folder=folder)
    yield row("The same, standard missiles", [*duel, "--standard"], 20_000)
    for each in (4, 12):
        yield row(f"The same, {each} a side", [*duel, "--each", each], 20_000 // each)
    for suits in (("Lancer", "Porcupine"), ("Hornet", "Colossus")):
        yield row(" against ".join(suits), suits, 50_000)
    for each in (4, 12):
        yield row(
            f"Lancer against Porcupine, {each} a side",
            ["Lancer", "Porcupine", "--each", each],
            40_000 // each,
        )


def others():
    """Pairs and maps drawn by a fixed seed, so that nobody chose them."""
    draw = random.Random(1)
    sheets = [s for s in salvo.load_units([REAL / "mechs-2025"]) if not s.mech.design.unplayable]
    boards = [path for path in sorted(REAL.glob("boards/*")) if path.stat().st_size > 100]
    for board in [*draw.sample(boards, 11), REAL / "boards" / "zlota_rzeka.board"]:
        first, second = draw.sample(sheets, 2)
        size = salvo.load_map(board)
        name = f"{first.name} against {second.name}, {size.width} by {size.height}"
        fight = [first.file, second.file, "--map", board]
        yield row(name, fight, 20_000 if size.width < 100 else 1000)[:-1]


def advice():
    sheets = list(salvo.load_units([REAL / "mechs-2025", REAL / "mechs-2021"])) if REAL else []
    sheets = sheets or [salvo.load_unit("Onager")]
    mech = max(
        sheets, key=lambda s: sum(m.weapon.rate for m in s.mech.design.mounts if m.weapon.missile)
    )
    tubes = sum(mount.weapon.rate for mount in mech.mech.design.mounts if mount.weapon.missile)
    for label, options in {"no AMS": {}, "an AMS that can run dry": {"target": "Bulwark"}}.items():
        attack = salvo.MmcamsAttack(attacker=mech, range=7, **options)
        command = ["mmcams", "advise", "--attacker", mech.file, "--range", 7]
        command += ["--target", "Bulwark"] if options else []
        whole = seconds(lambda command=command: run(*SALVO, *command)) if REAL else 0
        yield f"{mech.name}, {tubes} tubes, {label}", ms(seconds(attack.advise)), ms(whole)


def main():
    heads = ("Fight", "Battles", "A second", "Turns", "Time-outs", "MB")
    table(heads, headline())
    if REAL:
        print()
        table(heads[:-1], others())
    print()
    table(("Advice", "Computing", "Whole command"), advice())
