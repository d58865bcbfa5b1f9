from tests.club.phone import NAMES, STOP, id_of, riichi, ron
from tests.club.test_csv import CLEAN, cells


def totals(phone, club):
    return {member["name"]: member["total"] for member in phone.get(club)["members"]}


def upload(phone, club, text):
    return phone.request("POST", f"{club}/upload", content=text.encode())


def test_the_standings_follow_a_sheet_through_its_end_a_correction_and_undo(owner, club):
    sheet = owner.new_sheet(riichi(1), ron(1, 0, 5), {"kind": "draw"}, club=id_of(club))
    assert (totals(owner, club), len(owner.get(club)["running"])) == ({}, 1)
    owner.enter_all(sheet, STOP)
    assert totals(owner, club) == {"Ben": 17_000, "Cleo": 0, "Dan": 0, "Aki": -17_000}
    ben, cleo, _, aki = owner.get(club)["members"]
    assert (ben["rates"], aki["rates"], cleo["mean_place"], cleo["rank"]) == ([0.5, 0, 0.5], [0, 0.5, 0], 2.5, 2)

    scene = owner.enter_all(sheet, {"kind": "correction", "line": 0, "entry": ron(1, 0, 6)})
    assert (totals(owner, club)["Ben"], owner.get(club)["count"]) == (21_000, 1)
    for later in range(2):
        owner.post(f"{sheet}/undo", revision=scene["revision"] + later)
    assert totals(owner, club) == {}


def test_table_online_and_imported_games_count_alike(owner, guest, club):
    upload(owner, club, CLEAN)
    loose = owner.new_sheet(ron(0, 1, 5), STOP, names=["me", "Ben", "Cleo", "Dan"])
    owner.open_room(solo=True).finish()
    owner.socket.close()
    offered = {game["source"]: game for game in owner.get(f"{club}/candidates")}
    online = {"source": "online", "id": offered["online"]["id"], "names": ["aki", "", "", ""]}

    guest.post(f"{club}/join", key=owner.key_of(club))
    assert guest.refusal("POST", f"{club}/games", **online) == (404, "club-no-game")
    owner.post(f"{club}/games", **online)
    owner.post(f"{club}/games", source="table", id=id_of(loose), names=NAMES)
    assert owner.refusal("POST", f"{club}/games", **online) == (404, "club-no-game")

    standings, result = owner.get(club), owner.get("/api/history")["statistics"][0]["result"]
    members = {member["name"]: member for member in standings["members"]}
    assert sorted(members) == [*NAMES, "Eve"]
    assert members["Aki"]["progress"] == [31_400, 42_400, 42_400 + result, 42_400 + result + 21_000]
    assert [game["source"] for game in standings["games"]] == ["table", "online", "import", "import"]


def test_after_a_bad_row_nothing_is_imported(owner, club):
    answer = upload(owner, club, CLEAN.replace("26000", "2600"))
    assert (answer.status_code, answer.json()["code"], answer.json()["row"]) == (422, "csv-sum", 3)
    assert owner.get(club)["count"] == 0


def test_a_file_imported_twice_counts_once(owner, club):
    assert [upload(owner, club, CLEAN).json() for _ in range(2)] == [
        {"added": 2, "changed": 0, "known": 0},
        {"added": 0, "changed": 0, "known": 2},
    ]


def test_dates_choose_the_games_of_the_standings_and_the_exports(owner, guest, club):
    upload(owner, club, CLEAN.replace("Ben", "=1+1"))
    assert totals(guest, f"{club}?until=2025-03-14")["Aki"] == 31_400
    exported = guest.request("GET", f"/club/{id_of(club)}/games.csv?since=2025-03-15").content
    assert [row[2] for row in cells(exported)] == ["player", "'=1+1", "Aki", "Dan", "Eve"]
    assert cells(guest.request("GET", f"/club/{id_of(club)}/standings.csv").content)[3][1] == "'=1+1"


def test_a_game_that_another_phone_began_is_taken_out_and_put_back(owner, guest, club):
    guest.post(f"{club}/join", key=owner.key_of(club))
    sheet = guest.new_sheet(ron(1, 0, 5), STOP, club=id_of(club))
    before, game = totals(owner, club), f"{club}/games/{owner.get(club)['games'][0]['number']}"
    owner.ok("DELETE", game)
    guest.post(f"{sheet}/names", names=NAMES)  # which does not bring it back
    assert (owner.get(club)["count"], len(owner.get(f"{club}/games?removed=true")["games"])) == (0, 1)
    owner.post(f"{game}/restore")
    assert totals(owner, club) == before != {}


