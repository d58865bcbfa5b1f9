"""The routes of the deck of a person's own mistakes. A card's id is its position string.

POST /api/deck/next                  NextCard; it takes category=
POST /api/deck/answer?language=L     CardAnswer -> CardVerdict
POST /api/deck/drop                  Dropping
"""

import time
from random import Random

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import ColumnElement, delete, select, update

from jantaku.game import Action
from jantaku.learning.deck import Memory, after_answer, order_to_show
from jantaku.learning.positions import read_position
from jantaku.learning.positions.suits import Order, fair_orders, swapped, swapped_action
from jantaku.review import advise, make_judge
from jantaku.review.scale import is_flagged
from jantaku.server.coach.answers import TheWords
from jantaku.server.learn.drills import DECK
from jantaku.server.learn.positions import Asked, Verdict, legal_move
from jantaku.server.learn.progress import Deck, Progress, deck, note_answer, progress
from jantaku.server.refusal import Refused
from jantaku.server.scene import Model
from jantaku.server.site import Caller, TheStore, spending
from jantaku.server.storage.damage import Damaged, decoding
from jantaku.server.storage.learning import cards

router = APIRouter()
_CANDIDATES = 20  # looked at in one request, since a new judge may have cleared many


class Card(Model):
    id: str
    order: Order  # of the suits, as it is shown
    asked: Asked


class NextCard(Model):
    card: Card | None
    deck: Deck
    progress: Progress


class CardAnswer(Model):
    id: str
    order: Order = Field(max_length=3)
    action: str


class CardVerdict(Model):
    verdict: Verdict
    due: float
    deck: Deck
    progress: Progress


class Dropping(Model):
    id: str | None  # None for every card
    is_dropped: bool


def _own(player: str, id: str) -> ColumnElement[bool]:
    return (cards.c.player == player) & (cards.c.position == id)


@router.post("/api/deck/next", dependencies=[spending("hints")])
def next_card(player: Caller, store: TheStore, category: str = "") -> NextCard:
    """The one that has been due longest, or else the costliest new one."""
    query = select(cards.c.position, cards.c.played).where(cards.c.player == player, ~cards.c.is_dropped)
    query = query.where(cards.c.due.is_(None) | (cards.c.due <= time.time()))
    query = query.where(cards.c.category == category) if category else query
    with store.reading() as connection:
        rows = connection.execute(
            query.order_by(cards.c.due.nulls_last(), cards.c.loss.desc()).limit(_CANDIDATES)
        ).all()
    card = None
    for id, played in rows:
        try:
            with decoding("cards", id):
                view = read_position(id)
                order = order_to_show(view, Action.parse(played), make_judge(), Random())
        except Damaged:
            continue
        if order:
            card = Card(id=id, order=order, asked=Asked.of(swapped(view, order)))
            break
        with store.writing() as connection:
            connection.execute(delete(cards).where(_own(player, id)))
    with store.reading() as connection:
        return NextCard(card=card, deck=deck(connection, player), progress=progress(connection, player, DECK))


@router.post("/api/deck/answer", dependencies=[spending("hints")])
def answer_card(given: CardAnswer, player: Caller, store: TheStore, words: TheWords) -> CardVerdict:
    """A card that is not due, as after a first answer, is judged and not scheduled again."""
    with store.reading() as connection:
        played = connection.scalar(select(cards.c.played).where(_own(player, given.id)))
    if played is None:
        raise Refused("not-found")
    with decoding("cards", given.id):
        view, made = read_position(given.id), Action.parse(played)
    if given.order not in fair_orders(view):
        raise Refused("illegal")
    view = swapped(view, given.order)
    guess = legal_move(view, given.action)
    advice = advise(view, view.legal_actions(), guess, make_judge())
    grade, now = advice.choice(str(guess)).grade, time.time()
    with store.writing() as connection:
        row = connection.execute(select(*cards.c[Memory._fields]).where(_own(player, given.id))).first()
        memory = Memory(*row) if row and row.due else None
        if memory is None or memory.due <= now:
            memory = after_answer(memory, grade, now)
            connection.execute(update(cards).where(_own(player, given.id)).values(memory._asdict()))
            note_answer(connection, player, DECK, int(now * 1e6), not is_flagged(grade))
    verdict = Verdict.of(advice, words, str(swapped_action(made, given.order)), str(guess))
    with store.reading() as connection:
        counts, record = deck(connection, player), progress(connection, player, DECK)
    return CardVerdict(verdict=verdict, due=memory.due, deck=counts, progress=record)


@router.post("/api/deck/drop")
def drop_card(dropping: Dropping, player: Caller, store: TheStore) -> None:
    """The row stays, so that reviewing its game again does not bring it back."""
    which = cards.c.player == player if dropping.id is None else _own(player, dropping.id)
    with store.writing() as connection:
        connection.execute(update(cards).where(which).values(is_dropped=dropping.is_dropped))
