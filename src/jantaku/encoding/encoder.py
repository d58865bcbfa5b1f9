"""Writes a seat's planes as bytes, in the order of `layout`, repainting only what has changed.

Of other players it reads only what lies face up, so the referee's table and a seat's give the same bytes.
Most planes are ready-made rows, because joining bytes costs less than writing them one by one.
"""

from typing import Final

from mypy_extensions import i64

from jantaku.encoding import layout
from jantaku.game.player import Player
from jantaku.game.standings import ranks
from jantaku.game.table import CALL, DISCARD, NOTHING, Table
from jantaku.tiles.kinds import EAST, KINDS, NORTH, TILES, dora_after, is_red, kind_of

_LEVELS: Final = [bytes([value]) * KINDS for value in range(256)]
_ONLY: Final = [bytes([int(kind == one) for kind in range(KINDS)]) for one in range(KINDS)]
# By tile: a red five is a 2, and HIDDEN finds the empty row at the end.
_MARKS: Final = [_ONLY[kind_of(tile)].replace(b"\1", b"\2" if is_red(tile) else b"\1") for tile in range(TILES)]
_MARKS.append(_LEVELS[0])
_NOBODY: Final = bytes(KINDS * len(layout.PLAYER))
_JOIN: Final = bytearray().join
_RECENT: Final[int] = KINDS * layout.RECENT

# Where planes begin: in a hand's rows, in a player's discards, and in a player's melds.
_HAND_RED: Final = 4 * KINDS
_WAITS: Final = 5 * KINDS
_FROM_HAND: Final = KINDS
_RED_DISCARDS: Final = 2 * KINDS
_CLAIMED: Final = 3 * KINDS
_ORDER: Final = 4 * KINDS
_RIICHI_TILE: Final = 5 * KINDS
_MELD_RED: Final = 4 * KINDS
_ANKAN: Final = 5 * KINDS
_SIX_ROWS: Final = bytes(6 * KINDS)


def _level(value: int) -> bytes:
    return _LEVELS[min(max(value, 0), 255)]


def _add(rows: bytearray, at: int) -> None:
    rows[at] = rows[at] + 1


class HandPlanes:
    """One seat's concealed tiles and waits."""

    def __init__(self, dora: bytearray) -> None:
        self.rows = bytearray(_SIX_ROWS)
        self.dora: i64 = 0
        self._values = dora
        self._held: i64 = 0
        self._pairs: i64 = 0
        self._triplets: i64 = 0
        self._quads: i64 = 0
        self._waits: i64 = 0

    def update(self, player: Player, waits: i64) -> None:
        hand = player.hand
        self._held = self._repaint(0, self._held, hand.held)
        self._pairs = self._repaint(KINDS, self._pairs, hand.pairs)
        self._triplets = self._repaint(2 * KINDS, self._triplets, hand.triplets)
        self._quads = self._repaint(3 * KINDS, self._quads, hand.quads)
        self._waits = self._repaint(_WAITS, self._waits, waits)
        for red in range(KINDS, TILES):
            at = _HAND_RED + kind_of(red)
            if self.rows[at] != hand.counts[red]:
                self.dora += i64(hand.counts[red] - self.rows[at])
                self.rows[at] = hand.counts[red]

    def _repaint(self, start: i64, old: i64, new: i64) -> i64:
        """Turns the plane of one mask of kinds into that of another."""
        changed = old ^ new
        while changed:
            kind: i64 = int(changed).bit_length() - 1
            changed ^= i64(1) << kind
            is_set = new >> kind & 1
            self.rows[int(start + kind)] = int(is_set)
            if start != _WAITS:
                self.dora += (2 * is_set - 1) * i64(self._values[int(kind)])
        return new


