"""Simulated battles: repeatable, fair, and the same as games."""

import json
import os
import shutil
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import salvo
from salvo.core.intervals import average, difference, rate

# Uncompiled battles take about a hundred times as long.
MANY = 4000 if salvo.is_compiled() else 60
needs_speed = pytest.mark.skipif(not salvo.is_compiled(), reason="too many battles uncompiled")


def results(simulation):
    return {key: value for key, value in simulation.items() if key != "seconds"}


@pytest.mark.parametrize("scenario", ["mmcams-ridge", "powersuit-skirmish"])
def test_one_seed_gives_the_same_results_on_one_and_four_workers(cli, scenario):
    command = f"simulate --scenario {scenario} --battles {MANY // 10} --seed 5 --workers"
    alone = cli.json(command, 1)
    assert results(cli.json(command, 4)) == results(alone)
    assert sum(alone["wins"]) + alone["draws"] == alone["battles"] == MANY // 10
    assert results(cli.json(command.replace("seed 5", "seed 6"), 1)) != results(alone) | {"seed": 6}


@needs_speed
@pytest.mark.parametrize("scenario", ["mmcams-ridge", "powersuit-skirmish"])
def test_compiling_changes_no_result(cli, scenario, tmp_path):
    compiled = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(Path(salvo.__file__).parent, tmp_path / "salvo", ignore=compiled)

    def uncompiled(line):
        command = [sys.executable, "-m", "salvo", *line.split()]
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, check=True
        ).stdout

    line = f"simulate --scenario {scenario} --battles 12 --seed 5 --workers 1 --json"
    assert "pure Python" in uncompiled("--version")
    assert results(json.loads(uncompiled(line))) == results(json.loads(cli(line)))


@pytest.mark.parametrize("scenario", ["mmcams-duel", "mmcams-ridge", "powersuit-skirmish"])
def test_a_reopened_battle_ends_as_it_did_in_the_run(scenario, tmp_path):
    run = salvo.simulate(scenario, 20 if salvo.is_compiled() else 2, seed=3)
    games = [
        run.reopen(index, tmp_path / str(index)).show().to_dict() for index in range(run.battles)
    ]
    winners = Counter(game["winner"] for game in games)
    facts = run.to_dict()
    assert [winners["Blue"], winners["Red"], winners[None]] == [*run.wins, run.draws]
    assert Counter(str(game["turn"]) for game in games) == facts["battles_by_turns"]
    for side in facts["sides"]:
        lost = [
            u for game in games for u in game["units"] if u["side"] == side["name"] and u["out"]
        ]
        assert len(lost) == sum(side["causes_of_death"].values())
        assert all(games[index]["winner"] == side["name"] for index in side["example_wins"])


def test_reopening_from_the_command_line_needs_the_runs_seed(cli, tmp_path):
    game = tmp_path / "battle"
    assert "--seed" in cli.refused("simulate Lancer Hornet --reopen 3", game, status=2)
    assert cli.json("simulate Lancer Hornet --seed 1 --reopen 3", game)["over"]


@needs_speed
@pytest.mark.parametrize(
    "unit", ["Ballista", "Ruffian", "Harrier", "Millipede", "Lancer", "Porcupine"]
)
def test_a_mirror_match_is_even_and_seldom_times_out(unit):
    run = salvo.simulate(salvo.fight(unit, unit, map="Ridgeline"), MANY, seed=2)
    # Six of these are tested at once, so the interval is stretched from 95% to 99.2%.
    share = rate(run.wins[0], sum(run.wins))
    assert abs(share.value - 0.5) < 1.35 * share.half_width
    assert run.tally.time_outs < 0.05 * MANY


@needs_speed
@pytest.mark.parametrize(
    "unit", ["Ballista", "Ruffian", "Bulwark", "Squall", "Hornet", "Porcupine"]
)
def test_the_bot_beats_random_legal_play_nine_times_in_ten(unit):
    run = salvo.simulate(salvo.fight(unit, unit), 1000, seed=2, random=["Red"])
    assert run.wins[0] >= 900


