"""Measures how long a review takes, and whether it tells good play from bad.

python benchmarks/review.py [GAMES [JUDGE]]
"""

import csv
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import mean, stdev

from jantaku import Game, Rules
from jantaku.bots import make_bot
from jantaku.records import Record, load_record
from jantaku.review import Judge, make_judge, review

RECORDS = Path(__file__).parents[2] / "shared" / "records"


def bot_games(name: str, count: int) -> Iterator[Record]:
    """The bot plays seat 0, against three steady ones."""
    for seed in range(count):
        game = Game(Rules.preset("tenhou"), seed=seed)
        bots = [make_bot(one, seed=seed) for one in (name, "steady", "steady", "steady")]
        while not game.is_over:
            seat = game.waiting[0]
            game.act(seat, bots[seat].act(game.view(seat), game.legal_actions(seat)))
        yield Record.from_game(game)


def phoenix_games(count: int) -> Iterator[Record]:
    """Four-player East-South games from Tenhou's highest room."""
    with (RECORDS / "index.tsv").open(encoding="utf-8") as index:
        rows = [row for row in csv.DictReader(index, delimiter="\t") if row["rules"].startswith("type=0x00a9")]
    return (load_record(RECORDS / row["file"]) for row in [row for row in rows if row["status"] == "ok"][:count])


def measure(name: str, records: Iterable[Record], judge: Judge) -> None:
    reviews, seconds = [], []
    for record in records:
        began = time.process_time()
        reviews.append(review(record, 0, judge))
        seconds.append(time.process_time() - began)
    decisions = [decision for one in reviews for decision in one.decisions]
    margin = 1.96 * stdev(one.mean_loss for one in reviews) / len(reviews) ** 0.5
    print(
        f"{name:8} mean loss {mean(one.loss for one in decisions):4.0f} ± {margin:3.0f}, "
        f"best {mean(one.grade == 'best' for one in decisions):4.0%}, {len(decisions)} decisions; "
        f"{mean(seconds):.2f} s a game, {max(seconds):.2f} s at most"
    )


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 20
    judge = make_judge(sys.argv[2] if sys.argv[2:] else None)
    print(judge.version)
    for bot in ("random", "novice", "steady", "expert"):
        measure(bot, bot_games(bot, games), judge)
    if RECORDS.is_dir():
        measure("people", phoenix_games(games), judge)
