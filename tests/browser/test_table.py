"""What the table explains and how it is worked, on staged moments."""

import hashlib
import json

import pytest

from jantaku import Game
from jantaku.records import Record
from jantaku.server.rooms import fairness
from tests.browser import scenes
from tests.browser.playing import action, actions, hand
from tests.browser.scenes import StagedRoom
from tests.support.tables import Stage

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def room(new_page, idle_server):
    return StagedRoom(new_page("landscape"), idle_server)


def slot(page, tile):
    return page.locator(f".slot:has([data-tile='{tile}'])").first


def waits(page):
    return page.locator(".waits li").evaluate_all(
        "items => items.map((item) => [item.firstChild.dataset.tile, ...item.innerText.split('\\n')].join(' '))"
    )


def test_waits_show_what_is_left_and_what_stands_in_the_way(room):
    page = room.page
    room.show(Stage(east="123m456p789s23s99p", south="1z").play("later, E +5z"))
    slot(page, "5z").hover()
    assert waits(page) == ["1s 4 left 1,500", "4s 3 left 1,500"]  # North has thrown one
    expect(slot(page, "5z")).to_have_accessible_description("Would wait on: 1 of bamboo 4 left; 4 of bamboo 3 left")
    slot(page, "1m").hover()
    assert waits(page) == []

    room.show(Stage(east="123m456p789s23s99p").play("E 4s, later, E +5z"))
    slot(page, "5z").hover()
    assert waits(page) == ["1s 4 left Furiten", "4s 2 left Furiten"]

    room.show(Stage(east="123m456p789s13s99p").play("E 5z"))
    assert waits(page) == ["2s 4 left No yaku by ron"]


def test_a_tile_that_cannot_be_won_on_is_explained(room):
    room.show(Stage(south="123m456p789s13s99p").play("later, E 2s"), "S")
    expect(room.page.locator(".barred-moves")).to_have_text("No ron: the hand has no yaku")
    expect(room.page.locator(".hint")).to_have_text("Call chi on this tile?")
    assert actions(room.page) == ["chi 2s 13s", "pass"]


def test_a_forbidden_discard_is_dimmed_with_its_reason_and_cannot_be_played(room):
    page = room.page
    room.show(Stage("tenhou", south="1234m").play("E 4m, S chi 4m 23m"), "S")
    expect(page.locator(".slot.barred .tile[data-tile='1m']")).to_have_count(1)
    assert not {"discard 1m", "discard 4m"} & set(actions(page))
    slot(page, "1m").click(force=True)
    expect(page.locator(".hint")).to_contain_text("forbid swapping")
    chosen = actions(page)[0]
    action(page, chosen).click()
    assert actions(page) == []
    assert room.answer() == chosen


def test_riichi_offers_only_its_tiles_and_can_be_cancelled(room):
    page = room.page
    room.show(scenes.thirteen_waits())
    action(page, "riichi").click()
    assert actions(page) == ["riichi 5p"]
    expect(page.locator(".slot.barred")).to_have_count(13)
    page.keyboard.press("Escape")
    assert len(actions(page)) == 15
    page.keyboard.press("r")
    page.keyboard.press("Enter")
    assert room.answer() == "riichi 5p"


def test_each_way_to_call_is_a_button_and_a_key_goes_through_them(room):
    page = room.page
    room.show(scenes.every_claim(), "S")
    assert hand(page) == "2344405567m777z"
    assert [one for one in actions(page) if "chi" in one] == [
        f"chi 4m {two}m" for two in ("23", "30", "35", "06", "56")
    ]
    expect(action(page, "chi 4m 30m")).to_have_accessible_name("Chi 3 of characters red 5 of characters")
    page.locator(".centre").click(button="right")  # which passes, but never a win
    for key in ("c", "c", "Enter"):
        page.keyboard.press(key)
    assert room.answer() == "chi 4m 30m"


def test_arrows_choose_a_tile_and_the_drawn_tile_differs_from_its_copy(room):
    stage = Stage(east="19m19p19s1234566z").play("later, E +9m")
    for keys, expected in (("ArrowLeft", "discard 9m"), ("ArrowRight ArrowRight", "discard 9m held")):
        room.show(stage)
        for key in [*keys.split(), "Enter"]:
            room.page.keyboard.press(key)
        assert room.answer() == expected


def test_a_right_click_passes_and_a_double_click_throws_the_drawn_tile(room):
    room.show(Stage(south="23m").play("E 4m"), "S")
    room.page.locator(".centre").click(button="right")
    assert room.answer() == "pass"
    room.show(scenes.thirteen_waits())
    room.page.locator(".plate.top").dblclick()
    assert room.answer() == "discard 5p"


