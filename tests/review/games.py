"""Short games between bots, as records."""

import json
from functools import cache
from math import log
from random import Random

from jantaku import Game, Position, Rules
from jantaku.bots import make_bot
from jantaku.records import Record, write_record
from jantaku.tiles.kinds import EAST
from tests.support.play import play
from tests.support.tables import Stage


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


def reported_game(declares=True):
    """South throws an honour, passes a chi, and gets ready."""
    script = "E 1z, S +7s discard 3z, W 2z, N 2z, E 4s, S pass, S +5s " + ("riichi 9m" if declares else "discard 9m")
    return Stage("tenhou", south="2349m456p23556s3z").play(script).game


def mortal_report(declares=True):
    """A made-up report on that game, in mjai-reviewer's form. Its second entry is a claim that no move answers."""

    def entry(left, actor, tile, actual, *details, **more):
        valued = [{"action": action, "q_value": 0.1 * log(share), "prob": share} for action, share in details]
        return {
            "junme": 1,
            "tiles_left": left,
            "last_actor": actor,
            "tile": tile,
            "actual": actual,
            "details": valued,
        } | more

    def dahai(tile):
        return {"type": "dahai", "actor": 1, "pai": tile, "tsumogiri": False}

    none, reach = {"type": "none"}, {"type": "reach", "actor": 1}
    chi = {"type": "chi", "actor": 1, "target": 0, "pai": "4s", "consumed": ["2s", "3s"]}
    entries = [
        entry(68, 1, "7s", dahai("W"), (dahai("9m"), 0.99), (dahai("2s"), 0.006), (dahai("W"), 0.004)),
        entry(67, 2, "S", none, (none, 1)),
        entry(65, 0, "4s", none, (chi, 0.95), (none, 0.05)),
        entry(64, 1, "5s", reach if declares else dahai("9m"), (dahai("9m"), 0.6), (reach, 0.4)),
        *[entry(64, 1, "5s", dahai("9m"), (dahai("9m"), 1), at_self_riichi=True)] * declares,
    ]
    log_lines = write_record(Record.from_game(reported_game(declares)), "mjai").splitlines()
    review = {"temperature": 0.1, "kyokus": [{"kyoku": 0, "honba": 0, "entries": entries}]}
    report = {"engine": "Mortal", "player_id": 1, "review": review, "mjai_log": list(map(json.loads, log_lines))}
    return json.dumps(report).encode()
