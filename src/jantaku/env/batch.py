"""Many games at once, for a policy that likes its observations in one array."""

from collections.abc import Sequence
from operator import index
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from jantaku.encoding import numbering
from jantaku.encoding.actions import ACTIONS, numbered_action
from jantaku.encoding.planes import SHAPE
from jantaku.env.episode import Episode, Reward, branch_seed, checked_setup
from jantaku.game import Game, IllegalAction
from jantaku.rules import Rules


class Step(NamedTuple):
    """What one action in each game brought about."""

    rewards: NDArray[np.float32]  # by game and seat
    deal_over: NDArray[np.bool_]
    game_over: NDArray[np.bool_]
    places: NDArray[np.int8]  # by game and seat, from 1; 0 unless the game is over


class Batch:
    """`size` games, each with one seat to act. A game that ends is replaced at once by a new one.

    `seats`, `observations` and `masks` have a row for each game, and every step overwrites them.

    >>> batch = Batch(8, "tenhou", seed=1)
    >>> batch.step(batch.masks.argmax(axis=1)).rewards.shape
    (8, 4)
    """

    def __init__(
        self,
        size: SupportsIndex,
        rules: Rules | str = "ema2008",
        *,
        seed: SupportsIndex | None = None,
        reward: Reward = "result",
    ) -> None:
        size = index(size)
        if size < 1:
            raise ValueError(f"a batch needs at least one game, not {size}")
        self.rules = checked_setup(rules, reward)
        self.seats = np.zeros(size, np.intp)
        self.observations = np.zeros((size, *SHAPE), np.uint8)
        self.masks = np.zeros((size, len(ACTIONS)), np.bool_)
        seeds = [None if seed is None else branch_seed(seed, row) for row in range(size)]
        self._episodes = [Episode(self.rules, each, reward) for each in seeds]
        self._fill()

    @property
    def games(self) -> list[Game]:
        """The games in play. Read or copy them, but act only through `step`."""
        return [episode.game for episode in self._episodes]

    def hidden(self) -> NDArray[np.uint8]:
        """For each game, the planes of what its acting seat may not know."""
        return np.stack([each.observer.hidden(seat) for each, seat in zip(self._episodes, self._seats, strict=True)])

    def step(self, actions: Sequence[SupportsIndex] | NDArray[Any]) -> Step:
        """Plays one action in each game. If any is illegal it raises `IllegalAction`, and no game moves."""
        numbers = np.asarray(actions)
        size = len(self._episodes)
        if numbers.shape != (size,):
            raise ValueError(f"a step takes one action for each of {size} games, not an array of shape {numbers.shape}")
        chosen = []
        for row, number in enumerate(numbers.tolist()):
            try:
                chosen.append(numbered_action(number, self._legal[row]))
            except IllegalAction as error:
                raise IllegalAction(f"game {row}: {error}") from None

        by_seat = (size, self.rules.players)
        step = Step(
            np.zeros(by_seat, np.float32), np.zeros(size, bool), np.zeros(size, bool), np.zeros(by_seat, np.int8)
        )
        for row, episode in enumerate(self._episodes):
            rewards = episode.act(self._seats[row], chosen[row])
            if rewards is not None:
                step.rewards[row], step.deal_over[row] = rewards, True
                if episode.game.is_over:
                    step.game_over[row] = True
                    step.places[row] = [standing.place for standing in episode.game.standings()]
                    self._episodes[row] = episode.following()
        self._fill()
        return step

    def _fill(self) -> None:
        games = self.games
        self._seats = [game.waiting[0] for game in games]
        self._legal = [game.legal_actions(seat) for game, seat in zip(games, self._seats, strict=True)]
        self.seats[:] = self._seats
        self.masks.data.cast("B")[:] = b"".join(map(numbering.mask_of, self._legal))
        for row, episode in enumerate(self._episodes):
            self.observations[row] = episode.observer.observe(self._seats[row])
