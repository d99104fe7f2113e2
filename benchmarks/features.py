"""Every feature through every interface, at a usual size and at ten times that.

The inputs are drawn by a fixed seed, so that nobody chose them.
"""

import itertools
import json
import random
import tempfile
import zipfile
from pathlib import Path
from urllib.parse import quote

import tomli_w

import salvo
from benchmarks.common import REAL, SALVO, board_text, ms, run, seconds, table
from benchmarks.serving import Client, browsing, serving
from salvo import commands
from salvo.formats.files import DATA

LAUNCHERS = ["LRM-20", "LRM-15", "LRM-10", "LRM-5", "SRM-6", "SRM-4", "SRM-2", "SRK-2"]
REPEATS = 3


class Bench:
    """Each method yields a feature's name and its action in Python, a shell, HTTP and the page."""

    def __init__(self, folder, client, page, scale):
        self.folder, self.client, self.page, self.scale = folder, client, page, scale
        self.draw = random.Random(scale)
        self.numbers = itertools.count()
        files = sorted((REAL / "mechs-2025" if REAL else DATA).rglob("*.mtf"))
        self.mechs = [path for path in files if not salvo.load_unit(path).mech.design.unplayable]

    def shell(self, line, *more):
        return lambda: run(*SALVO, *line.split(), *more)

    def opening(self, address, shown):
        def load():
            self.page.goto("about:blank")
            self.page.goto(f"http://127.0.0.1:{self.client.port}/#/{address}")
            self.page.wait_for_selector(shown)

        return load

    def pressing(self, address, name, shown):
        """The time from a tap until its result is drawn, on a page that is open."""

        def ready():
            self.opening(address, "button.primary:enabled")()
            self.page.wait_for_timeout(300)

        def press():
            self.page.get_by_text(name, exact=True).evaluate("(x) => x.click()")
            self.page.locator(shown).first.evaluate("() => new Promise(requestAnimationFrame)")

        press.ready = ready
        return press

    def attacks(self):
        flights = self.draw.choices(LAUNCHERS, k=3 * self.scale)
        salvos = [self.draw.randint(3, 8) for _ in range(2 * self.scale)]
        mmcams = {"flights": flights, "to_hit": 7, "ams": True}
        suits = {"salvos": salvos, "attack": 15, "defence": 14, "smoke": True}
        yield from self.attack(
            salvo.MmcamsAttack, "mmcams", mmcams, f"{' '.join(flights)} --to-hit 7 --ams"
        )
        line = f"{' '.join(map(str, salvos))} --attack 15 --defence 14 --smoke"
        yield from self.attack(salvo.PowersuitAttack, "powersuit", suits, line)

    def attack(self, kind, rule_set, body, line):
        address = f'attack?set="{rule_set}"&attack={quote(json.dumps(body))}'
        pages = {
            "fire": self.pressing(address, "Fire", ".headline"),
            "odds": self.opening(address, ".chart"),
            "advise": self.pressing(address, "What should I fire?", ".advice"),
        }
        size = "3 launchers" if rule_set == "mmcams" else "2 salvos"
        for verb in pages if rule_set == "mmcams" else ("fire", "odds"):
            yield (
                f"`{rule_set} {verb}`, {size}",
                lambda verb=verb: getattr(kind(**body), verb)().to_dict(),
                self.shell(f"{rule_set} {verb} {line}"),
                lambda verb=verb: self.client.send(f"{rule_set}/{verb}", body),
                pages[verb],
            )

    def defence(self):
        """Ten times the splits to rank, rather than ten times the salvos, which is past a limit."""
        salvos, pods = ([6, 5], [8, 8]) if self.scale == 1 else ([6, 5, 4], [12, 12, 6])
        body = {"salvos": salvos, "attack": 15, "defence": 14, "counter": pods}
        line = f"{' '.join(map(str, salvos))} --attack 15 --defence 14"
        address = f'attack?set="powersuit"&attack={quote(json.dumps(body))}'
        yield (
            "`powersuit advise`, 2 pods",
            lambda: salvo.PowersuitAttack(**body).advise().to_dict(),
            self.shell(f"powersuit advise {line} --counter", ",".join(map(str, pods))),
            lambda: self.client.send("powersuit/advise", body),
            self.pressing(address, "How should I defend?", ".advice"),
        )

    def files(self):
        archive = self.folder / "mechs.zip"
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
            for number, path in enumerate(self.draw.choices(self.mechs, k=400 * self.scale)):
                packed.write(path, f"{self.scale}-{number}.mtf")
        yield (
            "Read 400 mechs from a zip",
            lambda: sum(1 for _ in salvo.load_units([archive])),
            self.shell("unit --json", archive),
            lambda: self.client.send("files?name=mechs.zip", archive.read_bytes()),
            None,
        )
        search = self.opening("units", ".found li")
        yield "Search them", None, None, lambda: self.client.send("units?search=lrm"), search

    def scenario(self):
        """Two mechs a side on a map of 16 by 17, or twenty a side on ten times the hexes."""
        board = self.folder / f"Field{self.scale}.board"
        board.write_text(board_text(*((16, 17) if self.scale == 1 else (50, 54))))
        armed = [path for path in self.mechs if salvo.load_unit(path).summary()["launchers"]]
        forces = [self.draw.choices(armed, k=2 * self.scale) for _ in range(2)]
        stored = {
            path: self.client(f"files?name={path.name.replace('&', '')}", path.read_bytes())
            for path in {board, *forces[0], *forces[1]}
        }

        def shaped(name):
            sides = [{"units": [{"unit": name(path)} for path in force]} for force in forces]
            return {"rule_set": "mmcams", "map": name(board), "sides": sides}

        path = self.folder / "fight.toml"
        path.write_text(tomli_w.dumps(shaped(str)), "utf-8")
        return board, path, shaped(lambda path: stored[path]["files"][0]["id"])

    def games(self):
        board, scenario, body = self.scenario()
        yield (
            "Read a map of 272 hexes",
            lambda: salvo.load_map(board),
            self.shell("map", board),
            lambda: self.client.send(f"files?name={board.name}", board.read_bytes()),
            None,
        )

        def fresh():
            return self.folder / f"new{self.scale}-{next(self.numbers)}.salvo"

        yield (
            "Start a game of 4 mechs there",
            lambda: salvo.Game.new(fresh(), scenario),
            lambda: run(*SALVO, "game", "new", fresh(), "--scenario", scenario),
            lambda: self.client.new_game(body),
            None,
        )
        yield from self.playing(self.client.new_game(body), self.client.new_game(body, bots=["2"]))
        yield from self.simulating()

    def playing(self, name, against_bot):
        game = salvo.Game(self.folder / "data" / f"{name}.salvo")
        route, address = f"games/{name}", f"game/{quote(name)}"
        yield (
            "Show it",
            lambda: game.show().to_dict(),
            self.shell("game show", game.path),
            lambda: self.client.send(route),
            self.opening(address, "[data-revision]"),
        )
        shot = {"verb": "fire", "unit": "1", "target": str(2 * self.scale + 1), "range": 6}
        fire = commands.Fire("1", shot["target"], range=6, direct=True)
        yield (
            "Preview an attack",
            lambda: game.preview(fire).to_dict(),
            self.shell("game fire --preview --direct --range 6", game.path, 1, shot["target"]),
            lambda: self.client.send(f"{route}/preview", {"command": shot | {"direct": True}}),
            None,
        )
        solo = salvo.Game(self.folder / "data" / f"{against_bot}.salvo")

        def rewind():
            if steps := solo.show().to_dict()["step"]:
                solo.undo(steps)

        turn = [
            lambda: solo.play(commands.EndTurn()).to_dict(),
            self.shell("game end-turn", solo.path),
            lambda: self.client.send(
                f"games/{against_bot}/commands", {"command": {"verb": "end-turn"}}
            ),
        ]
        for action in turn:
            action.ready = rewind
        pressed = self.pressing(f"game/{quote(against_bot)}", "End turn", "h1:has-text('Turn 2')")
        waiting = self.opening(f"game/{quote(against_bot)}", "[data-revision]")
        pressed.ready = lambda: (rewind(), waiting())
        yield "End a turn against the bot", *turn, pressed
        for _ in range(20 * self.scale):
            game.play(commands.EndTurn())
        yield (
            "Report on 20 turns",
            lambda: game.log().markdown(),
            self.shell("game log --markdown", game.path),
            lambda: self.client.send(f"{route}/log?as_text=true"),
            None,
        )

    def simulating(self):
        first, second = self.draw.sample(self.mechs, 2)
        battles = 2000 * self.scale
        ids = [self.client("files?name=a.mtf", path.read_bytes()) for path in (first, second)]
        sides = [{"units": [{"unit": found["files"][0]["id"]}]} for found in ids]
        request = {"scenario": {"rule_set": "mmcams", "sides": sides}, "battles": battles}

        def through_http():
            started = self.client("runs", request)["id"]
            while self.client(f"runs/{started}")["state"] == "running":
                self.page.wait_for_timeout(20)

        trial = {"first": sides[0]["units"][0]["unit"], "second": sides[1]["units"][0]["unit"]}
        trial |= {"weapon": "LRM-20", "to_hit": 8, "map": "Meadow", "battles": battles}
        yield (
            "Compare, 2,000 duels each way",
            lambda: salvo.compare(salvo.fight(first, second), None, battles),
            self.shell(f"compare --battles {battles}", first, second),
            through_http,
            self.pressing(f"lab?trial={quote(json.dumps(trial))}", "Simulate", ".verdict"),
        )
        mechs = self.draw.choices(self.mechs, k=10 * self.scale)

        def out():
            return self.folder / f"sweep{next(self.numbers)}-{self.scale}.csv"

        yield (
            "Sweep 10 mechs against one",
            lambda: salvo.sweep(mechs, out(), panel=[first]).html(),
            lambda: run(*SALVO, "sweep", *mechs, "--panel", first, "--out", out()),
            None,
            None,
        )

    def times(self):
        features = itertools.chain(self.attacks(), self.defence(), self.files(), self.games())
        return {name: list(map(timed, actions)) for name, *actions in features}


def timed(action):
    if action is None:
        return None
    times = []
    for _ in range(REPEATS):
        getattr(action, "ready", tuple)()
        times.append(seconds(action, 1))
    return sorted(times)[REPEATS // 2]


def main():
    with tempfile.TemporaryDirectory() as scratch, browsing() as page:
        folder = Path(scratch)
        with serving(folder / "data") as port:
            usual, large = (Bench(folder, Client(port), page, scale).times() for scale in (1, 10))
    rows = (
        [name]
        + [
            f"{ms(small).removesuffix(' ms')} / {ms(big)}" if small else ""
            for small, big in zip(usual[name], large[name], strict=True)
        ]
        for name in usual
    )
    table(("Usual / ten times that", "Python", "Command", "HTTP", "Page"), rows)
