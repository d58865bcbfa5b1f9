"""A club's members in the database. An id lasts as long as its club, through renames and merges."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict, fields, replace

from sqlalchemy import Connection, func, insert, select, update

from jantaku.club.names import MAX_NAME, name_key, spelling, tidy_name
from jantaku.club.roster import Member, Roster
from jantaku.server.refusal import Refused
from jantaku.server.storage.tables import club_members, clubs, member_names

MAX_MEMBERS = 5000
_COLUMNS = [club_members.c[one.name] for one in fields(Member)]


def checked_name(typed: str) -> str:
    if not 0 < len(name := tidy_name(typed)) <= MAX_NAME:
        raise Refused("club-name", f"a name has 1 to {MAX_NAME} characters", most=MAX_NAME)
    return name


def checked_names(typed: Sequence[str], count: int) -> list[str]:
    """Of one game's players."""
    if len(typed) != count:
        raise Refused("club-players", f"this needs {count} players", count=count)
    names = [checked_name(name) for name in typed]
    for nth, name in enumerate(names):
        if name_key(name) in map(name_key, names[:nth]):
            raise named_twice(name)
    return names


def check_distinct(people: Sequence[Member]) -> None:
    for member in people:
        if people.count(member) > 1:
            raise named_twice(member.name)


def named_twice(name: str) -> Refused:
    return Refused("club-name-twice", f"{name} would be in one game twice", name=name)


def checked_details(**typed: str) -> dict[str, str]:
    """A country, a number or a team may be blank."""
    return {name: checked_name(text) if text.strip() else "" for name, text in typed.items()}


def touch(connection: Connection, club: str) -> None:
    """After any change that the standings would show."""
    connection.execute(update(clubs).where(clubs.c.id == club).values(stamp=clubs.c.stamp + 1))


def roster(connection: Connection, club: str) -> list[Member]:
    """By name, with those who are no longer active."""
    query = select(*_COLUMNS).where(club_members.c.club == club, club_members.c.merged_into.is_(None))
    return sorted((Member(*row) for row in connection.execute(query)), key=lambda one: one.name.casefold())


def by_id(connection: Connection, club: str) -> dict[int, Member]:
    """A merged member's id gives the member that they became."""
    members = {member.id: member for member in roster(connection, club)}
    merged = select(club_members.c.id, club_members.c.merged_into).where(club_members.c.club == club)
    pairs = connection.execute(merged.where(club_members.c.merged_into.is_not(None)))
    return members | {old: members[new] for old, new in pairs}


def known_names(connection: Connection, club: str, like: str | None = None) -> Roster:
    query = select(member_names.c.spelling, *_COLUMNS).join(club_members).where(member_names.c.club == club)
    if like is not None:
        query = query.where(member_names.c.key == name_key(like))
    return Roster((name, Member(*rest)) for name, *rest in connection.execute(query.order_by(member_names.c.spelling)))


def find(connection: Connection, club: str, name: str) -> Member | None:
    """By any name that the member has had."""
    return known_names(connection, club, name).find(name)


def resolve(connection: Connection, club: str, names: Sequence[str], add: bool = False) -> list[Member]:
    """The members of one game. A name that no active member has is refused, unless it may be added."""
    names = list(map(checked_name, names))
    found = [enrol(connection, club, name) if add else find(connection, club, name) for name in names]
    if unknown := [name for name, member in zip(names, found, strict=True) if not (member and member.is_active)]:
        active = Roster((one.name, one) for one in roster(connection, club) if one.is_active)
        strangers = [{"name": name, "nearest": active.nearest(name)} for name in unknown]
        raise Refused("club-not-member", f"{unknown[0]} is not a member", 422, **strangers[0], strangers=strangers)
    members = [member for member in found if member]
    check_distinct(members)
    return members


def enrol(connection: Connection, club: str, name: str, country: str = "", number: str = "", team: str = "") -> Member:
    """Finds or adds the member, who is then active and has any details that are given."""
    name, details = checked_name(name), checked_details(country=country, number=number, team=team)
    if (member := find(connection, club, name)) is None:
        check_room(connection, club, 1)
        add(connection, club, member := Member(new_id(), name))
    country, number, team = (text or getattr(member, field) for field, text in details.items())
    wanted = Member(member.id, member.name, country, number, team)
    if wanted != member:
        save(connection, club, wanted)
    return wanted


def new_id() -> int:
    """Random, so that an import can give ids before it writes. JavaScript holds 53 bits exactly."""
    return 1 + secrets.randbits(52)


def check_room(connection: Connection, club: str, more: int) -> None:
    active = select(func.count()).where(club_members.c.club == club, club_members.c.is_active)
    if more and (connection.scalar(active) or 0) + more > MAX_MEMBERS:
        raise Refused("club-many-members", f"a club has at most {MAX_MEMBERS} active members", most=MAX_MEMBERS)


def add(connection: Connection, club: str, member: Member) -> None:
    """If the name was taken after the id was given, the id leads to that member."""
    namesake = find(connection, club, member.name)
    connection.execute(insert(club_members).values(club=club, merged_into=namesake and namesake.id, **asdict(member)))
    if namesake is None:
        _give_name(connection, club, member.id, member.name)


def save(connection: Connection, club: str, member: Member) -> None:
    connection.execute(update(club_members).where(club_members.c.id == member.id).values(asdict(member)))
    _give_name(connection, club, member.id, member.name)
    touch(connection, club)


def merge(connection: Connection, club: str, old: Member, new: Member) -> None:
    """`new` gains the games and names of `old`, and any details that it lacks."""
    was_old = (club_members.c.id == old.id) | (club_members.c.merged_into == old.id)
    connection.execute(update(club_members).where(was_old).values(merged_into=new.id, is_active=False))
    connection.execute(update(member_names).where(member_names.c.member == old.id).values(member=new.id))
    details = {field: getattr(new, field) or getattr(old, field) for field in ("country", "number", "team")}
    save(connection, club, replace(new, is_active=new.is_active or old.is_active, **details))


def add_alias(connection: Connection, club: str, alias: str, name: str) -> None:
    """`alias` then leads to the member who has `name`, unless it is an active member's."""
    member, holder = find(connection, club, name), find(connection, club, checked_name(alias))
    if member and not (holder and holder.is_active):
        _give_name(connection, club, member.id, alias)


def _give_name(connection: Connection, club: str, member: int, name: str) -> None:
    """It may be a name that another member had before."""
    row = {"club": club, "spelling": spelling(name), "key": name_key(name), "member": member}
    connection.execute(insert(member_names).prefix_with("OR REPLACE").values(row))
