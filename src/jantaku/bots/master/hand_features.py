"""Describes each afterstate's hand: its speed, the yaku within its reach, and what it would win."""

from collections.abc import Iterator

import numpy as np

from jantaku.bots.master import afterstates, stakes
from jantaku.bots.master.afterstates import Afterstates, by_kind
from jantaku.bots.master.observation import Observations
from jantaku.bots.master.reading import Reading
from jantaku.bots.master.shapes import FAR, IS_HONOUR, IS_ORPHAN, KIND, SUIT, Array, Sets, Shapes, count
from jantaku.tiles.kinds import HIDDEN, KINDS

FROM_EDGE = np.where(IS_HONOUR, -1, np.minimum(KIND % 9, 8 - KIND % 9))  # 0 for a terminal, 4 for a five
_APART = np.where((SUIT[:, None] == SUIT) & ~IS_HONOUR, abs(KIND[:, None] - KIND), 9 * (KIND[:, None] != KIND))
_NEAR = [(distance >= _APART).astype(np.float32) for distance in (1, 2)]
_CLASSES = np.array([IS_HONOUR, FROM_EDGE == 0, FROM_EDGE == 1], np.float32)
_SUITS = np.equal.outer(np.arange(4), SUIT)
_FLUSHES = (_SUITS[:3] | IS_HONOUR).T
_THREE_COLOURS = np.array([~IS_HONOUR & (low <= KIND % 9) & (low + 3 > KIND % 9) for low in range(7)], np.float32)
_LOOK_AHEAD = 2  # the greatest shanten at which the next step's useful tiles are counted too


def levels(values: Array, low: int, high: int) -> Array:
    """Whether each value reaches low, low + 1 … high: a network learns a step from this sooner than from a number."""
    reaches: Array = values >= np.arange(low, high + 1)[:, None]
    return reaches


def dot(left: Array, right: Array) -> Array:
    total: Array = np.einsum("kr,kr->r", left.astype(np.float32, copy=False), right.astype(np.float32, copy=False))
    return total


