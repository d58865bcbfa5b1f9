"""Scores a ready hand's waits by the real scorer, and finds the ready hands that are one draw away."""

from typing import Final

from mypy_extensions import i64

from jantaku.bots.expert.waits import Value
from jantaku.bots.master.afterstate import Afterstate
from jantaku.bots.master.book import Step, Wait
from jantaku.game.table import Table
from jantaku.scoring.payments import base_points
from jantaku.scoring.win import WinningHand
from jantaku.tiles.kinds import lowest_kind

_URA_CHANCE: Final = 0.35  # of at least one han more, for a hand in riichi


def wait_of(kind: i64, value: Value, riichi_han: i64, table: Table) -> Wait:
    """`riichi_han` is 0 for an open hand."""
    dama = riichi = float(value.base) if value.yaku >= table.minimum_han else 0.0
    if riichi_han and value.yaku + riichi_han >= table.minimum_han:
        riichi = float(max(value.base, base_points(value.han + riichi_han, value.fu, table.rules)))
        if table.ura_count():
            lucky = max(value.base, base_points(value.han + riichi_han + 1, value.fu, table.rules))
            riichi += _URA_CHANCE * (lucky - riichi)
    return Wait(kind, dama, riichi)


def waits_of(after: Afterstate, tsumo: bool, riichi_han: i64) -> list[Wait]:
    key, book = _key(after) + 2 * riichi_han + (1 if tsumo else 0), after.situation.tracker.book
    waits = book.waits.get(key)
    if waits is None:
        table, hand, waits = after.situation.table, after.hand, []
        wind = table.seat_wind(after.situation.player.seat)
        kinds: i64 = hand.waits()
        while kinds:
            kind = lowest_kind(kinds)
            kinds &= kinds - 1
            hand.add(kind)
            win = WinningHand(
                hand, kind, after.melds, tsumo, wind, table.round_wind, 0, table.indicators, [], after.norths
            )
            waits.append(wait_of(kind, Value(win, table), riichi_han if after.is_closed else 0, table))
            hand.remove(kind)
        book.waits[key] = waits
    return waits


def steps_of(after: Afterstate, draws: i64) -> list[Step]:
    """In the order of the draws. These must be the same whenever the hand is."""
    key, book, hand = _key(after), after.situation.tracker.book, after.hand
    steps = book.steps.get(key)
    if steps is None:
        steps = []
        while draws:
            draw = lowest_kind(draws)
            draws &= draws - 1
            kinds = hand.held & ~(1 << draw)
            hand.add(draw)
            while kinds:
                kind = lowest_kind(kinds)
                kinds &= kinds - 1
                tile = after.tile_of(kind)
                hand.remove(tile)
                if not hand.shanten():
                    steps.append(Step(draw, kind, waits_of(after, False, 1)))
                hand.add(tile)
            hand.remove(draw)
        book.steps[key] = steps
    return steps


def _key(after: Afterstate) -> i64:
    """A sum with unrelated factors, which leaves the last three bits free."""
    hand, situation = after.hand, after.situation
    counts = ((hand.red_count * 5 + after.norths) * 6 + situation.tracker.indicators) * 4 + situation.player.seat
    key = hand.suit_key(0) * 21_474_836_423 + hand.suit_key(1) * 13_582_960_741 + hand.suit_key(2) * 30_197_466_137
    key += hand.suit_key(3) * 17_830_255_109 + after.melds_key * 26_504_719_337 + counts * 11_926_378_451
    return key + hand.reds * 3 << 3
