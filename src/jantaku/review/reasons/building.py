"""Reasons from the hand that a move leaves: its speed, its value, its yaku, and why a tile is the least useful."""

from collections.abc import Iterator
from statistics import mean

from jantaku.analysis.aims import honour_han
from jantaku.analysis.efficiency import is_isolated, runs_through
from jantaku.analysis.reach import yaku_in_reach
from jantaku.game.internal import player_of, table_of
from jantaku.review.reasons.comparison import Comparison, Reason, Side
from jantaku.review.words import marked, percent, phrase
from jantaku.tiles import HIDDEN, is_red, kind_of
from jantaku.tiles.kinds import EAST

# Of two yaku that are equally near, the one that a player would name first
_NOTABLE = ("kokushi", "haku", "hatsu", "chun", "seat-wind", "round-wind", "chinitsu", "honitsu", "tanyao")
_WORTH_A_STEP = ("kokushi", "chinitsu", "honitsu", "sanshoku", "ittsu")
_FLUSH_TILES = 10
_NEAR_PAIRS = 1  # shanten
_CLEAR_WIN, _CLEAR_POINTS = 1.05, 1.15  # the least ratios of two estimates that are reasons
_CLEAR_OUTS = 1.15
_DEEPEST_LOOK = 2  # shanten, up to which the draw after the next is counted


def best_yaku(steps: dict[str, int]) -> str | None:
    def rank(name: str) -> tuple[int, int]:
        return steps[name], _NOTABLE.index(name) if name in _NOTABLE else len(_NOTABLE)

    return min(steps, key=rank, default=None)


def flaws(c: Comparison) -> Iterator[Reason]:
    """The worse move leaves a hand that cannot win as it stands."""
    good, bad = c.good, c.bad
    if good.shanten >= bad.shanten:
        if bad.choice.flaw and not good.choice.flaw:
            yield Reason(bad.choice.flaw, "value" if bad.choice.flaw == "no-yaku" else "efficiency")
        is_lost = not good.facts.is_closed and bad.shanten > 0 and not bad.facts.yaku
        if is_lost and (yaku := best_yaku(good.facts.yaku)):
            yield Reason("open-yaku", "value", {"yaku": phrase(f"yaku.{yaku}")})


def speed(c: Comparison) -> Iterator[Reason]:
    good, bad = c.good, c.bad
    if good.shanten < bad.shanten and good.win <= bad.win > 0:  # nearer, but no likelier to win
        yield from value(c)
        yield from estimates(c)
    if good.shanten == bad.shanten > 0 and bad.outs < good.outs < _CLEAR_OUTS * bad.outs and c.is_flagged:
        yield from _next_draw(c)  # a tile or two more cannot explain so large a loss
        yield from estimates(c)
    if good.shanten < bad.shanten:
        yield Reason("shanten" if good.shanten else "ready")
    elif good.shanten == bad.shanten and good.outs > bad.outs:
        yield Reason("useful" if good.shanten else "wait")


def value(c: Comparison, is_last_resort: bool = False) -> Iterator[Reason]:
    good, bad = c.good, c.bad
    if good.facts.dora > bad.facts.dora and bad.tile != HIDDEN and _is_dora(c, bad.tile):
        yield Reason("dora", "value")
    if good.rons and bad.rons and mean(good.rons) > mean(bad.rons) and c.figure("ron") != c.figure("ron2"):
        yield Reason("wait-value", "value")
    if count := _flush_tiles(c):
        yield Reason("flush", "value", {"count": count})
    if good.shanten > 0 and (yaku := _nearer_yaku(c, is_last_resort)):
        yield Reason("yaku", "value", {"yaku": phrase(f"yaku.{yaku}")})


def spare_tile(c: Comparison) -> Iterator[Reason]:
    """Two discards that leave the hand as near: what counts is the tile that each keeps."""
    good, bad = c.good, c.bad
    if not c.are_two_discards or good.shanten != bad.shanten or good.shanten == 0:
        return
    is_alone, is_other_alone = _is_alone(c, good), _is_alone(c, bad)
    counts, unseen = player_of(c.view).hand.counts, c.view.unseen()
    thrown, kept = kind_of(good.tile), kind_of(bad.tile)
    is_pairs = good.facts.hand.size == 13 and good.facts.hand.seven_pairs_shanten() == good.shanten <= _NEAR_PAIRS
    if is_pairs and counts[thrown] == counts[kept] == 1:
        if unseen[thrown] < unseen[kept]:
            yield Reason("copies")
        elif unseen[kept] >= 2 and runs_through(kept) < runs_through(thrown):
            yield Reason("pairs")
    if c.is_push and is_other_alone:
        yield Reason("keep-safe", "safer-tile")
    if counts[kept] + unseen[kept] >= 3 and _is_yakuhai(c, bad) and not _is_yakuhai(c, good):
        yield Reason("yakuhai", "value")
    if is_alone and is_other_alone and c.links(good) < c.links(bad):
        yield Reason("copies" if min(thrown, kept) >= EAST else "links")
    if (dora := _dora_beside(c, bad.tile)) is not None and _dora_beside(c, good.tile) is None:
        yield Reason("near-dora", "value", {"dora": marked([dora])})
    if is_alone and not is_other_alone:
        yield Reason("lone")
    if is_other_alone and bad.risk < good.risk and c.links(bad) < c.links(good):
        yield Reason("keep-safe", "safer-tile")
    yield from _next_draw(c)
    if counts[kept] == 2 != counts[thrown] and unseen[kept]:
        yield Reason("keep-pair")
    if not is_other_alone and good.outs == bad.outs and c.links(good) < c.links(bad):
        yield Reason("links")
    if is_other_alone and bad.risk < good.risk * 0.8:
        yield Reason("keep-safe", "safer-tile")


