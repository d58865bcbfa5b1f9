"""A short game that is quick to review, in which seat 0 makes plain mistakes."""

from functools import cache

from jantaku import Game, Rules
from jantaku.bots import make_bot
from jantaku.records import Record

NAMES = ["Aki <b>", "Bo", "Cy", "Di"]


@cache
def short_game(seed=3):
    game = Game(Rules.preset("tenhou", single_deal=True, extension_rounds=0), seed=seed)
    bots = [make_bot("random", seed=seed), *(make_bot("novice") for _ in range(3))]
    while not game.is_over:
        seat = game.waiting[0]
        game.act(seat, bots[seat].act(game.view(seat), game.legal_actions(seat)))
    return game


def short_record(seed=3, names=NAMES):
    return Record.from_game(short_game(seed), names)
