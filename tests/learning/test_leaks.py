"""Leaks: planted flaws are found, the sums are right, and memory stays flat."""

import pickle
from random import Random

import pytest

from jantaku.game.tally import Tally
from jantaku.learning.deck import RETRY_SECONDS, after_answer
from jantaku.learning.leaks.rates import PRESETS, self_play, wilson
from jantaku.learning.leaks.summary import Mistake, Summary, summarise
from jantaku.learning.leaks.totals import Totals
from jantaku.records.model import seats_named
from jantaku.review import DEFAULT_JUDGE, make_judge
from tests.learning.flawed import FLAWS, record_of


@pytest.mark.parametrize("category", FLAWS)
def test_a_planted_flaw_is_the_top_leak(category, scale):
    totals, judge = Totals(), make_judge()
    for seed in range(scale(2, 20)):
        totals.add(str(seed), summarise(record_of(FLAWS[category], DEFAULT_JUDGE, seed, rounds=1), seed % 4, judge))
    top = totals.leaks(judge).categories[0]
    assert (top.name, top.loss > 0) == (category, True)


def added(losses, tally=None, preset="tenhou"):
    totals = Totals()
    for nth, loss in enumerate(losses):
        mistakes = [Mistake("", "value", "", "", loss, "slip", 1)] * (loss > 0)
        totals.add(f"game {nth}", Summary(preset, tally or Tally(10, 2, 1, 2, 3), 100, mistakes))
    return totals


def test_losses_add_up_with_an_interval_and_the_worst_examples():
    leaks = added([300, 0, 900, 600]).leaks(make_judge())
    top = leaks.categories[0]
    assert (top.name, top.decisions, top.loss, top.per_game) == ("value", 3, 1800, 450)
    assert top.interval == (0, 1066)  # 450 ± 3.182 × 387.3 / 2
    assert [one.game for one in top.examples] == ["game 2", "game 3", "game 0"]
    assert (leaks.games, leaks.deals, leaks.decisions, leaks.is_too_few) == (4, 40, 400, True)


@pytest.mark.parametrize(("slope", "change"), [(-30, "shrinking"), (0, "unclear"), (30, "growing")])
def test_a_trend_is_claimed_only_where_it_stands_out_of_the_noise(slope, change):
    random = Random(1)
    leaks = added([2000 + slope * nth + random.randint(-500, 500) for nth in range(50)]).leaks(make_judge())
    top = leaks.categories[0]
    assert (top.change, leaks.period, len(top.trend), leaks.is_too_few) == (change, 8, 7, False)


def test_too_few_games_claim_no_trend():
    assert added([900, 900, 900, 300, 300, 300]).leaks(make_judge()).categories[0].change == "unclear"


def test_memory_does_not_grow_with_the_games():
    few, many = (len(pickle.dumps(added([500] * games))) for games in (24, 1536))
    assert many < few * 1.2


def test_rates_have_wilsons_interval_and_stand_beside_the_bots_under_like_rules():
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    for preset in PRESETS:
        win = added([0], preset=preset).leaks(make_judge()).rates[0]
        assert (win.name, win.rate) == ("win", 0.2)
        assert win.usual == pytest.approx(self_play().tallies[preset].win_rate)


def test_the_rates_to_compare_with_are_the_masters_over_many_deals():
    assert self_play().bot == "master" and all(each.deals > 800 for each in self_play().tallies.values())


def test_a_name_is_found_however_it_is_typed_but_an_exact_one_comes_first():
    assert seats_named(["Aki", "Bo", "", "Cy"], [" ＢＯ "]) == [1]
    assert seats_named(["aki", "Aki", "", ""], ["Aki"]) == [1]
    assert seats_named(["Aki", "Bo", "", ""], [""]) == []


def test_a_card_waits_longer_after_each_right_answer_and_returns_soon_after_a_wrong_one():
    memory, now, waits = None, 1.8e9, []
    for _ in range(4):
        memory = after_answer(memory, "best", now)
        waits.append(memory.due - now)
        now = memory.due
    assert 86_400 <= waits[0] < waits[1] < waits[2] < waits[3]
    lapsed = after_answer(memory, "mistake", now)
    assert lapsed.due == now + RETRY_SECONDS
    assert after_answer(lapsed, "best", lapsed.due).due - lapsed.due < waits[3]
