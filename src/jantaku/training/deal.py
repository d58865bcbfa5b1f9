"""One deal of training: it plays on by itself until a network must decide."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from jantaku.bots import Bot
from jantaku.bots.master.afterstates import ENDS_THE_DEAL
from jantaku.bots.master.observation import DealTracker, Decision
from jantaku.bots.master.stakes import expected_results
from jantaku.game import Game, Position
from jantaku.game.events import DealEnded
from jantaku.game.internal import deal_of
from jantaku.game.ledger import Ledger
from jantaku.rules import Rules
from jantaku.tiles.kinds import EAST

_DEAL_SPREAD = 5000  # of one player's points in one deal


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


class Deal:
    """`decision` is None once the deal is over. The seats of `bots` never have one."""

    def __init__(self, start: Start, seed: int, bots: Mapping[int, Bot] | None = None) -> None:
        self.start, self.bots = start, bots or {}
        self.game = Game(start.rules, seed=seed, start=start.position)
        self.tracker = DealTracker(deal_of(self.game).table, self.game.events)
        self.decision = self._play_on()

    def choose(self, slot: int) -> None:
        assert self.decision is not None
        self.game.act(self.decision.seat, self.decision.legal[slot])
        self.decision = self._play_on()

    def _play_on(self) -> Decision | None:
        game = self.game
        while len(game.walls) == 1 and not game.is_over:
            seat = game.waiting[0]
            legal = game.legal_actions(seat)
            ending = [action for action in legal if action.type in ENDS_THE_DEAL]
            if len(legal) == 1 or ending:
                game.act(seat, (ending or legal)[0])
            elif seat in self.bots:
                game.act(seat, self.bots[seat].act(game.view(seat), legal))
            else:
                return Decision(self.tracker, seat, legal)
        return None

    def rewards(self) -> list[float]:
        """By seat, in points: how the deal changed the final result that it can expect."""
        game, rules = self.game, self.start.rules
        after = game.results() if game.is_over else expected_results(Ledger(rules, game.position))
        return [now - then for now, then in zip(after, expected_results(Ledger(*self.start)), strict=True)]

    def ending(self) -> DealEnded:
        return next(event for event in reversed(self.game.events) if isinstance(event, DealEnded))

    def following(self) -> Start:
        """The next deal of this game, or the first of a new one."""
        return Start(self.start.rules, Position() if self.game.is_over else self.game.position)


D = TypeVar("D", bound=Deal)


def lockstep(deals: Sequence[D]) -> Iterator[tuple[list[D], list[Decision]]]:
    """The deals that wait, all with as many players, and their decisions. Answer each before taking the next batch."""
    for players in (3, 4):
        waiting = [deal for deal in deals if deal.start.rules.players == players]
        while waiting := [deal for deal in waiting if deal.decision]:
            yield waiting, [deal.decision for deal in waiting if deal.decision]
