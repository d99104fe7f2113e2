"""Reads MegaMek's .mtf mech files, of all three generations."""

import re
from typing import Final

from salvo.battletech.locations import BIPED_NAMES, QUAD_NAMES
from salvo.battletech.unit.blueprint import UNREAD, Blueprint
from salvo.core.errors import InvalidError

MOST_SLOTS: Final = 12
FEWEST_SLOTS: Final = 6
MOST_POINTS: Final = 999
TONNAGES: Final = range(10, 201, 5)
# The fact that lists what a file says and the reader couldn't use, one to a line.

# Keys are compared in lower case and without spaces. Locations are in the order of `Location`.
_SECTIONS: Final = {
    name.replace(" ", "").replace("centre", spelling): index
    for names in (BIPED_NAMES, QUAD_NAMES)
    for index, name in enumerate(names)
    for spelling in ("centre", "center")
}
_CODES: Final = {
    code: index
    for codes in ("hd ct lt rt la ra ll rl cl rtc rtl rtr", "hd ct lt rt fll frl rll rrl")
    for index, code in enumerate(codes.split())
}
_ARMOUR: Final = {
    f"{code}{spelling}": index for code, index in _CODES.items() for spelling in ("armor", "armour")
}
_ARMOUR_KEYS: Final = ["HD", "CT", "LT", "RT", "LA", "RA", "LL", "RL", "CL", "RTC", "RTL", "RTR"]
_FIRST_REAR: Final = 9
_CENTRE_LEG: Final = 8
_FACTS: Final = {
    name.replace(" ", ""): name
    for name in (
        *("chassis", "model", "clanname", "config", "techbase", "mass", "engine", "structure"),
        *("myomer", "cockpit", "gyro", "ejection", "heat sinks", "walk mp", "jump mp", "armor"),
        "clancaseoptedoutlocs",
    )
} | {"armour": "armor"}
_FIGURES: Final = ("mass", "heat sinks", "walk mp", "jump mp")
_STRUCTURE: Final = {
    f"{code}structure": f"{_ARMOUR_KEYS[index]} structure"
    for code, index in _CODES.items()
    if index < _FIRST_REAR
}
# What people write for a key. Prose uses these words too, so MegaMek's own key comes first.
_SYNONYMS: Final = {
    word: key
    for key, words in {
        "jumpmp": "jump jumping jumpingmp jumpjets",
        "walkmp": "walk walking walkingmp",
        "mass": "tons tonnage weight",
        "heatsinks": "heatsink sinks",
        "techbase": "tech technology technologybase",
        "config": "configuration",
        "engine": "enginetype",
        "gyro": "gyrotype",
        "cockpit": "cockpittype",
        "armor": "armortype armourtype",
        "structure": "structuretype internal internalstructure",
    }.items()
    for word in words.split()
}
# Keys that have no bearing on play. Prose may run on over the lines that follow.
_PROSE: Final = frozenset(("overview", "capabilities", "deployment", "history", "notes"))
_DONORS: Final = ("donor", "donortype")
_PASSED_OVER: Final = frozenset(
    (
        *("version", "generator", "uuid", "mulid", "era", "source", "published", "ruleslevel"),
        *("role", "weapons", "basechassisheatsinks", "nocrit", "motive", "lam", "bv", "icon"),
        *("manufacturer", "primaryfactory", "systemmanufacturer", "systemmode", "systemmodel"),
        *("imagefile", "fluffimage", "fluffdate"),
    )
)
_LONGEST_VALUE: Final = 60
_MOST_STRAYS: Final = 100
_WORD: Final = re.compile(r"[^\W\d_]+")
_DOUBLE_SINKS: Final = re.compile(r"dhs|dbl|\bd\b|\bx ?2\b|\b2 ?x\b")
_PLAIN_SINKS: Final = re.compile(r"double|laser|single|compact|standard|shs")
_NO_KIND: Final = re.compile(r"\b(?:heat|sinks?|heatsinks?|hs|is|inner sphere|clan)\b|[\W_]")


