"""The lab claims no more than its battles show: when they time out, or a rule does nothing."""

import re
from pathlib import Path

import pytest

import salvo
from salvo.core.intervals import difference, rate
from salvo.lab.comparison import Comparison
from salvo.lab.standings import Standing
from salvo.lab.sweep_csv import PairResult
from salvo.lab.tally import Tally

OWN = Path(salvo.__file__).parent / "data" / "units"
FEW = "--battles 10 --seed 1 --workers 1"


@pytest.fixture
def gunners(tmp_path):
    """Mechs with their launchers and missiles taken out."""
    for name in ("Bulwark BLW-5A", "Ruffian RFN-1S"):
        text = (OWN / f"{name}.mtf").read_text("utf-8")
        bare = re.sub(r"(?m)^(?!.*[:,]).*[LS]RM.*$", "-Empty-", text)
        (tmp_path / f"{name}.mtf").write_text(bare.replace(name.split()[1], "Guns"), "utf-8")
    return sorted(tmp_path.glob("*.mtf"))


@pytest.fixture
def sea(tmp_path):
    """Too deep to fire in, and too long to wade in 50 turns."""
    hexes = [f'hex 01{row:02} 0 "water:2" ""' for row in range(1, 151)]
    (tmp_path / "sea.board").write_text("\n".join(["size 1 150", *hexes, "end"]))
    return tmp_path / "sea.board"


@pytest.mark.parametrize(
    ("fight", "ruling"),
    [
        ("Ruffian Onager", "launchers.SRK-2.tons=10"),
        ("Ruffian Onager", "launchers.SRK-2.cost=1"),
        ("Ruffian Onager", "launchers.LRM-20.heat=30"),
        ("Ruffian Onager", "smoke_modifier=-1"),
        ("Ruffian Onager --standard", "launchers.SRM-6.tubes=1"),
        ("Lancer Porcupine", "stand_in=literal"),
    ],
)
def test_a_rule_that_plays_no_part_makes_no_difference(cli, fight, ruling):
    result = cli.json(f"compare {fight} {FEW} --ruling {ruling}")
    assert result["verdict"].startswith("No difference in 10 battles")
    assert result["no_difference"]
    assert result["first"]["sides"] == result["second"]["sides"]
    assert result["difference"]["low"] < result["difference"]["value"] == 0


def test_a_rule_that_plays_a_part_is_compared_on_independent_dice(cli):
    result = cli.json(f"compare Ruffian Onager {FEW} --ruling launchers.LRM-15.heat=9")
    assert not result["no_difference"]
    assert result["first"]["seed"] != result["second"]["seed"]


def test_a_difference_that_shows_only_after_the_trial_is_not_missed(monkeypatch, tmp_path):
    for module in ("comparison", "sweep"):
        monkeypatch.setattr(f"salvo.lab.{module}.TRIAL_BATTLES", 1)
    rules = salvo.load_rules(battletech={"consciousness": [3, 5, 12, 12, 12]})
    fight = salvo.fight("Ballista", "Onager", rules=rules)
    seed = next(n for n in range(20) if salvo.compare(fight, None, 1, seed=n).no_difference)
    assert not salvo.compare(fight, None, 40, seed=seed).no_difference

    def swept(battles, seed):
        out = tmp_path / f"{battles}-{seed}.csv"
        ranking = salvo.sweep(["Ballista", "Onager"], out, rules=rules, battles=battles, seed=seed)
        return ranking.standings()[0]

    assert not swept(40, next(n for n in range(20) if swept(1, n).no_difference)).no_difference


