"""The stateful test of rights, in a world of events: referees, tables' links and locked results."""

from collections import Counter

from jantaku.server import limits
from tests.club.phone import STOP, ron
from tests.events.desk import SIGNED
from tests.server.test_rights import SEEDS, Thing, World


class Hall(World):
    """One event at a time, with two finished tables."""

    event = None

    def make_event(self, browser, person):
        if self.event in self.things:
            return
        event = self.event = self.add("events", self.tries(browser, True, "POST", "/api/events", name="Open"), person)
        browser.post(f"{event.route}/roster", text="\n".join("ABCDEFGH"))
        browser.post(f"{event.route}/status", players=list(range(1, 9)), status="present")
        browser.post(f"{event.route}/seating", first=1, method="pasted", text="1 2 3 4\n5 6 7 8")
        browser.post(f"{event.route}/rounds/1/begin")
        self.tables, self.locked, self.tickets, self.void = {}, set(), {}, set()
        for number, table in enumerate(browser.get(event.route)["rounds"][0]["tables"], 1):
            sheet = self.tables[number] = Thing("sheets", f"/api/sheets/{table['game']}", person, {person}, [event])
            browser.enter_all(sheet.route, ron(1, 0, 5), STOP)
            self.things.append(sheet)

    def referees(self, browser, person):
        orders = [
            ("GET", "desk", {}),
            ("GET", "log", {}),
            ("GET", "rounds/1/progress", {}),
            ("POST", "clock", {"order": "pause"}),
            ("POST", "roster", {"text": "A", "is_preview": True}),
            ("POST", "seating", {"first": 2, "method": "none"}),
            ("POST", "penalties", {"player": 1, "round": 1, "points": 100, **SIGNED}),
        ]
        method, path, body = self.random.choice(orders)
        self.order(browser, method, path, **body)

    def order(self, browser, method, path, /, **body):
        is_allowed = self.event in self.things and self.event.is_written_by(self.person[browser])
        answer = browser.request(method, f"{self.event.route}/{path}", json=body)
        assert answer.status_code in ((200,) if is_allowed else (403, 404)), (self.doing, path, answer.text)
        self.outcomes[self.doing, is_allowed] += 1
        return answer if is_allowed else None

    def prints_a_code(self, browser, person):
        number = self.random.choice([1, 2])
        if answer := self.order(browser, "POST", "slips", round=1, numbers=[number]):
            self.tickets[answer.json()[0]["link"].rpartition("=")[2]] = number, browser

    def scans_a_code(self, browser, person):
        if self.tickets and self.event in self.things:
            key, (own, giver) = self.random.choice(list(self.tickets.items()))
            number = self.random.choice([own, own, 3 - own])
            is_good = number == own and key not in self.void and self.event.is_written_by(self.person[giver])
            answer = browser.request(
                "POST", f"{self.event.route}/open", json={"round": 1, "number": number, "key": key}
            )
            assert answer.status_code == (200 if is_good else 422), answer.text
            self.outcomes[self.doing, is_good] += 1
            self.tables[number].writers |= {person} if is_good else set()

    def withdraws_a_code(self, browser, person):
        number = self.random.choice([1, 2])
        if self.order(browser, "POST", "slips/withdraw", round=1, numbers=[number]):
            self.void |= {key for key, (own, _) in self.tickets.items() if own == number}
            self.tables[number].writers, self.tables[number].keys = set(), {}

    def locks(self, browser, person):
        number = self.random.choice([1, 2])
        asked = {"results": {number: [-17_000, 17_000, 0, 0]}, "is_locked": number not in self.locked, **SIGNED}
        if self.order(browser, "POST", "rounds/1/lock", **asked):
            self.locked ^= {number}

    def corrects(self, browser, person):
        for number, sheet in self.tables.items() if self.event in self.things else ():
            is_allowed = (self.event if number in self.locked else sheet).is_written_by(person)
            change = {"kind": "correction", "line": 0, "entry": ron(1, 0, 5)}
            edit = {"revision": browser.get(sheet.route)["revision"], "change": change, **SIGNED}
            self.tries(browser, is_allowed, "POST", f"{sheet.route}/changes", **edit)

    def deletes(self, browser, person):
        thing = self.pick()
        if thing and self.tries(browser, thing is self.event and thing.is_owned_by(person), "DELETE", thing.route):
            self.things.clear()

    def replaces_the_recovery_link(self, browser, person):
        before = dict(self.person)
        super().replaces_the_recovery_link(browser, person)
        self.void |= {key for key, (_, giver) in self.tickets.items() if self.person[giver] != before[giver]}

    steps = (
        *[make_event, referees, prints_a_code, scans_a_code, scans_a_code, locks, corrects, World.shares] * 3,
        *[World.opens_an_old_link, World.revokes, replaces_the_recovery_link] * 2,
        *[withdraws_a_code, deletes, World.recovers],
    )


def test_referees_and_tables_hold_exactly_the_rights_that_they_were_given(web, data, monkeypatch):
    for kind in limits.RATES:
        monkeypatch.setitem(limits.RATES, kind, (10**9, 0))
    outcomes = Counter()
    for seed in SEEDS:
        hall = Hall(web, data, seed)
        hall.doing = "make_event"
        hall.make_event(hall.browsers[0], hall.person[hall.browsers[0]])
        hall.run()
        outcomes += hall.outcomes
    names = {method.__name__ for method in Hall.steps}
    never_refused = {"make_event", "replaces_the_recovery_link"}
    assert outcomes.keys() >= {(name, True) for name in names} | {(name, False) for name in names - never_refused}
