"""A club's pages, used on a phone: imports, members, slips and seasons."""

from pathlib import Path

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits, assert_fits_everywhere
from tests.browser.club import confirm, post, press
from tests.club.test_csv import CLEAN

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def phone(new_page):
    return new_page("portrait", allow=["status of 4"])


def open_club(phone, server, text=CLEAN):
    id = post(phone, f"{server.url}/api/clubs", name="Tuesdays")["id"]
    assert phone.request.post(f"{server.url}/api/clubs/{id}/upload", data=text.encode()).ok
    phone.goto(f"{server.url}/club/{id}")


def names(phone):
    return expect(phone.locator(".members tbody th"))


def totals(phone):
    return expect(phone.locator(".members tbody b"))


def test_a_club_previews_imports_corrects_and_undoes(idle_server, phone):
    def upload(text):
        file = {"name": "a.csv", "mimeType": "text/csv", "buffer": text.encode()}
        phone.get_by_label("File", exact=True).set_input_files(file)
        press(phone, "Preview")

    phone.goto(f"{idle_server.url}/club")
    press(phone, "New club")
    phone.get_by_label("Name", exact=True).fill(MARKUP)
    press(phone, "Create")
    press(phone, "Import past results")
    upload(CLEAN.replace("26000", "many"))
    expect(phone.get_by_role("alert")).to_contain_text("Nothing was imported. Row 3: “many”")
    awkward = CLEAN.replace("Aki", MARKUP).replace("Cleo", "=1+1")
    upload(awkward)
    expect(phone.locator(".counts dd")).to_have_text(["2", "0", "0", "0"])
    confirm(phone, "Import")
    names(phone).to_have_text([MARKUP, "=1+1", "Ben", "Eve", "Dan"])
    expect(phone.get_by_role("heading", level=1)).to_have_text(MARKUP)
    press(phone, "Draw Dan in the graph")
    expect(phone.locator(".graph figcaption .name")).to_have_text(["=1+1", "Ben", "Eve", "Dan"])

    press(phone, "Import past results")
    corrected = awkward.replace("26000", "25000").replace("Eve,24000", "Evie,25000") + "Total,,1"
    phone.get_by_label("Or paste the cells here").fill(corrected.replace(",", "\t"))
    press(phone, "Preview")
    phone.get_by_label("Who is “Evie”?").select_option("Eve")
    expect(phone.locator(".counts dd")).to_have_text(["0", "1", "1", "1"])
    assert_accessible(phone)
    assert_fits(phone)
    confirm(phone, "Import")
    totals(phone).to_have_text(["+42,400", "+10,800", "+9,000", "−11,000", "−51,200"])
    press(phone, "Import past results")
    phone.get_by_role("button", name="Pasted cells").click()
    press(phone, "Undo this import")
    totals(phone).to_have_text(["+42,400", "+10,800", "+9,000", "−15,000", "−47,200"])
    expect(phone.locator("dialog")).to_have_count(1)
    confirm(phone, "Close")

    phone.get_by_label("To", exact=True).fill("2024-03-31")
    expect(phone.get_by_text("No games were played in these dates.")).to_be_visible()
    phone.get_by_label("To", exact=True).fill("2025-03-31")
    totals(phone).to_have_text(["+31,400", "+10,800", "−2,000", "−40,200"])
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Export the standings as CSV").click()
    assert '2,"\'=1+1",1,10800' in Path(download.value.path()).read_text("utf-8-sig")
    assert_fits_everywhere(phone)


def test_a_slip_is_typed_in_with_a_typo_and_then_corrected(idle_server, phone):
    open_club(phone, idle_server)
    press(phone, "Enter scores")
    seats = {"East": ("Aki", 40_000), "South": ("Benn", "30,000"), "West": ("cleo", 30_000), "North": ("Fay", 20_000)}
    for wind, (name, score) in seats.items():
        phone.get_by_label(f"{wind}: Player").fill(name)
        phone.get_by_label(f"{wind}: Score").fill(str(score))
    phone.get_by_text("Penalties, results and sticks").click()
    phone.get_by_label("North: Penalty").fill("8000")
    assert_accessible(phone)
    assert_fits(phone)
    press(phone, "Save")
    expect(phone.get_by_text("Benn is not a member. Did you mean Ben?")).to_be_visible()
    press(phone, "Change the names")
    phone.get_by_label("South: Player").fill("Ben")
    press(phone, "Save")
    confirm(phone, "Add as a member")
    latest = phone.locator(".club-games li").first
    expect(latest.locator(".number")).to_have_text(["+19,000", "0", "0", "−27,000"])

    latest.get_by_role("button", name="Correct this game").click()
    phone.get_by_label("East: Score").fill("41000")
    phone.get_by_label("North: Score").fill("19000")
    confirm(phone, "Save")
    expect(latest.locator(".number")).to_have_text(["+20,000", "0", "0", "−28,000"])
    latest.get_by_role("button", name="Take this game out").click()
    confirm(phone, "Take this game out of the standings")
    names(phone).to_have_count(5)
    press(phone, "Games taken out: 1")
    confirm(phone, "Put back")
    names(phone).to_have_count(6)


def test_a_season_ranks_its_own_way_and_a_member_has_a_page(idle_server, phone):
    open_club(phone, idle_server)
    press(phone, "Seasons")
    press(phone, "New season")
    phone.get_by_label("Name", exact=True).fill("Spring")
    phone.get_by_label("Games needed").fill("2")
    phone.get_by_label("Count only").fill("1")
    confirm(phone, "Save")
    totals(phone).to_have_text(["+31,400", "+11,000", "−7,000", "+10,800", "−15,000"])
    expect(phone.locator(".members td.rank")).to_have_text(["1", "2", "3", "–", "–"])

    phone.get_by_role("link", name="Aki").click()
    expect(phone.locator(".members tbody tr").first).to_have_text("Ben21–0+33,400")
    press(phone, "Edit member")
    phone.get_by_label("Name", exact=True).fill(MARKUP)
    phone.get_by_label("Team").fill(MARKUP)
    confirm(phone, "Save")
    expect(phone.get_by_role("heading", level=1)).to_have_text(MARKUP)
    assert_fits_everywhere(phone)
