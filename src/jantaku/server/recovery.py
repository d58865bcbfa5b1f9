"""A person's recovery link, which makes any browser theirs.

GET  /api/recovery            Status
POST /api/recovery/link       -> Link: this browser's copy of it
GET  /api/recovery/qr.svg
POST /api/recovery/replace    Replacing -> Link: every earlier link stops working
POST /api/recovery/preview    Key -> Joining
POST /api/recovery/join       Key: this browser, with all that it has, becomes the link's person
"""

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection, Select, func, select, update

from jantaku.server import rights
from jantaku.server.links import qr_code
from jantaku.server.refusal import Refused
from jantaku.server.scene import Model
from jantaku.server.site import Caller, TheBrowser, TheSite, TheStore
from jantaku.server.storage import keys, people
from jantaku.server.storage.tables import clubs, games, seats

_NAMED = 5  # clubs
router = APIRouter(prefix="/api/recovery")


class Status(Model):
    has_things: bool
    has_link: bool


class Link(Model):
    link: str  # its key comes after the #, which browsers do not send, so it is in no log


class Key(Model):
    key: str


class Replacing(Model):
    sign_out: bool = False  # the person's other browsers


class Belongings(Model):
    games: int
    sheets: int
    clubs: list[str]


class Joining(Model):
    is_same: bool  # this browser is that person's already
    theirs: Belongings
    own: Belongings | None  # None where this browser has nothing to lose


@router.get("")
def status(store: TheStore, caller: Caller) -> Status:
    with store.reading() as connection:
        has_link = keys.is_issued(connection, caller, "recover")
        return Status(has_things=people.has_anything(connection, caller), has_link=has_link)


@router.post("/link")
def link(request: Request, store: TheStore, site: TheSite, browser: TheBrowser) -> Link:
    with store.writing() as connection:
        key = keys.issue(connection, browser.person, "recover", browser)
    return Link(link=site.link(request, f"/recover#key={key}"))


@router.get("/qr.svg")
def code(request: Request, store: TheStore, site: TheSite, browser: TheBrowser) -> Response:
    if not status(store, browser.person).has_link:
        raise Refused("not-found")
    return qr_code(link(request, store, site, browser).link)


@router.post("/replace")
async def replace(asked: Replacing, request: Request, store: TheStore, site: TheSite, browser: TheBrowser) -> Link:
    def write(connection: Connection) -> tuple[str, dict[str, str]]:
        keys.withdraw(connection, [browser.person], "recover")
        signed_out = people.sign_out_others(connection, browser) if asked.sign_out else {}
        keys.withdraw_issued_by(connection, list(signed_out))
        return keys.issue(connection, browser.person, "recover", browser), signed_out

    key, signed_out = await store.write(write)
    request.app.state.people.update(signed_out)
    if signed_out:
        request.app.state.rooms.reload_rooms_of(browser.person)  # whose sockets would keep their seats
    return Link(link=site.link(request, f"/recover#key={key}"))


@router.post("/preview")
def preview(given: Key, store: TheStore, caller: Caller) -> Joining:
    with store.reading() as connection:
        person = _person_of(connection, given.key)
        own = _belongings(connection, caller) if people.has_anything(connection, caller) else None
        return Joining(is_same=person == caller, theirs=_belongings(connection, person), own=own)


@router.post("/join")
async def join(given: Key, request: Request, store: TheStore, caller: Caller) -> None:
    def write(connection: Connection) -> dict[str, str]:
        if (person := _person_of(connection, given.key)) == caller:
            return {}
        _part_shared_games(connection, caller, person)
        return people.join(connection, caller, person)

    if moved := await store.write(write):
        request.app.state.people.update(moved)
        request.app.state.rooms.reload_rooms_of(caller)


def _person_of(connection: Connection, key: str) -> str:
    if (person := keys.subject_of(connection, key.strip().lower(), "recover")) is None:
        raise Refused("recovery-key", "this recovery link is incomplete, was replaced, or is another server's", 403)
    return person


def _part_shared_games(connection: Connection, old: str, new: str) -> None:
    """Nobody has two seats in one game. Of a finished game, the link's person keeps theirs."""
    shared = seats.c.player == old, seats.c.game.in_(_games_of(new).correlate(None))
    if connection.scalar(select(games.c.id).join(seats).where(games.c.finished.is_(None), *shared).limit(1)):
        raise Refused("recovery-same-table", "both sit in one unfinished game: finish or end it first", 409)
    connection.execute(update(seats).where(*shared).values(player=people.new_person()))


def _games_of(person: str) -> Select[str]:
    return select(seats.c.game).where(seats.c.player == person)


def _belongings(connection: Connection, person: str) -> Belongings:
    names = select(clubs.c.name).where(rights.given_to("clubs", person)).order_by(clubs.c.name).limit(_NAMED)
    return Belongings(
        games=connection.execute(select(func.count()).where(seats.c.player == person)).scalar_one(),
        sheets=connection.execute(select(func.count()).where(rights.given_to("sheets", person))).scalar_one(),
        clubs=list(connection.scalars(names)),
    )
