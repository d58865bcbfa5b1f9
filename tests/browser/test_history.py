"""The history page and the replay viewer."""

import re
import secrets
from contextlib import closing

import pytest

from jantaku.game.events import DealEnded, DealStarted
from jantaku.records import Record, load_record, verify, write_record
from jantaku.server.storage.store import Store
from jantaku.tiles import tile_name
from tests.browser.checks import assert_accessible, assert_fits, assert_fits_everywhere, resize, switch_language
from tests.browser.server import Server
from tests.records.exports import zipped
from tests.server.past import finished, keep
from tests.support.tables import Stage

expect = pytest.importorskip("playwright.sync_api").expect

HOSTILE = "<img src=x onerror=alert(1)>"
TOKEN = secrets.token_urlsafe(32)
APART = ".controls > *, .tools > *, .toggles > *, .hint, .waits, .dead-wall, .rack .tile, .plate"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """With 22 games of one player's. The latest is `server.game`, which they played from seat 1."""
    data = tmp_path_factory.mktemp("data")
    with closing(Store(data)) as store:
        for nth in range(21):
            keep(store, TOKEN, finished("tenhou" if nth else "tenhou-3p"), own=nth % 3)
        game = keep(store, TOKEN, finished(), own=1, name=HOSTILE)
    with Server(data) as server:
        server.game = game
        yield server


@pytest.fixture
def visit(new_page, server):
    def open_page(path, **options):
        page = new_page(**options)
        page.context.add_cookies([{"name": "jantaku", "value": TOKEN, "url": server.url}])
        page.goto(server.url + path)
        return page

    return open_page


def at(page, deal, step):
    expect(page).to_have_url(re.compile(f"#deal={deal}&step={step}&"))


def own_hand(page):
    return page.locator(".rack .hand .tile:not(.drawn)").evaluate_all("tiles => tiles.map(one => one.dataset.tile)")


def choose_file(page, name, data):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a record").click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def test_past_games_and_statistics(visit, server):
    page = visit("/history")
    games, standing = page.locator(".past-game"), finished().standings()[1]
    expect(games).to_have_count(3)
    expect(games.first).to_be_in_viewport(ratio=1)
    expect(games.first.locator(".own")).to_have_text(f"{HOSTILE}{standing.score:,}".replace("-", "−"))
    expect(page.locator(".figures dd").first).to_have_text("21")
    expect(page.locator(".graph circle")).to_have_count(22)
    assert_fits_everywhere(page, ".figures > *, .past-game > *")
    assert page.locator("main img").count() == 0

    page.get_by_role("button", name="Three players").click()
    expect(page.locator(".places li")).to_have_count(3)
    for shown, count in ((3, 20), (20, 22)):
        page.get_by_role("button", name="Show earlier games").click()
        expect(games).to_have_count(count)
        expect(games.nth(shown)).to_be_focused()
    expect(page.get_by_role("button", name="Show earlier games")).to_have_count(0)
    games.first.click()
    at(page, 1, 1)
    assert own_hand(page) == [*map(tile_name, finished().events[0].hands[1])]


def test_stepping_by_buttons_keys_and_wheel_keeps_the_place_in_the_address(visit, server):
    page = visit(f"/replay?id={server.game}")
    starts = [event for event in finished().events if isinstance(event, DealStarted)]
    button = page.locator(".controls").get_by_role
    button("button", name="Next move").click()
    expect(page.locator(".river .tile")).to_have_count(1)
    page.keyboard.press("ArrowRight")
    page.mouse.move(700, 300)
    page.mouse.wheel(0, 100)
    at(page, 1, 4)
    expect(page.get_by_role("status")).to_contain_text(f"{HOSTILE}discarded")
    page.keyboard.press("Shift+ArrowLeft")
    at(page, 1, 3)
    expect(page.locator(".rack .drawn")).to_be_visible()

    button("button", name="Next deal").click()
    at(page, 2, 1)
    page.keyboard.press("ArrowLeft")
    ended = next(event for event in finished().events if isinstance(event, DealEnded))
    expect(page.locator(".transfers li").first).to_contain_text(f"{ended.scores[0]:,}")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".band .tile.back")).to_have_count(0)
    page.get_by_role("button", name="Change seat").click()
    page.get_by_role("button", name="All hands").click()
    expect(page).to_have_url(re.compile("#deal=2&step=1&seat=2&hands=own$"))
    page.reload()
    expect(page.locator(".band .tile.back")).to_have_count(39 + (starts[1].position.dealer != 2))
    assert own_hand(page) == [*map(tile_name, starts[1].hands[2])]

    button("button", name="Play").click()
    expect(page.locator(".river .tile").nth(1)).to_be_visible()
    button("button", name="Pause").click()
    page.evaluate("location.hash = 'deal=999&step=999&seat=-3'")
    expect(page.locator("[data-final] tbody tr")).to_have_count(4)
    expect(button("button", name="Next move")).to_be_disabled()


