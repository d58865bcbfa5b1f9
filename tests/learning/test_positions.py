"""Position strings, and the filling of typed positions."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from binascii import crc_hqx
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jantaku import Game, Rules, parse_tiles
from jantaku.game.events import Called
from jantaku.learning.positions import PositionError, SeatSetup, Setup, filled, read_position, setup_of, write_position
from jantaku.learning.positions.suits import fair_orders, swapped, swapped_action
from jantaku.tiles import format_tiles
from tests.support.house_rules import random_rules

HAND = "123m456p46789s22z3z"
SEATS = (SeatSetup(melds="345m 7777z"), SeatSetup(ankans="1z"), SeatSetup(riichi=3))
BUSY = write_position(filled(Setup("123m456p789s22z", seats=SEATS), Rules()))
quick = settings(max_examples=15, deadline=None, derandomize=True, database=None)


def moments(rules, seed):
    """The game at each decision of a deal in which players call, kan and declare whenever they can."""
    game, random = Game(rules, seed=seed), Random(seed)
    while len(game.walls) == 1 and not game.is_over:
        seat = game.waiting[0]
        yield game, seat
        view, legal = game.view(seat), game.legal_actions(seat)
        bold = [one for one in legal if one.type in ("riichi", "ankan", "kakan", "daiminkan", "north")]
        bold += [one for one in legal if one.type in ("pon", "chi") and seat % 2]
        discards = sorted((one for one in legal if one.type == "discard"), key=view.shanten)
        game.act(seat, random.choice(bold) if bold else discards[0] if discards else legal[-1])


@quick
@given(st.integers(0, 10**6), st.sampled_from(["ema2008", "tenhou", "majsoul-3p", "jpml", None]))
def test_a_string_gives_back_all_that_the_seat_saw(seed, preset):
    rules = Rules.preset(preset) if preset else random_rules(Random(seed))
    for nth, (game, seat) in enumerate(moments(rules, seed)):
        if nth % 5 == seed % 5:
            view = game.view(seat)
            string = write_position(view)
            back = read_position(string)
            assert (back.events, back.rules, back.seat) == (view.events, rules, seat)
            assert back.legal_actions() == game.legal_actions(seat)
            assert len(string) < 300 or not preset


def test_those_deals_have_every_kind_of_meld():
    ends = [list(moments(Rules(), seed))[-1][0] for seed in range(30)]
    types = {event.meld.type for game in ends for event in game.events if isinstance(event, Called)}
    assert types == {"chi", "pon", "daiminkan", "kakan", "ankan"}
    for seed in range(30):
        for game, seat in moments(Rules(), seed):
            view = game.view(seat)
            if any(isinstance(event, Called) and len(event.meld.tiles) == 4 for event in view.events[-4:]):
                assert read_position(write_position(view)).events == view.events


@quick
@given(st.integers(0, 10**6), st.sampled_from(["ema2008", "tenhou-3p"]))
def test_a_string_is_the_same_whatever_the_hidden_tiles_are(seed, preset):
    for nth, (game, seat) in enumerate(moments(Rules.preset(preset), seed)):
        if nth == seed % 50:
            other = game.reshuffled(seat, seed=seed)
            assert other.walls[0] != game.walls[0]
            assert write_position(other.view(seat)) == write_position(game.view(seat))
            break


def test_a_link_spaces_and_line_breaks_change_nothing():
    string = write_position(filled(Setup(HAND), Rules()))
    for typed in (
        f"https://club.example/position?p={string}&answer=1",
        f" {string[:40]}\r\n{string[40:]}\n",
        f"<{string}>.",
    ):
        assert write_position(read_position(typed)) == string


def test_every_cut_and_every_slip_of_a_character_is_refused():
    string = write_position(filled(Setup(HAND), Rules()))
    for at in range(len(string) - 1):
        for damaged in (string[:at], string[:at] + "AB"[string[at] == "A"] + string[at + 1 :]):
            with pytest.raises(PositionError):
                read_position(damaged)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "no position"),
        ("jt2.ema2008.AAAA", "version 2"),
        ("jt1.ema2008.", "cut short"),
        ("jt1." + "A" * 10**7, "at most"),
    ],
    ids=["empty", "newer", "bare", "huge"],
)
def test_a_bad_string_is_refused_with_its_cause(text, says):
    with pytest.raises(PositionError, match=says):
        read_position(text)


@settings(quick, max_examples=400)
@given(st.lists(st.tuples(st.integers(0, 500), st.integers(0, 255)), min_size=1, max_size=3))
def test_altered_data_with_a_right_checksum_is_refused_or_is_a_position(changes):
    data = bytearray(urlsafe_b64decode(BUSY.removeprefix("jt1.ema2008.") + "==")[2:])
    for at, byte in changes:
        data[at % len(data)] = byte
    string = "jt1.ema2008." + urlsafe_b64encode(crc_hqx(b"ema2008" + data, 0xFFFF).to_bytes(2) + data).decode()
    with suppress(PositionError):
        view = read_position(string)
        assert view.legal_actions()
        assert min(view.unseen()) >= 0


def test_what_is_left_out_is_filled_in_without_touching_the_hand():
    view = filled(Setup(HAND), Rules())
    assert (format_tiles(view.hand()), format_tiles([view.drawn()])) == ("123m456p46789s223z", "3z")
    assert [len(view.discards(seat)) for seat in range(4)] == [6, 5, 5, 5]
    assert view.scores == [30_000] * 4
    assert not {one.tile for seat in range(4) for one in view.discards(seat)} & {*view.hand(), *parse_tiles("5s")}
    assert not set(view.dora) & set(view.hand())


@pytest.mark.parametrize("preset", ["ema2008", "tenhou-3p"])
@pytest.mark.parametrize(
    ("hand", "needed"), [("119m1469p19s12345z", "67z"), ("19m1469p19s123456z", "7z"), ("19m14569p119s1234z", "567z")]
)
def test_what_is_filled_in_leaves_thirteen_orphans_their_tiles(hand, needed, preset):
    unseen = filled(Setup(hand), Rules.preset(preset)).unseen()
    assert min(unseen[kind] for kind in parse_tiles(needed)) >= 3


def test_all_that_is_typed_is_kept():
    seats = (
        SeatSetup(score=41_000, river="19m4z6p", riichi=2),
        SeatSetup(melds="777z 789m"),
        SeatSetup(score=12_300, melds="555z", ankans="9p"),
    )
    setup = Setup("23p406s11z8p", "3s6z", turn=9, round="s", deal=3, seat="West", counters=2, sticks=1, seats=seats)
    view = filled(setup, Rules())
    assert (view.seat, str(view.position), view.sticks, format_tiles(view.indicators)) == (0, "South 3-2", 2, "3s6z")
    assert view.scores == [12_300, 32_300, 41_000, 32_400]
    assert [(format_tiles([one.tile]), one.sideways) for one in view.discards(2) if not one.claimed][-2:] == [
        ("4z", True),
        ("6p", False),
    ]
    assert sorted(map(repr, view.melds())) == ["<ankan 9999p>", "<pon 555z>"]
    assert list(map(repr, view.melds(3))) == ["<pon 777z>", "<chi 789m>"]
    assert len(view.discards()) == 8


@quick
@given(st.integers(0, 10**6), st.sampled_from(["ema2008", "tenhou-3p"]))
def test_a_real_position_survives_the_editor(seed, preset):
    rules = Rules.preset(preset)
    for nth, (game, seat) in enumerate(moments(rules, seed)):
        view = game.view(seat)
        if nth % 7 == seed % 7 and view.phase == "draw" and view.tiles_left > 30:
            again = filled(setup_of(view), rules)
            assert (again.hand(), again.drawn(), again.scores) == (view.hand(), view.drawn(), view.scores)
            for other in range(rules.players):
                before, after = (
                    [one.tile for one in each.discards(other) if not one.claimed] for each in (view, again)
                )
                assert after[len(after) - len(before) :] == before
                assert sorted(one.tiles for one in again.melds(other)) == sorted(one.tiles for one in view.melds(other))


@pytest.mark.parametrize(
    ("setup", "says"),
    [
        (Setup("123m"), "needs 14 tiles"),
        (Setup("11111m456p789s222z"), "too many 1m"),
        (Setup("1111m456p789s2223z", "1m"), "too many 1m"),
        (Setup("123x"), "not a suit"),
        (Setup(HAND, "1z5z"), "too many dora indicators"),
        (Setup(HAND, turn=0), "from 1"),
        (Setup(HAND, turn=19), "run out"),
        (Setup(HAND, turn=10**9), "run out"),
        (Setup(HAND, round="W"), "no such round"),
        (Setup(HAND, deal=5), "no such round"),
        (Setup(HAND, counters=-1), "from 0"),
        (Setup(HAND, turn=2, seats=(SeatSetup(river="1p1s9p"),)), "East has done too much for turn 2"),
        (Setup(HAND, seats=(SeatSetup(melds="135m"),)), "East's melds"),
        (Setup(HAND, seats=(SeatSetup(melds="555z", riichi=0),)), "East cannot have declared"),
        (Setup("147m147p147s12345z", seats=(SeatSetup(), SeatSetup(riichi=0))), "South cannot have declared"),
        (Setup(HAND, seats=(SeatSetup(riichi=0),) * 4), "Four riichi"),
        (Setup(HAND, seats=(SeatSetup(score=25_000),) * 4), "should make 120,000"),
        (Setup(HAND, seats=(SeatSetup(score=25_050),)), "multiple of 100"),
        (Setup(HAND, seats=(SeatSetup(norths=1),)), "three players"),
    ],
)
def test_an_impossible_position_says_why(setup, says):
    with pytest.raises(PositionError, match=says):
        filled(setup, Rules())


def test_the_rules_decide_which_tiles_and_seats_there_are():
    with pytest.raises(PositionError, match="no 2m"):
        filled(Setup(HAND), Rules.preset("tenhou-3p"))
    with pytest.raises(PositionError, match="no 0p"):
        filled(Setup("123m406p46789s223z"), Rules.preset("wrc"))
    with pytest.raises(PositionError, match="nobody sits North"):
        filled(Setup(HAND, seat="N"), Rules.preset("tenhou-3p"))


@quick
@given(st.integers(0, 10**6), st.sampled_from(["ema2008", "tenhou-3p"]))
def test_swapping_suits_changes_no_choice_and_no_value(seed, preset):
    for nth, (game, seat) in enumerate(moments(Rules.preset(preset), seed)):
        view = game.view(seat)
        for order in fair_orders(view) if nth % 23 == seed % 23 else ():
            twin = read_position(write_position(swapped(view, order)))
            assert set(twin.legal_actions()) == {swapped_action(one, order) for one in view.legal_actions()}
            assert sorted((one.left, one.ron) for one in twin.waits()) == sorted(
                (one.left, one.ron) for one in view.waits()
            )


def test_suits_that_the_rules_tell_apart_are_not_swapped():
    assert len(fair_orders(filled(Setup(HAND), Rules()))) == 6
    assert fair_orders(filled(Setup(HAND), Rules(red_fives=(1, 2, 1)))) == [(0, 1, 2), (2, 1, 0)]
    assert fair_orders(filled(Setup("2233446688s66z19m"), Rules())) == [(0, 1, 2), (1, 0, 2)]
    assert (0, 2, 1) not in fair_orders(filled(Setup("2233446688p66z19m"), Rules()))
