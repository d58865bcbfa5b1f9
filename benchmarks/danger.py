"""Compares a bot's predicted deal-in chances with the observed rates: ``python -m benchmarks.danger``.

Four of one kind of rival play held-out games. At each turn, the bot gives every discard of that seat's its chance to
deal in, and the hidden hands say whether it would have. It also prints each rival's rates, and the bot's times.
"""

import argparse
from itertools import cycle
from pathlib import Path
from time import process_time

import numpy as np
from matplotlib.figure import Figure

from jantaku import Game
from jantaku.bots import make_bot, make_evaluator
from jantaku.game.events import DealEnded
from jantaku.game.internal import deal_of
from jantaku.game.tally import Tally, tally
from jantaku.tiles import kind_of
from jantaku.training.hidden import rons

FIRST_SEED = 1_000_000
EDGES = [0.002, 0.005, 0.01, 0.02, 0.04, 0.06, 0.09, 0.13, 0.18, 1]
WELL_FILLED = 100  # deal-ins that a bin is predicted to hold


def positions_of(games: list[Game]) -> list[tuple]:
    return [(game.view(game.waiting[0]), game.legal_actions(game.waiting[0])) for game in games]


def play(bot: str, rival: str, count: int) -> tuple[list[Game], list[tuple[float, bool]]]:
    games = [Game("tenhou", seed=FIRST_SEED + number) for number in range(count)]
    reader, player, chances = make_evaluator(bot), make_bot(rival), []
    while playing := [game for game in games if not game.is_over]:
        positions = positions_of(playing)
        for game, (view, legal), assessment in zip(playing, positions, reader.assess(positions), strict=True):
            table, discards = deal_of(game).table, [one for one in assessment.actions if one.action.type == "discard"]
            if len(discards) > 1:
                waits = {kind for other in table.players if other.seat != view.seat for kind in rons(table, other)}
                risks = {kind_of(one.discard): one.deal_in_chance for one in discards}
                chances += [(risk, kind in waits) for kind, risk in risks.items()]
            best = max(assessment.actions, key=lambda one: one.value).action
            game.act(view.seat, best if rival == bot else player.act(view, legal))
    return games, chances


def report_play(games: list[Game]) -> None:
    total = sum((seat for game in games for seat in tally(game.events, 4)), Tally())
    draws = sum(
        isinstance(event, DealEnded) and event.ending == "exhaustive" for game in games for event in game.events
    )
    print(f"wins {total.win_rate:.1%}, deal-ins {total.deal_in_rate:.1%}, riichi {total.riichi_rate:.1%},", end=" ")
    print(f"calls {total.call_rate:.1%}, exhaustive draws {4 * draws / total.deals:.1%} of {total.deals // 4:,} deals")


def bins_of(chances: list[tuple[float, bool]]) -> list[tuple[float, float]]:
    predicted, observed = np.array(chances).T
    bins, points = np.digitize(predicted, EDGES), []
    for nth, edge in enumerate(EDGES):
        if predicted[bins == nth].sum() >= WELL_FILLED:
            said, seen = predicted[bins == nth].mean(), observed[bins == nth].mean()
            points.append((said, seen))
            tiles = np.sum(bins == nth)
            print(f"below {edge:6.1%}: {tiles:7,} tiles, predicted {said:.3%}, observed {seen / said:.2f} times that")
    return points


def milliseconds(evaluator, batch: int, steps: int) -> float:
    """For a decision, as this many games are played side by side."""
    games, seconds, decisions = [Game("tenhou", seed=seed) for seed in range(batch)], 0.0, 0
    for _ in range(steps):
        playing = [game for game in games if not game.is_over]
        positions = positions_of(playing)
        began = process_time()
        values = evaluator.evaluate(positions)
        seconds, decisions = seconds + process_time() - began, decisions + len(positions)
        for game, (view, legal), row in zip(playing, positions, values, strict=True):
            game.act(view.seat, legal[row.index(max(row))])
    return 1000 * seconds / decisions


def plot(points: dict[str, list[tuple[float, float]]], path: Path) -> None:
    figure = Figure(figsize=(5, 4.4), layout="constrained")
    axes, line = figure.subplots(), np.array([0.02, 30])
    axes.fill_between(line, 0.8 * line, 1.2 * line, color="0.9", label="within a fifth")
    for (rival, bins), marker in zip(points.items(), cycle("os^"), strict=False):
        axes.plot(*(100 * np.array(bins).T), marker, fillstyle="none", label=f"against {rival}")
    axes.set(xscale="log", yscale="log", xlabel="Predicted chance to deal in, %", ylabel="Observed, %")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:g}")
    axes.legend()
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="master", help="master or master:FILE")
    parser.add_argument("--games", type=int, default=100, help="against each rival")
    parser.add_argument("--plot", type=Path)
    options, points = parser.parse_args(), {}
    for rival in ("steady", "expert", options.bot):
        print(f"Against {rival}")
        games, chances = play(options.bot, rival, options.games)
        report_play(games)
        points[rival] = bins_of(chances)
    master = make_evaluator(options.bot)
    print(f"{milliseconds(master, 1, 500):.2f} ms a decision, one at a time")
    print(f"the fast policy: {milliseconds(master.fast_policy, 256, 200):.3f} ms a decision, in batches of 256")
    if options.plot:
        plot(points, options.plot)


if __name__ == "__main__":
    main()
