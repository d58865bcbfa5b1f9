"""Binds the port and runs the application."""

import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

import uvicorn

from jantaku.server import garbage, limits
from jantaku.server.app import create_app
from jantaku.server.site import Site
from jantaku.server.storage.store import Store


def listen(host: str, port: int) -> socket.socket:
    family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    listener = socket.create_server(address, family=family, dualstack_ipv6=address[0] == "::")  # all of both kinds
    # Connections inherit this. Without it a draw would wait for the discard before it to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def network_address() -> str | None:
    """This machine's likeliest address on a home network: 192.168 before a VPN's 10 or a container bridge's 172."""
    import psutil

    states = psutil.net_if_stats()
    addresses = [
        ip_address(address.address)
        for card, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and card in states and states[card].isup
    ]
    usable = [str(address) for address in addresses if not address.is_loopback and not address.is_link_local]
    return min(usable, key=lambda one: (not one.startswith("192.168."), one.startswith("172.")), default=None)


def run(site: Site, store: Store, listener: socket.socket, when_ready: Callable[[], None]) -> None:
    """Serves until interrupted."""
    logging.basicConfig(format="jantaku: %(message)s")
    config = uvicorn.Config(
        create_app(site, store),
        log_level="warning",
        access_log=False,
        server_header=False,
        ws_max_size=limits.MAX_MESSAGE,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    config.load()
    _allow_many_sockets()
    sys.setswitchinterval(0.001)  # a thinking bot holds up the other tables for no longer than this
    garbage.collect_seldom()
    when_ready()
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _allow_many_sockets() -> None:
    """The usual allowance of open files is 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.MAX_CONNECTIONS + 1000
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
