"""A person's record in each drill, and the state of their deck."""

import time

from sqlalchemy import Connection, delete, func, insert, select

from jantaku.server.scene import Model
from jantaku.server.storage.learning import cards
from jantaku.server.storage.learning import drill_answers as answers

KEPT = 5000  # answers in each drill
_BLOCK = 10  # answers to a point of the graph, while it has few points
_MAX_POINTS = 30


class Period(Model):
    ended: float  # seconds since 1970
    accuracy: float


class Progress(Model):
    answered: int
    right: int
    streak: int
    best_streak: int
    periods: list[Period]  # the oldest first


class Deck(Model):
    due: int
    new: int
    later: int
    dropped: int
    next_due: float | None  # of the later ones


def note_answer(connection: Connection, player: str, drill: str, seed: int, is_right: bool) -> None:
    """Only the first answer to a question counts."""
    row = {"player": player, "drill": drill, "seed": seed, "answered": time.time(), "is_right": is_right}
    connection.execute(insert(answers).prefix_with("OR IGNORE").values(row))
    own = (answers.c.player == player) & (answers.c.drill == drill)
    surplus = select(answers.c.seed).where(own).order_by(answers.c.answered.desc()).offset(KEPT)
    connection.execute(delete(answers).where(own, answers.c.seed.in_(surplus)))


def progress(connection: Connection, player: str, drill: str) -> Progress:
    query = select(answers.c.answered, answers.c.is_right).where(answers.c.player == player, answers.c.drill == drill)
    rows = connection.execute(query.order_by(answers.c.answered)).all()
    streak = best = 0
    for _, is_right in rows:
        streak = streak + 1 if is_right else 0
        best = max(best, streak)
    size = max(_BLOCK, len(rows) // _MAX_POINTS)
    blocks = [rows[first : first + size] for first in range(len(rows) % size, len(rows), size)]
    return Progress(
        answered=len(rows),
        right=sum(row.is_right for row in rows),
        streak=streak,
        best_streak=best,
        periods=[Period(ended=one[-1].answered, accuracy=sum(row.is_right for row in one) / size) for one in blocks],
    )


def deck(connection: Connection, player: str) -> Deck:
    now, is_kept = time.time(), ~cards.c.is_dropped
    kinds = (is_kept & (cards.c.due <= now), is_kept & cards.c.due.is_(None), is_kept & (cards.c.due > now), ~is_kept)
    query = select(*(func.count().filter(kind) for kind in kinds), func.min(cards.c.due).filter(kinds[2]))
    row = connection.execute(query.where(cards.c.player == player)).one()
    return Deck.model_validate(dict(zip(Deck.model_fields, row, strict=True)))
