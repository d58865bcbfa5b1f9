"""Moves are on disk before they are told, and a game outlasts restarts, repeats and a full disk."""

import random
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event

from jantaku import Game
from jantaku.records import verify
from jantaku.server.rooms.channel import TRY_AGAIN
from jantaku.server.rooms.journal import RETRY_SECONDS
from jantaku.server.storage import games
from tests.support.tables import Stage


def saved_moves(hall):
    """As another process would find them."""
    with closing(sqlite3.connect(hall.store.path)) as database:
        return [action for (action,) in database.execute("SELECT action FROM moves ORDER BY number")]


def set_free_space(hall, is_full):
    """SQLite's own limit on a file's size makes it fail just as on a full disk."""
    if is_full:
        with hall.store.writing() as connection:
            connection.exec_driver_sql("CREATE TABLE ballast (bytes)")
            for table in ("moves", "games", "rooms"):
                for change in ("INSERT", "UPDATE"):
                    grow = "INSERT INTO ballast VALUES (zeroblob(100000))"
                    connection.exec_driver_sql(
                        f"CREATE TRIGGER {table}_{change} AFTER {change} ON {table} BEGIN {grow}; END"
                    )
    limit = f"PRAGMA max_page_count = {1 if is_full else 1_000_000}"
    event.listen(hall.store.engine, "checkout", lambda connection, *_: connection.execute(limit))


def test_each_move_is_on_disk_before_anyone_is_told(hall):
    pages = hall.table(Stage())
    watcher, counts = hall.visit(pages[0]), []
    channel = hall.rooms.in_memory[watcher.room_id].presence.channels[0]  # the first to be told

    def send(text, real=channel.send):
        discards = sum(move.startswith("discard") for move in saved_moves(hall))
        if '"result":null' in text and '"deal":0' in text:
            counts.append((text.count('"claimed"'), discards))
        real(text)

    channel.send = send
    for page in pages:
        page.play_on()
    hall.until(lambda: watcher.table["deal"] > 0)
    assert len(counts) > 100
    assert all(shown == saved for shown, saved in counts)


@pytest.mark.parametrize("preset", ["ema2008", "majsoul-3p"])
def test_a_game_restarted_at_any_moment_goes_on_where_it_was(hall, preset):
    chance = random.Random(preset)
    hall.configure(new_game=lambda rules: Game(rules, seed=1))
    players = 3 if preset.endswith("3p") else 4
    pages = hall.gather(players, rules={"preset": preset, "changes": {"rounds": 1}})
    pages[0].send("start")
    kinds = set()
    while pages[0].room["phase"] == "playing":
        page = chance.choice([page for page in pages if page.prompt])
        kinds.add(kind := page.prompt["kind"])
        if chance.random() < (0.05 if kind == "turn" else 0.2):
            before = [(page.position, page.offered) for page in pages]
            asked = page.prompt["id"]
            hall.restart()
            pages, page = (again := [one.again() for one in pages]), again[pages.index(page)]
            if page.room["phase"] == "over":  # the last result is saved with the standings
                break
            assert [(page.position, page.offered) for page in pages] == before
            assert page.prompt["id"] == asked
        page.act(chance.choice(sorted(page.offered) or ["next"]))
    with hall.store.reading() as connection:
        record = games.record_of(connection, pages[0].room["game"])
    assert kinds == {"turn", "claim", "next"}
    assert verify(record) is None
    assert list(record.final.scores) == [one["score"] for one in pages[0].snapshot["standings"]]
    assert saved_moves(hall) == []


def test_a_room_that_leaves_memory_as_its_game_is_saved_does_not_play_it_too(hall, monkeypatch):
    page = hall.open_room()
    room, write = hall.rooms.in_memory[page.room_id], hall.store.write

    async def write_and_close(work):
        monkeypatch.undo()
        await write(work)
        room.close()

    monkeypatch.setattr(hall.store, "write", write_and_close)
    hall.loop.run_until_complete(room.begin())
    assert room.match is None
    assert page.again().room["phase"] == "playing"


def test_a_claim_made_before_a_restart_still_stands(hall):
    pages = hall.table(Stage(south="46m", west="55m", draws="5m"))
    pages[0].discard()
    pages[1].act("chi 5m 46m")
    hall.restart()
    east, south, west, _ = (page.again() for page in pages)
    assert (south.prompt, west.offered) == (None, {"pon 5m 55m", "pass"})
    west.act("pass")
    assert east.melds() == {1: "chi"}


