"""Clause 11 at a table of people: who gets a discard, and when."""

import random

import pytest

from jantaku.server.rooms import pacing
from tests.support.tables import Stage

CHI, PON, KAN = "chi 5m 46m", "pon 5m 55m", "daiminkan 5m 055m"
READY = "34m234p456678s88p"  # on 2m and 5m, with all simples
CLOCK = {"turn": 10, "bank": 20}


@pytest.fixture
def thrown(hall):
    """East has just thrown a 5m that South can chi. The other hands are the test's."""

    def throw(west="55m", north="", rules="ema2008", pace=0, **settings):
        stage = Stage(rules, south="46m", west=west, north=north, draws="5m")
        pages = hall.table(stage, pace=pace, **({"clock": CLOCK} | settings))
        pages[0].act("discard 5m")
        return pages

    return throw


@pytest.mark.parametrize(("hand", "call"), [("55m", PON), ("055m", KAN)])
def test_a_pon_or_kan_within_three_seconds_beats_an_earlier_chi(hall, thrown, hand, call):
    east, south, west, _ = thrown(west=hand)
    south.act(CHI)
    hall.wait(2.95)
    assert east.melds() == {}
    west.act(call)
    assert east.melds() == {2: call.split()[0]}


def test_a_pon_that_comes_first_is_settled_at_once(thrown):
    east, south, west, _ = thrown()
    asked = south.prompt["id"]
    west.act(PON)
    assert east.melds() == {2: "pon"}
    assert south.prompt is None
    assert south.send("act", prompt=asked, action=CHI) == "stale"


def test_a_chi_stands_when_the_three_seconds_are_up(hall, thrown):
    east, south, west, _ = thrown()
    asked = west.prompt["id"]
    hall.wait(1)
    south.act(CHI)
    assert hall.until(east.melds, step=0.01) == pytest.approx(2, abs=0.02)
    assert east.melds() == {1: "chi"}
    assert west.prompt is None
    assert west.send("act", prompt=asked, action=PON) == "stale"


def test_a_chi_stands_at_once_when_the_pon_is_passed(thrown):
    east, south, west, _ = thrown()
    south.act(CHI)
    west.act("pass")
    assert east.melds() == {1: "chi"}


@pytest.mark.parametrize(("seat", "call"), [(1, CHI), (2, PON)])
def test_after_the_three_seconds_the_first_to_click_has_it(hall, thrown, seat, call):
    pages = thrown()
    hall.wait(6)
    pages[seat].act(call)
    assert pages[0].melds() == {seat: call[:3]}


def test_a_room_may_allow_longer_but_not_less(hall, thrown):
    east, south, west, _ = thrown(claim_seconds=8)
    assert west.prompt["priority"] == 8000
    assert south.prompt["priority"] is None
    south.act(CHI)
    hall.wait(7.9)
    west.act(PON)
    assert east.melds() == {2: "pon"}
    assert hall.open_room().send("configure", settings={"claim_seconds": 2.9}) == "bad-request"


def test_a_clock_shorter_than_three_seconds_does_not_cut_them_short(hall, thrown):
    east, south, west, _ = thrown(clock={"turn": 1, "bank": 0})
    south.act(CHI)
    hall.wait(2.9)
    west.act(PON)
    assert east.melds() == {2: "pon"}


def test_a_ron_beats_both_for_as_long_as_the_clock_runs(hall, thrown):
    east, south, west, north = thrown(north=READY)
    south.act(CHI)
    west.act(PON)
    hall.wait(29.9)
    assert east.melds() == {}
    north.act("ron")
    assert [(win["seat"], win["source"]) for win in east.snapshot["result"]["wins"]] == [(3, 0)]
    assert east.melds() == {}


def test_the_pon_has_it_when_the_winners_clock_runs_out(hall, thrown):
    east, south, west, north = thrown(north=READY)
    south.act(CHI)
    west.act(PON)
    assert hall.until(east.melds) == pytest.approx(30, abs=0.1)
    assert east.melds() == {2: "pon"}
    assert north.prompt is None


def test_a_late_pon_loses_to_the_chi_even_while_a_ron_is_awaited(hall, thrown):
    east, south, west, north = thrown(north=READY)
    south.act(CHI)
    hall.wait(3.1)
    west.act(PON)
    north.act("pass")
    assert east.melds() == {1: "chi"}


