"""Judges a record with the one referee."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, cast

from jantaku.game import Action, Game
from jantaku.game.events import DealEnded
from jantaku.records.model import Failure, Record, RecordedDeal, final_of
from jantaku.records.outcome import outcome_of
from jantaku.records.replay import Replay
from jantaku.records.unseen_ura import lacks_ura, with_fitting_ura


class Decision(NamedTuple):
    """One choice in a record."""

    game: Game  # just before the action; the same object each time, so copy it to keep it
    seat: int
    legal: list[Action]
    action: Action  # one of `legal`, though a discard may have `held` set


def verify(record: Record) -> Failure | None:
    """The first place where the record and the referee disagree, if there is one."""
    return _judged(record)[1]


def refereed(record: Record) -> Record:
    """The record with all that the referee can add: yaku, fu, payments, shown hands, standings.

    From the first deal that does not verify on, it is left as it was stated.
    """
    replay, failure = _judged(record)
    deals = []
    for deal, events in zip(record.deals, replay.agreed, strict=False):
        outcome = outcome_of(cast(DealEnded, events[-1]))
        if lacks_ura(deal, replay.rules):
            outcome.ura = None  # the referee's were only some that fit
        deals.append(RecordedDeal(deal.start, events[1:-1], outcome, deal.wall))
    final = record.final
    if failure is None and len(deals) == len(record.deals) and replay.game.is_over:
        final = final_of(replay.game.standings())
    return replace(record, rules=replay.rules, deals=deals + record.deals[len(deals) :], final=final, alternatives=())


def decisions(record: Record) -> Iterator[Decision]:
    """Each choice that the record shows, passes included. Raises `Failure` on reaching a disagreement.

    A seat whose claim would have lost to another's is left out, since no record tells what it chose.
    """
    rules = _judged(record)[0].rules if record.alternatives else record.rules
    replay = Replay(with_fitting_ura(record, rules), rules)
    for seat, action in replay.moves():
        legal = replay.game.legal_actions(seat)
        if (replace(action, held=False) if action.held else action) in legal:
            yield Decision(replay.game, seat, legal, action)


def _judged(record: Record) -> tuple[Replay, Failure | None]:
    """The first rules that fit, or else those that fit for longest."""
    attempts = []
    for rules in (record.rules, *record.alternatives):
        replay = Replay(with_fitting_ura(record, rules), rules)
        try:
            replay.check()
        except Failure as failure:
            attempts.append((replay, failure))
        else:
            return replay, None
    replay, furthest = max(attempts, key=lambda attempt: (attempt[1].deal, attempt[1].move))
    doubt = f" ({record.doubt})" if record.doubt else ""
    return replay, Failure(furthest.deal, furthest.move, " ".join(f"{furthest.reason}{doubt}".split()))
