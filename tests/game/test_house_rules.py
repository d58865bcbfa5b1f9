"""The options in which clubs and leagues differ, each on and off."""

import pytest

from jantaku import Rules, Scoresheet, score
from jantaku.game.events import IndicatorTurned
from jantaku.game.items import deal_items
from jantaku.game.ledger import Ledger, Payout, tenpai_matters
from jantaku.scoring.payments import MANGAN
from tests.game.scenes import KAN_AND_READY, NO_YAKU, PINFU, PINFU_2, at, next_deal
from tests.support.tables import Stage

both_ways = pytest.mark.parametrize("on", [True, False])


@both_ways
def test_ippatsu(on):
    table = Stage(south=PINFU, ippatsu=on).play("later, S riichi")
    assert table.view("W").has_ippatsu(1) == on
    assert table.play("W 1s, S ron").yaku("S") == {"riichi": 1, "pinfu": 1} | ({"ippatsu": 1} if on else {})


@both_ways
def test_ura_dora(on):
    table = Stage(south=PINFU, ura="8s", ura_dora=on).play("later, S riichi, W 1s, S ron")
    assert (table.yaku("S").get("ura-dora"), len(table.ended.ura)) == ((2, 1) if on else (None, 0))


@pytest.mark.parametrize(
    ("options", "indicators", "dora", "ura"),
    [({}, 2, 4, 3), ({"kan_ura_dora": False}, 2, 4, 1), ({"kan_dora": False}, 1, None, 1)],
)
def test_kan_dora_and_the_ura_under_them(options, indicators, dora, ura):
    table = Stage(south=KAN_AND_READY, indicators="6z2z", ura="1m8s", **options)
    table.play("later, S +3z ankan 3333z, S riichi, W 1s, S ron")
    assert 1 + len(table.events(IndicatorTurned)) == indicators
    assert (table.yaku("S").get("dora"), table.yaku("S")["ura-dora"]) == (dora, ura)
    assert len(table.ended.ura) == (1 if options else 2)


def test_the_scorer_counts_only_the_bonuses_that_the_rules_have():
    win = {"dora": "8p1m", "ura": "2m4p", "flags": ["riichi", "ippatsu"]}
    assert score("23m456p234789s99p", "1m", **win, rules="wrc").han == 8
    assert dict(score("23m456p234789s99p", "1m", **win, rules="jpml").yaku) == {"riichi": 1, "pinfu": 1, "dora": 2}


@both_ways
def test_a_kan_after_riichi(on):
    table = Stage(south=KAN_AND_READY, kan_after_riichi=on).play("S riichi, S +3z")
    assert table.can("S", "ankan") == on
    assert table.view("S").barred_moves() == ({} if on else {"ankan": "no-riichi-kan"})


@both_ways
def test_suji_kuikae(on):
    table = Stage("tenhou", south="1234p", suji_kuikae=on).play("E 1p, S chi 1p 23p")
    assert table.offered("S") & {"discard 1p", "discard 4p"} == ({"discard 4p"} if on else set())


@pytest.mark.parametrize(("each", "ron", "tsumo"), [(100, 1600, 2100), (500, 4000, 4500), (0, 1000, 1500)])
def test_a_counters_value(each, ron, tsumo):
    stage = {"south": PINFU, "start": at(counters=2), "counter_points_each": each}
    assert Stage(**stage).play("later, W 1s, S ron").ended.changes[1] == ron
    table = Stage(**stage).play("later, S +1s tsumo")
    assert table.ended.changes[1] == tsumo
    items = deal_items(table.rules, table.start, table.ended)
    assert sum(item.points for item in items if item.reason == "counters") == 6 * each


