"""The base points of a ready hand's wins, by the real scorer."""

from typing import NamedTuple

from jantaku.bots.expert.waits import Value, scored_waits
from jantaku.game.actions import Action
from jantaku.game.player import Player
from jantaku.game.table import Table
from jantaku.scoring.payments import base_points
from jantaku.tiles.kinds import HIDDEN, NORTH, kind_of, red_of
from jantaku.tiles.melds import Meld

_URA_CHANCE = 0.35  # of at least one han more, for a hand in riichi


class WaitValue(NamedTuple):
    """Base points are 0 where the win would have too few yaku."""

    kind: int
    ron: float
    tsumo: float
    riichi_ron: float
    riichi_tsumo: float


class WaitValues:
    """Remembers a deal's hands, since a ready hand is met turn after turn."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._known: dict[tuple[object, ...], list[WaitValue]] = {}

    def after(self, player: Player, action: Action | None = None, discard: int = HIDDEN) -> list[WaitValue]:
        """Of the ready hand that an action leaves, or that is held. `discard` is the kind thrown after a chi or pon."""
        hand, melds, norths, given = player.hand, player.melds, player.norths, []
        if action is None or action.type == "pass":
            pass
        elif action.type in ("discard", "riichi"):
            given = [action.tile]
        elif action.type == "north":
            given, norths = [NORTH], norths + 1
        elif action.type == "kakan":
            given, pon = [action.tile], player.pon_of(kind_of(action.tile))
            melds = [Meld("kakan", (*pon.tiles, action.tile)) if meld is pon else meld for meld in melds]
        else:
            given, called = list(action.tiles), () if action.type == "ankan" else (action.tile,)
            melds = [*melds, Meld(action.type, (*called, *given))]  # type: ignore[arg-type]

        for tile in given:
            hand.remove(tile)
        if discard != HIDDEN:
            given.append(discard if hand.copies(discard) else red_of(discard))
            hand.remove(given[-1])
        table = self._table
        han = 2 if player.double_riichi or table.is_first_turn(player) else 1
        key = (bytes(hand.counts), player.seat, norths, han, len(table.indicators), *[meld.tiles for meld in melds])
        if key not in self._known:
            dama, riichi = self._dama, self._riichi
            self._known[key] = [
                WaitValue(wait.kind, dama(wait.ron), dama(wait.tsumo), riichi(wait.ron, han), riichi(wait.tsumo, han))
                for wait in scored_waits(table, player.seat, hand, melds, norths)
            ]
        for tile in given:
            hand.add(tile)
        return self._known[key]

    def _dama(self, value: Value) -> float:
        return value.base if value.yaku >= self._table.minimum_han else 0

    def _riichi(self, value: Value, han: int) -> float:
        if value.yaku + han < self._table.minimum_han:
            return 0
        rules = self._table.rules
        plain, lucky = (max(value.base, base_points(value.han + more, value.fu, rules)) for more in (han, han + 1))
        return plain + _URA_CHANCE * rules.ura_dora * (lucky - plain)
