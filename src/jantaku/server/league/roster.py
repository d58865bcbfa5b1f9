"""A club's list of members.

GET  /api/clubs/ID/members            list[Member]
POST /api/clubs/ID/members            Newcomers -> list[Member]
PUT  /api/clubs/ID/members/NUMBER     Details
"""

from dataclasses import replace

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import Connection, select, update

from jantaku.club.names import name_key
from jantaku.club.roster import Member
from jantaku.server import rights
from jantaku.server.club import games, members
from jantaku.server.league.queries import Number, worked_out
from jantaku.server.refusal import Refused
from jantaku.server.scene import Model
from jantaku.server.site import Caller, TheStore
from jantaku.server.storage.damage import readable_rows
from jantaku.server.storage.tables import clubs, sheets

_AT_ONCE = 5  # members or sheets in one transaction
router = APIRouter(prefix="/api/clubs/{club}/members")


class Newcomer(Model):
    name: str
    country: str = ""
    number: str = ""
    team: str = ""


class Newcomers(Model):
    members: list[Newcomer] = Field(max_length=500)


class Details(Newcomer):
    is_active: bool = True
    merge: bool = False  # with the member who has that name, if another does


@router.get("")
def listed(club: str, store: TheStore, caller: Caller) -> list[Member]:
    with store.reading() as connection:
        rights.require(connection, "clubs", club, caller, "read")
        return members.roster(connection, club)


@router.post("")
def enrol(club: str, new: Newcomers, store: TheStore, caller: Caller) -> list[Member]:
    """A name that the club knows gains the details that are given."""
    checked = [
        members.checked_details(**one.model_dump()) | {"name": members.checked_name(one.name)} for one in new.members
    ]
    enrolled = []
    for start in range(0, len(checked), _AT_ONCE):
        with store.in_turn() as connection:
            rights.require(connection, "clubs", club, caller, "write")
            enrolled += [members.enrol(connection, club, **one) for one in checked[start : start + _AT_ONCE]]
    return enrolled


@router.put("/{id}")
def change(club: str, id: Number, new: Details, store: TheStore, caller: Caller) -> None:
    name = members.checked_name(new.name)
    details = members.checked_details(country=new.country, number=new.number, team=new.team)
    with store.reading() as connection:
        rights.require(connection, "clubs", club, caller, "write")
        stamp = _stamp(connection, club)
    old, other, renamed = worked_out(store, _plan, club, id, name, new.merge)
    with store.writing() as connection:
        rights.require(connection, "clubs", club, caller, "write")
        if name != old.name and _stamp(connection, club) != stamp:
            raise Refused("club-changed", "the club has just changed: try again", 409)
        member = Member(old.id, name, details["country"], details["number"], details["team"], new.is_active)
        if other:
            members.merge(connection, club, member, replace(other, name=name))
        else:
            members.save(connection, club, member)
    # Until a sheet is reached, its old name still leads to the member.
    for start in range(0, len(renamed), _AT_ONCE):
        with store.in_turn() as connection:
            for sheet, before, after in renamed[start : start + _AT_ONCE]:
                unchanged = update(sheets).where(sheets.c.id == sheet, sheets.c.names == before)
                connection.execute(unchanged.values(names=after, stamp=sheets.c.stamp + 1))


def _stamp(connection: Connection, club: str) -> object:
    return connection.scalar(select(clubs.c.stamp).where(clubs.c.id == club))


def _plan(
    connection: Connection, club: str, id: int, name: str, may_merge: bool
) -> tuple[Member, Member | None, list[tuple[str, list[str], list[str]]]]:
    """The member, the one to merge with, and each sheet's names before and after."""
    present, known = members.by_id(connection, club), members.known_names(connection, club)
    if (old := present.get(id)) is None:
        raise Refused("club-no-member", "the club has no such member", 404)
    if name == old.name:
        return old, None, []
    other = known.find(name)
    if other == old or (other and name_key(other.name) != name_key(name)):  # a name that nobody has now is free
        other = None
    if other and not may_merge:
        raise Refused("club-name-taken", f"{other.name} is another member", 409, name=other.name)
    if other:
        both = [games.played_by([key for key, one in present.items() if one == member]) for member in (old, other)]
        if games.count(connection, games.held(club), *both):
            raise members.named_twice(name)
    renamed = []
    listed = select(sheets.c.id, sheets.c.names).where(sheets.c.club == club)
    for sheet in readable_rows(connection, listed, sheets.c.id)[0]:
        names = [name if known.find(one) in (old, other or old) else one for one in sheet.names]
        if names.count(name) > 1:
            raise members.named_twice(name)
        if names != sheet.names:
            renamed.append((sheet.id, sheet.names, names))
    return old, other, renamed
