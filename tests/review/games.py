"""Short games between bots, as records."""

from functools import cache
from random import Random

from jantaku import Game, Position, Rules
from jantaku.bots import make_bot
from jantaku.records import Record
from jantaku.tiles.kinds import EAST
from tests.support.play import play


@cache
def last_deals(preset="tenhou", seed=1, first="novice"):
    """The last two deals of an East-only game, or more if a dealer stays. `first` plays seat 0."""
    rules = Rules.preset(preset, rounds=1, extension_rounds=0)
    bots = [make_bot(name, seed=seed) for name in [first, "steady", "novice", "steady"]]
    return play(Game(rules, seed=seed, start=Position(EAST, rules.players - 2)), bots)


def record_of(*arguments, names=(), **options):
    return Record.from_game(last_deals(*arguments, **options), names)


def positions(preset, seed, count):
    """Decisions from play in which one seat is random, so that hands are open and odd as well as good."""
    game, random = Game(Rules.preset(preset), seed=seed), Random(seed)
    bots = [make_bot(name, seed=seed) for name in ("random", "steady", "novice", "steady")]
    while count and not game.is_over:
        seat = game.waiting[0]
        legal = game.legal_actions(seat)
        is_rare = any(action.type != "discard" for action in legal)
        if len(legal) > 1 and random.random() < (0.3 if is_rare else 0.08):
            count -= 1
            yield game, seat, legal
        game.act(seat, bots[seat].act(game.view(seat), legal))
