"""Compares a bot's predicted deal-in chances with the observed rates: ``python -m benchmarks.danger``.

Four of one kind of rival play held-out games. At each turn, the bot gives every kind in that seat's hand its chance to
deal in, and the hidden hands say whether it would have. The bot's games against itself also give its rates, and its
time for a decision.
"""

import argparse
from itertools import cycle
from pathlib import Path
from time import process_time

import numpy as np
from matplotlib.figure import Figure

from jantaku import Game
from jantaku.bots import make_bot, make_evaluator
from jantaku.bots.master.features import Features
from jantaku.game.events import DealEnded
from jantaku.game.internal import deal_of
from jantaku.game.tally import Tally, tally
from jantaku.tiles import kind_of
from tools.fit.samples import rons

FIRST_SEED = 1_000_000
EDGES = [0.002, 0.005, 0.01, 0.02, 0.04, 0.06, 0.09, 0.13, 0.18, 1]
WELL_FILLED = 100  # deal-ins that a bin is predicted to hold


def risks(policy, positions) -> list[dict[int, float]]:
    """For each position, the chance of each kind that can be discarded. It needs no search."""

    def answer(features: Features, numbers: list[int]) -> list[dict[int, float]]:
        found, after = [{} for _ in numbers], features.after
        for owner, kind, risk in zip(after.owners, after.given.tolist(), features.deal_in_chance, strict=True):
            found[owner][kind] = risk
        return found

    return policy.in_batches(positions, answer)


def play(bot: str, rival: str, count: int) -> tuple[list[Game], list[tuple[float, bool]], list[float]]:
    games = [Game("tenhou", seed=FIRST_SEED + number) for number in range(count)]
    policy, player, chances, seconds = make_evaluator(bot).fast_policy, make_bot(rival), [], []
    while playing := [game for game in games if not game.is_over]:
        positions = [(game.view(game.waiting[0]), game.legal_actions(game.waiting[0])) for game in playing]
        choices = [(game, each) for game, each in zip(playing, positions, strict=True) if len(each[1]) > 1]
        for (game, (view, legal)), risk in zip(choices, risks(policy, [each for _, each in choices]), strict=True):
            others = [other for other in deal_of(game).table.players if other.seat != view.seat]
            if kinds := {kind_of(action.tile) for action in legal if action.type == "discard"}:
                waits = {kind for other in others for kind in rons(game, other)}
                chances += [(risk[kind], kind in waits) for kind in kinds]
        for game, (view, legal) in zip(playing, positions, strict=True):
            began = process_time()
            action = player.act(view, legal)
            seconds += [process_time() - began] * (len(legal) > 1)
            game.act(view.seat, action)
    return games, chances, seconds


def report_play(games: list[Game], seconds: list[float]) -> None:
    total = sum((seat for game in games for seat in tally(game.events, 4)), Tally())
    draws = sum(
        isinstance(event, DealEnded) and event.ending == "exhaustive" for game in games for event in game.events
    )
    print(f"wins {total.win_rate:.1%}, deal-ins {total.deal_in_rate:.1%}, riichi {total.riichi_rate:.1%},", end=" ")
    print(f"calls {total.call_rate:.1%}, exhaustive draws {4 * draws / total.deals:.1%} of {total.deals // 4:,} deals")
    print(f"{1000 * np.mean(seconds):.1f} ms a decision, 99th percentile {1000 * np.percentile(seconds, 99):.0f} ms")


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


def time_fast_policy(bot: str) -> None:
    games, policy = [Game("tenhou", seed=seed) for seed in range(256)], make_evaluator(bot).fast_policy
    seconds = decisions = 0
    for _ in range(200):
        playing = [game for game in games if not game.is_over]
        positions = [(game.view(game.waiting[0]), game.legal_actions(game.waiting[0])) for game in playing]
        began = process_time()
        values = policy.evaluate(positions)
        seconds, decisions = seconds + process_time() - began, decisions + len(positions)
        for game, (view, legal), row in zip(playing, positions, values, strict=True):
            game.act(view.seat, legal[row.index(max(row))])
    print(f"the fast policy: {1000 * seconds / decisions:.3f} ms a decision, in batches of {len(games)}")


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
        games, chances, seconds = play(options.bot, rival, options.games)
        report_play(games, seconds)
        points[rival] = bins_of(chances)
    time_fast_policy(options.bot)
    if options.plot:
        plot(points, options.plot)


if __name__ == "__main__":
    main()
