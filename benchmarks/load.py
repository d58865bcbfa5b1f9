"""Holds many tables of four WebSocket clients on loopback, each moving about once a second.

    python benchmarks/load.py [--tables 200] [--seconds 100]
    python benchmarks/load.py --club [--club-games 20000] [--history-games 5000]

It starts its own server. Latency runs from a discard being sent to its arrival at each of the other three players,
and includes the write to disk. Some further tables play against bots, whose thinking must not delay the rest. At the
end the server is killed and restarted, and a game counts as lost unless it is exactly as its players last saw it.

With --club the tables are timed twice: while the server does nothing else, and while a large club is imported, renamed
and viewed by six people, and a long history is listed. The idle time is split, before and after.

Exits 1 if a target is missed.
"""

import argparse
import asyncio
import gc
import json
import math
import random
import re
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psutil
from club_work import ClubWork
from websockets.asyncio.client import ClientConnection, connect

MAX_P99_MS = 100
MAX_MEGABYTES = 500
MAX_SLOWING = 2  # of the 99th percentile, by a club's work
LEAST_PACE = 0.8  # moves a second at each table; a server that held the tables back would flatter its latency
SETTLING = 5.0  # seconds, longer than any pause of the table's own
LONGEST_RUN_ON = 30.0  # seconds
DISCARDED = re.compile(r'"happened":\[[^\]]*"type":"(discard|riichi)"')


class Table:
    def __init__(self, people: int, latencies: list[float]) -> None:
        self.cookies = [{"Cookie": f"jantaku={secrets.token_urlsafe(32)}"} for _ in range(people)]
        self.sockets: list[ClientConnection] = []
        self.seen = [""] * people  # each player's last table message
        self.moves = self.errors = 0
        self.is_still = False  # the time is up, and it waits for a player's discard
        self._latencies = latencies
        self._discarded_at = 0.0
        self._owed: set[int] = set()  # the players that the last discard has yet to reach
        self._next_move = 0.0

    async def open(self, address: str) -> None:
        body = json.dumps({"name": "0", "settings": {"clock": {"turn": 600}}}).encode()
        headers = self.cookies[0] | {"Content-Type": "application/json"}
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            urllib.request.Request(f"http://{address}/api/rooms", body, headers)
        ) as answer:
            self.id = json.load(answer)["id"]
        for player in range(len(self.cookies)):
            self.sockets.append(socket := await self._connect(address, player))
            await socket.send(json.dumps({"type": "join", "name": str(player)}))
            while json.loads(await socket.recv())["you"] is None:
                pass

    async def play(self, until: float) -> None:
        self._next_move = time.perf_counter() + 1 + random.random()
        await self.sockets[0].send('{"type":"start"}')
        async with asyncio.TaskGroup() as tasks:
            for player in range(len(self.sockets)):
                tasks.create_task(self._listen(player, until, tasks))

    async def is_kept(self, address: str) -> bool:
        async with await self._connect(address, 0) as socket:
            while (message := json.loads(await socket.recv()))["type"] == "room":
                pass
        return message["type"] == "table" and not self.errors and _state(message) == _state(json.loads(self.seen[0]))

    async def _connect(self, address: str, player: int) -> ClientConnection:
        url = f"ws://{address}/api/rooms/{self.id}/socket"
        return await connect(url, additional_headers=self.cookies[player], open_timeout=60, proxy=None)

    async def _listen(self, player: int, until: float, tasks: asyncio.TaskGroup) -> None:
        """Parses only the messages that ask something, to leave the processor to the server."""
        while True:
            text = str(await self.sockets[player].recv())
            if text.startswith('{"type":"error"'):
                self.errors += "stale" not in text
            elif text.startswith('{"type":"table"'):
                if player in self._owed and DISCARDED.search(text):
                    self._owed.remove(player)
                    self._latencies.append(time.perf_counter() - self._discarded_at)
                self.seen[player] = text
                if '"prompt":null' not in text:
                    prompt = json.JSONDecoder().raw_decode(text, text.index('"prompt":') + len('"prompt":'))[0]
                    tasks.create_task(self._answer(player, prompt, until))
            elif '"phase":"over"' in text and time.perf_counter() < until:
                await self.sockets[player].send('{"type":"rematch"}')

    async def _answer(self, player: int, prompt: dict[str, Any], until: float) -> None:
        action = {"claim": "pass", "next": "next"}.get(prompt["kind"])
        if action is None:
            await asyncio.sleep(self._next_move - time.perf_counter())
            if time.perf_counter() > until:
                self.is_still = True
                return
            action = random.choice([one["action"] for one in prompt["choices"] if one["type"] == "discard"])
            # A table that fell behind in one of the server's pauses catches up.
            self._next_move += random.uniform(0.8, 1.2)
            self._discarded_at, self._owed = time.perf_counter(), set(range(len(self.sockets))) - {player}
            self.moves += 1
        await self.sockets[player].send(json.dumps({"type": "act", "prompt": prompt["id"], "action": action}))


def _state(message: dict[str, Any]) -> object:
    return message["deal"], message["commitment"], message["snapshot"] | {"happened": []}


