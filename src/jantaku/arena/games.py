"""Plays a match's games in one process."""

import pickle
import sys
from copy import deepcopy
from itertools import groupby
from time import perf_counter
from typing import Any

from jantaku.arena.match import Match, Played, SeatResult
from jantaku.bots import Evaluator, make_bot
from jantaku.bots.protocol import batch_size, is_evaluator
from jantaku.engines.entrant import Entrant
from jantaku.engines.fouls import Conduct
from jantaku.engines.names import is_built_in
from jantaku.game import Game
from jantaku.game.tally import tally
from jantaku.runner.lockstep import advance
from jantaku.runner.refereed import Hosted, Refereed


class GameRunner:
    """Holds one copy of each evaluator. Raises ValueError if one of the bots cannot be found here."""

    def __init__(self, match: Match, objects: dict[int, Any]) -> None:
        self.match, self._objects = match, objects
        self._entrants: dict[int, Entrant] = {}  # by place in the match's bots
        self._evaluators: dict[int, Evaluator] = {}
        self._hosted: set[int] = set()  # outside bots that follow one game at a time
        try:
            for bot, name in enumerate(match.bots):
                if bot in objects:
                    if is_evaluator(objects[bot]):
                        self._evaluators[bot] = objects[bot]
                elif (evaluator := self._entrant(match.bots.index(name)).evaluator) is not None:
                    self._evaluators[bot] = evaluator
                elif not is_built_in(name, match.folder):
                    self._hosted.add(bot)
        except BaseException:
            self.close()
            raise
        # Games are played at once in fixed blocks, so that an evaluator meets the same batches at any number of jobs.
        self.block = 1 if self._hosted else max(map(batch_size, self._evaluators.values()), default=1)

    @classmethod
    def in_worker(cls, match: Match, objects: bytes) -> "GameRunner":
        if match.folder not in sys.path:
            sys.path.append(match.folder)
        try:
            return cls(match, pickle.loads(objects))
        except (ImportError, AttributeError) as error:
            raise ValueError(f"a worker cannot load one of the bots ({error}): give jobs=1") from None

    def code_hashes(self) -> dict[str, str]:
        """Of the named bots."""
        return {entrant.name: entrant.code_hash() for entrant in self._entrants.values()}

    def run(self, numbers: list[int]) -> list[Played]:
        blocks = groupby(numbers, lambda number: number // self.block)
        return [played for _, block in blocks for played in self._play(list(block))]

    def close(self) -> None:
        for entrant in self._entrants.values():
            entrant.close()

    def _entrant(self, bot: int) -> Entrant:
        if bot not in self._entrants:
            match = self.match
            self._entrants[bot] = Entrant(match.bots[bot], match.move_time, match.folder, match.load_time)
        return self._entrants[bot]

    def _play(self, numbers: list[int]) -> list[Played]:
        began, match = perf_counter(), self.match
        for bot, entrant in self._entrants.items():
            if entrant.evaluator is not None:
                entrant.seed(match.seed_for("evaluator", numbers[0], bot))
        games = [Game(match.rules, seed=match.seed_for("walls", match.walls(number))) for number in numbers]
        tables = [[self._player(bot, n, seat) for seat, bot in enumerate(match.seating(n))] for n in numbers]
        advance([(game, list(players)) for game, players in zip(games, tables, strict=True)])
        played = list(map(self._finish, numbers, games, tables))
        for each in played:
            each.seconds = (perf_counter() - began) / len(played)
        return played

    def _player(self, bot: int, number: int, seat: int) -> Refereed:
        name, seed = self.match.bots[bot], self.match.seed_for("bot", number, seat)
        if bot in self._evaluators:
            return Refereed(Conduct(name, seat), None, self._evaluators[bot])
        if bot in self._hosted:
            self._entrant(bot).sit(self.match.rules, seat, seed)
            return Hosted(self._entrant(bot))
        own = deepcopy(self._objects[bot]) if bot in self._objects else make_bot(name, seed=seed)
        return Refereed(Conduct(name, seat), own, None)

    def _finish(self, number: int, game: Game, players: list[Refereed]) -> Played:
        for player in players:
            player.leave(game)
        conducts = [player.conduct for player in players]
        places = [standing.place for standing in game.standings()]
        seats = [
            SeatResult(place, places.count(place), result, counts, len(each.fouls), each.decisions, each.seconds)
            for place, result, counts, each in zip(
                places, game.results(), tally(game.events, len(players)), conducts, strict=True
            )
        ]
        fouls = [str(foul) for each in conducts for foul in each.fouls]
        log_format = self.match.log_format
        record = _record(game, [each.name for each in conducts], log_format) if log_format else ""
        return Played(number, seats, fouls, record, 0.0)


def _record(game: Game, names: list[str], log_format: str) -> str:
    # Workers start sooner without the readers of records.
    from jantaku.records import Record, write_record

    return write_record(Record.from_game(game, names), log_format).decode()