def test_a_finger_chooses_first_and_discards_with_a_second_tap(new_page, idle_server):
    page = new_page("portrait", has_touch=True, is_mobile=True)
    room = StagedRoom(page, idle_server)
    stage = scenes.thirteen_waits()
    room.show(stage)
    slot(page, "1m").tap()
    slot(page, "5p").tap()
    expect(page.locator(".hint")).to_have_text("Tap again to discard")
    assert len(waits(page)) == 13
    room.show(stage)  # a new question, for which the earlier tap does not count
    slot(page, "5p").tap()
    slot(page, "9m").tap()
    expect(page.locator(".lit")).to_have_attribute("data-tile", "9m")
    slot(page, "9m").tap()
    assert room.answer() == "discard 9m"
    expect(page.locator(".lit")).to_have_count(0)


def test_an_unsorted_hand_keeps_the_order_that_it_is_dragged_into(room):
    page, stage = room.page, Stage(east="11m234p567s12345z").play("later, E +9m")

    def held():
        return page.locator(".slot .tile").evaluate_all("tiles => tiles.map((tile) => tile.dataset.tile).join('')")

    room.show(stage)
    page.keyboard.press("o")
    page.get_by_label("Sort the hand").uncheck()
    page.keyboard.press("Escape")
    slot(page, "1m").drag_to(slot(page, "4p"))
    slot(page, "5z").drag_to(slot(page, "1m"))
    assert held() == "5z1m2p3p4p1m5s6s7s1z2z3z4z9m"
    slot(page, "1m").click()
    assert room.answer() == "discard 1m"  # and the drags sent nothing
    room.show(stage.play("E discard 1m"))
    assert held() == "5z2p3p4p1m5s6s7s1z2z3z4z9m"
    assert hand(page) == "19m234p567s12345z"

    page.keyboard.press("o")
    page.get_by_label("Sort the hand").check()
    assert held() == "1m9m2p3p4p5s6s7s1z2z3z4z5z"


def test_what_is_drawn_while_a_language_loads_is_translated_afterwards(room):
    page = room.page
    room.show(scenes.thirteen_waits())
    page.evaluate("""async () => {
      const [real, held] = [fetch, new Promise((resolve) => (window.release = resolve))];
      window.fetch = (url) => held.then(() => real(url));
      (await import("/static/lib/i18n.js")).setLanguage("zh");
    }""")
    room.show(scenes.thirteen_waits())
    page.evaluate("release()")
    expect(page.locator(".hint")).to_have_text("请选择要打出的牌")


def test_marks_on_tiles_and_scores(room):
    page = room.page
    room.show(Stage(east="405m", indicators="4m", start=scenes.LATE).play("E 9p, S 5m, until 65"))
    expect(page.locator(".slot:has(.dora-mark)")).to_have_count(2)
    expect(slot(page, "0m")).to_have_accessible_name("red 5 of characters, dora")
    slot(page, "0m").hover()
    expect(page.locator(".lit")).to_have_count(3)

    lead = page.locator(".edge.top .difference")
    expect(lead).to_be_hidden()
    page.locator(".centre").hover()
    expect(lead).to_be_visible()
    expect(lead).to_have_text("+101,800")

    shade = "getComputedStyle(document.querySelector('.bottom .tsumogiri'), '::before').backgroundColor"
    corner = "getComputedStyle(document.querySelector('.slot [data-tile=\"4m\"]'), '::after').content"
    before = page.evaluate(shade), page.evaluate(corner)
    page.keyboard.press("o")
    page.get_by_label("Shade discards").uncheck()
    page.get_by_label("Digits and letters").uncheck()
    assert page.evaluate(shade) != before[0]
    assert (before[1], page.evaluate(corner)) == ('"4"', "none")


def test_the_last_discard_stays_marked_until_it_is_called(room):
    marked = room.page.locator(".river.last .latest")
    room.show(Stage(west="44m").play("E 9p, S 4m"))
    expect(marked).to_have_attribute("data-tile", "4m")
    room.show(Stage(west="44m").play("E 9p, S 4m, pass"))
    expect(marked).to_have_attribute("data-tile", "4m")
    room.show(Stage(west="44m").play("E 9p, S 4m, W pon 4m 44m"))
    expect(marked).to_have_count(0)


def test_toggles_are_sent_and_the_language_changes_in_place(room):
    page = room.page
    room.show(scenes.crowded())
    page.keyboard.press("2")
    assert room.message()["toggles"] == {"no_calls": True}
    page.keyboard.press("o")
    page.get_by_label("Declare noten").check()
    assert room.message()["toggles"] == {"declare_noten": True}
    page.select_option("dialog select", "zh")
    expect(page.locator("html")).to_have_attribute("lang", "zh")
    expect(page.locator("dialog h2")).to_have_text("菜单")
    expect(page.locator(".deal")).to_have_text("南3局")


def test_a_paused_game_says_so_and_takes_no_move(room):
    room.show(scenes.thirteen_waits(), paused="disk-full")
    expect(room.page.locator(".banner")).to_contain_text("disk is full")
    assert actions(room.page) == []
    room.show(scenes.thirteen_waits())
    assert len(actions(room.page)) == 15


