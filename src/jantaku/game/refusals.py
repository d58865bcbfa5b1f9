"""Says why an action is illegal, and why a move that the tiles would allow is barred."""

from collections import Counter

from jantaku.game import choices
from jantaku.game.actions import Action
from jantaku.game.player import Player
from jantaku.game.table import CALL, DISCARD, DRAW, NOTHING, Table
from jantaku.tiles.kinds import EAST, NORTH, TILES, kind_of, kinds_in

_CLAIMS = ("chi", "pon", "daiminkan", "ron", "pass")
REASONS = {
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
    "furiten-riichi": "these rules allow no riichi on a furiten hand",
    "riichi-kan": "a kan after riichi may not change the hand's waits or sets, under these rules",
    "no-riichi-kan": "these rules allow no kan after riichi",
    "no-points": "riichi needs 1,000 points",
    "not-ready": "that discard does not leave the hand ready",
    "not-held": "the hand does not hold those tiles",
    "after-call": "a chi or pon must be followed by a discard",
    "own-turn": "there is no tile to claim: it is this seat's turn",
    "not-next": "only the next player may chi",
    "no-chi": "there is no chi with three players",
    "no-north": "norths are set aside only with three players, and only under nuki_dora",
    "no-free-tile": "every tile that the call would leave is barred from the discard (kuikae)",
    "no-nine-terminals": "these rules have no nine-terminals draw",
    "not-first-draw": "that needs a first draw, before any call or kan",
    "not-nine": "the hand lacks nine different terminals and honours",
    "deal-over": "no tile has been drawn, or the deal is over",
    "other-turn": "it is another seat's turn",
}


def refusal(table: Table, seat: int, action: Action, legal: list[Action]) -> str:
    # An action that differs from a legal one only in needless fields breaks no rule.
    reason = None if Action(action.type) in legal else REASONS.get(_why_not(table, table.players[seat], action))
    otherwise = f"the choices are {', '.join(map(str, legal))}" if legal else "the game is not waiting for it"
    return f"seat {seat} cannot {action}: {reason or otherwise}"


def barred_moves(table: Table, player: Player) -> dict[str, str]:
    """Each type of move that the seat has the tiles for but may not make now, with a key of `REASONS`."""
    allowed = {action.type for action in choices.choices(table, player)}
    barred: dict[str, str] = {}
    for action in _shapes(table, player):
        if action.type not in allowed and (reason := _why_not(table, player, action)):
            barred.setdefault(action.type, reason)
    return barred


def _shapes(table: Table, player: Player) -> list[Action]:
    """The moves, other than plain discards, that the tiles alone suggest."""
    hand, is_turn = player.hand, player.seat == table.turn
    tiles = hand.tiles()

    def of(kind: int) -> tuple[int, ...]:
        return tuple(tile for tile in tiles if kind_of(tile) == kind)

    found = []
    if table.has_offer and not is_turn:
        tile, kind = table.tile, kind_of(table.tile)
        found += [Action("ron")] * (player.waits >> kind & 1)
        if table.phase == DISCARD:
            found += [Action("pon", tile, of(kind)[:2])] * (hand.counts[kind] >= 2)
            found += [Action("daiminkan", tile, of(kind))] * (hand.counts[kind] == 3)
        if table.phase == DISCARD and kind < EAST and table.seats == 4 and player.seat == (table.turn + 1) % 4:
            for start in range(max(kind - 2, kind - kind % 9), min(kind, kind - kind % 9 + 6) + 1):
                low, high = (of(other) for other in range(start, start + 3) if other != kind)
                found += [Action("chi", tile, (low[0], high[0]))] if low and high else []
    elif is_turn and DRAW <= table.phase <= CALL:
        if table.phase != CALL:
            found += [Action("tsumo")] * (player.waits >> kind_of(player.drawn) & 1)
            for tile in () if player.riichi else dict.fromkeys(tiles):
                hand.remove(tile)
                found += [Action("riichi", tile)] * table.is_tenpai(player, hand.waits())
                hand.add(tile)
        found += [Action("ankan", kind, of(kind)) for kind in kinds_in(hand.quads)]
        found += [Action("kakan", of(kind)[0]) for kind in kinds_in(player.pons & hand.held)]
        found += [Action("north")] * (table.seats == 3 and table.rules.nuki_dora and hand.counts[NORTH] > 0)
    return found


def _why_not(table: Table, player: Player, action: Action) -> str:
    if table.phase == NOTHING:
        return "deal-over"
    is_turn = player.seat == table.turn
    if action.type in _CLAIMS:
        if not table.has_offer or is_turn:
            return "own-turn" if is_turn and not table.has_offer else ""
        return _why_no_claim(table, player, action)
    if not is_turn or table.has_offer:
        return "other-turn"
    return _why_no_move(table, player, action)


def _why_no_claim(table: Table, player: Player, action: Action) -> str:
    if action.type in ("ron", "pass"):
        return choices.why_no_win(table, player) if action.type == "ron" else ""
    if not _holds(player, action.tiles):
        return "not-held"
    if action.type == "chi" and table.seats == 3:
        return "no-chi"
    if action.type == "chi" and player.seat != (table.turn + 1) % table.seats:
        return "not-next"
    if reason := choices.why_no_call(table, player):
        return reason
    return choices.why_no_kan(table) if action.type == "daiminkan" else _why_no_free_tile(table, player, action)


def _why_no_free_tile(table: Table, player: Player, action: Action) -> str:
    if len(action.tiles) != 2:
        return ""
    barred = table.barred_after(kind_of(table.tile), *sorted(map(kind_of, action.tiles)))
    rest = Counter(player.hand.tiles()) - Counter(action.tiles)
    return "no-free-tile" if all(barred >> kind_of(tile) & 1 for tile in rest) else ""


def _why_no_move(table: Table, player: Player, action: Action) -> str:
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
        in_riichi = "riichi-kan" if table.rules.kan_after_riichi else "no-riichi-kan"
        return choices.why_no_kan(table) or (in_riichi if player.riichi and is_quad else "")
    if action.type == "north":
        return choices.why_no_north(table, player)
    if not table.rules.abort_nine_terminals:
        return "no-nine-terminals"
    return "not-nine" if table.is_first_turn(player) else "not-first-draw"


def _holds(player: Player, tiles: tuple[int, ...]) -> bool:
    return all(0 <= tile < TILES and player.hand.copies(tile) >= tiles.count(tile) for tile in tiles)
