"""The words and tile codes of Tenhou's JSON. The first of each list is Tenhou's own, and the rest are exporters'."""

from jantaku.game.events import Ending
from jantaku.tiles import MeldType

CODES = [10 * (kind // 9 + 1) + kind % 9 + 1 for kind in range(34)] + [51, 52, 53]
TILES = {code: tile for tile, code in enumerate(CODES)}
PLAIN_FIVES = {51: 15, 52: 25, 53: 35}
NAMELESS = ("Seat 1", "Seat 2", "Seat 3", "Seat 4")  # ours: viewers take an empty name for an empty seat
DRAWN = 60  # a discard of the tile just drawn

LETTERS: dict[MeldType, str] = {"chi": "c", "pon": "p", "daiminkan": "m", "kakan": "k", "ankan": "a"}

WIN = ("和了", "Agari")
ALL_READY, NONE_READY = "全員聴牌", "全員不聴"
DRAWS: dict[Ending, tuple[str, ...]] = {
    "exhaustive": ("流局", ALL_READY, NONE_READY, "荒牌平局", "Ryuukyoku", "Exhaustive Draw"),
    "nagashi": ("流し満貫", "Nagashi Mangan", "Mangan at Draw"),
    "nine-terminals": ("九種九牌", "Kyuushu Kyuuhai", "Nine Terminal Abortion"),
    "four-winds": ("四風連打", "Suufon Renda", "Four Wind Abortion"),
    "four-riichi": ("四家立直", "Suucha Riichi", "Four Riichi Abortion"),
    "four-kans": ("四槓散了", "四開槓", "Suukaikan", "Four Kan Abortion"),
    "triple-ron": ("三家和了", "三家和", "Sanchahou", "Three Ron Abortion"),
    "chombo": ("錯和",),  # ours: neither site has one
}
ENDINGS = {text.lower(): ending for ending, texts in DRAWS.items() for text in texts}
# A value's text ends with one of these, so the longer of two that end alike comes first.
LIMITS = {
    "mangan": ("満貫", "mangan"),
    "haneman": ("跳満", "haneman"),
    "sanbaiman": ("三倍満", "sanbaiman"),
    "baiman": ("倍満", "baiman"),
    "yakuman": ("役満", "yakuman"),
}


def letter_place(size: int, seat: int, source: int) -> int:
    """How many tiles stand before the claimed one. Seats go round in fours, even with three players."""
    return {3: 0, 2: 1}.get((source - seat) % 4, size - 1)
