"""Does a job's tasks on this machine: in this process, or in a worker process for each core."""

import os
import pickle
import sys
import threading
from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, suppress
from operator import index
from queue import Empty, SimpleQueue
from typing import Any, Protocol

from jantaku.engines.child import WAKE_SECONDS, Child, Fault, become_child

ATTEMPTS = 5  # at a task whose worker dies
MAX_JOBS = 1024
_LEAVE_SECONDS = 60  # a worker ends its own bots, so on a busy machine it must not be killed first
# There is a worker for each core already, so a model's own threads would only fight each other.
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class Job(Protocol):
    def run(self, task: Any) -> Any: ...

    def close(self) -> None: ...


class Pool(Protocol):
    @property
    def width(self) -> int:
        """How many tasks it does at once."""
        ...

    def submit(self, task: Any) -> "Future[Any]": ...

    def close(self) -> None: ...


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def checked_jobs(jobs: int | None) -> int | None:
    if jobs is not None and not 1 <= index(jobs) <= MAX_JOBS:
        raise ValueError(f"jobs must be from 1 to {MAX_JOBS}, not {jobs}")
    return jobs and index(jobs)


class ThisProcess:
    width = 1

    def __init__(self, job: Job) -> None:
        self._job = job

    def submit(self, task: Any) -> "Future[Any]":
        done: Future[Any] = Future()
        done.set_result(self._job.run(task))
        return done

    def close(self) -> None:
        self._job.close()


class Workers:
    """A worker starts when a task needs it, and calls `make_job` once. One that dies is replaced, and its task redone.

    A job's ValueError or OSError is raised by the task's future. These workers are not `multiprocessing`'s, which
    would run the caller's script again in each of them.
    """

    def __init__(self, make_job: Callable[[], Job], width: int) -> None:
        self.width = width
        self._setup = pickle.dumps(make_job)
        self._threads = ThreadPoolExecutor(width)
        self._idle: SimpleQueue[Child] = SimpleQueue()
        self._started: list[Child] = []
        self._is_closed = False
        self._lock = threading.Lock()  # so that no worker is replaced once they are being closed

    def submit(self, task: Any) -> "Future[Any]":
        return self._threads.submit(self._run, task)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._started:
            worker.end_input()
        for worker in self._started:
            worker.close()

    def _start(self) -> Child:
        with self._lock:
            if self._is_closed:
                raise OSError("the work was stopped")
            try:
                worker = Child.python(__name__, None, **_ONE_THREAD)
            except Fault as fault:
                raise OSError(f"a worker {fault}") from None
            worker.patience = _LEAVE_SECONDS
            self._started.append(worker)
        worker.tell(self._setup)
        return worker

    def _run(self, task: Any) -> Any:
        try:
            worker = self._idle.get_nowait()
        except Empty:
            worker = self._start()
        try:
            for _ in range(ATTEMPTS):
                try:
                    line = worker.ask(pickle.dumps(task), None, limit=sys.maxsize)
                except Fault as fault:
                    reason = fault
                    worker.close()
                    worker = self._start()
                else:
                    reply = pickle.loads(b64decode(line))
                    if isinstance(reply, Exception):
                        raise reply
                    return reply
            raise OSError(f"{ATTEMPTS} workers in a row died at the same task; the last {reason}")
        finally:
            self._idle.put(worker)


def results_in_order(pool: Pool, tasks: Sequence[Any]) -> Iterator[Any]:
    """Only a few tasks for each worker are handed out ahead, which bounds what waits in memory."""
    running: deque[Future[Any]] = deque()
    for nth, task in enumerate(tasks, 1):
        running.append(pool.submit(task))
        while running and (len(running) > 4 * (pool.width - 1) or nth == len(tasks)):
            if wait([running[0]], WAKE_SECONDS).done:
                yield running.popleft().result()


def serve() -> None:
    requests, replies = become_child()
    with suppress(StopIteration, BrokenPipeError), ExitStack() as stack:
        make_job, job = next(requests), None
        for task in requests:
            try:
                job = job or stack.enter_context(closing(make_job()))
                reply = job.run(task)
            except ValueError as error:
                reply = ValueError(str(error))
            except OSError as error:
                reply = error
            replies.write(b64encode(pickle.dumps(reply)) + b"\n")
            replies.flush()
