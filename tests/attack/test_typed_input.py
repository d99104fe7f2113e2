"""What has only one meaning is understood, and a refusal says which thing it means."""

import pytest

import salvo
from salvo.reports.handout import handout


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("mmcams odds lrm 20 --to-hit 8", "mmcams odds LRM-20 --to-hit 8"),
        ("mmcams odds LRM-20 --to-hit 8+", "mmcams odds LRM-20 --to-hit 8"),
        (
            "powersuit odds 6,6 --attack 15 --defence 14",
            "powersuit odds 6 6 --attack 15 --defence 14",
        ),
        (
            "mmcams fire LRM-20:1 --to-hit 7 --seed 1 --roll to-hit=3+4",
            "mmcams fire LRM-20:1 --to-hit 7 --seed 1 --roll to-hit=7",
        ),
    ],
)
def test_another_spelling_gives_the_same(cli, typed, plain):
    assert cli(typed) == cli(plain)


def test_a_hex_may_lack_its_first_zero():
    board = salvo.load_map("Meadow")
    assert board.name(board.find("216")) == "0216"


def test_a_refusal_tells_like_weapons_apart(cli):
    message = cli.refused("mmcams fire 2 --attacker Ballista --range 20")
    assert "Small Laser (weapon 2, centre torso, rear) is out of range" in message


@pytest.mark.parametrize("ruling", ["column", "capped"])
@pytest.mark.parametrize("launcher", ["SRM-6", "LRM-20"])
def test_the_handout_gives_the_stand_ins_that_the_referee_uses(ruling, launcher):
    rules = salvo.load_rules(stand_in=ruling)
    rows = [row for row in handout(rules)["stand_ins"] if row["kind"] in (None, launcher[:3])]
    attack = salvo.MmcamsAttack(f"{launcher}:1", to_hit=2, ams=True, rules=rules)
    for roll in (2, 4, 7, 9):
        events = attack.fire(rolls={"ams": [roll]}).to_dict()["events"]
        facts = next(event["facts"] for event in events if "stand_in" in event["facts"])
        shown = next((row["launcher"] for row in rows if row["from"] <= facts["left"]), "")
        assert shown.removesuffix(" column") == (facts["stand_in"] or "")
