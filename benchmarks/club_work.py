"""The heavy work beside which `load.py --club` times the tables: a large club, and a long history."""

import csv
import datetime
import io
import json
import random
import secrets
import threading
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import insert, select

from jantaku import Game, Rules
from jantaku.bots import make_bot
from jantaku.records import Record
from jantaku.server.storage import games, tables
from jantaku.server.storage.people import hashed
from jantaku.server.storage.store import Store

MEMBERS = 200
VIEWERS = 6
PAUSE = 2.0  # seconds between one person's views


class ClubWork:
    def __init__(self, data: str, club_games: int, history_games: int) -> None:
        """Before the server starts."""
        self.seconds: dict[str, float] = {}  # that each of the organiser's steps took
        self.views = self.listings = 0
        self._token = secrets.token_urlsafe(32)
        self._count = club_games - 1  # and one from the history
        self._file = _results_file(self._count)
        self._done = threading.Event()
        with closing(Store(Path(data))) as store:
            _fill_history(store, hashed(self._token), history_games)

    def run(self, address: str, seconds: float) -> None:
        """The organiser goes through their steps once. The others go on until then, and for at least `seconds`."""
        self._address, until = address, time.perf_counter() + seconds
        club = "/api/clubs/" + self._json("POST", "/api/clubs", {"name": "Load"})["id"]
        with ThreadPoolExecutor(VIEWERS + 1) as people:
            others = [people.submit(self._view, club) for _ in range(VIEWERS)] + [people.submit(self._list)]
            try:
                self._organise(club)
                time.sleep(max(0, until - time.perf_counter()))
            finally:
                self._done.set()
            for person in others:
                person.result()

    def _organise(self, club: str) -> None:
        def timed(step: str, method: str, path: str, body: Any = None) -> Any:
            began, answer = time.perf_counter(), self._json(method, path, body)
            self.seconds[step] = time.perf_counter() - began
            return answer

        mark = timed("preview", "POST", f"{club}/upload?preview=true", self._file)["mark"]
        assert timed("import", "POST", f"{club}/upload?mark={mark}", self._file)["added"] == self._count
        member = self._json("GET", f"{club}/members")[0]["id"]
        timed("rename", "PUT", f"{club}/members/{member}", {"name": "Renamed"})
        game = timed("offer from the history", "GET", f"{club}/candidates")[0]
        timed("add one", "POST", f"{club}/games", {"source": "online", "id": game["id"], "names": ["Renamed"] * 4})
        assert timed("import again", "POST", f"{club}/upload", self._file)["known"] == self._count
        assert timed("view", "GET", club)["count"] == self._count + 1

    def _view(self, club: str) -> None:
        while not self._done.wait(PAUSE * random.uniform(0.5, 1.5)):
            self._ask("GET", club)
            self.views += 1

    def _list(self) -> None:
        while not self._done.wait(PAUSE):
            self._ask("GET", "/api/history")
            self.listings += 1

    def _json(self, method: str, path: str, body: Any = None) -> Any:
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        return json.loads(self._ask(method, path, data))

    def _ask(self, method: str, path: str, data: bytes | None = None) -> bytes:
        headers = {"Cookie": f"jantaku={self._token}", "Content-Type": "application/json"}
        request = urllib.request.Request(f"http://{self._address}{path}", data, headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            return bytes(answer.read())


def _results_file(count: int) -> bytes:
    chance, text = random.Random(1), io.StringIO()
    rows = csv.writer(text)
    rows.writerow(["game", "date", "player", "score"])
    for game in range(count):
        day = datetime.date(2015, 1, 1) + datetime.timedelta(game // 8)
        scores = [100 * chance.randint(100, 450) for _ in range(3)]
        for player, score in zip(chance.sample(range(MEMBERS), 4), [*scores, 120_000 - sum(scores)], strict=True):
            rows.writerow([game, day, f"Player {player}", score])
    return text.getvalue().encode()


def _fill_history(store: Store, person: str, count: int) -> None:
    """With copies of one game against bots."""
    game, bot = Game(Rules(), seed=1), make_bot("novice")
    while not game.is_over:
        seat = game.waiting[0]
        game.act(seat, bot.act(game.view(seat), game.legal_actions(seat)))
    seated = [games.Seating(0, person, "Aki"), *(games.Seating(seat, None, "novice") for seat in (1, 2, 3))]
    saved = games.SavedGame("0", "", seated, Record.from_game(game), [])
    with store.writing() as connection:
        games.add(connection, saved)
        games.advance(connection, saved)
        for table, id in ((tables.games, "id"), (tables.seats, "game")):
            rows = connection.execute(select(table)).mappings().all()
            connection.execute(insert(table), [{**row, id: str(copy)} for copy in range(1, count) for row in rows])
