from concurrent.futures import ThreadPoolExecutor

import pytest

from jantaku import Rules
from jantaku.server.club.scene import break_scene
from tests.browser.server import Server
from tests.club.phone import NAMES, STOP, Phone, id_of, riichi, ron

READ_ONLY = (403, "club-read-only")


def scores(phone, sheet):
    return phone.get(sheet)["position"]["scores"]


def test_a_preview_shows_who_pays_whom_and_writes_nothing(owner):
    sheet = owner.new_sheet(riichi(3))
    before = owner.get(sheet)
    preview = owner.post(f"{sheet}/preview", revision=1, change=ron(2, 0, 3, 30))
    assert preview["line"]["transfers"] == [
        {"payer": 0, "payee": 2, "points": 3900, "counters": 0},
        {"payer": None, "payee": 2, "points": 1000, "counters": 0},
    ]
    assert (preview["position"]["dealer"], preview["is_over"], preview["repeats"]) == (1, False, False)
    assert owner.get(sheet) == before


def test_a_preview_queries_a_repeated_win_and_a_forgotten_riichi(owner):
    sheet = owner.new_sheet(ron(2, 0, 1, 30), riichi(2))
    preview = owner.post(f"{sheet}/preview", revision=2, change=ron(2, 0, 1, 30))
    assert (preview["repeats"], preview["line"]["doubts"]) == (True, [{"seat": 2, "least": 2}])


def test_a_refusal_names_the_player_and_writes_nothing(owner):
    sheet = owner.new_sheet({"kind": "mark", "mark": "dead", "seat": 1})
    before, edit = owner.get(sheet), {"revision": 1, "change": ron(1, 0, 5)}
    refusal = owner.post(f"{sheet}/preview", **edit)["refusal"]
    assert (refusal["code"], refusal["name"]) == ("entry-dead-wins", "Ben")
    assert owner.refusal("POST", f"{sheet}/changes", **edit) == (422, "entry-dead-wins")
    assert owner.get(sheet) == before


@pytest.mark.parametrize(
    "change",
    [
        None,
        {"kind": "picnic"},
        {"kind": "ron", "discarder": 0},
        ron(1, 0, 10**30),
        ron(10**30, 0, 5),
        ron(1, 0, "many"),
        {"kind": "draw", "tenpai": [0] * 1000},
        {"kind": "correction", "line": -1, "entry": None},
        {"kind": "correction", "line": 0, "entry": riichi(0)},
    ],
)
def test_a_senseless_change_is_refused(owner, change):
    sheet = owner.new_sheet(ron(1, 0, 5))
    assert owner.refusal("POST", f"{sheet}/changes", revision=1, change=change)[0] in (400, 422)
    assert owner.get(sheet)["revision"] == 1


@pytest.mark.parametrize(
    ("names", "code"),
    [
        (NAMES[:3], "club-players"),
        (["Aki", "Ben", "Cleo", " \t"], "club-name"),
        (["Aki", "Ben", "Cleo", "x" * 41], "club-name"),
        (["Aki", "Ben", "Cleo", " ＡＫＩ"], "club-name-twice"),
    ],
)
def test_each_seat_needs_a_name_of_its_own(owner, names, code):
    assert owner.refusal("POST", "/api/sheets", names=names) == (400, code)


def test_the_offers_follow_the_rules(owner):
    ema, wrc = (owner.get(owner.new_sheet(rules={"preset": preset}))["offers"] for preset in ("ema2008", "wrc"))
    assert (ema["winners"], len(ema["aborts"]), ema["nagashi"], ema["chombo_penalty"]) == (3, 4, True, 0)
    assert (wrc["winners"], wrc["aborts"], wrc["nagashi"], wrc["chombo_penalty"]) == (1, [], False, 30_000)


def test_phones_that_enter_one_deal_at_once_record_it_once(owner):
    sheet = owner.new_sheet()
    with ThreadPoolExecutor(6) as pool:
        edit = {"revision": 0, "change": ron(1, 0, 5)}
        answers = list(pool.map(lambda _: owner.refusal("POST", f"{sheet}/changes", **edit), range(6)))
    assert sorted(answers) == [(200, None)] + [(409, "club-stale")] * 5
    assert scores(owner, sheet) == [22_000, 38_000, 30_000, 30_000]


def test_two_undos_of_one_line_take_back_one(owner):
    sheet = owner.new_sheet(ron(1, 0, 5), ron(2, 0, 5))
    owner.post(f"{sheet}/undo", revision=2)
    assert owner.refusal("POST", f"{sheet}/undo", revision=2) == (409, "club-stale")
    assert len(owner.get(sheet)["lines"]) == 1


