"""Host and Origin checks, the cookie, security headers, and the limits of size and rate."""

import asyncio
import json
import mimetypes

import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st
from starlette.websockets import WebSocketDisconnect

from jantaku.server import limits
from jantaku.server.app import create_app
from jantaku.server.refusal import Refused
from jantaku.server.rooms.channel import REFUSED, TRY_AGAIN, Channel
from jantaku.server.rooms.sockets import parse_message
from jantaku.server.site import Site
from jantaku.server.storage.store import Store
from tests.server.browsers import open_site
from tests.support.tables import Stage

NEW_ROOM = {"name": "Aki"}


def socket_url(web):
    return f"ws://localhost/api/rooms/{web.post('/api/rooms', json=NEW_ROOM).json()['id']}/socket"


@pytest.mark.parametrize("host", ["localhost", "LocalHost:8136", "127.0.0.1:8136", "[::1]:8136", "192.168.1.20"])
def test_the_server_answers_to_its_own_name_and_to_addresses(web, host):
    assert web.get("/api/rooms", headers={"host": host}).status_code == 200


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "127.0.0.1.other.example", "", "a b"])
def test_another_name_is_refused(web, host):
    for path in ("/learn", "/api/rooms", "/static/icon.svg"):
        answer = web.get(path, headers={"host": host})
        assert (answer.status_code, answer.json()["code"]) == (403, "forbidden")


@pytest.mark.parametrize("origin", ["http://other.example", "http://localhost:81", "null"])
def test_another_site_can_neither_post_nor_open_a_socket(web, origin):
    assert web.post("/api/rooms", json=NEW_ROOM, headers={"origin": origin}).status_code == 403
    with pytest.raises(WebSocketDisconnect), web.websocket_connect(socket_url(web), headers={"origin": origin}):
        pass
    with web.websocket_connect(socket_url(web), headers={"origin": "http://localhost"}) as socket:
        assert socket.receive_json()["you"] == 0


def test_behind_a_proxy_the_link_is_the_public_one_and_the_cookie_is_secure(data):
    site = Site(url="https://mahjong.example", host_names=frozenset({"mahjong.example"}))
    with TestClient(create_app(site, Store(data)), site.url) as web:
        assert "; Secure" in web.get("/learn").headers["set-cookie"]
        id = web.post("/api/rooms", json=NEW_ROOM, headers={"origin": site.url}).json()["id"]
        with web.websocket_connect(f"wss://mahjong.example/api/rooms/{id}/socket") as socket:
            assert socket.receive_json()["link"] == f"https://mahjong.example/room/{id}"
        assert web.get(f"/api/rooms/{id}/qr.svg").headers["content-type"] == "image/svg+xml"
        assert web.get("/api/rooms/nowhere/qr.svg").status_code == 404


