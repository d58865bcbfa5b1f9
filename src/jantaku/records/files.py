"""Finds the records in files, folders, zips and links. A bad one is named, and stops none of the others."""

import glob
import io
import os
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from jantaku.records.formats import is_link, read_games, short_name
from jantaku.records.model import Record, RecordError
from jantaku.records.unpacking import ZIP_MARKS, read_capped, unpacked, unzipped, zip_members
from jantaku.rules import Rules, given_rules

Found = tuple[str, Record | RecordError]
Paths = Iterable[str | os.PathLike[str]]


@dataclass(frozen=True, slots=True)
class RecordFile:
    """Where a record lies. It pickles, so a worker can be the one to read it."""

    name: str
    source: Path | bytes = field(default=b"", repr=False)
    member: zipfile.ZipInfo | None = None  # its entry, where the source is a zip
    problem: str = ""  # why it is known already to be unreadable

    def games(self, rules: Rules | None = None) -> list[Found]:
        """Each game with its name, or the reason that there is none. Most files hold one."""
        try:
            return named_games(self.name, self.contents(), rules)
        except RecordError as error:
            return [(self.name, error)]

    def contents(self) -> bytes:
        """Unpacked. Raises `RecordError`."""
        if self.problem:
            raise RecordError(self.problem)
        try:
            with _opened(self.source) as file:
                return unzipped(file, self.member) if self.member else unpacked(read_capped(file))
        except OSError as error:
            raise RecordError(error.strerror or str(error)) from None


def load_records(paths: Paths, *, rules: Rules | str | None = None) -> Iterator[Found]:
    """Yields a name and a `Record` for each game in these files, folders, zips or links, or a name and a `RecordError`.

    The games are read one at a time, and are not judged.
    """
    given = None if rules is None else given_rules(rules)
    for file in record_files([paths] if isinstance(paths, str | os.PathLike) else paths):
        yield from file.games(given)


def record_files(paths: Paths) -> list[RecordFile]:
    """Each file once, in the order of the paths and then by name. Links that are given together count as one file."""
    names = [str(path) for path in paths]
    matches = [path for name in names if not is_link(name) for path in _matches(name)]
    files = dict.fromkeys(file for path in matches for file in _below(path))
    found = [part for file in files for part in files_in(str(file), file)]
    if links := [name for name in names if is_link(name)]:
        found.append(RecordFile(short_name(links[0]), "\n".join(links).encode(errors="replace")))
    return found


def files_in(name: str, source: Path | bytes) -> list[RecordFile]:
    """The files of a zip, or else this one."""
    try:
        # A pipe can be read only once.
        if isinstance(source, bytes) or source.is_file():
            with _opened(source) as file:
                if file.read(4) in ZIP_MARKS:
                    return [RecordFile(f"{name}/{each.filename}", source, each) for each in zip_members(file)]
    except (RecordError, OSError) as error:
        return [RecordFile(name, problem=getattr(error, "strerror", None) or str(error))]
    return [RecordFile(name, source)]


def named_games(name: str, contents: bytes, rules: Rules | None = None) -> list[Found]:
    """Raises `RecordError`."""
    records = read_games(contents, rules)
    if len(records) == 1:
        return [(name, records[0])]
    return [(f"{name}, game {number}", record) for number, record in enumerate(records, 1)]


def _opened(source: Path | bytes) -> IO[bytes]:
    return io.BytesIO(source) if isinstance(source, bytes) else source.open("rb")


def _matches(name: str) -> list[Path]:
    """Windows' shells leave wildcards to the program. Brackets are no wildcards there, and are common in names."""
    if os.path.lexists(name):
        return [Path(name)]
    return list(map(Path, sorted(glob.glob(name.replace("[", "[[]"), recursive=True)) or [name]))  # noqa: PTH207


def _below(path: Path) -> Iterator[Path]:
    """A folder gives every file below it that is not hidden, whatever its name."""
    if not os.path.isdir(path):  # noqa: PTH112, since Path.is_dir raises for a name that is too long
        yield path
        return
    closed: list[OSError] = []
    for folder, folders, names in os.walk(path, onerror=closed.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files = [Path(folder, name) for name in sorted(names) if not name.startswith(".")]
        yield from (file for file in files if not file.is_fifo())
    yield from (Path(error.filename) for error in closed)
