"""``jantaku convert``: writes a record in another format."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from jantaku.cli.common import NEGATIVE, RulesOption, load_rules, printable, refusing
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
    from jantaku.records.formats import format_named, is_link, short_name, write_readable

    with refusing():
        name = format_named(to)
    given = None if rules is None else load_rules(rules)
    source = short_name(file)
    with refusing(source):
        record = load_record(file, rules=given)
    if failure := verify(record):
        advice = "" if unverified else "; give its --rules, or --unverified to convert it as it stands"
        print(printable(f"jantaku: {source}: {failure}{advice}"), file=sys.stderr)
        if not unverified:
            raise typer.Exit(NEGATIVE)
    for note in record.notes:
        print(printable(f"{source}: {note}"), file=sys.stderr)
    with refusing(source):
        data = write_readable(refereed(record), name)
    if output is None:
        sys.stdout.buffer.write(data)
        return
    with refusing(output):
        if output.exists() and not is_link(file) and output.samefile(file):
            raise ValueError("this is the record being read: name another file")
        write_file(output, data)
