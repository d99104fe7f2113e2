"""A sweep's CSV file: a row for each pair, written as it comes and read back to resume."""

import csv
import os
import shutil
from collections.abc import Iterator
from typing import NamedTuple

from salvo.core.errors import InvalidError
from salvo.formats.files import PathLike
from salvo.formats.spreadsheet import csv_text, plain_cell

COLUMNS = [
    *("mech", "opponent", "wins", "losses", "draws"),
    *("wins_versus", "losses_versus", "draws_versus", "seed", "sweep"),
    *("time_outs", "time_outs_versus", "no_difference"),
]
_OLDER_COLUMNS = COLUMNS[:10]
# The byte order mark is what makes Excel read names as UTF-8.
_HEADER = csv_text([COLUMNS]).encode("utf-8-sig")
_NOT_A_SWEEP = "isn't the results of a sweep"


class PairResult(NamedTuple):
    """The mech's wins, losses and draws under rules A, and under B."""

    mech: str
    opponent: str
    first: list[int]
    second: list[int]
    time_outs: list[int]
    """Under A and under B."""
    no_difference: bool
    """Whether A and B gave the same results with the same dice."""


class SweepCsv:
    def __init__(self, path: PathLike, fingerprint: str, battles: int, seed: int | None) -> None:
        self.path = os.fspath(path)
        self.seed = seed
        self._fingerprint = fingerprint
        self._battles = battles
        self._complete_bytes = 0
        self._has_header = False
        next(self.read(), None)  # learns the file's seed

    def read(self) -> Iterator[PairResult]:
        """Yield the rows so far, in any order. A last one that was cut off is passed over."""
        self._complete_bytes = 0
        if not os.path.exists(self.path):
            return
        try:
            with open(self.path, "rb") as file:
                for number, line in enumerate(file, 1):
                    if not line.endswith(b"\n"):
                        if number == 1 and not _HEADER.startswith(line):
                            raise self.refusal(_NOT_A_SWEEP)
                        return
                    row = _cells(line)
                    self._complete_bytes += len(line)
                    self._has_header |= number == 1 and row == COLUMNS
                    if any(row) and not _is_header(row):
                        yield self._result(row, number)
        except OSError as error:
            raise InvalidError(f"Can't read {self.path}: {error.strerror}.") from None
        except (UnicodeDecodeError, csv.Error):
            raise self.refusal(_NOT_A_SWEEP) from None

    def _result(self, row: list[str], line: int) -> PairResult:
        try:
            mech, opponent, *figures, fingerprint = row[: COLUMNS.index("sweep") + 1]
            *results, seed = map(int, figures)
            later = [int(cell) for cell in row[COLUMNS.index("sweep") + 1 :] if cell]
        except ValueError:
            raise self._damaged(line) from None
        if len(results) == 6 and fingerprint != self._fingerprint:
            raise self.refusal(
                "holds a sweep with other mechs, rules, map or battles, or from another version"
            )
        if (len(results), len(later)) != (6, 3):
            raise self._damaged(line)
        if self.seed not in (None, seed):
            raise self.refusal(f"holds a sweep with seed {seed}")
        first, second = results[:3], results[3:]
        if min(results + later) < 0 or not sum(first) == sum(second) == self._battles:
            raise self._damaged(line)
        self.seed = seed
        names = plain_cell(mech), plain_cell(opponent)
        return PairResult(*names, first, second, later[:2], any(later[2:]))

    def refusal(self, reason: str, remedy: str = "Name another file.") -> InvalidError:
        return InvalidError(f"{self.path} {reason}, and was left as it is. {remedy}")

    def _damaged(self, line: int) -> InvalidError:
        if line == 1:
            return self.refusal(_NOT_A_SWEEP)
        remedy = "Delete that line, and its pair will be played again."
        return self.refusal(f"has been changed on line {line}", remedy)

    def append(self, results: list[PairResult], seed: int) -> None:
        """Add rows, once `read` has reached the end of those that are there."""
        mark = seed, self._fingerprint
        data = csv_text(
            (r.mech, r.opponent, *r.first, *r.second, *mark, *r.time_outs, int(r.no_difference))
            for r in results
        ).encode()
        try:
            if self._complete_bytes and not self._has_header:
                self._replace_header()
            data = data if self._complete_bytes else _HEADER + data
            with open(self.path, "ab") as file:
                file.truncate(self._complete_bytes)
                file.write(data)
        except OSError as error:
            raise InvalidError(f"Can't write {self.path}: {error.strerror}.") from None
        self._complete_bytes += len(data)
        self._has_header = True

    def _replace_header(self) -> None:
        """Sorting a file may move its header."""
        path = os.path.realpath(self.path)
        # A copy takes the file's place only when it is whole, so an interrupt loses nothing.
        with open(path, "rb") as old, open(f"{path}.partial", "wb") as new:
            new.write(_HEADER)
            for line in old:
                if line.endswith(b"\n") and any(row := _cells(line)) and not _is_header(row):
                    new.write(line.rstrip(b"\r\n") + b"\n")
            size = new.tell()
        shutil.copymode(path, new.name)
        os.replace(new.name, path)
        self._complete_bytes = size


def _cells(line: bytes) -> list[str]:
    return next(csv.reader([line.decode("utf-8-sig")]), [])


def _is_header(row: list[str]) -> bool:
    return row in (COLUMNS, _OLDER_COLUMNS)
