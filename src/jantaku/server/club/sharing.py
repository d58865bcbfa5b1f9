"""The links to a thing that is shared, and the right to write it. KIND is one of `rights.KINDS` that has a page.

GET  /api/KIND/ID/links              the link for reading; for a writer, also the one that gives the right
GET  /api/KIND/ID/qr.svg?writing=    either link as a QR code
POST /api/KIND/ID/join               Key: makes the caller a writer
POST /api/KIND/ID/revoke             the owner's: removes every other writer, and withdraws every writing link
"""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from jantaku.server import rights
from jantaku.server.links import qr_code
from jantaku.server.refusal import Refused
from jantaku.server.scene import Model
from jantaku.server.site import Caller, TheBrowser, TheSite, TheStore

router = APIRouter(prefix="/api/{kind}/{subject}")


class Key(Model):
    key: str


class Links(Model):
    reading: str
    writing: str | None  # its key comes after the #, which browsers do not send, so it is in no log
    is_owner: bool


async def _shared(kind: str) -> str:
    if kind not in rights.KINDS or not rights.KINDS[kind].page:
        raise Refused("not-found")
    return kind


Kind = Annotated[str, Depends(_shared)]


@router.get("/links")
def links(kind: Kind, subject: str, request: Request, store: TheStore, site: TheSite, browser: TheBrowser) -> Links:
    link, writing = site.link(request, rights.KINDS[kind].page + subject), None
    with store.reading() as connection:
        role = rights.require(connection, kind, subject, browser.person, "read")
    if rights.allows(kind, "share", role):
        with store.writing() as connection:
            writing = f"{link}#key={rights.writing_key(connection, kind, subject, browser)}"
    return Links(reading=link, writing=writing, is_owner=rights.allows(kind, "revoke", role))


@router.get("/qr.svg")
def code(known: Annotated[Links, Depends(links)], writing: bool = False) -> Response:
    link = known.writing if writing else known.reading
    if link is None:
        raise Refused("club-read-only", "only a writer can give the right to write", 403)
    return qr_code(link)


@router.post("/join")
def join(kind: Kind, subject: str, given: Key, store: TheStore, caller: Caller) -> None:
    with store.writing() as connection:
        rights.join(connection, kind, subject, caller, given.key)


@router.post("/revoke")
def revoke(kind: Kind, subject: str, store: TheStore, caller: Caller) -> None:
    with store.writing() as connection:
        rights.revoke(connection, kind, subject, caller)
