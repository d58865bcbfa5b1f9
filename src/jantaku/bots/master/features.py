"""The inputs of the policy: a row for each afterstate, and a row of context for each decision."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from jantaku.bots.master import afterstates, stakes
from jantaku.bots.master.afterstates import NONE, Afterstates, by_kind
from jantaku.bots.master.hand_features import FROM_EDGE, HandFeatures, dot, levels
from jantaku.bots.master.network import Weights
from jantaku.bots.master.observation import Decision, Observations
from jantaku.bots.master.reading import read, reading_inputs
from jantaku.bots.master.shapes import IS_HONOUR, KIND, SUIT, Array
from jantaku.tiles.kinds import KINDS

# Inputs that others read back. A row begins with its move, one-hot, and then has these.
DEAL_IN_COST = afterstates.PASS + 1
STEPS_BACK = DEAL_IN_COST + 1
# The context begins with these.
THREAT, IS_FAR, IS_CLAIM = range(3)

_DORA_RAISES = 1.5  # a win's base points, if its last tile is a dora


def _windows() -> Array:
    """For each kind, the five around it, beginning on the side of the nearer terminal."""
    kinds = KIND + np.arange(-2, 3)[:, None] * np.where(KIND % 9 > 4, -1, 1)
    is_there = (kinds == KIND) | ~IS_HONOUR & (kinds // 9 == SUIT)
    return np.pad(np.where(is_there, kinds, NONE), ((0, 0), (0, 1)), constant_values=NONE)


_WINDOWS = _windows()
_EDGE_CLASSES = np.pad(np.equal.outer(np.arange(-1, 5), FROM_EDGE), ((0, 0), (0, 1)))


def _stacked(columns: Iterable[Array]) -> Array:
    return np.concatenate([np.atleast_2d(column) for column in columns], dtype=np.float32).T


class Features:
    def __init__(self, weights: Weights, decisions: Sequence[Decision]) -> None:
        self.seen = seen = Observations(decisions)
        self.reading_inputs = reading_inputs(seen)
        self.reading = reading = read(weights, seen, self.reading_inputs)
        self.after = Afterstates(seen)
        self.hand = HandFeatures(seen, self.after, reading)

        at_stake = seen.stakes[:, stakes.DEAL_IN][:, : seen.players - 1]
        self._loss = -stakes.at_base(at_stake, reading.base)  # by decision and opponent
        self._dora_loss = -stakes.at_base(at_stake, reading.base * _DORA_RAISES)
        self._danger = by_kind(1 - (1 - reading.ready[..., None] * reading.waits).prod(1))
        self.deal_in_chance = self._danger[self.after.given, self.after.owners]
        self.rows = _stacked([*self._move(), *self._defence(), *self._tile(), *self.hand.columns])
        self.context = _stacked(self._context())

    def _over_opponents(self, weights: Array) -> Array:
        """By kind and decision: the sum of each opponent's weight, where they would win on the kind if ready."""
        return by_kind((weights[:, None] @ self.reading.waits)[:, 0])

    def _move(self) -> Iterator[Array]:
        after, ready = self.after, self.reading.ready
        yield after.moves == np.arange(afterstates.PASS + 1)[:, None]
        at = after.given, after.owners
        is_dora = (by_kind(self.seen.plane("dora"))[at] > 0) | after.gives_red
        plain, raised = (self._over_opponents(ready * loss)[at] for loss in (self._loss, self._dora_loss))
        cost = 10 * np.where(is_dora, raised, plain)  # in thousands
        yield from (cost, self.hand.steps_back, cost - after.least(cost), np.sqrt(abs(cost)))

    def _defence(self) -> Iterator[Array]:
        after, reading = self.after, self.reading
        hands, risk, at = after.hands, self.deal_in_chance, (after.given, after.owners)
        later = self._over_opponents((1 - reading.ready) / (self.seen.players - 1))
        yield from (10 * risk, 20 * later[at])
        # Tiles that would be safe to fold with: against today's threats, and against anyone's next
        for danger, scale in ((self._danger, 0.004), (self._danger, 0.03), (later, 0.012)):
            safe = dot(hands, np.exp(-danger / scale).take(after.owners, 1))
            yield from (np.minimum(safe, 4) / 2, np.minimum(safe, 1))
        # The other spare tiles must go too, if the hand is to win.
        is_spare = (self.hand.steps_back == 0) & (after.moves == afterstates.DISCARD)
        total, spares = (np.bincount(after.owners, each)[after.owners] for each in (risk * is_spare, is_spare))
        yield 10 * (total - risk * is_spare) / np.maximum(spares - is_spare, 1)

    def _tile(self) -> Iterator[Array]:
        """The tile that is given up, and its neighbours."""
        seen, after = self.seen, self.after
        window, at = _WINDOWS.take(after.given, 1), (after.given, after.owners)
        yield from (_EDGE_CLASSES.take(after.given, 1), after.gives_red)
        held = after.hands[window, after.columns]
        yield from (held > 0, held[1:4] > 1, by_kind(seen.unseen)[window, after.owners] / np.float32(4))
        dora = by_kind(seen.plane("dora"))[window, after.owners] > 0
        yield from (dora[2], dora[1] | dora[3], dora[0] | dora[4])
        yield from (by_kind(seen.yakuhai[:, 0])[at], by_kind(seen.yakuhai[:, 1:].max(1))[at])
        yield by_kind(seen.plane("me.discards"))[at] > 0
        yield dot(after.hands[:KINDS], SUIT[:, None] == after.given // 9) * (after.given != NONE) / 5

    def _context(self) -> Iterator[Array]:
        seen, ready = self.seen, self.reading.ready
        shanten, tiles_left = seen.level("shanten") - 1, seen.level("tiles_left")
        yield from (ready.max(1), shanten >= 2, seen.plane("offered").max(1) > 0)
        yield from (levels(shanten, 1, 4), seen.level("me.riichi"), seen.level("furiten"), seen.level("turn") / 3)
        yield from (tiles_left / 35, np.exp(-tiles_left / np.array([[3], [10], [25]])))
        yield from (np.minimum(seen.level("me.discard_count"), 8) / 4, seen.winds[:, 0] == 0, seen.winds[:, 0] / 3)
        yield from (seen.level("progress") / 4, seen.level("me.place") / 2, seen.level("sticks").clip(0, 4) / 2)
        yield seen.plane("indicators").sum(1) - 1.0

        threat = ready * self._loss
        yield from (ready.sum(1), threat.sum(1), threat.max(1), self._loss.mean(1), ready[:, 0], ready[:, -1])
        yield from (levels(seen.opponents_level("riichi").sum(1), 1, 2), seen.opponents_level("ippatsu").max(1))
        yield from (seen.opponents_level("meld_count").max(1) / 2, (ready * (seen.winds[:, 1:] == 0)).sum(1))
        yield 10 * dot(self._danger[:KINDS], seen.unseen.T) / seen.unseen.sum(1)  # the danger of our next draw

        at_stake = seen.stakes.transpose(1, 2, 0)
        yield from (at_stake[stakes.RON], at_stake[stakes.TSUMO, 1], at_stake[stakes.OTHERS_TSUMO, 1])
        yield from (at_stake[stakes.DEAL_IN].sum(0)[:2] / (seen.players - 1), 3 * at_stake[stakes.DRAW])
        yield seen.rules.T
