"""The bots that fill a `Batch`'s other seats."""

from collections.abc import Mapping
from copy import deepcopy
from operator import index
from typing import Any

from jantaku.bots import Bot, Evaluator, make_bot
from jantaku.bots.protocol import check_player, is_evaluator
from jantaku.bots.registry import make_player
from jantaku.env.episode import branch_seed
from jantaku.game import Game
from jantaku.runner.lockstep import Player


class Opponents:
    """An evaluator serves all its seats and games. Any other bot is made anew for each."""

    def __init__(self, by_seat: Mapping[int, str | Bot | Evaluator], players: int) -> None:
        if not isinstance(by_seat, Mapping):
            raise ValueError("give the opponents by seat, as in {1: 'steady', 2: 'steady', 3: 'steady'}")
        named = {bot: make_player(bot) for bot in by_seat.values() if isinstance(bot, str)}
        self._by_seat: dict[int, Any] = {}
        for seat, bot in by_seat.items():
            if seat not in range(players):
                raise ValueError(f"there is no seat {seat!r:.60}: seats are 0 to {players - 1}")
            made = named[bot] if isinstance(bot, str) else check_player(bot)
            self._by_seat[index(seat)] = Player(None, made) if is_evaluator(made) else bot
        if len(self._by_seat) == players:
            raise ValueError("the opponents fill every seat: leave at least one for the caller")

    def __bool__(self) -> bool:
        return bool(self._by_seat)

    def players(self, game: Game) -> list[Player | None]:
        return [self._player(game, seat) for seat in range(game.rules.players)]

    def _player(self, game: Game, seat: int) -> Player | None:
        bot = self._by_seat.get(seat)
        if bot is None or isinstance(bot, Player):
            return bot
        return Player(make_bot(bot, seed=branch_seed(game.seed, seat)) if isinstance(bot, str) else deepcopy(bot), None)
