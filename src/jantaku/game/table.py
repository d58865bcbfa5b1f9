"""The state of one deal, built from its events. The referee's table knows every hand; a seat's knows one."""

from typing import Final

from mypy_extensions import i64

from jantaku.game.events import (
    Called,
    DealEnded,
    DealStarted,
    Discarded,
    Drew,
    Event,
    IndicatorTurned,
    NorthSetAside,
    RiichiAccepted,
)
from jantaku.game.ledger import TABLE
from jantaku.game.player import Player
from jantaku.game.wall import layout
from jantaku.rules import Rules
from jantaku.scoring import win as flags
from jantaku.scoring.payments import STICK, minimum_han
from jantaku.scoring.result import Score
from jantaku.scoring.scorer import best_score, ura_count
from jantaku.scoring.win import WinningHand
from jantaku.tiles.kinds import EAST, HIDDEN, KINDS, NORTH, is_in_play, kind_of
from jantaku.tiles.melds import Meld

# Phases: what the player whose turn it is did last. From DISCARD on, `tile` is on offer to the others.
NOTHING: Final = 0
DRAW: Final = 1
REPLACEMENT: Final = 2
CALL: Final = 3
DAIMINKAN: Final = 4
DISCARD: Final = 5
KAKAN: Final = 6
ANKAN: Final = 7
SET_ASIDE: Final = 8


