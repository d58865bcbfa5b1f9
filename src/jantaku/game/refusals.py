"""Says why an action is illegal."""

from collections import Counter

from jantaku.game import choices
from jantaku.game.actions import Action
from jantaku.game.player import Player
from jantaku.game.table import CALL, NOTHING, Table
from jantaku.tiles.kinds import NORTH, TILES, kind_of

_CLAIMS = ("chi", "pon", "daiminkan", "ron", "pass")
_REASONS = {
    "incomplete": "that tile does not complete the hand",
    "concealed-kan": "this hand cannot rob a concealed kan",
    "furiten": "the hand is furiten",
    "no-yaku": "the hand has no yaku",
    "two-han": "with this many counters a win needs two han from yaku",
    "no-discard": "only a discard can be called",
    "riichi": "the hand is fixed by riichi",
    "last-tile": "the last tile can only be won on",
    "four-kans": "the discard after a fourth kan can only be won on",
    "fifth-kan": "there is no fifth kan",
    "kuikae": "these rules forbid discarding a tile that would have made the set just called (kuikae)",
    "open": "riichi needs a closed hand",
    "too-late": "too few tiles are left for riichi",
    "no-points": "riichi needs 1,000 points",
    "not-ready": "that discard does not leave the hand ready",
    "not-held": "the hand does not hold those tiles",
    "after-call": "a chi or pon must be followed by a discard",
    "own-turn": "there is no tile to claim: it is this seat's turn",
    "not-next": "only the next player may chi",
    "no-chi": "there is no chi with three players",
    "no-north": "norths are set aside only with three players",
    "no-free-tile": "every tile that the call would leave is barred from the discard (kuikae)",
    "no-nine-terminals": "these rules have no nine-terminals draw",
    "not-first-draw": "that needs a first draw, before any call or kan",
    "not-nine": "the hand lacks nine different terminals and honours",
    "deal-over": "no tile has been drawn, or the deal is over",
    "other-turn": "it is another seat's turn",
}


def refusal(table: Table, seat: int, action: Action, legal: list[Action]) -> str:
    # An action that differs from a legal one only in needless fields breaks no rule.
    reason = None if Action(action.type) in legal else _REASONS.get(_bar(table, table.players[seat], action))
    otherwise = f"the choices are {', '.join(map(str, legal))}" if legal else "the game is not waiting for it"
    return f"seat {seat} cannot {action}: {reason or otherwise}"


def _bar(table: Table, player: Player, action: Action) -> str:
    if table.phase == NOTHING:
        return "deal-over"
    is_turn = player.seat == table.turn
    if action.type in _CLAIMS:
        if not table.has_offer or is_turn:
            return "own-turn" if is_turn and not table.has_offer else ""
        return _claim_bar(table, player, action)
    if not is_turn or table.has_offer:
        return "other-turn"
    return _move_bar(table, player, action)


def _claim_bar(table: Table, player: Player, action: Action) -> str:
    if action.type in ("ron", "pass"):
        return choices.why_no_win(table, player) if action.type == "ron" else ""
    if not _holds(player, action.tiles):
        return "not-held"
    if action.type == "chi" and table.seats == 3:
        return "no-chi"
    if action.type == "chi" and player.seat != (table.turn + 1) % table.seats:
        return "not-next"
    if bar := choices.why_no_call(table, player):
        return bar
    return choices.why_no_kan(table) if action.type == "daiminkan" else _kuikae_bar(table, player, action)


def _kuikae_bar(table: Table, player: Player, action: Action) -> str:
    if len(action.tiles) != 2:
        return ""
    barred = table.barred_after(kind_of(table.tile), *sorted(map(kind_of, action.tiles)))
    rest = Counter(player.hand.tiles()) - Counter(action.tiles)
    return "no-free-tile" if all(barred >> kind_of(tile) & 1 for tile in rest) else ""


def _move_bar(table: Table, player: Player, action: Action) -> str:
    needs = {"ankan": action.tiles, "north": (NORTH,), "tsumo": (), "nine-terminals": ()}
    if not _holds(player, needs.get(action.type, (action.tile,))):
        return "not-held"
    if action.type == "discard":
        return choices.why_no_discard(player, action.tile)
    if action.type == "riichi":
        return choices.why_no_riichi(table, player) or choices.why_no_riichi_with(table, player, action.tile)
    if table.phase == CALL:
        return "after-call"
    if action.type == "tsumo":
        return choices.why_no_win(table, player)
    if action.type in ("ankan", "kakan"):
        is_quad = bool(action.tiles) and player.hand.counts[kind_of(action.tiles[0])] == 4
        return choices.why_no_kan(table) or ("riichi" if player.riichi and is_quad else "")
    if action.type == "north":
        return "no-north" if table.seats == 4 else "riichi" if table.live_tiles else "last-tile"
    if not table.rules.abort_nine_terminals:
        return "no-nine-terminals"
    return "not-nine" if table.is_first_turn(player) else "not-first-draw"


def _holds(player: Player, tiles: tuple[int, ...]) -> bool:
    return all(0 <= tile < TILES and player.hand.copies(tile) >= tiles.count(tile) for tile in tiles)
