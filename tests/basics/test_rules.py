import pickle

import pytest

from jantaku import Game, Rules, RulesError, Scoresheet, Wall, format_rules, parse_rules, score
from jantaku.rules.options import OPTIONS
from jantaku.rules.presets import GROUPS, PRESETS, TITLES, UNCONFIRMED


def test_the_default_is_ema2008():
    assert Rules() == Rules.preset() == Rules.preset("EMA 2008")


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_survives_a_file_and_a_pickle(name):
    rules = Rules.preset(name, rounds=1)
    assert parse_rules(format_rules(rules)) == pickle.loads(pickle.dumps(rules)) == eval(repr(rules)) == rules
    assert rules.changes() == {"rounds": 1}
    assert name in TITLES and UNCONFIRMED[name] <= OPTIONS.keys()


def test_each_preset_is_in_one_group_and_differs_from_the_others():
    assert sorted(name for group in GROUPS.values() for name in group) == sorted(PRESETS)
    assert len({Rules.preset(name) for name in PRESETS}) == len(PRESETS)
    assert Rules.preset("Renmei").name == "jpml"


def test_a_presets_name_stands_for_its_rules():
    assert Game("Tenhou 3p").rules == Scoresheet("tenhou-3p").rules == Rules.preset("tenhou-3p")
    assert len(Wall.arranged("tenhou-3p").tiles) == 108
    assert score("23m456p234789s99p", "1m", dora="8p", flags="riichi", rules="wrc").points == 8000
    with pytest.raises(TypeError, match="a preset's name or a Rules"):
        Game({"rounds": 1})


def test_house_rules_as_people_type_them():
    typed = 'Preset = "M.League"\r\n\r\n  Open-Tanyao\xa0=\u3000false  # closed only\r\nDOUBLE_RON = "Head bump"\r\n'
    assert parse_rules(typed) == Rules.preset("mleague", open_tanyao=False)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("open_tanyo = true", "did you mean open_tanyao"),
        ("kuikae = 1", "kuikae must be true or false"),
        ("rounds = 9", "rounds must be a whole number from 1 to 4"),
        ("rounds = 1.5", "rounds must be a whole number"),
        ('renhou = "baiman"', "renhou must be 'yakuman' or"),
        ("uma = [15, 5, -5, -15]", "write 15000, not 15"),
        ("uma = [9000, 3000, 0, -9000]", "add up to 0"),
        ("players = 3", "uma needs 3 numbers"),
        ('double_ron = "head-bump"', "triple_ron must be"),
        ("tenpai_yame = true", "needs agari_yame"),
        ("start_points = 40000", "return_points cannot be below"),
        ("rounds = 1\nRounds = 2", "given twice"),
        ("rounds: 1", "must be TOML"),
        ("version = true", "write version = 1"),
        ('version = "2025"', "write version = 1"),
        ("uma = " + "[" * 200, "at most"),
        ("a." * 2000 + "b = 1", "no dotted keys"),
        ('"#".' + "a." * 2000 + "b = 1", "no dotted keys"),
        ("[" + "a." * 2000 + "b]", "no dotted keys"),
        ("uma." + "a." * 50 + "b = 1", "uma must be a list"),
        ("uma_one_above = [12000, -1000]", "uma_one_above needs 4 numbers"),
        ("counter_points_each = 150", "multiple of 100"),
        ("noten_points_each = 1500", "multiple of 200"),
        ("end_at_points = 30000", "above start_points"),
    ],
)
def test_a_mistake_in_house_rules_is_named(line, why):
    with pytest.raises(RulesError, match=why):
        parse_rules(f'preset = "ema2008"\n{line}\n')


def test_house_rules_must_name_a_preset_that_exists():
    with pytest.raises(RulesError, match="must name"):
        parse_rules("rounds = 1")
    with pytest.raises(RulesError, match="choose from ema2008"):
        parse_rules('preset = "chess"')


def test_rules_are_named_after_a_preset():
    with pytest.raises(RulesError, match="began as"):
        Rules(name="our club")