def _key(text: str) -> str:
    return text.lower().replace(" ", "").replace("\t", "")


def _whole_number(text: str) -> int:
    """Return the number that a value starts with, or -1."""
    digits = (text.split() or [""])[0].removesuffix(".0")
    fits = digits.isdecimal() and len(digits) < 10 and int(digits) <= MOST_POINTS
    return int(digits) if fits else -1


def _loosely(line: str) -> tuple[str, str]:
    """Find a key however it is punctuated, and its value. With no key, both are empty."""
    key, found = "", ("", "")
    for word in list(_WORD.finditer(line.partition(":")[0][:_LONGEST_VALUE]))[:3]:
        key += word[0].lower()
        known = _SYNONYMS.get(key, key)
        value = line[word.end() :].lstrip(" \t:=;,\uff1a")
        # Before a colon, the key must be all that there is.
        whole = ":" not in line or line[word.end() :].lstrip().startswith(":")
        if whole and (known in _FACTS or known in _ARMOUR or known in _STRUCTURE):
            found = known, value
    return found


def _spelled(key: str) -> str:
    if key in _ARMOUR:
        return f"{_ARMOUR_KEYS[_ARMOUR[key]]} armor"
    return _FACTS.get(key) or _STRUCTURE[key]


def _nearest_key(line: str) -> str:
    """Return the key of a fact that a line may have misspelt, or nothing."""
    from difflib import get_close_matches

    typed = "".join(_WORD.findall(line.partition(":")[0][:_LONGEST_VALUE])).lower()
    for key in get_close_matches(typed, [*_FACTS, *_ARMOUR, *_STRUCTURE, *_SYNONYMS], 1, 0.75):
        return _SYNONYMS.get(key, key)
    return ""