@needs_speed
def test_real_mechs_seldom_time_out_on_any_real_map(real_files):
    archer = real_files / "mechs-2021" / "Archer ARC-2R.mtf"
    for board in sorted(real_files.glob("boards/16x17*")):
        run = salvo.simulate(salvo.fight(archer, archer, map=board), 400, seed=1)
        assert run.tally.time_outs < 20, board.name


@needs_speed
@pytest.mark.parametrize(
    ("scenario", "events"),
    [
        (
            "mmcams-ridge",
            {"beacon left", "guided", "mines laid", "intercepted", "struck at", "stood"},
        ),
        ("powersuit-skirmish", {"smoked", "countered", "gun fired", "reserved", "zone made"}),
    ],
)
def test_bots_use_every_system(scenario, events, tmp_path):
    run = salvo.simulate(scenario, 1, seed=1)
    seen = [event for n in range(12) for event in run.reopen(n, tmp_path / str(n)).log().events]
    assert events <= {event["event"] for event in seen}
    assert scenario != "mmcams-ridge" or any("indirectly" in event["text"] for event in seen)


def test_bots_adapt_to_the_rules_in_force(tmp_path):
    def first_volley(name, **rulings):
        fight = salvo.fight("Ballista", "Ballista", rules=salvo.load_rules(**rulings))
        run = salvo.simulate(fight, 3, seed=4)
        events = [e for n in range(3) for e in run.reopen(n, tmp_path / f"{name}{n}").log().events]
        heats = [event["facts"]["after"] for event in events if event["event"] == "heat settled"]
        return sum(event["event"] == "missile" for event in events) / len(heats), max(heats)

    usual, hot = first_volley("usual"), first_volley("hot", launchers={"LRM-20": {"heat": 20}})
    assert hot[0] < usual[0] / 2
    assert hot[1] < 19


@needs_speed
def test_a_run_stops_once_its_intervals_are_narrow_enough(cli):
    run = cli.json("simulate Lancer Porcupine --precision 2 --seed 1 --workers 1")
    assert max(side["wins"]["high"] - side["wins"]["low"] for side in run["sides"]) <= 0.04
    assert 2000 < run["battles"] < 3000
    assert results(
        cli.json("simulate Lancer Porcupine --precision 2 --seed 1 --workers 2")
    ) == results(run)


@pytest.mark.skipif(os.name == "nt", reason="needs process groups and a pseudo-terminal")
def test_ctrl_c_reports_what_has_finished():
    ours, theirs = os.openpty()
    line = "simulate Lancer Lancer --battles 90000000 --workers 2 --json"
    command = [sys.executable, "-m", "salvo", *line.split()]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=theirs, start_new_session=True
    ) as run:
        os.close(theirs)
        assert b"battles" in os.read(ours, 200)  # the progress bar
        os.killpg(run.pid, signal.SIGINT)
        report = json.loads(run.stdout.read())
    os.close(ours)
    assert (run.returncode, report["interrupted"]) == (0, True)
    assert 0 < report["battles"] == sum(report["wins"]) + report["draws"]


