"""``python -m tools.judge_rates`` measures the master's own rates by self-play, for leaks to compare with.

Run it again whenever its weights change.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import msgspec

from jantaku import Game
from jantaku.bots import make_evaluator
from jantaku.game.tally import Tally, tally
from jantaku.learning.leaks.rates import BOT, FILE, PRESETS, SelfPlay
from jantaku.runner.lockstep import Player, advance


def played(preset: str, seeds: range) -> Tally:
    player, games = Player(None, make_evaluator(BOT)), [Game(preset, seed=seed) for seed in seeds]
    advance([(game, [player] * game.rules.players) for game in games])
    return sum((seat for game in games for seat in tally(game.events, game.rules.players)), Tally())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="under each preset")
    parser.add_argument("--seed", type=int, default=1, help="of the first game")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    seeds = range(given.seed, given.seed + given.games)
    with ProcessPoolExecutor(given.jobs) as pool:
        tallies = dict(zip(PRESETS, pool.map(partial(played, seeds=seeds), PRESETS), strict=True))
    measured = SelfPlay(BOT, given.games, given.seed, tallies)
    FILE.write_bytes(msgspec.json.format(msgspec.json.encode(measured)) + b"\n")


if __name__ == "__main__":
    main()
