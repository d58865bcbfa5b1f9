"""Plays each game until it needs an evaluator, then asks each evaluator about all its games at once."""

from time import perf_counter

from jantaku.bots.protocol import Bot, Evaluator, EvaluatorError, best_actions
from jantaku.engines.failures import describe
from jantaku.game import Action, Game, View
from jantaku.game.internal import deal_of


class Player:
    """A bot or an evaluator in one seat of one game. What it raises, and an illegal move, are the caller's errors."""

    def __init__(self, bot: Bot | None, evaluator: Evaluator | None) -> None:
        self.bot = bot
        self.evaluator = evaluator

    def move(self, game: Game, seat: int) -> bool:
        """False if the evaluator must be asked first."""
        legal = game.legal_actions(seat)
        if self.bot is not None:
            game.act(seat, self.bot.act(game.view(seat), legal))
        elif len(legal) == 1:
            game.act(seat, legal[0])
        else:
            return False
        return True

    def take(self, game: Game, seat: int, answer: object, seconds: float) -> None:
        """Plays the evaluator's best action. If it failed, `answer` is the exception."""
        if isinstance(answer, Exception):
            raise answer
        assert isinstance(answer, Action)
        game.act(seat, answer)


class _Turn:
    def __init__(self, game: Game, players: list[Player | None], seat: int, player: Player) -> None:
        self.game = game
        self.players = players
        self.seat = seat
        self.player = player

    def position(self) -> tuple[View, list[Action]]:
        return self.game.view(self.seat), self.game.legal_actions(self.seat)


def advance(tables: list[tuple[Game, list[Player | None]]]) -> None:
    """Plays on until each game is over, or waits for a seat that has no player."""
    while tables:
        waiting: dict[int, list[_Turn]] = {}  # by evaluator
        for game, players in tables:
            turn = _play_on(game, players)
            if turn is not None:
                waiting.setdefault(id(turn.player.evaluator), []).append(turn)
        tables = []
        for turns in waiting.values():
            began = perf_counter()
            answers = _answers(turns)
            seconds = (perf_counter() - began) / len(turns)
            for turn, answer in zip(turns, answers, strict=True):
                turn.player.take(turn.game, turn.seat, answer, seconds)
                tables.append((turn.game, turn.players))


def _play_on(game: Game, players: list[Player | None]) -> _Turn | None:
    while waiting := deal_of(game).waiting:
        seat = waiting[0]
        player = players[seat]
        if player is None:
            break
        if not player.move(game, seat):
            return _Turn(game, players, seat, player)
    return None


def _answers(turns: list[_Turn]) -> list[object]:
    """After a failure each position is asked about alone, so that one game's failure does not spoil the others."""
    evaluator = turns[0].player.evaluator
    assert evaluator is not None
    try:
        return list(best_actions(evaluator, [turn.position() for turn in turns]))
    except Exception as error:
        if len(turns) == 1:
            return [error]
        reason = f"about {len(turns)} positions at once, it {describe(error)}"
    answers = [_answers([turn])[0] for turn in turns]
    if not any(isinstance(answer, Exception) for answer in answers):
        answers[0] = EvaluatorError(reason)
    return answers
