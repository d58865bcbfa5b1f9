"""The routes of lessons, positions, leaks, the deck and drills, and that progress lasts."""

import time

import pytest
from sqlalchemy import select, update

from jantaku import Action, Rules
from jantaku.learning.drills import question
from jantaku.learning.positions import read_position
from jantaku.learning.positions.suits import swapped_action
from jantaku.records import write_record
from jantaku.review import review
from jantaku.server.learn import reviewing
from jantaku.server.storage.learning import cards, game_summaries
from tests.learning.games import short_game, short_record
from tests.learning.test_lessons import stops
from tests.server.browsers import Browser, open_site
from tests.server.past import keep

HAND = "123m456p46789s22z3z"


def reviewed(browser):
    deadline = time.monotonic() + 300
    while (reviews := browser.post("/api/leaks/reviews"))["done"] < reviews["count"]:
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return reviews


def play(browser):
    return keep(browser.web.app.state.store, browser.token, short_game())


def answer_drill(browser, seed, is_right):
    asked = question("waits", Rules(), seed)
    return browser.post("/api/drills/waits/answer", seed=seed, answer=asked.right[0 if is_right else 1 :])


def answer_card(browser, card, is_right):
    preferences = browser.get(f"/api/positions/advice?p={card['asked']['position']}")["preferences"]
    action = preferences[0 if is_right else -1]["action"]
    return browser.post("/api/deck/answer", id=card["id"], order=card["order"], action=action)


def test_all_progress_survives_a_restart_and_follows_the_recovery_link(data):
    def progress(browser):
        return [browser.get(path) for path in ("/api/lessons", "/api/drills", "/api/leaks")]

    with open_site(data) as web:
        old, new, stranger = (Browser(web) for _ in range(3))
        nothing = progress(stranger)
        *_, (_, answers) = stops("tiles", Rules())
        assert old.post("/api/lessons/tiles", answers=[*answers, "next"]) is None
        answer_drill(old, 1, True)
        play(old)
        reviewed(old)
        answer_card(old, old.post("/api/deck/next")["card"], True)
        before, key = progress(old), old.recovery_key()
        assert all(one != other for one, other in zip(before, nothing, strict=True))
    with open_site(data) as web:
        old.web = new.web = stranger.web = web
        assert progress(old) == before
        new.post("/api/recovery/join", key=key)
        assert (progress(new), progress(stranger)) == (before, nothing)
        assert new.post("/api/leaks/reviews")["done"] == 1


def test_a_lesson_is_not_finished_by_wrong_answers(web):
    browser = Browser(web)
    step = browser.post("/api/lessons/win", answers=["next"] * 50)
    assert (step["number"], bool(step["wrong"])) == (1, True)
    assert not any(one["is_finished"] for one in browser.get("/api/lessons"))
    assert browser.request("POST", "/api/lessons/nothing", json={"answers": []}).status_code == 404


def test_a_replays_moment_becomes_a_position_for_its_players_alone(web):
    browser = Browser(web)
    id, decision = play(browser), review(short_record(), 0).decisions[3]
    path = f"/api/history/{id}/position?deal=0&step={decision.step - 1}&seat=0"
    position = browser.get(path)["position"]
    shown = browser.get(f"/api/positions?p={position}")["asked"]["snapshot"]
    assert [set(one["hand"]) for one in shown["seats"][1:]] == [{"?"}] * 3
    advice = browser.get(f"/api/positions/advice?p={position}&guess={decision.played}")
    assert [one["action"] for one in advice["preferences"]] == [one.action for one in decision.choices]
    assert advice["grade"] == decision.choice(decision.played).grade
    assert Browser(web).request("GET", path).status_code in (403, 404)


def test_an_impossible_position_is_refused_in_the_pages_language(web):
    answer = web.post("/api/positions?language=ja", json={"setup": {"hand": "11111m456p789s222z"}})
    assert (answer.status_code, "1mが多すぎます" in answer.json()["detail"]) == (400, True)
    position = web.post("/api/positions", json={"setup": {"hand": HAND}}).json()["position"]
    assert len(read_position(position).discards()) == 5
    for query in (
        "p=",
        f"p={position[:-9]}",
        "p=jt1." + "A" * 5000,
        f"p={position}&guess=ron",
        f"p={position}&language=xx",
    ):
        assert web.get(f"/api/positions/advice?{query}").status_code == 400


