"""A game's file: one SQLite database, in which each command is one transaction."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from salvo.core.errors import InvalidError, SalvoError
from salvo.formats.files import PathLike

FORMAT = 1
_APPLICATION = 0x53414C56  # "SALV"
_PATIENCE = 60.0  # seconds to wait for another process that is writing

# `head` is the step in force. Steps after it are there to be redone. `revision` counts changes.
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE game (head INTEGER NOT NULL, revision INTEGER NOT NULL);
CREATE TABLE setup (scenario BLOB NOT NULL);
CREATE TABLE steps (
    number INTEGER PRIMARY KEY,
    command BLOB NOT NULL,
    events BLOB NOT NULL,
    state BLOB NOT NULL
);
"""


class StorageError(SalvoError):
    """A game's file couldn't be read or written. It is as it was."""


class Step(NamedTuple):
    command: dict[str, Any]
    events: list[dict[str, Any]]
    state: dict[str, Any]


class Position(NamedTuple):
    head: int
    revision: int
    last: int


def _pack(data: object) -> bytes:
    # zlib's checksum also catches damage that SQLite wouldn't notice.
    return zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 3)


def _unpack(blob: object) -> Any:
    if not isinstance(blob, bytes):
        raise sqlite3.DatabaseError("a record is garbled")
    return json.loads(zlib.decompress(blob))


class Transaction:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def _one(self, query: str, *values: object) -> Any:
        row = self._database.execute(query, values).fetchone()
        if row is None or None in row:
            raise sqlite3.DatabaseError("a record is missing")
        return row

    def position(self) -> Position:
        query = "SELECT head, revision, (SELECT max(number) FROM steps) FROM game"
        row = self._one(query)
        if not all(isinstance(value, int) for value in row) or not 0 <= row[0] <= row[2]:
            raise sqlite3.DatabaseError("its place in the game is lost")
        return Position(*row)

    def setup(self) -> dict[str, Any]:
        setup: dict[str, Any] = _unpack(self._one("SELECT scenario FROM setup")[0])
        return setup

    def mark(self) -> object:
        """Something that tells this game's set-up from another's: its length and its checksum."""
        return self._one("SELECT length(scenario), substr(scenario, -4) FROM setup")

    def step(self, number: int) -> Step:
        row = self._one("SELECT command, events, state FROM steps WHERE number = ?", number)
        return Step(*map(_unpack, row))

    def command(self, number: int) -> dict[str, Any]:
        row = self._one("SELECT command FROM steps WHERE number = ?", number)
        command: dict[str, Any] = _unpack(row[0])
        return command

    def history(self, first: int, last: int) -> list[dict[str, Any]]:
        query = "SELECT number, command, events FROM steps WHERE number BETWEEN ? AND ? ORDER BY 1"
        rows = self._database.execute(query, (first, last)).fetchall()
        if [row[0] for row in rows] != list(range(max(0, first), last + 1)):
            raise sqlite3.DatabaseError("a record is missing")
        return [
            {"step": number, "command": _unpack(command), "events": _unpack(events)}
            for number, command, events in rows
        ]

    def append(self, number: int, step: Step) -> None:
        """Make this the step in force, in place of any that could have been redone."""
        self._database.execute("DELETE FROM steps WHERE number >= ?", (number,))
        self._database.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", (number, *map(_pack, step)))
        self.go_to(number)

    def go_to(self, number: int) -> None:
        self._database.execute("UPDATE game SET head = ?, revision = revision + 1", (number,))


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, zlib.error, json.JSONDecodeError, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorname", "")
        if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            reason = f"can't be written: the disk is full or failing ({error})"
        elif code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            reason = "is held by another program, so close that and try again"
        elif code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
            reason = f"can't be opened for this: {error}"
        else:
            reason = f"is damaged, or isn't a Salvo game ({error})"
        raise StorageError(f"{path} {reason}. Nothing was changed.") from None


class Store:
    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[Transaction]:
        """What a writer did is on the disk when this ends, or none of it is."""
        if not os.path.isfile(self.path):
            raise StorageError(f"There is no game at {self.path}. Start one with `salvo game new`.")
        address = f"{self.path.absolute().as_uri()}?mode=rw"
        connect = partial(
            sqlite3.connect, address, timeout=_PATIENCE, isolation_level=None, uri=True
        )
        with _explained(self.path), closing(connect()) as database:
            database.execute("PRAGMA synchronous = EXTRA")
            database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            self._check_format(database)
            yield Transaction(database)
            database.execute("COMMIT")

    def _check_format(self, database: sqlite3.Connection) -> None:
        if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
            raise StorageError(f"{self.path} isn't a Salvo game. Nothing was changed.")
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise StorageError(
                f"{self.path} has format {version}, and this Salvo reads up to {FORMAT}. "
                "Upgrade Salvo; nothing was changed."
            )

    def create(self, setup: dict[str, Any], steps: list[Step]) -> None:
        """Write a new game beside its place, and move it there only when it is whole."""
        self.refuse_to_overwrite()
        if not self.path.parent.is_dir():
            raise StorageError(f"Can't create {self.path}: there is no folder {self.path.parent}.")
        draft = self.path.with_name(f".{os.urandom(8).hex()}.salvo-draft")
        try:
            with _explained(self.path), closing(sqlite3.connect(draft)) as database, database:
                database.executescript(f"BEGIN; {_SCHEMA}")
                database.execute("INSERT INTO game VALUES (0, 0)")
                database.execute("INSERT INTO setup VALUES (?)", (_pack(setup),))
                for number, step in enumerate(steps):
                    Transaction(database).append(number, step)
            self._publish(draft)
        except OSError as error:
            raise StorageError(f"Can't create {self.path}: {error.strerror}.") from None
        finally:
            for leftover in (draft, f"{draft}-journal"):
                if os.path.exists(leftover):
                    os.remove(leftover)

    def _publish(self, draft: Path) -> None:
        """Give a finished draft its name, unless a game has been made there meanwhile."""
        self.refuse_to_overwrite()
        # SQLite would roll the journal of a deleted game of this name into the new one.
        if os.path.exists(f"{self.path}-journal"):
            os.remove(f"{self.path}-journal")
        try:
            os.link(draft, self.path)
        except OSError:  # this disk has no links, or else the name is taken and this fails too
            self.path.touch(exist_ok=False)
            os.replace(draft, self.path)

    def refuse_to_overwrite(self) -> None:
        if os.path.lexists(self.path):
            raise InvalidError(f"{self.path} already exists. Choose another name for a new game.")