@contextmanager
def _server(data: str) -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, "-m", "jantaku", "serve", "--port", "0", "--data", data]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().split("/")[2], psutil.Process(process.pid)
        finally:
            process.kill()


def _cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


async def measure(table_count: int, bot_tables: int, seconds: float) -> bool:
    latencies: list[float] = []
    tables = [Table(4, latencies) for _ in range(table_count)] + [Table(1, []) for _ in range(bot_tables)]
    with tempfile.TemporaryDirectory() as data:
        with _server(data) as (address, server):
            for table in tables:
                await table.open(address)
            gc.disable()  # or the clients' own pauses would count as the server's
            cpu_before, own_before = _cpu_seconds(server), time.process_time()
            until = time.perf_counter() + seconds
            playing = [asyncio.create_task(table.play(until)) for table in tables]
            memory = 0
            while time.perf_counter() < until:
                await asyncio.sleep(1)
                memory = max(memory, server.memory_info().rss)
            cpu, own = _cpu_seconds(server) - cpu_before, time.process_time() - own_before
            # Bots can play on through a deal's end. Killed then, a game would come back ahead of what was seen.
            while not all(table.is_still for table in tables) and time.perf_counter() < until + LONGEST_RUN_ON:
                await asyncio.sleep(1)
            await asyncio.sleep(SETTLING)
            for table, task in zip(tables, playing, strict=True):
                table.errors += task.done()  # a socket closed
                task.cancel()
            await asyncio.gather(*playing, return_exceptions=True)
        with _server(data) as (address, _):
            lost = sum([not await table.is_kept(address) for table in tables])

    moves = sum(table.moves for table in tables[:table_count])
    percentiles = [1000 * one for one in statistics.quantiles(latencies, n=100)]
    print(f"{table_count} tables of four and {bot_tables} with bots, {seconds:g} s: {moves / seconds:.0f} moves/s")
    print(f"move to the others: median {percentiles[49]:.1f} ms, p99 {percentiles[98]:.1f} ms (target {MAX_P99_MS})")
    print(f"server memory: {memory / 1e6:.0f} MB (target {MAX_MEGABYTES})")
    print(f"server CPU: {1000 * cpu / moves:.2f} ms a move, {cpu / seconds:.0%} of a core; clients {own / seconds:.0%}")
    print(f"games lost after kill -9: {lost}")
    has_kept_up = moves >= LEAST_PACE * table_count * seconds
    return has_kept_up and percentiles[98] < MAX_P99_MS and memory < MAX_MEGABYTES * 1e6 and not lost


async def measure_beside_club(table_count: int, seconds: float, club_games: int, history_games: int) -> bool:
    latencies: list[float] = []
    tables = [Table(4, latencies) for _ in range(table_count)]
    with tempfile.TemporaryDirectory() as data:
        work = ClubWork(data, club_games, history_games)
        with _server(data) as (address, _):
            for table in tables:
                await table.open(address)
            gc.disable()  # or the clients' own pauses would count as the server's
            playing = [asyncio.create_task(table.play(math.inf)) for table in tables]
            await asyncio.sleep(SETTLING)
            latencies.clear()
            await asyncio.sleep(seconds / 2)
            first, began = len(latencies), time.perf_counter()
            await asyncio.to_thread(work.run, address, seconds / 2)
            last, took = len(latencies), time.perf_counter() - began
            await asyncio.sleep(seconds / 2)
            errors = sum(table.errors + task.done() for table, task in zip(tables, playing, strict=True))
            for task in playing:
                task.cancel()
            await asyncio.gather(*playing, return_exceptions=True)

    print(f"{table_count} tables of four, a club of {club_games} games and a history of {history_games}")
    print(", ".join(f"{step} {spent:.1f} s" for step, spent in work.seconds.items()))
    print(f"in {took:.0f} s: {work.views} views of the club, {work.listings} of the history; {errors} tables failed")
    p99 = {}
    for name, times in {"idle": latencies[:first] + latencies[last:], "busy": latencies[first:last]}.items():
        percentiles = [1000 * one for one in statistics.quantiles(times, n=100)]
        p99[name] = percentiles[98]
        print(f"{name}: median {percentiles[49]:.1f} ms, p99 {p99[name]:.1f} ms, worst {1000 * max(times):.0f} ms")
    print(f"p99 is {p99['busy'] / p99['idle']:.2f} times its idle figure (target {MAX_SLOWING})")
    has_kept_up = (last - first) / 3 >= LEAST_PACE * table_count * took
    return has_kept_up and not errors and p99["busy"] <= MAX_SLOWING * p99["idle"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--bot-tables", type=int, default=10)
    parser.add_argument("--seconds", type=float, default=100, help="by default, past the end of the first deal")
    parser.add_argument("--club", action="store_true", help="time the tables beside a club's work")
    parser.add_argument("--club-games", type=int, default=20_000)
    parser.add_argument("--history-games", type=int, default=5000)
    options = parser.parse_args()
    if options.club:
        sizes = options.club_games, options.history_games
        sys.exit(not asyncio.run(measure_beside_club(options.tables, options.seconds, *sizes)))
    sys.exit(not asyncio.run(measure(options.tables, options.bot_tables, options.seconds)))
