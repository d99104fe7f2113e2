"""Past a limit the refusal is one line, and neither side of it takes much time or memory."""

import os
import re
import shlex
import subprocess
import sys
import zipfile
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from msgspec import Meta

import salvo
from salvo.core.distribution import ratio
from salvo.referee.commands import Defend, Fire

PAGE = Path(__file__).parents[2] / "docs" / "limits.md"
MB = 2**20
MEMORY, SECONDS = 1024 * MB, 60

# Each row of the page, and where the source keeps its number.
ROWS = {
    "A mech or map file": "formats.files:MOST_FILE_BYTES",
    "A TOML file": "formats.toml:MOST_TOML_BYTES",
    "Nesting in TOML": "formats.toml:MOST_DEPTH",
    "Digits in a TOML number": "formats.toml:MOST_DIGITS",
    "Files in a zip archive": "formats.files:MOST_ARCHIVE_FILES",
    "An archive, unpacked": "formats.files:MOST_ARCHIVE_BYTES",
    "Hexes along a map's side": "formats.board:MOST_SIDE",
    "A hex's level, depth or height": "formats.board:MOST_LEVEL",
    "A number in a mech file": "formats.mtf:MOST_POINTS",
    "A count or amount in TOML": "core.schema:Count core.schema:Amount core.schema:Tons",
    "A modifier or skill in TOML": "core.schema:Modifier",
    "A launcher's size or tubes": "battletech.schema:Size mmcams.launchers:MOST_TUBES",
    "Weapons on a powersuit": "powersuit.schema:SuitFile:weapons",
    "A powersuit's move": "powersuit.schema:SuitFile:move",
    "A powersuit's actions": "powersuit.schema:HostTable:actions",
    "Dice in a roll": "core.dice:MOST_DICE",
    "Sides on a die": "core.dice:MOST_SIDES",
    "Extra dice": "core.dice:MOST_EXTRA_DICE",
    "Hexes of Thunder scatter": "battletech.rules:MOST_SCATTER",
    "MMCAMS missiles": "referee.battletech.weapon_choice:MOST_MISSILES",
    "Powersuit missiles": "referee.powersuit.weapon_choice:MOST_MISSILES",
    "Salvos": "powersuit.salvos:MOST_SALVOS",
    "Antimissile guns": "powersuit.salvos:MOST_GUNS",
    "Range": "battletech.fire.stating:MOST_RANGE referee.powersuit.attack_setup:MOST_RANGE",
    "A to-hit number, bonus or modifier": "battletech.fire.stating:MOST_MODIFIER "
    "referee.powersuit.weapon_choice:MOST_BONUS",
    "Heat": "referee.battletech.attack:MOST_HEAT",
    "A missile's kills": "referee.powersuit.attack_setup:MOST_KILLS",
    "Missiles with `--exact`": "reports.odds:MOST_EXACT_MISSILES",
    "Digits in a fraction": "core.distribution:MOST_EXACT_DIGITS",
    "Missiles when a bin can run dry": "battletech.odds.shots:MOST_LINKED_MISSILES",
    "Steps to follow such bins": "battletech.odds.shots:MOST_LINKED_WORK",
    "Steps to add up results": "core.polynomials:MOST_PRODUCTS",
    "Powersuit rolls to try": "powersuit.odds.salvos:MOST_ROLLS",
    "Cases of salvos and guns": "powersuit.odds.salvos:MOST_CASES",
    "Splits of counter-missiles": "powersuit.odds.advice:MOST_SPLITS",
    "Gun rolls to rank": "powersuit.odds.advice:MOST_GUN_ROLLS",
    "Steps of MMCAMS advice": "battletech.odds.advice:MOST_STEPS",
    "Sides": "formats.scenario:MOST_SIDES",
    "Units": "formats.scenario:MOST_UNITS",
    "A scenario's `turns`": "formats.schema:ScenarioFile:turns",
    "Commands in a scenario's script": "formats.schema:ScenarioFile:script",
    "Characters in a name": "core.schema:Name referee.values:MOST_NAME",
    "A number in a command": "referee.values:MOST_VALUE",
    "Battles": "lab.simulation:MOST_BATTLES",
    "Workers": "lab.workers:most_workers",
    "An upload": "web.guard:MOST_UPLOAD_BYTES",
    "An uploaded archive, unpacked": "web.library:MOST_UNPACKED_BYTES",
    "Any other request": "web.guard:MOST_JSON_BYTES",
    "Characters in a stored file's name": "web.library:MOST_NAME",
    "Battles in the lab": "web.requests:MOST_BATTLES",
    "Units in the lab": "web.requests:MOST_SIMULATED_UNITS",
    "Simulations at once": "web.lab_routes:MOST_AT_ONCE",
}


def number_at(place):
    module, name, *key = place.split(":")
    value = getattr(import_module(f"salvo.{module}"), name)
    value = value() if name.islower() else value
    value = get_type_hints(value, include_extras=True)[key[0]] if key else value
    while not isinstance(value, int):
        value = (value.le or value.max_length) if isinstance(value, Meta) else get_args(value)[-1]
    return value


