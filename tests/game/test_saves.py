"""A game's file: undo and redo, and what a crash, a rival process or a bad disk does to it."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from gaming import Table, facts

import salvo
from salvo import commands

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX processes")

# Moves the turn counter on, so many times.
COUNTING = """
import sys, salvo
game = salvo.Game(sys.argv[1])
for _ in range(int(sys.argv[2])):
    game.play(salvo.commands.Set("game", "turn", "+1"))
"""

# For each line of input, forks a player that acknowledges every command, and kills it after so
# many seconds. Forking from here spares each of them the imports.
KILLING = """
import os, signal, sys, time, salvo
command = salvo.commands.Damage("1", 1, location="torso")
salvo.Game(sys.argv[1]).show().to_dict()
for line in sys.stdin:
    heard, said = os.pipe()
    child = os.fork()
    if not child:
        try:
            game = salvo.Game(sys.argv[1])
            os.write(said, b"!")
            while True:
                game.play(command)
                os.write(said, b".")
        finally:
            os._exit(1)
    os.close(said)
    with open(heard, "rb") as pipe:
        pipe.read(1)
        time.sleep(float(line))
        os.kill(child, signal.SIGKILL)
        print(os.WIFSIGNALED(os.waitpid(child, 0)[1]), len(pipe.read()), flush=True)
