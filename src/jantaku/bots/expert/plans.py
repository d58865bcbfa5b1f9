"""Values a hand by the yaku that it could aim for, where a search would be too deep or would need a detour.

A plan keeps some kinds, and takes a step for each tile that it lacks. Only its first step is counted exactly.
"""

from math import sqrt
from typing import Final

from jantaku.analysis.aims import honour_han
from jantaku.bots.expert.race import Prospect, Step
from jantaku.bots.expert.search import Search
from jantaku.scoring.payments import YAKUMAN, base_points
from jantaku.scoring.yaku import han_of
from jantaku.shape.hand import Hand
from jantaku.tiles.kinds import (
    ALL_KINDS,
    EAST,
    HIDDEN,
    KINDS,
    ORPHAN_KINDS,
    count_kinds,
    is_red,
    kind_of,
    kinds_in,
)

_HONOURS: Final = 0b1111111 << EAST
# By shanten: a usual closed hand's useful tiles, and those of them that complete a set.
_OUTS: Final[list[float]] = [5.4, 14.5, 24.0, 36.0, 50.0, 60.0, 60.0, 60.0, 60.0]
_SET_OUTS: Final[list[float]] = [5.0, 12.7, 18.5, 21.5, 20.0, 16.0, 12.0, 8.0, 4.0]
# How much calls add to those, by the kinds that the plan keeps.
_CALLING_ANY: Final = 1.5
_CALLING_SIMPLES: Final = 1.2
_CALLING_FLUSH: Final = 1.0


class Plan:
    def __init__(self, name: str, prospect: Prospect, share: float) -> None:
        self.name = name
        self.prospect = prospect
        self.share = share  # the chance to get the yaku at all
        self.worth = share * prospect.worth[-1]


