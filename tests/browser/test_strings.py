"""No string is missing, in any area or language."""

import json
import re
from importlib.resources import files
from itertools import product
from pathlib import Path
from typing import get_args

import pytest

from jantaku import Rules, RulesError
from jantaku.bots import BOT_NAMES
from jantaku.game.actions import ActionType
from jantaku.game.events import Ending
from jantaku.rules.options import OPTIONS
from jantaku.rules.presets import GROUPS, PRESETS
from jantaku.rules.validation import choices_of
from jantaku.scoring import yaku
from jantaku.scoring.result import limit_name
from jantaku.server.messages import ProblemCode
from jantaku.tiles.kinds import TILES
from jantaku.tiles.melds import MeldType
from jantaku.tiles.notation import tile_name
from tests.browser.checks import LANGUAGES

WEB = Path(str(files("jantaku") / "web"))
AREAS = sorted({path.stem for path in WEB.glob("strings/*/*.json")})


def strings(language, area):
    return json.loads((WEB / "strings" / language / f"{area}.json").read_text(encoding="utf-8"))


def slots(language, area):
    """Each key's placeholders. A singular form is the language's own affair."""
    texts = strings(language, area).items()
    return {key: set(re.findall(r"\{(\w+)\}", text)) for key, text in texts if not key.endswith(".one")}


def all_keys():
    return {key for area in AREAS for key in strings("en", area)}


@pytest.mark.parametrize("area", AREAS)
@pytest.mark.parametrize("language", ["zh", "ja"])
def test_each_language_has_every_string_with_the_same_placeholders(language, area):
    assert slots(language, area) == slots("en", area)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_string_is_empty(language):
    assert not [key for area in AREAS for key, text in strings(language, area).items() if not text.strip()]


@pytest.mark.parametrize("area", [area for area in AREAS if area not in ("common", "terms")])
def test_no_area_hides_a_shared_string(area):
    assert not strings("en", area).keys() & (strings("en", "common") | strings("en", "terms")).keys()


def test_every_key_that_a_script_names_exists():
    scripts = "".join(path.read_text(encoding="utf-8") for path in WEB.rglob("*.js"))
    named = set(re.findall(r'\bt\("([^"]+)"[,)]', scripts))
    assert named
    assert not named - all_keys()


def test_each_house_rule_that_the_engine_can_blame_has_a_reason():
    """Every option in turn is given each of its extremes, under every preset."""
    blamed = set()
    for preset, (name, option) in product(PRESETS, OPTIONS.items()):
        low, high = option.metadata.get("within") or (False, True)
        for one in choices_of(option) or (low, high, type(low)(low + 1)):
            usual = getattr(Rules.preset(preset), name)
            try:
                Rules.preset(preset, **{name: [one] * (len(usual) or 4) if isinstance(usual, tuple) else one})
            except RulesError as error:
                blamed.add(f"needs.{error.option}")
    assert blamed == {key for key in all_keys() if key.startswith("needs.")}


def test_everything_that_the_engine_names_has_a_string():
    fu_source = Path(str(files("jantaku") / "scoring" / "fu.py")).read_text(encoding="utf-8")
    names = {
        "yaku": yaku.ENGLISH,
        "fu": re.findall(r'\("([a-z-]+)", [\w.]+', fu_source),
        "limit": map(limit_name, (2000, 3000, 4000, 6000, 8000)),
        "tile": map(tile_name, range(TILES)),
        "meld": get_args(MeldType),
        "action": get_args(ActionType),
        "ending": get_args(Ending),
        "preset": PRESETS,
        "presets": GROUPS,
        "option": OPTIONS.keys() - {"players", "rounds"},
        "choice": [one for option in OPTIONS.values() for one in choices_of(option) if isinstance(one, str)],
        "length": range(1, OPTIONS["rounds"].metadata["within"][1] + 1),
        "bot": BOT_NAMES,
        "error": set(get_args(ProblemCode)) - {"stale"},
        "result": get_args(Ending),
    }
    assert len(names["fu"]) >= 14
    assert not {f"{group}.{name}" for group in names for name in names[group]} - all_keys()