def test_the_page_gives_the_numbers_that_the_source_has():
    rows = re.findall(r"^\| (.+?) \| ([\d,]+)( MB)? \|", PAGE.read_text("utf-8"), re.MULTILINE)
    stated = {what: {int(n.replace(",", "")) * (MB if mb else 1)} for what, n, mb in rows}
    assert stated == {what: set(map(number_at, places.split())) for what, places in ROWS.items()}


def scenario(*counts, head=""):
    sides = "".join(f'[[sides]]\nunits = [{{ unit = "Harrier", count = {n} }}]\n' for n in counts)
    return f'rule_set = "mmcams"\n{head}\n{sides}'


def pack(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method, compresslevel=1) as archive:
        for name, data in members:
            archive.writestr(name, data)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    mech = (Path(salvo.__file__).parent / "data/units/Ballista BAL-2M.mtf").read_text("utf-8")
    pods = "".join(f"p{n}={{wa=1,range=1,kills=1,missiles=1}}\n" for n in range(20_000))
    texts = {
        "full.mtf": mech + "#" * (16 * MB - 2 * len(mech)),
        "over.mtf": "\n" * (16 * MB + 1),
        "armour.mtf": mech.replace("LA armor:19", "LA armor:1000"),
        "full.board": "size 500 500\n" + 'hex 0101 0 "woods:1" ""\n' * 500 * 500,
        "over.board": "size 999999999 999999999\nend",
        "high.board": "size 1 1\nhex 0101 10001\nend",
        "full.toml": f"[pods]\n{pods}",
        "over.toml": "#" * (MB + 1),
        "lists.toml": "a = " + "[" * 100_000,
        "tables.toml": "stand_in = " + "{a=" * 20 + "1" + "}" * 20,
        "dots.toml": "a." * 100_000 + "a = 1",
        "quoted.toml": "[stand_in" + """ . "a\\"" .'b'""" * 50_000 + "]",
        "digits.toml": "smoke_modifier = 0x" + "f" * 5000,
        "dice.toml": 'powersuit_die = "10d100"\nams_ammo_dice = "10d100"',
        "again.toml": 'powersuit_die = "d100!5"',
        "hot.toml": "[launchers]\nSRK-2 = { tubes = 100, heat = 1000 }",
        "100.toml": scenario(25, 25, 25, 25, head='map = "Meadow"'),
        "101.toml": scenario(50, 51),
        "sides.toml": scenario(1, 1, 1, 1, 1),
        "script.toml": scenario(1, 1, head="script = [" + '{verb="end-turn"},' * 1001 + "]"),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8", newline="")
    pack(folder / "large.zip", [("a.mtf", bytes(17 * MB))])
    pack(folder / "bomb.zip", ((f"{n}.mtf", b"\n" * (16 * MB)) for n in range(33)))
    pack(folder / "bzip2.zip", [("a.mtf", mech)], zipfile.ZIP_BZIP2)
    pack(folder / "many.zip", ((f"{n}.mtf", b"") for n in range(100_001)), zipfile.ZIP_STORED)
    pack(folder / "maps.zip", ((f"{n}.board", "size 500 500\nhex 1\nend") for n in range(100)))
    return folder


@pytest.fixture
def capped(folder):
    """Runs `salvo` in a process that is killed if it takes too much memory or processor time."""
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
        if sys.platform == "linux":  # macOS refuses to cap a process's address space
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))

    def run(line):
        words = [sys.executable, "-m", "salvo", *shlex.split(line)]
        env = {name: value for name, value in os.environ.items() if name != "COLUMNS"}
        return subprocess.run(
            words, cwd=folder, env=env, capture_output=True, text=True, preexec_fn=cap
        )

    return run


MECHS = "mmcams odds --to-hit 8 "
SUITS = "powersuit odds --attack 15 --defence 14 "
MECH_ADVICE = MECHS.replace("odds", "advise")
SUIT_ADVICE = SUITS.replace("odds", "advise")
UNLIKE = " ".join(map(str, range(21, 41)))

