"""Reasons to fold or push: danger from whom, and the noten payment."""

from collections.abc import Iterator

from jantaku.review.choices import CALLS
from jantaku.review.reasons.comparison import FELT_RISK, THREAT, Category, Comparison, Reason
from jantaku.review.words import percent
from jantaku.tiles import HIDDEN

_LAST_TURNS = 4
_SLIM, _HOPELESS = 0.12, 0.02  # chances to win


def is_late(c: Comparison) -> bool:
    """Whether the noten payment is near."""
    return c.view.tiles_left <= _LAST_TURNS * c.view.rules.players and c.view.rules.noten_points_each > 0


def danger(c: Comparison) -> Iterator[Reason]:
    good, bad = c.good, c.bad
    if not c.threat or c.saved < FELT_RISK or c.safety_gain <= 0 or percent(c.chance(good)) == percent(c.chance(bad)):
        return
    if good.tile == HIDDEN:
        yield Reason("call-risk" if bad.type in CALLS else "risk", "safer-tile")
        return
    is_far_safer = c.threat.ready >= 2 * THREAT and c.chance(good) < c.chance(bad) / 4
    is_slow = good.shanten == bad.shanten > 0 and (good.shanten >= 2 or good.outs < 0.6 * bad.outs)
    if c.is_threatened and good.type == "discard" and (good.shanten > bad.shanten or (is_far_safer and is_slow)):
        yield Reason("fold", "should-fold")
    yield Reason("safer" if c.chance(good) else "safe", "safer-tile")


def pushing(c: Comparison) -> Iterator[Reason]:
    good, bad = c.good, c.bad
    cause: Category = "should-push" if c.is_push else "efficiency"
    if good.shanten == 0 < bad.shanten and is_late(c) and (good.win < _SLIM or good.choice.flaw):
        yield Reason("noten", cause)
    if 0 < good.shanten < min(bad.shanten, 3) and good.win < _HOPELESS and c.view.tiles_left >= c.view.rules.players:
        yield Reason("hopeless", cause)
    if c.is_push and good.type not in CALLS and good.shanten < bad.shanten:
        yield Reason("push", cause)
        if good.win > bad.win and percent(good.win) != percent(bad.win):
            yield Reason("push-plain", cause)
