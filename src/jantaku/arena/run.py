"""Runs a match: hands out its games, and gathers, records and saves what comes back."""

import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain, islice
from operator import index
from os import PathLike
from pathlib import Path

from jantaku.arena.games import GameRunner
from jantaku.arena.lineup import Lineup, pickled, read_lineup
from jantaku.arena.match import Match, Played
from jantaku.arena.results import MatchResult, Totals
from jantaku.arena.round_robin import games_to_seat_all
from jantaku.bots import Bot, Evaluator
from jantaku.engines.child import WAKE_SECONDS
from jantaku.engines.drivers import MOVE_TIME, TimeLimits
from jantaku.engines.playable import why_unplayable
from jantaku.rules import Rules, given_rules
from jantaku.runner.workers import Pool, ThisProcess, Workers, checked_jobs, cores

MAX_GAMES = 10**9
_TASK_SECONDS = 0.25  # long enough to hide the cost of handing it out, short enough to lose
_MAX_TASK = 32  # games, unless an evaluator's block is larger
_LEAD = 4  # tasks that each worker may run ahead of a slow one: this bounds the memory
_log = logging.getLogger("jantaku.arena")


def run_match(
    bots: Sequence[str | Bot | Evaluator],
    games: int,
    *,
    seed: int = 0,
    rules: Rules | str = "ema2008",
    jobs: int | None = None,
    ray: str | None = None,
    logs: str | PathLike[str] | None = None,
    log_format: str = "jantaku",
    move_time: float = MOVE_TIME,
    load_time: float | None = None,
    progress: str | PathLike[str] | None = None,
    restart: bool = False,
    on_progress: Callable[[int], None] | None = None,
) -> MatchResult:
    """Plays `games` between `bots`, names or objects, as ``jantaku arena`` does. More than seats play a round robin.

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

    rules, games, jobs, log_format = given_rules(rules), index(games), checked_jobs(jobs), format_named(log_format)
    if not -(2**63) <= index(seed) < 2**64:
        raise ValueError("the seed must fit in 64 bits")
    TimeLimits.checked(move_time, load_time)
    lineup = read_lineup(bots, rules)
    match = Match(
        lineup.names, rules, index(seed), float(move_time), str(Path.cwd()), log_format if logs else None, load_time
    )
    _check_size(match, games)
    for reason in {why_unplayable(name, rules) for name in match.bots} - {""}:
        _log.warning("Expect fouls: %s.", reason)

    with ExitStack() as stack:
        # This finds every bot before anything is played or written.
        runner = stack.enter_context(closing(GameRunner(match, lineup.objects)))
        checkpoint = Checkpoint(
            match, games, runner.code_hashes() | lineup.hashes, Path(logs).resolve() if logs else None
        )
        checkpoint.open(Path(progress) if progress else None, restart)
        runner.match = match = checkpoint.match
        totals = checkpoint.progress.totals
        pool = stack.enter_context(closing(_pool(runner, lineup, games, jobs, ray)))
        if on_progress:
            on_progress(totals.played)
        for played in _play(pool, totals, runner.block):
            checkpoint.add(played)
            for foul in played.fouls:
                _log.warning("Foul in game %d: %s", played.number + 1, foul)
            if on_progress:
                on_progress(totals.played)
    checkpoint.finish()
    return totals.result(match)


def _check_size(match: Match, games: int) -> None:
    if not 1 <= games <= MAX_GAMES:
        raise ValueError(f"a match has from 1 to {MAX_GAMES:,} games, not {games}")
    if match.is_round_robin and games < (least := games_to_seat_all(len(match.bots), match.rules.players)):
        raise ValueError(f"a round robin of {len(match.bots)} bots takes at least {least} games, not {games}")


def _pool(runner: GameRunner, lineup: Lineup, games: int, jobs: int | None, ray: str | None) -> Pool:
    width = min(jobs or cores(), -(-games // runner.block))
    if ray is None and width == 1:
        return ThisProcess(runner)
    runner.close()
    if ray is None:
        return Workers(partial(GameRunner.in_worker, runner.match, pickled(lineup.objects)), width)
    from jantaku.arena.cluster import Cluster

    return Cluster(runner.match, pickled(lineup.objects), ray.strip(), jobs)


def _play(pool: Pool, totals: Totals, block: int = 1) -> Iterator[Played]:
    """The games that `totals` lacks, as they end. The caller adds each to it.

    A `block` of games is played whole, even where an earlier run has saved some of them.
    """
    firsts = range(totals.added // block * block, totals.games, block)
    blocks = (range(first, min(first + block, totals.games)) for first in firsts)
    unsent = (numbers for numbers in blocks if not all(map(totals.has, numbers)))
    sent, size, lead = totals.added, 1, _LEAD * max(_MAX_TASK, block)
    running: set[Future[list[Played]]] = set()
    while totals.played < totals.games:
        while len(running) < pool.width and (not running or sent - totals.added < lead * pool.width):
            # Tasks shrink near the end, so that the workers finish together.
            wanted = min(size, (totals.games - sent) // (2 * pool.width))
            numbers = list(chain.from_iterable(islice(unsent, max(1, wanted // block))))
            if not numbers:
                break
            running.add(pool.submit(numbers))
            sent = numbers[-1] + 1
        done, running = wait(running, WAKE_SECONDS, FIRST_COMPLETED)
        for future in done:
            games = future.result()
            seconds = sum(played.seconds for played in games) / len(games)
            size = int(_TASK_SECONDS / max(seconds, _TASK_SECONDS / _MAX_TASK))
            yield from (played for played in games if not totals.has(played.number))
