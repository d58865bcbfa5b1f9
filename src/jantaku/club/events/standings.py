"""An event's standings, round by round, for players and teams."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from jantaku.club.events.event import Event, Round
from jantaku.club.names import name_key


class Outcome(NamedTuple):
    """What a round brought one player, penalties aside."""

    kind: Literal["game", "playing", "bye", "absent", "out"]  # out: did not make the cut
    points: int = 0
    place: int = 0


@dataclass(slots=True)
class Standing:
    player: int
    outcomes: list[Outcome] = field(default_factory=list)  # of each round that has begun
    penalties: int = 0
    dropped: int = 0  # points not carried over a cut
    total: int = 0  # the outcomes, less `penalties` and `dropped`
    before_cut: int = 0  # the total over the rounds before any cut
    cuts: int = 0  # how many were made
    rank: int = 0


@dataclass(order=True, slots=True)
class Team:
    rank: int
    name: str
    total: int
    players: list[int]  # whose points count, the best first


def standings(event: Event) -> list[Standing]:
    """The best first; equal totals share a rank. Substitutes are left out, and so is anyone who never came."""
    rounds = event.rounds[: event.begun]
    known = [_outcomes(round, event.settings.bye_points) for round in rounds]
    rows = {
        number: Standing(number)
        for number, player in event.players.items()
        if not player.is_substitute and (player.status == "present" or any(number in one for one in known))
    }
    finalists: tuple[int, ...] = ()
    for number, (round, outcomes) in enumerate(zip(rounds, known, strict=True), 1):
        if round.cut:
            finalists = round.cut.finalists
            for row in (rows[player] for player in finalists if player in rows):
                carried = _percent(row.total, round.cut.carry_percent)
                row.dropped, row.total, row.cuts = row.dropped + row.total - carried, carried, row.cuts + 1
        for penalty in event.penalties.values():
            if penalty.round == number and penalty.player in rows:
                rows[penalty.player].penalties += penalty.points
                rows[penalty.player].total -= penalty.points
        absent = Outcome("absent", event.settings.absent_points)
        for player, row in rows.items():
            is_out = round.is_for_finalists and player not in finalists
            row.outcomes.append(Outcome("out") if is_out else outcomes.get(player, absent))
            row.total += row.outcomes[-1].points
            if not finalists:
                row.before_cut = row.total
    ranked = sorted(rows.values(), key=lambda row: (-row.cuts, -row.total, row.player))
    ranks: dict[tuple[int, int], int] = {}
    for rank, row in enumerate(ranked, 1):
        row.rank = ranks.setdefault((row.cuts, row.total), rank)
    return ranked


def team_standings(event: Event, rows: list[Standing]) -> list[Team]:
    """Only the rounds before any cut count, since everybody plays those."""
    members: defaultdict[str, list[Standing]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: -row.before_cut):
        if team := event.players[row.player].team:
            members[name_key(team)].append(row)
    counted = [team[: event.settings.team_best or None] for team in members.values()]
    totals = [sum(row.before_cut for row in team) for team in counted]
    return sorted(
        Team(1 + sum(other > total for other in totals), event.players[players[0]].team, total, players)
        for total, players in zip(totals, ([row.player for row in team] for team in counted), strict=True)
    )


def rank_points(rank: int, players: int) -> int:
    """The EMA's: 1000 * (players - rank) / (players - 1), to the nearest whole number."""
    return (2000 * (players - rank) + players - 1) // (2 * (players - 1)) if players > 1 else 1000


def _outcomes(round: Round, bye_points: int) -> dict[int, Outcome]:
    found = dict.fromkeys(round.byes, Outcome("bye", bye_points)) | dict.fromkeys(round.seated, Outcome("playing"))
    for table in round.tables:
        for player, score in zip(table.players, table.scores, strict=False):
            found[player] = Outcome("game", score.result, score.place)
    return found


def _percent(points: int, percent: int) -> int:
    """A half point goes away from zero, so that gains and losses fare alike."""
    return (abs(points) * percent + 50) // 100 * (1 if points >= 0 else -1)
