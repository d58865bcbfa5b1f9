"""Calls functions in this process, in a worker for each core, or on a Ray cluster, and counts their CPU time."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager
from time import process_time
from typing import Any, TypeVar

from jantaku.arena.cluster import RETRIES, joined
from jantaku.runner.workers import ThisProcess, Workers, cores

T = TypeVar("T")
_Task = tuple[int, Callable[..., Any], tuple[Any, ...]]


def timed_call(task: _Task) -> tuple[Any, float]:
    caller, function, arguments = task
    start = process_time()
    return function(*arguments), 0.0 if os.getpid() == caller else process_time() - start


class Calls:
    """The job of a worker on this machine."""

    run = staticmethod(timed_call)

    def close(self) -> None:
        pass


class Pool:
    def __init__(self, width: int, submit: Callable[[_Task], "Future[tuple[Any, float]]"]) -> None:
        self.width, self._submit = width, submit
        self._seconds = -process_time()

    def map(self, function: Callable[..., T], calls: Sequence[tuple[Any, ...]]) -> list[T]:
        futures = [self._submit((os.getpid(), function, arguments)) for arguments in calls]
        self._seconds += sum(future.result()[1] for future in futures)
        return [future.result()[0] for future in futures]

    def cpu_seconds(self) -> float:
        """Of this process and the workers, since the pool was opened."""
        return self._seconds + process_time()


@contextmanager
def open_pool(jobs: int | None, ray_address: str | None) -> Iterator[Pool]:
    if ray_address is None:
        width = jobs or cores()
        with closing(ThisProcess(Calls()) if width == 1 else Workers(Calls, width)) as workers:
            yield Pool(width, workers.submit)
        return
    with joined(ray_address) as ray:
        remote = ray.remote(max_retries=RETRIES)(timed_call).remote
        yield Pool(jobs or max(1, int(ray.cluster_resources().get("CPU", 1))), lambda task: remote(task).future())
