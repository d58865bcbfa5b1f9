"""Calls functions in this process, in a worker for each core, or on a Ray cluster, and counts their CPU time."""

import gc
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
    gc.disable()  # play makes few cycles, and looking for them takes a tenth of its time
    try:
        return function(*arguments), 0.0 if os.getpid() == caller else process_time() - start
    finally:
        gc.enable()


class Calls:
    """The job of a worker on this machine."""

    run = staticmethod(timed_call)

    def close(self) -> None:
        pass


class Pool:
    def __init__(self, width: int, submit: Callable[[_Task], "Future[tuple[Any, float]]"]) -> None:
        self.width, self._submit = width, submit
        self._seconds = -process_time()

    def start(self, function: Callable[..., T], *arguments: object) -> Callable[[], T]:
        """Returns a function, to be called once, that waits for the answer."""
        future = self._submit((os.getpid(), function, arguments))

        def answer() -> T:
            self._seconds += future.result()[1]
            found: T = future.result()[0]
            return found

        return answer

    def map(self, function: Callable[..., T], calls: Sequence[tuple[Any, ...]]) -> list[T]:
        return [answer() for answer in [self.start(function, *arguments) for arguments in calls]]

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
