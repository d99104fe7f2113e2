"""A request that is sent again with its Idempotency-Key acts once, on every route that acts."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from uuid import uuid4

import pytest
from pages import new_game
from serving import Server

import salvo
from salvo.web.app import create_app

RUFFIAN = (Path(salvo.__file__).parent / "data" / "units" / "Ruffian RFN-1S.mtf").read_bytes()
END_TURN, NEXT = ({"command": {"verb": verb}} for verb in ("end-turn", "next"))


def played(server, undone=0):
    name, _ = new_game(server, "mmcams-duel")
    for _ in range(3):
        server.post(f"games/{name}/commands", **END_TURN)
    if undone:
        server.post(f"games/{name}/undo", steps=undone)
    return name


def in_a_game(route, body, other, undone=0):
    def prepare(server):
        name = played(server, undone)
        requests = [{"url": f"/api/games/{name}/{route}", "json": each} for each in (body, other)]
        return *requests, lambda _: server.get(f"games/{name}")["revision"]

    return prepare


def starting_a_game(server):
    bodies = [{"scenario": scenario} for scenario in ("mmcams-duel", "powersuit-duel")]
    requests = [{"url": "/api/games", "json": body} for body in bodies]
    return *requests, lambda _: len(server.get("games")["games"])


def saving_a_suit(server):
    design = {**server.post("units/sheet", unit="Lancer")["design"], "name": uuid4().hex}
    name = server.post("units", design=design)["id"]
    bodies = [{"design": {**design, "move": move}, "replaces": name} for move in (1, 2)]
    requests = [{"url": "/api/units", "json": body} for body in bodies]
    return *requests, changes_to(server.folder / "units" / name)


def uploading(server):
    name = f"{uuid4().hex}.mtf"
    files = [RUFFIAN.replace(b"Ruffian", uuid4().hex.encode()) for _ in range(2)]
    requests = [{"url": f"/api/files?name={name}", "content": data} for data in files]
    return *requests, changes_to(server.folder / "units" / name)


def changes_to(path):
    """Count each new writing of a file, since writing the same bytes again wouldn't show."""
    seen = set()

    def count(_):
        seen.add(path.exists() and path.stat().st_mtime_ns)
        return len(seen)

    return count


def starting_a_run(server):
    def count(answers):
        runs = {answer.json()["id"] for answer in answers}
        while any(server.get(f"runs/{run}")["state"] == "running" for run in runs):
            time.sleep(0.05)
        return len(runs)

    bodies = [{"scenario": "powersuit-duel", "battles": battles} for battles in (1, 2)]
    return *[{"url": "/api/runs", "json": body} for body in bodies], count


# Each gives a request, a different one, and a count of what has been done given the answers so far.
OF_GAMES = {
    "post /api/games": starting_a_game,
    "post /api/games/{name}/commands": in_a_game("commands", END_TURN, NEXT),
    "post /api/games/{name}/undo": in_a_game("undo", {}, {"steps": 2}),
    "post /api/games/{name}/redo": in_a_game("redo", {}, {"steps": 2}, undone=3),
}
CHANGING = {
    **OF_GAMES,
    "post /api/units": saving_a_suit,
    "post /api/files": uploading,
    "post /api/runs": starting_a_run,
}
SAFE_TO_REPEAT = {
    *(
        f"post /api/{rules}/{what}"
        for rules in ("mmcams", "powersuit")
        for what in ("odds", "fire", "advise")
    ),
    *(f"post /api/{path}" for path in ("units/sheet", "rules", "rules/file")),
    *(f"post /api/games/{{name}}/{what}" for what in ("preview", "check")),
    "delete /api/runs/{name}",  # a run that is cancelled twice is cancelled
}


def send(server, request, key):
    return server.client.post(**request, headers={"Idempotency-Key": key})


def test_every_route_takes_a_key_or_is_safe_to_repeat(tmp_path):
    headers = {
        f"{method} {path}": [each["name"] for each in operation.get("parameters", [])]
        for path, methods in create_app(tmp_path).openapi()["paths"].items()
        for method, operation in methods.items()
        if method != "get"
    }
    keyed = {route for route, names in headers.items() if "Idempotency-Key" in names}
    assert (keyed, set(headers) - keyed) == (set(CHANGING), SAFE_TO_REPEAT)


@pytest.mark.parametrize("route", CHANGING)
def test_a_repeated_request_acts_once_and_its_key_serves_no_other(server, route):
    request, other, done = CHANGING[route](server)
    key, before = uuid4().hex, done([])
    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(lambda _: send(server, request, key), range(2)))
    assert all(answer.is_success for answer in answers), [answer.text for answer in answers]
    assert done(answers) == before + 1
    answers.append(send(server, request, key))
    assert answers[-1].status_code == answers[0].status_code
    refusal = send(server, other, key)
    assert refusal.status_code == 422
    assert "another request" in refusal.json()["error"]
    assert done(answers) == before + 1


def test_a_game_remembers_its_requests_through_a_restart(tmp_path):
    server = Server(tmp_path)
    prepared = {route: prepare(server)[0] for route, prepare in OF_GAMES.items()}
    first = {route: send(server, request, route).json() for route, request in prepared.items()}
    games = {game["name"] for game in server.get("games")["games"]}
    server.stop()
    server = Server(tmp_path)
    again = {route: send(server, request, route).json() for route, request in prepared.items()}
    assert {game["name"] for game in server.get("games")["games"]} == games
    server.stop()
    assert {route: {**view, "repeated": True} for route, view in again.items()} == {
        route: {**view, "repeated": True} for route, view in first.items()
    }


def test_a_repeated_command_gives_its_events_though_its_revision_is_stale(server):
    name, _ = new_game(server, "mmcams-duel")
    body = {**END_TURN, "revision": server.get(f"games/{name}")["revision"]}
    request = {"url": f"/api/games/{name}/commands", "json": body}
    first, again = (send(server, request, "once").json() for _ in range(2))
    assert first["events"]
    assert again == {**first, "repeated": True}
    assert send(server, request, "another").status_code == 409


def test_a_refused_request_leaves_its_key_free(server):
    name, _ = new_game(server, "mmcams-duel")
    undo = {"url": f"/api/games/{name}/undo", "json": {}}
    assert send(server, undo, "early").status_code == 422
    server.post(f"games/{name}/commands", **END_TURN)
    assert send(server, undo, "early").json()["turn"] == 1
