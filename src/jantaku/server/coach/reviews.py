"""Reviews of past games. They take ?seat=, ?judge=, ?objective= and ?language=. N counts from 0, and STEP from 1.

GET /api/history/ID/judges                               Judges
GET /api/history/ID/deals/N/review                       ShownDeal
GET /api/history/ID/deals/N/review/STEP?answer=ACTION    ShownDecision, which grades the answer
GET /api/history/ID/overview                             Fragment
"""

import threading
from collections import OrderedDict
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from msgspec import structs

from jantaku.game import Action
from jantaku.records import Record, verification
from jantaku.review import DealReview, Judge, advise, review_deal
from jantaku.review.elements import to_html
from jantaku.review.game import decision_of, moves_of, step_of, whole_review
from jantaku.review.overview import Overview
from jantaku.review.verdicts import REPORT, has_verdicts
from jantaku.server.coach import answers
from jantaku.server.coach.answers import Fragment, Judges, Offer, ShownDeal, ShownDecision, TheWords
from jantaku.server.coach.judges import HINTS, REVIEWS, JudgeChoice, choice_of, offers
from jantaku.server.history.source import Source, TheSource
from jantaku.server.refusal import Refused
from jantaku.server.site import TheSite, TheStore
from jantaku.server.storage.take_overs import first_own_step

router = APIRouter()
_KEPT_DEALS = 512
_kept: OrderedDict[tuple[str, int, int, JudgeChoice], DealReview] = OrderedDict()  # for overviews
_keeping = threading.Lock()


@dataclass(frozen=True)
class _Asked:
    """One seat of one game, and its judge."""

    id: str
    source: Source
    seat: int
    choice: JudgeChoice
    taken_over_at: int

    def record(self, number: int = 0) -> Record:
        return self.source.having(number, self.seat)

    def since(self, number: int) -> int:
        return 0 if number else self.taken_over_at

    def review(self, number: int, judge: Judge) -> DealReview:
        deal = review_deal(self.record(number), number, self.seat, judge, self.since(number))
        brief = [
            structs.replace(one, choices=[one.choices[0], one.choice(one.played)], seats=[]) for one in deal.decisions
        ]
        with _keeping:
            _kept[self.id, number, self.seat, self.choice] = structs.replace(deal, decisions=brief)
            if len(_kept) > _KEPT_DEALS:
                _kept.popitem(last=False)
        return deal

    def move(self, number: int, step: int) -> verification.Decision:
        for move in moves_of(self.record(number), number, self.seat):
            if step_of(move.game.view(self.seat)) == step:
                return move
        raise Refused("no-move", "this seat makes no move at this step")


def _asked(
    id: str,
    source: TheSource,
    seat: int,
    site: TheSite,
    store: TheStore,
    judge: str = "",
    objective: Annotated[str, Query(max_length=100)] = "",
) -> _Asked:
    record = source.having(0, seat)
    is_report = judge == REPORT and has_verdicts(record, seat)
    choice = JudgeChoice(REPORT, reported=record) if is_report else choice_of(site, judge, objective)
    choice.check(record.rules)
    with store.reading() as connection:
        return _Asked(id, source, seat, choice, first_own_step(connection, id))


Asked = Annotated[_Asked, Depends(_asked)]


@router.get("/api/history/{id}/judges")
def review_judges(source: TheSource, seat: int, site: TheSite) -> Judges:
    record = source.having(0, seat)
    own = [Offer(name=REPORT, label=record.report.engine[:40])] if record.report and has_verdicts(record, seat) else []
    return Judges(offers=own + offers(site, record.rules), players=record.rules.players)


@router.get("/api/history/{id}/deals/{number}/review")
async def deal_review(asked: Asked, number: int, words: TheWords) -> ShownDeal:
    def work(judge: Judge) -> ShownDeal:
        deal = asked.review(number, judge)
        decisions = [answers.shown_decision(one, deal.position, words) for one in deal.decisions]
        return ShownDeal(decisions=decisions, since=asked.since(number))

    return await asked.choice.run(REVIEWS, work)


@router.get("/api/history/{id}/deals/{number}/review/{step}")
async def graded_answer(asked: Asked, number: int, step: int, answer: str, words: TheWords) -> ShownDecision:
    def work(judge: Judge) -> ShownDecision:
        move = asked.move(number, step)
        view = move.game.view(asked.seat)
        if not judge.has_verdict(view):
            raise Refused("no-move", "the report has no verdict on this move")
        action = legal_action(move, answer)
        decision = decision_of(view, action, number, advise(view, move.legal, action, judge))
        return answers.shown_decision(decision, view.position, words, str(replace(move.action, held=False)))

    return await asked.choice.run(HINTS, work)


@router.get("/api/history/{id}/overview")
async def overview(asked: Asked, words: TheWords) -> Fragment:
    def work(judge: Judge) -> Fragment:
        deals = [
            _kept.get((asked.id, number, asked.seat, asked.choice)) or asked.review(number, judge)
            for number in range(len(asked.record().deals))
        ]
        whole = Overview(whole_review(asked.record(), asked.seat, judge, deals), words)
        return Fragment(html=to_html(whole.summary(), whole.biggest()))

    return await asked.choice.run(REVIEWS, work)


def legal_action(move: verification.Decision, text: str) -> Action:
    for action in move.legal:
        if str(action) == text:
            return action
    raise Refused("bad-request", f"{text!r:.40} is not a legal move here")
