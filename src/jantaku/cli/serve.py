"""``jantaku serve``: the server, for friends."""

import errno
import math
import socket
import threading
import webbrowser
from contextlib import ExitStack
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from jantaku.cli.common import RulesOption, UsageProblem, load_rules, refusing
from jantaku.files import expanded

DEFAULT_PORT = 8136  # a set has 136 tiles
LOOPBACK = "127.0.0.1"

PortOption = Annotated[int, typer.Option(min=0, max=65_535, metavar="N", help="0 takes any free port.")]
DataOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Where games are kept, if not in the user's data folder.")
]
PaceOption = Annotated[
    float, typer.Option(min=0, max=10, metavar="X", help="Scales the pauses between moves; 0 removes them.")
]
BotOption = Annotated[
    list[str] | None,
    typer.Option("--bot", metavar="NAME=BOT", help="Offers an outside bot: NAME=mjai:COMMAND or NAME=module:Class."),
]
LoadTimeOption = Annotated[float, typer.Option(metavar="SECONDS", help="Seconds for an outside bot to start.")]
JudgeOption = Annotated[
    str | None,
    typer.Option(
        "--judge", metavar="NAME", help="The default judge for hints and reviews: a built-in one, or a --bot."
    ),
]


def command(
    host: Annotated[str, typer.Option(metavar="H", help="0.0.0.0 lets other machines in.")] = LOOPBACK,
    port: PortOption = DEFAULT_PORT,
    data: DataOption = None,
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="The address that friends use, as behind a proxy.")
    ] = None,
    rules: RulesOption = None,
    pace: PaceOption = 1,
    bots: BotOption = None,
    judge: JudgeOption = None,
    load_time: LoadTimeOption = 60,
) -> None:
    """Run the server for friends, clubs and events."""
    serve(host, port, data, url, rules, pace, bots or [], judge, load_time, opens_browser=False)


def serve(
    host: str,
    port: int,
    data: Path | None,
    url: str | None,
    rules: str | None,
    pace: float,
    bots: list[str],
    judge: str | None,
    load_time: float,
    *,
    opens_browser: bool,
) -> None:
    if math.isnan(pace):
        raise UsageProblem("--pace must be a number from 0 to 10")
    default_rules, public_url = load_rules(rules), url and checked_url(url)
    outside_bots, directory = _outside_bots(bots, load_time), data_folder(data)

    from jantaku.server import launch
    from jantaku.server.coach.judges import is_offered
    from jantaku.server.site import Site
    from jantaku.server.storage.store import Store

    if judge and not is_offered(judge, outside_bots):
        raise UsageProblem(f"--judge {judge!r}: name a built-in judge, or an outside one that --bot NAME=... offers")
    with ExitStack() as stack:
        with refusing(f"cannot listen on {host}, port {port}"):
            try:
                listener = stack.enter_context(launch.listen(host, port))
            except OSError as error:
                if error.errno == errno.EADDRINUSE:
                    raise UsageProblem(f"port {port} is in use, perhaps by Jantaku: try another --port") from None
                raise
        with refusing(f"cannot keep games in {directory}"):
            store = Store(directory)

        address, port = listener.getsockname()[:2]
        bound = ip_address(address)
        own_url = launch.url_of({"0.0.0.0": LOOPBACK, "::": "::1"}.get(address, address), port)
        names = {"localhost", host.lower()}
        if not bound.is_loopback:
            machine = socket.gethostname().lower()
            names |= {machine, machine.partition(".")[0] + ".local"}
            shared = launch.network_address() if bound.is_unspecified else address
            public_url = public_url or (shared and launch.url_of(shared, port))
        if public_url:
            names.add(urlsplit(public_url).hostname or "")

        def announce() -> None:
            print(f"Jantaku is at {own_url}/", flush=True)
            if public_url:
                print(f"Friends join at {public_url}/", flush=True)
            elif not opens_browser:
                print("Only this machine can reach it: --host 0.0.0.0 lets friends in.", flush=True)
            print(f"Games are kept in {directory}. Ctrl+C stops the server.", flush=True)
            if opens_browser:
                threading.Thread(target=webbrowser.open, args=[own_url], daemon=True).start()

        site = Site(
            rules=default_rules,
            pace=pace,
            outside_bots=outside_bots,
            judge=judge,
            load_time=load_time,
            url=public_url,
            host_names=frozenset(names),
        )
        launch.run(site, store, listener, announce)


def data_folder(data: Path | None) -> Path:
    from platformdirs import user_data_path

    return user_data_path("jantaku", appauthor=False) if data is None else expanded(data)


def checked_url(url: str) -> str:
    """The URL as a browser writes it in an Origin header."""
    with refusing("--url"):
        parts = urlsplit(url.strip().lower())
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/") or parts.query:
            raise ValueError(f"write a scheme and a host, with no path, like https://mahjong.example.org, not {url!r}")
        is_usual = parts.port == {"http": 80, "https": 443}[parts.scheme]
        return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if is_usual else parts.netloc}"


def _outside_bots(entries: list[str], load_time: float) -> dict[str, str]:
    from jantaku.bots import BOT_NAMES
    from jantaku.server.limits import MAX_NAME

    bots: dict[str, str] = {}
    for entry in entries:
        name, _, bot = (part.strip() for part in entry.partition("="))
        if ":" in name or ":" not in bot or not 0 < len(name) <= MAX_NAME:
            raise UsageProblem(f"--bot {entry!r}: write NAME=mjai:COMMAND or NAME=module:Class, with a short name")
        if name in bots or name.lower() in BOT_NAMES:
            raise UsageProblem(f"--bot {entry!r}: there is already a bot called {name}")
        from jantaku.engines.entrant import Entrant

        with refusing(f"--bot {name}"):
            Entrant(bot, load_time=load_time).close()
        bots[name] = bot
    return bots