@pytest.mark.parametrize("path", ["/learn", "/api/config", "/static/lib/dom.js", "/nowhere"])
def test_every_answer_has_a_content_security_policy(web, path):
    headers = web.get(path).headers
    assert headers["content-security-policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"


def test_the_token_is_long_hidden_from_scripts_and_not_in_the_database(web, data):
    assert "HttpOnly; SameSite=Lax" in web.get("/learn").headers["set-cookie"]
    token = web.cookies["jantaku"]
    assert len(token) == 43  # 256 bits
    web.post("/api/rooms", json=NEW_ROOM)
    stored = b"".join(path.read_bytes() for path in data.iterdir())
    assert b"Aki" in stored
    assert token.encode() not in stored


def test_a_socket_without_a_cookie_is_refused(web):
    url = socket_url(web)
    web.cookies.clear()
    with web.websocket_connect(url) as socket:
        assert socket.receive_json()["code"] == "forbidden"


def test_a_guest_cannot_list_other_peoples_games(web):
    id = web.post("/api/rooms", json={"solo": True}).json()["id"]
    assert [room["id"] for room in web.get("/api/rooms").json()] == [id]
    web.cookies.clear()
    assert web.get("/api/rooms").json() == []


@pytest.mark.parametrize("path", ["/static/%2e%2e/server/app.py", "/static/..%2f__init__.py", "/docs", "/static/%00"])
def test_only_the_pages_own_files_are_served(web, path):
    assert web.get(path).status_code == 404


def test_files_have_their_types_whatever_the_system_calls_them(data):
    types = {"lib/dom.js": "text/javascript", "css/base.css": "text/css", "icon.svg": "image/svg+xml"}
    for suffix in (".js", ".css", ".svg"):
        mimetypes.add_type("text/plain", suffix)
    with open_site(data) as web:
        assert {file: web.get(f"/static/{file}").headers["content-type"].split(";")[0] for file in types} == types


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[" * 50_000, b'{"name": 5}', b'{"name": "\\ud800"}', b"\xff", b'{"x": 1}']
)
def test_a_malformed_request_is_told_so(web, body):
    answer = web.post("/api/rooms", content=body, headers={"content-type": "application/json"})
    assert answer.status_code == 400
    assert answer.json()["code"] in ("bad-request", "bad-name")


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/api/sheets", {"names": list("ABCD"), "club": "\ud800"}),
        ("/api/deck/drop", {"id": "\ud800", "is_dropped": True}),
        ("/api/clubs/x/seasons", {"name": "Spring", "since": "\ud800"}),
    ],
)
def test_half_of_a_surrogate_pair_is_refused_in_any_field(web, path, body):
    answer = web.post(path, content=json.dumps(body), headers={"content-type": "application/json"})
    assert (answer.status_code, answer.json()["code"]) == (400, "bad-request")


@pytest.mark.parametrize(
    ("path", "most"), [("/api/rooms", limits.MAX_BODY), ("/api/history/upload", limits.MAX_UPLOAD)]
)
def test_a_body_past_its_limit_is_refused_whether_or_not_it_states_its_size(web, path, most):
    assert web.post(path, content=b" " * most).status_code == 400
    assert web.post(path, content=b" " * (most + 1)).json()["code"] == "too-large"
    assert web.post(path, content=iter([b" " * most, b" "])).status_code == 413


def test_requests_that_change_something_are_limited_in_rate(data, monkeypatch):
    monkeypatch.setitem(limits.RATES, "requests", (2, 0))
    with open_site(data) as web:
        assert [web.post("/api/rooms", json=NEW_ROOM).status_code for _ in range(3)] == [200, 200, 429]
        assert web.get("/api/rooms").status_code == 200


def test_an_allowance_refills_with_time_up_to_its_burst(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(limits.time, "monotonic", lambda: clock[0])
    monkeypatch.setitem(limits.RATES, "hints", (3, 0.5))
    allowances = limits.Allowances()

    def taken(address):
        for count in range(10):
            try:
                allowances.spend("hints", address)
            except Refused:
                return count
        return 10

    assert (taken("a"), taken("a"), taken("b")) == (3, 0, 3)
    clock[0] = 4
    assert taken("a") == 2
    clock[0] = 1000
    assert taken("a") == 3


@pytest.mark.parametrize("text", ["", "{", "[]", '{"type": "shout"}', '{"type": "act"}', "[" * 16_000, '{"type": []}'])
def test_a_malformed_message_is_told_so_and_the_socket_stays_open(hall, text):
    host = hall.open_room()
    host.post(text)
    host.send("ping")
    assert (host.errors, host.received[-1]) == (["bad-request"], {"type": "pong"})


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["rules", "preset", "changes", "clock", "turn", "bots", "auto_win"]), inner)
    ),
    max_leaves=6,
)


@given(
    st.sampled_from(["join", "configure", "remove", "act", "toggles", "start"]),
    st.dictionaries(st.sampled_from(["name", "settings", "member", "prompt", "action", "toggles"]), JSON, max_size=2),
)
def test_any_message_is_either_read_or_refused(type, fields):
    try:
        assert parse_message(json.dumps({"type": type, **fields})).type == type
    except Refused as refused:
        assert json.loads(refused.as_json())["code"] == "bad-request"


