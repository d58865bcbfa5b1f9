"""The hand that each legal action would leave. A chi or pon leaves one for each discard that keeps its best shanten."""

import numpy as np

from jantaku.bots.master.observation import Observations
from jantaku.bots.master.shapes import IS_ORPHAN, KIND, Array, Shapes
from jantaku.encoding.numbering import NAMES, number_of
from jantaku.tiles.kinds import KINDS, NORTH, is_red, kind_of
from jantaku.tiles.notation import parse_tile

ENDS_THE_DEAL = ("tsumo", "ron", "nine-terminals")  # these leave no hand
MOVES = ("discard", "riichi", "chi", "pon", "daiminkan", "ankan", "kakan", "north", "pass", *ENDS_THE_DEAL)
DISCARD, RIICHI, CHI, PON, DAIMINKAN, ANKAN, KAKAN, SET_NORTH_ASIDE, PASS = range(9)
NONE = KINDS  # for a kind: arrays by kind have a last row of zeros


def _by_number() -> Array:
    """For each action's number: its move, its own kind, whether that is red, and how far below the claimed tile its
    meld begins."""
    table = []
    for move, *words in map(str.split, NAMES):
        tile = parse_tile(words[0]) if words and words[0][0].isdigit() else None
        kind = NORTH if move == "north" else NONE if tile is None else kind_of(tile)
        below = ("low", "middle", "high").index(words[0]) if move == "chi" else 0
        reds = is_red(tile) if tile is not None else ("red" in words) + ("two" in words)
        table.append((MOVES.index(move), kind, reds, below))
    return np.array(table).T


_BY_NUMBER = _by_number()
_FROM_HAND = np.array([0, 0, 0, 2, 3, 4, 1, 1, 0], np.int8)  # by move: the copies of one kind that are laid down


def by_kind(rows: Array) -> Array:
    """From a row for each decision to a row for each kind, and one for NONE."""
    turned = np.zeros((KINDS + 1, len(rows)), np.int8 if rows.dtype == np.uint8 else rows.dtype)
    turned[:KINDS] = rows.T
    return turned


def firsts(owners: Array) -> Array:
    """Where each run of equal numbers begins."""
    return np.flatnonzero(np.diff(owners, prepend=-1))


class Afterstates:
    """Each array's last axis is the afterstate. They are in the order of the decisions, and of each one's actions."""

    def __init__(self, seen: Observations) -> None:
        counts = [len(decision.legal) for decision in seen.decisions]
        numbers = np.array([number_of(action) for decision in seen.decisions for action in decision.legal])
        self.width = max(counts)
        owners = np.repeat(np.arange(seen.size), counts)
        slots = np.arange(len(owners)) - firsts(owners)[owners]
        kept = _BY_NUMBER[0, numbers] <= PASS
        owners, slots, (moves, kinds, reds, below) = owners[kept], slots[kept], _BY_NUMBER[:, numbers[kept]]
        columns = np.arange(len(owners))

        offered = seen.plane("offered")
        claims = (moves >= CHI) & (moves <= DAIMINKAN)
        kinds = np.where(claims, offered.argmax(1)[owners], kinds)
        laid = np.zeros((KINDS + 1, len(owners)), np.int8)  # with any claimed tile
        laid[kinds, columns] = _FROM_HAND[moves] + claims
        chi = np.flatnonzero(moves == CHI)
        laid[kinds[chi] - below[chi] + np.arange(3)[:, None], chi] = 1
        hands = by_kind(seen.hand).take(owners, 1) - laid
        hands[kinds, columns] += claims.astype(np.int8) - (moves <= RIICHI)
        sets = seen.hand.sum(1)[owners] // 3 - (claims | (moves == ANKAN))

        calls = np.flatnonzero((moves == CHI) | (moves == PON))
        barred = np.array([self._barred(seen, owners[call], slots[call]) for call in calls], np.int64)
        call, thrown = np.nonzero((hands[:KINDS, calls] > 0).T & (barred[:, None] >> KIND & 1 == 0))
        call = calls[call]
        shanten = Shapes(hands[:KINDS, call] - (KIND[:, None] == thrown), sets[call], seen.players).shanten
        least = np.full(len(owners), 99)
        np.minimum.at(least, call, shanten)
        call, thrown = call[shanten == least[call]], thrown[shanten == least[call]]

        action = np.repeat(columns, np.maximum(np.bincount(call, minlength=len(owners)), 1))
        self.owners, self.slots, self.moves, self.sets = owners[action], slots[action], moves[action], sets[action]
        self.firsts = firsts(self.owners)  # by decision
        self.columns = np.arange(len(action))
        self.hands, self.laid = hands.take(action, 1), laid.take(action, 1)
        after_call = np.flatnonzero((self.moves == CHI) | (self.moves == PON))
        self.hands[thrown, after_call] -= 1

        # The tile that an opponent could win on
        is_offered = (moves <= RIICHI) | (moves == KAKAN) | (moves == SET_NORTH_ASIDE)
        self.given = np.where(is_offered, kinds, NONE)[action]
        self.given[after_call] = thrown
        self.gives_red = ((moves <= RIICHI) & (reds > 0))[action]
        reds_left = seen.plane("hand_red")[owners[call], thrown] - reds[call] * (laid[thrown, call] > 0)
        self.gives_red[after_call] = reds_left > self.hands[thrown, after_call]

        self.is_claim = claims[action]
        dora = by_kind(seen.plane("dora"))
        held = seen.level("hand_dora") + seen.level("me.meld_dora") + seen.level("me.norths")
        gained = claims * (dora[kinds, owners] + (offered.max(1) == 2)[owners]) + (moves == SET_NORTH_ASIDE)
        lost = dora[self.given, self.owners] * (self.moves <= PON) + self.gives_red
        self.dora = held[self.owners] + gained[action] - lost

        melds = seen.planes("me.meld_1", 4)
        self.laid[NORTH, self.moves == SET_NORTH_ASIDE] = 0
        self.melded = by_kind(melds.sum(1, np.uint8)).take(self.owners, 1) + self.laid
        was_closed = seen.level("me.meld_count") == seen.plane("me.ankan").sum(1)
        self.is_closed = was_closed[self.owners] & ~self.is_claim
        self.has_chi = (melds == 1).any((1, 2))[self.owners] | (self.moves == CHI)
        all_outside = (melds[..., IS_ORPHAN].any(2).sum(1) == seen.level("me.meld_count"))[self.owners]
        self.is_outside = all_outside & (self.laid[:KINDS][IS_ORPHAN].any(0) | ~self.laid.any(0))

    @staticmethod
    def _barred(seen: Observations, owner: int, slot: int) -> int:
        tracker, _, legal = seen.decisions[owner]
        return tracker.table.barred_after(kind_of(legal[slot].tile), *map(kind_of, legal[slot].tiles))

    def least(self, values: Array) -> Array:
        """For each afterstate, the least among its decision's."""
        found: Array = np.minimum.reduceat(values, self.firsts)[self.owners]
        return found

    def most(self, values: Array) -> Array:
        found: Array = np.maximum.reduceat(values, self.firsts)[self.owners]
        return found
