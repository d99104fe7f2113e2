"""Whole games kept as text, so that a change of rule or wording shows as a diff.

To accept such a change, run these tests with SALVO_REGENERATE=1.
"""

import os
import re
import shutil
from pathlib import Path

import pytest

import salvo

FOLDER = Path(__file__).parent / "playthroughs"
RULES = {
    "mmcams": [f"M{number}" for number in range(1, 21)],
    "powersuit": [f"P{number}" for number in range(1, 22)],
}
# A step is a comment that names the rules that it shows, a command, and what that printed.
STEP = re.compile(r"^((?:# [^ ].*\n)*)\$ salvo (.*)\n", re.MULTILINE)


@pytest.mark.parametrize("name", RULES)
def test_a_playthrough_prints_what_it_did_before_and_shows_every_rule(
    cli, tmp_path, monkeypatch, name
):
    kept = FOLDER / f"{name}.txt"
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COLUMNS", raising=False)
    shutil.copy(FOLDER / f"{name}.toml", tmp_path)
    steps = STEP.findall(kept.read_text("utf-8"))
    played = "\n".join(f"{note}$ salvo {line}\n{cli.run(line).output}" for note, line in steps)
    played = "".join(line.rstrip() + "\n" for line in played.splitlines())
    if os.environ.get("SALVO_REGENERATE"):
        kept.write_text(played, "utf-8", newline="\n")
    assert played == kept.read_text("utf-8")
    assert "Typed but not used" not in played
    assert played.count("\nError: ") == sum("is refused" in note for note, _ in steps)
    noted = re.findall(r"\b[MP]\d+\b", "".join(note for note, _ in steps))
    assert set(noted) == set(RULES[name])
    game = salvo.Game("game.salvo")
    assert game.show().over
    # The rest are limits and facts of the sheet, which a refusal or a record sheet shows.
    logged = {event["rule"] for event in game.log().events}
    assert set(RULES[name]) - logged <= {"M7", "M19", "P2"}
