"""Plays two moves out to the end of the deal, both from the same guesses at the hidden tiles (paired rollouts)."""

from collections.abc import Collection, Hashable
from math import inf, sqrt

from msgspec import Struct

from jantaku.bots import Evaluator, make_evaluator
from jantaku.bots.assessment import assess, expected_results
from jantaku.bots.protocol import checked_values, counts_points
from jantaku.game import Action, Game, View
from jantaku.game.events import DealEnded
from jantaku.game.internal import deal_of, player_of, reshuffled_with
from jantaku.game.seat_draws import SeatDraws, coming_draws
from jantaku.review.judge import Judge
from jantaku.review.resampling import HandSampler

_SLOW_POLICY = "steady"  # for a judge that offers no `fast_policy`
_CLOSE = 150  # points: a playout makes its twin's choice, if that is no worse than this
_STOCK_PER_PAIR, _MOST_STOCK = 3, 200  # ready hands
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


def play_out(game: Game, seat: int, first: Action, second: Action, judge: Judge, seeds: Collection[int]) -> Tally:
    """A pair for each seed. The judge values the scores that each leaves. Only what the seat sees of `game` is used."""
    judge, view = judge.in_points, game.view(seat)
    (assessment,) = assess(judge.evaluator, [(view, game.legal_actions(seat))])
    sampler = HandSampler(view, assessment.opponents or (), min(_STOCK_PER_PAIR * len(seeds), _MOST_STOCK))
    pairs = [_pair(reshuffled_with(game, seat, seed, sampler), seat, first, second) for seed in seeds]
    # The one that is asked first leads, so they take turns at it.
    playouts = [one for nth, pair in enumerate(pairs) for one in (pair[::-1] if nth % 2 else pair)]
    fast_policy = getattr(judge.evaluator, "fast_policy", None)
    _finish_deals(playouts, fast_policy or make_evaluator(_SLOW_POLICY))

    tally = Tally()
    for pair in pairs:
        (result, won, dealt_in), (other, other_won, other_dealt_in) = (_outcome(one.game, seat, judge) for one in pair)
        tally += Tally(1, result - other, (result - other) ** 2, (won, other_won), (dealt_in, other_dealt_in))
    return tally


class _Playout:
    """One of a pair. Both draw alike and settle close choices alike, so that luck parts them as little as it can."""

    def __init__(self, game: Game, choices: dict[Hashable, int]) -> None:
        self.game, self._choices, self._deal = game, choices, deal_of(game)
        self._draws = SeatDraws(self._deal, coming_draws(self._deal))

    @property
    def is_over(self) -> bool:
        return self._deal.is_over

    def act(self, seat: int, action: Action) -> None:
        self._draws.stack()
        self.game.act(seat, action)

    def choose(self, view: View, legal: list[Action], values: list[float], close: float) -> None:
        player, most = player_of(view), max(values)
        situation = player.seat, bytes(player.hand.counts), len(player.discards), view.offer, len(legal)
        slot = self._choices.setdefault(situation, values.index(most))
        self.act(player.seat, legal[slot if values[slot] >= most - close else values.index(most)])


def _pair(guess: Game, seat: int, *actions: Action) -> list[_Playout]:
    choices: dict[Hashable, int] = {}
    pair = [_Playout(guess.copy(), choices), _Playout(guess, choices)]
    for playout, action in zip(pair, actions, strict=True):
        playout.act(seat, action)
    return pair


def _finish_deals(playouts: list[_Playout], policy: Evaluator) -> None:
    """In lockstep, so that the policy is asked about all of them at once."""
    close = _CLOSE if counts_points(policy) else 0
    while playouts := [playout for playout in playouts if not playout.is_over]:
        asked, positions = [], []
        for playout in playouts:
            seat = playout.game.waiting[0]
            legal = playout.game.legal_actions(seat)
            if len(legal) == 1:
                playout.act(seat, legal[0])
            else:
                asked.append(playout)
                positions.append((playout.game.view(seat), legal))
        rows = checked_values(policy, positions) if positions else []
        for playout, position, values in zip(asked, positions, rows, strict=True):
            playout.choose(*position, values, close)


def _outcome(game: Game, seat: int, judge: Judge) -> tuple[float, int, int]:
    """The seat's expected result once the deal is over, whether it won, and whether it dealt in."""
    wins = next(event for event in reversed(game.events) if isinstance(event, DealEnded)).wins
    if game.is_over:
        standing, objective = game.standings()[seat], judge.scale.objective
        result = objective[standing.place - 1] if objective else standing.result
    else:
        result = (expected_results(judge.evaluator, game.rules, game.position) or game.scores)[seat]
    return result, any(win.seat == seat for win in wins), any(win.source == seat != win.seat for win in wins)
