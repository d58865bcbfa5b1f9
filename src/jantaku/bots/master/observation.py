"""What the seats know at many decisions, as arrays. Nothing here reads a hidden tile, even of the referee's table."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jantaku.bots.master.shapes import IN_PLAY, Array
from jantaku.bots.master.stakes import stakes_at
from jantaku.bots.master.waits import WaitValues
from jantaku.encoding import layout
from jantaku.encoding.encoder import ObservationEncoder
from jantaku.encoding.planes import PLANES, SHAPE
from jantaku.game.actions import Action
from jantaku.game.events import DealStarted, Discarded, Event
from jantaku.game.table import Table
from jantaku.tiles.kinds import EAST, KINDS, WHITE, kind_of

# For each seat, the planes lack: when its hand last changed, the kind that it then discarded, the discards that it has
# made since, and how often the hand has changed.
CHANGED_AT, LAST_TEDASHI, TSUMOGIRI_RUN, TEDASHI_COUNT = range(4)
RULE_INPUTS = 9
_OF_A_PLAYER = {name: row for row, name in enumerate(layout.PLAYER)}
_DRAGONS = (np.arange(KINDS) >= WHITE).astype(np.uint8)


def rule_inputs(table: Table) -> list[float]:
    """The options that change good play, other than by changing the stakes."""
    rules = table.rules
    switches = rules.open_tanyao, rules.ippatsu, rules.ura_dora, rules.kan_dora, rules.kuikae, rules.bust
    return [*switches, rules.players == 3, sum(rules.red_fives) / 3, table.minimum_han - 1]


class DealTracker:
    """Follows one deal, whose events begin at `events[start]`, for any seats that its table knows."""

    def __init__(self, table: Table, events: list[Event], start: int = 0, prizes: tuple[float, ...] = ()) -> None:
        first = events[start]
        assert isinstance(first, DealStarted)
        self.table = table
        self.waits = WaitValues(table)
        self._events, self._read = events, start
        self._encoder = ObservationEncoder(table)
        rules = np.array(rule_inputs(table), np.float32).tobytes()
        self._constants = [rules + stakes.tobytes() for stakes in stakes_at(table.rules, first.position, prizes)]
        self._clock = 0  # discards so far
        self._discarded_at = bytearray(KINDS)  # by anyone, last
        self._hands = bytearray([0, KINDS, 0, 0] * table.seats)

    def encode(self, seat: int) -> tuple[bytearray, bytearray, bytes]:
        """The seat's planes, the timing of the discards, and the floats that stay the same through the deal."""
        for event in self._events[self._read :]:
            if isinstance(event, Discarded):
                self._see(event)
        self._read = len(self._events)
        timing = self._discarded_at + self._hands[4 * seat + 4 :] + self._hands[: 4 * seat]
        return self._encoder.encode(self.table, seat), timing, self._constants[seat]

    def _see(self, event: Discarded) -> None:
        self._clock += 1
        kind, hands, at = kind_of(event.tile), self._hands, 4 * event.seat
        self._discarded_at[kind] = self._clock
        if event.tsumogiri:
            hands[at + TSUMOGIRI_RUN] += 1
        else:
            hands[at : at + 4] = self._clock, kind, 0, hands[at + TEDASHI_COUNT] + 1
        if event.riichi:
            hands[at + CHANGED_AT] = self._clock


class Decision(NamedTuple):
    tracker: DealTracker
    seat: int
    legal: list[Action]


class Observations:
    """Of decisions that all have the same number of players. The first axis of each array is the decision."""

    def __init__(self, decisions: Sequence[Decision]) -> None:
        self.decisions = decisions
        self.size, self.players = size, players = len(decisions), decisions[0].tracker.table.seats
        planes, timing, constants = map(b"".join, zip(*[t.encode(seat) for t, seat, _ in decisions], strict=True))

        self._planes = np.frombuffer(planes, np.uint8).reshape(size, *SHAPE)
        self._players = self._planes[:, PLANES["me.recent_1"] :].reshape(size, 4, -1, KINDS)
        times = np.frombuffer(timing, np.uint8).reshape(size, -1)
        self.discarded_at, self.hand_changes = times[:, :KINDS], times[:, KINDS:].reshape(size, players - 1, 4)
        floats = np.frombuffer(constants, np.float32).reshape(size, -1)
        self.rules, self.stakes = floats[:, :RULE_INPUTS], floats[:, RULE_INPUTS:].reshape(size, -1, 3)

        self.open_tanyao = self.rules[:, 0]
        self.hand = self.planes("hand_1", 4).sum(1, np.uint8)
        self.unseen = (4 - self.hand - self.plane("shown")) * IN_PLAY[players]
        self.winds = (
            self.plane("seat_wind")[:, EAST:WHITE].argmax(1)[:, None] + np.arange(players)
        ) % players  # from us on
        # By player and kind, the han of a triplet
        self.yakuhai = (self.plane("round_wind") + _DRAGONS)[:, None] + (
            self.winds[..., None] + EAST == np.arange(KINDS)
        )

    def plane(self, name: str) -> Array:
        return self._planes[:, PLANES[name]]

    def planes(self, first: str, count: int) -> Array:
        return self._planes[:, PLANES[first] : PLANES[first] + count]

    def level(self, name: str) -> Array:
        return self._planes[:, PLANES[name], 0].astype(np.float32)

    def opponents_plane(self, name: str) -> Array:
        """By decision, opponent and kind."""
        return self._players[:, 1 : self.players, _OF_A_PLAYER[name]]

    def opponents_level(self, name: str) -> Array:
        return self.opponents_plane(name)[..., 0].astype(np.float32)
