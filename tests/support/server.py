"""A real server in a process of its own, on a free loopback port.

    with Server(tmp_path) as server:                  # jantaku play --pace 0
        page.goto(server.url)
        server.kill(); server.start()                 # kill -9, then the same port and data

    Server(tmp_path, "serve", "--rules", "tenhou", pace=1)
    Server(tmp_path, walls=[stage.wall], start=Position(SOUTH, 3))

With `walls`, `start` or `seed`, every game begins on them, and seats are not drawn: people sit in the order that
they joined, the host at seat 0, and then the bots. No flag or route of the product can do that.
"""

import dataclasses
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path


class Server:
    def __init__(self, data, command="play", *arguments, pace=0, walls=(), start=None, seed=None):
        self.data = Path(data)
        self.port = 0
        self.url = None  # with no slash at the end
        self.process = None
        self._arguments = [command, *map(str, arguments), "--data", str(data), "--pace", str(pace)]
        if command == "play":
            self._arguments.append("--no-browser")
        self._staging = json.dumps([list(map(dataclasses.astuple, walls)), start and dataclasses.asdict(start), seed])
        self._program = ["-P", __file__, self._staging] if walls or start or seed is not None else ["-m", "jantaku"]
        self._errors = tempfile.NamedTemporaryFile("w+", encoding="utf-8")  # noqa: SIM115

    def start(self):
        command = [sys.executable, *self._program, *self._arguments, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=self._errors, text=True)
        announced = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert announced, f"the server did not start:\n{self.errors}"
        self.url, self.port = announced[0], int(announced[1])
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @property
    def errors(self):
        """All that the server has written to standard error."""
        self._errors.seek(0)
        return self._errors.read()

    def __enter__(self):
        return self.start()

    def __exit__(self, *failure):
        self.kill()
        with self._errors:
            assert "Traceback" not in self.errors, self.errors


def run_staged(staging, arguments):
    from jantaku import Game, Position, Wall, cli
    from jantaku.server import launch

    walls, start, seed = json.loads(staging)

    def new_game(rules):
        return Game(rules, seed=seed, walls=[Wall(*wall) for wall in walls], start=start and Position(**start))

    def run(site, *others, real=launch.run):
        real(dataclasses.replace(site, new_game=new_game, shuffle=lambda seats: None), *others)

    if walls or start or seed is not None:
        launch.run = run
    cli.main(arguments)


if __name__ == "__main__":
    run_staged(sys.argv[1], sys.argv[2:])
