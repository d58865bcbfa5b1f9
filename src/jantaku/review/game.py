"""One seat's decisions through a record, each beside the best that the seat could have known to make."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from msgspec import Struct, structs

from jantaku import records
from jantaku.bots.assessment import expected_results
from jantaku.game import Action, Position, View
from jantaku.game.events import GameEnded, is_move
from jantaku.records import Failure, Record, verification
from jantaku.review.advice import Advice, advice_from
from jantaku.review.choices import KANS
from jantaku.review.judge import Judge, make_judge
from jantaku.review.scale import Grade, Scale, is_flagged
from jantaku.tiles import HIDDEN, format_tiles, tile_name

BIGGEST = 8  # mistakes that are listed


class Seen(Struct):
    """What everyone could see of one player."""

    wind: str
    score: int
    discards: list[str]
    riichi: int | None  # the index in `discards` of the sideways tile
    melds: list[str]


class Decision(Advice):
    deal: int  # from 1
    step: int  # from 1: the draws, discards and calls of the deal so far
    turn: int  # one more than the seat's discards
    played: str
    best: str
    loss: float  # on the judge's scale
    grade: Grade
    hand: str  # without the drawn tile
    drawn: str | None
    offered: str | None
    dora: list[str]
    seats: list[Seen]
    is_repeat: bool = False  # of a choice that was flagged earlier in the deal: it is `fine`, and loses nothing


class DealReview(Struct):
    position: Position
    expected: float | None  # the final result or the objective, before the tiles were dealt
    decisions: list[Decision]


class Review(Struct):
    seat: int
    deals: list[DealReview]
    result: int | None  # None where the record stops before the end
    place: int | None
    judge: str
    scale: Scale  # of losses
    points: Scale  # of expected results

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
            "review.slips": str(grades.count("slip")),
            "review.mean": self.scale.format(self.mean_loss),
        }

    @property
    def flagged(self) -> list[Decision]:
        return [one for one in self.decisions if is_flagged(one.grade)]

    @property
    def biggest(self) -> list[Decision]:
        return sorted(self.flagged, key=lambda one: (one.grade != "mistake", -one.loss))[:BIGGEST]


def review(record: Record, seat: int, judge: Judge | None = None) -> Review:
    """A deal with a move that the referee refuses is reviewed as far as that move."""
    record, judge = records.refereed(record), judge or make_judge()
    deals = [review_deal(record, number, seat, judge) for number in range(len(record.deals))]
    return whole_review(record, seat, judge, deals)


def whole_review(record: Record, seat: int, judge: Judge, deals: list[DealReview]) -> Review:
    last = record.events[-1] if record.final else None
    standing = last.standings[seat] if isinstance(last, GameEnded) else None
    result, place = (standing.result, standing.place) if standing else (None, None)
    return Review(seat, deals, result, place, judge.name, judge.scale, judge.in_points.scale)


def review_deal(
    record: Record, number: int, seat: int, judge: Judge | None = None, since: int = 0, is_brief: bool = False
) -> DealReview:
    """`number` counts from 0. A move with no alternative is no decision, and nor is one before the step `since`.

    If `is_brief`, a decision has no `seats`, and only the choices that its reason speaks of.
    """
    rules, position, judge = record.rules, record.deals[number].start.position, judge or make_judge()
    if not 0 <= seat < rules.players:
        raise ValueError(f"there is no seat {seat}: seats are 0 to {rules.players - 1}")
    positions, actions = [], []
    for move in moves_of(record, number, seat):
        view = move.game.view(seat)
        if len(move.legal) > 1 and step_of(view) >= since and judge.has_verdict(view):
            positions.append((View(view.rules, seat, view.events), move.legal))  # a copy, since the game goes on
            actions.append(replace(move.action, held=False))
    opinions = judge.opinions(positions) if positions else []
    decisions = [
        decision_of(view, action, number, advice_from(view, action, judge, opinion, is_brief), is_brief)
        for (view, _), action, opinion in zip(positions, actions, opinions, strict=True)
    ]
    _count_repeats_once(decisions)
    expected = None
    with suppress(ValueError):  # the rules have no such deal
        expected = expected_results(judge.in_points.evaluator, rules, position)
    return DealReview(position, expected[seat] if expected else None, decisions)


def moves_of(record: Record, number: int, seat: int) -> Iterator[verification.Decision]:
    """The seat's moves in one deal, as far as the referee agrees with it."""
    with suppress(Failure):
        for move in records.decisions(replace(record, deals=[record.deals[number]], final=None)):
            if move.seat == seat:
                yield move


def step_of(view: View) -> int:
    return sum(map(is_move, view.events))


def decision_of(view: View, action: Action, number: int, advice: Advice, is_brief: bool = False) -> Decision:
    played, hand, drawn = advice.choice(str(action)), view.hand(), view.drawn()
    if has_drawn := drawn != HIDDEN and view.offer == HIDDEN:
        hand.remove(drawn)
    return Decision(
        **structs.asdict(advice),
        deal=number + 1,
        step=step_of(view),
        turn=len(view.discards()) + 1,
        played=played.action,
        best=advice.choices[0].action,
        loss=played.loss,
        grade=played.grade,
        hand=format_tiles(hand),
        drawn=tile_name(drawn) if has_drawn else None,
        offered=None if view.offer == HIDDEN else tile_name(view.offer),
        dora=list(map(tile_name, view.dora)),
        seats=[_seen(view, seat) for seat in range(0 if is_brief else view.rules.players)],
    )


def _count_repeats_once(decisions: list[Decision]) -> None:
    """A flagged choice stands for its later repeats, unless one of them costs over twice as much."""
    standing: dict[tuple[str, str], float] = {}
    for one in decisions:
        if one.loss and (advice := _lasting_advice(one)):
            if one.loss <= 2 * standing.get(advice, 0):
                one.is_repeat, one.loss, one.grade = True, 0, "fine"
            elif is_flagged(one.grade):
                standing[advice] = one.loss


def _lasting_advice(decision: Decision) -> tuple[str, str] | None:
    """What the player goes on declining. Each dangerous tile, call and win is a new choice."""
    category, best = decision.category, decision.choices[0]
    if category == "should-riichi":
        return category, ""
    if best.type in KANS or category in ("efficiency", "value", "should-push"):
        return "kan" if best.type in KANS else "keep", best.action
    return None


def _seen(view: View, seat: int) -> Seen:
    discards = view.discards(seat)
    return Seen(
        wind=tile_name(view.seat_wind(seat)),
        score=view.scores[seat],
        discards=[tile_name(one.tile) for one in discards],
        riichi=next((place for place, one in enumerate(discards) if one.sideways), None),
        melds=[format_tiles(meld.tiles) for meld in view.melds(seat)] + ["4z"] * view.norths(seat),
    )
