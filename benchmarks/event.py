"""Holds the last round of a large event on loopback: a sheet writing at each table, and a phone for each player.

    python benchmarks/event.py [--players 200] [--rounds 8] [--seconds 60]

It starts its own server, and fills the earlier rounds from slips. Each sheet is polled every second, and previews and
writes a deal about every six, which is some fifty times a real table's pace. A game that ends is undone and played on,
so the standings keep changing. Each phone polls every two seconds, and fetches the event when it has changed. So does
the desk. Latency is from a request being sent to its last byte. Exits 1 if the target is missed or a request fails.
"""

import argparse
import asyncio
import json
import random
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from typing import Any

import psutil

MAX_P99_MS = 200
WRITE_EVERY = 6  # polls
UNDONE = 4  # deals, once a game is over
Latencies = defaultdict[str, list[float]]


class Browser:
    """HTTP by hand on one connection, to leave the processor to the server."""

    def __init__(self, port: int, latencies: Latencies) -> None:
        self._port, self._latencies = port, latencies
        self._cookie = secrets.token_urlsafe(32)
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, kind: str, path: str, body: object = None) -> Any:
        """A gzipped answer is left packed."""
        sent = b"" if body is None else json.dumps(body).encode()
        head = (
            f"{'POST' if sent else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: jantaku={self._cookie}\r\n"
            f"Accept-Encoding: {'identity' if kind == 'setup' else 'gzip'}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(sent)}\r\n\r\n"
        )
        began = time.perf_counter()
        if self._streams is None or self._streams[0].at_eof():
            self._streams = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        writer.write(head.encode() + sent)
        headers = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        answer = await reader.readexactly(int(headers.partition("content-length:")[2].split()[0]))
        self._latencies[kind].append(time.perf_counter() - began)
        if " 200 " not in headers[:16]:
            raise RuntimeError(f"{path}: {answer[:200]!r}")
        return answer if "gzip" in headers else json.loads(answer)


async def ticks(every: float, until: float) -> Any:
    await asyncio.sleep(random.uniform(0, every))
    while time.perf_counter() < until:
        yield
        await asyncio.sleep(every)


async def prepare(desk: Browser, players: int, rounds: int) -> tuple[str, list[dict[str, Any]]]:
    """Returns the event's route, and a ticket for each table of its last round."""
    event = "/api/events/" + (await desk.ask("setup", "/api/events", {"name": "Load"}))["id"]
    tables = list(range(1, players // 4 + 1))

    async def order(route: str, **body: object) -> Any:
        return await desk.ask("setup", f"{event}/{route}", body)

    await order("roster", text="Name,Team\n" + "\n".join(f"Player {nth},Team {nth // 4}" for nth in range(players)))
    await order("status", players=list(range(1, players + 1)), status="present")
    await order("seating", first=1, method="plan", rounds=rounds)
    for round in range(1, rounds + 1):
        await order(f"rounds/{round}/begin")
        for table in tables if round < rounds else ():
            scores = [100 * random.randrange(100, 400) for _ in range(3)]
            await order(f"rounds/{round}/tables/{table}/slip", scores=[*scores, 120_000 - sum(scores)])
    links = await order("slips", round=rounds, numbers=tables)
    return event, [
        {"round": rounds, "number": nth, "key": one["link"].split("=")[-1]} for nth, one in enumerate(links, 1)
    ]


async def keep_score(phone: Browser, event: str, ticket: dict[str, Any], until: float) -> None:
    sheet = "/api/sheets/" + (await phone.ask("setup", f"{event}/open", ticket))["sheet"]
    scene = await phone.ask("setup", sheet)
    polls, undos = random.randrange(WRITE_EVERY), 0
    async for _ in ticks(1, until):
        scene = await phone.ask("poll a sheet", f"{sheet}?stamp={scene['stamp']}") or scene
        if (polls := polls + 1) % WRITE_EVERY:
            continue
        edit: dict[str, object] = {"revision": scene["revision"]}
        undos = UNDONE if scene["is_over"] else max(0, undos - 1)
        if not undos:
            dealer = scene["position"]["dealer"]
            win = {"winner": (dealer + 1) % 4, "han": random.randint(2, 4), "fu": 30}
            edit["change"] = {"kind": "ron", "discarder": dealer, "wins": [win]}
        await phone.ask("preview a deal", f"{sheet}/preview", edit)
        scene = await phone.ask("write a deal", f"{sheet}/{'undo' if undos else 'changes'}", edit)


async def follow(phone: Browser, event: str, until: float, progress: str = "") -> None:
    seen = None
    async for _ in ticks(2, until):
        if (stamp := (await phone.ask("poll the event", f"{event}/pulse"))["stamp"]) != seen:
            seen = stamp
            await phone.ask("fetch the event", f"{event}?stamp={stamp}")
            if progress:
                await phone.ask("the desk", f"{event}/desk")
        if progress:
            await phone.ask("the desk", progress)


async def measure(port: int, server: psutil.Process, players: int, rounds: int, seconds: float) -> bool:
    latencies: Latencies = defaultdict(list)
    desk = Browser(port, latencies)
    event, tickets = await prepare(desk, players, rounds)
    # Games begin up to seven deals in, so that they end all through the run.
    for table in (await desk.ask("setup", event))["rounds"][-1]["tables"]:
        for revision in range(random.randrange(8)):
            edit = {"revision": revision, "change": {"kind": "draw"}}
            await desk.ask("setup", f"/api/sheets/{table['game']}/changes", edit)
    cpu, until = sum(server.cpu_times()[:2]), time.perf_counter() + seconds
    await asyncio.gather(
        follow(desk, event, until, f"{event}/rounds/{rounds}/progress"),
        *(keep_score(Browser(port, latencies), event, ticket, until) for ticket in tickets),
        *(follow(Browser(port, latencies), event, until) for _ in range(players)),
    )
    cpu = sum(server.cpu_times()[:2]) - cpu
    del latencies["setup"]
    latencies["all"] = [one for kind in latencies.values() for one in kind]
    print(f"{players} phones and {len(tickets)} sheets in round {rounds}, {seconds:g} s")
    p99 = {}
    for kind, taken in latencies.items():
        median, p99[kind] = (1000 * statistics.quantiles(taken, n=100, method="inclusive")[nth] for nth in (49, 98))
        print(f"{kind:>16}: {len(taken):6} requests, median {median:5.1f} ms, p99 {p99[kind]:6.1f} ms")
    print(f"target: p99 under {MAX_P99_MS} ms, for all requests and for writes")
    print(f"server: {cpu / seconds:.0%} of a core, {server.memory_info().rss / 1e6:.0f} MB")
    return max(p99["all"], p99["write a deal"]) < MAX_P99_MS


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    random.seed(1)
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "jantaku", "serve", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                assert process.stdout
                port = int(process.stdout.readline().split("/")[2].split(":")[1])
                is_met = asyncio.run(measure(port, psutil.Process(process.pid), **vars(options)))
            finally:
                process.terminate()
    sys.exit(not is_met)
