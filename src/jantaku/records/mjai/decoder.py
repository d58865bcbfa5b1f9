"""MJAI messages as events. It follows a game without judging it, whether tiles are hidden or not."""

import typing
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

from jantaku.game import Position
from jantaku.game.events import (
    DRAWS,
    Called,
    DealStarted,
    Discarded,
    Drew,
    Ending,
    Event,
    IndicatorTurned,
    NorthSetAside,
    RiichiAccepted,
)
from jantaku.records.mjai.lines import PLAIN_EVENTS
from jantaku.records.mjai.message import REASONS, TILES, Message, checked, consumed_by, tile_of
from jantaku.records.model import (
    HIDDEN_TILES,
    MAX_DEALS,
    MAX_EVENTS,
    Final,
    RecordedDeal,
    RecordError,
    added_to_pon,
    by_seat,
    check_size,
)
from jantaku.records.outcome import Outcome, StatedWin, summed
from jantaku.records.yaku_names import FROM_MJAI
from jantaku.rules import Rules
from jantaku.scoring.payments import STICK
from jantaku.tiles import HIDDEN, Meld, MeldType, format_tiles, sort_tiles, tile_name
from jantaku.tiles.kinds import EAST, KINDS, NORTH

_ENDINGS = {reason: ending for ending, reason in REASONS.items()}
_TENHOU = {4: Rules.preset("tenhou"), 3: Rules.preset("tenhou-3p")}
_NO_HEADER = Message("start_game")
_YAKUMAN_FAN = 100  # how gimite's server counts one
_TILES: typing.Final = TILES
_NOT_PLAIN: typing.Final[dict[object, Event]] = {}
_MOVES: typing.Final = {
    "tsumo",
    "dahai",
    "reach",
    "reach_accepted",
    "chi",
    "pon",
    "daiminkan",
    "ankan",
    "kakan",
    "nukidora",
    "kita",
}