def test_a_saved_move_that_a_corrected_rule_forbids_takes_play_back_to_it(hall):
    pages = hall.table(Stage(draws="5z6z7z"))
    for page in pages[:3]:
        page.discard()
    with hall.store.writing() as connection:
        connection.exec_driver_sql("UPDATE moves SET action = 'tsumo' WHERE action = 'discard 6z'")
    hall.restart()
    south = pages[1].again()
    assert (south.river(0), south.river(1), south.own["drawn"]) == (["5z"], [], "6z")
    south.discard()
    assert saved_moves(hall) == ["discard 5z", "discard 6z"]


def test_a_repeated_or_stale_message_does_nothing_twice(hall):
    east, *others = hall.table(Stage(east="77z", draws="7z"))
    first = {"prompt": east.prompt["id"], "action": "discard 7z"}
    assert east.send("act", **first) is None
    assert east.send("act", **first) == east.again().send("act", **first) == "stale"
    for page in others:
        page.play_on()
    hall.until(lambda: "discard 7z" in east.offered)
    assert east.send("act", **first) == "stale"
    assert east.river(0) == ["7z"]


def test_two_clicks_in_one_instant_make_one_move(hall):
    east, *_ = hall.table(Stage(east="12z"))
    for tile in ("1z", "2z"):
        east.post(f'{{"type": "act", "prompt": {east.prompt["id"]}, "action": "discard {tile}"}}')
    hall.wait()
    assert (east.errors, saved_moves(hall)) == (["stale"], ["discard 1z"])


@pytest.mark.parametrize("action", ["tsumo", "pass", "next", "discard 0z", "discard 7z held", "", "noten"])
def test_an_illegal_move_changes_nothing(hall, action):
    east, south, *_ = hall.table(Stage(east="123m456p789s1123z", draws="7z"))
    assert east.send("act", prompt=east.prompt["id"], action=action) == "illegal"
    assert south.send("act", prompt=east.prompt["id"], action=action) == "stale"
    east.discard()
    assert saved_moves(hall) == ["discard 7z"]


@pytest.mark.parametrize(("action", "tsumogiri"), [("discard 7z", True), ("discard 7z held", False)])
def test_which_of_two_equal_tiles_was_thrown_is_kept(hall, action, tsumogiri):
    east, *_ = hall.table(Stage(east="7z", draws="7z"))
    east.act(action)
    hall.restart()
    assert east.again().own["river"][0]["tsumogiri"] is tsumogiri


def test_a_full_disk_pauses_the_game_says_so_and_costs_nobody_time(hall):
    east, south, *_ = hall.table(Stage(draws="7z"), clock={"turn": 5, "bank": 0})
    set_free_space(hall, is_full=True)
    east.discard()
    hall.wait(600)
    assert (east.room["paused"], south.room["paused"], south.river(0)) == ("disk-full", "disk-full", [])
    assert south.again().room["paused"] == "disk-full"

    set_free_space(hall, is_full=False)
    assert hall.until(lambda: south.room["paused"] is None) <= RETRY_SECONDS + 0.1
    assert (south.river(0), saved_moves(hall)) == (["7z"], ["discard 7z"])
    assert south.prompt["clock"]["turn"] == 5000


def test_a_full_disk_refuses_changes_to_a_lobby(hall):
    host = hall.open_room()
    guest = hall.visit(host)
    set_free_space(hall, is_full=True)
    assert guest.send("join", name="Bo") == host.send("start") == "disk-full"
    assert (len(host.room["members"]), host.room["phase"]) == (1, "lobby")
    set_free_space(hall, is_full=False)
    assert host.send("start") is None


def test_a_room_that_fails_is_loaded_afresh_from_its_last_move(hall, monkeypatch, caplog):
    east, south, *_ = hall.table(Stage(draws="7z"))
    with monkeypatch.context() as broken:
        broken.setattr("jantaku.server.rooms.journal.make_move", lambda *move: 1 / 0)
        assert east.send("act", prompt=east.prompt["id"], action="discard 7z") == "broken"
    assert south.close_code == TRY_AGAIN
    assert south.again().river(0) == ["7z"]
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
