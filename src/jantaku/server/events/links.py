"""The links of an event's tables and players. Each route is under /api/events/ID.

A table's link names a round and a table, so a printed one outlasts a new seating. A player's link leads to whichever
table they sit at. Either is good only while the referee who made it is still one.

POST /slips                 Wanted -> the referee's links to tables or players, each with its QR code
POST /slips/withdraw        Wanted: makes those links, and the rights that they gave, worthless
POST /open                  Ticket -> the sheet, which the caller may then write; or null before the round begins
"""

import base64

from fastapi import APIRouter, Request
from pydantic import Field
from sqlalchemy import Connection, delete, func, select

from jantaku.club.events.event import Event
from jantaku.club.events.refusals import EventError
from jantaku.club.seating.plans import MAX_PLAYERS
from jantaku.server import rights
from jantaku.server.club.scene import Json
from jantaku.server.events.editing import editing, refusing, touch
from jantaku.server.links import qr_code
from jantaku.server.scene import Model
from jantaku.server.site import Caller, TheBrowser, TheSite, TheStore
from jantaku.server.storage import events, keys
from jantaku.server.storage.people import hashed
from jantaku.server.storage.tables import browsers, link_keys

router = APIRouter(prefix="/api/events/{id}")


class Wanted(Model):
    round: int = 0  # with 0, the numbers are players'; otherwise they are that round's tables
    numbers: list[int] = Field(max_length=MAX_PLAYERS)


class Ticket(Model):
    """What a link holds."""

    round: int = 0
    number: int
    key: str


@router.post("/slips")
def issue(id: str, wanted: Wanted, request: Request, store: TheStore, site: TheSite, browser: TheBrowser) -> list[Json]:
    with refusing(), store.writing() as connection:
        rights.require(connection, "events", id, browser.person, "write")
        subjects = _subjects(id, events.load(connection, id).event, wanted)
        issued = [keys.issue(connection, subject, "write", browser) for subject in subjects]
    page, part = site.link(request, f"/event/{id}"), f"t={wanted.round}-" if wanted.round else "p="
    links = [f"{page}#{part}{number}&k={key}" for number, key in zip(wanted.numbers, issued, strict=True)]
    return store.workers.run(_with_codes, links) if len(links) > 1 else _with_codes(links)


@router.post("/slips/withdraw")
def withdraw(id: str, wanted: Wanted, store: TheStore, caller: Caller) -> None:
    with editing(store, id, caller) as desk:
        keys.withdraw(desk.connection, _subjects(id, desk.event, wanted), "write")
        for round, number, table in desk.event.tables():
            is_theirs = not wanted.round and not table.is_locked and {*wanted.numbers} & {*table.players}
            if table.game and (is_theirs or (round == wanted.round and number in wanted.numbers)):
                rights.forget(desk.connection, table.game)
                touch(desk.connection, [table.game])


@router.post("/open")
def open_sheet(id: str, ticket: Ticket, store: TheStore, caller: Caller) -> Json:
    with refusing(), store.writing() as connection:
        event = events.load(connection, id).event
        check_ticket(connection, id, ticket)
        round, number = (ticket.round, ticket.number) if ticket.round else seat_of(event, ticket.number)
        game = event.table(round, number).game if number and not event.round(round).is_online else ""
        if game:
            rights.add_writer(connection, game, caller)
    return {"sheet": game or None}


def check_ticket(connection: Connection, id: str, ticket: Ticket) -> None:
    giver = select(func.coalesce(browsers.c.person, link_keys.c.browser))
    giver = giver.select_from(link_keys.outerjoin(browsers, browsers.c.id == link_keys.c.browser))
    is_it = link_keys.c.hash == hashed(ticket.key), link_keys.c.subject == _subject(id, ticket.round, ticket.number)
    person = connection.scalar(giver.where(*is_it))
    if person is None or not rights.may(connection, "events", id, person, "write"):
        raise EventError("link")


def seat_of(event: Event, player: int) -> tuple[int, int]:
    """The latest round that has begun, and the player's table in it, or 0."""
    tables = event.round(event.begun).tables if event.begun else ()
    return event.begun, next((nth for nth, table in enumerate(tables, 1) if player in table.players), 0)


def forget(connection: Connection, id: str) -> None:
    connection.execute(delete(link_keys).where(link_keys.c.subject.startswith(f"{id}/")))


def _subject(id: str, round: int, number: int) -> str:
    return f"{id}/{round}/{number}"


def _subjects(id: str, event: Event, wanted: Wanted) -> list[str]:
    """Raises `EventError` for a table or a player that the event lacks."""
    for number in wanted.numbers:
        if wanted.round:
            event.table(wanted.round, number)
        else:
            event.player(number)
    return [_subject(id, wanted.round, number) for number in wanted.numbers]


def _with_codes(links: list[str]) -> list[Json]:
    pictures = (base64.b64encode(qr_code(link).body).decode() for link in links)
    return [
        {"link": link, "code": f"data:image/svg+xml;base64,{picture}"}
        for link, picture in zip(links, pictures, strict=True)
    ]
