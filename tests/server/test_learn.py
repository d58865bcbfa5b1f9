"""The yaku list, as its route sends it, held against the scorer and the rule books."""

import json

import pytest

from jantaku import Rules, parse_tiles, score
from jantaku.rules.presets import PRESETS
from jantaku.scoring.yaku import BONUSES, ORDINARY, YAKUMAN
from jantaku.server.learn.examples import EXAMPLES
from jantaku.server.pages import WEB
from jantaku.tiles import Meld, is_orphan
from tests.server.browsers import open_site

HOUSE_RULES = [("ema2008", {"red_fives": [4, 4, 4]}), ("tenhou-3p", {"red_fives": [0, 4, 3], "renhou": "mangan"})]
# Yaku that no example can be without.
COMPANIONS = {"ippatsu": {"riichi"}, "shousangen": {"haku", "hatsu"}, "honroutou": {"toitoi"}}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with open_site(tmp_path_factory.mktemp("data")) as client:
        yield client


def listing(client, preset, **changes):
    return client.post("/api/yaku", json={"preset": preset, "changes": changes}).raise_for_status().json()


def values(client, preset, **changes):
    return {
        one["name"]: (one["closed"], one["open"], one["unit"]) for one in listing(client, preset, **changes)["yaku"]
    }


def test_the_default_rules_have_every_yaku(client):
    assert values(client, "ema2008").keys() == {*ORDINARY, *YAKUMAN, "nagashi"}


@pytest.mark.parametrize(("preset", "changes"), [*((preset, {}) for preset in PRESETS), *HOUSE_RULES])
def test_each_example_scores_its_yaku_and_no_other(client, preset, changes):
    rules = Rules.preset(preset, **changes)
    entries = [entry for entry in listing(client, preset, **changes)["yaku"] if entry["win"]]
    assert len(entries) >= len(EXAMPLES) - 2
    for entry in entries:
        name, example = entry["name"], EXAMPLES[entry["name"]]
        melds = [Meld.parse(meld["type"], "".join(meld["tiles"])) for meld in entry["melds"]]
        hand = "".join(tile for group in entry["groups"] for tile in group)
        told = {"flags": example.flags, "seat": example.seat}
        value = score(hand, entry["win"], melds=melds, tsumo=entry["tsumo"], rules=rules, **told)
        assert dict(value.yaku).keys() - BONUSES.keys() == {name} | COMPANIONS.get(name, set())
        shown = entry["open"] if melds else entry["closed"]
        if entry["unit"] == "mangan":
            assert (shown, value.limit) == (1, "mangan")
        else:
            assert (dict(value.yaku)[name], bool(value.yakuman)) == (shown, entry["unit"] == "yakuman")


def test_the_yakuman_that_must_be_closed_are_the_rule_books(client):
    closed = {name for name, (_, opened, unit) in values(client, "ema2008").items() if unit == "yakuman" and not opened}
    waits = {"kokushi-13", "junsei-chuuren", "suuankou-tanki"}
    assert closed == {"kokushi", "chuuren", "suuankou", "tenhou", "chiihou", "renhou"} | waits


@pytest.mark.parametrize(
    ("preset", "changes", "name", "value"),
    [
        ("ema2008", {}, "tanyao", (1, 0, "han")),
        ("ema2008", {"open_tanyao": True}, "tanyao", (1, 1, "han")),
        ("ema2008", {}, "chinitsu", (6, 5, "han")),
        ("ema2008", {}, "daisuushii", (2, 2, "yakuman")),
        ("tenhou", {}, "daisuushii", (1, 1, "yakuman")),
        ("majsoul", {}, "kokushi-13", (2, 0, "yakuman")),
        ("ema2008", {}, "renhou", (1, 0, "yakuman")),
        ("wrc", {}, "renhou", (1, 0, "mangan")),
        ("tenhou", {}, "renhou", None),
        ("ema2008", {}, "nagashi", (1, 0, "mangan")),
        ("tenhou", {}, "nagashi", (1, 1, "mangan")),
        ("wrc", {}, "nagashi", None),
        ("tenhou-3p", {}, "sanshoku", None),
        ("tenhou-3p", {}, "sanshoku-doukou", (2, 2, "han")),
    ],
)
def test_values_follow_the_rules(client, preset, changes, name, value):
    assert values(client, preset, **changes).get(name) == value


def test_only_the_dora_in_play_are_listed(client):
    assert listing(client, "wrc")["bonuses"] == ["dora", "ura-dora"]
    assert listing(client, "majsoul-3p")["bonuses"] == ["dora", "ura-dora", "red-five", "north"]


def test_the_nagashi_example_is_a_possible_river_of_terminals_and_honours(client):
    (river,) = listing(client, "ema2008")["yaku"][-1]["groups"]
    tiles = parse_tiles("".join(river))
    assert len(tiles) == 17
    assert all(is_orphan(tile) and tiles.count(tile) <= 4 for tile in tiles)


@pytest.mark.parametrize("rules", [{"preset": "riichi"}, {"preset": "wrc", "changes": {"rounds": 9}}])
def test_bad_rules_are_refused(client, rules):
    answer = client.post("/api/yaku", json=rules)
    assert (answer.status_code, answer.json()["code"]) == (400, "bad-rules")


def test_every_yaku_and_bonus_is_described():
    strings = json.loads((WEB / "strings" / "en" / "learn.json").read_text(encoding="utf-8"))
    wanted = [f"about.{name}" for name in BONUSES]
    wanted += [f"{kind}.{name}" for kind in ("about", "alias") for name in [*EXAMPLES, "nagashi"]]
    assert not set(wanted) - strings.keys()
