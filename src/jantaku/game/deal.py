"""The referee of one deal: asks the seats, collects their claims, and moves the tiles."""

from typing import Final, SupportsIndex

from mypy_extensions import i64

from jantaku.game import actions, endings
from jantaku.game.actions import Action
from jantaku.game.choices import claims, has_tiles_to_claim, moves
from jantaku.game.events import (
    DISCARDS,
    DRAWS,
    HIDDEN_DRAWS,
    Called,
    DealEnded,
    DealStarted,
    Discarded,
    Drew,
    Ending,
    Event,
    IndicatorTurned,
    NorthSetAside,
    RiichiAccepted,
)
from jantaku.game.ledger import Ledger
from jantaku.game.player import Player
from jantaku.game.table import ANKAN, DAIMINKAN, DISCARD, SET_ASIDE, Table
from jantaku.game.wall import Wall, layout
from jantaku.tiles.given import integer
from jantaku.tiles.kinds import EAST, HIDDEN, NORTH, TILES, kind_of, sort_tiles
from jantaku.tiles.melds import Meld, MeldType

# Flat, since each level of a nested list is a further miss of the processor's cache.
_DRAWS: Final = [event for events in DRAWS for event in events[:TILES]]
_DISCARDS: Final = [event for events in DISCARDS for pair in events for event in pair]
_HIDDEN_DRAWS: Final = HIDDEN_DRAWS
_PLAIN_DISCARDS: Final = actions.DISCARDS
_PASS: Final = actions.PASS
_NO_CHOICE: Final[list[Action]] = []
_NOBODY: Final[list[int]] = []
_ONLY: Final = [[seat] for seat in range(4)]
_PRIORITY: Final = {"pass": 0, "chi": 1, "pon": 2, "daiminkan": 2, "ron": 3}
_MELDS: Final[dict[str, MeldType]] = {"chi": "chi", "pon": "pon", "daiminkan": "daiminkan"}
_CALLED: Final[dict[int, Called]] = {}  # each seat's chi or pon from each other seat is made once


def first_events(wall: Wall, ledger: Ledger) -> list[Event]:
    """Deals the hands, and the dealer's fourteenth tile."""
    seats: int = ledger.rules.players
    places = layout(seats)
    tiles = wall.tiles
    dealer: int = ledger.dealer
    hands = [tuple(sort_tiles([tiles[at] for at in places.hands[(seat - dealer) % seats]])) for seat in range(seats)]
    start = DealStarted(ledger.position, wall.dice, tuple(hands), tiles[places.indicators[0]])
    return [start, DRAWS[dealer][tiles[places.draws[0]]]]


def _called(caller: i64, call: Action, source: i64) -> Called:
    own = call.tiles
    key = (((call.tile << 6 | own[0]) << 6 | own[1]) << 2 | caller) << 2 | source
    event = _CALLED.get(key) if len(own) == 2 else None
    if event is None:
        event = Called(caller, Meld(_MELDS[call.type], tuple(sort_tiles([*own, call.tile])), call.tile, source))
        if len(own) == 2:
            _CALLED[key] = event
    return event


