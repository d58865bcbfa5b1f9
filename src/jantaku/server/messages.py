"""The private messages between the server and the table's pages, as JSON. What is drawn of a deal is in `scene`.

    GET    /api/config              Config
    GET    /api/rooms               list[RoomLink]: the caller's unfinished games and open rooms, the latest first
    POST   /api/rooms               NewRoom -> RoomLink
    DELETE /api/rooms/ID            abandons a game against bots
    POST   /api/rooms/ID/leave      takes a room for friends off the caller's list
    GET    /api/rooms/ID/qr.svg     the room's link as a QR code
    WS     /api/rooms/ID/socket     FromPage -> ToPage

A cookie, which any page sets, says who the caller is; pages never handle it. A refused request has a
`Problem` as its body. A socket is first sent a `RoomMessage`, then a `TableMessage` if a game has begun, and each
again, whole, when it changes. A socket closed with code 4000 was refused by the `Problem` sent just before, and
should not reconnect; after any other close it should.
"""

from typing import Annotated, Any, Literal

from pydantic import Field

from jantaku.rules import Rules
from jantaku.server.scene import Choice, Model, Snapshot, Tile

ProblemCode = Literal[
    "bad-request",
    "bad-rules",  # `detail` says why, in English
    "bad-name",  # empty or too long
    "name-taken",
    "no-such-bot",
    "bot-rules",
    "no-such-room",
    "not-found",
    "forbidden",  # another site or host name, or no cookie
    "not-host",
    "not-seated",
    "room-full",
    "already-started",
    "stale",  # that prompt is over: ignore this
    "illegal",
    "too-large",
    "too-fast",
    "too-many-rooms",
    "too-many-connections",
    "disk-full",
    "broken",  # the server met an error of its own
]


class Problem(Model, extra="allow"):
    """Further keys fill the slots of its translation. With "bad-rules", `option` is the one to change, if known."""

    type: Literal["error"] = "error"
    code: str  # a ProblemCode, or one of another page's own
    detail: str = ""


class RulesChoice(Model):
    preset: str
    changes: dict[str, Any] = Field(default={})  # house rules: {"rounds": 1} is East only

    @classmethod
    def of(cls, rules: Rules) -> "RulesChoice":
        return cls(preset=rules.name, changes=rules.changes())


class ClockSetting(Model):
    turn: float = Field(default=10, ge=1, le=600)  # seconds for each decision
    bank: float = Field(default=20, ge=0, le=3600)  # further seconds, for each deal


class Settings(Model):
    rules: RulesChoice | None = None  # None is the server's default
    bots: list[str] = Field(default=["steady"], min_length=1, max_length=3)  # for the empty seats, taken in rotation
    clock: ClockSetting | None = ClockSetting()  # a person alone with bots never has one
    claim_seconds: float = Field(default=3, ge=3, le=60)  # for which a pon or kan beats an earlier chi


class RoomSettings(Settings):
    rules: RulesChoice


class NewRoom(Model):
    name: str = ""  # the caller's; only a solo game may go without
    solo: bool = False  # start at once, against bots
    settings: Settings = Settings()


class Seated(Model):
    name: str  # may be empty in a solo game; a bot's is its name in `Config.bots`
    is_bot: bool


class RoomLink(Model):
    id: str
    path: str  # /room/ID
    preset: str | None  # None where the room is damaged
    players: list[Seated]
    is_playing: bool  # otherwise its lobby is open
    updated: float  # seconds since 1970
    can_abandon: bool  # whether the caller is its only person
    can_leave: bool


class Preset(Model):
    name: str
    group: str
    options: dict[str, Any]  # every option's value


class Option(Model):
    name: str
    meaning: str  # in English
    kind: Literal["bool", "choice", "number", "numbers"]
    choices: list[str | int]
    within: tuple[int, int] | None


class Config(Model):
    rules: RulesChoice  # the default
    presets: list[Preset]
    options: list[Option]
    bots: list[str]  # built-in ones, the weakest first, then the host's own
    bot_needs: dict[str, dict[str, Any]]  # for a bot that cannot play all rules, the values that options must have
    pace: float  # multiplies every cosmetic delay; 0 means no animation
    max_name: int


