"""Hints, reasons and the table use no term that the glossary lacks.

Each English word there must be part of a term, or listed in everyday_words.txt. So a new word has to be put into one
or the other. Japanese and Chinese have no spaces, and are searched for players' jargon instead.
"""

import re
from pathlib import Path

import pytest

from jantaku.server.learn.examples import EXAMPLES
from tests.learning.words import GLOSSARY, LANGUAGES, split_terms, strings

EVERYDAY = set(Path(__file__).with_name("everyday_words.txt").read_text(encoding="utf-8").split())
# Of the live table's strings, those that speak of the game and not of rooms, menus and keys.
AT_THE_TABLE = ("play.", "barred.", "no-win.", "waits.", "toggle.")
NOT_ABOUT_THE_GAME = ("error.", "review.", "preset.", "bot.")
JARGON = {
    "en": "tenpai noten shanten ukeire genbutsu suji kabe dama honba furiten riichi tedashi tsumogiri yakuhai kanchan"
    " ryanmen fold push wait river meld terminal honour flush ready sakigiri atozuke mawashi keiten nobetan",
    "ja": "テンパイ ノーテン シャンテン 受け入れ 現物 スジ カベ ノーチャンス ワンチャンス ダマ 本場 フリテン"
    " リーチ 手出し 役牌 嵌張 両面 単騎 辺張 オリ 放銃 染め手 打点 副露 門前 字牌 么九 巡目 オーラス"
    " 先切り 後付け 回し打ち 形テン ノベタン 暗刻 雀頭",
    "zh": "听牌 向听 进张 现物 筋 壁 默听 本场 振听 立直 手切 摸切 役牌 坎张 两面 单骑 边张 弃和 放铳"
    " 染手 打点 副露 门清 字牌 幺九 巡 先切 后付 兜牌 形听 暗刻 雀头",
}


def shown(language):
    texts = strings(language, "coach", "table", "terms")
    texts |= {key: text for key, text in strings(language, "play").items() if key.startswith(AT_THE_TABLE)}
    return {key: re.sub(r"\{\w+\}", " ", text) for key, text in texts.items() if not key.startswith(NOT_ABOUT_THE_GAME)}


def unexplained(text, language):
    rest = split_terms(text, language)[1].lower()
    if language == "en":
        return set(re.findall(r"[a-z]{2,}", rest)) - EVERYDAY
    return {word for word in JARGON[language].split() if word in rest}


@pytest.mark.parametrize("language", LANGUAGES)
def test_hints_reasons_and_the_table_use_no_term_that_the_glossary_lacks(language):
    lacking = {word: key for key, text in shown(language).items() for word in unexplained(text, language)}
    assert not lacking, "add each to web/glossary/terms.json or, if it is no term of the game, to everyday_words.txt"


@pytest.mark.parametrize(
    ("language", "text", "lacking"),
    [
        ("en", "The hand is tenpai by atozuke", "atozuke"),
        ("ja", "後付けでテンパイ", "後付け"),
        ("zh", "后付听牌", "后付"),
    ],
)
def test_a_term_that_the_glossary_lacks_is_noticed(language, text, lacking):
    assert unexplained(text, language) == {lacking}


def test_no_jargon_passes_for_an_everyday_word():
    assert not EVERYDAY & set(JARGON["en"].split())


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_term_has_a_meaning_and_no_meaning_lacks_its_term(language):
    texts = strings(language, "learn")
    assert {key for key in texts if key.startswith("means.")} == {f"means.{term['id']}" for term in GLOSSARY["terms"]}
    assert all(f"glossary.{term['topic']}" in texts for term in GLOSSARY["terms"])


def test_every_yaku_is_in_the_glossary():
    assert set(EXAMPLES) <= {*GLOSSARY["yaku"], *(term["id"] for term in GLOSSARY["terms"])}


def test_the_longer_of_two_terms_counts():
    assert split_terms("Half suji, by the dead wall", "en")[0] == ["half-suji", "dead-wall"]
    assert split_terms("裏ドラとツモ切り", "ja")[0] == ["ura", "tsumogiri"]
