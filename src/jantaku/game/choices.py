"""What a seat may do. It needs only that seat's tiles, so a view can ask as well as the referee.

Each `why_no_*` names what forbids a kind of move now, or is empty. `refusals` puts the names into words.
"""

from typing import Final

from mypy_extensions import i64

from jantaku.game import actions
from jantaku.game.actions import Action, ActionType
from jantaku.game.player import Player
from jantaku.game.table import ANKAN, CALL, DISCARD, DRAW, REPLACEMENT, Table
from jantaku.scoring.payments import STICK
from jantaku.shape.hand import Hand
from jantaku.shape.readings import RUN_STARTS, readings
from jantaku.tiles.kinds import HIDDEN, NORTH, TILES, count_kinds, kind_of, kinds_in, lowest_kind, red_of

_DISCARDS: Final = actions.DISCARDS
_PASS: Final = actions.PASS
_ONE_ACTION: Final = [actions.PASS]
_KAKANS: Final = [Action("kakan", tile) for tile in range(TILES)]
_CALLS: Final[dict[int, Action]] = {}  # each chi, pon and kan is made once


def choices(table: Table, player: Player) -> list[Action]:
    """Empty where the seat has nothing to decide."""
    if table.has_offer:
        return claims(table, player) if player.seat != table.turn else []
    if DRAW <= table.phase <= CALL and player.seat == table.turn:
        return moves(table, player)
    return []


def moves(table: Table, player: Player) -> list[Action]:
    """On the player's own turn."""
    hand = player.hand
    found = [_DISCARDS[player.drawn]] if player.riichi else _discards(hand, hand.held & ~player.barred)
    if table.phase != DRAW and table.phase != REPLACEMENT:
        return found

    if player.closed and player.least_shanten <= 1 and hand.shanten() <= 0 and not why_no_riichi(table, player):
        for discard in found.copy():
            if not why_no_riichi_with(table, player, discard.tile):
                found.append(actions.RIICHIS[discard.tile])
    if (hand.quads or player.pons & hand.held) and not why_no_kan(table):
        _add_kans(table, player, found)
    if table.seats == 3 and hand.counts[NORTH] and not why_no_north(table, player):
        found.append(actions.SET_NORTH_ASIDE)
    if table.is_first_turn(player) and hand.orphans >= 9 and table.rules.abort_nine_terminals:
        found.append(actions.NINE_TERMINALS)
    if player.waits and not why_no_win(table, player):
        found.append(actions.TSUMO)
    return found


def _discards(hand: Hand, kinds: i64) -> list[Action]:
    """In the order of a hand. The list is made at its full size, since growing one costs more than filling it."""
    found = _ONE_ACTION * int(count_kinds(kinds))
    reds = hand.reds & kinds
    at: i64 = 0
    while kinds:
        kind = lowest_kind(kinds)
        kinds &= kinds - 1
        if reds >> kind & 1:
            found[at] = _DISCARDS[red_of(kind)]
            if hand.copies(kind):
                at += 1
                found.insert(at, _DISCARDS[kind])
        else:
            found[at] = _DISCARDS[kind]
        at += 1
    return found


def _runs_with(table: Table, player: Player, kind: i64) -> i64:
    """The mask of the lowest kinds of the runs that the player could make by a chi."""
    if table.seats != 4 or player.seat != (table.turn + 1) & 3:
        return 0
    bit = 1 << kind
    held = player.hand.held | bit
    return held & held >> 1 & held >> 2 & RUN_STARTS & (bit | bit >> 1 | bit >> 2)


def has_tiles_to_claim(table: Table, player: Player, kind: i64) -> bool:
    """A quick test that most seats fail, so that they need no list of claims."""
    return (player.hand.pairs | player.waits) >> kind & 1 != 0 or _runs_with(table, player, kind) != 0


def claims(table: Table, player: Player) -> list[Action]:
    """On another player's tile. Passing is listed only beside some other choice."""
    found: list[Action] = []
    hand, tile = player.hand, table.tile
    kind: i64 = kind_of(tile)
    may_pon, runs = hand.pairs >> kind & 1 != 0, _runs_with(table, player, kind)
    if (may_pon or runs != 0) and not why_no_call(table, player):
        while runs:
            low = lowest_kind(runs)
            runs &= runs - 1
            _add_calls(table, hand, low + 1 if low == kind else low, low + 1 if low + 2 == kind else low + 2, found)
        if may_pon:
            _add_calls(table, hand, kind, kind, found)
            if hand.counts[kind] == 3 and not why_no_kan(table):
                found.append(_kan("daiminkan", tile, hand))
    if player.waits and not why_no_win(table, player):
        found.append(actions.RON)
    if found:
        found.append(_PASS)
    return found