PAST = {
    "file": ("unit over.mtf", "over 16 MB"),
    "armour": ("unit armour.mtf", "0 to 999"),
    "member": ("unit large.zip", "over 16 MB"),
    "zip bomb": ("unit bomb.zip", "over 512 MB"),
    "unbounded packing": ("unit bzip2.zip", "Deflate"),
    "members": ("unit many.zip", "over 100,000 files"),
    "map": ("map over.board", "up to 500"),
    "level": ("map high.board", "up to 10,000"),
    "many maps as SVG": ("map maps.zip --svg", "one map"),
    "toml": ("rules --rules over.toml", "over 1 MB"),
    "nested lists": ("rules --rules lists.toml", "over 16 deep"),
    "nested tables": ("rules --rules tables.toml", "over 16 deep"),
    "dotted key": ("unit dots.toml", "over 16 deep"),
    "quoted key": ("rules --rules quoted.toml", "over 16 deep"),
    "long number": ("rules --rules digits.toml", "over 100 digits"),
    "amount": ("rules --ruling launchers.LRM-5.heat=1001", "1,000"),
    "dice": ("rules --ruling powersuit_die=999999999d6", "1 to 10"),
    "sides": ("rules --ruling powersuit_die=d999999999", "1 to 100"),
    "extra dice": ("rules --ruling powersuit_die=d10!999999999", "0 to 5"),
    "scatter": ("rules --ruling thunder.scatter_dice=10d100", "1 to 60"),
    "missiles": (MECHS + "LRM-5 " * 84, "up to 1,000"),
    "tubes": (MECH_ADVICE + "SRK-2 " * 84, "up to 1,000"),
    "suit missiles": (SUITS + "999999999", "up to 1,000"),
    "salvos": (SUITS + "1 " * 21, "up to 20"),
    "guns": (SUITS + "6" + " --gun 16:4" * 9, "up to 8"),
    "range": ("mmcams odds LRM-5 --range 1001", "1 to 1,000"),
    "exact": (MECHS + "--exact " + "LRM-5 " * 26, "up to 300"),
    "dry bin": (MECHS + "--ammo SRK-2=3 " + "SRK-2 " * 26, "up to 300"),
    "shared bins": (MECHS + "--ammo SRK-2=250 --target Bulwark " + "SRK-2 " * 24, "too long"),
    "AMS dice": (MECHS + "--ams --rules dice.toml " + "LRM-20 " * 100, "50,000,000 steps"),
    "dice in odds": (SUITS + f"--rules dice.toml {UNLIKE}", "5,000,000 rolls"),
    "dice in advice": (SUIT_ADVICE + "--rules dice.toml 6 6", "5,000,000 rolls"),
    "rolling again": (SUIT_ADVICE + "--rules again.toml 6 --counter 1000", "5,000,000 rolls"),
    "cases": (SUITS + UNLIKE + " --gun 16:20" * 8, "200,000,000 cases"),
    "splits": (SUIT_ADVICE + "6 6 6 6", "50,000 ways"),
    "advice": (
        MECH_ADVICE + "--target Bulwark " + "SRK-2 SRK-4 SRK-6 LRM-5 LRM-10 " * 12,
        "2,000,000 steps",
    ),
    "units": ("game new past.salvo --scenario 101.toml", "up to 100"),
    "sides of a fight": ("game new past.salvo --scenario sides.toml", "2 to 4"),
    "script": ("game new past.salvo --scenario script.toml", "1,000"),
    "battles": ("simulate Lancer Hornet --battles 100000001", "100,000,000"),
    "workers": ("simulate Lancer Hornet --workers 257", "1 to 256"),
}
WITHIN = {
    "file": ("unit full.mtf", "Ballista"),
    "map": ("map full.board --json --sight 001001 500500", '"blocked": true'),
    "toml": ("rules --rules full.toml", "p19999"),
    "units": ("game new within.salvo --scenario 100.toml", "Harrier HRR-3N 100"),
    "missiles": (MECHS + "--ams " + "LRM-20 " * 333, "Mean damage"),
    "exact": (MECHS + "--ams --exact --json " + "LRM-20 " * 100, '"mean"'),
    "heat": (MECHS + "--rules hot.toml " + "SRK-2 " * 10, "1000000"),
    "advice": (MECH_ADVICE + "--ams " + "LRM-20 " * 333, "which --json lists"),
    "splits": (SUIT_ADVICE + "6 6 6", "no response"),
    "dice": (SUITS + "--rules dice.toml " + "50 " * 20, "Mean hits"),
}


@pytest.mark.parametrize(("line", "words"), PAST.values(), ids=PAST)
def test_past_a_limit_the_refusal_is_one_line(capped, line, words):
    result = capped(line)
    assert (result.returncode, result.stdout) == (1, ""), result.stderr
    assert re.fullmatch(r"Error: .{10,200}\.\n", result.stderr)
    assert words in result.stderr


@pytest.mark.parametrize(("line", "words"), WITHIN.values(), ids=WITHIN)
def test_just_within_a_limit_there_is_an_answer(capped, line, words):
    result = capped(line)
    assert (result.returncode, result.stderr) == (0, "")
    assert words in result.stdout


def test_a_fraction_too_long_to_print_is_refused():
    with pytest.raises(salvo.LimitError, match="4,000 digits"):
        ratio(1, 7**5000, exact=True)


def test_a_game_goes_on_without_advice_when_the_die_is_too_large(tmp_path):
    duel = salvo.load_scenario(
        "powersuit-skirmish", lambda r: r.changed({"powersuit_die": "10d100"})
    )
    game = salvo.Game.new(tmp_path / "g", duel.without_map(), seed=1)
    assert game.play(Fire("Hornet", "Porcupine", range=3)).question["advice"] == []
    assert game.play(Defend()).events
