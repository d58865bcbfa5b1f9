"""One of our bots at another host's table, following the game through its MJAI messages."""

import json
import socket
from collections.abc import Callable
from typing import IO, Any
from urllib.parse import unquote, urlsplit

from jantaku.engines.child import MAX_REPLY
from jantaku.engines.entrant import Entrant
from jantaku.engines.fouls import Foul
from jantaku.game import Action, View
from jantaku.game.actions import PASS, RON, TSUMO
from jantaku.game.events import Called, DealStarted, Discarded, Drew, Event, is_move, seen_by
from jantaku.records import RecordError
from jantaku.records.mjai import Decoder, action_messages
from jantaku.records.mjai.message import TILE_NAMES, Json
from jantaku.rules import Rules
from jantaku.tiles import HIDDEN

PORT = 11600
_CONNECT_SECONDS = 10
_RESULTS = ("hora", "ryukyoku", "end_kyoku", "end_game")


class HostError(Exception):
    """The host ended the game with an error, or hung up."""


class MjaiClient:
    """Without `rules`, it takes those that the host states, or else Tenhou's."""

    def __init__(
        self, entrant: Entrant, seat: int | None, rules: Rules | None, seed: int, warn: Callable[[str], None]
    ) -> None:
        self.room = "default"
        self.says_kita = False  # hosts have two words for setting a north aside
        self._entrant, self._given_seat, self._seed, self._warn = entrant, seat, seed, warn
        self._decoder = Decoder(rules)
        self._new_game(None)

    def listen(self, source: IO[bytes], sink: IO[bytes], *, only_decisions: bool = False, once: bool = False) -> None:
        """Answers until the input ends or, if `once`, a game does. Raises ValueError for a line it cannot follow."""
        for number, line in enumerate(iter(lambda: source.readline(MAX_REPLY), b""), 1):
            if not line.strip():
                continue
            try:
                messages = _messages(line)
                reply = self.answer(messages)
            except ValueError as error:
                raise ValueError(f"line {number}: {error}") from None
            if once and any(message.get("type") == "end_game" for message in messages):
                return
            if reply or not only_decisions:
                sink.write(json.dumps(reply or {"type": "none"}, separators=(",", ":")).encode() + b"\n")
                sink.flush()
        if once:
            raise HostError("the host hung up before the game ended")

    def visit(self, address: str) -> None:
        """Plays one game at ``mjsonp://host:port/room``."""
        parts = urlsplit(address)
        if parts.scheme != "mjsonp" or not parts.hostname:
            raise ValueError("an address is written mjsonp://HOST:PORT/ROOM")
        self.room = unquote(parts.path.strip("/")) or self.room
        with socket.create_connection((parts.hostname, parts.port or PORT), _CONNECT_SECONDS) as connection:
            connection.settimeout(None)  # a room may take long to fill
            with connection.makefile("rb") as source, connection.makefile("wb") as sink:
                self.listen(source, sink, once=True)

    def answer(self, messages: list[Json]) -> Json | None:
        """None where the messages leave nothing to decide. Indicators and sticks may come before or after."""
        question = None
        for message in messages:
            kind = message.get("type")
            if kind == "hello":
                return {"type": "join", "name": self._entrant.name, "room": self.room}
            if kind == "error":
                raise HostError(f"the host says: {message.get('message')!s:.300}")
            has_moved = any(map(is_move, self._follow(message)))
            if has_moved or kind in ("reach", "start_game", "start_kyoku", *_RESULTS):
                is_own_reach = kind == "reach" and message.get("actor") == self._seat
                question = message if has_moved or is_own_reach else None
        if question is None or self._view is None or question.get("can_act") is False:
            return None
        return (self._riichi_discard if question["type"] == "reach" else self._decide)(self._view, question)

    def _new_game(self, seat: object) -> None:
        self._seat = seat if type(seat) is int else self._given_seat
        self._view: View | None = None
        self._events: list[Event] = []
        self._planned: Action | None = None  # the riichi whose discard waits for the host's echo

    def _follow(self, message: Json) -> list[Event]:
        kind = message.get("type")
        try:
            events = self._decoder.feed(message)
            for event in events:
                self._see(event)
        except (ValueError, LookupError, OverflowError) as error:
            reason = str(error) if isinstance(error, RecordError) else f"{kind} does not fit the game so far"
            if kind not in _RESULTS:
                raise ValueError(reason) from None
            # Hosts state results in many ways, and the next deal does not depend on them.
            self._warn(f"Skipped a result: {reason}")
            events = []
        if kind in ("start_game", "end_game"):
            self._entrant.leave(self._events)
            self._new_game(message.get("id"))
        return events

    def _see(self, event: Event) -> None:
        if self._view is None:
            if not isinstance(event, DealStarted):
                return
            self._view = self._sit(event)
        if not self._fits(self._view, event):
            raise RecordError(f"the host's tiles for seat {self._seat} are hidden, or are not those that it was dealt")
        self._events.append(seen_by(event, self._seat))
        self._view.see(self._events[-1])

    def _sit(self, start: DealStarted) -> View:
        rules = self._decoder.rules
        shown = [seat for seat, hand in enumerate(start.hands) if HIDDEN not in hand]
        if self._seat is None and len(shown) == 1:
            self._seat = shown[0]
        if len(start.hands) != rules.players:
            raise RecordError(f"the host deals to {len(start.hands)} players, and the rules are for {rules.players}")
        if self._seat is None or not 0 <= self._seat < rules.players:
            raise RecordError(f"the bot needs a seat from 0 to {rules.players - 1}: give SEAT, or an id in start_game")
        self._seed += 1
        self._entrant.sit(rules, self._seat, self._seed)
        return View(rules, self._seat)

    def _fits(self, view: View, event: Event) -> bool:
        """A view trusts its events, and would go quietly wrong on these."""
        if isinstance(event, DealStarted):
            return HIDDEN not in event.hands[self._seat or 0]
        if isinstance(event, Drew) and event.seat == view.seat:
            return event.tile != HIDDEN and len(view.hand()) % 3 == 1
        if isinstance(event, Discarded) and event.seat == view.seat:
            return event.tile in view.hand() and len(view.hand()) % 3 == 2
        if isinstance(event, Called) and event.seat == view.seat:
            own = [event.meld.added] if event.meld.type == "kakan" else event.meld.from_hand
            return all(view.hand().count(tile) >= own.count(tile) for tile in own)
        return True

    def _decide(self, view: View, question: Json) -> Json | None:
        ours = view.legal_actions()
        legal = _hinted(ours, view, question)
        if legal in ([], [PASS]):
            return {"type": "none"} if ours else None
        answer = self._entrant.choose(self._events, legal)
        if isinstance(answer, Foul):
            self._warn(f"Foul: {answer}")
            answer = answer.default
        self._planned = answer if answer.type == "riichi" else None
        return action_messages(answer, view, kita=self.says_kita)[0]

    def _riichi_discard(self, view: View, question: Json) -> Json | None:
        planned, self._planned = self._planned, None
        riichis = [action for action in view.legal_actions() if action.type == "riichi"]
        allowed = _not_barred([planned, *riichis] if planned else riichis, question)
        return action_messages(allowed[0], view)[1] if allowed else None