class Decoder:
    """`feed` takes a host's messages one at a time. Without `rules`, the game's first messages settle them."""

    def __init__(self, rules: Rules | None = None, *, is_log: bool = False) -> None:
        self.rules = rules or _TENHOU[4]
        self.rules_are_stated = rules is not None
        self.header = _NO_HEADER
        self.deals: list[RecordedDeal] = []
        self.final: Final | None = None
        self.players = 4
        self.has_unrounded_fu = False
        self.scores: list[int] = []  # carried from deal to deal, for the dialect that does not repeat them
        self._given = rules
        self._is_log = is_log  # one game, with no tile hidden
        self._sticks = 0
        self._play: list[Event] | None = None  # None outside a deal
        self._declaring = -1  # the seat whose discard will declare riichi
        self._owes_replacement = False

    def feed(self, message: Mapping[str, Any]) -> list[Event]:
        """The events that this message completes. A deal's end comes with ``end_kyoku``. Raises `RecordError`."""
        deals, played = len(self.deals), len(self.deals[-1].play) if self.deals else 0
        read = checked(message)
        self.take([read])
        if not self.deals:
            return []
        deal = self.deals[-1]
        if len(self.deals) > deals:
            return deal.events
        return deal.events[-1:] if read.type == "end_kyoku" and deal.outcome else deal.play[played:]

    def take(self, messages: Iterable[Message]) -> None:
        """Plain draws and discards are nearly all of a log, so they are only looked up."""
        plain = _NOT_PLAIN
        play: list[Event] = []
        for message in messages:
            event = plain.get(message)
            if event is None:
                event = plain.get((message.type, message.actor, message.pai, message.tsumogiri))
            if event is not None:
                play.append(event)
                continue
            if len(play) > MAX_EVENTS or len(self.deals) > MAX_DEALS:
                check_size(len(self.deals), len(play))
            self._take_other(message)
            is_plain = self._play is not None and self._declaring < 0 and not self._owes_replacement
            plain = PLAIN_EVENTS[self.players] if is_plain else _NOT_PLAIN
            if self._play is not None:
                play = self._play

    def _take_other(self, message: Message) -> None:
        type = message.type
        if type in _MOVES:
            self._move(message)
        elif type == "start_kyoku":
            self._start_deal(message)
        elif type == "end_kyoku":
            self._play = None
        elif type == "hora":
            self._hora(message)
        elif type == "ryukyoku":
            self._ryukyoku(message)
        elif type == "dora":
            self._dora(message)
        elif type == "start_game":
            self._start_game(message)
        elif type == "end_game":
            self._end_game(message)
        elif self._is_log and message.actor is not None and message.pai is not None:
            raise RecordError(f"{type!r:.40} is no move of MJAI's")

    def _move(self, message: Message) -> None:
        type, seat, play = message.type, message.actor, self._play
        if play is None:
            raise RecordError(f"{type} comes outside a deal")
        if seat is None or not 0 <= seat < self.players:
            raise RecordError(f"{type} needs an actor from 0 to {self.players - 1}")
        if self._declaring >= 0 and (type, seat) != ("dahai", self._declaring):
            self.deals[-1].note(f"seat {self._declaring} declares riichi, and no discard follows")
        if type == "dahai":
            play.append(Discarded(seat, _tile(message.pai), message.tsumogiri is True, self._declaring == seat))
            self._declaring = -1
        elif type == "tsumo":
            tile = self._hidden() if message.pai == "?" else _tile(message.pai)
            play.append(Drew(seat, tile, self._owes_replacement))
            self._owes_replacement = False
        elif type == "reach":
            self._declaring = seat
        else:
            play.append(self._other_move(message, seat))

    def _hidden(self) -> int:
        if self._is_log:
            raise RecordError(HIDDEN_TILES)
        return HIDDEN

    def _other_move(self, message: Message, seat: int) -> Event:
        if message.type == "reach_accepted":
            self._sticks += 1
            self._pay([-STICK * (each == seat) for each in range(self.players)], message)
            return RiichiAccepted(seat)
        self._owes_replacement = message.type not in ("chi", "pon")
        if message.type in ("nukidora", "kita"):
            if message.pai not in (None, "N"):
                self.deals[-1].note(f"seat {seat} sets {message.pai!r:.20} aside, which is no north")
            return NorthSetAside(seat)
        own = sort_tiles(consumed_by(message))
        if message.type == "ankan":
            return Called(seat, Meld("ankan", tuple(own)))
        tile = _tile(message.pai)
        if message.type == "kakan":
            return Called(seat, added_to_pon(self.deals[-1].play, seat, own, tile))
        meld = Meld(cast(MeldType, message.type), tuple(sort_tiles([*own, tile])), tile, self._seat(message.target))
        return Called(seat, meld)

    def _seat(self, seat: int | None) -> int:
        if seat is None or not 0 <= seat < self.players:
            raise RecordError(f"a seat is {'missing' if seat is None else seat}, and should be 0 to {self.players - 1}")
        return seat

    def _by_seat(self, numbers: list[int] | None, what: str) -> tuple[int, ...] | None:
        return None if numbers is None else by_seat(numbers, self.players, what)

    def _pay(self, changes: Sequence[int], message: Message) -> None:
        """Carries the scores on, and notes where the message's own numbers disagree."""
        self.scores = [score + change for score, change in zip(self.scores, changes, strict=True)]
        for what, stated, known in (("deltas", message.deltas, changes), ("scores", message.scores, self.scores)):
            if stated is not None and list(by_seat(stated, self.players, what)) != list(known):
                self.deals[-1].note(f"{message.type} has {what} {stated}, and the payments give {list(known)}")

    def _start_game(self, message: Message) -> None:
        if self._is_log and (self.deals or self.header is not _NO_HEADER):
            raise RecordError("a second game starts: keep each game in a file of its own")
        self.header, self.deals, self.final, self.scores, self._play, self._sticks = message, [], None, [], None, 0
        if self._given is None:
            self.rules_are_stated = message.jantaku_rules is not None
            if message.jantaku_rules is not None:
                self.rules = message.jantaku_rules.rules()

    def _start_deal(self, message: Message) -> None:
        try:
            hands = [[_TILES[name or ""] for name in hand or ()] for hand in message.tehais or ()]
        except KeyError as error:
            raise RecordError(f"{error.args[0]!r:.20} is not a tile") from None
        if not self.deals:
            self._settle_rules(hands, message.scores)
        dealer = self._seat(message.oya)
        hands = hands[: self.players]
        drawn = hands[dealer].pop() if len(hands) == self.players and len(hands[dealer]) == 14 else None
        if list(map(len, hands)) != [13] * self.players:
            raise RecordError(f"start_kyoku needs tehais: {self.players} hands of 13 tiles")
        wind = _TILES.get(message.bakaze or "", HIDDEN)
        if not EAST <= wind <= NORTH or message.honba is None:
            raise RecordError("start_kyoku needs honba, and a bakaze of E, S, W or N")
        scores = self._by_seat(message.scores, "scores") or self.scores or [self.rules.start_points] * self.players
        self.scores, self._sticks = list(scores), self._sticks if message.kyotaku is None else message.kyotaku
        position = Position(wind, dealer, counters=message.honba, sticks=self._sticks, scores=tuple(scores))
        dealt = tuple([_in_order(hand) for hand in hands])
        for hand in dealt:
            if HIDDEN in hand:
                self._hidden()
        deal = RecordedDeal(DealStarted(position, (), dealt, _tile(message.dora_marker)))
        if message.kyoku not in (None, dealer + 1):
            deal.note(f"kyoku is {message.kyoku}, and oya {dealer} deals kyoku {dealer + 1}")
        if drawn is not None:
            deal.play.append(DRAWS[dealer][drawn])
        self.deals.append(deal)
        self._play, self._declaring, self._owes_replacement = deal.play, -1, False

    def _settle_rules(self, hands: list[list[int]], scores: list[int] | None) -> None:
        # Some three-player hosts fill a fourth seat with hidden tiles and no points.
        is_padded = len(hands) == 4 and set(hands[3]) <= {HIDDEN} and scores is not None and scores[3:] == [0]
        is_three = sum(scores or ()) > 100_000 and not any(0 < tile < 8 for hand in hands for tile in hand)
        self.players = 3 if len(hands) == 3 or (len(hands) == 4 and not hands[3]) or (is_padded and is_three) else 4
        if not self.rules_are_stated:
            self.rules = _TENHOU[self.players]
            if self.header.kyoku_first == 4:
                self.rules = self.rules.replace(rounds=1)
            if self.header.aka_flag is False:
                self.rules = self.rules.replace(red_fives=(0, 0, 0))

    def _dora(self, message: Message) -> None:
        if self._play is None:
            raise RecordError("dora comes outside a deal")
        self._play.append(IndicatorTurned(_tile(message.dora_marker)))

    def _ending(self, message: Message) -> tuple[RecordedDeal, tuple[int, ...] | None]:
        """The deal that this message ends, and the changes that it states."""
        deal = self.deals[-1] if self.deals else None
        is_further_win = deal and deal.outcome and 0 < len(deal.outcome.wins) < 3 and message.type == "hora"
        if deal is None or (self._play is None and not is_further_win):
            raise RecordError(f"{message.type} comes outside a deal")
        if self._declaring >= 0:
            deal.note(f"seat {self._declaring} declares riichi, and no discard follows")
        self._play = None
        changes, scores = self._by_seat(message.deltas, "deltas"), self._by_seat(message.scores, "scores")
        if changes is None and scores is not None:
            changes = tuple(after - before for after, before in zip(scores, self.scores, strict=True))
        if changes is not None:
            self._pay(changes, message)
        return deal, changes

    def _hora(self, message: Message) -> None:
        deal, changes = self._ending(message)
        seat, source = self._seat(message.actor), self._seat(message.target)
        win = StatedWin(seat, source, fu=message.fu or None, points=message.hora_points, changes=changes)
        if win.fu and win.fu % 10 and win.fu != 25 and message.yakus is None:  # as akochan logs them
            win.fu, self.has_unrounded_fu = win.fu + -win.fu % 10, True
        win.tile = None if message.pai is None else tile_name(_tile(message.pai))
        win.liable = None if message.pao is None else (self._seat(message.pao),)
        win.han = message.fan if (message.fan or 0) < _YAKUMAN_FAN else None
        if message.yakus is not None:
            win.yaku = tuple((FROM_MJAI.get(name, name[:40]), han) for name, han in message.yakus if han)
        earlier = deal.outcome or Outcome("ron")
        hands = list(earlier.hands or [None] * self.players)
        if message.hora_tehais is not None:
            hand = [_tile(name) for name in message.hora_tehais[:15]]
            if len(hand) % 3 == 2 and deal.last_tile() in hand:
                hand.remove(deal.last_tile())
            hands[seat] = format_tiles(_in_order(hand))
        markers = message.ura_markers or message.uradora_markers or message.uradora_marker or []
        ura = format_tiles([_tile(name) for name in markers[:6]]) if markers else ""
        if ura and earlier.ura not in (None, ura):
            deal.note(f"one win shows the ura indicators {earlier.ura}, and another {ura}")
        wins = (*earlier.wins, win)
        ending: Ending = "tsumo" if seat == source else "ron"
        deal.outcome = Outcome(ending, wins, summed(wins), hands=tuple(hands), ura=earlier.ura or ura or None)
        self._sticks = 0

    def _ryukyoku(self, message: Message) -> None:
        # mjai-reviewer's converter accepts a riichi only on the next draw, so the fourth one never is.
        last = self._play[-1] if self._play else None
        if isinstance(last, Discarded) and last.riichi and message.reason is None and self._is_log:
            self._accept_fourth_riichi(last.seat)
        deal, changes = self._ending(message)
        outcome = deal.outcome = Outcome(_ENDINGS.get(message.reason or "", "draw"), changes=changes)
        if outcome.ending == "chombo":
            outcome.offender = self._seat(message.actor)
        elif outcome.ending in ("draw", "exhaustive", "nagashi") and message.tenpais is not None:
            outcome.tenpai = tuple(seat for seat, is_ready in enumerate(message.tenpais[: self.players]) if is_ready)

    def _accept_fourth_riichi(self, seat: int) -> None:
        if sum([type(event) is RiichiAccepted for event in self.deals[-1].play]) == 3:
            self._move(Message("reach_accepted", seat))

    def _end_game(self, message: Message) -> None:
        self._play = None
        if message.scores is not None:
            self.final = Final(by_seat(message.scores, self.players, "scores"))


def _tile(name: str | None) -> int:
    tile = _TILES.get(name or "?", HIDDEN)
    return tile_of(name) if tile == HIDDEN else tile  # which says what is wrong


def _in_order(tiles: list[int]) -> tuple[int, ...]:
    """Most logs sort their hands already."""
    last = 0
    for tile in tiles:
        if not last <= tile < KINDS:
            return tuple(tiles if HIDDEN in tiles else sort_tiles(tiles))
        last = tile
    return tuple(tiles)
