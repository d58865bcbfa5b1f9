"""Many games at once, for a policy that likes its observations in one array."""

from collections.abc import Mapping, Sequence
from operator import index
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from jantaku.bots import Bot, Evaluator
from jantaku.encoding.actions import ACTIONS, numbered_action
from jantaku.encoding.planes import SHAPE
from jantaku.env.episode import Episode, Reward, branch_seed, checked_setup
from jantaku.env.opponents import Opponents
from jantaku.env.rows import Rows
from jantaku.game import Game, IllegalAction
from jantaku.rules import Rules
from jantaku.runner.lockstep import advance


class Step(NamedTuple):
    """The outcome of one `Batch.step`."""

    rewards: NDArray[np.float32]  # by game and seat
    deal_over: NDArray[np.bool_]
    game_over: NDArray[np.bool_]
    places: NDArray[np.int8]  # by game and seat, from 1; 0 unless the game is over


class Batch:
    """`size` games, each with one seat to act. A game that ends is replaced at once by a new one.

    `seats`, `observations` and `masks` have a row for each game, and every step overwrites them.
    `opponents` gives seats to built-in bots or to objects, which play within each step.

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
        opponents: Mapping[int, str | Bot | Evaluator] | None = None,
    ) -> None:
        size = index(size)
        if size < 1:
            raise ValueError(f"a batch needs at least one game, not {size}")
        self.rules = checked_setup(rules, reward)
        self._opponents = Opponents({} if opponents is None else opponents, self.rules.players)
        seeds = [None if seed is None else branch_seed(seed, row) for row in range(size)]
        self._episodes = [Episode(self.rules, each, reward) for each in seeds]
        self._tables = [(game, self._opponents.players(game)) for game in self.games]
        self._begin(list(range(size)))
        self._make_arrays()

    def __getstate__(self) -> dict[str, Any]:
        return {name: part for name, part in vars(self).items() if name not in ("_rows", "observations", "masks")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._make_arrays()

    @property
    def games(self) -> list[Game]:
        """The games in play. Read or copy them, but act only through `step`."""
        return [episode.game for episode in self._episodes]

    def hidden(self) -> NDArray[np.uint8]:
        """For each game, the planes of what its acting seat may not know."""
        return np.stack([each.observer.hidden(each.game.waiting[0]) for each in self._episodes])

    def step(self, actions: Sequence[SupportsIndex] | NDArray[Any]) -> Step:
        """Plays one action in each game. If any is illegal it raises `IllegalAction`, and no game moves."""
        numbers = np.asarray(actions)
        size = len(self._episodes)
        if numbers.shape != (size,):
            raise ValueError(f"a step takes one action for each of {size} games, not an array of shape {numbers.shape}")
        self._act(numbers.tolist(), numbers.dtype.kind in "iu")
        if self._opponents:
            advance(self._tables)

        by_seat = (size, self.rules.players)
        step = Step(
            np.zeros(by_seat, np.float32), np.zeros(size, bool), np.zeros(size, bool), np.zeros(by_seat, np.int8)
        )
        over = []
        for row in self._rows.ended():
            episode = self._episodes[row]
            step.rewards[row], step.deal_over[row] = episode.rewards(), True
            if episode.game.is_over:
                step.game_over[row] = True
                step.places[row] = [standing.place for standing in episode.game.standings()]
                over.append(row)
        self._begin(over)
        for row in over:
            self._rows.replace(row, self._episodes[row].game)
        self._fill()
        return step

    def _act(self, numbers: list[Any], are_integers: bool) -> None:
        if are_integers and self._rows.act(numbers, bool(self._opponents)):
            return
        for row, game in enumerate(self.games):
            try:
                numbered_action(numbers[row], game.legal_actions(game.waiting[0]))
            except IllegalAction as error:
                raise IllegalAction(f"game {row}: {error}") from None
        if not self._rows.act(list(map(index, numbers)), bool(self._opponents)):
            raise RuntimeError("this batch cannot go on, since a step was cut short: make a new one")

    def _begin(self, rows: list[int]) -> None:
        """Gives each of these rows a game that waits for the caller. One may end before the caller has a turn."""
        while rows:
            for row in rows:
                if self._episodes[row].game.is_over:
                    episode = self._episodes[row] = self._episodes[row].following()
                    self._tables[row] = episode.game, self._opponents.players(episode.game)
            advance([self._tables[row] for row in rows])
            rows = [row for row in rows if self._episodes[row].game.is_over]

    def _make_arrays(self) -> None:
        size, rows = len(self._episodes), Rows(self.games)
        self._rows = rows
        self.seats = np.zeros(size, np.intp)
        self.observations: NDArray[np.uint8] = np.ndarray((size, *SHAPE), np.uint8, rows.planes)
        self.masks: NDArray[np.bool_] = np.ndarray((size, len(ACTIONS)), np.bool_, rows.masks)
        self._fill()

    def _fill(self) -> None:
        self._rows.fill()
        self.seats[:] = np.frombuffer(self._rows.seats, np.uint8)
