"""Who may do what. `KINDS` is the whole statement, and routes ask `require`.

Ids cannot be guessed, so whoever has one was given it, and is a visitor. A thing may lie in another, as a sheet does
in a club. The holder's owner then owns it too, and the holder's writers manage it.
"""

import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from sqlalchemy import ColumnElement, Connection, Table, delete, insert, select, update

from jantaku.server.links import new_id
from jantaku.server.refusal import Refused
from jantaku.server.storage import keys
from jantaku.server.storage.events import events
from jantaku.server.storage.people import Browser
from jantaku.server.storage.tables import clubs, games, opened_files, rooms, seats, sheets, writers


class Role(IntEnum):
    VISITOR = 0
    WRITER = 1  # opened its writing link; or sits in the room or the game
    MANAGER = 2  # writes the thing that holds it
    OWNER = 3  # began it; hosts the room; is the game's only person


VISITOR, WRITER, MANAGER, OWNER = Role


@dataclass(frozen=True)
class Kind:
    table: Table
    needs: Mapping[str, Role]  # the least role for each action
    unknown: str  # the code of the refusal where there is no such thing
    owner: str = "owner"  # the column
    holders: Mapping[str, str] = field(default_factory=dict)  # the kind that each of these columns refers to
    page: str = ""  # what comes before the id in its links, if it is shared by links


_SHARED = {"read": VISITOR, "write": WRITER, "share": WRITER, "revoke": OWNER, "delete": OWNER}
KINDS = {
    # To configure a club is to change its name, its rules or its seasons.
    "clubs": Kind(clubs, _SHARED | {"configure": OWNER}, "club-unknown", page="/club/"),
    # To move a sheet into a club gives that club's writers a right, so only an owner may.
    # To referee it is to change it after it was locked.
    "sheets": Kind(
        sheets,
        _SHARED | {"move": OWNER, "referee": MANAGER},
        "club-unknown",
        holders={"club": "clubs", "event": "events"},
        page="/club/sheet/",
    ),
    # Its writers are the referees, who run the desk.
    "events": Kind(events, _SHARED, "event-unknown", page="/event/"),
    "rooms": Kind(rooms, {"read": VISITOR, "play": WRITER, "configure": OWNER}, "no-such-room", owner="host"),
    # A game's record shows every hand. Only an unfinished game is ever deleted.
    "games": Kind(games, {"read": WRITER, "delete": OWNER}, "no-such-game"),
    "files": Kind(opened_files, {"read": VISITOR, "delete": OWNER}, "no-such-game", owner="player"),
}


def allows(kind: str, action: str, role: Role) -> bool:
    return role >= KINDS[kind].needs[action]


def may(connection: Connection, kind: str, id: str, person: str, action: str) -> bool:
    return allows(kind, action, role_of(connection, kind, id, person))


def require(connection: Connection, kind: str, id: str, person: str, action: str) -> Role:
    """Raises `Refused` unless the person may. It decodes nothing, so a damaged thing can still be deleted."""
    role = role_of(connection, kind, id, person)
    if allows(kind, action, role):
        return role
    if not KINDS[kind].page:
        raise _unknown(kind)
    if KINDS[kind].needs[action] == OWNER:
        raise Refused("club-not-owner", "only its owner can do that", 403)
    raise read_only()


def read_only() -> Refused:
    return Refused("club-read-only", "only those who were given the writing link can change this", 403)


def role_of(connection: Connection, kind: str, id: str, person: str) -> Role:
    """Raises `Refused` if there is no such thing."""
    if kind == "games":
        return _game_role(connection, id, person)
    about = KINDS[kind]
    table = about.table
    is_writer = select(writers).where(writers.c.subject == id, writers.c.player == person).exists()
    facts = select(table.c[about.owner] == person, is_writer, *(table.c[column] for column in about.holders))
    if (row := connection.execute(facts.where(table.c.id == id)).first()) is None:
        raise _unknown(kind)
    began, writes, *held_in = row
    above = [
        role_of(connection, holder, holder_id, person)
        for holder, holder_id in zip(about.holders.values(), held_in, strict=True)
        if holder_id is not None
    ]
    if began or OWNER in above:
        return OWNER
    return MANAGER if any(above) else WRITER if writes else VISITOR


def room_role(person: str, host: str, members: Collection[str]) -> Role:
    """For a room in memory."""
    return OWNER if person == host else WRITER if person in members else VISITOR


def given_to(kind: str, person: str) -> ColumnElement[bool]:
    """Selects the things of a kind that the person began, or whose writing link they opened."""
    table = KINDS[kind].table
    joined = select(writers.c.subject).where(writers.c.player == person)
    return table.c.id.in_(joined) | (table.c[KINDS[kind].owner] == person)


def create(connection: Connection, kind: str, owner: str, **values: object) -> str:
    """Adds a thing that is shared by links, and returns its id."""
    id = new_id()
    connection.execute(insert(KINDS[kind].table).values(id=id, owner=owner, created=time.time(), **values))
    add_writer(connection, id, owner)
    return id


def add_writer(connection: Connection, id: str, person: str) -> None:
    connection.execute(insert(writers).prefix_with("OR IGNORE").values(subject=id, player=person))


def writing_key(connection: Connection, kind: str, id: str, browser: Browser) -> str:
    """The key of this browser's writing link. The first call writes."""
    require(connection, kind, id, browser.person, "share")
    return keys.issue(connection, id, "write", browser)


def join(connection: Connection, kind: str, id: str, person: str, key: str) -> None:
    """Gives the right that a link's key holds. One from `jantaku owner` works once."""
    require(connection, kind, id, person, "read")
    if keys.subject_of(connection, key, "own") == id:
        table = KINDS[kind].table
        keys.withdraw(connection, [id], "own")
        connection.execute(update(table).where(table.c.id == id).values(owner=person))
    elif keys.subject_of(connection, key, "write") != id:
        raise Refused("club-key", "this writing link is no longer good", 403)
    add_writer(connection, id, person)


def revoke(connection: Connection, kind: str, id: str, person: str) -> None:
    """Withdraws every writing link, and everyone else's rights, to the thing and to all that it holds."""
    require(connection, kind, id, person, "revoke")
    _revoke(connection, kind, KINDS[kind].table.c.id == id, person)


def forget(connection: Connection, id: str) -> None:
    """For a thing that is being deleted."""
    connection.execute(delete(writers).where(writers.c.subject == id))
    keys.withdraw(connection, [id], "write")
    keys.withdraw(connection, [id], "own")


def _revoke(connection: Connection, kind: str, which: ColumnElement[bool], keeper: str) -> None:
    table = KINDS[kind].table
    ids = select(table.c.id).where(which)
    connection.execute(delete(writers).where(writers.c.subject.in_(ids), writers.c.player != keeper))
    keys.withdraw(connection, ids, "write")
    seen = {"stamp": table.c.stamp + 1} if "stamp" in table.c else {}  # by the pages that follow it
    connection.execute(update(table).where(which).values(owner=keeper, **seen))
    for name, held in KINDS.items():
        for column, holder in held.holders.items():
            if holder == kind:
                _revoke(connection, name, held.table.c[column].in_(ids), keeper)


def _game_role(connection: Connection, id: str, person: str) -> Role:
    people = set(connection.scalars(select(seats.c.player).where(seats.c.game == id))) - {None}
    return OWNER if people == {person} else WRITER if person in people else VISITOR


def _unknown(kind: str) -> Refused:
    return Refused(KINDS[kind].unknown, f"none of the {kind} that are open to you has this id", 404)
