"""One seat's decisions through a record, each beside the best that the seat could have known to make."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from msgspec import Struct

from jantaku import records
from jantaku.bots.expert import Expert
from jantaku.bots.expert.models import fitted
from jantaku.bots.expert.placement import expected_result
from jantaku.game import Position, View
from jantaku.game.events import Called, Discarded, Drew, GameEnded, NorthSetAside
from jantaku.game.internal import table_of
from jantaku.game.ledger import Ledger
from jantaku.records import Failure, Record, verification
from jantaku.review.advice import advise
from jantaku.review.choices import Choice, Threat
from jantaku.review.words import Phrase
from jantaku.tiles import HIDDEN, format_tiles, tile_name

Grade = Literal["best", "fine", "slip", "mistake"]
SLIP = 300  # points of the final result; a smaller loss is within the expert's own error
MISTAKE = 1000
BIGGEST = 8  # mistakes that are listed


class Seen(Struct):
    """What everyone could see of one player."""

    wind: str
    score: int
    discards: list[str]
    riichi: int | None  # the index in `discards` of the sideways tile
    melds: list[str]


class Decision(Struct):
    deal: int  # from 1
    step: int  # from 1: the draws, discards and calls of the deal so far
    turn: int  # one more than the seat's discards
    played: str
    best: str
    loss: int  # in points of the final result
    grade: Grade
    reason: Phrase
    hand: str  # without the drawn tile
    drawn: str | None
    offered: str | None
    dora: list[str]
    seats: list[Seen]
    choices: list[Choice]
    threats: list[Threat]
    is_repeat: bool = False  # riichi was declined on several turns of the deal, and another of them cost more


class DealReview(Struct):
    position: Position
    expected: int | None  # the final result, before the tiles were dealt; None where the rules have no such deal
    decisions: list[Decision]


class Review(Struct):
    seat: int
    deals: list[DealReview]
    result: int | None  # None where the record stops before the end

    @property
    def decisions(self) -> list[Decision]:
        return [decision for deal in self.deals for decision in deal.decisions]

    @property
    def mean_loss(self) -> float:
        losses = [decision.loss for decision in self.decisions]
        return sum(losses) / max(len(losses), 1)

    @property
    def figures(self) -> dict[str, str]:
        """The summary, by the key of each figure's name."""
        grades = [decision.grade for decision in self.decisions]
        return {
            "review.decisions": str(len(grades)),
            "review.agreed": f"{grades.count('best') / max(len(grades), 1):.0%}",
            "review.mistakes": str(grades.count("mistake")),
            "review.mean": f"{self.mean_loss:,.0f}",
        }

    @property
    def biggest(self) -> list[Decision]:
        slips = [one for one in self.decisions if one.loss >= SLIP and not one.is_repeat]
        return sorted(slips, key=lambda one: -one.loss)[:BIGGEST]


def review(record: Record, seat: int) -> Review:
    """A deal with a move that the referee refuses is reviewed as far as that move."""
    record = records.refereed(record)
    deals = [review_deal(record, number, seat) for number in range(len(record.deals))]
    last = record.events[-1] if record.final else None
    return Review(seat, deals, last.standings[seat].result if isinstance(last, GameEnded) else None)


def review_deal(record: Record, number: int, seat: int) -> DealReview:
    """`number` counts from 0. A move with no alternative is no decision."""
    rules, position = record.rules, record.deals[number].start.position
    if not 0 <= seat < rules.players:
        raise ValueError(f"there is no seat {seat}: seats are 0 to {rules.players - 1}")
    expert = Expert()
    decisions = [_judged(move, number, expert) for move in moves_of(record, number, seat) if len(move.legal) > 1]
    for one in sorted(filter(_declines_riichi, decisions), key=lambda one: -one.loss)[1:]:
        one.is_repeat = True
    try:
        expected = round(expected_result(Ledger(rules, position), seat, fitted(rules.players)))
    except ValueError:
        expected = None
    return DealReview(position, expected, decisions)


def moves_of(record: Record, number: int, seat: int) -> Iterator[verification.Decision]:
    """The seat's moves in one deal, as far as the referee agrees with it."""
    with suppress(Failure):
        for move in records.decisions(replace(record, deals=[record.deals[number]], final=None)):
            if move.seat == seat:
                yield move


def step_of(view: View) -> int:
    return sum(isinstance(event, Drew | Discarded | Called | NorthSetAside) for event in view.events)


def _judged(move: verification.Decision, number: int, expert: Expert) -> Decision:
    view, action = move.game.view(move.seat), replace(move.action, held=False)
    advice = advise(view, move.legal, action, expert)
    loss = next(choice.loss for choice in advice.choices if choice.action == str(action))
    hand, drawn, table = view.hand(), view.drawn(), table_of(view)
    is_offer = table.has_offer
    if has_drawn := drawn != HIDDEN and not is_offer:
        hand.remove(drawn)
    return Decision(
        deal=number + 1,
        step=step_of(view),
        turn=len(view.discards()) + 1,
        played=str(action),
        best=advice.choices[0].action,
        loss=loss,
        grade="mistake" if loss >= MISTAKE else "slip" if loss >= SLIP else "fine" if loss else "best",
        reason=advice.reason,
        hand=format_tiles(hand),
        drawn=tile_name(drawn) if has_drawn else None,
        offered=tile_name(table.tile) if is_offer else None,
        dora=list(map(tile_name, view.dora)),
        seats=[_seen(view, seat) for seat in range(view.rules.players)],
        choices=advice.choices,
        threats=advice.threats,
    )


def _declines_riichi(decision: Decision) -> bool:
    played = next(choice for choice in decision.choices if choice.action == decision.played)
    return decision.choices[0].type == "riichi" and played.type == "discard" and played.shanten == 0


def _seen(view: View, seat: int) -> Seen:
    discards = view.discards(seat)
    return Seen(
        wind=tile_name(view.seat_wind(seat)),
        score=view.scores[seat],
        discards=[tile_name(one.tile) for one in discards],
        riichi=next((place for place, one in enumerate(discards) if one.sideways), None),
        melds=[format_tiles(meld.tiles) for meld in view.melds(seat)] + ["4z"] * view.norths(seat),
    )
