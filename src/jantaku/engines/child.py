"""A program that we talk to through pipes, and that can neither block us nor outlive us."""

import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from subprocess import PIPE
from typing import Any, BinaryIO, NoReturn

from jantaku.engines import watchdog
from jantaku.text import printable

MAX_REPLY = 1 << 20  # bytes in a bot's line; a move with a network's output attached takes a thousand
WAKE_SECONDS = 0.25  # a wait can sleep through a signal that comes as it begins, and through any on Windows
_GRACE = 2.0  # seconds to read the rest of its input, finish its own files and exit
_running: set["Child"] = set()
_starting = threading.RLock()  # so that no child begins while this process ends them all


class Fault(Exception):
    """What a program did wrong, in words that follow its name."""

    def __str__(self) -> str:
        return printable(super().__str__())


class Child:
    patience = 1.0  # seconds between being told to end and being killed

    def __init__(self, command: list[str], folder: str | None = None, settings: dict[str, str] | None = None) -> None:
        try:
            with _starting:
                self._process = subprocess.Popen(
                    command, stdin=PIPE, stdout=PIPE, cwd=folder, env=settings, **watchdog.OWN_GROUP
                )
                _running.add(self)
                watchdog.watch(self._process.pid)
        except OSError as error:
            raise Fault(f"could not be started: {error.strerror}") from None
        self._owes_answer = False
        self._requests: SimpleQueue[tuple[bytes, int] | None] = SimpleQueue()
        self._lines: SimpleQueue[bytes | None] = SimpleQueue()
        # Pipes have no time limit that works everywhere, but waiting for a thread has.
        threading.Thread(target=self._talk, daemon=True).start()

    @classmethod
    def python(cls, module: str, folder: str | None = None, **defaults: str) -> "Child":
        """Runs the `serve` function of one of our modules, with our import path and these environment variables."""
        path = os.pathsep.join(filter(None, sys.path))
        settings = {"PYTHONHASHSEED": "0", **defaults, **os.environ, "PYTHONPATH": path}
        return cls([sys.executable, "-P", "-c", f"from {module} import serve; serve()"], folder, settings)

    def tell(self, data: bytes) -> None:
        """Sends without waiting."""
        self._requests.put((data, 0))

    def ask(self, data: bytes, seconds: float | None, *, spent: float = 0, limit: int = MAX_REPLY) -> bytes:
        """Sends, and returns the next line that is not blank. After a `Fault` the child can only be closed."""
        if self not in _running:
            raise Fault("was stopped")
        self._owes_answer = True
        self._requests.put((data, limit))
        try:
            line = self._next_line(math.inf if seconds is None else seconds - spent)
        except Empty:
            raise Fault(f"gave no answer in {seconds:.3g} s") from None
        if line is None:
            code = self._wait(_GRACE)
            if code is None:
                raise Fault("closed its input or output")
            raise Fault(f"was killed by signal {-code}" if code < 0 else f"exited with code {code}")
        if len(line) >= limit:
            raise Fault(f"wrote a line of over {limit:,} bytes")
        self._owes_answer = False
        return line

    def _next_line(self, seconds: float) -> bytes | None:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > WAKE_SECONDS:
            with suppress(Empty):
                return self._lines.get(timeout=WAKE_SECONDS)
        return self._lines.get(timeout=max(0, left))

    def end_input(self) -> None:
        self._requests.put(None)

    def close(self) -> None:
        """Ends it and all that it started. One that is not busy first gets a moment to leave by itself."""
        if self not in _running:
            return
        self.end_input()
        self._lines.put(None)
        try:
            if self._wait(0 if self._owes_answer else _GRACE) is None:
                self.end(is_final=False)
                self._wait(self.patience)
        finally:
            self.end(is_final=True)
            self._wait(_GRACE)
            _running.discard(self)
            watchdog.release(self._process.pid)

    def _wait(self, seconds: float) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(seconds)
        return None

    def end(self, *, is_final: bool) -> None:
        """Signals it and all that it started."""
        watchdog.end_group(self._process.pid, is_final=is_final)

    def _talk(self) -> None:
        sink, source = self._process.stdin, self._process.stdout
        assert sink and source
        with source:
            with suppress(OSError), sink:
                while request := self._requests.get():
                    data, limit = request
                    sink.write(data)
                    sink.flush()
                    if limit:
                        while (line := source.readline(limit)).isspace() and len(line) < limit:
                            pass
                        self._lines.put(line or None)
            self._lines.put(None)
            # Its last words are read, so that they do not break its pipe.
            while source.read(4096):
                pass


def become_child() -> tuple[Iterator[Any], BinaryIO]:
    """For `serve`: the parent's pickled requests, and the pipe for replies. A stray `print` goes to standard error."""
    source, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    signal.signal(signal.SIGTERM, _leave)
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=[source, requests], daemon=True).start()
    return iter(requests.get, None), replies


def _listen(source: BinaryIO, requests: SimpleQueue[Any]) -> None:
    """The pipe ends when the parent does, however and whenever that is, and then even a busy child must go."""
    try:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                requests.put(pickle.load(source))
    finally:
        requests.put(None)
        time.sleep(_GRACE)
        _leave()


def _leave(*_: object) -> NoReturn:
    """Ends this process now, and its children first."""
    with _starting:
        for child in list(_running):
            child.end(is_final=True)
        os._exit(0)