def test_the_manuals_address_opens_its_position(visit, server, examples):
    [address] = examples
    page = visit(address.strip().replace("ID", server.game))
    third = [event for event in finished().events if isinstance(event, DealStarted)][2]
    expect(page.locator(".deal")).to_have_text(f"East {third.position.dealer + 1}")
    expect(page.get_by_role("slider")).to_have_value("40")
    expect(page.locator(".plate.bottom .name")).to_have_text("Novice 2")
    expect(page.get_by_role("button", name="All hands")).to_have_attribute("aria-pressed", "false")
    resize(page, "portrait")
    expect(page.locator(".plate.bottom")).to_be_visible()


def test_each_screen_of_the_viewer_fits_and_is_accessible(visit, server):
    page = visit(f"/replay?id={server.game}#deal=1&step=60")
    at(page, 1, 60)
    assert_fits_everywhere(page, APART)
    page.keyboard.press("End")
    expect(page.locator(".result")).to_be_visible()
    assert_accessible(page)
    for language, size in [("ja", "portrait"), ("zh", "landscape"), ("en", "portrait")]:
        switch_language(page, language)
        resize(page, size)
        assert_fits(page)
    page.get_by_role("button", name="See the table").click()
    for key in ("menu", "deals"):
        page.keyboard.press("Escape")
        page.locator(f"[data-key={key}]").click()
        assert_fits(page)
        assert_accessible(page)
    expect(page.locator("dialog thead")).to_contain_text(HOSTILE)
    assert page.locator("img").count() == 0
    page.locator("dialog tbody button").nth(2).click()
    at(page, 3, 1)


def test_a_game_is_exported_opened_again_and_removed(visit, server, tmp_path):
    page = visit(f"/replay?id={server.game}")
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Tenhou JSON").click()
    assert download.value.suggested_filename.endswith(".tenhou.json")
    assert verify(load_record(download.value.path())) is None

    page.goto(server.url + "/history")
    choose_file(page, HOSTILE, download.value.path().read_bytes())
    at(page, 1, 1)
    assert own_hand(page) == [*map(tile_name, finished().events[0].hands[0])]
    page.get_by_role("link", name="History").click()
    expect(page.locator(".opened-files .name")).to_have_text(HOSTILE)
    page.get_by_role("button", name="Remove").click()
    expect(page.locator(".opened-files")).to_have_count(0)


def test_copied_links_are_pasted_into_the_history_page(visit, server):
    page = visit(f"/replay?id={server.game}#deal=2")
    page.get_by_role("button", name="Export").click()
    page.get_by_role("button", name="Copy this deal").click()
    expect(page.locator(".toast")).to_have_text("Copied this deal's link.")
    page.context.clear_cookies()
    page.goto(server.url + "/history")
    expect(page.locator(".no-games")).to_be_visible()
    page.keyboard.press("ControlOrMeta+v")
    at(page, 1, 1)
    second = [event for event in finished().events if isinstance(event, DealStarted)][1]
    assert own_hand(page) == [*map(tile_name, second.hands[0])]


def test_many_files_and_a_zip_open_at_once(new_page, server):
    page = new_page("portrait", allow=["status of 40"])
    page.goto(server.url + "/history")
    first, second, third = (write_record(Record.from_game(finished(), names)) for names in ("ABCD", "EFGH", "IJKL"))
    files = {"1.json": first, "2.zip": zipped({"a": second, "b": third, HOSTILE: b"?"}), "3.json": b'{"handRecord":1}'}
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a record").click()
    chooser.value.set_files([{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()])
    expect(page.get_by_role("alert")).to_contain_text("Opened 3 games.2 could not be opened", timeout=60_000)
    expect(page.locator(".notice li")).to_contain_text([HOSTILE, "Riichi City"])
    expect(page.locator(".opened-files .name")).to_have_text(["1.json", "2.zip/a", "2.zip/b"])
    assert_fits(page)
    assert_accessible(page)


def test_a_stranger_has_no_history_and_is_told_what_is_wrong_with_a_link_or_a_file(new_page, server):
    page = new_page("portrait", allow=["status of 40"])
    page.goto(f"{server.url}/replay?id={server.game}")
    expect(page.get_by_role("alert")).to_contain_text("There is no such game")
    page.get_by_role("link", name="History").click()
    expect(page.locator(".no-games")).to_be_visible()
    choose_file(page, "notes.txt", b"my notes")
    expect(page.get_by_role("alert")).to_contain_text("This file cannot be opened: not a game record")
    assert_fits(page)

    wrong = write_record(Record.from_game(Stage().play("E 1z, S 2z").game)).replace(b"1 discard 2z", b"3 discard 2z")
    page.evaluate(
        """text => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "dropped.json"));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        wrong.decode(),
    )
    expect(page.locator("dialog .error")).to_contain_text("The referee disagrees")
    page.keyboard.press("Escape")
    page.keyboard.press("End")
    expect(page.get_by_role("status")).to_contain_text("cannot be followed further")
    expect(page.locator(".plate").filter(has_text="Player 2")).to_be_visible()
