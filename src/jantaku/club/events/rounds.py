"""A round from its start to its locked results: seats that change hands, the clock, scores and penalties."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from jantaku.club.events.event import Clock, Event, Penalty, Score
from jantaku.club.events.refusals import EventError
from jantaku.club.settling import MAX_PENALTY
from jantaku.game.ledger import Ledger, Position
from jantaku.game.standings import Standing
from jantaku.rules import Rules
from jantaku.scoring.payments import STICK

ClockOrder = Literal["set", "pause", "resume", "call", "off"]


def begun(event: Event, number: int, games: Sequence[str], is_online: bool, now: float) -> Event:
    """Locks the round before, and starts the clock. `games` has an id for each table's sheet or room."""
    round = event.round(number)
    if number <= event.begun:
        raise EventError("begun", round=number)
    if number > 1:
        check_finished(event, number - 1)
        event = locked(event, number - 1, range(1, len(event.round(number - 1).tables) + 1), True)
    if missing := [player for player in round.seated if event.players[player].status != "present"]:
        raise EventError("not-present", names=", ".join(event.names(missing)))
    tables = tuple(replace(table, game=game) for table, game in zip(round.tables, games, strict=True))
    byes = tuple(player for player in round.byes if event.players[player].status == "present")
    event = event.with_round(number, tables=tables, byes=byes, began=now, is_online=is_online)
    return replace(event, clock=Clock(60 * event.settings.minutes, now) if event.settings.minutes else None)


def taken_back(event: Event, number: int) -> Event:
    """Undoes the start of the latest round."""
    if number != event.begun:
        raise EventError("changed")
    tables = event.round(number).tables
    if any(table.scores for table in tables) or any(one.round == number for one in event.penalties.values()):
        raise EventError("has-play", round=number)
    tables = tuple(replace(table, game="") for table in tables)
    return replace(event.with_round(number, tables=tables, began=None, is_online=False), clock=None)


def check_finished(event: Event, number: int) -> None:
    _check_begun(event, number)
    if waiting := [str(nth) for nth, table in enumerate(event.round(number).tables, 1) if not table.scores]:
        raise EventError("unfinished", round=number, tables=", ".join(waiting))


def check_finalists(event: Event, number: int, players: Iterable[int]) -> None:
    """In a round that is only for finalists, anyone else's result would count for nothing."""
    for one in players:
        if one not in event.finalists(number) and not event.players[one].is_substitute:
            raise EventError("not-finalist", name=event.players[one].name)


def replaced(event: Event, number: int, leaving: int, coming: int) -> Event:
    """Gives one player's seat to another. Two who both have seats change places, until either game has a result.

    Before the round, a player who is here may change places with one who sits out. Any other who leaves is absent.
    """
    round = event.round(number)
    event.player(coming)
    if leaving not in round.seated or leaving == coming:
        raise EventError("changed")
    if round.is_for_finalists:
        check_finalists(event, number, [coming])
    swap = {leaving: coming, coming: leaving}
    for nth, table in enumerate(round.tables, 1):
        if table.is_locked and swap.keys() & table.players:
            raise EventError("locked", table=nth)
        moving = [one for one in table.players if one in swap]
        if table.scores and coming in round.seated and len(moving) == 1:
            raise EventError("seated", name=event.players[moving[0]].name)
        event = event.with_table(number, nth, players=tuple(swap.get(one, one) for one in table.players))
    leaver = event.players[leaving]
    stays = round.began is None and leaver.status == "present" and not leaver.is_substitute
    return event.with_round(number, byes=tuple(swap.get(one, one) for one in round.byes if one != coming or stays))


def with_clock(event: Event, order: ClockOrder, minutes: int, now: float) -> Event:
    paused = event.clock and replace(event.clock, left=event.clock.seconds_left(now), since=None)
    is_break = not event.begun or all(table.scores for table in event.round(event.begun).tables)
    clocks = {
        "set": Clock(60 * minutes, now, is_break),
        "pause": paused,
        "resume": paused and replace(paused, since=now),
        "call": Clock(0, now),
        "off": None,
    }
    return replace(event, clock=clocks[order])


def scores_of(standings: Sequence[Standing]) -> tuple[Score, ...]:
    return tuple(Score(one.score, one.place, one.result, one.penalty) for one in standings)


def slip_scores(final: Sequence[int], sticks: int, chombos: Sequence[int], rules: Rules) -> tuple[Score, ...]:
    """A paper slip's final points. Those that add up to 0 were counted from 0, as many slips are."""
    _check_hundreds(final)
    total, expected = sum(final) + sticks * STICK, rules.start_points * rules.players
    if len(final) != rules.players or total not in (0, expected):
        raise EventError("sum", total=f"{total:,}", expected=f"{expected:,}")
    start = 0 if total == expected else rules.start_points
    ledger = Ledger(rules, Position(sticks=sticks, scores=tuple(start + score for score in final)))
    if rules.chombo == "penalty":
        for seat, count in enumerate(chombos[: rules.players]):
            ledger.penalties[seat] = count * rules.chombo_penalty
    return scores_of(ledger.standings())


def with_slip(event: Event, round: int, table: int, scores: tuple[Score, ...]) -> Event:
    _check_begun(event, round)
    return event.with_table(round, table, scores=scores, is_from_slip=True)


def locked(event: Event, round: int, tables: Sequence[int], is_locked: bool) -> Event:
    for number in tables:
        if not event.table(round, number).scores:
            raise EventError("unfinished", round=round, tables=number)
        event = event.with_table(round, number, is_locked=is_locked)
    return event


def penalised(event: Event, penalty: Penalty) -> Event:
    event.player(penalty.player)
    _check_begun(event, penalty.round)
    _check_hundreds([penalty.points])
    number = event.last_penalty + 1
    return replace(event, penalties={**event.penalties, number: penalty}, last_penalty=number)


def pardoned(event: Event, number: int) -> Event:
    if number not in event.penalties:
        raise EventError("changed")
    return replace(event, penalties={one: penalty for one, penalty in event.penalties.items() if one != number})


def _check_begun(event: Event, number: int) -> None:
    if event.round(number).began is None:
        raise EventError("not-begun", round=number)


def _check_hundreds(amounts: Sequence[int]) -> None:
    if any(points % 100 or abs(points) > MAX_PENALTY for points in amounts):
        raise EventError("hundreds", most=f"{MAX_PENALTY:,}")
