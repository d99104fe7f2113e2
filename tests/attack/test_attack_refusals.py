"""Bad input and limits: one clear line, and the right exit status."""

import pytest

import salvo

LRM = "mmcams fire LRM-20 --to-hit 8"
SUIT = "--attack 15 --defence 14"
SALVO = f"powersuit fire 6 {SUIT}"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("mmcams fire LRM-20:0 --to-hit 8", "Launch 1 to 3"),
        ("mmcams fire LRM-20:1:2 --to-hit 8", "LRM-20:2"),
        ("mmcams fire LRM-20/2 --to-hit 8", "LRM-20:2"),
        ("mmcams fire LRM-20/x --to-hit 8", "LRM-20"),
        ("mmcams fire LMR-20 --to-hit 8", "Did you mean LRM-20?"),
        ("mmcams fire LRM-20 --range 22", "out of range"),
        ("mmcams fire LRM-20 --range 10 --gunnery 0 --heavy-woods 3", "sight"),
        ("mmcams fire LRM-20 --range 0", "1 to 1,000"),
        ("mmcams fire LRM-20 --to-hit eight", "eight"),
        ("mmcams fire LRM-20 --to-hit 101", "101"),
        ("mmcams fire SRM-6 --to-hit 8 --indirect", "indirect"),
        ("mmcams odds LRM-20:1 --to-hit 8 --standard", ":1"),
        ("mmcams odds LRM-20 --to-hit 8 --json --csv", "Choose one"),
        ("mmcams fire --attacker Ballista --range 22", "out of range"),
        ("mmcams fire SRM-6 --attacker Ballista --range 2", "It carries"),
        ("mmcams fire --attacker Balista --range 2", "Did you mean Ballista"),
        (f"{LRM} --roll to-hit=13", "2 to 12"),
        (f"{LRM} --roll to-hit=", "PURPOSE=V,V"),
        (f"{LRM} --roll damge=7", "Did you mean damage?"),
        (f"{LRM} --ams --roll ams=1", "2 to 12"),
        (f"{LRM} --ams --roll ams-ammo=7", "1 to 6"),
        (f"{LRM} --gunnery 3", "final"),
        (f"{LRM} --locks 2", "No Streak"),
        (f"{LRM} --side top", "front"),
        (f"{LRM} --ams --ams-off", "Choose one"),
        (f"{LRM} --target Lancer", "powersuit game"),
        (f"{LRM} --attacker Ballista --ammo LRM-20=7,6,6,6,6,6", "0 to 6"),
        (f"{LRM} --rules missing.toml", "missing.toml"),
        (f"{LRM} --ruling stand_in=loose", "capped, literal or column"),
        (f"{LRM} --ruling standin", "NAME=VALUE"),
        (f"powersuit fire 0 {SUIT}", "1 to 1,000"),
        (f"{SALVO} --counter 6,6", "one for each salvo"),
        (f"{SALVO} --gun 16", "BONUS:BURST"),
        (f"{SALVO} --gun 16:4@2", "salvo"),
        (f"{SALVO} --roll attack=41", "1 to 40"),
        (f"{SALVO} --target Ballista", "BattleTech"),
        (f"{SALVO} --target Lancer --target-guns", "no antimissile gun"),
        (f"{SALVO} --pod 'Comet Lance'", "holds 1"),
        (f"{SALVO} --counter 5 --counter-pod 'Comet Lance'", "holds 1"),
        (f"{SALVO} --counter-pod Nonsense", "Nonsense"),
        (f"{SALVO} --kills 1001", "1,000"),
        (f"{SALVO} --modifier 101", "100"),
        (f"{SALVO} --ruling powersuit_die=11d6", "1 to 10"),
        (f"{SALVO} --ruling powersuit_die=d101", "1 to 100"),
        (f"{SALVO} --ruling powersuit_die=d10!6", "0 to 5"),
    ],
)
def test_a_refused_value_gets_one_line_and_status_1(cli, line, words):
    (message,) = cli.refused(line).splitlines()
    assert message.startswith("Error: ")
    assert words in message


@pytest.mark.parametrize(
    "line",
    [
        "mmcams fire LRM-20",
        "mmcams odds --to-hit 8",
        f"{LRM} --nonsense",
        f"{LRM} --seed",
        "powersuit fire 6 --attack 15",
        "powersuit odds 6 --defence 15",
        f"powersuit odds {SUIT}",
    ],
)
def test_a_missing_or_unknown_option_has_status_2(cli, line):
    assert "Error: " in cli.refused(line, status=2)


@pytest.mark.parametrize(
    ("within", "past", "limit"),
    [
        ("mmcams odds --to-hit 12 " + "SRM-2:10 " * 100, "SRM-2:1", "1,000"),
        ("mmcams odds --to-hit 12 --exact " + "SRM-2:10 " * 30, "SRM-2:1", "300"),
        ("mmcams odds --to-hit 8 --ammo SRK-2=3 " + "SRK-2:10 " * 30, "SRK-2:1", "300"),
        (f"powersuit odds {SUIT} 1000", "1", "1,000"),
        (f"powersuit odds {SUIT} --exact 300", "1", "300"),
        (f"powersuit odds {SUIT} " + "2 " * 20, "1", "20"),
        (f"powersuit odds {SUIT} 6 " + "--gun 15:2 " * 8, "--gun=15:2", "8"),
    ],
    ids=["missiles", "exact", "dry bin", "suit missiles", "suit exact", "salvos", "guns"],
)
def test_a_limit_is_reached_and_not_passed(cli, within, past, limit):
    assert cli(within)
    assert f"up to {limit}" in cli.refused(within, past)


def test_too_tangled_a_question_about_guns_is_refused(cli):
    guns = [f"--gun={10 + n}:{20 + n}" for n in range(8)]
    assert "cases" in cli.refused(f"powersuit odds {SUIT}", *range(21, 41), *guns)


@pytest.mark.parametrize(
    ("flights", "error"),
    [("LRM-7", "InvalidError"), ("LRM-20:4", "IllegalError"), (["LRM-5"] * 84, "LimitError")],
)
def test_python_gets_an_error_for_each_kind_of_refusal(flights, error):
    with pytest.raises(getattr(salvo, error)):
        salvo.MmcamsAttack(flights, to_hit=8).odds()