class Deal:
    def __init__(self, wall: Wall, ledger: Ledger, log: list[Event], begins_at: int) -> None:
        """Takes up the deal whose events so far are `log[begins_at:]`, and adds to that log."""
        start = log[begins_at]
        assert isinstance(start, DealStarted)
        self.table = Table(ledger.rules, start)
        for event in log[begins_at + 1 :]:
            self.table.apply(event)
        self.ledger = ledger
        self.log = log
        self._begins_at = begins_at
        self._tiles = bytes(wall.tiles)
        self._places = layout(self.table.seats)
        self._live_end: i64 = self._places.draws[-1] + 1

        self.waiting = _NOBODY  # replaced and never changed, so that deals can share the lists
        self.choices: list[list[Action]] = [_NO_CHOICE] * self.table.seats
        self.answers: dict[int, Action] = {}  # the claims on the tile on offer
        self.hiding: list[int] = []  # seats that will declare noten
        self.offender: i64 = -1  # whose chombo stands unless the tile on offer is won on
        self.is_over = not self.table.phase
        if self.table.has_offer:
            self._ask_for_claims()
        elif not self.is_over:
            self._ask_for_move(self.table.players[self.table.turn])

    @property
    def waiting_seats(self) -> list[int]:
        return self.waiting.copy()

    def checked_seat(self, seat: SupportsIndex) -> i64:
        number = integer(seat)
        if not 0 <= number < self.table.seats:
            raise ValueError(f"there is no seat {number}: seats are 0 to {self.table.seats - 1}")
        return number

    def legal_actions(self, seat: SupportsIndex) -> list[Action]:
        return self.choices[self.checked_seat(seat)].copy()

    def catch_up(self, table: Table, seen: list[Event], viewer: int | None) -> None:
        """Gives a view's table and events what has happened since, with the others' draws hidden."""
        for at in range(self._begins_at + len(seen), len(self.log)):
            event = self.log[at]
            if type(event) is Drew:
                seat, replacement = event.seat, event.replacement
                is_own = viewer is not None and seat == viewer
                table.draw(seat, event.tile if is_own else HIDDEN, replacement)
                seen.append(event if is_own else _HIDDEN_DRAWS[seat][1 if replacement else 0])
            else:
                table.apply(event)
                seen.append(event)

    def act(self, actor: SupportsIndex, action: Action) -> bool:
        """False, with nothing changed, if the action is illegal."""
        number = integer(actor)
        if not 0 <= number < self.table.seats:
            return False
        seat: i64 = number
        chosen = self._legal_form(seat, action)
        if chosen is None:
            return False
        self._excuse(seat)
        if not self.table.has_offer:
            self._move(self.table.players[seat], chosen)
        else:
            if chosen is not _PASS:
                self.answers[seat] = chosen
            if not self.waiting:
                self._settle()
        return True

    def chombo(self, seat: i64) -> None:
        if self.offender < 0:
            self.offender = seat
        self.answers.pop(seat, None)
        if seat in self.waiting:
            self._excuse(seat)
        if not self.table.has_offer:
            self._end(endings.fouled(self.table, self.ledger, seat))
        elif not self.waiting:
            self._settle()

    def live_wall(self) -> bytes:
        return self._tiles[self._next_draw() :][: self.table.live_tiles]

    def stack_draw(self, tile: i64) -> None:
        """For simulations: this tile is drawn next, if the live wall has one."""
        top = self._next_draw()
        if self._tiles[top] != tile and (depth := self.live_wall().find(tile)) > 0:
            tiles = bytearray(self._tiles)
            tiles[top], tiles[top + depth] = tile, tiles[top]
            self._tiles = bytes(tiles)

    def is_moot(self, seat: i64) -> bool:
        """Whether the claims already made beat all that this seat could claim."""
        if not self.answers:
            return False
        rons = [other for other, claim in self.answers.items() if claim.type == "ron"]
        if rons and actions.RON in self.choices[seat]:
            if self.table.rules.triple_ron == "abort":
                return False
            turn = self.table.turn
            return self.ledger.winners_among([*rons, seat], turn) == self.ledger.winners_among(rons, turn)
        best = max([_PRIORITY[claim.type] for claim in self.answers.values()])
        return all(_PRIORITY[choice.type] < best for choice in self.choices[seat])

    def _legal_form(self, seat: i64, action: Action) -> Action | None:
        legal = self.choices[seat]
        for choice in legal:
            if choice is action:
                return choice
        if not isinstance(action, Action):
            return None
        plain = Action(action.type, action.tile, action.tiles)
        if plain not in legal:
            return None
        chosen = legal[legal.index(plain)]
        if not action.held:
            return chosen
        player = self.table.players[seat]
        if chosen.type not in ("discard", "riichi") or player.riichi:
            return None
        is_held = player.hand.copies(chosen.tile) > (1 if chosen.tile == player.drawn else 0)
        return Action(chosen.type, chosen.tile, held=True) if is_held else None

    def _excuse(self, seat: i64) -> None:
        self.choices[seat] = _NO_CHOICE
        self.waiting = _NOBODY if len(self.waiting) == 1 else [other for other in self.waiting if other != seat]

    def _ask(self, seat: i64, legal: list[Action]) -> None:
        self.choices[seat] = legal
        self.waiting = self.waiting + _ONLY[seat] if self.waiting else _ONLY[seat]

    def _ask_for_move(self, player: Player) -> None:
        self._ask(player.seat, moves(self.table, player))

    def _ask_for_claims(self) -> None:
        table = self.table
        kind, seat = kind_of(table.tile), table.turn
        for _ in range(1, table.seats):
            seat = seat + 1 if seat + 1 < table.seats else 0
            player = table.players[seat]
            if has_tiles_to_claim(table, player, kind) and (found := claims(table, player)):
                self._ask(seat, found)
        if not self.waiting:
            self._settle()

    def _move(self, player: Player, action: Action) -> None:
        table = self.table
        tile: i64 = action.tile
        is_plain = action is _PLAIN_DISCARDS[tile]
        move = "discard" if is_plain else action.type
        if move == "discard" or move == "riichi":
            self._turn_indicators(table.kans)
            self._discard(
                player, tile, tile == player.drawn and (is_plain or not action.held), not is_plain and move == "riichi"
            )
        elif move == "tsumo":
            self._win([player.seat])
            return
        elif move == "nine-terminals":
            self._abort("nine-terminals", [player.seat])
            return
        elif move == "north":
            self._tell(NorthSetAside(player.seat))
        elif move == "ankan":
            self._tell(Called(player.seat, Meld("ankan", action.tiles)))
        else:
            pon = player.pon_of(kind_of(action.tile))
            tiles = tuple(sort_tiles([*pon.tiles, action.tile]))
            self._tell(Called(player.seat, Meld("kakan", tiles, pon.called, pon.source, action.tile)))
            if table.rules.open_kan_indicator == "before-discard-or-kan":
                self._turn_indicators(table.kans - 1)
        self._ask_for_claims()

    def _discard(self, player: Player, tile: i64, tsumogiri: bool, riichi: bool) -> None:
        if riichi:
            event = Discarded(player.seat, tile, tsumogiri, True)
        else:
            event = _DISCARDS[2 * (player.seat * TILES + tile) + (1 if tsumogiri else 0)]
        self.log.append(event)
        self.table.discard(event, player, tile, riichi)

    def _settle(self) -> None:
        """Everyone has answered the tile on offer."""
        table = self.table
        caller: i64 = -1
        call = _PASS
        if self.answers:
            answers, self.answers = self.answers, {}
            if rons := [seat for seat, claim in answers.items() if claim.type == "ron"]:
                if winners := self.ledger.winners_among(rons, table.turn):
                    self._win(winners)
                else:
                    self._abort("triple-ron", rons)
                return
            for seat, claim in answers.items():
                if caller < 0 or _PRIORITY[claim.type] > _PRIORITY[call.type]:
                    caller, call = seat, claim
        if self.offender >= 0:
            self._end(endings.fouled(table, self.ledger, self.offender))
        elif table.phase != DISCARD:
            self._draw_replacement()
        else:
            self._after_discard(caller, call)

    def _after_discard(self, caller: i64, call: Action) -> None:
        table = self.table
        discarder = table.players[table.turn]
        if discarder.ippatsu:
            self.ledger.riichi(discarder.seat)
            self._tell(RiichiAccepted(discarder.seat))
        if caller >= 0:
            self._tell(_called(caller, call, discarder.seat))
            if table.phase == DAIMINKAN:
                self._draw_replacement()
            else:
                self._ask_for_move(table.players[caller])
        elif discarder.ippatsu and table.rules.abort_four_riichi and all(p.riichi for p in table.players):
            self._abort("four-riichi", list(range(table.seats)))
        elif len(discarder.discards) == 1 and self._is_four_winds():
            self._abort("four-winds", [])
        elif table.kans_abort():
            self._abort("four-kans", [])
        elif not table.live_tiles:
            self._end(endings.exhausted(table, self.ledger, self.hiding))
        else:
            seat = table.turn + 1 if table.turn + 1 < table.seats else 0
            tile: i64 = self._tiles[self._next_draw()]
            self.log.append(_DRAWS[seat * TILES + tile])
            self._ask_for_move(table.draw(seat, tile, False))

    def _next_draw(self) -> i64:
        """Its place in the wall. Each replacement has moved the last live tile to the dead wall."""
        return self._live_end - self.table.replacements - self.table.live_tiles

    def _is_four_winds(self) -> bool:
        table = self.table
        if not EAST <= table.tile <= NORTH or not table.rules.abort_four_winds:
            return False
        if table.rules.four_winds_uninterrupted and not table.uninterrupted:
            return False
        return all(len(player.discards) > 0 and player.discards[0].tile == table.tile for player in table.players)

    def _draw_replacement(self) -> None:
        table = self.table
        at_once = table.phase == ANKAN or table.phase == SET_ASIDE or table.rules.open_kan_indicator == "at-once"
        self._turn_indicators(table.kans if at_once else table.kans - 1)
        self._tell(Drew(table.turn, self._tiles[self._places.replacements[table.replacements]], True))
        self._ask_for_move(table.players[table.turn])

    def _turn_indicators(self, kans: i64) -> None:
        """Turns any that the first `kans` kans still owe."""
        while len(self.table.indicators) <= kans and self.table.rules.kan_dora:
            self._tell(IndicatorTurned(self._tiles[self._places.indicators[len(self.table.indicators)]]))

    def _win(self, winners: list[int]) -> None:
        ura = [self._tiles[place] for place in self._places.ura[: self.table.ura_count()]]
        self._end(endings.won(self.table, self.ledger, winners, ura))

    def _abort(self, ending: Ending, showing: list[int]) -> None:
        self._end(endings.aborted(ending, self.table, self.ledger, showing))

    def _end(self, event: DealEnded) -> None:
        self._tell(event)
        while self.waiting:
            self._excuse(self.waiting[0])
        self.is_over = True

    def _tell(self, event: Event) -> None:
        self.log.append(event)
        self.table.apply(event)