def test_mechs_with_no_launcher_gain_nothing_against_a_panel_with_none(cli, gunners, tmp_path):
    out = tmp_path / "out.csv"
    words = f"sweep Ballista {FEW} --out", out, *gunners, "--panel", gunners[0]
    gains = {m["name"]: m["gain"]["value"] for m in cli.json(*words)["mechs"] if m["no_difference"]}
    assert gains == {"Bulwark Guns": 0, "Ruffian Guns": 0}
    text = cli(*words)
    assert re.findall(r"(?m)^-  (\w+) Guns .* no difference$", text) == ["Bulwark", "Ruffian"]
    assert "\n1  Ballista" in text
    assert out.with_suffix(".html").read_text("utf-8").count("<rect") == 1


def test_pairs_that_the_rules_do_not_affect_dilute_a_gain_and_add_little_doubt():
    standing = Standing("Archer")
    standing.add(PairResult("Archer", "Atlas", [70, 30, 0], [50, 50, 0], [0, 0], False), 0)
    alone = difference(rate(70, 100), rate(50, 100))
    assert standing.gain == pytest.approx(alone)
    standing.add(PairResult("Archer", "Wasp", [50, 50, 0], [50, 50, 0], [0, 0], True), 0)
    assert standing.gain.value == pytest.approx(0.1)
    assert alone.half_width / 2 < standing.gain.half_width < alone.half_width * 0.55


@pytest.mark.parametrize("command", ["simulate", "compare", "sweep"])
def test_battles_that_time_out_are_warned_of(cli, sea, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    words = f"{command} Ballista Onager --battles 2 --workers 1 --seed 1 --map", sea
    warning = cli.json(*words)["warnings"][0]
    assert "timed out" in warning
    # A sweep's second run reads its results from the file.
    texts = [cli(*words), *(page.read_text("utf-8") for page in tmp_path.glob("*.html"))]
    for text in texts:
        assert warning in text
        assert "Everything here is modelled" not in text
    assert ("No verdict" in texts[0]) == (command == "compare")


def played(wins, losses, time_outs, seed):
    run = salvo.Simulation(salvo.load_scenario("mmcams-duel"), seed, ["tactician"] * 2)
    run.tally = Tally(2)
    for winner in [0] * wins + [1] * losses + [-1] * time_outs:
        run.tally.add_battle(winner, 5, winner < 0)
    return run


@pytest.mark.parametrize(
    ("first", "second", "verdict", "warned"),
    [
        ((80, 11, 109), (30, 30, 140), "No verdict", True),
        ((170, 0, 30), (30, 140, 30), "Blue wins more", True),
        ((120, 60, 20), (90, 90, 20), "Blue wins more", False),
        ((100, 95, 5), (95, 100, 5), "Too close to tell", False),
    ],
)
def test_a_verdict_stands_unless_many_time_outs_could_overturn_it(first, second, verdict, warned):
    result = Comparison(played(*first, seed=1), played(*second, seed=2))
    assert result.verdict.startswith(verdict)
    assert bool(result.warnings) == warned
    assert result.to_dict()["too_close_to_tell"] == (verdict != "Blue wins more")


def test_deep_water_is_named_as_not_modelled_for_mechs(cli):
    def left_out(fight):
        return cli.json(f"simulate {fight} --battles 1 --workers 1")["not_modelled"]

    assert left_out("Ballista Onager --map Ridgeline")[0]["name"].endswith("under water")
    assert left_out("Ballista Onager") == left_out("Lancer Hornet --map Ridgeline") == []


@pytest.mark.parametrize("stop_at", [1, 2])
def test_an_interrupted_comparison_says_so(stop_at):
    calls = []

    def interrupt(done, expected):
        calls.append(done)
        if len(calls) == stop_at:
            raise KeyboardInterrupt

    fight = salvo.fight("Lancer", "Hornet", rules=salvo.load_rules(stand_in="literal"))
    assert repr(salvo.compare(fight, None, 10, progress=interrupt)).startswith("Interrupted.")


def test_the_balance_report_does_not_measure_a_ruling_against_itself(cli):
    report = cli("balance Onager --battles 1 --workers 1 --ruling stand_in=literal")
    assert '| `stand_in = "literal"` | mechs with an AMS | none: it is already in force |' in report