def test_a_clubs_owner_removes_a_sheet_that_another_phone_abandoned(owner, guest, club):
    guest.post(f"{club}/join", key=owner.key_of(club))
    owner.ok("DELETE", guest.new_sheet(riichi(0), club=id_of(club)))
    assert owner.get(club)["running"] == []


def test_a_sheet_that_is_ended_before_any_deal_does_not_count(owner, club):
    owner.new_sheet(STOP, club=id_of(club))
    assert (owner.get(club)["count"], totals(owner, club)) == (0, {})


def test_a_guest_who_adds_a_sheet_to_their_own_club_gains_no_right_to_it(owner, guest):
    sheet, theirs = owner.new_sheet(ron(1, 0, 5), STOP), guest.new_club()
    guest.post(f"{sheet}/join", key=owner.key_of(sheet))
    guest.post(f"{theirs}/games", source="table", id=id_of(sheet), names=NAMES[::-1], add_members=True)
    owner.post(f"{sheet}/revoke")
    guest.post(f"{theirs}/revoke")
    assert (guest.get(sheet)["can_write"], guest.refusal("DELETE", sheet)) == (False, (403, "club-not-owner"))
    assert (owner.get(sheet)["is_owner"], owner.get(sheet)["names"], totals(guest, theirs)["Cleo"]) == (
        True,
        NAMES,
        17_000,
    )


def test_only_a_clubs_writers_can_change_it(owner, guest, club):
    upload(owner, club, CLEAN)
    before = owner.get(club)
    for method, path, body in [
        ("POST", "/api/sheets", {"names": NAMES, "club": id_of(club)}),
        ("POST", f"{club}/upload", {}),
        ("PUT", f"{club}/members/{before['members'][0]['id']}", {"name": "Zed"}),
        ("POST", f"{club}/members", {"members": [{"name": "Zed"}]}),
        ("POST", f"{club}/slips", {"date": "2025-03-14", "lines": [{"name": "Zed"}]}),
        ("PUT", f"{club}/games/{before['games'][0]['number']}", {"date": "2025-03-14", "lines": [{"name": "Zed"}]}),
        ("POST", f"{club}/games/{before['games'][0]['number']}/restore", {}),
        ("DELETE", f"{club}/imports/1", {}),
        ("POST", f"{club}/games", {"source": "table", "id": id_of(guest.new_sheet(STOP)), "names": NAMES}),
        ("DELETE", f"{club}/games/{before['games'][0]['number']}", {}),
    ]:
        assert guest.refusal(method, path, **body) == (403, "club-read-only")
    elsewhere = f"{guest.new_club()}/games/{before['games'][0]['number']}"
    for method, path in [("DELETE", elsewhere), ("POST", f"{elsewhere}/restore")]:
        assert guest.refusal(method, path) == (404, "club-no-game")
    for method, path in [("DELETE", club), ("PUT", club), ("POST", f"{club}/seasons")]:
        assert guest.refusal(method, path, name="Ours") == (403, "club-not-owner")
    assert owner.get(club) == before


def test_a_clubs_writer_writes_its_sheets_until_the_right_is_taken_back(owner, guest, club):
    guest.post(f"{club}/join", key=owner.key_of(club))
    sheets = [phone.new_sheet(club=id_of(club)) for phone in (owner, guest)]
    assert [guest.get(sheet)["can_write"] for sheet in sheets] == [True, True]
    owner.post(f"{club}/revoke")
    assert [guest.get(sheet)["can_write"] for sheet in sheets] == [False, False]


def test_a_sheet_takes_its_clubs_rules(owner):
    rules = {"preset": "tenhou-3p", "changes": {"rounds": 1}}
    club = id_of(owner.new_club(rules=rules))
    assert owner.get(owner.new_sheet(names=NAMES[:3], club=club))["rules"] == rules
    assert owner.refusal("POST", "/api/sheets", names=NAMES, club=club, rules={"preset": "wrc"}) == (
        400,
        "club-players",
    )


def test_a_deleted_club_leaves_its_sheets(owner, club):
    sheet = owner.new_sheet(STOP, club=id_of(club))
    owner.ok("DELETE", club)
    assert (owner.refusal("GET", club), owner.get(sheet)["club"]) == ((404, "club-unknown"), None)
