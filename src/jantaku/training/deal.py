"""One deal of training: it plays on by itself until a network must decide."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple, TypeVar

import numpy as np

from jantaku.bots import Bot
from jantaku.bots.master.afterstate import ENDS_THE_DEAL, MOVES
from jantaku.bots.master.endings import expected_results, stakes_at
from jantaku.bots.master.reading import Decision
from jantaku.bots.master.tracker import DealTracker
from jantaku.game import Action, Game, Position
from jantaku.game.events import DealEnded
from jantaku.game.internal import deal_of
from jantaku.rules import Rules
from jantaku.tiles.kinds import EAST
from jantaku.training.rare_hands import rare_wall

_DEAL_SPREAD = 5000  # of one player's points in one deal
_AT_ONCE = 160  # deals: enough to share out NumPy's calls, and few enough to stay in the processor's cache
ENDINGS = frozenset(name for name, move in MOVES.items() if move == ENDS_THE_DEAL)


class Start(NamedTuple):
    rules: Rules
    position: Position


def random_start(rules: Rules, random: np.random.Generator) -> Start:
    """Somewhere in a game, so that games which begin together are not all in the same deal."""
    played = int(random.integers(rules.rounds * rules.players))
    swings = random.normal(0, _DEAL_SPREAD * played**0.5, rules.players)
    scores = np.maximum((swings - swings.mean()).round(-2) + rules.start_points, 1000).astype(int)
    wind, dealer = divmod(played, rules.players)
    return Start(rules, Position(EAST + wind, dealer, scores=tuple(scores.tolist())))


def forced_action(legal: list[Action]) -> Action | None:
    """Every win is taken."""
    for action in legal:
        if action.type in ENDINGS:
            return action
    return legal[0] if len(legal) == 1 else None


class Deal:
    """`decision` means nothing once the deal is over, and is never one of the `bots`' seats'.

    `rare_seat` is dealt the start of a rare hand, and plays it out even with nine terminals.
    """

    decision: Decision
    is_over = False
    _results: list[float] | None = None

    def __init__(self, start: Start, seed: int, bots: Mapping[int, Bot] | None = None, rare_seat: int = -1) -> None:
        self.start, self._bots, self.rare_seat = start, bots or {}, rare_seat
        turn = (rare_seat - start.position.dealer) % start.rules.players
        walls = [rare_wall(start.rules, turn, np.random.default_rng(seed))] if rare_seat >= 0 else []
        self._game = Game(start.rules, seed=seed, walls=walls, start=start.position)
        self.wall = self._game.walls[0]
        self.referee = deal_of(self._game)  # acting through it saves the game from dealing again
        self.tracker = DealTracker(self.referee.table, self._game.events, 0, stakes_at(*start, ()))
        self._play_on()

    def choose(self, slot: int) -> None:
        _, seat, legal = self.decision
        self.referee.act(seat, legal[slot])
        self._play_on()

    def _play_on(self) -> None:
        referee = self.referee
        while not referee.is_over:
            seat = referee.waiting[0]
            legal = referee.choices[seat]
            action = forced_action(legal)
            if action and action.type == "nine-terminals" and seat == self.rare_seat:
                action = None
            if not action and seat not in self._bots:
                self.decision = self.tracker, seat, legal
                return
            referee.act(seat, action or self._bots[seat].act(self._game.view(seat), list(legal)))
        self.is_over = True

    def results(self) -> list[float]:
        """By seat, in points: the final result that it can expect after the deal."""
        self._results = self._results or expected_results(self.referee.ledger)
        return self._results

    def ending(self) -> DealEnded:
        ended = self.referee.log[-1]
        assert isinstance(ended, DealEnded)
        return ended

    def following(self) -> Start:
        """The next deal of this game, or the first of a new one."""
        ledger = self.referee.ledger
        return Start(self.start.rules, Position() if ledger.is_over else ledger.position)


D = TypeVar("D", bound=Deal)


def lockstep(deals: Iterable[D]) -> Iterator[tuple[list[D], list[D]]]:
    """Deals that wait for a choice, and those that have ended since the last batch. Answer each that waits."""
    coming, playing = iter(deals), list[D]()
    while playing := playing + list(islice(coming, _AT_ONCE - len(playing))):
        ended = [deal for deal in playing if deal.is_over]
        playing = [deal for deal in playing if not deal.is_over]
        yield playing, ended
