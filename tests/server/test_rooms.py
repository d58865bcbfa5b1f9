"""The lobby, the draw for seats, spectators, and rooms in memory."""

from collections import Counter

import pytest

from jantaku.server import limits
from jantaku.server.refusal import Refused
from jantaku.server.rooms.channel import REFUSED
from tests.server.hall import NAMES, Page, finished_table, names
from tests.support.tables import Stage


def test_friends_join_rename_and_leave(hall):
    host, bo, cleo = hall.gather(3)
    assert (names(cleo), cleo.room["you"], cleo.room["phase"]) == (["Aki", "Bo", "Cleo"], 2, "lobby")
    bo.send("join", name="Bob")
    assert names(host) == ["Aki", "Bob", "Cleo"]
    bo.send("leave")
    assert (names(host), bo.room["you"], cleo.room["you"], host.room["spectators"]) == (["Aki", "Cleo"], None, 1, 1)
    host.send("remove", member=1)
    assert (names(cleo), cleo.room["you"]) == (["Aki"], None)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Bo \t Lin\n", "Bo Lin"),
        ("\u202eBo\x00", "Bo"),
        ("Ze\u0301", "Zé"),
        ("山田　太郎", "山田 太郎"),
        ("<img onerror=x>", "<img onerror=x>"),
        ("👩\u200d🚀", "👩\u200d🚀"),
    ],
)
def test_a_name_is_tidied_and_otherwise_kept(hall, typed, kept):
    guest = hall.visit(hall.open_room())
    guest.send("join", name=typed)
    assert names(guest) == ["Aki", kept]


@pytest.mark.parametrize(
    ("name", "error"), [("", "bad-name"), (" \u200b ", "bad-name"), ("x" * 21, "bad-name"), (" AKI", "name-taken")]
)
def test_a_bad_name_is_refused(hall, name, error):
    guest = hall.visit(hall.open_room())
    assert guest.send("join", name=name) == error
    assert names(guest) == ["Aki"]


def test_a_full_room_takes_nobody_else_and_does_not_shrink(hall):
    host, *_ = hall.gather(4)
    assert hall.visit(host).send("join", name="Eve") == "room-full"
    assert host.send("configure", settings={"rules": {"preset": "tenhou-3p"}}) == "room-full"
    assert names(host) == list(NAMES)


def test_only_the_host_runs_the_lobby(hall):
    host, guest = hall.gather(2)
    before = host.room
    assert guest.send("start") == guest.send("remove", member=0) == guest.send("configure", settings={}) == "not-host"
    assert host.room == before


def test_the_host_chooses_rules_clock_and_bots(hall):
    host, guest = hall.gather(2)
    rules = {"preset": "majsoul-3p", "changes": {"start_points": 33_000}}
    host.send("configure", settings={"rules": rules, "bots": ["novice"], "clock": {"turn": 7, "bank": 0}})
    assert (guest.room["settings"]["rules"], guest.room["players"]) == (rules, 3)
    host.send("start")
    assert sorted(names(guest)) == ["Aki", "Bo", "novice"]
    assert [seat["score"] for seat in guest.snapshot["seats"]] == [33_000] * 3
    assert (host.prompt or guest.prompt)["clock"] == {"turn": 7000, "bank": 0}


@pytest.mark.parametrize(
    ("settings", "error"),
    [
        ({"rules": {"preset": "nowhere"}}, "bad-rules"),
        ({"rules": {"preset": "tenhou", "changes": {"rounds": "many"}}}, "bad-rules"),
        ({"rules": {"preset": "tenhou", "changes": {"name": "x"}}}, "bad-rules"),
        ({"rules": {"preset": "tenhou", "changes": {"cls": 1, "self": 1}}}, "bad-rules"),
        ({"bots": ["mjai:sleep 1"]}, "no-such-bot"),
        ({"bots": ["tests.support.bots:First"]}, "no-such-bot"),
        ({"bots": []}, "bad-request"),
        ({"clock": {"turn": 0}}, "bad-request"),
        ({"clock": {"turn": float("nan")}}, "bad-request"),
    ],
)
def test_bad_settings_change_nothing(hall, settings, error):
    host = hall.open_room()
    before = host.room
    assert host.send("configure", settings=settings) == error
    assert host.again().room == before


