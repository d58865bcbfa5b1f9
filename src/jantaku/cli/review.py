"""``jantaku review``: one seat's decisions, each beside a judge's, with what it cost and why."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated
from unicodedata import normalize

import typer

from jantaku.cli.common import NEGATIVE, JsonOption, RulesOption, load_rules, printable, refusing

JudgeOption = Annotated[
    str | None,
    typer.Option(
        "--judge", metavar="J", help="A built-in bot, module:Class, mjai-mortal:COMMAND or mjai-akochan:COMMAND."
    ),
]
ObjectiveOption = Annotated[
    str | None,
    typer.Option(
        "--objective", metavar="POINTS", help="Points by place, such as 90/45/0/-165, in place of the result."
    ),
]


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A record in any format that verify reads.", readable=False)
    ],
    player: Annotated[
        str, typer.Option("--seat", metavar="N|NAME", help="A seat, where 0 is the first dealer, or a player's name.")
    ],
    rules: RulesOption = None,
    as_json: JsonOption = False,
    html: Annotated[
        Path | None, typer.Option("--html", metavar="OUT", help="Also write a page that needs no other file.")
    ] = None,
    language: Annotated[str, typer.Option("--language", metavar="en|zh|ja", help="Of the reasons.")] = "en",
    judge: JudgeOption = None,
    objective: ObjectiveOption = None,
) -> None:
    """Review one seat's decisions, judged only by what that seat could see."""
    import msgspec

    from jantaku.engines.evaluators import why_unplayable
    from jantaku.records import load_record, verify
    from jantaku.review import DEFAULT_JUDGE, Words, open_judge, parse_objective, review
    from jantaku.review.report import report
    from jantaku.review.text import text_lines

    given = None if rules is None else load_rules(rules)
    with refusing():
        words = Words(language.strip().lower().replace("_", "-").split("-")[0])
        places = parse_objective(objective)
    with refusing(printable(str(file))):
        record = load_record(file, rules=given)
        seat = _seat(player, record.names)
    with refusing():
        if why := why_unplayable(judge or DEFAULT_JUDGE, record.rules):
            raise ValueError(printable(why))
        with open_judge(judge, places) as opened:
            found = review(record, seat, opened)
    name = printable(record.names[seat].strip()) or words("review.seat", seat=seat)
    if html is not None:
        with refusing(printable(str(html))):
            if html.exists() and html.samefile(file):
                raise ValueError("this is the record being read: name another file")
            html.write_text(report(found, name, record.rules, words), encoding="utf-8")
    if as_json:
        about = {"seat": seat, "judge": found.judge, "unit": found.scale.unit, "result": found.result}
        decisions = [msgspec.structs.asdict(one) | {"reason": words.plain(one.reason)} for one in found.decisions]
        mean_loss = round(found.mean_loss, found.scale.digits + 1)
        sys.stdout.buffer.write(msgspec.json.encode(about | {"mean_loss": mean_loss, "decisions": decisions}))
    else:
        sys.stdout.buffer.write("\n".join(text_lines(found, name, words)).encode())
    sys.stdout.buffer.write(b"\n")
    if failure := verify(record):
        print(printable(f"jantaku: {file}: {failure}; reviewed as far as its moves are possible"), file=sys.stderr)
        raise typer.Exit(NEGATIVE)


def _seat(typed: str, names: Sequence[str]) -> int:
    """A number outranks a name that looks like one."""
    numbers = [str(seat) for seat in range(len(names))]
    for labels in (numbers, names):
        seats = [seat for seat, label in enumerate(labels) if _plain(label) == _plain(typed) != ""]
        if len(seats) == 1:
            return seats[0]
    players = ", ".join(f"{number} {name:.40}".strip() for number, name in zip(numbers, names, strict=True))
    raise ValueError(printable(f"{typed!r:.60} is not one seat: choose from {players}"))


def _plain(name: str) -> str:
    return normalize("NFKC", name).strip().casefold()
