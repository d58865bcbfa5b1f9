"""An outside program that speaks MJAI on its standard input and output."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import Any

from jantaku.engines.child import Child, Fault
from jantaku.engines.drivers import TimeLimits, hash_files
from jantaku.engines.names import STYLES, Command, Style, read_command
from jantaku.game import Action, View
from jantaku.game.actions import PASS
from jantaku.records import RecordError
from jantaku.records.mjai import action_messages, read_action, start_message
from jantaku.records.mjai.message import Json, names_of
from jantaku.rules import Rules

_SCRIPTS = (".py", ".js", ".mjs", ".rb", ".sh", ".jar")  # any other file in a command may be one that the bot writes


@dataclass(frozen=True, slots=True)
class Program:
    name: str
    kind: str  # the name's prefix
    command: Command
    limits: TimeLimits
    folder: str | None

    @classmethod
    def named(cls, name: str, limits: TimeLimits, folder: str | None) -> "Program | None":
        """None if the name is not a program's. Raises ValueError if the program cannot be run."""
        prefix, _, command = name.partition(":")
        kind = prefix.strip().lower()
        return cls(name, kind, read_command(command, folder), limits, folder) if kind in STYLES else None

    @property
    def style(self) -> Style:
        return STYLES[self.kind]

    def code_hash(self) -> str:
        program, *arguments = (Path(self.folder or "", word.replace("{seat}", "0")) for word in self.command.words)
        scripts = [path for path in arguments if path.suffix in _SCRIPTS and os.access(path, os.R_OK)]
        return hash_files(path for path in scripts or [program] if path.is_file() and os.access(path, os.R_OK))


class MjaiProcess:
    """One run of a program, in one seat. After a `Fault` it can only be closed."""

    def __init__(self, program: Program, rules: Rules, seat: int) -> None:
        self._style, self._limits, self._seat = program.style, program.limits, seat
        words = [word.replace("{seat}", str(seat)) for word in program.command.words]
        self._child = Child(words, program.folder, os.environ | program.command.variables)
        self._has_spoken = False
        self.unsent = [start_message(rules, [f"seat {each}" for each in range(rules.players)]) | {"id": seat}]

    def tell(self) -> None:
        """Sends what is unsent, and waits for nothing."""
        self._child.tell(b"".join(self._lines()))

    def send(self, *, is_question: bool) -> Json:
        """Sends what is unsent, and returns the answer to the last of it."""
        if self._style.always_answers:
            return [_object(self.exchange(line)) for line in self._lines()][-1]
        last = self.unsent[-1]
        self.tell()
        seconds, began = self._time_limit(), monotonic()
        while is_question:
            reply = _object(self.exchange(b"", seconds, monotonic() - began))
            if not self._is_stray(reply, last):
                return reply
            if monotonic() > began + seconds:
                raise Fault(f"gave no answer in {seconds:.3g} s")
        return {}

    def exchange(self, data: bytes = b"", seconds: float | None = None, spent: float = 0) -> bytes:
        """The next line that it writes."""
        line = self._child.ask(data, seconds or self._time_limit(), spent=spent)
        self._has_spoken = True
        return line

    def add_hints(self, view: View, legal: list[Action], *, riichi: bool = False) -> None:
        """Puts the choices on the last message, as gimite's server does. `riichi` is for the discard that declares."""
        others = [] if riichi else [action for action in legal if action.type not in ("discard", "pass")]
        replies = [action_messages(action, view, kita=self._style.kita)[0] for action in others]
        hints: Json = {"possible_actions": [reply for at, reply in enumerate(replies) if reply not in replies[:at]]}
        if PASS not in legal:
            allowed = {action.tile for action in legal if action.type == ("riichi" if riichi else "discard")}
            hints["cannot_dahai"] = names_of(tile for tile in dict.fromkeys(view.hand()) if tile not in allowed)
        self.unsent[-1] = self.unsent[-1] | hints

    def ask_riichi_discard(self, view: View, legal: list[Action]) -> Json:
        """Echoes its ``reach``, and returns the discard."""
        if not any(action.type == "riichi" for action in legal):
            raise Fault("declared riichi, which the rules do not allow here")
        self.unsent.append({"type": "reach", "actor": self._seat})
        self.add_hints(view, legal, riichi=True)
        return self.send(is_question=True)

    def close(self) -> None:
        self._child.close()

    def _lines(self) -> list[bytes]:
        unsent, self.unsent = self.unsent, []
        lines: list[Any] = [unsent] if self._style.arrays else unsent
        return [json.dumps(line, separators=(",", ":")).encode() + b"\n" for line in lines]

    def _time_limit(self) -> float:
        return self._limits.move if self._has_spoken else self._limits.load

    def _is_stray(self, reply: Json, question: Json) -> bool:
        """Whether it answers an earlier tile, which the bot's own rules let it claim and ours did not."""
        if reply.get("meta") == {"mask_bits": 0}:  # in review mode, Mortal says this where it would be silent
            return True
        is_claim = reply.get("target", self._seat) != self._seat
        if question["actor"] == self._seat:
            return is_claim or reply.get("type") == "none"
        tile = question.get("pai")
        return is_claim and (reply["target"] != question["actor"] or (bool(tile) and reply.get("pai", tile) != tile))


def action_of(reply: Json, view: View, *, riichi: bool = False) -> Action:
    try:
        return read_action(reply, view, riichi=riichi)
    except RecordError as error:
        raise Fault(f"answered {json.dumps(reply):.120}: {error}") from None


def parsed(line: bytes, kind: type, name: str) -> Any:
    try:
        reply = json.loads(line)
    except (ValueError, RecursionError):
        reply = None
    if not isinstance(reply, kind):
        raise Fault(f"wrote {line.decode(errors='replace').strip()!r:.80}, which is not a JSON {name}")
    return reply


def _object(line: bytes) -> Json:
    reply: Json = parsed(line, dict, "object")
    return reply