class HandFeatures:
    def __init__(self, seen: Observations, after: Afterstates, reading: Reading) -> None:
        self._seen, self._after = seen, after
        self._hands = after.hands[:KINDS]
        self._live = np.ascontiguousarray(reading.live.T).take(after.owners, 1)
        self._shapes = Shapes(self._hands, after.sets, seen.players)
        self.shanten = self._shapes.shanten
        self.steps_back = self.shanten - after.least(self.shanten)
        self.useful = self._shapes.useful() * self._live
        self.ukeire = self.useful.sum(0)
        self._dora = self._spread(seen.plane("dora"))
        self._discarded = (self._spread(seen.plane("me.discards")) > 0) | (KIND[:, None] == after.given)
        self._han = after.dora.astype(np.float32)  # a rough count, which `_yaku` adds to
        self.columns = [*self._speed(), *self._yaku(), *self._wins()]

    def _spread(self, by_decision: Array) -> Array:
        by_afterstate: Array = by_kind(by_decision)[:KINDS].take(self._after.owners, 1)
        return by_afterstate

    def _beside_best(self, tiles: Array) -> Array:
        """The logarithm of a count, less that of the most that any of the decision's nearest hands has."""
        logarithm = np.log1p(tiles)
        gap: Array = logarithm - self._after.most(logarithm * (self.steps_back == 0))
        return gap

    def _speed(self) -> Iterator[Array]:
        shapes, hands, live, useful = self._shapes, self._hands, self._live, self.useful
        yield from (levels(self.shanten, 1, 5), levels(self.steps_back, 1, 2))
        yield from (self.ukeire / 20, np.log1p(self.ukeire) / 2, count(useful > 0) / 8)
        gap = self._beside_best(self.ukeire)
        yield from (3 * gap * (self.steps_back == 0), gap * (self.steps_back > 0))
        yield _CLASSES @ useful / 4
        yield from (dot(useful, self._dora) / 3, dot(useful, hands > 1) / 4, dot(useful, self._discarded) / 4)

        # After each useful draw, the tiles that would then be useful, whichever tile is discarded
        rows = np.flatnonzero((self.shanten > 0) & (self.shanten <= _LOOK_AHEAD) & (self.steps_back == 0))
        kinds, rows = (found := np.nonzero(useful[:, rows]))[0], rows[found[1]]
        drawn = KIND[:, None] == kinds
        following = Shapes(hands.take(rows, 1) + drawn, self._after.sets[rows], self._seen.players).useful()
        tiles = dot(following, np.maximum(live.take(rows, 1) - drawn, 0))
        paths, wide = (np.bincount(rows, useful[kinds, rows] * each, len(gap)) for each in (tiles, tiles > 4.5))
        yield from (np.log1p(paths / (self.ukeire + 0.1)) / 2, np.log1p(wide) / 2)
        yield 3 * self._beside_best(paths).clip(-1, 0) * (self.steps_back == 0)

        # Tiles that would improve the shape
        held = (hands > 0).astype(np.float32)
        for near in (matrix @ held for matrix in _NEAR):
            reach = np.minimum(near, 1) * live
            tiles = reach.sum(0)
            yield from (tiles / 60, (tiles - self._after.most(tiles)) / 8, dot(reach, self._dora) / 3)
            yield dot(held, near == 1) / 3  # lone tiles
        yield reach[FROM_EDGE == 4].sum(0) / 8  # red fives may be among them
        yield from (levels(shapes.pairs, 1, 5), count(hands > 2) / 2)
        yield levels(shapes.seven_pairs - self.shanten, 1, 2)
        yield from (
            dot(live, hands == 1) / 15 * (shapes.seven_pairs <= 3),
            levels(shapes.standard - self.shanten, 1, 2),
        )
        yield np.maximum(5 - shapes.orphans, 0) / 2

    def _aim(self, allowed: Array, is_possible: Array) -> tuple[Array, Array]:
        """The shanten with only the allowed kinds, and where that is near enough to matter, the useful tiles."""
        hands, sets, players = self._hands * allowed, self._after.sets, self._seen.players
        shanten = np.where(is_possible, Sets(hands, sets, players).shanten, FAR)
        rows, tiles = np.flatnonzero(shanten <= self.shanten + 1), np.zeros(len(shanten), np.float32)
        useful = (
            Sets(hands.take(rows, 1), sets[rows], players).useful() & np.broadcast_to(allowed, hands.shape)[:, rows]
        )
        tiles[rows] = dot(useful, self._live.take(rows, 1))
        return shanten, tiles

    def _yaku(self) -> Iterator[Array]:
        after, hands, live = self._after, self._hands, self._live
        melded = after.melded[:KINDS]
        whole, value = hands + melded, self._spread(self._seen.yakuhai[:, 0])
        yakuhai, waiting = dot(whole > 2, value), dot((hands == 2) & (live > 0), value)
        yield from (after.is_closed, levels(4 - after.sets, 1, 3), levels(after.dora, 1, 3), after.dora / 4)
        yield from (levels(yakuhai, 1, 2), levels(waiting, 1, 2), *(dot(live * value, hands == n) / 3 for n in (1, 2)))

        may_simples = ~melded[IS_ORPHAN].any(0) & (after.is_closed | (self._seen.open_tanyao[after.owners] > 0))
        simples, simples_tiles = self._aim(~IS_ORPHAN[:, None], may_simples)
        by_suit, melded_by_suit = (_SUITS.astype(np.float32) @ each.astype(np.float32) for each in (whole, melded))
        suit = (by_suit[:3] + 10 * melded_by_suit[:3]).argmax(0)
        flush, flush_tiles = self._aim(_FLUSHES.take(suit, 1), count(melded_by_suit[:3] > 0) < 2)
        ends = Sets(hands * (FROM_EDGE < 3)[:, None], after.sets, self._seen.players).shanten
        outside = np.where(after.is_outside, np.maximum(ends, 4 - count(whole[IS_ORPHAN] > 0)), FAR)
        lacking = after.sets - count(hands > 2)
        triplets = np.where(after.has_chi, FAR, 2 * lacking - np.minimum(count(hands == 2), lacking + 1))
        honours = self._shapes.standard + np.where(yakuhai > 0, 0, np.where(waiting > 0, 1, FAR))
        nearest = np.minimum.reduce([simples, flush, outside, triplets, honours])
        for aim in (simples, flush, outside, triplets, nearest):
            yield ~levels(aim - self.shanten, 1, 3)
        yield from (np.log1p(simples_tiles) / 2, np.log1p(flush_tiles) / 2)
        yield from (np.minimum(nearest - after.least(nearest), 2), np.minimum(nearest, 6) / 3)
        in_suit = by_suit[suit, after.columns]
        yield from (by_suit[3] / 4, np.maximum(in_suit - 6, 0) / 3, np.maximum(in_suit + by_suit[3] - 8, 0) / 3)
        yield np.minimum(whole[IS_ORPHAN].sum(0), 6) / 3

        present = (whole > 0).astype(np.float32)
        yield levels((_THREE_COLOURS @ present).max(0), 6, 9)
        yield levels((_SUITS[:3].astype(np.float32) @ present).max(0), 6, 9)  # a straight
        self._han += yakuhai + 1.5 * after.is_closed + (simples == self.shanten) + 2 * (flush == self.shanten)

    def _wins(self) -> Iterator[Array]:
        seen, after, size = self._seen, self._after, len(self.shanten)
        ready = np.flatnonzero(self.shanten == 0)
        thrown = np.where((after.moves == afterstates.CHI) | (after.moves == afterstates.PON), after.given, HIDDEN)
        waits: list[float] = []
        for row, owner, slot, kind in np.array(
            [ready, after.owners[ready], after.slots[ready], thrown[ready]]
        ).T.tolist():
            tracker, seat, legal = seen.decisions[owner]
            for wait in tracker.waits.after(tracker.table.players[seat], legal[slot], kind):
                waits += row, *wait
        found = np.array(waits, np.float32).reshape(-1, 6).T
        rows, kinds = found[:2].astype(np.intp)
        live, at_stake = self._live[kinds, rows], seen.stakes[after.owners[rows]]
        is_furiten = np.bincount(rows, self._discarded[kinds, rows], size) > 0
        in_riichi = (after.moves == afterstates.RIICHI) | (seen.level("me.riichi") > 0)[after.owners]
        draws = seen.level("tiles_left")[after.owners] / seen.players
        yield is_furiten

        worth = np.zeros(size)
        for way, dama, riichi in ((stakes.RON, *found[2::2]), (stakes.TSUMO, *found[3::2])):
            base = np.where(in_riichi[rows], riichi, dama)
            copies = live * (base > 0) * (way == stakes.TSUMO or ~is_furiten[rows])
            tiles = np.bincount(rows, copies, size)
            gain = np.bincount(rows, copies * stakes.at_base(at_stake[:, way], base), size) / (tiles + 0.01)
            worth = worth + gain * (1 - np.exp(-tiles * draws / 60))
            yield from (np.log1p(tiles), gain)
        yield from (worth, 2 * (worth - after.most(worth)))
        copies = np.bincount(rows, live, size) + 0.01
        yield from (np.bincount(rows, live * np.minimum(found[at], 4000), size) / copies / 2000 for at in (2, 4))
        rough = np.minimum(120 * 2 ** np.maximum(self._han, 1), 1500 + 200 * self._han)
        yield stakes.at_base(seen.stakes[after.owners, stakes.RON], rough)
