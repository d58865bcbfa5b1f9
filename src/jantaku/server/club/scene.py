"""What the scoresheet's page draws, and the choices that it may offer."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

from jantaku.club.book import Line, Reckoning
from jantaku.club.entries import Deal, Draw, Ron, Tsumo, wins_of
from jantaku.club.refusals import EntryError
from jantaku.club.settling import aborts, fed_yakuman, sticks_paid
from jantaku.club.values import LIMIT_HAN, base_of, least_han_in_riichi, payment_table
from jantaku.game.items import Item, draw_items, win_items
from jantaku.game.ledger import TABLE, Position, changes_of, tenpai_matters
from jantaku.game.standings import Standing, standings
from jantaku.game.wall import DEAD_WALL, break_point, broken_wall, full_set, layout
from jantaku.rules import Rules
from jantaku.scoring.payments import STICK, minimum_han
from jantaku.scoring.result import limit_name
from jantaku.server.club.wire import Break, Doubt, Limit, LineScene, Offers, Payment, PositionScene
from jantaku.server.refusal import Refused
from jantaku.tiles import tile_name
from jantaku.tiles.kinds import EAST

Json = dict[str, Any]


def position_scene(position: Position, rules: Rules) -> PositionScene:
    return PositionScene(
        round_wind=tile_name(position.round_wind),
        dealer=position.dealer,
        counters=position.counters,
        sticks=position.sticks,
        scores=position.scores,
        winds=[tile_name(EAST + (seat - position.dealer) % rules.players) for seat in range(rules.players)],
        minimum_han=minimum_han(position.counters, rules),
    )


def line_scene(line: Line, rules: Rules) -> LineScene:
    entry, wins = line.entry, wins_of(line.entry)
    riichi = sticks_paid(entry) if isinstance(entry, Deal) else []
    paid: dict[tuple[int, int], Payment] = {}
    for payer, payee, points, reason in _items(line, rules):
        payment = paid.setdefault((payer, payee), Payment(None if payer == TABLE else payer, payee))
        payment.points += points
        payment.counters += points * (reason == "counters")
    moved = changes_of(line.transfers, rules.players)
    return LineScene(
        entry=asdict(entry),
        position=position_scene(line.position, rules),
        transfers=[*paid.values()],
        leftover=[change - moved[seat] + STICK * (seat in riichi) for seat, change in enumerate(line.changes)],
        changes=line.changes,
        scores=line.scores,
        limits=[limit_name(base_of(win, rules)) for win in wins],
        # The table pays what it agreed, so a count that leaves out the riichi is queried and not refused.
        doubts=[
            Doubt(win.winner, least)
            for win in wins
            if win.winner in riichi and 0 < win.han < (least := least_han_in_riichi(win.fu, isinstance(entry, Tsumo)))
        ],
    )


def _items(line: Line, rules: Rules) -> list[Item]:
    entry = line.entry
    if isinstance(entry, Draw):
        return draw_items(rules, line.position, line.transfers, entry.nagashi)
    discarder = entry.discarder if isinstance(entry, Ron) else None
    nearest = sorted(wins_of(entry), key=lambda win: (win.winner - (discarder or 0)) % rules.players)
    winners = [(win.winner, () if win.liable is None else (win.liable,)) for win in nearest]
    return win_items(rules, line.position, line.transfers, winners, discarder)


def explained_standings(reckoning: Reckoning, rules: Rules) -> tuple[Standing, ...]:
    """Sheets of the first release hold their results without the parts of the sum."""
    if all(one.return_points == rules.return_points for one in reckoning.standings):
        return reckoning.standings
    again = standings([one.score for one in reckoning.standings], 0, reckoning.penalties, rules)
    return again if again == reckoning.standings else reckoning.standings


@lru_cache(64)
def offers_of(rules: Rules) -> Offers:
    prices = payment_table(rules, is_dealer=False)
    return Offers(
        han=list(range(1, LIMIT_HAN)),
        fu=sorted({price.fu for price in prices if price.fu}),
        limits=[Limit(price.han, price.yakuman, price.limit) for price in prices if not price.fu],
        winners=1 if rules.double_ron == "head-bump" else min(rules.players - 1, 2 + (rules.triple_ron == "all")),
        aborts=[*aborts(rules)],
        liable_for=[*fed_yakuman(rules)],
        tenpai=tenpai_matters(rules),
        nagashi=rules.nagashi != "none",
        chombo=rules.chombo != "none",
        chombo_penalty=rules.chombo_penalty if rules.chombo == "penalty" else 0,
    )


def refusal_of(error: EntryError, names: list[str]) -> Refused:
    name = {"name": names[error.details["seat"]]} if "seat" in error.details else {}
    return Refused(f"entry-{error.reason}", str(error), 422, **error.details, **name, line=error.line)


def break_scene(dice: tuple[int, int], dealer: int, rules: Rules) -> Break:
    players = rules.players
    side = len(full_set(rules)) // players
    tiles = broken_wall([range(turn * side, (turn + 1) * side) for turn in range(players)], dice).tiles
    stacks = [((dealer + tile // side) % players, tile % side // 2) for tile in tiles]
    turns, count = break_point(dice, players)
    return Break(
        dice=dice,
        seat=(dealer + turns) % players,
        count=count,
        stacks=side // 2,
        first=stacks[0],
        dead=stacks[-DEAD_WALL::2],
        indicator=stacks[layout(players).indicators[0]],
    )
