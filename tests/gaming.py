"""What the tests of whole games share: a table to play at, and small maps and mechs to order."""

import re
import shlex
from pathlib import Path

import salvo

OWN = Path(salvo.__file__).parent / "data"
ARM = ["Shoulder", "Upper Arm Actuator", "Lower Arm Actuator", "Hand Actuator"]
LEG = ["Hip", "Upper Leg Actuator", "Lower Leg Actuator", "Foot Actuator"]
# Blocks sight up and down column 5, between rows 14 and 16.
WALL = {f"{column:02}15": 3 for column in range(3, 8)}


def board_text(width, height, terrain=None):
    """`terrain` maps a hex's name to its level, its terrain, or both."""
    lines = [f"size {width} {height}"]
    for row in range(1, height + 1):
        for column in range(1, width + 1):
            name = f"{column:02}{row:02}"
            given = (terrain or {}).get(name, "")
            pair = given if isinstance(given, tuple) else (0, given)
            level, kinds = (given, "") if isinstance(given, int) else pair
            lines.append(f'hex {name} {level} "{kinds}" ""')
    return "\n".join([*lines, "end", ""])


def refit(folder, *slots, **lines):
    """Write a Ruffian called Custom, whose right torso holds these slots, with lines changed."""
    rebuild(folder, "Ruffian", {"Right Torso": slots}, **lines)


def rebuild(folder, chassis, locations, **lines):
    """Write a built-in mech as Custom, with other slots in some locations and lines changed."""
    text = next((OWN / "units").glob(f"{chassis} *.mtf")).read_text("utf-8")
    rows = text.replace(chassis, "Custom").splitlines()
    for location, slots in locations.items():
        first = rows.index(f"{location}:") + 1
        last = rows.index("", first)
        rows[first:last] = [*slots, *["-Empty-"] * 12][: last - first]
    for key, value in lines.items():
        start = key.replace("_", " ") + ":"
        rows = [row for row in rows if not row.lower().startswith(start)]
        rows.insert(2, f"{start}{value}")
    (folder / "Custom.mtf").write_text("\n".join(rows), "utf-8")


def _row(unit):
    """Read `Ballista 0510 N`, where the hex and the facing may be left out."""
    pairs = zip(("unit", "hex", "facing"), unit.split(), strict=False)
    return "{ " + ", ".join(f'{key} = "{value}"' for key, value in pairs) + " }"


class Table:
    """A game played through the command line. Typed dice must all be used, and sums add up."""

    def __init__(self, cli, path):
        self.cli, self.path = cli, path

    @classmethod
    def set_up(cls, cli, folder, rule_set, blue, red, terrain=(), options="", more=""):
        """With `terrain=None` there is no map. Otherwise it is 12 by 24, and clear by default."""
        lines = [f'rule_set = "{rule_set}"', more]
        if terrain is not None:
            (folder / "field.board").write_text(board_text(12, 24, dict(terrain)))
            lines.append('map = "field.board"')
        for side in (blue, red):
            lines += ["[[sides]]", f"units = [{', '.join(map(_row, side.split(',')))}]"]
        (folder / "fight.toml").write_text("\n".join(lines))
        table = cls(cli, folder / f"{len(list(folder.glob('*.salvo')))}.salvo")
        # Blue acts first: as the loser in BattleTech, and as the winner in the powersuit game.
        units = (blue + "," + red).count(",") + 1
        rolls = ["39", "29", "19", "9", "1"][:units] if rule_set == "powersuit" else ["2", "12"]
        options += "" if "initiative" in options else f" --roll initiative={','.join(rolls)}"
        table.opening = table(f"new --seed 1 {options}", "--scenario", folder / "fight.toml")
        return table

    def _words(self, line, more=(), rolls=None):
        verb, *rest = shlex.split(line)
        dice = [f"--roll={name.replace('_', '-')}={v}" for name, v in (rolls or {}).items()]
        return [verb, self.path, *rest, *more, *dice]

    def __call__(self, line, *more, **rolls):
        output = self.cli("game", *self._words(line, more, rolls))
        assert "Typed but not used" not in output, output
        for needed, working in re.findall(r"needing (-?\d+) \((.*?)\)", output):
            assert int(needed) == sum(map(int, re.findall(r"-?\d+", working))), output
        return output.replace(" (typed)", "")

    def all(self, *lines):
        return "".join(map(self, lines))

    def set(self, unit, *changes):
        self.all(*(f"set {unit} {change}" for change in changes))

    def json(self, line, **rolls):
        return self.cli.json("game", *self._words(line, (), rolls))

    def refused(self, line, **rolls):
        before = self.path.read_bytes()
        message = self.cli.refused("game", *self._words(line, (), rolls))
        assert self.path.read_bytes() == before
        return message

    @property
    def state(self):
        return facts(salvo.Game(self.path).show())

    def unit(self, name):
        return salvo.Game(self.path).show().unit(name)

    def location(self, name, code):
        return next(row for row in self.unit(name)["locations"] if row["code"] == code)

    def reach(self, name):
        return {row["hex"]: row["gaits"] for row in salvo.Game(self.path).show().reachable(name)}


def facts(view):
    """All that a view says of the game, without what it says of the file's history."""
    return {k: v for k, v in view.to_dict().items() if k not in ("revision", "can_redo")}


def negatives(data, path=""):
    """Return the paths of all the negative numbers in some JSON."""
    if isinstance(data, dict | list | tuple):
        items = data.items() if isinstance(data, dict) else enumerate(data)
        return [found for key, value in items for found in negatives(value, f"{path}.{key}")]
    return [path] if isinstance(data, int | float) and data < 0 else []
