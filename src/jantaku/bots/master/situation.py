"""What all of one decision's actions have in common: the tiles to come, the danger of each kind, and the table."""

from math import exp
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from jantaku.bots.master import stakes
from jantaku.bots.master.inputs import Inputs
from jantaku.bots.master.tracker import DealTracker
from jantaku.tiles.kinds import EAST, KINDS

# The columns of an opponent's reading
READY: Final = 0  # the chance that they could win on a discard
IS_NEAR: Final = 1  # that they are ready or one step away
BASE: Final = 2  # points of that win
WAITS: Final = 3  # by kind, if they are ready
HELD: Final = 37  # by kind, the chance that they hold any one unseen copy
READING_COLUMNS: Final = 71

CONTEXT_INPUTS: Final = 77
DORA_RAISES: Final = 1.5  # a win's base points, if its last tile is a dora


@final
class Situation:
    """The first opponent's reading is row `row` of `reading`. Costs are in the stakes' unit."""

    def __init__(self, tracker: DealTracker, seat: i64, reading: vec[float], row: i64) -> None:
        self.tracker = tracker
        self.table = table = tracker.table
        self.player = table.players[seat]
        self.stakes = tracker.stakes[seat]
        self.unseen = tracker.unseen(seat)
        self.live = vec[float]([1.0] * KINDS)  # the unseen copies, weighted by their chance to be in the wall
        self.danger = vec[float]([0.0] * KINDS)  # the chance to deal in
        self.cost = vec[float]([0.0] * KINDS)
        self.later = vec[float]([0.0] * KINDS)  # the danger from those who are not ready yet
        self.dead: i64 = 0  # a mask: no copy is unseen
        self._opponents: i64 = table.seats - 1
        self._reading = reading
        self._first = row * READING_COLUMNS

        for turn in range(self._opponents):
            self._add_opponent(turn, self._first + turn * READING_COLUMNS)
        copies: i64 = 0
        weight = 1e-9
        for kind in range(i64(KINDS)):
            copies += self.unseen[kind]
            self.dead |= i64(0) if self.unseen[kind] else 1 << kind
            self.live[kind] = float(self.unseen[kind]) * max(self.live[kind], 0.05)
            weight += self.live[kind]
        self._copies = float(copies)
        factor = self._copies / weight
        for kind in range(i64(KINDS)):
            self.live[kind] *= factor

    def _add_opponent(self, turn: i64, at: i64) -> None:
        reading, dora = self._reading, self.tracker.dora_kinds
        ready, base = reading[at + READY], reading[at + BASE]
        soon = (0.3 * (1 - ready) + max(reading[at + IS_NEAR] - ready, 0.0)) / 1.5
        loss = -self.stakes.at(stakes.DEAL_IN + turn, base)
        dora_loss = -self.stakes.at(stakes.DEAL_IN + turn, base * DORA_RAISES)
        for kind in range(i64(KINDS)):
            wait = reading[at + WAITS + kind]
            self.danger[kind] += (1 - self.danger[kind]) * ready * wait
            self.cost[kind] += ready * wait * (dora_loss if dora >> kind & 1 else loss)
            self.later[kind] += soon * wait
            self.live[kind] -= reading[at + HELD + kind]

    def describe(self, inputs: Inputs) -> None:
        """Writes CONTEXT_INPUTS numbers."""
        self._describe_turn(inputs)
        self._describe_opponents(inputs)
        self._describe_stakes(inputs)
        for option in self.tracker.options:
            inputs.add(option)

    def _describe_turn(self, inputs: Inputs) -> None:
        table, player = self.table, self.player
        tiles = float(table.live_tiles)
        inputs.add(tiles / 35)
        inputs.add(exp(-tiles / 3))
        inputs.add(exp(-tiles / 10))
        inputs.add(exp(-tiles / 25))
        inputs.flag(table.has_offer)
        inputs.add((player.seat - table.turn) % table.seats / 2)
        inputs.levels(player.hand.shanten(), 1, 4)
        inputs.flag(player.riichi)
        inputs.flag(table.is_first_turn(player))
        inputs.add(min(len(player.discards), 8) / 4)
        inputs.flag(player.seat == table.dealer)
        inputs.add((table.seat_wind(player.seat) - EAST) / 3)
        deals: i64 = (self.tracker.rounds - table.round_wind + EAST) * table.seats - table.dealer
        inputs.add(max(deals, 1) / 4)
        inputs.flag(deals <= 1)
        inputs.add(min(table.sticks, 4) / 2)
        inputs.add((self.tracker.indicators - 1) / 2)

    def _describe_opponents(self, inputs: Inputs) -> None:
        table = self.table
        readiness = nearness = threat = greatest = dealer = their_tsumo = 0.0
        riichis: i64 = 0
        has_ippatsu = False
        for turn in range(self._opponents):
            player, at = (
                table.players[(self.player.seat + 1 + turn) % table.seats],
                self._first + turn * READING_COLUMNS,
            )
            ready, base = self._reading[at + READY], self._reading[at + BASE]
            loss = -self.stakes.at(stakes.DEAL_IN + turn, base)
            inputs.add(ready)
            inputs.add(self._reading[at + IS_NEAR])
            inputs.add(loss)
            inputs.flag(player.riichi)
            inputs.add(len(player.melds) / 2)
            readiness, nearness = readiness + ready, nearness + self._reading[at + IS_NEAR]
            threat, greatest = threat + ready * loss, max(greatest, ready)
            their_tsumo += ready * self.stakes.at(stakes.THEIR_TSUMO + turn, base * DORA_RAISES)
            dealer += ready if player.seat == table.dealer else 0.0
            riichis += 1 if player.riichi else 0
            has_ippatsu = has_ippatsu or player.ippatsu
        inputs.skip(5 * (3 - self._opponents))
        for figure in (readiness, nearness / 2, threat, greatest, dealer, 3 * their_tsumo):
            inputs.add(figure)
        inputs.levels(riichis, 1, 2)
        inputs.flag(has_ippatsu)
        danger = cost = 0.0  # of our next draw
        for kind in range(i64(KINDS)):
            danger += self.danger[kind] * self.live[kind]
            cost += self.cost[kind] * self.live[kind]
        inputs.add(10 * danger / self._copies)
        inputs.add(15 * cost / self._copies)

    def _describe_stakes(self, inputs: Inputs) -> None:
        values, opponents = self.stakes.values, float(self._opponents)
        for column in range(i64(stakes.COLUMNS)):
            inputs.add(values[stakes.RON * stakes.COLUMNS + column] / (3.0 if column == stakes.COLUMNS - 1 else 1.0))
            inputs.add(values[stakes.DRAW * stakes.COLUMNS + column] * (1.0 if column == stakes.COLUMNS - 1 else 4.0))
        for column in range(i64(4)):
            deal_in = their_tsumo = 0.0
            for turn in range(self._opponents):
                deal_in += values[(stakes.DEAL_IN + turn) * stakes.COLUMNS + column]
                their_tsumo += values[(stakes.THEIR_TSUMO + turn) * stakes.COLUMNS + column]
            inputs.add(values[stakes.TSUMO * stakes.COLUMNS + column])
            inputs.add(deal_in / opponents)
            if column & 1:
                inputs.add(3 * their_tsumo / opponents)
        inputs.add(3 * values[stakes.OTHERS_RON * stakes.COLUMNS + 3])
