"""Plays two moves out to the end of the deal, both from the same guesses at the hidden tiles (paired rollouts)."""

from collections.abc import Iterable
from math import inf, sqrt

from msgspec import Struct

from jantaku.bots import Evaluator, make_evaluator
from jantaku.bots.assessment import assess, expected_results
from jantaku.bots.protocol import best_actions
from jantaku.game import Action, Game
from jantaku.game.events import DealEnded
from jantaku.game.internal import reshuffled_with
from jantaku.review.judge import Judge
from jantaku.review.resampling import HandSampler

_SLOW_POLICY = "steady"  # for a judge that offers no `fast_policy`
_Z = 1.96


class Tally(Struct, frozen=True):
    """Sums over pairs of playouts. A difference is the first move's result less the second's."""

    pairs: int = 0
    differences: float = 0.0
    squares: float = 0.0
    wins: tuple[int, int] = (0, 0)
    deal_ins: tuple[int, int] = (0, 0)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.pairs + other.pairs,
            self.differences + other.differences,
            self.squares + other.squares,
            (self.wins[0] + other.wins[0], self.wins[1] + other.wins[1]),
            (self.deal_ins[0] + other.deal_ins[0], self.deal_ins[1] + other.deal_ins[1]),
        )

    @property
    def gap(self) -> float:
        return self.differences / self.pairs

    @property
    def margin(self) -> float:
        """Half of the gap's 95% interval."""
        if self.pairs < 2:
            return inf
        return _Z * sqrt(max(self.squares - self.differences * self.gap, 0) / (self.pairs - 1) / self.pairs)


def play_out(game: Game, seat: int, first: Action, second: Action, judge: Judge, seeds: Iterable[int]) -> Tally:
    """A pair for each seed. The judge values the scores that each leaves. Only what the seat sees of `game` is used."""
    judge, view = judge.in_points, game.view(seat)
    (assessment,) = assess(judge.evaluator, [(view, game.legal_actions(seat))])
    sampler = HandSampler(view, {one.seat: one.ready for one in assessment.opponents or ()})
    games = []
    for seed in seeds:
        guess = reshuffled_with(game, seat, seed, sampler)
        for twin, action in ((guess.copy(), first), (guess, second)):
            twin.act(seat, action)
            games.append(twin)
    _finish_deals(games, getattr(judge.evaluator, "fast_policy", None) or make_evaluator(_SLOW_POLICY))

    tally = Tally()
    for pair in zip(games[::2], games[1::2], strict=True):
        (result, won, dealt_in), (other, other_won, other_dealt_in) = (_outcome(one, seat, judge) for one in pair)
        tally += Tally(1, result - other, (result - other) ** 2, (won, other_won), (dealt_in, other_dealt_in))
    return tally


def _finish_deals(games: list[Game], policy: Evaluator) -> None:
    """In lockstep, so that the policy is asked about all of them at once."""
    while games := [game for game in games if not game.is_over and len(game.walls) == 1]:
        asked = []
        for game in games:
            seat = game.waiting[0]
            legal = game.legal_actions(seat)
            if len(legal) == 1:
                game.act(seat, legal[0])
            else:
                asked.append((game, seat, legal))
        actions = best_actions(policy, [(game.view(seat), legal) for game, seat, legal in asked]) if asked else []
        for (game, seat, _), action in zip(asked, actions, strict=True):
            game.act(seat, action)


def _outcome(game: Game, seat: int, judge: Judge) -> tuple[float, int, int]:
    """The seat's expected result once the deal is over, whether it won, and whether it dealt in."""
    wins = next(event for event in reversed(game.events) if isinstance(event, DealEnded)).wins
    if game.is_over:
        standing, objective = game.standings()[seat], judge.scale.objective
        result = objective[standing.place - 1] if objective else standing.result
    else:
        result = (expected_results(judge.evaluator, game.rules, game.position) or game.scores)[seat]
    return result, any(win.seat == seat for win in wins), any(win.source == seat != win.seat for win in wins)
