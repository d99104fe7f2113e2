"""MegaMek's own files, against what MegaMek reads from them. Without them, Salvo's own units."""

import csv
import os
from pathlib import Path

import pytest

import salvo

OWN = Path(salvo.__file__).parent / "data" / "units"


def rows(path):
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


@pytest.fixture(scope="module")
def sheets():
    data = os.environ.get("SALVO_DATA")
    return list(
        salvo.load_units(sorted(Path(data).glob("mechs-*/")) if data else OWN.glob("*.mtf"))
    )


@pytest.fixture
def spellings(real_files):
    """Each spelling of a piece of equipment, MegaMek's figures, and what Salvo takes it for."""
    catalogue = salvo.load_rules().catalogue(standard=True)
    return [
        (name, row, catalogue.read(name, False)[0].item)
        for row in rows(real_files / "equipment.tsv")
        for name in row["spellings"].split(" | ")
    ]


def test_every_mech_loads_and_prints(sheets):
    assert [sheet for sheet in sheets if isinstance(sheet, salvo.Unreadable)] == []
    assert sheets
    assert all(sheet.text().startswith(sheet.name) for sheet in sheets)


def test_mechs_fire_on_each_other_within_their_odds(sheets):
    armed = [sheet for sheet in sheets if sheet.summary()["launchers"]]
    fired = 0
    for seed, attacker in enumerate(armed[:: 1 + len(armed) // 150]):
        target = sheets[seed * 7 % len(sheets)]
        attack = salvo.MmcamsAttack(attacker=attacker, target=target, range=7)
        try:
            result = attack.fire(seed=seed)
        except salvo.IllegalError:  # its launchers face the rear, or have no rounds
            continue
        fired += 1
        odds = attack.odds()
        assert odds.damage.chance(result.damage) > 0, attacker.name
        assert odds.heat.chance(result.heat) > 0, attacker.name
    assert fired > 0.9 * (seed + 1)


@pytest.mark.rule("M19")
def test_mechs_agree_with_megamek(real_files):
    for row in rows(real_files / "mechs-2021.tsv"):
        sheet = salvo.load_unit(real_files / "mechs-2021" / row["file"]).summary()
        missiles = [f"{name}={n}" for name, n in sheet["missiles"].items() if name != "NARC"]
        assert [str(sheet[key]) for key in ("tons", "armour", "structure")] == [
            row[key] for key in ("tons", "armour", "structure")
        ], row["file"]
        assert sheet["launchers"] == row["launchers"].split(), row["file"]
        assert sorted(missiles) == sorted(row["missiles"].split()), row["file"]


def test_nearly_every_mech_with_a_launcher_has_all_its_weapons_modelled(real_files):
    summaries = [sheet.summary() for sheet in salvo.load_units([real_files / "mechs-2025"])]
    armed = [summary["not_modelled"] for summary in summaries if summary["launchers"]]
    whole = [left for left in armed if all(entry["kind"] != "weapon" for entry in left)]
    assert len(whole) >= 0.95 * len(armed) > 0


def test_every_weapon_has_megameks_figures_or_is_named_as_not_modelled(spellings):
    for name, row, item in spellings:
        weapon = item.weapon
        if row["kind"] != "weapon":
            continue
        if weapon is None or not weapon.modelled:
            assert item.note is not None, name
            continue
        ours = {"heat": weapon.heat, "slots": item.slots}
        # MegaMek keeps an MML's ranges with its ammunition, and gives an AMS a token range.
        if not weapon.ams and "MML" not in name:
            ours |= {"min": weapon.minimum_range, "short": weapon.short}
            ours |= {"medium": weapon.medium, "long": weapon.long}
        if row["damage"].isdigit() and not weapon.ams:
            ours["damage"] = weapon.most_damage
        if row["damage"] == "cluster" and weapon.column:
            ours["rack"] = weapon.rack
        assert ours == {key: int(row[key] or 0) for key in ours}, name


def test_every_weapon_weighs_what_megamek_says(spellings):
    modelled = [(n, row, i.weapon) for n, row, i in spellings if i.weapon and i.weapon.modelled]
    weapons = [each for each in modelled if each[1]["kind"] == "weapon"]
    assert [name for name, row, weapon in weapons if weapon.tons != float(row["tons"])] == []


def test_every_bin_holds_megameks_shots_and_nothing_else_is_a_weapon(spellings):
    for name, row, item in spellings:
        if row["kind"] == "other":
            assert item.weapon is None, name
        elif row["kind"] == "ammo":
            assert item.shots == int(row["shots"]) if item.weapon else item.note is not None, name
