"""Processes for long work. On a thread it would hold the interpreter's lock, and so slow every table."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

T = TypeVar("T")
_WORKERS = 2


class Workers:
    """They start when first needed, run at a low priority, and end with the server, however that ends."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def run(self, work: Callable[..., T], *arguments: object) -> T:
        """Blocks. `work` is a module's own function; its arguments, result and errors are pickled."""
        with self._lock:
            pool = self._pool = self._pool or ProcessPoolExecutor(
                _WORKERS, multiprocessing.get_context("spawn"), _start
            )
        try:
            return pool.submit(work, *arguments).result()
        except BrokenProcessPool:  # one was killed, and the next job gets new ones
            with self._lock:
                if self._pool is pool:
                    self._pool = None
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _start() -> None:
    logging.basicConfig(format="jantaku: %(message)s")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to answer
    if sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=_end_with_server, daemon=True).start()


def _end_with_server() -> None:
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(0)
