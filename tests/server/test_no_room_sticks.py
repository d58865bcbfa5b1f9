"""Six people come, go, sit, stand, play and ask for rematches at random. Those who are left can always play again."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from jantaku import Game
from jantaku.server import limits
from jantaku.server.refusal import Refused
from jantaku.server.rooms.seats import GRACE
from tests.server.hall import Page, names, win_or_throw
from tests.support.tables import Stage

PEOPLE = ["Aki", "Bo", "Cleo", "Dai", "Eve", "Fay"]
# The dealer is dealt a yakuman, so a game is over in two or three moves.
WALLS = {
    players: Stage(preset, east="123456789p1122z", draws="1z").wall
    for players, preset in ((4, "tenhou"), (3, "tenhou-3p"))
}
WEIGHTS = {
    "visit": 8,
    "drop": 3,
    "join": 5,
    "leave": 1,
    "leave_for_good": 1,
    "configure": 1,
    "remove": 1,
    "start": 3,
    "rematch": 6,
    "signal": 3,
    "play": 8,
    "wait": 3,
    "restart": 0.5,
}


def settings(preset):
    return {"rules": {"preset": preset}, "bots": ["novice"], "clock": None}


class Evening:
    """`members` is the model: who holds a seat, by what the room accepted."""

    def __init__(self, hall, seed):
        self.hall, self.random = hall, random.Random(seed)
        hall.configure(
            new_game=lambda rules: Game(rules, seed=seed, walls=[WALLS[rules.players]] * 3), shuffle=self.random.shuffle
        )
        host = hall.open_room(**settings("tenhou"))
        self.id, self.pages, self.members = host.room_id, {"Aki": host}, ["Aki"]
        self.players = {name: name * 8 for name in PEOPLE} | {"Aki": host.player}
        self.games, self.seen = set(), Counter()

    def step(self):
        (move,) = self.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
        name = self.random.choice(PEOPLE if move == "visit" or not self.pages else list(self.pages))
        getattr(self, move if self.pages or move == "wait" else "visit")(name)
        self.check()

    def visit(self, name):
        if name not in self.pages:
            self.pages[name] = Page(self.hall, self.id, self.players[name])

    def drop(self, name):
        self.pages.pop(name).drop()

    def join(self, name):
        page = self.pages[name]
        is_full = len(self.members) == (3 if "3p" in page.room["settings"]["rules"]["preset"] else 4)
        if page.send("join", name=name) is None and name not in self.members:
            if is_full:
                assert not self.pages.keys() & set(self.members), "a seat was taken while a player was here"
                self.members.pop()
            self.members.append(name)

    def leave(self, name):
        if self.pages[name].send("leave") is None and name in self.members:
            self.members.remove(name)

    def leave_for_good(self, name):
        self.drop(name)
        with suppress(Refused):
            self.hall.loop.run_until_complete(self.hall.rooms.leave(self.id, self.players[name]))
        self.members = [one for one in self.members if one != name]
        self.hall.wait()

    def configure(self, name):
        self.as_host(name, "configure", settings=settings(self.random.choice(["tenhou", "tenhou-3p"])))

    def remove(self, name):
        member = self.random.randrange(4)
        if self.as_host(name, "remove", member=member):
            del self.members[member]

    def start(self, name):
        self.as_host(name, "start")

    def as_host(self, name, type, **fields):
        hosts = [one for one, page in self.pages.items() if page.room["is_host"]]
        name = self.random.choice([name, *hosts * 3])
        is_host = name in hosts
        is_obeyed = self.pages[name].send(type, **fields) is None
        assert is_host or not is_obeyed
        return is_obeyed

    def rematch(self, name):
        if self.pages[name].send("rematch") is None and name not in self.members:
            self.members.append(name)

    def signal(self, name):
        self.pages[name].send(self.random.choice(["end", "end", "play-on", "lobby", "not-ready", "back"]))

    def play(self, _):
        for page in [*self.pages.values()] * 3:
            if page.room["phase"] == "playing" and (prompt := page.prompt):
                action = win_or_throw(prompt["choices"])["action"] if prompt["choices"] else "next"
                assert page.send("act", prompt=prompt["id"], action=action) is None

    def wait(self, _):
        seconds = self.random.choice([1, GRACE + 1, GRACE + 1, limits.IDLE_SECONDS + 1])
        self.hall.wait(seconds)
        if seconds > GRACE:
            self.check_settled()

    def restart(self, _):
        self.hall.restart()
        self.pages = {name: page.again() for name, page in self.pages.items()}

    def check(self):
        assert sum(page.room["is_host"] for page in self.pages.values()) <= 1
        for name, page in self.pages.items():
            assert page.close_code is None
            self.seen[page.room["phase"]] += 1
            self.games.add(page.room["game"])
            if page.room["phase"] == "lobby":
                assert names(page) == self.members
            elif page.room["phase"] == "playing" and name in self.members and not page.snapshot["result"]:
                assert names(page)[page.room["you"]] == name, "a member has no seat"

    def check_settled(self):
        """Nobody who has gone is waited for."""
        here = [self.pages[name].room for name in self.members if name in self.pages]
        if here and here[0]["phase"] != "playing":
            assert any(page.room["is_host"] for page in self.pages.values())
            assert not all(room["you"] is not None and room["members"][room["you"]]["wants_rematch"] for room in here)

    def play_again(self):
        """Everyone but one goes home. That one ends any game of theirs, takes a seat and starts another."""
        self.visit("Aki")
        room = self.pages["Aki"].room
        seated = [one["name"] for one in room["members"] if not one["is_bot"]]
        last = self.random.choice(seated if room["phase"] == "playing" else PEOPLE)
        self.visit(last)
        for name in self.pages.keys() - {last}:
            self.drop(name)
        page = self.pages[last]
        for _ in range(3):
            page.send("end")
            self.hall.wait(GRACE + 1)
            self.play(last)
        before = page.room["game"]
        assert page.room["phase"] != "playing"
        assert page.send("join", name=last) is None
        assert page.send("start") is None
        assert (page.room["phase"], names(page)[page.room["you"]]) == ("playing", last)
        assert page.room["game"] != before


@pytest.mark.parametrize("batch", range(2))
def test_no_room_gets_stuck(hall, scale, batch):
    seen, games = Counter(), 0
    for seed in range(batch, scale(6, 400), 2):
        evening = Evening(hall, seed)
        for _ in range(200):
            evening.step()
        evening.play_again()
        seen += evening.seen
        games += len(evening.games - {None})
    assert min(seen[phase] for phase in ("lobby", "playing", "over")) > 30
    assert games > 9
