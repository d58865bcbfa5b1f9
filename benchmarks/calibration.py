"""Sets the losses that a review claims against paired playouts, on games between mixed bots.

python benchmarks/calibration.py --moves 300 --pairs 500 --jobs 2 --state losses.jsonl --plot docs/losses.png

Each game's moves go to the state file as it finishes, so a stopped run goes on from there.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import inf
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import mean, median, stdev
from typing import Any

from jantaku import Action, Game, Rules
from jantaku.bots import make_bot
from jantaku.records import Record
from jantaku.review import DEFAULT_JUDGE, make_judge, review_deal
from jantaku.review.game import moves_of, step_of
from jantaku.review.playout import Tally, play_out
from jantaku.review.scale import MISTAKE, is_flagged

BANDS = (300, 600, 1000, 2000, inf)  # of the claimed loss
MOST_GAMES = 10_000
BATCH = 128  # pairs that are played at once
Row = dict[str, Any]


def measure_game(options: dict[str, Any], number: int) -> list[Row]:
    """One seat's flagged moves, and a sample of its other moves that differ from the advice."""
    seed, judge = options["seed"] + number, make_judge(options["judge"])
    game, random = Game(Rules.preset(options["rules"]), seed=seed), Random(seed)
    names = random.sample(options["bots"] * 4, game.rules.players)
    bots = [make_bot(name, seed=seed) for name in names]
    while not game.is_over:
        seat = game.waiting[0]
        game.act(seat, bots[seat].act(game.view(seat), game.legal_actions(seat)))
    record, seat, rows = Record.from_game(game), number % game.rules.players, []
    for deal in range(len(record.deals)):
        decisions = {one.step: one for one in review_deal(record, deal, seat, judge, is_brief=True).decisions}
        for move in moves_of(record, deal, seat):
            decision = decisions.get(step_of(move.game.view(seat)))
            if (
                not decision
                or not decision.loss
                or not (is_flagged(decision.grade) or random.random() < options["others"])
            ):
                continue
            moves, tally = (Action.parse(decision.best), replace(move.action, held=False)), Tally()
            first = random.getrandbits(48)
            for done in range(0, options["pairs"], BATCH):
                seeds = range(first + done, first + min(done + BATCH, options["pairs"]))
                tally += play_out(move.game, seat, *moves, judge, seeds)
            about = {"bot": names[seat], "deal": deal, "step": decision.step, "category": decision.category}
            about |= {"flagged": is_flagged(decision.grade), "claimed": decision.loss}
            rows.append(about | {"measured": tally.gap, "margin": tally.margin})
    return rows


def measured_games(options: dict[str, Any], state: Path | None, jobs: int) -> Iterator[list[Row]]:
    """In the order of their seeds."""
    done = 0
    if state and state.exists():
        lines = state.read_text().split("\n")[:-1]  # a last line with no end was cut short
        if lines and json.loads(lines[0]) != options:
            sys.exit(f"{state} was begun with other options: {lines[0]}")
        done = len(lines[1:])
        state.write_text("".join(f"{line}\n" for line in lines or [json.dumps(options)]))
        yield from map(json.loads, lines[1:])
    elif state:
        state.write_text(f"{json.dumps(options)}\n")
    with Pool(jobs) as pool:
        for rows in pool.imap(partial(measure_game, options), range(done, MOST_GAMES)):
            if state:
                with state.open("a") as file:
                    print(json.dumps(rows), file=file)
            yield rows


def interval(values: list[float]) -> tuple[float, float]:
    return mean(values), 1.96 * stdev(values) / len(values) ** 0.5


def bands_of(flagged: list[Row]) -> Iterator[tuple[str, int, float, float, float]]:
    """Each band's name, moves, mean claim, mean measured loss and its 95% margin."""
    for low, high in [*pairwise(BANDS), (0, inf)]:
        if len(rows := [row for row in flagged if low <= row["claimed"] < high]) > 1:
            name = "All" if not low else f"{low:,} and more" if high == inf else f"{low:,} to {high:,}"
            yield name, len(rows), mean(row["claimed"] for row in rows), *interval([row["measured"] for row in rows])


def print_results(rows: list[Row], options: dict[str, Any], games: int) -> None:
    flagged = [row for row in rows if row["flagged"]]
    print(f"{len(flagged)} flagged moves and {len(rows) - len(flagged)} others from {games} games: {options}")
    print("| Claimed loss | Moves | Mean claim | Measured | Claim / measured |\n| --- | --- | --- | --- | --- |")
    for name, moves, claimed, measured, margin in bands_of(flagged):
        ratio = f"{claimed / measured:.1f}" if measured > 0 else "none"
        print(f"| {name} | {moves} | {claimed:,.0f} | {measured:,.0f} ± {margin:,.0f} | {ratio} |")
    print(f"One move's playouts measure its loss to ± {median(row['margin'] for row in flagged):,.0f}, as a median.")
    print(f"The advice came out ahead in {mean(row['measured'] > 0 for row in flagged):.0%} of flagged moves.")
    big = [row["flagged"] for row in rows if row["measured"] > MISTAKE]
    if options["others"] and big:
        share = sum(big) / (sum(big) + big.count(False) / options["others"])
        print(f"Of the moves that lost over {MISTAKE:,} in playouts, {share:.0%} were flagged.")
        print(f"That is {sum(big)} flagged moves, and {big.count(False)} in the sample of the others.")


def draw_plot(flagged: list[Row], options: dict[str, Any], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 4.5), layout="constrained")
    axes = figure.subplots()
    _, _, claimed, measured, margins = zip(*(band for band in bands_of(flagged) if band[0] != "All"), strict=True)
    most = 1.15 * max(claimed)
    axes.fill_between([0, most], [0, most / 1.5], [0, most * 1.5], color="0.92", label="Within a factor of 1.5")
    axes.plot([0, most], [0, most], "--", color="0.6", label="As claimed")
    axes.errorbar(
        claimed, measured, margins, fmt="o", color="#1b6ca8", capsize=4, label="A band's mean, with its 95% interval"
    )
    title = f"{options['judge']}: {len(flagged)} flagged moves, {options['pairs']} pairs of playouts each"
    axes.set(title=title, xlabel="Claimed loss, in points", ylabel="Loss in playouts, in points", xlim=(0, most))
    axes.legend(frameon=False)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--moves", type=int, default=300, help="flagged moves to reach")
    parser.add_argument("--pairs", type=int, default=500, help="of playouts for each move")
    parser.add_argument("--others", type=float, default=0.03, help="the share of unflagged moves to play out")
    parser.add_argument("--judge", default=DEFAULT_JUDGE)
    parser.add_argument("--bots", nargs="+", default=["novice", "steady", "expert"])
    parser.add_argument("--rules", default="tenhou")
    parser.add_argument("--seed", type=int, default=7_100_000, help="of the first game")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--state", type=Path)
    parser.add_argument("--plot", type=Path)
    given = parser.parse_args()
    options = {name: getattr(given, name) for name in ("pairs", "others", "judge", "bots", "rules", "seed")}
    rows: list[Row] = []
    for games, found in enumerate(measured_games(options, given.state, given.jobs), 1):
        rows += found
        flagged = [row for row in rows if row["flagged"]]
        print(f"{games} games, {len(flagged)} flagged moves", file=sys.stderr)
        if len(flagged) >= given.moves:
            break
    print_results(rows, options, games)
    if given.plot:
        draw_plot(flagged, options, given.plot)


if __name__ == "__main__":
    main()