def outside_wait(c: Comparison) -> Iterator[Reason]:
    """Honours and tiles near the ends are of less use to the opponents."""
    waits = [[kind for kind, left in side.facts.useful.items() if left] for side in (c.good, c.bad) if side.rons]
    if len(waits) == 2 and all(waits) and mean(map(runs_through, waits[0])) < mean(map(runs_through, waits[1])):
        yield Reason("outside-wait", values={"waits": marked(waits[0]), "waits2": marked(waits[1])})


def step_back(c: Comparison) -> Iterator[Reason]:
    if c.good.shanten > c.bad.shanten and c.good.outs > 1.5 * c.bad.outs and c.good.win > c.bad.win / 2:
        yield Reason("reshape")


def estimates(c: Comparison) -> Iterator[Reason]:
    """Where no fact explains it, the judge's own figures may."""
    good, bad = c.good, c.bad
    if good.win > _CLEAR_WIN * bad.win and percent(good.win) != percent(bad.win) and c.speed_gain >= c.value_gain:
        yield Reason("chance")
    if good.choice.points and bad.choice.points and good.choice.points > _CLEAR_POINTS * bad.choice.points:
        yield Reason("value", "value")
    if c.are_two_discards and good.shanten == bad.shanten and good.outs == bad.outs and good.shanten > 0:
        if _is_alone(c, good) and _is_alone(c, bad):
            yield Reason("both-lone")
        if bad.choice.is_close or bad.choice.grade == "best":
            yield Reason("same")


def _next_draw(c: Comparison) -> Iterator[Reason]:
    if c.good.shanten <= _DEEPEST_LOOK and c.good.facts.next_outs > c.bad.facts.next_outs + 0.2:
        yield Reason("next-wait" if c.good.shanten == 1 else "next-useful")


def _nearer_yaku(c: Comparison, is_any: bool) -> str | None:
    """One on the hand's way, or one that is worth a step out of it."""
    good, bad = c.good.facts, c.bad.facts
    if not good.yaku:
        return None
    others = bad.yaku if bad.shanten >= good.shanten else yaku_in_reach(c.view, bad.hand, bad.melds, good.shanten + 1)
    nearer = {name: steps for name, steps in good.yaku.items() if steps < others.get(name, steps + 1)}
    is_open = not good.is_closed
    return best_yaku(
        {
            name: steps
            for name, steps in nearer.items()
            if steps <= good.shanten or is_any or is_open or name in _WORTH_A_STEP
        }
    )


def _flush_tiles(c: Comparison) -> int:
    """How many tiles the better move keeps for a flush, if there are many and the worse move discards one of them."""
    good, bad = c.good, c.bad
    if not c.are_two_discards or good.shanten == 0 or kind_of(good.tile) >= EAST:
        return 0
    kinds = [kind_of(tile) for tile in good.facts.hand.tiles()]
    melded = [kind_of(meld.tiles[0]) for meld in good.facts.melds] * 3
    for suit in {0, 1, 2} - {kind_of(good.tile) // 9}:
        count = sum(kind // 9 in (suit, 3) for kind in kinds + melded)
        if count >= _FLUSH_TILES and all(kind // 9 in (suit, 3) for kind in (*melded, kind_of(bad.tile))):
            return count
    return 0


def _is_alone(c: Comparison, side: Side) -> bool:
    return is_isolated(player_of(c.view).hand, side.tile)


def _is_dora(c: Comparison, tile: int) -> bool:
    return is_red(tile) or kind_of(tile) in c.view.dora


def _dora_beside(c: Comparison, tile: int) -> int | None:
    kind, unseen = kind_of(tile), c.view.unseen()
    near = [dora for dora in c.view.dora if dora < EAST and dora // 9 == kind // 9 and 0 < abs(dora - kind) <= 2]
    return next((dora for dora in near if unseen[dora] and (c.view.rules.players == 4 or dora >= 9)), None)


def _is_yakuhai(c: Comparison, side: Side) -> bool:
    kind = kind_of(side.tile)
    return kind >= EAST and honour_han(table_of(c.view), player_of(c.view).seat, kind) > 0
