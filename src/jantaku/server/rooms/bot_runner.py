"""Runs bots off the event loop, so that their thinking stalls no table."""

import asyncio
import logging
import secrets
import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TYPE_CHECKING

from jantaku.bots import BOT_NAMES
from jantaku.engines.playable import why_unplayable
from jantaku.game import Action
from jantaku.game.events import Event
from jantaku.rules import Rules
from jantaku.server import limits
from jantaku.server.refusal import Refused
from jantaku.server.site import Site

if TYPE_CHECKING:
    from jantaku.engines.entrant import Entrant

STAND_IN = "steady"  # for an outside bot that the server was restarted without

_log = logging.getLogger(__name__)
# Under the GIL more threads would think no faster, and would crowd out the event loop.
_BUILT_IN = ThreadPoolExecutor(2, "bots")
_outside: set["BotRunner"] = set()


def check_room_for(names: Iterable[str], site: Site) -> None:
    """Each outside bot is a process, so only so many may sit at once."""
    if len(_outside) + sum(name in site.outside_bots for name in names) > limits.MAX_OUTSIDE_BOTS:
        raise Refused("too-many-rooms", f"at most {limits.MAX_OUTSIDE_BOTS} outside bots play at once")


def check_playable(names: Iterable[str], site: Site, rules: Rules) -> None:
    for name in names:
        if reason := why_unplayable(site.outside_bots.get(name, ""), rules):
            raise Refused("bot-rules", reason)


class BotRunner:
    """A name only ever chooses among the built-in bots and those of the command line."""

    def __init__(self, name: str, site: Site, rules: Rules, seat: int) -> None:
        self._typed = site.outside_bots.get(name, name if name in BOT_NAMES else STAND_IN)
        self._load_time = site.load_time
        self._rules = rules
        self._seat = seat
        self._entrant: Entrant | None = None
        self._lock = threading.Lock()  # it may still be thinking about a claim that no longer matters
        self._threads = _BUILT_IN
        if name in site.outside_bots:
            self._threads = ThreadPoolExecutor(1, name)
            _outside.add(self)

    def choose(self, events: list[Event], legal: list[Action]) -> asyncio.Future[Action | None]:
        """`events` are the game's so far, which `Entrant` censors. A foul or a failure gives None."""
        return asyncio.get_running_loop().run_in_executor(self._threads, self._choose, events, legal)

    def close(self, events: list[Event] | None) -> None:
        """`events` are those of a game that was played to its end."""
        if self in _outside:
            _outside.remove(self)
            self._threads.submit(self._leave, events)
            self._threads.shutdown(wait=False)

    def _choose(self, events: list[Event], legal: list[Action]) -> Action | None:
        from jantaku.engines.entrant import Entrant  # here, to keep it out of the server's start

        try:
            with self._lock:
                if self._entrant is None:
                    self._entrant = Entrant(self._typed, load_time=self._load_time)
                    self._entrant.sit(self._rules, self._seat, secrets.randbits(32))
                answer = self._entrant.choose(events, legal)
        except Exception:
            _log.exception("the bot %s failed", self._typed)
            return None
        if isinstance(answer, Action):
            return replace(answer, held=False)
        # Its position would show the bot's hand to whoever runs the server, who may be at the table.
        _log.warning("%s in seat %d %s; it makes the default move", self._typed, self._seat, answer.reason)
        return None

    def _leave(self, events: list[Event] | None) -> None:
        if self._entrant:
            try:
                if events:
                    self._entrant.leave(events)
            finally:
                self._entrant.close()
