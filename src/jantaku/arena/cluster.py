"""Plays games on a Ray cluster."""

import logging
import secrets
import socket
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from typing import Any
from urllib.parse import urlsplit

import jantaku
from jantaku.arena.games import GameRunner
from jantaku.arena.match import Match, Played

RETRIES = 20  # of games whose worker or machine is lost; a busy cluster loses many
_CONNECT_SECONDS = 5
_runners: dict[str, GameRunner] = {}  # in a Ray worker: a match's bots stay loaded from one task to the next


class Cluster:
    """Ray plays a lost task again elsewhere, and a game comes out the same wherever it is played."""

    def __init__(self, match: Match, objects: bytes, address: str, jobs: int | None) -> None:
        self._match, self._jobs = match, jobs
        self._stack = ExitStack()
        self._ray = self._stack.enter_context(joined(address))
        self._task = self._ray.remote(max_retries=RETRIES)(_play)
        self._cores = 1
        # In a list, Ray leaves it for the worker to fetch, which it does once.
        self._key, self._objects = secrets.token_hex(), [self._ray.put(objects)]

    @property
    def width(self) -> int:
        return self._jobs or self._cores

    def submit(self, numbers: list[int]) -> "Future[list[Played]]":
        self._cores = max(1, int(self._ray.cluster_resources().get("CPU", 1)))  # machines come and go
        games: Future[list[Played]] = Future()

        def finish(task: "Future[list[Played] | str]") -> None:
            if error := task.exception():
                games.set_exception(OSError(f"the cluster failed to play game {numbers[0] + 1}: {error}"))
            elif isinstance(reply := task.result(), str):
                games.set_exception(ValueError(reply))
            else:
                games.set_result(reply)

        task = self._task.remote(self._match, jantaku.__version__, self._key, self._objects, numbers)
        task.future().add_done_callback(finish)
        return games

    def close(self) -> None:
        self._stack.close()


@contextmanager
def joined(address: str) -> Iterator[Any]:
    """The `ray` module, connected. A connection that the caller had made already is left open."""
    try:
        import ray
    except ImportError:
        raise ValueError("playing on a cluster needs Ray: install Jantaku with its 'ray' extra") from None
    if ray.is_initialized():
        yield ray
        return
    _knock(address)
    try:
        ray.init(address=address, logging_level=logging.ERROR)
    except (OSError, RuntimeError, ValueError) as error:
        raise ValueError(f"cannot join the Ray cluster at {address}: {error}") from None
    try:
        yield ray
    finally:
        ray.shutdown()


def _knock(address: str) -> None:
    """Ray itself would try a wrong address for minutes."""
    if address == "auto":
        return
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        if not parts.hostname or not parts.port:
            raise ValueError("write it as HOST:PORT, ray://HOST:PORT or auto")
        socket.create_connection((parts.hostname, parts.port), _CONNECT_SECONDS).close()
    except (OSError, ValueError) as error:
        raise ValueError(f"there is no Ray cluster at {address!r}: {error}") from None


def _play(match: Match, version: str, key: str, objects: list[Any], numbers: list[int]) -> list[Played] | str:
    import ray

    if version != jantaku.__version__:
        return f"{socket.gethostname()} has Jantaku {jantaku.__version__}, and this machine has {version}"
    if key not in _runners:
        while _runners:
            _runners.popitem()[1].close()
        try:
            _runners[key] = GameRunner.in_worker(match, ray.get(objects[0]))
        except ValueError as error:
            return f"on {socket.gethostname()}: {error}"
    return _runners[key].run(numbers)
