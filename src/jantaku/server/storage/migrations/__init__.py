"""The database's versions. Each is an Alembic revision, and they count from 1."""

import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import Connection

VERSION = 7
_SCRIPTS = Path(__file__).parent


def connect(path: Path) -> sqlite3.Connection:
    """For reading, in a way that leaves the folder as it was."""
    # On closing, a writer would fold in a log that a crash had left. A reader would leave a new, empty log behind.
    mode = "ro" if path.with_name(f"{path.name}-wal").exists() else "rw"
    # SQLite would refuse the host that `Path.as_uri` makes of a Windows share.
    return sqlite3.connect(f"file:{quote(bytes(path), safe='')}?mode={mode}", uri=True)


def version_of(path: Path) -> int:
    """0 for a database that is still to be made. One that we cannot use raises ValueError, with no byte changed."""
    if not path.exists():
        return 0
    try:
        with closing(connect(path)) as database:
            if not database.execute("SELECT 1 FROM sqlite_master").fetchall():
                return 0
            (version,) = database.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    except sqlite3.Error as error:
        raise ValueError(f"cannot use {path.name}: {error}") from None
    if not str(version).isdecimal():
        raise ValueError(f"cannot use {path.name}: another program made it")
    if int(version) > VERSION:
        raise ValueError(f"{path.name} is version {version}, from a newer Jantaku, and this one reads up to {VERSION}")
    return int(version)


def upgrade(connection: Connection) -> None:
    """Whole or not at all."""
    from alembic import command, config  # slow to load, and seldom needed

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    # To alter a table Alembic copies it and drops the old one, which would delete every row that refers to it.
    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    command.upgrade(settings, "head")
    connection.commit()
    connection.exec_driver_sql("PRAGMA foreign_keys = ON")
