"""Plays games on a Ray cluster."""

import socket
from concurrent.futures import Future
from typing import Any
from urllib.parse import urlsplit

import jantaku
from jantaku.arena.match import GameRunner, Match, Played

RETRIES = 20  # of games whose worker or machine is lost; a busy cluster loses many
_CONNECT_SECONDS = 5
_runners: dict[Match, GameRunner] = {}  # in a Ray worker: its bots stay loaded from one task to the next


class Cluster:
    """Ray plays a lost task again elsewhere, and a game comes out the same wherever it is played."""

    def __init__(self, match: Match, address: str, jobs: int | None) -> None:
        try:
            import ray
        except ImportError:
            raise ValueError("playing on a cluster needs Ray: install Jantaku with its 'ray' extra") from None
        self._ray: Any = ray
        self._match, self._jobs = match, jobs
        self._is_ours = not self._ray.is_initialized()
        if self._is_ours:
            _knock(address)
            try:
                self._ray.init(address=address, logging_level="ERROR")
            except (OSError, RuntimeError, ValueError) as error:
                raise ValueError(f"cannot join the Ray cluster at {address}: {error}") from None
        self._task = self._ray.remote(max_retries=RETRIES)(_play)
        self._cores = 1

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

        self._task.remote(self._match, jantaku.__version__, numbers).future().add_done_callback(finish)
        return games

    def close(self) -> None:
        if self._is_ours:
            self._ray.shutdown()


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


def _play(match: Match, version: str, numbers: list[int]) -> list[Played] | str:
    if version != jantaku.__version__:
        return f"{socket.gethostname()} has Jantaku {jantaku.__version__}, and this machine has {version}"
    if match not in _runners:
        while _runners:
            _runners.popitem()[1].close()
        try:
            _runners[match] = GameRunner(match)
        except ValueError as error:
            return f"on {socket.gethostname()}: {error}"
    return [_runners[match].play(number) for number in numbers]
