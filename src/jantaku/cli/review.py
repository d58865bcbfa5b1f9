"""``jantaku review``: one seat's decisions, each beside a judge's, with what it cost and why."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jantaku.cli.common import NEGATIVE, JsonOption, RulesOption, note, overriding_rules, refuse_overwriting, refusing
from jantaku.text import printable

if TYPE_CHECKING:
    from jantaku.records import Record
    from jantaku.review import Review

JudgeOption = Annotated[
    str | None,
    typer.Option(
        "--judge", metavar="J", help="A built-in bot, module:Class, mjai-mortal:COMMAND or mjai-akochan:COMMAND."
    ),
]
ObjectiveOption = Annotated[
    str | None,
    typer.Option("--objective", metavar="POINTS", help="Play for placement points, such as 90/45/0/-165."),
]
HtmlOption = Annotated[Path | None, typer.Option(metavar="OUT", help="Also write a self-contained HTML report.")]
LanguageOption = Annotated[str, typer.Option(metavar="en|zh|ja", help="The report's language.")]


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A record in any format that verify reads.")],
    player: Annotated[
        str | None,
        typer.Option(
            "--seat",
            metavar="N|NAME",
            help="A seat, where 0 is the first dealer, or a player's name. Not needed for a Mortal report.",
        ),
    ] = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
    html: HtmlOption = None,
    language: LanguageOption = "en",
    judge: JudgeOption = None,
    objective: ObjectiveOption = None,
    load_time: Annotated[float, typer.Option(metavar="SECONDS", help="Seconds for an outside judge to start.")] = 60,
) -> None:
    """Review one seat's decisions, judged only by what that seat could see."""
    import msgspec

    from jantaku.files import write_file
    from jantaku.records import load_record, verify
    from jantaku.records.formats import short_name
    from jantaku.review import Words, parse_objective
    from jantaku.review.report import report
    from jantaku.review.text import text_lines

    given = overriding_rules(rules)
    with refusing():
        words = Words(language)
        places = parse_objective(objective)
    if html is not None:
        refuse_overwriting(html, [file])
    source = short_name(file)
    with refusing(source):
        record = load_record(file, rules=given)
        seat = record.report.seat if player is None and record.report else _seat(player, record.names)
    for correction in record.notes:
        note(f"{source}: {correction}")
    with refusing():
        found = _reviewed(record, seat, judge, places, load_time)
    name = printable(record.names[seat].strip()) or words("review.seat", seat=seat)
    if html is not None:
        with refusing(html):
            write_file(html, report(found, name, record.rules, words))
    if as_json:
        about = {"seat": seat, "judge": found.judge, "unit": found.scale.unit, "result": found.result}
        decisions = [msgspec.structs.asdict(one) | {"reason": words.plain(one.reason)} for one in found.decisions]
        mean_loss = round(found.mean_loss, found.scale.digits + 1)
        sys.stdout.buffer.write(msgspec.json.encode(about | {"mean_loss": mean_loss, "decisions": decisions}))
    else:
        sys.stdout.buffer.write("\n".join(text_lines(found, name, words)).encode())
    sys.stdout.buffer.write(b"\n")
    if html is not None and not as_json:
        note(f"wrote {html}")
    if failure := verify(record):
        note(f"{source}: {failure}; reviewed as far as its moves are possible")
        raise typer.Exit(NEGATIVE)


def _reviewed(
    record: "Record", seat: int, judge: str | None, objective: tuple[float, ...] | None, load_time: float
) -> "Review":
    """A report is its own judge, unless another is named or its verdicts cannot serve."""
    from jantaku.engines.playable import why_unplayable
    from jantaku.review import DEFAULT_JUDGE, open_judge, review
    from jantaku.review.verdicts import has_verdicts, report_judge

    if record.report and judge is None:
        if has_verdicts(record, seat) and objective is None:
            return review(record, seat, report_judge(record))
        lacking = "this objective" if objective else f"seat {seat}"
        note(f"the report has no verdicts for {lacking}, so {DEFAULT_JUDGE} is the judge")
    if why := why_unplayable(judge or DEFAULT_JUDGE, record.rules):
        raise ValueError(why)
    if objective and len(objective) != record.rules.players:
        raise ValueError(f"the objective has {len(objective)} places, and this game has {record.rules.players} players")
    with open_judge(judge, objective, load_time=load_time) as opened:
        return review(record, seat, opened)


def _seat(typed: str | None, names: Sequence[str]) -> int:
    """A number outranks a name that looks like one."""
    from jantaku.records.model import seats_named

    numbers = [str(seat) for seat in range(len(names))]
    for labels in (numbers, names):
        if len(seats := seats_named(labels, [typed or ""])) == 1:
            return seats[0]
    players = ", ".join(f"{number} {name:.40}".strip() for number, name in zip(numbers, names, strict=True))
    problem = "name a player with --seat" if typed is None else f"{typed!r:.60} is not one seat"
    raise ValueError(f"{problem}: choose from {players}")