class _Reader:
    def __init__(self, file: str) -> None:
        self.file = file
        self.line = 0
        self.facts: dict[str, str] = {}
        self.lines: dict[str, int] = {}
        self.quirks: list[str] = []
        self.armour = [-1] * len(_ARMOUR_KEYS)
        self.patches: list[str] = []
        self.sections: dict[int, list[str]] = {}
        self.slots: list[str] | None = None
        # The oldest files give the chassis and the model with no key, after `Version:`.
        self.unnamed: list[str] = []
        self.room = 0
        self.quad = False
        self.in_prose = False
        self.in_weapons = False
        self.keyed_last = False
        self.strays: list[tuple[int, str]] = []
        self.grafts: list[tuple[int, str, str]] = []
        self.unread: list[str] = []

    def read(self, text: str) -> None:
        for raw in text.splitlines():
            self.line += 1
            line = raw.strip()
            if not line or line.startswith("#"):
                continue
            colon = line.find(":")
            if self.in_weapons and "," in (line if colon < 0 else line[:colon]):
                continue
            if colon < 0 or (self.slots is not None and ":size:" in line.lower()):
                self._read_bare(line)
            else:
                self._read_keyed(_key(line[:colon]), line[colon + 1 :].strip(), line)
        self._read_strays()
        self._read_grafts()

    def _read_bare(self, line: str) -> None:
        self.keyed_last = False
        if self.slots is not None and len(self.slots) < MOST_SLOTS:
            self.slots.append(line)
        elif self.unnamed:
            self.facts[self.unnamed.pop()] = line
        elif line.startswith("<"):
            # Some old files put their prose between tags, like <history>.
            self.in_prose = True
        elif not self.in_prose and line.lower().strip("- ") not in ("", "empty"):
            self.strays.append((self.line, line))

    def _read_keyed(self, key: str, value: str, line: str) -> None:
        slots, in_prose = self.slots, self.in_prose
        self.slots, self.in_prose = None, False
        self.in_weapons, self.keyed_last = key == "weapons", True
        if key != "generator":
            self.unnamed = ["model", "chassis"] if key == "version" and not self.facts else []
        if key in _FACTS:
            name = _FACTS[key]
            if name not in self.facts:
                self.facts[name] = value
                self.lines[name] = self.line
            elif in_prose:
                self.in_prose = True
            elif value.lower() != self.facts[name].lower():
                self._pass_over(self.line, line, f"the first {name} stands")
        elif key in _ARMOUR:
            if self.armour[_ARMOUR[key]] < 0:
                patch, _, points = value.rpartition(":")
                self.armour[_ARMOUR[key]] = self._number(points, "armour", self.line)
                if patch:
                    self.patches.append(patch)
            elif _whole_number(value.rpartition(":")[2]) != self.armour[_ARMOUR[key]]:
                self._pass_over(self.line, line, "the first figure for that armour stands")
        elif key in _SECTIONS and not value:
            if _SECTIONS[key] in self.sections:
                raise InvalidError(
                    f"{self.file}, line {self.line}: the {BIPED_NAMES[_SECTIONS[key]]} is listed "
                    "twice, so keep one mech to a file."
                )
            self.slots = self.sections[_SECTIONS[key]] = []
            self.room = FEWEST_SLOTS if key == "head" or key.endswith("leg") else MOST_SLOTS
            self.quad = self.quad or key.startswith("front")
        elif key in ("quirk", "weaponquirk"):
            self.quirks.append(value.partition(":")[0].replace("_", " "))
        elif key in _PROSE:
            self.in_prose = True
        elif key in _STRUCTURE:
            self.grafts.append((self.line, _STRUCTURE[key], value))
        elif key in _DONORS:
            # A FrankenMek names each location's donor among its slots.
            self.slots = slots
        elif key not in _PASSED_OVER:
            if slots is not None and len(slots) < self.room:
                # Taking a slot with a colon for a key would lose the rest of its location.
                slots.append(line)
                self.slots = slots
            elif in_prose or len(value) > _LONGEST_VALUE:
                self.in_prose = True
            else:
                self.strays.append((self.line, line))

    def _read_strays(self) -> None:
        """Read the lines whose key is mistyped, and note those that can't be placed."""
        for number, line in self.strays[:_MOST_STRAYS]:
            self.line = number
            key, value = _loosely(line)
            if key and self._lacks(key) and self._suits(key, value):
                slots, keyed_last = self.slots, self.keyed_last
                self._read_keyed(key, value, line)
                self.slots, self.keyed_last = slots, keyed_last
            elif key or ":" not in line:
                self._pass_over(number, line, "not understood")
            elif (near := _nearest_key(line)) and self._lacks(near):
                self._pass_over(number, line, f"did you mean {_spelled(near)}?")
        if len(self.strays) > _MOST_STRAYS:
            self.unread.append(f"Stray lines from line {self.strays[_MOST_STRAYS][0]} on")

    def _lacks(self, key: str) -> bool:
        if key in _ARMOUR:
            return self.armour[_ARMOUR[key]] < 0
        return key in _STRUCTURE or _FACTS[key] not in self.facts

    def _suits(self, key: str, value: str) -> bool:
        if key in _FACTS and _FACTS[key] not in _FIGURES:
            return value != ""
        return _whole_number(value) >= 0 and ":" not in value

    def _read_grafts(self) -> None:
        """Each location of a FrankenMek has the structure of a mech of some tonnage."""
        kinds: list[str] = []
        for number, name, value in self.grafts:
            kind, _, tons = value.rpartition(":")
            if "franken" not in self.facts.get("config", "").lower():
                self._pass_over(number, f"{name}:{value}", "the config isn't FrankenMek")
            elif _whole_number(tons) not in TONNAGES:
                self._pass_over(number, f"{name}:{value}", "give 10 to 200 tons, in fives")
            elif name in self.facts:
                self._pass_over(number, f"{name}:{value}", f"the first {name} stands")
            else:
                self.facts[name] = str(_whole_number(tons))
                if kind:
                    kinds.append(kind.strip())
        if kinds:
            common = self.facts.get("structure", "")
            kinds += [] if common.lower() in ("", "hybrid") else [common]
            self.facts["structure"] = ";".join(dict.fromkeys(kinds))

    def read_sinks(self, count: int) -> None:
        """Spell double sinks as MegaMek does, however the file has them."""
        value = self.facts["heat sinks"]
        kind = " ".join(value.lower().split()[1:])
        if _PLAIN_SINKS.search(kind):
            return
        rest = _NO_KIND.sub("", kind)
        # Record sheets give doubles as 10 (20).
        if _DOUBLE_SINKS.search(kind) or rest == str(2 * count):
            self.facts["heat sinks"] = f"{count} double"
        elif rest not in ("", str(count)):
            advice = "played as Single, so write that, Double, Laser or Compact"
            self._pass_over(self.lines["heat sinks"], f"heat sinks:{value}", advice)

    def read_tech_base(self) -> None:
        base = self.facts.get("techbase", "")
        if base and not base.lower().startswith(("inner", "is", "clan", "mixed")):
            advice = "write Inner Sphere, Clan or Mixed"
            self._pass_over(self.lines["techbase"], f"techbase:{base}", advice)

    def _pass_over(self, number: int, line: str, why: str) -> None:
        if len(self.unread) < _MOST_STRAYS:
            self.unread.append(f"Line {number}, {line[:_LONGEST_VALUE]!r} ({why})")

    def _number(self, text: str, what: str, line: int) -> int:
        number = _whole_number(text)
        if number < 0:
            raise InvalidError(
                f"{self.file}, line {line}: {what} must be a whole number from 0 to "
                f"{MOST_POINTS}, not {text.strip()!r}."
            )
        return number

    def figure(self, name: str) -> int:
        if name not in self.facts:
            raise self.missing(f"{name} line")
        return self._number(self.facts[name], name, self.lines[name])

    def missing(self, what: str) -> InvalidError:
        for note in self.unread:
            if f"mean {what.removesuffix(' line')}?" in note:
                return InvalidError(f"{self.file} has no {what}. {note}.")
        return InvalidError(f"{self.file} has no {what}, so it is cut short or isn't a mech file.")


