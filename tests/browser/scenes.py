"""Staged moments of a game, and a stand-in for the room's socket that shows them to a page."""

from hashlib import sha256

from jantaku import Position
from jantaku.game import View
from jantaku.game.events import DealEnded, GameEnded, seen_by
from jantaku.server.messages import Clock, Member, Prompt, RoomMessage, RoomSettings, RulesChoice, TableMessage, Toggles
from jantaku.server.snapshot import choices, snapshot
from jantaku.tiles.kinds import SOUTH
from tests.support.tables import Stage

NAMES = ["Wilhelmina Wollstone", "東風谷早苗と愉快な仲間たち", "Bo", "Maximilian Musterman"]
LATE = Position(SOUTH, 2, counters=4, sticks=2, scores=(112_300, -14_800, 10_500, 10_000))


# It lives in the page, so a message is drawn by the time that it is sent, and no heartbeat waits on this process.
STAGED_SOCKET = """
    window.sent = [];
    if (location.pathname === "/room/staged") window.WebSocket = class {
      static OPEN = 1;
      readyState = 1;
      constructor() { window.socket = this; }
      send(text) {
        if (JSON.parse(text).type !== "ping") sent.push(JSON.parse(text));
        else queueMicrotask(() => this.onmessage({ data: '{"type": "pong"}' }));
      }
    };
"""


class StagedRoom:
    """The page is the real one. What it sends is kept in `sent`, and never answered."""

    def __init__(self, page, server):
        self.page, self._shown = page, 0
        page.goto(f"{server.url}/room/staged")
        page.wait_for_function("() => window.socket")

    @property
    def sent(self):
        return self.page.evaluate("sent")

    def message(self):
        """What the page sends next."""
        return self.page.wait_for_function("() => sent.shift()").json_value()

    def answer(self):
        return self.message()["action"]

    def show(
        self,
        stage,
        wind="E",
        *,
        final=False,
        walls=(),
        game="game",
        names=NAMES,
        happened=0,
        away=False,
        proposed=False,
        paused_at=None,
        **room,
    ):
        """`wind` is the viewer's, or None for a spectator; `happened` counts the latest events to announce."""
        self._shown += 1
        seat = wind and stage.seat(wind)
        events = [seen_by(event, seat) for event in (stage.game.events if final else stage.events())]
        if paused_at:  # the referee runs on past a discard that nobody can claim
            events = events[: max(nth for nth, event in enumerate(events, 1) if isinstance(event, paused_at))]
        view = View(stage.rules, seat)
        for event in events:
            view.see(event)
        flags = {"is_bot": False, "is_host": False, "is_online": True, "is_away": away, "wants_rematch": False}
        flags["wants_to_end"] = False
        members = [Member(name=name, **flags) for name in names[: stage.rules.players]]
        if final:
            members[1] = members[1].model_copy(update={"wants_rematch": True})
        if proposed:
            members[1] = members[1].model_copy(update={"wants_to_end": True})
        settings = RoomSettings(rules=RulesChoice(preset=stage.rules.name, changes=stage.rules.changes()))
        about = {"id": "staged", "link": "", "solo": False, "is_host": False, "spectators": 1, "paused": None}
        about |= {"totals": [], "back": None} | room
        commitment = walls[0].commitment if walls else sha256(b"wall").hexdigest()
        phase = "over" if final else "playing"
        messages = [
            RoomMessage(
                phase=phase, settings=settings, players=len(members), members=members, you=seat, game=game, **about
            ),
            TableMessage(
                deal=0,
                snapshot=snapshot(view, events[len(events) - happened :]),
                prompt=None if seat is None or paused_at else self._prompt(stage, view),
                toggles=None if seat is None else Toggles(),
                commitment=commitment,
                walls=walls if final else [],
            ),
        ]
        texts = [message.model_dump_json() for message in messages]
        self.page.evaluate("texts => texts.forEach((data) => socket.onmessage({ data }))", texts)

    def _prompt(self, stage, view):
        clock = Clock(turn=600_000, bank=20_000)
        if isinstance(view.events[-1], DealEnded):
            return Prompt(id=self._shown, kind="next", choices=[], clock=Clock(turn=600_000, bank=0), priority=None)
        if isinstance(view.events[-1], GameEnded) or view.seat not in stage.game.waiting:
            return None
        offered = choices(view, stage.game.legal_actions(view.seat))
        kind = "turn" if view.turn == view.seat else "claim"
        priority = 99_000 if any(choice.type == "pon" for choice in offered) else None
        return Prompt(id=self._shown, kind=kind, choices=offered, clock=clock, priority=priority)


def crowded():
    """Ten melds, three of them kans, a riichi and full rivers. East is to discard."""
    return Stage(
        east="2220567m77z3456s",
        south="19m1111p99p99s556z",
        west="234567p78m22s444z",
        north="88m88p88s1133z34m7p",
        start=LATE,
    ).play("""
        later, E 9p, S pon 9p 99p, S discard 1m, W 9s, S pon 9s 99s, S discard 9m, W 8p, N pon 8p 88p, N discard 7p
        S +2z ankan 1111p, S discard, W 7z, E pon 7z 77z, E discard 5m, S 8s, N pon 8s 88s, N discard 4m
        E 5z, S pon 5z 55z, S discard 2z, W 1z, N pon 1z 11z, N discard 3m, E +7z kakan 7z, E discard
        S 2m, E daiminkan 2m 222m, E discard, S 3z, N pon 3z 33z, N discard 8m, W riichi, until 6, E +5m
    """)


def every_claim():
    """South can take East's 4m in eight ways."""
    return Stage(south="2344405567m777z", start=LATE).play("later, E 4m")


def two_calls():
    return Stage(south="2344m", start=LATE).play("later, E 4m")


def thirteen_waits():
    return Stage(east="19m19p19s1234567z").play("later, E +5p")


def three_players():
    return Stage("tenhou-3p", east="234p067p78s22s444z", south="99p1155z", west="4z").play("""
        E +9m north, E north, E 1z, S pon 1z 11z, S discard, W +1m north, W discard, until 8, E +3s
    """)


def double_ron():
    """The last deal. South's hand has seven lines of yaku and dora."""
    return Stage(
        south="223344m234p05p34s",
        west="999m111p66777z34s",
        indicators="1m",
        ura="1p",
        start=Position(SOUTH, 3, counters=2, sticks=1, scores=(42_000, 8_000, 39_000, 30_000)),
    ).play("later, S riichi, E 2s, S ron, W ron")


def all_ready():
    hands = {
        "east": "123456789m1122z",
        "south": "123456789p3344z",
        "west": "123456789s5566z",
        "north": "234m234p234s678m7z",
    }
    return Stage(**hands).play("until end")
