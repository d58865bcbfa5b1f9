"""What one seat knows. It is built from the events that the seat may see, so it can hide nothing more."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, get_args

from jantaku.game import choices
from jantaku.game.actions import PASS, Action
from jantaku.game.events import DealStarted, Event
from jantaku.game.ledger import Position
from jantaku.game.player import Player
from jantaku.game.refusals import barred_moves
from jantaku.game.table import Table
from jantaku.rules import Rules
from jantaku.shape.hand import Hand
from jantaku.tiles.kinds import EAST, HIDDEN, NORTH, TILES, dora_after, kind_of, kinds_in
from jantaku.tiles.melds import Meld
from jantaku.tiles.notation import WIND_NAMES, format_tiles, tile_name

Phase = Literal["over", "draw", "replacement", "call", "daiminkan", "discard", "kakan", "ankan", "north"]
_PHASES: tuple[Phase, ...] = get_args(Phase)  # in the order of the table's numbers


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
        self._table: Table  # from the first event on; hot code reaches it through `internal`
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

    def __repr__(self) -> str:
        if not self.events:
            return f"<View of seat {self.seat}, before the deal>"
        parts = [str(self.position), f"{self.tiles_left} tiles left", f"dora {format_tiles(self.dora)}"]
        if self.seat is not None:
            hand, drawn = self.hand(), self.drawn()
            if drawn != HIDDEN:
                hand.remove(drawn)
            words = [format_tiles(hand), f"+{tile_name(drawn)}" * (drawn != HIDDEN), *map(repr, self.melds())]
            parts.append(" ".join(filter(None, [*words, "riichi" * self.in_riichi()])))
        if self.offer != HIDDEN:
            parts.append(f"seat {self.turn} offers {tile_name(self.offer)}")
        who = "a spectator" if self.seat is None else f"seat {self.seat} ({WIND_NAMES[self.seat_wind() - EAST]})"
        return f"<View of {who}: {', '.join(parts)}>"

    def _player(self, seat: int | None) -> Player:
        seat = self.seat if seat is None else seat
        if seat is None:
            raise ValueError("a spectator has no tiles: name a seat")
        if not 0 <= seat < self._table.seats:
            raise ValueError(f"there is no seat {seat}: seats are 0 to {self._table.seats - 1}")
        return self._table.players[seat]

    @property
    def position(self) -> Position:
        """The round, the dealer, the counters, and the sticks and scores as they stand now."""
        table = self._table
        scores = tuple(table.scores)
        return Position(table.round_wind, table.dealer, counters=table.counters, sticks=table.sticks, scores=scores)

    @property
    def phase(self) -> Phase:
        """The last step: draw, replacement, discard, call (chi or pon), daiminkan, kakan, ankan, north or over."""
        return _PHASES[self._table.phase]

    @property
    def offer(self) -> int:
        """The tile that can be claimed now (a discard, a kan's tile or a north), or HIDDEN."""
        return self._table.tile if self._table.has_offer else HIDDEN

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

    def has_ippatsu(self, seat: int | None = None) -> bool:
        """Whether a win by this seat would now have ippatsu."""
        return self._player(seat).ippatsu and self.rules.ippatsu

    def is_closed(self, seat: int | None = None) -> bool:
        """Whether the seat has claimed no tile (menzen)."""
        return self._player(seat).closed

    def is_furiten(self) -> bool:
        """Whether this seat's hand, without its drawn tile, is in furiten."""
        player = self._player(None)
        return player.waits != 0 and player.is_furiten()

    def shanten(self, after: Action | None = None) -> int:
        """The hand's shanten, now or after a discard, riichi, call or kan: 0 is tenpai and -1 is complete."""
        return self._hand_after(after).shanten()

    def useful_tiles(self, after: Action | None = None) -> dict[int, int]:
        """The unseen copies of each kind that lowers shanten (ukeire), after a discard or without the drawn tile."""
        hand = self._hand_after(after)
        if after is None and self.drawn() != HIDDEN:
            hand.remove(self.drawn())
        if hand.size % 3 != 1:
            raise ValueError("useful tiles are those of a hand that is to draw: name a discard")
        unseen = self.unseen()
        return {kind: unseen[kind] for kind in kinds_in(hand.useful())}

    def _hand_after(self, action: Action | None) -> Hand:
        hand = self._player(None).hand.copy()
        if action is not None:
            one = (NORTH,) if action.type == "north" else (action.tile,)
            for tile in one if action.type in ("discard", "riichi", "kakan", "north") else action.tiles:
                if not 0 <= tile < TILES or not hand.copies(tile):
                    raise ValueError(f"the hand does not hold the tiles for {action}")
                hand.remove(tile)
        return hand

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

    def default_action(self, legal: list[Action] | None = None) -> Action:
        """The move of a seat that does not answer: a pass, or the drawn tile; after a call, the last that may go."""
        discards = [action for action in legal or self.legal_actions() if action.type == "discard"]
        drawn = self.drawn()
        return next((action for action in discards if action.tile == drawn), discards[-1] if discards else PASS)

    def barred_moves(self) -> dict[str, str]:
        """Each type of action that the hand has the tiles for but may not make now, with a word for the reason."""
        return barred_moves(self._table, self._player(None))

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
        how = table.riichi_flags(player, after is not None and after.type == "riichi")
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
