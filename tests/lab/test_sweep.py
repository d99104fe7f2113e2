"""Sweeps: their CSV, resuming, the report, and Dask."""

import csv
import os
import re
import signal
from pathlib import Path

import pytest

import salvo

OWN = Path(salvo.__file__).parent / "data" / "units"
BATTLES = 40 if salvo.is_compiled() else 1


@pytest.fixture
def mechs(tmp_path):
    folder = tmp_path / "my mechs"
    folder.mkdir()
    for file in sorted(OWN.glob("*.mtf"))[:4]:
        (folder / file.name).write_bytes(file.read_bytes())
    return folder


def rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_round_robin_plays_each_pair_once_and_ranks_by_gain(cli, mechs, tmp_path):
    out = tmp_path / "out.csv"
    ranking = cli.json(f"sweep --battles {BATTLES} --seed 1 --workers 1 --out", out, mechs)
    table = rows(out)
    assert len({frozenset((row["mech"], row["opponent"])) for row in table}) == len(table) == 6
    gains = [mech["gain"]["value"] for mech in ranking["mechs"]]
    assert gains == sorted(gains, reverse=True)
    assert sum(gains) == pytest.approx(0)
    first = [row for row in table if row["mech"].startswith("Ballista")]
    score = sum(int(row["wins"]) + int(row["draws"]) / 2 for row in first) / (3 * BATTLES)
    assert {m["name"]: m["first"]["value"] for m in ranking["mechs"]}["Ballista BAL-2M"] == score
    page = out.with_suffix(".html").read_text("utf-8")
    assert page.count("<svg") == 2
    assert "http" not in page


@pytest.mark.parametrize("cut", [10, 170, 240, 300])
def test_a_sweep_cut_off_anywhere_resumes_to_the_same_file(mechs, tmp_path, cut):
    whole, part = tmp_path / "whole.csv", tmp_path / "part.csv"
    finished = salvo.sweep([mechs], whole, panel=["Ruffian"], battles=BATTLES, seed=7)
    part.write_bytes(whole.read_bytes()[:cut])
    seed = None if cut > 200 else 7  # once a row is there, the file knows its seed
    resumed = salvo.sweep([mechs], part, panel=["Ruffian"], battles=BATTLES, seed=seed)
    assert part.read_bytes() == whole.read_bytes()
    assert resumed.to_dict() == finished.to_dict()


EDITS = {
    "a row deleted": lambda lines: lines[:2] + lines[3:],
    "sorted and one deleted": lambda lines: lines[:1] + sorted(lines[1:], reverse=True)[:-1],
    "the header sorted too": lambda lines: sorted(lines[:-1]),
    "a row cleared": lambda lines: [*lines[:2], b",,,,,,,,,,,,\n", *lines[3:]],
    "saved on Windows": lambda lines: [line[:-1] + b"\r\n" for line in lines[:1] + lines[2:]],
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_sweep_plays_just_the_pairs_that_its_file_lacks(tmp_path, edit):
    def run():
        return salvo.sweep(["Ballista", "Onager", "Ruffian"], out, battles=1, seed=-7).to_dict()

    out = tmp_path / "out.csv"
    finished, whole = run(), rows(out)
    out.write_bytes(b"".join(EDITS[edit](out.read_bytes().splitlines(keepends=True))))
    assert run() == finished
    assert sorted(str(row) for row in rows(out) if row["mech"]) == sorted(map(str, whole))
    assert run() == finished


# As Salvo 0.1 left it, after the first row was deleted and the sweep was run again.
RELEASED = """\ufeff\
mech,opponent,wins,losses,draws,wins_versus,losses_versus,draws_versus,seed,sweep
Onager ONG-4T,Bulwark BLW-5A,0,4,0,1,3,0,1,sfb6791a5525
Ruffian RFN-1S,Bulwark BLW-5A,0,4,0,2,2,0,1,sfb6791a5525
Ruffian RFN-1S,Bulwark BLW-5A,0,4,0,2,2,0,1,sfb6791a5525
"""
RELEASED_LINE = "sweep Ballista Onager Ruffian --panel Bulwark --battles 4 --workers 1 --out"


def test_a_sweep_of_other_bots_and_rules_is_not_mixed_with_these(cli, tmp_path):
    out = tmp_path / "out.csv"
    out.write_text(RELEASED, "utf-8")
    assert "from another version" in cli.refused(RELEASED_LINE, out)
    assert out.read_text("utf-8") == RELEASED


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (r"5A,\d,", "5A,9,", "changed on line 2"),
        (r"5A,\d,\d,\d,", "5A,5,-1,0,", "changed on line 2"),
        (r"5A,\d,\d,\d,", "5A,", "changed on line 2"),
        ("Onager ONG-4T", "Squall Prime", "no such pair"),
    ],
)
def test_a_row_that_this_sweep_could_not_have_written_is_refused(cli, tmp_path, old, new, words):
    out = tmp_path / "out.csv"
    cli(RELEASED_LINE, out)
    changed = re.sub(old, new, out.read_text("utf-8"), count=1)
    out.write_text(changed, "utf-8")
    assert words in cli.refused(RELEASED_LINE, out)
    assert out.read_text("utf-8") == changed


