"""Finds and reads the files that users name: alone, in folders and in zip archives."""

import os
import re
from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cache
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from salvo.core.errors import InvalidError, LimitError, SalvoError
from salvo.core.words import listing, squash, suggest

if TYPE_CHECKING:
    from zipfile import ZipFile

DATA = Path(__file__).parent.parent / "data"
MOST_FILE_BYTES = 16 * 2**20
MOST_ARCHIVE_FILES = 100_000
MOST_ARCHIVE_BYTES = 512 * 2**20

PathLike = str | os.PathLike[str]

# What a terminal obeys, and what reorders the text after it. Joiners and direction marks are
# part of ordinary names in many scripts, and do neither.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_ORDINARY_BYTES = bytes(range(32, 127)) + b"\r\n"
_DAMAGED = "\ufffd"


class Kind(Enum):
    """What a file is read as."""

    UNIT = "a unit"
    MAP = "a map"
    RULES = "a rules file"
    SCENARIO = "a scenario"


_SUFFIXES = {
    Kind.UNIT: (".mtf", ".toml"),
    Kind.MAP: (".board",),
    Kind.RULES: (".toml",),
    Kind.SCENARIO: (".toml",),
}
_MECHS_ONLY = "Salvo plays only mechs, from .mtf files."
_EXPORT = "Export the mech as .mtf from MegaMekLab or from that program."
# What each kind of file is, and the way forward where there is a special one.
_FORMATS = {
    ".mtf": ("a MegaMek mech", ""),
    ".board": ("a MegaMek map", ""),
    ".toml": ("a TOML file", ""),
    ".zip": ("a zip archive", "Name one file from inside it."),
    ".salvo": ("a saved game", "Open it with `salvo game show`."),
    ".blk": ("a MegaMek vehicle, infantry or aerospace unit", _MECHS_ONLY),
    ".mul": ("a MegaMek force list", "Name each mech's .mtf file, or list them in a scenario."),
    ".mms": ("a MegaMek scenario", "Write it again as a Salvo scenario, in a .toml file."),
    **dict.fromkeys((".sav", ".sav.gz"), ("a MegaMek saved game", "")),
    **dict.fromkeys((".cpnx", ".cpnx.gz"), ("a MekHQ campaign", "")),
    ".ssw": ("a Solaris Skunk Werks mech", _EXPORT),
    ".hmp": ("a HeavyMetal Pro mech", _EXPORT),
    ".mep": ("a MechEngineer Pro mech", _EXPORT),
    ".dbm": ("a mech from The Drawing Board", _EXPORT),
    ".hmv": ("a HeavyMetal vehicle", _MECHS_ONLY),
    ".saw": ("a Solaris Armor Werks vehicle", _MECHS_ONLY),
    ".pdf": ("a PDF document", ""),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".gif", ".svg"), ("a picture", "")),
    **dict.fromkeys((".csv", ".xlsx", ".ods"), ("a spreadsheet", "")),
    **dict.fromkeys((".docx", ".odt", ".rtf"), ("a word processor's document", "")),
    **dict.fromkeys((".7z", ".rar", ".tar.gz"), ("an archive other than zip", "Unpack it first.")),
    ".json": ("a JSON file", ""),
    ".xml": ("an XML file", ""),
    **dict.fromkeys((".yaml", ".yml"), ("a YAML file", "")),
}


def other_format(name: str, wanted: Kind | None) -> InvalidError | None:
    """Return a refusal that names a file's format, if it is a known one that isn't wanted.

    A misnamed file may still hold what is wanted, so ask this only once reading it has failed.
    """
    suffixes = _SUFFIXES[wanted] if wanted else (".mtf", ".board", ".toml", ".zip")
    for suffix, (what, advice) in _FORMATS.items():
        if name.lower().endswith(suffix) and suffix not in suffixes:
            read = f"as {wanted.value}" if wanted else "here"
            advice = advice or f"Give a {listing(suffixes, 'or')} file."
            return InvalidError(
                f"{name} is {what} ({suffix}), which can't be read {read}. {advice}"
            )
    return None


