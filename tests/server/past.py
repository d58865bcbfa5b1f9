"""Finished games, put in a database without a room to play them in."""

import secrets
from functools import cache

from jantaku import Game, Rules
from jantaku.bots import make_bot
from jantaku.records import Record
from jantaku.server.links import new_id
from jantaku.server.storage import games
from jantaku.server.storage.games import SavedGame, Seating
from jantaku.server.storage.people import hashed


@cache
def finished(preset="tenhou", seed=1):
    game, bot = Game(Rules.preset(preset, rounds=1), seed=seed), make_bot("novice")
    while not game.is_over:
        seat = game.waiting[0]
        game.act(seat, bot.act(game.view(seat), game.legal_actions(seat)))
    return game


def keep(store, token, game, own=0, name="Aki", is_taken_over=False):
    """As if the browser with this token had played it against bots. Returns its id."""
    player = hashed(token)
    seats = [Seating(seat, None, "novice") for seat in range(game.rules.players)]
    seats[own] = Seating(own, player, name)
    saved = SavedGame(new_id(), secrets.token_hex(32), seats, Record.from_game(game, [one.name for one in seats]), [])
    with store.writing() as connection:
        games.add(connection, saved, is_taken_over)
        games.advance(connection, saved)
    return saved.id