def parse_mtf(text: str, file: str) -> Blueprint:
    reader = _Reader(file)
    reader.read(text)
    facts = reader.facts
    if not facts.get("chassis"):
        raise reader.missing("chassis")
    tons, walk, sinks = reader.figure("mass"), reader.figure("walk mp"), reader.figure("heat sinks")
    jump = reader.figure("jump mp") if "jump mp" in facts else 0
    reader.read_sinks(sinks)
    reader.read_tech_base()
    if reader.quad and not facts.get("config"):
        facts["config"] = "Quad"
    tripod = facts.get("config", "").lower().startswith("tripod")
    for index, points in enumerate(reader.armour):
        if points < 0 and (index != _CENTRE_LEG or tripod):
            raise reader.missing(f"{_ARMOUR_KEYS[index]} armor line")
    slots: list[list[str]] = []
    last = None if reader.keyed_last else reader.slots
    for index in range(_CENTRE_LEG + 1 if tripod else _CENTRE_LEG):
        section = reader.sections.get(index, [])
        # A short list is only suspect where the file ends.
        full = MOST_SLOTS if 1 <= index <= 3 else FEWEST_SLOTS
        if not section or (section is last and len(section) < full):
            raise reader.missing(f"full list of slots for the {BIPED_NAMES[index]}")
        slots.append(section)
    if reader.patches:
        facts["armor"] = ";".join(reader.patches)
    if reader.unread:
        facts[UNREAD] = "\n".join(reader.unread)
    clan_name = f"({facts['clanname']})" if facts.get("clanname") else ""
    name = " ".join(f"{facts['chassis']} {clan_name} {facts.get('model', '')}".split())
    rear = [0, *reader.armour[_FIRST_REAR:], 0, 0, 0, 0, 0]
    armour = reader.armour[: len(slots)]
    return Blueprint(name, tons, walk, jump, sinks, armour, rear, slots, facts, reader.quirks)
