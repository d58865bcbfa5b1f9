"""The examples of docs/server.md."""

import os
import shlex
import socket
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.browser.server import Server
from tests.club.phone import id_of
from tests.server.browsers import Browser, open_site
from tests.server.wire import Client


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


@pytest.fixture
def run(cli, data, tmp_path, monkeypatch):
    """Runs a line of the manual, and returns what it printed."""

    def run(line):
        code, output, errors = cli(*shlex.split(line)[1:], "--data", data)
        assert code == 0, errors
        return output

    monkeypatch.chdir(tmp_path)
    return run


def test_backing_up_and_restoring(run, data, examples):
    back_up, restore = examples[0].splitlines()
    with open_site(data) as web:
        club = (owner := Browser(web)).new_club()
        run(back_up)
        owner.ok("DELETE", club)
    run(restore)
    with open_site(data) as owner.web:
        assert owner.get(club)["is_owner"]


def test_restoring_a_clubs_ownership(run, web, examples):
    club = id_of(Browser(web).new_club())
    listed, given = map(run, examples[0].splitlines())
    assert (listed.split()[0], f"http://192.168.1.20:8136/club/{club}#key=" in given) == (club, True)
