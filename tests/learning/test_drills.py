"""Each generated drill's answer, checked by another way through the engine than the one that made it."""

import os
from collections import Counter
from random import Random

import pytest

from jantaku import Action, Game, Rules, Wall, score
from jantaku.game.events import DealEnded, Discarded
from jantaku.game.ledger import Ledger, Payout
from jantaku.learning.drills import DRILLS, question
from jantaku.review import LANGUAGES, Words
from jantaku.scoring.payments import base_points
from jantaku.shape.hand import hand_of
from jantaku.tiles import kind_of, parse_tile, tile_name
from jantaku.tiles.kinds import KINDS, is_in_play
from tests.support.house_rules import random_rules

SEEDS = range(200 if os.environ.get("JANTAKU_FULL") else 3)
everywhere = pytest.mark.parametrize("rules", list(map(Rules.preset, ["ema2008", "mleague", "tenhou-3p"])), ids=repr)


def questions(drill, rules):
    return (question(drill, rules, seed) for seed in SEEDS)


@everywhere
def test_efficiency_by_trying_every_draw_after_every_discard(rules):
    for asked in questions("efficiency", rules):
        merits, unseen = {}, asked.view.unseen()
        for option in asked.options:
            rest = asked.view.hand()
            rest.remove(Action.parse(option.id).tile)
            shanten = hand_of(rest, rules.players).shanten()
            draws = [kind for kind in range(KINDS) if unseen[kind]]
            outs = sum(unseen[kind] for kind in draws if hand_of([*rest, kind], rules.players).shanten() < shanten)
            merits[option.id] = (shanten, -outs)
        assert {Action.parse(id).tile for id in merits} == set(asked.view.hand())
        assert set(asked.right) == {id for id, merit in merits.items() if merit == min(merits.values())}


@everywhere
def test_waits_by_dealing_the_hand_and_asking_the_referee_for_a_tsumo(rules):
    rules = rules.replace(red_fives=(0, 0, 0))
    for asked in questions("waits", rules):
        hand = asked.view.hand()
        draws = [kind for kind in range(KINDS) if is_in_play(kind, rules.players) and hand.count(kind) < 4]
        games = {kind: Game(rules, walls=[Wall.arranged(rules, hands=[hand], draws=[kind])]) for kind in draws}
        winning = {tile_name(kind) for kind, game in games.items() if Action("tsumo") in game.legal_actions(0)}
        assert set(asked.right) == winning <= {one.id for one in asked.options}
        assert len(winning) >= 2


@everywhere
def test_safe_tiles_by_reading_the_rivers(rules):
    for asked in questions("safety", rules):
        discards = [event for event in asked.view.events if isinstance(event, Discarded)]
        (at,) = [at for at, one in enumerate(discards) if one.riichi]
        safe = {kind_of(one.tile) for nth, one in enumerate(discards) if nth > at or one.seat == discards[at].seat}
        assert set(map(parse_tile, asked.right)) == safe & set(map(kind_of, asked.view.hand()))


@everywhere
def test_han_and_fu_by_the_scorer_from_only_what_the_question_states(rules):
    for asked in questions("counting", rules):
        view, is_tsumo = asked.view, asked.ask.key.endswith("tsumo")
        hand, tile = view.hand(), parse_tile(asked.ask.values["tile"].strip("[]"))
        if is_tsumo:
            hand.remove(tile)
        winds = {"seat": tile_name(view.seat_wind()), "round": tile_name(view.round_wind)}
        more = {"melds": view.melds(), "dora": view.indicators, "norths": view.norths(), "rules": rules}
        value = score(hand, tile, tsumo=is_tsumo, flags="riichi" * view.in_riichi(), **winds, **more)
        assert asked.right == [f"{value.han} han", f"{value.fu} fu"]


@everywhere
def test_the_last_deal_by_the_final_standings(rules):
    for asked in questions("last-deal", rules):
        view, how = asked.view, asked.ask.values["how"]
        seats = {f"wind.{tile_name(view.seat_wind(seat))}": seat for seat in range(rules.players)}
        rival, source = seats[asked.ask.values["rival"].key], seats[how.values["wind"].key] if how.values else None
        enough = []
        for option in asked.options:
            ledger = Ledger(rules, view.position)
            ledger.win([Payout(view.seat, base_points(*map(int, option.id.split()), rules))], source)
            enough += [option.id] * (ledger.standings()[view.seat].place < ledger.standings()[rival].place)
        assert asked.right == enough[:1]
        assert 0 < len(enough) < len(asked.options)


@pytest.mark.parametrize("drill", DRILLS)
def test_a_seed_gives_the_same_question_under_any_rules_in_every_language(drill):
    for seed in SEEDS[:3]:
        rules = random_rules(Random(seed))
        asked, again = (question(drill, rules, seed) for _ in range(2))
        assert (asked.view.events, asked.right) == (again.view.events, again.right)
        assert not any(isinstance(event, DealEnded) for event in asked.view.events)
        assert max(Counter(one.id for one in asked.options).values()) == 1
        right = asked.right[:1] if asked.form == "discard" else asked.right
        wrong = next(one.id for one in asked.options if one.id not in asked.right)
        assert [asked.is_right(answer) for answer in (right, right[1:], [*right, wrong])] == [True, False, False]
        assert all(
            Words(language).sentence(said) for language in LANGUAGES for said in [asked.ask, *asked.why.values()]
        )
