"""A smooth measure of a hand's speed: the sum over all complete hands, each weighted by the copies that it lacks.

Shanten and ukeire see only the nearest complete hands. This also counts those that a better shape would bring, and
says what share of them has each common yaku. The suits are independent, so the sum is a product of four polynomials,
in the number of sets and of pairs.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from jantaku.bots.master.afterstate import Afterstate
from jantaku.bots.master.suit_completions import (
    CLOSED,
    CLOSED_COPY,
    NO_YAKUHAI,
    OPEN,
    OPEN_COPY,
    PON,
    RUNS,
    SIMPLES,
    VARIANTS,
    suit_completions,
)
from jantaku.tiles.kinds import HIDDEN, ORPHAN_KINDS, count_kinds, kind_of, lowest_kind

_TERMS: Final = 10  # of one variant: twice the sets, plus one for the pair
_SIZE: Final = 50
_SUIT: Final = 0x1FF
_MOST_KNOWN: Final = 60_000  # suits, at 500 bytes each. A game meets a few thousand
_TINY: Final = 1e-14
_SEVEN_PAIRS_WAYS: Final = vec[float]([1.0, 1.0, 3.0, 10.0, 35.0, 126.0, 462.0, 1716.0])  # by the pairs it lacks


@final
@mypyc_attr(acyclic=True)
class _Polynomial:
    def __init__(self, terms: vec[float]) -> None:
        self.terms = terms

    def times(self, other: "_Polynomial", sets: i64) -> "_Polynomial":
        left, right, product = self.terms, other.terms, vec[float]([0.0] * _SIZE)
        for start in range(i64(0), _SIZE, _TERMS):
            for first in range(start, start + 2 * sets + 1, 2):
                plain, paired = left[first], left[first + 1]
                for second in range(start, 2 * (start + sets) - first + 1, 2):
                    product[first + second - start] += plain * right[second]
                    product[first + second - start + 1] += plain * right[second + 1] + paired * right[second]
        return _Polynomial(product)

    def whole_hands(self, other: "_Polynomial", variant: i64, sets: i64) -> float:
        """The product's term with all the sets and the pair."""
        start, total = variant * _TERMS, 0.0
        for term in range(2 * sets + 2):
            total += self.terms[start + term] * other.terms[start + 2 * sets + 1 - term]
        return total


_KNOWN: Final[dict[int, _Polynomial]] = {}


def _of_suit(after: Afterstate, suit: i64) -> _Polynomial:
    if suit == 3 or (suit == 0 and after.hand.players == 3):
        return _of_lone_kinds(after, after.hand.held & _SUIT << 9 * suit)
    key = int(after.hand.suit_key(suit))
    known = _KNOWN.get(key)
    if known is None:
        if len(_KNOWN) >= _MOST_KNOWN:
            _KNOWN.clear()
        known = _KNOWN[key] = _Polynomial(vec[float](suit_completions(key)))
    return known


def _of_lone_kinds(after: Afterstate, kinds: i64) -> _Polynomial:
    """Kinds that make no run. Only here are the unseen copies counted, since they matter most."""
    situation, terms = after.situation, vec[float]([0.0] * _SIZE)
    valued = situation.tracker.valued[situation.player.seat]
    for start in range(i64(0), _SIZE, _TERMS):
        terms[start] = 1.0
    while kinds:
        kind = lowest_kind(kinds)
        kinds &= kinds - 1
        held, live = after.hand.count(kind), situation.live[kind]
        for variant in range(i64(VARIANTS)):
            copy, pon = (CLOSED_COPY, 1.0) if variant <= RUNS else (OPEN_COPY, PON)
            pair = 1.0 if held > 1 else live * copy
            triplet = 1.0 if held > 2 else pon * pair * copy * (live if held > 1 else max(live - 1, 0.0) / 2)
            if variant == RUNS or (variant == NO_YAKUHAI and valued >> kind & 1):
                pair, triplet = 0.0 if variant == RUNS and valued >> kind & 1 else pair, 0.0
            if variant != SIMPLES:
                start = variant * _TERMS
                for term in range(start + _TERMS - 2, start, -2):
                    terms[term + 1] += pair * terms[term] + triplet * terms[term - 1]
                    terms[term] += triplet * terms[term - 2]
                terms[start + 1] += pair * terms[start]
    return _Polynomial(terms)


@final
class Completions:
    """Made before a discard, so that each discard changes one polynomial. `count` then sets the figures."""

    def __init__(self, after: Afterstate) -> None:
        self._after = after
        self._sets: i64 = 4 - len(after.melds)
        self._suits = suits = [_of_suit(after, suit) for suit in range(4)]
        halves = [suits[2].times(suits[3], self._sets), suits[0].times(suits[1], self._sets)]
        self._others = [halves[suit >> 1].times(suits[suit ^ 1], self._sets) for suit in range(4)]
        self.closed = self.open = 0.0  # the sums, by draws alone and with calls
        # The shares of them with each yaku
        self.runs = self.seven_pairs = self.simples = self.yakuhai = self.flush = 0.0

    def count(self) -> None:
        after, sets = self._after, self._sets
        changed = i64(0) if after.given == HIDDEN else kind_of(after.given) // 9
        own, others = _of_suit(after, changed), self._others[changed]
        seven_pairs = self._seven_pairs() if sets == 4 else 0.0
        self.closed = own.whole_hands(others, CLOSED, sets) + seven_pairs + _TINY
        self.open = own.whole_hands(others, OPEN, sets) + _TINY
        self.seven_pairs = seven_pairs / self.closed
        self.runs = own.whole_hands(others, RUNS, sets) / self.closed if sets == 4 else 0.0
        self.simples = 0.0 if after.melded & ORPHAN_KINDS else own.whole_hands(others, SIMPLES, sets) / self.open
        without = 0.0 if after.yakuhai else own.whole_hands(others, NO_YAKUHAI, sets) + _TINY
        self.yakuhai = max(1 - without / self.open, 0.0)
        honours, flush = own if changed == 3 else self._suits[3], 0.0
        for suit in range(i64(3)):
            if not after.melded & 0x7FFFFFF & ~(_SUIT << 9 * suit):
                flush += (own if changed == suit else self._suits[suit]).whole_hands(honours, OPEN, sets)
        self.flush = min(flush / self.open, 1.0)

    def _seven_pairs(self) -> float:
        hand, live = self._after.hand, 0.0
        lacking, singles = 7 - count_kinds(hand.pairs), hand.held & ~hand.pairs
        while singles:
            live += self._after.situation.live[lowest_kind(singles)]
            singles &= singles - 1
        total = _SEVEN_PAIRS_WAYS[lacking] / float(1 + 3 * count_kinds(hand.triplets))
        for _ in range(lacking):
            total *= CLOSED_COPY * live / float(2 * lacking - 1)
        return total
