"""Recovery links, the owner command, and backups."""

import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from jantaku.server.storage.store import FILE_NAME
from jantaku.server.storage.tables import PERSON, metadata
from tests.club.phone import STOP, id_of, ron
from tests.server.browsers import Browser, open_site
from tests.server.past import finished, keep


def history(browser):
    return {game["id"] for game in browser.get("/api/history")["games"]}


def play(browser):
    return keep(browser.web.app.state.store, browser.token, finished())


def test_with_cookies_cleared_the_link_gives_back_history_rooms_and_full_control_of_a_club(data):
    with open_site(data) as web:
        old, new, guest = (Browser(web) for _ in range(3))
        assert old.get("/api/recovery") == {"has_things": False, "has_link": False}
        game, club, room = play(old), old.new_club(), old.post("/api/rooms", name="Aki")["id"]
        guest.post(f"{club}/join", key=old.key_of(club))
        assert old.get("/api/recovery") == {"has_things": True, "has_link": False}
        key = old.recovery_key()
        new.post("/api/recovery/join", key=key)
        assert history(new) == {game}
    with open_site(data) as new.web:  # and after a restart
        guest.web = new.web
        assert (history(new), [one["id"] for one in new.get("/api/rooms")]) == ({game}, [room])
        new.post(f"{club}/revoke")
        assert not guest.get(club)["can_write"]
        new.ok("DELETE", club)


def test_what_the_browser_had_is_joined_and_both_browsers_and_links_go_on(web):
    phone, laptop, third = (Browser(web) for _ in range(3))
    games, club, sheet = {play(phone), play(laptop)}, laptop.new_club(), phone.new_sheet()
    laptop.post(f"{sheet}/join", key=phone.key_of(sheet))
    phones_key, key = phone.recovery_key(), laptop.recovery_key()
    joining = phone.post("/api/recovery/preview", key=key)
    assert (joining["theirs"]["clubs"], joining["own"]) == (["Tuesdays"], {"games": 1, "sheets": 1, "clubs": []})
    assert history(phone) != games
    for _ in range(2):
        phone.post("/api/recovery/join", key=key)
    third.post("/api/recovery/join", key=phones_key)
    for browser in (phone, laptop, third):
        assert (history(browser), browser.get(club)["is_owner"], browser.get(sheet)["is_owner"]) == (games, True, True)


def test_a_browser_keeps_its_place_in_a_room_that_is_in_memory(web):
    host, other = Browser(web), Browser(web)
    room = host.post("/api/rooms", name="Aki")["id"]
    host.post("/api/recovery/join", key=other.recovery_key())
    for browser in (host, other):
        with web.websocket_connect(f"ws://localhost/api/rooms/{room}/socket", headers=browser.cookie.copy()) as socket:
            told = socket.receive_json()
            assert (told["you"], told["is_host"]) == (0, True)


@pytest.mark.parametrize("is_finished", [True, False])
def test_nobody_comes_to_have_two_seats_in_one_game(web, is_finished):
    first, second = Browser(web), Browser(web)
    game = play(first)
    with web.app.state.store.writing() as connection:
        connection.exec_driver_sql("UPDATE seats SET player = ? WHERE seat = 1", (second.id,))
        connection.exec_driver_sql("UPDATE games SET finished = ?", (1 if is_finished else None,))
    answer = second.refusal("POST", "/api/recovery/join", key=first.recovery_key())
    assert answer == ((200, None) if is_finished else (409, "recovery-same-table"))
    assert [(one["id"], one["own"]) for one in second.get("/api/history")["games"]] == [(game, 0)] * is_finished


@pytest.mark.parametrize("sign_out", [False, True])
def test_a_replaced_link_stops_working_and_other_browsers_can_be_signed_out(web, sign_out):
    lost, kept, finder = (Browser(web) for _ in range(3))
    club, key = lost.new_club(), lost.recovery_key()
    writing = lost.key_of(club)
    kept.post("/api/recovery/join", key=key)
    new = kept.post("/api/recovery/replace", sign_out=sign_out)["link"].partition("#key=")[2]
    assert finder.refusal("POST", "/api/recovery/join", key=key) == (403, "recovery-key")
    assert (kept.get(club)["is_owner"], lost.get(club)["can_write"]) == (True, not sign_out)
    assert finder.refusal("POST", f"{club}/join", key=writing)[0] == (403 if sign_out else 200)
    assert kept.recovery_key() == new != key
    lost.post("/api/recovery/join", key=new)
    assert lost.get(club)["is_owner"]


def test_no_key_is_in_the_database_and_each_does_one_thing(web, data):
    owner, guest = Browser(web), Browser(web)
    club, other = owner.new_club(), owner.new_club()
    recovery, writing = owner.recovery_key(), owner.key_of(club)
    stored = b"".join(path.read_bytes() for path in data.iterdir())
    assert b"Tuesdays" in stored
    assert not [key for key in (recovery, writing, owner.token) if key.encode() in stored]
    for path, key in [("/api/recovery", writing), (club, recovery), (other, writing)]:
        assert guest.refusal("POST", f"{path}/join", key=key)[0] == 403


