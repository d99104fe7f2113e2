"""Reads MegaMek's .mtf mech files, of all three generations."""

from typing import Final

from salvo.battletech.blueprint import Blueprint
from salvo.battletech.locations import BIPED_NAMES, QUAD_NAMES
from salvo.core.errors import InvalidError

MOST_SLOTS: Final = 12
FEWEST_SLOTS: Final = 6
MOST_POINTS: Final = 999

# Keys are compared in lower case and without spaces. Locations are in the order of `Location`.
_SECTIONS: Final = {
    name.replace(" ", "").replace("centre", spelling): index
    for names in (BIPED_NAMES, QUAD_NAMES)
    for index, name in enumerate(names)
    for spelling in ("centre", "center")
}
_ARMOUR: Final = {
    f"{code}{spelling}": index
    for codes in ("hd ct lt rt la ra ll rl cl rtc rtl rtr", "hd ct lt rt fll frl rll rrl")
    for index, code in enumerate(codes.split())
    for spelling in ("armor", "armour")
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

    def read(self, text: str) -> None:
        for raw in text.splitlines():
            self.line += 1
            line = raw.strip()
            if not line or line.startswith("#"):
                continue
            colon = line.find(":")
            if colon < 0 or (self.slots is not None and ":size:" in line.lower()):
                self._read_bare(line)
            else:
                key = line[:colon].lower().replace(" ", "").replace("\t", "")
                self._read_keyed(key, line[colon + 1 :].strip())

    def _read_bare(self, line: str) -> None:
        if self.slots is not None:
            if len(self.slots) < MOST_SLOTS:
                self.slots.append(line)
        elif self.unnamed:
            self.facts[self.unnamed.pop()] = line

    def _read_keyed(self, key: str, value: str) -> None:
        self.slots = None
        if key != "generator":
            self.unnamed = ["model", "chassis"] if key == "version" and not self.facts else []
        # Where a key repeats, the later one is a line of prose that happens to start with it.
        if key in _FACTS:
            name = _FACTS[key]
            if name not in self.facts:
                self.facts[name] = value
                self.lines[name] = self.line
        elif key in _ARMOUR:
            if self.armour[_ARMOUR[key]] < 0:
                patch, _, points = value.rpartition(":")
                self.armour[_ARMOUR[key]] = self._number(points, "armour", self.line)
                if patch:
                    self.patches.append(patch)
        elif key in _SECTIONS and not value:
            if _SECTIONS[key] in self.sections:
                raise InvalidError(
                    f"{self.file}, line {self.line}: the {BIPED_NAMES[_SECTIONS[key]]} is listed "
                    "twice, so keep one mech to a file."
                )
            self.slots = self.sections[_SECTIONS[key]] = []
        elif key in ("quirk", "weaponquirk"):
            self.quirks.append(value.partition(":")[0].replace("_", " "))

    def _number(self, text: str, what: str, line: int) -> int:
        digits = (text.split() or [""])[0].removesuffix(".0")
        if not (digits.isdecimal() and len(digits) < 10 and int(digits) <= MOST_POINTS):
            raise InvalidError(
                f"{self.file}, line {line}: {what} must be a whole number from 0 to "
                f"{MOST_POINTS}, not {text.strip()!r}."
            )
        return int(digits)

    def figure(self, name: str) -> int:
        if name not in self.facts:
            raise self.missing(f"{name} line")
        return self._number(self.facts[name], name, self.lines[name])

    def missing(self, what: str) -> InvalidError:
        return InvalidError(f"{self.file} has no {what}, so it is cut short or isn't a mech file.")


def parse_mtf(text: str, file: str) -> Blueprint:
    reader = _Reader(file)
    reader.read(text)
    facts = reader.facts
    if not facts.get("chassis"):
        raise reader.missing("chassis")
    tons, walk, sinks = reader.figure("mass"), reader.figure("walk mp"), reader.figure("heat sinks")
    jump = reader.figure("jump mp") if "jump mp" in facts else 0
    tripod = facts.get("config", "").lower().startswith("tripod")
    for index, points in enumerate(reader.armour):
        if points < 0 and (index != _CENTRE_LEG or tripod):
            raise reader.missing(f"{_ARMOUR_KEYS[index]} armor line")
    slots: list[list[str]] = []
    for index in range(_CENTRE_LEG + 1 if tripod else _CENTRE_LEG):
        section = reader.sections.get(index, [])
        # A short list is only suspect where the file ends.
        full = MOST_SLOTS if 1 <= index <= 3 else FEWEST_SLOTS
        if not section or (section is reader.slots and len(section) < full):
            raise reader.missing(f"full list of slots for the {BIPED_NAMES[index]}")
        slots.append(section)
    if reader.patches:
        facts["armor"] = ";".join(reader.patches)
    clan_name = f"({facts['clanname']})" if facts.get("clanname") else ""
    name = " ".join(f"{facts['chassis']} {clan_name} {facts.get('model', '')}".split())
    rear = [0, *reader.armour[_FIRST_REAR:], 0, 0, 0, 0, 0]
    armour = reader.armour[: len(slots)]
    return Blueprint(name, tons, walk, jump, sinks, armour, rear, slots, facts, reader.quirks)
