"""What a person does on the pages, for tests to do too."""

import random

MOST_CLICKS = 5000
# As if half a second had passed, which a hundred moves in the same few places would otherwise each wait for.
_SKIP_SHIELDS = 'document.querySelectorAll(".shield").forEach((shield) => shield.remove())'
_NOW = """() => ({
  final: document.querySelector("[data-final]") !== null,
  actions: [...document.querySelectorAll("[data-action]")].map((element) => element.dataset.action),
})"""


def start_solo(page, server, **choices):
    """`choices` are values for the home page's lists: preset="tenhou", length=1."""
    page.goto(server.url)
    choose(page, **choices)
    page.click("[data-start]")
    page.locator("[data-hand]").wait_for()


def choose(page, **choices):
    for key, value in choices.items():
        page.select_option(f"[data-key={key}]", str(value))


def open_room(server, pages, names=("Ann", "Ben", "Cai", "Dee"), **settings):
    """The first page opens a room, and the others follow its link and take seats.

    `settings` go straight to the server, so they may be times that the lobby does not offer.
    """
    host, *guests = pages
    host.goto(server.url)
    if settings:
        room = host.request.post(f"{server.url}/api/rooms", data={"name": names[0], "settings": settings})
        host.goto(server.url + room.json()["path"])
    else:
        host.fill("[data-key=name]", names[0])
        host.click("[data-key=open]")
    link = host.input_value(".invitation input")
    for guest, name in zip(guests, names[1:], strict=False):
        guest.goto(link)
        guest.fill("[data-key=name]", name)
        guest.click("[data-key=join]")
        guest.locator(".members .own").wait_for()
    host.locator(".members .name").nth(len(guests)).wait_for()
    return link


def start_room(pages):
    pages[0].click("[data-key=start]")
    for page in pages:
        page.locator("[data-hand]").wait_for()


def keep_notices(page):
    """So that a notice stays to be read, however slow the machine."""
    page.evaluate("() => { const real = setTimeout; setTimeout = (work, delay) => delay < 5000 && real(work, delay); }")


def action(page, text):
    return page.locator(f'[data-action="{text}"]').first


def actions(page):
    return page.evaluate(_NOW)["actions"]


def hand(page):
    return page.get_attribute("[data-hand]", "data-hand")


def standings(page):
    """Each row's cells, in order of place."""
    page.locator("[data-final]").wait_for()
    return [row.locator("th, td").all_inner_texts() for row in page.locator("[data-final] tbody tr").all()]


def number(text):
    return int(text.replace(",", "").replace("−", "-"))


def click(target):
    target.click()


def tap(target):
    """A tile takes two taps, and a button one."""
    is_tile = target.evaluate("element => element.matches('.slot')")
    for _ in range(1 + is_tile):
        target.tap()


def play_out(page, press=click, seed=0):
    """Alone with bots: presses any `[data-action]` until the standings show. Returns the actions pressed."""
    rng, pressed = random.Random(seed), []
    for _ in range(MOST_CLICKS):
        page.locator("[data-action], [data-final]").first.wait_for()
        now = page.evaluate(f"() => ({_SKIP_SHIELDS}, ({_NOW})())")
        if now["final"]:
            return pressed
        place = rng.randrange(len(now["actions"]))
        pressed.append(now["actions"][place])
        press(page.locator("[data-action]").nth(place))
    raise AssertionError("the game does not end")


def play_together(pages, moves=None):
    """Each presses the last thing offered, until all see the standings or so many moves are made.

    A question can be withdrawn at any moment by another's claim, so finding and pressing are one step.
    """
    press = """() => {
      const last = [...document.querySelectorAll("[data-action]")].at(-1);
      const win = document.querySelector("[data-action=ron], [data-action=tsumo]");
      const tile = document.querySelector(".drawn[data-action]");
      (win ?? tile ?? last)?.click();
      return document.querySelector("[data-final]") ? "final" : last && "moved";
    }"""
    made = 0
    for _ in range(20 * MOST_CLICKS):
        outcomes = [page.evaluate(press) for page in pages]
        made += outcomes.count("moved")
        if set(outcomes) == {"final"} or (moves and made >= moves):
            return
        if "moved" not in outcomes:
            pages[0].wait_for_timeout(20)
    raise AssertionError("the game does not end")
