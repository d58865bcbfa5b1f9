"""Runs a match: hands out its games, and gathers, records and saves what comes back."""

import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from itertools import islice
from operator import index
from os import PathLike
from pathlib import Path

from jantaku.arena.match import Match, Played
from jantaku.arena.results import MatchResult, Totals
from jantaku.arena.workers import MAX_JOBS, Pool, ThisProcess, Workers, cores
from jantaku.engines.child import WAKE_SECONDS
from jantaku.engines.entrant import MOVE_TIME, Entrant
from jantaku.rules import Rules, given_rules

MAX_GAMES = 10**9
_BATCH_SECONDS = 0.25  # long enough to hide the cost of handing it out, short enough to lose
_MAX_BATCH = 32
_LEAD = 4 * _MAX_BATCH  # games that each worker may run ahead of a slow one: this bounds the memory
_log = logging.getLogger("jantaku.arena")


def run_match(
    bots: Sequence[str],
    games: int,
    *,
    seed: int = 0,
    rules: Rules | str = "ema2008",
    jobs: int | None = None,
    ray: str | None = None,
    logs: str | PathLike[str] | None = None,
    log_format: str = "jantaku",
    move_time: float = MOVE_TIME,
    progress: str | PathLike[str] | None = None,
    restart: bool = False,
    on_progress: Callable[[int], None] | None = None,
) -> MatchResult:
    """Plays `games` between `bots`, a name for each seat, as ``jantaku arena`` does.

    With `progress`, a file or an existing folder, the same call goes on from where it was interrupted,
    unless it is to `restart`. `on_progress` is given the number of games played, first as the match begins.
    Fouls are warnings of the ``jantaku.arena`` logger. Raises ValueError for unusable input.

    >>> result = run_match(["novice", "random", "random", "random"], games=4, jobs=1)
    >>> [bot.name for bot in result.bots], result.bots[0].mean_place < 2.5
    (['novice', 'random'], True)
    """
    # Every worker imports this module, and starts sooner without the readers of records.
    from jantaku.arena.checkpoint import Checkpoint
    from jantaku.records.formats import format_named

    rules = given_rules(rules)
    games, jobs = index(games), None if jobs is None else index(jobs)
    if not 1 <= games <= MAX_GAMES:
        raise ValueError(f"a match has from 1 to {MAX_GAMES:,} games, not {games}")
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise ValueError(f"jobs must be from 1 to {MAX_JOBS}, not {jobs}")
    if not -(2**63) <= index(seed) < 2**64:
        raise ValueError("the seed must fit in 64 bits")
    log_format = format_named(log_format)
    match = Match(
        _lineup(bots, rules), rules, index(seed), float(move_time), str(Path.cwd()), log_format if logs else None
    )
    checkpoint = Checkpoint(match, games, _editions(match), Path(logs).resolve() if logs else None)
    checkpoint.open(Path(progress) if progress else None, restart)
    totals = checkpoint.progress.totals
    with closing(_pool(match, games, jobs, ray)) as pool:
        if on_progress:
            on_progress(totals.played)
        for played in _play(pool, totals):
            checkpoint.add(played)
            for foul in played.fouls:
                _log.warning("Foul in game %d: %s", played.number + 1, foul)
            if on_progress:
                on_progress(totals.played)
    checkpoint.finish()
    return totals.result(match)


def _lineup(bots: Sequence[str], rules: Rules) -> tuple[str, ...]:
    """Each bot under the first spelling that it was given."""
    if isinstance(bots, str) or not all(isinstance(bot, str) for bot in bots):
        raise ValueError("give the bots as a list of names, such as 'steady' or 'module:Class'")
    if len(bots) != rules.players:
        raise ValueError(f"these rules seat {rules.players}: name {rules.players} bots, not {len(bots)}")
    spellings: dict[str, str] = {}
    return tuple(spellings.setdefault(bot.strip() if ":" in bot else bot.strip().lower(), bot) for bot in bots)


def _editions(match: Match) -> dict[str, str]:
    """Finds every bot before anything is played or written."""
    editions = {}
    for name in dict.fromkeys(match.bots):
        with closing(Entrant(name, match.move_time, match.folder)) as entrant:
            editions[name] = entrant.code_hash()
    return editions


def _pool(match: Match, games: int, jobs: int | None, ray: str | None) -> Pool:
    if ray is not None:
        from jantaku.arena.cluster import Cluster

        return Cluster(match, ray.strip(), jobs)
    width = min(jobs or cores(), games)
    return ThisProcess(match) if width == 1 else Workers(match, width)


def _play(pool: Pool, totals: Totals) -> Iterator[Played]:
    """The games that `totals` lacks, as they end. The caller adds each to it."""
    unsent = (number for number in range(totals.added, totals.games) if not totals.has(number))
    sent, batch = totals.added, 1
    running: set[Future[list[Played]]] = set()
    while totals.played < totals.games:
        while len(running) < pool.width and (not running or sent - totals.added < _LEAD * pool.width):
            # Batches shrink near the end, so that the workers finish together.
            numbers = list(islice(unsent, max(1, min(batch, (totals.games - sent) // (2 * pool.width)))))
            if not numbers:
                break
            running.add(pool.submit(numbers))
            sent = numbers[-1] + 1
        done, running = wait(running, WAKE_SECONDS, FIRST_COMPLETED)
        for future in done:
            games = future.result()
            seconds = sum(played.seconds for played in games) / len(games)
            batch = int(_BATCH_SECONDS / max(seconds, _BATCH_SECONDS / _MAX_BATCH))
            yield from games
