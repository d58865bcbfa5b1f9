"""What is kept of one seat's review of one game."""

from msgspec import Struct

from jantaku.game.tally import Tally, tally
from jantaku.learning.leaks.rates import nearest_preset
from jantaku.learning.positions import write_position
from jantaku.records import Record
from jantaku.review import Judge, review_deal
from jantaku.review.game import moves_of, step_of
from jantaku.review.scale import Grade, is_flagged

VERSION = 1


class Mistake(Struct):
    """A move that the judge is sure was a slip or a mistake."""

    position: str
    category: str
    played: str
    best: str
    loss: float
    grade: Grade
    deal: int  # from 1


class Summary(Struct):
    preset: str  # by whose rates the game is measured
    tally: Tally
    decisions: int
    mistakes: list[Mistake]


def summarise(record: Record, seat: int, judge: Judge) -> Summary:
    """The record must have been refereed."""
    decisions, mistakes = 0, []
    for number in range(len(record.deals)):
        reviewed = review_deal(record, number, seat, judge, is_brief=True).decisions
        decisions += len(reviewed)
        flagged = {one.step: one for one in reviewed if is_flagged(one.grade)}
        for move in moves_of(record, number, seat) if flagged else ():
            view = move.game.view(seat)
            if one := flagged.get(step_of(view)):
                found = Mistake(write_position(view), one.category, one.played, one.best, one.loss, one.grade, one.deal)
                mistakes.append(found)
    return Summary(nearest_preset(record.rules), tally(record.events, record.rules.players)[seat], decisions, mistakes)