def _messages(line: bytes) -> list[Json]:
    if len(line) >= MAX_REPLY:
        raise ValueError(f"a line takes at most {MAX_REPLY:,} bytes")
    try:
        read: Any = json.loads(line)
    except (ValueError, RecursionError):
        read = None
    messages = read if isinstance(read, list) else [read]
    if not all(isinstance(message, dict) for message in messages):
        raise ValueError("it is not a JSON object, or an array of them")
    return messages


def _hinted(legal: list[Action], view: View, question: Json) -> list[Action]:
    """The host's own list of choices, where it sends one, outranks our reading of its rules."""
    discards = _not_barred([action for action in legal if action.type == "discard"], question)
    others = [action for action in legal if action.type not in ("discard", "pass")]
    hints = question.get("possible_actions")
    if isinstance(hints, list):
        offered = [_gist(hint) for hint in hints if isinstance(hint, dict)]
        others = [action for action in others if _gist(action_messages(action, view)[0]) in offered]
        win = TSUMO if view.turn == view.seat else RON
        others += [win] * (_gist({"type": "hora"}) in offered and win not in others)
    return discards + others + [PASS] * (view.turn != view.seat)


def _not_barred(discards: list[Action], question: Json) -> list[Action]:
    barred = question.get("cannot_dahai")
    allowed = [action for action in discards if not isinstance(barred, list) or TILE_NAMES[action.tile] not in barred]
    return allowed or discards


def _gist(reply: Json) -> tuple[object, list[str]]:
    consumed = reply.get("consumed")
    kind = "nukidora" if reply.get("type") == "kita" else reply.get("type")
    return kind, sorted(map(str, consumed)) if isinstance(consumed, list) else []
