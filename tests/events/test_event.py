"""Rosters, seating and standings, with no server."""

from dataclasses import replace
from itertools import combinations

import pytest

from jantaku import Rules
from jantaku.club.events import rounds
from jantaku.club.events.event import Event, Penalty, Player, Settings
from jantaku.club.events.pasted_roster import read_roster
from jantaku.club.events.planning import Seating, mates_meeting, repeats_by_round, seat
from jantaku.club.events.refusals import EventError
from jantaku.club.events.roster import enrolled, with_status, without_player
from jantaku.club.events.standings import rank_points, standings, team_standings
from tests.events.desk import SLIP

LISTED = [Player("Aki Sato", "JP", "0012", "Red"), Player("Zoë O'Neil", "IE")]


def event_of(players, substitutes=0, **settings):
    """Players 1 to 4 are a team, and so on."""
    roster = [Player(f"P{nth + 1}", team=f"T{nth // 4}", status="present") for nth in range(players)]
    roster += [Player(f"S{nth}", status="present", is_substitute=True) for nth in range(substitutes)]
    return enrolled(Event(Settings("Open", **settings)), roster)


def seated(event, method="plan", **asked):
    first = event.begun + 1
    planned = seat(event, Seating(first=first, method=method, **asked), 4)
    return replace(event, rounds=event.rounds[: first - 1] + planned)


def played(event, *slips):
    number = event.begun + 1
    count = len(event.round(number).tables)
    event = rounds.begun(event, number, [""] * count, False, 0)
    for table in range(count):
        scores = rounds.slip_scores(slips[table] if slips else SLIP, 0, (), Rules())
        event = rounds.with_slip(event, number, table + 1, scores)
    return event


def ranked(event):
    return [(row.rank, row.player, row.total) for row in standings(event)]


@pytest.fixture
def after_one_round():
    event = seated(event_of(8), "pasted", text="1 2 3 4\n5 6 7 8")
    return played(event, SLIP, [50_100, 31_000, 28_900, 10_000])


def test_finalists_carry_a_share_and_rank_above_the_rest(after_one_round):
    event = rounds.penalised(after_one_round, Penalty(1, 1, 2000, "Late"))
    event = seated(event, "cut", carry_percent=50)
    assert sorted(event.round(2).seated) == [1, 2, 5, 6]
    event = played(event.with_table(2, 1, players=(2, 6, 1, 5)))
    assert ranked(event)[:5] == [(1, 2, 23_000), (2, 6, 6000), (3, 1, 3500), (4, 5, -4450), (5, 7, -4100)]
    for row in standings(event):
        assert row.total == sum(outcome.points for outcome in row.outcomes) - row.penalties - row.dropped


def test_a_tie_at_the_cut_is_the_referees_to_break(after_one_round):
    event = rounds.penalised(after_one_round, Penalty(6, 1, 8100, "Late"))
    with pytest.raises(EventError, match="P6, P7 are level"):
        seated(event, "cut")
    assert seated(event, "cut", chosen=(7,)).finalists(2) == (5, 1, 2, 7)


def test_after_a_cut_the_others_may_play_on_at_their_own_tables(after_one_round):
    event = played(seated(after_one_round, "cut", others_play=True))
    event = seated(event, "swiss", others_play=True)
    for round in event.rounds[1:]:
        assert [sorted(table.players) for table in round.tables] == [[1, 2, 5, 6], [3, 4, 7, 8]]
    assert {row.player for row in standings(event)[:4]} == {1, 2, 5, 6}


def test_a_pasted_final_seats_others_only_if_they_play_on(after_one_round):
    event, plan = played(seated(after_one_round, "cut")), "1 2 5 6\n3 4 7 8"
    with pytest.raises(EventError, match="P3 did not make the cut"):
        seated(event, "pasted", text=plan)
    rows = standings(played(seated(event, "pasted", text=plan, others_play=True)))
    assert [row.outcomes[2].kind for row in rows] == ["game"] * 8


def test_semifinals_are_seeded_evenly():
    slips = [[60_000 - 1000 * nth, 30_000 - 100 * nth, 20_000, 10_000 + 1100 * nth] for nth in range(4)]
    event = played(seated(event_of(16)), *slips)
    ranks = {row.player: row.rank for row in standings(event)}
    tables = seated(event, "cut", finalists=8).round(2).tables
    assert [sorted(ranks[player] for player in table.players) for table in tables] == [[1, 4, 5, 8], [2, 3, 6, 7]]


def test_substitutes_fill_the_last_table_or_else_players_sit_out_in_turn():
    filled = played(seated(event_of(6, substitutes=3)))
    assert (len(filled.round(1).seated), filled.round(1).byes, len(standings(filled))) == (8, (), 6)
    event = seated(event_of(6, substitutes=1, bye_points=1000), rounds=3)
    assert sorted(player for round in event.rounds for player in round.byes) == [1, 2, 3, 4, 5, 6]
    totals = {row.player: row.total for row in standings(played(event))}
    assert [totals[player] for player in event.round(1).byes] == [1000, 1000]


def test_a_late_arrival_has_the_default_score_and_a_no_show_is_not_ranked():
    event = played(seated(with_status(event_of(6), [5, 6], "expected"), only_present=True))
    assert [player for _, player, _ in ranked(event)] == list(event.table(1, 1).players)
    assert ranked(with_status(event, [5], "present"))[-1] == (5, 5, -30_000)


