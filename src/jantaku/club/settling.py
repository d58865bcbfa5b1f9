"""Holds each entry to the rules, and hands it to the ledger, which trusts its caller."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from jantaku.club.entries import (
    Abort,
    AbortReason,
    Chombo,
    Draw,
    Entry,
    FedYakuman,
    Outcome,
    Penalty,
    Ron,
    Stop,
    Tsumo,
    Win,
    wins_of,
)
from jantaku.club.refusals import EntryError
from jantaku.club.values import base_of, check_value
from jantaku.game.ledger import Ledger, Payout, Transfer, tenpai_matters
from jantaku.rules import Rules
from jantaku.scoring.payments import STICK, YAKUMAN
from jantaku.scoring.yaku import multiple_of

MAX_PENALTY = 1_000_000


def aborts(rules: Rules) -> list[AbortReason]:
    """The abortive draws that these rules have."""
    has: dict[AbortReason, bool] = {
        "nine-terminals": rules.abort_nine_terminals,
        "four-winds": rules.abort_four_winds,
        "four-riichi": rules.abort_four_riichi,
        "four-kans": rules.abort_four_kans,
        "triple-ron": rules.triple_ron == "abort" and rules.players == 4,
    }
    return [reason for reason in has if has[reason]]


def fed_yakuman(rules: Rules) -> list[FedYakuman]:
    """The hands that a player can be liable for."""
    has: dict[FedYakuman, bool] = {
        "daisangen": rules.pao,
        "daisuushii": rules.pao,
        "suukantsu": rules.pao and rules.pao_four_kans,
        "rinshan": rules.pao_rinshan,
    }
    return [hand for hand in has if has[hand]]


def sticks_paid(outcome: Outcome) -> list[int]:
    """The seats whose riichi stood."""
    void = outcome.discarder if isinstance(outcome, Ron) and outcome.on_riichi else None
    return [seat for seat in outcome.riichi or () if seat != void]


def settle(ledger: Ledger, entry: Entry) -> list[Transfer]:
    """Returns who paid whom, riichi deposits aside. After an EntryError the ledger is of no further use."""
    if isinstance(entry, Penalty):
        _penalise(ledger, entry)
        return []
    if isinstance(entry, Stop):  # a correction may have ended the game just before it
        ledger.finish()
        return []
    if ledger.is_over:
        raise EntryError("over")

    check_seats(entry.riichi or (), ledger.rules)
    check_seats(entry.dead or (), ledger.rules)
    declare(ledger, entry.riichi or (), sticks_paid(entry))
    if isinstance(entry, Chombo):
        return _chombo(ledger, entry)
    if isinstance(entry, Abort):
        return _abort(ledger, entry)
    if _is_all_riichi(ledger):
        raise EntryError("all-riichi")
    return _draw(ledger, entry) if isinstance(entry, Draw) else _win(ledger, entry)


def declare(ledger: Ledger, declaring: Sequence[int], paying: Collection[int]) -> None:
    for seat in declaring:
        if ledger.rules.riichi_needs_points and ledger.scores[seat] < STICK:
            raise EntryError("riichi-points", seat=seat)
        if seat in paying:
            ledger.riichi(seat)


def check_seats(seats: Sequence[int], rules: Rules) -> None:
    for nth, seat in enumerate(seats):
        if seat not in range(rules.players):
            raise EntryError("no-seat", value=seat, last=rules.players - 1)
        if seat in seats[:nth]:
            raise EntryError("named-twice", seat=seat)


def _refuse_any(reason: str, seats: Iterable[int]) -> None:
    for seat in sorted(seats):
        raise EntryError(reason, seat=seat)


def _is_all_riichi(ledger: Ledger) -> bool:
    return ledger.rules.abort_four_riichi and len(ledger.declared) == ledger.rules.players


def _penalise(ledger: Ledger, penalty: Penalty) -> None:
    check_seats([penalty.offender], ledger.rules)
    if penalty.points not in range(100, MAX_PENALTY + 1, 100):
        raise EntryError("penalty-points", most=MAX_PENALTY)
    ledger.penalties[penalty.offender] += penalty.points
    ledger.final = tuple(
        replace(one, result=one.result - penalty.points, penalty=one.penalty + penalty.points)
        if one.seat == penalty.offender
        else one
        for one in ledger.final
    )


def _chombo(ledger: Ledger, chombo: Chombo) -> list[Transfer]:
    check_seats([chombo.offender], ledger.rules)
    if ledger.rules.chombo == "none":
        raise EntryError("no-chombo")
    return ledger.chombo(chombo.offender)


def _abort(ledger: Ledger, abort: Abort) -> list[Transfer]:
    if abort.reason not in aborts(ledger.rules):
        raise EntryError("no-abort")
    if abort.reason == "four-riichi" and not _is_all_riichi(ledger):
        raise EntryError("not-all-riichi")
    # The discard after a fourth kan may declare the fourth riichi too, and then either name is true.
    if abort.reason not in ("four-riichi", "four-kans") and _is_all_riichi(ledger):
        raise EntryError("all-riichi")
    return ledger.abortive_draw()


def _draw(ledger: Ledger, draw: Draw) -> list[Transfer]:
    rules, tenpai, nagashi, dead = ledger.rules, set(draw.tenpai), set(draw.nagashi), set(draw.dead or ())
    check_seats(draw.tenpai, rules)
    check_seats(draw.nagashi, rules)
    if nagashi and rules.nagashi == "none":
        raise EntryError("no-nagashi")
    _refuse_any("dead-tenpai", dead & tenpai)
    _refuse_any("dead-wins", dead & nagashi)
    if rules.nagashi_needs_tenpai:
        _refuse_any("nagashi-noten", nagashi - tenpai)
    if tenpai_matters(rules) and not (nagashi and rules.nagashi == "win"):
        _refuse_any("riichi-noten", set(ledger.declared) - dead - tenpai)
    return ledger.exhaustive_draw(tenpai, nagashi)


def _win(ledger: Ledger, outcome: Ron | Tsumo) -> list[Transfer]:
    winners = [win.winner for win in wins_of(outcome)]
    check_seats(winners, ledger.rules)
    check_seats(outcome.chombo, ledger.rules)
    _refuse_any("dead-wins", set(winners) & set(outcome.dead or ()))
    _refuse_any("winner-fouled", set(winners) & set(outcome.chombo))
    if isinstance(outcome, Tsumo):
        return ledger.win([_payout(ledger, outcome.win, tsumo=True)], None)
    nearest = _nearest_first(ledger, outcome, winners)
    payouts = {win.winner: _payout(ledger, win, tsumo=False) for win in outcome.wins}
    return ledger.win([payouts[seat] for seat in nearest], outcome.discarder)


def _nearest_first(ledger: Ledger, ron: Ron, winners: list[int]) -> list[int]:
    check_seats([ron.discarder], ledger.rules)
    if not winners:
        raise EntryError("no-winner")
    if ron.discarder in winners:
        raise EntryError("own-discard", seat=ron.discarder)
    if ron.on_riichi and ron.discarder not in (ron.riichi or ()):
        raise EntryError("no-riichi-to-void", seat=ron.discarder)
    nearest = ledger.winners_among(winners, ron.discarder)
    if not nearest:
        raise EntryError("triple-ron")
    if len(nearest) < len(winners):
        raise EntryError("head-bump", seat=nearest[0])
    return nearest


def _payout(ledger: Ledger, win: Win, tsumo: bool) -> Payout:
    rules = ledger.rules
    check_value(win, tsumo, ledger.counters, rules)
    base = base_of(win, rules)
    if win.liable is None:
        return Payout(win.winner, base)
    check_seats([win.liable], rules)
    if win.liable == win.winner:
        raise EntryError("liable-winner", seat=win.winner)
    if win.liable_for not in fed_yakuman(rules):
        raise EntryError("liable-for")
    if win.winner in ledger.declared:
        raise EntryError("riichi-open", seat=win.winner)
    if win.liable_for == "rinshan":
        if not tsumo:
            raise EntryError("liable-for")
        return Payout(win.winner, base, ((win.liable, base),))
    fed = multiple_of(win.liable_for, rules)
    if base < fed * YAKUMAN:
        raise EntryError("liable-value", least=fed)
    return Payout(win.winner, base, ((win.liable, fed * YAKUMAN),))