@pytest.mark.parametrize(
    ("preset", "each", "tenpai", "changes"),
    [
        ("ema2008", 1000, [0], [3000, -1000, -1000, -1000]),
        ("ema2008", 2000, [0, 1], [3000, 3000, -3000, -3000]),
        ("ema2008", 0, [0], [0, 0, 0, 0]),
        ("tenhou-3p", 1500, [0, 1], [1500, 1500, -3000]),
    ],
)
def test_the_noten_payment(preset, each, tenpai, changes):
    sheet = Scoresheet(Rules.preset(preset, noten_points_each=each))
    sheet.draw(tenpai)
    assert [points - sheet.rules.start_points for points in sheet.scores] == changes


@pytest.mark.parametrize(
    ("keeps", "after_win", "after_tenpai", "after_noten"),
    [
        ("any-draw", "East 1-1", "East 1-1", "East 1-1"),
        ("tenpai", "East 1-1", "East 1-1", "East 2-1"),
        ("win", "East 1-1", "East 2-1", "East 2-1"),
        ("nothing", "East 2", "East 2-1", "East 2-1"),
    ],
)
def test_what_keeps_the_dealer(keeps, after_win, after_tenpai, after_noten):
    assert next_deal(Stage(east=PINFU, dealer_stays_on=keeps).play("later, W 1s, E ron")) == after_win
    assert next_deal(Stage(east=PINFU, dealer_stays_on=keeps).play("until end")) == after_tenpai
    assert next_deal(Stage(dealer_stays_on=keeps).play("until end")) == after_noten


def test_nobody_need_show_a_hand_where_tenpai_changes_nothing():
    assert [tenpai_matters(Rules.preset(name)) for name in ("saikouisen-classic", "mu", "jpml")] == [False, True, True]


@both_ways
def test_formal_tenpai(on):
    table = Stage(east=NO_YAKU, south="123567m2399s44z1p", formal_tenpai=on)
    table.play("E 4z, S pon 4z 44z, S discard 1p, until end")
    assert table.ended.tenpai == ((0, 1) if on else (0,))  # East could still win by self-draw


@pytest.mark.parametrize(
    ("loss", "others", "dealers", "cheap"),
    [(True, (4000, 2000), (4000, 4000), (700, 400)), (False, (5000, 3000), (6000, 6000), (900, 600))],
)
def test_tsumo_loss(loss, others, dealers, cheap):
    rules = Rules.preset("tenhou-3p", tsumo_loss=loss)
    assert score("123567p789s2399s", "1s", tsumo=True, rules=rules).payments == cheap
    assert [paid.points for paid in Ledger(rules).win([Payout(1, MANGAN)], None)] == list(others)
    assert [paid.points for paid in Ledger(rules).win([Payout(0, MANGAN)], None)] == list(dealers)
    assert Ledger(rules).win([Payout(1, MANGAN, ((2, MANGAN),))], None) == [(2, 1, sum(others))]


@both_ways
def test_nuki_dora(on):
    table = Stage("tenhou-3p", nuki_dora=on).play("E +4z")
    assert (table.can("E", "north"), table.view("E").barred_moves()) == (on, {})


@both_ways
def test_liability(on):
    table = Stage(south="556677z23m99s147p", pao=on).play("""
        E 5z, S pon 5z 55z, S discard 1p, E 6z, S pon 6z 66z, S discard 4p
        N 7z, S pon 7z 77z, S discard 7p, S +1m tsumo""")
    assert table.ended.changes == ((0, 32_000, 0, -32_000) if on else (-16_000, 32_000, -8000, -8000))


@both_ways
def test_liability_for_a_win_after_a_fed_kan(on):
    table = Stage(south=KAN_AND_READY, pao_rinshan=on).play("later, N 3z, S daiminkan 3z 333z, S +1s tsumo")
    assert table.ended.changes == ((0, 1500, 0, -1500) if on else (-700, 1500, -400, -400))
    later = Stage(south="123567m2399s555z", pao_rinshan=on).play("N 5z, S daiminkan 5z 555z, S discard, S +1s tsumo")
    assert later.win("S").liable == ()


