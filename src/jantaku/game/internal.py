"""The package's one way into the state behind a view or a game, for hot code. Not public."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the game itself comes in by this door
    from jantaku.game.deal import Deal
    from jantaku.game.game import Game
    from jantaku.game.player import Player
    from jantaku.game.reshuffle import HandDealer
    from jantaku.game.table import Table
    from jantaku.game.view import View


def table_of(view: View) -> Table:
    return view._table


def player_of(view: View, seat: int | None = None) -> Player:
    return view._player(seat)


def reshuffled_with(game: Game, seat: int, seed: int, dealer: HandDealer) -> Game:
    """`Game.reshuffled`, with the opponents' hands from `dealer` wherever they fit."""
    return game._reshuffled(seat, seed, dealer)


def deal_of(game: Game) -> Deal:
    return game._deal


def end_deal(game: Game) -> None:
    """Call this after `deal_of(game).act` has ended the deal. It begins the next one, or ends the game."""
    game._end_deal()
