"""What every drill makes, and the deals that questions are taken from."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal

from jantaku.bots import make_bot
from jantaku.game import Game, Position, View
from jantaku.review.words import Phrase, phrase
from jantaku.rules import Rules
from jantaku.tiles import tile_name
from jantaku.tiles.kinds import EAST


@dataclass(frozen=True, slots=True)
class Option:
    id: str
    label: Phrase | None = None  # without one, the id is a tile
    group: int = 0


@dataclass(frozen=True, slots=True)
class Question:
    view: View
    ask: Phrase
    # A discard is any one of `right`. With "all" the answer is exactly those; with "each", one from each group.
    form: Literal["discard", "all", "each"]
    options: list[Option]
    right: list[str]
    why: dict[str, Phrase]  # lines of explanation; one that has an option's id for its key speaks of that option

    def is_right(self, answer: Collection[str]) -> bool:
        if self.form == "discard":
            return len(answer) == 1 and set(answer) <= set(self.right)
        return set(answer) == set(self.right)


def wind_name(wind: int) -> Phrase:
    return phrase(f"wind.{tile_name(wind)}")


def decisions(rules: Rules, random: Random) -> Iterator[tuple[Game, int]]:
    """The game and the seat before each move of one deal between steady bots."""
    start = Position(EAST + random.randrange(rules.rounds), random.randrange(rules.players))
    game, bot = Game(rules, seed=random.getrandbits(64), start=start), make_bot("steady")
    while len(game.walls) == 1 and not game.is_over:
        seat = game.waiting[0]
        yield game, seat
        game.act(seat, bot.act(game.view(seat), game.legal_actions(seat)))
