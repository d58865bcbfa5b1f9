"""What a view tells a bot, and a page."""

from random import Random

import pytest

from jantaku import HIDDEN, Action, Game, View, parse_tiles
from jantaku.game.events import DealEnded, DealStarted
from jantaku.game.items import deal_items
from jantaku.game.ledger import Ledger, changes_of
from jantaku.game.refusals import REASONS
from jantaku.rules import Rules
from tests.game.scenes import NO_YAKU, PINFU, PINFU_2, at
from tests.support.seekers import Seeker
from tests.support.tables import Stage


def test_a_view_says_what_is_on_offer_and_how_far_the_hand_is():
    table = Stage(east="123m456p789s1122z", south="33z", indicators="9p").play("E +3z")
    view = table.view("E")
    assert (view.phase, view.offer, view.shanten(), view.shanten(Action.parse("discard 1m"))) == ("draw", HIDDEN, 0, 1)
    assert view.useful_tiles() == view.useful_tiles(Action.parse("riichi 3z")) == {27: 2, 28: 2}
    assert view.default_action() == Action.parse("discard 3z")
    assert repr(view) == "<View of seat 0 (East): East 1, 69 tiles left, dora 1p, 123m456p789s1122z +3z>"

    view = table.play("E riichi 3z").view("S")
    assert (view.phase, [view.offer], view.has_ippatsu(0)) == ("discard", parse_tiles("3z"), True)
    assert view.default_action() == Action("pass")
    assert repr(view).endswith("seat 0 offers 3z>")

    view = table.play("S pon 3z 33z").view("S")
    assert (view.phase, view.has_ippatsu(0), view.is_closed(), view.is_closed(0)) == ("call", False, False, True)
    assert view.position == at(sticks=1, scores=[29_000, 30_000, 30_000, 30_000])
    with pytest.raises(ValueError, match="name a discard"):
        view.useful_tiles()
    with pytest.raises(ValueError, match="does not hold"):
        view.shanten(Action.parse("ankan 1111z"))
    assert "before the deal" in repr(View(Rules(), 0))
    assert "spectator" in repr(table.game.view(None))


@pytest.mark.parametrize(
    ("stage", "script", "wind", "barred"),
    [
        ({"east": PINFU}, "E +1z", "E", {}),
        ({"rules": "tenhou", "east": PINFU, "start": at(scores=[500, 0, 0, 0])}, "E +1z", "E", {"riichi": "no-points"}),
        ({"east": PINFU}, "until 1", "E", {"riichi": "too-late"}),
        ({"east": NO_YAKU, "furiten_riichi": False}, "E 4s, E +1z", "E", {"riichi": "furiten-riichi"}),
        ({"south": "123567m2399s55z1p"}, "E 5z, S pon 5z 55z, S discard 1p, S +1z", "S", {"riichi": "open"}),
        ({"east": "1112m456p789s555z"}, "E riichi, E +1m", "E", {"ankan": "riichi-kan"}),
        ({"east": PINFU, "west": "9s", "north": "78s"}, "E riichi, S 1z, W discard 9s", "E", {"pon": "riichi"}),
        ({"east": NO_YAKU, "north": "4s", "south": "44s"}, "later, N discard 4s", "E", {"ron": "no-yaku"}),
    ],
)
def test_a_barred_move_says_why(stage, script, wind, barred):
    assert Stage(**stage).play(script).view(wind).barred_moves() == barred


@pytest.mark.parametrize("preset", ["ema2008", "tenhou", "majsoul-3p"])
def test_barred_moves_have_reasons_and_items_add_up(preset):
    game, bot = Game(preset, seed=3), Seeker(Random(3))
    while not game.is_over:
        seat = game.waiting[0]
        view, legal = game.view(seat), game.legal_actions(seat)
        barred = view.barred_moves()
        assert set(barred.values()) <= set(REASONS)
        assert not set(barred) & {action.type for action in legal}
        game.act(seat, bot.act(view, legal))
    starts = [event.position for event in game.events if isinstance(event, DealStarted)]
    for start, ended in zip(starts, [event for event in game.events if isinstance(event, DealEnded)], strict=True):
        items = deal_items(game.rules, start, ended)
        assert changes_of([item[:3] for item in items], game.rules.players) == ended.changes
        for win in ended.wins:
            assert sum(it.points for it in items if (it.payee, it.reason) == (win.seat, "hand")) == win.score.points


def test_a_win_is_split_into_hand_counters_and_sticks():
    start = at(counters=2, sticks=1)
    table = Stage(south=PINFU, start=start).play("later, W 1s, S ron")
    assert deal_items(table.rules, start, table.ended) == [
        (2, 1, 1000, "hand"),
        (2, 1, 600, "counters"),
        (-1, 1, 1000, "sticks"),
    ]


def test_two_noten_players_each_pay_one_ready_player():
    table = Stage(east=PINFU, south=PINFU_2).play("until end")
    assert deal_items(table.rules, at(), table.ended) == [(2, 0, 1500, "noten"), (3, 1, 1500, "noten")]


def test_a_standing_holds_the_parts_of_its_sum():
    rules = Rules.preset("tenhou", round_results=True)
    standings = Ledger(rules, at(sticks=1, scores=[46_200, 30_400, 12_400, 10_000])).standings()
    first = standings[0]
    assert (first.score, first.sticks, first.oka, first.rounding, first.result) == (47_200, 1000, 20_000, 800, 58_000)
    for it in standings:
        assert it.result == it.score - it.return_points + it.rounding + it.oka + it.uma - it.penalty
