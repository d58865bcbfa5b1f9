"""Every lesson can be finished under all rules, answers every wrong turn, and uses no word before it teaches it."""

import re
from random import Random

import pytest

from jantaku import Rules
from jantaku.game.events import DealEnded, GameEnded
from jantaku.learning.lessons.model import lessons, scenes_of
from jantaku.learning.lessons.playing import NEXT, play
from jantaku.rules.presets import PRESETS
from tests.learning.words import GLOSSARY, LANGUAGES, split_terms
from tests.support.house_rules import random_rules


def stops(id, rules):
    """Each step, with the right answers that lead to it."""
    answers = []
    while stop := play(id, rules, answers):
        assert stop.wrong is None, f"step {stop.number} refuses its own answer"
        yield stop, answers
        answers = [*answers, stop.filled(stop.step.right[0]) if stop.step.right else NEXT]


def check(id, rules):
    for stop, _ in stops(id, rules):
        step = stop.step
        offered = list(map(stop.filled, step.options)) or list(map(str, stop.moves))
        assert set(map(stop.filled, step.right)) <= set(offered), (id, stop.number)
        assert all(map(stop.filled, step.say.values()))
        assert not step.sheet or any(isinstance(event, DealEnded) for event in stop.events)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_lesson_can_be_finished_under_every_preset(preset):
    for id in lessons():
        check(id, Rules.preset(preset))
    *_, (last, _) = stops("end", Rules.preset(preset))
    assert isinstance(last.events[-1], GameEnded)
    assert last.events[-1].standings[last.seat].place == 1


@pytest.mark.parametrize("seed", range(6))
def test_every_lesson_can_be_finished_under_house_rules(seed):
    rules = random_rules(Random(seed))
    for id in lessons():
        check(id, rules)


@pytest.mark.parametrize("preset", ["ema2008", "tenhou-3p"])
@pytest.mark.parametrize("id", lessons())
def test_every_wrong_answer_gets_a_reason_and_another_try_and_every_right_one_leads_on(id, preset):
    rules, wrong_turns = Rules.preset(preset), 0
    for stop, answers in stops(id, rules):
        right = list(map(stop.filled, stop.step.right))
        for answer in [*map(stop.filled, stop.step.options), *map(str, stop.moves)]:
            after = play(id, rules, [*answers, answer])
            if answer in right:
                assert after is None or (after.number, after.wrong) == (stop.number + 1, None)
                assert after is None or set(after.step.right) <= {*after.step.options, *map(str, after.moves)}
            else:
                assert (after.number, after.events, set(after.wrong)) == (stop.number, stop.events, set(LANGUAGES))
                wrong_turns += 1
    assert wrong_turns


@pytest.mark.parametrize("preset", ["ema2008", "tenhou-3p", "jpml", "mu"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_word_is_used_before_it_is_taught(language, preset):
    rules, taught, early = Rules.preset(preset), set(), {}
    for id, lesson in lessons().items():
        for step in (step for scene in scenes_of(id, rules) for step in scene.steps):
            taught.update(step.teaches)
            for text in filter(None, [step.say, step.wrong, *step.wrong_for.values()]):
                plain = re.sub(r"\[\w+\]|\{\w+\}", " ", text[language])
                early |= dict.fromkeys(set(split_terms(plain, language)[0]) - taught, plain)
        early |= dict.fromkeys(set(split_terms(lesson.title[language], language)[0]) - taught, id)
    assert not early


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_step_that_claims_to_teach_a_term_uses_it(language):
    known = {*GLOSSARY["yaku"], *(term["id"] for term in GLOSSARY["terms"])}
    for step in (step for lesson in lessons().values() for scene in lesson.scenes for step in scene.steps):
        assert set(step.teaches) <= known
        assert set(step.teaches) - {"discard"} <= set(split_terms(step.say[language], language)[0]), step.say[language]


def test_the_lessons_follow_the_rules():
    def said(id, preset):
        return " ".join(stop.filled(stop.step.say["en"]) for stop, _ in stops(id, Rules.preset(preset)))

    assert "all simples does not" in said("calls", "ema2008")
    assert "so does all simples" in said("calls", "tenhou")
    assert "Chi" not in said("calls", "tenhou-3p")
    assert "red fives" not in said("dora", "wrc")
    assert "ura dora" not in said("dora", "jpml")
    assert "3 han" in said("score", "ema2008")
    assert "earned you 3,000" in said("end", "ema2008")
    assert "earned you 2,000" in said("end", "tenhou-3p")


def test_reading_and_answering_take_about_twenty_minutes():
    steps = [step for id in lessons() for scene in scenes_of(id, Rules()) for step in scene.steps]
    words = sum(len(step.say["en"].split()) for step in steps)
    minutes = words / 130 + sum(bool(step.right) for step in steps) / 4  # slow reading, and 15 seconds an answer
    assert 15 <= minutes <= 25
