"""What one seat knows. It is built from the events that the seat may see, so it can hide nothing more."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from jantaku.game import choices
from jantaku.game.actions import Action
from jantaku.game.events import DealStarted, Event
from jantaku.game.player import Player
from jantaku.game.table import Table
from jantaku.rules import Rules
from jantaku.scoring.win import DOUBLE_RIICHI, RIICHI
from jantaku.tiles.kinds import HIDDEN, dora_after, kind_of, kinds_in
from jantaku.tiles.melds import Meld


@dataclass(frozen=True, slots=True)
class Discard:
    """A tile in a seat's row of discards."""

    tile: int
    tsumogiri: bool
    sideways: bool  # it marks a riichi
    claimed: bool  # it now lies in a meld


@dataclass(frozen=True, slots=True)
class Wait:
    """A tile that would complete the hand. Points are 0 where it would have too few yaku."""

    tile: int
    left: int  # copies that this seat has not seen
    ron: int
    tsumo: int
    furiten: bool


class View:
    """One deal as a seat sees it. A spectator's seat is None. Methods that take a seat default to this one."""

    def __init__(self, rules: Rules, seat: int | None, events: Iterable[Event] = ()) -> None:
        self.rules = rules
        self.seat = seat
        self.events: list[Event] = []  # of this deal
        self._table: Table  # from the first event on; the package's own bots and planes read it directly
        for event in events:
            self.see(event)

    def see(self, event: Event) -> None:
        """Takes in the next event as it is given: censor it first with `seen_by`."""
        if isinstance(event, DealStarted):
            self._table = Table(self.rules, event)
            self.events = [event]
        else:
            self._table.apply(event)
            self.events.append(event)

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self.rules, self.seat, self.events)

    def _player(self, seat: int | None) -> Player:
        seat = self.seat if seat is None else seat
        if seat is None:
            raise ValueError("a spectator has no tiles: name a seat")
        if not 0 <= seat < self._table.seats:
            raise ValueError(f"there is no seat {seat}: seats are 0 to {self._table.seats - 1}")
        return self._table.players[seat]

    @property
    def round_wind(self) -> int:
        """The round's wind, as a tile."""
        return self._table.round_wind

    @property
    def dealer(self) -> int:
        """The dealer's seat."""
        return self._table.dealer

    @property
    def counters(self) -> int:
        """Counters (honba) on the table."""
        return self._table.counters

    @property
    def sticks(self) -> int:
        """Riichi sticks on the table."""
        return self._table.sticks

    @property
    def scores(self) -> list[int]:
        """Points by seat."""
        return self._table.scores.copy()

    @property
    def tiles_left(self) -> int:
        """Tiles that can still be drawn."""
        return self._table.live_tiles

    @property
    def turn(self) -> int:
        """The seat that last drew or called."""
        return self._table.turn

    @property
    def indicators(self) -> list[int]:
        """The dora indicators that are face up."""
        return self._table.indicators.copy()

    @property
    def dora(self) -> list[int]:
        """The kind that each indicator points to."""
        return [dora_after(indicator, self.rules.players) for indicator in self._table.indicators]

    def seat_wind(self, seat: int | None = None) -> int:
        """The seat's wind, as a tile."""
        return self._table.seat_wind(self._player(seat).seat)

    def hand(self, seat: int | None = None) -> list[int]:
        """The concealed tiles in order, the drawn one among them; HIDDEN where they are not known."""
        player = self._player(seat)
        return player.hand.tiles() if player.is_known else [HIDDEN] * player.size

    def drawn(self, seat: int | None = None) -> int:
        """The tile just drawn, or HIDDEN."""
        return self._player(seat).drawn

    def melds(self, seat: int | None = None) -> list[Meld]:
        """Called sets and concealed kans, in the order that they were made."""
        return self._player(seat).melds.copy()

    def norths(self, seat: int | None = None) -> int:
        """How many norths the seat has set aside."""
        return self._player(seat).norths

    def in_riichi(self, seat: int | None = None) -> bool:
        """Whether the seat has declared riichi."""
        return self._player(seat).riichi

    def discards(self, seat: int | None = None) -> list[Discard]:
        """Every discard in order, claimed ones included."""
        player = self._player(seat)
        return [
            Discard(event.tile, event.tsumogiri, place == player.sideways, place in player.claimed)
            for place, event in enumerate(player.discards)
        ]

    def unseen(self, seat: int | None = None) -> list[int]:
        """For each kind, the copies that are neither in this hand nor face up."""
        return self._table.unseen(self._player(seat))

    def legal_actions(self) -> list[Action]:
        """What the last event lets this seat do."""
        return choices.choices(self._table, self._player(None))

    def barred_discards(self) -> dict[int, str]:
        """On this seat's turn, the tiles that it may not discard, each with ``riichi`` or ``kuikae``."""
        player = self._player(None)
        return {tile: bar for tile in player.hand.tiles() if (bar := choices.why_no_discard(player, tile))}

    def waits(self, after: Action | None = None) -> list[Wait]:
        """The waits of the hand without its drawn tile, or those that a discard or riichi would leave."""
        table, player = self._table, self._player(None)
        if after is not None and (after.type not in ("discard", "riichi") or after.tile not in player.hand.tiles()):
            raise ValueError(f"waits follow the discard of a tile in the hand, not {after}")
        unseen = self.unseen()
        out = player.drawn if after is None else after.tile
        discarded = player.discarded | (0 if after is None else 1 << kind_of(out))
        declares = after is not None and after.type == "riichi"
        how = RIICHI if player.riichi or declares else 0
        if player.double_riichi or (declares and table.is_first_turn(player)):
            how |= DOUBLE_RIICHI
        if out != HIDDEN:
            player.hand.remove(out)
        mask = player.hand.waits() if player.hand.size % 3 == 1 else 0
        waits = []
        for kind in kinds_in(mask):
            player.hand.add(kind)
            ron, tsumo = (table.score_hand(player, kind, drawn, how, [], table.minimum_han) for drawn in (False, True))
            player.hand.remove(kind)
            furiten = player.passed or bool(mask & discarded)
            waits.append(Wait(kind, unseen[kind], ron.points if ron else 0, tsumo.points if tsumo else 0, furiten))
        if out != HIDDEN:
            player.hand.add(out)
        return waits