# From the page


class Join(Model):
    """Takes a place in the lobby, or changes one's name there. Whoever has not joined is a spectator."""

    type: Literal["join"]
    name: str


class Configure(Model):
    """The host's, in the lobby."""

    type: Literal["configure"]
    settings: Settings


class Remove(Model):
    """The host's, in the lobby: makes a member a spectator."""

    type: Literal["remove"]
    member: int  # an index in `RoomMessage.members`


class Act(Model):
    type: Literal["act"]
    prompt: int  # `Prompt.id`
    action: str  # a `Choice.action`, or "next" to move on from a result


class Toggles(Model):
    """All but `auto_win` go off at each new deal."""

    auto_win: bool = False
    no_calls: bool = False  # never skips a ron
    auto_discard: bool = False  # stops for a win, a kan or a north
    declare_noten: bool = False  # hide a ready hand at an exhaustive draw, where `may_declare_noten` allows


class SetToggles(Model):
    type: Literal["toggles"]
    toggles: Toggles  # those that are left out stay as they are


class Signal(Model):
    """`leave` gives up a place in the lobby, and `start` is the host's. `back` ends being away. `end` proposes or
    agrees to end the game, and `play-on` turns that down. `lobby` goes there from the standings. So does `rematch`,
    and the next game starts once all the players present have sent it, unless `not-ready` takes it back. `ping` is
    answered by `Pong`."""

    type: Literal["leave", "start", "back", "end", "play-on", "lobby", "rematch", "not-ready", "ping"]


FromPage = Annotated[Join | Configure | Remove | Act | SetToggles | Signal, Field(discriminator="type")]


# To the page


class Member(Seated):
    is_host: bool
    is_online: bool
    is_away: bool  # moves are being made for this player
    wants_rematch: bool
    wants_to_end: bool


class Total(Model):
    """A person's games in this room."""

    name: str
    is_you: bool
    places: list[int]
    result: int  # in points


class RoomMessage(Model):
    type: Literal["room"] = "room"
    id: str
    link: str  # to share
    phase: Literal["lobby", "playing", "over"]  # "over" is for those still at the standings: the lobby is open again
    solo: bool
    settings: RoomSettings
    players: int  # 3 or 4
    members: list[Member]  # in the lobby, those who joined; afterwards by seat, with the bots
    you: int | None  # an index in `members`; None for a spectator
    is_host: bool  # whether the viewer may configure and start
    spectators: int
    game: str | None  # the id that the history knows it by
    paused: Literal["disk-full"] | None
    totals: list[Total]  # the highest first
    back: str | None  # at an event's table, the path of the event's page


class Clock(Model):
    """Milliseconds left when the message was sent. The bank runs after the turn's time."""

    turn: int
    bank: int


class Prompt(Model):
    id: int
    kind: Literal["turn", "claim", "next"]  # "next" has no choices: answer it with the action "next"
    choices: list[Choice]
    clock: Clock | None
    priority: int | None  # milliseconds for which a pon or kan still beats a chi; None where that is no matter


class WallProof(Model):
    """`commitment` is the SHA-256, in hexadecimal, of `salt`, a colon, and `tiles` joined with nothing."""

    commitment: str
    salt: str
    tiles: list[Tile]  # in the order that they leave the break
    dealt: list[int]  # the indexes in `tiles` of the viewer's first 13


class TableMessage(Model):
    type: Literal["table"] = "table"
    deal: int  # counts this game's deals from 0
    snapshot: Snapshot  # the last deal's `result` comes first with a "next" prompt, then again with `standings`
    prompt: Prompt | None  # what the viewer may do now
    toggles: Toggles | None  # None for a spectator
    commitment: str  # to this deal's wall: keep it, to compare with `walls`
    walls: list[WallProof]  # by deal; only for players, and only with the standings, as walls show folded hands


class Pong(Model):
    type: Literal["pong"] = "pong"


ToPage = RoomMessage | TableMessage | Problem | Pong
