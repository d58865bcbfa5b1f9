"""Values a hand that is near ready by every way of finishing it: draws, calls, riichi or silence, and real scores."""

from hashlib import shake_128
from typing import Final

from jantaku.analysis import aims
from jantaku.bots.expert.outlook import Outlook
from jantaku.bots.expert.race import Prospect, Step
from jantaku.bots.expert.waits import Wait, WaitBook
from jantaku.scoring.payments import base_points
from jantaku.tiles.kinds import EAST, KINDS, TILES, kind_of, kinds_in, red_of
from jantaku.tiles.melds import Meld, MeldType

DEPTH: Final = 2  # the greatest shanten that is searched
_LATE: Final = 5  # draws left, from which a call is worth trying just to be ready at the end

# A hand's key is the sum of these over its tiles: concealed, in a run, in an open set, in a concealed kan.
_KEYS: Final[list[int]] = [int.from_bytes(shake_128(bytes([nth])).digest(7)) for nth in range(4 * TILES + 1)]
_NORTH_KEY: Final[int] = _KEYS[-1]
_MELD_ROWS: Final = {"chi": 1, "pon": 2, "daiminkan": 2, "kakan": 2, "ankan": 3}
_MELDS: Final[dict[int, Meld]] = {}


class Search:
    """It keeps one hand, which the caller changes with `take`, `give` and `lay`, and changes back."""

    def __init__(self, outlook: Outlook, book: WaitBook) -> None:
        scene = outlook.scene
        self.outlook = outlook
        self.table = scene.table
        self.hand = scene.player.hand.copy()
        self.melds: list[Meld] = []
        self.norths = scene.player.norths
        self.calls = 0  # melds that open the hand
        self._race = outlook.race
        self._book = book
        self._known: dict[int, Prospect] = {}
        self._key = self.norths * _NORTH_KEY + sum([_KEYS[tile] for tile in self.hand.tiles()])
        self._gained = [0] * KINDS  # copies since the search began; below 0, the hand has thrown one
        for meld in scene.player.melds:
            self.lay(meld, [])
        self._gained = [0] * KINDS
        melded = [tile for meld in self.melds for tile in meld.tiles]
        self._may_open = aims.kinds_to_keep(self.table, scene.player.seat, self.hand.counts, melded) != 0
        book.open_at(self.table)

    def take(self, tile: int) -> None:
        self.hand.add(tile)
        self._key += _KEYS[tile]
        self._gained[kind_of(tile)] += 1

    def give(self, tile: int) -> None:
        self.hand.remove(tile)
        self._key -= _KEYS[tile]
        self._gained[kind_of(tile)] -= 1

    def lay(self, meld: Meld, own: list[int]) -> None:
        for tile in own:
            self.give(tile)
        self.melds.append(meld)
        self._count(meld, 1)

    def lift(self, at: int, own: list[int]) -> Meld:
        meld = self.melds.pop(at)
        self._count(meld, -1)
        for tile in own:
            self.take(tile)
        return meld

    def set_aside(self, norths: int) -> None:
        self.norths += norths
        self._key += norths * _NORTH_KEY

    def _count(self, meld: Meld, sign: int) -> None:
        row = _MELD_ROWS[meld.type]
        self.calls += sign if row < 3 else 0
        for tile in meld.tiles:
            self._key += sign * _KEYS[row * TILES + tile]
            self._gained[kind_of(tile)] += sign

    def prospect(self, shanten: int) -> Prospect:
        """Of the hand as a later turn would play it: a ready hand is in riichi if that is better."""
        prospect = self._known.get(self._key)
        if prospect is None:
            if shanten:
                prospect = self._unready(shanten)
            else:
                prospect = self.silent(False)
                if not self.calls and self.outlook.may_riichi and self._race.draws > 1:
                    riichi = self.in_riichi(1, False)
                    at = max(self._race.typical, 1)
                    if riichi.worth[at] > prospect.worth[at]:
                        riichi.worth = [max(riichi.worth[n], prospect.worth[n]) for n in range(len(riichi.worth))]
                        riichi.worth[0] = prospect.worth[0]
                        prospect = riichi
            self._known[self._key] = prospect
        return prospect

    def silent(self, may_improve: bool) -> Prospect:
        """Of a ready hand without riichi. If it `may_improve`, every better wait one draw away counts."""
        prospect = Prospect(0)
        supply, stakes, minimum = self.outlook.supply, self.outlook.stakes, self.table.minimum_han
        waits = self._waits()
        is_furiten = self._is_furiten(waits)
        winning = 0
        for wait in waits:
            left = self._left(wait.kind)
            if wait.tsumo.yaku >= minimum:
                winning |= 1 << wait.kind
                rate = left * supply.draw[wait.kind]
                prospect.tsumo += rate
                prospect.tsumo_gain += rate * stakes.gain(wait.tsumo.base, True)
                prospect.base += rate * wait.tsumo.base
            if wait.ron.yaku >= minimum and not is_furiten:
                rate = left * supply.discard[wait.kind]
                prospect.ron += rate
                prospect.ron_gain += rate * stakes.gain(wait.ron.base, False)
                prospect.base += rate * wait.ron.base
        if may_improve:
            for kind in kinds_in(self._near() & ~winning):
                self._add_draw(prospect, kind, 0)
        _settle(prospect)
        self._race.run(prospect)
        return prospect

    def in_riichi(self, han: int, is_furiten: bool) -> Prospect:
        """`han` is that of the riichi itself."""
        prospect = Prospect(0)
        outlook, minimum = self.outlook, self.table.minimum_han
        waits = self._waits()
        is_furiten = is_furiten or self._is_furiten(waits)
        for wait in waits:
            left = self._left(wait.kind)
            ron, tsumo = wait.ron, wait.tsumo
            rate = left * outlook.supply.draw[wait.kind]
            prospect.tsumo += rate
            prospect.tsumo_gain += rate * outlook.riichi_gain(tsumo.han + han, tsumo.fu, tsumo.base, True)
            prospect.base += rate * max(tsumo.base, base_points(tsumo.han + han, tsumo.fu, self.table.rules))
            if ron.yaku + han >= minimum and not is_furiten:
                rate = left * outlook.supply.against_riichi[wait.kind]
                prospect.ron += rate
                prospect.ron_gain += rate * outlook.riichi_gain(ron.han + han, ron.fu, ron.base, False)
                prospect.base += rate * max(ron.base, base_points(ron.han + han, ron.fu, self.table.rules))
        _settle(prospect)
        self._race.run_riichi(prospect)
        return prospect

    def _waits(self) -> list[Wait]:
        return self._book.waits(self._key, self.table, self.outlook.scene.seat, self.hand, self.melds, self.norths)

    def _is_furiten(self, waits: list[Wait]) -> bool:
        scene = self.outlook.scene
        return any(scene.player.discarded >> wait.kind & 1 or self._gained[wait.kind] < 0 for wait in waits)

    def _left(self, kind: int) -> int:
        return max(self.outlook.scene.unseen[kind] - max(self._gained[kind], 0), 0)

    def _near(self) -> int:
        """The mask of kinds within two steps of the hand. It may spill over a suit's end, which does no harm."""
        held = int(self.hand.held)
        suits = held & (1 << EAST) - 1
        return held | suits << 1 | suits << 2 | suits >> 1 | suits >> 2

    def _unready(self, shanten: int) -> Prospect:
        prospect = Prospect(shanten)
        supply, counts = self.outlook.supply, self.hand.counts
        may_call = self.calls > 0 or self._may_open or (shanten == 1 and self._race.draws <= _LATE)
        for kind in kinds_in(self.hand.useful()):
            left = self._left(kind)
            if not left:
                continue
            self._add_draw(prospect, kind, shanten - 1)
            is_valued = kind >= EAST and aims.honour_han(self.table, self.outlook.scene.seat, kind) > 0
            if counts[kind] >= 2 and (may_call or is_valued):
                self._add_call(prospect, left * supply.discard[kind], kind, kind, kind)
            if may_call and kind < EAST and self.table.seats == 4:
                for low in range(max(kind - 2, kind - kind % 9), min(kind, kind - kind % 9 + 6) + 1):
                    first, second = low + 1 if low == kind else low, low + 1 if low + 2 == kind else low + 2
                    if counts[first] and counts[second]:
                        self._add_call(prospect, left * supply.from_left[kind], kind, first, second)
        self._race.run(prospect)
        return prospect

    def _add_draw(self, prospect: Prospect, kind: int, shanten: int) -> None:
        outlook = self.outlook
        rate = self._left(kind) * outlook.supply.draw[kind] * (outlook.style.improving if prospect.shanten else 1.0)
        if rate and self.hand.counts[kind] < 4:
            self.take(kind)
            step = self._best_discard(rate, shanten, 1 << kind, False)
            self.give(kind)
            if step is not None:
                prospect.steps.append(step)

    def _add_call(self, prospect: Prospect, rate: float, kind: int, first: int, second: int) -> None:
        own = [self._tile_of(first)]
        self.hand.remove(own[0])
        own.append(self._tile_of(second))
        self.hand.add(own[0])
        self.lay(_meld(kind, own[0], own[1]), own)
        if self.hand.shanten() < prospect.shanten:
            step = self._best_discard(rate, prospect.shanten - 1, self.table.barred_after(kind, first, second), True)
            if step is not None:
                prospect.steps.append(step)
        self.lift(-1, own)

    def _best_discard(self, rate: float, shanten: int, barred: int, is_call: bool) -> Step | None:
        best: Prospect | None = None
        best_cost = best_worth = 0.0
        for kind in kinds_in(self.hand.held & ~barred):
            tile = self._tile_of(kind)
            self.give(tile)
            if self.hand.shanten() == shanten:
                after, cost = self.prospect(shanten), self.outlook.discard_costs[kind]
                worth = after.worth[self._race.typical] - cost
                if best is None or worth > best_worth:
                    best, best_cost, best_worth = after, cost, worth
            self.take(tile)
        return None if best is None else Step(rate, best, best_cost, is_call)

    def _tile_of(self, kind: int) -> int:
        """A plain one if the hand has one."""
        return kind if self.hand.copies(kind) else red_of(kind)


def _settle(prospect: Prospect) -> None:
    """Turns the summed base points into their mean, and discards that come a go-around into the chance of one."""
    if prospect.ron or prospect.tsumo:
        prospect.base /= prospect.ron + prospect.tsumo
        overlap = 1 + prospect.ron / 3
        prospect.ron /= overlap
        prospect.ron_gain /= overlap


def _meld(called: int, first: int, second: int) -> Meld:
    key = called << 12 | first << 6 | second
    meld = _MELDS.get(key)
    if meld is None:
        type: MeldType = "pon" if kind_of(first) == called else "chi"
        meld = _MELDS[key] = Meld(type, (called, first, second))
    return meld
