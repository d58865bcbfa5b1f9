"""What ``jantaku owner`` does to a data folder, beside any server that is using it."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, select
from sqlalchemy.exc import DBAPIError

from jantaku.club.names import name_key
from jantaku.server.rights import KINDS
from jantaku.server.storage import keys, migrations
from jantaku.server.storage.store import Store, database_in, engine_of


class Named(NamedTuple):
    kind: str
    id: str
    name: str
    created: float

    def __str__(self) -> str:
        return f"{self.id}  {self.kind.removesuffix('s'):5}  {datetime.date.fromtimestamp(self.created)}  {self.name}"

    def is_called(self, typed: str) -> bool:
        """By its name, its id, or any link to it."""
        return self.id in typed.lower() or name_key(typed) == name_key(self.name)


def named_things(directory: Path) -> list[Named]:
    """Those that are shared by links and have a name, the oldest first."""
    with _opened(directory) as connection:
        found = [
            Named(kind, *row)
            for kind, about in KINDS.items()
            if about.page and "name" in about.table.c
            for row in connection.execute(select(*about.table.c["id", "name", "created"]))
        ]
    return sorted(found, key=lambda one: one.created)


def owning_link(directory: Path, thing: Named) -> str:
    """Its path. Any earlier one stops working."""
    with _opened(directory) as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        return f"{KINDS[thing.kind].page}{thing.id}#key={keys.issue_once(connection, thing.id, 'own')}"


@contextmanager
def _opened(directory: Path) -> Iterator[Connection]:
    path = database_in(directory)
    if migrations.version_of(path) < migrations.VERSION:
        Store(directory).close()  # which upgrades it
    engine = engine_of(path)
    try:
        with engine.begin() as connection:
            yield connection
    except DBAPIError as error:
        raise ValueError(str(error.orig)) from None
    finally:
        engine.dispose()
