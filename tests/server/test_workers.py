"""The processes in which the server does its long work."""

import os
import signal
import sys
from contextlib import closing

import pytest

from jantaku.server.refusal import Refused
from jantaku.server.storage.workers import BackgroundWorkers


def test_a_worker_is_kept_and_niced_passes_errors_on_and_is_replaced_when_killed():
    with closing(BackgroundWorkers()) as workers:
        first = workers.run(os.getpid)
        with pytest.raises(KeyError, match="absent") as raised:
            workers.run(dict.pop, {}, "absent")
        assert "Traceback" in raised.value.__notes__[0]
        assert workers.run(os.getpid) == first != os.getpid()
        os.kill(first, signal.SIGTERM)
        while (second := workers.run(os.getpid)) == first:
            pass
        assert sys.platform == "win32" or os.getpriority(os.PRIO_PROCESS, second) >= 10
        assert sys.platform == "win32" or os.getsid(second) == os.getsid(0), "Linux may heed nice only within a session"
    with pytest.raises(Refused, match="stopping"):
        workers.run(os.getpid)