def test_a_follower_is_sent_the_sheet_only_when_it_has_changed(owner, guest):
    sheet = owner.new_sheet()
    since = f"{sheet}?stamp={guest.get(sheet)['stamp']}"
    assert guest.get(since) is None
    owner.post(f"{sheet}/names", names=NAMES[::-1])
    assert guest.get(since)["names"] == NAMES[::-1]


def test_only_those_given_the_right_can_write(owner, guest):
    sheet = owner.new_sheet(riichi(0))
    key, before = owner.key_of(sheet), owner.get(sheet)
    writes = {
        "changes": {"revision": 1, "change": STOP},
        "undo": {"revision": 1},
        "names": {"names": NAMES},
        "timer": {},
    }
    for route, body in writes.items():
        assert guest.refusal("POST", f"{sheet}/{route}", **body) == READ_ONLY
    assert guest.refusal("GET", f"{sheet}/qr.svg?writing=true") == READ_ONLY
    assert guest.refusal("POST", f"{sheet}/join", key=key[:-1] + "é") == (403, "club-key")
    assert key not in str([guest.get(sheet), guest.get(f"{sheet}/links")])
    assert owner.get(sheet) == before

    guest.post(f"{sheet}/join", key=key)
    assert guest.enter_all(sheet, riichi(1))["riichi"] == [0, 1]
    assert [one["id"] for one in guest.get("/api/club")["sheets"]] == [id_of(sheet)]
    assert guest.refusal("POST", f"{sheet}/revoke") == guest.refusal("DELETE", sheet) == (403, "club-not-owner")

    owner.post(f"{sheet}/revoke")
    assert guest.refusal("POST", f"{sheet}/undo", revision=2) == READ_ONLY
    assert guest.refusal("POST", f"{sheet}/join", key=key) == (403, "club-key")


def test_a_deleted_sheet_is_gone(owner):
    sheet = owner.new_sheet()
    owner.ok("DELETE", sheet)
    assert (owner.refusal("GET", sheet), owner.get("/api/club")["sheets"]) == ((404, "club-unknown"), [])


def test_the_timer_runs_pauses_and_goes(owner):
    timer = f"{owner.new_sheet()}/timer"
    assert owner.post(timer, minutes=90, running=False)["timer"] == {"left": 5400, "running": False}
    owner.post(timer)
    paused = owner.post(timer, running=False)["timer"]
    assert 5000 < paused["left"] < 5400
    assert owner.post(timer, running=False)["timer"] == paused
    assert owner.post(timer, minutes=0)["timer"] is None


def test_the_dead_wall_goes_round_the_corner():
    """Five counts back to the dealer, and what lies to the right of a wall's right end is the next player's."""
    thrown = vars(break_scene((2, 3), 1, Rules()))
    assert (thrown["seat"], thrown["count"], thrown["first"], thrown["indicator"]) == (1, 5, (1, 5), (1, 2))
    assert sorted(thrown["dead"]) == [(1, 0), (1, 1), (1, 2), (1, 3), (1, 4), (2, 15), (2, 16)]


def test_a_sheet_and_its_writers_survive_a_killed_server(tmp_path):
    with Server(tmp_path) as server:
        owner, guest = Phone(server), Phone(server)
        sheet = owner.new_sheet(riichi(2), ron(2, 0, 3, 30), {"kind": "chombo", "offender": 3})
        guest.post(f"{sheet}/join", key=owner.key_of(sheet))
        before = guest.enter_all(sheet, {"kind": "correction", "line": 0, "entry": ron(2, 1, 5)}, riichi(1))
        server.kill()
        server.start()
        assert guest.get(sheet) == before
        for revision in (5, 6):
            guest.post(f"{sheet}/undo", revision=revision)
        assert scores(owner, sheet) == [28_100, 34_000, 35_900, 22_000]


def test_the_calculator_answers_under_the_rules_asked_for(guest):
    question = {"hand": "23m456p234s88p4m", "melds": [["pon", "777s"]]}
    assert guest.post("/api/calculator", question=question)["fault"]["reason"] == "open-tanyao"
    assert guest.post("/api/calculator", question=question, rules={"preset": "tenhou"})["due"] == [1000]
    assert guest.refusal("POST", "/api/calculator", question={"counters": -1}) == (400, "bad-request")
