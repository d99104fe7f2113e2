"""Checks an installed Salvo from outside its checkout: `python tests/smoke.py [--compiled]`.

It needs nothing but Salvo, so that it can try a wheel as a user would get it.
"""

import http.client
import json
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

SALVO = Path(sysconfig.get_path("scripts"), "salvo")


def check(folder, compiled):
    def salvo(line):
        done = subprocess.run(
            [SALVO, *line.split()], cwd=folder, check=True, stdout=subprocess.PIPE
        )
        return done.stdout.decode()

    version = salvo("--version").strip()
    assert "compiled" in version or not compiled, version
    assert json.loads(salvo("mmcams fire LRM-20 --to-hit 8 --json"))["heat"] == 18
    salvo("game new first.salvo --scenario powersuit-skirmish --bot all")
    assert json.loads(salvo("game end-turn first.salvo --json"))["step"] == 1
    run = json.loads(salvo("simulate Ballista Onager --battles 20 --workers 2 --json"))
    assert sum(run["wins"]) + run["draws"] == 20
    command = [SALVO, "serve", "--no-browser", "--port", "0", "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split("/")[2]
            connection = http.client.HTTPConnection(address, timeout=60)
            for path, words in {
                "/": b"app.js",
                "/app.js": b"import",
                "/api/games": b"first",
            }.items():
                connection.request("GET", path)
                assert words in connection.getresponse().read(), path
        finally:
            server.terminate()
    return version


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        print(
            check(scratch, "--compiled" in sys.argv), "on Python", sys.version.split()[0], "works."
        )
