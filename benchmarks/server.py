"""The server under eight clients, and the page panning a very large map."""

import itertools
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from benchmarks.common import board_text, ms, table
from benchmarks.serving import Client, browsing, serving

CLIENTS, REQUESTS = 8, 120
LAUNCHERS = ["LRM-20", "LRM-15", "LRM-10", "LRM-5", "SRM-6", "SRM-4", "SRK-2"]

PAN = """async (speed) => {
    const frame = document.querySelector(".map-frame");
    const gaps = [];
    frame.scrollTo(0, 0);
    let last = await new Promise(requestAnimationFrame);
    for (let step = 0; step < 240; step++) {
        const way = Math.floor(step / 60) % 2 ? -1 : 1;
        frame.scrollBy(way * speed, way * speed);
        const now = await new Promise(requestAnimationFrame);
        gaps.push((now - last) / 1000);
        last = now;
    }
    return gaps;
}"""


def mmcams_odds(client, draw):
    while True:
        flights = draw.sample(LAUNCHERS, draw.randint(1, 3))
        yield "mmcams/odds", {"flights": flights, "to_hit": draw.randint(5, 11), "ams": True}


def powersuit_odds(client, draw):
    while True:
        salvos = [draw.randint(2, 8) for _ in range(draw.randint(1, 3))]
        guns = ["14:4"] * draw.randint(0, 2)
        yield "powersuit/odds", {"salvos": salvos, "attack": 15, "defence": 14, "guns": guns}


def commands(scenario, *cycle):
    def each(client, draw):
        game = f"games/{client.new_game(scenario)}"
        for command in itertools.cycle(cycle):
            yield (f"{game}/commands", {"command": command}) if command else (f"{game}/undo", {})

    return each


END_TURN = {"verb": "end-turn"}
MECH_FIRE = {"verb": "fire", "unit": "Ballista", "target": "Millipede", "range": 9, "to_hit": 8}
SUIT_FIRE = {"verb": "fire", "unit": "Lancer", "target": "Porcupine", "range": 9}
LOADS = {
    "MMCAMS odds": mmcams_odds,
    "Powersuit odds": powersuit_odds,
    "Six mechs: fire, undo, end the turn": commands("mmcams-ridge", MECH_FIRE, None, END_TURN),
    "Powersuits: fire with advice, undo, end the turn": commands(
        "powersuit-duel", SUIT_FIRE, None, END_TURN
    ),
}


def spread(times):
    return ms(statistics.median(times)), ms(statistics.quantiles(times, n=20)[-1])


def latencies(port, load, pause=0):
    def one_client(number):
        client, draw, times = Client(port), random.Random(number), []
        for path, body in itertools.islice(load(client, draw), REQUESTS):
            if pause:
                time.sleep(draw.uniform(0, pause))
            start = time.perf_counter()
            client.send(path, body)
            times.append(time.perf_counter() - start)
        return times

    with ThreadPoolExecutor(CLIENTS) as pool:
        return spread([taken for times in pool.map(one_client, range(CLIENTS)) for taken in times])


def requests(port):
    for name, load in LOADS.items():
        paced, idle = latencies(port, load, 0.2), latencies(port, load)
        run = Client(port)("runs", {"scenario": "mmcams-ridge", "battles": 200_000})["id"]
        while not Client(port)(f"runs/{run}")["done"]:
            time.sleep(0.1)
        busy = latencies(port, load)
        assert Client(port)(f"runs/{run}", method="DELETE")["state"] == "running"
        while Client(port)(f"runs/{run}")["state"] == "running":
            time.sleep(0.1)
        yield name, *map(" / ".join, (paced, idle, busy))


def panning(port):
    client = Client(port)
    client("files?name=Large.board", board_text(160, 170).encode())
    sides = [{"units": [{"unit": "Ballista", "count": 4}]}] * 2
    game = client.new_game({"rule_set": "mmcams", "map": "Large.board", "sides": sides})
    with browsing() as page:
        page.goto(f"http://127.0.0.1:{port}/#/game/{quote(game)}")
        page.wait_for_selector("[data-revision]")
        yield "As it opens", *spread(page.evaluate(PAN, 20))
        for _ in range(2):
            page.get_by_role("button", name="Zoom out").click()
        yield "Zoomed right out", *spread(page.evaluate(PAN, 20))


def main():
    with tempfile.TemporaryDirectory() as folder, serving(folder) as port:
        heads = ("Median", "95th percentile")
        paces = ("10 a second each", "Never pausing", "Never pausing, during a simulation")
        table(("8 clients: median / 95th percentile", *paces), requests(port))
        print()
        table(("A frame, panning 160 by 170 hexes", *heads), panning(port))
