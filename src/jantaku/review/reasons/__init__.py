"""Finds the main reason that one move is better than another, whichever judge says that it is.

Each rule yields the sentences that are true of the two moves. The first whose figures are all known is used.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import get_args

from jantaku.review.choices import CALLS, KANS, WINS
from jantaku.review.reasons import building, declaring, defending
from jantaku.review.reasons.comparison import Category, Comparison, Reason, Side
from jantaku.review.words import Phrase, marked, phrase, slots_of

__all__ = ["CATEGORIES", "NO_CAUSE", "Category", "Comparison", "Side", "explain"]

CATEGORIES: tuple[Category, ...] = get_args(Category)
NO_CAUSE = ("why.close", "why.judgement", "why.same", "why.both-lone")  # none says why one move is the better
_FOR_DORA, _FOR_YAKU = ("dora", "near-dora", "call-dora"), ("yaku", "yakuhai", "flush")
_DANGERS = ("fold", "safer", "safe", "call-risk")
_VALUES = ("riichi-value", "wait-value", "value", "dora", "flush", "call-cheap")
_TRADES = (
    "dora",
    "yaku",
    "yakuhai",
    "near-dora",
    "pairs",
    "outside-wait",
    "keep-safe",
    "safer",
    "safe",
    "flush",
    "wait-value",
    "value",
)


def explain(comparisons: Iterable[Comparison]) -> tuple[Phrase, Category, str | None]:
    """The reason, category and rival of the first comparison that has a cause, or else of the first."""
    first = None
    for c in comparisons:
        reasons = (one for one in _reasons(c) if not _is_moot(c, one))
        reason, said = next((one, said) for one in reasons if (said := _worded(c, "why", one)))
        category = _category(c, reason)
        notes = [_worded(c, "note", one) for one in _notes(c, reason.key)]
        said.notes = [note for note in (_riichi_note(c, reason, category), *notes) if note]
        found = said, category, c.bad.choice.action
        if said.key not in NO_CAUSE:
            return found
        first = first or found
    return first or (phrase("why.forced"), "efficiency", None)


def _reasons(c: Comparison) -> Iterator[Reason]:
    yield from declaring.endings(c)
    if c.safety_gain >= max(c.speed_gain, c.value_gain):
        yield from defending.danger(c)
    yield from declaring.places(c)
    yield from declaring.riichi(c)
    yield from declaring.kans(c)
    yield from defending.pushing(c)
    yield from declaring.calls(c)
    yield from building.flaws(c)
    if c.value_gain > max(c.speed_gain, 0) and c.good.shanten >= c.bad.shanten and c.good.outs < 1.25 * c.bad.outs:
        yield from building.value(c)
    yield from building.speed(c)
    if c.good.shanten > c.bad.shanten or c.good.outs < c.bad.outs or c.good.facts.dora > c.bad.facts.dora:
        yield from building.value(c)
    yield from defending.danger(c)
    yield from building.outside_wait(c)
    yield from building.spare_tile(c)
    yield from building.step_back(c)
    yield from building.value(c, is_last_resort=True)
    yield from building.estimates(c)
    yield Reason("close" if c.bad.choice.is_close or c.bad.choice.grade == "best" else "judgement")


def _is_moot(c: Comparison, reason: Reason) -> bool:
    """A hand that can hardly win has no use for han, though an open one may be short of just a yaku."""
    is_for_han = reason.key in _FOR_DORA or (reason.key in _FOR_YAKU and c.good.facts.is_closed)
    return is_for_han and c.good.can_hardly_win


def _riichi_note(c: Comparison, reason: Reason, category: Category) -> Phrase | None:
    """A verdict on riichi says why to declare or stay dama, even where its main reason is about the tile."""
    is_verdict = category in ("should-riichi", "should-not-riichi")
    if not is_verdict or not c.are_two_discards or reason.key.startswith(("riichi-", "dama-")):
        return None
    return next(filter(None, (_worded(c, "why", one) for one in declaring.riichi(c, is_note=True))), None)


def _notes(c: Comparison, key: str) -> Iterator[Reason]:
    """What the advice costs, what else is at stake, and any flaw of the hand that it leaves."""
    good, bad, stakes = c.good, c.bad, c.stakes
    if key in _TRADES and not bad.choice.is_close:
        if good.shanten > bad.shanten:
            yield Reason("step-back")
        elif good.shanten == bad.shanten and good.outs < 0.9 * bad.outs:
            yield Reason("fewer-outs")
    if key in _DANGERS and bad.risk > 1.3 * max(one.chance for one in bad.choice.dangers):
        yield Reason("all-risk")
    if c.is_push and not key.startswith("push"):
        yield Reason("worth-risk")
    if good.shanten == 0 < bad.shanten and defending.is_late(c):
        if key != "noten":
            yield Reason("noten")
        if c.view.dealer == c.view.seat and c.view.rules.dealer_stays_on == "tenpai" and not c.is_last_deal:
            yield Reason("dealer")
    if stakes and c.is_push and stakes.place == c.view.rules.players:
        yield Reason("last-place")
    if stakes and c.threat and key in _DANGERS:
        falls = [one for one in stakes.falls if one.opponent == c.threat.seat and one.points <= 1.5 * c.threat.points]
        for fall in falls[:1]:
            yield Reason("fall", values={"needed": f"{fall.points:,}", "target": phrase(f"place.{fall.place}")})
    if key in _VALUES and good.choice.points and bad.choice.points:
        above = min([bad.choice.points, *bad.rons[-1:]])
        yield from islice(declaring.rises(c, "rise", above, 1.3 * good.choice.points), 1)
    if good.choice.flaw:
        can_win = any(wait.tsumo for wait in good.facts.waits)
        yield Reason(good.choice.flaw if can_win else "no-yaku-at-all")
    elif barren := [wait.tile for wait in good.facts.waits if not wait.ron]:
        yield Reason("some-yaku", values={"tiles": marked(barren)})


def _worded(c: Comparison, prefix: str, reason: Reason) -> Phrase | None:
    """None if the sentence quotes a figure that is unknown."""
    key, values = f"{prefix}.{reason.key}", dict(reason.values or {})
    for name in slots_of(key):
        if name not in values:
            if (figure := c.figure(name)) is None:
                return None
            values[name] = figure
    return Phrase(key, values)


def _category(c: Comparison, reason: Reason) -> Category:
    good, bad = c.good, c.bad
    types = {good.type, bad.type}
    if types & {*WINS, "nine-terminals"}:
        return "win"
    if types & set(KANS):
        return "kan"
    if "pass" in types:
        return "should-call" if good.type in CALLS else "should-not-call"
    if good.type == "riichi" and bad.type == "discard" and bad.shanten == 0:
        return "should-riichi"
    if bad.type == "riichi" and good.type == "discard" and reason.cause != "should-fold":
        return "should-not-riichi"
    return "should-push" if c.is_push and good.win > bad.win else reason.cause
