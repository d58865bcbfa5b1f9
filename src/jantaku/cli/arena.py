"""``jantaku arena``"""

import json
import sys
from contextlib import closing, redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from jantaku.cli.common import INTERRUPTED, JobsOption, JsonOption, RulesOption, load_rules, refusing
from jantaku.cli.meter import Meter, say, stopping_cleanly

LoadTimeOption = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", help="Seconds for an outside bot to start; by default, twice --move-time."),
]


def command(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT...",
            help="One for each seat, or more for a round robin: a built-in bot's name, module:Class or mjai:COMMAND.",
        ),
    ],
    games: Annotated[int, typer.Option(metavar="N", help="Games to play; best a multiple of the seats.")],
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same games.")] = 0,
    rules: RulesOption = None,
    jobs: JobsOption = None,
    ray: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Ray cluster.")] = None,
    logs: Annotated[Path | None, typer.Option(metavar="DIR", help="Write each game's record here.")] = None,
    log_format: Annotated[str, typer.Option(metavar="F", help="Any format that convert writes.")] = "jantaku",
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the result: .png, .svg or .pdf.")] = None,
    move_time: Annotated[float, typer.Option(metavar="SECONDS", help="Seconds for an outside bot's move.")] = 5.0,
    load_time: LoadTimeOption = None,
    progress: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save progress here, not in your state folder.")
    ] = None,
    restart: Annotated[bool, typer.Option("--restart", help="Begin again, rather than resume.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Play a match between bots, each set of walls once for every rotation of the seats."""
    from jantaku.arena import run_match
    from jantaku.arena.plot import check_plot, draw_plot
    from jantaku.arena.table import format_table

    chosen = load_rules(rules)
    if plot:
        with refusing(plot):
            check_plot(plot)
    meter = Meter("games", "played")

    def on_progress(played: int) -> None:
        if played and not meter.has_begun:
            say(f"Resuming after {played:,} of {games:,} games. If a bot has changed, use --restart.")
        meter.show(played, games)

    try:
        # Ray prints its own news, which is no part of the result.
        with refusing(), redirect_stdout(sys.stderr), stopping_cleanly(), closing(meter):
            result = run_match(
                bots,
                games,
                seed=seed,
                rules=chosen,
                jobs=jobs,
                ray=ray,
                logs=logs,
                log_format=log_format,
                move_time=move_time,
                load_time=load_time,
                progress=progress or _state_folder(),
                restart=restart,
                on_progress=on_progress,
            )
    except KeyboardInterrupt:
        say("Interrupted. The same command goes on from here.")
        raise typer.Exit(INTERRUPTED) from None
    print(json.dumps(asdict(result)) if as_json else format_table(result, chosen.name, seed))
    if plot:
        with refusing(plot):
            draw_plot(result, plot)


def _state_folder() -> Path | None:
    from platformdirs import user_state_path

    folder = user_state_path("jantaku", appauthor=False) / "arena"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        say(f"Progress will not be saved ({folder}: {error.strerror}). --progress FILE names another place.")
        return None
    return folder
