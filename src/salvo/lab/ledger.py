"""A sweep's CSV file: a row for each pair, written as it comes and read back to resume."""

import csv
import os
from collections.abc import Iterator
from typing import NamedTuple

from salvo.core.errors import InvalidError
from salvo.formats.files import PathLike
from salvo.formats.spreadsheet import csv_text, plain_cell

COLUMNS = [
    *("mech", "opponent", "wins", "losses", "draws"),
    *("wins_versus", "losses_versus", "draws_versus", "seed", "sweep"),
]


class Pairing(NamedTuple):
    """The mech's wins, losses and draws under the first rules, and under the second."""

    mech: str
    opponent: str
    first: list[int]
    second: list[int]


class Ledger:
    def __init__(self, path: PathLike, fingerprint: str, seed: int | None) -> None:
        self._path = os.fspath(path)
        self._fingerprint = fingerprint
        self._whole = 0  # bytes of complete rows
        self.seed = seed
        next(self.read(), None)

    def read(self) -> Iterator[Pairing]:
        """Yield the rows so far. A last one that was cut off part-way is passed over."""
        self._whole = 0
        if not os.path.exists(self._path):
            return
        try:
            with open(self._path, "rb") as file:
                for number, line in enumerate(file, 1):
                    if not line.endswith(b"\n") and (number > 1 or self._header().startswith(line)):
                        return
                    row = next(csv.reader([line.decode("utf-8-sig")]), [])
                    if number == 1 and row != COLUMNS:
                        raise self._foreign("isn't the results of a sweep")
                    self._whole += len(line)
                    if number > 1 and row:
                        yield self._pairing(row, number)
        except OSError as error:
            raise InvalidError(f"Can't read {self._path}: {error.strerror}.") from None
        except (UnicodeDecodeError, csv.Error):
            raise self._foreign("isn't the results of a sweep") from None

    def _pairing(self, row: list[str], line: int) -> Pairing:
        try:
            mech, opponent, *figures, fingerprint = row
            *results, seed = map(int, figures)
        except ValueError:
            raise self._foreign(f"has been changed on line {line}") from None
        if fingerprint != self._fingerprint or len(row) != len(COLUMNS):
            raise self._foreign("holds a sweep with other mechs, rules, map or battles")
        if self.seed not in (None, seed):
            raise self._foreign(f"holds a sweep with seed {seed}")
        self.seed = seed
        return Pairing(plain_cell(mech), plain_cell(opponent), results[:3], results[3:])

    def _foreign(self, reason: str) -> InvalidError:
        return InvalidError(f"{self._path} {reason}, and was left as it is. Name another file.")

    def _header(self) -> bytes:
        # The byte order mark is what makes Excel read names as UTF-8.
        return csv_text([COLUMNS]).encode("utf-8-sig")

    def append(self, pairings: list[Pairing], seed: int) -> None:
        rows = [
            (p.mech, p.opponent, *p.first, *p.second, seed, self._fingerprint) for p in pairings
        ]
        data = (b"" if self._whole else self._header()) + csv_text(rows).encode()
        try:
            with open(self._path, "ab") as file:
                file.truncate(self._whole)
                file.write(data)
        except OSError as error:
            raise InvalidError(f"Can't write {self._path}: {error.strerror}.") from None
        self._whole += len(data)
