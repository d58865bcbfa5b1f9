"""Processes for long work. On a thread it would hold the interpreter's lock, and so slow every table."""

import logging
import os
import pickle
import sys
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from jantaku.runner.workers import Workers
from jantaku.server.refusal import Refused

T = TypeVar("T")

_WORKERS = 2


class BackgroundWorkers:
    """They start when first needed, run at a low priority, and end with the server, however that ends."""

    def __init__(self) -> None:
        self._workers = Workers(_Calls, _WORKERS)
        self._is_closed = False

    def run(self, work: Callable[..., T], *arguments: object) -> T:
        """Blocks. `work` is a module's own function; its arguments, result and errors are pickled."""
        result: T
        try:
            result, error = self._workers.submit(pickle.dumps(partial(work, *arguments))).result()
        except Exception:
            if self._is_closed:
                raise Refused("broken", "the server is stopping") from None
            raise
        if error:
            raise error
        return result

    def close(self) -> None:
        self._is_closed = True
        self._workers.close()


class _Calls:
    def __init__(self) -> None:
        logging.basicConfig(format="jantaku: %(message)s")
        if sys.platform != "win32":
            os.nice(10)

    def run(self, call: bytes) -> tuple[Any, Exception | None]:
        """The call is unpickled only here, so that its imports run at the low priority too."""
        try:
            return pickle.loads(call)(), None
        except Exception as error:
            error.add_note(traceback.format_exc())  # for the server's log
            return None, error

    def close(self) -> None:
        """It holds nothing."""
