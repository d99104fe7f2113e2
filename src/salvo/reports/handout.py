"""The rules in force as players need them at the table: in a line each, and as tables."""

import tomllib

from salvo.core.words import Json
from salvo.formats.files import DATA
from salvo.formats.rules import Rules
from salvo.mmcams.launchers import MmcamsRules, StandIn


def launcher_rows(rules: Rules) -> list[Json]:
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


def _stand_ins(mmcams: MmcamsRules) -> list[Json]:
    """Ask the rule what each damaged missile counts as, and give the fewest points for each."""
    least: dict[tuple[int, str], int] = {}
    for launcher in mmcams.launchers.values():
        for left in range(launcher.most_damage - 1, 0, -1):
            if launcher.by_tube and (substitute := mmcams.stand_in_for(launcher, left)):
                least[launcher.points_per_hit, substitute.family] = left
    kinds = {each for each, _ in least}
    alike = all(
        len({least.get((e, name), n) for e in kinds}) == 1 for (_, name), n in least.items()
    )
    names = {
        launcher.points_per_hit: launcher.figures["kind"] for launcher in mmcams.launchers.values()
    }
    column = "{} column" if mmcams.stand_in is StandIn.COLUMN else "{}"
    rows = {
        (None if alike else names[each], points): name for (each, name), points in least.items()
    }
    ordered = sorted(rows.items(), key=lambda row: (row[0][0] or "", -row[0][1]))
    return [
        {"kind": kind, "from": n, "launcher": column.format(name)} for (kind, n), name in ordered
    ]


def handout(rules: Rules) -> Json:
    tables = rules.tables
    return {
        "summaries": summaries(rules),
        "launchers": launcher_rows(rules),
        "stand_ins": _stand_ins(rules.mmcams),
        "rulings": {
            k: v for k, v in tables.items() if k != "format" and not isinstance(v, dict | list)
        },
        "changes": rules.differences(),
        **{key: tables[key] for key in ("pods", "guns", "powersuit", "to_hit", "heat")},
        **{key: tables[key] for key in ("hit_locations", "missile_hits", "battletech")},
    }
