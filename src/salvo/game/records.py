"""What a game's file holds: its set-up, its steps, the requests behind them, and those undone."""

import json
import sqlite3
import zlib
from typing import Any, NamedTuple

from salvo.core.errors import InvalidError, SalvoError
from salvo.core.words import Json

MOST_KEY = 200

# What each format adds to the one before. `head` is the step in force, and steps after it are
# there to be redone. `revision` counts changes.
SCHEMAS = [
    [
        "CREATE TABLE game (head INTEGER NOT NULL, revision INTEGER NOT NULL)",
        "CREATE TABLE setup (scenario BLOB NOT NULL)",
        "CREATE TABLE steps (number INTEGER PRIMARY KEY, command BLOB NOT NULL,"
        " events BLOB NOT NULL, state BLOB NOT NULL)",
    ],
    [
        "CREATE TABLE requests (key TEXT PRIMARY KEY, asked BLOB NOT NULL, step INTEGER)",
        "CREATE INDEX requests_by_step ON requests (step)",
        "CREATE TABLE undone (after INTEGER NOT NULL, command BLOB NOT NULL)",
    ],
]
FORMAT = len(SCHEMAS)


class StaleError(SalvoError):
    """A command was made from a view of the game that another command has outdated."""


class Step(NamedTuple):
    command: Json
    events: list[Json]
    state: Json


class Position(NamedTuple):
    head: int
    revision: int
    last: int

    def fresh(self, revision: int | None) -> "Position":
        if revision is not None and revision != self.revision:
            raise StaleError(
                "The game has moved on since that view, so nothing was done. Look again."
            )
        return self


def _pack(data: object) -> bytes:
    # zlib's checksum also catches damage that SQLite wouldn't notice.
    return zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 3)


def _unpack(blob: object) -> Any:
    if not isinstance(blob, bytes):
        raise sqlite3.DatabaseError("a record is garbled")
    return json.loads(zlib.decompress(blob))


def reused_key(key: str | None) -> InvalidError:
    return InvalidError(f"The key {key!r} was used for another request. Give a new one.")


def _checked(key: str) -> str:
    if not (0 < len(key) <= MOST_KEY and key.isprintable()):
        raise InvalidError(f"A request's key is 1 to {MOST_KEY} printable characters.")
    return key


class Records:
    """One transaction on a file of some `version`, which writing brings up to date."""

    def __init__(self, database: sqlite3.Connection, version: int) -> None:
        self._database = database
        self._version = version

    def upgrade(self) -> None:
        if self._version < FORMAT:
            for statement in (s for added in SCHEMAS[self._version :] for s in added):
                self._database.execute(statement)
            self._database.execute(f"PRAGMA user_version = {FORMAT}")
            self._version = FORMAT

    def begin_game(self, setup: Json) -> None:
        self._database.execute("INSERT INTO game VALUES (0, 0)")
        self._database.execute("INSERT INTO setup VALUES (?)", (_pack(setup),))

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

    def setup(self) -> Json:
        setup: Json = _unpack(self._one("SELECT scenario FROM setup")[0])
        return setup

    def mark(self) -> object:
        """Something that tells this game's set-up from another's: its length and its checksum."""
        return self._one("SELECT length(scenario), substr(scenario, -4) FROM setup")

    def step(self, number: int) -> Step:
        row = self._one("SELECT command, events, state FROM steps WHERE number = ?", number)
        return Step(*map(_unpack, row))

    def history(self, first: int, last: int) -> list[Json]:
        query = "SELECT number, command, events FROM steps WHERE number BETWEEN ? AND ? ORDER BY 1"
        rows = self._database.execute(query, (first, last)).fetchall()
        if [row[0] for row in rows] != list(range(max(0, first), last + 1)):
            raise sqlite3.DatabaseError("a record is missing")
        return [
            {"step": number, "command": _unpack(command), "events": _unpack(events)}
            for number, command, events in rows
        ]

    def undone(self, first: int) -> list[tuple[int, Json]]:
        """Return each command that rolled dice and isn't in force, with the step before it."""
        head, _, last = self.position()
        query = "SELECT min(after, ?), command FROM undone WHERE after >= ? ORDER BY after, rowid"
        rows = self._database.execute(query, (head, first)) if self._version > 1 else ()
        replaced = [(after, _unpack(command)) for after, command in rows]
        return replaced + [(head, command) for command in self._with_dice(head + 1, last)]

    def _with_dice(self, first: int, last: int) -> list[Json]:
        steps = self.history(first, last) if first <= last else []
        return [s["command"] for s in steps if any(event["rolls"] for event in s["events"])]

    def append(self, number: int, step: Step) -> None:
        """Make this the step in force, in place of any that could have been redone."""
        execute = self._database.execute
        last = execute("SELECT max(number) FROM steps").fetchone()[0]
        if last is not None and last >= number:
            execute("UPDATE undone SET after = ? WHERE after >= ?", (number - 1, number))
            # A command that comes out again just as it did has gained nothing by being undone.
            again = _pack(self.step(number)[:2]) == _pack(step[:2])
            for command in self._with_dice(number + again, last):
                execute("INSERT INTO undone VALUES (?, ?)", (number - 1, _pack(command)))
            execute("UPDATE requests SET step = NULL WHERE step >= ?", (number,))
            execute("DELETE FROM steps WHERE number >= ?", (number,))
        execute("INSERT INTO steps VALUES (?, ?, ?, ?)", (number, *map(_pack, step)))
        self.go_to(number)

    def go_to(self, number: int) -> None:
        self._database.execute("UPDATE game SET head = ?, revision = revision + 1", (number,))

    def remember(self, key: str | None, asked: object, step: int | None) -> None:
        if key is not None:
            row = (_checked(key), _pack(asked), step)
            self._database.execute("INSERT INTO requests VALUES (?, ?, ?)", row)

    def request(self, key: str | None) -> Any:
        if key is None or self._version < 2:
            return None
        query = "SELECT asked, step FROM requests WHERE key = ?"
        return self._database.execute(query, (_checked(key),)).fetchone()

    def earlier(self, key: str | None, asked: object) -> list[Json] | None:
        """If this request has been carried out before, return those of its events that stand."""
        row = self.request(key)
        if row is None:
            return None
        if _unpack(row[0]) != _unpack(_pack(asked)):
            raise reused_key(key)
        return [] if row[1] is None or row[1] > self.position().head else self.step(row[1]).events
