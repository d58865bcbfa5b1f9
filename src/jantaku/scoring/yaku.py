"""The yaku, and what each is worth. `patterns` finds them in a hand."""

from typing import Final, NamedTuple

from jantaku.rules import Rules


class Yaku(NamedTuple):
    closed: int  # han in a closed hand
    open: int  # han in an open hand; 0 where it must be closed
    english: str


ORDINARY: Final = {
    "riichi": Yaku(1, 0, "Riichi"),
    "double-riichi": Yaku(2, 0, "Double riichi"),
    "ippatsu": Yaku(1, 0, "Ippatsu"),
    "menzen-tsumo": Yaku(1, 0, "Closed self-draw"),
    "rinshan": Yaku(1, 1, "After a kan"),
    "chankan": Yaku(1, 1, "Robbing a kan"),
    "haitei": Yaku(1, 1, "Last draw"),
    "houtei": Yaku(1, 1, "Last discard"),
    "tanyao": Yaku(1, 1, "All simples"),
    "pinfu": Yaku(1, 0, "Pinfu"),
    "iipeikou": Yaku(1, 0, "Twin runs"),
    "seat-wind": Yaku(1, 1, "Seat wind"),
    "round-wind": Yaku(1, 1, "Round wind"),
    "haku": Yaku(1, 1, "White dragon"),
    "hatsu": Yaku(1, 1, "Green dragon"),
    "chun": Yaku(1, 1, "Red dragon"),
    "sanshoku": Yaku(2, 1, "Three-colour runs"),
    "ittsu": Yaku(2, 1, "Straight"),
    "chanta": Yaku(2, 1, "Outside hand"),
    "chiitoitsu": Yaku(2, 0, "Seven pairs"),
    "sanshoku-doukou": Yaku(2, 2, "Three-colour triplets"),
    "sanankou": Yaku(2, 2, "Three concealed triplets"),
    "sankantsu": Yaku(2, 2, "Three kans"),
    "toitoi": Yaku(2, 2, "All triplets"),
    "shousangen": Yaku(2, 2, "Little three dragons"),
    "honroutou": Yaku(2, 2, "All terminals and honours"),
    "honitsu": Yaku(3, 2, "Half flush"),
    "junchan": Yaku(3, 2, "Terminals in all sets"),
    "ryanpeikou": Yaku(3, 0, "Two twin runs"),
    "chinitsu": Yaku(6, 5, "Full flush"),
}

YAKUMAN: Final = {
    "daisangen": "Big three dragons",
    "daisuushii": "Big four winds",
    "shousuushii": "Little four winds",
    "suukantsu": "Four kans",
    "suuankou": "Four concealed triplets",
    "suuankou-tanki": "Four concealed triplets, pair wait",
    "kokushi": "Thirteen orphans",
    "kokushi-13": "Thirteen orphans, thirteen waits",
    "chuuren": "Nine gates",
    "junsei-chuuren": "Nine gates, nine waits",
    "tsuuiisou": "All honours",
    "ryuuiisou": "All green",
    "chinroutou": "All terminals",
    "tenhou": "Blessing of heaven",
    "chiihou": "Blessing of earth",
    "renhou": "Blessing of man",
}

# These add han, and are no yaku.
BONUSES: Final = {"dora": "Dora", "red-five": "Red five", "north": "North", "ura-dora": "Ura dora"}

ENGLISH: Final = {name: yaku.english for name, yaku in ORDINARY.items()} | YAKUMAN | BONUSES
_CLOSED_HAN: Final = {name: yaku.closed for name, yaku in ORDINARY.items()}
_OPEN_HAN: Final = {name: yaku.open for name, yaku in ORDINARY.items()}


def han_of(name: str, closed: bool, rules: Rules) -> int:
    """An ordinary yaku's han, or 0 where it does not count."""
    if closed:
        return 0 if name == "ippatsu" and not rules.ippatsu else _CLOSED_HAN[name]
    return 0 if name == "tanyao" and not rules.open_tanyao else _OPEN_HAN[name]


def multiple_of(name: str, rules: Rules) -> int:
    """How many yakuman this one is worth."""
    if name == "daisuushii":
        return 2 if rules.double_daisuushii else 1
    if name in ("suuankou-tanki", "kokushi-13", "junsei-chuuren"):
        return 2 if rules.double_wait_yakuman else 1
    return 1
