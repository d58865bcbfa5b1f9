from concurrent.futures import Future
from math import sqrt
from random import Random
from statistics import mean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jantaku import Rules
from jantaku.arena import run
from jantaku.arena.match import Match, Played, SeatResult
from jantaku.arena.results import Totals
from jantaku.game.tally import Tally
from jantaku.intervals import Mean, student

MATCH = Match(("a", "b", "b", "c"), Rules(), 0, 1.0, "", None)


def seats(number):
    random = Random(number)
    return [
        SeatResult(p, 1, 7 - 3 * p, Tally(9, random.randrange(4)), 0, 1, random.random())
        for p in random.sample(range(1, 5), 4)
    ]


@pytest.mark.parametrize(("freedom", "value"), [(1, 12.706), (4, 2.776), (5, 2.571), (30, 2.042), (10**6, 1.960)])
def test_students_t_matches_the_tables(freedom, value):
    assert student(freedom) == pytest.approx(value, abs=0.001)


def test_equal_sets_give_the_textbook_interval_of_their_means():
    totals, sums = [10, 7, 12, 9, 8, 11], Mean()
    for total in totals:
        sums.add(total, 4)
    means = [total / 4 for total in totals]
    margin = 2.5706 * stdev(means) / sqrt(6)
    assert sums.interval() == pytest.approx((mean(means) - margin, mean(means) + margin), abs=1e-3)


def test_intervals_hold_the_true_rate_95_times_in_100_though_a_sets_deals_go_together():
    random, held = Random(1), 0
    for _ in range(1000):
        rate = Mean()
        for _ in range(20):
            deals, luck = random.randint(8, 16), random.choice([0.1, 0.5])
            rate.add(sum(random.random() < luck for _ in range(deals)), deals)
        low, high = rate.interval()
        held += low <= 0.3 <= high
    assert 930 <= held <= 970


@settings(max_examples=30)
@given(st.permutations([*range(11), 2, 9, 10]))
def test_games_count_once_and_alike_in_any_order(order):
    shuffled, plain = Totals(11), Totals(11)
    for number in order:
        shuffled.add(MATCH, number, seats(number))
    for number in range(11):
        plain.add(MATCH, number, seats(number))
    assert shuffled.result(MATCH) == plain.result(MATCH) and shuffled.played == 11


def test_tied_seats_share_their_places():
    totals = Totals(1)
    totals.add(
        MATCH, 0, [SeatResult(place, tied, 0, Tally(1), 0, 1, 0) for place, tied in [(1, 2), (1, 2), (3, 1), (4, 1)]]
    )
    first = totals.result(MATCH).bots[0]
    assert (first.mean_place, first.places) == (1.5, (0.5, 0.5, 0, 0))


def test_one_slow_game_does_not_let_the_others_pile_up_in_memory(monkeypatch):
    totals, most, running = Totals(2000), 0, {}

    class Pool:
        width = 2

        def submit(self, numbers):
            running[future := Future()] = numbers
            return future

    def newest_first(futures, timeout, return_when):
        future, numbers = running.popitem()
        future.set_result([Played(number, seats(number), [], "", 0.001) for number in numbers])
        return {future}, futures - {future}

    monkeypatch.setattr(run, "wait", newest_first)
    for played in run._play(Pool(), totals):
        totals.add(MATCH, played.number, played.seats)
        most = max(most, len(totals.ahead))
    assert totals.added == 2000 and 100 < most < 400
