"""The hand and melds that an action would leave."""

from typing import Final, final

from mypy_extensions import i64

from jantaku.bots.master.situation import Situation
from jantaku.game.actions import Action
from jantaku.tiles.kinds import HIDDEN, NORTH, ORPHAN_KINDS, is_red, kind_of, lowest_kind, red_of
from jantaku.tiles.melds import Meld

DISCARD: Final = 0
RIICHI: Final = 1
CHI: Final = 2
PON: Final = 3
DAIMINKAN: Final = 4
ANKAN: Final = 5
KAKAN: Final = 6
SET_NORTH_ASIDE: Final = 7
PASS: Final = 8
ENDS_THE_DEAL: Final = 9  # it leaves no hand
MOVES: Final = {
    "discard": DISCARD,
    "riichi": RIICHI,
    "chi": CHI,
    "pon": PON,
    "daiminkan": DAIMINKAN,
    "ankan": ANKAN,
    "kakan": KAKAN,
    "north": SET_NORTH_ASIDE,
    "pass": PASS,
    "tsumo": ENDS_THE_DEAL,
    "ron": ENDS_THE_DEAL,
    "nine-terminals": ENDS_THE_DEAL,
}


@final
class Afterstate:
    """It begins as the seat's own tiles. Masks are of kinds."""

    def __init__(self, situation: Situation) -> None:
        player, dora = situation.player, situation.tracker.dora
        self.situation = situation
        self.hand = hand = player.hand.copy()
        self.norths = player.norths
        self.discarded = player.discarded
        self.given: i64 = HIDDEN  # the tile that an opponent could win on
        self.dora: i64 = hand.red_count + self.norths * (1 + dora[NORTH])
        kinds = hand.held & situation.tracker.dora_kinds
        while kinds:
            self.dora += dora[lowest_kind(kinds)] * hand.count(lowest_kind(kinds))
            kinds &= kinds - 1

        self.melds: list[Meld] = []
        self.melded: i64 = 0
        self.runs: i64 = 0  # each chi's lowest kind
        self.yakuhai: i64 = 0  # the han of the melds
        self.is_closed = True
        self.is_outside = True  # each meld has a terminal or an honour
        self.melds_key: i64 = 0  # tells apart the melds that can go with one concealed hand
        for meld in player.melds:
            self._add(meld)

    def play(self, move: i64, action: Action) -> None:
        """Any move but a discard. A chi or pon still has its discard to make."""
        if move == SET_NORTH_ASIDE:
            self.hand.remove(NORTH)
            self.norths += 1
            self.dora += 1
            self.given = NORTH
        elif move == KAKAN:
            pon = self.situation.player.pon_of(kind_of(action.tile))
            self.melds[self.melds.index(pon)] = Meld("kakan", (*pon.tiles, action.tile))
            self.melds_key += 1 + action.tile
            self.hand.remove(action.tile)
            self.given = action.tile
        elif move != PASS:
            for tile in action.tiles:
                self._remove(tile)
            tiles = action.tiles if move == ANKAN else (action.tile, *action.tiles)
            self._add(Meld(action.type, tiles))  # type: ignore[arg-type]

    def discard(self, tile: i64) -> None:
        self._remove(tile)
        self.given = tile
        self.discarded |= 1 << kind_of(tile)

    def take_back(self) -> None:
        """Undoes `discard`."""
        self.hand.add(self.given)
        self.dora += self._dora_of(self.given)
        self.given, self.discarded = HIDDEN, self.situation.player.discarded

    def tile_of(self, kind: i64) -> i64:
        """A plain one if the hand has one."""
        return kind if not self.hand.reds >> kind & 1 or self.hand.copies(kind) else red_of(kind)

    def _dora_of(self, tile: i64) -> i64:
        return self.situation.tracker.dora[kind_of(tile)] + (1 if is_red(tile) else 0)

    def _remove(self, tile: i64) -> None:
        self.hand.remove(tile)
        self.dora -= self._dora_of(tile)

    def _add(self, meld: Meld) -> None:
        kinds: i64 = 0
        for laid in meld.tiles:
            tile: i64 = laid
            kinds |= 1 << kind_of(tile)
            self.dora += self._dora_of(tile)
            self.melds_key += (tile + 1) * (tile + 2) * (tile + 3)
        self.melds.append(meld)
        self.melded |= kinds
        self.runs |= kinds & -kinds if kinds & kinds - 1 else i64(0)
        self.yakuhai += self.situation.tracker.yakuhai(self.situation.player.seat, lowest_kind(kinds))
        self.is_outside = self.is_outside and kinds & ORPHAN_KINDS != 0
        if meld.type != "ankan":
            self.is_closed = False
            self.melds_key += 1
