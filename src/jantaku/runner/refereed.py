"""Players whose failures and illegal moves are fouls."""

from time import perf_counter

from jantaku.bots.protocol import Bot, Evaluator
from jantaku.engines.entrant import Entrant
from jantaku.engines.failures import describe
from jantaku.engines.fouls import Conduct, carry_out, is_legal
from jantaku.game import Action, Game
from jantaku.runner.lockstep import Player


class Refereed(Player):
    def __init__(self, conduct: Conduct, bot: Bot | None, evaluator: Evaluator | None) -> None:
        super().__init__(bot, evaluator)
        self.conduct = conduct

    def move(self, game: Game, seat: int) -> bool:
        legal = game.legal_actions(seat)
        if self.conduct.is_suspended:
            game.act(seat, game.view(seat).default_action(legal))
        elif self.bot is not None:
            began = perf_counter()
            try:
                answer: object = self.bot.act(game.view(seat), legal)
            except Exception as error:
                answer = error
            self.take(game, seat, answer, perf_counter() - began)
        elif len(legal) == 1:
            self.take(game, seat, legal[0], 0.0)
        else:
            return False
        return True

    def take(self, game: Game, seat: int, answer: object, seconds: float) -> None:
        conduct, legal = self.conduct, game.legal_actions(seat)
        if isinstance(answer, Exception):
            carry_out(game, seat, conduct.foul(describe(answer), game.view(seat), legal))
            return
        conduct.decisions += 1
        conduct.seconds += seconds
        if isinstance(answer, Action) and is_legal(answer, legal):
            carry_out(game, seat, answer)
        else:
            carry_out(game, seat, conduct.illegal(answer, game.view(seat), legal))

    def leave(self, game: Game) -> None:
        """The game is over."""


class Hosted(Refereed):
    """An outside bot that follows one game at a time. It has taken its seat."""

    def __init__(self, entrant: Entrant) -> None:
        super().__init__(entrant.conduct, None, None)
        self._entrant = entrant

    def move(self, game: Game, seat: int) -> bool:
        carry_out(game, seat, self._entrant.choose(game.events, game.legal_actions(seat)))
        return True

    def leave(self, game: Game) -> None:
        self._entrant.leave(game.events)
