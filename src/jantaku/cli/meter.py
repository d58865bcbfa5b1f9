"""How far a long command has come, on standard error."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from jantaku.text import printable

_LINE_SECONDS = 10  # between lines of progress, where there is no terminal for a bar


def say(line: str) -> None:
    """One line on standard error, with anything that a terminal would obey escaped."""
    print(printable(line), file=sys.stderr, flush=True)


class Meter:
    """A bar on a terminal, and elsewhere a line now and then, such as ``5 of 8 games played``."""

    def __init__(self, things: str, done: str) -> None:
        self._things, self._done = things, done
        self._bar: Any = None
        self._shown_at: float | None = None

    @property
    def has_begun(self) -> bool:
        return self._shown_at is not None

    def show(self, count: int, total: int) -> None:
        if self._shown_at is None:
            self._shown_at = monotonic()
            if sys.stderr.isatty():
                self._start_bar(count, total)
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=count)
        elif count == total or monotonic() - self._shown_at >= _LINE_SECONDS:
            self._shown_at = monotonic()
            say(f"{count:,} of {total:,} {self._things} {self._done}")

    def close(self) -> None:
        if self._bar:
            self._bar.stop()

    def _start_bar(self, count: int, total: int) -> None:
        from rich import console, progress

        columns = progress.BarColumn(), progress.MofNCompleteColumn(), self._things, progress.TimeRemainingColumn()
        self._bar = progress.Progress(
            *columns, console=console.Console(stderr=True), refresh_per_second=2, speed_estimate_period=600
        )
        self._bar.add_task("", total=total, completed=count)
        self._bar.start()


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """`kill` raises KeyboardInterrupt, as Ctrl-C does."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