def test_a_sweep_leaves_other_files_alone(cli, mechs, tmp_path):
    out, notes = tmp_path / "out.csv", tmp_path / "notes.csv"
    line = "sweep --panel Ruffian --workers 1 --battles"
    cli(line, 1, "--seed", 1, "--out", out, mechs)
    before = out.read_bytes()
    notes.write_text("my,notes\n")
    assert "other mechs, rules, map or battles" in cli.refused(line, 2, "--out", out, mechs)
    assert "seed 1" in cli.refused(line, 1, "--seed", 2, "--out", out, mechs)
    assert "isn't the results" in cli.refused(line, 1, "--out", notes, mechs)
    (tmp_path / "page.html").write_text("mine")
    assert "would overwrite" in cli.refused(line, 1, "--out", tmp_path / "page.csv", mechs)
    assert (out.read_bytes(), notes.read_text()) == (before, "my,notes\n")


def test_names_stay_text_and_unreadable_files_are_named(cli, mechs, tmp_path):
    text = (OWN / "Harrier HRR-3N.mtf").read_text()
    (mechs / "odd.mtf").write_text(text.replace("Harrier", '=SUM(1),"<b>é'), "utf-8")
    (mechs / "broken.mtf").write_text(text[:200])
    line = "sweep --panel Ruffian --workers 1 --battles 1 --seed 1 --out"
    ranking = cli.json(line, tmp_path / "out.csv", mechs)
    assert rows(tmp_path / "out.csv")[-1]["mech"] == "'=SUM(1),\"<b>é HRR-3N"
    page = (tmp_path / "out.html").read_text("utf-8")
    assert "&lt;b&gt;é" in page
    assert "<b>é" not in page
    assert [Path(entry["file"]).name for entry in ranking["left_out"]] == ["broken.mtf"]
    assert cli.json(line, tmp_path / "out.csv", mechs) == ranking


@pytest.mark.skipif(os.name == "nt", reason="kills a worker with a signal")
def test_a_dask_cluster_that_loses_a_worker_gives_the_same_results(tmp_path):
    from distributed import Client, LocalCluster

    battles = 1000 if salvo.is_compiled() else 1
    salvo.sweep([OWN], tmp_path / "here.csv", battles=battles, seed=3)
    killed = []
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 60}
    with (
        LocalCluster(n_workers=2, threads_per_worker=2, **settings) as cluster,
        Client(cluster) as client,
    ):
        address = cluster.scheduler_address
        workers = list(client.run(os.getpid).values())

        def lose_a_worker(done, total):
            if not killed:
                killed.append(done)
                os.kill(workers[0], signal.SIGKILL)

        salvo.sweep(
            [OWN],
            tmp_path / "there.csv",
            battles=battles,
            seed=3,
            cluster=address,
            progress=lose_a_worker,
        )
        spread = salvo.simulate("powersuit-duel", battles, seed=3, cluster=address)
    assert killed[0] < 21
    assert (tmp_path / "there.csv").read_bytes() == (tmp_path / "here.csv").read_bytes()
    assert spread.tally.lengths == salvo.simulate("powersuit-duel", battles, seed=3).tally.lengths


@pytest.fixture
def heavy(tmp_path):
    """A mech with a launcher that only the rules files beside it know."""
    ballista = Path(salvo.__file__).parent / "data" / "units" / "Ballista BAL-2M.mtf"
    text = ballista.read_text("utf-8").replace("LRM 20", "LRM 30").replace("LRM-20", "LRM-30")
    (tmp_path / "heavy.mtf").write_text(text, "utf-8")
    row = '[launchers.LRM-30]\nkind = "LRM"\nsize = 30\nheat = 8\nper_ton = 4\n'
    (tmp_path / "vague.toml").write_text(row)
    (tmp_path / "rules.toml").write_text(row + "slots = 5\n")
    return tmp_path / "heavy.mtf"


def test_a_launcher_that_only_one_set_of_rules_knows_is_named(cli, heavy):
    options = ["--battles", 2, "--rules", heavy.with_name("rules.toml")]
    assert "LRM 30 (under B only)" in cli("compare", heavy, "Onager", *options)
    out = heavy.with_name("sweep.csv")
    assert "only one of A and B" in cli("sweep", heavy, "--panel=Onager", "--out", out, *options)
    page = out.with_suffix(".html").read_text("utf-8")
    for words in ("LRM 30 (under B only)", "The panel is Onager ONG-4T", "slots=5", "per_ton=4"):
        assert words in page


def test_an_added_launcher_needs_its_slots_to_go_on_a_mech(cli, heavy):
    sheet = cli.json("unit", heavy, "--rules", heavy.with_name("rules.toml"))
    assert (sheet["launchers"], sheet["missiles"]) == (["LRM-30/2"] * 2, {"LRM-30": 24})
    assert "no `slots`" in cli.run("unit", heavy, "--rules", heavy.with_name("vague.toml")).output