class Table:
    def __init__(self, rules: Rules, start: DealStarted) -> None:
        position = start.position
        self.rules = rules
        self.seats: int = rules.players
        self.round_wind: int = position.round_wind
        self.dealer: i64 = position.dealer
        self.counters: int = position.counters
        self.sticks: int = position.sticks
        self.scores: list[int] = list(position.scores)
        self.minimum_han = minimum_han(self.counters, rules)
        # Compiled code reads its own fields faster than those of `Rules`.
        self._kuikae: bool = rules.kuikae
        self._suji_kuikae: bool = rules.suji_kuikae

        self.live_tiles: int = len(layout(self.seats).draws)
        self.replacements: i64 = 0
        self.kans: i64 = 0
        self.indicators: list[int] = []
        self.shown: list[int] = [0] * KINDS  # copies that everyone has seen
        self.uninterrupted = True

        self.turn: i64 = self.dealer
        self.phase: i64 = NOTHING
        self.tile: i64 = HIDDEN

        self.players = [Player(seat, self.seats) for seat in range(self.seats)]
        for player in self.players:
            player.deal(start.hands[player.seat])
        self._turn_indicator(start.indicator)

    @property
    def has_offer(self) -> bool:
        """Whether `tile` is on offer to the other seats: a discard, a kan's tile or a north."""
        return self.phase >= DISCARD

    def apply(self, event: Event) -> None:
        """Events are trusted: the referee has judged them."""
        if type(event) is Drew:
            self.draw(event.seat, event.tile, event.replacement)
        elif type(event) is Discarded:
            self.discard(event, self.players[event.seat], event.tile, event.riichi)
        elif type(event) is Called:
            self._call(self.players[event.seat], event.meld)
        elif type(event) is IndicatorTurned:
            self._turn_indicator(event.tile)
        elif type(event) is RiichiAccepted:
            self.scores[event.seat] -= STICK
            self.sticks += 1
        elif type(event) is NorthSetAside:
            self._set_aside(self.players[event.seat])
        elif type(event) is DealEnded:
            self.scores = list(event.scores)
            self.sticks -= sum([paid.points for paid in event.transfers if paid.payer == TABLE]) // STICK
            self.phase = NOTHING

    def draw(self, seat: i64, tile: i64, replacement: bool) -> Player:
        if self.phase == DISCARD:
            self._let_pass()
        elif self.phase > DISCARD:
            # A kan interrupts only once it has escaped robbing, and so does not undo the furiten that it causes.
            self._interrupt()
            if self.phase != ANKAN:
                self._let_pass()
        player = self._begin_turn(seat, REPLACEMENT if replacement else DRAW)
        player.take(tile)
        player.drawn = tile
        self.live_tiles -= 1
        if replacement:
            self.replacements += 1
        return player

    def discard(self, event: Discarded, player: Player, tile: i64, riichi: bool) -> None:
        if riichi:
            player.double_riichi = self.is_first_turn(player)
        player.discard(event, tile, riichi)
        self.shown[kind_of(tile)] += 1
        self._offer(DISCARD, tile)

    def _call(self, player: Player, meld: Meld) -> None:
        meld_type = meld.type
        called: i64 = meld.called
        own = [meld.added] if meld_type == "kakan" else list(meld.tiles)
        if meld_type != "kakan" and called != HIDDEN:
            own.remove(called)
        for tile in own:
            self.shown[kind_of(tile)] += 1
        if meld_type == "kakan" or meld_type == "ankan":
            player.lay(meld, own)
            self._offer(KAKAN if meld_type == "kakan" else ANKAN, own[-1])
        else:
            self._let_pass()
            self._interrupt()
            self.players[self.turn].lose_discard()
            self._begin_turn(player.seat, DAIMINKAN if meld_type == "daiminkan" else CALL)
            player.lay(meld, own)
            if meld_type != "chi" and len(player.melds) >= 3 and self.rules.pao:
                player.note_liability(meld, self.rules.pao_counts_ankan, self.rules.pao_four_kans)
            if meld_type != "daiminkan":
                player.barred = self.barred_after(kind_of(called), kind_of(own[0]), kind_of(own[1]))
        if self.phase != CALL:
            self.kans += 1

    def _set_aside(self, player: Player) -> None:
        player.give(NORTH)
        player.find_waits()
        player.drawn = HIDDEN
        player.kan_feeder = -1
        player.norths += 1
        self.shown[NORTH] += 1
        self._offer(SET_ASIDE, NORTH)

    def _turn_indicator(self, tile: i64) -> None:
        self.indicators.append(tile)
        self.shown[kind_of(tile)] += 1

    def _begin_turn(self, seat: i64, phase: i64) -> Player:
        player = self.players[seat]
        if not player.riichi:
            player.passed = False
        self.turn = seat
        self.phase = phase
        return player

    def _offer(self, phase: i64, tile: i64) -> None:
        self.phase = phase
        self.tile = tile

    def _let_pass(self) -> None:
        kind = kind_of(self.tile)
        for player in self.players:
            if player.waits >> kind & 1 and player.seat != self.turn and not self._is_excused(player):
                player.passed = True

    def _is_excused(self, player: Player) -> bool:
        """Whether the tile only missed the two-han minimum, under rules where that is no furiten."""
        if self.minimum_han == 1 or self.rules.furiten_below_minimum:
            return False
        return (
            self.score_current_win(player, [], 1) is not None
            and self.score_current_win(player, [], self.minimum_han) is None
        )

    def _interrupt(self) -> None:
        self.uninterrupted = False
        ends_furiten: bool = self.rules.calls_end_furiten
        for player in self.players:
            player.ippatsu = False
            if ends_furiten and not player.riichi:
                player.passed = False

    def barred_after(self, called: i64, low: i64, high: i64) -> i64:
        """The mask of kinds that may not be discarded after a chi or pon with these two."""
        if self._kuikae:
            return 0
        barred = 1 << called
        if self._suji_kuikae:
            return barred
        if high == low + 1 and called < low and high % 9 < 8:
            barred |= 1 << high + 1
        if high == low + 1 and called > high and low % 9 > 0:
            barred |= 1 << low - 1
        return barred

    def seat_wind(self, seat: i64) -> i64:
        return EAST + seat - self.dealer + (self.seats if seat < self.dealer else 0)

    def unseen(self, player: Player) -> list[int]:
        counts, shown, seats = player.hand.counts, self.shown, self.seats
        return [4 - counts[kind] - shown[kind] if is_in_play(kind, seats) else 0 for kind in range(KINDS)]

    def ura_count(self) -> int:
        """How many ura indicators a winner in riichi would turn."""
        return ura_count(len(self.indicators), self.rules)

    def is_first_turn(self, player: Player) -> bool:
        return self.uninterrupted and not player.discards

    def is_double_riichi(self, player: Player, declares: bool) -> bool:
        """Whether the player has one, counting a riichi that it `declares` now."""
        return player.double_riichi or (declares and self.is_first_turn(player))

    def riichi_flags(self, player: Player, declares: bool) -> int:
        """The scoring flags of the player's riichi, counting one that it `declares` now."""
        if self.is_double_riichi(player, declares):
            return flags.RIICHI | flags.DOUBLE_RIICHI
        return flags.RIICHI if player.riichi or declares else 0

    def is_tenpai(self, player: Player, waits: i64) -> bool:
        return player.is_ready(waits, self.rules.melds_exhaust_waits)

    def kans_abort(self) -> bool:
        """Whether the deal ends unless the next discard is won on."""
        if self.kans < 4 or not self.rules.abort_four_kans:
            return False
        return all(player.kans < 4 for player in self.players)

    def score_current_win(self, player: Player, ura: list[int], minimum: int) -> Score | None:
        """The value of winning now, on the draw or the tile on offer, which must complete the hand."""
        tsumo = player.seat == self.turn
        tile = player.drawn if tsumo else self.tile
        if not tsumo:
            player.hand.add(tile)
        score = self.score_hand(player, tile, tsumo, self._circumstances(player, tsumo), ura, minimum)
        if not tsumo:
            player.hand.remove(tile)
        return score

    def score_hand(
        self, player: Player, tile: i64, tsumo: bool, how: int, ura: list[int], minimum: int
    ) -> Score | None:
        """The value of the complete hand that the player holds, `tile` included. `how` is scoring flags."""
        wind = self.seat_wind(player.seat)
        win = WinningHand(
            player.hand, tile, player.melds, tsumo, wind, self.round_wind, how, self.indicators, ura, player.norths
        )
        return best_score(win, self.rules, minimum)

    def _circumstances(self, player: Player, tsumo: bool) -> int:
        how = self.riichi_flags(player, False)
        if player.ippatsu:
            how |= flags.IPPATSU
        if self.phase == REPLACEMENT:
            how |= flags.RINSHAN
        if self.phase == KAKAN:
            how |= flags.CHANKAN
        if self.live_tiles == 0 and (self.phase != REPLACEMENT or self.rules.haitei_with_rinshan):
            how |= flags.HAITEI if tsumo else flags.HOUTEI
        if self.is_first_turn(player) and self.phase == DRAW:
            how |= flags.TENHOU if player.seat == self.dealer else flags.CHIIHOU
        if self.is_first_turn(player) and self.phase == DISCARD:
            how |= flags.RENHOU
        return how
