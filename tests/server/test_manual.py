"""The examples of docs/server.md."""

import os
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from jantaku.server.storage import games
from jantaku.server.storage.store import FILE_NAME, Store
from tests.server.past import finished, keep
from tests.server.wire import Client
from tests.support.server import Server


@pytest.fixture
def start(cli, data, monkeypatch):
    """Runs a command up to where it would begin to serve. Returns what it printed, and its `Site`."""
    sites = []

    def run(site, store, listener, announce):
        sites.append(site)
        announce()
        store.close()

    def start(line):
        code, output, errors = cli(*shlex.split(line, comments=True)[1:], "--port", 0, "--data", data)
        assert code == 0, errors
        return output, sites.pop()

    monkeypatch.setattr("jantaku.server.launch.run", run)
    return start


def test_serving_a_home_network(start, examples, monkeypatch):
    cards = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vpn": "10.8.0.2",
        "off": "192.168.0.9",
        "wifi": "192.168.1.20",
    }
    addresses = {card: [SimpleNamespace(family=socket.AF_INET, address=one)] for card, one in cards.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: {card: SimpleNamespace(isup=card != "off") for card in cards})
    output, site = start(examples[0])
    assert site.url.startswith("http://192.168.1.20:")
    assert f"Friends join at {site.url}/" in output


def test_offering_outside_bots(start, examples, tmp_path, monkeypatch):
    (tmp_path / "mortal.py").touch()
    (tmp_path / "mybots.py").write_text("class Careful:\n    def act(self, view, legal):\n        return legal[0]\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    assert start(examples[0])[1].outside_bots == {
        "Mortal": "mjai-mortal:python mortal.py {seat}",
        "Mine": "mybots:Careful",
    }


def test_serving_behind_a_proxy(data, examples):
    passed_on = {"Host": "mahjong.example.org", "Origin": "https://mahjong.example.org", "X-Forwarded-Proto": "https"}
    with Server(data, *shlex.split(examples[0])[1:]) as server:
        proxy = Client(server)
        assert proxy.request("GET", "/", passed_on).headers["set-cookie"].endswith("; Secure")
        club = proxy.request("POST", "/api/clubs", passed_on, json={"name": "Tuesdays"}).json()["id"]
        links = proxy.request("GET", f"/api/clubs/{club}/links", passed_on).json()
    assert links["reading"] == f"https://mahjong.example.org/club/{club}"


def test_backing_up_a_running_server(data, examples, tmp_path):
    with closing(Store(data)) as store:
        id = keep(store, "token", finished())
        subprocess.run([sys.executable, *shlex.split(examples[0])[1:]], cwd=data, check=True)
    shutil.copyfile(data / "backup.sqlite", tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store, store.reading() as connection:
        assert [game.id for game in games.finished_games(connection)] == [id]
