"""A complete hand and the circumstances of its win, in the form that the scorer reads."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from jantaku.shape.hand import Held
from jantaku.tiles.kinds import EAST, is_red, kind_of, lowest_kind
from jantaku.tiles.melds import Meld

RIICHI: Final = 1
DOUBLE_RIICHI: Final = 2
IPPATSU: Final = 4
HAITEI: Final = 8
HOUTEI: Final = 16
RINSHAN: Final = 32
CHANKAN: Final = 64
TENHOU: Final = 128
CHIIHOU: Final = 256
RENHOU: Final = 512

FLAGS: Final = {
    "riichi": RIICHI,
    "double-riichi": RIICHI | DOUBLE_RIICHI,
    "ippatsu": IPPATSU,
    "haitei": HAITEI,
    "houtei": HOUTEI,
    "rinshan": RINSHAN,
    "chankan": CHANKAN,
    "tenhou": TENHOU,
    "chiihou": CHIIHOU,
    "renhou": RENHOU,
}


@mypyc_attr(acyclic=True, free_list_len=1)
class WinningHand:
    def __init__(
        self,
        hand: Held,
        tile: i64,
        melds: list[Meld],
        tsumo: bool,
        seat_wind: i64,
        round_wind: i64,
        flags: i64,
        indicators: list[int],
        ura: list[int],
        norths: i64,
    ) -> None:
        self.hand = hand  # holds the winning tile
        self.kind = kind_of(tile)
        self.tsumo = tsumo
        self.seat_wind = seat_wind
        self.round_wind = round_wind
        self.dealer = seat_wind == EAST
        self.flags = flags
        self.indicators = indicators
        self.ura = ura
        self.norths = norths

        closed = True
        reds: i64 = 0
        runs: i64 = 0
        held = hand.held
        triplets: i64 = 0
        kans: i64 = 0
        ankans: i64 = 0
        for meld in melds:
            tiles = meld.tiles
            kinds: i64 = 0
            for laid in tiles:
                kinds |= 1 << kind_of(laid)
                reds += 1 if is_red(laid) else 0
            held |= kinds
            if kinds & kinds - 1:
                runs = runs << 8 | lowest_kind(kinds) + 1
            else:
                triplets |= kinds
            if len(tiles) == 4:
                kans |= kinds
            if len(tiles) == 4 and meld.type == "ankan":
                ankans |= kinds
            else:
                closed = False
        self.has_melds = len(melds) > 0
        self.closed = closed
        self.melded_reds = reds
        self.runs = runs  # a byte for each chi: its lowest kind plus one
        # Masks of kinds. `triplets` are the melded ones, kans included.
        self.held = held
        self.triplets = triplets
        self.kans = kans
        self.ankans = ankans

    def copies(self, kind: i64) -> i64:
        """How many of a kind the hand and its melds hold."""
        if not self.held >> kind & 1:
            return 0
        copies = 3 * (self.triplets >> kind & 1) + (self.kans >> kind & 1) + self.hand.count(kind)
        runs = self.runs
        while runs:
            copies += 1 if 0 <= kind + 1 - (runs & 0xFF) <= 2 else 0
            runs >>= 8
        return copies
