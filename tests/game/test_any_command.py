"""Whatever a command holds, a game plays it, or refuses it and stays as it was."""

import shutil
from dataclasses import MISSING, fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import salvo
from salvo.referee.commands import VERBS, Fire, Next, command_from

NUMBERS = st.sampled_from([0, 1, 2, 7, -1, 1000, 2**63, -(2**63) - 1, 10**30])
WORDS = st.sampled_from(
    [
        *("1", "2", "3", "game", "Blue", "Hornet", "Harrier", "0505", "N", "left", "run", "CT"),
        *("heat", "hex", "turns", "ammo.1", "armour.CT", "mines.0505", "zone.0505", "LRM-20:2"),
        *("", " ", "²", "٣", "\0", "\udcff", "+5", "-5", "6+4", "FFLF", "9" * 30, "9" * 5000),
    ]
)
TEXT = WORDS | st.tuples(WORDS, st.sampled_from(".:,"), WORDS).map("".join)
UNIT = st.one_of(*[st.sampled_from("123")] * 3, st.just("game"), TEXT)


def values(field):
    """Mostly of the right type, so that the command gets past the check of its shape."""
    kind = str(field.type)
    one = st.booleans() if "str" not in kind and "bool" in kind else None
    if one is None:
        one = st.one_of([TEXT] * ("str" in kind) + [NUMBERS] * ("int" in kind))
    if "Mapping" in kind:
        return st.dictionaries(WORDS | st.just("gunnery"), one, max_size=1)
    if "Sequence" in kind:
        return st.lists(one, max_size=2)
    return UNIT if field.name in ("unit", "target") else one


@st.composite
def commands(draw):
    verb = draw(st.sampled_from(list(VERBS)))
    every = fields(VERBS[verb])
    needed = [f for f in every if f.default is MISSING and f.default_factory is MISSING]
    extra = draw(st.lists(st.sampled_from(every), max_size=2)) if every else []
    return {"verb": verb, **{field.name: draw(values(field)) for field in needed + extra}}


@pytest.fixture(scope="module")
def saves(tmp_path_factory):
    """Games of both rule sets, with and without a map, at each point that takes commands."""
    folder, paths = tmp_path_factory.mktemp("saves"), []
    for name, phases in (("mmcams-duel", 3), ("powersuit-skirmish", 1)):
        scenario = salvo.load_scenario(name)
        for variant in (scenario, scenario.without_map()):
            for phase in range(phases):
                paths.append(folder / f"{len(paths)}.salvo")
                game = salvo.Game.new(paths[-1], variant, seed=1)
                for _ in range(phase):
                    game.play(Next())
    paths.append(shutil.copy(paths[-1], folder / "asking.salvo"))
    assert salvo.Game(paths[-1]).play(Fire("Hornet", "Porcupine", range=3)).question
    return paths


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(st.data(), commands(), st.booleans())
def test_any_command_is_played_or_changes_nothing(saves, data, command, as_data):
    source = data.draw(st.sampled_from(saves))
    game = salvo.Game(shutil.copy(source, source.with_name("copy.salvo")))
    before = game.revision()
    kind, given_fields = VERBS[command["verb"]], {k: v for k, v in command.items() if k != "verb"}
    try:
        outcome = game.play(command_from(command) if as_data else kind(**given_fields))
    except salvo.SalvoError:
        assert game.revision() == before
    else:
        assert repr(outcome.view) == repr(game.show())
