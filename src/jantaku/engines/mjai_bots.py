"""An MJAI program as a player."""

from jantaku.engines.child import Fault
from jantaku.engines.drivers import Driver
from jantaku.engines.mjai_process import MjaiProcess, Program, action_of
from jantaku.game import Action, View
from jantaku.game.actions import PASS
from jantaku.game.events import DealEnded, Event, is_move
from jantaku.records.mjai import event_messages
from jantaku.records.mjai.message import Json
from jantaku.rules import Rules


class MjaiBot(Driver):
    """The program is started for each game, since its seat may be in its command, and again after a foul."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._process: MjaiProcess | None = None

    def code_hash(self) -> str:
        return self._program.code_hash()

    def sit(self, rules: Rules, seat: int, seed: int) -> None:
        self.close()
        self._view = View(rules, seat)
        self._has_declared = False
        self._answer = PASS
        self._process = MjaiProcess(self._program, rules, seat)
        self._process.send(is_question=False)
        self.is_seated = True

    def ask(self, news: list[Event], legal: list[Action]) -> Action:
        if not (process := self._process):
            raise Fault("was stopped")
        moves = [at for at, event in enumerate(news) if is_move(event)]
        if moves:
            self._take(process, news[: moves[-1] + 1], is_last_open=True)
            self._answer = self._decide(process, legal)
        # An indicator may have been turned since the move, but a line must end on its question.
        self._take(process, news[moves[-1] + 1 :] if moves else news, is_last_open=False)
        return self._answer

    def leave(self, news: list[Event]) -> None:
        if process := self._process:
            for event in news:
                process.unsent += self._messages(event)
                if isinstance(event, DealEnded) or event is news[-1]:
                    process.tell()
        self.close()

    def after_foul(self) -> None:
        self.close()

    def close(self) -> None:
        super().close()
        process, self._process = self._process, None
        if process:
            process.close()

    def _take(self, process: MjaiProcess, events: list[Event], is_last_open: bool) -> None:
        """Questions before the last are history, as after a restart: their answers are read and dropped."""
        for at, event in enumerate(events, 1):
            self._view.see(event)
            for message in self._messages(event):
                process.unsent.append(message)
                if message["type"] == "reach" and message["actor"] == self._view.seat:
                    process.send(is_question=True)
            if isinstance(event, DealEnded):
                process.send(is_question=False)
            elif is_move(event) and not (is_last_open and at == len(events)) and self._view.legal_actions():
                process.send(is_question=True)

    def _messages(self, event: Event) -> list[Json]:
        messages = event_messages(event, kita=self._program.style.kita)
        if self._has_declared and messages[0]["type"] == "reach":
            self._has_declared = False
            return messages[1:]
        return messages

    def _decide(self, process: MjaiProcess, legal: list[Action]) -> Action:
        process.add_hints(self._view, legal)
        reply = process.send(is_question=True)
        if reply.get("type") == "reach":
            reply = process.ask_riichi_discard(self._view, legal)
            self._has_declared = True
        return action_of(reply, self._view, riichi=self._has_declared)
