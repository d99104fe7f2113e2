"""The data folder: the only place that a request can read or write, besides Salvo's own files."""

import io
import os
import re
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from salvo.battletech.unit.mech import Mech
from salvo.core.errors import InvalidError, LimitError, SalvoError
from salvo.core.words import squash, suggest
from salvo.formats import maps, units
from salvo.formats.files import (
    Found,
    Kind,
    built_in,
    built_in_file,
    in_archive,
    other_format,
    read_bytes,
)
from salvo.formats.rules import default_rules
from salvo.formats.scenario import Scenario, build_scenario
from salvo.formats.toml import kind_of, parse_toml, printable_tables, read_toml
from salvo.game.store import Store
from salvo.reports.battletech.sheet import MechSheet

MOST_UNPACKED_BYTES = 256 * 2**20
MOST_NAME = 60
GAME_SUFFIX = ".salvo"

_SUFFIXES = (".mtf", ".board", ".toml")
_KINDS = {"units": Kind.UNIT, "maps": Kind.MAP, "scenarios": Kind.SCENARIO}
_UNSAFE = re.compile(r"[^\w ()+,&'.-]")
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class MissingError(InvalidError):
    """There is no such file or game."""


def safe_name(name: str) -> str:
    """Make a name that is one plain file name on any system."""
    name = _UNSAFE.sub("_", name)[:MOST_NAME].strip(" .") or "unnamed"
    return f"_{name}" if _WINDOWS_DEVICES.fullmatch(name) else name


class Library:
    def __init__(self, folder: Path) -> None:
        # The data folder itself may be a link. Only what is inside it may not.
        self.folder = folder.resolve()
        self._lock = threading.Lock()
        self._summaries: dict[str, tuple[int, str, dict[str, Any]]] = {}
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InvalidError(f"Can't use {folder} for data: {error.strerror}.") from None

    def _own_file(self, folder: Path, name: str) -> Path | None:
        """Return a file directly inside a folder. A link could lead out of it, so isn't one."""
        path = folder / name
        inside = path.name == name and "\\" not in name and not folder.is_symlink()
        return path if inside and os.path.isfile(path) and not path.is_symlink() else None

    def files(self, shelf: str) -> dict[str, Path | os.DirEntry[str]]:
        """Return Salvo's own files of one kind, and then the user's, by the name to ask for."""
        own = built_in(shelf) if shelf != "rules" else {}
        return {**own, **self._entries(self.folder / shelf, _SUFFIXES)}

    def _entries(self, folder: Path, suffixes: tuple[str, ...]) -> dict[str, os.DirEntry[str]]:
        if folder.is_symlink() or not folder.is_dir():
            return {}
        return {
            entry.name: entry
            for entry in sorted(os.scandir(folder), key=lambda entry: entry.name)
            if entry.name.lower().endswith(suffixes) and entry.is_file(follow_symlinks=False)
        }

    def find(self, name: str, suffixes: tuple[str, ...], shelf: str) -> Found:
        """A scenario's paths are cut to their file names, as uploads are kept."""
        stem, suffix = os.path.splitext(name.replace("\\", "/").rpartition("/")[2])
        for file in (name, safe_name(stem) + suffix.lower()):
            for folder in (shelf, "rules") if shelf == "scenarios" else (shelf,):
                if path := self._own_file(self.folder / folder, file):
                    return Found(file, read_bytes(path))
        own = built_in_file(name, shelf)
        if own is None:
            advice = other_format(name, _KINDS.get(shelf)) or suggest(name, self.files(shelf))
            raise MissingError(f"There is no file {name!r} here. {advice}")
        return own

    def scenario(self, source: str | dict[str, Any], changes: dict[str, Any]) -> Scenario:
        name = "Your game"
        if isinstance(source, str):
            found = self.find(source, (".toml",), "scenarios")
            name, source = found.name, read_toml(found, Kind.SCENARIO)
        source, changes = printable_tables(source), printable_tables(changes)
        return build_scenario(source, name, self.find, lambda rules: rules.changed(changes))

    def search(self, text: str) -> Iterator[dict[str, Any]]:
        """Yield the units whose name or weapons hold every word."""
        words = [squash(word) for word in text.split()]
        for name, file in self.files("units").items():
            changed = file.stat().st_mtime_ns
            if name not in self._summaries or self._summaries[name][0] != changed:
                unit = {"id": name, **_unit_summary(Path(file))}
                self._summaries[name] = (changed, squash(unit["name"] + unit["about"]), unit)
            _, searched, unit = self._summaries[name]
            if all(word in searched for word in words):
                yield unit

    def add(self, name: str, data: bytes) -> list[dict[str, str]]:
        """Keep a file, or each file of a zip archive, that can be read. Say what became of each."""
        if not name.lower().endswith(".zip"):
            return [self._add(Found(name, data))]
        skipped: list[str] = []
        results: list[dict[str, str]] = []
        size = 0
        for found in in_archive(name, io.BytesIO(data), _SUFFIXES, skipped):
            size += len(found.data)
            if size > MOST_UNPACKED_BYTES:
                error = (
                    f"{name} unpacks to over {MOST_UNPACKED_BYTES // 2**20} MB; the rest is left."
                )
                return [*results, {"file": found.name, "error": error}]
            results.append(self._add(found))
        return results + [{"file": file, "shelf": "skipped"} for file in skipped]

    def _add(self, found: Found) -> dict[str, str]:
        try:
            shelf = _shelf_for(found)
            return {
                "file": found.name,
                "shelf": shelf,
                "id": self.keep(shelf, found.name, found.data),
            }
        except SalvoError as error:
            return {"file": found.name, "error": str(error)}

    def keep(self, shelf: str, name: str, data: bytes, replace: bool = False) -> str:
        """Write a file. Unless told to replace it, a different one of that name is left alone."""
        stem, suffix = os.path.splitext(name.replace("\\", "/").rpartition("/")[2])
        folder, number = self.folder / shelf, 1
        # A file that is replaced keeps its name, which a number may have made too long to be safe.
        path = folder / ((stem if replace else safe_name(stem)) + suffix.lower())
        try:
            with self._lock:
                if folder.is_symlink():
                    raise InvalidError(f"{folder} is a link, so nothing is written there.")
                folder.mkdir(exist_ok=True)
                while os.path.lexists(path) and not replace:
                    if self._own_file(folder, path.name) and path.read_bytes() == data:
                        return path.name
                    number += 1
                    path = folder / f"{safe_name(stem)} ({number}){suffix.lower()}"
                draft = folder / f".{os.urandom(8).hex()}.draft"
                draft.write_bytes(data)
                os.replace(draft, path)
        except OSError as error:
            raise LimitError(f"Can't save {path.name}: {error.strerror}.") from None
        return path.name

    def games(self) -> dict[str, Path]:
        """Return the games by name, the latest first."""
        paths = map(Path, self._entries(self.folder, (GAME_SUFFIX,)).values())
        return {path.stem: path for path in sorted(paths, key=lambda path: -path.stat().st_mtime)}

    def game(self, name: str) -> Path:
        path = self._own_file(self.folder, name + GAME_SUFFIX)
        if path is None:
            raise MissingError(f"There is no game {name!r} here.")
        return path

    def new_game_path(self, name: str, key: str | None) -> Path:
        """Return a file that is free, unless an earlier request with this key has made one."""
        path, number = self.folder / (safe_name(name) + GAME_SUFFIX), 1
        while os.path.lexists(path) and not Store(path).knows(key):
            number += 1
            path = self.folder / f"{safe_name(name)} {number}{GAME_SUFFIX}"
        return path


