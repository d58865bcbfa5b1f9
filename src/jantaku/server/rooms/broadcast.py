"""What each page of a room is told."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from jantaku.game.events import Event, seen_by
from jantaku.server.messages import Member, RoomMessage, TableMessage, Total
from jantaku.server.rooms import fairness
from jantaku.server.rooms.channel import Channel
from jantaku.server.rooms.match import Match
from jantaku.server.rooms.seats import PersonSeat, Seat
from jantaku.server.scene import Snapshot
from jantaku.server.snapshot import personal, snapshot

if TYPE_CHECKING:
    from jantaku.server.rooms.room import Room


def send_room(room: "Room") -> None:
    """To each page for which it has changed."""
    lobby, match, host = room.lobby, room.match, room.host

    def member(player: str | None, name: str, seat: Seat | None = None) -> Member:
        return Member(
            name=name,
            is_bot=player is None,
            is_host=player == host,
            is_online=player is None or room.presence.is_online(player),
            is_away=isinstance(seat, PersonSeat) and seat.is_away,
            wants_rematch=player in room.ready,
            wants_to_end=isinstance(seat, PersonSeat) and seat.wants_to_end,
        )

    in_lobby: list[tuple[str | None, Member]] = [(one, member(one, name)) for one, name in lobby.members.items()]
    at_table = [(seat.player, member(seat.player, seat.name, seat)) for seat in (match.seats if match else [])]
    ranked = sorted(room.finishes.items(), key=lambda pair: -sum(one.result for one in pair[1]))
    spectators = room.presence.spectators(room.players)
    for channel in room.presence.channels:
        is_at_table = room.shows_table_to(channel.player)
        shown = at_table if is_at_table else in_lobby
        text = RoomMessage(
            id=lobby.id,
            link=channel.link,
            phase="playing" if room.is_playing else "over" if is_at_table else "lobby",
            solo=lobby.solo,
            settings=lobby.settings,
            players=len(shown) if is_at_table else lobby.rules.players,
            members=[one for _, one in shown],
            you=next((place for place, (player, _) in enumerate(shown) if player == channel.player), None),
            is_host=room.may(channel.player, "configure"),
            spectators=spectators,
            game=lobby.game,
            paused="disk-full" if match and match.journal.is_paused else None,
            totals=[
                Total(
                    name=lobby.members.get(player, finishes[-1].name),
                    is_you=player == channel.player,
                    places=[one.place for one in finishes],
                    result=sum(one.result for one in finishes),
                )
                for player, finishes in ranked
            ],
            back=lobby.back,
        ).model_dump_json()
        if text != channel.room_text:
            channel.room_text = text
            channel.send(text)


def send_table(match: Match, channels: Sequence[Channel], happened: Sequence[Event]) -> None:
    if not channels:
        return
    public = snapshot(match.public, [seen_by(event, None) for event in happened])
    texts: dict[PersonSeat | None, str] = {}
    for channel in channels:
        person = match.person(channel.player)
        if person not in texts:
            texts[person] = _table_message(match, person, public, happened).model_dump_json()
        channel.send(texts[person])


def _table_message(
    match: Match, person: PersonSeat | None, public: Snapshot, happened: Sequence[Event]
) -> TableMessage:
    """All that a player, or with None a spectator, is sent of the table."""
    drawn, prompt, toggles, walls = public, None, None, []
    if person:
        drawn = personal(public, person.view, [seen_by(event, person.number) for event in happened])
        prompt, toggles = person.prompt(), person.toggles
        walls = fairness.proofs(match.saved.secret, match.saved.record, person.number) if match.is_over else []
    return TableMessage(
        deal=match.deal, snapshot=drawn, prompt=prompt, toggles=toggles, commitment=match.commitment, walls=walls
    )
