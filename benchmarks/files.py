"""How fast mech files are read and refitted."""

import tempfile
import zipfile
from pathlib import Path

import salvo
from benchmarks.common import REAL, SALVO, run, seconds, table
from salvo.formats.files import DATA

CATALOGUE = 8000


def main():
    files = sorted((REAL or DATA).rglob("*.mtf"))
    with tempfile.TemporaryDirectory() as scratch:
        folder, archive = Path(scratch, "mechs"), Path(scratch, "mechs.zip")
        folder.mkdir()
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
            for number in range(CATALOGUE):
                data = files[number % len(files)].read_bytes()
                (folder / f"{number}.mtf").write_bytes(data)
                packed.writestr(f"{number}.mtf", data)
        ways = {
            "`salvo.load_units`, folder": lambda: sum(1 for _ in salvo.load_units([folder])),
            "`salvo unit --json`, folder": lambda: run(*SALVO, "unit", folder, "--json"),
            "`salvo unit --json`, zip": lambda: run(*SALVO, "unit", archive, "--json"),
            "`salvo unit`, folder": lambda: run(*SALVO, "unit", folder),
        }
        rows = ((name, f"{CATALOGUE / seconds(way, 3):,.0f}") for name, way in ways.items())
        table((f"{CATALOGUE:,} files, from {len(files):,} different ones", "Files a second"), rows)
