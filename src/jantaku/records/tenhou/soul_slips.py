"""The scripts that export Mahjong Soul's games work out a ron's payments themselves, and get some wrong.

The scores that follow come from the game's server. A slip is mended only where they prove the mended payments, which
the referee then checks like any others.
"""

from msgspec.structs import replace

from jantaku.game.events import Discarded, IndicatorTurned, NorthSetAside
from jantaku.records.model import Record, RecordedDeal
from jantaku.records.outcome import StatedWin, summed
from jantaku.scoring.payments import STICK

_RONNED_RIICHI = "pays the winner the stick of a riichi whose discard was ronned"
_SECOND_COUNTERS = "pays the counters to more than one winner"
_ROBBED_NORTH = "charges a ron on a north to the last seat that discarded"


def mend(record: Record, *, ends_open: bool = False) -> None:
    """With `ends_open`, the format never has final scores, so in the last deal what the discarder paid is the proof."""
    following = [deal.start.position.scores for deal in record.deals[1:]]
    last = record.final.scores if record.final else None
    for number, (deal, after) in enumerate(zip(record.deals, [*following, last], strict=False), 1):
        outcome = deal.outcome
        if outcome is None or outcome.ending != "ron" or outcome.changes is None:
            continue
        if after == _scores(deal, outcome.changes):
            continue
        wins, slips = _without_slips(deal, outcome.wins, record.rules.counter_points_each)
        changes = summed(wins) or ()
        if slips and (after == _scores(deal, changes) if after else ends_open and slips == [_RONNED_RIICHI]):
            deal.outcome = replace(outcome, wins=wins, changes=changes)
            proof = "the scores that follow show" if after else "the discarder's payment shows"
            record.notes += tuple(f"deal {number}: the export {slip}; {proof} the true amount" for slip in slips)


def _scores(deal: RecordedDeal, changes: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(sum, zip(deal.scores(), changes, strict=True)))


def _without_slips(
    deal: RecordedDeal, stated: tuple[StatedWin, ...], counter: int
) -> tuple[tuple[StatedWin, ...], list[str]]:
    position = deal.start.position
    players = len(position.scores)
    last = next((event for event in reversed(deal.play) if type(event) is not IndicatorTurned), None)
    wins, slips = [replace(win) for win in stated], []
    if isinstance(last, NorthSetAside) and last.seat != wins[0].source:
        slips.append(_ROBBED_NORTH)
        for win in wins:
            paid = -(win.changes or ())[win.source] if win.seat != win.source else 0
            _add(win, {win.source: paid, last.seat: -paid})
            win.source = last.seat
    wins.sort(key=lambda win: (win.seat - win.source) % players)
    on_table = STICK * position.sticks + sum(position.scores) - sum(deal.scores())
    if isinstance(last, Discarded) and last.riichi and sum(summed(stated) or ()) == on_table + STICK:
        slips.append(_RONNED_RIICHI)
        _add(wins[0], {wins[0].seat: -STICK})
    counters = counter * position.counters * (players - 1)
    if counters and len(wins) > 1 and all(_gain_beyond_value(win) in (None, counters) for win in wins[1:]):
        slips.append(_SECOND_COUNTERS)
        for win in wins[1:]:
            _add(win, {win.seat: -counters, (win.liable or (win.source,))[0]: counters})
    return tuple(wins), slips


def _gain_beyond_value(win: StatedWin) -> int | None:
    return win.changes[win.seat] - sum(win.payments) if win.changes and win.payments else None


def _add(win: StatedWin, amounts: dict[int, int]) -> None:
    win.changes = tuple(change + amounts.get(seat, 0) for seat, change in enumerate(win.changes or ()))
