"""A sound club player: efficient, calls only towards a yaku, and folds against threats."""

from jantaku.analysis import aims, efficiency
from jantaku.analysis.efficiency import Candidate
from jantaku.bots import danger
from jantaku.game import Action, View
from jantaku.game.actions import DISCARDS, PASS, RIICHIS
from jantaku.game.internal import player_of, table_of
from jantaku.shape.hand import Hand
from jantaku.tiles.kinds import ALL_KINDS, EAST, KINDS, is_red, kind_of

_THREATENED = 60  # thousandths: some tile is this likely to deal in
_LATE = 12  # tiles left, from which an unready hand has little hope
_RISK_PER_OUT = 25  # thousandths of danger that one more useful tile is worth


class Steady:
    def act(self, view: View, legal: list[Action]) -> Action:
        for action in legal:
            if action.type in ("tsumo", "ron", "north"):
                return action
        if len(legal) == 1:
            return legal[0]
        turn = _Turn(view)
        return turn.claim(legal) if legal[-1].type == "pass" else turn.move(legal)


class _Turn:
    """What the bot knows at one decision."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.table = table_of(view)
        self.player = player_of(view)
        self.hand = self.player.hand
        self.melded = [tile for meld in self.player.melds for tile in meld.tiles]
        self.unseen = view.unseen()
        self.dora = view.dora
        self.dangers = danger.dangers(self.table, self.player.seat, view.events, self.unseen)
        self.is_threatened = max(self.dangers) >= _THREATENED

    def claim(self, legal: list[Action]) -> Action:
        now = self.hand.shanten()
        best, best_rank = PASS, (now, 0)
        for call in legal:
            if call.type in ("chi", "pon"):
                hand = self.hand.copy()
                for tile in call.tiles:
                    hand.remove(tile)
                after = self._after_call(call, hand, now)
                if after is not None and (best is PASS or (after.shanten, -after.outs) < best_rank):
                    best, best_rank = call, (after.shanten, -after.outs)
        return best

    def _after_call(self, call: Action, hand: Hand, now: int) -> Candidate | None:
        """The discard that would follow, if the call is worth making."""
        keep = aims.kinds_to_keep(self.table, self.player.seat, hand.counts, [*self.melded, call.tile, *call.tiles])
        if not keep:
            return None
        barred = self.table.barred_after(kind_of(call.tile), kind_of(call.tiles[0]), kind_of(call.tiles[1]))
        tiles = [tile for tile in dict.fromkeys(hand.tiles()) if not barred >> kind_of(tile) & 1]
        after = self._fastest(hand, efficiency.candidates(hand, _strays_first(tiles, keep)))
        if after.shanten >= now or (self.is_threatened and after.shanten > 0):
            return None
        # A closed hand that is nearly ready is worth more with riichi, unless this call is its yaku.
        is_yaku = call.tile >= EAST and aims.honour_han(self.table, self.player.seat, call.tile) > 0
        if self.player.closed and not is_yaku and now <= 1 and self.table.live_tiles > 2 * _LATE:
            return None
        return after

    def move(self, legal: list[Action]) -> Action:
        tiles = [action.tile for action in legal if action.type == "discard"]
        options = efficiency.candidates(self.hand, tiles)
        shanten = min(option.shanten for option in options)
        for action in legal:
            if action.type == "nine-terminals" and self.hand.orphans < 11:
                return action
            if action.type in ("ankan", "kakan") and self._is_good_kan(action, shanten):
                return action
        if self._should_fold(shanten):
            return DISCARDS[min(options, key=lambda o: (self.dangers[kind_of(o.tile)], o.shanten, self._worth(o))).tile]
        if shanten == 0 and (ready := self._best_ready(options, legal)):
            return ready
        if not self.player.closed:
            keep = aims.kinds_to_keep(self.table, self.player.seat, self.hand.counts, self.melded)
            options = efficiency.candidates(self.hand, _strays_first(tiles, keep or ALL_KINDS))
        return DISCARDS[self._fastest(self.hand, options).tile]

    def _is_good_kan(self, kan: Action, shanten: int) -> bool:
        if self.player.riichi:
            return True
        after = self.hand.copy()
        for tile in kan.tiles or (kan.tile,):
            after.remove(tile)
        return not self.is_threatened and after.shanten() <= min(shanten, 1)

    def _should_fold(self, shanten: int) -> bool:
        if not self.is_threatened or shanten == 0:
            return False
        bonus = sum(self.hand.counts[kind] for kind in self.dora) + sum(self.hand.counts[KINDS:])
        return shanten > 1 or bonus < 2 or self.table.live_tiles < 2 * _LATE

    def _best_ready(self, options: list[Candidate], legal: list[Action]) -> Action | None:
        """The ready hand that promises most points, if any can win."""
        best, most = None, 0.0
        for option in options:
            if option.shanten == 0:
                action = RIICHIS[option.tile] if RIICHIS[option.tile] in legal else DISCARDS[option.tile]
                # The constant keeps a wide, cheap wait ahead of a narrow, dear one.
                points = sum(
                    wait.left * (2 * (wait.ron + 4000) * (wait.ron > 0 and not wait.furiten) + wait.tsumo + 4000)
                    for wait in self.view.waits(action)
                    if wait.tsumo
                ) * (1 - self.dangers[kind_of(option.tile)] / 500)
                if points > most:
                    best, most = action, points
        return best

    def _fastest(self, hand: Hand, options: list[Candidate]) -> Candidate:
        def merit(option: Candidate) -> float:
            risk = self.dangers[kind_of(option.tile)] / _RISK_PER_OUT
            return option.outs * (1 - 0.04 * self._worth(option)) - risk - _promise(option.tile) / 10

        return max(efficiency.nearest(hand, options, self.unseen), key=merit)

    def _worth(self, option: Candidate) -> float:
        """What the tile adds to the hand's value."""
        kind = kind_of(option.tile)
        worth = 4.0 * (self.dora.count(kind) + is_red(option.tile))
        if kind >= EAST and self.hand.counts[kind] + self.unseen[kind] >= 3:
            worth += aims.honour_han(self.table, self.player.seat, kind) * (0.1, 3, 5, 0)[self.hand.counts[kind] - 1]
        return worth


def _strays_first(tiles: list[int], keep: int) -> list[int]:
    return [tile for tile in tiles if not keep >> kind_of(tile) & 1] or tiles


def _promise(tile: int) -> int:
    """Breaks ties: middle tiles grow into better waits than edge tiles, and those than honours."""
    return efficiency.runs_through(tile) + is_red(tile)
