"""A server with something to show on every page, all of it one browser's."""

import time
from contextlib import closing, contextmanager

from jantaku.server.storage.store import Store
from tests.browser.server import Server
from tests.club.phone import riichi, ron
from tests.club.test_csv import CLEAN
from tests.events.desk import Desk
from tests.server.past import finished, keep

TOKEN = "t" * 43


@contextmanager
def filled_site(data):
    """Yields the server, and for each route of `PAGES` an address and what shows that the page is drawn."""
    with closing(Store(data)) as store:
        game = keep(store, TOKEN, finished())
    with Server(data) as server:
        api = Desk(server)
        api.cookie = {"Cookie": f"jantaku={TOKEN}"}
        api.post("/api/leaks/reviews")  # which fills the deck meanwhile
        api.begin_event(plan="1 2 3 4\n5 6 7 8\n1 5 2 6\n3 7 4 8").play(1)
        club = api.new_club()
        api.ok("POST", f"{club}/upload", content=CLEAN.encode())
        member = api.get(f"{club}/members")[0]["id"]
        sheet = api.new_sheet(riichi(1), ron(1, 0, 3, 30))
        position = api.post("/api/positions", setup={"hand": "123m456p46789s22z3z"})["position"]
        club, event = club.replace("/api/clubs", "/club"), f"/event/{api.id}"
        while (reviews := api.post("/api/leaks/reviews"))["done"] < reviews["count"]:
            time.sleep(0.2)
        yield (
            server,
            {
                "/": ("/", "[data-start]"),
                "/room/{id}": (api.post("/api/rooms", name="Aki")["path"], ".members .own"),
                "/recover": ("/recover#show", "main img"),
                "/history": ("/history", ".past-game"),
                "/replay": (f"/replay?id={game}#step=40", ".rack .tile"),
                "/learn": ("/learn", ".lesson-list"),
                "/lesson": ("/lesson", "[data-option]"),
                "/drill": ("/drill#waits", "[data-option]"),
                "/deck": ("/deck", ".rack .tile"),
                "/leaks": ("/leaks", ".rates"),
                "/position": (f"/position?p={position}&answer=1", ".ranked"),
                "/position/edit": ("/position/edit", ".tile-keys"),
                "/calculator": ("/calculator?hand=23m456p234789s99p1m", ".worth"),
                "/club": ("/club", ".seat-names"),
                "/club/sheet/{id}": (sheet.replace("/api/sheets", "/club/sheet"), ".line"),
                "/event/{id}": (event, ".ranking"),
                "/event/{id}/desk": (f"{event}/desk", ".table-card"),
                "/event/{id}/screen": (f"{event}/screen", ".table-card"),
                "/event/{id}/print": (f"{event}/print?what=slips", ".slip"),
                "/event/{id}/report": (f"{event}/report", ".ranking"),
                "/club/{id}": (club, ".members"),
                "/club/{id}/members/{member}": (f"{club}/members/{member}", ".figures"),
            },
        )
