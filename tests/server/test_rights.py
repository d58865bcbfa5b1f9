"""Browsers share, join, revoke, move, recover and delete at random, and hold exactly the rights that were given.

`World` is a second statement of the rights, in the manual's terms. A step says what it expects, asks a real route, and
then updates the model. To cover a new kind of thing, add steps that make it, and its probe in `writes`.
"""

import os
import random
from collections import Counter
from dataclasses import dataclass, field

import pytest

from jantaku.server import limits, ownership
from tests.club.phone import NAMES, STOP, id_of, ron
from tests.server.browsers import Browser
from tests.server.past import finished, keep

SEEDS = range(200 if os.environ.get("JANTAKU_FULL") else 2)
STEPS = 150
MOST_THINGS = 6  # few, so that the steps meet each other
_steps = []


def step(weight):
    def register(method):
        _steps.extend([method] * weight)
        return method

    return register


@dataclass(eq=False)
class Thing:
    kind: str
    route: str
    owner: object  # a person
    writers: set = field(default_factory=set)
    holders: list = field(default_factory=list)
    keys: dict = field(default_factory=dict)  # those that still work, each with the browser that gave it out
    copies: list = field(default_factory=list)  # the sheets whose results a club has without holding them

    def is_owned_by(self, person):
        return person == self.owner or any(holder.is_owned_by(person) for holder in self.holders)

    def is_written_by(self, person):
        return person in {self.owner, *self.writers} or any(holder.is_written_by(person) for holder in self.holders)


