"""``jantaku score --batch``: a JSON line of answer for each JSON line of hand."""

import json
from collections.abc import Iterator
from typing import Any, TextIO

import msgspec

from jantaku.cli.common import note, refusing
from jantaku.rules import Rules
from jantaku.scoring.calculator import score
from jantaku.scoring.report import refusal_report, score_report
from jantaku.scoring.result import ScoreError
from jantaku.tiles import Meld, NotationError

MAX_LINE = 100_000  # characters; a hand takes about 300


class _Case(msgspec.Struct):
    hand: str
    win: str
    melds: list[tuple[str, str]] = []
    tsumo: bool = False
    seat: str = "S"
    round: str = "E"
    dora: str | list[str] = ""
    ura: str | list[str] = ""
    flags: str | list[str] = []
    norths: int = 0
    counters: int = 0


def score_lines(source: str, rules: Rules) -> bool:
    """Whether every line could be read. One that cannot is named, and the rest are still answered."""
    all_read = True
    for number, line in enumerate(_lines(source), 1):
        if not line.strip():
            continue
        entries: dict[str, Any] = {}
        try:
            entries = _entries(line)
            answer = _answer(msgspec.convert(entries, _Case, strict=False), rules)
        except (ValueError, msgspec.MsgspecError, RecursionError) as error:
            message = f"line {number} is not a hand written as one JSON object: {error}"
            note(f"{source}: {message}")
            answer, all_read = refusal_report(ScoreError("impossible", message)), False
        print(json.dumps({"id": entries.get("id")} | answer), flush=source == "-")
    return all_read


def _lines(source: str) -> Iterator[str]:
    file: TextIO
    with refusing(source), open(0 if source == "-" else source, encoding="utf-8-sig", closefd=source != "-") as file:
        while line := file.readline(MAX_LINE + 1):
            if len(line.removesuffix("\n")) > MAX_LINE:
                raise ValueError(f"a line is longer than {MAX_LINE:,} characters")
            yield line


def _entries(line: str) -> dict[str, Any]:
    entries = msgspec.json.decode(line, type=dict[str, Any])
    return {key.strip().lower(): value for key, value in entries.items() if value is not None}


def _joined(tiles: str | list[str]) -> str:
    """With spaces, since in ``5mr5p`` either five could be the red one."""
    return tiles if isinstance(tiles, str) else " ".join(tiles)


def _answer(case: _Case, rules: Rules) -> dict[str, Any]:
    try:
        value = score(
            case.hand,
            case.win,
            melds=[Meld.parse(*meld) for meld in case.melds],
            tsumo=case.tsumo,
            seat=case.seat,
            round=case.round,
            dora=_joined(case.dora),
            ura=_joined(case.ura),
            flags=case.flags,
            norths=case.norths,
            counters=case.counters,
            rules=rules,
        )
    except ScoreError as error:
        return refusal_report(error)
    except NotationError as error:
        return refusal_report(ScoreError("impossible", str(error)))
    return score_report(value)
