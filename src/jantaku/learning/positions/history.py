"""Builds a seat's view move by move, refusing whatever that seat could not have seen happen."""

from collections import Counter
from collections.abc import Sequence

from jantaku.game import Action, Position, View, choices
from jantaku.game.events import Called, DealStarted, Discarded, Drew, IndicatorTurned, NorthSetAside, RiichiAccepted
from jantaku.game.internal import table_of
from jantaku.game.ledger import Ledger
from jantaku.game.player import Player
from jantaku.game.table import CALL, DISCARD, DRAW, NOTHING, REPLACEMENT
from jantaku.game.wall import full_set
from jantaku.review.words import Words
from jantaku.rules import Rules
from jantaku.tiles import HIDDEN, Meld, MeldType, kind_of, sort_tiles, tile_name
from jantaku.tiles.kinds import EAST, NORTH


class PositionError(ValueError):
    """Its sentence is the string ``error.position-CODE``. A `wind` among the values is a tile's name, such as 1z."""

    def __init__(self, code: str, **values: str | int) -> None:
        self.code, self.values = f"position-{code}", values
        super().__init__(self.sentence("en"))

    def sentence(self, language: str) -> str:
        words = Words(language)
        named = {"wind": words(f"wind.{self.values['wind']}")} if "wind" in self.values else {}
        return words(f"error.{self.code}", **self.values | named)


def meld_type(tiles: Sequence[int]) -> MeldType | None:
    """What these tiles would be as a call."""
    low, *rest = kinds = sorted(map(kind_of, tiles))
    if len(kinds) in (3, 4) and low == kinds[-1]:
        return "pon" if len(kinds) == 3 else "daiminkan"
    return "chi" if low < EAST and low % 9 < 7 and rest == [low + 1, low + 2] else None


class Box:
    """The tiles that have not been seen yet."""

    def __init__(self, rules: Rules) -> None:
        self._all = full_set(rules)
        self.left = Counter(self._all)

    def take(self, *tiles: int) -> None:
        for tile in tiles:
            if not self.left[tile]:
                count = self._all.count(tile)
                raise PositionError("copies" if count else "no-such-tile", tile=tile_name(tile), count=count)
            self.left[tile] -= 1


class History:
    """Each move is made by the seat whose turn it is. Another seat's ordinary draw need not be told."""

    def __init__(
        self, rules: Rules, seat: int, position: Position, hand: Sequence[int], indicator: int, dice: Sequence[int] = ()
    ) -> None:
        self._require(0 <= seat < rules.players and len(hand) == 13 and len(position.scores) == rules.players)
        try:
            Ledger(rules, position)
        except ValueError:
            raise PositionError("no-such-deal") from None
        self._box = Box(rules)
        self._box.take(*hand, indicator)
        hands = tuple(tuple(sort_tiles(hand)) if one == seat else (HIDDEN,) * 13 for one in range(rules.players))
        self._view = View(rules, seat, [DealStarted(position, tuple(dice), hands, indicator)])
        self._table = table_of(self._view)

    def finished(self) -> View:
        if not self._view.legal_actions():
            raise PositionError("no-decision")
        return self._view

    def draw(self, tile: int = HIDDEN) -> None:
        table = self._table
        self._require(table.phase not in (DRAW, REPLACEMENT, CALL))
        seat = (table.turn + (table.phase == DISCARD)) % table.seats
        self._require((tile != HIDDEN) == (seat == self._view.seat))
        if not table.live_tiles:
            raise PositionError("too-late")
        if table.phase == DISCARD:
            self._accept_riichi()
            if table.kans_abort() or (table.rules.abort_four_riichi and all(one.riichi for one in table.players)):
                raise PositionError("aborted")
        if tile != HIDDEN:
            self._box.take(tile)
        self._view.see(Drew(seat, tile, table.phase not in (NOTHING, DISCARD)))

    def discard(self, tile: int, tsumogiri: bool, riichi: bool) -> None:
        player = self._mover()
        action = Action("riichi" if riichi else "discard", tile)
        if player.is_known:
            is_possible = action in self._view.legal_actions()
            self._require(tile == player.drawn if tsumogiri else player.hand.copies(tile) > (tile == player.drawn))
        else:
            is_possible = not (riichi and choices.why_no_riichi(self._table, player))
            self._box.take(tile)
        if riichi and not is_possible:
            raise PositionError("riichi", wind=self._wind(player))
        self._require(is_possible and not (player.riichi and not tsumogiri))
        self._require(not (tsumogiri and self._table.phase == CALL))
        self._view.see(Discarded(player.seat, tile, tsumogiri, riichi))

    def call(self, seat: int, own: Sequence[int]) -> None:
        """A chi, a pon or a kan of the latest discard, with these tiles."""
        table = self._table
        self._require(table.phase == DISCARD and 0 <= seat < table.seats and seat != table.turn)
        player, tiles = table.players[seat], tuple(sort_tiles([*own, table.tile]))
        type = meld_type(tiles)
        if type is None or (type == "chi" and (table.seats == 3 or seat != (table.turn + 1) % table.seats)):
            raise PositionError("meld", wind=self._wind(player))
        self._require(not choices.why_no_call(table, player))
        self._lay(player, Action(type, table.tile, tuple(sort_tiles(own))), own)
        self._accept_riichi()
        self._view.see(Called(seat, Meld(type, tiles, table.tile, table.turn)))

    def ankan(self, own: Sequence[int]) -> None:
        player, tiles = self._mover(), tuple(sort_tiles(own))
        self._require(meld_type(tiles) == "daiminkan")
        self._lay(player, Action("ankan", kind_of(tiles[0]), tiles), own)
        self._view.see(Called(player.seat, Meld("ankan", tiles)))

    def kakan(self, tile: int) -> None:
        player = self._mover()
        self._require(bool(player.pons >> kind_of(tile) & 1))
        self._lay(player, Action("kakan", tile), [tile])
        pon = player.pon_of(kind_of(tile))
        meld = Meld("kakan", tuple(sort_tiles([*pon.tiles, tile])), pon.called, pon.source, tile)
        self._view.see(Called(player.seat, meld))

    def north(self) -> None:
        player = self._mover()
        self._require(self._table.seats == 3 and self._table.rules.nuki_dora)
        self._lay(player, Action("north"), [NORTH])
        self._view.see(NorthSetAside(player.seat))

    def indicator(self, tile: int) -> None:
        self._require(self._table.rules.kan_dora and len(self._table.indicators) <= self._table.kans)
        self._box.take(tile)
        self._view.see(IndicatorTurned(tile))

    def _mover(self) -> Player:
        if self._table.phase in (NOTHING, DISCARD):
            self.draw()
        self._require(self._table.phase in (DRAW, REPLACEMENT, CALL))
        return self._table.players[self._table.turn]

    def _lay(self, player: Player, action: Action, own: Sequence[int]) -> None:
        self._require(self._table.phase != CALL and player.size > len(own))
        if action.type.endswith("kan") and choices.why_no_kan(self._table):
            raise PositionError("too-late" if self._table.kans < 4 else "fifth-kan")
        if player.is_known:
            self._require(action in self._view.legal_actions())
        else:
            self._box.take(*own)

    def _accept_riichi(self) -> None:
        if self._table.players[self._table.turn].discards[-1].riichi:
            self._view.see(RiichiAccepted(self._table.turn))

    def _wind(self, player: Player) -> str:
        return tile_name(self._table.seat_wind(player.seat))

    @staticmethod
    def _require(is_so: bool) -> None:
        if not is_so:
            raise PositionError("moves")
