"""Some MJAI logs leave out the ura indicators. A win by riichi is then right if any that were still unseen fit it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations_with_replacement

import msgspec

from jantaku.game.events import Discarded, Drew, IndicatorTurned, RiichiAccepted
from jantaku.game.wall import full_set
from jantaku.records.model import Failure, Record, RecordedDeal
from jantaku.records.outcome import Outcome
from jantaku.records.replay import Replay
from jantaku.rules import Rules
from jantaku.scoring.scorer import ura_count
from jantaku.tiles import dora_after, format_tiles, kind_of

_RIICHI = {"riichi", "double-riichi"}
_MAX_TRIES = 200  # one winner needs at most 21


def with_fitting_ura(record: Record, rules: Rules) -> Record:
    """A copy in which each such win has indicators that fit, up to the first for which none do."""
    deals = record.deals.copy()
    for number, deal in enumerate(deals):
        if deal.outcome is None or not lacks_ura(deal, rules):
            continue
        following = [RecordedDeal(each.start) for each in deals[number + 1 : number + 2]]
        for nth, ura in zip(range(_MAX_TRIES), _possible(deal, deal.outcome, rules), strict=False):
            trial = replace(deal, outcome=msgspec.structs.replace(deal.outcome, ura=format_tiles(ura)))
            fits = _verifies(
                replace(record, deals=[trial, *following], final=None if following else record.final), rules
            )
            if fits or nth == 0:
                deals[number] = trial
            if fits:
                break
        else:
            break
    return replace(record, deals=deals)


def lacks_ura(deal: RecordedDeal, rules: Rules) -> bool:
    outcome = deal.outcome
    if outcome is None or outcome.ura or not outcome.wins or deal.wall is not None or not rules.ura_dora:
        return False
    if all(win.yaku and _RIICHI.isdisjoint(dict(win.yaku)) for win in outcome.wins):
        return False
    declared = [event.seat for event in deal.play if type(event) is RiichiAccepted]
    return any(win.seat in declared for win in outcome.wins)


def _verifies(record: Record, rules: Rules) -> bool:
    try:
        Replay(record, rules).check()
    except Failure:
        return False
    return True


def _possible(deal: RecordedDeal, outcome: Outcome, rules: Rules) -> Iterator[list[int]]:
    """One set of indicators for each number of han that they could give the winners, beginning with the least."""
    unseen = Counter(full_set(rules))
    unseen.subtract([deal.start.indicator, *(tile for hand in deal.start.hands for tile in hand)])
    unseen.subtract(event.tile for event in deal.play if isinstance(event, Drew | IndicatorTurned))
    hands = [_kinds_held(deal, win.seat, win.seat != win.source) for win in outcome.wins]
    by_worth: dict[tuple[int, ...], list[int]] = {}
    for tile in unseen.elements():
        by_worth.setdefault(tuple(hand[dora_after(tile, rules.players)] for hand in hands), []).append(tile)
    count = ura_count(min(5, 1 + sum(type(event) is IndicatorTurned for event in deal.play)), rules)
    tried = set()
    for worths in combinations_with_replacement(sorted(by_worth), count):
        total = tuple(map(sum, zip(*worths, strict=True)))
        ura = [tile for worth, copies in Counter(worths).items() for tile in by_worth[worth][:copies]]
        if total not in tried and len(ura) == count:
            tried.add(total)
            yield ura


def _kinds_held(deal: RecordedDeal, seat: int, by_ron: bool) -> Counter[int]:
    """Right for a hand in riichi, which has claimed nothing. Its kans and norths count too."""
    tiles = Counter([*deal.start.hands[seat], *[deal.last_tile()] * by_ron])
    for event in deal.play:
        if isinstance(event, Drew | Discarded) and event.seat == seat:
            tiles[event.tile] += 1 if isinstance(event, Drew) else -1
    return Counter(map(kind_of, tiles.elements()))