def printable(text: str) -> str:
    """Make one line that is safe to show. A control character shows as a damaged letter."""
    if text.isprintable():
        return text
    return _CONTROLS.sub(lambda control: " " if control[0].isspace() else _DAMAGED, text)


def title_of(name: str) -> str:
    """Return a file's name without its folder or suffix, as text that a game can be saved with."""
    return printable(Path(name).stem.encode(errors="replace").decode())


class Found:
    """A file's contents, or the reason that it couldn't be read. Its name is for showing."""

    def __init__(self, name: str, data: bytes, error: str = "") -> None:
        self.name = printable(name)
        self.data = data
        self.error = printable(error)

    def contents(self) -> bytes:
        if self.error:
            raise InvalidError(self.error)
        return self.data


class Unreadable(NamedTuple):
    file: str
    error: str


def _limited(name: str, stream: IO[bytes], size: int) -> bytes:
    # Asking for the most every time would have a buffer of that size allocated for each file.
    data = stream.read(min(size or MOST_FILE_BYTES, MOST_FILE_BYTES) + 1)
    if len(data) > MOST_FILE_BYTES:
        raise LimitError(
            f"{printable(name)} is over {MOST_FILE_BYTES // 2**20} MB, the most that Salvo reads."
        )
    return data


def read_bytes(path: PathLike) -> bytes:
    try:
        with open(path, "rb") as stream:
            return _limited(os.fspath(path), stream, os.fstat(stream.fileno()).st_size)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InvalidError(f"Can't read {printable(os.fspath(path))}: {reason}.") from None


def megamek_text(data: bytes, name: str) -> str:
    """Decode a mech or map. A stray byte in its prose shouldn't stop it from loading."""
    text = data.decode("utf-8-sig", errors="replace")
    if "\0" in text:
        raise InvalidError(f"{name} is binary or UTF-16, so save it as UTF-8 text.")
    # Few files have a control character, and a search of all their text would slow every one.
    if _CONTROLS.search(data.translate(None, _ORDINARY_BYTES).decode(errors="replace")):
        return "\n".join(map(printable, text.splitlines()))
    return text


def _wanted(name: str, suffixes: tuple[str, ...]) -> bool:
    # macOS leaves a "._" file of its own beside each one that it copies or archives.
    return name.lower().endswith(suffixes) and not os.path.basename(name).startswith("._")


def _open_archive(name: str, source: PathLike | IO[bytes]) -> "ZipFile":
    import zipfile

    try:
        archive = zipfile.ZipFile(source)
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile) as error:
        reason = getattr(error, "strerror", None) or "it is damaged, or isn't a zip archive"
        raise InvalidError(f"Can't read {name}: {reason}.") from None
    if len(archive.infolist()) > MOST_ARCHIVE_FILES:
        archive.close()
        raise LimitError(f"{name} holds over {MOST_ARCHIVE_FILES:,} files, so split it up.")
    return archive


def _member(archive: "ZipFile", member: str, name: str) -> Found:
    import zipfile

    # With any other method, zipfile unpacks all that it has read, however little is asked for.
    if archive.getinfo(member).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return Found(name, b"", f"{name} isn't packed with Deflate, so zip it the ordinary way.")
    try:
        with archive.open(member) as stream:
            return Found(name, _limited(name, stream, archive.getinfo(member).file_size))
    except SalvoError as error:
        return Found(name, b"", str(error))
    except Exception as error:  # each compression method has errors of its own
        return Found(name, b"", f"Can't unpack {name}: {error}.")


def in_archive(
    name: str, source: PathLike | IO[bytes], suffixes: tuple[str, ...], skipped: list[str]
) -> Iterator[Found]:
    try:
        archive = _open_archive(name, source)
    except SalvoError as error:
        yield Found(name, b"", str(error))
        return
    with archive:
        members = sorted(archive.namelist())
        # No member is read past the size that it claims.
        size = sum(archive.getinfo(m).file_size for m in members if _wanted(m, suffixes))
        if size > MOST_ARCHIVE_BYTES:
            most = MOST_ARCHIVE_BYTES // 2**20
            yield Found(name, b"", f"{name} unpacks to over {most} MB, so split it up.")
            return
        for member in members:
            if _wanted(member, suffixes):
                yield _member(archive, member, f"{name}/{member}")
            elif not member.endswith("/"):
                skipped.append(printable(f"{name}/{member}"))


