"""Times ``jantaku leaks`` on East-South games between steady bots, and reads its peak memory.

python benchmarks/leaks.py --games 100 --jobs 2

It runs on a tenth of the games first, so that the two peaks show whether memory grows with their number.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from jantaku import Game
from jantaku.bots import make_bot
from jantaku.records import Record, write_record


def write_game(path: Path, seed: int) -> None:
    game, bot = Game("tenhou", seed=seed), make_bot("steady")
    while not game.is_over:
        seat = game.waiting[0]
        game.act(seat, bot.act(game.view(seat), game.legal_actions(seat)))
    path.write_bytes(write_record(Record.from_game(game, ["A", "B", "C", "D"])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--jobs", default="2")
    parser.add_argument("--judge")
    given = parser.parse_args()
    options = ["--player", "A", "--json", "--jobs", given.jobs, *(["--judge", given.judge] if given.judge else [])]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{seed}.json") for seed in range(given.games)]
        for seed, path in enumerate(paths):
            write_game(path, seed)
        for some in (paths[: max(given.games // 10, 1)], paths):
            began = time.perf_counter()
            found = json.loads(subprocess.check_output([sys.executable, "-m", "jantaku", "leaks", *some, *options]))
            peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (
                2**20 if sys.platform == "darwin" else 2**10
            )
            figures = f"{time.perf_counter() - began:.1f} s, {peak:.0f} MiB in the largest process"
            print(f"{found['games']} games, {found['decisions']:,} decisions, judged by {found['judge']}: {figures}")


if __name__ == "__main__":
    main()
