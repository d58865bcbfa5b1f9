"""The master's arrays against the engine, one hand at a time."""

from random import Random

import numpy as np
import pytest

from jantaku import Game, Rules
from jantaku.bots import make_bot
from jantaku.bots.master.afterstates import ENDS_THE_DEAL, NONE
from jantaku.bots.master.features import Features
from jantaku.bots.master.observation import DealTracker, Decision
from jantaku.bots.master.shapes import IN_PLAY, Shapes
from jantaku.bots.master.weights import shipped_weights
from jantaku.game import Action
from jantaku.game.internal import deal_of, table_of
from jantaku.shape.hand import hand_of
from jantaku.tiles.kinds import KINDS, is_red, kind_of, kinds_in


@pytest.mark.parametrize("players", [3, 4])
def test_shanten_and_useful_tiles_are_the_engines(players):
    random, hands = Random(players), []
    for _ in range(1500):
        kinds = random.sample(np.flatnonzero(IN_PLAY[players]).tolist(), random.choice([6, 12, 27]))
        hands.append(hand_of(random.sample(kinds * 4, random.choice([13, 13, 13, 10, 7, 4, 1])), players))
    counts = np.array([hand.counts[:KINDS] for hand in hands], np.int8).T
    shapes = Shapes(counts, counts.sum(0) // 3, players)
    assert shapes.shanten.tolist() == [hand.shanten() for hand in hands]
    useful = shapes.useful() & (counts < 4) & IN_PLAY[players][:, None]
    assert [np.flatnonzero(each).tolist() for each in useful.T] == [kinds_in(hand.useful()) for hand in hands]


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


@pytest.mark.parametrize("preset", ["tenhou", "ema2008", "tenhou-3p"])
def test_an_afterstate_is_the_hand_that_the_engine_leaves(preset):
    seen = set()
    for nth, (game, view, legal) in enumerate(decisions_of(preset, 3)):
        if nth % 8 and {action.type for action in legal} == {"discard"}:
            continue
        after = Features(
            shipped_weights(), [Decision(DealTracker(table_of(view), view.events), view.seat, legal)]
        ).after
        assert set(after.slots) == {slot for slot, action in enumerate(legal) if action.type not in ENDS_THE_DEAL}
        for row, slot in enumerate(after.slots):
            action, own = legal[slot], type(view)(view.rules, view.seat, view.events)
            if action.type == "pass":
                assert after.given[row] == NONE
            elif not play_until_done(game.copy(), own, action, after.given[row]):
                continue
            assert after.hands[:KINDS, row].tolist() == hand_of(own.hand(), view.rules.players).counts[:KINDS]
            assert (after.is_closed[row], after.sets[row]) == (own.is_closed(), 4 - len(own.melds()))
            assert after.dora[row] == dora_of(own)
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
        game.act(
            seat,
            min(
                (each for each in game.legal_actions(seat) if kind_of(each.tile) == thrown), key=lambda each: each.tile
            ),
        )
        view.see(game.events[start])
    return True


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-3p"])
def test_the_referees_table_gives_training_only_what_the_seat_sees(preset):
    trackers = {}
    for nth, (game, view, legal) in enumerate(decisions_of(preset, 5)):
        table = deal_of(game).table
        if table not in trackers:
            trackers[table] = DealTracker(table, game.events, len(game.events) - len(view.events))
        if nth % 5 == 0:
            referee, seat = (
                Features(shipped_weights(), [Decision(tracker, view.seat, legal)])
                for tracker in (trackers[table], DealTracker(table_of(view), view.events))
            )
            assert np.array_equal(referee.rows, seat.rows) and np.array_equal(referee.context, seat.context)
            assert np.abs(seat.rows).max() < 50
