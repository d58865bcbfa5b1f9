"""A room's lasting facts: who has joined it, and its settings. All that a page sends of them is checked here."""

import time
from dataclasses import dataclass, field, replace
from itertools import cycle

from sqlalchemy import Connection, delete, insert, select, update

from jantaku.bots import BOT_NAMES
from jantaku.club.names import name_key, tidy_name
from jantaku.rules import Rules
from jantaku.server import limits, rights
from jantaku.server.links import new_id
from jantaku.server.messages import ClockSetting, NewRoom, RoomSettings, RulesChoice, Settings
from jantaku.server.refusal import Refused
from jantaku.server.rooms.bot_runner import check_playable
from jantaku.server.site import Site
from jantaku.server.storage import games
from jantaku.server.storage.damage import decoding
from jantaku.server.storage.games import SavedGame, Seating
from jantaku.server.storage.rooms import Finish, SavedToggles, finishes_in, load_toggles
from jantaku.server.storage.tables import rooms


def _checked_name(typed: str) -> str:
    if not 0 < len(name := tidy_name(typed)) <= limits.MAX_NAME:
        raise Refused("bad-name", f"a name has from 1 to {limits.MAX_NAME} characters")
    return name


@dataclass(frozen=True)
class Lobby:
    id: str
    host: str  # empty once everyone has left for good
    solo: bool
    rules: Rules
    settings: RoomSettings  # whose own `rules` are these, as a page is told them
    members: dict[str, str]  # names by player, in the order of joining
    game: str | None = None  # the latest
    back: str | None = None  # at an event's table, whose seats and rules are fixed: the path of the event's page
    last_deal: int | None = None  # from 0, where an event's time has run out

    @property
    def is_open(self) -> bool:
        """Whether it is a room for friends, whose seats and rules can change."""
        return not self.solo and self.back is None

    @classmethod
    def opened(cls, host: str, asked: NewRoom, site: Site) -> "Lobby":
        name = "" if asked.solo and not asked.name.strip() else _checked_name(asked.name)
        return cls(
            new_id(), host, asked.solo, site.rules, RoomSettings(rules=RulesChoice.of(site.rules)), {host: name}
        ).configured(asked.settings, site)

    def configured(self, settings: Settings, site: Site) -> "Lobby":
        rules = site.rules_of(settings.rules)
        if any(name not in BOT_NAMES and name not in site.outside_bots for name in settings.bots):
            raise Refused("no-such-bot")
        check_playable(settings.bots, site, rules)
        if len(self.members) > rules.players:
            raise Refused("room-full")
        told = RoomSettings.model_validate(dict(settings) | {"rules": RulesChoice.of(rules)})
        return replace(self, rules=rules, settings=told)

    def joined(self, player: str, typed: str) -> "Lobby":
        name = _checked_name(typed)
        others = self.without(player).members.values()
        if len(others) >= self.rules.players:
            raise Refused("room-full")
        if name_key(name) in map(name_key, others):
            raise Refused("name-taken")
        return replace(self, members=self.members | {player: name})

    def without(self, *players: str) -> "Lobby":
        return replace(self, members={one: name for one, name in self.members.items() if one not in players})

    def left_by(self, player: str) -> "Lobby":
        """For good: the room is no longer theirs to host."""
        rest = self.without(player)
        return replace(rest, host=next(iter(rest.members), "")) if player == self.host else rest

    def may_be_deleted_by(self, connection: Connection, player: str) -> bool:
        """With its unfinished game, where that takes nothing from anyone else."""
        if self.game is None or self.back is not None or {self.host, *self.members} != {player}:
            return False
        return games.is_running(connection, self.game) and rights.may(connection, "games", self.game, player, "delete")

    def draw_seats(self, site: Site, first: int | None = None) -> list[Seating]:
        """`first` is the first member's seat, where that is not left to chance."""
        bots = cycle(self.settings.bots)
        drawn: list[tuple[str | None, str]] = [*self.members.items()]
        drawn += [(None, next(bots)) for _ in range(self.rules.players - len(drawn))]
        if first is not None:
            drawn.insert(first, drawn.pop(0))
        elif self.back is None:
            site.shuffle(drawn)
        return [Seating(seat, player, name) for seat, (player, name) in enumerate(drawn)]

    def add(self, connection: Connection) -> None:
        row = {"id": self.id, "solo": self.solo, "back": self.back, "created": time.time()}
        connection.execute(insert(rooms).prefix_with("OR IGNORE").values(row | self._changeable()))
        forgotten = rooms.c.game.is_(None) & (rooms.c.used < time.time() - limits.LOBBY_SECONDS)
        connection.execute(delete(rooms).where(forgotten))

    def save(self, connection: Connection) -> None:
        connection.execute(update(rooms).where(rooms.c.id == self.id).values(self._changeable()))

    @classmethod
    def load(cls, connection: Connection, id: str) -> "Lobby":
        with decoding("rooms", id):
            row = connection.execute(select(rooms).where(rooms.c.id == id)).one_or_none()
            if row is None:
                raise Refused("no-such-room")
            clock = row.turn_seconds and ClockSetting(turn=row.turn_seconds, bank=row.bank_seconds)
            settings = RoomSettings(
                rules=RulesChoice.of(row.rules), bots=row.bots, clock=clock, claim_seconds=row.claim_seconds
            )
        return cls(id, row.host, row.solo, row.rules, settings, row.members, row.game, row.back, row.last_deal)

    def _changeable(self) -> dict[str, object]:
        clock = self.settings.clock
        return {
            "host": self.host,
            "members": self.members,
            "rules": self.rules,
            "bots": self.settings.bots,
            "turn_seconds": clock and clock.turn,
            "bank_seconds": clock and clock.bank,
            "claim_seconds": self.settings.claim_seconds,
            "game": self.game,
            "last_deal": self.last_deal,
            "used": time.time(),
        }


@dataclass(frozen=True)
class SavedRoom:
    """All that a room is loaded from."""

    lobby: Lobby
    game: SavedGame | None = None
    toggles: SavedToggles = field(default_factory=dict)
    finishes: dict[str, list[Finish]] = field(default_factory=dict)

    @classmethod
    def load(cls, connection: Connection, id: str) -> "SavedRoom":
        lobby, finishes = Lobby.load(connection, id), finishes_in(connection, id)
        if lobby.game is None:
            return cls(lobby, finishes=finishes)
        return cls(lobby, games.load(connection, lobby.game), load_toggles(connection, lobby.game), finishes)
