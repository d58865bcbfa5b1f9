"""What a person does on the scoresheet's page, in English."""

from playwright.sync_api import expect

NAMES = ["Aki", "Ben", "Cleo", "Dan"]
SOURCE = "Tsumo, or who dealt in"


def post(page, url, **body):
    answer = page.request.post(url, data=body)
    assert answer.ok, answer.text()
    return answer.json()


def open_sheet(page, server, *changes, names=NAMES, **fields):
    """Begins a sheet without its form. Returns its route."""
    id = post(page, f"{server.url}/api/sheets", names=names, **fields)["id"]
    route = f"{server.url}/api/sheets/{id}"
    for revision, change in enumerate(changes):
        post(page, f"{route}/changes", revision=revision, change=change)
    page.goto(f"{server.url}/club/sheet/{id}")
    page.locator(".tabletop > *").wait_for()
    return route


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).last.click()


def choose(page, group, name):
    press(page.get_by_role("group", name=group, exact=True).last, name)


def tap_seat(page, seat):
    page.locator(f'[data-seat="{seat}"] .player').click()


def confirm(page, name="Confirm"):
    press(page.locator("dialog"), name)
    expect(page.locator("dialog")).to_have_count(0)


def declare(page, name):
    press(page, f"Riichi: {name}")
    expect(page.get_by_role("button", name=f"Riichi: {name}", exact=True)).to_have_attribute("aria-pressed", "true")


def begin_win(page, seat, source, han, fu=None):
    tap_seat(page, seat)
    choose(page, SOURCE, source)
    choose(page, "Han" if isinstance(han, int) else "Limit hands", str(han))
    if fu:
        choose(page, "Fu", str(fu))


def expect_scores(page, *scores):
    expect(page.locator(".player .total")).to_have_text([f"{score:,}" for score in scores])
