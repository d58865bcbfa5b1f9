"""The coach's routes. Those that judge take ?judge=, ?objective= and ?language=. N counts from 0.

GET  /api/objective?players=N                       the objective, checked and written plainly
GET  /api/rooms/ID/judges                           Judges
GET  /api/rooms/ID/hint?prompt=N                    ShownAdvice, for someone who plays alone with bots
GET  /api/history/ID/judges?seat=S                  Judges
GET  /api/history/ID/deals/N/review?seat=S          ShownDeal
GET  /api/history/ID/deals/N/review/STEP?seat=S&answer=ACTION     ShownDecision, which grades the answer
GET  /api/history/ID/overview?seat=S                Fragment
POST /api/history/ID/take-over                      TakeOver -> RoomLink
"""

import threading
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from msgspec import structs
from pydantic import Field

from jantaku.game import Action, View
from jantaku.records import Record, verification
from jantaku.review import DealReview, Judge, Words, advise, review_deal
from jantaku.review.elements import to_html
from jantaku.review.game import decision_of, moves_of, step_of, whole_review
from jantaku.review.overview import Overview
from jantaku.rules import Rules
from jantaku.server.coach import judges
from jantaku.server.coach.answers import (
    Fragment,
    Judges,
    Offer,
    ShownAdvice,
    ShownDeal,
    ShownDecision,
    shown_advice,
    shown_decision,
)
from jantaku.server.coach.judges import JudgeChoice, TheChoice
from jantaku.server.coach.take_over import opening_at
from jantaku.server.history.source import TheSource
from jantaku.server.messages import NewRoom, RoomLink, RulesChoice, Settings
from jantaku.server.refusal import Refused
from jantaku.server.rooms.routes import TheRooms, opened
from jantaku.server.rooms.seats import Person
from jantaku.server.scene import Model
from jantaku.server.site import Caller, Site, TheSite

router = APIRouter()
# Apart, so that no hint waits for someone's review, and neither keeps a bot waiting.
_HINTS = ThreadPoolExecutor(1, "hints")
_REVIEWS = ThreadPoolExecutor(1, "reviews")
_KEPT_DEALS = 512
_kept: OrderedDict[tuple[str, int, int, JudgeChoice], DealReview] = OrderedDict()  # for overviews
_keeping = threading.Lock()


class TakeOver(Model):
    deal: int  # from 0
    step: int  # from 0, as in the viewer's list of snapshots
    seat: int
    bots: list[str] = Field(min_length=1, max_length=3)  # for the other seats, taken in rotation
    afresh: bool = False  # whether all that the seat has not seen is dealt again


async def _words(language: Literal["en", "zh", "ja"] = "en") -> Words:
    return Words(language)


async def _lone_player(id: str, player: Caller, rooms: TheRooms) -> Person:
    room = rooms.in_memory.get(id)
    people = room.match.people if room and room.match else []
    if player not in [person.player for person in people]:
        raise Refused("not-seated")
    if len(people) > 1:
        raise Refused("no-hints", "hints are only for games against bots", 403)
    return people[0]


TheWords = Annotated[Words, Depends(_words)]
LonePlayer = Annotated[Person, Depends(_lone_player)]


@router.get("/api/objective")
async def objective(choice: TheChoice, players: int) -> str:
    if choice.objective and len(choice.objective) != players:
        raise Refused("bad-objective", f"an objective needs {players} places here")
    return "/".join(f"{points:.10g}" for points in choice.objective or ())


@router.get("/api/rooms/{id}/judges")
async def hint_judges(person: LonePlayer, site: TheSite) -> Judges:
    return _judges(site, person.view.rules)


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

    return await choice.run(_HINTS, work)


@router.get("/api/history/{id}/judges")
async def review_judges(source: TheSource, seat: int, site: TheSite) -> Judges:
    return _judges(site, source.having(0, seat).rules)


@router.get("/api/history/{id}/deals/{number}/review")
async def deal_review(
    id: str, source: TheSource, number: int, seat: int, choice: TheChoice, words: TheWords
) -> ShownDeal:
    record = source.having(number, seat)
    choice.check(record.rules)

    def work(judge: Judge) -> ShownDeal:
        deal = review_deal(record, number, seat, judge)
        _keep((id, number, seat, choice), deal)
        return ShownDeal(decisions=[shown_decision(one, deal.position, words) for one in deal.decisions], since=0)

    return await choice.run(_REVIEWS, work)


@router.get("/api/history/{id}/deals/{number}/review/{step}")
async def graded_answer(
    source: TheSource, number: int, step: int, seat: int, answer: str, choice: TheChoice, words: TheWords
) -> ShownDecision:
    record = source.having(number, seat)
    choice.check(record.rules)

    def work(judge: Judge) -> ShownDecision:
        move = move_at(record, number, seat, step)
        decision = decision_of(move.game.view(seat), move.legal, legal_action(move, answer), number, judge)
        recorded = str(replace(move.action, held=False))
        return shown_decision(decision, record.deals[number].start.position, words, recorded)

    return await choice.run(_HINTS, work)


@router.get("/api/history/{id}/overview")
async def overview(id: str, source: TheSource, seat: int, choice: TheChoice, words: TheWords) -> Fragment:
    record = source.having(0, seat)
    choice.check(record.rules)

    def work(judge: Judge) -> Fragment:
        deals = [
            _kept.get((id, number, seat, choice)) or review_deal(record, number, seat, judge)
            for number in range(len(record.deals))
        ]
        whole = Overview(whole_review(record, seat, judge, deals), words)
        return Fragment(html=to_html(whole.summary(), whole.biggest()))

    return await choice.run(_REVIEWS, work)


@router.post("/api/history/{id}/take-over")
async def take_over(source: TheSource, asked: TakeOver, player: Caller, request: Request) -> RoomLink:
    record = source.having(asked.deal, asked.seat)
    opening = await run_in_threadpool(opening_at, record, asked.deal, asked.step, asked.seat, asked.afresh)
    room = NewRoom(solo=True, settings=Settings(rules=RulesChoice.of(record.rules), bots=asked.bots))
    return await opened(request, player, room, opening)


def move_at(record: Record, number: int, seat: int, step: int) -> verification.Decision:
    for move in moves_of(record, number, seat):
        if step_of(move.game.view(seat)) == step:
            return move
    raise Refused("no-move", "this seat makes no move at this step")


def legal_action(move: verification.Decision, text: str) -> Action:
    for action in move.legal:
        if str(action) == text:
            return action
    raise Refused("bad-request", f"{text!r:.40} is not a legal move here")


def _judges(site: Site, rules: Rules) -> Judges:
    offers = [Offer(name=name, takes_objective=judges.is_built_in(name)) for name in judges.offered(site, rules)]
    return Judges(offers=offers, players=rules.players)


def _keep(key: tuple[str, int, int, JudgeChoice], deal: DealReview) -> None:
    """With only the choices that an overview shows."""
    brief = [structs.replace(one, choices=[one.choices[0], one.choice(one.played)], seats=[]) for one in deal.decisions]
    with _keeping:
        _kept[key] = structs.replace(deal, decisions=brief)
        if len(_kept) > _KEPT_DEALS:
            _kept.popitem(last=False)