"""

FULL_DISK = """
import resource, sys
from salvo.cli.main import main
sys.dont_write_bytecode = True
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
main(sys.argv[2:])
"""


@pytest.fixture
def table(cli, tmp_path):
    return Table.set_up(cli, tmp_path, "mmcams", "Ballista 0520 N", "Bulwark 0510 S")


def python(script, *arguments, **options):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.Popen(command, text=True, **options)


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def test_undoing_an_attack_restores_everything_and_redoing_repeats_it(table):
    before, told = (table.state, table("show"), table("show 1 2")), table("log")
    log = table("fire 1 2 --to-hit 2")
    after = table.state
    assert "AMS" in log
    assert table("undo").startswith("Undone: fire 1 2.")
    assert (table.state, table("show"), table("show 1 2")) == before
    assert table("log").startswith(told)
    table("redo")
    assert table.state == after
    table("undo")
    assert table("fire 1 2 --to-hit 2") == log


def test_undo_and_redo_go_to_any_depth_and_a_new_command_ends_redo(table):
    table.all(*["end-turn"] * 20)
    assert "only 20 commands" in table.refused("undo 21")
    assert table.json("undo 20")["turn"] == 1
    assert "nothing to undo" in table.refused("undo")
    assert table.json("redo 7")["turn"] == 8
    table("next")
    assert "nothing to redo" in table.refused("redo")


def test_a_zone_a_borrowed_action_a_part_empty_pod_and_the_next_roll_are_saved(cli, tmp_path):
    table = Table.set_up(cli, tmp_path, "powersuit", "Lancer 0505", "Porcupine 0515")
    table.all("set 2 actions 0", "fire 1 2 6 6")
    game = salvo.Game(table.path)
    live = facts(game.play(commands.Defend(counter=[6, 6])).view)
    copy = salvo.Game(shutil.copy(table.path, tmp_path / "copy.salvo"))
    assert facts(copy.show()) == live
    defender = live["units"][1]
    assert (live["zones"][0]["kills"], defender["borrowed"]) == (3, 1)
    assert defender["weapons"][0]["left"] == 6
    assert copy.play(commands.EndTurn()).events == game.play(commands.EndTurn()).events


def test_a_game_carries_its_own_map_units_and_rules(cli, tmp_path):
    table = Table.set_up(
        cli, tmp_path, "mmcams", "Ballista", "Bulwark", options="--ruling stand_in=literal"
    )
    for name in ("field.board", "fight.toml"):
        (tmp_path / name).unlink()
    assert "= literal" in table("fire 1 2 3:1 --to-hit 2 --range 7", ams=7)


def test_the_report_comes_as_text_markdown_and_json(table):
    table.all("move 1 0519", "end-turn")
    assert "== Turn 2 ==" in table("log")
    assert "## Turn 2" in table("log --markdown")
    assert "Turn 1" not in table("log --last 1")
    assert [s["command"]["verb"] for s in table.json("log")["steps"]] == ["new", "move", "end-turn"]


def test_a_command_from_an_outdated_view_is_refused(table):
    game = salvo.Game(table.path)
    seen = game.revision()
    table("next")
    with pytest.raises(salvo.StaleError):
        game.play(commands.Next(), revision=seen)
    assert game.show().to_dict()["phase"] == "fire"


def test_a_new_game_never_overwrites_anything(table, tmp_path):
    assert "already exists" in table.refused("new --scenario mmcams-duel")
    table.path.write_text("notes")
    assert "already exists" in table.refused("new --scenario mmcams-duel")


def test_a_game_made_while_another_is_being_set_up_is_not_replaced(tmp_path):
    def ask(wanted):
        (tmp_path / "g").write_text("first")
        return []

    with pytest.raises(salvo.SalvoError, match="already exists"):
        salvo.Game.new(tmp_path / "g", "mmcams-duel", ask=ask)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"g": "first"}


def test_a_missing_game_or_folder_is_named_and_nothing_is_made(cli, tmp_path):
    assert "salvo game new" in cli.refused("game show", tmp_path / "none")
    assert "no folder" in cli.refused("game new --scenario mmcams-duel", tmp_path / "a" / "b")
    assert list(tmp_path.iterdir()) == []


def test_a_games_name_may_hold_spaces_accents_and_marks(cli, tmp_path):
    table = Table(cli, tmp_path / "partie à 100% #1.salvo")
    table("new --scenario mmcams-tabletop")
    assert table.json("end-turn")["turn"] == 2


def test_the_journal_of_a_deleted_game_does_not_spoil_a_new_one(table, tmp_path):
    table.all(*["end-turn"] * 5)
    journal = tmp_path / f"{table.path.name}-journal"
    with closing(sqlite3.connect(table.path, isolation_level=None)) as database:
        database.executescript("PRAGMA synchronous = OFF; BEGIN; DELETE FROM steps")
        left = journal.read_bytes()
    table.path.unlink()
    journal.write_bytes(left)
    assert table.json("new --scenario powersuit-duel")["turn"] == 1
    assert sql(table.path, "PRAGMA integrity_check") == [("ok",)]


@posix
def test_200_kills_lose_no_acknowledged_command_and_leave_no_half_of_one(cli, tmp_path):
    table = Table.set_up(cli, tmp_path, "powersuit", "Lancer", "Porcupine", None)
    table.all("set 1 sp.torso 1000")
    luck, pristine, total = random.Random(1), table.path.read_bytes(), 0
    # Pauses are scaled to this machine, so that kills fall all through a few commands.
    start = time.perf_counter()
    table("damage 1 1 torso")
    pace = time.perf_counter() - start
    with python(KILLING, table.path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as killer:
        for kill in range(200):
            if kill % 10 == 0 and kill:
                table.path.write_bytes(pristine)
            before = table.state["step"]
            print(luck.uniform(0, 3 * pace), file=killer.stdin, flush=True)
            killed, acknowledged = killer.stdout.readline().split()
            game = salvo.Game(table.path)
            state = game.show().to_dict()
            assert killed == "True"
            assert state["step"] - before - int(acknowledged) in (0, 1)
            assert state["units"][0]["locations"][1]["sp"][0] == 1001 - state["step"]
            assert len(game.log().steps) == state["step"] + 1
            assert not state["can_redo"]
            assert sql(table.path, "PRAGMA integrity_check") == [("ok",)]
            total += int(acknowledged)
    assert total > 0


def test_two_processes_on_one_game_lose_nothing(table):
    players = [python(COUNTING, table.path, 40) for _ in range(2)]
    assert [player.wait() for player in players] == [0, 0]
    assert (table.state["turn"], table.state["step"]) == (81, 80)


@posix
@pytest.mark.parametrize("room", [0.0, 0.5, 1.0], ids=["none", "half", "only what it has"])
def test_a_full_disk_is_explained_and_leaves_the_game_as_it_was(table, room):
    before, state = table.path.read_bytes(), table.state
    limit = int(room * len(before))
    line = ["game", "damage", table.path, 1, 1000, "--group", 1]
    child = python(FULL_DISK, limit, *line, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    output, error = child.communicate()
    assert (child.returncode, output) == (1, "")
    assert "the disk is full" in error
    assert table.state == state
    assert table.path.read_bytes() == before


@posix
def test_a_full_disk_leaves_no_part_of_a_new_game(tmp_path):
    line = ["game", "new", tmp_path / "g", "--scenario", "mmcams-duel"]
    child = python(FULL_DISK, 5000, *line, stderr=subprocess.PIPE)
    assert "the disk is full" in child.communicate()[1]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("line", ["show", "log", "undo", "end-turn"])
def test_a_newer_format_is_refused_untouched(table, line):
    sql(table.path, "PRAGMA user_version = 3")
    assert "has format 3" in table.refused(line)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_text("Not a game at all. " * 50),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: sql(path, "UPDATE steps SET state = substr(state, 1, 50), events = 'x'"),
        lambda path: sql(path, "UPDATE setup SET scenario = 7"),
        lambda path: sql(path, "UPDATE game SET head = 'x'"),
        lambda path: sql(path, "UPDATE game SET head = 99"),
        lambda path: sql(path, "DROP TABLE steps"),
    ],
)
def test_a_damaged_file_is_refused_untouched(table, damage):
    table("next")
    damage(table.path)
    for line in ("show", "log", "undo", "end-turn"):
        assert "Nothing was changed" in table.refused(line)


def test_a_report_with_a_step_missing_is_refused(table):
    table.all("next", "next")
    sql(table.path, "DELETE FROM steps WHERE number = 1")
    assert "is damaged" in table.refused("log")


def test_any_byte_flipped_is_harmless_or_refused(table):
    table.all("next", "next")
    whole, state, luck = table.path.read_bytes(), table.state, random.Random(1)
    used = [index for index, byte in enumerate(whole) if byte]
    for index in luck.sample(used, 300):
        damaged = whole[:index] + bytes([whole[index] ^ 0xFF]) + whole[index + 1 :]
        table.path.write_bytes(damaged)
        try:
            assert table.state == state
            assert len(salvo.Game(table.path).log().steps) == 3
        except salvo.StorageError:
            assert table.path.read_bytes() == damaged


def test_an_open_game_follows_its_file_when_another_game_takes_its_place(tmp_path):
    game = salvo.Game.new(tmp_path / "tonight.salvo", "mmcams-duel")
    game.path.unlink()
    salvo.Game.new(game.path, "powersuit-duel")
    assert game.play(salvo.commands.EndTurn()).view.unit("Lancer")["actions"] == 2
