"""One game as a learner meets it: a seat to act, numbered actions and rewards."""

from operator import index
from random import Random
from typing import Literal, SupportsIndex, get_args

from jantaku.encoding.planes import Observer
from jantaku.game import Action, Game
from jantaku.game.events import DealStarted
from jantaku.game.internal import deal_of
from jantaku.rules import Rules, given_rules

Reward = Literal["result", "deal"]
_UNIT = 1000  # points to a reward of 1


def checked_setup(rules: Rules | str, reward: Reward) -> Rules:
    if reward not in get_args(Reward):
        raise ValueError(f"the reward is 'result' or 'deal', not {reward!r:.60}")
    return given_rules(rules)


class Episode:
    def __init__(self, rules: Rules, seed: SupportsIndex | None, reward: Reward) -> None:
        self.game = Game(rules, seed=seed)
        self.observer = Observer(self.game)
        self._reward = reward
        self._scores = self.game.scores  # as of the last rewards

    def act(self, seat: int, action: Action) -> list[float] | None:
        """Returns the rewards by seat if that ended a deal."""
        deal = deal_of(self.game)
        self.game.act(seat, action)
        return self.rewards() if deal.is_over else None

    def rewards(self) -> list[float]:
        """By seat, for the deals that have ended since the last call."""
        game = self.game
        if self._reward == "result":
            return [result / _UNIT for result in game.results()] if game.is_over else [0.0] * game.rules.players
        before, self._scores = self._scores, game.scores
        if not game.is_over:
            # Opponents may have declared riichi in the next deal already.
            start = next(event for event in reversed(game.events) if isinstance(event, DealStarted))
            self._scores = list(start.position.scores)
        return [(now - then) / _UNIT for now, then in zip(self._scores, before, strict=True)]

    def following(self) -> "Episode":
        """A new game, whose seed comes from this one's."""
        return Episode(self.game.rules, branch_seed(self.game.seed, "next"), self._reward)


def branch_seed(seed: SupportsIndex, branch: object) -> int:
    """Far from the seed, so that runs with neighbouring seeds share no game."""
    return Random(f"{index(seed):x} {branch}").getrandbits(256)