def test_bots_fill_the_empty_seats_in_rotation(hall):
    (host,) = hall.gather(1, bots=["random", "novice"])
    host.send("start")
    assert Counter(member["name"] for member in host.room["members"] if member["is_bot"]) == {"random": 2, "novice": 1}
    assert names(host)[host.room["you"]] == "Aki"
    assert host.snapshot["seat"] == host.room["you"]


def test_seats_are_drawn(hall):
    hall.configure(pace=1)
    seats = set()
    while len(seats) < 4 and len(hall.pages) < 150:  # a fair draw fails this once in 10^18
        seats.add(hall.open_room(solo=True).room["you"])
    assert seats == {0, 1, 2, 3}


def test_a_game_under_way_is_closed_to_changes(hall):
    host, guest = hall.table(Stage(), people=2)
    game = host.room["game"]
    assert host.send("start") == guest.send("leave") == hall.visit(host).send("join", name="Eve") == "already-started"
    assert host.send("rematch") == "stale"
    assert host.room["game"] == game


def test_a_spectator_sees_public_tiles_and_cannot_move(hall):
    east, *_ = hall.table(Stage(draws="7z"))
    watcher = hall.visit(east)
    assert (watcher.room["you"], watcher.prompt, east.room["spectators"]) == (None, None, 1)
    assert {tile for seat in watcher.snapshot["seats"] for tile in seat["hand"]} == {"?"}
    assert watcher.send("act", prompt=east.prompt["id"], action="discard 7z") == "not-seated"
    east.discard()
    assert watcher.river(0) == ["7z"]


def test_an_idle_room_leaves_memory_and_comes_back_as_it_was(hall):
    pages = hall.table(Stage(), people=2)
    pages[0].discard()
    before = pages[1].position, pages[1].offered
    for page in pages:
        page.drop()
    assert hall.until(lambda: not hall.rooms.in_memory, step=1) == pytest.approx(limits.IDLE_SECONDS, abs=1)
    back = pages[1].again()
    assert (back.position, back.offered) == before


def test_a_lobby_and_a_finished_game_outlast_the_server(hall):
    (player,) = finished_table(hall, people=1)
    host, _ = hall.gather(2, claim_seconds=5)
    hall.restart()
    lobby, table = host.again(), player.again()
    assert (names(lobby), lobby.room["settings"], lobby.room["is_host"]) == (names(host), host.room["settings"], True)
    assert (table.room["phase"], table.position, table.table["walls"]) == (
        "over",
        player.position,
        player.table["walls"],
    )
    table.send("rematch")
    assert table.room["phase"] == "playing"


def test_an_unknown_room_is_refused_for_good(hall):
    lost = Page(hall, "0" * 24)
    assert (lost.errors, lost.close_code) == (["no-such-room"], REFUSED)


def test_a_game_against_bots_is_abandoned_by_its_player_alone(web):
    id, stranger = web.post("/api/rooms", json={"solo": True}).json()["id"], {"cookie": "jantaku=" + "x" * 43}
    assert web.delete(f"/api/rooms/{id}", headers=stranger).status_code == 403
    assert [room["can_abandon"] for room in web.get("/api/rooms").json()] == [True]
    assert [web.delete(f"/api/rooms/{id}").status_code for _ in range(2)] == [204, 404]
    assert (web.get("/api/rooms").json(), web.app.state.rooms.in_memory) == ([], {})


def test_nobody_abandons_a_finished_game_a_shared_one_or_a_lobby(hall):
    for page in finished_table(hall, people=1)[0], hall.table(Stage(), people=2)[0], hall.open_room():
        with pytest.raises(Refused, match="forbidden"):
            hall.loop.run_until_complete(hall.rooms.abandon(page.room_id, page.player))
        assert page.again().errors == []
