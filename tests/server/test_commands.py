"""`jantaku play` and `jantaku serve`, as real processes spoken to over real sockets."""

import queue
import signal
import socket
import sys

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from jantaku.records import read_record, verify
from jantaku.server import launch, limits
from jantaku.server.storage.store import FILE_NAME
from tests.server.wire import PATIENCE, Client
from tests.support.bots import python, script
from tests.support.server import Server

ONE_DEAL = {"preset": "tenhou", "changes": {"single_deal": True}}
EAST_ONLY = {"preset": "tenhou", "changes": {"rounds": 1}}


def position(table):
    return table["deal"], table["commitment"], table["prompt"], table["snapshot"] | {"happened": []}


def words_of(process):
    try:
        return process.cmdline()
    except psutil.NoSuchProcess:
        return []


def workers_of(client):
    """The server's own processes, once a job has started them."""
    event = client.request("POST", "/api/events", json={"name": "Open"}).json()["id"]
    assert client.request("GET", f"/event/{event}/report.csv").status_code == 200
    return psutil.Process(client.server.process.pid).children()


def exported(client):
    return read_record(client.request("GET", f"/api/history/{client.room['game']}/export?to=jantaku").content)


def test_a_game_survives_kill_9_in_mid_deal_and_is_played_to_its_end(data):
    with Server(data) as server:
        client = Client(server).open_room(solo=True, settings={"rules": EAST_ONLY, "bots": ["novice"]})
        for _ in range(5):
            client.prompt()
            client.act()
        while client.prompt()["kind"] != "turn":
            client.act()
        before = client.table
        workers = workers_of(client)
        server.kill()
        assert (psutil.wait_procs(workers, PATIENCE)[1], server.errors) == ([], "")
        server.start()
        assert [room["id"] for room in client.request("GET", "/api/rooms").json()] == [client.room["id"]]
        client.enter(client.room["id"]).prompt()
        assert position(client.table) == position(before)
        client.act()
        standings = client.finish()["snapshot"]["standings"]
        record = exported(client)
    assert verify(record) is None
    assert list(record.final.results) == [one["result"] for one in standings]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
def test_a_disk_that_takes_no_more_pauses_a_real_server_until_it_does(data):
    with Server(data, seed=1) as server:
        client, process = Client(server).open_room(solo=True), psutil.Process(server.process.pid)
        asked = client.prompt()["id"]
        unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (1, unlimited[1]))
        client.act()
        client.until(lambda message: message.get("paused") == "disk-full")
        assert client.table["prompt"]["id"] == asked
        assert client.request("POST", "/api/rooms", json={"solo": True}).json()["code"] == "disk-full"
        process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
        assert client.prompt()["id"] > asked
        assert client.room["paused"] is None


def test_serve_keeps_to_loopback_limits_messages_and_stops_cleanly(data):
    with Server(data, "serve", "--rules", "majsoul-3p") as server:
        listening = [one.laddr.ip for one in psutil.Process(server.process.pid).net_connections() if not one.raddr]
        assert listening == ["127.0.0.1"]
        client = Client(server).open_room(name="Aki")
        assert client.room["players"] == 3
        client.send("join", name="x" * limits.MAX_MESSAGE)
        with pytest.raises(ConnectionClosed, match="1009"):
            client.error()

        with socket.create_connection(("127.0.0.1", server.port)) as phone:  # which loses its signal in an upload
            phone.sendall(b"POST /api/history/upload HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")

        client.enter(client.room["id"]).send("start")
        client.prompt()
        if sys.platform != "win32":
            server.process.send_signal(signal.SIGINT)
            assert (server.process.wait(PATIENCE), server.errors) == (0, "")
            assert [path.name for path in data.glob("*.sqlite*")] == [FILE_NAME]


def test_outside_bots_are_seated_by_the_names_that_the_host_gave_them(data, tmp_path):
    notes = tmp_path / "notes"
    bots = ["--bot", f"First={python('First')}", "--bot", f" Scribe = {script('notes', notes)}"]
    with Server(data, "serve", *bots) as server:
        client = Client(server)
        config = client.request("GET", "/api/config")
        assert config.json()["bots"][-2:] == ["First", "Scribe"]
        assert "mjai" not in config.text
        client.open_room(solo=True, settings={"rules": ONE_DEAL, "bots": ["First", "Scribe", "novice"]})
        children = psutil.Process(server.process.pid).children
        client.finish()
        # One watchdog stays as long as the server, to end its bots if it is killed.
        bots = [child for child in children() if not any("watchdog" in word for word in words_of(child))]
        assert psutil.wait_procs(bots, PATIENCE)[1] == []
        assert sorted(exported(client).names) == ["First", "Player", "Scribe", "novice"]
    assert '"end_game"' in notes.read_text().splitlines()[-1]


def test_play_opens_the_browser_at_the_table(cli, data, monkeypatch):
    opened = queue.Queue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr("jantaku.server.launch.run", lambda site, store, listener, ready: (ready(), store.close()))
    code, output, _ = cli("play", "--port", 0, "--data", data)
    assert code == 0
    assert output.startswith(f"Jantaku is at {opened.get(timeout=PATIENCE)}/\n")


def test_a_port_in_use_is_named(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        code, _, errors = cli("play", "--port", port, "--data", tmp_path / "new", "--no-browser")
    assert (code, errors) == (2, f"jantaku: port {port} is in use, perhaps by Jantaku: try another --port\n")
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("file", "folder", "reason"),
    [
        ("data", "data", "it is a file, not a folder"),
        ("file", "file/data", "Not a directory"),
        (FILE_NAME, ".", "file is not a database"),
    ],
)
def test_an_unusable_data_folder_is_named_and_left_alone(cli, tmp_path, file, folder, reason):
    (tmp_path / file).write_text("my notes " * 100)
    code, _, errors = cli("serve", "--port", 0, "--data", tmp_path / folder)
    assert code == 2
    assert errors.startswith(f"jantaku: cannot keep games in {tmp_path / folder}: ")
    assert errors.endswith(f"{reason}\n")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(file, "my notes " * 100)]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--url", "mahjong.example"], "write a scheme and a host"),
        (["--url", "https://mahjong.example/table"], "with no path"),
        (["--url", "https://mahjong.example:port"], "--url: "),
        (["--rules", "nowhere"], "there is no preset"),
        (["--bot", "mjai:mortal"], "write NAME=mjai:COMMAND"),
        (["--bot", "Steady=mjai:mortal"], "already a bot called Steady"),
        (["--bot", "Mine=no_such_module:Bot"], "--bot Mine: "),
        (["--bot", "Mine=mjai:no-such-program"], "--bot Mine: "),
    ],
)
def test_a_bad_option_is_named_before_anything_is_made(cli, tmp_path, monkeypatch, arguments, reason):
    monkeypatch.setattr("jantaku.server.launch.run", lambda *_: pytest.fail("the server started"))
    code, _, errors = cli("serve", "--port", 0, "--data", tmp_path / "new", *arguments)
    assert (code, errors.count("\n")) == (2, 1)
    assert reason in errors
    assert not (tmp_path / "new").exists()


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_every_ipv6_address_takes_in_the_ipv4_ones_that_are_printed():
    with launch.listen("::", 0) as listener, socket.create_connection(("127.0.0.1", listener.getsockname()[1])):
        assert listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY) == 0