def test_a_ron_is_settled_without_waiting_for_lesser_claims(thrown):
    east, south, west, north = thrown(north=READY)
    north.act("ron")
    assert east.snapshot["result"]["ending"] == "ron"
    assert south.prompt["kind"] == west.prompt["kind"] == "next"


@pytest.mark.parametrize(("rules", "winners"), [("ema2008", [2, 3]), ("mleague", [2])])
def test_a_second_ron_is_waited_for_only_where_it_could_count(thrown, rules, winners):
    east, _, west, north = thrown(west="34m567p234345s22p", north=READY, rules=rules)
    west.act("ron")
    if len(winners) > 1:
        assert east.snapshot["result"] is None
        north.act("ron")
    assert [win["seat"] for win in east.snapshot["result"]["wins"]] == winners


@pytest.mark.parametrize(("first", "second", "melds"), [(CHI, "pass", {1: "chi"}), ("pass", CHI, {})])
def test_a_claim_is_final(thrown, first, second, melds):
    east, south, west, _ = thrown()
    asked = south.prompt["id"]
    south.act(first)
    assert south.send("act", prompt=asked, action=second) == "stale"
    assert south.again().prompt is None
    west.act("pass")
    assert east.melds() == melds


def test_nobody_learns_of_a_claim_until_it_is_settled(hall, thrown):
    east, south, west, north = thrown(north=READY)
    others = [east, south, north, hall.visit(east)]
    heard = [len(page.received) for page in others]
    west.act(PON)
    hall.wait(10)
    assert [len(page.received) for page in others] == heard
    assert CHI in south.offered


@pytest.fixture
def eager_bots(monkeypatch):
    """West calls every 5m that it can, and the others throw theirs."""

    def choose(self, events, legal):
        wanted = [action for action in legal if str(action) in ([CHI, PON] if self._seat == 2 else ["discard 5m"])]
        return (wanted or legal)[-1]

    monkeypatch.setattr("jantaku.server.rooms.bot_runner.BotRunner._choose", choose)


def test_someone_alone_with_bots_is_never_offered_a_chi_that_a_bots_pon_has_beaten(hall, eager_bots):
    (east,) = hall.table(Stage(east="46m", west="55m", north="5m", draws="1z"), people=1)
    east.act("discard 1z")
    east.play_on()
    hall.until(lambda: 2 in east.melds() or east.table["deal"])
    assert east.snapshot["seats"][2]["melds"][0]["source"] == 3
    assert not [message for message in east.received if CHI in str(message.get("prompt"))]


def test_a_bots_chi_does_not_hurry_someone_alone_with_bots(hall, eager_bots):
    (east,) = hall.table(Stage(east="55m", west="46m", draws="1z5m"), people=1)
    east.act("discard 1z")
    assert (east.prompt["clock"], east.prompt["priority"]) == (None, None)
    hall.wait(3600)
    east.act(PON)
    assert east.melds() == {0: "pon"}


def pauses_on_unwanted_tiles(hall, people):
    """How long each discard of a deal lay before the next draw, where no person was asked about it."""
    pages = hall.table(Stage(), people=people, pace=1)
    watcher, pauses, thrown = hall.visit(pages[0]), [], []

    def note(message):
        for happening in message.get("snapshot", {}).get("happened", []):
            if happening["type"] == "draw" and thrown:
                pauses.append(hall.loop.time() - thrown.pop())
            thrown[:] = [hall.loop.time()] * (happening["type"] == "discard")

    watcher.on_message = note
    for page in pages:
        page.send("toggles", toggles={"no_calls": True})
        page.play_on()
    hall.until(lambda: watcher.snapshot["result"])
    return pauses


def test_some_discards_that_nobody_can_claim_are_held_up_at_random(hall, monkeypatch):
    monkeypatch.setattr(pacing, "_random", random.Random(1))
    pauses = pauses_on_unwanted_tiles(hall, people=4)
    held = [pause for pause in pauses if pause > pacing.BEAT + 0.01]
    assert len(pauses) > 60
    assert 4 <= len(set(held)) <= 20
    assert max(held) <= 3
    assert min(pauses) == pytest.approx(pacing.BEAT, abs=0.01)


def test_alone_with_bots_every_discard_lies_equally_long(hall):
    pauses = pauses_on_unwanted_tiles(hall, people=1)
    assert len(pauses) > 10
    assert pauses == pytest.approx([pacing.BEAT] * len(pauses), abs=0.01)