@pytest.mark.parametrize(
    ("share", "keep_own", "sticks"),
    [(False, True, [1000, 1000, 0]), (True, True, [400, 1300, 300]), (True, False, [700, 700, 600])],
)
def test_how_several_winners_split_the_sticks(share, keep_own, sticks):
    ledger = Ledger(Rules(winners_share_sticks=share, winners_keep_own_stick=keep_own), at(sticks=1))
    ledger.riichi(2)
    paid = ledger.win([Payout(seat, MANGAN) for seat in (1, 2, 3)], 0)
    assert [sum(points for *who, points in paid if who == [-1, seat]) for seat in (1, 2, 3)] == sticks
    assert ledger.sticks == 0


@both_ways
def test_a_dealer_who_is_the_farther_winner(on):
    table = Stage(east=PINFU, north=PINFU_2, dealer_stays_as_any_winner=on).play("later, W 1s, N ron, E ron")
    assert next_deal(table) == ("East 1-1" if on else "East 2")


def after_a_mangan(start, winner=1, discarder=2, **options):
    ledger = Ledger(Rules.preset("tenhou", **options), start)
    ledger.win([Payout(winner, MANGAN)], discarder)
    return "over" if ledger.is_over else str(ledger.position)


@both_ways
def test_what_else_ends_a_game(on):
    expected = "over" if on else "East 2"
    assert after_a_mangan(at(scores=[30_000, 30_000, 8000, 32_000]), bust_at_zero=on) == expected
    assert after_a_mangan(at(scores=[20_000, 47_000, 20_000, 13_000]), end_at_points=55_000 * on) == expected
    assert after_a_mangan(at(), single_deal=on) == expected


@both_ways
def test_a_whole_extension(on):
    assert after_a_mangan(at("West 1"), whole_extension=on) == ("West 2" if on else "over")
    assert after_a_mangan(at("West 1"), winner=0, whole_extension=on) == ("West 1-1" if on else "over")
    assert after_a_mangan(at("West 4"), whole_extension=on, extension_rounds=2) == "over"


@pytest.mark.parametrize(
    ("scores", "uma"),
    [
        ([45_000, 28_000, 27_000, 20_000], [12, -1, -3, -8]),
        ([45_000, 30_000, 25_000, 20_000], [8, 4, -4, -8]),
        ([45_000, 31_000, 30_000, 14_000], [8, 3, 1, -12]),
        ([60_000, 20_000, 20_000, 20_000], [12, -4, -4, -4]),
        ([30_000] * 4, [0, 0, 0, 0]),
    ],
)
def test_uma_that_depends_on_who_has_the_return_points(scores, uma):
    floating = Ledger(Rules.preset("jpml"), at(scores=scores)).standings()
    assert [standing.uma // 1000 for standing in floating] == uma
    fixed = Ledger(Rules.preset("jpml", uma_one_above=(), uma_one_below=()), at(scores=scores)).standings()
    assert fixed[0].uma == (8000 if uma[0] else 0)


@pytest.mark.parametrize(
    ("hundreds", "scores", "results"),
    [
        (True, [30_400, 30_300, 30_300], [17_100, 17_000, 16_900]),
        (False, [30_334, 30_333, 30_333], [17_001, 17_000, 16_999]),
    ],
)
def test_three_tied_leaders(hundreds, scores, results):
    rules = Rules.preset("mleague", ties_in_hundreds=hundreds)
    sheet = Scoresheet(rules, start=at("South 4", sticks=1, scores=[30_000, 30_000, 30_000, 9000]))
    sheet.draw([])
    assert (sheet.scores[:3], sheet.results()) == (scores, [*results, -51_000])


def test_uma_and_oka_are_split_as_one_sum():
    rules = Rules.preset("mleague", uma=(20_000, 10_000, -10_000, -20_000))
    tied = Ledger(rules, at(scores=[30_000, 30_000, 30_000, 10_000])).standings()
    assert [standing.result for standing in tied] == [13_400, 13_300, 13_300, -40_000]
    assert all(it.result == it.score - it.return_points + it.rounding + it.oka + it.uma for it in tied)
