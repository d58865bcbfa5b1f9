"""The master's inputs against the engine, and against slower sums."""

from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod
from random import Random

import numpy as np
import pytest
from librt.vecs import vec

from jantaku import Game, Rules
from jantaku.bots import make_bot
from jantaku.bots.master import afterstate, suit_completions
from jantaku.bots.master.afterstate import MOVES, Afterstate
from jantaku.bots.master.completions import Completions
from jantaku.bots.master.endings import stakes_at
from jantaku.bots.master.features import Features
from jantaku.bots.master.situation import READING_COLUMNS, Situation
from jantaku.bots.master.tracker import DealTracker
from jantaku.bots.master.weights import shipped_weights
from jantaku.game import Action
from jantaku.game.internal import deal_of, table_of
from jantaku.shape.hand import hand_of
from jantaku.tiles import parse_tile, parse_tiles
from jantaku.tiles.kinds import HIDDEN, is_red, kind_of
from tests.support.tables import Stage


def decisions_of(preset, seed):
    """Those of a game in which calls and kans are common."""
    game, random, steady = Game(Rules.preset(preset, rounds=1), seed=seed), Random(seed), make_bot("steady")
    while not game.is_over:
        seat = game.waiting[0]
        view, legal = game.view(seat), game.legal_actions(seat)
        if len(legal) > 1:
            yield game, view, legal
        melds = [action for action in legal if action.type in ("pon", "daiminkan", "ankan", "kakan", "north")]
        game.act(seat, random.choice(melds) if melds and random.random() < 0.6 else steady.act(view, legal))


def dora_of(view):
    tiles = view.hand() + [tile for meld in view.melds() for tile in meld.tiles]
    return sum(view.dora.count(kind_of(tile)) + is_red(tile) for tile in tiles) + view.norths()


def tracker_of(table, events, start=0):
    return DealTracker(table, events, start, stakes_at(table.rules, events[start].position, ()))


def afterstate_of(view):
    tracker = tracker_of(table_of(view), view.events)
    tracker.catch_up()
    return Afterstate(Situation(tracker, view.seat, vec[float]([0.0] * 3 * READING_COLUMNS), 0))


@pytest.mark.parametrize("preset", ["tenhou", "ema2008", "tenhou-3p"])
def test_an_afterstate_is_the_hand_that_the_engine_leaves(preset):
    seen = set()
    for nth, (game, view, legal) in enumerate(decisions_of(preset, 3)):
        if nth % 8 and {action.type for action in legal} == {"discard"}:
            continue
        features = Features(shipped_weights(), [(tracker_of(table_of(view), view.events), view.seat, legal)])
        playing_on = {slot for slot, action in enumerate(legal) if MOVES[action.type] != afterstate.ENDS_THE_DEAL}
        assert set(features.slots) == playing_on
        for slot, given, shanten in np.stack([features.slots, features.given, features.shanten], 1).tolist():
            action, own, after = legal[slot], type(view)(view.rules, view.seat, view.events), afterstate_of(view)
            if MOVES[action.type] > afterstate.RIICHI:
                after.play(MOVES[action.type], action)
            if MOVES[action.type] <= afterstate.PON:
                after.discard(given)
            if action.type == "pass":
                assert given == HIDDEN
            elif not play_until_done(game.copy(), own, action, given):
                continue
            assert after.hand.tiles() == hand_of(own.hand(), view.rules.players).tiles()
            assert (after.is_closed, len(after.melds)) == (own.is_closed(), len(own.melds()))
            assert (after.dora, after.given, shanten) == (dora_of(own), given, after.hand.shanten())
            seen.add(action.type)
    assert seen >= {"discard", "riichi", "pon", "pass", "north" if preset == "tenhou-3p" else "chi"}


def play_until_done(game, view, action, thrown):
    """Shows the view the action's own events, unless another player's claim or the deal's end comes first."""
    seat, start = view.seat, len(game.events)
    game.act(seat, action)
    while len(game.events) == start:
        game.act(game.waiting[0], Action("pass"))
    if getattr(game.events[start], "seat", None) != seat:
        start += 1  # a riichi was accepted
    view.see(game.events[start])
    if action.type in ("chi", "pon"):
        if game.waiting != [seat]:
            return False
        start = len(game.events)
        game.act(seat, Action("discard", thrown))
        view.see(game.events[start])
    return True


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-3p"])
def test_the_referees_table_and_a_full_book_give_only_what_the_seat_sees(preset):
    trackers = {}
    for nth, (game, view, legal) in enumerate(decisions_of(preset, 5)):
        table = deal_of(game).table
        if table not in trackers:
            trackers[table] = tracker_of(table, game.events, len(game.events) - len(view.events))
        if nth % 3 == 0:
            referee, seat = (
                Features(shipped_weights(), [(tracker, view.seat, legal)])
                for tracker in (trackers[table], tracker_of(table_of(view), view.events))
            )
            assert np.array_equal(referee.rows, seat.rows) and np.array_equal(referee.context, seat.context)
            assert np.abs(seat.rows).max() < 100


@pytest.mark.parametrize("tiles", ["", "5m", "2346m", "1123344m", "1112345678999m"])
def test_a_suits_completions_are_the_sum_over_its_sets_and_pairs(tiles):
    held = Counter(parse_tiles(tiles) if tiles else [])
    found = suit_completions.suit_completions(sum(copies * 5**rank for rank, copies in held.items()))
    sets = [(rank,) * 3 for rank in range(9)] + [(rank, rank + 1, rank + 2) for rank in range(7)]
    for count, has_pair in np.ndindex(3, 2):
        total = 0
        for chosen in combinations_with_replacement(sets, count):
            for pair in [(rank, rank) for rank in range(9)] if has_pair else [()]:
                lacking = Counter(sum(chosen, pair)) - held
                total += prod(comb(4 - held[rank], n) * suit_completions.CLOSED_COPY**n for rank, n in lacking.items())
        assert found[2 * count + has_pair] == pytest.approx(total, rel=1e-4)


def completions_of(hand, discard):
    after = afterstate_of(Stage("tenhou", south=hand).play(f"S +{discard}").view("S"))
    completions = Completions(after)
    after.discard(parse_tile(discard))
    completions.count()
    return completions


def test_completions_rank_shapes_and_see_the_yaku():
    ryanmen, kanchan, penchan = (completions_of(f"234567m234p88p{wait}s", "4z") for wait in ("45", "46", "12"))
    assert ryanmen.closed > 1.5 * kanchan.closed and kanchan.closed > penchan.closed
    assert ryanmen.simples > 0.5 > 2 * penchan.simples and ryanmen.runs > 0.8 and ryanmen.flush < 1e-3
    flush = completions_of("12345679m11z555z", "9s")
    assert flush.flush > 0.5 and flush.yakuhai > 0.9
    assert completions_of("1199m2288p55s113z", "4z").seven_pairs > 0.9
