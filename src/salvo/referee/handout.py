"""The rules in force as players need them at the table: in a line each, and as tables."""

import tomllib
from typing import Any

from salvo.formats.files import DATA
from salvo.formats.rules import Rules


def launcher_rows(rules: Rules) -> list[dict[str, Any]]:
    return [
        {
            "key": key,
            "name": launcher.name,
            "max_damage": launcher.most_damage,
            "heat": launcher.heat,
            "tubes": launcher.rate,
            "minimum_range": launcher.minimum_range,
            "ranges": launcher.ranges,
            "slots": launcher.slots or None,
            "tons": launcher.tons,
            "missiles_per_ton": launcher.per_ton,
            "cost": launcher.figures.get("cost"),
            "ammo_cost": launcher.figures.get("ammo_cost"),
            "extension": launcher.extension,
            "damage_by_roll": [hits * launcher.points_per_hit for hits in launcher.hits.by_roll],
        }
        for key, launcher in rules.mmcams.launchers.items()
    ]


def summaries(rules: Rules) -> dict[str, dict[str, str]]:
    """Return each rule set's numbered rules, worded for the rulings and numbers in force."""

    def worded(text: str | dict[str, str]) -> str:
        chosen = text if isinstance(text, str) else text[str(rules.tables[text["ruling"]])]
        return chosen.format(**rules.tables)

    books = tomllib.loads((DATA / "summaries.toml").read_text("utf-8"))
    return {
        name: {rule: worded(text) for rule, text in book.items()} for name, book in books.items()
    }


def handout(rules: Rules) -> dict[str, Any]:
    tables, mmcams = rules.tables, rules.mmcams
    most = max(launcher.most_damage for launcher in mmcams.launchers.values())
    stand_ins = {
        points: substitute.family
        for points in range(most, 0, -1)
        if (substitute := mmcams.stand_in_for(points)) and substitute.rack == points
    }
    return {
        "summaries": summaries(rules),
        "launchers": launcher_rows(rules),
        "stand_ins": [{"from": points, "launcher": name} for points, name in stand_ins.items()],
        "rulings": {
            k: v for k, v in tables.items() if k != "format" and not isinstance(v, dict | list)
        },
        "changes": rules.differences(),
        **{key: tables[key] for key in ("pods", "guns", "powersuit", "to_hit", "heat")},
        **{key: tables[key] for key in ("hit_locations", "missile_hits", "battletech")},
    }
