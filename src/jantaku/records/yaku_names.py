"""What each outside format calls the yaku."""

import unicodedata

from jantaku.scoring.yaku import ENGLISH

# Ours: Tenhou's id, Tenhou's name, MJAI's name, then any other that Mahjong Soul or Majiang uses.
# Tenhou has four ids for each wind yaku, from East on, and counts a north as dora.
_YAKU: dict[str, tuple[int | None, str, str, *tuple[str, ...]]] = {
    "menzen-tsumo": (0, "門前清自摸和", "menzenchin_tsumoho", "Fully Concealed Hand"),
    "riichi": (1, "立直", "reach"),
    "ippatsu": (2, "一発", "ippatsu"),
    "chankan": (3, "槍槓", "chankan", "搶槓"),
    "rinshan": (4, "嶺上開花", "rinshankaiho"),
    "haitei": (5, "海底摸月", "haiteiraoyue", "海底撈月", "Under the Sea"),
    "houtei": (6, "河底撈魚", "hoteiraoyui", "Under the River"),
    "pinfu": (7, "平和", "pinfu"),
    "tanyao": (8, "断幺九", "tanyaochu", "断么九"),
    "iipeikou": (9, "一盃口", "ipeko", "Pure Double Sequence"),
    "seat-wind": (10, "自風", "jikaze", "役牌:自風牌"),
    "round-wind": (14, "場風", "bakaze", "役牌:場風牌", "Prevalent Wind"),
    "haku": (18, "役牌 白", "sangenpai"),
    "hatsu": (19, "役牌 發", "sangenpai", "役牌 発"),
    "chun": (20, "役牌 中", "sangenpai"),
    "double-riichi": (21, "両立直", "double_reach", "ダブル立直"),
    "chiitoitsu": (22, "七対子", "chitoitsu"),
    "chanta": (23, "混全帯幺九", "honchantaiyao", "混全帯么九", "Half Outside Hand"),
    "ittsu": (24, "一気通貫", "ikkitsukan", "Pure Straight"),
    "sanshoku": (25, "三色同順", "sanshokudojun", "Mixed Triple Sequence"),
    "sanshoku-doukou": (26, "三色同刻", "sanshokudoko", "Triple Triplets"),
    "sankantsu": (27, "三槓子", "sankantsu", "Three Quads"),
    "toitoi": (28, "対々和", "toitoiho"),
    "sanankou": (29, "三暗刻", "sananko"),
    "shousangen": (30, "小三元", "shosangen"),
    "honroutou": (31, "混老頭", "honroto", "All Terminals and Honors"),
    "ryanpeikou": (32, "二盃口", "ryanpeko", "Twice Pure Double Sequence"),
    "junchan": (33, "純全帯幺九", "junchantaiyao", "純全帯么九", "Fully Outside Hand"),
    "honitsu": (34, "混一色", "honiso"),
    "chinitsu": (35, "清一色", "chiniso"),
    "renhou": (36, "人和", "renho"),
    "tenhou": (37, "天和", "tenho"),
    "chiihou": (38, "地和", "chiho"),
    "daisangen": (39, "大三元", "daisangen"),
    "suuankou": (40, "四暗刻", "suanko"),
    "suuankou-tanki": (41, "四暗刻単騎", "suanko", "Single-wait Four Concealed Triplets"),
    "tsuuiisou": (42, "字一色", "tsuiso", "All Honors"),
    "ryuuiisou": (43, "緑一色", "ryuiso"),
    "chinroutou": (44, "清老頭", "chinroto"),
    "chuuren": (45, "九蓮宝燈", "churenpoton"),
    "junsei-chuuren": (46, "純正九蓮宝燈", "churenpoton", "True Nine Gates"),
    "kokushi": (47, "国士無双", "kokushimuso"),
    "kokushi-13": (
        48,
        "国士無双１３面",
        "kokushimuso",
        "国士無双十三面待ち",
        "国士無双十三面",
        "Thirteen-wait Thirteen Orphans",
    ),
    "daisuushii": (49, "大四喜", "daisushi", "Four Big Winds"),
    "shousuushii": (50, "小四喜", "shosushi", "Four Little Winds"),
    "suukantsu": (51, "四槓子", "sukantsu", "Four Quads"),
    "dora": (52, "ドラ", "dora"),
    "ura-dora": (53, "裏ドラ", "uradora"),
    "red-five": (54, "赤ドラ", "akadora"),
    "north": (None, "抜きドラ", "nukidora", "Kita"),
}
WINDS = "東南西北"

TO_JAPANESE = {ours: names[1] for ours, names in _YAKU.items()}
TO_MJAI = {ours: names[2] for ours, names in _YAKU.items()}

# MJAI has one name for several of ours. A record keeps that name, and is compared with them all.
SHARED_NAMES = {name for name in TO_MJAI.values() if list(TO_MJAI.values()).count(name) > 1}
FROM_MJAI = {name: ours for ours, name in TO_MJAI.items() if name not in SHARED_NAMES}

TENHOU_IDS = {names[0]: names[1] for names in _YAKU.values() if names[0] is not None} | {
    first + nth: f"{kind} {wind}" for first, kind in ((10, "自風"), (14, "場風")) for nth, wind in enumerate(WINDS)
}


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).lower()))


_BY_TEXT = {_plain(text): ours for ours, names in _YAKU.items() for text in (ours, ENGLISH[ours], names[1], *names[3:])}


def from_text(text: str, seat_wind: int, round_wind: int) -> str:
    """Our name for a yaku. A text that names none, or names the wrong wind, stays as it is. Winds are 0 to 3."""
    plain = _plain(text)
    if plain in (f"自風{WINDS[seat_wind]}", f"場風{WINDS[round_wind]}"):
        plain = plain[:2]
    return _BY_TEXT.get(plain, text[:40])
