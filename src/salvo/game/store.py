"""A game's file: one SQLite database, in which each command is one transaction."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path, PurePath
from urllib.parse import quote

from salvo.core.errors import InvalidError, SalvoError
from salvo.core.words import Json
from salvo.game.records import FORMAT, Records, Step

_APPLICATION = 0x53414C56  # "SALV"
_PATIENCE = 60.0  # seconds to wait for another process that is writing


class StorageError(SalvoError):
    """A game's file couldn't be read or written. It is as it was."""


def address_of(path: PurePath) -> str:
    """Return the URI that opens a file without creating it.

    SQLite refuses a host in one, so a network share's name stays in the path: file:////nas/games.
    """
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name if name.startswith('/') else '/' + name}?mode=rw"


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
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[Records]:
        """What a writer did is on the disk when this ends, or none of it is."""
        if not os.path.isfile(self.path):
            raise StorageError(f"There is no game at {self.path}. Start one with `salvo game new`.")
        address = address_of(self.path.absolute())
        connect = partial(
            sqlite3.connect, address, timeout=_PATIENCE, isolation_level=None, uri=True
        )
        with _explained(self.path), closing(connect()) as database:
            database.execute("PRAGMA synchronous = EXTRA")
            database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            records = Records(database, self._format_of(database))
            if writing:
                records.upgrade()
            yield records
            database.execute("COMMIT")

    def _format_of(self, database: sqlite3.Connection) -> int:
        if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
            raise StorageError(f"{self.path} isn't a Salvo game. Nothing was changed.")
        version: int = database.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise StorageError(
                f"{self.path} has format {version}, and this Salvo reads up to {FORMAT}. "
                "Upgrade Salvo; nothing was changed."
            )
        return version

    def create(self, setup: Json, steps: list[Step], key: str | None, asked: object) -> None:
        """Write a new game beside its place, and move it there only when it is whole."""
        self.refuse_to_overwrite()
        if not self.path.parent.is_dir():
            raise StorageError(f"Can't create {self.path}: there is no folder {self.path.parent}.")
        draft = self.path.with_name(f".{os.urandom(8).hex()}.salvo-draft")
        try:
            with _explained(self.path), closing(sqlite3.connect(draft)) as database, database:
                database.executescript(f"BEGIN; PRAGMA application_id = {_APPLICATION};")
                records = Records(database, 0)
                records.upgrade()
                records.begin_game(setup)
                for number, step in enumerate(steps):
                    records.append(number, step)
                records.remember(key, asked, 0)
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

    def knows(self, key: str | None) -> bool:
        """Whether there is a game here, and it has carried out a request with this key."""
        if key is None or not os.path.isfile(self.path):
            return False
        try:
            with self.transaction() as records:
                return records.request(key) is not None
        except StorageError:
            return False

    def refuse_to_overwrite(self) -> None:
        if os.path.lexists(self.path):
            raise InvalidError(f"{self.path} already exists. Choose another name for a new game.")
