"""``jantaku train``"""

import sys
from contextlib import closing, redirect_stdout
from importlib.util import find_spec
from math import isfinite
from pathlib import Path
from time import monotonic
from typing import Annotated

import typer

from jantaku.cli.common import INTERRUPTED, JobsOption, UsageProblem, load_rules, refusing
from jantaku.cli.meter import Meter, say, stopping_cleanly


class _Display:
    def __init__(self, seconds: float) -> None:
        self._meter, self._stage = Meter("seconds", "of training"), ""
        self._began, self._seconds = monotonic(), max(round(seconds), 1)

    def working(self, stage: str) -> None:
        if stage not in ("", self._stage):
            self._stage = stage
            say(f"{stage}...")
        self._meter.show(min(round(monotonic() - self._began), self._seconds - 1), self._seconds)

    def matched(self, row: dict[str, float]) -> None:
        say(
            f"After {row['decisions']:,.0f} decisions and {row['core_hours']:.2f} core-hours: {row['gain']:+,.0f} "
            f"± {row['interval']:,.0f} points a deal in {row['match_deals']:,.0f} deals against the promoted weights. "
            + ("Promoted." if row["promoted"] else "Not promoted.")
        )

    def close(self) -> None:
        self._meter.close()


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The weights, for master:FILE.")],
    rules: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="Train under these rules, not a mix of the presets.")
    ] = None,
    origin: Annotated[
        str | None, typer.Option("--from", metavar="FILE", help="Begin from these weights; master is the built-in's.")
    ] = None,
    minutes: Annotated[float, typer.Option(metavar="N", help="How long to train this time.")] = 60,
    jobs: JobsOption = None,
    ray: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Ray cluster.")] = None,
    seed: Annotated[int, typer.Option(metavar="S", min=0, max=1 << 20, help="Another seed trains on other deals.")] = 0,
    restart: Annotated[bool, typer.Option("--restart", help="Begin again, rather than resume.")] = False,
) -> None:
    """Train the master's networks by self-play. The same command goes on where it stopped."""
    if not (isfinite(minutes) and minutes > 0):
        raise UsageProblem("--minutes is a number above 0")
    if not find_spec("torch"):
        raise UsageProblem("training needs PyTorch: install Jantaku with its 'train' extra")
    from jantaku.bots.master.weights import SHIPPED
    from jantaku.runner.workers import checked_jobs
    from jantaku.training.checkpoint import open_checkpoint, sole_run
    from jantaku.training.pool import open_pool
    from jantaku.training.run import MIX, Run, Sizes, curve_path

    mix = list(map(load_rules, MIX if rules is None else [rules]))
    source = None if origin is None else SHIPPED if origin.strip().lower() == "master" else Path(origin)
    try:
        # Ray prints its own news, which is no part of the result.
        with refusing(), redirect_stdout(sys.stderr), stopping_cleanly():
            jobs, state = checked_jobs(jobs), open_checkpoint(output, mix, source, seed, restart)
            with refusing(output):
                lock = sole_run(output)
            with lock, open_pool(jobs, ray) as pool, refusing(output):
                if state.progress.rounds or state.demonstrations:
                    say(f"Resuming after {state.progress.core_hours:.2f} core-hours.")
                with closing(_Display(60 * minutes)) as display:
                    Run(output, mix, state, pool, display, Sizes()).train(60 * minutes)
    except KeyboardInterrupt:
        say("Interrupted. The same command goes on from the last checkpoint.")
        raise typer.Exit(INTERRUPTED) from None
    print(f"Play these weights as master:{output}. The learning curve is in {curve_path(output)}.")