def test_opened_files_count_once_a_name_is_claimed_and_are_reviewed_again_by_a_new_judge(web, monkeypatch):
    browser, store = Browser(web), web.app.state.store
    browser.request("POST", "/api/history/upload?name=<i>.json", content=write_record(short_record()))
    reviews = reviewed(browser)
    assert (reviews["unclaimed"], reviews["other_names"]) == (1, ["Aki <b>", "Bo", "Cy", "Di"])
    assert browser.get("/api/leaks")["html"] == ""

    browser.ok("PUT", "/api/leaks/names", json={"names": ["aki <b>"]})
    assert reviewed(browser)["unclaimed"] == 0
    html = browser.get("/api/leaks")["html"]
    assert "Games: 1" in html and "Too few games" in html and "&lt;i&gt;.json" in html

    monkeypatch.setattr(reviewing, "_made_by", lambda: "another judge")
    assert browser.post("/api/leaks/reviews")["done"] == 0
    reviewed(browser)
    assert browser.get("/api/leaks")["html"] == html

    with store.writing() as connection:
        connection.execute(update(game_summaries).values(summary="{"))
    assert browser.get("/api/leaks")["html"] == ""
    reviewed(browser)
    assert browser.get("/api/leaks")["html"] == html

    browser.ok("PUT", "/api/leaks/names", json={"names": []})
    assert reviewed(browser)["unclaimed"] == 1
    assert browser.get("/api/drills")["deck"]["new"] == 0


def test_the_deck_has_the_sure_mistakes_with_suits_swapped_and_spaces_them_out(web):
    browser, store = Browser(web), web.app.state.store
    play(browser)
    reviewed(browser)
    flagged = review(short_record(), 0).flagged
    shown = [browser.post("/api/deck/next") for _ in range(8)]
    card, worst = shown[0]["card"], max(flagged, key=lambda one: one.loss)
    assert shown[0]["deck"]["new"] == len(flagged) > 3
    assert {one["card"]["id"] for one in shown} == {card["id"]}
    assert len({one["card"]["asked"]["position"] for one in shown}) > 1

    best = str(swapped_action(Action.parse(worst.best), tuple(card["order"])))
    right = browser.post("/api/deck/answer", id=card["id"], order=card["order"], action=best)
    assert (right["verdict"]["grade"], right["due"] > time.time() + 80_000) == ("best", True)
    again = answer_card(browser, card, False)
    assert (again["due"], again["progress"]["answered"]) == (right["due"], 1)

    wrong = answer_card(browser, browser.post("/api/deck/next")["card"], False)
    assert (wrong["due"] < time.time() + 601, wrong["progress"]["streak"]) == (True, 0)

    dropped = browser.post("/api/deck/next")["card"]["id"]
    Browser(web).post("/api/deck/drop", id=None, is_dropped=True)
    browser.post("/api/deck/drop", id=dropped, is_dropped=True)
    after = browser.post("/api/deck/next")
    assert after["card"]["id"] != dropped
    assert [after["deck"][name] for name in ("new", "later", "dropped")] == [len(flagged) - 3, 2, 1]

    with store.writing() as connection:
        connection.execute(update(cards).where(cards.c.position == card["id"]).values(due=1, played=worst.best))
    assert browser.post("/api/deck/next")["card"]["id"] != card["id"]  # it was due, but is no mistake any more
    with store.reading() as connection:
        assert card["id"] not in connection.scalars(select(cards.c.position)).all()


def test_a_drill_keeps_a_streak_and_accuracy_and_counts_each_question_once(web):
    browser = Browser(web)
    for seed in range(20):
        marking = answer_drill(browser, seed, seed not in (2, 3, 15))
    assert answer_drill(browser, 15, True)["progress"] == marking["progress"]
    record = marking["progress"]
    assert [record[name] for name in ("answered", "right", "streak", "best_streak")] == [20, 17, 4, 11]
    assert [one["accuracy"] for one in record["periods"]] == [0.8, 0.9]


@pytest.mark.parametrize("drill", ["efficiency", "waits", "safety", "counting", "last-deal"])
def test_a_question_gives_away_neither_its_answer_nor_a_hidden_tile(web, drill):
    asked = Browser(web).post(f"/api/drills/{drill}", seed=1)
    scene = asked["snapshot"]
    assert not scene["hints"]["waits"] and not any(one["waits"] for one in asked["choices"])
    assert all(set(one["hand"]) == {"?"} for seat, one in enumerate(scene["seats"]) if seat != scene["seat"])
    assert web.post(f"/api/drills/{drill}/answer", json={"seed": 1, "answer": ["nonsense"]}).status_code == 400
