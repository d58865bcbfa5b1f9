"""``python -m tools.judge_rates`` measures the default judge's own rates by self-play, for leaks to compare with.

Run it again whenever the default judge or its weights change.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import msgspec

from jantaku import Game
from jantaku.bots import make_bot
from jantaku.game.tally import Tally, tally
from jantaku.learning.leaks.rates import FILE, PRESETS, SelfPlay
from jantaku.review import DEFAULT_JUDGE


def played(preset: str, seed: int) -> Tally:
    game = Game(preset, seed=seed)
    bots = [make_bot(DEFAULT_JUDGE) for _ in range(game.rules.players)]
    while not game.is_over:
        seat = game.waiting[0]
        game.act(seat, bots[seat].act(game.view(seat), game.legal_actions(seat)))
    return sum(tally(game.events, game.rules.players), Tally())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="under each preset")
    parser.add_argument("--seed", type=int, default=1, help="of the first game")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    seeds = range(given.seed, given.seed + given.games)
    with ProcessPoolExecutor(given.jobs) as pool:
        tallies = {preset: sum(pool.map(partial(played, preset), seeds), Tally()) for preset in PRESETS}
    measured = SelfPlay(DEFAULT_JUDGE, given.games, given.seed, tallies)
    FILE.write_bytes(msgspec.json.format(msgspec.json.encode(measured)) + b"\n")


if __name__ == "__main__":
    main()
