"""The server's rooms on a simulated clock, so that a test of three seconds is exact and takes no time.

    east, south = hall.table(Stage(east="..."), people=2)
    east.act("discard 5m"); hall.wait(2.9); south.prompt

Everything from the socket handler to SQLite is the real thing. Work meant for a thread is done on the spot.
"""

import asyncio
import json
import secrets
import selectors
from dataclasses import replace
from types import SimpleNamespace

from sqlalchemy import event

from jantaku import Game, Position
from jantaku.server.messages import NewRoom, RulesChoice
from jantaku.server.rooms.channel import Channel
from jantaku.server.rooms.registry import Rooms
from jantaku.server.rooms.sockets import attend
from jantaku.server.site import Site
from jantaku.server.storage.store import Store
from jantaku.tiles.kinds import SOUTH
from tests.support.tables import Stage

NAMES = ("Aki", "Bo", "Cleo", "Dai")
MOMENT = 0.0001  # seconds in which all that is ready gets done
REFLEX = 0.02  # seconds that `play_on` takes over an answer, so that a test can stop between moves


class _Skipper(selectors.SelectSelector):
    """Moves the clock on to the next alarm instead of waiting for it."""

    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "nothing will ever happen"
        self.now += timeout
        return []


class _SimulatedLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._skipper = _Skipper()
        super().__init__(self._skipper)

    def time(self):
        return self._skipper.now

    def run_in_executor(self, executor, work, *arguments):
        done = self.create_future()
        try:
            done.set_result(work(*arguments))
        except Exception as error:
            done.set_exception(error)
        return done


class Page:
    """A browser's tab, and the WebSocket that the server sees of it."""

    def __init__(self, hall, room_id, player=None):
        self.hall, self.room_id = hall, room_id
        self.player = player or secrets.token_hex(16)
        self.state = SimpleNamespace(is_new=False)
        self.received, self.errors = [], []
        self.room = self.table = self.close_code = None
        self.on_message = lambda message: None
        self._inbox = asyncio.Queue()
        self.task = hall.loop.create_task(attend(self, hall.rooms, room_id, Channel(self.player, "link")))
        hall.pages.append(self)
        hall.wait()

    async def accept(self):
        pass

    async def receive(self):
        return await self._inbox.get()

    async def send_text(self, text):
        self.received.append(message := json.loads(text))
        if message["type"] == "error":
            self.errors.append(message["code"])
        elif message["type"] != "pong":
            setattr(self, message["type"], message)
        self.on_message(message)

    async def close(self, code):
        self.close_code = code
        self._inbox.put_nowait({"type": "websocket.disconnect"})

    def post(self, text):
        self._inbox.put_nowait({"type": "websocket.receive", "text": text})

    def send(self, type, **fields):
        """Returns the code of the error that this brings, if any."""
        before = len(self.errors)
        self.post(json.dumps({"type": type, **fields}))
        self.hall.wait()
        return self.errors[-1] if self.errors[before:] else None

    def act(self, action):
        assert self.send("act", prompt=self.prompt["id"], action=action) is None

    def discard(self):
        self.act(f"discard {self.own['drawn']}")

    def play_on(self, choose=lambda choices: choices[-1]):
        """Answers every prompt from now on; by default with a pass, a win or a discard."""

        def answer(message):
            if prompt := message.get("prompt"):
                action = choose(prompt["choices"])["action"] if prompt["choices"] else "next"
                text = json.dumps({"type": "act", "prompt": prompt["id"], "action": action})
                self.hall.loop.call_later(REFLEX, self.post, text)

        self.on_message = answer
        answer(self.table or {})

    def drop(self):
        self._inbox.put_nowait({"type": "websocket.disconnect"})
        self.hall.wait()

    def again(self):
        """Another tab of the same browser."""
        return Page(self.hall, self.room_id, self.player)

    @property
    def prompt(self):
        return self.table["prompt"]

    @property
    def offered(self):
        return {choice["action"] for choice in self.prompt["choices"]} if self.prompt else set()

    @property
    def snapshot(self):
        return self.table["snapshot"]

    @property
    def own(self):
        return self.snapshot["seats"][self.snapshot["seat"]]

    @property
    def position(self):
        """The table, without what was announced on the way to it."""
        return self.table["deal"], self.table["commitment"], self.snapshot | {"happened": []}

    def river(self, seat):
        return [one["tile"] for one in self.snapshot["seats"][seat]["river"]]

    def melds(self):
        return {seat: one["melds"][-1]["type"] for seat, one in enumerate(self.snapshot["seats"]) if one["melds"]}


