"""Reasons to win, declare riichi, call or make a kan, and reasons not to."""

from collections.abc import Iterator

from jantaku.analysis.aims import honour_han
from jantaku.game.internal import player_of, table_of
from jantaku.review.choices import CALLS, KANS, WINS
from jantaku.review.reasons.building import best_yaku
from jantaku.review.reasons.comparison import THREAT, Comparison, Reason, threat_phrase
from jantaku.review.words import phrase
from jantaku.tiles import kind_of
from jantaku.tiles.kinds import EAST

_BIG_HAND = 5200  # a ron from which riichi adds little
_LAST_TILES = 4


def endings(c: Comparison) -> Iterator[Reason]:
    if c.good.type in WINS:
        yield Reason("win")
    elif c.bad.type in WINS:
        source, points = None if c.bad.type == "tsumo" else c.view.turn, c.bad.choice.points or 0
        if c.stakes and c.is_last_deal and c.stakes.place > 1 and c.view.dealer != c.view.seat:
            # Stakes list only the usual hands, so one a little cheaper may do as well.
            needed = [rise.points for rise in c.stakes.rises if rise.opponent == source]
            if all(least > 1.3 * points for least in needed) and not c.view.in_riichi():
                yield Reason("decline-place")
        yield Reason("decline")
    elif c.good.type == "nine-terminals":
        yield Reason("abort")
    elif c.bad.type == "nine-terminals":
        yield Reason("play-on")


def places(c: Comparison) -> Iterator[Reason]:
    """In the last deal, one ready hand lifts the seat whoever deals in, and the other does not."""
    good, bad = c.good, c.bad
    if good.rons and bad.rons and not good.choice.flaw:
        yield from rises(c, "place-value", bad.rons[-1], good.rons[0])


def rises(c: Comparison, key: str, above: float, most: float) -> Iterator[Reason]:
    """Each place that a ron of these points would give in the last deal, whoever deals in. The highest comes first."""
    if c.stakes and c.is_last_deal:
        for target in range(1, c.stakes.place):
            changes = [rise for rise in c.stakes.rises if rise.opponent is not None and rise.place <= target]
            least = {rise.opponent: rise.points for rise in reversed(changes)}
            if len(least) == c.view.rules.players - 1 and above < (needed := max(least.values())) <= most:
                yield Reason(key, "value", {"needed": f"{needed:,}", "target": phrase(f"place.{target}")})


def riichi(c: Comparison, is_note: bool = False) -> Iterator[Reason]:
    """Why to declare, or to stay dama. Most of these give way to a wider wait, and can then only be a note."""
    good, bad = c.good, c.bad
    extra_outs = 0 if is_note else good.outs - bad.outs
    if good.type == "riichi" and bad.type == "discard" and bad.shanten == 0:
        if bad.choice.flaw == "no-yaku":
            yield Reason("riichi-yaku")
        if table_of(c.view).is_first_turn(player_of(c.view)):
            yield Reason("riichi-double")
        if good.rons and bad.rons and good.rons[0] > bad.rons[0] and extra_outs <= 1:
            yield Reason("riichi-value")
        if extra_outs <= 0:
            yield Reason("riichi-pressure")
    elif bad.type == "riichi" and good.type == "discard":
        if bad.choice.flaw == "furiten":
            yield Reason("dama-furiten")
        if good.shanten > 0:
            yield Reason("dama-reshape")
        elif extra_outs <= 0:
            if good.rons and not good.choice.flaw and c.stakes and c.stakes.place == 1:
                yield Reason("dama-lead")
            if good.rons and good.rons[0] >= _BIG_HAND:
                yield Reason("dama-enough")
            if (threat := c.readiest) and threat.ready >= 2 * THREAT:
                yield Reason("dama-threat", values={"who": threat_phrase(threat)})
            if c.view.tiles_left < 3 * c.view.rules.players:
                yield Reason("dama-late")
            yield Reason("dama-yaku" if good.rons else "dama-free")


def kans(c: Comparison) -> Iterator[Reason]:
    good, bad = c.good, c.bad
    has_dora = c.view.rules.kan_dora
    if good.type == "north":
        yield Reason("north", "value")
    elif bad.type == "north" and good.tile != bad.tile and good.shanten >= bad.shanten and good.outs <= bad.outs:
        yield Reason("north-later", "safer-tile")
    elif good.type in KANS and bad.type not in KANS and good.shanten <= bad.shanten:
        yield Reason("kan" if has_dora else "kan-draw")
    elif bad.type in KANS and good.type not in KANS and bad.shanten <= good.shanten:
        if good.facts.is_closed and not bad.facts.is_closed:
            yield Reason("call-closed")
        if bad.shanten == good.shanten and good.outs > bad.outs:
            yield Reason("useful")
        if has_dora and (threat := c.readiest) and threat.ready >= THREAT:
            yield Reason("kan-threat", values={"who": threat_phrase(threat)})
        if has_dora and (bad.shanten > 0 or not bad.facts.is_closed):
            yield Reason("kan-early")


def calls(c: Comparison) -> Iterator[Reason]:
    good, bad = c.good, c.bad
    if good.type in CALLS and bad.type == "pass":
        called = kind_of(good.facts.action.tile)
        if good.shanten == 0 < bad.shanten:
            yield Reason("call-ready")
        if called >= EAST and honour_han(table_of(c.view), player_of(c.view).seat, called):
            yield Reason("call-yakuhai")
        if good.facts.dora > bad.facts.dora:
            yield Reason("call-dora", "value")
        if good.shanten < bad.shanten:
            if yaku := best_yaku(good.facts.yaku):
                yield Reason("call-towards", values={"yaku": phrase(f"yaku.{yaku}")})
            yield Reason("shanten")
        if good.shanten == 0 and c.view.tiles_left <= _LAST_TILES:
            yield Reason("call-last")
    elif good.type == "pass" and bad.type in CALLS:
        if bad.choice.flaw == "no-yaku":
            yield Reason("no-yaku")
        if bad.shanten > 0 and not bad.facts.yaku:
            yield Reason("call-no-yaku")
        is_cheaper = good.facts.is_closed and (good.choice.points or 0) > 1.2 * (bad.choice.points or 0)
        if is_cheaper and (bad.shanten < good.shanten or bad.win >= good.win):
            yield Reason("call-cheap")
        if bad.shanten >= good.shanten:
            yield Reason("call-no-nearer")
        if good.facts.is_closed:
            yield Reason("call-closed")
        if good.facts.dora > bad.facts.dora:
            yield Reason("call-loses-dora")
        yield Reason("call-defence")
