"""The pages that are open on a room, and so who is there."""

from collections.abc import Collection

from jantaku.server import limits
from jantaku.server.refusal import Refused
from jantaku.server.rooms.channel import REFUSED, Channel
from jantaku.server.rooms.seats import GRACE, now


class Presence:
    def __init__(self) -> None:
        self.channels: list[Channel] = []
        self._left: dict[str, float] = {}
        self._loaded = now()  # after a restart everyone has the usual time to come back

    def add(self, channel: Channel, players: Collection[str]) -> None:
        """Anyone but `players` is a spectator."""
        if channel.player not in players and self.spectators(players) >= limits.MAX_SPECTATORS:
            raise Refused("too-many-connections", f"a room takes {limits.MAX_SPECTATORS} spectators")
        own = self.pages_of(channel.player)
        self.channels.append(channel)
        if len(own) >= limits.MAX_TABS:
            own[0].send(Refused("too-many-connections").as_json())
            own[0].close(REFUSED)
            self.channels.remove(own[0])

    def remove(self, channel: Channel) -> None:
        self.channels.remove(channel)
        self._left = {player: at for player, at in self._left.items() if now() < at + GRACE} | {channel.player: now()}

    def pages_of(self, player: str) -> list[Channel]:
        return [channel for channel in self.channels if channel.player == player]

    def is_online(self, player: str) -> bool:
        return any(channel.player == player for channel in self.channels)

    def is_gone(self, player: str) -> bool:
        """Offline for longer than a reload takes."""
        return not self.is_online(player) and now() >= self._left.get(player, self._loaded) + GRACE

    def spectators(self, players: Collection[str]) -> int:
        return sum(channel.player not in players for channel in self.channels)