class Planner:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._outlook = search.outlook
        self._scene = search.outlook.scene
        self._style = style = search.outlook.style
        self._trust = {"riichi": style.riichi, "honour": 1.0, "simples": style.simples, "flush": style.flush}
        self._table = search.table
        self._race = search.outlook.race
        self._waits: dict[int, Prospect] = {}
        self._melded = 0  # a mask of kinds
        self._bonus = self._honour_han = 0
        self._has_run = False

    def plans(self, nearest: int, farthest: int, thrown: int) -> list[Plan]:
        """For the search's hand, which has just `thrown` a tile or HIDDEN: the plans with a shanten between these."""
        self._read_melds()
        search, table = self._search, self._table
        hand, closed = search.hand, not search.calls
        found: list[Plan] = []
        honours = self._honour_han
        for kind in kinds_in(hand.triplets & _HONOURS):
            honours += honour_han(table, self._scene.seat, kind)

        kept: list[tuple[str, int, float, float]] = []  # the name, kinds, han of yaku, and gain from calling
        simples = float(han_of("tanyao", closed, table.rules))
        if closed:
            kept.append(("riichi", ALL_KINDS, 1.45 + honours, 0.0))
        if honours:
            kept.append(("honour", ALL_KINDS, honours + 0.1, _CALLING_ANY))
        if simples and not self._melded & ORPHAN_KINDS and count_kinds(hand.held & ORPHAN_KINDS) <= 4:
            may_call: bool = table.rules.open_tanyao
            kept.append(("simples", ~ORPHAN_KINDS, 1.1 if may_call else 2.5, _CALLING_SIMPLES if may_call else 0.0))
        for suit in range(3):
            flush = 0b111111111 << 9 * suit | _HONOURS
            if not self._melded & ~flush and self._count(~flush) <= 5:
                valued = 0.4 * len(self._valued_pairs())
                is_pure = not (self._melded | hand.pairs) & _HONOURS
                kept.append(("flush", flush, 3.6 if is_pure else 2.2 + honours + valued, _CALLING_FLUSH))
        for name, kinds, han, calling in kept:
            part = hand.only(kinds)
            if nearest <= part.shanten() <= farthest and han + 0.5 >= table.minimum_han:
                share = self._share(part, kinds, thrown) * self._trust[name]
                found.append(Plan(name, self._of_sets(part, kinds, han + self._dora(kinds), calling), share))

        if not honours:
            self._add_honour_pairs(found, nearest, farthest, thrown)
        if not self._has_run:
            self._add_triplets(found, nearest, farthest, honours)
        if not search.melds:
            self._add_pairs(found, nearest, farthest)
            self._add_orphans(found, nearest, farthest)
        return found

    def _read_melds(self) -> None:
        self._melded = self._honour_han = 0
        self._bonus = self._search.norths
        self._has_run = False
        for meld in self._search.melds:
            self._has_run = self._has_run or meld.type == "chi"
            tiles: tuple[int, ...] = meld.tiles
            if EAST <= tiles[0] < KINDS:
                self._honour_han += honour_han(self._table, self._scene.seat, tiles[0])
            for tile in tiles:
                self._melded |= 1 << kind_of(tile)
                self._bonus += self._scene.dora[kind_of(tile)] + (1 if is_red(tile) else 0)

    def _count(self, kinds: int) -> int:
        hand = self._search.hand
        return sum([hand.counts[kind] for kind in kinds_in(hand.held & kinds)])

    def _valued_pairs(self) -> list[int]:
        hand = self._search.hand
        pairs = kinds_in(hand.pairs & ~hand.triplets & _HONOURS)
        return [kind for kind in pairs if self._scene.unseen[kind] and honour_han(self._table, self._scene.seat, kind)]

    def _dora(self, kinds: int) -> float:
        """The dora that the finished hand is likely to have. A lone one may well be thrown."""
        hand, dora = self._search.hand, self._bonus + 0.25
        for kind in kinds_in(hand.held & kinds):
            han = self._scene.dora[kind] * hand.counts[kind]
            if kind < EAST and kind % 9 == 4:
                han += hand.counts[KINDS + kind // 9]
            if han:
                dora += han * (0.3 if _is_lone(hand, kind) else 0.9)
        return dora

    def _of_sets(self, part: Hand, kinds: int, han: float, calling: float) -> Prospect:
        supply, unseen, counts = self._outlook.supply, self._scene.unseen, part.counts
        shanten = max(part.shanten(), 0)
        rate, set_outs = 0.0, 0
        for kind in kinds_in(part.useful() & kinds):
            rate += unseen[kind] * supply.draw[kind]
            makes_run = _makes_run(counts, kind)
            if counts[kind] >= 2 or makes_run:
                set_outs += unseen[kind]
                if calling:
                    rate += 0.8 * unseen[kind] * (supply.discard[kind] if counts[kind] >= 2 else supply.from_left[kind])
        # Many useful tiles but few that complete a set: the later steps will be slower.
        quality = sqrt((set_outs + 8) / (_SET_OUTS[shanten] + 8)) * (calling or 1.0)
        rates = [_OUTS[step] * quality / self._scene.total for step in range(1, shanten)]
        return self._chain([*rates, rate] if shanten else [], self._wait(han, not calling, 1.0))

    def _add_honour_pairs(self, found: list[Plan], nearest: int, farthest: int, thrown: int) -> None:
        """The third tile comes, or does not, while the rest of the hand goes on."""
        pairs = self._valued_pairs()
        if pairs:
            part = self._search.hand.only(ALL_KINDS)
            if nearest <= part.shanten() <= farthest:
                supply = self._outlook.supply
                rate = sum([self._scene.unseen[kind] * (supply.draw[kind] + supply.discard[kind]) for kind in pairs])
                han = max([honour_han(self._table, self._scene.seat, kind) for kind in pairs]) + 0.1
                if han + 0.5 >= self._table.minimum_han:
                    tries = rate * min(self._race.draws, 10)
                    prospect = self._of_sets(part, ALL_KINDS, han + self._dora(ALL_KINDS), _CALLING_ANY)
                    share = self._share(part, ALL_KINDS, thrown) * self._style.honour_pair * tries / (0.6 + tries)
                    found.append(Plan("honour", prospect, share))

    def _add_triplets(self, found: list[Plan], nearest: int, farthest: int, honours: int) -> None:
        hand, supply, unseen = self._search.hand, self._outlook.supply, self._scene.unseen
        sets = len(self._search.melds) + int(count_kinds(hand.triplets))
        pairs = kinds_in(hand.pairs & ~hand.triplets)
        shanten = 8 - 2 * sets - min(len(pairs), 5 - sets)
        if max(nearest, 1) <= shanten <= min(farthest, 4) and pairs:
            each = sum([unseen[kind] * (supply.draw[kind] + supply.discard[kind]) for kind in pairs]) / len(pairs)
            pairing = 5 - sets - len(pairs)
            rates = [each * (step + 2) for step in range(1, shanten - max(pairing, 0) + 1)]
            rates += [5.0 * (step + 1) / self._scene.total for step in range(pairing)]
            han = 2.3 + honours + 0.7 * len(self._valued_pairs()) + self._dora(int(hand.pairs))
            prospect = self._chain(rates, self._wait(han, False, 0.65))
            found.append(Plan("triplets", prospect, self._style.triplets))

    def _add_pairs(self, found: list[Plan], nearest: int, farthest: int) -> None:
        hand = self._search.hand
        shanten = hand.seven_pairs_shanten()
        if max(nearest, 1) <= shanten <= min(farthest, 3):
            singles = kinds_in(hand.held & ~hand.pairs)
            rate = sum([self._scene.unseen[kind] * self._outlook.supply.draw[kind] for kind in singles])
            rates = [rate * (2 * step + 1.3) / (2 * shanten + 1.3) for step in range(1, shanten + 1)]
            han = 2.8 + self._dora(int(hand.pairs))
            found.append(Plan("pairs", self._chain(rates, self._wait(han, True, 0.65)), self._style.pairs))

    def _add_orphans(self, found: list[Plan], nearest: int, farthest: int) -> None:
        hand, unseen = self._search.hand, self._scene.unseen
        shanten = hand.orphans_shanten()
        missing = kinds_in(ORPHAN_KINDS & ~hand.held)
        if max(nearest, 1) <= shanten <= min(farthest, 5) and all(unseen[kind] for kind in missing):
            each = sum([unseen[kind] * self._outlook.supply.draw[kind] for kind in missing]) / max(len(missing), 1)
            rates = [0.8 * each * (step + 1) for step in range(1, shanten + 1)]
            if not hand.pairs & ORPHAN_KINDS:
                rates[-1] = 0.4
            found.append(Plan("orphans", self._chain(rates, self._wait(13.0, False, 0.4)), 1.0))

    def _chain(self, rates: list[float], prospect: Prospect) -> Prospect:
        """`rates` run from the last step to the first."""
        for rate in rates:
            before = Prospect(prospect.shanten + 1)
            before.steps.append(
                Step(min(self._style.pace * rate, 0.85), prospect, self._outlook.mean_discard_cost, False)
            )
            self._race.run(before)
            prospect = before
        return prospect

    def _wait(self, han: float, in_riichi: bool, width: float) -> Prospect:
        """A usual ready hand of this many han, riichi included, with this share of the usual waits."""
        tenths = int(han * 10 + 0.5)
        key = (tenths * 2 + (1 if in_riichi else 0)) * 100 + int(width * 20)
        prospect = self._waits.get(key)
        if prospect is None:
            prospect = self._waits[key] = Prospect(0)
            prospect.tsumo = width * _OUTS[0] / self._scene.total
            prospect.ron = prospect.tsumo * (self._table.seats - 1) * (0.42 if in_riichi else 0.55)
            for above in range(2):
                whole, share = tenths // 10 + above, (tenths % 10 if above else 10 - tenths % 10) / 10
                base = YAKUMAN if whole >= 13 else base_points(whole, 30, self._table.rules)
                prospect.base += share * base
                prospect.ron_gain += share * prospect.ron * self._gain(whole, base, in_riichi, False)
                prospect.tsumo_gain += share * prospect.tsumo * self._gain(whole, base, in_riichi, True)
            if in_riichi:
                self._race.run_riichi(prospect)
            else:
                self._race.run(prospect)
        return prospect

    def _gain(self, han: int, base: int, in_riichi: bool, tsumo: bool) -> float:
        if in_riichi:
            return self._outlook.riichi_gain(han + (1 if tsumo else 0), 30 if tsumo else 40, base, tsumo)
        return self._outlook.stakes.gain(base, tsumo)

    def _share(self, part: Hand, kinds: int, thrown: int) -> float:
        if thrown == HIDDEN or not kinds >> kind_of(thrown) & 1:
            return 1.0
        after = part.regular_shanten()
        part.add(kind_of(thrown))
        before = part.regular_shanten()
        part.remove(kind_of(thrown))
        return self._style.setback if before < after else 1.0


def _is_lone(hand: Hand, kind: int) -> bool:
    """Whether a held kind has no twin and no tile within two steps."""
    if hand.counts[kind] > 1:
        return False
    suit = int(hand.held) >> kind // 9 * 9 & 0b111111111
    return kind >= EAST or not suit << 2 >> kind % 9 & 0b11011


def _makes_run(counts: list[int], kind: int) -> bool:
    rank = kind % 9
    if kind >= EAST:
        return False
    below, above = rank >= 1 and counts[kind - 1] > 0, rank <= 7 and counts[kind + 1] > 0
    return (below and (above or (rank >= 2 and counts[kind - 2] > 0))) or (above and rank <= 6 and counts[kind + 2] > 0)
