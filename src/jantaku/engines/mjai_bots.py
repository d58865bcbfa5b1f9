"""An outside program that speaks MJAI on its standard input and output."""

import json
import os
import shlex
import shutil
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from jantaku.engines.child import Child, Fault
from jantaku.engines.drivers import START_MOVES, Driver, hash_files, is_move
from jantaku.game import Action, View
from jantaku.game.actions import PASS
from jantaku.game.events import DealEnded, Event
from jantaku.records import RecordError
from jantaku.records.mjai import action_messages, event_messages, read_action, start_message
from jantaku.records.mjai.message import Json, names_of
from jantaku.rules import Rules


class Style(NamedTuple):
    arrays: bool  # a line holds all the events since the last one
    always_answers: bool


STYLES = {"mjai": Style(True, True), "mjai-events": Style(False, True), "mjai-mortal": Style(False, False)}
_SCRIPTS = (".py", ".js", ".mjs", ".rb", ".sh", ".jar")  # any other file in a command may be one that the bot writes


class MjaiBot(Driver):
    """The program is started for each game, since its seat may be in its command, and again after a foul."""

    def __init__(self, command: str, style: Style, move_time: float, folder: str | None) -> None:
        self._words = _words(command, Path(folder or ""))
        self._style, self._move_time, self._folder = style, move_time, folder

    def code_hash(self) -> str:
        program, *arguments = (Path(self._folder or "", word.replace("{seat}", "0")) for word in self._words)
        scripts = [path for path in arguments if path.suffix in _SCRIPTS and os.access(path, os.R_OK)]
        return hash_files(path for path in scripts or [program] if path.is_file() and os.access(path, os.R_OK))

    def sit(self, rules: Rules, seat: int, seed: int) -> None:
        self.close()
        self.child = Child([word.replace("{seat}", str(seat)) for word in self._words], self._folder)
        self._view = View(rules, seat)
        self._unsent = [start_message(rules, [f"seat {each}" for each in range(rules.players)]) | {"id": seat}]
        self._has_spoken = self._has_declared = False
        self._answer = PASS
        self._send(is_question=False)
        self.is_seated = True

    def ask(self, news: list[Event], legal: list[Action]) -> Action:
        moves = [at for at, event in enumerate(news) if is_move(event)]
        if moves:
            self._take(news[: moves[-1] + 1], is_last_open=True)
            self._answer = self._decide(legal)
        # An indicator may have been turned since the move, but a line must end on its question.
        self._take(news[moves[-1] + 1 :] if moves else news, is_last_open=False)
        return self._answer

    def leave(self, news: list[Event]) -> None:
        for event in news:
            self._unsent += self._messages(event)
            if self.child and (isinstance(event, DealEnded) or event is news[-1]):
                self.child.tell(b"".join(self._lines()))
        self.close()

    def after_foul(self) -> None:
        self.close()

    def _take(self, events: list[Event], is_last_open: bool) -> None:
        """Questions before the last are history, as after a restart: their answers are read and dropped."""
        for at, event in enumerate(events, 1):
            self._view.see(event)
            for message in self._messages(event):
                self._unsent.append(message)
                if message["type"] == "reach" and message["actor"] == self._view.seat:
                    self._send(is_question=True)
            if isinstance(event, DealEnded):
                self._send(is_question=False)
            elif is_move(event) and not (is_last_open and at == len(events)) and self._view.legal_actions():
                self._send(is_question=True)

    def _messages(self, event: Event) -> list[Json]:
        messages = event_messages(event)
        if self._has_declared and messages[0]["type"] == "reach":
            self._has_declared = False
            return messages[1:]
        return messages

    def _decide(self, legal: list[Action]) -> Action:
        self._unsent[-1] = self._unsent[-1] | self._hints(legal, "discard")
        reply = self._send(is_question=True)
        if reply.get("type") == "reach":
            if not any(action.type == "riichi" for action in legal):
                raise Fault("declared riichi, which the rules do not allow here")
            self._has_declared = True
            self._unsent.append({"type": "reach", "actor": self._view.seat} | self._hints(legal, "riichi"))
            reply = self._send(is_question=True)
        try:
            return read_action(reply, self._view, riichi=self._has_declared)
        except RecordError as error:
            raise Fault(f"answered {json.dumps(reply):.120}: {error}") from None

    def _hints(self, legal: list[Action], way: str) -> Json:
        """As gimite's server gives them. `way` is how a tile would be discarded."""
        others = [action for action in legal if way == "discard" and action.type not in ("discard", "pass")]
        replies = [action_messages(action, self._view)[0] for action in others]
        hints: Json = {"possible_actions": [reply for at, reply in enumerate(replies) if reply not in replies[:at]]}
        if PASS not in legal:
            allowed = {action.tile for action in legal if action.type == way}
            hints["cannot_dahai"] = names_of(tile for tile in dict.fromkeys(self._view.hand()) if tile not in allowed)
        return hints

    def _lines(self) -> list[bytes]:
        unsent, self._unsent = self._unsent, []
        lines: list[Any] = [unsent] if self._style.arrays else unsent
        return [json.dumps(line, separators=(",", ":")).encode() + b"\n" for line in lines]

    def _send(self, is_question: bool) -> Json:
        """Sends what is unsent, and returns the answer to the last of it."""
        last, lines = self._unsent[-1], self._lines()
        if self._style.always_answers:
            return [self._reply(line, self._allowance()) for line in lines][-1]
        if self.child:
            self.child.tell(b"".join(lines))
        seconds, began = self._allowance(), monotonic()
        while is_question:
            reply = self._reply(b"", seconds, monotonic() - began)
            if not self._is_stray(reply, last):
                return reply
            if monotonic() > began + seconds:
                raise Fault(f"gave no answer in {seconds:.3g} s")
        return {}

    def _allowance(self) -> float:
        return self._move_time * (1 if self._has_spoken else START_MOVES)

    def _is_stray(self, reply: Json, question: Json) -> bool:
        """Whether it answers an earlier tile, which the bot's own rules let it claim and ours did not."""
        seat = self._view.seat
        is_claim = reply.get("target", seat) != seat
        if question["actor"] == seat:
            return is_claim or reply.get("type") == "none"
        tile = question.get("pai")
        return is_claim and (reply["target"] != question["actor"] or (bool(tile) and reply.get("pai", tile) != tile))

    def _reply(self, data: bytes, seconds: float, spent: float = 0) -> Json:
        line = self._exchange(data, seconds, spent)
        self._has_spoken = True
        try:
            reply = json.loads(line)
        except (ValueError, RecursionError):
            reply = None
        if not isinstance(reply, dict):
            raise Fault(f"wrote {line.decode(errors='replace').strip()!r:.80}, which is not a JSON object")
        return reply


def _words(command: str, folder: Path) -> list[str]:
    """Splits as a shell does, but no shell runs it."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise ValueError(f"cannot read the command {command!r}: {str(error).lower()}") from None
    if not words:
        raise ValueError("mjai: needs a command, as in 'mjai:python bot.py {seat}'")
    program = words[0] if Path(words[0]).name == words[0] else str(folder.resolve() / Path(words[0]).expanduser())
    if not (found := shutil.which(program.replace("{seat}", "0"))):
        raise ValueError(f"cannot run {words[0]!r}: there is no such program, or it is not executable")
    # Windows starts a .cmd file, such as npx, only by its whole name.
    return [program if "{seat}" in program else str(Path(found).absolute()), *words[1:]]
