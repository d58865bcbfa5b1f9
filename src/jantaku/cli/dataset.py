"""``jantaku dataset``"""

import json
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from jantaku.cli.common import INTERRUPTED, JobsOption, JsonOption, RulesOption, UsageProblem, overriding_rules
from jantaku.cli.meter import Meter, say, stopping_cleanly
from jantaku.text import counted, printable


def command(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Records, or folders or zips of them.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Write the shards here.")],
    hidden: Annotated[bool, typer.Option("--hidden", help="Add the planes of what the seat cannot see.")] = False,
    rules: RulesOption = None,
    jobs: JobsOption = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace a dataset that is in DIR.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Turn records into .npz shards to learn from, with a row for each decision."""
    from jantaku.env import write_dataset

    chosen = overriding_rules(rules)
    try:
        with stopping_cleanly(), closing(Meter("files", "read")) as meter:
            summary = write_dataset(
                paths, output, hidden=hidden, rules=chosen, jobs=jobs, overwrite=overwrite, on_progress=meter.show
            )
    except KeyboardInterrupt:
        say("Interrupted. No dataset was written.")
        raise typer.Exit(INTERRUPTED) from None
    except OSError as error:
        raise UsageProblem(f"{output}: {error.strerror or error}") from None
    except ValueError as error:
        raise UsageProblem(str(error).replace("overwrite it", "give --overwrite")) from None
    rows, games = counted(summary.rows, "row"), counted(summary.games, "game")
    shards = counted(len(summary.shards), "shard")
    skipped = f"; skipped {len(summary.skipped):,}" if summary.skipped else ""
    text = printable(f"Wrote {rows} from {games} to {shards} in {output}{skipped}.")
    print(json.dumps(asdict(summary)) if as_json else text)
