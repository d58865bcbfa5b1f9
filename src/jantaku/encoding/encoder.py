"""Writes a seat's planes as bytes, in the order of `layout`, repainting only what has changed.

Of other players it reads only what lies face up, so the referee's table and a seat's give the same bytes.
A plane that holds one number is copied from a ready-made row, which costs less than writing its 34 bytes.
"""

from typing import Final, SupportsIndex

from mypy_extensions import i64

from jantaku.encoding import layout
from jantaku.game.deal import Deal
from jantaku.game.player import Player
from jantaku.game.standings import ranks
from jantaku.game.table import CALL, DISCARD, NOTHING, Table
from jantaku.tiles.kinds import EAST, HIDDEN, KINDS, NORTH, TILES, dora_after, is_red, kind_of, lowest_kind

# Rows of the whole observation. The first six are a hand's.
_HAND_RED: Final = 4
_WAITS: Final = 5
_DRAWN: Final = 6
_OFFERED: Final = 7
_SHOWN: Final = 8
_SHANTEN: Final = 9
_READY: Final = 10
_FURITEN: Final = 11
_HAND_DORA: Final = 12
_TILES_LEFT: Final = 13
_TURN: Final = 14
_ROBBING: Final = 15
_INDICATORS: Final = 16
_DORA: Final = 17
_ROUND_WIND: Final = 18
_SEAT_WIND: Final = 19
_DEAL: Final = 20
_PROGRESS: Final = 21
_COUNTERS: Final = 22
_STICKS: Final = 23
_PLAYERS: Final = 24

# Rows of one player's part. The first eight are the recent discards.
_DISCARDS: Final = 8
_FROM_HAND: Final = 9
_RED_DISCARDS: Final = 10
_CLAIMED: Final = 11
_ORDER: Final = 12
_RIICHI_TILE: Final = 13
_DISCARD_COUNT: Final = 14
_TSUMOGIRI: Final = 15
_RIICHI: Final = 16
_IPPATSU: Final = 17
_MELDS: Final = 18
_MELD_RED: Final = 22
_ANKAN: Final = 23
_MELD_COUNT: Final = 24
_MELD_DORA: Final = 25
_NORTHS: Final = 26
_THOUSANDS: Final = 27
_HUNDREDS: Final = 28
_PLACE: Final = 29
_PLAYER_ROWS: Final = 30


def _rows(first: int, count: int) -> slice:
    return slice(first * KINDS, (first + count) * KINDS)


_LEVELS: Final = [bytearray([value]) * KINDS for value in range(256)]
_BLANK: Final = bytearray(KINDS * len(layout.VISIBLE))
_NO_MELDS: Final = _BLANK[: 6 * KINDS]
_ROW: Final = [_rows(row, 1) for row in range(_PLAYER_ROWS)]
_HAND_PART: Final = _rows(0, _DRAWN)
_OWN_PART: Final = _rows(0, _PLAYERS)
_MELD_PART: Final = _rows(_MELDS, 6)
_PLAYER_PARTS: Final = [_rows(_PLAYERS + _PLAYER_ROWS * turn, _PLAYER_ROWS) for turn in range(4)]


def _add(rows: bytearray, row: i64, kind: i64) -> None:
    at = int(row * KINDS + kind)
    rows[at] = rows[at] + 1


def _put(rows: bytearray, row: i64, kind: i64, value: i64) -> None:
    rows[int(row * KINDS + kind)] = int(value)


def _level(rows: bytearray, row: i64, value: i64) -> None:
    """Gives a whole row one value."""
    if rows[int(row * KINDS)] != int(value):
        rows[_ROW[row]] = _LEVELS[value]


def _byte(value: int) -> int:
    return min(max(value, 0), 255)


class HandPlanes:
    """One seat's concealed tiles and waits."""

    def __init__(self, dora: bytes) -> None:
        self.rows = _BLANK[: _DRAWN * KINDS]
        self.dora: i64 = 0
        self._values = dora
        self._held: i64 = 0
        self._pairs: i64 = 0
        self._triplets: i64 = 0
        self._quads: i64 = 0
        self._waits: i64 = 0
        self._reds: i64 = 0

    def update(self, player: Player, waits: i64) -> None:
        hand = player.hand
        self._held = self._repaint(0, self._held, hand.held)
        self._pairs = self._repaint(1, self._pairs, hand.pairs)
        self._triplets = self._repaint(2, self._triplets, hand.triplets)
        self._quads = self._repaint(3, self._quads, hand.quads)
        self._waits = self._repaint(_WAITS, self._waits, waits)
        if self._reds | hand.reds:
            self._reds = hand.reds
            for red in range(KINDS, TILES):
                at = _HAND_RED * KINDS + int(kind_of(red))
                self.dora += hand.counts[red] - self.rows[at]
                self.rows[at] = hand.counts[red]

    def _repaint(self, row: i64, old: i64, new: i64) -> i64:
        """Turns the plane of one mask of kinds into that of another."""
        changed = old ^ new
        while changed:
            kind = lowest_kind(changed)
            changed &= changed - 1
            is_set = new >> kind & 1
            _put(self.rows, row, kind, is_set)
            if row != _WAITS:
                self.dora += (2 * is_set - 1) * self._values[kind]
        return new


