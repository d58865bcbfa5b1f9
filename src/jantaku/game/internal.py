"""The package's one way into the state behind a view or a game, for hot code. Not public, and read only."""

from jantaku.game.deal import Deal
from jantaku.game.game import Game
from jantaku.game.player import Player
from jantaku.game.table import Table
from jantaku.game.view import View


def table_of(view: View) -> Table:
    return view._table


def player_of(view: View, seat: int | None = None) -> Player:
    return view._player(seat)


def deal_of(game: Game) -> Deal:
    return game._deal