def test_a_flood_of_messages_closes_only_that_socket(hall, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_RATE", (5, 0))
    east, south, *_ = hall.table(Stage())
    for _ in range(6):
        south.post('{"type": "ping"}')
    east.discard()
    assert (south.errors, south.close_code, east.close_code) == (["too-fast"], TRY_AGAIN, None)


def test_moves_do_not_count_as_a_flood(hall, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_RATE", (5, 0))
    pages = hall.table(Stage())
    for page in pages:
        page.play_on()
    hall.until(lambda: len(pages[0].river(0)) > 8)
    assert [page.errors for page in pages] == [[]] * 4


def test_a_page_that_stops_reading_is_dropped():
    channel = Channel("player", "link")
    for _ in range(3 * limits.MAX_UNSENT):
        channel.send("message")
    assert (channel.outbox.get_nowait(), channel.outbox.empty()) == (TRY_AGAIN, True)


def test_spectators_are_limited_but_never_keep_a_player_out(hall, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SPECTATORS", 2)
    east, *_ = hall.table(Stage())
    assert [hall.visit(east).errors for _ in range(3)] == [[], [], ["too-many-connections"]]
    assert east.again().prompt


def test_a_tab_too_many_closes_the_oldest(hall):
    first = hall.open_room()
    tabs = [first.again() for _ in range(limits.MAX_TABS)]
    assert (first.errors, first.close_code) == (["too-many-connections"], REFUSED)
    assert {tab.close_code for tab in tabs} == {None}


def test_connections_are_limited_and_counted_back(hall, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 2)
    host, guest = hall.gather(2)
    assert hall.visit(host).errors == ["too-many-connections"]
    guest.drop()
    assert guest.again().errors == []


def test_a_full_server_makes_space_from_empty_rooms_only(hall, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROOMS", 2)
    first, second = hall.open_room(), hall.open_room()
    with pytest.raises(Refused, match="too-many-rooms"):
        hall.open_room()
    first.drop()
    third = hall.open_room()
    assert set(hall.rooms.in_memory) == {second.room_id, third.room_id}


@pytest.mark.parametrize(("kind", "path"), [("new rooms", "/api/rooms"), ("new sheets and clubs", "/api/clubs")])
def test_new_rooms_and_clubs_are_limited_in_rate(web, monkeypatch, kind, path):
    monkeypatch.setitem(limits.RATES, kind, (2, 0))
    assert [web.post(path, json=NEW_ROOM).status_code for _ in range(3)] == [200, 200, 429]


def test_standings_and_their_spreadsheets_share_a_rate(web, monkeypatch):
    monkeypatch.setitem(limits.RATES, "standings", (2, 0))
    club = web.post("/api/clubs", json=NEW_ROOM).json()["id"]
    paths = [f"/api/clubs/{club}", f"/club/{club}/games.csv"] * 2
    assert [web.get(path).status_code for path in paths] == [200, 200, 429, 429]


@pytest.mark.parametrize(("limit", "pause"), [("BODY_SILENCE", 60), ("BODY_SECONDS", 0.01)])
def test_uploads_that_go_silent_or_never_end_give_up_their_places(web, monkeypatch, limit, pause):
    monkeypatch.setattr(limits, limit, 0.05)

    async def upload():
        async def receive():
            await asyncio.sleep(pause)
            return {"type": "http.request", "body": b" ", "more_body": True}

        async def send(message):
            sent.append(message)

        sent, headers = [], [(b"host", b"localhost")]
        scope = {
            "type": "http",
            "method": "POST",
            "path": "/api/history/upload",
            "query_string": b"",
            "headers": headers,
        }
        await asyncio.wait_for(web.app(scope, receive, send), 30)
        return sent[0]["status"], json.loads(sent[1]["body"])["code"]

    async def uploads():
        return await asyncio.gather(*(upload() for _ in range(limits.MAX_UPLOADS)))

    assert asyncio.run(uploads()) == [(408, "timeout")] * limits.MAX_UPLOADS
    assert web.post("/api/history/upload", content=b"{}").json()["code"] == "bad-record"
