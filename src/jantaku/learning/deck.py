"""The deck of a player's own mistakes: how a card is shown, and when it is due again."""

from datetime import UTC, datetime
from random import Random
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler, State

from jantaku.game import Action, View
from jantaku.learning.positions.suits import UNCHANGED, Order, fair_orders, swapped, swapped_action
from jantaku.review import Judge, advise
from jantaku.review.scale import Grade, is_flagged

RETRY_SECONDS = 600  # after a wrong answer
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=())
_RATINGS = {"best": Rating.Good, "fine": Rating.Hard}
_TRIES = 2  # each costs a judgement


class Memory(NamedTuple):
    """Times are seconds since 1970."""

    due: float
    answered: float
    stability: float
    difficulty: float


def after_answer(memory: Memory | None, grade: Grade, now: float) -> Memory:
    """A move that the judge does not flag passes."""
    card = Card(card_id=0)
    if memory:
        card.state, card.stability, card.difficulty = State.Review, memory.stability, memory.difficulty
        card.last_review = datetime.fromtimestamp(min(memory.answered, now), UTC)
    card, _ = _SCHEDULER.review_card(card, _RATINGS.get(grade, Rating.Again), datetime.fromtimestamp(now, UTC))
    assert card.stability and card.difficulty
    return Memory(
        now + RETRY_SECONDS if is_flagged(grade) else card.due.timestamp(), now, card.stability, card.difficulty
    )


def order_to_show(view: View, played: Action, judge: Judge, random: Random) -> Order | None:
    """Suits under which the judge finds the same best move and the same mistake. None if it is no mistake any more."""

    def best_if_flagged(order: Order) -> Action | None:
        twin, move = swapped(view, order), swapped_action(played, order)
        advice = advise(twin, twin.legal_actions(), move, judge, is_brief=True)
        return Action.parse(advice.choices[0].action) if is_flagged(advice.choice(str(move)).grade) else None

    best = best_if_flagged(UNCHANGED)
    if best is None:
        return None
    orders = fair_orders(view)
    for order in random.sample(orders, min(_TRIES, len(orders))):
        if order == UNCHANGED or best_if_flagged(order) == swapped_action(best, order):
            return order
    return UNCHANGED
