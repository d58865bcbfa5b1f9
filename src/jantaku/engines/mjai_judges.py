"""What MJAI programs have in common as evaluators: each seat's process is led to the position that is asked about."""

import threading
from abc import ABC, abstractmethod

from jantaku.bots.protocol import Positions
from jantaku.engines.child import Fault
from jantaku.engines.failures import EngineError
from jantaku.engines.mjai_process import MjaiProcess, Program
from jantaku.engines.playable import why_unplayable
from jantaku.game import Action, View
from jantaku.game.events import is_move
from jantaku.records.mjai import event_messages
from jantaku.records.mjai.message import Json
from jantaku.rules import Rules


class Session(MjaiProcess):
    """A process, and the deal that it has been told so far."""

    def __init__(self, program: Program, rules: Rules, seat: int) -> None:
        super().__init__(program, rules, seat)
        self.rules = rules
        self.told: list[Json] = []
        self.last_answer: object = None

    def news(self, deal: list[Json]) -> list[Json]:
        """The messages that bring it to the end of `deal`. Unless that goes on from here, they begin the deal again."""
        told, self.told = self.told, deal
        if len(told) < len(deal) and deal[: len(told)] == told:
            return deal[len(told) :]
        return [{"type": "end_kyoku"}, *deal]


class MjaiJudge(ABC):
    """It is fastest when a deal's positions come in order. After a fault, the next question starts it again."""

    batch_size = 1

    def __init__(self, program: Program) -> None:
        self.program = program
        self._sessions: dict[int, Session] = {}  # by seat, since that may be in the command
        self._lock = threading.Lock()

    @abstractmethod
    def values(self, session: Session, news: list[Json], view: View, legal: list[Action]) -> list[float]:
        """Sends the news, which end on the question."""

    def evaluate(self, positions: Positions) -> list[list[float]]:
        with self._lock:
            return [self._evaluate(view, legal) if len(legal) > 1 else [0.0] for view, legal in positions]

    def close(self) -> None:
        while self._sessions:
            self._sessions.popitem()[1].close()

    def _evaluate(self, view: View, legal: list[Action]) -> list[float]:
        seat, program = view.seat, self.program
        assert seat is not None
        if reason := why_unplayable(program.name, view.rules):
            raise EngineError(program.name, f"cannot judge this game: {reason}")
        if view.phase == "ankan":
            return [float(action.type == "ron") for action in legal]  # few programs know that a kan can be robbed so
        # An indicator may have been turned since the last move, but a program answers the move.
        end = max(at for at, event in enumerate(view.events, 1) if is_move(event))
        deal = [message for event in view.events[:end] for message in event_messages(event, kita=program.style.kita)]
        try:
            if seat in self._sessions and self._sessions[seat].rules != view.rules:
                self._end(seat)
            if not (session := self._sessions.get(seat)):
                session = self._sessions[seat] = Session(program, view.rules, seat)
                session.send(is_question=False)
            return self.values(session, session.news(deal), view, legal)
        except Fault as fault:
            self._end(seat)
            raise EngineError(program.name, str(fault)) from None

    def _end(self, seat: int) -> None:
        if session := self._sessions.pop(seat, None):
            session.close()
