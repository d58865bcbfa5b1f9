"""A whole tournament, at the desk and on phones, against a sum that uses none of the product's code."""

import csv
import io
from collections import Counter
from itertools import combinations

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits, resize, switch_language
from tests.browser.club import SOURCE, begin_win, choose, confirm, press
from tests.browser.server import Server
from tests.club.phone import Phone, ron
from tests.events.desk import SIGNED, Desk

MARKUP = "<img src=x onerror=alert(1)>"
NAMES = [MARKUP, "長谷川", *(f"{letter}ana" for letter in "BCDFGHJKLMNPRT")]
ROSTER = "Name\tCountry\tTeam\n" + "\n".join(f"{name}\tC{nth % 3}\tT{nth // 4}" for nth, name in enumerate(NAMES))
LIMITS = {5: 8000, 6: 12_000, 8: 16_000, 11: 24_000}  # what a non-dealer's ron is worth, by han
OUTAGE = ["ERR_CONNECTION", "ERR_EMPTY_RESPONSE", "ERR_INCOMPLETE", "ERR_CONTENT_LENGTH", "ERR_SOCKET"]


def results_of(scores):
    """By the rule book: 30,000 back, and uma of 9,000 and 3,000, shared on a tie."""
    uma, order = [9000, 3000, -3000, -9000], sorted(scores, reverse=True)
    shared = [[uma[place] for place in range(4) if order[place] == score] for score in scores]
    return [score - 30_000 + sum(parts) // len(parts) for score, parts in zip(scores, shared, strict=True)]


def scores_of(wins):
    """No dealer wins in these games, so there are no counters."""
    scores = [30_000] * 4
    for winner, discarder, han in wins:
        scores[winner] += LIMITS[han]
        scores[discarder] -= LIMITS[han]
    return scores


def wins_at(round, table):
    """Two deals, which differ from table to table."""
    hans = list(LIMITS)
    return [(1 + (round + table) % 3, 0, hans[round * table % 4]), (2, (1, 3)[table % 2], hans[(round + table) % 4])]


class Hall:
    """The organiser's page, and the results as the test itself has reckoned them."""

    def __init__(self, server, page):
        self.server, self.page = server, page
        self.games = {}  # by round and table, the players' names and their wins

    def card(self, table):
        return self.page.locator(f'[data-table="{table}"]')

    def names(self, table):
        return self.card(table).locator("li .typed").all_text_contents()

    def act(self, table, action):
        press(self.card(table), "More")
        press(self.page, action)

    def sign(self, page, reason):
        page.get_by_label("Your name").fill("Rita")
        page.get_by_label("Reason").fill(reason)

    def start(self, round):
        press(self.page, f"Start round {round}")
        confirm(self.page, f"Start round {round}")
        expect(self.card(1).locator(".badge")).to_have_text("East 1")

    def link(self, table):
        self.act(table, "The table's QR code")
        link = self.page.get_by_label("Link", exact=True).input_value()
        press(self.page, "Close")
        return link

    def sheet(self, round, table):
        """Another phone, which scans its table's code and speaks to the server without a page."""
        self.games[round, table] = self.names(table), wins_at(round, table)
        phone = Phone(self.server)
        return phone, self.api.seat(phone, round, table)

    def play(self, round, *tables):
        for table in tables:
            phone, sheet = self.sheet(round, table)
            phone.enter_all(sheet, *(ron(*win) for win in wins_at(round, table)), {"kind": "stop"})

    def totals(self, *rounds):
        totals = Counter()
        for (round, _), (names, wins) in self.games.items():
            totals.update(dict(zip(names, results_of(scores_of(wins)), strict=True)) if round in rounds else {})
        return totals


def enter_on(phone, names, win):
    winner, discarder, han = win
    begin_win(phone, winner, names[discarder], {5: "Mangan", 6: "Haneman", 8: "Baiman", 11: "Sanbaiman"}[han])
    confirm(phone)


def test_sixteen_players_play_four_rounds_and_a_final(tmp_path, new_page):
    desk, phone = new_page(allow=OUTAGE), new_page("portrait", allow=OUTAGE)
    with Server(tmp_path) as server:
        hall = Hall(server, desk)
        desk.goto(f"{server.url}/club")
        press(desk, "New event")
        desk.get_by_label("Name", exact=True).fill("Spring Open")
        press(desk, "Create")
        press(desk, "Add a list of players")
        desk.get_by_role("textbox", name="Players").fill(ROSTER)
        expect(desk.get_by_role("status")).to_contain_text("New: 16.")
        confirm(desk, "Add")
        press(desk, "Check everyone in")
        expect(desk.get_by_text("16 of 16 checked in")).to_be_visible()
        press(desk, "Rounds")
        press(desk, "Seat the players")
        confirm(desk, "Save the seating")
        expect(desk.get_by_text("Nobody meets twice")).to_be_visible()
        event = desk.url.partition("/desk")[0]
        hall.api = Desk(server)
        hall.api.route = "/api/events/" + event.rpartition("/")[2]
        hall.api.cookie = {"Cookie": f"jantaku={desk.context.cookies()[0]['value']}"}

        # Round 1: a phone scans its code early. The server is killed, and later time is called.
        phone.goto(hall.link(1))
        expect(phone.get_by_role("status")).to_contain_text("Round 1 has not begun")
        hall.start(1)
        names, wins = hall.games[1, 1] = hall.names(1), [*wins_at(1, 1), (0, 2, 5)]
        enter_on(phone, names, wins[0])
        hall.play(1, 2, 3)
        server.kill()
        expect(phone.locator(".tools")).to_contain_text("The server does not answer")
        server.start()
        expect(phone.locator(".tools")).not_to_contain_text("The server does not answer")
        expect(phone.get_by_role("timer")).to_contain_text("8")
        press(desk, "Call time")
        confirm(desk, "Call time")
        expect(phone.get_by_role("timer")).to_have_text("Time: finish this deal and one more")
        enter_on(phone, names, wins[1])
        expect(hall.card(1).locator(".badge")).to_have_text("East 3 · Time: this is the last deal")
        enter_on(phone, names, wins[2])
        expect(phone.locator("[data-final] li")).to_have_count(4)
        hall.games[1, 4] = hall.names(4), wins_at(1, 4)
        hall.act(4, "Type in a paper slip")
        for box, score in zip(desk.locator(".slip-scores input").all(), scores_of(wins_at(1, 4)), strict=True):
            box.fill(f"{score:,}")
        confirm(desk, "Save")
        press(desk, "Confirm and lock 4 results")
        expect(phone.locator(".scoresheet > .tools")).to_have_text("This result is locked.")

        # A correction after locking.
        hall.act(1, "Open the scoresheet")
        desk.locator("button.line", has_text="East 3").click()
        choose(desk, SOURCE, names[3])
        hall.sign(desk, MARKUP)
        confirm(desk)
        wins[2] = (0, 3, 5)
        expect(phone.locator(".log q")).to_have_text(MARKUP)
        desk.go_back()

        # Round 2: a substitute, and a penalty.
        hall.start(2)
        absent, fined = hall.names(2)[0], hall.names(3)[1]
        hall.act(2, "Replace a player")
        desk.get_by_label("The substitute's name").fill("Sam")
        confirm(desk)
        expect(hall.card(2)).to_contain_text("Sam (substitute)")
        hall.act(3, "Penalty")
        desk.get_by_role("combobox", name="Player").select_option(label=fined)
        desk.get_by_label("Points off").fill("8000")
        hall.sign(desk, "Late back from lunch")
        confirm(desk)
        phone.goto(event)
        phone.get_by_label("Find your seat").select_option(label=fined)
        expect(phone.locator(".next-seat")).to_have_text("Round 2Table 3, South")
        hall.play(2, 1, 2, 3, 4)
        for round in (3, 4):
            hall.start(round)
            hall.play(round, 1, 2, 3, 4)
        pairs = [frozenset(pair) for names, _ in hall.games.values() for pair in combinations(names, 2)]
        assert len(set(pairs)) == len(pairs) == 96

        totals = hall.totals(1, 2, 3, 4)
        totals.subtract({absent: 30_000, fined: 8000})
        del totals["Sam (substitute)"]
        order = sorted(totals, key=lambda name: -totals[name])
        expect(desk.get_by_text("After Round 4")).to_be_visible()
        press(desk, "Add rounds or a final")
        desk.get_by_label("How").select_option("cut")
        level = [name for name in order[:4] if totals[name] == totals[order[4]]]  # the seating is drawn by lot
        for name in level:
            desk.get_by_role("checkbox", name=name, exact=True).check()
        confirm(desk, "Save the seating")
        hall.start(5)
        assert set(hall.names(1)) == set(order[:4])
        hall.play(5, 1)
        press(desk, "Confirm and lock")
        for name, result in hall.totals(5).items():
            totals[name] = totals[name] // 2 + result

        expected = {}
        for name, total in totals.items():
            ahead = sum((other in order[:4], totals[other]) > (name in order[:4], total) for other in totals)
            expected[name] = (ahead + 1, total, int(1000 * (15 - ahead) / 15 + 0.5))
        report = csv.DictReader(io.StringIO(desk.request.get(f"{event}/report.csv").body().decode("utf-8-sig")))
        columns = ("place", "score", "rank points")
        assert {row["name"]: tuple(int(row[column]) for column in columns) for row in report} == expected
        ranked = sorted(NAMES, key=lambda name: expected[name][0])
        expect(phone.locator(".ranking tbody .total")).to_have_text([signed(totals[name]) for name in ranked])
        expect(phone.locator(".ranking tbody th")).to_have_text(ranked)
        press(desk, "Log")
        expect(desk.locator(".log q")).to_have_text(["Late back from lunch", MARKUP])


def signed(points):
    return f"{points:+,}".replace("-", "−") if points else "0"


def test_names_stay_text_and_fit_on_every_page_and_print(idle_server, new_page):
    wide = "W" * 40
    roster = f"Name\tCountry\tNumber\tTeam\n{MARKUP}\t{MARKUP}\t{MARKUP}\t{MARKUP}\n{wide}\nCleo\nDan\nEve"
    api = Desk(idle_server).begin_event(5, "1 2 3 4\n1 2 3 5", roster)
    api.play(1)
    api.order("penalties", player=1, round=1, points=1000, **SIGNED)
    page = new_page("portrait")
    page.context.add_cookies([{"name": "jantaku", "value": api.cookie["Cookie"][8:], "url": idle_server.url}])
    paths = ["", *(f"/desk?tab={tab}" for tab in ("players", "rounds", "log")), "/screen", "/report"]
    for path in paths + [f"/print?what={what}" for what in ("seating", "slips", "cards")]:
        resize(page, "desktop" if path == "/screen" else "portrait")
        page.goto(f"{idle_server.url}/event/{api.id}{path}")
        expect(page.locator("main :is(.typed, .name)", has_text=MARKUP).first).to_be_visible()
        assert not page.locator("img[onerror]").count()
        assert_fits(page)
        if path in ("/desk?tab=players", "/desk?tab=log"):
            assert_accessible(page)
        if path in ("", "/desk?tab=rounds"):
            switch_language(page, "ja")
            assert_fits(page)
            switch_language(page, "en")
