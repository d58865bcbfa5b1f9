"""Whichever move a judge prefers to whichever other, the reason quotes the figures shown and claims only what holds."""

import json
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from jantaku import Action, Game, Position, Rules
from jantaku.bots.assessment import assess
from jantaku.review import CATEGORIES, LANGUAGES, Judge, Words, advise, make_judge
from jantaku.review.reasons import NO_CAUSE
from jantaku.review.scale import Scale
from jantaku.review.words import WEB, percent
from jantaku.tiles import kind_of, parse_tile
from jantaku.tiles.kinds import SOUTH
from tests.review.games import positions
from tests.support.tables import Stage

ENGLISH = Words("en")
STRINGS = json.loads((WEB / "strings" / "en" / "coach.json").read_bytes())
CALLS, KANS, WINS = ("chi", "pon"), ("ankan", "kakan", "daiminkan"), ("ron", "tsumo")


def kind(choice):
    return kind_of(parse_tile(choice.discard))


def is_dora(c, choice):
    return kind(choice) in c.view.dora or choice.discard[0] == "0"


def is_alone(c, choice):
    own, others = kind(choice), [kind_of(tile) for tile in c.view.hand()]
    others.remove(own)
    return not any(one == own or (own < 27 and one // 9 == own // 9 and abs(one - own) <= 2) for one in others)


def is_yakuhai(c, own):
    return own >= 31 or own in (c.view.seat_wind(), c.view.round_wind)


def number(c, name):
    """The least of a range."""
    return float(str(c.said[name]).split("–")[0].replace(",", ""))


def is_enough_from_anyone(c):
    target, rises = int(c.said["target"].key[-1]), c.advice.stakes.rises
    enough = {one.opponent for one in rises if one.place <= target and one.points <= number(c, "needed")}
    return enough >= {one.seat for one in c.advice.threats}


def is_dama(c):
    return (c.good.type, c.good.shanten, c.bad.type) == ("discard", 0, "riichi")


def is_safer(c):
    return c.chance < c.chance2


def is_level(c):
    return c.good.shanten == c.bad.shanten


def is_passing(c):
    return c.good.type == "pass" and c.bad.type in (*CALLS, "daiminkan")


CLAIMS = {
    "why.forced": lambda c: len(c.advice.choices) == 1,
    "why.win": lambda c: c.good.type in WINS,
    "why.decline": lambda c: c.bad.type in WINS,
    "why.decline-place": lambda c: c.bad.type in WINS and c.advice.stakes.place > 1,
    "why.abort": lambda c: c.good.type == "nine-terminals",
    "why.play-on": lambda c: c.bad.type == "nine-terminals",
    "why.place-value": lambda c: number(c, "ron2") < number(c, "needed") <= number(c, "ron"),
    "why.risk": lambda c: c.good.discard is None and c.chance2 > 0,
    "why.call-risk": lambda c: c.good.discard is None and c.bad.type in CALLS and c.chance2 > 0,
    "why.fold": lambda c: is_safer(c) and c.good.shanten >= max(c.bad.shanten, 1) and c.threat.ready >= 0.25,
    "why.safer": lambda c: is_safer(c) and percent(c.chance) != percent(c.chance2),
    "why.safe": lambda c: c.chance == 0 < c.chance2,
    "why.noten": lambda c: c.good.shanten == 0 < c.bad.shanten and c.view.tiles_left <= 16,
    "why.hopeless": lambda c: c.good.win < 0.02 and c.good.shanten < c.bad.shanten,
    "why.push": lambda c: c.good.risk > c.bad.risk and c.good.shanten < c.bad.shanten,
    "why.push-plain": lambda c: c.good.risk > c.bad.risk and c.good.shanten < c.bad.shanten and c.good.win > c.bad.win,
    "why.riichi-yaku": lambda c: c.good.type == "riichi" and not any(w.ron for w in c.waits(c.bad)),
    "why.riichi-double": lambda c: c.good.type == "riichi" and not c.view.discards(),
    "why.riichi-value": lambda c: c.good.type == "riichi" and number(c, "ron") > number(c, "ron2"),
    "why.riichi-pressure": lambda c: c.good.type == "riichi" != c.bad.type,
    "why.dama-furiten": lambda c: c.bad.type == "riichi" and any(w.furiten for w in c.waits(c.bad)),
    "why.dama-reshape": lambda c: c.bad.type == "riichi" and c.good.shanten > 0,
    "why.dama-lead": lambda c: is_dama(c) and c.view.scores[c.view.seat] == max(c.view.scores) and not c.good.flaw,
    "why.dama-enough": lambda c: is_dama(c) and number(c, "ron") >= 5200,
    "why.dama-threat": lambda c: is_dama(c) and c.threat.ready >= 0.5,
    "why.dama-late": lambda c: is_dama(c) and c.view.tiles_left < 12,
    "why.dama-yaku": lambda c: is_dama(c) and c.good.flaw != "no-yaku",
    "why.dama-free": is_dama,
    "why.north": lambda c: c.good.type == "north",
    "why.north-later": lambda c: c.bad.type == "north" and c.good.discard != "4z",
    "why.kan": lambda c: c.good.type in KANS and c.view.rules.kan_dora,
    "why.kan-draw": lambda c: c.good.type in KANS,
    "why.kan-threat": lambda c: c.bad.type in KANS and c.threat.ready >= 0.25,
    "why.kan-early": lambda c: c.bad.type in KANS and c.view.rules.kan_dora,
    "why.call-ready": lambda c: c.good.type in CALLS and c.good.shanten == 0 < c.bad.shanten,
    "why.call-yakuhai": lambda c: c.good.type == "pon" and is_yakuhai(c, kind_of(c.view.offer)),
    "why.call-dora": lambda c: kind_of(c.view.offer) in c.view.dora or c.view.offer >= 34,
    "why.call-towards": lambda c: c.good.type in CALLS and c.good.shanten < c.bad.shanten,
    "why.call-last": lambda c: c.good.shanten == 0 and c.view.tiles_left <= 4,
    "why.call-no-yaku": lambda c: is_passing(c) and c.bad.shanten > 0,
    "why.call-no-nearer": lambda c: is_passing(c) and c.bad.shanten >= c.view.shanten(),
    "why.call-cheap": lambda c: is_passing(c) and c.view.is_closed() and c.good.points > c.bad.points,
    "why.call-closed": lambda c: is_passing(c) and c.view.is_closed(),
    "why.call-loses-dora": lambda c: is_passing(c) and is_dora(c, c.bad),
    "why.call-defence": is_passing,
    "why.ready": lambda c: c.good.shanten == 0 < c.bad.shanten,
    "why.shanten": lambda c: c.good.shanten < c.bad.shanten,
    "why.no-yaku": lambda c: c.bad.flaw == "no-yaku",
    "why.furiten": lambda c: c.bad.flaw == "furiten" != c.good.flaw,
    "why.open-yaku": lambda c: c.good.type in CALLS or not c.view.is_closed(),
    "why.wait": lambda c: c.good.shanten == c.bad.shanten == 0 and c.good.outs > c.bad.outs,
    "why.useful": lambda c: is_level(c) and c.good.outs > c.bad.outs,
    "why.reshape": lambda c: c.good.shanten > c.bad.shanten and c.good.outs > c.bad.outs,
    "why.dora": lambda c: is_dora(c, c.bad) and c.good.discard != c.bad.discard,
    "why.wait-value": lambda c: c.good.shanten == c.bad.shanten == 0 and c.said["ron"] != c.said["ron2"],
    "why.flush": lambda c: c.said["count"] >= 10 and kind(c.good) // 9 not in (3, kind(c.bad) // 9),
    "why.yaku": lambda c: c.good.shanten > 0,
    "why.yakuhai": lambda c: is_yakuhai(c, kind(c.bad)) and not is_yakuhai(c, kind(c.good)),
    "why.copies": lambda c: c.view.unseen()[kind(c.good)] == c.said["copies"] < c.said["copies2"],
    "why.pairs": lambda c: len({kind_of(tile) for tile in c.view.hand()}) <= 9 and c.view.is_closed(),
    "why.outside-wait": lambda c: c.good.shanten == c.bad.shanten == 0 and c.good.useful != c.bad.useful,
    "why.keep-pair": lambda c: [kind_of(tile) for tile in c.view.hand()].count(kind(c.bad)) == 2,
    "why.links": lambda c: is_level(c) and c.said["links"] < c.said["links2"],
    "why.near-dora": lambda c: 0 < abs(parse_tile(c.said["dora"][1:-1]) - kind(c.bad)) <= 2,
    "why.lone": lambda c: is_alone(c, c.good) and not is_alone(c, c.bad),
    "why.keep-safe": lambda c: c.bad.risk < c.good.risk,
    "why.next-wait": lambda c: c.good.shanten == c.bad.shanten == 1 and number(c, "next") > number(c, "next2"),
    "why.next-useful": lambda c: is_level(c) and number(c, "next") > number(c, "next2"),
    "why.chance": lambda c: c.good.win > c.bad.win and c.said["win"] != c.said["win2"],
    "why.value": lambda c: c.good.points > c.bad.points,
    "why.both-lone": lambda c: is_alone(c, c.good) and is_alone(c, c.bad) and c.good.outs == c.bad.outs,
    "why.same": lambda c: is_level(c) and c.good.outs == c.bad.outs,
    "why.close": lambda c: c.bad.grade in ("best", "fine"),
    "why.judgement": lambda c: c.bad.loss > 0,
    "note.step-back": lambda c: c.good.shanten > c.bad.shanten,
    "note.fewer-outs": lambda c: is_level(c) and c.good.outs < c.bad.outs,
    "note.all-risk": lambda c: c.bad.risk > max(one.chance for one in c.bad.dangers),
    "note.worth-risk": lambda c: c.good.risk > c.bad.risk,
    "note.noten": lambda c: c.good.shanten == 0 < c.bad.shanten,
    "note.dealer": lambda c: c.good.shanten == 0 and c.view.dealer == c.view.seat,
    "note.last-place": lambda c: c.view.scores[c.view.seat] == min(c.view.scores),
    "note.rise": is_enough_from_anyone,
    "note.fall": lambda c: int(c.said["target"].key[-1]) > c.advice.stakes.place,
    "note.no-yaku": lambda c: c.good.flaw == "no-yaku",
    "note.no-yaku-at-all": lambda c: c.good.flaw == "no-yaku",
    "note.some-yaku": lambda c: c.good.shanten == 0 and c.good.flaw != "no-yaku",
    "note.furiten": lambda c: c.good.flaw == "furiten",
}


def check(view, advice):
    good, bad = advice.choices[0], advice.choice(advice.rival)
    for said in (advice.reason, *advice.reason.notes):
        c = SimpleNamespace(view=view, advice=advice, good=good, bad=bad, said=said.values)
        c.waits = lambda choice: view.waits(Action.parse(choice.action))
        shown = {}
        if who := said.values.get("who"):
            nth, c.threat = next(
                one for one in enumerate(advice.threats) if f"seat.{one[1].wind}" == who.values["seat"].key
            )
            c.chance, c.chance2 = (one.dangers[nth].chance if one.dangers else 0 for one in (good, bad))
            shown = {"chance": percent(c.chance), "chance2": percent(c.chance2), "cost": f"{c.threat.points:,}"}
        for end, one in (("", good), ("2", bad)):
            shown |= {f"win{end}": percent(one.win or 0), f"risk{end}": percent(one.risk), f"outs{end}": one.outs}
            shown |= {f"points{end}": f"{one.points or 0:,}", f"tile{end}": f"[{one.discard}]"}
            if stage := said.values.get(f"shanten{end}"):
                assert stage.values.get("count", 0) == one.shanten
            if f"ron{end}" in said.values and one.type in ("discard", "riichi"):
                assert number(c, f"ron{end}") == min(wait.ron for wait in c.waits(one) if wait.ron)
        text = ENGLISH.plain(advice.reason)
        assert all(shown[name] == value for name, value in said.values.items() if name in shown), text
        assert CLAIMS[said.key](c), (text, view)
    if good.type == "discard" and (waits := c.waits(good)) and not any(wait.ron for wait in waits):
        assert "no yaku" in text
    if advice.category in ("should-riichi", "should-not-riichi") and good.discard != bad.discard:
        assert (
            sum(one.key.startswith(("why.riichi-", "why.dama-")) for one in (advice.reason, *advice.reason.notes)) == 1
        )
    assert all(one.points is None for one in (good, bad) if one.flaw == "no-yaku")
    assert advice.category in CATEGORIES
    assert all(Words(language).plain(advice.reason)[-1] in ".。" for language in LANGUAGES)


def favouring(action, assessment, figures):
    """A judge that likes one action. Its figures are the default judge's, worked out once."""
    own = SimpleNamespace(evaluate=lambda asked: [[9.0 * (one == action) for one in legal] for _, legal in asked])
    second = SimpleNamespace(assess=lambda asked: [assessment])
    return Judge("Mine", own, Scale("percent"), Judge(figures.name, second, figures.scale))


@pytest.mark.parametrize("preset", ["ema2008", "tenhou", "majsoul-3p", "jpml"])
def test_every_reason_is_true_of_the_figures_shown(preset, scale):
    random, judge, keys = Random(1), make_judge(), set()
    for seed in range(scale(1, 10)):
        for game, seat, legal in positions(preset, seed, scale(40, 200)):
            view = game.view(seat)
            (assessment,) = assess(judge.evaluator, [(view, legal)])
            ranked = [one.action for one in sorted(assessment.actions, key=lambda one: -one.value)]
            pairs = [ranked[:2], ranked[1::-1], *(random.sample(ranked[:most], 2) for most in (4, 4, 6, 99, 99, 99))]
            for best, played in dict.fromkeys(map(tuple, pairs)):
                advice = advise(view, legal, played, favouring(best, assessment, judge), is_brief=True)
                assert (advice.choices[0].action, advice.rival) == (str(best), str(played))
                check(view, advice)
                keys.add(advice.reason.key)
    assert len(keys) >= 15


def test_every_sentence_has_its_claim_checked():
    assert CLAIMS.keys() == {key for key in STRINGS if key.startswith(("why.", "note."))}
    assert {f"category.{name}" for name in CATEGORIES} <= STRINGS.keys()


def test_nearly_every_opening_hint_gives_a_cause(scale):
    judge, hints = make_judge(), []
    for seed in range(scale(25, 100)):
        game = Game(Rules.preset("tenhou"), seed=seed)
        while len(game.view(None).discards(3)) < 1 and len(game.walls) == 1:
            seat = game.waiting[0]
            advice = advise(game.view(seat), game.legal_actions(seat), judge=judge)
            check(game.view(seat), advice)
            hints.append(advice.reason.key)
            game.act(seat, Action.parse(advice.choices[0].action))
    assert sum(key in NO_CAUSE for key in hints) < 0.05 * len(hints)


def advice_for(stage, wind, best, played, **figures):
    """With the expert's figures, which no training changes, or with those given for every move."""
    seat, judge = stage.seat(wind), make_judge("expert")
    view, legal = stage.game.view(seat), stage.game.legal_actions(seat)
    (assessment,) = assess(judge.evaluator, [(view, legal)])
    assessment = replace(assessment, actions=[replace(one, **figures) for one in assessment.actions])
    advice = advise(view, legal, Action.parse(played), favouring(Action.parse(best), assessment, judge))
    check(view, advice)
    return advice


def reason_for(stage, wind, best, played, **figures):
    advice = advice_for(stage, wind, best, played, **figures)
    return advice.category, ENGLISH.plain(advice.reason)


def test_a_double_riichi_is_named():
    stage = Stage("tenhou", east="234567m234p2355s").play("E +3z")
    category, said = reason_for(stage, "E", "riichi 3z", "discard 3z")
    assert category == "should-riichi" and "double riichi" in said


def test_advice_to_wait_without_a_yaku_says_so():
    stage = Stage("tenhou", east="123m456p46789s22z").play("E +3z")
    category, said = reason_for(stage, "E", "discard 3z", "riichi 3z")
    assert category == "should-not-riichi" and "no yaku, so it can win only by tsumo" in said


def test_a_late_push_names_the_noten_payment():
    stage = Stage("tenhou", east="123m456p46789s22z").play("later, until 6, E +3z")
    assert "noten payment" in reason_for(stage, "E", "discard 3z", "discard 2m")[1]


def test_the_last_deal_names_a_place_that_a_riichi_brings_within_reach():
    start = Position(SOUTH, 3, scores=(20_500, 23_500, 41_500, 14_500))
    stage = Stage("tenhou", start=start, south="345678m456p2399s", indicators="4z").play("later, S +3z")
    assert "a ron of 3,200 takes you to 2nd" in reason_for(stage, "S", "riichi 3z", "discard 3z", win_points=3000)[1]


def test_a_call_that_gains_no_step_and_halves_the_value_is_called_cheap():
    stage = Stage("tenhou", south="45567m345677p35s", indicators="7z").play("until 46, E 3m")
    assert "cuts the likely win" in reason_for(stage, "S", "pass", "chi 3m 45m")[1]


def test_the_last_deal_names_the_place_that_a_riichi_would_gain():
    start = Position(SOUTH, 3, scores=(22_000, 23_500, 40_000, 14_500))
    stage = Stage("tenhou", start=start, south="345678m456p2399s", indicators="4z").play("later, S +3z")
    said = reason_for(stage, "S", "riichi 3z", "discard 3z")[1]
    assert "a ron of 1,600 to reach 2nd" in said and "makes it 2,000" in said and "only 1,000" in said


@pytest.mark.parametrize(
    ("best", "played", "category", "note"),
    [
        ("discard 2z", "riichi 5p", "should-not-riichi", "After riichi you could not fold against East's riichi."),
        ("riichi 2z", "discard 5p", "should-riichi", "Without riichi the hand has no yaku for a ron."),
    ],
)
def test_a_verdict_on_riichi_speaks_of_riichi_as_well_as_of_the_safer_tile(best, played, category, note):
    stage = Stage("tenhou", east="123456789p1135s", south="234567m123p678s2z").play("later, E +2z riichi 2z, S +5p")
    advice = advice_for(stage, "S", best, played, win_chance=0.2, win_points=2000)
    assert (advice.category, advice.reason.key) == (category, "why.safe")
    assert note in ENGLISH.plain(advice.reason)


@pytest.mark.parametrize(
    ("win", "points", "shown"), [(0.2, 3900, 3900), (0.05, 1000, 1000), (0.03, 3900, None), (0.03, 32_000, 32_000)]
)
def test_value_is_neither_a_figure_nor_a_reason_for_a_hand_that_can_hardly_win(win, points, shown):
    stage = Stage("tenhou", east="2356m3478p1199s3z", indicators="3z").play("E +4z")
    advice = advice_for(stage, "E", "discard 3z", "discard 4z", win_chance=win, win_points=points)
    assert advice.choices[0].points == shown
    assert (advice.category == "value") == (shown is not None)


def test_a_wait_has_a_value_however_unlikely_but_only_with_a_yaku():
    stage = Stage("tenhou", east="123m456p46789s22z").play("E +3z")
    advice = advice_for(stage, "E", "riichi 3z", "discard 3z", win_chance=0.01, win_points=2000)
    assert [advice.choice(move).points for move in ("riichi 3z", "discard 3z")] == [2000, None]
