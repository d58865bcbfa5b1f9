"""A judge's opinion of one position, in the figures that a player would ask for. An unknown figure is None."""

from math import prod
from typing import Literal

from msgspec import Struct

from jantaku.analysis import MoveFacts, Sign, facts_after, safety_signs
from jantaku.bots.assessment import ActionEstimate, Assessment
from jantaku.game import Action, View
from jantaku.game.actions import ActionType
from jantaku.game.internal import player_of, table_of
from jantaku.review.scale import Grade, Rating
from jantaku.tiles import HIDDEN, kind_of, tile_name

CALLS = ("chi", "pon")
KANS = ("daiminkan", "ankan", "kakan")
WINS = ("ron", "tsumo")
FAINT_WIN = 0.05  # with a smaller chance to win, a hand is as good as folded
_BIG_WIN = 8000  # a hand worth more is still played for at a smaller chance


class Threat(Struct):
    seat: int
    wind: str
    stance: Literal["quiet", "open", "riichi"]
    ready: float  # the chance that this opponent could win on a discard
    points: int  # likely, by ron


class Danger(Struct):
    seat: int
    chance: float  # of dealing in to this opponent
    why: Sign


class Choice(Struct):
    action: str  # as `Action.parse` reads it
    type: ActionType
    tiles: list[str]  # that tell it from others of its type
    discard: str | None  # the tile that it gives up, at once or after the call
    loss: float  # beside the best choice, on the judge's scale
    share: float  # of the judge's preference
    grade: Grade
    is_close: bool  # the judge cannot tell it from the best
    expected: float  # the final result, or the objective
    shanten: int  # that it leaves; -1 for a win
    useful: dict[str, int]  # the unseen copies of each kind that would advance the hand
    flaw: Literal["no-yaku", "furiten"] | None  # why a ready hand cannot win by ron
    win: float | None  # the chance to win this deal, if the hand is played out
    points: int | None  # likely, for that win; None for a hand with no yaku, or one that is as good as folded
    risk: float | None  # the chance that the discard deals in, to anyone
    dangers: list[Danger]  # by opponent, in turn order; none without a discard

    @property
    def outs(self) -> int:
        return sum(self.useful.values())


class Figures:
    """Joins a judge's estimates to the facts of the position."""

    def __init__(self, view: View, assessment: Assessment) -> None:
        self._view = view
        self._opponents = assessment.opponents or []
        self._signs = [safety_signs(view, one.seat) for one in self._opponents]
        self.threats = [
            Threat(
                one.seat,
                tile_name(view.seat_wind(one.seat)),
                "riichi" if view.in_riichi(one.seat) else "quiet" if view.is_closed(one.seat) else "open",
                round(one.ready, 6),
                _hundreds(one.points),
            )
            for one in self._opponents
        ]

    def choice(self, estimate: ActionEstimate, rating: Rating) -> tuple[Choice, MoveFacts]:
        action = estimate.action
        facts = facts_after(self._view, action, HIDDEN if estimate.discard is None else estimate.discard)
        dangers = [] if facts.discard == HIDDEN else self._dangers(kind_of(facts.discard))
        win = 1.0 if action.type in WINS else estimate.win_chance
        risk = 1 - prod(1 - one.chance for one in dangers) if self._opponents else estimate.deal_in_chance
        choice = Choice(
            action=str(action),
            type=action.type,
            tiles=list(map(tile_name, shown_tiles(action))),
            discard=None if facts.discard == HIDDEN else tile_name(facts.discard),
            loss=rating.loss,
            share=round(rating.share, 6),
            grade=rating.grade,
            is_close=rating.is_close,
            expected=round(estimate.value, 4),
            shanten=facts.shanten,
            useful={tile_name(kind): left for kind, left in facts.useful.items()},
            flaw="no-yaku" if facts.lacks_yaku else "furiten" if facts.is_furiten else None,
            win=None if win is None else round(win, 6),
            points=self._points(estimate, facts),
            risk=None if risk is None else round(risk, 6),
            dangers=dangers,
        )
        return choice, facts

    def _dangers(self, kind: int) -> list[Danger]:
        return [
            Danger(one.seat, round(one.ready * one.waits[kind], 6) * (signs[kind] != "discarded"), signs[kind])
            for one, signs in zip(self._opponents, self._signs, strict=True)
        ]

    def _points(self, estimate: ActionEstimate, facts: MoveFacts) -> int | None:
        if estimate.action.type in WINS:
            table = table_of(self._view)
            score = table.score_current_win(player_of(self._view), [], table.minimum_han)
            return score.points if score else None
        if facts.lacks_yaku:
            return None
        if (points := estimate.win_points) is not None:
            chance = estimate.win_chance
            is_faint = chance is not None and chance * max(points / _BIG_WIN, 1) < FAINT_WIN
            return None if is_faint and facts.shanten else _hundreds(points)
        wins = [wait.ron or wait.tsumo for wait in facts.waits if wait.tsumo for _ in range(wait.left)]
        return _hundreds(sum(wins) / len(wins)) if wins else None


def shown_tiles(action: Action) -> tuple[int, ...]:
    return action.tiles if action.type in CALLS else (action.tile,) * (action.tile != HIDDEN)


def _hundreds(points: float) -> int:
    return 100 * round(points / 100)