class Hall:
    def __init__(self, directory):
        self.loop = _SimulatedLoop()
        self.store = Store(directory)
        # Waiting for the disk guards against a power cut, which no test here stages.
        event.listen(self.store.engine, "checkout", lambda database, *_: database.execute("PRAGMA synchronous = OFF"))
        self.pages = []
        self.configure()

    def configure(self, **changes):
        """Restarts the server, with a `Site` that has these changes."""
        self._stop()
        self.site = replace(getattr(self, "site", Site(pace=0)), **changes)
        self.rooms = Rooms(self.site, self.store)

    restart = configure

    def wait(self, seconds=MOMENT):
        self.loop.run_until_complete(asyncio.sleep(seconds))

    def until(self, has_happened, step=0.05):
        """Returns how many seconds it took."""
        began = self.loop.time()
        for _ in range(100_000):
            if has_happened():
                return self.loop.time() - began
            self.wait(step)
        raise AssertionError("it never happened")

    def open_room(self, name=NAMES[0], solo=False, **settings):
        host = secrets.token_hex(16)
        asked = NewRoom.model_validate({"name": name, "solo": solo, "settings": settings})
        room = self.loop.run_until_complete(self.rooms.open(host, asked))
        return Page(self, room.lobby.id, host)

    def visit(self, page):
        """A stranger who has followed the link to this page's room."""
        return Page(self, page.room_id)

    def gather(self, people=4, **settings):
        """A lobby with this many members, the host first."""
        pages = [self.open_room(**settings)]
        for name in NAMES[1:people]:
            pages.append(self.visit(pages[0]))
            assert pages[-1].send("join", name=name) is None
        return pages

    def table(self, stage, people=4, pace=0, **settings):
        """A game on a staged wall. The people sit from seat 0 on, in the order of the pages."""

        def new_game(rules):
            return Game(rules, seed=0, walls=[stage.wall], start=stage.start)

        self.configure(new_game=new_game, shuffle=lambda seats: None, pace=pace)
        pages = self.gather(people, rules=RulesChoice.of(stage.rules).model_dump(), **settings)
        assert pages[0].send("start") is None
        return pages

    def close(self):
        self._stop()
        self.loop.close()
        self.store.close()

    def _stop(self):
        if self.pages:
            self.loop.run_until_complete(self.rooms.close())
            self.loop.run_until_complete(asyncio.gather(*(page.task for page in self.pages)))
            self.pages = []


def names(page):
    return [member["name"] for member in page.room["members"]]


def win_or_throw(choices):
    return min(choices, key=lambda one: (one["type"] not in ("ron", "tsumo"), one["type"] != "pass", not one["drawn"]))


def play_until(pages, has_happened):
    """Each takes a win, and otherwise passes or throws the drawn tile."""
    for page in pages:
        page.play_on(win_or_throw)
    pages[0].hall.until(has_happened, step=REFLEX / 2)
    for page in pages:
        page.on_message = lambda message: None


def finished_table(hall, people):
    """Seat 0 has won the last deal, and everyone sees the standings."""
    pages = hall.table(Stage(south="34m234p456678s88p", draws="5m", start=Position(SOUTH, 3)), people)
    play_until(pages, lambda: pages[0].room["phase"] == "over")
    return pages
