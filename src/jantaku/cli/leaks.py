"""``jantaku leaks``: one player's habits over many games."""

import json
import sys
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from jantaku.cli.common import (
    JobsOption,
    JsonOption,
    RulesOption,
    UsageProblem,
    note,
    overriding_rules,
    refuse_overwriting,
    refusing,
)
from jantaku.cli.review import HtmlOption, JudgeOption, LanguageOption
from jantaku.text import counted, printable

_NAMES = 8  # that a refusal lists


def command(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Records, folders or zips, the oldest first.")],
    player: Annotated[str, typer.Option("--player", metavar="NAME", help="The player's name in the records.")],
    rules: RulesOption = None,
    judge: JudgeOption = None,
    as_json: JsonOption = False,
    html: HtmlOption = None,
    language: LanguageOption = "en",
    jobs: JobsOption = None,
) -> None:
    """Find what costs one player most over many games."""
    import msgspec
    from rich.console import Console
    from rich.progress import Progress

    from jantaku.files import write_file
    from jantaku.learning.leaks.files import read_all
    from jantaku.learning.leaks.report import Report
    from jantaku.learning.leaks.totals import Totals
    from jantaku.records.files import record_files
    from jantaku.records.model import seats_named
    from jantaku.review import DEFAULT_JUDGE, Words, open_judge
    from jantaku.review.report import standalone
    from jantaku.runner.workers import checked_jobs

    given, files = overriding_rules(rules), record_files(paths)
    if html and html.suffix.lower() not in (".html", ".htm"):  # an earlier report may lie among the records
        refuse_overwriting(html, (file.source for file in files if isinstance(file.source, Path)))
    totals, skipped, absent, shared, others = Totals(), [], 0, 0, Counter[str]()
    progress = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    with refusing(), open_judge(judge) as opened, progress, ExitStack() as stack:
        words, jobs = Words(language), checked_jobs(jobs)
        games = stack.enter_context(closing(read_all(files, player, given, opened, judge or DEFAULT_JUDGE, jobs)))
        for game in progress.track(games, len(files), description="Reviewing"):
            if game.summary:
                totals.add(game.name, game.summary)
                shared += len(seats_named(game.players, [player])) > 1
            elif game.problem:
                skipped.append({"name": game.name, "reason": game.problem})
                note(f"skipped {game.name}: {game.problem}")
            else:
                absent += 1
                others.update(set(game.players) - {""} if not totals.games else ())
        leaks = totals.leaks(opened)
    if not leaks.games:
        names = ", ".join(f"{name:.40}" for name, _ in others.most_common(_NAMES))
        raise UsageProblem(
            f"no game that could be read has the player {player!r:.60}" + f": they have {names}" * bool(names)
        )
    if absent:
        note(f"left out {counted(absent, 'game')} for having no player {player!r:.60}")
    if shared:
        note(f"in {counted(shared, 'game')} several seats have that name; the first was used")
    report, title = Report(leaks, words), words("leaks.of", name=printable(player))
    if html is not None:
        with refusing(html):
            write_file(html, standalone(title, report.html(has_links=False), words, ["learn/leaks"]))
    if as_json:
        found = {"player": player, "unit": leaks.scale.unit, **msgspec.to_builtins(leaks), "skipped": skipped}
        print(json.dumps({key: value for key, value in found.items() if key != "scale"}))
    else:
        print(title, *map(printable, report.lines()), sep="\n")
        if html is not None:
            note(f"wrote {html}")
