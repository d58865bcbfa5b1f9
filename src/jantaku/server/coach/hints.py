"""Hints, for someone who plays alone with bots. They take ?judge=, ?objective= and ?language=.

GET /api/rooms/ID/judges           Judges
GET /api/rooms/ID/hint?prompt=N    ShownAdvice
"""

from typing import Annotated

from fastapi import APIRouter, Depends, Request

from jantaku.game import View
from jantaku.review import Judge, advise
from jantaku.server.coach.answers import Judges, ShownAdvice, TheWords, shown_advice
from jantaku.server.coach.judges import HINTS, TheChoice, offers
from jantaku.server.refusal import Refused
from jantaku.server.rooms.routes import TheRooms
from jantaku.server.rooms.seats import PersonSeat
from jantaku.server.site import Caller, TheSite

router = APIRouter()


async def _lone_player(id: str, player: Caller, rooms: TheRooms) -> PersonSeat:
    room = rooms.in_memory.get(id)
    people = room.match.people if room and room.match else []
    if player not in [person.player for person in people]:
        raise Refused("not-seated")
    if len(people) > 1:
        raise Refused("no-hints", "hints are only for games against bots", 403)
    return people[0]


LonePlayer = Annotated[PersonSeat, Depends(_lone_player)]


@router.get("/api/rooms/{id}/judges")
async def hint_judges(person: LonePlayer, site: TheSite) -> Judges:
    return Judges(offers=offers(site, person.view.rules), players=person.view.rules.players)


@router.get("/api/rooms/{id}/hint")
async def hint(
    person: LonePlayer, prompt: int, choice: TheChoice, words: TheWords, site: TheSite, request: Request
) -> ShownAdvice:
    view, question = person.view, person.question
    if question is None or question.id != prompt or not question.legal:
        raise Refused("stale")
    choice.check(view.rules)
    site.spend("hints", request)
    seen = view.events.copy()  # the game may go on meanwhile

    def work(judge: Judge) -> ShownAdvice:
        return shown_advice(advise(View(view.rules, view.seat, seen), question.legal, judge=judge), words)

    return await choice.run(HINTS, work)