def why_no_win(table: Table, player: Player) -> str:
    tsumo = player.seat == table.turn
    if not player.waits >> kind_of(player.drawn if tsumo else table.tile) & 1:
        return "incomplete"
    if table.phase == ANKAN:
        is_orphans = player.hand.size == 13 and player.hand.orphans_shanten() == 0
        if not (is_orphans and table.rules.kokushi_robs_ankan):
            return "concealed-kan"
    if not tsumo and player.is_furiten():
        return "furiten"
    if table.score_current_win(player, [], table.minimum_han) is None:
        return "no-yaku" if table.minimum_han == 1 else "two-han"
    return ""


def why_no_call(table: Table, player: Player) -> str:
    if table.phase != DISCARD:
        return "no-discard"
    if player.riichi:
        return "riichi"
    if not table.live_tiles:
        return "last-tile"
    return "four-kans" if table.kans_abort() else ""


def why_no_kan(table: Table) -> str:
    if not table.live_tiles:
        return "last-tile"
    return "fifth-kan" if table.kans == 4 else ""


def why_no_north(table: Table, player: Player) -> str:
    if table.seats == 4 or not table.rules.nuki_dora:
        return "no-north"
    if not table.live_tiles:
        return "last-tile"
    return "riichi" if player.riichi and player.drawn != NORTH else ""


def why_no_discard(player: Player, tile: i64) -> str:
    if player.riichi and tile != player.drawn:
        return "riichi"
    return "kuikae" if player.barred >> kind_of(tile) & 1 else ""


def why_no_riichi(table: Table, player: Player) -> str:
    if player.riichi:
        return "riichi"
    if not player.closed:
        return "open"
    if table.live_tiles < table.rules.riichi_min_tiles:
        return "too-late"
    return "no-points" if table.rules.riichi_needs_points and table.scores[player.seat] < STICK else ""


def why_no_riichi_with(table: Table, player: Player, tile: i64) -> str:
    player.hand.remove(tile)
    waits = player.hand.waits()
    is_tenpai = table.is_tenpai(player, waits)
    player.hand.add(tile)
    if not is_tenpai:
        return "not-ready"
    is_furiten = waits & (player.discarded | 1 << kind_of(tile)) != 0
    return "furiten-riichi" if is_furiten and not table.rules.furiten_riichi else ""


def _add_kans(table: Table, player: Player, found: list[Action]) -> None:
    hand = player.hand
    for kind in kinds_in(hand.quads | player.pons & hand.held):
        if hand.counts[kind] == 4 and (not player.riichi or _keeps_riichi_hand(table, player, kind)):
            found.append(_kan("ankan", kind, hand))
        elif hand.counts[kind] and player.pons >> kind & 1:
            found.append(_KAKANS[_all_of(hand, kind)[0]])


def _keeps_riichi_hand(table: Table, player: Player, kind: i64) -> bool:
    if not table.rules.kan_after_riichi:
        return False
    if table.rules.riichi_ankan_drawn_only and kind != kind_of(player.drawn):
        return False
    after = player.hand.copy()
    for tile in _all_of(after, kind):
        after.remove(tile)
    if after.waits() != player.waits:
        return False
    if table.rules.riichi_ankan == "same-readings":
        before = player.hand.copy()
        before.remove(player.drawn)
        for wait in kinds_in(player.waits):
            before.add(wait)
            if any(not reading.triplets >> kind & 1 for reading in readings(before)):
                return False
            before.remove(wait)
    return True


def _add_calls(table: Table, hand: Hand, low: i64, high: i64, found: list[Action]) -> None:
    """Each chi or pon with these two held kinds, using a red five or not."""
    barred = table.barred_after(kind_of(table.tile), low, high)
    if barred and not _leaves_a_discard(hand, low, high, barred):
        return
    if not hand.reds & (1 << low | 1 << high):
        found.append(_call("pon" if low == high else "chi", table.tile, low, high))
        return
    for first in (red_of(low), low):
        for second in (red_of(high), high):
            if first == HIDDEN or second == HIDDEN or (low == high and first < second):
                continue
            if hand.copies(first) and hand.copies(second) > (1 if first == second else 0):
                found.append(_call("pon" if low == high else "chi", table.tile, first, second))


def _leaves_a_discard(hand: Hand, low: i64, high: i64, barred: i64) -> bool:
    free = hand.size
    while barred:
        free -= hand.counts[lowest_kind(barred)]
        barred &= barred - 1
    return free > (0 if low == high else 2)


def _call(type: ActionType, tile: i64, first: i64, second: i64) -> Action:
    key = tile << 12 | first << 6 | second
    action = _CALLS.get(key)
    if action is None:
        action = _CALLS[key] = Action(type, tile, (first, second))
    return action


def _kan(type: ActionType, tile: i64, hand: Hand) -> Action:
    kind = kind_of(tile)
    key = -(tile << 6 | hand.counts[kind] << 3 | hand.copies(kind))
    action = _CALLS.get(key)
    if action is None:
        action = _CALLS[key] = Action(type, tile, tuple(_all_of(hand, kind)))
    return action


def _all_of(hand: Hand, kind: i64) -> list[int]:
    plain = hand.copies(kind)
    return [red_of(kind)] * (hand.counts[kind] - plain) + [kind] * plain
