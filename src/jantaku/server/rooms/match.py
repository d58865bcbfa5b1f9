"""One game at a table: shows the referee's events at a human pace, asks the seats, and saves each move first."""

import asyncio
import math
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from jantaku.game import Action, Game, View
from jantaku.game.actions import PASS
from jantaku.game.events import DealEnded, Event, GameEnded, seen_by
from jantaku.server.messages import Settings, Toggles
from jantaku.server.rooms import claims, fairness, pacing
from jantaku.server.rooms.bot_runner import BotRunner
from jantaku.server.rooms.journal import Journal
from jantaku.server.rooms.resume import NOTEN
from jantaku.server.rooms.seats import BotSeat, PersonSeat, Question, Seat, now
from jantaku.server.site import Site
from jantaku.server.storage import rooms
from jantaku.server.storage.games import Move, SavedGame, Seating
from jantaku.server.storage.store import Store


class Audience(Protocol):
    def show_table(self, happened: Sequence[Event] = (), only: PersonSeat | None = None) -> None: ...
    def show_room(self) -> None: ...
    def is_online(self, player: str) -> bool: ...
    async def count_game(self) -> None: ...
    async def drop_game(self) -> None: ...


class _EndAgreed(Exception):
    pass


class Match:
    """The referee runs ahead of what is shown: it draws the next tile, and deals the next deal, at once."""

    def __init__(
        self,
        saved: SavedGame,
        game: Game | None,
        toggles: rooms.SavedToggles,
        settings: Settings,
        site: Site,
        store: Store,
        audience: Audience,
    ) -> None:
        self.journal = Journal(saved, game, store, self._paused_or_resumed)
        self.rules = saved.record.rules
        self.last_deal: int | None = None  # after which the game is stopped
        self._settings = settings
        self._pace = site.pace
        self._store = store
        self._audience = audience
        self._changed = asyncio.Event()
        self._returning: dict[str, str] = {}  # names, by the person who is to take over from a bot

        self.seats: list[Seat] = []
        for one in saved.seats:
            place = one.seat, one.name, View(self.rules, one.seat), site.pace
            if one.player is None:
                self.seats.append(BotSeat(*place, BotRunner(one.name, site, self.rules, one.seat)))
            else:
                self.seats.append(PersonSeat(*place, one.player, settings.clock if self._is_shared else None))
        self.public = View(self.rules, None)  # what a spectator knows

        self._shown = 0  # how many of the referee's events
        self._open_deal()
        if saved.is_over:
            self._see_standings()
            self.close()
            return
        for person in self.people:
            if set_in := toggles.get(person.number):
                person.set_toggles(set_in[1], is_same_deal=set_in[0] == self.deal)
        self._game = self.journal.game
        self._events = self._game.events
        self._see(self._unshown())
        while self._shown < len(self._events) and not self._has_result():
            self._see(self._unshown())

    @property
    def saved(self) -> SavedGame:
        return self.journal.saved

    @property
    def is_over(self) -> bool:
        """Whether the standings are saved and shown."""
        return isinstance(self.public.events[-1], GameEnded)

    @property
    def people(self) -> list[PersonSeat]:
        return [seat for seat in self.seats if isinstance(seat, PersonSeat)]

    @property
    def _is_shared(self) -> bool:
        return sum(not one.is_bot for one in self.saved.seats) > 1

    def person(self, player: str) -> PersonSeat | None:
        return next((one for one in self.people if one.player == player), None)

    def opening(self) -> list[Event]:
        """What there is to animate for someone who arrives now: the dealing, until the first move."""
        return self.public.events[:1] if len(self.public.events) <= 2 else []

    def wake(self) -> None:
        """Call this after changing anything about a person."""
        self._changed.set()

    def set_online(self, person: PersonSeat, is_online: bool) -> None:
        if is_online and not self._has_company():
            self._restart_clocks()
        if is_online:
            person.come_back()
        person.offline_since = None if is_online else now()
        self.wake()

    async def set_toggles(self, person: PersonSeat, changes: Toggles) -> None:
        deal = self.deal
        toggles = person.toggles.model_copy(update=changes.model_dump(exclude_unset=True))
        await self._store.write(
            lambda connection: rooms.save_toggles(connection, self.saved.id, person.number, deal, toggles)
        )
        person.set_toggles(toggles, is_same_deal=deal == self.deal)
        self._audience.show_table(only=person)

    def vote(self, person: PersonSeat, to_end: bool) -> None:
        """One vote against withdraws them all."""
        for one in self.people:
            one.wants_to_end = to_end and not self.saved.is_over and (one is person or one.wants_to_end)

    def give_bot_seat_to(self, player: str, name: str) -> None:
        """For a member who has come back to a game that began without them."""
        self._returning[player] = name
        self.wake()

    async def run(self) -> None:
        if self.saved.is_over:
            return
        await self.journal.drop_fallen_moves()
        happened = self.opening()
        try:
            while not self.saved.is_over:
                happened = await self._close_deal(await self._play_deal(happened))
        except _EndAgreed:
            if self.deal == 0 and not self._has_result():
                self.close()
                await self.journal.retry(self._audience.drop_game)
                return
            await (self.journal.record_deal(True) if self._has_result() else self.journal.stop_without_this_deal())
        self.close()
        await self._audience.count_game()
        self._see_standings()
        self._audience.show_table()
        self._audience.show_room()

    def close(self) -> None:
        for seat in self.seats:
            if isinstance(seat, BotSeat):
                seat.runner.close(self._events if self.saved.record.final else None)

    async def _play_deal(self, happened: list[Event]) -> list[Event]:
        """Returns the events that end the deal, seen but not yet sent."""
        while not self._has_result():
            began = now()
            is_offer = pacing.has_offer(self.public)
            waiting = self._game.waiting if self._shown == len(self._events) else []
            # Someone alone with bots is asked after them, and so never about a tile that a bot has already won.
            bots = [number for number in waiting if isinstance(self.seats[number], BotSeat)]
            later = [number for number in waiting if bots and number not in bots and not self._is_shared]
            asked_at = began + (0 if self.journal.moves else pacing.DEALING * self._pace)
            for number in waiting:
                if number not in later:
                    self._ask(self.seats[number], is_offer, asked_at)
            has_asked_a_person = any(person.is_deciding for person in self.people)
            self._audience.show_table(happened)
            await self._hear_answers()
            for number in later:
                self._ask(self.seats[number], is_offer, now())
                if not self._game.is_moot(number):
                    self._audience.show_table(only=None if self._is_shared else self.people[0])
                await self._hear_answers()
            happened = self._unshown()
            if is_offer:
                may_bluff = self._is_shared and not has_asked_a_person and not any(map(pacing.is_claim, happened))
                await asyncio.sleep(began + self._pace * pacing.time_on_offer(may_bluff) - now())
            self._see(happened)
        return happened

    async def _close_deal(self, happened: list[Event]) -> list[Event]:
        """Leaves the result up until the people have moved on. Returns the next events, seen but not yet sent."""
        if self._is_last_deal():
            await self.journal.record_deal(is_last=True)  # so that the history has it even if nobody moves on
        for person in self.people:
            person.question = Question(self._question_id(), "next", [], now())
        self._audience.show_table(happened)
        await self._hear_answers()
        if not self.saved.is_over:
            await self.journal.record_deal(self._is_last_deal())
        if self.saved.is_over:
            return []
        self._open_deal()
        happened = self._unshown()
        self._see(happened)
        self._audience.show_room()  # a proposal to end lapses with its deal
        return happened

    def _is_last_deal(self) -> bool:
        return self._game.is_over or (self.last_deal is not None and self.deal >= self.last_deal)

    def _ask(self, seat: Seat, is_claim: bool, at: float) -> None:
        legal = self._game.legal_actions(seat.number)
        priority_ends = at + self._settings.claim_seconds if is_claim and self._is_shared else None
        seat.question = Question(self._question_id(), "claim" if is_claim else "turn", legal, at, priority_ends)
        if isinstance(seat, BotSeat):
            seat.think(seat.question, self._events.copy(), self.wake)

    def _question_id(self) -> int:
        """Made of public facts alone, the same after a restart, and never that of an earlier question."""
        return (zlib.crc32(self.saved.id.encode()) * 1000 + self.deal) * 1000 + len(self.public.events)

    async def _hear_answers(self) -> None:
        """Returns when every open question is answered, or no longer matters."""
        while asked := {seat.number: seat.question for seat in self.seats if seat.question}:
            self._changed.clear()
            if self._returning:
                await self._reseat(*self._returning.popitem())
                continue
            decisions = {number: self.seats[number].decision(question) for number, question in asked.items()}
            first = min(decisions, key=lambda number: decisions[number][0])
            (at, action), settled = decisions[first], claims.settled_at(self._game, asked)
            if not self._has_company() and not self.saved.is_over:
                await self._changed.wait()
            elif (agreed := self._end_agreed_at()) <= now():
                raise _EndAgreed
            elif min(at, settled) > now():
                await self._sleep_until(min(at, settled, agreed))
            elif at <= settled:
                await self._take(self.seats[first], asked[first], action, at)
            else:
                await self.journal.make([(number, str(PASS)) for number in asked])
                for seat in self.seats:
                    seat.question = None

    def _end_agreed_at(self) -> float:
        """Those who are away are not waited for."""
        if self.saved.is_over or not any(person.wants_to_end for person in self.people):
            return math.inf
        return max((person.away_from() for person in self.people if not person.wants_to_end), default=-math.inf)

    async def _reseat(self, player: str, name: str) -> None:
        bot = next((seat for seat in self.seats if isinstance(seat, BotSeat)), None)
        if bot is None or self.person(player) or self.saved.is_over:
            return
        was_shared = self._is_shared
        await self.journal.reseat(Seating(bot.number, player, name))
        bot.runner.close(None)
        person = self.seats[bot.number] = PersonSeat(
            bot.number, name, bot.view, self._pace, player, self._settings.clock
        )
        if bot.question:
            person.question = replace(bot.question, asked=now(), answer=None, answered=math.inf)
        if not was_shared:
            self._restart_clocks()
            for one in self.people:
                one.set_clock(self._settings.clock)
        person.offline_since = None if self._audience.is_online(player) else now()
        self._audience.show_room()
        self._audience.show_table()

    async def _take(self, seat: Seat, question: Question, action: Action, at: float) -> None:
        if isinstance(seat, PersonSeat):
            seat.charge(question, at)
        question.answer, question.answered = action, at
        if question.kind != "next":
            standing = PASS if claims.is_too_late(self._game, question, action) else action
            await self.journal.make([*self._hidden_hands(question), (seat.number, str(standing))])
        seat.question = None
        if isinstance(seat, PersonSeat):
            if question.kind != "turn":
                self._audience.show_table(only=seat)
            elif seat.is_away:
                self._audience.show_room()

    def _hidden_hands(self, question: Question) -> list[Move]:
        """Noten is declared with the last discard, so that the toggle can be changed until then."""
        if question.kind != "turn" or self.public.tiles_left or not self.rules.may_declare_noten:
            return []
        return [(person.number, NOTEN) for person in self.people if person.toggles.declare_noten]

    def _paused_or_resumed(self) -> None:
        self._restart_clocks()
        self._audience.show_room()
        for person in self.people:
            if not self.journal.is_paused and person.prompt():
                self._audience.show_table(only=person)

    def _restart_clocks(self) -> None:
        """After the game stood still, which costs nobody any time."""
        for seat in self.seats:
            if (question := seat.question) and question.answer is None:
                question.asked = now()
                question.priority_ends = question.priority_ends and now() + self._settings.claim_seconds
            if isinstance(seat, PersonSeat) and not seat.is_online:
                seat.offline_since = now()

    def _has_result(self) -> bool:
        return isinstance(self.public.events[-1], DealEnded)

    def _has_company(self) -> bool:
        """A table that everyone has left waits for them."""
        return any(person.is_online for person in self.people)

    async def _sleep_until(self, at: float) -> None:
        alarm = None if at == math.inf else asyncio.get_running_loop().call_at(at, self.wake)
        await self._changed.wait()
        if alarm:
            alarm.cancel()

    def _open_deal(self) -> None:
        deals = self.saved.record.deals
        self.deal = len(deals) - 1
        self.commitment = fairness.commitment(self.saved.secret, self.deal, deals[-1])
        for person in self.people:
            person.begin_deal()

    def _see_standings(self) -> None:
        """They lie over the last deal that was finished."""
        for seat in self.seats:
            seat.question = None
        self._open_deal()
        self._events = [*self.saved.record.deals[-1].events, self.saved.ending()]
        self._see(self._events)

    def _unshown(self) -> list[Event]:
        return pacing.up_to_next_stop(self._events[self._shown :], self.rules)

    def _see(self, events: list[Event]) -> None:
        self._shown += len(events)
        for view in [self.public, *(seat.view for seat in self.seats)]:
            for event in events:
                view.see(seen_by(event, view.seat))
