"""The tests' server, made cheap to start and to visit, since a browser test mostly waits for those two things.

It is forked from a process that has its modules loaded already. It lets browsers keep /static without asking again,
and takes the port of an earlier server, so that what they have kept still counts. Its tiles are blank, since drawing
their faces would be much of a browser's work. A test of any of these things uses `tests.support.server` itself.
"""

import multiprocessing
import os
import sys
from contextlib import suppress
from pathlib import Path

from tests.support import server as real

_PROCESSES = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_PROCESSES.set_forkserver_preload(["jantaku.cli", "jantaku.server.launch"])
_BLANK = b"GIF89a\1\0\1\0\x80\0\0\0\0\0\0\0\0!\xf9\4\1\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"  # one clear pixel
_free_ports = []


class Server(real.Server):
    def start(self):
        ours, theirs = _PROCESSES.Pipe()
        arguments = [*self._arguments, "--port", str(self.port)]
        earlier = _free_ports.pop() if _free_ports and not self.port else 0
        self.process = _PROCESSES.Process(
            target=_serve, args=(self._staging, arguments, earlier, theirs, self._errors.name)
        )
        self.process.start()
        theirs.close()
        with ours, suppress(EOFError):
            self.port = ours.recv()
            self.url = f"http://127.0.0.1:{self.port}"
            return self
        raise AssertionError(f"the server did not start:\n{self.errors}")

    def kill(self):
        self.process.kill()
        self.process.join()

    def __exit__(self, *failure):
        _free_ports.append(self.port)
        super().__exit__(*failure)


def _serve(staging, arguments, earlier_port, pipe, errors):
    from starlette.responses import Response
    from starlette.staticfiles import StaticFiles

    from jantaku.server import launch

    def listen(host, port, listen=launch.listen):
        with suppress(OSError):
            return listen(host, port or earlier_port)
        return listen(host, port)

    def run(site, store, listener, when_ready, run=launch.run):
        run(site, store, listener, lambda: pipe.send(listener.getsockname()[1]))

    def file_response(files, path, *more, respond=StaticFiles.file_response):
        is_face = Path(path).parent.name == "tiles"
        response = Response(_BLANK, media_type="image/gif") if is_face else respond(files, path, *more)
        response.headers["cache-control"] = "max-age=3600"
        return response

    launch.listen, launch.run, StaticFiles.file_response = listen, run, file_response
    with open(os.devnull, "w") as sys.stdout, open(errors, "a", buffering=1, encoding="utf-8") as sys.stderr:  # noqa: PTH123
        real.run_staged(staging, arguments)
