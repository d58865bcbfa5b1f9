"""Splits what changed hands at the end of a deal by what it was paid for, so that a page can show the sum."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from jantaku.game.events import DealEnded
from jantaku.game.ledger import TABLE, Ledger, Position, Transfer
from jantaku.rules import Rules

Reason = Literal["hand", "counters", "sticks", "noten", "nagashi", "chombo"]


class Item(NamedTuple):
    """A part of a payment. The payer of riichi sticks is -1, the table."""

    payer: int
    payee: int
    points: int
    reason: Reason


def deal_items(rules: Rules, start: Position, ended: DealEnded) -> list[Item]:
    """The parts of `ended.transfers`, for a deal that began at `start`."""
    if ended.wins:
        winners = [(win.seat, win.liable) for win in ended.wins]
        return win_items(
            rules, start, ended.transfers, winners, None if ended.ending == "tsumo" else ended.wins[0].source
        )
    if ended.ending == "chombo":
        return _split(ended.transfers, [], "chombo")
    return draw_items(rules, start, ended.transfers, ended.nagashi)


def win_items(
    rules: Rules,
    start: Position,
    transfers: Sequence[Transfer],
    winners: Sequence[tuple[int, Sequence[int]]],
    discarder: int | None,
) -> list[Item]:
    """`winners` has the nearest first, each with its liable seats. A self-draw has no discarder."""
    return _split(transfers, _counters(rules, start, winners, discarder), "hand")


def draw_items(rules: Rules, start: Position, transfers: Sequence[Transfer], nagashi: Sequence[int] = ()) -> list[Item]:
    """Noten payments, as players hand them over; or those for nagashi mangan."""
    if not nagashi:
        return _paired(transfers)
    winners = sorted(nagashi, key=lambda seat: (seat - start.dealer) % rules.players) if rules.nagashi == "win" else []
    return _split(transfers, _counters(rules, start, [(seat, ()) for seat in winners], None), "nagashi")


def _counters(
    rules: Rules, start: Position, winners: Sequence[tuple[int, Sequence[int]]], discarder: int | None
) -> list[Transfer]:
    ledger = Ledger(rules)
    ledger.counters = start.counters
    return [
        paid
        for nth, (winner, liable) in enumerate(winners)
        for paid in ledger.counter_payments(winner, discarder, liable[0] if liable else None, is_nearest=nth == 0)
    ]


def _split(transfers: Sequence[Transfer], counters: list[Transfer], reason: Reason) -> list[Item]:
    owed: Counter[tuple[int, int]] = Counter()
    for payer, payee, points in counters:
        owed[payer, payee] += points
    items = []
    for payer, payee, points in transfers:
        part = min(owed.pop((payer, payee), 0), points)
        items.append(Item(payer, payee, points - part, "sticks" if payer == TABLE else reason))
        items.append(Item(payer, payee, part, "counters"))
    return [item for item in items if item.points]


def _paired(transfers: Sequence[Transfer]) -> list[Item]:
    """Where two pay two, each pays one in full: sticks cannot make 750."""
    payers, payees = (list(dict.fromkeys(paid[side] for paid in transfers)) for side in (0, 1))
    if len(payers) == len(payees) == 2:
        return [
            Item(payer, payee, 2 * transfers[0].points, "noten") for payer, payee in zip(payers, payees, strict=True)
        ]
    return [Item(*paid, "noten") for paid in transfers]