def test_every_column_that_is_named_for_a_person_follows_them():
    columns = [column for table in metadata.tables.values() for column in table.columns]
    named = [column for column in columns if column.name in ("player", "person", "owner", "host")]
    assert len(named) > 5
    assert not [str(one) for one in named if one.info != PERSON]


def test_the_owner_command_gives_a_club_to_whoever_first_opens_its_link(cli, web, data):
    lost, heir, late = (Browser(web) for _ in range(3))
    club = lost.new_club()
    assert cli("owner", "--data", data)[1].split()[::3] == [id_of(club), "Tuesdays"]
    links = [
        cli("owner", typed, "--data", data, "--url", "http://10.0.0.2:80/")[1].split()[-1]
        for typed in (club, " tuesdays")
    ]
    assert links[1].startswith(f"http://10.0.0.2/club/{id_of(club)}#key=")
    earlier, key = (link.partition("#key=")[2] for link in links)
    assert late.refusal("POST", f"{club}/join", key=earlier) == (403, "club-key")
    heir.post(f"{club}/join", key=key)
    assert late.refusal("POST", f"{club}/join", key=key) == (403, "club-key")
    assert [browser.get(club)["is_owner"] for browser in (lost, heir)] == [False, True]
    heir.post(f"{club}/revoke")
    assert not lost.get(club)["can_write"]


def test_the_owner_command_does_not_guess(cli, web, data, tmp_path):
    ids = [id_of(Browser(web).new_club()) for _ in range(2)]
    for arguments, reason in [
        (["Tuesdays", "--data", data], ", ".join(ids)),
        (["Fridays", "--data", data], "no club or event is called"),
        (["--data", tmp_path / "typo"], "has no database"),
    ]:
        code, output, errors = cli("owner", *arguments)
        assert (code, output, reason in errors) == (2, "", True)
    assert not (tmp_path / "typo").exists()


def test_a_backup_taken_during_writes_is_restored_whole(cli, data, tmp_path):
    backup, stop = tmp_path / "backup.sqlite", threading.Event()
    with open_site(data) as web:
        owner = Browser(web)
        game, club = play(owner), owner.new_club()

        def write():
            while not stop.is_set():
                owner.new_sheet(ron(1, 0, 5), STOP, club=id_of(club))

        owner.new_sheet(ron(1, 0, 5), STOP, club=id_of(club))
        writer = threading.Thread(target=write)
        writer.start()
        codes = [cli("backup", backup, "--data", data)[0] for _ in range(3)]
        stop.set()
        writer.join()
        owner.ok("DELETE", club)
        assert codes == [0] * 3
        assert "another Jantaku is using it" in cli("restore", backup, "--data", data)[2]
        crashed = shutil.copytree(data, tmp_path / "crashed")  # with a log that must not be applied to the backup

    code, output, _ = cli("restore", backup, "--data", crashed)
    with open_site(crashed) as owner.web:
        ended = sum(sheet["is_over"] for sheet in owner.get("/api/club")["sheets"])
        assert (code, history(owner), owner.get(club)["is_owner"]) == (0, {game}, True)
        assert owner.get(club)["count"] == ended > 0
    (aside,) = crashed.glob("before-restore-*.sqlite")
    assert str(aside) in output
    assert cli("restore", aside, "--data", tmp_path / "new")[0] == 0
    with open_site(tmp_path / "new") as owner.web:
        assert (history(owner), owner.get("/api/club")["clubs"]) == ({game}, [])


@pytest.mark.parametrize("fault", ["missing", "empty", "text", "cut short", "garbled", "newer"])
def test_a_bad_backup_is_refused_and_changes_nothing(cli, data, tmp_path, fault):
    assert cli("backup", tmp_path, "--data", data)[0] == 0
    (backup,) = tmp_path.glob("jantaku-*.sqlite")
    whole, before = backup.read_bytes(), (data / FILE_NAME).read_bytes()
    if fault == "newer":
        with closing(sqlite3.connect(backup, isolation_level=None)) as database:
            database.execute("UPDATE alembic_version SET version_num = 999")
    elif fault == "missing":
        backup.unlink()
    else:
        garbled = whole[:-4096] + b"\xff" * 4096
        backup.write_bytes(
            {"empty": b"", "text": b"notes " * 99, "cut short": whole[:20_000], "garbled": garbled}[fault]
        )
    code, _, errors = cli("restore", backup, "--data", data)
    assert (code, errors.count("\n")) == (2, 1)
    assert [path.read_bytes() for path in data.iterdir() if path.suffix != ".lock"] == [before]


def test_a_backup_overwrites_only_a_backup(cli, data, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("my notes " * 100)
    for target in (notes, data / FILE_NAME, tmp_path / "nowhere" / "backup.sqlite"):
        assert cli("backup", target, "--data", data)[0] == 2
    assert notes.read_text() == "my notes " * 100
