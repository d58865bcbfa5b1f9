"""Tiles as people write them. Text that could mean two hands is refused.

Japanese text writes characters as 一 to 九, circles as ① to ⑨, and bamboo as bare digits.
"""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

HONOURS = {
    glyph: f"{number}z"
    for number, glyphs in enumerate(["東东", "南", "西", "北", "白", "發发発", "中"], 1)
    for glyph in glyphs
}
# The Unicode block runs winds, red-green-white dragons, characters, bamboo, circles.
_IN_UNICODE = [f"{number}z" for number in "1234765"] + [f"{number}{suit}" for suit in "msp" for number in "123456789"]
PICTURES = {chr(0x1F000 + nth): name for nth, name in enumerate(_IN_UNICODE)}

Style = Literal["digit", "numeral", "circled", "honour", "picture"]
_NUMBERS: dict[str, tuple[str, Style]] = {
    **{digit: (digit, "digit") for digit in "0123456789"},
    **{glyph: (str(number), "numeral") for number, glyph in [*enumerate("一二三四五六七八九", 1), (5, "伍")]},
    **{chr(one + nth): (str(nth + 1), "circled") for one in (ord("①"), ord("➀")) for nth in range(9)},
}
_USUAL_SUIT: dict[Style, str] = {"digit": "s", "numeral": "m", "circled": "p"}
_SUITS = {glyph: glyphs[0] for glyphs in ("m萬万", "p筒饼餅", "s索条條", "z") for glyph in glyphs}
_REDS = "r赤红紅"
_GAP = " "
_LONG_FORMS = re.compile(
    r"[红紅](?=中)|(?<=白)板|(?<=[發发])[財财]|(?<=[東东南西北])[風风]|(?<=[萬万筒索])子|[\u200b\ufe0e\ufe0f\ufeff]"
)
_FILLER = re.compile(r"[\s,;、・_|/+\-]+")
_HOW = "write tiles like 123m456p789s11z, where 0 is a red five and 1z to 7z are the winds and dragons"


@dataclass
class _Tile:
    digit: str
    style: Style
    suit: str = ""  # as written
    after_gap: bool = False

    @property
    def name(self) -> str:
        return self.digit + (self.suit or _USUAL_SUIT[self.style])


def tile_names(text: str) -> list[str]:
    """Each tile's own notation. Raises ValueError, with the cause."""
    # Normalising would turn ① into 1.
    plain = "".join(glyph if glyph in _NUMBERS else unicodedata.normalize("NFKC", glyph) for glyph in text).lower()
    plain = _FILLER.sub(_GAP, _LONG_FORMS.sub("", plain).replace("(赤)", "赤 "))
    tiles: list[_Tile] = []
    marks: list[list[int]] = []  # for each mark of a red five, the places of the tiles that it touches
    spaced: list[_Tile] = []  # those that have their suit from across a gap
    for at, glyph in enumerate(plain):
        after_gap = plain[at - 1 : at] == _GAP
        if glyph in _NUMBERS:
            tiles.append(_Tile(*_NUMBERS[glyph], after_gap=after_gap))
        elif name := HONOURS.get(glyph) or PICTURES.get(glyph):
            tiles.append(_Tile(name[0], "honour" if glyph in HONOURS else "picture", name[1]))
        elif glyph in _SUITS:
            spaced += _give_suit(tiles, glyph, text)
        elif glyph in _REDS:
            before_gap = plain[at + 1 : at + 2] == _GAP
            touched = [len(tiles) - 1] * (at > 0 and not after_gap) + [len(tiles)] * (not before_gap)
            marks.append(touched or [len(tiles) - 1, len(tiles)])
        elif glyph != _GAP:
            raise ValueError(f"{glyph!r} in {text!r} is not a suit: {_HOW}")
    _check_suits(tiles, spaced, text)
    _redden(tiles, marks, text)
    return [tile.name for tile in tiles]


def _give_suit(tiles: list[_Tile], glyph: str, text: str) -> list[_Tile]:
    """Gives a suit to the numbers before it. Returns those that a gap parts from the last of them."""
    suit, run = _SUITS[glyph], []
    for tile in reversed(tiles):
        if tile.suit or tile.style != tiles[-1].style:
            break
        run.append(tile)
    if not run:
        raise ValueError(f"{glyph!r} in {text!r} has no digits before it: write 123{suit}")
    if run[0].style == "circled" and suit != "p":
        raise ValueError(f"① to ⑨ are circles, so {glyph!r} cannot follow them in {text!r}")
    for tile in run:
        if suit == "z" and tile.digit in "089":
            raise ValueError(f"there is no {tile.digit}z: honours run from 1z (East) to 7z (red dragon)")
        tile.suit = suit
    return [earlier for later, earlier in pairwise(run) if later.after_gap]


def _check_suits(tiles: list[_Tile], spaced: list[_Tile], text: str) -> None:
    styles = {tile.style for tile in tiles}
    names_bamboo = any(tile.suit == "s" for tile in tiles)
    if bare := "".join(tile.digit for tile in tiles if not tile.suit and tile.style == "digit"):
        if not styles & {"numeral", "circled", "honour"}:
            raise ValueError(f"{bare} in {text!r} needs a suit after it: m, p, s or z")
        if names_bamboo:
            raise ValueError(f"{bare} in {text!r} needs a suit after it, since other bamboo there has one")
    if styles & {"numeral", "circled"}:
        for tile in spaced:
            if tile.suit != _USUAL_SUIT[tile.style]:
                raise ValueError(
                    f"the numbers before a space in {text!r} could be of two suits: give each group its own"
                )


def _redden(tiles: list[_Tile], marks: list[list[int]], text: str) -> None:
    """A mark stands before its five or after it, so one between two fives must be settled by the other marks."""

    def fives(mark: list[int]) -> list[_Tile]:
        return [tiles[at] for at in mark if 0 <= at < len(tiles) and tiles[at].name in ("5m", "5p", "5s")]

    while marks:
        mark = min(marks, key=lambda mark: len(fives(mark)))
        marks.remove(mark)
        names = {tile.name for tile in fives(mark)}
        if not names:
            raise ValueError(f"only a five can be red, and a mark in {text!r} is beside none: write r5m, 5mr or 0m")
        if len(names) > 1:
            raise ValueError(f"the red five in {text!r} could be {' or '.join(sorted(names))}: write it as 0")
        fives(mark)[0].digit = "0"
