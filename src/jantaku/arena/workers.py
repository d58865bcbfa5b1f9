"""Plays games on this machine: in this process, or in a worker process for each core."""

import os
import pickle
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from queue import SimpleQueue
from typing import Protocol

import msgspec

from jantaku.arena.match import GameRunner, Match, Played
from jantaku.engines.child import Child, Fault, become_child

ATTEMPTS = 5  # at games whose worker dies
MAX_JOBS = 1024
_LEAVE_SECONDS = 60  # only a worker can end its bots, so on a busy machine it must not be killed first


class Pool(Protocol):
    @property
    def width(self) -> int:
        """How many batches of games it plays at once."""
        ...

    def submit(self, numbers: list[int]) -> "Future[list[Played]]": ...

    def close(self) -> None: ...


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class ThisProcess:
    width = 1

    def __init__(self, match: Match) -> None:
        self._runner = GameRunner(match)

    def submit(self, numbers: list[int]) -> "Future[list[Played]]":
        done: Future[list[Played]] = Future()
        done.set_result([self._runner.play(number) for number in numbers])
        return done

    def close(self) -> None:
        self._runner.close()


class Workers:
    """A worker that dies is replaced, and its games are played again.

    These are not `multiprocessing`'s, which would run the caller's script again in each of them.
    """

    def __init__(self, match: Match, width: int) -> None:
        self.width = width
        self._match = match
        self._threads = ThreadPoolExecutor(width)
        self._idle: SimpleQueue[Child] = SimpleQueue()
        self._started: list[Child] = []
        self._is_closed = False
        self._lock = threading.Lock()  # so that no worker is replaced once they are being closed
        try:
            for _ in range(width):
                self._idle.put(self._start())
        except BaseException:
            self.close()
            raise

    def submit(self, numbers: list[int]) -> "Future[list[Played]]":
        return self._threads.submit(self._play, numbers)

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
                raise OSError("the match was stopped")
            try:
                worker = Child.python(__name__)
            except Fault as fault:
                raise OSError(f"a worker {fault}") from None
            worker.patience = _LEAVE_SECONDS
            self._started.append(worker)
        worker.tell(pickle.dumps(self._match))
        return worker

    def _play(self, numbers: list[int]) -> list[Played]:
        worker = self._idle.get()
        try:
            for _ in range(ATTEMPTS):
                try:
                    line = worker.ask(pickle.dumps(numbers), None, limit=sys.maxsize)
                except Fault as fault:
                    reason = fault
                    worker.close()
                    worker = self._start()
                else:
                    reply: list[Played] | str = msgspec.json.decode(line, type=list[Played] | str)
                    if isinstance(reply, str):
                        raise ValueError(reply)
                    return reply
            raise OSError(f"{ATTEMPTS} workers died in game {numbers[0] + 1}; the last {reason}")
        finally:
            self._idle.put(worker)


def serve() -> None:
    requests, replies = become_child()

    def reply(answer: list[Played] | str) -> None:
        replies.write(msgspec.json.encode(answer) + b"\n")
        replies.flush()

    with suppress(StopIteration, BrokenPipeError):
        try:
            runner = GameRunner(next(requests))
        except ValueError as error:
            for _ in requests:
                reply(str(error))
            return
        with closing(runner):
            for numbers in requests:
                reply([runner.play(number) for number in numbers])
