"""Seating plans, checked by counting."""

import json
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from jantaku.club.seating.pasted import PlanError, read_plan
from jantaku.club.seating.plans import plan, repeats, swiss

NAMES = ["Aki", "Ben", "Cleo", "Dan", "Eve Adams", "Fay", "Gus", "山田"]
TWO_ROUNDS = [[[0, 1, 2, 3], [4, 5, 6, 7]], [[7, 0, 5, 2], [1, 4, 3, 6]]]


def meetings(rounds):
    return Counter(pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2))


def wind_spread(rounds, size=4):
    had = Counter((player, wind) for tables in rounds for table in tables for wind, player in enumerate(table))
    counts = [[had[player, wind] for wind in range(size)] for player, _ in had]
    return max(max(own) - min(own) for own in counts)


def seated(tables):
    return sorted(player for table in tables for player in table)


@pytest.mark.parametrize(("players", "count"), [(16, 5), (20, 5), (28, 6), (32, 8), (40, 8), (84, 8), (200, 12)])
def test_usual_tournaments_have_no_repeat_and_even_winds(players, count, scale):
    for seed in range(scale(1, 10)):
        rounds = plan(players, count, seed=seed)
        assert [seated(tables) for tables in rounds] == [list(range(players))] * count
        assert max(meetings(rounds).values()) == 1
        assert wind_spread(rounds) == (count % 4 > 0)


def test_repeats_that_cannot_be_avoided_are_the_fewest_and_are_counted():
    rounds = plan(16, 6)  # five rounds use up all 120 pairs
    assert (repeats(rounds), len(meetings(rounds)), max(meetings(rounds).values())) == (24, 120, 2)


@pytest.mark.parametrize(("players", "count", "size"), [(5, 5, 4), (18, 4, 4), (23, 4, 4), (10, 3, 3)])
def test_those_who_do_not_fill_a_table_sit_out_in_turn(players, count, size):
    rounds = plan(players, count, size)
    games = Counter(player for tables in rounds for player in set(seated(tables)))
    assert games.total() == count * (players - players % size)
    assert max(games.values()) - min(games[player] for player in range(players)) <= 1
    assert wind_spread(rounds, size) <= 1


@pytest.mark.parametrize(("players", "count"), [(16, 4), (32, 6), (48, 5)])
def test_teams_are_kept_apart(players, count):
    teams = [str(player % (players // 4)) for player in range(players)]
    met = meetings(plan(players, count, groups=teams))
    assert max(met.values()) == 1
    assert not [pair for pair in met if teams[pair[0]] == teams[pair[1]]]


def test_a_new_plan_avoids_those_already_met():
    before = plan(32, 2)
    assert repeats(before + plan(28, 2, before=before)) == 0


def test_swiss_seats_neighbours_in_the_standings_who_have_not_met():
    assert [sorted(table) for table in swiss(9)] == [[0, 1, 2, 3], [4, 5, 6, 7]]
    order = Random(1).sample(range(40), 40)
    before = [[[order[player] for player in table] for table in tables] for tables in plan(40, 2)]
    tables = swiss(40, before=before)
    assert seated(tables) == list(range(40))
    assert repeats([*before, tables]) == 0
    assert max(max(table) - min(table) for table in tables) <= 12


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3 4\n5 6 7 8\n8 1 6 3\n2 5 4 7",
        "1-2-3-4 5-6-7-8\r\n\r\n8-1-6-3 2-5-4-7\r\n",
        "\ufeffround;table;east;south;west;north\n1;1;1;2;3;4\n1;2;5;6;7;8\n2;1;8;1;6;3\n2;2;2;5;4;7",
        "Round 1\nTable 1: aki, BEN, Cleo, Dan\nTable 2: Eve  Adams, Fay, Gus, 山田\nRound 2\n８ １ ６ ３\n2\t5\t4\t7",
        "Spring Open\nNorth,Table,Note,East,Round,South,West\n7,2,,2,2,5,4\n4,1,x,1,1,2,3\n3,1,,8,2,1,6\n8,2,,5,1,6,7",
        "Round 1\n東\t西\t南\t北\n1\t3\t2\t4\n5\t7\t6\t8\nRound 2\n東\t西\t南\t北\n8\t6\t1\t3\n2\t4\t5\t7",
        "[[1,2,3,4],[5,6,7,8]]\n[[8,1,6,3],[2,5,4,7]]",
    ],
)
def test_a_pasted_plan_is_read_however_it_is_laid_out(text):
    assert read_plan(text, NAMES, 4) == TWO_ROUNDS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "no tables"),
        ("Round,East,South,West,North\n#N/A,1,2,3,4", "line 2: the round needs a number"),
        ("Round,East,South,West,North\n#DIV/0!,1,2,3,4", "line 2: the round needs a number"),
        ("1 2 3 9", "line 1: 9 is no player"),
        ("1 2 3 4\n5 6 7", "line 2: a table has 4"),
        ("1 2 3 4\n5 6 7 8\n8 1 6 3\n2 5 4 3", "line 4: 3 would play twice"),
        ("Round 1\n1 2 3 4\n1 6 7 8", "line 3: 1 would play twice"),
    ],
)
def test_a_faulty_plan_is_refused_with_its_line(text, message):
    with pytest.raises(PlanError, match=message):
        read_plan(text, NAMES, 4)


def test_players_may_be_called_what_columns_are():
    names = [f"Player {number}" for number in (1, 2, 3, 4)]
    assert read_plan(", ".join(names[::-1]), names, 4) == [[[3, 2, 1, 0]]]


def test_the_command_prints_one_plan_as_text_and_as_json(cli):
    _, text, _ = cli("seating", "--players", 18, "--rounds", 3)
    printed = json.loads(cli("seating", "--players", 18, "--rounds", 3, "--json")[1])
    read = read_plan(text, [""] * 18, 4)
    assert [[[player + 1 for player in table] for table in tables] for tables in read] == printed["rounds"]
    assert (printed["repeats"], [len(out) for out in printed["byes"]]) == (0, [2, 2, 2])
    assert "6 repeats" in cli("seating", "--players", 4, "--rounds", 2)[1]


@pytest.mark.parametrize(("players", "rounds"), [(3, 1), (10**9, 1), (8, 0), (8, 41)])
def test_the_command_refuses_sizes_past_its_limits(cli, players, rounds):
    code, out, error = cli("seating", "--players", players, "--rounds", rounds)
    assert (code, out) == (2, "")
    assert "a plan" in error
