"""A position in a record, as the start of a game against bots."""

import secrets
from dataclasses import replace

from jantaku.game import Game, Wall
from jantaku.game.actions import PASS
from jantaku.game.events import Drew
from jantaku.game.wall import layout
from jantaku.records import Record, decisions
from jantaku.records.model import RecordedDeal
from jantaku.review.game import moves_of, step_of
from jantaku.server.refusal import Refused
from jantaku.server.storage.games import Opening


def game_at(record: Record, number: int, step: int, seat: int) -> Game:
    """At the seat's first move from this step on, or else at its last of the deal."""
    game: Game | None = None
    for move in moves_of(record, number, seat):
        game = move.game.copy()
        if step_of(game.view(seat)) > step:
            break
    if game is None:
        raise Refused("no-move", "this seat makes no move in this deal")
    return game


def opening_at(record: Record, number: int, step: int, seat: int, is_afresh: bool) -> Opening:
    """If `is_afresh`, all that the seat has not seen is made up. Otherwise the hands are the record's."""
    game = game_at(record, number, step, seat)
    played = Record.from_game(game.reshuffled(seat) if is_afresh else game)
    (deal,) = played.deals
    wall = deal.wall if is_afresh or record.deals[number].wall else _with_the_rest_shuffled(game)
    moves = [(move.seat, str(move.action)) for move in decisions(played)]
    if PASS not in game.legal_actions(seat):
        # A record leaves out the passes of seats that a claim had beaten. Any that is not needed is dropped again.
        moves += [(other, str(PASS)) for other in range(game.rules.players) if other != seat]
    return Opening(seat, step_of(game.view(seat)), replace(played, deals=[RecordedDeal(deal.start, wall=wall)]), moves)


def _with_the_rest_shuffled(game: Game) -> Wall:
    """For a record that lacks its wall, the referee has only laid the unused tiles in order."""
    wall, places = game.walls[-1], layout(game.rules.players)
    draws = [event.replacement for event in game.events if isinstance(event, Drew)]
    taken = {place for hand in places.hands for place in hand}
    taken |= {*places.draws[: draws.count(False)], *places.replacements[: draws.count(True)]}
    taken |= {*places.indicators[: len(game.view(None).indicators)]}
    rest = [tile for place, tile in enumerate(wall.tiles) if place not in taken]
    secrets.SystemRandom().shuffle(rest)
    return Wall(tuple(tile if place in taken else rest.pop() for place, tile in enumerate(wall.tiles)), wall.dice)