def test_a_player_who_was_away_takes_the_seat_back(room):
    room.show(scenes.thirteen_waits(), away=True)
    expect(room.page.locator(".plate.top")).to_contain_text("Away")
    room.page.get_by_role("button", name="I'm back").click()
    assert room.message() == {"type": "back"}


def test_no_winner_of_a_double_ron_is_skipped(room):
    page = room.page
    room.show(scenes.double_ron())
    expect(page.locator(".value")).to_contain_text("Sanbaiman")
    action(page, "next").click()
    expect(page.locator(".story")).to_contain_text(scenes.NAMES[1])
    assert room.sent == []
    action(page, "next").click()
    assert room.answer() == "next"


def test_a_result_says_who_paid_a_winner_and_pairs_noten_payments(room):
    room.show(scenes.double_ron())
    expect(room.page.locator(".transfers .sources")).to_have_text(["24,6002,000", "8,300"])
    room.show(Stage(east="123456789m1122z", south="123456789p3344z").play("until end"), game="another")
    expect(room.page.locator(".transfers :is(.gain, .loss)")).to_have_text(["+1,500"] * 2 + ["−1,500"] * 2)
    expect(room.page.locator(".transfers .sources")).to_have_text(["1,500"] * 2)


def test_a_call_is_written_spoken_and_sounded_unless_muted(new_page, idle_server):
    page = new_page("landscape", reduced_motion="no-preference", fresh=True)
    config = page.request.get(f"{idle_server.url}/api/config").json()
    page.route("**/api/config", lambda route: route.fulfill(json=config | {"pace": 10_000}))  # nothing fades
    page.add_init_script("""
        window.tones = 0;
        window.said = [];
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++;
        speechSynthesis.speak = ({ text, lang }) => said.push([text, lang]);
        AudioContext = class extends AudioContext { constructor() { window.audio = super(); } };
    """)
    room = StagedRoom(page, idle_server)
    stage = Stage(west="44m").play("E 4m")
    room.show(stage)
    page.keyboard.press("o")
    page.get_by_label("Say calls aloud").check()
    page.keyboard.press("Escape")
    page.evaluate("async () => (await import('/static/table/sound.js')).play('claim')")  # which wakes the sound up
    page.wait_for_function("() => audio.state === 'running'")
    page.evaluate("tones = 0")
    called = Stage(west="44m").play("E 4m, W pon 4m 44m")
    room.show(called, happened=1)
    expect(page.locator(".call.top")).to_have_text("Pon")
    expect(page.get_by_role("log")).to_contain_text("Bo: Pon 4 of characters")
    assert page.evaluate("tones") > 0
    assert page.evaluate("said") == [["Pon", "en"]]

    page.get_by_role("button", name="Mute").click()
    page.evaluate("tones = 0")
    room.show(called.play("W discard"), happened=2)
    assert page.evaluate("tones") == 0
    assert page.locator(".top .latest").evaluate("tile => tile.getAnimations().length") == 1

    page.emulate_media(reduced_motion="reduce")
    room.show(called.play("N discard"), happened=2)
    assert page.locator(".left .latest").evaluate("tile => tile.getAnimations().length") == 0


@pytest.mark.parametrize("fault", ["none", "moved tile", "other hand"])
def test_the_walls_are_checked_against_what_was_seen_at_the_deal(room, fault):
    stage = scenes.double_ron()
    [wall] = fairness.proofs("secret", Record.from_game(stage.game), stage.seat("E"))
    dealt = Stage(start=stage.start)
    dealt.game = Game(stage.rules, walls=[stage.wall], start=stage.start)
    room.show(dealt, walls=[wall])
    changes = {
        "none": {},
        "moved tile": {"tiles": [*wall.tiles[:100], *reversed(wall.tiles[100:])]},
        "other hand": {"dealt": [place + 4 for place in wall.dealt]},
    }
    room.show(stage, final=True, walls=[wall.model_copy(update=changes[fault])])
    expect(room.page.locator(".verdict")).to_contain_text("✓" if fault == "none" else "✗")


def test_the_pages_hash_is_sha_256(room):
    texts = ["東" * (length % 3) + "a" * length for length in range(200)]
    found = room.page.evaluate("async texts => texts.map((await import('/static/table/sha256.js')).sha256)", texts)
    assert found == [hashlib.sha256(text.encode()).hexdigest() for text in texts]


@pytest.mark.parametrize("size", ["desktop", "portrait"])
def test_a_move_restyles_a_few_tiles_and_not_the_whole_table(browser, new_page, idle_server, size):
    room, stage = StagedRoom(new_page(size), idle_server), Stage().play("until 12")
    room.show(stage)
    restyle = "document.body.offsetWidth"
    room.page.evaluate(restyle)
    browser.start_tracing(page=room.page, categories=["disabled-by-default-devtools.timeline.invalidationTracking"])
    room.show(stage.play("until 11"))
    room.page.evaluate(restyle)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = {event["args"]["data"]["nodeId"] for event in events if event["name"].startswith("StyleRecalc")}
    assert 0 < len(restyled) < room.page.locator(".tile").count() / 2
