"""Guesses at the opponents' hands that fit what they did. It is given only a view, so it can leak nothing.

Each hand is dealt at random, and then played for as many turns as its seat has had, keeping what helps, or
folding to a riichi. Hands that the seat's own discards would have improved are mostly dealt again.
"""

from collections.abc import Iterable
from itertools import dropwhile
from random import Random

from jantaku.analysis.aims import HONOURS, SIMPLES, honour_han
from jantaku.analysis.efficiency import Candidate, candidates, is_isolated, runs_through
from jantaku.analysis.safety import genbutsu, let_pass
from jantaku.bots.assessment import OpponentEstimate
from jantaku.game import View
from jantaku.game.events import Discarded, RiichiAccepted
from jantaku.game.internal import player_of, table_of
from jantaku.review.ready_hands import ReadyHands
from jantaku.scoring.yaku import han_of
from jantaku.shape.hand import Hand, hand_of
from jantaku.tiles.kinds import ALL_KINDS, EAST, HIDDEN, KINDS, kind_of

_TRIES = 12  # for one hand
_WORTH_A_STOCK = 0.15  # an opponent's chance of tenpai
_RECENT = 6  # discards that a hand has to make sense of
_FOLDS = 0.5  # how often a hand one step from tenpai folds to a riichi; any further one does
_MISTHROW = 0.25  # how likely a player is to have let go of a tile that the hand now wants


class HandSampler:
    """With a `stock` of that many hands for each likely opponent, their waits too follow the `estimates`."""

    def __init__(self, view: View, estimates: Iterable[OpponentEstimate], stock: int = 0) -> None:
        by_seat, seats = {one.seat: one for one in estimates}, range(view.rules.players)
        self._opponents = [_Opponent(view, seat, by_seat.get(seat), stock) for seat in seats if seat != view.seat]

    def __call__(self, pool: list[int], random: Random) -> dict[int, list[int]] | None:
        """Takes each opponent's concealed tiles out of `pool`. None if a hand was not found."""
        hands, order = {}, random.sample(self._opponents, len(self._opponents))
        for opponent in order:
            opponent.fill_stock(pool, random)
        drawn = [(opponent, random.random() < opponent.ready) for opponent in order]
        # The ready hands come first, while the stock's tiles are still there.
        for opponent, is_ready in sorted(drawn, key=lambda one: not one[1]):
            hand = opponent.stock.take(pool, random) if is_ready and opponent.stock else None
            if (hand := hand or opponent.sample(pool, random, is_ready)) is None:
                return None
            hands[opponent.seat] = hand
        return hands


class _Opponent:
    def __init__(self, view: View, seat: int, estimate: OpponentEstimate | None, stock: int) -> None:
        player, discards = player_of(view, seat), view.discards(seat)
        self.seat, self._players, self._size = seat, view.rules.players, player.size
        self._in_riichi = view.in_riichi(seat)
        self.ready = 1.0 if self._in_riichi else estimate.ready if estimate else 0.0
        self.stock: ReadyHands | None = None
        self._waits = estimate.waits if estimate and self.ready >= _WORTH_A_STOCK else None
        self._stock_size = stock
        chosen = discards[: next((nth + 1 for nth, one in enumerate(discards) if one.sideways), len(discards))]
        self._turns = len(chosen)
        threatened = dropwhile(lambda event: not isinstance(event, RiichiAccepted), view.events)
        later = [event for event in threatened if isinstance(event, Discarded) and event.seat == seat]
        self._calm_turns = len(discards) - len(later)
        self._changes_under_threat = sum(not event.tsumogiri for event in later)
        self._recent = sum(
            {1 << kind_of(one.tile) for one in chosen[: None if self._in_riichi else self._calm_turns][-_RECENT:]}
        )
        settled = view.events if view.offer == HIDDEN else view.events[:-1]  # they may yet win on the tile on offer
        self._passed = genbutsu(player, settled) | let_pass(player, settled)
        self._aims = _aims(view, seat)

    def fill_stock(self, unseen: list[int], random: Random) -> None:
        if self._waits:
            dealt = (self.sample(unseen.copy(), random, True) for _ in range(self._stock_size))
            if hands := [hand for hand in dealt if hand]:
                self.stock = ReadyHands(hands, self._waits, self._players)
            self._waits = None

    def sample(self, pool: list[int], random: Random, is_ready: bool) -> list[int] | None:
        for left in reversed(range(_TRIES)):
            rest = pool.copy()
            random.shuffle(rest)
            kinds, triplet = random.choice(self._aims)
            planted = [tile for tile in rest if kind_of(tile) == triplet][: 3 if is_ready else 2]
            for tile in planted:
                rest.remove(tile)
            aside = planted if len(planted) == 3 else []
            hand = hand_of(planted[len(aside) :], self._players)
            while hand.size < self._size - len(aside):
                hand.add(_draw(rest, kinds if is_ready or random.random() < 0.5 else ALL_KINDS, random))
            has_waited = self._play(hand, rest, kinds, is_ready, random)
            useful = hand.useful()
            if is_ready and (hand.shanten() or not useful or useful & self._passed):
                continue
            if not left or (not has_waited and random.random() < _MISTHROW ** (useful & self._recent).bit_count()):
                pool[:] = rest
                return hand.tiles() + aside
        return None

    def _play(self, hand: Hand, pool: list[int], kinds: int, is_ready: bool, random: Random) -> bool:
        """Whether it had to let tenpai go by, in order to end short of it."""
        has_waited = False
        for turn in range(self._turns):
            if turn == self._calm_turns and not is_ready and (hand.shanten() > 1 or random.random() < _FOLDS):
                for _ in range(self._changes_under_threat):
                    pool.append(safe := random.choice(hand.tiles()))
                    hand.remove(safe)
                    hand.add(_draw(pool, ALL_KINDS, random))
                break
            tile = _draw(pool, ALL_KINDS, random)
            hand.add(tile)
            spare = _least_useful(hand, kinds)
            hand.remove(spare)
            if not is_ready and hand.shanten() == 0:
                hand.add(spare)
                hand.remove(spare := tile)
                has_waited = True
            pool.append(spare)
        for _ in range(hand.shanten() if is_ready else 0):
            hand.add(_draw(pool, hand.useful() & kinds, random))
            hand.remove(spare := _least_useful(hand, kinds))
            pool.append(spare)
        return has_waited