def test_a_seat_goes_to_one_who_sits_out_as_a_swap_before_the_round_and_as_an_absence_in_it():
    event = seated(event_of(5), "pasted", text="1 2 3 4")
    assert rounds.replaced(event, 1, 2, 5).round(1).byes == (2,)
    event = rounds.replaced(rounds.begun(event, 1, [""], False, 0), 1, 2, 5)
    assert (event.table(1, 1).players, ranked(event)[-1]) == ((1, 5, 3, 4), (5, 2, -30_000))


@pytest.mark.parametrize("players", [(1, 5), (5, 1)])
def test_a_player_who_has_a_result_moves_to_no_other_table(after_one_round, players):
    event = after_one_round.with_table(1, 2, scores=())
    with pytest.raises(EventError, match="P1 has already played"):
        rounds.replaced(event, 1, *players)
    assert rounds.replaced(event, 1, 1, 2).table(1, 1).players == (2, 1, 3, 4)


def test_a_break_that_was_paused_is_still_a_break(after_one_round):
    event = rounds.with_clock(after_one_round, "set", 10, 0)
    event = rounds.with_clock(rounds.with_clock(event, "pause", 0, 100), "resume", 0, 400)
    assert (event.clock.seconds_left(500), event.clock.is_break, event.is_time_up(1000)) == (400, True, False)


def test_the_manuals_roster_and_plan_are_read(examples):
    roster, plan = examples
    event = seated(enrolled(Event(Settings("Open")), read_roster(roster).players), "pasted", text=plan)
    assert event.players[2] == Player("Ben Holm", "DK", "03000012", "Red")
    assert [table.players for *_, table in event.tables()] == [(1, 2, 3, 4), (4, 1, 2, 3)]


def test_a_removed_players_number_is_never_given_again():
    event = enrolled(without_player(event_of(5), 5), [Player("New")])
    assert list(event.players) == [1, 2, 3, 4, 6]
    with pytest.raises(ValueError, match="5 is no player"):
        seated(event, "pasted", text="1 2 3 5")
    with pytest.raises(EventError, match="has a seat"):
        without_player(seated(event), 6)


def test_teams_are_kept_apart_and_ranked_by_their_best(after_one_round):
    event = seated(event_of(16), rounds=4, apart="team")
    assert (repeats_by_round(event), [mates_meeting(event, one, "team") for one in event.rounds]) == ([0] * 4, [0] * 4)
    event = replace(after_one_round, settings=Settings("Open", team_best=2))
    teams = team_standings(event, standings(event))
    assert [(team.rank, team.name, team.total) for team in teams] == [(1, "T1", 33_100), (2, "T0", 25_000)]


def test_seating_again_after_withdrawals_avoids_those_already_met():
    event = played(played(seated(event_of(28), rounds=4)))
    event = seated(with_status(event, [1, 2, 3, 4], "withdrawn"), rounds=2)
    assert sorted(event.round(4).seated) == list(range(5, 29))
    pairs = [pair for *_, table in event.tables() for pair in combinations(sorted(table.players), 2)]
    assert len(pairs) == len(set(pairs))


def test_a_slip_takes_chombo_from_the_result_where_the_rules_say_so():
    scores = rounds.slip_scores(SLIP, 0, (0, 1), Rules.preset("ema2016"))
    assert [score.result for score in scores] == [27_000, -14_000, -8000, -25_000]


@pytest.mark.parametrize(("rank", "players", "points"), [(1, 16, 1000), (3, 16, 867), (32, 60, 475), (60, 60, 0)])
def test_rank_points_are_those_of_published_examples(rank, players, points):
    assert rank_points(rank, players) == points


@pytest.mark.parametrize(
    "text",
    [
        "Name,Country,Number,Team\nAki Sato,JP,0012,Red\nZoë O'Neil,IE,,",
        "\ufeffSpring Open\r\n\r\nTEAM; EMA no. ;country;Player\r\nRed;0012;JP;Aki  Sato\r\n;;IE;Zoë O’Neil\r\n;;;",
        "First name\tLast name\tCountry\tEMA ID\tTeam\nAki\tSato\tJP\t0012\tRed\nZoë\tO'Neil\tIE",
        "Surname,Name,Country,Number,Team\nSato,Aki,JP,0012,Red\nO'Neil,Zoë,IE",
        "名前\t国\t会員番号\tチーム\nAki Sato\tJP\t0012\tRed\nZoë O'Neil\tIE",
    ],
)
def test_a_roster_is_read_however_it_is_laid_out(text):
    assert read_roster(text).players == LISTED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Aki\nBen, DE", "row 2 has several columns"),
        ("Aki\tJP", "row 1 has several columns"),
        ("Aki\n\naki", "row 3: aki is listed twice"),
        ("Name,Team\n,Red", "row 2 needs a name"),
        ("Name,Team\nSato, Aki,Red", "row 2 has more cells"),
        ("Name", "no names"),
    ],
)
def test_an_ambiguous_roster_is_refused_with_its_row(text, message):
    with pytest.raises(EventError, match=message):
        read_roster(text)
