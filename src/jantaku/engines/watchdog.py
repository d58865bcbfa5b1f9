"""A small process that ends our children if we die without doing so, as after ``kill -9``.

It is run as a script, with nothing but Python's own library. It reads ``+PID`` and ``-PID`` lines until its pipe ends.
"""

import atexit
import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache
from typing import Any

# A group of its own lets us end whatever a child starts, and keeps Ctrl-C from reaching it before us.
# Not a session of its own: Linux can share the cores evenly between sessions, whatever `nice` says.
OWN_GROUP: dict[str, Any] = {
    "process_group": 0,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # the same, on Windows
}


def end_group(pid: int, *, is_final: bool) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL if is_final else signal.SIGTERM)


def watch(pid: int) -> None:
    _tell(f"+{pid}\n")


def release(pid: int) -> None:
    _tell(f"-{pid}\n")


def _tell(line: str) -> None:
    pipe = _watchdog(os.getpid()).stdin
    assert pipe
    with suppress(OSError, ValueError):  # it is gone, or this process is exiting
        pipe.write(line.encode())


@cache
def _watchdog(owner: int) -> "subprocess.Popen[bytes]":
    """One for each process, a forked one included."""
    command = [sys.executable, "-IS", __file__]
    process = subprocess.Popen(command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, **OWN_GROUP)
    atexit.register(process.communicate)
    return process


if __name__ == "__main__":
    watched: set[int] = set()
    for number in map(int, sys.stdin):
        (watched.add if number > 0 else watched.discard)(abs(number))
    for number in watched:
        end_group(number, is_final=True)
