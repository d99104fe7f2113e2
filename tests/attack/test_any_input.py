"""Whatever the input, Salvo gives a result or a `SalvoError`, and nothing else."""

import copy
import tomllib
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

import salvo
from salvo.core.dice import parse_die
from salvo.core.table import parse_rolls

UNITS = Path(salvo.__file__).parent / "data" / "units"
MECHS = [path.read_text("utf-8").splitlines() for path in sorted(UNITS.glob("*.mtf"))]
SUIT = tomllib.loads((UNITS / "Colossus.toml").read_text("utf-8"))
RULES = salvo.load_rules().tables
ATTACK_RULES = {k: v for k, v in RULES.items() if k not in ("weapons", "clan_weapons", "equipment")}

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
NUMBERS = st.sampled_from([-1, 0, 1, 2, 13, 100, 1000, 2**63, 10**30])
VALUES = st.recursive(
    NUMBERS | st.booleans() | st.floats() | st.text(max_size=4) | st.sampled_from(["2d6", "CL"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
)


def words(*pieces):
    piece = st.sampled_from(pieces) | NUMBERS.map(str) | st.text(max_size=2)
    return st.lists(piece, max_size=5).map("".join)


def answers(action):
    """Whether it gives something to print, or a refusal with a message."""
    try:
        return bool(repr(action()))
    except salvo.SalvoError as error:
        return bool(str(error))


@st.composite
def spoiled(draw, tables):
    """One of the tables, with a value somewhere in it replaced."""
    name = draw(st.sampled_from(list(tables)))
    change = {name: copy.deepcopy(tables[name])}
    holder, key = change, name
    while isinstance(holder[key], dict | list) and holder[key] and draw(st.integers(0, 5)) < 5:
        holder = holder[key]
        key = draw(
            st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))
        )
    holder[key] = draw(NUMBERS | VALUES)
    return change


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("input")

    def save(name, data):
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return folder / name

    return save


@seeded
@given(words("d", "D", "!", "6", " ", "²", "٣"))
def test_any_die(text):
    assert answers(lambda: parse_die(text))


@seeded
@given(words("LRM-20", "SRK-2", "3", ":", "/", "thunder", "²"), st.sampled_from([None, "Onager"]))
def test_any_flight(text, attacker):
    attack = salvo.MmcamsAttack(text, to_hit=8, attacker=attacker)
    assert answers(lambda: attack.fire(seed=1))
    assert answers(attack.odds)


@seeded
@given(words("to-hit=", "ams=", "slot=", "=", ",", " ", "7"), NUMBERS)
def test_any_roll(text, seed):
    attack = salvo.MmcamsAttack("LRM-20", to_hit=8, ams=True)
    assert answers(lambda: attack.fire(seed=seed, rolls=parse_rolls([text])))


@seeded
@given(words("16:4", ":", "@", "+", "6"), st.sampled_from(["guns", "counter"]))
def test_any_response(text, kind):
    assert answers(salvo.PowersuitAttack([6], attack=1, defence=1, **{kind: [text]}).odds)


@seeded
@given(st.binary(), st.sampled_from(["x.mtf", "x.toml", "x.zip"]))
def test_any_bytes(saved, data, name):
    assert answers(lambda: list(salvo.load_units([saved(name, data)])))
    assert answers(lambda: salvo.load_rules(saved(name, data)))


@seeded
@given(st.sampled_from(MECHS), st.data())
def test_any_damage_to_a_mech_file(saved, lines, data):
    lines = list(lines)
    junk = words("mass:", "config:", "Tripod", "Head:", "|", "(R)", "Ammo", "LRM 20", "(0)")
    for _ in range(data.draw(st.integers(1, 6))):
        line = data.draw(junk | st.sampled_from([line for mech in MECHS for line in mech]))
        lines[data.draw(st.integers(0, len(lines) - 1))] = line
    path = saved("x.mtf", "\n".join(lines))
    attack = salvo.MmcamsAttack(attacker=path, target=path, range=7, gunnery=0)
    assert answers(lambda: attack.fire(seed=1))


@seeded
@given(spoiled(SUIT))
def test_any_value_in_a_suit_file(saved, change):
    path = saved("x.toml", tomli_w.dumps(SUIT | change))
    attack = salvo.PowersuitAttack(attacker=path, target=path)
    assert answers(lambda: attack.fire(seed=1))
    assert answers(attack.odds)


@settings(seeded, max_examples=250)
@given(spoiled(ATTACK_RULES) | spoiled(RULES))
def test_any_value_in_a_rules_file(saved, change):
    def play():
        rules = salvo.load_rules(saved("x.toml", tomli_w.dumps(change)))
        mechs = salvo.MmcamsAttack(attacker="Ruffian", target="Bulwark", range=3, rules=rules)
        suits = salvo.PowersuitAttack(attacker="Lancer", target="Porcupine", rules=rules)
        return mechs.fire(seed=1), mechs.odds().damage, suits.fire(seed=1), suits.odds().hits

    assert answers(play)