def _shelf_for(found: Found) -> str:
    """Check a file, and return the kind that it is."""
    data, name = found.contents(), found.name
    if name.lower().endswith(".board"):
        maps.read_map(found)
        return "maps"
    if not name.lower().endswith(_SUFFIXES):
        unknown = InvalidError(f"{name} isn't a .mtf, .board, .toml or .zip file.")
        raise other_format(name, None) or unknown
    is_mech = name.lower().endswith(".mtf")
    tables = {} if is_mech else parse_toml(data, name)
    kind = Kind.UNIT if is_mech else kind_of(tables)
    if kind is Kind.UNIT:
        units.read_unit(found, default_rules())
        return "units"
    if kind is Kind.SCENARIO:
        # Its units and map may be yet to come, so it is checked when it is played.
        return "scenarios"
    default_rules().changed(tables, name)
    return "rules"


def _unit_summary(path: Path) -> dict[str, Any]:
    try:
        unit = units.read_unit(Found(path.name, read_bytes(path)), default_rules())
    except SalvoError as error:
        return {"name": path.name, "rule_set": "", "about": str(error)}
    if not isinstance(unit, Mech):
        weapons = ", ".join(dict.fromkeys(mount.weapon.name for mount in unit.design.mounts))
        return {
            "name": unit.name,
            "rule_set": "powersuit",
            "about": f"{unit.design.kind.value}; {weapons}",
        }
    launchers = ", ".join(dict.fromkeys(MechSheet(unit).summary()["launchers"])) or "no launchers"
    return {
        "name": unit.name,
        "rule_set": "mmcams",
        "about": f"{unit.design.tons} tons; {launchers}",
    }
