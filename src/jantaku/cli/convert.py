"""``jantaku convert``: writes a record in another format."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from jantaku.cli.common import NEGATIVE, RulesOption, note, overriding_rules, refuse_overwriting, refusing
from jantaku.cli.meter import say
from jantaku.files import write_file


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A record in any format that verify reads, or a link.")],
    to: Annotated[
        str, typer.Option("--to", metavar="FORMAT", help="jantaku, mjai, mjai-kita, tenhou-json or tenhou-links.")
    ],
    rules: RulesOption = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", help="A file to write, in place of standard output.")
    ] = None,
    unverified: Annotated[
        bool, typer.Option("--unverified", help="Convert even a record that does not verify, as it stands.")
    ] = False,
) -> None:
    """Convert a game record. The referee adds the yaku, fu and results that the source leaves out."""
    from jantaku.records import load_record, refereed, verify
    from jantaku.records.formats import format_named, short_name, write_readable

    with refusing():
        name = format_named(to)
    given = overriding_rules(rules)
    source = short_name(file)
    with refusing(source):
        record = load_record(file, rules=given)
    if failure := verify(record):
        advice = "" if unverified else "; give its --rules, or --unverified to convert it as it stands"
        note(f"{source}: {failure}{advice}")
        if not unverified:
            raise typer.Exit(NEGATIVE)
    for correction in record.notes:
        say(f"{source}: {correction}")
    with refusing(source):
        data = write_readable(refereed(record), name)
    if output is None:
        sys.stdout.buffer.write(data)
        return
    refuse_overwriting(output, [file])
    with refusing(output):
        write_file(output, data)
