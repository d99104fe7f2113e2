"""What it costs to copy a battle, to list its orders and to preview an attack."""

import random
import tempfile
from pathlib import Path

import salvo
from benchmarks.common import REAL, ms, seconds, table
from salvo import commands
from salvo.bots.lineup import players_for
from salvo.core.dice import Dice
from salvo.formats import muster
from salvo.lab.arena import Arena
from salvo.lab.fights import fight

BATTLES = 5000


def copying(name):
    scenario = salvo.load_scenario(name)
    build = muster.suit_battle if scenario.rule_set == "powersuit" else muster.mech_battle
    start, ground = build(scenario), muster.deployment(scenario, scenario.board)
    start.last_turn = 100
    arena = Arena(start, ground, players_for(start, ["tactician"] * 2))
    played = seconds(lambda: arena.play(1, 0, BATTLES)) / BATTLES
    begun = start.copy()
    begun.begin(Dice(1), ground, False)
    copied = seconds(lambda: [begun.copy() and 0 for _ in range(BATTLES)]) / BATTLES
    return name, f"{copied * 1e6:.2f} µs", f"{played * 1e6:.0f} µs", f"1/{played / copied:.0f}"


def previews(pairs, under_fire):
    """Return the time of a preview of all that each first unit has, with its JSON, in order."""
    times = []
    for pair in pairs:
        with tempfile.TemporaryDirectory() as folder:
            game = salvo.Game.new(Path(folder, "game"), fight(*pair).without_map(), seed=1)
            fire = commands.Fire(1, 2, range=3)
            try:
                if game.scenario.rule_set != "powersuit":
                    game.play(commands.Next())
                if under_fire:
                    game.play(commands.Fire(2, 1, range=3, declare=True))
                times.append(seconds(lambda g=game, f=fire: g.preview(f).to_dict(), 3))
            except salvo.SalvoError:
                continue  # it has nothing to fire at that range
    return sorted(times)


def preview_rows():
    mechs = [("Ballista", "Bulwark"), ("Onager", "Squall"), ("Ruffian", "Harrier")]
    if REAL:
        sheets = [
            s for s in salvo.load_units([REAL / "mechs-2025"]) if not s.mech.design.unplayable
        ]
        draw = random.Random(1)
        mechs = [[sheet.file for sheet in draw.sample(sheets, 2)] for _ in range(100)]
    suits = ["Lancer", "Porcupine", "Hornet", "Colossus"]
    for name, times in {
        "Mechs": previews(mechs, False),
        "Mechs, with fire declared at the attacker": previews(mechs, True),
        "Powersuits": previews([(a, b) for a in suits for b in suits], False),
    }.items():
        yield name, len(times), ms(times[len(times) // 2]), ms(times[-1])


def main():
    table(
        ("Duel", "A copy", "Playing it", "Share"), map(copying, ["mmcams-duel", "powersuit-duel"])
    )
    print()
    table(("Preview", "Pairs", "Median", "Slowest"), preview_rows())
