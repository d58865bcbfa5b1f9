"""Paired playouts, made cheap: a deal is played once, and a branch tries another action at one of its decisions.

In a branch each seat draws the tiles that it drew in the main line, so nearly all the luck cancels. An opponent whose
hand and threats are as they were repeats its move, with no call to a network. After a few turns the critic takes over.
"""

from typing import NamedTuple

from jantaku.bots.master.tracker import DealTracker
from jantaku.game.actions import Action
from jantaku.game.deal import Deal as Referee
from jantaku.game.events import Drew, RiichiAccepted
from jantaku.game.ledger import Ledger
from jantaku.game.seat_draws import SeatDraws, coming_draws
from jantaku.game.table import DRAW
from jantaku.training.deal import Deal, forced_action

_TURNS = 4  # the most that a branch lasts
_DIFFERENCE = 0.16  # of the decision's noise: a change of the gap that ends a branch
_HEDGE = 0.8  # of a discard's luck, how much is replaced by what the reading network expected


class Verdict(NamedTuple):
    """What the networks make of one choice, in the stakes' unit."""

    slot: int  # the action's place in the legal ones
    value: float
    best: float  # the value of the policy's best action
    risk: float  # the chance that it deals in
    cost: float  # that chance times the loss


class Step(NamedTuple):
    verdict: Verdict
    is_draw: bool  # it follows a draw from the live wall
    is_riichi: bool
    hand: bytes  # that it leaves
    discards: int  # the seat's, with this one


class Point(NamedTuple):
    """A seat's value at a fork, at one of its later draws, or at the deal's end."""

    value: float
    is_last: bool = False
    hand: bytes | None = None


class Line(Deal):
    """A deal that keeps each seat's steps. `replies` has the moves of the main line and its branches."""

    replies: dict[tuple[int | bytes, ...], Action]
    steps: list[list[Step]]

    def take(self, verdict: Verdict) -> None:
        _, seat, legal = self.decision
        table, action = self.referee.table, legal[verdict.slot]
        player, is_draw = table.players[seat], table.phase == DRAW
        self.replies.setdefault(self._situation(seat), action)
        self.referee.act(seat, action)
        self.steps[seat].append(Step(verdict, is_draw, player.riichi, bytes(player.hand.counts), len(player.discards)))
        self._play_on()

    def _situation(self, seat: int) -> tuple[int | bytes, ...]:
        table = self.referee.table
        player, offer = table.players[seat], table.tile if table.has_offer else -1
        threats = [-each.discarded if each.riichi else len(each.melds) or 1 for each in table.players]
        return seat, bytes(player.hand.counts), len(player.discards), offer, *threats

    def draws_from(self, first: int) -> list[bytes]:
        """By seat: what it drew from this event on, and then what it would have drawn."""
        drawn = [bytearray() for _ in self.steps]
        for event in self.referee.log[first:]:
            if type(event) is Drew and not event.replacement:
                drawn[event.seat].append(event.tile)
        return [bytes(own) + rest for own, rest in zip(drawn, coming_draws(self.referee), strict=True)]

    def reward(self, seat: int) -> float:
        stakes = self.tracker.stakes[seat]
        return (self.results()[seat] - stakes.passive) / stakes.scale

    def luck(self, seat: int, step: Step) -> float:
        """What a discard gained, or lost, by doing better or worse than its risk. On average it is nothing."""
        _, value, _, risk, cost = step.verdict
        if not risk:
            return 0.0
        referee = self.referee
        is_last = referee.is_over and step is self.steps[seat][-1]
        is_last = is_last and step.discards == len(referee.table.players[seat].discards)
        has_dealt_in = is_last and any(win.source == seat != win.seat for win in self.ending().wins)
        return _HEDGE * (self.reward(seat) - value if has_dealt_in else (cost + risk * value) / (1 - min(risk, 0.9)))

    def course(self, seat: int, first: int) -> list[Point]:
        """From this step of the seat's, as far as the deal has gone.

        It stops at a riichi, whose luck is great and which the critic values well, and at a step that explored.
        """
        steps = self.steps[seat]
        course, luck = [Point(steps[first].verdict.value)], 0.0
        if steps[first].is_riichi:
            return course * _TURNS + [course[0]._replace(is_last=True)]
        for at in range(first + 1, len(steps)):
            luck, step = luck + self.luck(seat, steps[at - 1]), steps[at]
            is_last = step.is_riichi or step.verdict.value != step.verdict.best
            if step.is_draw or is_last:
                course.append(Point(step.verdict.best - luck, is_last or len(course) == _TURNS, step.hand))
                if course[-1].is_last:
                    return course
        if self.referee.is_over:
            course.append(Point(self.reward(seat) - luck - self.luck(seat, steps[-1]), True))
        return course


class Fork(NamedTuple):
    seat: int
    step: int  # its place in the seat's steps
    events: int  # how many the deal had then
    other: Verdict  # the action that the main line did not take
    noise: float


class Branch(Line):
    """It ends once the two actions have made their difference. To play on from there would only add noise."""

    gap: float  # once it is over: the main line's value less its own

    def __init__(self, main: Line, fork: Fork) -> None:
        self._fork, self.replies, self.steps = fork, main.replies, [[] for _ in main.steps]
        self._main_course, self._compared = main.course(fork.seat, fork.step), 0
        self._has_parted = False  # an opponent's turn has gone otherwise
        events, ledger = main.referee.log[: fork.events], Ledger(*main.start)
        for event in events:
            if type(event) is RiichiAccepted:
                ledger.riichi(event.seat)
        self.start, self.referee = main.start, Referee(main.wall, ledger, events, 0)
        self.tracker = DealTracker(self.referee.table, events, 0, main.tracker.stakes)
        self.tracker.book = main.tracker.book
        self.decision = self.tracker, fork.seat, self.referee.choices[fork.seat]
        self._draws = SeatDraws(self.referee, main.draws_from(fork.events))
        self._draws.stack()
        self.take(fork.other)

    def _play_on(self) -> None:
        referee, table, own_seat = self.referee, self.referee.table, self._fork.seat
        if self.decision[1] == own_seat:
            self._compare()
        while not self.is_over and not referee.is_over:
            seat, is_turn = referee.waiting[0], not table.has_offer
            if is_turn:
                self._draws.stack()
            legal = referee.choices[seat]
            action = forced_action(legal) or (None if seat == own_seat else self.replies.get(self._situation(seat)))
            if not (action and referee.act(seat, action)):
                self.decision = self.tracker, seat, legal
                self._has_parted |= is_turn and seat != own_seat
                return
        if not self.is_over:
            self._compare()

    def _compare(self) -> None:
        course = self.course(self._fork.seat, 0)
        first = self._main_course[0].value - course[0].value
        while not self.is_over and self._compared + 1 < len(course):
            self._compared += 1
            main, own = self._main_course[self._compared], course[self._compared]
            self.gap = main.value - own.value
            has_met = own.hand is not None and own.hand == main.hand
            has_shown = abs(self.gap - first) > _DIFFERENCE * self._fork.noise
            self.is_over = main.is_last or own.is_last or has_met or has_shown or self._has_parted
