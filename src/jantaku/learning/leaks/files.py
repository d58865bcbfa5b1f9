"""Summarises one player's games in many files, on several cores."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from jantaku.bots import BOT_NAMES
from jantaku.engines.evaluators import why_unplayable
from jantaku.learning.leaks.summary import Summary, seats_named, summarise
from jantaku.records import RecordError, refereed, verify
from jantaku.records.files import RecordFile
from jantaku.review import Judge, make_judge
from jantaku.rules import Rules

_BATCH = 64  # files handed out at a time, which bounds what waits in memory


class Read(NamedTuple):
    """One game. It has a summary, or a problem, or else not the player."""

    name: str
    players: Sequence[str] = ()
    summary: Summary | None = None
    problem: str = ""


def read_all(
    files: Sequence[RecordFile], player: str, rules: Rules | None, judge: Judge, typed: str, jobs: int
) -> Iterator[Read]:
    """In the files' order. `typed` is the judge as ``--judge`` names it; one from outside runs only once."""
    if jobs == 1 or len(files) < 2 or judge.name not in BOT_NAMES:
        for file in files:
            yield from _read(player, rules, typed, judge, file)
        return
    work = partial(_read_in_worker, player, rules, typed, judge.scale.objective)
    with ProcessPoolExecutor(min(jobs, len(files))) as pool:
        for first in range(0, len(files), _BATCH * jobs):
            for games in pool.map(work, files[first : first + _BATCH * jobs]):
                yield from games


def _read_in_worker(
    player: str, rules: Rules | None, typed: str, objective: tuple[float, ...] | None, file: RecordFile
) -> list[Read]:
    return list(_read(player, rules, typed, make_judge(typed, objective), file))


def _read(player: str, rules: Rules | None, typed: str, judge: Judge, file: RecordFile) -> Iterator[Read]:
    for name, record in file.games(rules):
        if isinstance(record, RecordError):
            yield Read(name, problem=str(record))
        elif not (seats := seats_named(record.names, [player])):
            yield Read(name, record.names)
        elif problem := verify(record) or why_unplayable(typed, record.rules):
            yield Read(name, problem=str(problem))
        else:
            yield Read(name, record.names, summarise(refereed(record), seats[0], judge))
