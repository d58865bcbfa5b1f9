"""Several people, each in a browser profile of their own, on a real server."""

import re

import pytest

from jantaku import Position
from jantaku.tiles.kinds import EAST
from tests.browser.playing import (
    action,
    actions,
    choose,
    hand,
    keep_notices,
    number,
    open_room,
    play_together,
    standings,
    start_room,
)
from tests.browser.server import Server
from tests.support.tables import Stage

expect = pytest.importorskip("playwright.sync_api").expect
DROPPED = ["WebSocket connection to"]
MARKUP = "<img onerror=f() src"


def contested():
    """On East's 4m, South can chi, West can pon and North can win."""
    return Stage(east="4m", south="23m", west="44m", north="56m123p456s77722z")


def short_deal():
    """South wins in the fifth go-around, if all throw what they draw."""
    return Stage(south="123456789m1155p").play("until 53, W 5p")


def set_choices(host, **choices):
    """Each choice is waited for, since the next is made from the settings that the room sends back."""
    for key, value in choices.items():
        old = host.locator(f"[data-key={key}]").element_handle()
        if old.input_value() != str(value):
            choose(host, **{key: value})
            old.wait_for_element_state("hidden")


def table_of(page):
    return hand(page), page.locator(".river .tile").evaluate_all("tiles => tiles.map((tile) => tile.dataset.tile)")


def test_four_people_play_a_whole_game_through_a_contest_a_reload_and_a_killed_server(new_page, tmp_path, scale):
    pages = ann, ben, cai, dee = [new_page(size, allow=DROPPED) for size in ("landscape", "portrait") * 2]
    walls = [contested().wall, *[short_deal().wall] * scale(3, 1)]
    with Server(tmp_path, "serve", walls=walls, seed=1) as server:
        open_room(server, pages)
        set_choices(ann, length=scale(1, 2), clock="null", claim=20)
        expect(dee.locator("[data-key=claim]")).to_have_value("20")
        expect(dee.locator("[data-key=claim]")).to_be_disabled()
        start_room(pages)

        action(ann, "discard 4m").click()
        action(ben, "chi 4m 23m").click()
        assert actions(ben) == []  # a claim is final
        action(cai, "pon 4m 44m").click()
        action(dee, "ron").click()
        for page in pages:
            expect(page.locator(".story")).to_have_text("Dee won · Ann dealt in")
            expect(page.locator(".meld")).to_have_count(0)
        action(ann, "next").click()
        expect(ann.locator(".sheet-foot")).to_contain_text("Waiting for the others")
        for page in pages[1:]:
            action(page, "next").click()

        action(ben, "next").wait_for(state="detached")
        ben.locator(".drawn[data-action]").wait_for()
        before = table_of(ben), actions(ben)
        ben.reload()
        ben.locator(".drawn[data-action]").wait_for()
        assert (table_of(ben), actions(ben)) == before

        # A restarted server deals whole walls of its own, so the staged ones are used up first.
        while ann.inner_text(".deal") != f"East {len(walls)}":
            play_together(pages, moves=1)
        play_together(pages, moves=12)
        while not any(page.locator(".slot[data-action]").count() for page in pages):
            for page in pages:
                page.evaluate("document.querySelector('[data-action=pass]')?.click()")
        mover = next(page for page in pages if actions(page))
        before = table_of(mover), actions(mover)
        assert len(before[0][1]) >= 5
        server.kill()
        expect(mover.locator(".banner")).to_contain_text("Reconnecting")
        assert actions(mover) == []
        server.start()
        for page in pages:
            expect(page.locator(".banner")).to_be_empty()
        assert (table_of(mover), actions(mover)) == before

        play_together(pages)
        rows = standings(ann)
        assert {row[1] for row in rows} == {"Ann", "Ben", "Cai", "Dee"}
        assert sum(number(row[2]) for row in rows) == 120_000
        for page in pages:
            assert standings(page) == rows
            expect(page.locator(".verdict")).to_contain_text("✓")


