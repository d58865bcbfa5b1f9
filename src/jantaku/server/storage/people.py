"""People and their browsers.

A browser is known by the hash of its cookie. That is also its person's id, until a recovery link joins it to another.
"""

from dataclasses import dataclass
from hashlib import sha256

from sqlalchemy import Connection, String, delete, func, insert, select, type_coerce, update

from jantaku.server.storage.columns import JsonOf
from jantaku.server.storage.tables import PERSON, browsers, metadata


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


def join(connection: Connection, old: str, new: str) -> None:
    """Gives `new` all that `old` has, in every column marked `PERSON`, and their browsers too."""
    for table in metadata.tables.values():
        for column in table.columns:
            if column.info != PERSON:
                continue
            if isinstance(column.type, JsonOf):
                text = type_coerce(column, String)
                connection.execute(
                    update(table).where(text.contains(old)).values({column: func.replace(text, old, new)})
                )
            else:
                connection.execute(update(table).prefix_with("OR IGNORE").where(column == old).values({column: new}))
                connection.execute(delete(table).where(column == old))  # those that `new` has already
    connection.execute(insert(browsers).prefix_with("OR IGNORE").values(id=old, person=new))
