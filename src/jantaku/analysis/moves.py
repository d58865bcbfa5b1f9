"""The hand that a move leaves: its shanten, useful tiles, waits and their value, dora, and yaku in reach."""

from functools import cached_property

from jantaku.analysis.efficiency import candidates, connections, nearest
from jantaku.analysis.reach import yaku_in_reach
from jantaku.game import Action, View
from jantaku.game.internal import player_of, table_of
from jantaku.game.view import Wait
from jantaku.scoring.scorer import best_score
from jantaku.scoring.win import WinningHand
from jantaku.shape.hand import Hand
from jantaku.tiles.kinds import HIDDEN, NORTH, is_red, kind_of, kinds_in
from jantaku.tiles.melds import Meld


class MoveFacts:
    """Read it before the view moves on: the costly facts are worked out when they are first asked for."""

    def __init__(self, view: View, action: Action, discard: int, hand: Hand, melds: list[Meld]) -> None:
        self._view = view
        self.action = action
        self.discard = discard  # the tile given up, at once or after the call; or HIDDEN
        self.hand = hand
        self.melds = melds
        self.is_closed = all(meld.type == "ankan" for meld in melds)
        self.norths = view.norths() + (action.type == "north")
        self.shanten = -1 if action.type in ("ron", "tsumo") else hand.shanten()

    @cached_property
    def useful(self) -> dict[int, int]:
        """The unseen copies of each kind that would bring the hand a step nearer."""
        if self.shanten < 0 or self.hand.size % 3 != 1:
            return {}
        unseen = self._view.unseen()
        return {kind: unseen[kind] for kind in kinds_in(self.hand.useful())}

    @property
    def outs(self) -> int:
        return sum(self.useful.values())

    @cached_property
    def dora(self) -> int:
        """In the hand and its melds, with red fives and norths set aside."""
        dora = self._view.dora
        tiles = [*self.hand.tiles(), *(tile for meld in self.melds for tile in meld.tiles), *[NORTH] * self.norths]
        return self.norths + sum(dora.count(kind_of(tile)) + is_red(tile) for tile in tiles)

    @cached_property
    def waits(self) -> list[Wait]:
        """Of a ready hand, with the points of each win before ura dora and ippatsu."""
        if self.shanten:
            return []
        player = player_of(self._view)
        discarded = player.discarded | (1 << kind_of(self.discard) if self._is_discarded else 0)
        is_furiten = any(discarded >> kind & 1 for kind in self.useful) or (player.riichi and player.passed)
        return [
            Wait(kind, left, self._points(kind, False), self._points(kind, True), is_furiten)
            for kind, left in self.useful.items()
        ]

    @property
    def lacks_yaku(self) -> bool:
        """Whether the hand is ready, and no wait has the yaku for a ron."""
        return bool(self.waits) and not any(wait.ron for wait in self.waits)

    @property
    def is_furiten(self) -> bool:
        return any(wait.furiten for wait in self.waits)

    @cached_property
    def yaku(self) -> dict[str, int]:
        """The yaku that lie at most a step out of the hand's way, each with its shanten."""
        return yaku_in_reach(self._view, self.hand, self.melds, self.shanten + 1)

    @cached_property
    def next_outs(self) -> float:
        """The mean useful tiles after the next useful draw and the widest discard. One step from ready, the wait."""
        if self.shanten < 1 or not self.outs:
            return 0.0
        hand, unseen, total = self.hand, self._view.unseen(), 0
        for kind, left in self.useful.items():
            if left:
                hand.add(kind)
                unseen[kind] -= 1
                after = nearest(hand, candidates(hand, list(dict.fromkeys(hand.tiles()))), unseen)
                total += left * max(candidate.outs for candidate in after)
                unseen[kind] += 1
                hand.remove(kind)
        return total / self.outs

    @property
    def _is_discarded(self) -> bool:
        return self.action.type in ("discard", "riichi", "chi", "pon")

    def _points(self, kind: int, tsumo: bool) -> int:
        view, table, player = self._view, table_of(self._view), player_of(self._view)
        how = table.riichi_flags(player, self.action.type == "riichi")
        self.hand.add(kind)
        win = WinningHand(
            self.hand, kind, self.melds, tsumo, view.seat_wind(), view.round_wind, how, view.indicators, [], self.norths
        )
        score = best_score(win, view.rules, table.minimum_han)
        self.hand.remove(kind)
        return score.points if score else 0


def facts_after(view: View, action: Action, discard: int = HIDDEN) -> MoveFacts:
    """`discard` follows a chi or pon. Without it, the one that leaves the most useful tiles does."""
    player = player_of(view)
    hand, melds = player.hand.copy(), view.melds()
    for tile in action.tiles:
        hand.remove(tile)
    match action.type:
        case "discard" | "riichi":
            discard = action.tile
        case "chi" | "pon":
            melds.append(Meld(action.type, (action.tile, *action.tiles)))
            discard = _widest_discard(view, hand, action) if discard == HIDDEN else discard
        case "north":
            discard = NORTH
        case "kakan":
            pon = player.pon_of(kind_of(action.tile))
            melds[melds.index(pon)] = Meld("kakan", (*pon.tiles, action.tile))
            discard = action.tile
        case "ankan" | "daiminkan":
            melds.append(Meld(action.type, action.tiles if action.type == "ankan" else (action.tile, *action.tiles)))
            discard = HIDDEN
        case _:
            discard = HIDDEN
    if discard != HIDDEN:
        hand.remove(discard)
    return MoveFacts(view, action, discard, hand, melds)


def _widest_discard(view: View, hand: Hand, call: Action) -> int:
    barred = table_of(view).barred_after(kind_of(call.tile), kind_of(call.tiles[0]), kind_of(call.tiles[1]))
    tiles = [tile for tile in dict.fromkeys(hand.tiles()) if not barred >> kind_of(tile) & 1]
    unseen, dora = view.unseen(), view.dora
    return max(
        nearest(hand, candidates(hand, tiles), unseen),
        key=lambda one: (one.outs, -dora.count(kind_of(one.tile)) - is_red(one.tile), -connections(one.tile, unseen)),
    ).tile