class PlayerPlanes:
    """What everyone knows of one player. All seats' observations share it, and it keeps `shown` up to date."""

    def __init__(self, table: Table, seat: int, place: int, dora: bytes, canvas: bytearray) -> None:
        rows = _BLANK[: _PLAYER_ROWS * KINDS]
        score = table.scores[seat]
        _level(rows, _THOUSANDS, _byte(score // 1000 + layout.SCORE_OFFSET))
        _level(rows, _HUNDREDS, score // 100 % 10)
        _level(rows, _PLACE, place)
        self.rows = rows
        self._shown = table.shown
        self._player = table.players[seat]
        self._dora = dora
        self._canvas = canvas
        self._laid: i64 = 0
        self._claimed: i64 = 0  # claimed discards painted
        self._count: i64 = 0  # discards painted
        self._recent: i64 = 0  # the kinds of the recent discards, each plus one, in six bits; the last is lowest

    def update(self) -> None:
        player, rows = self._player, self.rows
        if self._count != len(player.discards):
            while self._count < len(player.discards):
                self._add_discard()
            _level(rows, _DISCARD_COUNT, self._count)
        while self._claimed < len(player.claimed):
            _add(rows, _CLAIMED, kind_of(player.discards[player.claimed[self._claimed]].tile))
            self._claimed += 1
        if player.riichi:
            _level(rows, _RIICHI, 1)
            _level(rows, _IPPATSU, 1 if player.ippatsu else 0)
        # Each count only grows within a deal, so the sum changes whenever one does.
        laid = player.kans + player.norths + len(player.melds)
        if laid != self._laid:
            self._laid = laid
            self._paint_melds()

    def _add_discard(self) -> None:
        rows = self.rows
        event = self._player.discards[self._count]
        tile: i64 = event.tile
        tsumogiri: bool = event.tsumogiri
        kind = kind_of(tile)
        self._count += 1
        self._shift_recent(kind)
        _put(self._canvas, _SHOWN, kind, self._shown[kind])
        _add(rows, _DISCARDS, kind)
        _put(rows, _ORDER, kind, self._count)
        _level(rows, _TSUMOGIRI, 1 if tsumogiri else 0)
        if not tsumogiri:
            _add(rows, _FROM_HAND, kind)
        if is_red(tile):
            _add(rows, _RED_DISCARDS, kind)
        if self._player.riichi and event.riichi:
            _put(rows, _RIICHI_TILE, kind, 1)

    def _shift_recent(self, kind: i64) -> None:
        rows, old = self.rows, self._recent
        new = self._recent = (old << 6 | kind + 1) & 0xFFFFFFFFFFFF
        row: i64 = 0
        while new:
            if old:
                _put(rows, row, (old & 63) - 1, 0)
            _put(rows, row, (new & 63) - 1, 1)
            old >>= 6
            new >>= 6
            row += 1

    def _paint_melds(self) -> None:
        player, rows = self._player, self.rows
        rows[_MELD_PART] = _NO_MELDS
        dora: i64 = 0
        row: i64 = _MELDS
        for meld in player.melds:
            tiles = meld.tiles
            for tile in tiles:
                kind = kind_of(tile)
                _add(rows, row, kind)
                _put(self._canvas, _SHOWN, kind, self._shown[kind])
                dora += self._dora[kind]
                if is_red(tile):
                    _add(rows, _MELD_RED, kind)
                    dora += 1
            if len(tiles) == 4 and meld.type == "ankan":
                _put(rows, _ANKAN, kind_of(tiles[0]), 1)
            row += 1
        _put(self._canvas, _SHOWN, NORTH, self._shown[NORTH])
        _level(rows, _MELD_COUNT, len(player.melds))
        _level(rows, _MELD_DORA, dora)
        _level(rows, _NORTHS, player.norths)


class ObservationEncoder:
    def __init__(self, table: Table) -> None:
        self.canvas = _BLANK[:]  # the planes last painted
        self._table = table
        self._stamp: i64 = 0
        self._hands: list[HandPlanes] = []
        self._players: list[PlayerPlanes] = []
        self._seat: i64 = -1
        self._drawn: i64 = HIDDEN
        self._offered: i64 = HIDDEN

    def encode(self, table: Table, seat: int) -> bytearray:
        """New bytes, which the caller may keep."""
        return self.paint(table, seat)[:]

    def paint_seat(self, deal: Deal, seat: SupportsIndex) -> None:
        """Takes a seat as a caller gives it."""
        self.paint(deal.table, deal.checked_seat(seat))

    def paint(self, table: Table, seat: i64) -> bytearray:
        """Returns `canvas`, which the next call paints over."""
        self._paint(table, seat, self.canvas)
        return self.canvas

    def paint_on(self, other: bytearray, table: Table, seat: i64) -> None:
        """For many games in turn: one canvas that they share stays in the processor's cache. It begins blank."""
        self._paint(table, seat, other)
        other[_OWN_PART] = self.canvas[_OWN_PART]

    def _paint(self, table: Table, seat: i64, for_players: bytearray) -> None:
        # Within a deal the scores change only with the sticks, and at its end.
        stamp: i64 = -1 if table.phase == NOTHING else table.sticks + len(table.indicators)
        if table is not self._table or stamp != self._stamp:
            self._table, self._stamp = table, stamp
            self._start_afresh()
        canvas, seats, player = self.canvas, table.seats, table.players[seat]
        turn = seats - seat  # how many turns after this seat each player comes, from seat 0 on
        for planes in self._players:
            turn = 0 if turn == seats else turn
            planes.update()
            for_players[_PLAYER_PARTS[turn]] = planes.rows
            turn += 1
        if seat != self._seat:
            if self._seat >= 0:
                _put(canvas, _SEAT_WIND, table.seat_wind(self._seat), 0)
            _put(canvas, _SEAT_WIND, table.seat_wind(seat), 1)
            self._seat = seat

        # After a chi or pon the old waits are gone, and the discard has yet to make new ones.
        waits = 0 if table.phase == CALL and table.turn == seat else player.waits
        hand = self._hands[seat]
        hand.update(player, waits)
        canvas[_HAND_PART] = hand.rows
        self._drawn = self._mark(_DRAWN, self._drawn, player.drawn)
        self._offered = self._mark(_OFFERED, self._offered, table.tile if table.has_offer else HIDDEN)
        _level(canvas, _SHANTEN, player.hand.shanten() + 1)
        _level(canvas, _READY, 1 if waits else 0)
        _level(canvas, _FURITEN, 1 if waits != 0 and player.is_furiten() else 0)
        _level(canvas, _HAND_DORA, hand.dora)
        _level(canvas, _TILES_LEFT, table.live_tiles)
        _level(canvas, _TURN, table.turn - seat + (seats if table.turn < seat else 0))
        _level(canvas, _ROBBING, 1 if table.phase > DISCARD else 0)

    def _mark(self, row: i64, old: i64, new: i64) -> i64:
        """Moves the one mark of a row to another tile, or to none. A red five is a 2."""
        if old != HIDDEN:
            _put(self.canvas, row, kind_of(old), 0)
        if new != HIDDEN:
            _put(self.canvas, row, kind_of(new), 2 if is_red(new) else 1)
        return new

    def _start_afresh(self) -> None:
        table, canvas = self._table, self.canvas
        canvas[:] = _BLANK
        self._seat = -1
        for indicator in table.indicators:
            _add(canvas, _INDICATORS, kind_of(indicator))
            _add(canvas, _DORA, dora_after(indicator, table.seats))
            _put(canvas, _SHOWN, kind_of(indicator), table.shown[kind_of(indicator)])
        _put(canvas, _ROUND_WIND, table.round_wind, 1)
        _level(canvas, _DEAL, table.dealer)
        _level(canvas, _PROGRESS, (table.round_wind - EAST) * table.seats + table.dealer)
        _level(canvas, _COUNTERS, _byte(table.counters))
        _level(canvas, _STICKS, _byte(table.sticks))

        places = [0] * len(table.players)
        above = 0
        for tied in ranks(table.scores, table.rules):
            for seat in tied:
                places[seat] = above + 1
            above += len(tied)
        dora = bytes(canvas[_ROW[_DORA]])
        self._hands = [HandPlanes(dora) for _ in places]
        self._players = [PlayerPlanes(table, seat, place, dora, canvas) for seat, place in enumerate(places)]
