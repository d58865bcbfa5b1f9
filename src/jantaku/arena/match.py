"""Who sits where on which walls, and the playing of a match's games. A game depends on its number alone."""

import hashlib
from time import perf_counter

import msgspec

from jantaku.engines.entrant import Entrant, carry_out
from jantaku.game import Game
from jantaku.game.tally import Tally, tally
from jantaku.rules import Rules


class Match(msgspec.Struct, frozen=True):
    """All that a worker needs to know."""

    bots: tuple[str, ...]  # by seat, in the first game
    rules: Rules
    seed: int
    move_time: float
    folder: str
    log_format: str | None

    def seating(self, number: int) -> list[int]:
        """For each seat, its bot's place in `bots`. Everyone moves one seat on after each game."""
        return [(seat - number) % len(self.bots) for seat in range(len(self.bots))]

    def walls(self, number: int) -> int:
        """Which set of walls a game has. It changes when the seating comes round, as ``A B A B`` does in two games."""
        bots = self.bots
        return number // next(turn for turn in range(1, len(bots) + 1) if bots[turn:] + bots[:turn] == bots)

    def seed_for(self, *what: object) -> int:
        """Seeds are hashed apart, so that a bot's own says nothing of the walls."""
        return int.from_bytes(hashlib.sha256(repr((self.seed, *what)).encode()).digest()[:6])


class Seat(msgspec.Struct, array_like=True):
    """How one seat fared in one game. Saved progress holds these, so a new field goes last and has a default."""

    place: int
    tied: int  # the seats that share this place, itself included
    result: int
    tally: Tally
    fouls: int
    decisions: int
    seconds: float


class Played(msgspec.Struct, array_like=True):
    number: int
    seats: list[Seat]
    fouls: list[str]
    record: str
    seconds: float


class GameRunner:
    """Plays games in this process. Raises ValueError if one of the bots cannot be found here."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self._entrants: list[Entrant] = []
        try:
            for name in match.bots:
                self._entrants.append(Entrant(name, match.move_time, match.folder))
        except BaseException:
            self.close()
            raise

    def play(self, number: int) -> Played:
        began = perf_counter()
        match, players = self.match, self.match.rules.players
        game = Game(match.rules, seed=match.seed_for("walls", match.walls(number)))
        seated = [self._entrants[bot] for bot in match.seating(number)]
        for seat, entrant in enumerate(seated):
            entrant.sit(match.rules, seat, match.seed_for("bot", number, seat))
        while not game.is_over:
            seat = game.waiting[0]
            carry_out(game, seat, seated[seat].choose(game.events, game.legal_actions(seat)))
        for entrant in seated:
            entrant.leave(game.events)

        places = [standing.place for standing in game.standings()]
        seats = [
            Seat(place, places.count(place), result, counts, len(bot.fouls), bot.decisions, bot.seconds)
            for place, result, counts, bot in zip(
                places, game.results(), tally(game.events, players), seated, strict=True
            )
        ]
        fouls = [str(foul) for entrant in seated for foul in entrant.fouls]
        record = _record(game, [entrant.name for entrant in seated], match.log_format) if match.log_format else ""
        return Played(number, seats, fouls, record, perf_counter() - began)

    def close(self) -> None:
        for entrant in self._entrants:
            entrant.close()


def _record(game: Game, names: list[str], log_format: str) -> str:
    from jantaku.records import Record, write_record

    return write_record(Record.from_game(game, names), log_format).decode()
