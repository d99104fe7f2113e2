"""The JSON API: the same answers as the command line, and its guards."""

import io
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from pages import new_game
from serving import Server

import salvo
from salvo.web.guard import MOST_JSON_BYTES, MOST_UPLOAD_BYTES

RUFFIAN = Path(salvo.__file__).parent / "data" / "units" / "Ruffian RFN-1S.mtf"


def tree(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


def finished(server, run):
    while run["state"] == "running":
        time.sleep(0.05)
        run = server.get(f"runs/{run['id']}")
    return run


@pytest.mark.parametrize(
    ("path", "body", "line"),
    [
        (
            "mmcams/odds",
            {"flights": ["LRM-20"], "to_hit": 8, "ams": True},
            "LRM-20 --to-hit 8 --ams",
        ),
        (
            "mmcams/fire",
            {"attacker": "Onager", "target": "Bulwark", "range": 9, "seed": 3},
            "--attacker Onager --target Bulwark --range 9 --seed 3",
        ),
        ("mmcams/advise", {"attacker": "Onager", "range": 9}, "--attacker Onager --range 9"),
        (
            "powersuit/odds",
            {"salvos": [6], "attack": 15, "defence": 14},
            "6 --attack 15 --defence 14",
        ),
        (
            "powersuit/fire",
            {"attacker": "Lancer", "target": "Hornet", "seed": 3},
            "--attacker Lancer --target Hornet --seed 3",
        ),
        (
            "powersuit/advise",
            {"attacker": "Lancer", "target": "Hornet"},
            "--attacker Lancer --target Hornet",
        ),
    ],
)
def test_an_attack_is_answered_as_on_the_command_line(server, cli, path, body, line):
    def without_files(data):
        return {key: value for key, value in data.items() if key not in ("attacker", "target")}

    expected = cli.json(f"{path.replace('/', ' ')} {line}")
    assert without_files(server.post(path, **body)) == without_files(expected)


def test_a_run_gives_what_compare_does(server, cli):
    run = finished(server, server.post("runs", scenario="mmcams-duel", battles=20, seed=4))
    expected = cli.json("compare --scenario mmcams-duel --battles 20 --seed 4")
    assert run["result"]["differences"] == expected["differences"]


def test_openapi_describes_every_route_that_the_page_calls(server):
    paths = server.client.get("/openapi.json").json()["paths"]
    for path in ("mmcams/odds", "games/{name}/commands", "games/{name}/undo", "files", "runs"):
        assert "requestBody" in paths[f"/api/{path}"]["post"]


def test_a_game_is_the_file_that_the_command_line_plays(server, cli):
    name, _ = new_game(server, "mmcams-duel")
    cli("game end-turn", server.folder / f"{name}.salvo")
    assert server.post(f"games/{name}/commands", command={"verb": "end-turn"})["turn"] == 3
    assert cli.json("game show", server.folder / f"{name}.salvo")["turn"] == 3
    assert new_game(server, "mmcams-duel")[0] != name


def test_of_many_commands_from_one_view_only_one_is_applied(server):
    name, _ = new_game(server, "mmcams-duel")
    body = {"command": {"verb": "end-turn"}, "revision": server.get(f"games/{name}")["revision"]}
    with ThreadPoolExecutor(8) as pool:
        sent = [
            pool.submit(server.client.post, f"/api/games/{name}/commands", json=body)
            for _ in range(8)
        ]
    assert sorted(each.result().status_code for each in sent) == [200] + [409] * 7
    assert server.get(f"games/{name}")["turn"] == 2


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.invalid"},
        {"Host": "127.0.0.1.elsewhere.invalid:80"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, headers):
    assert server.client.get("/", headers=headers).status_code == 403
    before = server.get("games")
    started = server.client.post("/api/games", json={"scenario": "mmcams-duel"}, headers=headers)
    assert (started.status_code, server.get("games")) == (403, before)


def test_a_shared_table_needs_its_token_for_everything(tmp_path):
    shared = Server(tmp_path, "--share", "--address", "localhost")
    token = shared.link.partition("token=")[2]
    for path in ("/", "/app.js", "/openapi.json", "/api/table", "/?token=wrong", "/?token=é"):
        assert shared.client.get(path).status_code == 401
    assert shared.client.get("/api/games", headers={"Authorization": f"Bearer {token}"}).is_success
    assert shared.client.get(shared.link).status_code == 303
    assert token in shared.get("table")["link"]
    shared.stop()


def test_no_request_reads_outside_the_data_folder(server):
    outside = server.folder.parent
    (outside / "Secret.mtf").write_bytes(RUFFIAN.read_bytes())
    (outside / "secret.toml").write_text('narc = "beacon"')
    salvo.Game.new(outside / "secret.salvo", "mmcams-duel")
    for name in (str(outside / "Secret.mtf"), "../../Secret.mtf", "..\\..\\Secret.mtf"):
        assert "no file" in server.refused("units/sheet", 404, unit=name)
        assert "no file" in server.refused("mmcams/odds", 404, attacker=name, range=3)
        scenario = {"rule_set": "mmcams", "sides": [{"units": [{"unit": name}]}] * 2}
        assert "no file" in server.refused("games", 404, scenario=scenario)
        joining = {"verb": "join", "file": name, "side": "Red"}
        game = new_game(server, "mmcams-duel")[0]
        assert "no file" in server.refused(f"games/{game}/commands", 404, command=joining)
    sides = [{"units": [{"unit": "Ruffian"}]}] * 2
    scenario = {"rule_set": "mmcams", "sides": sides, "rules": str(outside / "secret.toml")}
    assert server.client.post("/api/games", json={"scenario": scenario}).is_client_error
    for path in (
        "/api/games/..%2Fsecret",
        "/api/games/..%5Csecret",
        "/..%2Fapp.py",
        "/%2E%2E/app.py",
    ):
        assert server.client.get(path).status_code == 404


def test_no_request_writes_outside_the_data_folder(server):
    before = tree(server.folder.parent) - tree(server.folder)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("../../out.mtf", RUFFIAN.read_bytes())
    assert server.upload("a.zip", packed.getvalue())[0]["id"] == "out.mtf"
    assert server.upload("../../up.mtf", RUFFIAN.read_bytes())[0]["id"] == "up.mtf"
    assert server.post("games", scenario="mmcams-duel", name="../../g")["game"] == "_.._g"
    design = server.post("units/sheet", unit="Lancer")["design"]
    assert "/" not in server.post("units", design={**design, "name": "../../suit"})["id"]
    assert "replaced" in server.refused("units", design=design, replaces="../../x.toml")
    assert tree(server.folder.parent) - tree(server.folder) == before


def test_editing_a_powersuit_leaves_its_namesake_alone(server):
    design = {**server.post("units/sheet", unit="Lancer")["design"], "name": "Long" * 15}
    first, second = (server.post("units", design={**design, "move": n})["id"] for n in (1, 2))
    assert server.post("units", design={**design, "move": 3}, replaces=second)["id"] == second
    assert [server.post("units/sheet", unit=name)["move"] for name in (first, second)] == [1, 3]


def test_the_data_folder_may_be_a_link_but_a_file_in_it_may_not(tmp_path):
    (tmp_path / "real" / "units").mkdir(parents=True)
    (tmp_path / "real" / "units" / "Linked.mtf").symlink_to(RUFFIAN)
    (tmp_path / "data").symlink_to(tmp_path / "real")
    linked = Server(tmp_path / "data")
    name, _ = new_game(linked, "mmcams-duel")
    assert linked.get(f"games/{name}")["turn"] == 1
    assert linked.get("units", search="ruffian")["total"] == 1
    assert "no file" in linked.refused("units/sheet", 404, unit="Linked.mtf")
    linked.stop()


def test_an_upload_never_overwrites_another_file(server):
    other = RUFFIAN.read_bytes().replace(b"Ruffian", b"Other")
    ids = [
        server.upload("Twin.mtf", data)[0]["id"] for data in (RUFFIAN.read_bytes(), other, other)
    ]
    assert ids == ["Twin.mtf", "Twin (2).mtf", "Twin (2).mtf"]


def test_requests_past_the_limits_are_refused(server):
    client = server.client
    assert client.post("/api/rules", content=b" " * (MOST_JSON_BYTES + 1)).status_code == 413
    too_much = bytes(MOST_UPLOAD_BYTES + 1)
    assert client.post("/api/files?name=a.zip", content=too_much).status_code == 413
    assert client.post("/api/rules", content=iter([b"{}"])).status_code == 411
    assert "200000" in server.refused("runs", scenario="mmcams-duel", battles=200_001)
    sides = [{"units": [{"unit": "Ruffian"}] * 13}] * 2
    crowd = {"rule_set": "mmcams", "map": "Meadow", "sides": sides}
    assert "24 units" in server.refused("runs", scenario=crowd)


def test_only_two_simulations_run_at_once(server):
    runs = [server.post("runs", scenario="mmcams-ridge", battles=200_000) for _ in range(2)]
    assert "2 simulations" in server.refused("runs", scenario="mmcams-duel")
    for run in runs:
        server.client.delete(f"/api/runs/{run['id']}")
    assert [finished(server, run)["state"] for run in runs] == ["cancelled"] * 2


@pytest.mark.parametrize(
    ("path", "body", "words"),
    [
        ("mmcams/odds", {"flights": ["LRM-25"], "to_hit": 8}, "LRM-25"),
        ("mmcams/odds", {"flights": ["LRM-20"], "tohit": 8}, "tohit"),
        ("mmcams/odds", {"flights": ["LRM-20"], "to_hit": 10**30}, "to-hit"),
        ("rules", {"rules": {"stand_by": "literal"}}, "stand_in"),
        ("games", {"scenario": {"rule_set": "chess"}}, "chess"),
    ],
)
def test_a_bad_request_is_told_what_is_wrong(server, path, body, words):
    assert words in server.refused(path, **body)


def test_a_port_that_is_taken_is_refused(server, cli, tmp_path):
    assert "--port 0" in cli.refused(f"serve --no-browser --port {server.port} --data", tmp_path)
