"""When the server looks for reference cycles among its old objects. Every table stands still while it does.

Python looks whenever a quarter of them have been replaced. With 200 tables that is once a minute, for a fifth of a
second, and finds next to nothing: only a closed socket or room leaves old cycles.
"""

import gc
import sys
import threading
import time

LONGEST_GAP = 600.0  # seconds, since a few objects can hold much memory
_CHECK_SECONDS = 1.0
_NEVER = 2**30


class FullCollections:
    """One is due when the objects have doubled since the last, or after `LONGEST_GAP`."""

    def __init__(self, now: float) -> None:
        self._last, self._blocks = now, sys.getallocatedblocks()

    def run_if_due(self, now: float) -> None:
        if now > self._last + LONGEST_GAP or sys.getallocatedblocks() > 2 * self._blocks:
            gc.collect()
            self._last, self._blocks = now, sys.getallocatedblocks()


def collect_seldom() -> None:
    """For the rest of this process's life. Young objects are collected as usual."""
    gc.freeze()  # or each full collection would walk every loaded module
    gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
    threading.Thread(target=_keep_checking, args=[FullCollections(time.monotonic())], daemon=True).start()


def _keep_checking(collections: FullCollections) -> None:
    while True:
        time.sleep(_CHECK_SECONDS)
        collections.run_if_due(time.monotonic())