def _aims(view: View, seat: int) -> list[tuple[int, int]]:
    """The yaku that an open hand may be after: the mask of kinds that each keeps, and a value honour that it needs."""
    if view.is_closed(seat):
        return [(ALL_KINDS, HIDDEN)]
    table, melds = table_of(view), view.melds(seat)
    laid = {kind_of(tile) for meld in melds for tile in meld.tiles}
    mask = sum(1 << kind for kind in laid)
    suited = [kind // 9 for one in view.discards(seat)[:9] if (kind := kind_of(one.tile)) < EAST]
    flushes = [0b111111111 << 9 * suit | HONOURS for suit in range(3) if suited.count(suit) <= len(suited) // 5]
    aims = [(kinds, HIDDEN) for kinds in flushes if not mask & ~kinds and mask & ~HONOURS and len(suited) >= 3]
    if any(kind >= EAST and honour_han(table, seat, kind) for kind in laid):
        return [*aims, (ALL_KINDS, HIDDEN)]
    if not mask & ~SIMPLES and han_of("tanyao", False, view.rules):
        aims += [(SIMPLES, HIDDEN)] * 2
    unseen = view.unseen()
    honours = [kind for kind in range(EAST, KINDS) if unseen[kind] >= 3 and honour_han(table, seat, kind)]
    return aims or [(ALL_KINDS, kind) for kind in honours if len(melds) < 4] or [(ALL_KINDS, HIDDEN)]


def _draw(pool: list[int], kinds: int, random: Random) -> int:
    """One of these kinds, if there is one."""
    places = [] if kinds == ALL_KINDS else [place for place, tile in enumerate(pool) if kinds >> kind_of(tile) & 1]
    return pool.pop(random.choice(places) if places else random.randrange(len(pool)))


def _least_useful(hand: Hand, kinds: int) -> int:
    tiles = list(dict.fromkeys(hand.tiles()))
    tiles = [tile for tile in tiles if not kinds >> kind_of(tile) & 1] or tiles
    shanten = hand.shanten()
    if shanten > 1 and (alone := [tile for tile in tiles if is_isolated(hand, tile)]):
        return min(alone, key=lambda tile: (runs_through(tile), tile >= KINDS))

    def keeps(candidate: Candidate) -> tuple[int, int]:
        hand.remove(candidate.tile)
        width = hand.useful().bit_count() if candidate.shanten <= 1 else 0
        hand.add(candidate.tile)
        return width, -_ties(hand, kind_of(candidate.tile))

    options = candidates(hand, tiles)
    least = min(one.shanten for one in options)
    return max((one for one in options if one.shanten == least), key=keeps).tile


def _ties(hand: Hand, kind: int) -> int:
    """How much a tile does with its neighbours. A two-sided shape counts most."""
    counts, rank = hand.counts, kind % 9
    ties = 2 * (counts[kind] - 1)
    for other in range(max(rank - 2, 0), min(rank + 3, 9) if kind < EAST else 0):
        if other != rank and counts[kind - rank + other]:
            ties += 4 if abs(other - rank) == 1 and min(rank, other) > 0 and max(rank, other) < 8 else 1
    return ties
