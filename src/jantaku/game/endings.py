"""Settles a finished deal with the ledger, and says what is shown."""

from collections.abc import Collection
from typing import Any

from jantaku.game.events import DealEnded, Ending, Win
from jantaku.game.ledger import Ledger, Payout, Transfer, changes_of
from jantaku.game.player import Player
from jantaku.game.table import Table
from jantaku.scoring.payments import YAKUMAN
from jantaku.tiles.kinds import kinds_in


def won(table: Table, ledger: Ledger, winners: list[int], ura: list[int]) -> DealEnded:
    """`winners` has the nearest first, and `ura` lie under the indicators that are up."""
    tsumo = winners == [table.turn]
    wins, payouts = [], []
    for seat in winners:
        player = table.players[seat]
        score = table.score_current_win(player, ura, table.minimum_han)
        assert score is not None, "only a hand that can win is offered the win"
        liable = tuple((player.liable[name], YAKUMAN * value) for name, value in score.yaku if name in player.liable)
        if tsumo and not liable and player.kan_feeder >= 0 and table.rules.pao_rinshan:
            liable = ((player.kan_feeder, score.base),)
        tile = player.drawn if tsumo else table.tile
        wins.append(Win(seat, table.turn, tile, score, tuple(feeder for feeder, _ in liable)))
        payouts.append(Payout(seat, score.base, liable))
    transfers = ledger.win(payouts, None if tsumo else table.turn)
    shown = tuple(ura) if any(table.players[seat].riichi for seat in winners) else ()
    return _ended("tsumo" if tsumo else "ron", table, winners, transfers, wins=tuple(wins), ura=shown)


def exhausted(table: Table, ledger: Ledger, hiding: Collection[int]) -> DealEnded:
    """The seats in `hiding` declare noten whatever they hold, unless they are in riichi."""
    ready = [player for player in table.players if table.is_tenpai(player, player.waits)]
    if not table.rules.formal_tenpai:
        ready = [player for player in ready if player.riichi or _has_yaku(table, player)]
    tenpai = [player.seat for player in ready if player.riichi or player.seat not in hiding]
    nagashi = [player.seat for player in table.players if _has_nagashi(table, player, player in ready)]
    if nagashi and table.rules.nagashi == "win":
        tenpai = []
    transfers = ledger.exhaustive_draw(tenpai, nagashi)
    ending: Ending = "nagashi" if nagashi else "exhaustive"
    return _ended(ending, table, tenpai, transfers, tenpai=tuple(tenpai), nagashi=tuple(nagashi))


def aborted(ending: Ending, table: Table, ledger: Ledger, showing: Collection[int]) -> DealEnded:
    return _ended(ending, table, showing, ledger.abortive_draw())


def fouled(table: Table, ledger: Ledger, offender: int) -> DealEnded:
    return _ended("chombo", table, [], ledger.chombo(offender), offender=offender)


def _has_yaku(table: Table, player: Player) -> bool:
    """Whether some wait would win, by self-draw at least."""
    found = False
    for kind in kinds_in(player.waits):
        player.hand.add(kind)
        found = found or table.score_hand(player, kind, True, 0, [], 1) is not None
        player.hand.remove(kind)
    return found


def _has_nagashi(table: Table, player: Player, is_ready: bool) -> bool:
    rules = table.rules
    if not player.nagashi or rules.nagashi == "none":
        return False
    return (player.closed or rules.nagashi_open) and (is_ready or not rules.nagashi_needs_tenpai)


def _ended(ending: Ending, table: Table, showing: Collection[int], transfers: list[Transfer], **more: Any) -> DealEnded:
    hands = [player.hand.tiles() if player.seat in showing else [] for player in table.players]
    if ending == "tsumo":
        hands[table.turn].remove(table.players[table.turn].drawn)
    changes = changes_of(transfers, table.seats)
    scores = tuple([score + changes[seat] for seat, score in enumerate(table.scores)])
    return DealEnded(ending, tuple([tuple(hand) for hand in hands]), tuple(transfers), changes, scores, **more)
