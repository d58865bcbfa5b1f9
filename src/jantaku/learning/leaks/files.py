"""Summarises one player's games in many files, on several cores."""

from collections.abc import Generator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from jantaku.engines.names import is_built_in
from jantaku.engines.playable import why_unplayable
from jantaku.learning.leaks.summary import Summary, summarise
from jantaku.records import Record, RecordError, refereed, verify
from jantaku.records.files import RecordFile
from jantaku.records.model import seats_named
from jantaku.review import Judge, make_judge
from jantaku.rules import Rules
from jantaku.runner.workers import ThisProcess, Workers, cores, results_in_order


class Read(NamedTuple):
    """One game. It has a summary, or a problem, or else not the player."""

    name: str
    players: Sequence[str] = ()
    summary: Summary | None = None
    problem: str = ""


def read_all(
    files: Sequence[RecordFile], player: str, rules: Rules | None, judge: Judge, typed: str, jobs: int | None
) -> Generator[Read, None, None]:
    """In the files' order. `typed` is the judge as ``--judge`` names it; one from outside runs only once."""
    width = min(jobs or cores(), len(files)) if is_built_in(typed) else 1
    make = partial(_Reader, player, rules, typed)
    with closing(Workers(make, width) if width > 1 else ThisProcess(make(judge))) as pool:
        for games in results_in_order(pool, files):
            yield from games


class _Reader:
    def __init__(self, player: str, rules: Rules | None, typed: str, judge: Judge | None = None) -> None:
        self._player, self._rules, self._typed, self._judge = player, rules, typed, judge or make_judge(typed)

    def run(self, file: RecordFile) -> list[Read]:
        return [self._read(name, record) for name, record in file.games(self._rules)]

    def close(self) -> None:
        """It holds nothing."""

    def _read(self, name: str, record: Record | RecordError) -> Read:
        if isinstance(record, RecordError):
            return Read(name, problem=str(record))
        if not (seats := seats_named(record.names, [self._player])):
            return Read(name, record.names)
        if problem := verify(record) or why_unplayable(self._typed, record.rules):
            return Read(name, problem=str(problem))
        return Read(name, record.names, summarise(refereed(record), seats[0], self._judge))
