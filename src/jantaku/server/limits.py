"""The limits of size and rate on requests, sockets and rooms, each set well above real use."""

import threading
import time
from collections import OrderedDict

from jantaku.server.refusal import Refused

MAX_NAME = 20  # characters
MAX_MESSAGE = 16_384  # bytes from a socket; settings that change every option take 2,000
MAX_BODY = 65_536  # bytes of a request
MAX_UPLOAD = 16_777_216  # bytes of a request whose path has an "upload" segment
MAX_UPLOADS = 4  # at once, since each is held in memory
BODY_SILENCE = 20.0  # seconds for which a request's body may pause
BODY_SECONDS = 300.0  # and that it may take in all

MAX_ROOMS = 1000  # in memory
MAX_CONNECTIONS = 4000
MAX_SPECTATORS = 50  # in a room
MAX_TABS = 5  # of one player in a room; a further one closes the oldest
MAX_UNSENT = 500  # messages waiting for a slow reader, who is then disconnected
MAX_OUTSIDE_BOTS = 12  # seated at once

IDLE_SECONDS = 60.0  # after which a room with nobody in it leaves memory
LOBBY_SECONDS = 30 * 86_400  # after which a room that never began a game is forgotten
EVENING = 86_400  # seconds after its last game for which a room stays on its players' home pages

# Each is a burst, and then so many a second.
MESSAGE_RATE = (200, 20.0)  # on one socket
RATES = {  # from one address
    "requests": (1000, 20.0),  # that change something, and new sockets
    "new rooms": (300, 0.1),
    "new sheets and clubs": (300, 0.1),  # and events
    "uploads": (600, 0.2),  # records opened in the viewer, and a club's imports
    "replays": (300, 5.0),  # deals, reviews of a deal, batches of playouts, and exports of past games
    "hints": (300, 5.0),  # and positions, drills and cards
    "seatings": (60, 0.2),  # of an event's rounds
    "standings": (300, 5.0),  # a club's pages, a club's or an event's spreadsheets, and the report of leaks
}

_MAX_ALLOWANCES = 20_000


class TokenBucket:
    def __init__(self, burst: int, per_second: float) -> None:
        self._burst = burst
        self._per_second = per_second
        self._left = float(burst)
        self._at = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._per_second), now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def give_back(self) -> None:
        self._left += 1


class Allowances:
    """The `RATES` of the addresses heard from most recently."""

    def __init__(self) -> None:
        self._latest: OrderedDict[tuple[str, str], TokenBucket] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, kind: str, address: str) -> None:
        with self._lock:
            allowance = self._latest.pop((kind, address), None) or TokenBucket(*RATES[kind])
            self._latest[kind, address] = allowance
            if len(self._latest) > _MAX_ALLOWANCES:
                self._latest.popitem(last=False)
            if not allowance.take():
                raise Refused("too-fast", f"too many {kind} from this address: wait a moment")
