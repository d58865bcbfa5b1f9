"""Copies of the database. Each is checked before it takes the place of anything, and errors are ValueErrors."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from jantaku.server.storage import migrations
from jantaku.server.storage.store import FILE_NAME, database_in, lock_folder


def back_up(directory: Path, target: Path) -> Path:
    """Copies one moment of a database that may be in use. Into a folder, the copy's name has the time."""
    try:
        source = database_in(directory)
    except ValueError as error:
        raise ValueError(f"{directory}: {error}") from None
    if target.is_dir():
        target /= time.strftime("jantaku-%Y-%m-%d-%H%M%S.sqlite")
    if target.exists():
        if target.samefile(source) or target.with_name(f"{target.name}-wal").exists():
            raise ValueError(f"{target} is a server's own database: name another file")
        try:
            migrations.version_of(target)
        except ValueError:
            raise ValueError(f"{target} exists and is not a backup: name another file") from None
    with _checked_copy(source, target.parent) as copy:
        copy.replace(target)
    return target


def restore(source: Path, directory: Path) -> Path | None:
    """Returns where the folder's own database was put, if it had one."""
    if not source.is_file():
        raise ValueError(f"there is no file {source}")
    if not migrations.version_of(source):
        raise ValueError(f"{source.name} is empty")
    target, aside = directory / FILE_NAME, None
    with lock_folder(directory), _checked_copy(source, directory) as copy:
        if target.exists():
            aside = directory / f"before-restore-{time.strftime('%Y-%m-%d-%H%M%S')}-{os.getpid()}.sqlite"
            for suffix in ("", "-wal"):  # moved, not copied, since it may be too damaged to read
                if (part := Path(f"{target}{suffix}")).exists():
                    part.rename(f"{aside}{suffix}")
        for suffix in ("-wal", "-shm"):  # which SQLite would apply to the copy
            Path(f"{target}{suffix}").unlink(missing_ok=True)
        copy.replace(target)
    return aside


@contextmanager
def _checked_copy(source: Path, folder: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".jantaku-", dir=folder) as scratch:
        path = Path(scratch, FILE_NAME)
        path.touch(0o600)  # it holds the walls of games in play
        try:
            with closing(migrations.connect(source)) as original, closing(sqlite3.connect(path)) as copy:
                original.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # so that it is one file, however it is opened
                (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
        except sqlite3.Error as error:
            raise ValueError(f"cannot copy {source.name}: {error}") from None
        if verdict != "ok":
            raise ValueError(f"{source.name} is damaged: {verdict}")
        yield path