def test_a_pon_beats_a_chi_that_was_clicked_first_when_the_ron_is_passed(new_page, tmp_path):
    pages = ann, ben, cai, dee = [new_page("landscape") for _ in range(4)]
    with Server(tmp_path, "serve", walls=[contested().wall]) as server:
        open_room(server, pages, clock=None, claim_seconds=60)
        start_room(pages)
        action(ann, "discard 4m").click()
        action(ben, "chi 4m 23m").click()
        expect(cai.locator(".countdown")).to_contain_text("Beats chi")
        action(cai, "pon 4m 44m").click()
        action(dee, "pass").click()
        expect(cai.locator(".rack .meld")).to_have_attribute("aria-label", "Pon")
        expect(ben.locator(".rack .meld")).to_have_count(0)


def test_a_turn_that_times_out_throws_the_drawn_tile(new_page, tmp_path):
    """Ben can claim that tile, which holds the table still for a minute."""
    pages = ann, ben = [new_page("landscape") for _ in range(2)]
    with Server(tmp_path, "serve", walls=[Stage(south="99s").play("E +9s").wall]) as server:
        open_room(server, pages, clock={"turn": 1, "bank": 1}, claim_seconds=60)
        start_room(pages)
        thrown = ann.locator(".side.bottom .river .tile")
        expect(thrown).to_have_attribute("aria-label", "9 of bamboo, straight from the draw")
        expect(ben.get_by_role("timer").get_by_role("img")).to_have_accessible_name(re.compile(r"\d+ seconds? left"))
        assert actions(ann) == []


def test_two_people_and_two_bots_finish_a_game_before_a_spectator(new_page, tmp_path, scale):
    pages = ann, ben = [new_page("landscape") for _ in range(2)]
    watcher = new_page("landscape")
    start = Position(EAST, scale(3, 0))
    with Server(tmp_path, "serve", seed=2, start=start) as server:
        link = open_room(server, pages, ["Ann", MARKUP])
        expect(ann.locator(".members")).to_contain_text(MARKUP)
        set_choices(ann, length=scale(1, 2), clock="null")
        start_room(pages)
        watcher.goto(link)

        expect(watcher.locator(".plate.right")).to_contain_text(MARKUP)
        expect(watcher.locator(".hand [data-tile], [data-hand], [data-action]")).to_have_count(0)
        watcher.goto("about:blank")

        play_together(pages)
        assert {row[1] for row in standings(ben)} == {"Ann", MARKUP, "Steady 1", "Steady 2"}
        ben.click("[data-key=rematch]")
        expect(ann.locator(".willing")).to_contain_text(MARKUP)
        assert ann.locator("main img").count() == 0
        ann.click("[data-key=rematch]")
        expect(ben.locator("[data-final]")).to_have_count(0)
        expect(ben.locator(".deal")).to_have_text(f"East {start.dealer + 1}")
        ann.goto(server.url)
        expect(ann.locator(".unfinished")).to_contain_text(MARKUP)
        assert ann.locator("main img").count() == 0


def test_the_lobby_explains_what_it_refuses(new_page, tmp_path):
    ann, ben = new_page("landscape"), new_page("landscape")
    with Server(tmp_path, "serve") as server:
        link = open_room(server, [ann])
        assert ann.locator(".invitation img").evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
        ben.goto(link)
        expect(ben.locator("[data-key=join]")).to_be_in_viewport()
        keep_notices(ben)
        ben.fill("[data-key=name]", " ann ")
        ben.click("[data-key=join]")
        expect(ben.locator(".toast")).to_have_text("Someone in this room already has that name.")
        ben.fill("[data-key=name]", "Ben")
        set_choices(ann, preset="majsoul-3p")
        expect(ben.locator(".members li")).to_have_count(3)
        ben.click("[data-key=join]")  # what Ben typed has outlived the change
        ann.get_by_role("button", name="Remove").click()
        expect(ben.locator("[data-key=join]")).to_be_visible()
        expect(ann.locator(".seats")).to_contain_text("1 watching")

        ben.goto(f"{server.url}/room/nowhere")
        expect(ben.locator("h1")).to_have_text("There is no room at this link.")
