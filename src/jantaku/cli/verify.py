"""``jantaku verify``: referees records."""

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any

import typer

from jantaku.cli.common import NEGATIVE, UNUSABLE, JsonOption, RulesOption, UsageProblem, note, overriding_rules
from jantaku.cli.meter import say
from jantaku.text import counted, printable

if TYPE_CHECKING:
    from jantaku.records import Record, RecordError


@dataclass
class _Report:
    games: int = 0
    deals: int = 0
    failures: list[dict[str, Any]] = field(default_factory=list)
    notes: list[dict[str, str]] = field(default_factory=list)


def command(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Records, folders or zips of them, or links.")],
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check every move, score and result of game records.

    Reads Tenhou XML, JSON and viewer links (Mahjong Soul exports too), MJAI, Mortal reports, Majiang paipu and
    Jantaku's own format, gzipped or not.
    """
    from rich.console import Console
    from rich.progress import track

    from jantaku.records.files import record_files

    given = overriding_rules(rules)
    files = record_files(paths)
    if not files:
        raise UsageProblem(f"{paths[0]}: the folder holds no files")
    report = _Report()
    console = Console(stderr=True)
    for file in track(files, "Verifying", console=console, transient=True, disable=not console.is_terminal):
        for name, record in file.games(given):
            _verify(name, record, report)

    for each in report.notes:
        say(f"{each['file']}: {each['note']}")
    if as_json:
        notes = {"notes": report.notes} if report.notes else {}
        print(json.dumps({"games": report.games, "deals": report.deals, "failures": report.failures} | notes))
    elif report.games:
        for failure in report.failures:
            print(_line(failure))
        print(f"{counted(report.games, 'game')}, {counted(report.deals, 'deal')}: {_verdict(report)}")
    if not report.games:
        for failure in report.failures:
            note(_line(failure))
    if report.failures:
        raise typer.Exit(NEGATIVE if report.games else UNUSABLE)


def _verify(name: str, record: "Record | RecordError", report: _Report) -> None:
    from jantaku.records import RecordError, verify

    if isinstance(record, RecordError):
        report.failures.append({"file": name, "deal": None, "reason": str(record)})
        return
    report.games += 1
    report.deals += len(record.deals)
    if failure := verify(record):
        report.failures.append({"file": name, "deal": failure.deal, "reason": failure.reason})
        return
    doubts = [f"verified, though {record.doubt}"] if record.doubt else []
    report.notes += [{"file": name, "note": text} for text in (*record.notes, *doubts)]


def _line(failure: dict[str, Any]) -> str:
    deal = "" if failure["deal"] is None else f"deal {failure['deal']}, "
    return printable(f"{failure['file']}: {deal}{failure['reason']}")


def _verdict(report: _Report) -> str:
    return f"{counted(len(report.failures), 'file')} failed" if report.failures else "all verified"
