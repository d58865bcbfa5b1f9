"""Where the table pauses, and for how long. Times are in seconds at pace 1, and none depends on a hidden tile."""

import secrets

from jantaku.game import View
from jantaku.game.events import Called, DealEnded, Discarded, Event, IndicatorTurned, NorthSetAside
from jantaku.game.internal import table_of
from jantaku.rules import Rules

DEALING = 1.0
BEAT = 0.35  # for which every tile lies on offer, which covers the answers of bots and toggles
BLUFF = (0.7, 3.0)  # the shortest and longest pause on a tile that no person is thinking about
BLUFF_CHANCE = 0.15
AUTOMATIC = {"turn": 0.55, "claim": 0.0, "next": 6.0}  # an answer by a bot, a toggle, or for someone absent

_random = secrets.SystemRandom()


def time_on_offer(may_bluff: bool) -> float:
    """Some tiles that nobody wants are held up at random, so that a pause proves nothing."""
    return _random.uniform(*BLUFF) if may_bluff and _random.random() < BLUFF_CHANCE else BEAT


def up_to_next_stop(events: list[Event], rules: Rules) -> list[Event]:
    """The table stops at a result, and at each tile on offer whether or not anyone can claim it."""
    for count, event in enumerate(events, 1):
        meld = event.meld.type if isinstance(event, Called) else None
        if meld == "kakan" and rules.open_kan_indicator == "before-discard-or-kan":
            # The indicator of an earlier kan is turned before the claims are heard.
            return events[: count + any(isinstance(turned, IndicatorTurned) for turned in events[count : count + 1])]
        if meld in ("kakan", "ankan") or isinstance(event, Discarded | NorthSetAside | DealEnded):
            return events[:count]
    return events


def has_offer(view: View) -> bool:
    return table_of(view).has_offer


def is_claim(event: Event) -> bool:
    return isinstance(event, Called) or (isinstance(event, DealEnded) and event.ending == "ron")
