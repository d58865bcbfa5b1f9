"""The PettingZoo environment. Only this module needs the `rl` extra."""

from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from jantaku.encoding import layout
from jantaku.encoding.actions import ACTIONS, action_mask, numbered_action
from jantaku.env.episode import Episode, Reward, checked_setup
from jantaku.game import Game, IllegalAction
from jantaku.rules import Rules
from jantaku.tiles import format_tiles, tile_name
from jantaku.tiles.kinds import KINDS


def _box(planes: dict[str, int]) -> spaces.Box:
    high = np.array([[greatest] * KINDS for greatest in planes.values()], np.uint8)
    return spaces.Box(np.zeros_like(high), high, dtype=np.uint8)


class MahjongEnv(AECEnv):  # type: ignore[misc]
    """An episode is a whole game, and agent ``player_N`` has seat N. Make one with `jantaku.env.env`."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": f"jantaku_v{layout.VERSION}",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, rules: Rules | str, reward: Reward, illegal_reward: float | None, render_mode: str | None
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"the render mode is 'ansi', 'human' or None, not {render_mode!r:.60}")
        self.rules = checked_setup(rules, reward)
        self.render_mode = render_mode
        self._reward = reward
        self._illegal_reward = None if illegal_reward is None else float(illegal_reward)
        self._episode: Episode | None = None

        self.possible_agents = [f"player_{seat}" for seat in range(self.rules.players)]
        # So that a loop that lacks its reset gets as far as being told so.
        self.agents, self.agent_selection = self.possible_agents.copy(), self.possible_agents[0]
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(observation=_box(layout.VISIBLE), action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8))
            for agent in self.possible_agents
        }
        self.state_space = _box(layout.VISIBLE | layout.HIDDEN)

    @property
    def game(self) -> Game:
        """The game in play. Read or copy it, but act only through `step`."""
        return self._begun().game

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed gives the game that ``Game(rules, seed)`` does, and fixes those of later unseeded resets."""
        if seed is None and self._episode is not None:
            self._episode = self._episode.following()
        else:
            self._episode = Episode(self.rules, seed, self._reward)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self.agent_selection = self.possible_agents[self.game.waiting[0]]

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        episode, seat = self._begun(), self._seat(agent)
        acts = agent == self.agent_selection and not self.terminations.get(agent, True)
        mask = action_mask(episode.game.legal_actions(seat) if acts else [])
        return {"observation": episode.observer.observe(seat), "action_mask": mask.view(np.int8)}

    def state(self) -> NDArray[np.uint8]:
        """The selected agent's planes, and then the hidden ones."""
        observer, seat = self._begun().observer, self._seat(self.agent_selection)
        return np.concatenate([observer.observe(seat), observer.hidden(seat)])

    def step(self, action: SupportsIndex) -> None:
        episode, agent = self._begun(), self.agent_selection
        if not self.agents:
            raise IllegalAction("the game is over: call reset()")
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        game, seat = episode.game, self._seat(agent)
        try:
            chosen = numbered_action(action, game.legal_actions(seat))
        except IllegalAction as error:
            if self._illegal_reward is None:
                raise
            self.infos[agent] = {"illegal": str(error)}
            self._conclude([self._illegal_reward if other == agent else 0.0 for other in self.agents], is_over=True)
            return
        rewards = episode.act(seat, chosen) or [0.0] * len(self.agents)
        if game.is_over:
            for other, standing in zip(self.agents, game.standings(), strict=True):
                self.infos[other] = {"place": standing.place, "score": standing.score}
        self._conclude(rewards, game.is_over)

    def render(self) -> str | None:
        """The whole table as text, every hand included."""
        if self.render_mode is None:
            logger.warn("render() needs an environment made with a render_mode")
            return None
        game = self.game
        table = game.view(None)
        lines = [f"{game.position}, {table.tiles_left} tiles left, dora {format_tiles(table.dora)}"]
        for seat, agent in enumerate(self.possible_agents):
            view = game.view(seat)
            tiles = [format_tiles(view.hand()), *map(repr, view.melds()), *["north"] * view.norths()]
            lines.append(f"{agent} {view.scores[seat]:6} {' '.join(tiles)}{' riichi' * view.in_riichi()}")
            lines.append(" ".join(["  discards", *[tile_name(discard.tile) for discard in view.discards()]]))
        if self.render_mode == "ansi":
            return "\n".join(lines)
        print(*lines, sep="\n", end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _conclude(self, rewards: list[float], is_over: bool) -> None:
        self._cumulative_rewards[self.agent_selection] = 0.0
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self._accumulate_rewards()
        if is_over:
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.possible_agents[self.game.waiting[0]]
        if self.render_mode == "human":
            self.render()

    def _begun(self) -> Episode:
        if self._episode is None:
            raise RuntimeError("no game has begun: call reset() first")
        return self._episode

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise ValueError(f"there is no agent {agent!r:.60}: agents are {', '.join(self.possible_agents)}")
        return self.possible_agents.index(agent)
