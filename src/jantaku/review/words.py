"""The coach's sentences. They are the pages' own strings, so the command, its report and the pages all agree."""

import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from msgspec import Struct

from jantaku.game import Position
from jantaku.tiles import format_tiles, parse_tiles, tile_name
from jantaku.tiles.kinds import EAST, KINDS

Language = Literal["en", "zh", "ja"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
WEB = Path(__file__).parents[1] / "web"
_SENTENCE_START = re.compile(r"(?:^|[.!?] )[a-z]")  # a move or a name may begin one
MARKED_TILES = re.compile(r"\[(\w+)\]")


class Phrase(Struct, omit_defaults=True):
    """A string's key and what fills it, in no language yet."""

    key: str
    values: "dict[str, Phrase | str | int]" = {}
    notes: "list[Phrase]" = []  # further sentences


Value = Phrase | str | int


def phrase(key: str, /, **values: Value) -> Phrase:
    return Phrase(key, values)


@cache
def slots_of(key: str) -> list[str]:
    return re.findall(r"\{(\w+)\}", _strings("en")[key])


class Words:
    def __init__(self, language: str) -> None:
        """`language` may be a locale, such as ``ja_JP``."""
        language = re.split("[-_]", language.strip().lower())[0]
        if language not in LANGUAGES:
            raise ValueError(f"there is no language {language!r}: choose from {', '.join(LANGUAGES)}")
        self.language = language
        self._strings = _strings(language)

    def __call__(self, key: str, /, **values: Value) -> str:
        """Where `count` is 1, ``KEY.one`` is used if the language has it."""
        text = self._strings.get(f"{key}.one" if values.get("count") == 1 else key) or self._strings[key]
        return text.format_map({name: self.of(one) if isinstance(one, Phrase) else one for name, one in values.items()})

    def of(self, said: Phrase) -> str:
        text = self(said.key, **said.values)
        return text.lower() if said.key.startswith("yaku.") else text  # within a sentence

    def sentence(self, said: Phrase) -> str:
        """With its notes, and with its tiles marked like ``[45m]`` for a page to draw."""
        return self._joined(self.of(one) for one in (said, *said.notes))

    def plain(self, said: Phrase) -> str:
        """With its notes, and with its tiles in notation, except that an honour has its name."""
        return self._joined(MARKED_TILES.sub(self._unmarked, self.of(one)) for one in (said, *said.notes))

    def judge_name(self, name: str) -> str:
        return self._strings.get(f"bot.{name}", name)

    def deal_name(self, position: Position) -> str:
        name = self("deal", wind=self(f"wind.{tile_name(position.round_wind)}"), number=position.dealer + 1)
        return f"{name} · {self('counters', count=position.counters)}" if position.counters else name

    def _unmarked(self, mark: re.Match[str]) -> str:
        first, *others = set(parse_tiles(mark[1]))
        return self(f"tile.{tile_name(first)}") if EAST <= first < KINDS and not others else mark[1]

    def _joined(self, sentences: Iterable[str]) -> str:
        capitalised = (_SENTENCE_START.sub(lambda start: start[0].upper(), one) for one in sentences)
        return (" " if self.language == "en" else "").join(capitalised)


def marked(tiles: Iterable[int]) -> str:
    return f"[{format_tiles(list(tiles))}]"


def percent(chance: float) -> str:
    """Small chances have a decimal, since that is where dangers differ."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return f"{chance:.1%}" if 0 < chance < 0.0995 else f"{chance:.0%}"


@cache
def _strings(language: str) -> dict[str, str]:
    files = [WEB / "strings" / language / f"{area}.json" for area in ("terms", "coach", "practice")]
    return {key: text for file in files for key, text in json.loads(file.read_bytes()).items()}
