"""Who takes part: adding, changing and removing players."""

from collections.abc import Iterable
from dataclasses import replace

from jantaku.club.events.event import Event, Player, Status
from jantaku.club.events.refusals import EventError
from jantaku.club.names import MAX_NAME, name_key, tidy_name
from jantaku.club.seating.plans import MAX_PLAYERS

DETAILS = ("country", "federation_number", "team")


def enrolled(event: Event, players: Iterable[Player]) -> Event:
    """A name that is already on the roster keeps its number and status, and takes any details that are given."""
    numbers = {name_key(player.name): number for number, player in event.players.items()}
    changed: dict[int, Player] = {}
    last = event.last_player
    for player in map(_checked, players):
        if (number := numbers.get(name_key(player.name))) is None:
            last += 1
            numbers[name_key(player.name)], changed[last] = last, player
        else:
            given = {detail: value for detail in DETAILS if (value := getattr(player, detail))}
            changed[number] = replace(changed.get(number) or event.players[number], **given)
    if len(numbers) > MAX_PLAYERS:
        raise EventError("full", most=MAX_PLAYERS)
    return event.with_players(changed)


def with_player(event: Event, number: int | None, player: Player) -> Event:
    """Changes a player, or with no number adds one."""
    player = _checked(player)
    if any(name_key(other.name) == name_key(player.name) for one, other in event.players.items() if one != number):
        raise EventError("name-taken", name=player.name)
    if number is None:
        return enrolled(event, [player])
    event.player(number)
    return event.with_players({number: player})


def with_status(event: Event, numbers: Iterable[int], status: Status) -> Event:
    return event.with_players({number: replace(event.player(number), status=status) for number in numbers})


def without_player(event: Event, number: int) -> Event:
    name = event.player(number).name
    has_seat = any(
        number in (*round.seated, *round.byes, *(round.cut.finalists if round.cut else ())) for round in event.rounds
    )
    if has_seat or any(penalty.player == number for penalty in event.penalties.values()):
        raise EventError("has-seat", name=name)
    return replace(event, players={one: player for one, player in event.players.items() if one != number})


def _checked(player: Player) -> Player:
    name, country, number, team = (tidy_name(getattr(player, field)) for field in ("name", *DETAILS))
    if not 0 < len(name) <= MAX_NAME:
        raise EventError("name", most=MAX_NAME)
    if max(len(country), len(number), len(team)) > MAX_NAME:
        raise EventError("detail", most=MAX_NAME)
    return replace(player, name=name, country=country, federation_number=number, team=team)