class PlayerPlanes:
    """What everyone knows of one player. All seats' observations share it, and it keeps `shown` up to date."""

    def __init__(self, table: Table, seat: int, place: int, dora: bytearray, shown: bytearray) -> None:
        self.rows = b""
        self._table = table
        self._player = table.players[seat]
        self._dora = dora
        self._shown = shown
        self._stamp = -1
        self._count = 0  # discards painted
        self._tsumogiri = 0
        self._recent = _NOBODY[:_RECENT]
        self._discards = bytearray(_SIX_ROWS)
        self._calls = b""
        score = table.scores[seat]
        self._points = _level(score // 1000 + layout.SCORE_OFFSET) + _LEVELS[score // 100 % 10] + _LEVELS[place]

    def update(self) -> None:
        player = self._player
        # Each count only grows within a deal, so the sum changes whenever one does.
        calls = len(player.melds) + player.kans + player.norths + len(player.claimed)
        stamp = 4 * calls + (2 if player.riichi else 0) + (1 if player.ippatsu else 0)
        if stamp == self._stamp and self._count == len(player.discards):
            return
        while self._count < len(player.discards):
            self._add_discard()
        if stamp != self._stamp:
            self._stamp = stamp
            self._paint_calls()
        self.rows = b"".join(
            [self._recent, self._discards, _LEVELS[self._count], _LEVELS[self._tsumogiri], self._calls, self._points]
        )

    def _add_discard(self) -> None:
        rows = self._discards
        event = self._player.discards[self._count]
        tile: int = event.tile
        kind = kind_of(tile)
        self._count += 1
        self._tsumogiri = 1 if event.tsumogiri else 0
        self._recent = _ONLY[kind] + self._recent[: _RECENT - KINDS]
        self._shown[kind] = self._table.shown[kind]
        _add(rows, kind)
        rows[_ORDER + kind] = self._count
        if not self._tsumogiri:
            _add(rows, _FROM_HAND + kind)
        if is_red(tile):
            _add(rows, _RED_DISCARDS + kind)
        if self._player.riichi and event.riichi:
            rows[_RIICHI_TILE + kind] = 1

    def _paint_calls(self) -> None:
        player, shown = self._player, self._table.shown
        claimed = [kind_of(player.discards[place].tile) for place in player.claimed]
        for kind in claimed:
            self._discards[_CLAIMED + kind] = 0
        for kind in claimed:
            _add(self._discards, _CLAIMED + kind)

        rows = bytearray(_SIX_ROWS)
        dora = 0
        for nth, meld in enumerate(player.melds):
            for tile in meld.tiles:
                kind = kind_of(tile)
                _add(rows, nth * KINDS + kind)
                self._shown[kind] = shown[kind]
                dora += self._dora[kind]
                if is_red(tile):
                    _add(rows, _MELD_RED + kind)
                    dora += 1
            if meld.type == "ankan":
                rows[_ANKAN + kind_of(meld.tiles[0])] = 1
        self._shown[NORTH] = shown[NORTH]
        riichi, ippatsu = _LEVELS[1 if player.riichi else 0], _LEVELS[1 if player.ippatsu else 0]
        self._calls = b"".join(
            [riichi, ippatsu, rows, _LEVELS[len(player.melds)], _LEVELS[dora], _LEVELS[player.norths]]
        )


class ObservationEncoder:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._stamp = 0
        self._shown = bytearray()
        self._hands: list[HandPlanes] = []
        self._situations: list[bytes] = []
        self._players: list[PlayerPlanes] = []

    def encode(self, table: Table, seat: int) -> bytearray:
        """New bytes, which the caller may keep."""
        # Within a deal the scores change only with the sticks, and at its end.
        stamp = -1 if table.phase == NOTHING else table.sticks + len(table.indicators)
        if table is not self._table or stamp != self._stamp:
            self._table, self._stamp = table, stamp
            self._start_afresh()
        players = self._players
        for planes in players:
            planes.update()

        seats = table.seats
        player, hand = table.players[seat], self._hands[seat]
        # After a chi or pon the old waits are gone, and the discard has yet to make new ones.
        waits = 0 if table.phase == CALL and table.turn == seat else int(player.waits)
        hand.update(player, waits)
        return _JOIN(
            [
                hand.rows,
                _MARKS[player.drawn],
                _MARKS[table.tile] if table.has_offer else _LEVELS[0],
                self._shown,
                _LEVELS[player.hand.shanten() + 1],
                _LEVELS[1 if waits else 0],
                _LEVELS[1 if waits and player.is_furiten() else 0],
                _LEVELS[hand.dora],
                _LEVELS[table.live_tiles],
                _LEVELS[(table.turn + seats - seat) % seats],
                _LEVELS[1 if table.phase > DISCARD else 0],
                self._situations[seat],
                players[seat].rows,
                players[(seat + 1) % seats].rows,
                players[(seat + 2) % seats].rows,
                players[(seat + 3) % seats].rows if seats == 4 else _NOBODY,
            ]
        )

    def _start_afresh(self) -> None:
        table = self._table
        indicators, dora = bytearray(_LEVELS[0]), bytearray(_LEVELS[0])
        for indicator in table.indicators:
            _add(indicators, kind_of(indicator))
            _add(dora, dora_after(indicator, table.seats))
        before = b"".join([indicators, dora, _ONLY[table.round_wind]])
        progress = (table.round_wind - EAST) * table.seats + table.dealer
        after = b"".join([_LEVELS[table.dealer], _LEVELS[progress], _level(table.counters), _level(table.sticks)])

        places = [0] * table.seats
        above = 0
        for tied in ranks(table.scores, table.rules):
            for seat in tied:
                places[seat] = above + 1
            above += len(tied)

        seats = range(table.seats)
        self._shown = bytearray(table.shown)
        self._hands = [HandPlanes(dora) for _ in seats]
        self._situations = [before + _ONLY[table.seat_wind(seat)] + after for seat in seats]
        self._players = [PlayerPlanes(table, seat, places[seat], dora, self._shown) for seat in seats]