LATE_WORKER = """
import multiprocessing, os, signal, time
import salvo

def interrupt(done, expected):
    os.killpg(0, signal.SIGINT)

if __name__ == "__main__":
    fight = salvo.fight("Lancer", "Lancer")
    print(salvo.simulate(fight, 10**7, workers=2, progress=interrupt).interrupted)
elif multiprocessing.current_process().name.endswith("-2"):
    try:
        time.sleep(60)
    finally:
        time.sleep(0.02)
"""


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
def test_ctrl_c_ends_a_run_while_a_worker_is_still_starting(tmp_path):
    (tmp_path / "late.py").write_text(LATE_WORKER)
    command = [sys.executable, tmp_path / "late.py"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as run:
        try:
            assert run.communicate(timeout=20)[0] == b"True\n"
        except subprocess.TimeoutExpired:
            os.killpg(run.pid, signal.SIGKILL)
            raise


def test_a_result_names_what_it_ignores(cli, tmp_path):
    mech = tmp_path / "Odd, mech.mtf"
    text = (Path(salvo.__file__).parent / "data/units/Ballista BAL-2M.mtf").read_text()
    mech.write_text(text.replace("-Empty-", "ISTAG", 1))
    board = tmp_path / "bog.board"
    board.write_text(
        "size 2 3\n"
        + "".join(f'hex 0{x}0{y} 0 "swamp:1" ""\n' for y in "123" for x in "12")
        + "end\n"
    )
    run = cli.json("simulate --battles 2 --workers 1", mech, "Ballista", "--map", board)
    assert [(x["name"], x["kind"]) for x in run["not_modelled"]] == [
        ("ISTAG", "equipment"),
        ("swamp", "terrain"),
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Ballista ,", "no units"),
        ("Ballista Lancer", "other rule set"),
        ("Lancer Lancer --standard", "powersuit game"),
        ("Lancer Lancer --battles 0", "1 to 100,000,000"),
        ("Lancer Lancer --workers 0", "workers can't be 0"),
        ("Lancer Lancer --each 51", "100 units"),
        ("Lancer Lancer --precision 0", "0.01 to 50"),
        ("Lancer Lancer --random Green", "no side"),
    ],
)
def test_a_fight_that_cannot_be_run_is_refused(cli, line, words):
    assert words in cli.refused(f"simulate {line}")


@pytest.mark.parametrize("precision", ["-5", "nan", "60"])
def test_a_comparison_refuses_the_precisions_that_a_simulation_does(cli, precision):
    line = f"compare Ballista Bulwark --battles 2 --workers 1 --precision={precision}"
    assert f"can't be {float(precision)}. Give 0.01 to 50" in cli.refused(line)


def test_twelve_a_side_fight_to_an_end():
    run = salvo.simulate(
        salvo.fight("Ballista,Ruffian,Onager", "Bulwark,Squall,Harrier", each=4), 2, seed=1
    )
    assert run.tally.units == [24, 24]
    assert run.tally.time_outs == 0


def test_intervals_match_published_values():
    # Newcombe (1998), Statistics in Medicine 17: 81/263 alone, and 56/70 less 48/80.
    assert rate(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert difference(rate(56, 70), rate(48, 80))[1:] == pytest.approx((0.0524, 0.3339), abs=5e-5)
    assert average([0, 50, 0, 50]) == pytest.approx((2, 1.803, 2.197), abs=5e-4)


@needs_speed
def test_compare_finds_a_real_difference_and_no_false_one(cli):
    fight = "compare Ballista Harrier,Harrier --seed 1 --workers 1 --battles 3000"
    weak = cli.json(f"{fight} --ruling launchers.LRM-20.heat=30")
    assert weak["difference"]["high"] < 0
    assert weak["labels"] == ["MMCAMS with launchers.LRM-20.heat=30", "MMCAMS unchanged"]
    idle = cli.json(f"{fight} --ruling stand_in=literal")  # nobody has an AMS
    assert idle["too_close_to_tell"]
    assert idle["verdict"].startswith("No difference in 3,000 battles")


def test_compare_meets_standard_missiles_unless_told_otherwise(cli):
    fight = "compare Ballista Ruffian --battles 2 --workers 1"
    assert cli.json(fight)["labels"] == ["MMCAMS", "standard missiles"]
    assert (
        cli.json(f"{fight} --versus-ruling narc=beacon")["labels"][1] == "MMCAMS with narc=beacon"
    )
    assert "rules file or a ruling" in cli.refused("compare Lancer Hornet")


@needs_speed
def test_the_balance_report_answers_each_claim(cli):
    report = cli("balance --battles 4 --workers 1")
    assert report.count("\n## ") == 5
    assert "| Six counter-missiles | 85.9% | 0.49 |" in report
    assert "| Mean damage a turn | 15.83 | 15.87 |" in report