def _in_folder(folder: str, suffixes: tuple[str, ...], skipped: list[str]) -> Iterator[Found]:
    unreadable: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=unreadable.append):
        folders.sort()
        for name in sorted(names):
            path = os.path.join(parent, name)
            if _wanted(name, (".zip",)):
                yield from in_archive(path, path, suffixes, skipped)
            elif _wanted(name, suffixes):
                yield _found(path)
            else:
                skipped.append(printable(path))
    for error in unreadable:
        yield Found(error.filename, b"", f"Can't read {error.filename}: {error.strerror}.")


def _found(path: str) -> Found:
    try:
        return Found(path, read_bytes(path))
    except SalvoError as error:
        return Found(path, b"", str(error))


def each_file(
    paths: Iterable[PathLike], suffixes: tuple[str, ...], shelf: str, skipped: list[str]
) -> Iterator[Found]:
    """Yield every file that these paths and names lead to. Files of other kinds go in `skipped`."""
    for given in paths:
        path = os.fspath(given)
        if os.path.isdir(path):
            files = _in_folder(path, suffixes, skipped)
        elif path.lower().endswith(".zip"):
            files = in_archive(path, path, suffixes, skipped)
        else:
            files = iter([one_file(path, suffixes, shelf)])
        empty = Found(path, b"", f"{path} holds no {' or '.join(suffixes)} file.")
        yield next(files, empty)
        yield from files


@cache
def built_in(shelf: str) -> dict[str, Path]:
    """Return Salvo's own units, maps or scenarios, by name."""
    return {path.stem: path for path in sorted((DATA / shelf).iterdir())}


def one_file(given: PathLike, suffixes: tuple[str, ...], shelf: str) -> Found:
    """Read a path, `ARCHIVE.zip/NAME`, or one of Salvo's own by its name."""
    path = os.fspath(given)
    if os.path.exists(path):
        return _found(path)
    if _DAMAGED in path:
        from glob import escape, glob

        # A name as Salvo shows it finds the file that has a control character in that place.
        for match in glob(escape(path).replace(_DAMAGED, "?")):
            if printable(match) == path:
                return _found(match)
    end = path.lower().find(".zip/") + len(".zip")
    if end >= len(".zip"):
        try:
            return _named_member(path[:end], path[end + 1 :], suffixes)
        except SalvoError as error:
            return Found(path, b"", str(error))
    if "/" in path or os.sep in path:
        return _found(path)
    own = built_in_file(path, shelf)
    if own is not None or path.lower().endswith(suffixes):
        return own or _found(path)
    nearest = suggest(path, built_in(shelf))
    return Found(path, b"", f"{path!r} is neither a file nor built in. {nearest}")


def built_in_file(name: str, shelf: str) -> Found | None:
    """Return one of Salvo's own, by its whole name or the first word of it."""
    for stem, file in built_in(shelf).items():
        if squash(name) in (squash(stem), squash(stem.split()[0])):
            return Found(file.name, file.read_bytes())
    return None


def _named_member(path: str, wanted: str, suffixes: tuple[str, ...]) -> Found:
    with _open_archive(path, path) as archive:
        members = [member for member in archive.namelist() if _wanted(member, suffixes)]
        for member in members:
            if squash(wanted) in map(squash, (member, Path(member).name, Path(member).stem)):
                return _member(archive, member, f"{path}/{member}")
        # One of another kind is read too, so that its reader can say what it is.
        for member in archive.namelist():
            if wanted and wanted.lower() in (member.lower(), member.lower().rpartition("/")[2]):
                return _member(archive, member, f"{path}/{member}")
    nearest = suggest(wanted, [Path(member).stem for member in members])
    return Found(f"{path}/{wanted}", b"", f"{path} holds no {wanted!r}. {nearest}")
