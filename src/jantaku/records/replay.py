"""Feeds a record's moves to the referee, and stops where the two part. It knows no rule of its own."""

from collections import deque
from collections.abc import Iterator
from typing import NoReturn, cast

from jantaku.game import Action, Game, IllegalAction, Wall, actions
from jantaku.game.choices import choices
from jantaku.game.deal import Deal
from jantaku.game.events import (
    Called,
    DealEnded,
    DealStarted,
    Discarded,
    Event,
    GameEnded,
    IndicatorTurned,
    NorthSetAside,
    RiichiAccepted,
)
from jantaku.game.internal import deal_of, end_deal
from jantaku.game.refusals import refusal
from jantaku.game.table import Table
from jantaku.game.wall import checked_wall
from jantaku.records import compare
from jantaku.records.model import Failure, Record, RecordedDeal, final_of
from jantaku.records.moves import action_of, due_move, from_hand, is_claim, wall_of
from jantaku.records.native import event_text
from jantaku.records.outcome import Outcome
from jantaku.rules import Rules
from jantaku.tiles import format_tiles

Moves = Iterator[tuple[int, Action]]


class Replay:
    """One attempt, under one set of rules. Referee's draws and indicators come from walls built from the record."""

    def __init__(self, record: Record, rules: Rules) -> None:
        self.record = record
        self.rules = rules
        self.game: Game
        self._deal: Deal  # the referee of this deal
        self._is_quiet = False  # nobody wants to hear of the moves
        self._indicators: list[int] = []  # the kan indicators that the record has shown in this deal
        self.agreed: list[list[Event]] = []  # the referee's events for each deal that was played out and agreed
        self._number = 0  # of the deal, from 0
        self._move = 0  # where a failure is said to be, from 1
        self._next = 0  # the first of the deal's recorded events that the referee has yet to match
        self._begins = 0  # where this deal starts among the referee's events
        self._at = 0  # the first of them that the record has yet to match

    def check(self) -> None:
        """Plays it all, faster than `moves` does. Raises `Failure`."""
        self._is_quiet = True
        deque(self.moves(), 0)

    def moves(self) -> Moves:
        """Yields each known choice just before making it. Raises `Failure`."""
        deals = self.record.deals
        walls, trouble = self._walls()
        if walls:
            try:
                self.game = Game(self.rules, seed=0, walls=walls, start=deals[0].start.position)
            except ValueError as error:
                self._fail(str(error))
        for self._number, deal in enumerate(deals):
            self._move = 0
            if self._number == len(walls):
                self._fail(trouble)
            self._begin(deal)
            try:
                yield from self._play(deal)
                if deal.outcome is not None:
                    yield from self._end(deal.outcome)
            except IllegalAction as error:
                self._fail(str(error))
            if deal.fault:
                self._fail(deal.fault)
            if deal.outcome is not None:
                self.agreed.append(self.game.events[self._begins : self._at])
            elif deal is not deals[-1] or self.record.final is not None:
                self._fail("the deal has no result, and yet the record goes on")
        self._finish()

    def _walls(self) -> tuple[list[Wall], str]:
        """As many as can be built, and why the next cannot."""
        walls: list[Wall] = []
        for deal in self.record.deals:
            if len(deal.start.hands) != self.rules.players:
                return walls, compare.both("the number of players", len(deal.start.hands), self.rules.players)
            try:
                walls.append(checked_wall(deal.wall, self.rules) if deal.wall else wall_of(deal, self.rules))
            except ValueError as error:
                return walls, f"no wall holds the record's tiles: {error}"
        return walls, ""

    def _fail(self, reason: str) -> NoReturn:
        where = f"{self.record.deals[self._number].start.position}" + f", move {self._move}" * (self._move > 0)
        raise Failure(self._number + 1, self._move, f"{where}: {reason}")

    def _begin(self, deal: RecordedDeal) -> None:
        self._begins = self._at
        started = self.game.events[self._at]
        if not isinstance(started, DealStarted):
            self._fail(compare.both("the next deal", deal.start.position, "the end of the game"))
        if difference := compare.start_difference(deal.start, started):
            self._fail(difference)
        self._at += 1
        self._deal, self._indicators, self._next = deal_of(self.game), [], 0
        if self.rules.may_declare_noten and deal.outcome is not None:
            for seat in _noten(deal.outcome, self.rules.players):
                self.game.declare_noten(seat)

    def _play(self, deal: RecordedDeal) -> Moves:
        play = deal.play
        while self._next < len(play):
            action = self._skim(play)
            self._move = self._next + 1
            if action is not None:
                seat = self._deal.waiting[0]
                yield seat, action
                self.game.act(seat, action)
            elif self._next < len(play):
                event = play[self._next]
                self._next += 1
                if type(event) is IndicatorTurned:  # sites differ on its moment, so it is compared at the end
                    self._indicators.append(event.tile)
                else:
                    yield from self._match(event, play[self._next : self._next + 2], deal.outcome is not None)
        self._move = len(play)

    def _skim(self, play: list[Event]) -> Action | None:
        """Goes through the events that the referee tells just as the record does, which are nearly all of a deal.

        It stops at any other event, or gives the move that is due if it may not make that itself.
        """
        referee, log = self._deal, self._deal.log
        at, next = self._at, self._next
        action: Action | None = None
        while next < len(play):
            if at == len(log):
                action = due_move(referee, play, next, self._is_quiet)
                if action is None or not self._is_quiet or not referee.act(referee.waiting[0], action):
                    break
                action = None
                if referee.is_over:
                    end_deal(self.game)
            elif log[at] is play[next] or (type(log[at]) is not IndicatorTurned and log[at] == play[next]):
                at += 1
                next += 1
            else:
                break
        self._at, self._next = at, next
        return action

    def _match(self, event: Event, coming: list[Event], has_outcome: bool) -> Moves:
        """Makes the moves that lead to this event, and checks that the referee tells it."""
        if self._is_waiting():
            if type(event) in (Discarded, NorthSetAside) or (type(event) is Called and not is_claim(event)):
                seat, action = action_of(event)
                if type(event) is Discarded and not event.tsumogiri:
                    action = from_hand(action, self._deal.table.players[seat])
                yield seat, action
                self.game.act(seat, action)
            elif not self._is_offering():
                self._fail(compare.both("the next event", _told(event), f"a move by seat {self.game.waiting[0]}"))
            elif type(event) is RiichiAccepted and not coming and not has_outcome:
                return  # the record stops before it shows whether the tile was called
            else:
                shown = [each for each in (event, *coming) if type(each) not in (RiichiAccepted, IndicatorTurned)]
                yield from self._answer([action_of(each) for each in shown[:1] if is_claim(each)])
            self._skip_indicators()
        told = self.game.events[self._at]
        if not _agree(event, told):
            self._disagree(event, told)
        self._at += 1

    def _is_waiting(self) -> bool:
        """Whether the record has caught up with the referee."""
        self._skip_indicators()
        return self._at == len(self.game.events)

    def _is_offering(self) -> bool:
        return self._deal.table.has_offer

    def _answer(self, claims: list[tuple[int, Action]]) -> Moves:
        """Makes these claims, and lets the other seats pass."""
        game, waiting = self.game, self.game.waiting
        for seat, action in claims:
            if seat not in waiting:
                self._refuse(seat, action)
            waiting.remove(seat)
            yield seat, action
            game.act(seat, action)
        for seat in waiting:
            # A record does not tell what a seat wanted when another's claim beat it anyway.
            if not claims or not game.is_moot(seat):
                yield seat, actions.PASS
            game.act(seat, actions.PASS)

    def _refuse(self, seat: int, action: Action) -> NoReturn:
        """Says why a move was not on offer, when the referee may already have played on."""
        start, *played = self.game.events[self._begins : self._at]
        table = Table(self.rules, cast(DealStarted, start))
        for event in played:
            table.apply(event)
        self._fail(refusal(table, seat, action, choices(table, table.players[seat])))

    def _disagree(self, event: Event, told: Event) -> NoReturn:
        if is_claim(event) and type(told) is not Called:
            self._refuse(*action_of(event))
        self._fail(compare.both("the next event", _told(event), _told(told)))

    def _end(self, outcome: Outcome) -> Moves:
        log = self.game.events
        self._move += 1
        if self._is_waiting():
            yield from self._last_moves(outcome)
            self._skip_indicators()
        elif outcome.wins:
            self._refuse(outcome.wins[0].seat, actions.TSUMO if outcome.ending == "tsumo" else actions.RON)
        ended = log[self._at]
        if not isinstance(ended, DealEnded):
            self._fail(compare.both("the next event", f"the end of the deal ({outcome.ending})", _told(ended)))
        if self._indicators != (turned := self._deal.table.indicators[1:]):
            self._fail(compare.both("the kan indicators", format_tiles(self._indicators), format_tiles(turned)))
        if difference := compare.outcome_difference(outcome, ended):
            self._fail(difference)
        self._at += 1

    def _skip_indicators(self) -> None:
        log = self.game.events
        while self._at < len(log) and type(log[self._at]) is IndicatorTurned:
            self._at += 1

    def _last_moves(self, outcome: Outcome) -> Moves:
        game, waiting, is_offering = self.game, self.game.waiting, self._is_offering()
        claims = [(win.seat, actions.TSUMO if win.seat == win.source else actions.RON) for win in outcome.wins]
        if outcome.ending == "chombo":
            game.chombo(outcome.offender or 0)
            while self._at == len(game.events):
                game.act(game.waiting[0], actions.PASS)
        elif is_offering:
            able = [seat for seat in waiting if actions.RON in game.legal_actions(seat)]
            is_abort = outcome.ending == "draw" and not any(outcome.changes or ()) and self.rules.triple_ron == "abort"
            if len(able) == 3 and (outcome.ending == "triple-ron" or is_abort):
                claims = [(seat, actions.RON) for seat in able]
            yield from self._answer(claims)
        elif claims or outcome.ending in ("nine-terminals", "draw"):
            seat, action = claims[0] if claims else (waiting[0], actions.NINE_TERMINALS)
            if outcome.ending == "draw" and action not in game.legal_actions(seat):
                self._fail(compare.both("the next event", "a drawn deal", f"a move by seat {seat}"))
            yield seat, action
            game.act(seat, action)
        else:
            self._fail(compare.both("the next event", f"the end ({outcome.ending})", f"a move by seat {waiting[0]}"))

    def _finish(self) -> None:
        if self.record.final is None:
            return
        self._move += 1
        following = self.game.events[self._at]
        if not isinstance(following, GameEnded):
            self._fail(compare.both("the next deal", "the end of the game", self.game.position))
        if difference := compare.final_difference(self.record.final, final_of(following.standings)):
            self._fail(difference)


def _noten(outcome: Outcome, players: int) -> list[int]:
    """The seats that the outcome shows to have declared noten."""
    if outcome.tenpai is not None:
        return [seat for seat in range(players) if seat not in outcome.tenpai]
    return [seat for seat, change in enumerate(outcome.changes or ()) if change < 0 and outcome.ending != "nagashi"]


def _agree(event: Event, told: Event) -> bool:
    if type(event) is Discarded and type(told) is Discarded:
        return told.tsumogiri or not event.tsumogiri  # the referee has accepted the rest
    return event == told


def _told(event: Event) -> str:
    return f"the end of the deal ({event.ending})" if isinstance(event, DealEnded) else f"'{event_text(event)}'"
