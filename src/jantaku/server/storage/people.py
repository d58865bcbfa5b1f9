"""People and their browsers.

A browser is known by the hash of its cookie. That is also its person's id, until a recovery link joins it to another.
"""

import secrets
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from sqlalchemy import Column, Connection, String, delete, func, insert, select, type_coerce, update

from jantaku.server.storage.columns import JsonOf
from jantaku.server.storage.tables import PERSON, browsers, link_keys, metadata


def hashed(secret: str) -> str:
    """The database holds only this of a cookie or a link's key, so a copy of it gives nobody a right."""
    return sha256(secret.encode(errors="replace")).hexdigest()[:32]


@dataclass(frozen=True)
class Browser:
    token: str  # its cookie
    person: str

    @property
    def id(self) -> str:
        return hashed(self.token)


def joined_browsers(connection: Connection) -> dict[str, str]:
    """The person of each browser that is not its own."""
    return {row.id: row.person for row in connection.execute(select(browsers))}


def new_person() -> str:
    return secrets.token_hex(16)


def has_anything(connection: Connection, person: str) -> bool:
    return any(
        connection.scalar(select(column).where(column == person).limit(1))
        for column in _person_columns()
        if column.table not in (browsers, link_keys) and not isinstance(column.type, JsonOf)
    )


def join(connection: Connection, old: str, new: str) -> dict[str, str]:
    """Gives `new` all that `old` has. Returns the browsers of `new`, each with that person."""
    for column in _person_columns():
        table = column.table
        if isinstance(column.type, JsonOf):
            text = type_coerce(column, String)
            connection.execute(update(table).where(text.contains(old)).values({column: func.replace(text, old, new)}))
        else:
            connection.execute(update(table).prefix_with("OR IGNORE").where(column == old).values({column: new}))
            connection.execute(delete(table).where(column == old))  # those that `new` has already
    connection.execute(insert(browsers).prefix_with("OR IGNORE").values(id=old, person=new))
    return dict.fromkeys(_joined_to(connection, new), new)


def sign_out_others(connection: Connection, kept: Browser) -> dict[str, str]:
    """Each of the person's other browsers becomes a new person, with nothing. Returns them."""
    has_row = connection.scalar(select(browsers.c.id).where(browsers.c.id == kept.person))
    ids = _joined_to(connection, kept.person) + [kept.person] * (not has_row)
    others = {id: new_person() for id in ids if id != kept.id}
    for id, person in others.items():
        connection.execute(insert(browsers).prefix_with("OR REPLACE").values(id=id, person=person))
    return others


def _joined_to(connection: Connection, person: str) -> list[str]:
    return list(connection.scalars(select(browsers.c.id).where(browsers.c.person == person)))


def _person_columns() -> list[Column[Any]]:
    return [column for table in metadata.tables.values() for column in table.columns if column.info == PERSON]