class World:
    steps = _steps

    def __init__(self, web, data, seed):
        self.web, self.data, self.random = web, data, random.Random(seed)
        self.browsers = [Browser(web) for _ in range(4)]
        self.person = {browser: object() for browser in self.browsers}
        self.things = []
        self.seen_keys = []  # every link that was ever shown, with its thing
        self.recovery = {}  # the person of each recovery key, or None once it is replaced
        self.games = {}  # the person who played each
        self.outcomes = Counter()

    def run(self):
        for _ in range(STEPS):
            browser, method = self.random.choice(self.browsers), self.random.choice(self.steps)
            self.doing = method.__name__
            method(self, browser, self.person[browser])
            if self.things:
                self.check(self.random.choice(self.browsers), self.random.choice(self.things))
        for browser in self.browsers:
            for thing in self.things:
                self.check(browser, thing)

    def check(self, browser, thing):
        person, links = self.person[browser], browser.get(f"{thing.route}/links")
        expected = thing.is_written_by(person), thing.is_owned_by(person)
        assert (bool(links["writing"]), links["is_owner"]) == expected, self.doing

    def tries(self, browser, is_allowed, method, path, **body):
        """The answer, if it was allowed."""
        answer = browser.request(method, path, json=body)
        assert answer.status_code in ((200, 204) if is_allowed else (403, 404)), (self.doing, path, answer.text)
        self.outcomes[self.doing, bool(is_allowed)] += 1
        return answer if is_allowed else None

    def pick(self, *kinds):
        return self.random.choice([thing for thing in self.things if thing.kind in kinds or not kinds] or [None])

    def add(self, kind, answer, owner, **more):
        self.things.append(thing := Thing(kind, f"/api/{kind}/{answer.json()['id']}", owner, {owner}, **more))
        return thing

    def inside(self, holder):
        return [holder, *(one for thing in self.things if holder in thing.holders for one in self.inside(thing))]

    @step(1)
    def make_club(self, browser, person):
        if sum(thing.kind == "clubs" for thing in self.things) < 2:
            self.add("clubs", self.tries(browser, True, "POST", "/api/clubs", name="Tuesdays"), person)

    @step(3)
    def make_sheet(self, browser, person):
        club = self.random.choice([None, self.pick("clubs")])
        asked = {"names": NAMES, "club": club and id_of(club.route), "add_members": True}
        is_allowed = not club or club.is_written_by(person)
        if len(self.things) < MOST_THINGS and (
            answer := self.tries(browser, is_allowed, "POST", "/api/sheets", **asked)
        ):
            browser.enter_all(self.add("sheets", answer, person, holders=[club] * bool(club)).route, ron(1, 0, 5), STOP)

    @step(3)
    def play_again(self, browser, person):
        """A table's link begins its next game for the club, which belongs to whoever owned the last."""
        club = self.pick("clubs")
        last = self.random.choice([one for one in self.things if club in one.holders] + [self.pick("sheets")])
        if last and club and last.kind == "sheets" and not club.is_written_by(person):
            if self.random.random() < 0.5:
                self.hands_over(last, browser)
            asked = {"names": NAMES, "club": id_of(club.route), "after": id_of(last.route)}
            is_allowed = club in last.holders and last.is_written_by(person)
            if answer := self.tries(browser, is_allowed, "POST", "/api/sheets", **asked):
                sheet = self.add("sheets", answer, last.owner, holders=[club])
                sheet.writers.add(person)
                browser.enter_all(sheet.route, ron(1, 0, 5), STOP)

    @step(3)
    def writes(self, browser, person):
        if thing := self.pick():
            path, body = {
                "sheets": ("names", {"names": NAMES}),
                "clubs": ("members", {"members": [{"name": "Eve"}]}),
            }[thing.kind]
            self.tries(browser, thing.is_written_by(person), "POST", f"{thing.route}/{path}", **body)

    @step(1)
    def configures(self, browser, person):
        if club := self.pick("clubs"):
            for other in self.browsers:
                self.tries(other, club.is_owned_by(self.person[other]), "PUT", club.route, name="Fridays")

    @step(6)
    def shares(self, browser, person):
        """And often someone opens the link at once."""
        thing = self.pick()
        if thing and self.tries(browser, thing.is_written_by(person), "GET", f"{thing.route}/qr.svg?writing=true"):
            thing.keys[key := browser.key_of(thing.route)] = browser
            self.seen_keys.append((thing, key))
            self.opens(self.random.choice(self.browsers), thing, key)

    @step(3)
    def opens_an_old_link(self, browser, person):
        if known := [(thing, key) for thing, key in self.seen_keys if thing in self.things]:
            thing, key = self.random.choice(known)
            self.opens(browser, self.random.choice([thing, thing, self.pick()]), key)

    def hands_over(self, thing, browser):
        for giver in [one for one in self.browsers if thing.is_written_by(self.person[one])][:1]:
            thing.keys[key := giver.key_of(thing.route)] = giver
            self.opens(browser, thing, key)

    def opens(self, browser, thing, key):
        if self.tries(browser, key in thing.keys, "POST", f"{thing.route}/join", key=key):
            thing.writers.add(self.person[browser])

    @step(3)
    def revokes(self, browser, person):
        thing = self.pick()
        if thing and self.tries(browser, thing.is_owned_by(person), "POST", f"{thing.route}/revoke"):
            for one in self.inside(thing):
                one.owner, one.writers, one.keys = person, {person}, {}

    @step(4)
    def adds_a_sheet_to_a_club(self, browser, person):
        sheet, club = self.pick("sheets"), self.pick("clubs")
        if sheet and club:
            copies = club.copies
            is_allowed = club.is_written_by(person) and sheet.is_written_by(person)
            is_allowed = is_allowed and not sheet.holders and sheet not in copies
            asked = {"source": "table", "id": id_of(sheet.route), "names": NAMES, "add_members": True}
            if self.tries(browser, is_allowed, "POST", f"{club.route}/games", **asked):
                sheet.holders.append(club) if sheet.is_owned_by(person) else copies.append(sheet)

    @step(2)
    def deletes(self, browser, person):
        thing = self.pick()
        if thing and self.tries(browser, thing.is_owned_by(person), "DELETE", thing.route):
            self.things.remove(thing)
            for other in self.things:
                other.holders = [holder for holder in other.holders if holder is not thing]
            self.tries(browser, False, "GET", thing.route)

    @step(1)
    def is_made_owner(self, browser, person):
        if club := self.pick("clubs"):
            named = next(one for one in ownership.named_things(self.data) if one.id == id_of(club.route))
            key = ownership.owning_link(self.data, named).partition("#key=")[2]
            self.tries(browser, True, "POST", f"{club.route}/join", key=key)
            club.owner, club.writers = person, {*club.writers, club.owner, person}
            self.seen_keys.append((club, key))

    @step(2)
    def replays(self, browser, person):
        if len(self.games) < 2:
            stored = self.web.app.state.people.get(browser.id, browser.id)
            game = keep(self.web.app.state.store, browser.token, finished())
            with self.web.app.state.store.writing() as connection:
                connection.exec_driver_sql("UPDATE seats SET player = ? WHERE game = ? AND seat = 0", (stored, game))
            self.games[game] = person
        game = self.random.choice(list(self.games))
        self.tries(browser, self.games[game] == person, "GET", f"/api/history/{game}/export?to=jantaku")

    @step(2)
    def recovers(self, browser, person):
        lender = self.random.choice(self.browsers)
        self.recovery[lender.recovery_key()] = self.person[lender]
        key = self.random.choice(list(self.recovery))
        if self.tries(browser, new := self.recovery[key], "POST", "/api/recovery/join", key=key):
            for holding in (self.person, self.recovery, self.games):
                holding.update({one: new for one, holder in holding.items() if holder == person})
            for thing in self.things:
                thing.owner = new if thing.owner == person else thing.owner
                thing.writers = {new if writer == person else writer for writer in thing.writers}

    @step(2)
    def replaces_the_recovery_link(self, browser, person):
        sign_out = self.random.random() < 0.8
        self.tries(browser, True, "POST", "/api/recovery/replace", sign_out=sign_out)
        self.recovery.update({key: None for key, holder in self.recovery.items() if holder == person})
        for other in self.browsers:
            if sign_out and other is not browser and self.person[other] == person:
                self.person[other] = object()
                for thing in self.things:
                    thing.keys = {key: giver for key, giver in thing.keys.items() if giver is not other}


def test_nobody_gains_a_right_that_was_not_given_or_loses_one_that_was_not_taken(web, data, monkeypatch):
    for kind in limits.RATES:
        monkeypatch.setitem(limits.RATES, kind, (10**9, 0))
    outcomes = Counter()
    for seed in SEEDS:
        world = World(web, data, seed)
        try:
            world.run()
        except AssertionError as error:
            pytest.fail(f"seed {seed}: {error}")
        outcomes += world.outcomes
    always = {"make_club", "is_made_owner", "replaces_the_recovery_link"}
    names = {method.__name__ for method in _steps}
    assert outcomes.keys() >= {(name, True) for name in names} | {(name, False) for name in names - always}
