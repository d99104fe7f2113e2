"""Mech files typed by hand: what has one meaning is read, and the rest is named."""

import pytest

import salvo
from salvo.formats.files import DATA, Found
from salvo.formats.mtf import UNREAD, parse_mtf
from salvo.formats.units import read_unit

HARRIER = (DATA / "units" / "Harrier HRR-3N.mtf").read_text("utf-8")
MILLIPEDE = (DATA / "units" / "Millipede MLP-6Q.mtf").read_text("utf-8")


def changed(old, new, text=HARRIER):
    assert old in text
    return text.replace(old, new, 1)


def mech(text):
    return read_unit(Found("a.mtf", text.encode()), salvo.load_rules())


def notes(text):
    return [entry.name for entry in mech(text).design.not_modelled]


def design(text):
    return parse_mtf(text, "a.mtf").to_dict()


def franken(lines, text=HARRIER):
    config = next(line for line in text.splitlines() if line.startswith("Config:"))
    return changed("myomer:", f"{lines}\nmyomer:", changed(config, f"{config} FrankenMek", text))


@pytest.mark.parametrize(
    "kind", ["DHS", "Clan DHS", "(dhs)", "Dbl.", "D", "x2", "(30)", "[30]", "Doubles", "Laser"]
)
def test_double_sinks_shed_two_however_they_are_written(kind):
    text = changed("10 Single", f"15 {kind}")
    assert (mech(text).design.shedding, notes(text)) == (30, [])


@pytest.mark.parametrize("kind", ["", "Single", "SHS", "Compact", "heat sinks", "(15)", "IS"])
def test_single_sinks_shed_one(kind):
    text = changed("10 Single", f"15 {kind}")
    assert (mech(text).design.shedding, notes(text)) == (15, [])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(("jump mp:6", line) for line in ("Jump MP 6", "Jump:6", "jump_mp = 6", "Jumping MP; 6")),
        ("walk mp:6", "Walk 6"),
        ("mass:35", "Tonnage: 35"),
        ("heat sinks:10", "Heat Sinks 10"),
        ("engine:210", "engine 210"),
        ("techbase:", "Tech: "),
        ("armor:Standard", "Armor Type:Standard"),
        ("LA armor:8", "LA armor 8"),
        ("era:3058", "era:3058\nsome later key:1\nRun MP:9"),
        ("Left Arm:\n", "Weapons:1\nMedium Laser, Right Arm\nLeft Arm:\ndonor: Crab\n"),
    ],
)
def test_a_line_with_one_meaning_is_read(old, new):
    assert design(changed(old, new)) == design(HARRIER)


def test_prose_is_never_taken_for_a_figure():
    prose = "\nnotes:Built in haste.\nJump Jets: 4 of them\nMass: a lot\nGyro trouble is common.\n"
    assert design(HARRIER + prose) == design(HARRIER)
    assert design(changed("\nRight Arm:", "<history>\nOld.\nRight Arm:")) == design(HARRIER)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("10 Single", "10 Doubel", "Line 13, 'heat sinks:10 Doubel' (played as Single"),
        ("10 Single", "10 Triple", "Triple"),
        ("jump mp:6", "Jmup MP:6", "Line 15, 'Jmup MP:6' (did you mean jump mp?)"),
        ("jump mp:6", "Jump:six", "'Jump:six'"),
        ("jump mp:6", "Jmp MP 6", "'Jmp MP 6'"),
        ("jump mp:6", "jump mp:6\nJump MP:4", "the first jump mp stands"),
        ("LA armor:8", "LA armor:8\nLA armor:9", "'LA armor:9'"),
        ("engine:", "engin:", "did you mean engine?"),
        ("Inner Sphere", "Calns", "write Inner Sphere, Clan or Mixed"),
        ("\nRight Arm:", "Medium Laser\nRight Arm:", "'Medium Laser'"),
        ("myomer:", "LA structure:20\nmyomer:", "isn't FrankenMek"),
    ],
)
def test_a_line_that_cannot_be_used_is_named_and_the_file_opens(old, new, words):
    (note,) = notes(changed(old, new))
    assert words in note


def test_a_misspelt_key_that_is_needed_is_pointed_out():
    with pytest.raises(salvo.InvalidError, match=r"no walk mp line\. Line 14, 'wlak mp:6'"):
        mech(changed("walk mp", "wlak mp"))


def test_a_colon_in_a_slot_does_not_lose_the_slots_after_it():
    text = changed("Hand Actuator\n-Empty-\n-Empty-", "Hand Actuator\nUrn:tea\nLarge Laser")
    assert design(text)["slots"][4][4:6] == ["Urn:tea", "Large Laser"]


def test_four_legs_make_a_quad_without_a_config_line():
    assert design(changed("Config:Quad\n", "", MILLIPEDE)) == design(MILLIPEDE)


@pytest.mark.parametrize(
    ("text", "line", "fact"),
    [
        (HARRIER, "LA structure:20", "LA structure"),
        (HARRIER, "hd Structure: 20", "HD structure"),
        (MILLIPEDE, "FRL structure:20", "RA structure"),
        (MILLIPEDE, "RLL structure:20", "LL structure"),
    ],
    ids=["arm", "head", "front leg", "rear leg"],
)
def test_a_frankenmek_has_a_tonnage_for_a_location(text, line, fact):
    assert design(franken(line, text))["facts"][fact] == "20"


def test_a_hybrid_frankenmek_names_the_kinds_that_are_not_played():
    lines = "LA structure:Standard:20\nCT structure:Reinforced:40"
    text = changed("structure:Standard", "structure:Hybrid", franken(lines))
    facts = design(text)["facts"]
    assert (facts["LA structure"], facts["CT structure"]) == ("20", "40")
    assert notes(text) == ["Reinforced structure"]


@pytest.mark.parametrize("tons", ["22", "0", "205", "light", ""])
def test_a_frankenmek_tonnage_that_no_mech_has_is_named(tons):
    facts = design(franken(f"LA structure:{tons}"))["facts"]
    assert "LA structure" not in facts
    assert "10 to 200 tons" in facts[UNREAD]


def test_no_line_of_a_real_file_is_left_unread(real_files):
    for path in real_files.rglob("*.mtf"):
        assert not parse_mtf(path.read_text("utf-8-sig", "replace"), path.name).fact(UNREAD)
