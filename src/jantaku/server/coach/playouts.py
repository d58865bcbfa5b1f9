"""Two moves of a past game, played out against each other. It takes what the routes of `reviews` take.

POST /api/history/ID/deals/N/playout/STEP?first=ACTION&second=ACTION    Playouts -> ShownPlayouts, with a batch more
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import APIRouter
from msgspec import structs

from jantaku.game import Action, Game
from jantaku.review import DEFAULT_JUDGE, make_judge
from jantaku.review.elements import to_html
from jantaku.review.markup import Markup
from jantaku.review.playout import Tally, play_out
from jantaku.review.reasons.comparison import move_phrase
from jantaku.review.scale import Scale
from jantaku.server.coach import answers
from jantaku.server.coach.answers import Playouts, ShownPlayouts, TheWords
from jantaku.server.coach.reviews import Asked, legal_action
from jantaku.server.refusal import Refused
from jantaku.server.site import TheStore

router = APIRouter()
_MAX_PLAYOUTS = 8
_waiting, _playing = threading.Semaphore(_MAX_PLAYOUTS), threading.Lock()


@router.post("/api/history/{id}/deals/{number}/playout/{step}")
def playout(
    asked: Asked, number: int, step: int, first: str, second: str, sums: Playouts, words: TheWords, store: TheStore
) -> ShownPlayouts:
    """A batch at a time, in another process: no table waits, and a page that stops asking stops the work."""
    move, choice = asked.move(number, step), asked.choice
    actions = legal_action(move, first), legal_action(move, second)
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
