"""House rules drawn at random over every option."""

from contextlib import suppress

from jantaku import Rules, RulesError
from jantaku.rules.options import OPTIONS
from jantaku.rules.presets import PRESETS
from jantaku.rules.validation import choices_of

_UMAS = [(12_000, -1000, -3000, -8000), (20_000, 10_000, -10_000, -20_000), (20_000, -5000, -15_000), (100, 0, -100)]
_NUMBERS = {
    "rounds": [1, 1, 2],
    "start_points": [8000, 25_000, 30_000],
    "counter_points_each": [0, 100, 500],
    "red_fives": [(0, 0, 0), (1, 1, 1), (1, 2, 1), (0, 4, 4)],
    "riichi_min_tiles": [0, 1, 4],
    "two_han_counters": [0, 1, 5],
    "noten_points_each": [0, 200, 1000, 1500, 2000],
    "chombo_penalty": [0, 20_000],
    "end_at_points": [0, 0, 55_000],
    "target_points": [0, 30_000, 50_000],
    "extension_rounds": [0, 1],
    "return_points": [25_000, 30_000, 40_000],
    "uma": _UMAS,
    "uma_one_above": [(), *_UMAS],
    "uma_one_below": [(), *_UMAS],
}


def random_rules(random):
    """A preset, with each option in turn given any value that suits the others."""
    rules = Rules.preset(random.choice([*PRESETS, "tenhou-3p", "majsoul-3p"]))
    for name, option in OPTIONS.items():
        values = [True, False] if option.type is bool else choices_of(option) or _NUMBERS[name]
        with suppress(RulesError):
            rules = rules.replace(**{name: random.choice(values)})
    return rules.replace(single_deal=rules.single_deal and random.random() < 0.2)
