"""Reviews of past games. They take ?seat=, ?judge=, ?objective= and ?language=. N counts from 0, and STEP from 1.

GET  /api/history/ID/judges                                           Judges
GET  /api/history/ID/deals/N/review                                   ShownDeal
GET  /api/history/ID/deals/N/review/STEP?answer=ACTION                ShownDecision, which grades the answer
POST /api/history/ID/deals/N/playout/STEP?first=ACTION&second=ACTION  Playouts -> ShownPlayouts, with a batch more
GET  /api/history/ID/overview                                         Fragment
"""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from msgspec import structs

from jantaku.game import Action, Game
from jantaku.records import Record, verification
from jantaku.review import DEFAULT_JUDGE, DealReview, Judge, advise, make_judge, review_deal
from jantaku.review.elements import to_html
from jantaku.review.game import decision_of, moves_of, step_of, whole_review
from jantaku.review.markup import Markup
from jantaku.review.overview import Overview
from jantaku.review.playout import Tally, play_out
from jantaku.review.reasons.comparison import move_phrase
from jantaku.review.scale import Scale
from jantaku.review.verdicts import REPORT, has_verdicts
from jantaku.server.coach import answers
from jantaku.server.coach.answers import (
    Fragment,
    Judges,
    Offer,
    Playouts,
    ShownDeal,
    ShownDecision,
    ShownPlayouts,
    TheWords,
)
from jantaku.server.coach.judges import HINTS, REVIEWS, JudgeChoice, choice_of, offers
from jantaku.server.history.source import Source, TheSource
from jantaku.server.refusal import Refused
from jantaku.server.site import TheSite, TheStore
from jantaku.server.storage.take_overs import first_own_step

router = APIRouter()
_KEPT_DEALS = 512
_kept: OrderedDict[tuple[str, int, int, JudgeChoice], DealReview] = OrderedDict()  # for overviews
_keeping = threading.Lock()
_MAX_PLAYOUTS = 8
_waiting, _playing = threading.Semaphore(_MAX_PLAYOUTS), threading.Lock()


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
        action = _legal_action(move, answer)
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


@router.post("/api/history/{id}/deals/{number}/playout/{step}")
def playout(
    asked: Asked, number: int, step: int, first: str, second: str, sums: Playouts, words: TheWords, store: TheStore
) -> ShownPlayouts:
    """A batch at a time, in another process: no table waits, and a page that stops asking stops the work."""
    move, choice = asked.move(number, step), asked.choice
    actions = _legal_action(move, first), _legal_action(move, second)
    name = DEFAULT_JUDGE if choice.outside or choice.reported else choice.name
    tally = Tally(**dict(sums))
    if tally.pairs < answers.MAX_PAIRS:
        batch = answers.PLAYOUT_BATCH  # the first is short, so that the page soon has something to show
        seeds = range(tally.pairs, (tally.pairs // batch + 1) * batch if tally.pairs else batch // 4)
        with _turn_to_play():
            tally += store.workers.run(_batch, move.game, asked.seat, actions, name, choice.objective, seeds)
    moves = move_phrase(actions[0]), move_phrase(actions[1])
    html = to_html(Markup(words).playouts(tally, moves, Scale(objective=choice.objective)))
    total = Playouts.model_construct(**structs.asdict(tally))
    return ShownPlayouts(html=html, sums=total, may_go_on=tally.pairs < answers.MAX_PAIRS)


@contextmanager
def _turn_to_play() -> Iterator[None]:
    """One batch at a time, which leaves a worker for others' jobs, and only so many requests that wait."""
    if not _waiting.acquire(blocking=False):
        raise Refused("too-fast", f"at most {_MAX_PLAYOUTS} playouts run at once: wait a moment")
    try:
        with _playing:
            yield
    finally:
        _waiting.release()


def _batch(
    game: Game, seat: int, actions: tuple[Action, Action], judge: str, objective: tuple[float, ...] | None, seeds: range
) -> Tally:
    return play_out(game, seat, *actions, make_judge(judge, objective), seeds)


def _legal_action(move: verification.Decision, text: str) -> Action:
    for action in move.legal:
        if str(action) == text:
            return action
    raise Refused("bad-request", f"{text!r:.40} is not a legal move here")
